//! The keywords that say who moves on a map, and how.

use pathstar::{Moves, Rules, WorldMoves, WorldOptions};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::Raise;
use crate::keywords::{self, Keywords, Options, Value};

/// The rules of movement and the robot. They share the keyword `moves`.
#[derive(Clone, Default)]
pub struct Movement {
    pub rules: Rules,
    pub world: WorldOptions,
}

/// The value of `moves`, which may be a word of either kind, or of both.
#[derive(Default)]
struct EitherMoves(Option<Moves>, Option<WorldMoves>);

impl Value for EitherMoves {
    fn convert(value: &Bound<'_, PyAny>) -> Option<Self> {
        let moves = Self(keywords::word(value), keywords::word(value));
        (moves.0.is_some() || moves.1.is_some()).then_some(moves)
    }

    fn expected() -> String {
        format!("{} or, in 3D, 26, 18, 6", Moves::expected())
    }
}

impl Options for Movement {
    fn read(&mut self, given: &mut Keywords) -> PyResult<()> {
        let (Self { rules, world }, mut moves) = (self, EitherMoves::default());
        given.read("moves", &mut moves)?;
        (rules.moves, world.moves) = (moves.0.unwrap_or_default(), moves.1);
        given.read("corners", &mut rules.corners)?;
        given.read("diagonal_cost", &mut rules.diagonal_cost)?;
        given.read("wrap", &mut rules.wrap)?;
        given.read("hex_layout", &mut rules.hex_layout)?;
        given.read("radius", &mut world.radius)?;
        given.read("clearance", &mut world.clearance)?;
        given.read("inflation_radius", &mut world.inflation_radius)?;
        given.read("cost_scaling", &mut world.cost_scaling)?;
        given.read("unknown", &mut world.unknown)?;
        given.read("resolution", &mut world.resolution)?;
        given.read("geographic", &mut world.geographic)?;
        given.read("bounds", &mut world.bounds)?;
        given.read("ceiling", &mut world.ceiling)?;
        given.read("climb_cost", &mut world.climb_cost)
    }
}

impl Movement {
    pub fn is_any_angle(&self) -> bool {
        self.world.moves == Some(WorldMoves::Any)
    }

    /// A plain grid as this robot may use it.
    pub fn fit(&self, py: Python<'_>, grid: pathstar::Grid) -> PyResult<pathstar::Grid> {
        py.detach(|| grid.for_robot(&self.world)).map_err(Raise::raise)
    }

    /// The keywords that give this. Pickles hold them, so none may be left out.
    pub fn keywords<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (keywords, world) = (keywords::of_rules(py, self.rules)?, &self.world);
        keywords.set_item("moves", world.moves.map(WorldMoves::name))?;
        keywords.set_item("radius", world.radius)?;
        keywords.set_item("clearance", world.clearance.map(|word| word.name()))?;
        keywords.set_item("inflation_radius", world.inflation_radius)?;
        keywords.set_item("cost_scaling", world.cost_scaling)?;
        keywords.set_item("unknown", world.unknown.map(|word| word.name()))?;
        keywords.set_item("resolution", world.resolution)?;
        keywords.set_item("geographic", world.geographic)?;
        keywords.set_item("bounds", world.bounds)?;
        keywords.set_item("ceiling", world.ceiling)?;
        keywords.set_item("climb_cost", world.climb_cost)?;
        Ok(keywords)
    }
}
