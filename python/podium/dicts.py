"""Python's own values, as JSON Lines. That format tells each number from a text, and keeps all its digits.

Each is spelled as the library spells that value from Arrow, so that as a key it is the same in either form."""

import datetime
import json
import numbers
import sys
from collections.abc import Iterable, Mapping, Sized
from decimal import Decimal
from typing import Any

from podium.errors import DataError
from podium.sources import Held

NANOSECONDS = 10**9
MOST_ZEROS = 40


def json_of_text(text: str) -> str:
    """Half of a surrogate pair would stop the reader, even in a column that is not used."""
    return json.dumps(text if text.isascii() else text.encode(errors="backslashreplace").decode())


def json_of_digits(digits: str) -> str:
    """NaN is blank. An infinity is a word, and so an error where a number is needed."""
    if "nan" in digits.lower():
        return "null"
    if not digits[-1].isdigit():
        return '"-Infinity"' if digits[0] == "-" else '"Infinity"'
    number = Decimal(digits)
    if not number:
        return "0"
    mantissa, exponent = f"{number:e}".split("e")
    figures = mantissa.lstrip("-").replace(".", "").rstrip("0")
    sign, zeros = "-" * number.is_signed(), int(exponent) + 1 - len(figures)
    short = f"{sign}{figures}e{zeros}"
    return short if zeros > MOST_ZEROS or int(exponent) + 1 < -MOST_ZEROS else f"{Decimal(short):f}"


def json_of_fraction(numerator: int, denominator: int) -> str:
    """One that has no end in decimals stays a text such as 1/3, which is an error where a number is needed."""
    places = denominator.bit_length()
    scaled, rest = divmod(numerator * 10**places, denominator)
    if rest:
        return f'"{Decimal(numerator)}/{Decimal(denominator)}"'
    return json_of_digits(f"{Decimal(scaled)}e-{places}")


def json_of_duration(nanoseconds: int) -> str:
    seconds, fraction = divmod(abs(nanoseconds), NANOSECONDS)
    clock = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}.{fraction:09}".rstrip("0").rstrip(".")
    return f'"{"-" if nanoseconds < 0 else ""}{clock}"'


def json_of_moment(iso: str, is_in_utc: bool = False) -> str:
    """`iso` has no zone, and a time to the second at least, or none."""
    text = (iso.rstrip("0").rstrip(".") if "." in iso else iso).replace("T", " ")
    return f'"{text}Z"' if is_in_utc else f'"{text.removesuffix(" 00:00:00")}"'


def json_of_clock(value: datetime.date | datetime.time) -> str:
    if isinstance(value, datetime.time):
        seconds = value.hour * 3600 + value.minute * 60 + value.second
        is_plain = value.utcoffset() is None
        return json_of_duration(seconds * NANOSECONDS + value.microsecond * 1000) if is_plain else f'"{value}"'
    if isinstance(value, datetime.datetime) and value.utcoffset() is not None:
        return json_of_moment(value.astimezone(datetime.UTC).replace(tzinfo=None).isoformat(), is_in_utc=True)
    return json_of_moment(value.isoformat())


def json_of_numpy(value: Any) -> str:
    """Its own `str` has the shortest digits of a 32-bit float, and the nanoseconds of a date."""
    kind = value.dtype.kind
    if kind in "mM" and str(value) == "NaT":
        return "null"
    if kind == "m":
        return json_of_duration(int(value.astype("timedelta64[ns]").astype("int64")))
    if kind == "M":
        return json_of_moment(str(value if "." in str(value) else value.astype("datetime64[s]")))
    return json_of_digits(str(value)) if kind == "f" else json_of(value.item())


def json_of(value: Any) -> str:
    if isinstance(value, str):
        return json_of_text(value)
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return json_of_digits(float.__repr__(value))
    if isinstance(value, int | Decimal):
        return json_of_digits(str(Decimal(value)))
    return json_of_rare(value)


def json_of_rare(value: Any) -> str:
    numpy, pandas, pyarrow = map(sys.modules.get, ("numpy", "pandas", "pyarrow"))
    if numpy and isinstance(value, numpy.generic):
        return json_of_numpy(value)
    if pandas and (value is pandas.NA or value is pandas.NaT):
        return "null"
    if pyarrow and isinstance(value, pyarrow.Scalar):
        return json_of(value.as_py())
    if isinstance(value, numbers.Rational):
        return json_of_fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, datetime.timedelta):
        microseconds = (value.days * 86400 + value.seconds) * 10**6 + value.microseconds
        return json_of_duration(microseconds * 1000 + getattr(value, "nanoseconds", 0))
    if isinstance(value, datetime.date | datetime.time):
        return json_of_clock(value)
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{json_of_text(str(key))}:{json_of(item)}" for key, item in value.items()) + "}"
    if isinstance(value, bytes):
        return json_of_text(value.decode(errors="backslashreplace"))
    # The library refuses a list where the rules use it.
    return "[]" if isinstance(value, Sized) else json_of_text(str(value))


class Dicts(Held):
    """Rows that a program has made, like a frame's, and that were never a file."""


def of_rows(name: str, rows: Iterable[Any]) -> Held:
    lines: list[str] = []
    for row in rows:
        if not isinstance(row, Mapping):
            raise TypeError(f"row {len(lines) + 1} of {name} is a {type(row).__name__}; make every row a dict")
        lines.append("{" + ",".join([f"{json_of_text(str(key))}:{json_of(cell)}" for key, cell in row.items()]) + "}\n")
    return Dicts(name, "".join(lines).encode())


def of_columns(name: str, columns: Iterable[tuple[Any, Any]]) -> Held:
    members: list[list[str]] = []
    for heading, cells in columns:
        if not isinstance(cells, Iterable) or isinstance(cells, str | bytes | Mapping | set | frozenset):
            raise TypeError(
                f'the column "{heading}" of {name} is a {type(cells).__name__}; give a dict of lists, or a list of dicts'
            )
        key = json_of_text(str(heading))
        members.append([f"{key}:{json_of(cell)}" for cell in cells])
        if len(members[-1]) != len(members[0]):
            message = f'the column "{heading}" has {len(members[-1])} cells, but the first has {len(members[0])}'
            raise DataError.of("bad-data", message, "put None where a cell is blank", name)
    return Dicts(name, "".join("{" + ",".join(row) + "}\n" for row in zip(*members, strict=True)).encode())
