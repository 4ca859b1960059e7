//! Random towns full of overlapping restrictions, against a search that remembers its last nodes.

use std::collections::{BinaryHeap, HashSet};

use pathstar_core::Algorithm;
use pathstar_road::{
    Import, LonLat, Member, MemberKind, Prefer, Profile, RoadMap, RoadOptions, Stop, geo,
};

const SIDE: usize = 5;

struct Town {
    points: Vec<LonLat>,
    /// The two nodes of each way, and whether it is one-way.
    ways: Vec<(usize, usize, bool)>,
    /// The nodes of each restriction, and whether it is an `only_`.
    restrictions: Vec<(Vec<usize>, bool)>,
}

impl Town {
    fn random(rng: &mut fastrand::Rng) -> Self {
        let mut degrees = |cell: usize| ((cell as f64 + 0.6 * rng.f64()) * 1e4).round() / 1e7;
        let points = (0..SIDE * SIDE).map(|it| [degrees(it % SIDE), degrees(it / SIDE)]).collect();
        let mut town = Self { points, ways: Vec::new(), restrictions: Vec::new() };
        for node in 0..SIDE * SIDE {
            for (next, exists) in
                [(node + 1, node % SIDE + 1 < SIDE), (node + SIDE, node / SIDE + 1 < SIDE)]
            {
                let (from, to) = if rng.bool() { (node, next) } else { (next, node) };
                town.ways.extend(exists.then(|| (from, to, rng.u8(..8) == 0)));
            }
        }
        while town.restrictions.len() < 40 {
            let mut nodes = vec![rng.usize(..SIDE * SIDE)];
            for _ in 0..rng.usize(2..=4) {
                let onward = town.exits(nodes[nodes.len() - 1]).filter(|it| !nodes.contains(&it.1));
                nodes.extend(rng.choice(onward.collect::<Vec<_>>()).map(|exit| exit.1));
            }
            town.restrictions.extend((nodes.len() > 2).then(|| (nodes, rng.u8(..10) == 0)));
        }
        town
    }

    /// The ways that may be taken from a node, and where they lead.
    fn exits(&self, node: usize) -> impl Iterator<Item = (i64, usize)> {
        (0..).zip(&self.ways).filter_map(move |(id, &(from, to, oneway))| {
            (from == node).then_some((id, to)).or((to == node && !oneway).then_some((id, from)))
        })
    }

    fn map(&self) -> RoadMap {
        let mut import = Import::new(Profile::named("bike").unwrap());
        (0..).zip(&self.points).for_each(|(id, &point)| import.node(id, point, &[]).unwrap());
        for (id, &(from, to, oneway)) in (0..).zip(&self.ways) {
            let highway = ("highway", ["residential", "track", "footway"][id as usize % 3]);
            import.way(
                id,
                [from as i64, to as i64],
                &[highway, ("oneway", if oneway { "yes" } else { "no" })],
            );
        }
        for (nodes, is_only) in &self.restrictions {
            let way = |pair: &[usize]| {
                let id = self.exits(pair[0]).find(|exit| exit.1 == pair[1]).unwrap().0;
                Member { kind: MemberKind::Way, id, role: "via" }
            };
            let mut members: Vec<_> = nodes.windows(2).map(way).collect();
            (members[0].role, members[nodes.len() - 2].role) = ("from", "to");
            let via = Member { kind: MemberKind::Node, id: nodes[1] as i64, role: "via" };
            members.extend((nodes.len() == 3).then_some(via));
            let kind = if *is_only { "only_left_turn" } else { "no_left_turn" };
            import.relation(members, &[("type", "restriction"), ("restriction", kind)]);
        }
        import.finish().unwrap()
    }

    /// Whether the last move of a walk breaks no restriction.
    fn allows(&self, walk: &[usize]) -> bool {
        let (&last, before) = walk.split_last().unwrap();
        self.restrictions.iter().all(|(nodes, is_only)| match is_only {
            true => (2..nodes.len()).all(|n| !before.ends_with(&nodes[..n]) || nodes[n] == last),
            false => !walk.ends_with(nodes),
        })
    }

    /// The least distance through the stops, to a micrometre for each move.
    fn shortest(&self, stops: &[usize], closed: &[i64]) -> f64 {
        let (mut queue, mut seen) =
            (BinaryHeap::from([(0_i64, 1, vec![stops[0]])]), HashSet::new());
        while let Some((negated, mut reached, walk)) = queue.pop() {
            let node = walk[walk.len() - 1];
            reached += stops[reached..].iter().take_while(|&&stop| stop == node).count();
            if reached == stops.len() {
                return -negated as f64 / 1e6;
            }
            if seen.insert((reached, walk.clone())) {
                for (_, next) in self.exits(node).filter(|exit| !closed.contains(&exit.0)) {
                    let walk = [&walk[walk.len().saturating_sub(4)..], &[next]].concat();
                    let length = (geo::distance(self.points[node], self.points[next]) * 1e6) as i64;
                    queue.extend(self.allows(&walk).then_some((negated - length, reached, walk)));
                }
            }
        }
        f64::INFINITY
    }
}

