use fastrand::Rng;
use pathstar_core::PrepareOptions;
use pathstar_graph::hierarchy::{CompactMetric, Hierarchy, HierarchyError, Metric, Seed, dissect};

use crate::samples::{Sample, assert_close, random_costs};

fn metric_of(sample: &Sample, with_points: bool) -> Metric {
    let points = with_points.then_some(&sample.points[..]);
    let hierarchy = Hierarchy::new(sample.arcs(), points, &Default::default()).unwrap();
    hierarchy.customise(&sample.costs, &Default::default()).unwrap()
}

fn check_from(sample: &Sample, metric: &Metric, from: u32) {
    for (to, expected) in sample.nodes().zip(sample.dijkstra(from)) {
        let Some(path) = metric.path(&[Seed::at(from)], &[Seed::at(to)]) else {
            assert_eq!(expected, f64::INFINITY);
            continue;
        };
        assert_eq!([path.nodes[0], path.nodes[path.arcs.len()]], [from, to]);
        assert_close(path.cost, expected);
        assert_close(sample.walk(&path.nodes, &path.arcs), expected);
    }
}

#[test]
fn all_pairs_match_dijkstra_under_any_order_and_new_costs() {
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let mut sample = Sample::small(rng);
        let metric = metric_of(&sample, rng.bool());
        sample.nodes().for_each(|from| check_from(&sample, &metric, from));

        let mut order: Vec<u32> = sample.nodes().collect();
        rng.shuffle(&mut order);
        let shuffled = Hierarchy::with_order(sample.arcs(), &order).unwrap();
        let hierarchy = if rng.bool() { &shuffled } else { metric.hierarchy() };
        sample.costs = random_costs(rng, sample.costs.len());
        let metric = hierarchy.customise(&sample.costs, &Default::default()).unwrap();
        sample.nodes().for_each(|from| check_from(&sample, &metric, from));
    }
}

#[test]
fn larger_towns_match_dijkstra_and_get_shallow_trees() {
    for seed in 0..10 {
        let rng = &mut Rng::with_seed(seed);
        let sample = Sample::town(rng, 60, 40);
        let metric = metric_of(&sample, seed % 2 == 0);
        assert!(metric.hierarchy().height() < 170, "{}", metric.hierarchy().height());
        check_from(&sample, &metric, rng.u32(sample.nodes()));
    }
}

#[test]
fn seeds_tables_and_potentials_match_dijkstra() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let sample = Sample::small(rng);
        let metric = metric_of(&sample, rng.bool());
        let exact: Vec<_> = sample.nodes().map(|from| sample.dijkstra(from)).collect();
        let mut ends = vec![Vec::new(); 5];
        for _ in 0..12 {
            let seed = Seed { node: rng.u32(sample.nodes()), cost: f64::from(rng.u8(..4)) };
            ends[rng.usize(..5)].push(seed);
        }
        let between = |a: Seed, b: Seed| exact[a.node as usize][b.node as usize];
        let least = |sources: &[Seed], targets: &[Seed]| {
            let pairs = sources.iter().flat_map(|&a| targets.iter().map(move |&b| (a, b)));
            pairs.map(|(a, b)| a.cost + between(a, b) + b.cost).fold(f64::INFINITY, f64::min)
        };
        let tripled: Vec<f64> = sample.costs.iter().map(|cost| 3.0 * cost).collect();
        let sums = metric.sums(&tripled).unwrap();
        let table = metric.targets(&ends, Some(&sums));
        for sources in &ends {
            for (targets, cell) in ends.iter().zip(table.row(sources)) {
                let expected = least(sources, targets);
                assert_close(metric.cost(sources, targets), expected);
                assert_close(cell.cost, expected);
                let Some(path) = metric.path(sources, targets) else { continue };
                let (a, b) = (sources[path.source], targets[path.target]);
                assert_eq!([path.nodes[0], path.nodes[path.arcs.len()]], [a.node, b.node]);
                assert_close(a.cost + sample.walk(&path.nodes, &path.arcs) + b.cost, expected);
                let seeds = sources[cell.source].cost + targets[cell.target].cost;
                assert_close(seeds + cell.sum / 3.0, expected);
            }
            let potential = metric.potential(sources);
            for node in sample.nodes() {
                assert_close(potential.cost_from(node), least(&[Seed::at(node)], sources));
            }
        }
    }
}

#[test]
fn a_compact_metric_matches_dijkstra() {
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let sample = if seed % 100 == 0 { Sample::town(rng, 12, 12) } else { Sample::small(rng) };
        let hierarchy = Hierarchy::new(sample.arcs(), None, &Default::default()).unwrap();
        let built = hierarchy.customise_compactly(&sample.costs, &Default::default()).unwrap();
        let arcs = sample.arcs();
        let cost = |arc: u32, ends| {
            assert_eq!([arcs.tails[arc as usize], arcs.heads[arc as usize]], ends);
            sample.costs[arc as usize]
        };
        let restored =
            CompactMetric::restore(arcs.nodes, built.parts(), |arc, ends| Some(cost(arc, ends)));
        let (metric, from) = (restored.unwrap(), rng.u32(sample.nodes()));
        let sums = metric.sums(|arc, ends| 3.0 * cost(arc, ends));
        let columns = sample.nodes().map(|to| [Seed::at(to)]);
        let row = metric.targets(columns, Some(&sums)).row(&[Seed::at(from)]);
        for ((to, expected), cell) in sample.nodes().zip(sample.dijkstra(from)).zip(row) {
            assert_close(cell.cost, expected);
            assert_close(metric.potential(&[Seed::at(to)]).cost_from(from), expected);
            let path = metric.path(&[Seed::at(from)], &[Seed::at(to)]);
            assert_eq!(path.is_some(), expected.is_finite());
            let Some(path) = path else { continue };
            assert_eq!([path.nodes[0], path.nodes[path.arcs.len()]], [from, to]);
            assert_close(sample.walk(&path.nodes, &path.arcs), expected);
            assert_close(cell.sum / 3.0, expected);
        }
    }
}

#[test]
fn the_order_is_the_same_on_any_number_of_threads() {
    let sample = Sample::town(&mut Rng::with_seed(1), 100, 80);
    let [one, three] = [1, 3].map(|threads| {
        let options = PrepareOptions { threads: Some(threads), ..Default::default() };
        dissect(sample.arcs(), Some(&sample.points), &options).unwrap()
    });
    assert_eq!(one, three);
    assert!(one.separators[0].len() <= 80);
}

#[test]
fn a_random_graph_has_no_small_separators() {
    let sample = Sample::tangle(&mut Rng::with_seed(1), 20_000, 100_000);
    let refusal = dissect(sample.arcs(), None, &Default::default());
    assert_eq!(refusal, Err(HierarchyError::NoSmallSeparators));
}

#[test]
fn a_metric_is_restored_from_its_parts_in_any_budget_that_holds_it() {
    let sample = Sample::town(&mut Rng::with_seed(2), 30, 30);
    let metric = metric_of(&sample, true);
    let hierarchy = Hierarchy::with_order(sample.arcs(), metric.hierarchy().order()).unwrap();
    assert_eq!(hierarchy.order(), metric.hierarchy().order());
    let mut budget = metric.bytes();
    let within = |max_memory| PrepareOptions { max_memory, ..Default::default() };
    while let Ok(restored) = hierarchy.restore(&sample.costs, metric.parts(), &within(budget)) {
        assert!(restored.bytes() <= budget);
        check_from(&sample, &restored, 17);
        budget = restored.bytes() - 1;
    }
    assert!(budget < metric.bytes() - 1);
}
