"""Ranking, in one call or a piece at a time."""

import os
from collections import Counter
from typing import Any, Unpack

from podium import _core
from podium.data import sources_of
from podium.dicts import Dicts
from podium.errors import DataError, DataWarning
from podium.frames import Frame, PandasFrame
from podium.job import Engine, Job
from podium.options import Options, Setting
from podium.rules import Rules
from podium.standings import Standings


def rank(data: Any, rules: Rules = None, **options: Unpack[Options]) -> Standings:
    """Ranks the data by the rules.

    `data` is a pandas or Polars frame, anything with `__arrow_c_stream__`, a list of dicts, a dict of lists, the path
    of a file or a folder, a file's bytes, or a list of paths and frames.

    `rules` is their text, the path of their file, or a built-in name. The options, which `podium.Options` lists, have
    the command's names: `rank(frame, by="sum(score)", entry="team", top=3)`. `tables={"teams": frame}` gives the
    data of a lookup or a roster.
    """
    job = Job.of(rules, options)
    sources = sources_of(data)
    repeats = repeats_among([path for source in sources for path in source.paths])
    if repeats and options.get("strict"):
        raise DataError(repeats[0].text, repeats[0].diagnostics)

    def tally(settings: list[Setting]) -> _core.Standings:
        is_frame = len(sources) == 1 and isinstance(sources[0], Frame | Dicts)
        engine = Engine(job, [*settings, ("frame", "yes" if is_frame else "no")])
        engine.feed(sources)
        return engine.finish()

    standings = tally([])
    if isinstance(sources[0], PandasFrame) and any(found.code == "entry-is-score" for _, found in standings.warnings()):
        sources[0].check_first_column_is_entry()
    return Standings(standings, job, tally, sources, repeats)


def repeats_among(paths: list[str]) -> list[DataWarning]:
    """Overlapping patterns would double some marks unnoticed."""
    counts = Counter(map(os.path.realpath, paths))
    repeated = [path for path in paths if counts[os.path.realpath(path)] > 1]
    message = "this is named more than once, so its rows count more than once"
    return [DataWarning.of("repeated-file", message, "name it once", path) for path in repeated[:1]]


class Tally:
    """Takes rows a piece at a time, and keeps only what the rules need of them. It serves one thread at a time.

    After an error in the rows, or Ctrl-C, it cannot go on.
    """

    def __init__(self, rules: Rules = None, *, part: int = 1, **options: Unpack[Options]) -> None:
        """`part` is the place of its rows among those of the tallies that it is to be merged with, from 1."""
        self._engine = Engine(Job.of(rules, options), [] if options.get("audit") else [("part", str(part))])

    def feed(self, data: Any) -> None:
        """Adds the rows of any data that `rank` takes."""
        self._engine.feed(sources_of(data))

    def snapshot(self) -> Standings:
        """The standings so far. The tally goes on."""
        return Standings(self._engine.snapshot(), self._engine.job)

    def save(self) -> bytes:
        """All that it has been fed and has merged, for transport to a tally of the same rules and version."""
        return self._engine.save()

    def merge(self, saved: bytes) -> None:
        """Adds what another tally saved. It refuses other rules, damage, and a part that it has already."""
        self._engine.merge(saved)

    def finish(self) -> Standings:
        """Ranks the rows, and ends the tally."""
        return Standings(self._engine.finish(), self._engine.job)
