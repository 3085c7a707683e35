"""Data frames, Arrow tables and streams, in and out."""

import datetime
import pickle
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction

import duckdb
import numpy
import pandas
import polars
import pyarrow
import pyarrow.dataset
import pytest

import podium
from podium.job import Job

KINDS = {
    "pandas": pandas.DataFrame,
    "pandas of objects": lambda columns: pandas.DataFrame(columns, dtype=object),
    "pandas of categories": lambda columns: pandas.DataFrame(columns, dtype="category"),
    "pandas of Arrow": lambda columns: pyarrow.table(columns).to_pandas(types_mapper=pandas.ArrowDtype),
    "Polars": polars.DataFrame,
    "lazy Polars": polars.LazyFrame,
    "table": pyarrow.table,
    "batch": pyarrow.record_batch,
    "reader": lambda columns: pyarrow.table(columns).to_reader(2),
    "DuckDB": lambda columns: duckdb.connect().from_arrow(pyarrow.table(columns)),
    "dict": dict,
    "dict of Arrow": lambda columns: {name: pyarrow.array(cells) for name, cells in columns.items()},
}
LOOKUP = 'lookup clubs = "clubs.csv" on team\nrank by sum(score * clubs.weight) as "points"'
CLUBS = {"team": ["Otters", "Herons", "Voles"], "weight": [1.0, 0.1, 2.0]}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_as_data_as_a_table_and_as_earlier_standings(scores, kind):
    make = KINDS[kind]
    earlier = {"place": [1, 2, 3], "team": ["Herons", "Otters", "Voles"], "points": [3, 2, 1]}
    standings = podium.rank(make(scores), LOOKUP, tables={"clubs": make(CLUBS)}, since=make(earlier))
    assert standings["team"] == ["Voles", "Otters", "Herons"]
    assert standings["points"] == [29, Fraction(35, 2), Fraction(9, 5)]
    assert standings["move"] == [2, 0, -2]
    assert pickle.loads(pickle.dumps(Job.of(LOOKUP, {"tables": {"clubs": make(CLUBS)}}))).given_tables["clubs"].name


@pytest.mark.parametrize("kind", KINDS)
def test_a_fault_has_its_row_and_column(kind):
    with pytest.raises(podium.DataError) as caught:
        podium.rank(KINDS[kind]({"name": ["a", "b", "c"], "unused": [1, 2, 3], "x": ["1", "2", "three"]}), by="x")
    first = caught.value.diagnostics[0]
    assert (first.code, first.file, first.line, first.column) == ("not-a-number", "<data>", 3, 3)


def test_the_first_sheet_settles_the_columns():
    first = pandas.DataFrame({"name": ["a"], "j1": [1], "j2": [1], "j3": [1], "note": ["x"]})
    second = pandas.DataFrame({"note": ["y"], "j2": [5], "j1": [1], "j3": [1], "name": ["b"]})
    third = polars.DataFrame({"J2": [9], "J1": [1], "J3": [1], "Name": ["c"]})
    assert podium.rank([first, second, third], by='sum(j1..j3) as "all"')["all"] == [11, 7, 3]


def test_an_index_that_holds_the_names(scores):
    frame = pandas.DataFrame(scores)
    totals = frame.groupby("team")["score"].sum()
    for data in [
        frame.set_index("team"),
        frame.set_index("team", drop=False),
        frame.set_index(["team", "judge"]),
        frame.set_index("team").rename_axis(None),
        frame[frame.score > 7.2].sample(frac=1, random_state=1),
        totals,
        totals.to_frame(),
    ]:
        assert podium.rank(data, by="sum(score)", rule="allow unequal-counts").winners == ["Herons"]
    bibs = pandas.DataFrame({"time": [9, 8]}, index=pandas.RangeIndex(1, 3, name="bib"))
    assert podium.rank(bibs, by="lowest time").winners == ["2"]


def test_headings_that_are_not_text(scores):
    assert podium.rank(pandas.DataFrame([["a", 1], ["b", 2]]), by="`1`", entry=0).winners == ["b"]
    grouped = pandas.DataFrame(scores).groupby("team").agg({"score": ["min", "max"]})
    assert podium.rank(grouped, by="`score.max`").winners == ["Herons"]
    assert podium.rank(grouped.reset_index(), by="`score.max`", entry="team").winners == ["Herons"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ([2**53 + 1, 0.5], [2**53 + 1, Fraction(1, 2)]),
        ([10**30, 1], [10**30, 1]),
        ([Decimal("1.125"), Decimal("1e-90")], [Fraction(9, 8), Fraction(1, 10**90)]),
        ([Decimal("0.3"), Decimal("0.10")], [Fraction(3, 10), Fraction(1, 10)]),
        ([Fraction(1, 4), numpy.float32(0.1)], [Fraction(1, 4), Fraction(1, 10)]),
        ([1.125, "1"], [Fraction(9, 8), 1]),
        ([True, None], [1, None]),
        ([datetime.timedelta(minutes=2), pandas.NaT], [120, None]),
    ],
)
def test_columns_of_objects_keep_their_values(cells, values):
    frame = pandas.DataFrame({"name": ["a", "b"], "x": pandas.Series(cells, dtype=object)})
    frame["short"] = numpy.float32(0.1)
    standings = podium.rank(frame, by="x", rule="show short", quiet=True)
    assert (standings["x"], standings["short"]) == (values, [Fraction(1, 10)] * 2)
    other = polars.DataFrame({"name": ["a", "b"], "x": polars.Series(cells, dtype=polars.Object)})
    other = other.with_columns(short=polars.lit(0.1, polars.Float32))
    assert list(podium.rank(other, by="x", rule="show short", quiet=True)) == list(standings)


