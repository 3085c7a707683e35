"""Parquet files, and folders of them."""

import os
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import duckdb
import numpy
import pandas
import polars
import pyarrow
import pyarrow.parquet
import pytest

import podium


def save(path, columns, **options):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    pyarrow.parquet.write_table(pyarrow.table(columns), path, **options)


def damage(path, column):
    chunk = pyarrow.parquet.read_metadata(path).row_group(0).column(column)
    with open(path, "r+b") as file:
        file.seek(chunk.data_page_offset)
        file.write(b"\xff" * 16)


def test_files_of_any_writer_and_name(scores):
    save("a.parquet", scores, row_group_size=4)
    polars.DataFrame(scores).write_parquet("b")
    duckdb.from_arrow(pyarrow.table(scores)).to_parquet("c.pq")
    for data in ["a.parquet", Path("b"), ["c.pq"], Path("b").read_bytes()]:
        standings = podium.rank(data, by="sum(score)")
        assert standings["sum(score)"] == [18, 17.5, 14.5]
        assert "7 + 7.5 = 14.5" in standings.explain("Voles")


def test_a_list_that_mixes_formats(scores, sheet):
    save("a.parquet", scores)
    for data in [[sheet, "a.parquet"], ["a.parquet", sheet]]:
        assert podium.rank(data, by="sum(score)")["sum(score)"] == [36, 35, 29]


def test_only_the_used_columns_are_read():
    save("a.parquet", {"name": ["a", "b"], "photo": [b"1", b"2"], "m": [{"x": 1}, {"x": 2}], "m.y": [5, 1]})
    damage("a.parquet", 1)
    assert podium.rank("a.parquet", by="`m.x`").winners == ["b"]
    assert podium.rank("a.parquet", by="`m.y`").winners == ["a"]
    assert podium.rank("a.parquet", by="`m.x` + `m.y`").winners == ["a"]
    damage("a.parquet", 0)
    with pytest.raises(podium.DataError, match="a.parquet: pyarrow cannot read"):
        podium.rank("a.parquet", by="`m.x`")


def test_a_partitioned_folder():
    for heat in ["10", "007", "9", "a%2Fb%20c"]:
        save(f"cup/heat={heat}/bonus=2/part-10.parquet", {"name": ["late"], "x": [1]})
        save(f"cup/heat={heat}/bonus=__HIVE_DEFAULT_PARTITION__/part-9.parquet", {"name": ["blank"], "x": [1]})
        save(f"cup/heat={heat}/bonus=2/part-9.parquet", {"name": ["early"], "x": [1]})
    for junk in ["_SUCCESS", "heat=9/.part-9.parquet.crc", "rules.podium"]:
        Path("cup", junk).write_text("junk")
    save("cup/_temporary/0/part-0.parquet", {"name": ["unfinished"], "x": [9]})
    standings = podium.rank("cup", "list by lowest min(row)", by="x * bonus", contest="heat", quiet=True)
    assert standings.winners_by_contest == {heat: ["early", "late"] for heat in ["007", "9", "10", "a/b c"]}
    assert list(standings.winners_by_contest) == ["007", "9", "10", "a/b c"]
    assert standings["x * bonus"][:3] == [2, 2, None]


def test_files_whose_types_differ_keep_their_values():
    save("cup/1.parquet", {"name": ["a"], "x": pyarrow.array([1], pyarrow.int8())})
    save("cup/2.parquet", {"x": [0.5], "other": [1], "name": ["b"]})
    save("cup/3.parquet", {"Name": ["c"], "X": [Decimal("9007199254740993.25")]})
    save("cup/4.parquet", {"name": ["d"], "x": pyarrow.array([0.1], pyarrow.float32())})
    save("cup/5.parquet", pyarrow.schema({"name": pyarrow.string(), "x": pyarrow.int8()}).empty_table())
    assert podium.rank("cup", by="x", quiet=True)["x"] == [Fraction("9007199254740993.25"), 1, 0.5, Fraction(1, 10)]
    save("cup/6.parquet", {"name": ["e"], "y": [1]})
    with pytest.raises(podium.Error, match='6.parquet.* no column "x"'):
        podium.rank("cup", by="x")


def test_a_lookup(scores):
    save("clubs/size=2/a.parquet", {"team": ["Voles"]})
    save("clubs/size=1/a.parquet", {"team": ["Otters", "Herons"]})
    assert podium.rank(scores, 'lookup c = "clubs" on team\nrank by sum(score * c.size)').winners == ["Voles"]


def test_what_cannot_be_read(scores):
    save("table/a.parquet", scores)
    Path("table/_delta_log").mkdir()
    with pytest.raises(podium.DataError, match="Delta Lake"):
        podium.rank("table", by="sum(score)")
    for size in [0, 100]:
        Path("cut.parquet").write_bytes(Path("table/a.parquet").read_bytes()[:size])
        with pytest.raises(podium.DataError, match="cut.parquet: pyarrow cannot read"):
            podium.rank("cut.parquet", by="sum(score)")


def test_a_changed_file_is_not_explained(scores):
    save("a.parquet", scores)
    standings = podium.rank("a.parquet", by="sum(score)")
    save("b.parquet", scores | {"judge": list("abcdef")})
    os.replace("b.parquet", "a.parquet")
    with pytest.raises(podium.DataError, match="a.parquet: the data has changed"):
        standings.audit()


def test_a_file_of_many_batches_and_dictionaries():
    count = 700_000
    names = pyarrow.array(["a", "b", None, "c"]).take(numpy.arange(count) * 4 // count)
    marks = pyarrow.array(numpy.arange(count), mask=numpy.array(names.is_null()))
    table = pyarrow.table(
        {"who": pyarrow.StructArray.from_arrays([names.dictionary_encode()], ["name"]), "name": names, "x": marks}
    )
    pyarrow.parquet.write_table(table, "a.parquet", row_group_size=100_000)
    for entry in ["name", "who.name"]:
        standings = podium.rank("a.parquet", by="sum(x)", entry=entry)
        assert standings[entry] == ["c", "b", "a"]
        assert list(standings) == list(podium.rank(table, by="sum(x)", entry=entry))


def test_no_file_counts_twice_or_never():
    save("cup/heat=x/a.parquet", {"name": ["Ada"], "x": [1]})
    save("cup/heat=x/a.parquet~", {"name": ["Ada"], "x": [1]})
    Path("cup/late.csv").write_text("name,x\nAda,2\n")
    assert podium.rank("cup", by="sum(x)")["sum(x)"] == [3]


def test_a_pandas_index_comes_first_as_in_its_frame():
    frame = pandas.DataFrame({"name": ["Ada", "Ben"], "heat": ["x", "y"], "x": [1, 2]})
    frame.set_index("name").to_parquet("named.parquet")
    frame.set_axis([7, 3]).to_parquet("numbered.parquet")
    assert podium.rank("named.parquet", by="x").winners == podium.rank("numbered.parquet", by="x").winners == ["Ben"]
