//! A list of named values, as lines of text, a JSON object or a CSV row.

use std::io::{self, Write};

use serde::Serializer;
use serde_json::{Value, json};

use crate::args::TableFormat;
use crate::report::write_fact;
use crate::safe::csv_field;

pub type Facts = Vec<(&'static str, Value)>;

/// An index's name and size, or that there is none.
pub fn of_index(index: Option<(&str, usize)>) -> Facts {
    let (name, bytes) = index.unwrap_or(("none", 0));
    vec![("index", json!(name)), ("bytes", json!(bytes))]
}

/// The text format leaves out what is null.
pub fn write_facts(out: &mut impl Write, facts: &Facts, format: TableFormat) -> io::Result<()> {
    match format {
        TableFormat::Json => {
            serde_json::Serializer::new(&mut *out).collect_map(facts.iter().cloned())?;
            writeln!(out)
        }
        TableFormat::Csv => {
            let (labels, values): (Vec<_>, Vec<_>) =
                facts.iter().map(|(label, value)| (*label, csv_field(&plain(value)))).unzip();
            writeln!(out, "{}\n{}", labels.join(","), values.join(","))
        }
        TableFormat::Text => (facts.iter().filter(|(_, value)| !value.is_null()))
            .try_for_each(|(label, value)| write_fact(out, label, plain(value))),
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        value => value.to_string(),
    }
}
