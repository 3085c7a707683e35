"""A source is one input of the library, in a form that can be handed over, and perhaps handed over again."""

from __future__ import annotations

import fnmatch
import importlib
import os
import stat
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from podium.errors import DataError, DataWarning, RequestError, ResourceError
from podium.waiting import on_callers_thread

if TYPE_CHECKING:
    from podium._core import Content

Unused: TypeAlias = Callable[["Held", Sequence[str]], set[str]]
"""Given a table without rows and its columns' names, says which of them the rules do not read."""

KEEP = "have `rank` keep what is needed, with explain=NAME, audit=True or details=True"


def none_unused(header: Held, names: Sequence[str]) -> set[str]:
    return set()


def need(module: str, purpose: str) -> Any:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        package = module.partition(".")[0]
        raise ModuleNotFoundError(f"podium needs {package} {purpose}; install it", name=package) from error


class Source(ABC):
    name: str
    """What messages call it."""
    paths: Sequence[str] = ()

    @abstractmethod
    def content(self, unused: Unused = none_unused) -> Content:
        """What the library is to read. Unused columns may be left blank, but keep their names and places."""

    @abstractmethod
    def held(self) -> Held:
        """All of it, in memory."""

    def check_read(self) -> None:
        """Raises what the library could not know of the reading that has just ended."""

    def check_again(self) -> DataWarning | None:
        """Raises if another reading would not give the same rows, and gives a warning if it might not."""
        return None


@dataclass
class Held(Source):
    """A sheet's bytes, or a table that does not change. It can be pickled."""

    name: str
    data: Any

    def content(self, unused: Unused = none_unused) -> Content:
        return self.data if isinstance(self.data, bytes) else self.data.__arrow_c_stream__()

    def held(self) -> Held:
        return self


@dataclass
class Query(Source):
    """Another's object with `__arrow_c_stream__`, which may give other rows each time, or only once."""

    name: str
    data: Any

    def content(self, unused: Unused = none_unused) -> Content:
        capsule: Content = self.data.__arrow_c_stream__()
        return capsule

    def held(self) -> Held:
        return Held(self.name, need("pyarrow", "to keep a stream").table(self.data))

    def check_again(self) -> DataWarning | None:
        if hasattr(self.data, "__next__"):
            raise read_once(self.name)
        return read_again(self.name)


@dataclass
class Reader(Query):
    """A pyarrow.RecordBatchReader. It may run the caller's Python, so it is read on the caller's thread, and what it
    raises comes out as it is."""

    failure: BaseException | None = None

    def next_batch(self) -> Any:
        try:
            return self.data.read_next_batch()
        except StopIteration:
            return None
        except BaseException as error:
            self.failure = error
            raise

    def content(self, unused: Unused = none_unused) -> Content:
        def batches() -> Iterator[Any]:
            while (batch := on_callers_thread(self.next_batch)) is not None:
                yield batch

        import pyarrow

        capsule: Content = pyarrow.RecordBatchReader.from_batches(self.data.schema, batches()).__arrow_c_stream__()
        return capsule

    def check_read(self) -> None:
        if self.failure:
            raise self.failure

    def check_again(self) -> DataWarning | None:
        raise read_once(self.name)


def read_once(name: str) -> RequestError:
    return RequestError.of("read-once", "this can be read only once, and its rows were not kept", KEEP, name)


def read_again(name: str) -> DataWarning:
    message = "this was asked for its rows again; the standings are the same, but single rows may not be"
    return DataWarning.of("read-again", message, f"to be sure, {KEEP}", name)


def changed(name: str = "") -> DataError:
    return DataError.of("data-changed", "the data has changed since it was ranked", f"rank it again, or {KEEP}", name)


def is_passed_over(name: str) -> bool:
    """Whether a file in a folder is no sheet, as src/read/stream/members.c has it."""
    patterns = [".*", "__macosx", "icon\r", "thumbs.db", "desktop.ini", "~$*", "*~", "#*#", "*.podium"]
    return any(fnmatch.fnmatchcase(name.lower(), pattern) for pattern in patterns)


def version_of(path: str) -> object:
    """What differs once a file, or a file in a folder, has been changed. None for a pipe, or where there is none."""
    try:
        facts = os.stat(path)
        if stat.S_ISDIR(facts.st_mode):
            files = (entry for entry in os.scandir(path) if entry.is_file() and not entry.name.startswith("."))
            return {entry.name: version_of(entry.path) for entry in files}
    except OSError:
        return None
    return (facts.st_dev, facts.st_ino, facts.st_size, facts.st_mtime_ns) if stat.S_ISREG(facts.st_mode) else None


class Files(Source):
    """Files and folders that the library reads by itself."""

    def __init__(self, paths: list[str]) -> None:
        self.name = paths[0]
        self.paths = paths
        self.versions = [version_of(path) for path in paths]

    def content(self, unused: Unused = none_unused) -> Content:
        return [os.fsencode(path) for path in self.paths]

    def held(self) -> Held:
        try:
            with open(self.name, "rb") as file:
                return Held(self.name, file.read())
        except OSError as error:
            message = f"cannot read this file: {error.strerror}"
            raise ResourceError.of("system-error", message, "name one that can be read", self.name) from None

    def check_again(self) -> DataWarning | None:
        for path, version in zip(self.paths, self.versions, strict=True):
            if version is None:
                raise read_once(path)
            if version_of(path) != version:
                raise changed(path)
        return None
