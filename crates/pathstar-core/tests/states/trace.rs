//! A trace tells the truth, and changes nothing.

use std::collections::HashMap;

use pathstar_core::{Algorithm, Event, EventKind, search, search_traced};

use crate::oracle::Problem;

#[test]
fn replaying_the_events_gives_the_same_search() {
    let algorithms = [Algorithm::AStar, Algorithm::Dijkstra, Algorithm::Greedy, Algorithm::Bfs];
    for (seed, algorithm) in (0..1000).flat_map(|seed| algorithms.map(|each| (seed, each))) {
        let problem = Problem::random(seed, 80, true, 1);
        let (space, options) = (&mut problem.space(|cost| cost as u32), &algorithm.into());
        let (mut open, mut expanded) = (HashMap::<usize, Event<usize>>::new(), 0);
        let traced = search_traced(space, 0, options, |event| {
            if event.kind == EventKind::Expand {
                let listed = open.remove(&event.node).unwrap();
                assert_eq!((listed.g, listed.parent), (event.g, event.parent), "seed {seed}");
                assert!(open.values().all(|other| (event.f, event.h) <= (other.f, other.h)));
                expanded += 1;
            } else {
                open.insert(event.node, event);
            }
        });
        assert_eq!(traced, search(space, 0, options), "seed {seed}");
        assert_eq!(traced.unwrap().expanded, expanded, "seed {seed}");
    }
}
