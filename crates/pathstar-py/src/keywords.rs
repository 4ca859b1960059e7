//! Every keyword argument, and how Python values become options.
//!
//! Functions take `**options` and call [`parse`]. A call without keywords builds no dictionary, so
//! keywords cost nothing until they are used. `None` stands for the default.

use std::path::PathBuf;
use std::time::Duration;

use pathstar::io::{Kind, LoadOptions, Values};
use pathstar::{
    Algorithm, Cell, Clearance, Corners, Direction, GridOptions, Heuristic, HexLayout, Moves,
    Rules, SearchOptions, Unknown, Wrap,
};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBool, PyDict};

use crate::batch::{BatchOptions, Threads};
use crate::errors::OptionError;
use crate::grid::Points;
use crate::interrupt::Stoppable;
use crate::robots::Movement;

/// Options that keywords set.
pub trait Options: Default {
    fn read(&mut self, given: &mut Keywords) -> PyResult<()>;
}

/// The keywords that give these rules. Pickles hold them, so no rule may be left out.
pub fn of_rules(py: Python<'_>, rules: Rules) -> PyResult<Bound<'_, PyDict>> {
    let Rules { moves, corners, diagonal_cost, wrap, hex_layout } = rules;
    let keywords = PyDict::new(py);
    match moves.name().parse::<u8>() {
        Ok(count) => keywords.set_item("moves", count)?,
        Err(_) => keywords.set_item("moves", moves.name())?,
    }
    keywords.set_item("corners", corners.name())?;
    keywords.set_item("diagonal_cost", diagonal_cost)?;
    keywords.set_item("wrap", wrap.name())?;
    keywords.set_item("hex_layout", hex_layout.name())?;
    Ok(keywords)
}

impl Options for LoadOptions {
    fn read(&mut self, given: &mut Keywords) -> PyResult<()> {
        given.read("values", &mut self.values)?;
        given.read("kind", &mut self.kind)?;
        given.read("undirected", &mut self.graph.undirected)?;
        given.read("nodes", &mut self.graph.nodes)?;
        given.read("cost_column", &mut self.graph.cost_column)?;
        given.read("profile", &mut self.roads.profile)?;
        given.read("speeds", &mut self.roads.speeds)?;
        given.read("unweighted", &mut self.graph.unweighted)?;
        for option in ["moves", "corners", "diagonal-cost", "wrap", "hex-layout"] {
            if given.has(&option.replace('-', "_")) {
                self.stated_rules.push(option);
            }
        }
        let mut movement = Movement::default();
        movement.read(given)?;
        if movement.is_any_angle() {
            self.stated_rules.retain(|&option| option != "moves");
        }
        (self.rules, self.world) = (movement.rules, movement.world);
        Ok(())
    }
}

impl Options for SearchOptions {
    fn read(&mut self, given: &mut Keywords) -> PyResult<()> {
        given.read("algorithm", &mut self.algorithm)?;
        given.read("weight", &mut self.weight)?;
        given.read("max_cost", &mut self.limits.max_cost)?;
        given.read("max_expansions", &mut self.limits.max_expansions)?;
        given.read("max_memory", &mut self.limits.max_memory)?;
        given.read("timeout", &mut self.limits.timeout)
    }
}

impl Options for GridOptions {
    fn read(&mut self, given: &mut Keywords) -> PyResult<()> {
        given.read("heuristic", &mut self.heuristic)?;
        given.read("waypoints", &mut self.waypoints)?;
        given.read("partial", &mut self.partial)?;
        given.read("snap", &mut self.snap)?;
        given.read("size", &mut self.size)?;
        given.read("terrain_costs", &mut self.terrain_costs)?;
        given.read("blocked", &mut self.blocked)?;
        given.read("turn_cost", &mut self.turn_cost)?;
        given.read("straightest", &mut self.straightest)?;
        given.read("smooth", &mut self.smooth)?;
        self.search.read(given)
    }
}

impl Options for BatchOptions {
    fn read(&mut self, given: &mut Keywords) -> PyResult<()> {
        given.read("threads", &mut self.threads)?;
        given.read("paths", &mut self.paths)
    }
}

impl Options for Threads {
    fn read(&mut self, given: &mut Keywords) -> PyResult<()> {
        given.read("threads", &mut self.0.threads)
    }
}

impl<A: Options, B: Options> Options for (A, B) {
    fn read(&mut self, given: &mut Keywords) -> PyResult<()> {
        self.0.read(given)?;
        self.1.read(given)
    }
}

/// The options that a call of `function` asks for. A keyword that they do not read is an error.
pub fn parse<T: Options>(function: &str, keywords: Option<&Bound<'_, PyDict>>) -> PyResult<T> {
    let mut options = T::default();
    let Some(keywords) = keywords else { return Ok(options) };
    let unread = keywords.iter().map(|(name, value)| Ok((name.extract()?, value)));
    let unread = unread.collect::<PyResult<_>>()?;
    let mut given = Keywords { unread, known: Vec::with_capacity(32) };
    options.read(&mut given)?;
    match given.unread.first() {
        None => Ok(options),
        Some((name, _)) => Err(PyTypeError::new_err(format!(
            "{function}() got an unexpected keyword argument {:?}; its options are {}",
            &**name,
            given.known.join(", ")
        ))),
    }
}

/// The options of one query on cells, which Ctrl-C stops.
pub fn query(function: &str, keywords: Option<&Bound<'_, PyDict>>) -> PyResult<GridOptions> {
    parse(function, keywords).map(Stoppable::interruptible)
}

/// The keywords of one call.
pub struct Keywords<'py> {
    unread: Vec<(PyBackedStr, Bound<'py, PyAny>)>,
    known: Vec<&'static str>,
}

impl Keywords<'_> {
    /// Whether the keyword was given a value, and is still to be read.
    fn has(&self, name: &str) -> bool {
        self.unread.iter().any(|(given, value)| &**given == name && !value.is_none())
    }

    /// Sets `option`, if the keyword was given.
    #[inline]
    pub fn read<T: Value>(&mut self, name: &'static str, option: &mut T) -> PyResult<()> {
        self.known.push(name);
        if let Some(index) = self.unread.iter().position(|(given, _)| &**given == name) {
            let (_, value) = self.unread.swap_remove(index);
            if !value.is_none() {
                *option = self::value(name, &value)?;
            }
        }
        Ok(())
    }
}

