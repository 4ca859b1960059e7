//! Walks each path that `pathstar batch` prints, move by move, on the map's own file.

use std::collections::HashMap;
use std::f64::consts::SQRT_2;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Deserialize)]
struct Found<N> {
    cost: f64,
    path: Vec<N>,
}

/// Where the paths come from, and the published files that they are held to.
pub struct Walks<'a> {
    pub pathstar: &'a Path,
    pub prepared: &'a Path,
    pub map: &'a Path,
    pub queries: &'a Path,
}

impl Walks<'_> {
    /// On a Moving AI map, with eight moves and no corner cutting.
    pub fn on_grid(&self) -> Result<()> {
        let text = fs::read_to_string(self.map)?;
        let rows: Vec<&[u8]> = text.lines().skip(4).map(str::as_bytes).collect();
        let is_free = |x: usize, y: usize| matches!(rows[y][x], b'.' | b'G' | b'S');
        let ends = |line: &str| {
            let fields = line.split_whitespace().rev().skip(1).take(4);
            let numbers: Vec<usize> = fields.map(str::parse).collect::<Result<_, _>>()?;
            Ok([[numbers[3], numbers[2]], [numbers[1], numbers[0]]])
        };
        self.each(ends, |&[x0, y0], &[x1, y1]| {
            let is_clear = is_free(x1, y1) && is_free(x0, y1) && is_free(x1, y0);
            match (x0.abs_diff(x1), y0.abs_diff(y1)) {
                (0, 1) | (1, 0) if is_clear => Some(1.0),
                (1, 1) if is_clear => Some(SQRT_2),
                _ => None,
            }
        })
    }

    /// On a gzipped DIMACS graph, by the cheapest of parallel arcs.
    pub fn on_graph(&self) -> Result<()> {
        let mut arcs: HashMap<(u32, u32), f64> = HashMap::new();
        for line in BufReader::new(GzDecoder::new(File::open(self.map)?)).lines() {
            if let ["a", from, to, cost] = line?.split(' ').collect::<Vec<_>>()[..] {
                let known = arcs.entry((from.parse()?, to.parse()?)).or_insert(f64::INFINITY);
                *known = known.min(cost.parse()?);
            }
        }
        let ends = |line: &str| {
            let mut names = line.split(',').map(str::to_owned);
            Ok([names.next().context("no start")?, names.next().context("no goal")?])
        };
        self.each(ends, |from, to| arcs.get(&(from.parse().ok()?, to.parse().ok()?)).copied())
    }

    fn each<N: DeserializeOwned + PartialEq>(
        &self,
        ends: impl Fn(&str) -> Result<[N; 2]>,
        step: impl Fn(&N, &N) -> Option<f64>,
    ) -> Result<()> {
        let mut command = Command::new(self.pathstar);
        command
            .arg("batch")
            .args([self.prepared, self.queries])
            .args(["--paths", "--format", "json"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut results = BufReader::new(child.stdout.take().expect("it was piped")).lines();
        let queries = fs::read_to_string(self.queries)?;
        for query in queries.lines().skip(1).filter(|line| !line.trim().is_empty()) {
            let result = results.next().with_context(|| format!("no result for {query}"))??;
            let (Found { cost, path }, [start, goal]) =
                (serde_json::from_str(&result)?, ends(query)?);
            let joins = path.first() == Some(&start) && path.last() == Some(&goal);
            ensure!(joins, "{query}: the path has other ends");
            let walked: Option<f64> = path.windows(2).map(|two| step(&two[0], &two[1])).sum();
            let walked =
                walked.with_context(|| format!("{query}: the path has an illegal move"))?;
            ensure!((walked - cost).abs() <= 1e-9 * cost, "{query}: it costs {walked}, not {cost}");
        }
        ensure!(child.wait()?.success(), "the batch failed");
        Ok(())
    }
}
