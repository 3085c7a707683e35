"""The jobs that podium is timed on, each as podium and as SQL would put it."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Job:
    """`sql` reads the table `sheet`, and its columns are podium's, with or without `place`."""

    name: str
    shape: str
    rows: int
    arguments: list[str]
    sql: str = ""
    types: dict[str, str] = field(default_factory=dict)
    target: float | None = None
    all_peers: bool = False  # Otherwise DuckDB alone.
    same_order: bool = True
    feed: str = "file"  # Or "pipe", "gzip" or "json".


def by(*criteria: str) -> list[str]:
    return [word for criterion in criteria for word in ("--by", criterion)]


def rules(*statements: str) -> list[str]:
    return [word for statement in statements for word in ("-e", statement)]


M = 1_000_000
BYTES = rules("alphabet bytes")
TEXT, WHOLE = "VARCHAR", "INTEGER"

PANEL = by("sum(packaging + flavour + ingredients)", "sum(ingredients)", "sum(flavour)", "sum(packaging)")
PANEL_TYPES = {"entry": TEXT, "judge": TEXT, "packaging": WHOLE, "flavour": WHOLE, "ingredients": WHOLE}
PANEL_SQL = """SELECT entry, sum(packaging + flavour + ingredients) AS total, sum(ingredients) AS i,
    sum(flavour) AS f, sum(packaging) AS p
    FROM sheet GROUP BY entry ORDER BY total DESC, i DESC, f DESC, p DESC, entry"""

WIDE = by("sum(score)", "max(score)")
WIDE_TYPES = {"entry": TEXT, "judge": TEXT, "score": "DECIMAL(9,2)"}
WIDE_SQL = "SELECT entry, sum(score) AS s, max(score) AS m FROM sheet GROUP BY entry ORDER BY s DESC, m DESC, entry"

SUM_SQL = "SELECT entry, sum(score) AS s FROM sheet GROUP BY entry ORDER BY s DESC, entry"

MEDALS_TYPES = {"nation": TEXT, "gold": WHOLE, "silver": WHOLE, "bronze": WHOLE}
MEDALS_SQL = """SELECT rank() OVER (ORDER BY gold DESC, silver DESC, bronze DESC) AS place,
    nation, gold, silver, bronze FROM sheet ORDER BY place, nation"""

MEMES = ["-r", "memes", "--top", "10"]
MEMES_TYPES = {"name": TEXT, "controversiality": WHOLE, "coolness": WHOLE}
MEMES_SQL = "SELECT name, controversiality * coolness AS freshness FROM sheet ORDER BY freshness DESC, name LIMIT 10"

MEAN_SQL = "SELECT entry, avg(score) AS a, max(score) AS m FROM sheet GROUP BY entry ORDER BY a DESC, m DESC, entry"

CONTESTS_SQL = """SELECT contest, rank() OVER (PARTITION BY contest ORDER BY sum(score) DESC) AS place, entry,
    sum(score) AS s FROM sheet GROUP BY contest, entry QUALIFY place <= 3 ORDER BY contest, place, entry"""

TRIMMED_SQL = """SELECT entry, (sum(score) - max(score) - min(score)) / (count(*) - 2) AS t
    FROM sheet GROUP BY entry ORDER BY t DESC, entry"""
SIGNED_TYPES = {"entry": TEXT, "score": "DECIMAL(18,4)"}

