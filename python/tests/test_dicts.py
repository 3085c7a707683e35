"""Python's own values."""

import datetime
import enum
import uuid
from decimal import Decimal
from fractions import Fraction

import numpy
import pandas
import pyarrow
import pytest

import podium

DAY = 86400


def read(cell, criterion="sum(x)"):
    return podium.rank([{"name": "a", "x": cell}], by=criterion)[0][criterion]


def test_rows_and_columns_agree(scores, sheet):
    rows = [dict(zip(scores, row)) for row in zip(*scores.values())]
    expected = list(podium.rank(sheet, by="mean(score)"))
    for data in [scores, rows, iter(rows), {key: numpy.array(cells) for key, cells in scores.items()}]:
        assert list(podium.rank(data, by="mean(score)")) == expected


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        (0.1, Fraction(1, 10)),
        (1.250, Fraction(5, 4)),
        (1e-300, Fraction(1, 10**300)),
        (10**40 + 1, 10**40 + 1),
        (True, 1),
        (Decimal("1.000000000000000000000000000000001"), 1 + Fraction(1, 10**33)),
        (Decimal("1E+3"), 1000),
        (Fraction(-3, 2**50), Fraction(-3, 2**50)),
        (Fraction(100), 100),
        (Fraction(0), 0),
        ("8,5", Fraction(17, 2)),
        (enum.IntEnum("Mark", "POOR FAIR").FAIR, 2),
        (datetime.timedelta(days=2, microseconds=1), 2 * DAY + Fraction(1, 10**6)),
        (datetime.timedelta(seconds=-0.5), Fraction(-1, 2)),
        (datetime.timedelta(seconds=100), 100),
        (datetime.time(1, 2, 3), 3723),
        (pandas.Timedelta(1001, "ns"), Fraction(1001, 10**9)),
        (numpy.timedelta64(90, "m"), 5400),
        (numpy.float32(0.1), Fraction(1, 10)),
        (numpy.float64(0.1), Fraction(1, 10)),
        (numpy.longdouble("0.5"), Fraction(1, 2)),
        (numpy.uint64(2**64 - 1), 2**64 - 1),
        (numpy.True_, 1),
    ],
)
def test_numbers_are_exact(cell, value):
    assert read(cell) == value


@pytest.mark.parametrize(
    ("cell", "seconds"),
    [
        (datetime.date(1970, 1, 3), 2 * DAY),
        (datetime.datetime(1970, 1, 2, 1, tzinfo=datetime.timezone(datetime.timedelta(hours=1))), DAY),
        (pandas.Timestamp(5, unit="ns"), Fraction(5, 10**9)),
        (numpy.datetime64("1970-01-02T00:00:01"), DAY + 1),
    ],
)
def test_dates(cell, seconds):
    assert read(cell, "max(date(x))") == seconds


@pytest.mark.parametrize(
    "blank",
    [None, float("nan"), Decimal("NaN"), Decimal("sNaN7"), pandas.NA, pandas.NaT, numpy.timedelta64("NaT", "s")],
)
def test_blanks(blank):
    standings = podium.rank({"name": ["a", "a"], "x": [blank, 3]}, by="mean(x)", quiet=True)
    assert standings["mean(x)"] == [3]


@pytest.mark.parametrize("odd", [Fraction(1, 3), float("inf"), Decimal("-Infinity"), [1], object(), 10**5000], ids=type)
def test_an_odd_cell_matters_only_where_it_is_used(odd):
    rows = [{"name": "a", "x": 1, "odd": 1, "bytes": b"\xff", "half": "\ud800"}, {"name": "b", "x": 2, "odd": odd}]
    assert podium.rank(rows, by="x").winners == ["b"]
    with pytest.raises(podium.DataError) as caught:
        podium.rank(rows, by="odd")
    assert (caught.value.file, caught.value.line) == ("<data>", 2)


def test_a_float_is_its_shortest_decimal():
    assert podium.rank({"name": ["a", "a", "b"], "x": [0.1, 0.2, 0.3]}, by="sum(x)", quiet=True).winners == ["a", "b"]


def test_a_number_is_one_whatever_the_decimal_mark():
    assert podium.rank({"name": ["a", "b"], "x": [1.125, "2,5"]}, by="x", decimal=",")["x"] == [2.5, 1.125]


def test_names_and_keys():
    code = uuid.UUID(int=7)
    rows = [{0: "007", "m": {"x": 3}}, {0: code, "m": {"x": 2}}, {0: 'é"\n😀', "m": {"x": 1}}]
    assert podium.rank(rows, entry=0, by="`m.x`")["0"] == ["007", str(code), 'é"\n😀']


def test_a_whole_float_names_the_same_entry_as_an_int():
    assert podium.rank({"bib": [7, 7.0, numpy.float32(7)], "x": [1, 2, 3]}, by="sum(x)")["bib"] == ["7"]


def test_wrong_shapes():
    with pytest.raises(podium.DataError, match='"x" has 1 cells, but the first has 2'):
        podium.rank({"name": ["a", "b"], "x": [1]}, by="x")
    with pytest.raises(TypeError, match="give a dict of lists"):
        podium.rank({"name": "ab", "x": "12"}, by="x")
    with pytest.raises(TypeError, match="row 2 of <data> is a tuple"):
        podium.rank([{"name": "a", "x": 1}, ("b", 2)], by="x")
    for empty in [[], {}, {"name": [], "x": []}]:
        with pytest.raises(podium.DataError):
            podium.rank(empty, by="x")


KEYS = [
    *[1e-5, 2.0, 1e22, 1.5e60, -2.5e-50, -0.0, float("inf"), Decimal("1.50"), Decimal("1E+3"), Decimal("0.00")],
    *[datetime.timedelta(seconds=seconds) for seconds in (0, 62.5, -62, 3700)],
    *[datetime.time(0, 5), datetime.time(14, 5, 0, 250000), datetime.date(2026, 3, 1)],
    *[datetime.datetime.fromisoformat(f"2026-03-01 0{hour}:00:00.{part}") for hour in "09" for part in ("0", "0005")],
    datetime.datetime(2026, 3, 1, 1, tzinfo=datetime.timezone(datetime.timedelta(hours=1))),
]


@pytest.mark.parametrize("key", KEYS, ids=str)
def test_a_value_is_one_key_in_dicts_and_in_arrow(key):
    rows = {"name": ["Ada"], "key": [key]}
    rules = "names exact\nlet once = max(1) per key\nrank by sum(once)"
    assert podium.rank([pyarrow.table(rows), rows], rules)["sum(once)"] == [1]


def test_arrows_durations_either_side_of_an_hour_are_not_doubted():
    rows = {"name": ["Ada", "Ben"], "took": [datetime.timedelta(seconds=185), datetime.timedelta(hours=3, seconds=1)]}
    assert podium.rank(pyarrow.table(rows), by="lowest took").winners == ["Ada"]


def test_a_last_row_called_total_takes_no_place():
    columns = {"team": ["Otters", "Herons", "Total"], "x": [1, 2, 3]}
    for data in (columns, pandas.DataFrame(columns).to_dict("records")):
        with pytest.raises(podium.DataError) as caught:
            podium.rank(data, by="x")
        assert caught.value.code == "totals-row"
        assert podium.rank(data, by="x", rule=caught.value.cures[0]).winners == ["Herons"]
