"""What can be asked of standings."""

import io
import json
import os
import threading
import zipfile
from fractions import Fraction
from pathlib import Path

import pytest

import podium


def test_rows_have_exact_values(scores):
    standings = podium.rank(scores, by='sum(score) / 3 as "third"', rule='exclude if sum(score) < 15 as "late"')
    assert standings.columns == ["place", "team", "third"]
    assert standings[1] == {"place": 2, "team": "Otters", "third": Fraction(35, 6)}
    assert [type(value) for value in standings[0].values()] == [int, str, Fraction]
    assert standings[-1]["place"] is None
    assert standings[::-1] == list(standings)[::-1]
    assert standings[2:1] == []
    assert standings["why"][2] == "late"
    with pytest.raises(IndexError):
        standings[3]
    with pytest.raises(KeyError, match="they have place, team, third"):
        standings["Otters"]


def test_a_value_of_many_thousand_digits():
    assert podium.rank([{"name": "a", "x": 7}], by='x ^ 9000 as "power"')["power"] == [7**9000]


def test_winners():
    rows = {"name": ["1", "b", "c", "d"], "heat": ["x", "x", "x", "y"], "day": [1] * 4, "score": [2, 2, 1, -1]}
    standings = podium.rank(rows, "ties average\nexclude if score < 0", by="score", contest=["heat", "day"])
    assert standings.winners_by_contest == {("x", "1"): ["1", "b"], ("y", "1"): []}
    assert standings.winners == ["1", "b"]
    assert standings["place"] == [Fraction(3, 2), Fraction(3, 2), 3, None]
    assert standings["name"][0] == "1"


def test_the_notebooks_table_is_small_and_escaped():
    names = ["<script>&\x1b", "x" * 10000, *map("n{}".format, range(20000))]
    standings = podium.rank({"<b>": names, "x": range(len(names), 0, -1)}, by="x", quiet=True)
    page = standings._repr_html_()
    assert "&lt;script&gt;&amp;\\x1b" in page and "<script" not in page and "<b>" not in page
    assert "20,002 rows" in page and "n19999" in page and len(page) < 10000
    assert len(repr(standings).splitlines()) < 30 and "\x1b" not in repr(standings)
    assert sum(1 for _ in standings) == len(names)


def test_write(sheet, command):
    standings = podium.rank(sheet, by="sum(score)", fingerprints=True)
    for name in ["out.csv", "out.MD", "out.jsonl", "out.html"]:
        standings.write(name)
        command("rank", "--by", "sum(score)", sheet, "-o", "command-" + name)
        assert Path(name).read_bytes() == Path("command-" + name).read_bytes()
    workbook = io.BytesIO()
    standings.write(workbook, to="xlsx")
    assert "xl/workbook.xml" in zipfile.ZipFile(workbook).namelist()


def test_write_loses_nothing(sheet):
    standings = podium.rank(sheet, by="sum(score)")
    Path("out.csv").write_text("earlier")
    Path("out.csv").chmod(0o600)
    for file, options in [(sheet, {}), ("out.pdf", {}), ("out.csv", {"to": "xml"}), ("out.csv", {"details": True})]:
        with pytest.raises(podium.RequestError):
            standings.write(file, **options)
    with pytest.raises(FileNotFoundError, match="nowhere/out.csv"):
        standings.write("nowhere/out.csv")
    assert Path("out.csv").read_text() == "earlier" and sheet.read_text().startswith("team,")
    standings.write("out.csv")
    assert Path("out.csv").stat().st_mode & 0o777 == 0o600
    assert sorted(os.listdir()) == ["out.csv", "scores.csv"]


def test_details_are_never_published_unasked(scores):
    podium.rank(scores, by="sum(score)", judge="judge", audit=True).write("out.html")
    assert "Ines" not in Path("out.html").read_text()
    with pytest.raises(podium.RequestError, match="judges' names"):
        podium.rank(scores, by="sum(score)", judge="judge", details=True).write("out.html")


def test_reports(scores):
    standings = podium.rank(scores, by="sum(score)", judge="judge", top=1, strict=True)
    scores["score"][4] = 100
    assert "Voles is 3rd of 3" in standings.explain("Voles")
    comparison = json.loads(standings.explain("Voles", vs="Herons", to="json"))["explanations"][0]["comparisons"][0]
    assert comparison["entry"] == {"team": "Herons"}
    with pytest.raises(podium.RequestError, match="Voles"):
        standings.explain("Vole")
    assert standings.audit().prize_findings == 0
    assert standings.audit(to="html").startswith("<!")
    assert "Otters is 2nd of 3" in standings.explain("Otters")


def test_an_audit_counts_what_could_change_a_prize():
    rows = {"team": list("aabbcc") + ["a"], "judge": list("xyxyxy") + ["y"], "score": [5, 5, 6, 6, 2, 2, 5]}
    assert podium.rank(rows, by="sum(score)", judge="judge", quiet=True).audit().prize_findings > 0


def test_a_changed_file_is_not_explained(sheet):
    standings = podium.rank(sheet, by="sum(score)")
    sheet.write_text(sheet.read_text().replace("Ines", "Iness"))
    for report in [lambda: standings.explain("Voles"), standings.audit]:
        with pytest.raises(podium.DataError, match="scores.csv: the data has changed") as caught:
            report()
        assert caught.value.code == "data-changed"


def test_a_change_that_hides_its_time_is_found_by_the_standings(sheet):
    standings = podium.rank(sheet, by="sum(score)")
    before = sheet.stat()
    sheet.write_text(sheet.read_text().replace("7.5", "7.6"))
    os.utime(sheet, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(podium.DataError, match="has changed"):
        standings.explain("Voles")


def test_a_pipe_is_explained_only_if_that_was_asked_for(sheet):
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_bytes, args=[sheet.read_bytes()]).start()
    standings = podium.rank("pipe", by="sum(score)", explain="Voles")
    assert "3rd of 3" in standings.explain("Voles")
    with pytest.raises(podium.RequestError, match="only once.*audit=True"):
        standings.explain("Otters")
