"""The chart of speed targets shows the table that it was drawn from."""

import runpy
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_chart_is_up_to_date():
    chart = runpy.run_path(str(ROOT / "python/benchmarks/chart.py"))["chart"]
    drawn = chart((ROOT / "docs/performance.md").read_text("utf-8"))
    assert drawn == (ROOT / "docs/images/targets.svg").read_text("utf-8")
