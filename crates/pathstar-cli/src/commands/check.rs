//! `pathstar check`: tests the estimates of a node table against the true costs.

use std::io::Write;

use anyhow::{Result, bail};
use pathstar::io::{GraphMap, Map};
use pathstar::{Graph, HeuristicReport, Inconsistency, Overestimate};
use serde_json::{Value, json};

use crate::args::{CheckArgs, TableFormat};
use crate::input::{load_map, nodes};
use crate::output::Output;
use crate::report::{cost_in_words, write_json_line};
use crate::safe::{csv_field, printable};

const MOST_FAULTS_IN_WORDS: usize = 10;

pub fn run(args: &CheckArgs, out: &mut Output) -> Result<bool> {
    let Map::Graph(GraphMap { graph, estimates: Some(estimates), .. }) = load_map(&args.map)?
    else {
        bail!("check needs a graph, and --nodes with a table of id,h");
    };
    let report = graph.check_heuristic(nodes(&graph, "--to", &args.to)?, &estimates)?;
    match args.format {
        TableFormat::Json => write_json_line(out, &as_json(&graph, &report))?,
        TableFormat::Csv => {
            let name = |node| csv_field(&graph.name(node));
            writeln!(out, "fault,node,h,cost,edge,to,to_h")?;
            for &Overestimate { node, estimate, cost } in &report.overestimates {
                writeln!(out, "overestimate,{},{estimate},{cost},,,", name(node))?;
            }
            for &Inconsistency { edge, from, to, cost, estimates: [high, low] } in
                &report.inconsistencies
            {
                writeln!(
                    out,
                    "inconsistency,{},{high},{cost},{edge},{},{low}",
                    name(from),
                    name(to)
                )?;
            }
        }
        TableFormat::Text => {
            let overestimates =
                report.overestimates.iter().map(|fault| overestimate_in_words(&graph, fault));
            write_faults(out, "admissible", report.is_admissible(), overestimates)?;
            let inconsistencies =
                report.inconsistencies.iter().map(|fault| inconsistency_in_words(&graph, fault));
            write_faults(out, "consistent", report.is_consistent(), inconsistencies)?;
        }
    }
    Ok(report.is_admissible())
}

fn write_faults(
    out: &mut Output,
    quality: &str,
    holds: bool,
    faults: impl ExactSizeIterator<Item = String>,
) -> Result<()> {
    writeln!(out, "{quality} {}", if holds { "yes" } else { "no" })?;
    let untold = faults.len().saturating_sub(MOST_FAULTS_IN_WORDS);
    faults.take(MOST_FAULTS_IN_WORDS).try_for_each(|fault| writeln!(out, "  {fault}"))?;
    if untold > 0 {
        writeln!(out, "  and {untold} more (--format csv lists all)")?;
    }
    Ok(())
}

pub fn overestimate_in_words(graph: &Graph, fault: &Overestimate) -> String {
    let [estimate, cost] = [fault.estimate, fault.cost].map(cost_in_words);
    format!(
        "h({}) is {estimate}, but the goal can be reached for {cost}",
        printable(&graph.name(fault.node))
    )
}

fn inconsistency_in_words(graph: &Graph, fault: &Inconsistency) -> String {
    let [from, to] = [fault.from, fault.to].map(|node| printable(&graph.name(node)));
    let ([high, low], cost) = (fault.estimates.map(cost_in_words), cost_in_words(fault.cost));
    format!(
        "h falls from {high} to {low} along {from} -> {to} (edge {}), which costs {cost}",
        fault.edge
    )
}

fn as_json(graph: &Graph, report: &HeuristicReport) -> Value {
    let overestimates = (report.overestimates.iter()).map(
        |fault| json!({"node": graph.name(fault.node), "h": fault.estimate, "cost": fault.cost}),
    );
    let inconsistencies = report.inconsistencies.iter().map(|fault| {
        let (from, to) = (graph.name(fault.from), graph.name(fault.to));
        json!({"edge": fault.edge, "from": from, "to": to, "cost": fault.cost, "h": fault.estimates})
    });
    json!({
        "admissible": report.is_admissible(),
        "consistent": report.is_consistent(),
        "overestimates": Value::from_iter(overestimates),
        "inconsistencies": Value::from_iter(inconsistencies),
    })
}
