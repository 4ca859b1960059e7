//! Tables with a row for each node: its coordinates, its estimate, or both.

use std::sync::Arc;

use pathstar_graph::{Coordinates, GraphBuilder, GraphError, NodeIndex, Surface};

use super::dimacs;
use crate::error::{quoted, refuse};
use crate::table::{Columns, Row};
use crate::{Result, Source};

/// The names that the column of a node's name goes by, in order of preference.
pub(crate) const NODE_COLUMNS: [[&str; 1]; 4] = [["id"], ["node"], ["osmid"], ["name"]];

/// The names that coordinates go by, in order of preference.
const AXES: [(Surface, [&str; 2]); 4] = [
    (Surface::Geographic, ["lon", "lat"]),
    (Surface::Geographic, ["lng", "lat"]),
    (Surface::Geographic, ["longitude", "latitude"]),
    (Surface::Planar, ["x", "y"]),
];

/// Values that must be given once for each node.
#[derive(Default)]
pub(super) struct Column<T> {
    values: Vec<T>,
    given: Vec<bool>,
}

impl<T: Clone + Default> Column<T> {
    #[inline]
    pub fn set(&mut self, node: NodeIndex, value: T, name: &str) -> Result<()> {
        let length = self.values.len().max(node as usize + 1);
        self.values.resize(length, T::default());
        self.given.resize(length, false);
        if std::mem::replace(&mut self.given[node as usize], true) {
            refuse!("node {} is listed twice", quoted(name));
        }
        self.values[node as usize] = value;
        Ok(())
    }

    pub fn finish(self, builder: &GraphBuilder) -> Result<Vec<T>> {
        match (0..builder.node_count()).find(|&node| self.given.get(node) != Some(&true)) {
            Some(node) => {
                refuse!(
                    "node {} of the graph is not listed",
                    quoted(&builder.name(node as NodeIndex))
                )
            }
            None => Ok(self.values),
        }
    }
}

/// Gives the builder the file's coordinates and any new nodes, and returns its estimates.
pub fn read(source: Source, builder: &mut GraphBuilder) -> Result<Option<Arc<[f64]>>> {
    source.read_text(|text| match dimacs::holds_coordinates(text) {
        true => dimacs::read_coordinates(text, builder).map(|()| None),
        false => read_table(text, builder),
    })
}

fn read_table(text: &str, builder: &mut GraphBuilder) -> Result<Option<Arc<[f64]>>> {
    let table = Columns::require(text, &NODE_COLUMNS)?;
    let mut axes = None;
    for (surface, [x, y]) in AXES.into_iter().rev() {
        let columns = table.optional(&[x])?.zip(table.optional(&[y])?);
        axes = columns.map(|(across, up)| (surface, [(across, x), (up, y)])).or(axes);
    }
    let estimate_column = table.optional(&["h", "heuristic"])?;
    if axes.is_none() && estimate_column.is_none() {
        refuse!("expected the columns id,x,y or id,lon,lat or id,h");
    }
    let (mut points, mut estimates) = (Column::default(), Column::default());
    table.each(|record| {
        let (row, name) = (record.row, record.text(0));
        if name.is_empty() {
            refuse!("the id is missing");
        }
        let node = builder.node(name)?;
        if let Some((surface, columns)) = axes {
            let along = if surface == Surface::Geographic { Row::degrees } else { Row::number };
            let [x, y] = columns.map(|(column, axis)| along(row, row.field(column), axis));
            let point = [x?, y?];
            surface.check(point, || name.to_owned())?;
            points.set(node, point, name)?;
        }
        match estimate_column.map(|column| row.number(row.field(column), "h")).transpose()? {
            Some(value) if value < 0.0 => {
                Err(GraphError::BadEstimate { node: name.into(), value })?
            }
            Some(value) => estimates.set(node, value, name),
            None => Ok(()),
        }
    })?;
    if let Some((surface, _)) = axes {
        let points = points.finish(builder)?;
        builder.coordinates(Coordinates { surface, points });
    }
    estimate_column.map(|_| estimates.finish(builder).map(Arc::from)).transpose()
}

/// The names that a node's coordinates go by, best first, and what they mean in a graph with this
/// `crs` attribute. OSMnx calls degrees `x` and `y`.
pub fn coordinate_axes(crs: &str) -> [(Surface, [&'static str; 2]); 4] {
    let crs = crs.to_lowercase();
    let is_degrees = crs.contains("+proj=longlat") || crs.contains("epsg:4326");
    AXES.map(|(surface, names)| (if is_degrees { Surface::Geographic } else { surface }, names))
}