def test_a_time_among_dates_is_not_cut_off():
    day = datetime.date(2026, 3, 1)
    frame = pandas.DataFrame({"name": ["a", "b"], "at": [day, datetime.datetime.combine(day, datetime.time(9))]})
    assert podium.rank(frame, by="date(at)", quiet=True).winners == ["b"]


def test_periods_dicts_and_sparse_columns():
    frame = pandas.DataFrame({"name": ["a", "b"], "marks": [{"x": 1}, {"x": 2}]})
    frame["month"] = pandas.period_range("2026-01", periods=2, freq="M")
    frame["bonus"] = pandas.arrays.SparseArray([0, 5])
    assert podium.rank(frame, by="`marks.x` + bonus", contest="month").winners_by_contest == {
        "2026-01": ["a"],
        "2026-02": ["b"],
    }


def test_periods_keep_their_names_in_parquet():
    months = pandas.PeriodIndex(["2026-01", "2026-02", None], freq="M")
    frame = pandas.DataFrame({"name": ["a", "b", "c"], "x": [3, 2, 1], "month": months})
    frame.to_parquet("a.parquet")
    rules = 'rank by x\nexclude if month = "2026-01"\nshow month'
    standings = podium.rank("a.parquet", rules)
    assert standings.winners == ["b"]
    assert list(standings) == list(podium.rank(frame, rules))


def test_an_unused_odd_column_does_not_matter(scores):
    odd = [object(), Fraction(1, 3), [1], "\ud800", 1j, {1: 2}]
    frame = pandas.DataFrame(scores).assign(
        odd=pandas.Series(odd, dtype=object), complex=1j, bins=pandas.cut(range(6), 2)
    )
    other = polars.DataFrame(scores).with_columns(polars.Series("odd", odd, polars.Object), list=[1, 2])
    for data in [frame, other]:
        standings = podium.rank(data, by="sum(score)", judge="judge")
        assert standings.winners == ["Herons"] and standings.audit().prize_findings == 0
        with pytest.raises(podium.DataError):
            podium.rank(data, by="sum(odd)")
    days = frame.assign(team=pandas.to_datetime([0, 0, 1, 1, 2, 2], unit="D"))
    assert podium.rank(days, by="sum(score)").audit().prize_findings == 0
    clubs = pandas.DataFrame(CLUBS).assign(odd=odd[:3])
    assert podium.rank(scores, LOOKUP, tables={"clubs": clubs}).winners == ["Voles"]


def test_a_lazy_frame_works_out_only_the_used_columns(scores):
    frame = polars.LazyFrame(scores).with_columns(fails=polars.col("judge").cast(polars.Int64))
    assert podium.rank(frame, by="sum(score)").winners == ["Herons"]


def test_a_frame_that_is_changed_later_is_explained_as_it_was(scores):
    frame, other = pandas.DataFrame(scores), polars.DataFrame(scores)
    results = [podium.rank(data, by="sum(score)") for data in (frame, other)]
    frame.loc[4, "score"] = other[4, "score"] = 100
    for standings in results:
        assert "7 + 7.5 = 14.5" in standings.explain("Voles")


def test_a_query_is_run_again_with_a_warning(scores):
    connection = duckdb.connect()
    connection.from_arrow(pyarrow.table(scores)).to_table("marks")
    standings = podium.rank(connection.table("marks"), by="sum(score)")
    with pytest.warns(podium.DataWarning, match="read-again"):
        assert "3rd of 3" in standings.explain("Voles")
    for change in ["UPDATE marks SET score = score + 1", "DELETE FROM marks"]:
        connection.execute(change)
        with pytest.raises(podium.DataError, match="has changed"):
            standings.explain("Voles")


def test_a_stream_is_explained_only_if_that_was_asked_for(scores):
    with pytest.raises(podium.RequestError, match="only once"):
        podium.rank(KINDS["reader"](scores), by="sum(score)").audit()
    assert "3rd of 3" in podium.rank(KINDS["reader"](scores), by="sum(score)", audit=True).explain("Voles")


def test_a_generator_runs_on_the_callers_thread():
    cursor = sqlite3.connect(":memory:").execute("VALUES ('a', 1), ('b', 3), ('a', 1), ('b', 0)")
    schema = pyarrow.schema({"name": pyarrow.string(), "x": pyarrow.int64()})
    batches = (pyarrow.record_batch([[name], [x]], schema=schema) for name, x in cursor)
    assert podium.rank(pyarrow.RecordBatchReader.from_batches(schema, batches), by="sum(x)").winners == ["b"]


