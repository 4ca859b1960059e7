//! A part of the graph that is still to be ordered, and the choice of its separator.

use pathstar_core::PrepareOptions;

use super::cutter::{Cut, cut_along};
use crate::hierarchy::{HierarchyError, NONE};
use crate::map::adjacency::Adjacency;

/// The directions along which cuts are sought.
const DIRECTIONS: [[f64; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0]];

/// A cell this small is ordered even if nothing splits it well.
const SMALL: usize = 128;

/// Its members are numbered from 0.
pub(super) struct Cell {
    /// The node that each member is.
    pub nodes: Vec<u32>,
    /// The neighbours of each member.
    pub links: Adjacency<u32>,
    /// Its first place in the order.
    pub start: usize,
}

impl Cell {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// In proportion to the time that ordering it takes.
    pub fn effort(&self) -> f64 {
        self.len() as f64 * (self.len() as f64).sqrt().sqrt()
    }

    fn members(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    /// The connected parts that remain without `separator`, numbered so that neighbours are close.
    pub fn parts(&self, separator: &[u32]) -> Vec<Self> {
        const REMOVED: u32 = NONE - 1;
        let mut numbers = vec![NONE; self.len()];
        separator.iter().for_each(|&member| numbers[member as usize] = REMOVED);
        let (mut parts, mut start) = (Vec::new(), self.start);
        for first in self.members() {
            if numbers[first as usize] != NONE {
                continue;
            }
            numbers[first as usize] = 0;
            let (mut found, mut next) = (vec![first], 0);
            while let Some(&member) = found.get(next) {
                next += 1;
                for &other in self.links.hops(member) {
                    if numbers[other as usize] == NONE {
                        numbers[other as usize] = found.len() as u32;
                        found.push(other);
                    }
                }
            }
            let links = Adjacency::from_lists(found.iter().map(|&member| {
                let around = self.links.hops(member).iter().map(|&other| numbers[other as usize]);
                around.filter(|&number| number != REMOVED)
            }));
            found.iter_mut().for_each(|member| *member = self.nodes[*member as usize]);
            parts.push(Self { nodes: found, links, start });
            start += next;
        }
        parts
    }

    /// Members whose removal splits this connected cell. With `threads`, directions run at once.
    pub fn separator(
        &self,
        points: Option<&[[f64; 2]]>,
        threads: Option<&PrepareOptions>,
    ) -> Result<Vec<u32>, HierarchyError> {
        let degree = |member: &u32| self.links.hops(*member).len();
        let loneliest = self.members().min_by_key(degree).unwrap_or(0);
        if degree(&loneliest) + 1 == self.len() {
            return Ok(self.members().collect());
        }
        // A planar graph has a separator of under 3√n nodes (Lipton and Tarjan, 1979).
        let largest = 6 * self.len().isqrt() + 16;
        // A hub is in every good separator, and would hide the shape of the rest.
        let hubs: Vec<u32> = self.members().filter(|member| degree(member) > largest).collect();
        if (1..=largest).contains(&hubs.len()) {
            return Ok(hubs);
        }
        let mut cut = None;
        if let Some(points) = points {
            let places: Vec<_> = self.nodes.iter().map(|&node| points[node as usize]).collect();
            cut = self.best_cut(&places, largest, threads)?;
        }
        if cut.is_none() {
            cut = self.best_cut(&self.embedding(), largest, threads)?;
        }
        match cut {
            Some(cut) => Ok(cut.members),
            None if self.len() <= SMALL => Ok(self.links.hops(loneliest).to_vec()),
            None => Err(HierarchyError::NoSmallSeparators),
        }
    }

    fn best_cut(
        &self,
        places: &[[f64; 2]],
        largest: usize,
        threads: Option<&PrepareOptions>,
    ) -> Result<Option<Cut>, HierarchyError> {
        let along = |&[dx, dy]: &[f64; 2], to_beat| {
            let keys: Vec<f64> = places.iter().map(|[x, y]| x * dx + y * dy).collect();
            cut_along(&self.links, &keys, largest, to_beat)
        };
        let worst = largest as f64 * 16.0 / self.len() as f64;
        Ok(match threads {
            Some(threads) => {
                let cuts = threads.run(&DIRECTIONS, |direction| along(direction, worst))?;
                cuts.into_iter().flatten().min_by(|a, b| a.expansion.total_cmp(&b.expansion))
            }
            None => DIRECTIONS.iter().fold(None, |best: Option<Cut>, direction| {
                along(direction, best.as_ref().map_or(worst, |cut| cut.expansion)).or(best)
            }),
        })
    }

    /// Places for members that have none: differences of hop counts to four far-flung members.
    fn embedding(&self) -> Vec<[f64; 2]> {
        // Members are numbered outward from the first, so the last is far from it.
        let mut pole = self.len() as u32 - 1;
        let mut remoteness = vec![NONE; self.len()];
        let mut places = vec![[0.0; 2]; self.len()];
        for (axis, sign) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
            for (member, hops) in self.hop_counts(pole).into_iter().enumerate() {
                places[member][axis] += sign * f64::from(hops);
                remoteness[member] = remoteness[member].min(hops);
            }
            pole = self.members().max_by_key(|&member| remoteness[member as usize]).unwrap_or(0);
        }
        places
    }

    fn hop_counts(&self, from: u32) -> Vec<u32> {
        let mut counts = vec![NONE; self.len()];
        counts[from as usize] = 0;
        let (mut found, mut next) = (vec![from], 0);
        while let Some(&member) = found.get(next) {
            next += 1;
            for &other in self.links.hops(member) {
                if counts[other as usize] == NONE {
                    counts[other as usize] = counts[member as usize] + 1;
                    found.push(other);
                }
            }
        }
        counts
    }
}
