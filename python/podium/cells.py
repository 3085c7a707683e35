"""The library's standings as columns of Python's values."""

from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from podium import _core

Value: TypeAlias = Fraction | int | str | None


class Role(IntEnum):
    """Those of podium_role that are treated apart here."""

    CONTEST = 1
    PLACE = 2
    ENTRY = 3
    DECIDED_BY = 6
    WHY = 7
    DISPLAY = 8
    WAS = 11
    MOVE = 12


class Column(NamedTuple):
    number: int
    label: str
    role: int


class Cell(NamedTuple):
    text: str
    is_number: bool


def columns_of(standings: _core.Standings, why: bool = False) -> list[Column]:
    columns = (Column(number, label, role) for number, (label, role) in enumerate(standings.columns()))
    return [column for column in columns if why or column.role not in (Role.DECIDED_BY, Role.WHY)]


def cells_of(standings: _core.Standings, column: Column, rows: range, is_exact: bool = False) -> list[Cell]:
    packed = standings.cells(column.number, rows.start, rows.stop, is_exact)
    return [Cell(cell[1:].decode(), cell.startswith(b"n")) for cell in packed.split(b"\xff")[1:]]


def value_of(cell: Cell, role: int) -> Value:
    """Names are text, even those made of digits. int() refuses the longest numbers, which Decimal takes."""
    if not cell.is_number or role in (Role.CONTEST, Role.ENTRY, Role.DISPLAY):
        return cell.text or None
    value = Fraction(*(int(Decimal(term)) for term in cell.text.split("/")))
    return value.numerator if role in (Role.PLACE, Role.WAS, Role.MOVE) and value.denominator == 1 else value


def values_of(standings: _core.Standings, column: Column, rows: range) -> list[Value]:
    return [value_of(cell, column.role) for cell in cells_of(standings, column, rows, is_exact=True)]
