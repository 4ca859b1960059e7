"""Maps and routes on Matplotlib axes. x is the column and y the row, as in `imshow`."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, LogNorm
from numpy.typing import NDArray


def _or_current(ax: Axes | None) -> Axes:
    if ax is not None:
        return ax
    # Only now, as a program with its own axes may not want pyplot's global state.
    from matplotlib import pyplot

    return pyplot.gca()


def plot_map(ax: Axes | None, costs: NDArray[np.float64]) -> Axes:
    ax = _or_current(ax)
    free = costs[np.isfinite(costs)]
    least, most = (free.min(), free.max()) if free.size else (1.0, 1.0)
    shades = LinearSegmentedColormap.from_list("costs", ["#fbfaf7", "#b89862"])
    scale = LogNorm(least, most if most > least else 2 * least)
    ax.imshow(costs, cmap=shades.with_extremes(bad="#2b303b"), norm=scale)
    return ax


def plot_route(
    ax: Axes | None,
    costs: NDArray[np.float64] | None,
    path: NDArray[np.intp],
    style: dict[str, Any] | None,
) -> Axes:
    ax = _or_current(ax)
    if not ax.images:
        if costs is None:
            ax.set_aspect("equal")
            ax.yaxis.set_inverted(True)
        else:
            plot_map(ax, costs)
    y, x = path.T
    (line,) = ax.plot(x, y, **(style or {}))
    ax.plot(x[:1], y[:1], marker="o", color=line.get_color())
    ax.plot(x[-1:], y[-1:], marker="s", color=line.get_color())
    return ax
