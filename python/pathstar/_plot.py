"""Maps and routes on Matplotlib axes. x is the column and y the row, as in `imshow`.

A line of hexagons that is shifted lies half a unit further along.
"""

from io import BytesIO
from typing import Any, TypedDict

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import LinearSegmentedColormap, LogNorm
from matplotlib.image import imread
from numpy.typing import NDArray

from ._errors import MapError, OptionError

Place = tuple[float, float]

_WALL = "#2b303b"
# The colour and width of each line that belongs to the map.
_PENS = {"link": ("#b04f9a", 2), "wall": (_WALL, 3), "arrow": ("#0052a2", 1)}


class Sketch(TypedDict):
    strokes: list[tuple[str, list[Place]]]
    starts: list[Place]
    goals: list[Place]
    hexagons: tuple[list[Place], list[Place]] | None
    aspect: float


def _or_current(ax: Axes | None) -> Axes:
    if ax is not None:
        return ax
    # Only now, as a program with its own axes may not want pyplot's global state.
    from matplotlib import pyplot

    return pyplot.gca()


def plot_map(ax: Axes | None, costs: NDArray[np.float64], sketch: Sketch) -> Axes:
    ax = _or_current(ax)
    free = costs[np.isfinite(costs)]
    least, most = (free.min(), free.max()) if free.size else (1.0, 1.0)
    shades = LinearSegmentedColormap.from_list("costs", ["#fbfaf7", "#b89862"])
    scale = LogNorm(least, most if most > least else 2 * least)
    colours = shades.with_extremes(bad=_WALL)
    if sketch["hexagons"] is None:
        ax.imshow(costs, cmap=colours, norm=scale)
    else:
        first_centres, corners = map(np.array, sketch["hexagons"])
        y, x = np.indices(costs.shape).reshape(2, -1)
        centres = first_centres[y % 2 * 2 + x % 2] + np.stack([x - x % 2, y - y % 2], axis=1)
        cells = PolyCollection(centres[:, None] + corners, cmap=colours, norm=scale, gid="map")
        cells.set(array=costs.ravel(), edgecolor="#c4c6ca" if max(costs.shape) <= 64 else "face")
        ax.add_collection(cells)
        ax.autoscale_view()
        _face_down(ax, sketch["aspect"])
    for name, (colour, width) in _PENS.items():
        if lines := [points for ink, points in sketch["strokes"] if ink == name]:
            ax.add_collection(LineCollection(lines, colors=colour, linewidths=width), autolim=False)
    return ax


def _face_down(ax: Axes, aspect: float) -> None:
    ax.set_aspect(aspect)
    ax.yaxis.set_inverted(True)


def _joined(sketch: Sketch, name: str) -> list[Place]:
    """The lines in one ink as one, with gaps."""
    lines = (points for ink, points in sketch["strokes"] if ink == name)
    return [place for points in lines for place in [(np.nan, np.nan), *points]][1:]


def _draw(ax: Axes, places: Any, **style: Any) -> Any:
    """Draws a line, and gives its colour."""
    (line,) = ax.plot(*np.reshape(places, (-1, 2)).T, **style)
    return line.get_color()


def _draw_route(ax: Axes, path: Any, starts: Any, goals: Any, style: dict[str, Any] | None) -> Any:
    colour = _draw(ax, path, **(style or {}))
    _draw(ax, starts, marker="o", color=colour)
    _draw(ax, goals, marker="s", color=colour)
    return colour


def plot_route(
    ax: Axes | None, costs: NDArray[np.float64], sketch: Sketch, style: dict[str, Any] | None
) -> Axes:
    ax = _or_current(ax)
    if not ax.images and all(shapes.get_gid() != "map" for shapes in ax.collections):
        plot_map(ax, costs, sketch)
    colour = _draw_route(ax, _joined(sketch, "path"), sketch["starts"], sketch["goals"], style)
    if traces := _joined(sketch, "trace"):
        _draw(ax, traces, color=colour, linestyle=":")
    return ax


def plot_path(ax: Axes | None, path: NDArray[Any], style: dict[str, Any] | None) -> Axes:
    """A route that has lost its map, as in a pickle."""
    ax = _or_current(ax)
    if not ax.images:
        _face_down(ax, 1)
    places = path[:, ::-1]
    _draw_route(ax, places, places[:1], places[-1:], style)
    return ax


def plot_picture(ax: Axes | None, png: bytes | None, style: dict[str, Any] | None) -> Axes:
    """A robot's or a drone's route, which comes as a finished picture."""
    if png is None:
        raise MapError("this route was pickled without its map; plot the columns of its path")
    if style:
        raise OptionError(f"{next(iter(style))} cannot style this picture; plot the path's columns")
    ax = _or_current(ax)
    ax.imshow(imread(BytesIO(png)))
    ax.set_axis_off()
    return ax
