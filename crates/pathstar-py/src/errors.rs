//! The library's errors as Python exceptions, with points in index order and options as keywords.

use pathstar::io::{self, Cause, Values};
use pathstar::{GraphError, GridError, SearchError, VoxelError, WorldError};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::{PyErr, PyResult, import_exception};

import_exception!(pathstar._errors, CostError);
import_exception!(pathstar._errors, FormatError);
import_exception!(pathstar._errors, MapError);
import_exception!(pathstar._errors, NodeError);
import_exception!(pathstar._errors, OptionError);
import_exception!(pathstar._errors, OutsideError);
import_exception!(pathstar._errors, PointError);

/// An error of the library's that Python can raise.
pub trait Raise {
    fn raise(self) -> PyErr;
}

impl Raise for SearchError {
    #[cold]
    fn raise(self) -> PyErr {
        match self {
            Self::Negative(_) | Self::NotANumber | Self::Overflow(_) => {
                CostError::new_err(self.to_string())
            }
            Self::Threads(_) => PyRuntimeError::new_err(self.to_string()),
            Self::BadOption { option, expected, value } => {
                let option = option.replace('-', "_");
                OptionError::new_err(format!("{option} must be {expected}, not {value}"))
            }
            Self::Conflict { first, second, reason } => {
                let conflict = Self::conflict(as_keyword(&first), as_keyword(&second), reason);
                OptionError::new_err(in_python_terms(&conflict.to_string()))
            }
            _ => OptionError::new_err(self.to_string()),
        }
    }
}

/// A choice starts with its option's name, in which Python has underscores for hyphens.
fn as_keyword(choice: &str) -> String {
    let (name, rest) = choice.split_at(choice.find(' ').unwrap_or(choice.len()));
    if name == "one-way" { choice.to_owned() } else { name.replace('-', "_") + rest }
}

impl Raise for GridError {
    #[cold]
    fn raise(self) -> PyErr {
        match self {
            Self::Search(error) => error.raise(),
            Self::BadCost { cell, value } => {
                CostError::new_err(bad_cost((cell.y as usize, cell.x as usize), value))
            }
            Self::Outside { x, y, width, height, fits_swapped } => {
                let hint = if x < 0 || y < 0 {
                    "; a negative index does not count from the end"
                } else if fits_swapped {
                    "; it would fit with the axes swapped (the order is [y, x]: row, column)"
                } else {
                    ""
                };
                OutsideError::new_err(format!(
                    "[{y}, {x}] is outside the map, whose shape is ({height}, {width}){hint}"
                ))
            }
            Self::NotNeighbours { a, b } => PointError::new_err(format!(
                "cells [{}, {}] and [{}, {}] share no side, so no wall can stand between them",
                a.y, a.x, b.y, b.x
            )),
            Self::NoEnds => PointError::new_err(self.to_string()),
            _ => MapError::new_err(self.to_string()),
        }
    }
}

impl Raise for VoxelError {
    #[cold]
    fn raise(self) -> PyErr {
        match self {
            Self::Search(error) => error.raise(),
            Self::BadCost { voxel: at, value } => CostError::new_err(format!(
                "voxel [{}, {}, {}] has a cost that is {}",
                at.z,
                at.y,
                at.x,
                GridError::cost_fault(value)
            )),
            Self::Outside { point: [x, y, z], size: [width, height, depth], fits_swapped } => {
                let hint = "; it would fit with the axes swapped (the order is [z, y, x])";
                OutsideError::new_err(format!(
                    "[{z}, {y}, {x}] is outside the map, whose shape is ({depth}, {height}, {width}){}",
                    if fits_swapped { hint } else { "" }
                ))
            }
            Self::NoEnds => PointError::new_err(self.to_string()),
            _ => MapError::new_err(self.to_string()),
        }
    }
}

impl Raise for WorldError {
    #[cold]
    fn raise(self) -> PyErr {
        match self {
            Self::Search(error) => error.raise(),
            Self::Grid(error) => error.raise(),
            Self::Voxels(error) => error.raise(),
            Self::Outside { .. } => OutsideError::new_err(self.to_string()),
            Self::Missing { .. } => OptionError::new_err(in_python_terms(&self.to_string())),
            _ => MapError::new_err(in_python_terms(&self.to_string())),
        }
    }
}

impl Raise for GraphError {
    #[cold]
    fn raise(self) -> PyErr {
        match self {
            Self::Search(error) => error.raise(),
            Self::BadCost { .. } | Self::BadEstimate { .. } => CostError::new_err(self.to_string()),
            Self::UnknownName(_)
            | Self::NoSuchNode { .. }
            | Self::NoSuchEdge { .. }
            | Self::NoEnds => NodeError::new_err(self.to_string()),
            _ => MapError::new_err(self.to_string()),
        }
    }
}

/// For calling a class whose constructors have names.
pub fn made_by(constructors: &str) -> PyErr {
    PyTypeError::new_err(format!("to make a map, use {constructors} or pathstar.load"))
}

/// Checks the `copy` that NumPy gives to `__array__`.
pub fn require_copy(copy: Option<bool>) -> PyResult<()> {
    match copy {
        Some(false) => Err(PyValueError::new_err("a grid's costs cannot be read without a copy")),
        _ => Ok(()),
    }
}

pub fn bad_cost((y, x): (usize, usize), value: f64) -> String {
    format!("cell [{y}, {x}] has a cost that is {}", GridError::cost_fault(value))
}

impl Raise for io::Error {
    fn raise(self) -> PyErr {
        match self.cause {
            Cause::Options(error) => error.raise(),
            // Given a number, `OSError` picks its subclass, such as `FileNotFoundError`.
            Cause::Io(ref error) => match error.raw_os_error() {
                Some(number) if cfg!(unix) => {
                    let text = error.to_string().replace(&format!(" (os error {number})"), "");
                    PyOSError::new_err((number, text, self.file))
                }
                _ => std::io::Error::new(error.kind(), self.to_string()).into(),
            },
            Cause::Invalid(ref message) => {
                let cause = Cause::Invalid(in_python_terms(message));
                FormatError::new_err(Self { cause, ..self }.to_string())
            }
        }
    }
}

/// The library speaks of `cell x,y` and `--values walls`, as the command line does.
fn in_python_terms(message: &str) -> String {
    let swapped = || {
        let (point, rest) = message.strip_prefix("cell ")?.split_once(' ')?;
        point.split_once(',').map(|(x, y)| format!("cell [{y}, {x}] {rest}"))
    };
    let mut message = swapped().unwrap_or_else(|| message.to_owned());
    for word in Values::NAMES {
        message = message.replace(&format!("--values {word}"), &format!("values={word:?}"));
    }
    for flag in ["geographic", "smooth", "undirected", "unweighted"] {
        message = message.replace(&format!("--{flag}"), &format!("{flag}=True"));
    }
    let word = |word: &str| match word.strip_prefix("--") {
        Some(option) => option.replace('-', "_"),
        None => word.to_owned(),
    };
    Vec::from_iter(message.split(' ').map(word)).join(" ")
}
