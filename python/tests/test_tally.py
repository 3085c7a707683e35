"""Tallies that are fed a piece at a time."""

import pyarrow
import pytest

import podium

RULES = 'lookup clubs = "clubs.csv" on team\nrank by mean(score * clubs.weight)\nallow unequal-counts'
TABLES = {"clubs": {"team": ["Otters", "Herons", "Voles"], "weight": [1, 1, 1.25]}}


def test_snapshots_are_the_standings_so_far(scores):
    table = pyarrow.table(scores)
    tally = podium.Tally(RULES, tables=TABLES, explain="Voles")
    snapshots = []
    for row in range(6):
        tally.feed(table[row : row + 1] if row % 2 else table[row : row + 1].to_pylist())
        tally.feed([])
        snapshots.append(tally.snapshot())
    final = tally.finish()
    del tally
    for count, snapshot in enumerate(snapshots, 1):
        assert list(snapshot) == list(podium.rank(table[:count], RULES, tables=TABLES))
    assert list(final) == list(snapshots[-1])
    assert "1st of 3" in final.explain("Voles")
    with pytest.raises(podium.RequestError, match="not kept"):
        final.explain("Otters")


def test_parts_merge_in_any_order_and_only_once(scores):
    table = pyarrow.table(scores)
    saved = []
    for part in range(3):
        tally = podium.Tally(RULES, tables=TABLES, part=part + 1)
        tally.feed(table[2 * part : 2 * part + 2])
        saved.append(tally.save())
    whole = podium.Tally(RULES, tables=TABLES)
    for each in [saved[2], bytearray(saved[0]), memoryview(saved[1])]:
        whole.merge(each)
    for each, tally, code in [
        (saved[1], whole, "same-part"),
        (saved[1][:-1], whole, "damaged-partial"),
        (saved[1], podium.Tally(by="score"), "other-rules"),
    ]:
        with pytest.raises(podium.Error) as caught:
            tally.merge(each)
        assert caught.value.code == code
    assert list(whole.finish()) == list(podium.rank(table, RULES, tables=TABLES))


def test_a_tally_can_be_audited(scores):
    tally = podium.Tally(by="sum(score)", audit=True)
    tally.feed(scores)
    assert tally.finish().audit().prize_findings == 0


def test_a_tally_never_ranks_a_part_of_what_it_was_fed(scores, folder):
    tally = podium.Tally(by="sum(score)")
    with pytest.raises(TypeError):
        tally.feed([pyarrow.table(scores), 7])
    tally.feed(scores)
    assert tally.snapshot()["sum(score)"][0] == 18
    with pytest.raises(podium.DataError):
        tally.feed([pyarrow.table(scores), b"PAR1\x15"])
    with pytest.raises(podium.Error):
        tally.finish()
