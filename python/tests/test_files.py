"""Files, rules, lookups and options."""

import gzip
import io
import os
import pickle
from pathlib import Path

import pyarrow.csv
import pyarrow.parquet
import pytest
from conftest import ROOT

import podium
from podium.data import sources_of
from podium.job import Engine, Job

EXAMPLES = [
    (rules.name, sheet.name)
    for rules in sorted((ROOT / "examples").glob("*.podium"))
    for sheet in (ROOT / "examples").glob(rules.stem + "*")
    if sheet.stem == rules.stem and sheet != rules
]
LOOKUP = 'lookup clubs = "clubs.csv" on team\nrank by sum(score)\nshow clubs.town as "town"\n'


def written(standings, **options):
    output = io.StringIO()
    standings.write(output, **options)
    return output.getvalue()


@pytest.mark.parametrize(("rules", "sheet"), EXAMPLES)
def test_examples_give_what_the_command_does(examples, command, rules, sheet):
    standings = podium.rank(examples / sheet, examples / rules, quiet=True)
    arguments = ["-r", examples / rules, examples / sheet]
    assert written(standings, why=True) == command("rank", "--why", *arguments)
    assert written(standings, to="json") == command("rank", "--to", "json", *arguments)
    winners = "".join(",".join(names) + "\n" for names in standings.winners_by_contest.values())
    assert winners == command("winner", *arguments)
    assert standings.explain(standings.winners[0]) == command("explain", standings.winners[0], *arguments)
    assert written(standings, to="html", details=True) == command("rank", "--to", "html", "--details", *arguments)
    assert standings.audit(to="json") == command("audit", "--to", "json", *arguments)


@pytest.mark.parametrize(("rules", "sheet"), [pair for pair in EXAMPLES if pair[1].endswith(".csv")])
def test_examples_give_the_same_from_typed_columns(examples, rules, sheet):
    table = pyarrow.csv.read_csv(examples / sheet)
    pyarrow.parquet.write_table(table, "sheet.parquet")
    expected = podium.rank(examples / sheet, examples / rules, quiet=True)
    for data in ["sheet.parquet", table.to_pandas(), table.to_pylist()]:
        standings = podium.rank(data, examples / rules, decimal=".", quiet=True)
        assert written(standings, why=True) == written(expected, why=True)
        assert [warning.code for warning in standings.warnings] == [warning.code for warning in expected.warnings]
        assert standings.audit().prize_findings == expected.audit().prize_findings


def test_a_file_in_any_form(sheet):
    Path("packed.gz").write_bytes(gzip.compress(sheet.read_bytes()))
    Path("day").mkdir()
    Path("day/a.csv").write_bytes(sheet.read_bytes())
    odd_name = os.fsdecode(b"\xff.csv")
    Path(odd_name).write_bytes(sheet.read_bytes())
    with sheet.open() as text, sheet.open("rb") as binary:
        for data in [sheet, str(sheet), [sheet], "packed.gz", "day", odd_name, sheet.read_bytes(), text, binary]:
            assert podium.rank(data, by="sum(score)")["sum(score)"] == [18, 17.5, 14.5]


def test_a_list_is_one_sheet(sheet):
    more = [{"score": 4, "team": "Voles"}]
    Path("more.csv").write_text("score,team\n1,Otters\n")
    standings = podium.rank([sheet, "more.csv", {"team": ["Voles"], "score": [4]}], by="sum(score)")
    assert standings.winners == ["Otters", "Voles"]
    with pytest.raises(TypeError, match="item 2 of data is a list"):
        podium.rank([sheet, more], by="sum(score)")


def test_a_file_named_twice_is_a_warning(sheet):
    with pytest.warns(podium.DataWarning, match="repeated-file"):
        podium.rank([sheet, sheet.resolve()], by="sum(score)")
    with pytest.raises(podium.DataError, match="more than once"):
        podium.rank([sheet, sheet], by="sum(score)", strict=True)


def test_rules_are_text_a_path_or_a_name(sheet, examples):
    Path("my rules").write_text("rank by lowest sum(score)")
    for rules in ["rank by lowest sum(score)", "entry team\nrank by lowest sum(score)", "my rules", Path("my rules")]:
        assert podium.rank(sheet, rules).winners == ["Voles"]
    assert podium.rank([{"nation": "A", "gold": 1, "silver": 0, "bronze": 0}], "olympic").winners == ["A"]


