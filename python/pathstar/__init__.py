"""Shortest paths on NumPy arrays, graphs and state spaces, with A* and its descendants.

>>> grid = pathstar.Grid.from_costs([[1, 9, 1], [1, 1, 1]], moves=4)
>>> route = grid.find((0, 0), (0, 2))
>>> route.cost, route.path.tolist()
(4.0, [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]])
"""

# The `pathstar` command lives in this package too. It needs neither NumPy nor `typing`, which take
# longer to import than most commands run, so the names below arrive when the first is asked for.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._public import *  # noqa: F403
    from ._public import __all__ as __all__
else:

    def _load() -> dict[str, object]:
        from importlib import import_module

        public = import_module("._public", __name__)
        globals().update({name: getattr(public, name) for name in ["__all__", *public.__all__]})
        return globals()

    def __getattr__(name: str) -> object:
        # Python asks for a submodule here before it imports it.
        is_private = name.startswith("_") and name not in ("__all__", "__version__")
        if is_private or name not in _load():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted(_load())
