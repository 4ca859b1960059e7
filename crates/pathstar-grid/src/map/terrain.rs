//! The cost of each cell, held as narrowly as it can be without loss.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use pathstar_core::engine::NodeId;

use super::classes::Classes;
use super::layout::Layout;
use crate::{Cell, GridError};

/// The costs that a free cell may have. Within these, no sum along a path overflows or underflows.
pub const COST_LIMITS: RangeInclusive<f64> = 1e-290..=1e290;

#[derive(Clone)]
pub(crate) struct Terrain {
    /// 0 for a wall. Otherwise the cell's cost or, when there are `floats`, any other value.
    pub bytes: Vec<u8>,
    /// Every cell's cost, once some cost is not a whole number up to 255.
    pub floats: Option<Vec<f64>>,
    pub census: Census,
    /// The classes that cells have or have had, once a query has asked.
    classes: OnceLock<Classes>,
}

/// What the search needs to know of the costs, in a form that an edit can keep up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Census {
    pub free: u64,
    /// No free cell costs less. After an edit, none need cost this little.
    pub floor: f64,
    /// A cost near the median that some free cell has.
    pub typical: f64,
    typical_cells: u64,
}

impl Census {
    /// Whether all free cells cost the same.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.typical_cells == self.free
    }
}

/// The byte for a cost, and whether it holds the cost exactly.
#[inline(always)]
fn narrow(cost: f64) -> (u8, bool) {
    // Adding 2^52 leaves a whole number in the low bits, and 0 for infinity. Unlike `as`, this
    // compiles to vector instructions.
    let byte = (cost + (1u64 << 52) as f64).to_bits() as u8;
    (byte, (f64::from(byte) == cost) & (byte != 0) | (cost == f64::INFINITY))
}

pub(crate) fn check_cost(cell: Cell, value: f64) -> Result<(), GridError> {
    if is_sound(value) { Ok(()) } else { Err(GridError::BadCost { cell, value }) }
}

#[inline(always)]
pub(crate) fn is_sound(cost: f64) -> bool {
    (cost >= *COST_LIMITS.start()) & (cost <= *COST_LIMITS.end()) | (cost == f64::INFINITY)
}

#[inline(always)]
pub(crate) const fn widen(byte: u8) -> f64 {
    if byte == 0 { f64::INFINITY } else { byte as f64 }
}

impl Terrain {
    pub fn from_walls(
        layout: &Layout,
        walls: impl Iterator<Item = bool>,
    ) -> Result<Self, GridError> {
        Self::from_rows(layout, walls, |terrain, first, walls| {
            let bytes = terrain.bytes[first..].iter_mut();
            bytes.zip(walls).for_each(|(byte, &wall)| *byte = u8::from(!wall));
            Ok(())
        })
    }

    pub fn from_costs(
        layout: &Layout,
        costs: impl Iterator<Item = f64>,
    ) -> Result<Self, GridError> {
        Self::from_rows(layout, costs, |terrain, first, costs| {
            terrain.write(first, costs).map_err(|index| GridError::BadCost {
                cell: layout.cell((first + index) as NodeId),
                value: costs[index],
            })
        })
    }

    fn from_rows<T>(
        layout: &Layout,
        mut values: impl Iterator<Item = T>,
        mut write: impl FnMut(&mut Self, usize, &[T]) -> Result<(), GridError>,
    ) -> Result<Self, GridError> {
        let wrong_length = GridError::WrongLength { width: layout.width, height: layout.height };
        let bytes = vec![0; layout.len()];
        let mut terrain =
            Self { bytes, floats: None, census: Census::default(), classes: OnceLock::new() };
        let mut row = Vec::new();
        for span in layout.spans(&layout.whole()) {
            row.clear();
            row.extend(values.by_ref().take(span.len()));
            if row.len() < span.len() {
                return Err(wrong_length);
            }
            write(&mut terrain, span.start, &row)?;
        }
        terrain.take_census();
        values.next().map_or(Ok(terrain), |_| Err(wrong_length))
    }

