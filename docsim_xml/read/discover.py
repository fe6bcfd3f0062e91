"""Which files the paths given stand for, and what each is called."""

import glob
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple

from docsim_xml.errors import DocsimError, unknown
from docsim_xml.read.formats import FORMATS
from docsim_xml.recipe.files import data_folder

OWN_OUTPUT = "Written by docsim-xml"
"""Near the top of our XML, HTML and text output, so that it is never taken for part of a corpus."""
TESTBED = "testbed:"

_CLUTTER = re.compile(
    r"__cts__\.xml|\[content_types\]\.xml|~\$.*"
    r"|(read_?me|licen[cs]e|copying|changelog|requirements)(\.(txt|html?))?|labels\.txt",
    re.IGNORECASE,
)
# Names that tools use, with the root that they then have. An edition may have such a name too.
_TOOLS_FILES = {
    "catalog.xml": b"catalog", "build.xml": b"project", "pom.xml": b"project", "repo.xml": b"meta",
    "expath-pkg.xml": b"package", "sitemap.xml": b"urlset",
}  # fmt: skip
_FIRST_TAG = re.compile(rb"<(?:[\w.-]+:)?([A-Za-z][\w.-]*)")
_HEAD_BYTES, _STAMP_BYTES = 4000, 500
"""How far into a file to look for its root element, and for OWN_OUTPUT."""
_NOT_DOCUMENTS = re.compile(
    r"\{http://(www\.w3\.org/(2001/XMLSchema|1999/XSL/Transform|2000/svg)|relaxng\.org/"
    r"|purl\.oclc\.org/dsdl/|chs\.harvard\.edu/xmlns/cts|exist-db\.org/|expath\.org/"
    r"|www\.loc\.gov/METS/)"
    r"|\{urn:oasis:names:tc:(entity|opendocument:xmlns:container)|trpDocMetadata$"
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
    fault: str = ""
    """Why it is not read, if it is a subfolder that was not entered."""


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
    folder = data_folder("testbeds")
    name, _, rest = path[len(TESTBED) :].partition("/")
    known = sorted(each.parent.name for each in folder.glob("*/labels.csv"))
    if name.lower() not in known:
        raise unknown("testbed", name, known)
    place = folder / name.lower() / rest
    return str(place if place.exists() else next(place.parent.glob(f"{place.name}.*"), place))


def discover(paths: Sequence[str], *, all_formats: bool) -> Listing:
    listing = Listing()
    found: dict[str, Found] = {}
    folders = set()
    paths = sorted(each for path in paths for each in _expanded(path))
    tops = [Path(place).resolve() for place in map(resolved, paths) if os.path.isdir(place)]
    for given in paths:
        place = resolved(given)
        if os.path.isdir(place):
            shut: dict[str, str] = {}
            below = wanted(
                _walk(place, tops, shut), listing.passed_over,
                partial(_opened, place), all_formats=all_formats,
            )  # fmt: skip
            prefix = given.rstrip("/" + os.sep)
            for path, cause in shut.items():
                file = f"{prefix}/{path}"
                listing.files[f"{file}/"] = Found(file, "folder", path, fault=cause)
            if not below and not shut:
                raise DocsimError(
                    f"The folder {given} holds no documents. Those read are: "
                    f"{', '.join(sorted(FORMATS))}."
                )
            folder = Path(place).resolve()
            here = [
                Found(f"{prefix}/{path}", kind_of(path), path, os.path.join(folder, path))
                for path in below
            ]
        elif os.path.exists(place):
            folder, name = Path(place).parent.resolve(), Path(place).name
            here = [Found(given, kind_of(name) or "XML", name, str(folder / name), named=True)]
        else:
            is_part = os.path.isfile(place.rpartition("#")[0])
            remedy = " A part of a file can be given only alone." if is_part else ""
            raise DocsimError(f"There is no file or folder {given}.{remedy}")
        folders.add(folder)
        for each in here:
            found.setdefault(each.place, each)
    listing.folders = tuple(sorted(folders))
    listing.files.update(zip(distinct_names(found), found.values(), strict=True))
    listing.files = dict(sorted(listing.files.items()))
    return listing


def _expanded(path: str) -> list[str]:
    """The files that `*.xml` stands for, where no shell has expanded it, as on Windows."""
    if not re.search(r"[*?]", path) or os.path.exists(path):
        return [path]
    pattern = os.path.expanduser(path).replace("[", "[[]")
    return glob.glob(pattern, recursive=True) or [path]


def is_metadata(root_tag: str) -> bool:
    """Whether XML with this root is a schema, a stylesheet or a list of files."""
    return bool(_NOT_DOCUMENTS.match(root_tag))


def kind_of(name: str) -> str:
    return FORMATS.get(_suffix(name), "")


def _suffix(name: str) -> str:
    stem, dot, ending = name.rpartition(".")
    return (dot + ending).lower() if stem and "/" not in ending else ""


def _walk(top: str, given: Sequence[Path], shut: dict[str, str]) -> Iterator[str]:
    """The files below a folder. `shut` gets each subfolder that is not entered, with the cause."""

    def below(path: str) -> str:
        return Path(os.path.relpath(path, top)).as_posix()

    def refused(error: OSError) -> None:
        shut[below(error.filename)] = f"the folder cannot be opened: {error.strerror}"

    for folder, subfolders, names in os.walk(top, onerror=refused):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        for link in filter(Path.is_symlink, (Path(folder, name) for name in subfolders)):
            if not any(map(link.resolve().is_relative_to, given)):
                shut[below(str(link))] = "it is a link to a folder elsewhere; give it as a path too"
        prefix = f"{below(folder)}/".removeprefix("./")
        yield from (prefix + name for name in names)


def _opened(folder: str, path: str) -> IO[bytes]:
    """To open a named pipe would wait for ever."""
    return Path(folder, path).open("rb") if Path(folder, path).is_file() else BytesIO()


def wanted(
    paths: Iterable[str],
    passed_over: list[str],
    opener: Callable[[str], IO[bytes]],
    *,
    all_formats: bool,
) -> list[str]:
    """The XML among a folder's or zip's files or, if there is none, the other formats."""

    def head(path: str) -> bytes:
        try:
            with opener(path) as file:
                return file.read(_HEAD_BYTES)
        except OSError:
            return b""

    def is_clutter(path: str, name: str) -> bool:
        if root := _TOOLS_FILES.get(name.lower()):
            return _FIRST_TAG.findall(head(path))[:1] == [root]
        return bool(_CLUTTER.fullmatch(name))

    documents = []
    for path in paths:
        name = path.rpartition("/")[2]
        if "/." in f"/{path}" or "__MACOSX/" in path:
            passed_over.append("hidden")
        elif kind_of(name) and not is_clutter(path, name):
            documents.append(path)
        else:
            passed_over.append("metadata" if kind_of(name) else _suffix(name)[1:] or "other")
    xml = [path for path in documents if kind_of(path) == "XML"]
    if all_formats or all(is_own_output(head(path)) for path in xml):
        return sorted(documents)
    passed_over.extend(kind_of(path) for path in documents if kind_of(path) != "XML")
    return sorted(xml)


def is_own_output(data: bytes) -> bool:
    return OWN_OUTPUT.encode() in data[:_STAMP_BYTES]


def distinct_names(found: dict[str, Found]) -> list[str]:
    """Each file's path below its folder, less the suffix, and as much more as tells it apart."""
    places = [place.replace(os.sep, "/") for place in found]
    depths = [each.below.count("/") + 1 for each in found.values()]
    suffixed = [False] * len(places)
    while True:
        names = [
            printable("/".join((place if keep else os.path.splitext(place)[0]).split("/")[-depth:]))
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


def printable(name: str) -> str:
    """macOS stores names in NFD, and an old file's name may be no Unicode at all."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))
