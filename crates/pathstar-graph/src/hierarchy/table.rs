//! Costs from many sources to many targets (Knopp, Sanders, Schultes, Schulz and Wagner, 2007).
//!
//! Each target climbs once, and leaves its cost in a bucket at each node. A source then climbs,
//! and reads the buckets that it passes.

use super::{HierarchyError, Metric, Seed, require};

/// A second value of each arc, such as its length, made ready to be summed along cheapest paths.
#[derive(Clone)]
pub struct Sums(pub(super) [Vec<f64>; 2]);

/// The cheapest way from one source to one target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TableCell {
    /// The cost, with that of the two seeds. If it is infinite, the rest means nothing.
    pub cost: f64,
    /// The sum of the second value over the arcs taken, or 0 without [`Sums`].
    pub sum: f64,
    /// The index of the source's seed at which the path starts.
    pub source: usize,
    /// The index of the target's seed at which it ends.
    pub target: usize,
}

/// The way between a seed and one of its ancestors.
#[derive(Clone, Copy)]
struct Leg {
    rank: u32,
    seed: u32,
    cost: f64,
    sum: f64,
}

/// The columns of a table. Rows can be asked for from any number of threads.
pub struct Targets<'a> {
    metric: &'a Metric,
    sums: Option<&'a Sums>,
    count: usize,
    /// The legs of all targets by rank, each with its column.
    legs: Vec<(Leg, usize)>,
}

impl Metric {
    /// Readies one value for each arc, for tables of this metric.
    ///
    /// # Errors
    /// If there are more or fewer values than arcs.
    pub fn sums(&self, values: &[f64]) -> Result<Sums, HierarchyError> {
        require(values.len() == self.hierarchy.0.arcs.len(), "each arc needs one value")?;
        let mut totals = values.to_vec();
        for [first, second] in self.runs.halves() {
            totals.push(totals[first as usize] + totals[second as usize]);
        }
        let of_pieces =
            |pieces: &[u32]| pieces.iter().map(|&piece| totals[piece as usize]).collect();
        Ok(Sums(self.slopes.each_ref().map(|slope| of_pieces(&slope.pieces))))
    }

    /// Begins a table with a column for each set of seeds. `sums` must come from this metric.
    pub fn targets<'a>(
        &'a self,
        columns: impl IntoIterator<Item = impl AsRef<[Seed]>>,
        sums: Option<&'a Sums>,
    ) -> Targets<'a> {
        let mut targets = Targets { metric: self, sums, count: 0, legs: Vec::new() };
        for seeds in columns {
            let (legs, column) = (targets.climb(1, seeds.as_ref()), targets.count);
            targets.legs.extend(legs.into_iter().map(|leg| (leg, column)));
            targets.count += 1;
        }
        targets.legs.sort_unstable_by_key(|(leg, _)| leg.rank);
        targets
    }
}

impl Targets<'_> {
    /// The cheapest way from any of `sources` to each column.
    pub fn row(&self, sources: &[Seed]) -> Vec<TableCell> {
        let unreached = TableCell { cost: f64::INFINITY, sum: 0.0, source: 0, target: 0 };
        let (mut row, mut rest) = (vec![unreached; self.count], &self.legs[..]);
        for ascent in self.climb(0, sources) {
            if rest.first().is_some_and(|(leg, _)| leg.rank < ascent.rank) {
                rest = &rest[rest.partition_point(|(leg, _)| leg.rank < ascent.rank)..];
            }
            while let [(descent, column), later @ ..] = rest
                && descent.rank == ascent.rank
            {
                let cost = ascent.cost + descent.cost;
                if cost < row[*column].cost {
                    let (source, target) = (ascent.seed as usize, descent.seed as usize);
                    row[*column] =
                        TableCell { cost, sum: ascent.sum + descent.sum, source, target };
                }
                rest = later;
            }
        }
        row
    }

    /// The legs that exist from these seeds along one slope, by rank.
    fn climb(&self, slope: usize, seeds: &[Seed]) -> Vec<Leg> {
        let climber = &mut self.metric.borrow_climbers()[0];
        climber.climb(&self.metric.hierarchy.0, &self.metric.slopes[slope], seeds);
        let mut legs: Vec<Leg> = Vec::with_capacity(climber.visits.len());
        for &(rank, label) in &climber.visits {
            let cost = label.cost();
            let (seed, sum) = match label.source() {
                _ if cost == f64::INFINITY => (0, 0.0),
                Ok((before, place)) => {
                    let step = self.sums.map_or(0.0, |sums| sums.0[slope][place]);
                    (legs[before].seed, legs[before].sum + step)
                }
                Err(seed) => (seed as u32, 0.0),
            };
            legs.push(Leg { rank, seed, cost, sum });
        }
        legs.retain(|leg| leg.cost < f64::INFINITY);
        legs
    }
}
