//! Files that name nodes of a graph: queries, and the points of a matrix.

use pathstar_graph::{Graph, NodeIndex};

use super::{edge_list, node_table};
use crate::error::{on_line, refuse};
use crate::{Expected, Points, Queries, Result, Source};

impl Source {
    /// Reads this input as a table with the columns `from`, `to` and perhaps `cost`. A node that
    /// the graph lacks is an error.
    pub fn graph_queries(&self, graph: &Graph) -> Result<Queries<NodeIndex>> {
        self.read_text(|text| {
            let Some((mut table, header, ends)) = edge_list::open(text)? else {
                refuse!("expected a header with the columns from and to");
            };
            let (cost_column, mut queries) = (header.column("cost")?, Queries::new());
            while let Some(row) = table.next_row()? {
                on_line(row.line, || {
                    header.check_fits(&row)?;
                    let [from, to] = ends.map(|column| graph.node(row.field(column)));
                    queries.push(row.line, (from?, to?), Expected::in_row(&row, cost_column)?);
                    Ok(())
                })?;
            }
            Ok(queries)
        })
    }

    /// Reads this input as a table whose `id` column names nodes of the graph.
    pub fn graph_points(&self, graph: &Graph) -> Result<Points<NodeIndex>> {
        self.read_text(|text| {
            let (mut table, header, column) = node_table::open(text)?;
            let mut points = Points { ids: Vec::new(), places: Vec::new() };
            while let Some(row) = table.next_row()? {
                on_line(row.line, || {
                    header.check_fits(&row)?;
                    points.places.push(graph.node(row.field(column))?);
                    points.ids.push(row.field(column).to_owned());
                    Ok(())
                })?;
            }
            Ok(points)
        })
    }
}
