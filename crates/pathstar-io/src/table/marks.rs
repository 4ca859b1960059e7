//! Numbers in tables, whose decimal mark may be a point or a comma.
//!
//! Between semicolons or tabs, `1,200` and `1.200` could each be about one or over a thousand. If
//! the mark is unusual for the table, some number such as `1,2` must settle it. Nothing can, if the
//! other mark is decimal there.

use std::cell::{Cell, OnceCell};

use crate::error::quoted;
use crate::text::number as parse;
use crate::{Error, Result};

/// Reads the numbers of one table, and remembers how they use each mark.
#[derive(Default)]
pub(crate) struct Numbers {
    separator: u8,
    point: Mark,
    comma: Mark,
}

#[derive(Default)]
struct Mark {
    /// The line and text of the first number whose mark could separate thousands.
    doubtful: OnceCell<(u64, String)>,
    surely_decimal: Cell<bool>,
}

impl Numbers {
    pub fn between(separator: u8) -> Self {
        Numbers { separator, ..Numbers::default() }
    }

    /// A number that `is_small`, such as a longitude, cannot be one of thousands.
    pub fn parse(&self, field: &str, line: u64, is_small: bool) -> Option<f64> {
        let marked = matches!(self.separator, b';' | b'\t').then(|| field.split_once(['.', ',']));
        let Some((whole, fraction)) = marked.flatten() else { return parse(field) };
        let (number, mark) = match field.as_bytes()[whole.len()] {
            b'.' => (parse(field)?, &self.point),
            _ => (parse(&field.replacen(',', ".", 1))?, &self.comma),
        };
        if !is_small && fraction.len() == 3 && (1.0..1000.0).contains(&number.abs()) {
            mark.doubtful.get_or_init(|| (line, quoted(field)));
        } else {
            mark.surely_decimal.set(true);
        }
        Some(number)
    }

    /// Once the table has been read, refuses it if a mark may have separated thousands.
    pub fn check(&self) -> Result<()> {
        let marks = [(&self.point, &self.comma, b';'), (&self.comma, &self.point, b'\t')];
        for (mark, other, unusual_between) in marks {
            if let Some((line, number)) = mark.doubtful.get()
                && (other.surely_decimal.get()
                    || self.separator == unusual_between && !mark.surely_decimal.get())
            {
                let message = format!(
                    "{number} may be a decimal or a number of thousands; save the table with commas \
                     between cells, decimal points and no thousands separators"
                );
                return Err(Error::invalid(message).on_line(*line));
            }
        }
        Ok(())
    }
}
