//! Indexes that make queries on an unchanging map faster. Any edit sets the index aside.
//!
//! Hub labels serve even ground under the default rules. They are built from `corners`, `network`,
//! `order`, `trees` and `bends`, and read through `links`, `labels` and `lookup`. Other maps get
//! landmarks, if a trial shows that they pay.

mod bends;
mod build;
mod corners;
mod effort;
mod labels;
mod lighter;
mod links;
mod lookup;
mod network;
mod order;
mod stored;
mod summary;
mod trees;

use std::sync::{Arc, Mutex};

use pathstar_core::PrepareOptions;

use effort::Halt;
pub(crate) use labels::Labels;
pub(crate) use lookup::Desk;
pub use stored::StoredIndex;
pub use summary::{GridIndex, NoLabels, PreparedGrid};

use crate::map::landmarks::Landmarks;
use crate::{Grid, GridError, Rules};

pub(crate) enum Index {
    Labels(Labels),
    Landmarks(Landmarks),
}

impl Grid {
    /// Builds the fastest index that fits the budget, in place of any earlier one. Queries under
    /// `Algorithm::Auto` then use it, and stay exact. An edit sets it aside.
    ///
    /// ```
    /// # use pathstar_core::{Engine, PrepareOptions};
    /// # use pathstar_grid::{Grid, Rules};
    /// let walls = "....##.#...##...".bytes().map(|cell| cell == b'#');
    /// let mut grid = Grid::from_walls(4, 4, walls, Rules::default())?;
    /// println!("{}", grid.prepare(&PrepareOptions::default())?);
    /// let route = grid.find((0, 0), (3, 3))?;
    /// assert_eq!((route.cost, route.engine), (Some(6.0), Engine::Labels));
    /// # Ok::<(), pathstar_grid::GridError>(())
    /// ```
    ///
    /// # Errors
    /// Only if it is cancelled, or cannot start its threads. The grid is then unchanged.
    pub fn prepare(&mut self, options: &PrepareOptions) -> Result<PreparedGrid, GridError> {
        options.check()?;
        let done = Mutex::new(0.0);
        let attempt = self.obstacle().map_or(Ok(()), |reason| Err(Halt::Unfit(reason)));
        let (index, no_labels) = match attempt.and_then(|()| {
            let note = |share| {
                *done.lock().expect("nothing panics under this lock") = share;
                options.report(share);
            };
            build::labels(self, &PrepareOptions { progress: Some(&note), ..options.clone() })
        }) {
            Ok(labels) => (Some(Index::Labels(labels)), None),
            Err(Halt::Failed(error)) => return Err(error.into()),
            Err(Halt::Unfit(reason)) => {
                // The lighter index gets what is left of the progress bar.
                let done = done.into_inner().expect("nothing panics under this lock");
                let rest = |share: f64| options.report(done + (1.0 - done) * share);
                let options = PrepareOptions { progress: Some(&rest), ..options.clone() };
                (lighter::landmarks(self, &options)?.map(Index::Landmarks), Some(reason))
            }
        };
        self.set_index(index);
        options.report(1.0);
        Ok(PreparedGrid { index: self.index(), no_labels })
    }

    /// The index in use, if the grid has been prepared and not edited since.
    pub fn index(&self) -> Option<GridIndex> {
        Some(match self.index.as_deref()? {
            Index::Labels(labels) => {
                GridIndex::Labels { corners: labels.hubs(), bytes: labels.bytes() }
            }
            Index::Landmarks(landmarks) => GridIndex::Landmarks {
                count: landmarks.count(),
                bytes: size_of_val(landmarks.potentials()),
            },
        })
    }

    /// A search in progress must not see its heuristic change, so this counts as an edit.
    fn set_index(&mut self, index: Option<Index>) {
        self.note_edit();
        self.index = index.map(Arc::new);
    }

    /// What rules hub labels out, whatever the budget.
    fn obstacle(&self) -> Option<NoLabels> {
        if self.rules != Rules::default() || !self.is_plain() {
            Some(NoLabels::Rules)
        } else if !self.terrain.census.is_uniform() {
            Some(NoLabels::Costs)
        } else {
            let is_long = self.width().max(self.height()) > corners::MAX_SIDE;
            (is_long || self.planes().jump_points >> corners::CORNER_BITS > 0)
                .then_some(NoLabels::Size)
        }
    }
}