SPEED = [
    Job("panel", "panel", 20 * M, PANEL, PANEL_SQL, PANEL_TYPES, 7.5, all_peers=True),
    Job("wide", "wide", 20 * M, WIDE + BYTES, WIDE_SQL, WIDE_TYPES, 5, all_peers=True),
    Job("medals", "medals", 5 * M, ["-r", "olympic", *BYTES], MEDALS_SQL, MEDALS_TYPES, 5, all_peers=True),
    Job("memes", "memes", 20 * M, MEMES, MEMES_SQL, MEMES_TYPES, 8, all_peers=True),
    Job("10-rows", "panel", 10, PANEL, PANEL_SQL, PANEL_TYPES, 8, all_peers=True),
    Job(
        "messy",
        "messy",
        5 * M,
        by("sum(score)"),
        SUM_SQL,
        {"entry": TEXT, "remark": TEXT, "score": "DECIMAL(9,1)"},
        3,
        same_order=False,
    ),
    Job("signed", "signed", 20 * M, by("sum(score)"), SUM_SQL, SIGNED_TYPES, 3),
    # DuckDB's mean is a double, which may part a true tie.
    Job("mean", "wide", 20 * M, by("mean(score)", "max(score)") + BYTES, MEAN_SQL, WIDE_TYPES, 3, same_order=False),
    Job(
        "contests",
        "contests",
        10 * M,
        ["--contest", "contest", "--top", "3", *by("sum(score)")],
        CONTESTS_SQL,
        {"contest": TEXT, "entry": TEXT, "score": WHOLE},
        3,
        same_order=False,
    ),
    Job("alphabet", "wide", 20 * M, WIDE, WIDE_SQL, WIDE_TYPES, 2),
    Job("pipe", "panel", 20 * M, PANEL, PANEL_SQL, PANEL_TYPES, feed="pipe"),
    Job("gzip", "panel", 20 * M, PANEL, PANEL_SQL, PANEL_TYPES, 3, feed="gzip"),
    Job("json-lines", "panel-json", 5 * M, PANEL, PANEL_SQL, PANEL_TYPES, 2, feed="json"),
    Job("trimmed", "signed", 20 * M, by("mean(trim(score, 1))"), TRIMMED_SQL, SIGNED_TYPES, 2),
    Job("outsized", "outsized", 20 * M, WIDE + BYTES, WIDE_SQL, {**WIDE_TYPES, "score": "DECIMAL(38,2)"}),
]

SEASON_TYPES = {"runner": TEXT, "race": TEXT, "time": "DECIMAL(9,2)"}
FLOAT = "DOUBLE"

POINTS = rules(
    "entry team = home vs away",
    "let scored = hg vs ag",
    "let conceded = ag vs hg",
    "let points = sum(if(scored > conceded, 3, scored = conceded, 1, 0))",
    "rank by points",
)

