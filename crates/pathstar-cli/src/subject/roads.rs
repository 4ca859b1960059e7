//! A road map, as the commands see it.

use std::fmt::Display;

use anyhow::Result;
use pathstar::Batch;
use pathstar::io::{self, Queries, Roads, Source};
use pathstar::roads::{CREDIT, LonLat, Prefer, RoadMap, RoadOptions, RoadRoute, Step, Stop};
use pathstar::{PrepareOptions, Status};
use serde::Serialize;
use serde_json::{Value, json};

use super::Subject;
use crate::args::{MapArgs, SearchArgs};
use crate::facts::{self, Facts};
use crate::geojson::Geometry;
use crate::progress::Progress;
use crate::report::RouteJson;

pub struct RoadSubject {
    pub map: RoadMap,
    /// Those that come with the map's own arguments.
    options: RoadOptions,
}

impl RoadSubject {
    pub fn new(roads: Roads, args: &MapArgs) -> Result<Self> {
        Ok(Self { map: roads.map, options: args.roads.options()? })
    }

    /// For many queries, which repay a hierarchy.
    pub fn prepared(roads: Roads, args: &MapArgs, threads: Option<usize>) -> Result<Self> {
        let (mut subject, _progress) = (Self::new(roads, args)?, Progress::spinner("Preparing"));
        subject.map.prepare_if_possible(&PrepareOptions { threads, ..Default::default() })?;
        Ok(subject)
    }
}

impl Subject for RoadSubject {
    type Node = LonLat;
    type Answer = RoadRoute;
    type Options = RoadOptions;

    const END_COLUMNS: &str = "from_lon,from_lat,to_lon,to_lat";
    const MEASURES: &[&str] = &["duration", "distance"];

    fn options(&self, args: &SearchArgs) -> Result<RoadOptions> {
        args.for_roads(self.options.clone())
    }

    fn queries(&self, source: &Source) -> io::Result<Queries<LonLat>> {
        source.road_queries()
    }

    fn points(&self, source: &Source) -> io::Result<io::Points<LonLat>> {
        source.road_points()
    }

    fn find_many(
        &self,
        pairs: &[(LonLat, LonLat)],
        options: &RoadOptions,
        batch: &Batch,
    ) -> Result<Vec<RoadRoute>> {
        Ok(self.map.find_many(pairs, options, batch)?)
    }

    fn matrix(
        &self,
        ends: [&[LonLat]; 2],
        options: &RoadOptions,
        batch: &Batch,
    ) -> Result<Vec<f64>> {
        let [sources, targets] =
            ends.map(|points| Vec::from_iter(points.iter().map(|&it| Stop::from(it))));
        let brief = RoadOptions { brief: true, ..options.clone() };
        let table = self.map.table_in_parallel(&sources, &targets, &brief, batch)?;
        anyhow::ensure!(
            table.status == Status::Found,
            "a limit stopped the matrix before it was full"
        );
        Ok(if options.prefer == Prefer::Fastest { table.durations } else { table.distances })
    }

    fn json<'a>(&'a self, route: &'a RoadRoute) -> RouteJson<'a> {
        RouteJson::on_roads(route)
    }

    fn measures(&self, route: &RoadRoute) -> Vec<f64> {
        vec![route.duration, route.distance]
    }

    fn in_words(&self, points: &[LonLat]) -> impl Display {
        Vec::from_iter(points.iter().map(|&point| point_in_words(point))).join(" ")
    }

    fn node_in_csv(&self, point: LonLat) -> impl Display {
        point_in_words(point)
    }

    fn geometry(&self, path: &[LonLat]) -> Result<Option<Geometry>> {
        Ok(Geometry::through(path.iter().copied().map(rounded)))
    }

    fn credit(&self) -> Option<&'static str> {
        Some(CREDIT)
    }
}

/// To OpenStreetMap's own seven decimals.
pub fn rounded(point: LonLat) -> LonLat {
    point.map(|degrees| (degrees * 1e7).round() / 1e7)
}

fn point_in_words(point: LonLat) -> String {
    let [lon, lat] = rounded(point);
    format!("{lon},{lat}")
}

/// What a route on roads adds to a JSON result. Infinity is null.
#[derive(Serialize)]
pub struct RoadJson {
    duration: f64,
    distance: f64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stops: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<Value>,
    attribution: &'static str,
}

impl RoadJson {
    pub fn new(route: &RoadRoute) -> Self {
        let stops = route.waypoints.iter().map(|it| json!({ "location": rounded(it.location), "moved": it.distance, "name": it.name, "way": it.way }));
        let step = |step: &Step| {
            json!({
                "instruction": step.instruction(),
                "maneuver": step.maneuver.name(),
                "turn": step.turn.map(|turn| turn.name()),
                "exit": step.exit,
                "name": step.name,
                "ref": step.reference,
                "location": rounded(step.location),
                "duration": step.duration,
                "distance": step.distance,
            })
        };
        let RoadRoute { duration, distance, .. } = *route;
        Self {
            duration,
            distance,
            stops: stops.collect(),
            steps: route.steps().map(step).collect(),
            attribution: CREDIT,
        }
    }
}

pub fn facts(Roads { map, format, .. }: &Roads) -> Facts {
    let (counts, [[west, south], [east, north]]) = (map.counts(), map.bounds());
    let facts = vec![
        ("format", json!(format.name())),
        ("profile", json!(crate::safe::printable(map.profile().name()))),
        ("ways", json!(counts.ways)),
        ("nodes", json!(counts.junctions)),
        ("edges", json!(counts.edges)),
        ("kilometres", json!((counts.kilometres * 10.0).round() / 10.0)),
        ("turns", json!(counts.turns)),
        ("restrictions", json!(counts.restrictions)),
        ("faulty_restrictions", json!(counts.faulty_restrictions)),
        ("west", json!(west)),
        ("south", json!(south)),
        ("east", json!(east)),
        ("north", json!(north)),
        ("attribution", json!(CREDIT)),
    ];
    [facts, facts::of_index(map.index_bytes().map(|bytes| ("hierarchy", bytes)))].concat()
}
