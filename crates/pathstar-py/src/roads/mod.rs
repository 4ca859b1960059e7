//! The `Roads` class: a road map from OpenStreetMap.

mod options;
mod pickling;
mod route;

use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use pathstar::io::{self, LoadOptions, Map, Source, write_atomically, write_roads};
use pathstar::roads::{CREDIT, Prefer, RoadError, RoadMap, RoadOptions, RoadTable, Stop};
use pathstar::{PrepareOptions, Status};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use self::options::{RoadKeywords, helper, point, points};
pub use self::route::RoadRoute;
use crate::batch::{BatchOptions, Threads};
use crate::errors::{FormatError, MapError, OptionError, OutsideError, Raise};
use crate::prepare::SavePath;
use crate::shared::Shared;
use crate::{interrupt, keywords, pickle};

/// OpenStreetMap's roads under one profile, as `load` reads them. Points are `(lon, lat)`.
///
/// >>> roads = pathstar.load("examples/maps/village.osm", profile="bike")
/// >>> round(roads.find((8.0, 49.0), (8.004, 49.002)).distance)
/// 514
#[pyclass(module = "pathstar", frozen)]
pub struct Roads {
    map: Shared<RoadMap>,
}

impl Roads {
    pub fn new(py: Python<'_>, roads: io::Roads) -> PyResult<Self> {
        helper(py, "warn_of_unmatched", (roads.unmatched_speeds,))?;
        Ok(Self { map: Shared::new(roads.map) })
    }

    /// Many queries repay a hierarchy.
    fn prepare_for(&self, py: Python<'_>, queries: usize) -> PyResult<()> {
        const REPAYING_QUERIES: usize = 50;
        let is_due = queries >= REPAYING_QUERIES && !self.prepared(py)?;
        if is_due { self.prepare(py) } else { Ok(()) }
    }

    fn tabulate(
        &self,
        sources: &Bound<'_, PyAny>,
        targets: Option<&Bound<'_, PyAny>>,
        mut options: RoadOptions,
        batch: BatchOptions,
    ) -> PyResult<RoadTable> {
        let py = sources.py();
        let stops =
            |given| Ok::<_, PyErr>(Vec::from_iter(points(given)?.into_iter().map(Stop::from)));
        let (sources, targets) = (stops(sources)?, stops(targets.unwrap_or(sources))?);
        self.prepare_for(py, sources.len())?;
        let table = self.map.read(py, |map| {
            batch.run(sources.len(), |batch, cancel| {
                options.search.limits.cancel = Some(cancel);
                map.table_in_parallel(&sources, &targets, &options, batch)
            })
        })?;
        match table.status {
            Status::Found => Ok(table),
            _ => Err(OptionError::new_err("a limit stopped the table before it was full")),
        }
    }
}

#[pymethods]
impl Roads {
    /// The best legal route from `start` to `goal`, by way of the points of `via` in their order.
    ///
    /// It takes the keywords of `RoadOptions`. Without a path, the route is false.
    ///
    /// >>> roads = pathstar.load("examples/maps/village.osm")
    /// >>> roads.find((8.0, 49.0), (8.004, 49.002), prefer="shortest").status
    /// 'found'
    #[pyo3(signature = (start, goal, via = None, **options))]
    fn find(
        &self,
        start: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
        via: Option<&Bound<'_, PyAny>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<RoadRoute> {
        let RoadKeywords(mut options) = keywords::parse("find", options)?;
        options.search.limits.cancel = Some(interrupt::CANCEL.clone());
        let via = via.map(points).transpose()?.unwrap_or_default();
        let stops = Vec::from_iter(
            [point(start)?].into_iter().chain(via).chain([point(goal)?]).map(Stop::from),
        );
        self.map.read(start.py(), |map| {
            map.find_with(&stops, &options).map(RoadRoute).map_err(Raise::raise)
        })
    }

