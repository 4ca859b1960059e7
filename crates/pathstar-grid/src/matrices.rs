//! What the matrices of all maps with cells have in common.
//!
//! Invariant: a matrix has no place for a status or a guarantee, so it holds least costs only.

use pathstar_core::{Algorithm, Batch, Cancel, Guarantee, Limits, SearchError, SearchOptions};

use crate::{GridOptions, Heuristic};

impl GridOptions {
    /// Refuses the options that are about paths, of which a matrix has none.
    ///
    /// # Errors
    /// Naming the first such option.
    pub fn check_for_matrix(&self) -> Result<(), SearchError> {
        let given = [("partial", self.partial), ("waypoints", self.waypoints)];
        match given.into_iter().find(|option| option.1) {
            Some((name, _)) => Err(SearchError::conflict(name, "a matrix", "it lists no paths")),
            None => Ok(()),
        }
    }
}

/// Refuses a search that could be cut short, or whose `guarantee` is not the least cost.
pub(crate) fn check_exact(
    search: &SearchOptions,
    heuristic: Heuristic,
    guarantee: Guarantee,
) -> Result<(), SearchError> {
    search.limits.check_for_matrix()?;
    let option = match search.algorithm {
        _ if guarantee == Guarantee::Optimal => return Ok(()),
        Algorithm::Greedy | Algorithm::Bfs => format!("algorithm {}", search.algorithm),
        _ if search.weight > 1.0 => "weight".to_owned(),
        _ => format!("heuristic {heuristic}"),
    };
    Err(SearchError::conflict(option, "a matrix", "its costs might not be the least"))
}

/// The options with which to ask for a guarantee. Smoothing only lowers a least cost, so it may stay.
pub(crate) fn unsmoothed(options: &GridOptions) -> GridOptions {
    GridOptions { smooth: false, ..options.clone() }
}

/// Room for a matrix, so that one too large is refused before any search.
pub(crate) fn empty_table(rows: usize, columns: usize) -> Result<Vec<f64>, SearchError> {
    let mut table = Vec::new();
    table.try_reserve_exact(rows.saturating_mul(columns)).map_err(|_| SearchError::OutOfMemory)?;
    Ok(table)
}

/// The entry for a pair that got no cost. After a cancel, that does not show it to have no path.
pub(crate) fn no_cost(limits: &Limits) -> f64 {
    if limits.cancel.as_ref().is_some_and(Cancel::is_requested) { f64::NAN } else { f64::INFINITY }
}

/// A matrix from one search for each pair. On a map where the way back costs the same, a list
/// against itself takes half the searches.
pub(crate) fn pair_by_pair<P: Copy + PartialEq + Sync, W, E: Send + From<SearchError>>(
    [sources, targets]: [&[P]; 2],
    is_reversible: bool,
    limits: &Limits,
    batch: &Batch,
    workspace: impl Fn() -> W + Sync,
    cost: impl Fn(&mut W, P, P) -> Result<Option<f64>, E> + Sync,
) -> Result<Vec<f64>, E> {
    let mut table = empty_table(sources.len(), targets.len())?;
    let is_mirrored = is_reversible && sources == targets;
    let mirrored_columns = |row| if is_mirrored { row } else { 0 };
    let rows = batch.run(&Vec::from_iter(0..sources.len()), workspace, |workspace, &row| {
        let cost = |&to| Ok(cost(workspace, sources[row], to)?.unwrap_or_else(|| no_cost(limits)));
        targets[mirrored_columns(row)..].iter().map(cost).collect::<Result<Vec<_>, E>>()
    })?;
    for (row, costs) in rows.into_iter().enumerate() {
        for column in 0..mirrored_columns(row) {
            table.push(table[column * targets.len() + row]);
        }
        table.extend(costs);
    }
    Ok(table)
}
