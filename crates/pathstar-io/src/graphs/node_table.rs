//! Tables with a row for each node: its coordinates, its estimate, or both.

use std::sync::Arc;

use pathstar_graph::{Coordinates, GraphBuilder, GraphError, NodeIndex, Surface};

use super::dimacs;
use crate::error::{on_line, quoted, refuse};
use crate::table::{Header, Table};
use crate::{Result, Source, text};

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

/// Opens a table of nodes, and gives the column of their names.
pub(super) fn open(text: &str) -> Result<(Table<'_>, Header, usize)> {
    for name in ["id", "node", "osmid", "name"] {
        if let Some((table, header)) = Table::with_columns(text, &[name])
            && let Some(column) = header.column(name)?
        {
            return Ok((table, header, column));
        }
    }
    refuse!("expected a header with a column called id")
}

/// Gives the builder the file's coordinates and any new nodes, and returns its estimates.
pub fn read(source: Source, builder: &mut GraphBuilder) -> Result<Option<Arc<[f64]>>> {
    let name = source.name.clone();
    let read = || {
        let source = source.unzipped()?;
        let text = text::decode(&source.bytes)?;
        match dimacs::holds_coordinates(&text) {
            true => dimacs::read_coordinates(&text, builder).map(|()| None),
            false => read_table(&text, builder),
        }
    };
    read().map_err(|error| error.in_file(name))
}

fn read_table(text: &str, builder: &mut GraphBuilder) -> Result<Option<Arc<[f64]>>> {
    let (mut table, header, id_column) = open(text)?;
    let mut axes = None;
    for (surface, [x, y]) in AXES.into_iter().rev() {
        let columns = header.column(x)?.zip(header.column(y)?);
        axes = columns.map(|(across, up)| (surface, [(across, x), (up, y)])).or(axes);
    }
    let estimate_column = header.column("h")?.or(header.column("heuristic")?);
    if axes.is_none() && estimate_column.is_none() {
        refuse!("expected the columns id,x,y or id,lon,lat or id,h");
    }
    let (mut points, mut estimates) = (Column::default(), Column::default());
    while let Some(row) = table.next_row()? {
        on_line(row.line, || {
            header.check_fits(&row)?;
            let name = row.field(id_column);
            if name.is_empty() {
                refuse!("the id is missing");
            }
            let node = builder.node(name)?;
            if let Some((surface, columns)) = axes {
                let [x, y] = columns.map(|(column, axis)| row.number(row.field(column), axis));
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
    }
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
