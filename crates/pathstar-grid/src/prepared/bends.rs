//! A hub's tree as its bends, so that a path is read off without any work.
//!
//! A corner enters the label for an arrival only if every known shortest path to the hub goes on
//! canonically from that arrival. Otherwise the canonical path from the start has left by another
//! way, so that the entry is never needed. This drops most entries.

use super::corners::{CornerSet, octile};
use super::trees::{Member, preorder};
use crate::Cell;
use crate::map::canonical::Canonical;
use crate::map::direction::each;

/// From the lowest bit: x and y in 16 bits each, the arrivals in 4, and in 28 how many places
/// earlier the next bend towards the hub is. For the hub itself that is 0.
#[derive(Clone, Copy)]
pub(super) struct Bend(pub u64);

impl Bend {
    fn new(cell: Cell, arrivals: u8, back: u32) -> Self {
        let high = u64::from(back) << 4 | u64::from(arrivals);
        Self(high << 32 | u64::from(cell.y << 16 | cell.x))
    }

    #[inline(always)]
    pub fn cell(self) -> Cell {
        Cell { x: (self.0 as u16).into(), y: self.0 as u32 >> 16 }
    }

    /// The straight directions whose labels, at this corner, hold the hub.
    #[inline(always)]
    pub fn arrivals(self) -> u8 {
        (self.0 >> 32) as u8 & 15
    }

    #[inline(always)]
    pub fn back(self) -> usize {
        (self.0 >> 36) as usize
    }
}

struct Draft {
    cell: Cell,
    next: u32,
    arrivals: u8,
}

pub(super) fn of_tree(members: &[Member], corners: &CornerSet, canonical: &Canonical) -> Vec<u64> {
    let corner = |place: usize| &corners.all[members[place].corner as usize];
    let mut drafts = vec![Draft { cell: corner(0).cell, next: 0, arrivals: corner(0).arrivals }];
    // For each member: its draft, and the member that it heads for.
    let mut made = vec![(0, 0)];
    for (place, member) in members.iter().enumerate().skip(1) {
        let here = corner(place);
        let turn_for = |target: usize| {
            let there = corner(target);
            let is_direct =
                members[target].distance + octile(here.cell, there.cell) == member.distance;
            is_direct.then(|| here.clear_turn(there).or_else(|| there.clear_turn(here))).flatten()
        };
        let mut target = member.parent as usize;
        let mut turn = turn_for(target).expect("an edge is clear");
        while target > 0
            && let Some(further) = turn_for(made[target].1)
        {
            (target, turn) = (made[target].1, further);
        }
        let mut next = made[target].0;
        if turn != here.cell && turn != corner(target).cell {
            next = add(&mut drafts, turn, next, 0);
        }
        let onward = |&arrival: &usize| {
            member.departures & !canonical.successors[arrival][here.legal as usize] == 0
        };
        let arrivals = each(here.arrivals).filter(onward).fold(0, |set, d| set | 1 << d);
        made.push((add(&mut drafts, here.cell, next, arrivals), target));
    }
    // In this order, most steps towards the hub are to the neighbour in memory.
    let places = preorder(drafts.iter().map(|draft| (draft.next, draft.arrivals != 0)));
    let mut bends = vec![0; places[0].1 as usize];
    for (draft, &(number, _)) in drafts.iter().zip(&places).filter(|(_, place)| place.1 > 0) {
        let back = number - places[draft.next as usize].0;
        bends[number as usize] = Bend::new(draft.cell, draft.arrivals, back).0;
    }
    bends
}

/// Adds a bend that leads to `next`, or past it if the path runs straight on there.
fn add(drafts: &mut Vec<Draft>, cell: Cell, next: u32, arrivals: u8) -> u32 {
    let middle = &drafts[next as usize];
    let runs_on =
        cell.heading(middle.cell) == middle.cell.heading(drafts[middle.next as usize].cell);
    drafts.push(Draft { cell, next: if runs_on { middle.next } else { next }, arrivals });
    drafts.len() as u32 - 1
}
