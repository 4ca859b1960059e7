//! Turns a file into what the page draws, and keeps the maps that the page cannot send back.

use std::collections::VecDeque;
use std::io::{Read, copy, sink};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use flate2::bufread::MultiGzDecoder;
use pathstar::io::{GraphMap, LoadOptions, Map, Reading, Source};
use pathstar::roads::{RoadMap, RoadOptions};
use pathstar::{World, WorldOptions};
use serde::Deserialize;
use serde_json::json;

use super::packet::Packet;
use super::{graphs, grids, roads};
use crate::{MAX_REQUEST_BYTES, Refusal};

/// How many uploaded graphs and road maps are kept. The oldest gives way.
const MOST_KEPT: usize = 4;

/// A map that is searched where it is.
#[derive(Clone)]
pub enum Kept {
    Graph(Arc<GraphMap>),
    Roads(Arc<RoadMap>, Box<RoadOptions>),
}

/// An upload's name, and the command line's words for how to read it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upload {
    name: String,
    values: Option<String>,
    #[serde(default)]
    undirected: bool,
    radius: Option<f64>,
    resolution: Option<f64>,
    #[serde(default)]
    geographic: bool,
    /// The name of a second file, whose bytes end the body.
    companion: Option<String>,
    #[serde(default)]
    companion_bytes: usize,
}

#[derive(Default)]
pub struct Shelf {
    /// The map that the server was started with, which never gives way.
    given: Option<(u32, Kept)>,
    given_name: String,
    given_packet: Option<Packet>,
    uploaded: Mutex<VecDeque<(u32, Kept)>>,
}

impl Shelf {
    pub fn give(&mut self, name: &str, map: Map, options: &LoadOptions) -> Result<(), Refusal> {
        self.given_packet = Some(self.add(name, map, options)?);
        let kept = self.uploaded().pop_back();
        self.given = kept;
        Ok(())
    }

    pub fn give_roads(&mut self, name: &str, map: Arc<RoadMap>, options: RoadOptions) {
        self.given = Some((fastrand::u32(..), Kept::Roads(map, options.into())));
        self.given_name = name.to_owned();
    }

    /// The map that the server was started with. Roads are drawn up only on request, since many
    /// servers of routes never show their page.
    pub fn first_map(&self) -> Result<Packet, Refusal> {
        Ok(match (&self.given_packet, &self.given) {
            (Some(packet), _) => packet.clone(),
            (None, Some((number, Kept::Roads(map, options)))) => roads::describe(map, options)?
                .field("map", *number)
                .field("name", &*self.given_name),
            _ => Packet::new(json!({})),
        })
    }

    pub fn open(&self, upload: &Upload, mut bytes: Vec<u8>) -> Result<Packet, Refusal> {
        let Upload { radius, resolution, geographic, companion_bytes, .. } = *upload;
        let values = upload.values.as_deref().map(str::parse).transpose()?;
        let world = WorldOptions { radius, resolution, geographic, ..WorldOptions::default() };
        let max_image_side = Some(grids::MAX_GRID_SIDE);
        let mut options = LoadOptions { values, world, max_image_side, ..LoadOptions::default() };
        options.graph.undirected = upload.undirected;
        let second = bytes.split_off(bytes.len().saturating_sub(companion_bytes));
        check_unpacked_size(&bytes).and(check_unpacked_size(&second))?;
        let source = Source::from_bytes(&upload.name, bytes);
        let map = match &upload.companion {
            Some(name) => source.load_with(Source::from_bytes(name, second), &options),
            None => source.load(&options),
        };
        self.add(&upload.name, map?, &options)
    }

    pub fn find(&self, number: u32) -> Result<Kept, Refusal> {
        let uploaded = self.uploaded();
        let found = self.given.iter().chain(uploaded.iter()).find(|kept| kept.0 == number);
        let gone = "the server no longer holds this map; open it again";
        found.map(|kept| kept.1.clone()).ok_or_else(|| Refusal::new(StatusCode::GONE, gone))
    }

    fn add(&self, name: &str, map: Map, options: &LoadOptions) -> Result<Packet, Refusal> {
        let packet = match map {
            Map::Grid(map) => {
                let (start, goal) = (map.starts.first().copied(), map.goals.first().copied());
                let note = (map.reading != Reading::Symbols).then(|| map.reading.meaning());
                grids::describe(&map.grid, start, goal)?.field("note", note)
            }
            Map::Graph(map) => {
                graphs::describe(&map)?.field("map", self.keep(Kept::Graph(map.into())))
            }
            Map::Occupancy(occupancy) => {
                let radius = options.world.radius.unwrap_or(0.0);
                let robot = WorldOptions { radius: Some(radius), ..options.world.clone() };
                let world = World::from_occupancy(&occupancy, options.rules, &robot)?;
                let note =
                    format!("a cell is {} m; the robot's radius is {radius} m", world.resolution());
                describe_world(&world)?.field("note", note).field("takesRadius", true)
            }
            Map::Obstacles(obstacles) => {
                let world = World::from_obstacles(&obstacles, &[], options.rules, &options.world)?;
                describe_world(&world)?
                    .field("note", format!("a cell's side is {}", world.resolution()))
            }
            Map::Roads(file) => {
                let options = Box::<RoadOptions>::default();
                roads::describe(&file.map, &options)?
                    .field("map", self.keep(Kept::Roads(file.map.into(), options)))
            }
            Map::Voxels(_) => return Err(not_flat()),
        };
        Ok(packet.field("name", name))
    }

    /// The number is random, so that a page left open over a restart cannot get another map's path.
    fn keep(&self, map: Kept) -> u32 {
        let (mut uploaded, number) = (self.uploaded(), fastrand::u32(..));
        uploaded.truncate(MOST_KEPT - 1);
        uploaded.push_front((number, map));
        number
    }

    fn uploaded(&self) -> MutexGuard<'_, VecDeque<(u32, Kept)>> {
        self.uploaded.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A map in world units is shown as its grid, and searched in cells.
fn describe_world(world: &World) -> Result<Packet, Refusal> {
    grids::describe(world.grid().ok_or_else(not_flat)?, None, None)
}

fn not_flat() -> Refusal {
    Refusal::bad("this map is 3D, and the playground shows only 2D maps")
}

/// Holds a gzipped upload to the same limit as any other. The readers name any damage.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Refusal> {
    let most = MAX_REQUEST_BYTES as u64;
    match copy(&mut MultiGzDecoder::new(bytes).take(most + 1), &mut sink()) {
        Ok(size) if size > most => Err(too_large()),
        _ => Ok(()),
    }
}

pub fn too_large() -> Refusal {
    let limit = format!("an upload may have {} MiB, unpacked", MAX_REQUEST_BYTES >> 20);
    Refusal::new(
        StatusCode::PAYLOAD_TOO_LARGE,
        format!("{limit}; give a larger map to pathstar serve"),
    )
}