    /// Stores costs from the id `first` on, or gives the index of a bad one.
    fn write(&mut self, first: usize, costs: &[f64]) -> Result<(), usize> {
        let span = first..first + costs.len();
        if self.floats.is_none() {
            let mut exact = true;
            for (slot, &cost) in self.bytes[span.clone()].iter_mut().zip(costs) {
                let (byte, is_exact) = narrow(cost);
                (*slot, exact) = (byte, exact & is_exact);
            }
            if exact {
                return Ok(());
            }
        }
        if !costs.iter().fold(true, |sound, &cost| sound & is_sound(cost)) {
            return Err(costs.iter().take_while(|&&cost| is_sound(cost)).count());
        }
        let bytes = &mut self.bytes;
        let floats = self.floats.get_or_insert_with(|| bytes.iter().copied().map(widen).collect());
        floats[span.clone()].copy_from_slice(costs);
        let flags = bytes[span].iter_mut().zip(costs);
        flags.for_each(|(byte, &cost)| *byte = u8::from(cost < f64::INFINITY));
        Ok(())
    }

    /// Gives a cell a cost, which has been checked, and says whether a wall came or went. An edit
    /// must end with [`settle`](Self::settle).
    #[inline]
    pub fn set(&mut self, id: NodeId, cost: f64) -> bool {
        let (old, census) = (self.cost(id), &mut self.census);
        census.free = census.free + u64::from(cost.is_finite()) - u64::from(old.is_finite());
        census.typical_cells += u64::from(cost == census.typical);
        census.typical_cells -= u64::from(old == census.typical);
        census.floor = census.floor.min(cost);
        self.write(id as usize, &[cost]).expect("the cost was checked");
        if let Some(classes) = self.classes.get_mut() {
            classes.insert(self.bytes[id as usize]);
        }
        cost.is_finite() != old.is_finite()
    }

    pub fn settle(&mut self) {
        if self.census.is_uniform() {
            self.census.floor = self.census.typical;
        } else if self.census.typical_cells == 0 {
            self.take_census();
        }
    }

    /// Makes a cell a wall, ahead of a new census.
    #[inline]
    pub fn wall_up(&mut self, id: NodeId) {
        self.bytes[id as usize] = 0;
        if let Some(floats) = &mut self.floats {
            floats[id as usize] = f64::INFINITY;
        }
    }

    pub fn classes(&self) -> Classes {
        *self.classes.get_or_init(|| Classes::of(&self.bytes))
    }

    #[inline(always)]
    pub fn is_free(&self, id: NodeId) -> bool {
        self.bytes[id as usize] != 0
    }

    #[inline(always)]
    pub fn cost(&self, id: NodeId) -> f64 {
        match &self.floats {
            Some(floats) => floats[id as usize],
            None => widen(self.bytes[id as usize]),
        }
    }

    /// The least and the greatest cost of a free cell.
    pub fn range(&self) -> Option<(f64, f64)> {
        let (least, most) = match &self.floats {
            Some(floats) => floats.iter().fold((f64::INFINITY, 0.0), |(least, most), &cost| {
                let higher = cost > most && cost < f64::INFINITY;
                (if cost < least { cost } else { least }, if higher { cost } else { most })
            }),
            None => {
                // Taking one off makes a wall the highest byte.
                let least = self.bytes.iter().fold(u8::MAX, |low, b| low.min(b.wrapping_sub(1)));
                let most = self.bytes.iter().fold(0, |high, &byte| high.max(byte));
                (f64::from(least) + 1.0, f64::from(most))
            }
        };
        (most > 0.0).then_some((least, most))
    }

    pub fn take_census(&mut self) {
        const SAMPLES: usize = 61;
        let floor = self.range().map_or(1.0, |(least, _)| least);
        let ids = (0..self.bytes.len() as NodeId).step_by((self.bytes.len() / SAMPLES) | 1);
        let mut sample: Vec<f64> = ids.map(|id| self.cost(id)).filter(|c| c.is_finite()).collect();
        sample.sort_unstable_by(f64::total_cmp);
        let typical = sample.get(sample.len() / 2).copied().unwrap_or(floor);
        let typical_cells = match &self.floats {
            Some(floats) => floats.iter().filter(|&&cost| cost == typical).count() as u64,
            None => count(&self.bytes, typical as u8),
        };
        let free = self.bytes.len() as u64 - count(&self.bytes, 0);
        self.census = Census { free, floor, typical, typical_cells };
    }
}

/// Sums that fit a byte let the compiler count 16 or more cells at a time.
fn count(bytes: &[u8], value: u8) -> u64 {
    let in_chunk = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == value)).sum::<u8>();
    bytes.chunks(224).map(|chunk| u64::from(in_chunk(chunk))).sum()
}
