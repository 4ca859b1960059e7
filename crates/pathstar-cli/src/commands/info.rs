//! `pathstar info`: a map's size and counts.

use std::io::Write;

use pathstar::Rules;
use serde::Serialize;

use crate::args::{InfoArgs, OutputFormat};
use crate::input::load_map;
use crate::output::Output;
use crate::report::{Points, cost_in_words, reading_in_words, write_fact, write_json_line};

#[derive(Serialize)]
struct Facts {
    format: &'static str,
    width: u32,
    height: u32,
    free: u64,
    blocked: u64,
    unknown: u64,
    min_cost: Option<f64>,
    max_cost: Option<f64>,
    values: &'static str,
}

pub fn run(args: &InfoArgs, out: &mut Output) -> anyhow::Result<bool> {
    let map = load_map(&args.map, Rules::default())?;
    let (format, values) = (map.format.name(), map.reading.name());
    let (width, height, free) = (map.grid.width(), map.grid.height(), map.grid.free_cells());
    let (blocked, unknown) = (u64::from(width) * u64::from(height) - free, 0);
    let (min_cost, max_cost) = map.grid.cost_range().unzip();
    match args.format {
        OutputFormat::Json => {
            let facts =
                Facts { format, width, height, free, blocked, unknown, min_cost, max_cost, values };
            write_json_line(out, &facts)?;
        }
        OutputFormat::Csv => {
            let [least, most] =
                [min_cost, max_cost].map(|cost| cost.map_or(String::new(), |c| c.to_string()));
            writeln!(out, "format,width,height,free,blocked,unknown,min_cost,max_cost,values")?;
            writeln!(
                out,
                "{format},{width},{height},{free},{blocked},{unknown},{least},{most},{values}"
            )?;
        }
        OutputFormat::Text => {
            write_fact(out, "format", format)?;
            write_fact(out, "size", format_args!("{width} wide, {height} high"))?;
            write_fact(out, "free", free)?;
            write_fact(out, "blocked", blocked)?;
            if let Some((least, most)) = min_cost.zip(max_cost).filter(|&range| range != (1.0, 1.0))
            {
                write_fact(
                    out,
                    "costs",
                    format_args!("{} to {}", cost_in_words(least), cost_in_words(most)),
                )?;
            }
            if let Some(reading) = reading_in_words(map.reading) {
                write_fact(out, "values", reading)?;
            }
            for (label, marked) in [("start", &map.starts), ("goal", &map.goals)] {
                match marked.len() {
                    0 => {}
                    1..=10 => write_fact(out, label, Points(marked))?,
                    count => write_fact(out, label, format_args!("{count} cells"))?,
                }
            }
        }
    }
    Ok(true)
}
