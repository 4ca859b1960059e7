//! `pathstar info`: a map's size and counts.

use std::io::{self, Write};

use pathstar::io::{GraphMap, GridMap, Map};
use pathstar::{Directedness, Rules};
use serde::Serialize;
use serde_json::{Value, json};

use crate::args::{InfoArgs, TableFormat};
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
    match load_map(&args.map, Rules::default())? {
        Map::Grid(map) => describe_grid(&map, args.format, out)?,
        Map::Graph(map) => describe_graph(&map, args.format, out)?,
        Map::Roads(roads) => {
            args.map.roads.check_unused("info")?;
            crate::facts::write_facts(out, &crate::roads::facts(&roads), args.format)?;
        }
        _ => anyhow::bail!("ROS maps, GeoJSON and voxels are read by the Rust library only"),
    }
    Ok(true)
}

fn describe_graph(
    GraphMap { graph, format, .. }: &GraphMap,
    output: TableFormat,
    out: &mut Output,
) -> io::Result<()> {
    let open_costs = || graph.edges().iter().map(|edge| edge.cost).filter(|cost| cost.is_finite());
    let facts = [
        ("format", json!(format.name())),
        ("nodes", json!(graph.node_count())),
        ("edges", json!(graph.edges().len())),
        ("closed", json!(graph.edges().len() - open_costs().count())),
        ("directed", json!(graph.directedness() == Directedness::Directed)),
        ("surface", json!(graph.coordinates().map(|coordinates| coordinates.surface.name()))),
        ("min_cost", json!(open_costs().reduce(f64::min))),
        ("max_cost", json!(open_costs().reduce(f64::max))),
    ];
    let plain = |value: &Value| match value {
        Value::Null => String::new(),
        value => value.as_str().map_or_else(|| value.to_string(), String::from),
    };
    match output {
        TableFormat::Json => write_json_line(out, &Value::from_iter(facts)),
        TableFormat::Csv => {
            writeln!(out, "{}", facts.each_ref().map(|fact| fact.0).join(","))?;
            writeln!(out, "{}", facts.each_ref().map(|fact| plain(&fact.1)).join(","))
        }
        TableFormat::Text => (facts.iter().filter(|(_, value)| !value.is_null()))
            .try_for_each(|(label, value)| write_fact(out, label, plain(value))),
    }
}

fn describe_grid(map: &GridMap, output: TableFormat, out: &mut Output) -> io::Result<()> {
    let (format, values) = (map.format.name(), map.reading.name());
    let (width, height, free) = (map.grid.width(), map.grid.height(), map.grid.free_cells());
    let (blocked, unknown) = (u64::from(width) * u64::from(height) - free, 0);
    let (min_cost, max_cost) = map.grid.cost_range().unzip();
    match output {
        TableFormat::Json => {
            let facts =
                Facts { format, width, height, free, blocked, unknown, min_cost, max_cost, values };
            write_json_line(out, &facts)?;
        }
        TableFormat::Csv => {
            let [least, most] =
                [min_cost, max_cost].map(|cost| cost.map_or(String::new(), |c| c.to_string()));
            writeln!(out, "format,width,height,free,blocked,unknown,min_cost,max_cost,values")?;
            writeln!(
                out,
                "{format},{width},{height},{free},{blocked},{unknown},{least},{most},{values}"
            )?;
        }
        TableFormat::Text => {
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
    Ok(())
}
