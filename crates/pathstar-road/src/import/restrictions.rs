//! Turns restriction relations into the runs of darts that they forbid.
//!
//! `no_*` forbids its own run. `only_*` forbids each way of leaving its run, even where the way
//! that it leads to is closed or clipped off, as the sign still stands.

use foldhash::HashMap;

use super::{Member, MemberKind};
use crate::Network;
use crate::map::network::{Dart, Groups, MAX_RESTRICTION_EDGES};
use crate::profile::Obligation;

pub(super) struct Restriction {
    obligation: Obligation,
    from: Vec<i64>,
    pub via_node: Option<i64>,
    via_ways: Vec<i64>,
    to: Vec<i64>,
}

/// The members do not join up, or do so in more than one way.
struct Faulty;

impl Restriction {
    pub fn new<'a>(obligation: Obligation, members: impl IntoIterator<Item = Member<'a>>) -> Self {
        let (from, via_node, via_ways, to) = Default::default();
        let mut restriction = Self { obligation, from, via_node, via_ways, to };
        for Member { kind, id, role } in members {
            match (role, kind) {
                ("from", MemberKind::Way) => restriction.from.push(id),
                ("via", MemberKind::Way) => restriction.via_ways.push(id),
                ("via", MemberKind::Node) => restriction.via_node = Some(id),
                ("to", MemberKind::Way) => restriction.to.push(id),
                _ => {}
            }
        }
        restriction
    }
}

pub(super) fn apply(restrictions: &[Restriction], network: &mut Network) {
    let (darts, node_ids) = (0..2 * network.edge_count(), Vec::from_iter(network.node_ids.iter()));
    let node_id = |dart| node_ids[network.start(dart) as usize];
    let junctions = darts.map(|dart| (node_id(dart), network.tail(dart))).collect();
    let leaving = Groups::of_positions(&network.tails, network.junctions.len());
    let resolver = Resolver { network, junctions, leaving };
    let (mut forbidden, mut counts) = (Vec::new(), [0; 2]);
    for restriction in restrictions {
        match resolver.runs(restriction) {
            Ok(runs) => {
                counts[0] += u32::from(!runs.is_empty());
                forbidden.extend(runs);
            }
            Err(Faulty) => counts[1] += 1,
        }
    }
    forbidden.sort_unstable();
    forbidden.dedup();
    (network.forbidden, network.restrictions) = (forbidden, counts);
}

struct Resolver<'a> {
    network: &'a Network,
    junctions: HashMap<i64, u32>,
    leaving: Groups,
}

impl Resolver<'_> {
    fn runs(&self, restriction: &Restriction) -> Result<Vec<Vec<Dart>>, Faulty> {
        let Restriction { obligation, from, via_node, via_ways, to } = restriction;
        let is_here = |way: &&i64| !self.network.edges_of(**way).is_empty();
        let (from, to): (Vec<_>, Vec<_>) =
            (from.iter().filter(is_here).collect(), to.iter().filter(is_here).collect());
        let leads_nowhere = to.is_empty() && *obligation == Obligation::Never;
        if from.is_empty() || leads_nowhere || !via_ways.iter().all(|way| is_here(&way)) {
            return Ok(Vec::new());
        }
        // Each candidate is the junction where the middle begins, and its darts.
        let middles = match via_node {
            _ if restriction.to.is_empty() => return Err(Faulty),
            _ if !via_ways.is_empty() => self.chains(via_ways),
            Some(node) => Vec::from_iter(self.junctions.get(node).map(|&at| (at, Vec::new()))),
            None => return Err(Faulty),
        };
        let (mut runs, mut fits) = (Vec::new(), false);
        for (start, middle) in middles {
            let end = middle.last().map_or(start, |&dart| self.network.head(dart));
            let touches = |way: &&i64| self.darts(end, **way).next().is_some();
            if !to.is_empty() && !to.iter().any(touches) {
                continue;
            }
            for &&way in from.iter().filter(|way| self.darts(start, ***way).next().is_some()) {
                let entries = self.open(self.darts(start, way).map(|dart| dart ^ 1));
                let is_u_turn = middle.is_empty() && to == [&way];
                // A two-way road that runs on through the junction does not say which side is meant.
                if entries.len() > 1 && !is_u_turn {
                    continue;
                }
                fits = true;
                for entry in entries {
                    let run = [&[entry][..], &middle].concat();
                    let exits = match is_u_turn {
                        true => vec![entry ^ 1],
                        false => self.open(to.iter().flat_map(|&&way| self.darts(end, way))),
                    };
                    self.forbid(*obligation, &run, &exits, &mut runs);
                }
            }
            if fits {
                return Ok(runs);
            }
        }
        Err(Faulty)
    }

    fn forbid(&self, kind: Obligation, run: &[Dart], exits: &[Dart], runs: &mut Vec<Vec<Dart>>) {
        let extended = |length: usize, next: Dart| [&run[..length], &[next]].concat();
        if kind == Obligation::Never {
            return runs.extend(exits.iter().map(|&exit| extended(run.len(), exit)));
        }
        for length in 1..=run.len() {
            let wanted = run.get(length..=length).unwrap_or(exits);
            let choices = self.leaving.get(self.network.head(run[length - 1])).iter();
            let others = choices.filter(|&&it| self.network.is_open(it) && !wanted.contains(&it));
            runs.extend(others.map(|&other| extended(length, other)));
        }
    }

    /// The darts of a way that leave a junction.
    fn darts(&self, junction: u32, way: i64) -> impl Iterator<Item = Dart> {
        self.leaving.get(junction).iter().copied().filter(move |&it| self.network.way(it).id == way)
    }

    fn open(&self, darts: impl Iterator<Item = Dart>) -> Vec<Dart> {
        darts.filter(|&dart| self.network.is_open(dart)).collect()
    }

    /// The ways joined end to end, from each end that they can be. Mappers list them in any order.
    fn chains(&self, ways: &[i64]) -> Vec<(u32, Vec<Dart>)> {
        let network = self.network;
        let length = ways.iter().map(|&way| network.edges_of(way).len()).sum::<usize>();
        if length + 2 > MAX_RESTRICTION_EDGES {
            return Vec::new();
        }
        let along = |way: i64, backward: bool| -> Vec<Dart> {
            let forward = network.edges_of(way).map(|edge| 2 * edge);
            if backward { forward.rev().map(|dart| dart + 1).collect() } else { forward.collect() }
        };
        let pieces: Vec<_> =
            ways.iter().flat_map(|&it| [along(it, false), along(it, true)]).collect();
        let chain = |first: usize| {
            let (mut darts, mut used) = (pieces[first].clone(), vec![first / 2]);
            while used.len() < ways.len() {
                let end = network.head(darts[darts.len() - 1]);
                let joins =
                    |&it: &usize| !used.contains(&(it / 2)) && network.tail(pieces[it][0]) == end;
                let next = (0..pieces.len()).find(joins)?;
                darts.extend(&pieces[next]);
                used.push(next / 2);
            }
            let is_whole = darts.windows(2).all(|it| network.head(it[0]) == network.tail(it[1]));
            is_whole.then(|| (network.tail(darts[0]), darts))
        };
        let mut chains: Vec<_> = (0..pieces.len()).filter_map(chain).collect();
        chains.sort_by_key(|(_, darts)| !darts.iter().all(|&dart| network.is_open(dart)));
        chains
    }
}
