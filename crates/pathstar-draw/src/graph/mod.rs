//! A graph and a search on it, as a list of shapes that PNG and SVG both draw.

mod placement;

use pathstar_graph::{Directedness, EdgeIndex, Graph, NodeIndex};

use self::placement::Sheet;
pub use self::placement::node_places;
use crate::palette::{self, ALL_WALL, PATH};
use crate::rounded;
use crate::shapes::{Shape, draw_ends, ink, paint_ground, svg};

/// Up to this many nodes and edges, each is drawn with its name or its cost.
const MOST_LABELLED: (usize, usize) = (60, 200);

/// Edges are thinned out once they would cover this many pixels, far more than the picture has.
const MOST_INK: f64 = 1e8;

/// A graph and a search on it. Every node and edge named must be in the graph.
///
/// Nodes are drawn at their coordinates, with y upwards, or else spread out by their links.
#[derive(Clone, Copy)]
pub struct GraphScene<'a> {
    /// The map.
    pub graph: &'a Graph,
    /// The nodes that the search expanded.
    pub explored: &'a [NodeIndex],
    /// The edges of the path, or of several.
    pub path: &'a [EdgeIndex],
    /// The nodes to mark as starts.
    pub starts: &'a [NodeIndex],
    /// The nodes to mark as goals.
    pub goals: &'a [NodeIndex],
}

impl<'a> GraphScene<'a> {
    /// The graph alone.
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, explored: &[], path: &[], starts: &[], goals: &[] }
    }

    /// The scene as the bytes of a PNG file. Its font has Latin and Greek letters only.
    pub fn png(&self) -> Vec<u8> {
        let sheet = Sheet::new(self.graph, self.is_labelled());
        let size = [sheet.width, sheet.height];
        let mut picture = paint_ground(size, |draw| self.draw_ground(&sheet, draw));
        self.draw_marks(&sheet, &mut |shape| shape.paint(&mut picture));
        picture.to_png()
    }

    /// The scene as an SVG document.
    pub fn svg(&self) -> String {
        let sheet = Sheet::new(self.graph, self.is_labelled());
        svg(
            [sheet.width, sheet.height],
            self.graph.edges().len() + self.explored.len(),
            |draw| self.draw_ground(&sheet, draw),
            |draw| self.draw_marks(&sheet, draw),
        )
    }

    fn is_labelled(&self) -> bool {
        self.graph.node_count() <= MOST_LABELLED.0 && self.graph.edges().len() <= MOST_LABELLED.1
    }

    /// The edges and the explored nodes.
    fn draw_ground(&self, sheet: &Sheet, draw: &mut dyn FnMut(Shape)) {
        let (edges, is_labelled) = (self.graph.edges(), self.is_labelled());
        let radius = if is_labelled { 15.0 } else { 2.5 };
        for &node in self.explored {
            draw(Shape::Disc { centre: sheet.at(node), radius, colour: palette::explored(ink(0)) });
        }
        let open = edges.iter().filter(|edge| edge.cost.is_finite());
        let lines = open.map(|edge| [sheet.at(edge.from), sheet.at(edge.to)]);
        let length: f64 = lines.clone().map(|[a, b]| (a.0 - b.0).hypot(a.1 - b.1)).sum();
        for ends in lines.step_by((length / MOST_INK) as usize + 1) {
            draw(Shape::Line { ends, width: 1.5, colour: ink(2) });
        }
    }

    /// The path, the ends and the labels.
    fn draw_marks(&self, sheet: &Sheet, draw: &mut dyn FnMut(Shape)) {
        for edge in self.path.iter().map(|&edge| self.graph.edges()[edge as usize]) {
            draw(Shape::Line {
                ends: [sheet.at(edge.from), sheet.at(edge.to)],
                width: 4.0,
                colour: PATH,
            });
        }
        if self.is_labelled() {
            self.draw_labels(sheet, draw);
        }
        let at = |&node: &NodeIndex| sheet.at(node);
        draw_ends(self.starts.iter().map(at), self.goals.iter().map(at), draw);
    }

    fn draw_labels(&self, sheet: &Sheet, draw: &mut dyn FnMut(Shape)) {
        let (edges, is_directed) =
            (self.graph.edges(), self.graph.directedness() == Directedness::Directed);
        let drawn = |edge: &&pathstar_graph::Edge| edge.cost.is_finite() && edge.from != edge.to;
        let ends = |edge: &pathstar_graph::Edge| match is_directed {
            true => (edge.from, edge.to),
            false => (edge.from.min(edge.to), edge.from.max(edge.to)),
        };
        let mut pairs: Vec<_> =
            edges.iter().filter(drawn).map(|edge| (ends(edge), edge.cost)).collect();
        pairs.sort_by_key(|&(ends, _)| ends);
        for parallel in pairs.chunk_by(|a, b| a.0 == b.0) {
            let (from, to) = (sheet.at(parallel[0].0.0), sheet.at(parallel[0].0.1));
            let length = (to.0 - from.0).hypot(to.1 - from.1).max(1.0);
            let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
            let before_end = |back: f64, aside: f64| {
                (to.0 - back * dx - aside * dy, to.1 - back * dy + aside * dx)
            };
            for aside in [-6.0, 6.0].into_iter().filter(|_| is_directed) {
                let ends = [before_end(12.0, 0.0), before_end(26.0, aside)];
                draw(Shape::Line { ends, width: 2.0, colour: ink(4) });
            }
            // Off centre, so that the costs of crossing and opposite edges stay apart.
            let costs: Vec<String> = parallel.iter().map(|&(_, cost)| rounded(cost, 2)).collect();
            draw(Shape::Label { centre: before_end(length * 0.4, 0.0), text: costs.join(" | ") });
        }
        for node in 0..self.graph.node_count() as NodeIndex {
            let (centre, name) = (sheet.at(node), self.graph.name(node));
            draw(Shape::Disc { centre, radius: 6.0, colour: ink(ALL_WALL) });
            let text = name
                .chars()
                .filter(|&c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}'))
                .take(24)
                .collect();
            draw(Shape::Label { centre: (centre.0, centre.1 - 28.0), text });
        }
    }
}
