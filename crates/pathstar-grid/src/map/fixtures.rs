//! What a map may have besides cells: portals, walls between cells, and one-way cells.

use pathstar_core::engine::NodeId;

use super::direction::{HEADINGS, STRAIGHTS, opposite};
use super::geometry::Around;
use crate::Direction;

const ONE_WAY_SHIFT: u32 = 8;
const ONE_WAY: u16 = 0b111 << ONE_WAY_SHIFT;
const ENTRANCE: u16 = 1 << 11;
const EXIT: u16 = 1 << 12;
/// A barrier is, or once was, at this cell or next to it.
const NEAR_BARRIER: u16 = 1 << 13;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portal {
    pub from: NodeId,
    pub to: NodeId,
    pub cost: f64,
}

impl Portal {
    fn mirrored(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Fixtures {
    /// For each cell: a bit for each walled side, its one way, and whether portals start or end
    /// there. Empty until there is a fixture.
    flags: Vec<u16>,
    /// How many walled sides and one-way cells there are.
    barriers: u64,
    /// Sorted by entrance, then exit. There is one for each pair at most.
    pub portals: Vec<Portal>,
    /// The same, with entrances and exits exchanged.
    reversed: Vec<Portal>,
}

/// By one-way code: the headings that have a part against that way.
static AGAINST: [u8; 8] = {
    let (mut against, mut index) = ([0; 8], 0);
    while index < 32 {
        let ((way_x, way_y), (dx, dy)) = (HEADINGS[index / 8], HEADINGS[index % 8]);
        against[index / 8 + 1] |= ((way_x * dx + way_y * dy < 0) as u8) << (index % 8);
        index += 1;
    }
    against
};

#[inline(always)]
fn against(flags: u16) -> u8 {
    AGAINST[usize::from((flags & ONE_WAY) >> ONE_WAY_SHIFT)]
}

impl Fixtures {
    #[inline(always)]
    pub fn has_barriers(&self) -> bool {
        self.barriers > 0
    }

    fn set(&mut self, len: usize, id: NodeId, mask: u16, bits: u16) -> (bool, bool) {
        if self.flags.is_empty() {
            self.flags = vec![0; len];
        }
        let flags = &mut self.flags[id as usize];
        let was_set = *flags & mask != 0;
        *flags = *flags & !mask | bits;
        (was_set, bits != 0)
    }

    fn set_barrier(&mut self, len: usize, id: NodeId, mask: u16, bits: u16) {
        let (was_set, is_set) = self.set(len, id, mask, bits);
        self.barriers = self.barriers + u64::from(is_set) - u64::from(was_set);
    }

    pub fn set_wall(
        &mut self,
        len: usize,
        (from, to): (NodeId, NodeId),
        direction: usize,
        walled: bool,
    ) {
        for (id, side) in [(from, direction), (to, opposite(direction))] {
            self.set_barrier(len, id, 1 << side, u16::from(walled) << side);
        }
    }

    pub fn set_one_way(&mut self, len: usize, id: NodeId, way: Option<Direction>) {
        self.set_barrier(len, id, ONE_WAY, way.map_or(0, |way| (way as u16 + 1) << ONE_WAY_SHIFT));
    }

    pub fn note_barrier_near(&mut self, ids: impl Iterator<Item = NodeId>) {
        ids.for_each(|id| self.flags[id as usize] |= NEAR_BARRIER);
    }

    /// Whether barriers may affect the moves from a cell.
    #[inline(always)]
    pub fn is_near_barrier(&self, id: NodeId) -> bool {
        self.flags.get(id as usize).is_some_and(|flags| flags & NEAR_BARRIER != 0)
    }

    /// Sets, changes or, with an infinite cost, removes the portal between two cells.
    pub fn set_portal(&mut self, len: usize, portal: Portal) {
        for (backward, portal, flag) in [(false, portal, ENTRANCE), (true, portal.mirrored(), EXIT)]
        {
            let list = if backward { &mut self.reversed } else { &mut self.portals };
            let place = list.binary_search_by_key(&(portal.from, portal.to), |p| (p.from, p.to));
            let old = place.map_or_else(|index| index..index, |index| index..index + 1);
            list.splice(old, portal.cost.is_finite().then_some(portal));
            let has_any = list.binary_search_by_key(&portal.from, |p| p.from).is_ok();
            self.set(len, portal.from, flag, if has_any { flag } else { 0 });
        }
    }

    /// Adds many portals in one sort. Of those between the same cells, the cheapest stays.
    pub fn add_portals(&mut self, len: usize, portals: &[Portal]) {
        let open = || portals.iter().copied().filter(|portal| portal.cost.is_finite());
        for Portal { from, to, .. } in open() {
            self.set(len, from, ENTRANCE, ENTRANCE);
            self.set(len, to, EXIT, EXIT);
        }
        self.portals.extend(open());
        self.reversed.extend(open().map(Portal::mirrored));
        for list in [&mut self.portals, &mut self.reversed] {
            list.sort_by_key(|portal| (portal.from, portal.to, portal.cost.to_bits()));
            list.dedup_by_key(|portal| (portal.from, portal.to));
        }
    }

    /// The portals as a search sees them that runs with the moves, or against them.
    #[inline(always)]
    pub fn directed_portals(&self, backward: bool) -> &[Portal] {
        if backward { &self.reversed } else { &self.portals }
    }

    /// Those that leave a cell, each with its index. The map must have a portal.
    #[inline(always)]
    pub fn portals_from(&self, id: NodeId, backward: bool) -> impl Iterator<Item = (u32, &Portal)> {
        let list = self.directed_portals(backward);
        let first = match self.flags[id as usize] & if backward { EXIT } else { ENTRANCE } {
            0 => list.len(),
            _ => list.partition_point(|portal| portal.from < id),
        };
        (first as u32..).zip(&list[first..]).take_while(move |(_, portal)| portal.from == id)
    }

    /// The walled sides of a cell.
    #[inline(always)]
    pub fn walls(&self, id: NodeId) -> u8 {
        self.flags.get(id as usize).map_or(0, |&flags| flags as u8)
    }

    pub fn one_way(&self, id: NodeId) -> Option<Direction> {
        let code = (self.flags.get(id as usize)? & ONE_WAY) >> ONE_WAY_SHIFT;
        Direction::ALL.get(usize::from(code).checked_sub(1)?).copied()
    }

    /// Whether a cell is one-way, and `heading` goes partly against it.
    #[inline(always)]
    pub fn is_against(&self, id: NodeId, heading: usize) -> bool {
        self.has_barriers() && against(self.flags[id as usize]) >> heading & 1 != 0
    }

    /// The cells that have a wall on some side or are one-way.
    pub fn barred_cells(&self) -> impl Iterator<Item = NodeId> {
        (0..)
            .zip(&self.flags)
            .filter(|(_, flags)| *flags & !(ENTRANCE | EXIT | NEAR_BARRIER) != 0)
            .map(|(id, _)| id)
    }

    /// What barriers do to the moves from a cell.
    #[inline(always)]
    pub fn around(
        &self,
        id: NodeId,
        neighbours: &Around,
        headings: &[u8; 8],
        backward: bool,
    ) -> Barred {
        let (here, there) =
            (self.flags[id as usize], neighbours.entries(&self.flags).map(|flags| *flags));
        let any = there.iter().fold(here, |any, flags| any | flags);
        let mut barred =
            Barred { moves: here as u8, via_first: here as u8, via_second: turned(here as u8) };
        for side in 0..4 {
            let next = (side + 1) % 4;
            barred.via_first |= (there[side] as u8 >> next & 1) << side;
            barred.via_second |= (there[next] as u8 >> side & 1) << side;
        }
        if any & ONE_WAY != 0 {
            for direction in 0..8 {
                let heading = headings[direction] ^ if backward { 2 } else { 0 };
                barred.moves |=
                    ((against(here) | against(there[direction])) >> heading & 1) << direction;
            }
        }
        barred
    }
}

/// Moves that barriers forbid. A diagonal can be walked round by either straight move beside it;
/// the `via` sets say, by its first straight, which of those ways has a wall.
#[derive(Clone, Copy, Default)]
pub(crate) struct Barred {
    pub moves: u8,
    pub via_first: u8,
    pub via_second: u8,
}

/// A set of straight directions, renumbered so that each diagonal's bit is its second straight's.
#[inline(always)]
pub(crate) fn turned(set: u8) -> u8 {
    let set = set & STRAIGHTS;
    (set >> 1 | set << 3) & STRAIGHTS
}
