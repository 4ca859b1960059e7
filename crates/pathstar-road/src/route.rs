//! What queries on a road map return.

use std::borrow::Borrow;
use std::ops::{Deref, Range};

use pathstar_core::{Route, SearchError, Status, word_enum};

use crate::map::network::Dart;
use crate::map::turns::State;
use crate::{LonLat, Prefer, RoadOptions};

/// A [`Route`], whose fields it shows as its own, with its legs and steps. Its path is the line
/// along the roads, and its cost is its duration or its distance, whichever was preferred.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoadRoute {
    /// The status, the cost and the path.
    pub route: Route<LonLat>,
    /// In seconds, with the delays at junctions. Infinite without a path.
    pub duration: f64,
    /// In metres. Infinite without a path.
    pub distance: f64,
    /// The part between each stop and the next.
    pub legs: Vec<Leg>,
    /// Where each stop was moved to.
    pub waypoints: Vec<Waypoint>,
}

impl RoadRoute {
    /// With no legs yet.
    #[doc(hidden)]
    pub fn new(route: Route<LonLat>, waypoints: Vec<Waypoint>) -> Self {
        Self {
            route,
            duration: f64::INFINITY,
            distance: f64::INFINITY,
            legs: Vec::new(),
            waypoints,
        }
    }

    /// The steps of all legs.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.legs.iter().flat_map(|leg| &leg.steps)
    }
}

impl Deref for RoadRoute {
    type Target = Route<LonLat>;

    fn deref(&self) -> &Self::Target {
        &self.route
    }
}

impl Borrow<Route<LonLat>> for RoadRoute {
    fn borrow(&self) -> &Route<LonLat> {
        &self.route
    }
}

/// The place on a road that a point was moved to.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// The place.
    pub location: LonLat,
    /// How far the point was moved, in metres.
    pub distance: f64,
    /// The road's name, which may be empty.
    pub name: String,
    /// The OpenStreetMap id of its way.
    pub way: i64,
    /// Those of the nodes on either side.
    pub nodes: [i64; 2],
}

/// The part of a route between two stops.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Leg {
    /// In seconds.
    pub duration: f64,
    /// In metres.
    pub distance: f64,
    /// Its points in the route's path.
    pub path: Range<usize>,
    /// Its steps, from the departure to the arrival.
    pub steps: Vec<Step>,
    pub(crate) spans: Vec<Span>,
}

/// The part of a dart that a leg covers, and the delay at its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub state: State,
    pub dart: Dart,
    pub from: f64,
    pub to: f64,
    pub delay: f64,
}

word_enum! {
    /// What begins a step.
    pub enum Maneuver {
        /// The start of a leg.
        Depart = "depart",
        /// A turn into another road.
        Turn = "turn",
        /// A turn that stays on the same road.
        Continue = "continue",
        /// The road changes its name.
        NewName = "new name",
        /// The road divides.
        Fork = "fork",
        /// Onto a motorway's ramp.
        OnRamp = "on ramp",
        /// Off a motorway.
        OffRamp = "off ramp",
        /// From a ramp onto a motorway.
        Merge = "merge",
        /// Into a roundabout. The step has the name of the road that leaves it.
        Roundabout = "roundabout",
        /// Out of a roundabout.
        ExitRoundabout = "exit roundabout",
        /// Onto or off a ferry.
        Notification = "notification",
        /// The end of a leg.
        Arrive = "arrive",
    }
}

word_enum! {
    /// A change of direction.
    pub enum Turn {
        /// Back along the same road.
        UTurn = "uturn",
        /// From 130 degrees.
        SharpRight = "sharp right",
        /// From 50 degrees.
        Right = "right",
        /// From 20 degrees.
        SlightRight = "slight right",
        /// Less than that.
        Straight = "straight",
        /// From 20 degrees.
        SlightLeft = "slight left",
        /// From 50 degrees.
        Left = "left",
        /// From 130 degrees.
        SharpLeft = "sharp left",
    }
}

/// A maneuver, and the road that follows it up to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// What to do.
    pub maneuver: Maneuver,
    /// In which direction. A departure and an arrival have none.
    pub turn: Option<Turn>,
    /// Which exit of a roundabout to take, from 1.
    pub exit: Option<u32>,
    /// The road's name, which may be empty.
    pub name: String,
    /// Its number, such as `A 5`, which may be empty.
    pub reference: String,
    /// Whether it is a ferry.
    pub is_ferry: bool,
    /// Where the maneuver is.
    pub location: LonLat,
    /// The direction of travel before it, in degrees from north.
    pub bearing_before: f64,
    /// The direction after it.
    pub bearing_after: f64,
    /// In seconds.
    pub duration: f64,
    /// In metres.
    pub distance: f64,
    /// Its points in the route's path.
    pub path: Range<usize>,
    pub(crate) spans: Range<usize>,
}

