//! The roads themselves, as plain arrays.
//!
//! An *edge* is the part of a way between two junctions, and owns a run of points. A *dart* is an
//! edge in one direction: `2 × edge`, plus 1 against the way's own direction. A *segment* joins two
//! points, and has the index of the first. A place on an edge is a point's index plus a fraction.

use std::ops::Range;

use crate::{LonLat, NodeIds, RoadError, geo};

pub(crate) type Dart = u32;

/// Stored coordinates are whole numbers of this part of a degree, as in OpenStreetMap.
pub(crate) const UNITS_PER_DEGREE: f64 = 1e7;

/// More points than this would overflow the indices.
pub(crate) const MAX_POINTS: usize = 1 << 29;

/// The most edges in one turn restriction.
pub(crate) const MAX_RESTRICTION_EDGES: usize = 256;

/// What all the edges of an OpenStreetMap way share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Way {
    /// OpenStreetMap's id.
    pub id: i64,
    /// The index of its name.
    pub name: u32,
    /// The index of its road number.
    pub reference: u32,
    /// The bits below.
    pub flags: u16,
    /// Its importance, from 0 for a motorway to 4 for a path.
    pub rank: u8,
    /// In km/h, forward and backward. Zero where it is closed.
    pub speeds: [f32; 2],
}

impl Way {
    /// This and the next bit are for forward and backward travel.
    pub(crate) const OPEN: u16 = 1;
    /// Likewise.
    pub(crate) const DESTINATION: u16 = 1 << 2;
    pub(crate) const FERRY: u16 = 1 << 4;
    pub(crate) const MOTORWAY: u16 = 1 << 5;
    pub(crate) const TOLL: u16 = 1 << 6;
    pub(crate) const TUNNEL: u16 = 1 << 7;
    pub(crate) const ROUNDABOUT: u16 = 1 << 8;
    pub(crate) const RAMP: u16 = 1 << 9;

    pub(crate) fn is(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }
}

/// A node at which edges end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Junction {
    /// The seconds that passing it takes. Infinity is a barrier.
    pub delay: f32,
    /// Whether through traffic may not pass.
    pub destination_only: bool,
}

/// All that an import keeps, and a file stores.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Network {
    /// The names and numbers of roads.
    pub names: Vec<String>,
    /// The ways, in order of id.
    pub ways: Vec<Way>,
    /// The junctions.
    pub junctions: Vec<Junction>,
    /// Each edge's way, in rising order.
    pub edge_ways: Vec<u32>,
    /// The junction at which each dart begins.
    pub tails: Vec<u32>,
    /// Where each edge's points begin, and then where the last one's end.
    pub first_points: Vec<u32>,
    /// Each point's longitude and latitude.
    pub points: Vec<[i32; 2]>,
    /// Each point's OpenStreetMap id.
    pub node_ids: NodeIds,
    /// Each segment's speeds, in place of its way's. It is empty until new speeds are set.
    pub speeds: Vec<[f32; 2]>,
    /// The runs of darts that turn restrictions forbid.
    pub forbidden: Vec<Vec<u32>>,
    /// How many restrictions were applied, and how many were too faulty to be.
    pub restrictions: [u32; 2],
}

impl Network {
    pub(crate) fn edge_count(&self) -> u32 {
        self.edge_ways.len() as u32
    }

    pub(crate) fn way(&self, dart: Dart) -> &Way {
        &self.ways[self.edge_ways[dart as usize / 2] as usize]
    }

    /// In km/h. Zero closes the segment.
    pub(crate) fn speed(&self, dart: Dart, segment: usize) -> f32 {
        self.speeds.get(segment).unwrap_or_else(|| &self.way(dart).speeds)[dart as usize & 1]
    }

    pub(crate) fn all_speeds(&self) -> impl Iterator<Item = &f32> {
        self.ways.iter().map(|way| &way.speeds).chain(&self.speeds).flatten()
    }

    pub(crate) fn is_open(&self, dart: Dart) -> bool {
        self.way(dart).is(Way::OPEN << (dart & 1))
    }

    pub(crate) fn is_destination_only(&self, dart: Dart) -> bool {
        self.way(dart).is(Way::DESTINATION << (dart & 1))
    }

