//! Users' names, written so that they stay text in a terminal and in a spreadsheet.

pub use pathstar::io::{csv_field, printable, write_json};
use pathstar::{Graph, NodeIndex};

pub fn names_in_words(graph: &Graph, nodes: &[NodeIndex]) -> String {
    printable(&graph.names(nodes).join(" -> "))
}
