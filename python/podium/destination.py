"""Where output goes, and in which format."""

import io
import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any, TypeAlias

from podium import _core
from podium.errors import RequestError

Destination: TypeAlias = str | os.PathLike[str] | IO[Any]


def format_of(destination: Destination) -> str:
    """By its ending. It is CSV for an open file, and for a path that has none."""
    ending = Path(destination).suffix[1:].lower() if isinstance(destination, str | os.PathLike) else ""
    formats = {"": "csv", "txt": "table"} | dict(_core.format_endings())
    if ending not in formats:
        advice = f"use one of .{', .'.join(filter(None, formats))}, give `to`, or write the table of to_arrow()"
        raise RequestError.of("bad-request", f"podium does not write files that end in .{ending}", advice)
    return formats[ending]


def check_not_input(path: Path, inputs: Iterable[str]) -> None:
    for taken in inputs:
        if os.path.realpath(taken) == str(path):
            raise RequestError.of(
                "bad-request", "the output would overwrite this input", "write to another file", taken
            )
        if os.path.realpath(taken) == str(path.parent):
            message = "the output would be among the sheets of this folder"
            raise RequestError.of("bad-request", message, "write to another folder", taken)


def deliver(output: bytes, destination: Destination, inputs: Iterable[str]) -> None:
    """A file is replaced whole or not at all."""
    if not isinstance(destination, str | os.PathLike):
        destination.write(output.decode() if isinstance(destination, io.TextIOBase) else output)
        return
    path = Path(destination).expanduser()
    if path.exists() and not path.is_file():
        path.write_bytes(output)
        return
    path = path.resolve()
    check_not_input(path, inputs)
    unfinished = path.with_name(f".podium-{secrets.token_hex(8)}")
    try:
        with unfinished.open("xb") as file:
            if path.exists():
                shutil.copymode(path, unfinished)
            file.write(output)
        unfinished.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(destination)) from None
    finally:
        unfinished.unlink(missing_ok=True)
