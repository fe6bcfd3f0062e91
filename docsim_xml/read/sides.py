"""Two corpora as the two sides of one."""

import os
from dataclasses import replace
from pathlib import Path

from docsim_xml.errors import UsageError, counted
from docsim_xml.model import Corpus, Document, Notice
from docsim_xml.read.discover import resolved


def set_against(first: Corpus, second: Corpus) -> Corpus:
    """Both as one corpus, with names kept distinct. A file in both belongs to the first."""
    ours, theirs = _paths(first), _paths(second)
    shared = set(ours.values()) & set(theirs.values())
    others = [each for each in second if theirs.get(each.file) not in shared]
    if not others:
        raise UsageError("--against names no other files. Leave it out to pair within a corpus.")
    sides = [list(first), others]
    if twice := set(map(_stem, first)) & set(map(_stem, others)):
        folders = [_folder(side, paths) for side, paths in zip(sides, (ours, theirs), strict=True)]
        folders = folders if all(folders) and len(set(folders)) == 2 else ["a", "b"]
        sides = [
            [d._replace(name=f"{folder}/{d.name}") if _stem(d) in twice else d for d in side]
            for folder, side in zip(folders, sides, strict=True)
        ]
    both = replace(first.joined(second), documents=(*sides[0], *sides[1]))
    if not shared:
        return both
    left_out = Notice(f"Left out of --against: {counted(len(shared), 'file')} on both sides.")
    return replace(both, notices=(left_out, *both.notices))


def _stem(document: Document) -> str:
    return document.name.rpartition("#")[0] or document.name


def _paths(corpus: Corpus) -> dict[str, Path]:
    """Where the documents' files really are, unless they came from memory."""
    files = {each.file for each in corpus} if corpus.inputs else set()
    return {file: Path(resolved(file)).resolve() for file in files}


def _folder(documents: list[Document], paths: dict[str, Path]) -> str:
    parents = {paths[each.file].parent for each in documents if each.file in paths}
    return Path(os.path.commonpath(parents)).name if parents else ""
