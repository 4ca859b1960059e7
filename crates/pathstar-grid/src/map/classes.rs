//! Terrain classes: on a map of whole numbers up to 255, a cell's number is also its class.

use pathstar_core::SearchError;

use super::terrain::{is_sound, widen};

/// The cost of each class; class 0 is the wall.
pub(crate) type CostTable = [f64; 256];

pub(crate) static OWN_COSTS: CostTable = {
    let (mut table, mut class) = ([0.0; 256], 0);
    while class < 256 {
        table[class] = widen(class as u8);
        class += 1;
    }
    table
};

/// A set of classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Classes([u64; 4]);

impl Classes {
    pub fn of(cells: &[u8]) -> Self {
        let mut seen = [false; 256];
        cells.iter().for_each(|&class| seen[class as usize] = true);
        Self::all().filter(|class| seen[class as usize])
    }

    pub fn all() -> Self {
        Self([!1, !0, !0, !0])
    }

    pub fn insert(&mut self, class: u8) {
        self.0[class as usize / 64] |= 1 << (class % 64);
    }

    #[inline(always)]
    pub fn contains(&self, class: u8) -> bool {
        self.0[class as usize / 64] >> (class % 64) & 1 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (1..=u8::MAX).filter(move |&class| self.contains(class))
    }

    pub fn filter(self, keep: impl Fn(u8) -> bool) -> Self {
        let mut kept = Self::default();
        self.iter().filter(|&class| keep(class)).for_each(|class| kept.insert(class));
        kept
    }
}

/// The table in which the classes listed have new costs, and the others their own.
pub(crate) fn cost_table(changes: &[(u8, f64)]) -> Result<Box<CostTable>, SearchError> {
    let mut table = Box::new(OWN_COSTS);
    for &(class, cost) in changes {
        let refuse =
            |option, expected, value| Err(SearchError::BadOption { option, expected, value });
        if class == 0 {
            return refuse("a terrain class", "from 1 to 255", 0.0);
        } else if !is_sound(cost) {
            return refuse("a terrain cost", "above zero, or inf for a wall", cost);
        } else if changes.iter().any(|other| other.0 == class && other.1 != cost) {
            return refuse("a terrain class", "given one cost only", class.into());
        }
        table[class as usize] = cost;
    }
    Ok(table)
}
