//! What the numbers in a map mean. Tools disagree, so a map that could be read two ways is refused.

use pathstar_grid::{Grid, Rules};

use crate::Result;
use crate::error::refuse;

pathstar_core::word_enum! {
    /// What the user says that a map's numbers mean.
    pub enum Values {
        /// 0 is free, and every other number is a wall.
        Walls = "walls",
        /// 0 is a wall, and every other number is free.
        Free = "free",
        /// Numbers are costs, and 0 is a wall.
        Costs = "costs",
    }
}

/// How a map was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// The map holds no numbers, or its format says what they mean.
    Symbols,
    /// Its numbers were read this way.
    Numbers(Values),
    /// Its pixels were read this way.
    Pixels(Values),
}

impl Reading {
    /// `symbols`, or the word for `--values` that gives this reading.
    pub fn name(self) -> &'static str {
        match self {
            Reading::Symbols => "symbols",
            Reading::Numbers(values) | Reading::Pixels(values) => values.name(),
        }
    }

    pub(crate) fn values(self) -> Values {
        match self {
            Reading::Symbols => Values::Walls,
            Reading::Numbers(values) | Reading::Pixels(values) => values,
        }
    }

    /// The reading, in a few words.
    pub fn meaning(self) -> &'static str {
        match self {
            Reading::Symbols => "the map holds no numbers",
            Reading::Numbers(Values::Walls) => "0 is free, other numbers are walls",
            Reading::Numbers(Values::Free) => "0 is a wall, other numbers are free",
            Reading::Numbers(Values::Costs) => "numbers are costs, 0 and inf are walls",
            Reading::Pixels(Values::Walls) => "dark is free, light is a wall",
            Reading::Pixels(Values::Free) => "light is free, dark is a wall",
            Reading::Pixels(Values::Costs) => "grey levels are costs, black is a wall",
        }
    }
}

/// One cell as written: a number or a symbol. NaN is never a valid number, so symbols are NaNs,
/// and a cell stays eight bytes wide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Written(pub u64);

impl Written {
    pub const FREE: Written = Written(u64::MAX);
    pub const WALL: Written = Written(u64::MAX - 1);

    pub fn number(number: f64) -> Written {
        Written(if number.is_nan() { f64::NAN } else { number }.to_bits())
    }

    /// The cost of entering the cell, or infinity for a wall.
    #[inline]
    pub fn cost(self, values: Values) -> f64 {
        let number = f64::from_bits(self.0);
        match values {
            _ if self == Written::FREE => 1.0,
            _ if self == Written::WALL || number == f64::INFINITY => f64::INFINITY,
            Values::Walls if number == 0.0 => 1.0,
            Values::Walls => f64::INFINITY,
            _ if number == 0.0 => f64::INFINITY,
            Values::Free => 1.0,
            Values::Costs => number,
        }
    }
}

/// Watches a map's cells go by, and settles what its numbers mean.
pub(crate) struct Survey {
    asked: Option<Values>,
    zero: bool,
    one: bool,
    other: Option<f64>,
}

impl Survey {
    pub fn new(asked: Option<Values>) -> Self {
        Survey { asked, zero: false, one: false, other: None }
    }

    /// Takes note of a cell. `place` gives its coordinates, should it be at fault.
    #[inline]
    pub fn note<P: Into<Vec<u64>>>(
        &mut self,
        cell: Written,
        place: impl FnOnce() -> P,
    ) -> Result<()> {
        let number = f64::from_bits(cell.0);
        self.zero |= number == 0.0;
        self.one |= number == 1.0;
        if self.other.is_none() && !number.is_nan() && number != 0.0 && number != 1.0 {
            self.other = Some(number);
        }
        if number >= 0.0 || cell == Written::FREE || cell == Written::WALL {
            return Ok(());
        }
        self.check_odd_number(number, place().into())
    }

    #[cold]
    fn check_odd_number(&self, number: f64, place: Vec<u64>) -> Result<()> {
        let place = place.iter().map(u64::to_string).collect::<Vec<_>>().join(",");
        if number.is_nan() {
            refuse!("cell {place} is NaN; write inf for a wall");
        }
        if !matches!(self.asked, Some(Values::Walls | Values::Free)) {
            refuse!(
                "cell {place} is negative ({number}), which a cost cannot be; write inf for a wall, \
                 or pass --values walls if every number but 0 is a wall"
            );
        }
        Ok(())
    }

    pub fn reading(&self) -> Result<Reading> {
        const CHOICES: &str = "pass --values walls (0 is free, the rest are walls), --values free \
                               (the reverse) or --values costs (numbers are costs, 0 is a wall)";
        Ok(match (self.asked, self.zero, self.other) {
            (_, false, None) if !self.one => Reading::Symbols,
            (Some(values), _, _) => Reading::Numbers(values),
            (None, true, None) => Reading::Numbers(Values::Walls),
            (None, false, Some(_)) => Reading::Numbers(Values::Costs),
            (None, false, None) => {
                refuse!("the only number is 1, which may be a wall or a cost; {CHOICES}")
            }
            (None, true, Some(other)) => {
                refuse!("the map holds 0 and {other}, so 0 may be free or a wall; {CHOICES}")
            }
        })
    }
}

/// Builds a grid from cells in row order.
pub(crate) fn build_grid(
    (width, height): (u32, u32),
    cells: impl Iterator<Item = Written>,
    reading: Reading,
    rules: Rules,
) -> Result<Grid> {
    let values = reading.values();
    let costs = cells.map(|cell| cell.cost(values));
    Ok(match values {
        Values::Costs => Grid::from_costs(width, height, costs, rules)?,
        _ => Grid::from_walls(width, height, costs.map(f64::is_infinite), rules)?,
    })
}
