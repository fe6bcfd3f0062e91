"""Standard output and error, which may be closed, full or no longer read."""

import io
import os
from typing import TextIO


class Stream(io.TextIOWrapper):
    """Remembers a failure in place of raising it, so that no file or note is lost with it."""

    failure: OSError | None = None

    def write(self, text: str) -> int:
        try:
            return super().write(text)
        except OSError as error:
            self._give_up(error)
            return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self.failure = error
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self.fileno())

    @property
    def trouble(self) -> str:
        """Why output was lost. A reader that stops early, as `head` does, has all that it wants."""
        if self.failure is None or isinstance(self.failure, BrokenPipeError):
            return ""
        return self.failure.strerror or str(self.failure)


def guarded(stream: TextIO | None) -> Stream:
    """The stream, in UTF-8 unless it is a terminal: Windows would redirect it in a code page."""
    if stream is None:
        return _Closed(open(os.devnull, "wb"), "utf-8", "replace")
    encoding = stream.encoding if stream.isatty() else "utf-8"
    return Stream(stream.buffer, encoding, "replace", line_buffering=True)


class _Closed(Stream):
    def write(self, text: str) -> int:
        if text:
            self.failure = OSError("it is closed")
        return super().write(text)
