//! The Moving AI voxel maps: every scenario checked and timed, and a sample beside `dijkstra3d`.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use pathstar::Voxel;
use pathstar::io::{LoadOptions, Map, Source, load};

use crate::{Settings, report};

/// How many evenly spaced queries the peer gets.
const SAMPLE: usize = 200;

pub fn scenarios(settings: &Settings) -> Result<()> {
    let columns = ["map", "queries", "load ms", "mean ms", "median ms", "worst ms", "peak MB"];
    report::heading("Voxels", &columns);
    let mut against_peer = None;
    for name in ["Simple", "Complex", "BC1", "A1"].into_iter().filter(|name| settings.wants(name)) {
        let path = settings.data.join(format!("voxels/{name}.3dmap"));
        let (loading, map) = settings.time(|| load(&path, &LoadOptions::default()));
        let Map::Voxels(map) = map? else { bail!("{name} is not a voxel map") };
        let queries =
            Source::open(path.with_extension("3dmap.3dscen"))?.voxel_queries(&map.grid)?;
        let mut times = Vec::new();
        for (&(from, to), expected) in queries.pairs.iter().zip(&queries.expected) {
            let started = Instant::now();
            let cost = map.grid.find(from, to)?.cost;
            times.push(started.elapsed().as_secs_f64() * 1e3);
            let agrees = expected.is_some_and(|expected| expected.matches(cost));
            ensure!(agrees, "{name}: {from} to {to} costs {cost:?}, not {expected:?}");
        }
        times.sort_by(f64::total_cmp);
        let (count, total) = (times.len(), times.iter().sum::<f64>());
        let spread = [total / count as f64, times[count / 2], times[count - 1], peak_megabytes()];
        report::row(name, &[&[count as f64, loading * 1e3][..], &spread].concat());
        if name == "Complex" && !settings.alone {
            let sample: Vec<_> = queries.pairs.iter().copied().step_by(count / SAMPLE).collect();
            let find_all =
                || sample.iter().map(|&(from, to)| map.grid.find(from, to)).collect::<Vec<_>>();
            against_peer =
                Some((settings.time(find_all).0 / sample.len() as f64, peer(&path, &sample)));
        }
    }
    match against_peer {
        Some((ours, Ok(theirs))) => {
            let what =
                format!("Complex, {:.3} ms beside dijkstra3d's {:.1} ms", ours * 1e3, theirs * 1e3);
            report::mean(&what, [theirs / ours], Some(48.0));
        }
        Some((_, Err(error))) => println!("\ndijkstra3d was not measured: {error}"),
        None => {}
    }
    Ok(())
}

/// Its costs are not checked: it cuts corners, and charges every move alike.
fn peer(map: &Path, queries: &[(Voxel, Voxel)]) -> Result<f64> {
    let mut python = Command::new("python3");
    python.args(["-c", include_str!("voxel_peer.py")]).arg(map);
    let mut child = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let lines: String = queries.iter().map(|(from, to)| format!("{from},{to}\n")).collect();
    child.stdin.take().expect("it was piped").write_all(lines.replace(',', " ").as_bytes())?;
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "run `pip install dijkstra3d numpy` first");
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

/// The process's peak so far, where the system tells it.
fn peak_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
    kilobytes.and_then(|number| number.parse::<f64>().ok()).map_or(f64::NAN, |kib| kib * 1.024e-3)
}
