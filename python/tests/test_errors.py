"""Errors and warnings."""

import pickle
import warnings

import pytest

import podium

BLANK = {"name": ["a", "a", "b", "b"], "x": [1, None, 2, 3]}


@pytest.mark.parametrize(
    ("data", "rules", "kind", "status"),
    [
        ([{"name": "a", "x": "nine"}], "rank by x", podium.DataError, 1),
        ([{"name": "a", "x": 1}], "rank by y", podium.RequestError, 2),
        ({"name": ["a", "b"], "x": [1, 1]}, "rank by x\nties refuse", podium.TieError, 3),
        ("missing.csv", "rank by x", podium.ResourceError, 4),
    ],
)
def test_an_error_has_the_class_of_its_status_and_pickles(data, rules, kind, status):
    with pytest.raises(kind) as caught:
        podium.rank(data, rules)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), copy.status, str(copy), vars(copy)) == (kind, status, str(caught.value), vars(caught.value))


def test_an_error_has_all_its_diagnostics():
    sheet = b"name,x\na,1\n" + b"".join(b"n%d,bad%d\n" % (n, n) for n in range(25))
    with pytest.raises(podium.DataError) as caught:
        podium.rank(sheet, by="x")
    error = caught.value
    assert (error.code, error.file, error.line, error.unlisted) == ("not-a-number", "<data>", 3, 5)
    assert [(each.line, each.column) for each in error.diagnostics] == [(line, 2) for line in range(3, 23)]
    assert podium.rank(b"name,x\na,1\nb,bad0\n", by="x", rule=error.cures[-1], quiet=True).winners == ["a"]


def test_a_warning_is_issued_at_the_caller_and_kept():
    with pytest.warns(podium.DataWarning, match=r"\[blank-cells\]$") as caught:
        standings = podium.rank(BLANK, by="sum(x)")
    assert caught[0].filename == __file__
    assert [each.message for each in caught] == standings.warnings
    assert pickle.loads(pickle.dumps(standings.warnings[0])).code == "blank-cells"
    assert "blank-cells" in repr(standings)
    with warnings.catch_warnings(action="error"):
        assert standings.explain("a")
        assert podium.rank(BLANK, by="sum(x)", quiet=True).warnings[0].diagnostics[0].lines == [2]


def test_strict():
    with pytest.raises(podium.DataError) as caught:
        podium.rank(BLANK, by="sum(x)", strict=True)
    assert caught.value.code == "blank-cells"


def test_a_limit():
    with pytest.raises(podium.ResourceError) as caught:
        podium.rank({"name": range(30000), "x": range(30000)}, by="x", memory_limit=1)
    assert caught.value.code == "memory-limit"