impl Step {
    /// With its road's name and number, and no length yet.
    #[doc(hidden)]
    pub fn new(maneuver: Maneuver, [name, reference]: [String; 2], location: LonLat) -> Self {
        Self {
            maneuver,
            turn: None,
            exit: None,
            name,
            reference,
            is_ferry: false,
            location,
            bearing_before: 0.0,
            bearing_after: 0.0,
            duration: 0.0,
            distance: 0.0,
            path: 0..0,
            spans: 0..0,
        }
    }

    /// The step in English, such as "Turn left onto High Street".
    pub fn instruction(&self) -> String {
        let turn = self.turn.map_or("", Turn::name);
        let side = turn.trim_start_matches("slight ");
        let (action, link) = match (self.maneuver, self.exit) {
            (Maneuver::Depart, _) => ("Start".into(), "on"),
            (Maneuver::Arrive, _) => ("Arrive".into(), "on"),
            _ if self.turn == Some(Turn::UTurn) => ("Turn round".into(), "on"),
            (Maneuver::Turn, _) => (format!("Turn {turn}"), "onto"),
            (Maneuver::Continue, _) => (format!("Turn {turn}"), "to stay on"),
            (Maneuver::NewName, _) => ("Continue".into(), "onto"),
            (Maneuver::Fork, _) => (format!("Keep {side}"), "onto"),
            (Maneuver::OnRamp, _) => (format!("Go {turn} onto the ramp"), "to"),
            (Maneuver::OffRamp, _) => (format!("Take the exit on the {side}"), "to"),
            (Maneuver::Merge, _) => ("Merge".into(), "onto"),
            (Maneuver::Roundabout, Some(exit)) => {
                (format!("At the roundabout take exit {exit}"), "to")
            }
            (Maneuver::Roundabout, None) => ("Enter the roundabout".into(), "on"),
            (Maneuver::ExitRoundabout, _) => ("Leave the roundabout".into(), "onto"),
            (Maneuver::Notification, _) if self.is_ferry => ("Take the ferry".into(), "called"),
            (Maneuver::Notification, _) => ("Leave the ferry".into(), "onto"),
        };
        match (&*self.name, &*self.reference) {
            ("", "") => action,
            (name, "") | ("", name) => format!("{action} {link} {name}"),
            (name, reference) => format!("{action} {link} {name} ({reference})"),
        }
    }
}

/// The road between two points of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Segment {
    /// The OpenStreetMap id of its way.
    pub way: i64,
    /// Those of the nodes behind and ahead.
    pub nodes: [i64; 2],
    /// In seconds, without delays at junctions.
    pub duration: f64,
    /// In metres.
    pub distance: f64,
}

/// A junction on a route.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intersection {
    /// Where it is.
    pub location: LonLat,
    /// Each road's bearing, clockwise from north, and whether the route may legally turn into it.
    pub roads: Vec<(f64, bool)>,
    /// The index of the road by which the route comes.
    pub arrives_by: Option<usize>,
    /// The index of the road by which it goes.
    pub leaves_by: Option<usize>,
}

/// The best routes from each source to each target. Cells are in row order, and infinite where
/// there is no route.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoadTable {
    /// `Found`, or `Limit` if a limit left rows unfilled.
    pub status: Status,
    /// In seconds.
    pub durations: Vec<f64>,
    /// In metres.
    pub distances: Vec<f64>,
    /// Where each source was moved to.
    pub sources: Vec<Waypoint>,
    /// Where each target was moved to.
    pub targets: Vec<Waypoint>,
}

impl RoadTable {
    pub(crate) fn new(
        rows: usize,
        columns: usize,
        options: &RoadOptions,
    ) -> Result<Self, SearchError> {
        let unfilled = |value: Prefer| {
            let is_wanted = !options.brief || value == options.prefer;
            let count = if is_wanted { rows.saturating_mul(columns) } else { 0 };
            let mut cells = Vec::new();
            cells.try_reserve_exact(count).map_err(|_| SearchError::OutOfMemory)?;
            cells.resize(count, f64::INFINITY);
            Ok::<_, SearchError>(cells)
        };
        let (durations, distances) = (unfilled(Prefer::Fastest)?, unfilled(Prefer::Shortest)?);
        Ok(Self {
            status: Status::Found,
            durations,
            distances,
            sources: Vec::new(),
            targets: Vec::new(),
        })
    }
}
