//! Hub labels, laid out for queries. Everything here follows from the map and the trees of bends,
//! so those alone are stored, and built and stored labels pass through the same checks.

use super::bends::Bend;
use super::corners::{CORNER_BITS, CornerSet, MAX_DISTANCE, octile};
use super::links::{Links, link};
use crate::map::direction::{each, towards};
use crate::{Cell, Grid};

pub(super) const BYTES_PER_CORNER: usize = 4 * size_of::<Label>();
pub(super) const BYTES_PER_ENTRY: usize = size_of::<u64>() + size_of::<u32>();

/// The label of one corner for one direction of arrival.
#[derive(Clone, Copy)]
pub(super) struct Label {
    /// Its range of entries.
    pub first: u32,
    pub end: u32,
    x: u16,
    y: u16,
    /// How many moves are possible straight on.
    pub room: u16,
}

impl Label {
    #[inline(always)]
    pub fn cell(&self) -> Cell {
        Cell { x: self.x.into(), y: self.y.into() }
    }
}

pub(crate) struct Labels {
    pub(super) links: Links,
    /// By link.
    pub(super) labels: Vec<Label>,
    /// A distance, above [`CORNER_BITS`] that hold a hub. Within a label, hubs ascend.
    pub(super) entries: Vec<u64>,
    /// For each entry, its corner's place among the bends.
    pub(super) trails: Vec<u32>,
    /// Each hub's tree in turn, as [`Bend`]s.
    pub(super) bends: Vec<u64>,
}

impl Labels {
    /// Below this, every place in an array fits a `u32`.
    pub(super) const MAX_BYTES: usize = u32::MAX as usize;

    pub(super) fn hubs(&self) -> usize {
        self.labels.len() / 4
    }

    pub(super) fn bytes(&self) -> usize {
        let labels = self.hubs() * BYTES_PER_CORNER + self.entries.len() * BYTES_PER_ENTRY;
        self.links.bytes() + labels + size_of_val(&*self.bends)
    }

    /// Labels from stored bends, unless they cannot be this map's.
    pub(super) fn restore(grid: &Grid, bends: Vec<u64>) -> Option<Self> {
        let count = grid.planes().jump_points;
        if count > bends.len() as u64 || size_of_val(&*bends) > Self::MAX_BYTES {
            return None;
        }
        let corners = CornerSet::new(grid);
        Self::assemble(grid, &corners, Links::new(grid, &corners, Self::MAX_BYTES)?, bends)
    }

    pub(super) fn assemble(
        grid: &Grid,
        corners: &CornerSet,
        links: Links,
        bends: Vec<u64>,
    ) -> Option<Self> {
        // First the size of each label, then where its next entry goes.
        let mut cursors = vec![0u32; 4 * corners.all.len()];
        for bend in bends.iter().map(|&bend| Bend(bend)) {
            let id = grid.layout.id(grid.checked(bend.cell()).ok()?);
            if bend.arrivals() != 0 {
                let corner = corners.at(id)?;
                let sizes = &mut cursors[link(corner, 0)..][..4];
                (0..4).for_each(|arrival| {
                    sizes[arrival] += u32::from(bend.arrivals() >> arrival & 1)
                });
            }
        }
        let (mut labels, mut end) = (Vec::with_capacity(cursors.len()), 0);
        for (index, cursor) in cursors.iter_mut().enumerate() {
            let (corner, first) = (&corners.all[index / 4], end);
            end += std::mem::replace(cursor, first);
            let (x, y) = (corner.cell.x as u16, corner.cell.y as u16);
            labels.push(Label { first, end, x, y, room: corner.room[index % 4] });
        }

        let (mut entries, mut trails) = (vec![0; end as usize], vec![0; end as usize]);
        let (mut distances, mut hubs) = (Vec::new(), 0);
        for (place, bend) in bends.iter().map(|&bend| Bend(bend)).enumerate() {
            let (cell, mut distance) = (bend.cell(), 0);
            let id = grid.layout.id(cell);
            if bend.back() == 0 {
                distances.clear();
                hubs += 1;
            } else {
                let rest = distances[distances.len().checked_sub(bend.back())?];
                let next = Bend(bends[place - bend.back()]).cell();
                let (columns, rows) = cell.gaps(next);
                let is_line = (columns == rows) ^ (columns == 0 || rows == 0);
                let sets_out = grid.moves[id as usize] >> towards(cell.heading(next)) & 1 != 0;
                distance = rest + octile(cell, next);
                (is_line && sets_out && distance <= MAX_DISTANCE).then_some(())?;
            }
            distances.push(distance);
            for arrival in each(bend.arrivals()) {
                let cursor = &mut cursors[link(corners.at(id)?, arrival)];
                entries[*cursor as usize] = u64::from(distance) << CORNER_BITS | (hubs - 1);
                trails[*cursor as usize] = place as u32;
                *cursor += 1;
            }
        }
        (hubs == corners.all.len() as u64).then_some(Self { links, labels, entries, trails, bends })
    }
}
