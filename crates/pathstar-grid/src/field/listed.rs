//! A field from a list of its cells, as when it is read back from storage.

use pathstar_core::Status;

use super::{CELLS_PER_LISTED, Field, NO_WINDOW, NOWHERE};
use crate::map::layout::{Area, Layout};
use crate::{Cell, GridError};

impl Field {
    /// The field, on a map of this size, whose [`cells`](Self::cells) have these distances and next
    /// steps. Its status is `Found`.
    ///
    /// # Errors
    /// If the size is zero or past the limit, or a cell is outside the map.
    pub fn from_cells(
        width: u32,
        height: u32,
        cells: impl Iterator<Item = (Cell, f64, Option<Cell>)> + Clone,
    ) -> Result<Self, GridError> {
        let layout = Layout::new(width, height)?;
        let mut named = cells.clone().flat_map(|(cell, _, next)| [cell, next.unwrap_or(cell)]);
        if let Some(Cell { x, y }) = named.find(|cell| cell.x >= width || cell.y >= height) {
            let (x, y) = (x.into(), y.into());
            return Err(GridError::Outside { x, y, width, height, fits_swapped: false });
        }
        let places = cells.clone().map(|(cell, ..)| cell);
        let (mut window, mut scattered) = (Area::around(places.clone()), Vec::new());
        let mut len = window.columns.len() * window.rows.len();
        if len as u64 > CELLS_PER_LISTED * places.clone().count() as u64 {
            (window, scattered) = (NO_WINDOW, places.map(|cell| layout.id(cell)).collect());
            scattered.sort_unstable();
            scattered.dedup();
            len = scattered.len();
        }
        let (distances, next) = (vec![f64::INFINITY; len], vec![NOWHERE; len]);
        let mut field =
            Self { status: Status::Found, expanded: 0, layout, window, scattered, distances, next };
        for (cell, distance, next) in cells {
            let index = field.index(cell).expect("the field covers its cells");
            field.distances[index] = distance;
            field.next[index] = next.map_or(NOWHERE, |next| layout.id(next));
        }
        Ok(field)
    }
}
