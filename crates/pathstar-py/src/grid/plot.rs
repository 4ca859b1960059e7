//! A scene in the form that `pathstar._plot` draws.

use pathstar::draw::Scene;
use pyo3::prelude::*;

type Place = (f64, f64);

/// Places are `(x, y)`, with cells a unit apart.
#[derive(IntoPyObject)]
pub struct Sketch {
    /// The name of each line's ink, and its points.
    strokes: Vec<(&'static str, Vec<Place>)>,
    starts: Vec<Place>,
    goals: Vec<Place>,
    /// The centres of the first two cells of the first two rows, and the corners about a centre.
    hexagons: Option<([Place; 4], Vec<Place>)>,
    /// The height of a unit of y over the width of a unit of x.
    aspect: f64,
}

impl From<Scene<'_>> for Sketch {
    fn from(scene: Scene<'_>) -> Self {
        let (lattice, (starts, goals)) = (scene.lattice(), scene.markers());
        let centres = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|cell| lattice.centre(cell.into()));
        let (across, down) = lattice.stretch();
        Self {
            strokes: scene
                .strokes()
                .into_iter()
                .map(|line| (line.ink.name(), line.points))
                .collect(),
            starts,
            goals,
            hexagons: lattice.is_hex().then(|| (centres, lattice.corners((0.0, 0.0)))),
            aspect: down / across,
        }
    }
}
