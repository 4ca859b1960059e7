//! Answers a query from hub labels.
//!
//! Take the shortest path that has its diagonals earliest. Either it is one sweep and one scan, or
//! it passes a link of the start. From the goal back to that link the same holds. So there are
//! three cases: a direct path, a direct path from the goal to a link of the start, or a hub that a
//! link of each end shares. The second is the one that is easily missed: the two ends may each
//! scan past the other's jump point.

use super::bends::Bend;
use super::corners::{CORNER_BITS, octile};
use super::labels::Labels;
use crate::map::direction::{HEADINGS, towards};
use crate::search::{extend, turn};
use crate::{Cell, Grid, Moves};

const HUB: u64 = (1 << CORNER_BITS) - 1;
/// A mark has a link's number in the low bits, then 34 bits of distance, then a count of queries.
const ERA: u64 = 1 << (CORNER_BITS + 34);
const OLDEST_ERA: u64 = u64::MAX / ERA * ERA;

/// The memory that one look-up works in.
#[derive(Default)]
pub(crate) struct Desk {
    /// By hub: the best way to it from the start. Eras fall, so that older marks lose unerased.
    marks: Vec<u64>,
    era: u64,
    from_start: Vec<Reach>,
    from_goal: Vec<Reach>,
}

/// A link of one end.
#[derive(Clone, Copy)]
struct Reach {
    first: u32,
    end: u32,
    distance: u32,
    /// No path through it is shorter.
    bound: u32,
}

impl Labels {
    /// Puts the bends of the shortest path between two free cells in `bends`, if there
    /// is a path.
    pub(crate) fn look_up(
        &self,
        grid: &Grid,
        desk: &mut Desk,
        (start, goal): (Cell, Cell),
        bends: &mut Vec<Cell>,
    ) -> bool {
        let mut add = |cells: &[Cell]| cells.iter().for_each(|&cell| extend(bends, cell));
        if is_direct(grid, start, goal) {
            add(&[start, turn(start, goal, Moves::Eight), goal]);
            return true;
        }
        let (mut best, mut meeting) = (ERA >> CORNER_BITS, None);
        let mut sweeps = Sweeps { grid, origin: goal, clear: [0; 4] };
        desk.from_start.clear();
        self.links.for_each(start, |link| {
            let reach = self.reach(link, start, goal);
            desk.from_start.push(reach);
            let (label, (dx, dy)) = (&self.labels[link], HEADINGS[link % 4]);
            let corner = label.cell();
            let (x, y) = (goal.x as i32 - corner.x as i32, goal.y as i32 - corner.y as i32);
            let straight_on = x * dx + y * dy - (x * dy + y * dx).abs();
            if straight_on as u32 <= label.room.into()
                && u64::from(reach.bound) < best
                && sweeps.reach(turn(goal, corner, Moves::Eight))
            {
                (best, meeting) = (reach.bound.into(), Some(corner));
            }
        });
        desk.from_goal.clear();
        self.links.for_each(goal, |link| desk.from_goal.push(self.reach(link, goal, start)));

        if let Some(trails) = self.shared_hub(desk, best) {
            self.unpack((start, goal), trails, bends);
        } else if let Some(corner) = meeting {
            let [early, late] = [start, goal].map(|end| turn(end, corner, Moves::Eight));
            add(&[start, early, corner, late, goal]);
        }
        !bends.is_empty()
    }

    #[inline(always)]
    fn reach(&self, link: usize, from: Cell, to: Cell) -> Reach {
        let label = &self.labels[link];
        let distance = octile(from, label.cell());
        let bound = distance + octile(label.cell(), to);
        Reach { first: label.first, end: label.end, distance, bound }
    }

    #[inline(always)]
    fn entries_of(&self, reach: &Reach) -> &[u64] {
        &self.entries[reach.first as usize..reach.end as usize]
    }

