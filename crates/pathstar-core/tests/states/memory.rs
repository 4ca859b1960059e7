//! What a search really takes from the allocator.

use pathstar_core::{Algorithm, Limits, Space, Status, idastar, space};

use crate::heap::{Conditions, peak};
use crate::oracle::Way;

const COPYING: Conditions = Conditions { growth_copies: true, ration: usize::MAX };

fn within(bytes: usize) -> Limits {
    Limits { max_memory: Some(bytes), ..Limits::default() }
}

/// A space without a goal. IDA* fills memory only by going deep, so for it all steps are free.
fn endless(way: Way, start: u64) -> (impl Space<Node = u64, Cost = u64>, u64) {
    let costs = if way == Way::Plain(Algorithm::Ida) { [0, 0] } else { [1, 1000] };
    let steps = move |&n: &u64| {
        let mut rng = fastrand::Rng::with_seed(n);
        costs.map(|most| (rng.u64(..), rng.u64(0..=most)))
    };
    (space(steps, |_| 0, |_| false), start)
}

#[test]
fn the_peak_stays_within_the_limit_and_uses_most_of_it() {
    for way in Way::ALL {
        for limit in (0..45).map(|step| (100.0 * 1.27_f64.powi(step)) as usize) {
            let (peak, route) =
                peak(COPYING, || way.run(endless(way, 0), endless(way, 1), within(limit)));
            assert_eq!(route.unwrap().status, Status::Limit, "{way:?}");
            assert!(peak <= limit, "{way:?}: {peak} of {limit}");
            assert!(limit < 200_000 || peak > limit / 2, "{way:?}: {peak} of {limit}");
        }
    }
}

#[test]
fn what_nodes_own_counts_and_so_does_the_path() {
    const OWNED: usize = 1000;
    let node = |n: u32| (n, vec![0_u8; OWNED]);
    let steps = |&(n, _): &(u32, Vec<u8>)| [n + 1, n.saturating_sub(1)].map(|n| (node(n), 1));
    let line = || space(steps, |_| 0, |end| end.0 == 200).with_heap_bytes(|end| end.1.capacity());
    for way in Way::ALL {
        let mut found = 0;
        for limit in (1..60).map(|step| step * 15_000) {
            let ends = ((line(), node(0)), (line(), node(200)));
            let (peak, route) = peak(COPYING, || way.run(ends.0, ends.1, within(limit)));
            // One call's successors exist before they can be counted.
            assert!(peak <= limit + 2 * OWNED, "{way:?}: {peak} of {limit}");
            let route = route.unwrap();
            assert!(route.status == Status::Limit || route.cost == Some(200), "{way:?}");
            found += u32::from(route.is_found());
        }
        assert!((10..40).contains(&found), "{way:?}: {found}");
    }
}

#[test]
fn a_failed_allocation_is_a_limit() {
    for way in Way::ALL {
        for ration in (0..40).map(|step| (100.0 * 1.27_f64.powi(step)) as usize) {
            let run = || way.run(endless(way, 0), endless(way, 1), Limits::default());
            let (_, route) = peak(Conditions { ration, ..COPYING }, run);
            assert_eq!(route.unwrap().status, Status::Limit, "{way:?}");
        }
    }
}

#[test]
fn ida_takes_memory_for_the_depth_alone() {
    let children = |&n: &u32| [(2 * n, 1), (2 * n + 1, 1)];
    let (peak, route) = peak(COPYING, || idastar(1, children, |_| 0, |&n| n == 1 << 18).unwrap());
    assert!(route.expanded > 500_000 && peak < 10_000, "{peak}");
}
