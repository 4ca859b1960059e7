//! What one query notes on cells: which are blocked for it alone, and which are its goals.

use pathstar_core::engine::NodeId;

use crate::Cell;
use crate::map::direction::opposite;
use crate::map::geometry::Geometry;

const BLOCKED: u16 = 1 << 8;
const GOAL: u16 = 1 << 9;

#[derive(Default)]
pub(crate) struct Marks {
    /// By id. The low byte has a bit for each blocked neighbour. Empty until there is a mark.
    cells: Vec<u16>,
    marked: Vec<NodeId>,
}

impl Marks {
    #[inline]
    pub fn clear(&mut self) {
        while let Some(id) = self.marked.pop() {
            self.cells[id as usize] = 0;
        }
    }

    #[inline]
    fn add(&mut self, geometry: Geometry, id: NodeId, bits: u16) {
        if self.cells.is_empty() {
            self.cells = vec![0; geometry.layout.len()];
        }
        if self.cells[id as usize] == 0 {
            self.marked.push(id);
        }
        self.cells[id as usize] |= bits;
    }

    /// Blocks every position at which an agent of `size` would cover `cell`.
    pub fn block(&mut self, geometry: Geometry, cell: Cell, size: u32) {
        for (up, left) in
            (0..i64::from(size)).flat_map(|up| (0..i64::from(size)).map(move |left| (up, left)))
        {
            let Some(position) = geometry.offset(cell, -left, -up) else { continue };
            let id = geometry.layout.id(position);
            if !self.is_blocked(id) {
                self.add(geometry, id, BLOCKED);
                for (direction, neighbour) in geometry.neighbours(id).into_iter().enumerate() {
                    self.add(geometry, neighbour, 1 << opposite(direction));
                }
            }
        }
    }

    pub fn add_goal(&mut self, geometry: Geometry, id: NodeId) {
        self.add(geometry, id, GOAL);
    }

    #[inline(always)]
    fn get(&self, id: NodeId) -> u16 {
        self.cells.get(id as usize).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn is_blocked(&self, id: NodeId) -> bool {
        self.get(id) & BLOCKED != 0
    }

    #[inline(always)]
    pub fn is_goal(&self, id: NodeId) -> bool {
        self.get(id) & GOAL != 0
    }

    #[inline(always)]
    pub fn blocked_neighbours(&self, id: NodeId) -> u8 {
        self.get(id) as u8
    }
}