fn assert_near(a: f64, b: f64) {
    assert!(a == b || (a - b).abs() < 1e-3, "{a} and {b}");
}

#[test]
fn every_engine_finds_the_shortest_legal_route() {
    for seed in 0..25 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let town = Town::random(rng);
        let (plain, mut prepared) = (town.map(), town.map());
        prepared.prepare(&Default::default()).unwrap();
        for _ in 0..20 {
            let nodes: Vec<_> = (0..rng.usize(2..=3)).map(|_| rng.usize(..SIDE * SIDE)).collect();
            let stops: Vec<Stop> = nodes.iter().map(|&node| town.points[node].into()).collect();
            let mut options =
                RoadOptions { prefer: Prefer::Shortest, snap: 0.0, ..Default::default() };
            options.turn_at_via = Some(false);
            options.avoid.ways.extend(rng.bool().then(|| rng.i64(0..town.ways.len() as i64)));
            let expected = town.shortest(&nodes, &options.avoid.ways);
            for (map, algorithm) in [
                (&plain, Algorithm::Auto),
                (&plain, Algorithm::Dijkstra),
                (&prepared, Algorithm::Auto),
            ] {
                options.search = algorithm.into();
                let route = map.find_with(&stops, &options).unwrap();
                assert_near(route.distance, expected);
                let segments = route.legs.iter().flat_map(|leg| map.segments(leg));
                let walk: Vec<_> =
                    [nodes[0]].into_iter().chain(segments.map(|it| it.nodes[1] as usize)).collect();
                assert!((1..=walk.len()).all(|length| town.allows(&walk[..length])));
            }
        }
    }
}

#[test]
fn the_nearest_segments_are_those_that_a_full_scan_finds() {
    for seed in 0..30 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (corner, size) = ([rng.f64() * 358.0 - 179.0, rng.f64() * 120.0 - 60.0], 1e-4);
        let mut point = || corner.map(|it| ((it + rng.f64() * size) * 1e7).round() / 1e7);
        let (points, mut import) =
            (Vec::from_iter((0..60).map(|_| point())), Import::new(Profile::car()));
        (0..).zip(&points).for_each(|(id, &point)| import.node(id, point, &[]).unwrap());
        let ways = [Vec::from_iter(0..35), (35..60).chain([9, 10, 3]).collect()];
        for (id, nodes) in (0..).zip(&ways) {
            import.way(id, nodes.clone(), &[("highway", "service")]);
        }
        let (map, at) = (import.finish().unwrap(), point());
        let gap = |pair: &[i64]| {
            let [a, b] = [pair[0], pair[1]].map(|node| points[node as usize]);
            let along = |step| [0, 1].map(|it| a[it] + (b[it] - a[it]) * f64::from(step) / 500.0);
            (0..=500).map(|step| geo::distance(at, along(step))).fold(f64::MAX, f64::min)
        };
        let mut gaps = Vec::from_iter(ways.iter().flat_map(|way| way.windows(2)).map(gap));
        gaps.sort_by(f64::total_cmp);
        for count in [1, 5, gaps.len()] {
            let found = map.nearest(at, count, &Default::default()).unwrap();
            assert_eq!(found.len(), count);
            // A place within 15 cm of a junction moves there.
            assert!(found.iter().zip(&gaps).all(|(it, gap)| (it.distance - gap).abs() < 0.17));
        }
    }
}

#[test]
fn a_table_holds_the_routes_between_its_points() {
    for seed in 0..12 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let town = Town::random(rng);
        let mut stops: Vec<Stop> =
            (0..8).map(|_| [rng.f64() / 200.0, rng.f64() / 200.0].into()).collect();
        stops.extend(town.points[..2].iter().map(|&point| Stop::from(point)));
        let (plain, mut prepared) = (town.map(), town.map());
        prepared.prepare(&Default::default()).unwrap();
        let prefer = if seed % 2 == 0 { Prefer::Fastest } else { Prefer::Shortest };
        let mut options = RoadOptions { prefer, ..Default::default() };
        options.avoid.ways.extend((seed % 3 == 0).then_some(seed as i64));
        for map in [&plain, &prepared] {
            let table = map.table(&stops, &stops, &options).unwrap();
            #[cfg(feature = "parallel")]
            {
                let batch = pathstar_core::Batch { threads: Some(3), ..Default::default() };
                assert_eq!(map.table_in_parallel(&stops, &stops, &options, &batch).unwrap(), table);
            }
            let brief = map.table(&stops, &stops, &RoadOptions { brief: true, ..options.clone() });
            let (brief, side) = (brief.unwrap(), prefer as usize);
            assert_eq!(
                [&brief.durations, &brief.distances][side],
                [&table.durations, &table.distances][side]
            );
            assert_eq!(brief.durations.len() + brief.distances.len(), table.durations.len());
            for (cell, pair) in
                stops.iter().flat_map(|&a| stops.iter().map(move |&b| [a, b])).enumerate()
            {
                let route = plain.find_with(&pair, &options).unwrap();
                assert_near(table.distances[cell], route.distance);
                assert_near(table.durations[cell], route.duration);
            }
        }
    }
}
