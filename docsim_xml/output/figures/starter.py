"""A figure file to start from, with today's groups and every phrase."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomli_w

from docsim_xml.output.figures import phrases
from docsim_xml.output.figures.corpus_legend import GROUPS_LISTED
from docsim_xml.output.figures.lettering import clean
from docsim_xml.output.figures.subject import Subject
from docsim_xml.recipe.files import FORMAT

_MEMBERS_LISTED = 5  # Most must stay together for the name to hold, so two may leave.
_SECTIONS = {
    "Headings and terms. A key that ends in -one is the singular.": phrases.TERMS,
    'Notes. "" leaves one out.': phrases.NOTES,
    "Warnings, drawn only when they apply. They cannot be left out.": phrases.WARNINGS,
    "Signs and numbers.": phrases.SIGNS,
}
_TOP = f"""\
# Change what stands in quotes, save as UTF-8, and give this file to cluster as --figure-file.
format = {FORMAT}

# Documents that are always named, such as [{{example}}].
named = []

# Documents to mark as new: names or folders, or all that an earlier -o groups.csv lacks.
new = []
since = ""

# false shows file names, even where the headers' titles say more.
header-titles = true

# false leaves out the English descriptions of groups, where you give none of your own.
marks = true

# What to call a document, such as {{example}} = "A short title".
[titles]

# A name follows the members listed, whatever number their group has next time."""


def starter_file(subject: Subject) -> str:
    example = _lines({"": subject.names[0]}).partition(" = ")[2]
    parts = [_TOP.format(example=example), *_groups(subject)]
    parts.append(
        "[words]\n# What stands in {braces} is filled in. A line that you delete is English."
    )
    parts += [f"# {heading}\n{_lines(section)}" for heading, section in _SECTIONS.items()]
    return "\n\n".join(parts) + "\n"


def _groups(subject: Subject) -> Iterator[str]:
    for place, group in enumerate(subject.groups[:GROUPS_LISTED] if subject.found else ()):
        others = [each for each in group.members if each != group.typical]
        spread = others[:: max(1, len(others) // (_MEMBERS_LISTED - 1))]
        members = [subject.names[each] for each in (group.typical, *spread)][:_MEMBERS_LISTED]
        about = "; ".join([f"around {subject.titles[group.typical]}", *subject.marks[place]])
        settings = {"name": "", "description": "", "members": members, "size": len(group.members)}
        yield f"[[group]]\n# Now group {place + 1}: {clean(about)}\n{_lines(settings)}"


def _lines(settings: Mapping[str, Any]) -> str:
    return tomli_w.dumps(settings).rstrip()
