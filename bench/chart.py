"""Draws the benchmark's times as bars."""

WIDTH, LEFT, RIGHT, BAR, GAP = 720, 160, 60, 18, 16
INK, OURS, THEIRS = "#24292f", "#c98a00", "#9aa4af"


def draw(times: dict[str, dict[str, float]]) -> str:
    """`times` has the seconds of each program, for each job."""
    scale = (WIDTH - LEFT - RIGHT) / max(seconds for job in times.values() for seconds in job.values())
    shapes = []
    top = 2 * GAP + BAR
    for job, programs in times.items():
        shapes.append(f'<text x="12" y="{top + 13}" font-weight="bold">{job}</text>')
        for program, seconds in programs.items():
            colour = OURS if program == "podium" else THEIRS
            shapes += [
                f'<text x="{LEFT - 8}" y="{top + 13}" text-anchor="end">{program}</text>',
                f'<rect x="{LEFT}" y="{top + 2}" width="{seconds * scale:.1f}" height="{BAR - 4}" fill="{colour}"/>',
                f'<text x="{LEFT + seconds * scale + 6:.1f}" y="{top + 13}">{seconds:.2f} s</text>',
            ]
            top += BAR
        top += GAP
    title = "Wall time of the whole process (shorter is better)"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {top}" width="{WIDTH}" role="img"',
            f'  font-family="sans-serif" font-size="13" fill="{INK}"><title>{title}</title>',
            f'<rect width="{WIDTH}" height="{top}" fill="white"/><text x="12" y="26" font-size="15">{title}</text>',
            *shapes,
            "</svg>\n",
        ]
    )
