//! Users' names, written so that they stay text in a terminal and in a spreadsheet.

use std::io::{self, Write};

pub use pathstar::io::printable;
use pathstar::{Graph, NodeIndex};
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// One field of a CSV row. What a spreadsheet would run as a formula gets a leading apostrophe.
pub fn csv_field(text: &str) -> String {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_number;
    let field = if is_formula { "'" } else { "" }.to_owned() + &printable(text);
    match field.contains([',', ';', '"']) {
        true => format!("\"{}\"", field.replace('"', "\"\"")),
        false => field,
    }
}

/// Compact JSON in which every control character is escaped, not only those that JSON requires.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, EscapeControls))?)
}

struct EscapeControls;

impl Formatter for EscapeControls {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        mut text: &str,
    ) -> io::Result<()> {
        while let Some((at, control)) = text.char_indices().find(|(_, c)| c.is_control()) {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(control))?;
            text = &text[at + control.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}

pub fn names_in_words(graph: &Graph, nodes: &[NodeIndex]) -> String {
    printable(&graph.names(nodes).join(" -> "))
}