def test_a_stream_that_fails_gives_no_standings(scores):
    batch = pyarrow.record_batch(scores)

    def batches():
        yield batch
        raise ConnectionError("the line went dead")

    def rank():
        podium.rank(pyarrow.RecordBatchReader.from_batches(batch.schema, batches()), by="sum(score)")

    with pytest.raises(ConnectionError):
        rank()
    with ThreadPoolExecutor() as pool:
        assert isinstance(pool.submit(rank).exception(), ConnectionError)
    with pytest.raises(podium.Error, match="struct|table"):
        podium.rank(pyarrow.chunked_array([[1, 2]]), by="x")


def test_standings_as_frames():
    rows = {"name": ["007", "b"], "x": [17.3, None], "time": ["1:02.5", "0:59"]}
    standings = podium.rank(rows, 'rank by x\nshow x / 3 as "third", sum(time) as "t"', quiet=True)
    first = {"place": 1, "name": "007", "x": Decimal("17.3"), "third": 173 / 30, "t": datetime.timedelta(seconds=62.5)}
    for table in [standings.to_arrow(), pyarrow.table(standings), duckdb.from_arrow(standings).to_arrow_table()]:
        assert table.column_names == standings.columns and table["x"].to_pylist() == [first["x"], None]
    assert standings.to_arrow().to_pylist()[0] == first
    assert standings.to_polars().row(0, named=True) == first
    frame = standings.to_pandas()
    assert frame.iloc[0].to_dict() == first | {"x": 17.3}
    assert [str(frame[name].dtype) for name in ("place", "x")] == ["Int64", "float64"]
    for convert in [standings.to_pandas, standings.to_polars]:
        assert list(convert(why=True).columns) == [*standings.columns, "decided_by", "why"]
    assert podium.rank(rows, by="lowest time", since=standings, quiet=True)["was"][1] == 1


@pytest.mark.parametrize("how", ["sum", "mean"])
@pytest.mark.parametrize("label", ["All", "Total", "Average"])
def test_a_row_of_margins_takes_no_place(scores, how, label):
    frame = pandas.DataFrame(scores).pivot_table("score", "team", "judge", how, margins=True, margins_name=label)
    for data in [frame, polars.from_pandas(frame.reset_index())]:
        with pytest.raises(podium.DataError) as caught:
            podium.rank(data, by="Ines + Karl")
        assert (caught.value.code, caught.value.line) == ("totals-row", 4)
        assert podium.rank(data, by="Ines + Karl", rule=caught.value.cures[0])["team"] == ["Herons", "Otters", "Voles"]
    for rule in ["allow totals-row", "read keep-last-row", 'roster r = "r.csv" on team']:
        tables = {"r": {"team": list(frame.index)}} if "roster" in rule else {}
        assert label in podium.rank(frame, by="Ines + Karl", rule=rule, tables=tables)["team"]
    assert label in podium.rank(frame[::-1], by="Ines + Karl")["team"]


@pytest.mark.parametrize("top", [{}, {"top": 1}])
@pytest.mark.parametrize("rules", ["entry name", "entry name per row"])
def test_a_total_does_not_win(rules, top):
    with pytest.raises(podium.DataError, match='"Total" could be an entry'):
        podium.rank(polars.DataFrame({"name": ["a", "b", "Total"], "x": [1, 2, 3]}), rules, by="x", **top)


def test_series_in_a_dict_are_not_paired_wrongly():
    names = pandas.Series(["a", "b"])
    marks = pandas.Series([1, 2])
    assert podium.rank({"name": names, "x": marks}, by="x").winners == ["b"]
    with pytest.raises(podium.DataError, match="pandas.DataFrame"):
        podium.rank({"name": names, "x": marks.sort_values(ascending=False)}, by="x")


def test_bibs_in_an_unnamed_index_are_not_lost():
    marks = pandas.Series({101: 5, 102: 7, 103: 5}, name="x")
    for data in [marks, marks.to_frame()]:
        with pytest.raises(podium.RequestError, match="rename_axis"):
            podium.rank(data, by="sum(x)")
        assert podium.rank(data.rename_axis("id"), by="sum(x)").winners == ["102"]
        assert podium.rank(data, by="count()", entry="x").winners == ["5"]


def test_what_is_nearly_a_frame_has_a_cure(scores):
    dataset = pyarrow.dataset.dataset(pyarrow.table(scores))
    with pytest.raises(TypeError, match=r"scanner\(\).to_reader\(\)"):
        podium.rank(dataset, by="sum(score)")
    assert podium.rank(dataset.scanner().to_reader(), by="sum(score)").winners == ["Herons"]
    with pytest.raises(TypeError, match=r"sql\(QUERY\)"):
        podium.rank(duckdb.connect().execute("select 'a' as team, 1 as score"), by="score")


def test_a_totals_row_stops_a_frame_of_mixed_objects_too():
    frame = pandas.DataFrame({"team": ["Otters", "Herons", "Total"], "x": [1, "2", 3]})
    with pytest.raises(podium.DataError) as caught:
        podium.rank(frame, by="x")
    assert caught.value.code == "totals-row"
