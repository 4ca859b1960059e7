//! What is in sight on each side of each corner, found when first needed and kept for all threads.
//!
//! Invariant: a fan depends on the walls alone, so a query runs alike whatever is already kept.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::geometry::Fixed;
use super::sweep::{Beam, Edge, Sweep};
use super::walls::{Corner, Walls};

/// The steps of a fan's sweep. What lies further is left to the queries that head that way.
const FAN_WORK: usize = 256;
/// Past this, fans are swept again each time.
const MOST_BYTES: usize = 256 << 20;
const FANS_PER_PAGE: usize = 64;
/// About as many corners as have room for their fans.
const MOST_SCATTERED_CORNERS: usize = 1 << 17;

#[derive(Clone)]
pub struct Fan {
    /// From the wall's edge outwards, so that the taut ones come first.
    pub edges: Box<[Edge]>,
    pub beams: Box<[Beam]>,
}

impl Fan {
    fn new(walls: &Walls, corner: Corner, side: usize, sweep: &mut Sweep) -> Self {
        sweep.look(walls, corner.place(), corner.side(side), FAN_WORK, &());
        let inwards = inwards(corner, side);
        sweep.edges.sort_unstable_by(|a, b| (a.way.cross(b.way) * i128::from(inwards)).cmp(&0));
        Self { edges: sweep.edges.as_slice().into(), beams: sweep.beams.iter().copied().collect() }
    }
}

/// The sign of the cross product of a turn towards the wall, on one side of a corner.
#[inline(always)]
fn inwards(corner: Corner, side: usize) -> i64 {
    i64::from(corner.wall.x * corner.wall.y) * (2 * side as i64 - 1)
}

/// How a path that has come to a corner may go on and stay taut: straight, or round the wall.
#[derive(Clone, Copy)]
pub struct Turn {
    pub side: usize,
    /// The way in, reversed if need be so that taut ways out have no negative cross product.
    limit: Fixed,
}

impl Turn {
    #[inline(always)]
    pub fn after(arrival: Fixed, corner: Corner) -> Self {
        let side = usize::from(arrival.heads_into(corner.side(1)));
        let sign = inwards(corner, side);
        Self { side, limit: Fixed { x: arrival.x * sign, y: arrival.y * sign } }
    }

    /// Any way out, as from the start.
    pub const ANY: Self = Self { side: 0, limit: Fixed { x: 0, y: 0 } };

    /// Whether a way out on this side is taut.
    #[inline(always)]
    pub fn allows(self, way: Fixed) -> bool {
        self.limit.cross(way) >= 0
    }
}

type Page = [OnceLock<Fan>; FANS_PER_PAGE];

pub struct Fans {
    pages: Box<[OnceLock<Box<Page>>]>,
    bytes: AtomicUsize,
}

impl Fans {
    /// None for a large map of scattered walls, where a fan is dear and seldom used twice.
    pub fn new(walls: &Walls, wall_cells: u64) -> Option<Self> {
        let corners = walls.corners.len();
        let pages = (0..(2 * corners).div_ceil(FANS_PER_PAGE)).map(|_| OnceLock::new());
        (corners <= MOST_SCATTERED_CORNERS || corners as u64 <= wall_cells)
            .then(|| Self { pages: pages.collect(), bytes: AtomicUsize::new(0) })
    }

    #[inline(always)]
    pub fn get(&self, walls: &Walls, corner: u32, side: usize, sweep: &mut Sweep) -> Cow<'_, Fan> {
        let index = 2 * corner as usize + side;
        let page = self.pages[index / FANS_PER_PAGE].get();
        match page.and_then(|page| page[index % FANS_PER_PAGE].get()) {
            Some(fan) => Cow::Borrowed(fan),
            None => self.keep(index, Fan::new(walls, walls.corners[corner as usize], side, sweep)),
        }
    }

    #[cold]
    fn keep(&self, index: usize, fan: Fan) -> Cow<'_, Fan> {
        if self.bytes.load(Relaxed) >= MOST_BYTES {
            return Cow::Owned(fan);
        }
        let page = self.pages[index / FANS_PER_PAGE].get_or_init(|| {
            self.bytes.fetch_add(size_of::<Page>(), Relaxed);
            Box::new([const { OnceLock::new() }; FANS_PER_PAGE])
        });
        Cow::Borrowed(page[index % FANS_PER_PAGE].get_or_init(|| {
            self.bytes.fetch_add(size_of_val(&*fan.edges) + size_of_val(&*fan.beams), Relaxed);
            fan
        }))
    }
}