@pytest.mark.parametrize(
    ("rules", "kind", "words"),
    [
        ("olimpic", podium.RequestError, "did you mean olympic"),
        ("score", podium.RequestError, 'use by="score"'),
        ("fair.podum", podium.ResourceError, "fair.podum: cannot read the rules"),
        ("my fair.podium", podium.ResourceError, "cannot read the rules"),
        (Path("olympic"), podium.ResourceError, "cannot read the rules"),
        ("rank bye score", podium.RequestError, "<rules>:1"),
        (None, podium.RequestError, "nothing says what to rank by"),
    ],
)
def test_mistyped_rules(sheet, rules, kind, words):
    with pytest.raises(kind, match=words):
        podium.rank(sheet, rules)


def test_lookups_are_beside_the_rules(sheet):
    Path("fair").mkdir()
    Path("fair/rules.podium").write_text(LOOKUP)
    Path("fair/clubs.csv").write_text("team,town\nOtters,Ayr\nHerons,Bath\nVoles,Cork\n")
    assert podium.rank(sheet, "fair/rules.podium")["town"] == ["Bath", "Ayr", "Cork"]
    with pytest.raises(podium.ResourceError, match='clubs.csv: there is no such file.*tables={"clubs"'):
        podium.rank(sheet, LOOKUP)
    assert podium.rank(sheet, LOOKUP, tables={"Clubs": "fair/clubs.csv"})["town"][0] == "Bath"
    with pytest.raises(podium.RequestError, match='"club".*they have clubs'):
        podium.rank(sheet, "fair/rules.podium", tables={"club": "fair/clubs.csv"})
    with pytest.raises(podium.DataError, match="several sheets"):
        podium.rank(sheet, LOOKUP, tables={"clubs": ["fair/clubs.csv", sheet]})


def test_a_job_travels_with_its_lookups(sheet):
    Path("clubs.csv").write_text("team,town\nOtters,Ayr\nHerons,Bath\nVoles,Cork\n")
    job = Job.of(LOOKUP, {"top": 1})
    Engine(job).feed(sources_of(sheet))
    Path("clubs.csv").unlink()
    engine = Engine(pickle.loads(pickle.dumps(job)))
    engine.feed(sources_of(sheet))
    assert podium.Standings(engine.finish(), job)["town"] == ["Bath"]


def test_options_have_the_commands_names(command):
    Path("a.txt").write_text("x\n1st|na`me|last|heat|pts\n1|Al|Bo|a|1,250\n2|Al|Co|a|2\n3|Di|Eh|b|3\n4|Fa|Go|b|1\n")
    Path("was.csv").write_text("heat,place,na`me,last,p\na,1,Al,Bo,5\na,2,Al,Co,1\n")
    standings = podium.rank(
        "a.txt",
        from_="csv",
        separator="|",
        decimal=",",
        header_row=2,
        encoding="utf-8",
        threads=1,
        entry=["na`me", "last"],
        contest="heat",
        top=1,
        since="was.csv",
        judge=None,
        by=['sum(pts) as "p"'],
        rule="show count()",
        time_limit=60,
        memory_limit=1000,
    )
    arguments = ["--separator=|", "--decimal=,", "--header-row=2", "--entry=na`me", "--entry=last", "--contest=heat"]
    more = ["--top=1", "--since=was.csv", "--by", 'sum(pts) as "p"', "-e", "show count()"]
    assert written(standings) == command("rank", "a.txt", *arguments, *more)
    assert standings.winners_by_contest == {"a": ["Al Co"], "b": ["Di Eh"]}
    assert standings["move"] == [1, None]


def test_wrong_options(sheet):
    with pytest.raises(TypeError, match="did you mean tables"):
        podium.rank(sheet, table={})
    with pytest.raises(podium.RequestError, match="threads takes a whole number"):
        podium.rank(sheet, by="sum(score)", threads=0)
    with pytest.raises(podium.RequestError, match="<top>"):
        podium.rank(sheet, by="sum(score)", top=0)
    with pytest.raises(TypeError, match="tables is a dict"):
        podium.rank(sheet, tables="clubs.csv")
    with pytest.raises(TypeError, match="after the data"):
        podium.rank("olympic", {"nation": ["A"]})
    with pytest.raises(TypeError, match="data cannot be a int"):
        podium.rank(7, by="score")
