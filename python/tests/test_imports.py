"""Each of these has a Python of its own."""

import subprocess
import sys
from pathlib import Path

import pytest

import podium

# It needs each of the libraries that the wheel takes from the system, some of which this Python has too.
WORK = """
import gzip
standings = podium.rank(gzip.compress("name,x\\nZoe,2\\nÉva,2\\n".encode()), by='x ^ 0.5 * 10 ^ 30 as "y"', quiet=True)
assert standings.winners == ["Éva", "Zoe"]
standings.write("out.xlsx")
assert podium.rank("out.xlsx", by="y", entry="name", quiet=True).winners == ["Éva", "Zoe"]
assert duckdb.from_arrow(standings).count("*").fetchone() == (2,)
"""


def run(code, without=()):
    hiding = "import sys\n" + "".join(f"sys.modules[{name!r}] = None\n" for name in without)
    subprocess.run([sys.executable, "-c", hiding + code], check=True)


@pytest.mark.parametrize("order", ["podium, pyarrow.parquet, duckdb", "pyarrow.parquet, duckdb, podium"])
def test_either_order_of_imports(order):
    run(f"import {order}{WORK}")


def test_nothing_else_is_imported():
    run('import podium; podium.rank([{"a": "b", "x": 1}], by="x"); assert not {"numpy", "pyarrow"} & set(sys.modules)')


def test_polars_needs_no_pyarrow():
    code = """
import podium, polars, pytest
frame = polars.DataFrame({"name": ["a", "b"], "x": [1, 2]})
rules = 'lookup t = "t.csv" on name\\nrank by x + t.x'
assert podium.rank(frame.lazy(), rules, tables={"t": frame}).to_polars()["name"].to_list() == ["b", "a"]
with pytest.raises(ImportError, match="podium needs pyarrow to read Parquet"):
    podium.rank(b"PAR1\\x15", by="x")
"""
    run(code, without=["pyarrow", "pandas"])


def test_the_package_is_typed():
    assert {"py.typed", "_core.pyi"} <= {path.name for path in Path(podium.__file__).parent.iterdir()}


def test_the_version_is_the_commands(command):
    assert podium.__version__ in command("--version").split()
