"""The standings at a prompt and in a notebook. Only their two ends are looked at, however long they are."""

import html
import unicodedata

from podium import _core
from podium.cells import Cell, cells_of, columns_of

MOST_ROWS = 30
FIRST_ROWS, LAST_ROWS = 20, 5
MOST_COLUMNS = 30
MOST_CHARACTERS = 80
GAP = Cell("…", False)


def tidy(cell: Cell) -> Cell:
    """Control characters are made visible, so that a name cannot move a terminal's cursor or turn a row round."""
    text = cell.text if len(cell.text) <= MOST_CHARACTERS else cell.text[: MOST_CHARACTERS - 1] + "…"
    shown = (ascii(letter)[1:-1] if is_control(letter) else letter for letter in text)
    return Cell("".join(shown), cell.is_number)


def is_control(letter: str) -> bool:
    return unicodedata.category(letter) == "Cc" or "\u2028" <= letter <= "\u202e" or "\u2066" <= letter <= "\u2069"


def excerpt(standings: _core.Standings) -> list[list[Cell]]:
    """The columns, each with its heading first."""
    count = len(standings)
    every_column = columns_of(standings)
    columns = []
    for column in every_column[:MOST_COLUMNS]:
        cells = cells_of(standings, column, range(count if count <= MOST_ROWS else FIRST_ROWS))
        is_numeric = any(cell.is_number for cell in cells)
        if count > MOST_ROWS:
            cells += [Cell(GAP.text, is_numeric), *cells_of(standings, column, range(count - LAST_ROWS, count))]
        columns.append([tidy(cell) for cell in [Cell(column.label, is_numeric), *cells]])
    return columns + [[GAP] * len(columns[0])] * (len(every_column) > MOST_COLUMNS)


def notes_of(standings: _core.Standings, codes: list[str]) -> list[str]:
    notes = [f"{len(standings):,} rows"] if len(standings) > MOST_ROWS else []
    return notes + [f"warnings: {', '.join(dict.fromkeys(codes))}"] if codes else notes


def width_of(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide - sum(unicodedata.combining(letter) > 0 for letter in text)


def as_text(standings: _core.Standings, codes: list[str]) -> str:
    columns = []
    for cells in excerpt(standings):
        width = max(width_of(cell.text) for cell in cells)
        padded = ((cell, " " * (width - width_of(cell.text))) for cell in cells)
        columns.append([space + cell.text if cells[0].is_number else cell.text + space for cell, space in padded])
    return "\n".join(["  ".join(row).rstrip() for row in zip(*columns, strict=True)] + notes_of(standings, codes))


def html_row(cells: tuple[Cell, ...], tag: str) -> str:
    """The class keeps a notebook from setting what stands between two dollar signs as mathematics."""
    opening = f'<{tag} class="tex2jax_ignore mathjax_ignore" style="text-align: %s">'
    inner = (opening % ("right" if cell.is_number else "left") + f"{html.escape(cell.text)}</{tag}>" for cell in cells)
    return f"<tr>{''.join(inner)}</tr>"


def as_html(standings: _core.Standings, codes: list[str]) -> str:
    header, *rows = zip(*excerpt(standings), strict=True)
    body = "\n".join(html_row(row, "td") for row in rows)
    notes = "".join(f"\n<p>{html.escape(note)}</p>" for note in notes_of(standings, codes))
    return f"<table>\n<thead>{html_row(header, 'th')}</thead>\n<tbody>\n{body}\n</tbody>\n</table>{notes}"
