//! Users' names, written so that they stay text in a terminal and in a spreadsheet.

use pathstar::{Graph, NodeIndex};

/// The text with its control characters escaped.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character.is_control() {
            true => safe.extend(character.escape_default()),
            false => safe.push(character),
        }
    }
    safe
}

/// One field of a CSV row. What a spreadsheet would run as a formula gets a leading apostrophe.
pub fn csv_field(text: &str) -> String {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
    let field = if is_formula { "'" } else { "" }.to_owned() + &printable(text);
    match field.contains([',', ';', '"']) {
        true => format!("\"{}\"", field.replace('"', "\"\"")),
        false => field,
    }
}

pub fn names_in_words(graph: &Graph, nodes: &[NodeIndex]) -> String {
    printable(&graph.names(nodes).join(" -> "))
}