    /// Where the two halves of the best path through a hub begin, if it is shorter than `limit`.
    fn shared_hub(&self, desk: &mut Desk, limit: u64) -> Option<[usize; 2]> {
        let Desk { marks, era, from_start, from_goal } = desk;
        if *era == 0 || marks.len() != self.hubs() {
            marks.clear();
            marks.resize(self.hubs(), OLDEST_ERA);
            *era = OLDEST_ERA;
        }
        *era -= ERA;
        let marks = marks.as_mut_slice();
        for (number, reach) in (0..).zip(&*from_start) {
            let base = *era | u64::from(reach.distance) << CORNER_BITS | number;
            for &entry in self.entries_of(reach) {
                let mark = &mut marks[(entry & HUB) as usize];
                *mark = (*mark).min(base + (entry & !HUB));
            }
        }
        let (mut best, mut winner) = (*era + (limit << CORNER_BITS), None);
        for reach in &*from_goal {
            if *era + (u64::from(reach.bound) << CORNER_BITS) >= best & !HUB {
                continue;
            }
            let base = u64::from(reach.distance) << CORNER_BITS;
            let through = |&entry: &u64| (marks[(entry & HUB) as usize] & !HUB) + entry;
            let least =
                self.entries_of(reach).iter().map(through).fold(OLDEST_ERA, u64::min) + base;
            (best, winner) = if least < best { (least, Some(reach)) } else { (best, winner) };
        }
        let hub = best & HUB;
        let ends = [winner?, &from_start[(marks[hub as usize] & HUB) as usize]];
        let [last, first] = ends.map(|reach| {
            let earlier = self.entries_of(reach).partition_point(|entry| entry & HUB < hub);
            self.trails[reach.first as usize + earlier] as usize
        });
        Some([first, last])
    }

    fn unpack(
        &self,
        (start, goal): (Cell, Cell),
        [first, last]: [usize; 2],
        bends: &mut Vec<Cell>,
    ) {
        self.climb(start, first, bends);
        // The second half is built behind the first, and turned round.
        let hub = bends.len() - 1;
        self.climb(goal, last, bends);
        bends.pop();
        bends[hub + 1..].reverse();
        if let [before, middle, after, ..] = bends[hub - 1..]
            && before.heading(middle) == middle.heading(after)
        {
            bends.remove(hub);
        }
    }

    /// Adds the bends from one end to the hub.
    #[inline(always)]
    fn climb(&self, end: Cell, mut place: usize, bends: &mut Vec<Cell>) {
        let mut bend = Bend(self.bends[place]);
        let (corner, next) = (bend.cell(), Bend(self.bends[place - bend.back()]).cell());
        let turn = turn(end, corner, Moves::Eight);
        bends.push(end);
        if turn != end {
            bends.push(turn);
        }
        if turn.heading(corner) != corner.heading(next) {
            bends.push(corner);
        }
        while bend.back() != 0 {
            place -= bend.back();
            bend = Bend(self.bends[place]);
            bends.push(bend.cell());
        }
    }
}

/// Whether one sweep and one scan lead from `start` to `goal`. It may say no if the scan passes a
/// jump point.
#[inline]
fn is_direct(grid: &Grid, start: Cell, goal: Cell) -> bool {
    let (bend, planes) = (turn(start, goal, Moves::Eight), grid.planes());
    let (columns, rows) = bend.gaps(goal);
    let position = planes.position(towards(bend.heading(goal)), (bend.x + 1, bend.y + 1));
    grid.terrain.is_free(grid.layout.id(bend))
        && planes.scan(position, columns + rows) >= columns + rows
        && Sweeps { grid, origin: start, clear: [0; 4] }.reach(bend)
}

/// The diagonals of one cell, walked no further than is asked, and only once.
struct Sweeps<'a> {
    grid: &'a Grid,
    origin: Cell,
    clear: [u32; 4],
}

impl Sweeps<'_> {
    /// Whether the way is clear to a cell on one of the diagonals.
    fn reach(&mut self, target: Cell) -> bool {
        let (layout, sweep) = (&self.grid.layout, towards(self.origin.heading(target)));
        let (steps, clear) = (self.origin.gaps(target).0, &mut self.clear[sweep % 4]);
        let mut id = layout.run(layout.id(self.origin), sweep, *clear);
        while *clear < steps && self.grid.moves[id as usize] >> sweep & 1 != 0 {
            (id, *clear) = (layout.step(id, sweep), *clear + 1);
        }
        *clear >= steps
    }
}
