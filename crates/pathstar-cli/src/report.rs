//! A route as JSON and in words, the same for every command.

use std::fmt;
use std::io::{self, Write};

use pathstar::draw::rounded;
use pathstar::io::Reading;
use pathstar::roads::{LonLat, RoadRoute};
use pathstar::{
    Cell, EdgeIndex, Graph, GraphRoute, Guarantee, NodeIndex, Point, Position, Route, Snapped,
    Voxel,
};
use serde::{Serialize, Serializer};

use crate::safe::write_json;
use crate::subject::roads::{self, RoadJson};
use crate::subject::world::{Trip, coordinates};

/// One JSON result. Fields that are `None` are left out, except `cost`.
#[derive(Serialize)]
pub struct RouteJson<'a> {
    pub status: &'static str,
    cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<PathJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    headings: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<Option<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clearance: Option<Option<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edges: Option<&'a [EdgeIndex]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    partial: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    snapped: Vec<&'static str>,
    algorithm: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    heuristic: Option<&'static str>,
    guarantee: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    factor: Option<f64>,
    expanded: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<&'static str>,
    #[serde(flatten)]
    road: Option<RoadJson>,
    /// Null inside where no path is expected.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matches: Option<bool>,
    /// Every route of `--paths-count`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paths: Option<Vec<RouteJson<'a>>>,
}

enum PathJson<'a> {
    Cells(&'a [Cell]),
    Bends(&'a [Point]),
    Line(&'a [LonLat]),
    Voxels(&'a [Voxel]),
    Positions(&'a [Position]),
    Names(&'a Graph, &'a [NodeIndex]),
}

impl Serialize for PathJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Cells(cells) => Points(cells).serialize(serializer),
            Self::Bends(bends) => serializer.collect_seq(bends.iter().map(|bend| [bend.x, bend.y])),
            Self::Line(points) => {
                serializer.collect_seq(points.iter().copied().map(roads::rounded))
            }
            Self::Voxels(voxels) => {
                serializer.collect_seq(voxels.iter().map(|at| [at.x, at.y, at.z]))
            }
            Self::Positions(positions) => serializer.collect_seq(positions.iter().map(coordinates)),
            Self::Names(graph, nodes) => graph.names(nodes).serialize(serializer),
        }
    }
}

impl<'a> RouteJson<'a> {
    pub fn on_grid(route: &'a Route<Cell>, reading: Reading) -> Self {
        RouteJson { values: values(reading), ..Self::new(route, PathJson::Cells(&route.path)) }
    }

    pub fn at_any_angle(route: &'a Route<Point>, reading: Reading) -> Self {
        RouteJson { values: values(reading), ..Self::new(route, PathJson::Bends(&route.path)) }
    }

    pub fn on_voxels(route: &'a Route<Voxel>, reading: Reading) -> Self {
        RouteJson { values: values(reading), ..Self::new(route, PathJson::Voxels(&route.path)) }
    }

    pub fn in_world(Trip { route, measured }: &'a Trip) -> Self {
        RouteJson {
            headings: Some(measured.path.iter().map(|pose| pose.heading).collect()),
            length: Some(measured.length),
            clearance: Some(measured.clearance),
            ..Self::new(route, PathJson::Positions(&route.path))
        }
    }

    pub fn on_graph(route: &'a GraphRoute, graph: &'a Graph) -> Self {
        let (edges, heuristic) = (Some(&route.edges[..]), Some(route.heuristic.name()));
        RouteJson { edges, heuristic, ..Self::new(route, PathJson::Names(graph, &route.path)) }
    }

    pub fn on_roads(route: &'a RoadRoute) -> Self {
        RouteJson {
            road: Some(RoadJson::new(route)),
            ..Self::new(route, PathJson::Line(&route.path))
        }
    }

    pub fn without_path(self) -> Self {
        RouteJson { path: None, headings: None, edges: None, ..self }
    }

    fn new<N>(route: &Route<N>, path: PathJson<'a>) -> Self {
        RouteJson {
            status: route.status.name(),
            cost: route.cost,
            path: Some(path),
            headings: None,
            length: None,
            clearance: None,
            edges: None,
            heuristic: None,
            paths: None,
            partial: route.partial.then_some(true),
            snapped: snapped_ends(route.snapped).collect(),
            algorithm: route.engine.name(),
            guarantee: route.guarantee.name(),
            factor: match route.guarantee {
                Guarantee::Bounded(factor) => Some(factor),
                _ => None,
            },
            expanded: route.expanded,
            values: None,
            road: None,
            expected: None,
            matches: None,
        }
    }
}

/// How the map's numbers were read, if it has any.
pub fn values(reading: Reading) -> Option<&'static str> {
    (reading != Reading::Symbols).then_some(reading.name())
}

/// The ends that were moved out of a wall.
pub fn snapped_ends(snapped: Snapped) -> impl Iterator<Item = &'static str> {
    [snapped.start.then_some("start"), snapped.goal.then_some("goal")].into_iter().flatten()
}

pub fn write_json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    write_json(out, value)?;
    out.write_all(b"\n")
}

/// Cells as `[[0,0],[1,0]]` in JSON, and as `0,0 1,0` in text.
pub struct Points<'a, P = Cell>(pub &'a [P]);

impl Serialize for Points<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|cell| [cell.x, cell.y]))
    }
}

impl<P: fmt::Display> fmt::Display for Points<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, cell)| match index {
            0 => write!(f, "{cell}"),
            _ => write!(f, " {cell}"),
        })
    }
}

/// Numbers and commas as one field of a CSV row.
pub struct Quoted<T>(pub T);

impl<T: fmt::Display> fmt::Display for Quoted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.0)
    }
}

pub fn cost_in_words(cost: f64) -> String {
    rounded(cost, 6)
}

pub fn guarantee_in_words(guarantee: Guarantee) -> String {
    match guarantee {
        Guarantee::Bounded(factor) => format!("bounded: at most {factor} times the least cost"),
        Guarantee::None => "none: a cheaper path may exist".to_owned(),
        other => other.name().to_owned(),
    }
}

/// Nothing, for a map without numbers.
pub fn reading_in_words(reading: Reading) -> Option<String> {
    (reading != Reading::Symbols).then(|| format!("{}: {}", reading.name(), reading.meaning()))
}

/// One line of a list of facts.
pub fn write_fact(out: &mut impl Write, label: &str, value: impl fmt::Display) -> io::Result<()> {
    writeln!(out, "{label:<10} {value}")
}
