"""What is said of the files that a result was made from."""

from collections.abc import Mapping

from docsim_xml.errors import counted
from docsim_xml.model import Corpus


def reading_notes(corpus: Corpus) -> list[str]:
    """A line on what was read and passed over, then one for each notice and each file skipped."""

    def tally(kinds: Mapping[str, int]) -> str:
        parts = ", ".join(f"{number:,} {kind}" for kind, number in sorted(kinds.items()))
        return f"{counted(sum(kinds.values()), 'file')} ({parts})"

    line = f"Read {counted(len(corpus), 'document')}"
    line += f" (unit {corpus.reading.unit})" if corpus.reading.unit else ""
    line += f" from {tally(corpus.files_read)}" if corpus.files_read else ""
    line += f"; passed over {tally(corpus.passed_over)}." if corpus.passed_over else "."
    return [line, *map(str, corpus.notices), *(f"Skipped {skipped}" for skipped in corpus.skipped)]