# Rules that are a step away from a plain sum. Where DuckDB's doubles may part a true tie, the order is not compared.
SPEED += [
    Job(
        "best",
        "panel",
        20 * M,
        rules("let best = max(flavour + ingredients) per judge") + by("sum(best)"),
        """SELECT entry, sum(best) AS s FROM (SELECT entry, max(flavour + ingredients) AS best
        FROM sheet GROUP BY entry, judge) GROUP BY entry ORDER BY s DESC, entry""",
        PANEL_TYPES,
        3,
    ),
    Job(
        "places",
        "season",
        4 * M,
        by("lowest sum(place(lowest time per race))"),
        """SELECT runner, sum(p) AS s FROM (SELECT runner, rank() OVER (PARTITION BY race ORDER BY time) AS p
        FROM sheet) GROUP BY runner ORDER BY s, runner""",
        SEASON_TYPES,
        2,
    ),
    Job(
        "thirds",
        "panel",
        20 * M,
        by("sum(flavour / 3)"),
        "SELECT entry, sum(flavour / 3) AS s FROM sheet GROUP BY entry ORDER BY s DESC, entry",
        PANEL_TYPES,
        5,
        same_order=False,
    ),
    Job(
        "speeds",
        "season",
        4 * M,
        ["--entry", "race", *by("mean(1000 / time)")],
        "SELECT race, avg(1000 / time) AS s FROM sheet GROUP BY race ORDER BY s DESC, race",
        SEASON_TYPES,
        1,
    ),
    Job(
        "errors",
        "guesses",
        2 * M,
        by("lowest mean(abs(guess - truth) / truth)"),
        "SELECT model, avg(abs(guess - truth) / truth) AS e FROM sheet GROUP BY model ORDER BY e, model",
        {"model": TEXT, "guess": FLOAT, "truth": FLOAT},
        1,
    ),
    Job(
        "nested",
        "nested-json",
        3 * M,
        rules("entry `player.id`") + by("sum(`payload.points`)"),
        "SELECT player.id AS id, sum(payload.points) AS s FROM sheet GROUP BY id ORDER BY s DESC, id",
        {"player": "STRUCT(id VARCHAR)", "payload": "STRUCT(points INTEGER)"},
        2,
        feed="json",
    ),
    Job(
        "gap",
        "season",
        4 * M,
        by("lowest sum(time - overall(min(time) per race))"),
        """SELECT runner, sum(time - best) AS s FROM sheet JOIN (SELECT race, min(time) AS best FROM sheet GROUP BY race)
        USING (race) GROUP BY runner ORDER BY s, runner""",
        SEASON_TYPES,
        2,
    ),
    Job(
        "keep-last",
        "panel",
        20 * M,
        rules("once per judge keep last") + by("sum(flavour)"),
        """SELECT entry, sum(flavour) AS s FROM (SELECT entry, arg_max(flavour, n) AS flavour
        FROM (SELECT *, row_number() OVER () AS n FROM sheet) GROUP BY entry, judge) GROUP BY entry ORDER BY s DESC, entry""",
        PANEL_TYPES,
        2,
    ),
    Job(
        "distinct",
        "panel",
        20 * M,
        by("count(distinct(judge))", "sum(flavour)"),
        """SELECT entry, count(DISTINCT judge) AS c, sum(flavour) AS s FROM sheet GROUP BY entry
        ORDER BY c DESC, s DESC, entry""",
        PANEL_TYPES,
        2,
    ),
    Job(
        "zscore",
        "wide",
        5 * M,
        ["--judge", "judge", *by("mean(zscore(score))")],
        """SELECT entry, avg(round((score - m) / d, 6)) AS z FROM sheet JOIN (SELECT judge, avg(score) AS m, stddev_samp(score) AS d
        FROM sheet GROUP BY judge) USING (judge) GROUP BY entry ORDER BY z DESC, entry""",
        WIDE_TYPES,
        2,
        same_order=False,
    ),
    Job(
        "tables",
        "divisions",
        3_800_000,
        [*POINTS, *rules("contest division", "then sum(scored - conceded)", "then sum(scored)")],
        """SELECT division, team, sum(CASE WHEN f > a THEN 3 WHEN f = a THEN 1 ELSE 0 END) AS p, sum(f - a) AS d, sum(f) AS g
        FROM (SELECT division, unnest([home, away]) AS team, unnest([hg, ag]) AS f, unnest([ag, hg]) AS a FROM sheet)
        GROUP BY division, team ORDER BY division, p DESC, d DESC, g DESC, team""",
        {"division": TEXT, "home": TEXT, "away": TEXT, "hg": WHOLE, "ag": WHOLE},
        2,
        same_order=False,
    ),
    Job(
        "floats",
        "measures",
        M,
        rules("entry name per row") + by("0.7 * speed - 0.3 * cost"),
        "SELECT name, 0.7 * speed - 0.3 * cost AS s FROM sheet ORDER BY s DESC, name",
        {"name": TEXT, "speed": FLOAT, "cost": FLOAT},
        2,
    ),
]

LEAGUE = POINTS + rules(
    "then among tied repeat points, sum(scored - conceded), sum(scored)",
    "then sum(scored - conceded)",
)

BALLOTS = rules("stack A..T as candidate, rank", "entry candidate")
VOTES = rules("entry model = a vs b", "let result = won vs (1 - won)")
PRIZES = rules("prize 'Gold' top 10%", "prize 'Best' by max(score) pays 300, 200, 100", "one prize each")

# Each is run at its size and at a tenth of it.
GROWTH = [
    Job("place", "races", M, by("mean(place(lowest time per race))")),
    Job("overall", "races", M, by("lowest mean(time - overall(min(time) per race))")),
    Job("trim-per-group", "dives", M, rules("let d = mean(trim(mark, 1)) per dive") + by("sum(d)")),
    Job("countback", "races", M, by("count()", "lowest countback(finish)")),
    Job("league", "league", M, LEAGUE),
    Job("calibrate", "reviews", 50_000, ["--judge", "judge", *by("mean(calibrate(score))")]),
    Job("copeland", "ballots", M, BALLOTS + by("copeland(lowest rank)")),
    Job("schulze", "ballots", M, BALLOTS + by("schulze(lowest rank)")),
    Job("runoff", "ballots", M, BALLOTS + by("runoff(lowest rank)")),
    Job("elo", "votes", M, VOTES + by("elo(result, 32)")),
    Job("bradley-terry", "votes", M, VOTES + by("bradley_terry(result)")),
    Job("roots", "races", M, by("sum(floor(25 * (71 - time) ^ 1.81))")),
    Job("prizes", "wide", 10 * M, by("sum(score)") + PRIZES),
]
