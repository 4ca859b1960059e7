//! Writes a search as it runs, in version 1.4.0 of the search-trace format of the Posthoc
//! visualiser. The file is JSON, with one event on each line.

use std::io::{self, Write};

use pathstar_core::{Event, EventKind};
use pathstar_grid::Cell;
use serde::Serialize;
use serde_json::{Value, json};

/// How a node appears in a trace.
pub struct TraceNode {
    /// A name that no other node has. It is text, since the visualiser takes a parent 0 for none.
    pub id: String,
    /// Its x and y, if it has a place.
    pub position: Option<[f64; 2]>,
}

impl From<&Cell> for TraceNode {
    fn from(cell: &Cell) -> Self {
        let position = Some([cell.x.into(), cell.y.into()]);
        TraceNode { id: cell.to_string(), position }
    }
}

/// How the visualiser draws nodes.
#[derive(Clone, Copy, Debug)]
pub enum TraceView {
    /// As the unit squares of a grid.
    Cells,
    /// As dots at their positions.
    Dots {
        /// The radius of a dot, in the units of the positions.
        radius: f64,
    },
    /// Only in its search tree, for nodes without positions.
    TreeOnly,
}

impl TraceView {
    /// Dots of a size that suits nodes at these points.
    pub fn dots_among(points: &[[f64; 2]]) -> Self {
        let extent = |axis: usize| {
            let values = || points.iter().map(|point| point[axis]);
            values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)
        };
        let radius = extent(0).max(extent(1)) / (8.0 * (points.len() as f64).sqrt());
        TraceView::Dots { radius: if radius > 0.0 { radius } else { 1.0 } }
    }

    /// The `views`, and the `pivot` through which the visualiser draws a node's path.
    fn definition(self) -> Option<(Value, Value)> {
        let (x, y, fill) = ("${{ $.x }}", "${{ $.y }}", "${{ color[$.type] }}");
        let (shape, pivot) = match self {
            TraceView::Cells => (
                json!({"$": "rect", "x": x, "y": y, "width": 1, "height": 1, "fill": fill}),
                json!({"x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}", "scale": 1}),
            ),
            TraceView::Dots { radius } => (
                json!({"$": "circle", "x": x, "y": y, "radius": radius, "fill": fill}),
                json!({"x": x, "y": y, "scale": radius}),
            ),
            TraceView::TreeOnly => return None,
        };
        Some((json!({"main": [shape]}), pivot))
    }
}

#[derive(Serialize)]
struct Line {
    #[serde(rename = "type")]
    kind: &'static str,
    id: String,
    #[serde(rename = "pId", skip_serializing_if = "Option::is_none")]
    parent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    x: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    y: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    g: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    h: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    f: Option<f64>,
}

/// A trace being written. `describe` turns a node of any type into a [`TraceNode`].
pub struct TraceWriter<W, F> {
    out: W,
    describe: F,
    separator: &'static str,
}

impl<W: Write, F> TraceWriter<W, F> {
    /// Opens a trace with the search's starts and goals.
    pub fn begin<N>(
        mut out: W,
        view: TraceView,
        describe: F,
        starts: &[N],
        goals: &[N],
    ) -> io::Result<Self>
    where
        F: Fn(&N) -> TraceNode,
    {
        writeln!(out, "{{\"version\":\"1.4.0\",")?;
        if let Some((views, pivot)) = view.definition() {
            writeln!(out, "\"views\":{views},\n\"pivot\":{pivot},")?;
        }
        write!(out, "\"events\":[")?;
        let mut trace = TraceWriter { out, describe, separator: "\n" };
        starts.iter().try_for_each(|start| trace.write("source", start, None))?;
        goals.iter().try_for_each(|goal| trace.write("destination", goal, None))?;
        Ok(trace)
    }

    /// Adds one event of the search.
    pub fn record<N>(&mut self, event: &Event<N>) -> io::Result<()>
    where
        F: Fn(&N) -> TraceNode,
    {
        let kind = match event.kind {
            EventKind::Open => "generating",
            EventKind::Update => "updating",
            EventKind::Expand => "expanding",
        };
        self.write(kind, &event.node, Some(event))
    }

    /// Closes the trace, marking the node where the path ends if there is one.
    pub fn finish<N>(mut self, end: Option<&N>) -> io::Result<()>
    where
        F: Fn(&N) -> TraceNode,
    {
        if let Some(end) = end {
            self.write("end", end, None)?;
        }
        writeln!(self.out, "\n]}}")
    }

    fn write<N>(&mut self, kind: &'static str, node: &N, event: Option<&Event<N>>) -> io::Result<()>
    where
        F: Fn(&N) -> TraceNode,
    {
        let TraceNode { id, position } = (self.describe)(node);
        let parent = event.and_then(|event| event.parent.as_ref());
        let line = Line {
            kind,
            id,
            parent: parent.map(|parent| (self.describe)(parent).id),
            x: position.map(|[x, _]| x),
            y: position.map(|[_, y]| y),
            g: event.map(|event| event.g),
            h: event.map(|event| event.h),
            f: event.map(|event| event.f),
        };
        self.out.write_all(std::mem::replace(&mut self.separator, ",\n").as_bytes())?;
        crate::write_json(&mut self.out, &line)
    }
}
