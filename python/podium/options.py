"""The options, which have the command's names, and how each is put to the library."""

import difflib
import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias, TypedDict

Setting: TypeAlias = tuple[str, str]
"""The arguments of podium_tally_set."""

KEEPS_ALL, DETAILS = ("audit", "yes"), ("report", "yes")


class Options(TypedDict, total=False):
    """The keywords of `rank` and `Tally`. None is the same as leaving one out."""

    # These add to the rules.
    rule: str | Sequence[str] | None
    by: str | Sequence[str] | None
    entry: str | int | Sequence[str | int] | None
    contest: str | int | Sequence[str | int] | None
    judge: str | int | None
    top: int | None

    # Further data, of any kind.
    tables: Mapping[str, Any] | None
    since: Any

    # These overrule what is detected in a file.
    from_: str | None
    sheet: str | Sequence[str] | None
    separator: str | None
    decimal: str | None
    encoding: str | None
    header_row: int | None
    no_header: bool
    keep_last_row: bool

    # These keep what a report needs, so that the data is not read again for it.
    explain: str | Sequence[str] | None
    audit: bool
    details: bool
    fingerprints: bool

    strict: bool
    quiet: bool
    threads: int | None
    time_limit: float | None
    memory_limit: int | None


VALUES = ["from_", "sheet", "separator", "decimal", "encoding", "header_row", "explain", "threads", "memory_limit"]
SWITCHES = ["no_header", "keep_last_row", "audit", "fingerprints", "strict"]


def check_options(options: Options) -> None:
    if not isinstance(options.get("tables", {}), Mapping | None):
        raise TypeError('tables is a dict from each name in the rules to its data, as in tables={"teams": frame}')
    known = list(Options.__annotations__)
    for name in options:
        if name not in known:
            near = difflib.get_close_matches(name, known, 1)
            advice = f"did you mean {near[0]}?" if near else f"there are {', '.join(known)}"
            raise TypeError(f'there is no option "{name}"; {advice}')


def texts_of(value: Any) -> list[str]:
    """An option that the command lets you repeat takes one value or several."""
    if value is None:
        return []
    is_one = isinstance(value, str) or not hasattr(value, "__iter__")
    return [str(value)] if is_one else [str(item) for item in value]


def settings_of(options: Options) -> list[Setting]:
    def spelled(name: str) -> str:
        return name.rstrip("_").replace("_", "-")

    settings = [(spelled(name), text) for name in VALUES for text in texts_of(options.get(name))]
    settings += [(spelled(name), "yes") for name in SWITCHES if options.get(name)]
    if options.get("details"):
        settings.append(DETAILS)
    if (seconds := options.get("time_limit")) is not None:
        settings.append(("time-limit", str(math.ceil(seconds * 1000))))
    return settings
