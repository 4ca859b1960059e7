//! Random graphs, and the oracle.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use fastrand::Rng;
use pathstar_graph::hierarchy::Arcs;

pub struct Sample {
    pub points: Vec<[f64; 2]>,
    pub tails: Vec<u32>,
    pub heads: Vec<u32>,
    pub costs: Vec<f64>,
}

pub fn random_costs(rng: &mut Rng, count: usize) -> Vec<f64> {
    let style = rng.u8(..5);
    let cost = |_| match (style, rng.u8(..10)) {
        (1.., 0) => f64::INFINITY,
        (0, _) => 1.0,
        (1, _) => f64::from(rng.u8(..3)),
        (2, 1..5) => 0.0,
        (3, _) => 10_f64.powi(rng.i32(-30..30)) * rng.f64(),
        _ => f64::from(rng.u8(1..30)) / 10.0,
    };
    (0..count).map(cost).collect()
}

impl Sample {
    /// Any arcs at all, loops and parallel ones among them.
    pub fn tangle(rng: &mut Rng, nodes: u32, arcs: usize) -> Self {
        let [tails, heads] = [(); 2].map(|()| (0..arcs).map(|_| rng.u32(..nodes)).collect());
        let points = (0..nodes).map(|_| [rng.f64(), rng.f64()]).collect();
        Self { points, tails, heads, costs: random_costs(rng, arcs) }
    }

    /// A lattice with gaps and one-way streets.
    pub fn town(rng: &mut Rng, width: u32, height: u32) -> Self {
        let (nodes, share) = (0..width * height, 0.6 + 0.4 * rng.f64());
        let east = nodes.clone().filter(|node| node % width > 0).map(|node| (node - 1, node));
        let streets =
            east.chain(nodes.clone().skip(width as usize).map(|node| (node - width, node)));
        let (tails, heads): (Vec<_>, _) =
            streets.flat_map(|(a, b)| [(a, b), (b, a)]).filter(|_| rng.f64() < share).unzip();
        let points = nodes.map(|node| [node % width, node / width].map(f64::from)).collect();
        Self { points, costs: random_costs(rng, tails.len()), tails, heads }
    }

    pub fn small(rng: &mut Rng) -> Self {
        let (nodes, density) = (rng.u32(1..32), rng.usize(..7));
        match rng.bool() {
            true => Self::tangle(rng, nodes, nodes as usize * density),
            false => Self::town(rng, 1 + nodes / 4, 1 + density as u32),
        }
    }

    pub fn nodes(&self) -> std::ops::Range<u32> {
        0..self.points.len() as u32
    }

    pub fn arcs(&self) -> Arcs<'_> {
        Arcs { nodes: self.points.len(), tails: &self.tails, heads: &self.heads }
    }

    pub fn dijkstra(&self, from: u32) -> Vec<f64> {
        let mut leaving = vec![Vec::new(); self.points.len()];
        self.tails.iter().enumerate().for_each(|(arc, &tail)| leaving[tail as usize].push(arc));
        let mut best = vec![f64::INFINITY; self.points.len()];
        let mut open = BinaryHeap::from([Reverse((0, from))]);
        while let Some(Reverse((bits, node))) = open.pop() {
            let cost = f64::from_bits(bits);
            if cost < best[node as usize] {
                best[node as usize] = cost;
                let onward = |&arc: &usize| ((cost + self.costs[arc]).to_bits(), self.heads[arc]);
                open.extend(leaving[node as usize].iter().map(onward).map(Reverse));
            }
        }
        best
    }

    /// The cost of a path, which must be sound and free of loops.
    pub fn walk(&self, nodes: &[u32], arcs: &[u32]) -> f64 {
        assert_eq!(nodes.len(), arcs.len() + 1);
        assert_eq!(nodes.iter().collect::<HashSet<_>>().len(), nodes.len(), "{nodes:?} loops");
        for (ends, &arc) in nodes.windows(2).zip(arcs) {
            assert_eq!(ends, [self.tails[arc as usize], self.heads[arc as usize]]);
        }
        arcs.iter().map(|&arc| self.costs[arc as usize]).sum()
    }
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64) {
    let is_close = found == expected || (found - expected).abs() <= 1e-12 * found.min(expected);
    assert!(is_close, "found {found}, expected {expected}");
}