    pub(crate) fn tail(&self, dart: Dart) -> u32 {
        self.tails[dart as usize]
    }

    pub(crate) fn head(&self, dart: Dart) -> u32 {
        self.tail(dart ^ 1)
    }

    pub(crate) fn segments(&self, edge: u32) -> Range<usize> {
        self.first_points[edge as usize] as usize..self.first_points[edge as usize + 1] as usize - 1
    }

    /// The edges of the way with this OpenStreetMap id, in order.
    pub(crate) fn edges_of(&self, id: i64) -> Range<u32> {
        let id_of = |way: &u32| self.ways[*way as usize].id;
        let first = self.edge_ways.partition_point(|way| id_of(way) < id);
        first as u32..self.edge_ways.partition_point(|way| id_of(way) <= id) as u32
    }

    /// The place at which a dart begins.
    pub(crate) fn start(&self, dart: Dart) -> f64 {
        let segments = self.segments(dart / 2);
        (if dart & 1 == 0 { segments.start } else { segments.end }) as f64
    }

    pub(crate) fn end(&self, dart: Dart) -> f64 {
        self.start(dart ^ 1)
    }

    pub(crate) fn point(&self, index: usize) -> LonLat {
        self.points[index].map(|units| f64::from(units) / UNITS_PER_DEGREE)
    }

    pub(crate) fn locate(&self, place: f64) -> LonLat {
        let index = place as usize;
        match place - index as f64 {
            0.0 => self.point(index),
            share => geo::between(self.point(index), self.point(index + 1), share),
        }
    }

    /// Refuses arrays that do not fit together, as a damaged file's might not.
    pub(crate) fn check(&self) -> Result<(), RoadError> {
        let (edges, points) = (self.edge_ways.len(), self.points.len());
        let is_speed = |&speed: &f32| speed == 0.0 || (1e-6..=1e9).contains(&speed);
        let is_run = |run: &Vec<u32>| (2..=MAX_RESTRICTION_EDGES).contains(&run.len());
        let sound = (1..=MAX_POINTS).contains(&points)
            && self.node_ids.iter().len() == points
            && [0, points].contains(&self.speeds.len())
            && [self.tails.len(), self.first_points.len()] == [2 * edges, edges + 1]
            && [self.first_points[0], self.first_points[edges]] == [0, points as u32]
            && self.first_points.is_sorted_by(|a, b| b.saturating_sub(*a) >= 2)
            && self.edge_ways.is_sorted()
            && self.edge_ways.iter().all(|&way| (way as usize) < self.ways.len())
            && self.ways.is_sorted_by(|a, b| a.id < b.id)
            && self
                .ways
                .iter()
                .all(|way| (way.name.max(way.reference) as usize) < self.names.len())
            && self.tails.iter().all(|&tail| (tail as usize) < self.junctions.len())
            && self
                .junctions
                .iter()
                .all(|it| it.delay == f32::INFINITY || (0.0..1e4).contains(&it.delay))
            && (0..points).all(|index| geo::is_on_globe(self.point(index)))
            && self.all_speeds().all(is_speed)
            && self.forbidden.iter().all(is_run)
            && self.forbidden.iter().flatten().all(|&dart| (dart as usize) < 2 * edges);
        let fault = || RoadError::Invalid("the road network does not hold together".into());
        sound.then_some(()).ok_or_else(fault)
    }
}

/// Items grouped by a dense key.
#[derive(Clone, Default)]
pub(crate) struct Groups {
    firsts: Vec<u32>,
    items: Vec<u32>,
}

impl Groups {
    /// The positions in `keys` of each key below `count`.
    pub fn of_positions(keys: &[u32], count: usize) -> Self {
        let mut firsts = vec![0; count + 2];
        keys.iter().for_each(|&key| firsts[key as usize + 2] += 1);
        (2..count + 2).for_each(|key| firsts[key] += firsts[key - 1]);
        let mut items = vec![0; keys.len()];
        for (position, &key) in (0..).zip(keys) {
            items[firsts[key as usize + 1] as usize] = position;
            firsts[key as usize + 1] += 1;
        }
        Self { firsts, items }
    }

    pub fn get(&self, key: u32) -> &[u32] {
        &self.items[self.firsts[key as usize] as usize..self.firsts[key as usize + 1] as usize]
    }
}
