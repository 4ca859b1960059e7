//! Where a graph's nodes go in a picture.
//!
//! Without coordinates, each axis is the difference in hops to two far-apart nodes. A small graph
//! is then relaxed until distances match hops (Zheng, Pawar and Goodman, 2019).

use pathstar_graph::{Coordinates, Graph, NodeIndex, Surface};

use crate::shapes::Point;

const MOST_NODES_RELAXED: usize = 400;
const ROUNDS: i32 = 60;

/// A picture's size, and the place of each node in it, in pixels.
pub(super) struct Sheet {
    pub width: u32,
    pub height: u32,
    places: Vec<Point>,
}

impl Sheet {
    pub fn new(graph: &Graph, is_labelled: bool) -> Self {
        let places = node_places(graph);
        let (side, margin) = if is_labelled { (1000.0, 90.0) } else { (1600.0, 16.0) };
        let range = |axis: fn(&Point) -> f64| {
            let least = places.iter().map(axis).reduce(f64::min).unwrap_or(0.0);
            (least, places.iter().map(axis).fold(least, f64::max) - least)
        };
        let ((left, across), (top, down)) = (range(|place| place.0), range(|place| place.1));
        let pixels = |offset: f64| margin + side * offset / across.max(down).max(1e-200);
        Self {
            width: (pixels(across) + margin) as u32,
            height: (pixels(down) + margin) as u32,
            places: places.iter().map(|&(x, y)| (pixels(x - left), pixels(y - top))).collect(),
        }
    }

    pub fn at(&self, node: NodeIndex) -> Point {
        self.places[node as usize]
    }
}

/// Where to draw each node, by index, in any unit and with y downwards: at its coordinates, or else
/// spread out by its links.
pub fn node_places(graph: &Graph) -> Vec<(f64, f64)> {
    graph.coordinates().map_or_else(|| spread_out(graph), projected)
}

fn projected(Coordinates { surface, points }: &Coordinates) -> Vec<Point> {
    if *surface == Surface::Planar {
        return points.iter().map(|&[x, y]| (x, -y)).collect();
    }
    // Longitudes count from their mean, so that a map across the date line stays whole.
    let sum = |term: fn(&[f64; 2]) -> f64| points.iter().map(term).sum::<f64>();
    let middle =
        sum(|point| point[0].to_radians().sin()).atan2(sum(|point| point[0].to_radians().cos()));
    let narrowing = (sum(|point| point[1]) / points.len() as f64).to_radians().cos();
    let east = |lon: f64| (lon - middle.to_degrees() + 180.0).rem_euclid(360.0);
    points.iter().map(|&[lon, lat]| (east(lon) * narrowing, -lat)).collect()
}

/// The hops from one node to each, in either direction. Those out of reach count as just beyond.
fn hops_from(neighbours: &[Vec<NodeIndex>], root: usize) -> Vec<f64> {
    let (mut hops, mut order, mut next) = (vec![f64::INFINITY; neighbours.len()], vec![root], 0);
    hops[root] = 0.0;
    while let Some(&node) = order.get(next) {
        next += 1;
        for neighbour in neighbours[node].iter().map(|&neighbour| neighbour as usize) {
            if hops[neighbour].is_infinite() {
                hops[neighbour] = hops[node] + 1.0;
                order.push(neighbour);
            }
        }
    }
    let beyond = hops[order[next - 1]] + 1.0;
    hops.into_iter().map(|hops| hops.min(beyond)).collect()
}

fn spread_out(graph: &Graph) -> Vec<Point> {
    let count = graph.node_count();
    let mut neighbours = vec![Vec::new(); count];
    for edge in graph.edges() {
        neighbours[edge.from as usize].push(edge.to);
        neighbours[edge.to as usize].push(edge.from);
    }
    let Some(hub) = (0..count).max_by_key(|&node| neighbours[node].len()) else {
        return Vec::new();
    };
    let mut nearest = hops_from(&neighbours, hub);
    let [a, b, c, d] = [(); 4].map(|()| {
        let farthest = (0..count).rev().max_by_key(|&node| nearest[node] as u64).unwrap_or(hub);
        let hops = hops_from(&neighbours, farthest);
        nearest.iter_mut().zip(&hops).for_each(|(nearest, hops)| *nearest = nearest.min(*hops));
        hops
    });
    let mut places: Vec<Point> = (0..count)
        .map(|node| {
            // Steps of the golden angle part nodes that would coincide.
            let (nudge_x, nudge_y) = (node as f64 * 2.4).sin_cos();
            (a[node] - b[node] + 0.5 * nudge_x, c[node] - d[node] + 0.5 * nudge_y)
        })
        .collect();
    if count <= MOST_NODES_RELAXED {
        relax(&mut places, &Vec::from_iter((0..count).map(|node| hops_from(&neighbours, node))));
    }
    places
}

fn relax(places: &mut [Point], hops: &[Vec<f64>]) {
    for heat in (0..ROUNDS).map(|round| 20.0 * 0.88_f64.powi(round)) {
        for (one, other) in
            (0..places.len()).flat_map(|one| (0..one).map(move |other| (one, other)))
        {
            let wanted = hops[one][other].max(hops[other][one]);
            let (dx, dy) = (places[one].0 - places[other].0, places[one].1 - places[other].1);
            let gap = dx.hypot(dy).max(1e-9);
            let pull = (heat / (wanted * wanted)).min(1.0) * (gap - wanted) / (2.0 * gap);
            places[one] = (places[one].0 - pull * dx, places[one].1 - pull * dy);
            places[other] = (places[other].0 + pull * dx, places[other].1 + pull * dy);
        }
    }
}
