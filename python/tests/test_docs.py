"""The manual's examples. A block marked `file=NAME` is written first, and each `pycon` block is then run."""

import doctest
import re
from pathlib import Path

import pytest
from conftest import ROOT

PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if "```pycon" in page.read_text()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, examples):
    text = page.read_text()
    for name, content in re.findall(r"^```\w+ file=(\S+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        Path(name).write_text(content)
    test = doctest.DocTestParser().get_doctest(re.sub(r"(?m)^```.*", "", text), {}, page.name, str(page), 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.attempted > 0 and results.failed == 0