    /// The route from each start to its goal, found on several threads, as `RoadRoutes`.
    ///
    /// `starts` and `goals` have a point for each query, or one for them all. It takes the keywords
    /// of `RoadOptions`, and `threads` and `paths`.
    ///
    /// >>> roads = pathstar.load("examples/maps/village.osm")
    /// >>> roads.find_many((8.0, 49.0), [(8.0, 49.0), (8.002, 49.0)]).distances.round()
    /// array([  0., 146.])
    #[pyo3(signature = (starts, goals, **options))]
    fn find_many<'py>(
        &self,
        starts: &Bound<'py, PyAny>,
        goals: &Bound<'py, PyAny>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = starts.py();
        let (RoadKeywords(mut options), batch): (_, BatchOptions) =
            keywords::parse("find_many", options)?;
        let (starts, goals): (Bound<PyAny>, Bound<PyAny>) =
            helper(py, "paired", (starts, goals))?.extract()?;
        let pairs = Vec::from_iter(points(&starts)?.into_iter().zip(points(&goals)?));
        self.prepare_for(py, pairs.len())?;
        let routes = self.map.read(py, |map| {
            batch.run(pairs.len(), |batch, cancel| {
                options.search.limits.cancel = Some(cancel);
                map.find_many(&pairs, &options, batch)
            })
        })?;
        helper(py, "RoadRoutes", (Vec::from_iter(routes.into_iter().map(RoadRoute)),))
    }

    /// The cost of the best route from each source, a row, to each target; `inf` without one.
    ///
    /// The targets are by default the sources. It takes the keywords of `RoadOptions`, and `threads`.
    ///
    /// >>> roads = pathstar.load("examples/maps/village.osm")
    /// >>> roads.matrix([(8.0, 49.0)], [(8.002, 49.0)], prefer="shortest").round()
    /// array([[146.]])
    #[pyo3(signature = (sources, targets = None, **options))]
    fn matrix<'py>(
        &self,
        sources: &Bound<'py, PyAny>,
        targets: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (RoadKeywords(options), Threads(batch)) = keywords::parse("matrix", options)?;
        let is_fastest = options.prefer == Prefer::Fastest;
        let table =
            self.tabulate(sources, targets, RoadOptions { brief: true, ..options }, batch)?;
        let costs = if is_fastest { table.durations } else { table.distances };
        PyArray1::from_vec(sources.py(), costs).reshape([table.sources.len(), table.targets.len()])
    }

    /// Like `matrix`, but a `RoadTable` of both the durations and the distances of those routes.
    ///
    /// >>> roads = pathstar.load("examples/maps/village.osm")
    /// >>> roads.table([(8.0, 49.0), (8.002, 49.0)]).distances.round().tolist()
    /// [[0.0, 146.0], [146.0, 0.0]]
    #[pyo3(signature = (sources, targets = None, **options))]
    fn table<'py>(
        &self,
        sources: &Bound<'py, PyAny>,
        targets: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = sources.py();
        let (RoadKeywords(options), Threads(batch)) = keywords::parse("table", options)?;
        let table = self.tabulate(sources, targets, options, batch)?;
        let array = |cells| {
            PyArray1::from_vec(py, cells).reshape([table.sources.len(), table.targets.len()])
        };
        helper(py, "RoadTable", (array(table.durations)?, array(table.distances)?))
    }

    /// Build the index that makes routes take microseconds. A large batch or table does so itself.
    ///
    /// >>> roads = pathstar.load("examples/maps/village.osm")
    /// >>> roads.prepare()
    /// >>> roads.prepared
    /// True
    fn prepare(&self, py: Python<'_>) -> PyResult<()> {
        // Rayon's global pool would not survive a fork.
        let options = PrepareOptions { threads: Some(1), ..Default::default() };
        self.map.edit(py, |map| map.prepare_if_possible(&options).map_err(Raise::raise))
    }

    /// Whether the map has its index.
    ///
    /// >>> pathstar.load("examples/maps/village.osm").prepared
    /// False
    #[getter]
    fn prepared(&self, py: Python<'_>) -> PyResult<bool> {
        self.map.read(py, |map| Ok(map.is_prepared()))
    }

    /// Apply new speeds in km/h, from a CSV file or a dict from way ids or `(from, to)` node ids.
    ///
    /// Zero closes a road. A warning counts the speeds that are for no usable road.
    ///
    /// >>> roads = pathstar.load("examples/maps/village.osm")
    /// >>> roads.set_speeds({101: 3.6})
    /// >>> round(roads.find((8.0, 49.0), (8.001, 49.0)).duration)
    /// 73
    fn set_speeds(&self, speeds: &Bound<'_, PyAny>) -> PyResult<()> {
        let (py, speeds) = (speeds.py(), options::speeds(speeds)?);
        let unmatched = self.map.edit(py, |map| map.set_speeds(&speeds).map_err(Raise::raise))?;
        helper(py, "warn_of_unmatched", (unmatched,)).map(drop)
    }

    /// Write the map, its speeds and its index to a `.pathstar` file, for `load`.
    ///
    /// >>> import tempfile
    /// >>> with tempfile.TemporaryDirectory() as folder:
    /// ...     pathstar.load("examples/maps/village.osm").save(f"{folder}/village.pathstar")
    fn save(&self, py: Python<'_>, path: SavePath) -> PyResult<()> {
        self.map.read(py, |map| {
            write_atomically(&path.0, |file| write_roads(map, file)).map_err(Raise::raise)
        })
    }

    /// The name of the profile.
    ///
    /// >>> pathstar.load("examples/maps/village.osm").profile
    /// 'car'
    #[getter]
    fn profile(&self, py: Python<'_>) -> PyResult<String> {
        self.map.read(py, |map| Ok(map.profile().name().to_owned()))
    }

    /// The credit that must be shown with anything made from the map.
    ///
    /// >>> pathstar.load("examples/maps/village.osm").attribution
    /// '© OpenStreetMap contributors, ODbL'
    #[getter]
    fn attribution(&self) -> &'static str {
        CREDIT
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.map.read(py, |map| {
            Ok(format!("<Roads {:?} edges={}>", map.profile().name(), map.roads().len()))
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        let mut bytes = Vec::new();
        self.map.read(py, |map| Ok(write_roads(map, &mut bytes)?))?;
        pickle::reduce::<Self>(py, PyBytes::new(py, &bytes))
    }

    #[staticmethod]
    fn _restore(version: u32, state: &Bound<'_, PyAny>) -> PyResult<Self> {
        pickle::restore(state.py(), version, || {
            let source = Source::from_bytes("the pickle", state.extract()?);
            match source.load(&LoadOptions::default()).map_err(Raise::raise)? {
                Map::Roads(roads) => Self::new(state.py(), roads),
                _ => Err(FormatError::new_err("it holds no roads")),
            }
        })
    }
}

impl Raise for RoadError {
    #[cold]
    fn raise(self) -> PyErr {
        match self {
            Self::Search(error) => error.raise(),
            Self::OffGlobe(_) | Self::FarFromRoad { .. } | Self::NoRoad(_) => {
                OutsideError::new_err(self.to_string())
            }
            Self::UnknownWay(_) => OptionError::new_err(self.to_string()),
            _ => MapError::new_err(self.to_string()),
        }
    }
}
