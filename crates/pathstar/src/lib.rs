//! Shortest paths with A* and its descendants. By default the answer is the shortest path, from
//! the fastest engine that is exact for the query.
//!
//! On a grid:
//!
//! ```
//! use pathstar::{Grid, Rules};
//!
//! let walls = "....##.#...##...".bytes().map(|cell| cell == b'#');
//! let grid = Grid::from_walls(4, 4, walls, Rules::default())?;
//! let route = grid.find((0, 0), (3, 3))?;
//! assert_eq!((route.cost, route.path.len()), (Some(6.0), 7));
//! # Ok::<(), pathstar::GridError>(())
//! ```
//!
//! On a network of named nodes, use a [`Graph`]. On anything else, describe the steps with
//! closures ([`astar`]) or a [`Space`].
//!
//! With default features the crate needs no threads and no files, and reads the clock only for a
//! timeout.
//!
//! | Feature | Adds |
//! |---|---|
//! | `parallel` | `find_many` and `matrix`, on several threads |
//! | `petgraph` | `Graph::from_petgraph` |
//! | `roads` | The module `roads`: routes on OpenStreetMap's roads |
//! | `io` | The module `io`: maps and queries from files |
//! | `draw` | The module `draw`: pictures for the terminal, PNG and SVG |

#[cfg(feature = "parallel")]
pub use pathstar_core::Batch;
pub use pathstar_core::{
    Algorithm, BoundedRoute, Cancel, Cost, Engine, Event, EventKind, Guarantee, Limits,
    PrepareOptions, Route, SearchError, SearchOptions, Snapped, Space, Status, UnknownWord,
    anytime, astar, bfs, bidirectional, dijkstra, greedy, idastar, search, search_between,
    search_traced, space,
};
#[cfg(feature = "draw")]
pub use pathstar_draw as draw;
pub use pathstar_graph::*;
pub use pathstar_grid::*;
#[cfg(feature = "io")]
pub use pathstar_io as io;
#[cfg(feature = "roads")]
pub use pathstar_road as roads;
