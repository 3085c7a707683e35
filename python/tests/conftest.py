"""PODIUM is the path of the command, whose output the package is held to. Every test has a folder of its own."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def examples(folder):
    return shutil.copytree(ROOT / "examples", folder / "examples").relative_to(folder)


@pytest.fixture
def command():
    def run(*arguments):
        done = subprocess.run([os.environ["PODIUM"], *arguments], env={}, capture_output=True, check=True)
        return done.stdout.decode()

    return run


@pytest.fixture
def scores():
    return {
        "team": ["Otters", "Otters", "Herons", "Herons", "Voles", "Voles"],
        "judge": ["Ines", "Karl"] * 3,
        "score": [8.5, 9.0, 9.5, 8.5, 7.0, 7.5],
    }


@pytest.fixture
def sheet(scores):
    rows = [scores, *zip(*scores.values())]
    Path("scores.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    return Path("scores.csv")
