//! The shapes of space on which a textbook IDA* hangs, crawls or overflows the stack.

use pathstar_core::{Status, dijkstra, idastar};

#[test]
fn a_ring_of_free_steps_without_a_goal_is_unreachable() {
    let route = idastar(0, |&n| [((n + 1) % 50, 0), ((n + 49) % 50, 0)], |_| 0, |_| false);
    assert_eq!(route.unwrap().status, Status::Unreachable);
}

#[test]
fn a_very_long_path_needs_neither_stack_nor_quadratic_time() {
    let length = 200_000;
    let route = idastar(0, |&n| [(n + 1, 1)], |_| 0, |&n| n == length).unwrap();
    assert_eq!(route.cost, Some(length));
    assert!(route.expanded < 20 * length as u64, "{}", route.expanded);
}

#[test]
fn diverse_costs_take_few_probes() {
    let step = |node: u64| (node, 1.0 + fastrand::Rng::with_seed(node).f64());
    let children = |&node: &u64| [step(2 * node), step(2 * node + 1)];
    for goal in [20_000, 45_678, 99_999] {
        let once_each = dijkstra(1, children, |&node| node == goal).unwrap();
        let route = idastar(1, children, |_| 0.0, |&node| node == goal).unwrap();
        assert_eq!(route.cost, once_each.cost);
        assert!(route.expanded < 20 * once_each.expanded, "{}", route.expanded);
    }
}
