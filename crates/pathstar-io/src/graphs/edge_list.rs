//! Tables with a row for each edge.

use pathstar_graph::{Graph, GraphBuilder, NodeIndex};

use super::costs::add_edge;
use super::{CostSource, GraphLoadOptions};
use crate::error::{on_line, refuse};
use crate::table::{Header, Row, Table, find_separator};
use crate::{Result, text};

/// The names that the columns of an edge's ends, or a query's, go by.
const END_COLUMNS: [[&str; 2]; 4] =
    [["from", "to"], ["source", "target"], ["src", "dst"], ["u", "v"]];

/// Opens a table whose header names two ends, and gives their columns.
pub(super) fn open(text: &str) -> Result<Option<(Table<'_>, Header, [usize; 2])>> {
    for names in END_COLUMNS {
        if let Some((table, header)) = Table::with_columns(text, &names)
            && let (Some(from), Some(to)) = (header.column(names[0])?, header.column(names[1])?)
            // Between spaces, the words of a title or a comment could pass for a header.
            && (table.separator() != b' ' || (from, to) == (0, 1))
        {
            return Ok(Some((table, header, [from, to])));
        }
    }
    Ok(None)
}

pub fn recognise(opening: &str) -> bool {
    !matches!(open(opening), Ok(None))
}

pub fn read(text: &str, options: &GraphLoadOptions) -> Result<GraphBuilder> {
    let mut builder = GraphBuilder::new(options.directedness());
    let Some((mut table, header, ends)) = open(text)? else {
        return read_headless(text, options.cost_source()?, &mut builder).map(|()| builder);
    };
    let others: Vec<usize> = (0..header.names().len()).filter(|at| !ends.contains(at)).collect();
    let names: Vec<&str> = others.iter().map(|&column| &*header.names()[column]).collect();
    let cost_column = options.cost_source()?.choose(&names, || numeric_columns(text, &others))?;
    while let Some(row) = table.next_row()? {
        on_line(row.line, || {
            header.check_fits(&row)?;
            let cost = cost_of(&row, cost_column.map(|place| others[place]))?;
            add_edge(&mut builder, ends.map(|column| row.field(column)), cost)
        })?;
    }
    Ok(builder)
}

#[inline]
fn cost_of(row: &Row, column: Option<usize>) -> Result<f64> {
    column.map_or(Ok(1.0), |column| row.number(row.field(column), "the cost"))
}

/// Whether each column holds any number.
fn numeric_columns(text: &str, columns: &[usize]) -> Result<Vec<bool>> {
    let mut numeric = vec![false; columns.len()];
    let Some((mut table, ..)) = open(text)?.filter(|_| !columns.is_empty()) else {
        return Ok(numeric);
    };
    while let Some(row) = table.next_row()? {
        for (is_numeric, &column) in numeric.iter_mut().zip(columns) {
            *is_numeric = *is_numeric || row.parse(row.field(column)).is_some();
        }
    }
    Ok(numeric)
}

/// Rows of `from to` or `from to cost`, perhaps after lines of comment.
fn read_headless(text: &str, costs: CostSource, builder: &mut GraphBuilder) -> Result<()> {
    if let CostSource::Named(_) = costs {
        refuse!("--cost-column needs a header that names the columns, such as from,to,cost");
    }
    let first = text::lines(text).find(|(_, line)| !line.starts_with(['#', '%']));
    let Some((first_line, _)) = first else { refuse!("the file has no edges") };
    let comments = text.split_inclusive(text::newline(text)).take(first_line as usize - 1);
    let body = &text[comments.map(str::len).sum()..];
    let (mut table, mut width) = (Table::new(body, find_separator(body).unwrap_or(b',')), None);
    while let Some(row) = table.next_row()? {
        on_line(row.line + first_line - 1, || {
            let fields = row.fields().count();
            if !(2..=3).contains(&fields) || *width.get_or_insert(fields) != fields {
                refuse!("without a header, every row must be from,to or every row from,to,cost");
            }
            let column = (fields == 3 && matches!(costs, CostSource::Usual)).then_some(2);
            add_edge(builder, [row.field(0), row.field(1)], cost_of(&row, column)?)
        })?;
    }
    Ok(())
}

/// Refuses two names that differ only in their spacing, which nobody can see in a spreadsheet. They
/// would split a node in two, and so hide the paths through it.
pub fn check_lookalikes(graph: &Graph) -> Result<()> {
    let names = (0..graph.node_count() as NodeIndex).map(|node| graph.name(node));
    for name in names.filter(|name| name.contains(char::is_whitespace)) {
        let plain = Vec::from_iter(name.split_whitespace()).join(" ");
        if plain != name && graph.node(&plain).is_ok() {
            refuse!(
                "the nodes {plain:?} and {name:?} differ only in their spaces; spell them alike"
            );
        }
    }
    Ok(())
}
