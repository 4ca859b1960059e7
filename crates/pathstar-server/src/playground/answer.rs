//! What the page asks of a search, and what it gets back, on any kind of map.

use std::collections::HashMap;
use std::str::FromStr;

use pathstar::{Event, EventKind, Guarantee, Limits, Route, SearchOptions, UnknownWord};
use serde::Deserialize;
use serde_json::json;

use super::packet::Packet;
use crate::Refusal;

/// The most events in a trace, at 25 bytes each. A longer search still runs to its end.
pub const MAX_TRACE_EVENTS: usize = 2_000_000;

const NO_PARENT: u32 = u32::MAX;

/// The command line's words for a search. What is left out has its default.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// The number under which a graph or a road map is kept.
    pub map: Option<u32>,
    pub size: Option<String>,
    pub from: String,
    pub to: String,
    pub moves: Option<String>,
    pub corners: Option<String>,
    algorithm: Option<String>,
    heuristic: Option<String>,
    weight: Option<f64>,
    #[serde(default)]
    trace: bool,
}

impl Question {
    /// Whether it says more than where to go.
    pub fn has_settings(&self) -> bool {
        self.algorithm.is_some() || self.heuristic.is_some() || self.weight.is_some() || self.trace
    }
}

pub fn word<W: Default + FromStr<Err = UnknownWord>>(given: &Option<String>) -> Result<W, Refusal> {
    Ok(given.as_deref().map(str::parse).transpose()?.unwrap_or_default())
}

/// Two numbers with a comma between them.
pub fn pair<N: FromStr>(text: &str) -> Result<(N, N), Refusal> {
    let pair = text.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
    pair.ok_or_else(|| Refusal::bad(format!("expected two numbers, as in 3,4, not {text:?}")))
}

/// Numbers for places that are not nodes of the page's own map, such as the corners of walls.
#[derive(Default)]
pub struct Points {
    numbers: HashMap<[u64; 2], u32>,
    pub coordinates: Vec<f64>,
}

impl Points {
    pub fn number(&mut self, point: [f64; 2]) -> u32 {
        *self.numbers.entry(point.map(f64::to_bits)).or_insert_with(|| {
            self.coordinates.extend(point);
            self.coordinates.len() as u32 / 2 - 1
        })
    }
}

/// Runs a search and, unless that is known to be optimal, the default search to compare it with.
///
/// `find` gets the options and, for a trace, where to report events. `number` names a node.
pub fn answer<N, H: Default + FromStr<Err = UnknownWord>>(
    question: &Question,
    limits: &Limits,
    find: impl Fn(SearchOptions, H, Option<&mut dyn FnMut(Event<N>)>) -> Result<Route<N>, Refusal>,
    mut number: impl FnMut(N) -> u32,
) -> Result<Packet, Refusal> {
    let exact = SearchOptions { limits: limits.clone(), ..SearchOptions::default() };
    let (algorithm, weight) = (word(&question.algorithm)?, question.weight.unwrap_or(1.0));
    let asked = SearchOptions { algorithm, weight, ..exact.clone() };
    let (mut events, mut is_cut) = (Vec::new(), false);
    let mut record = |Event { kind, node, parent, g, h, f }| match events.len() < MAX_TRACE_EVENTS {
        true => {
            let (node, parent) = (number(node), parent.map(&mut number));
            events.push(Event { kind, node, parent, g, h, f });
        }
        false => is_cut = true,
    };
    let on_event = question.trace.then_some(&mut record as &mut dyn FnMut(_));
    let route = find(asked, word(&question.heuristic)?, on_event)?.map(&mut number);
    let shortest = match route.is_found() && route.guarantee != Guarantee::Optimal {
        true => find(exact, H::default(), None)?.map(&mut number),
        false => route.clone(),
    };
    let kind = |event: &Event<u32>| match event.kind {
        EventKind::Open => 0_u8,
        EventKind::Update => 1,
        EventKind::Expand => 2,
    };
    Ok(summary(&route)
        .field("shortestCost", shortest.cost)
        .field("isCut", is_cut)
        .array("shortest", shortest.path)
        .array("kind", events.iter().map(kind))
        .array("node", events.iter().map(|event| event.node))
        .array("parent", events.iter().map(|event| event.parent.unwrap_or(NO_PARENT)))
        .array("g", events.iter().map(|event| event.g as f32))
        .array("h", events.iter().map(|event| event.h as f32))
        // The open list is sorted by f, and near ties must fall as they did in the engine.
        .array("f", events.iter().map(|event| event.f)))
}

pub fn summary(route: &Route<u32>) -> Packet {
    let fields = json!({
        "status": route.status.name(),
        "cost": route.cost,
        "algorithm": route.engine.name(),
        "guarantee": route.guarantee.name(),
        "expanded": route.expanded,
    });
    Packet::new(fields).array("path", route.path.iter().copied())
}
