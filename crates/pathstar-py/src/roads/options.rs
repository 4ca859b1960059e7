//! The arguments of a query on roads. `pathstar._roads` brings each into one plain form first.

use std::path::PathBuf;

use numpy::PyReadonlyArray2;
use pathstar::io::Source;
use pathstar::roads::{Area, LonLat, NewSpeed, RoadClass, RoadOptions, Stretch};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

use crate::errors::{CostError, PointError, Raise};
use crate::keywords::{self, Keywords, Options};

#[derive(Default)]
pub struct RoadKeywords(pub RoadOptions);

impl Options for RoadKeywords {
    fn read(&mut self, given: &mut Keywords) -> PyResult<()> {
        let RoadOptions { search, prefer, snap, avoid, turn_at_via, .. } = &mut self.0;
        given.read("prefer", prefer)?;
        given.read("snap", snap)?;
        given.read("turn_at_via", turn_at_via)?;
        each(given, "avoid", "listed", |class| {
            keywords::value::<RoadClass>("avoid", class).map(|class| avoid.classes.push(class))
        })?;
        each(given, "avoid_way", "listed", |way| way.extract().map(|way| avoid.ways.push(way)))?;
        each(given, "avoid_area", "areas", |area| {
            read_areas(area).map(|it| avoid.areas.extend(it))
        })?;
        search.read(given)
    }
}

/// Calls `add` with each item of the list that the helper `lister` makes of a keyword's value.
fn each(
    given: &mut Keywords,
    name: &'static str,
    lister: &str,
    mut add: impl FnMut(&Bound<'_, PyAny>) -> PyResult<()>,
) -> PyResult<()> {
    let mut value = None::<Py<PyAny>>;
    given.read(name, &mut value)?;
    let Some(value) = value else { return Ok(()) };
    Python::attach(|py| helper(py, lister, (value,))?.try_iter()?.try_for_each(|item| add(&item?)))
}

/// A box, GeoJSON as bytes, or a file.
fn read_areas(area: &Bound<'_, PyAny>) -> PyResult<Vec<Area>> {
    let source = if let Ok(bytes) = area.cast::<pyo3::types::PyBytes>() {
        Source::from_bytes("avoid_area", bytes.as_bytes().to_vec())
    } else if let Ok([west, south, east, north]) = area.extract::<[f64; 4]>() {
        return Ok(vec![Area::rectangle([west, south], [east, north]).map_err(Raise::raise)?]);
    } else {
        Source::open(keywords::value::<PathBuf>("avoid_area", area)?).map_err(Raise::raise)?
    };
    source.road_areas().map_err(Raise::raise)
}

pub fn helper<'py>(
    py: Python<'py>,
    name: &str,
    args: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    py.import("pathstar._roads")?.call_method1(name, args)
}

pub fn point(given: &Bound<'_, PyAny>) -> PyResult<LonLat> {
    given.extract().or_else(|_| match points(given)?[..] {
        [point] => Ok(point),
        _ => Err(PointError::new_err("expected one point, as (lon, lat)")),
    })
}

pub fn points(given: &Bound<'_, PyAny>) -> PyResult<Vec<LonLat>> {
    let array: PyReadonlyArray2<f64> = helper(given.py(), "points", (given,))?.extract()?;
    Ok(array.as_array().rows().into_iter().map(|row| [row[0], row[1]]).collect())
}

pub fn speeds(given: &Bound<'_, PyAny>) -> PyResult<Vec<NewSpeed>> {
    if let Ok(path) = given.extract::<PathBuf>() {
        return Source::open(path).and_then(|source| source.road_speeds()).map_err(Raise::raise);
    }
    let speed = |item: PyResult<Bound<PyAny>>| {
        let (key, speed): (Bound<PyAny>, f64) = item?.extract()?;
        let nodes = key.extract().map(|(from, to)| Stretch::Nodes(from, to));
        let stretch = nodes.or_else(|_| key.extract().map(Stretch::Way))?;
        NewSpeed::new(stretch, speed).map_err(|error| CostError::new_err(error.to_string()))
    };
    given.call_method0("items")?.try_iter()?.map(speed).collect()
}
