//! Tables with a row for each edge.

use pathstar_graph::{Directedness, GraphBuilder};

use super::costs::add_edge;
use super::{CostSource, GraphLoadOptions};
use crate::error::{on_line, refuse};
use crate::table::{Columns, Row, Table, without_separator_hint};
use crate::{Result, text};

/// The names that the columns of an edge's ends, or a query's, go by.
const END_COLUMNS: [[&str; 2]; 4] =
    [["from", "to"], ["source", "target"], ["src", "dst"], ["u", "v"]];

/// Opens a table whose header names two ends.
pub(crate) fn open_ends(text: &str) -> Result<Option<Columns<'_>>> {
    for names in END_COLUMNS {
        if let Some(table) = Columns::find(text, &[names])?
            // Between spaces, the words of a title or a comment could pass for a header.
            && (table.separator() != b' ' || table.wanted() == [0, 1])
        {
            return Ok(Some(table));
        }
    }
    Ok(None)
}

pub fn recognise(opening: &str) -> bool {
    !matches!(open_ends(opening), Ok(None))
}

pub fn read(text: &str, options: &GraphLoadOptions) -> Result<GraphBuilder> {
    let Some(table) = open_ends(text)? else { return read_headless(text, options) };
    let (ends, type_column) = (table.wanted(), table.optional(&["type"])?);
    let others: Vec<usize> = (0..table.names().len()).filter(|at| !ends.contains(at)).collect();
    let names: Vec<&str> = others.iter().map(|&column| &*table.names()[column]).collect();
    let cost_column = options.cost_source()?.choose(&names, || numeric_columns(text, &others))?;
    let mut graph = None;
    table.each(|edge| {
        let is_two_way = type_column.is_some_and(|column| is_two_way(edge.row.field(column)));
        let way = if is_two_way { Directedness::Undirected } else { options.directedness() };
        let (usual, builder) = graph.get_or_insert_with(|| (way, GraphBuilder::new(way)));
        let cost = cost_of(edge.row, cost_column.map(|place| others[place]))?;
        add_edge(builder, [edge.text(0), edge.text(1)], cost)?;
        if way != *usual {
            refuse!(
                "the type of some edges is undirected, and of some not; list two-way edges twice, \
                 or pass --undirected"
            );
        }
        Ok(())
    })?;
    Ok(graph.map_or_else(|| GraphBuilder::new(options.directedness()), |(_, builder)| builder))
}

/// Gephi's words, in its `Type` column. Elsewhere that column may hold a road's class.
fn is_two_way(kind: &str) -> bool {
    kind.eq_ignore_ascii_case("undirected") || kind.eq_ignore_ascii_case("mutual")
}

#[inline]
fn cost_of(row: &Row, column: Option<usize>) -> Result<f64> {
    column.map_or(Ok(1.0), |column| row.number(row.field(column), "the cost"))
}

/// Whether each of these columns holds any number.
fn numeric_columns(text: &str, columns: &[usize]) -> Result<Vec<bool>> {
    let Some(table) = open_ends(text)?.filter(|_| !columns.is_empty()) else {
        return Ok(Vec::new());
    };
    let mut numeric = vec![false; table.names().len()];
    table.each(|edge| {
        for (column, field) in edge.row.fields().enumerate() {
            numeric[column] = numeric[column]
                || columns.binary_search(&column).is_ok() && edge.row.parse(field).is_some();
        }
        Ok(())
    })?;
    Ok(columns.iter().map(|&column| numeric[column]).collect())
}

/// Rows of `from to` or `from to cost`, perhaps after lines of comment.
fn read_headless(text: &str, options: &GraphLoadOptions) -> Result<GraphBuilder> {
    let costs = options.cost_source()?;
    if let CostSource::Named(_) = costs {
        refuse!("--cost-column needs a header that names the columns, such as from,to,cost");
    }
    let text = without_separator_hint(text);
    let first = text::lines(text).find(|(_, line)| !line.starts_with(['#', '%']));
    let Some((first_line, _)) = first else { refuse!("the file has no edges") };
    let mut table = Table::headless(text, first_line);
    let (mut builder, mut width) = (GraphBuilder::new(options.directedness()), None);
    while let Some(row) = table.next_row()? {
        on_line(row.line, || {
            let fields = row.fields().count();
            if !(2..=3).contains(&fields) || *width.get_or_insert(fields) != fields {
                refuse!(
                    "without a header, every row must be from,to or every row from,to,cost; a title \
                     must start with #"
                );
            }
            let column = (fields == 3 && matches!(costs, CostSource::Usual)).then_some(2);
            add_edge(&mut builder, [row.field(0), row.field(1)], cost_of(&row, column)?)
        })?;
    }
    Ok(builder)
}
