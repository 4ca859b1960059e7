"""Draws the table of targets in docs/performance.md as docs/images/targets.svg.

python python/benchmarks/chart.py
"""

import math
import re
from html import escape
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
WIDTH, ROW, LEFT, DECADE = 860, 22, 400, 100
MET, SHORT, INK = "#0072b2", "#d55e00", "#222"


def number(text: str) -> float:
    return float(text.replace(",", ""))


def targets(page: str) -> list[tuple[str, float, float]]:
    """The label, the target and the ratio measured, for each row."""
    section = page.split("\n## Targets\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (.+) \| (.+) \| ([\d,.]+) \| \**([\d,.]+)\** \|$", section, re.M)
    return [
        (f"{work}: {peer}".replace("`", ""), number(target), number(measured))
        for work, peer, target, measured in rows
    ]


def place(ratio: float) -> float:
    return round(LEFT + DECADE * math.log10(ratio), 1)


def chart(page: str) -> str:
    rows = targets(page)
    bottom = ROW * (len(rows) + 2)
    parts = [
        f'<rect width="{WIDTH}" height="{bottom + ROW}" fill="#fff"/>',
        f'<text x="{LEFT}" y="{ROW}">Times faster than the peer. A tick marks the target.</text>',
    ]
    for ratio in (1, 10, 100, 1000, 10000):
        x = place(ratio)
        parts.append(f'<path d="M{x} {ROW + 8}V{bottom - 6}" stroke="#ddd"/>')
        parts.append(f'<text x="{x}" y="{bottom + 10}" text-anchor="middle">{ratio:,}</text>')
    for row, (label, target, measured) in enumerate(rows, 2):
        y, colour = ROW * row, MET if measured >= target else SHORT
        after = place(max(measured, target)) + 6
        parts += [
            f'<text x="{LEFT - 8}" y="{y + 4}" text-anchor="end">{escape(label)}</text>',
            f'<path d="M{LEFT} {y}H{place(measured)}" stroke="{colour}" stroke-width="12"/>',
            f'<path d="M{place(target)} {y - 9}v18" stroke="{INK}" stroke-width="2"/>',
            f'<text x="{after:.1f}" y="{y + 4}">{measured:,g}</text>',
        ]
    size = f'width="{WIDTH}" height="{bottom + ROW}"'
    style = f'font-family="sans-serif" font-size="12" fill="{INK}"'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>', *parts, "</svg>\n"]
    )


if __name__ == "__main__":
    drawing = chart((DOCS / "performance.md").read_text("utf-8"))
    (DOCS / "images/targets.svg").write_text(drawing, "utf-8")
