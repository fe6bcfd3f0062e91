"""What `--help` shows: the commands under an editor's questions, and each with an example."""

import re
from typing import Any

from typer.core import TyperCommand, TyperGroup

QUESTIONS = {
    "Which documents belong together?": ("cluster", "pairs", "search", "matrix"),
    "How are these texts related?": ("compare", "collate", "reuse"),
    "What is it, and who wrote it?": ("catalogue", "classify"),
    "Is my edition right?": ("diff", "oddities"),
    "What does docsim-xml read, and which recipe suits?": (
        "text", "features", "evaluate", "options",
    ),
}  # fmt: skip
COMMANDS = tuple(name for names in QUESTIONS.values() for name in names)
_NAME_WIDTH = max(map(len, COMMANDS))


class Program(TyperGroup):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        """The commands come first, being what one has to choose."""
        for question, names in QUESTIONS.items():
            formatter.write_paragraph()
            formatter.write_text(question)
            with formatter.indentation():
                formatter.write_dl(
                    [
                        (name.ljust(_NAME_WIDTH), self.commands[name].get_short_help_str(100))
                        for name in names
                    ]
                )
        super().format_options(ctx, formatter)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        return


class Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        """Without the braces and Python types that Typer gives arguments."""
        text = re.sub(r"\{([A-Z]+)\}|\s+\[required\]", r"\1", super().get_help(ctx))
        text = re.sub(r"<(list\[)?str\]?>", lambda match: " " * len(match[0]), text)
        # An example that is wrapped cannot be pasted.
        return re.sub(r"Example:.*(\n.+)*", lambda match: " ".join(match[0].split()), text)
