"""Which files the paths given stand for, and what each is called."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from docsim_xml.errors import DocsimError, unknown
from docsim_xml.read.formats import FORMATS

OWN_OUTPUT = "Written by docsim-xml"
"""Near the top of our XML, HTML and text output, so that it is never taken for part of a corpus."""
TESTBED = "testbed:"

_CLUTTER = re.compile(
    r"__cts__\.xml|(catalog|build|pom|repo|expath-pkg|sitemap|\[content_types\])\.xml|~\$.*"
    r"|(read_?me|licen[cs]e|copying|changelog|requirements)(\.(txt|html?))?|labels\.txt",
    re.IGNORECASE,
)


class Found(NamedTuple):
    """A file to read."""

    file: str
    """As the user would write it."""
    kind: str
    below: str
    """Its path below the folder given."""
    place: str = ""
    """Its absolute path, if it is a file of its own."""
    named: bool = False
    """Whether the user gave this very file."""


@dataclass
class Listing:
    files: dict[str, Found] = field(default_factory=dict)
    """By document name."""
    folders: tuple[Path, ...] = ()
    passed_over: list[str] = field(default_factory=list)
    """The kind of each file that is no document."""


def resolved(path: str) -> str:
    """The path itself, or where `testbed:NAME` or `testbed:NAME/FILE` lies."""
    if not path.lower().startswith(TESTBED):
        return os.path.expanduser(path)
    testbeds = Path(str(files("docsim_xml.testbeds")))
    name, _, rest = path[len(TESTBED) :].partition("/")
    known = sorted(each.parent.name for each in testbeds.glob("*/labels.csv"))
    if name.lower() not in known:
        raise unknown("testbed", name, known)
    place = testbeds / name.lower() / rest
    return str(place if place.exists() else next(place.parent.glob(f"{place.name}.*"), place))


def discover(paths: Sequence[str], *, all_formats: bool) -> Listing:
    listing = Listing()
    found: dict[str, Found] = {}
    folders = set()
    for given in sorted(paths):
        place = resolved(given)
        if os.path.isdir(place):
            below = wanted(_walk(place), listing.passed_over, all_formats=all_formats, top=place)
            if not below:
                raise DocsimError(
                    f"The folder {given} holds no documents. Those read are: "
                    f"{', '.join(sorted(FORMATS))}."
                )
            here = [Found(f"{given.rstrip('/' + os.sep)}/{b}", kind_of(b), b) for b in below]
            folder = Path(place).resolve()
        elif os.path.exists(place):
            here = [Found(given, kind_of(place) or "XML", Path(place).name, named=True)]
            folder = Path(place).parent.resolve()
        else:
            raise DocsimError(f"There is no file or folder {given}.")
        folders.add(folder)
        for each in here:
            whole = os.path.join(folder, each.below)
            found.setdefault(whole, each._replace(place=whole))
    listing.folders = tuple(sorted(folders))
    listing.files = dict(sorted(zip(distinct_names(found), found.values(), strict=True)))
    return listing


def kind_of(name: str) -> str:
    return FORMATS.get(_suffix(name), "")


def _suffix(name: str) -> str:
    stem, dot, ending = name.rpartition(".")
    return (dot + ending).lower() if stem and "/" not in ending else ""


def _walk(top: str) -> Iterator[str]:
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        below = Path(os.path.relpath(folder, top)).as_posix()
        for name in names:
            yield name if below == "." else f"{below}/{name}"


def wanted(
    paths: Iterable[str], passed_over: list[str], *, all_formats: bool, top: str | None = None
) -> list[str]:
    """The XML among a folder's or zip's files or, if there is none, the other formats."""
    documents = []
    for path in paths:
        name = path.rpartition("/")[2]
        if "/." in f"/{path}" or "__MACOSX/" in path:
            passed_over.append("hidden")
        elif kind_of(name) and not _CLUTTER.fullmatch(name):
            documents.append(path)
        else:
            passed_over.append("metadata" if kind_of(name) else _suffix(name)[1:] or "other")
    xml = [path for path in documents if kind_of(path) == "XML"]
    if all_formats or all(top and _is_ours(Path(top, path)) for path in xml):
        return sorted(documents)
    passed_over.extend(kind_of(path) for path in documents if kind_of(path) != "XML")
    return sorted(xml)


def _is_ours(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return is_own_output(file.read(500))
    except OSError:
        return False


def is_own_output(data: bytes) -> bool:
    return OWN_OUTPUT.encode() in data[:500]


def distinct_names(found: dict[str, Found]) -> list[str]:
    """Each file's path below its folder, less the suffix, and as much more as tells it apart."""
    places = [place.replace(os.sep, "/") for place in found]
    depths = [each.below.count("/") + 1 for each in found.values()]
    suffixed = [False] * len(places)
    while True:
        names = [
            _printable(
                "/".join((place if keep else os.path.splitext(place)[0]).split("/")[-depth:])
            )
            for place, depth, keep in zip(places, depths, suffixed, strict=True)
        ]
        sharing = defaultdict(list)
        for number, name in enumerate(names):
            sharing[name].append(number)
        clashes = [numbers for numbers in sharing.values() if len(numbers) > 1]
        if not clashes:
            return names
        for numbers in clashes:
            one_folder = len({places[number].rpartition("/")[0] for number in numbers}) == 1
            for rank, number in enumerate(numbers):
                if not one_folder:
                    depths[number] += 1
                elif not suffixed[number]:
                    suffixed[number] = True
                else:  # The names differ only in their Unicode form.
                    places[number] += f" ({rank + 1})"


def _printable(name: str) -> str:
    """macOS stores names in NFD, and an old file's name may be no Unicode at all."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))