/// The value of the option or argument with this name.
pub fn value<T: Value>(name: &str, value: &Bound<'_, PyAny>) -> PyResult<T> {
    T::convert(value).ok_or_else(|| {
        let given = format!("{value:?}");
        OptionError::new_err(format!("{name} must be {}, not {given:.200}", T::expected()))
    })
}

/// The type of an option.
pub trait Value: Sized {
    fn convert(value: &Bound<'_, PyAny>) -> Option<Self>;

    /// What converts, to follow "must be".
    fn expected() -> String;
}

impl<T: Value> Value for Option<T> {
    fn convert(value: &Bound<'_, PyAny>) -> Option<Self> {
        T::convert(value).map(Some)
    }

    fn expected() -> String {
        T::expected()
    }
}

macro_rules! values {
    ($($type:ty: $expected:expr => $convert:expr;)*) => {$(
        impl Value for $type {
            fn convert(value: &Bound<'_, PyAny>) -> Option<Self> {
                $convert(value)
            }

            fn expected() -> String {
                $expected.into()
            }
        }
    )*};
}

values! {
    bool: "True or False" => flag;
    f64: "a number" => number;
    u64: "a whole number, zero or more" => count;
    usize: "a whole number, zero or more" => |value| count(value)?.try_into().ok();
    String: "a string" => |value: &Bound<PyAny>| value.extract().ok();
    PathBuf: "a file's path" => |value: &Bound<PyAny>| value.extract().ok();
    Py<PyAny>: "anything" => |value: &Bound<PyAny>| Some(value.clone().unbind());
    Moves: format!("one of {}, any", Moves::NAMES.join(", ")) => word;
    Vec<Cell>: "cells of the map, each two integers (y, x)" => cells;
    Vec<(u8, f64)>: "a dict from terrain classes, 1 to 255, to costs" => terrain_costs;
    u32: "a whole number, zero or more" => |value| count(value)?.try_into().ok();
    [f64; 4]: "the least x and y, then the greatest" => |value: &Bound<PyAny>| value.extract().ok();
    Duration: "seconds, zero or more" => seconds;
}

macro_rules! words {
    ($($type:ty),*) => {
        values! { $($type: format!("one of {}", <$type>::NAMES.join(", ")) => word;)* }
    };
}

words!(pathstar::roads::Prefer, pathstar::roads::RoadClass);
words!(Clearance, Unknown);
words!(Algorithm, Corners, Heuristic, Kind, Direction, HexLayout, Values, Wrap);

fn flag(value: &Bound<'_, PyAny>) -> Option<bool> {
    value.extract().ok()
}

fn number(value: &Bound<'_, PyAny>) -> Option<f64> {
    value.extract().ok().filter(|_| !value.is_instance_of::<PyBool>())
}

/// People write a million as `1e6`, and no limit as `inf`.
fn count(value: &Bound<'_, PyAny>) -> Option<u64> {
    number(value).filter(|&count| count >= 0.0 && count == count.floor()).map(|count| count as u64)
}

fn cells(value: &Bound<'_, PyAny>) -> Option<Vec<Cell>> {
    Points::read("cells", value).ok()?.unchecked()
}

fn terrain_costs(value: &Bound<'_, PyAny>) -> Option<Vec<(u8, f64)>> {
    let entry = |(class, cost): (Bound<PyAny>, Bound<PyAny>)| {
        Some((count(&class)?.try_into().ok()?, number(&cost)?))
    };
    value.cast::<PyDict>().ok()?.iter().map(entry).collect()
}

fn seconds(value: &Bound<'_, PyAny>) -> Option<Duration> {
    let seconds = number(value).filter(|&seconds| seconds >= 0.0)?;
    Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// Some words are numbers, as in `moves=4`.
pub fn word<T: std::str::FromStr>(value: &Bound<'_, PyAny>) -> Option<T> {
    match value.cast::<pyo3::types::PyString>() {
        Ok(word) => word.to_str().ok()?.parse().ok(),
        Err(_) => value.extract::<u8>().ok()?.to_string().parse().ok(),
    }
}
