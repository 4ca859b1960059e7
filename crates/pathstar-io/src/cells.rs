//! Gathers the cells of a typed map, row by row, until its size and its reading are known.
//!
//! A cell takes one byte, an index into a palette, for as long as the map has at most 256
//! different values. Only a richer map takes eight bytes a cell.

use pathstar_grid::{Cell, MAX_CELLS, MAX_SIDE, check_size};

use crate::error::{quoted, refuse};
use crate::values::{Survey, Written, build_grid};
use crate::{Format, GridMap, LoadOptions, Result};

const NO_LABELS: &str =
    " A grid has no title, header row or index column, and a graph's header has from,to.";

pub(crate) struct Cells<'a> {
    options: &'a LoadOptions,
    survey: Survey,
    store: Store,
    width: Option<u64>,
    x: u64,
    y: u64,
    /// The map has at least this many rows.
    least_rows: u64,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
}

impl<'a> Cells<'a> {
    /// `count_rows` is asked only if the text could hold too many cells, so that such a map is
    /// refused at its first row.
    pub fn new(text: &str, count_rows: fn(&str) -> usize, options: &'a LoadOptions) -> Self {
        Cells {
            options,
            survey: Survey::new(options.values),
            store: Store::new(),
            width: None,
            x: 0,
            y: 0,
            least_rows: if text.len() as u64 > MAX_CELLS { count_rows(text) as u64 } else { 0 },
            starts: Vec::new(),
            goals: Vec::new(),
        }
    }

    #[inline]
    pub fn push(&mut self, cell: Written) -> Result<()> {
        if !self.store.push_if_familiar(cell) {
            self.survey.note(cell, || [self.x, self.y])?;
            self.store.push(cell);
        }
        self.x += 1;
        if self.x > MAX_SIDE {
            check_size(self.x, 1)?;
        }
        Ok(())
    }

    /// Adds a cell written as a symbol, a number, `true` or `false`.
    #[inline]
    pub fn push_field(&mut self, field: &str, parse: impl Fn(&str) -> Option<f64>) -> Result<()> {
        let cell = match field.as_bytes() {
            &[symbol] => self.symbol(symbol),
            _ => word(field, parse),
        };
        match cell {
            Some(cell) => self.push(cell),
            None => self.refuse_field(field),
        }
    }

    /// Adds cells of one character each.
    pub fn push_symbols(&mut self, symbols: &str) -> Result<()> {
        for (at, symbol) in symbols.bytes().enumerate() {
            match self.symbol(symbol) {
                Some(cell) => self.push(cell)?,
                None => {
                    return self.refuse_field(&symbols[at..].chars().take(1).collect::<String>());
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn symbol(&mut self, symbol: u8) -> Option<Written> {
        // A table, because a branch between floor and wall is mispredicted on cluttered maps.
        const PLAIN: [Option<Written>; 256] = {
            let mut cells = [None; 256];
            cells[b'.' as usize] = Some(Written::FREE);
            cells[b'#' as usize] = Some(Written::WALL);
            let mut digit = 0;
            while digit < 10 {
                cells[b'0' as usize + digit] = Some(Written((digit as f64).to_bits()));
                digit += 1;
            }
            cells
        };
        PLAIN[symbol as usize].or_else(|| {
            let marks = match symbol {
                b'S' | b's' => &mut self.starts,
                b'G' | b'g' => &mut self.goals,
                _ => return None,
            };
            marks.push(Cell { x: self.x as u32, y: self.y as u32 });
            Some(Written::FREE)
        })
    }

    #[cold]
    fn refuse_field(&self, field: &str) -> Result<()> {
        let (x, y) = (self.x, self.y);
        let found = if field.is_empty() { "empty".to_owned() } else { quoted(field) };
        let hint = if y == 0 { NO_LABELS } else { "" };
        refuse!(
            "cell {x},{y} is {found}. Write . for free, # for a wall, S, G, a number or inf.{hint}"
        )
    }

    pub fn end_row(&mut self) -> Result<()> {
        let width = *self.width.get_or_insert(self.x);
        if self.x != width {
            let hint = if self.y == 1 { NO_LABELS } else { "" };
            refuse!("this row has {} cells, but the first row has {width}.{hint}", self.x);
        }
        (self.x, self.y) = (0, self.y + 1);
        check_size(width, self.y.max(self.least_rows))?;
        Ok(())
    }

    /// The length of the rows so far.
    pub fn width(&self) -> u64 {
        self.width.unwrap_or(0)
    }

    pub fn finish(self, format: Format) -> Result<GridMap> {
        let Some(width) = self.width else { refuse!("the map is empty") };
        let size = check_size(width, self.y)?;
        let reading = self.survey.reading()?;
        let Store { palette, indexes, overflow, .. } = self.store;
        let cells = indexes.into_iter().map(|index| palette[index as usize]).chain(overflow);
        let grid = build_grid(size, cells, reading, self.options.rules)?;
        Ok(GridMap { grid, format, reading, starts: self.starts, goals: self.goals })
    }
}

/// Reads a cell of several characters.
pub(crate) fn word(field: &str, parse: impl Fn(&str) -> Option<f64>) -> Option<Written> {
    let number = parse(field)
        .or_else(|| field.eq_ignore_ascii_case("true").then_some(1.0))
        .or_else(|| field.eq_ignore_ascii_case("false").then_some(0.0))?;
    Some(Written::number(number))
}

/// The cells are `indexes` into the palette, followed by `overflow` once the palette has run out.
struct Store {
    palette: Vec<Written>,
    /// By a hash of the value, where in the palette it probably is.
    guesses: [u8; 4096],
    indexes: Vec<u8>,
    overflow: Vec<Written>,
}

impl Store {
    fn new() -> Self {
        Store { palette: Vec::new(), guesses: [0; 4096], indexes: Vec::new(), overflow: Vec::new() }
    }

    fn hash(cell: Written) -> usize {
        ((cell.0 ^ (cell.0 >> 32)).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 52) as usize
    }

    #[inline]
    fn push_if_familiar(&mut self, cell: Written) -> bool {
        let guess = self.guesses[Self::hash(cell)];
        let familiar = self.overflow.is_empty() && self.palette.get(guess as usize) == Some(&cell);
        if familiar {
            self.indexes.push(guess);
        }
        familiar
    }

    fn push(&mut self, cell: Written) {
        if self.overflow.is_empty() {
            let known = self.palette.iter().position(|&other| other == cell);
            if let Ok(index) = u8::try_from(known.unwrap_or(self.palette.len())) {
                self.palette.extend(known.is_none().then_some(cell));
                self.guesses[Self::hash(cell)] = index;
                return self.indexes.push(index);
            }
        }
        self.overflow.push(cell);
    }
}
