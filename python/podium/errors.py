"""Errors and warnings. Each holds all that it knows in its `args`, so it survives pickling."""

import inspect
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Self


@dataclass(frozen=True)
class Diagnostic:
    """One fault or doubt. A text that does not apply is "", and a number 0."""

    code: str
    message: str
    advice: str = ""
    details: str = ""
    file: str = ""
    tab: str = ""
    line: int = 0
    column: int = 0
    cures: list[str] = field(default_factory=list)
    """Statements, the best first. Any one of them, added to the rules, settles it."""
    facts: list[tuple[str, str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """A warning's first few lines, where it speaks for many."""


class Diagnosed(Exception):
    """What errors and warnings share. `code`, `file`, `line` and `cures` are those of the first diagnostic."""

    def __init__(self, text: str, diagnostics: Sequence[Diagnostic], unlisted: int = 0) -> None:
        super().__init__(text, diagnostics, unlisted)
        self.text = text
        self.diagnostics = list(diagnostics)
        self.unlisted = unlisted
        first = diagnostics[0]
        self.code, self.file, self.line, self.cures = first.code, first.file, first.line, first.cures

    @classmethod
    def of(cls, code: str, message: str, advice: str, file: str = "") -> Self:
        return cls(f"{file}{': ' if file else ''}{message}; {advice}", [Diagnostic(code, message, advice, file=file)])

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.code}: {self.text}>"


class Error(Diagnosed):
    """There are no standings. `status` is the command's exit status, and `unlisted` counts faults past the 20th."""

    status: ClassVar[int]


class DataError(Error):
    """The data is malformed, empty, against a `check` or past a limit."""

    status = 1


class RequestError(Error):
    """The rules or the options are wrong, or name a column that the data lacks."""

    status = 2


class TieError(Error):
    """A tie must be parted."""

    status = 3


class ResourceError(Error):
    """A file or a stream cannot be read, or time or memory has run out."""

    status = 4


class CodedWarning(Diagnosed, UserWarning):
    """Its text ends with its code, for a filter to match."""

    def __str__(self) -> str:
        return f"{self.text} [{self.code}]"


class DataWarning(CodedWarning):
    """There are standings, and a doubt about them."""


class PlanWarning(CodedWarning):
    """A cluster cannot share all of the work. That is no doubt about the standings."""


def error_of_status(status: int, text: str, diagnostics: Sequence[Diagnostic], unlisted: int) -> Error:
    kind = next(kind for kind in (DataError, RequestError, TieError, ResourceError) if kind.status == status)
    return kind(text, diagnostics, unlisted)


def warn(warning: CodedWarning) -> None:
    """Lays it at the door of the first caller outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(warning, stacklevel=level)
