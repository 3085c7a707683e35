"""Turns scores into standings, exactly.

standings = podium.rank(frame, "fair.podium")
standings.winners
standings.explain("Otters")
"""

from podium import _core
from podium.errors import DataError, DataWarning, Diagnostic, Error, PlanWarning, RequestError, ResourceError, TieError
from podium.options import Options
from podium.standings import Audit, Report, Standings
from podium.tally import Tally, rank

__version__ = _core.version()

__all__ = [
    "Audit",
    "DataError",
    "DataWarning",
    "Diagnostic",
    "Error",
    "Options",
    "PlanWarning",
    "Report",
    "RequestError",
    "ResourceError",
    "Standings",
    "Tally",
    "TieError",
    "rank",
]
