//! Which states are joined to the bulk of the map, and which lie on a tiny island.
//!
//! The bulk is every strongly connected component (Sharir, 1981) that is large, in itself or beside
//! the largest.

use super::network::Groups;
use super::turns::{State, Turns};

/// The bulk can be reached from this state.
pub(crate) const LEAVES: u8 = 1;
/// This state can be reached from the bulk.
pub(crate) const ARRIVES: u8 = 2;

const LARGE: u32 = 1000;
const TINY_BESIDE_LARGEST: u32 = 20;

/// The bits above for each state, over the arcs that are open.
pub(crate) fn reach(turns: &Turns, is_open: impl Fn(usize) -> bool) -> Vec<u8> {
    let states = 0..turns.state_count();
    let tails = turns.tails();
    let entering = Groups::of_positions(&turns.heads, states.len());
    let after = |state| turns.arcs(state).filter(|&arc| is_open(arc)).map(|arc| turns.heads[arc]);
    let before = |state| {
        let arcs = entering.get(state).iter().map(|&arc| arc as usize);
        arcs.filter(|&arc| is_open(arc)).map(|arc| tails[arc])
    };

    let (mut seen, mut finished) = (vec![false; states.len()], Vec::with_capacity(states.len()));
    let mut stack = Vec::new();
    for root in states.clone() {
        if !std::mem::replace(&mut seen[root as usize], true) {
            stack.push(root);
        }
        // A state has few arcs, so looking through them again is cheaper than remembering a place.
        while let Some(&state) = stack.last() {
            match after(state).find(|&next| !seen[next as usize]) {
                Some(next) => {
                    seen[next as usize] = true;
                    stack.push(next);
                }
                None => finished.extend(stack.pop()),
            }
        }
    }
    drop((seen, stack));

    let (mut marks, mut sizes) = (vec![0; states.len()], vec![0; states.len()]);
    for &root in finished.iter().rev() {
        let component = flood([root], &mut marks, 1, before);
        component.iter().for_each(|&state| sizes[state as usize] = component.len() as u32);
    }
    drop(finished);
    let largest = sizes.iter().copied().max().unwrap_or(0);
    let is_large = |size: u32| size >= LARGE || size * TINY_BESIDE_LARGEST > largest;
    let bulk = states.filter(|&state| is_large(sizes[state as usize]));
    marks.fill(0);
    flood(bulk.clone(), &mut marks, LEAVES, before);
    flood(bulk, &mut marks, ARRIVES, after);
    marks
}

/// Sets `bit` on all that `roots` lead to, and lists the states that lacked it.
fn flood<I: Iterator<Item = State>>(
    roots: impl IntoIterator<Item = State>,
    marks: &mut [u8],
    bit: u8,
    neighbours: impl Fn(State) -> I,
) -> Vec<State> {
    let mut claim = |state: &State| {
        let mark = &mut marks[*state as usize];
        std::mem::replace(mark, *mark | bit) & bit == 0
    };
    let (mut found, mut done): (Vec<_>, _) = (roots.into_iter().filter(&mut claim).collect(), 0);
    while let Some(&state) = found.get(done) {
        found.extend(neighbours(state).filter(&mut claim));
        done += 1;
    }
    found
}
