//! Turns a file into what the page draws, and keeps the maps that the page cannot send back.

use std::collections::VecDeque;
use std::io::{Read, copy, sink};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use flate2::bufread::MultiGzDecoder;
use pathstar::io::{GraphMap, LoadOptions, Map, Source};
use serde::Deserialize;

use super::packet::Packet;
use super::{graphs, grids};
use crate::{MAX_REQUEST_BYTES, Refusal};

/// How many uploaded graphs and road maps are kept. The oldest gives way.
const MOST_KEPT: usize = 4;

/// A map that is searched where it is.
#[derive(Clone)]
pub enum Kept {
    Graph(Arc<GraphMap>),
}

/// An upload's name, and the command line's words for how to read it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upload {
    name: String,
    values: Option<String>,
    #[serde(default)]
    undirected: bool,
}

#[derive(Default)]
pub struct Shelf {
    /// The map that the server was started with, which never gives way.
    given: Option<(u32, Kept)>,
    uploaded: Mutex<VecDeque<(u32, Kept)>>,
}

impl Shelf {
    pub fn give(&mut self, name: &str, map: Map, options: &LoadOptions) -> Result<Packet, Refusal> {
        let packet = self.add(name, map, options)?;
        let kept = self.uploaded().pop_back();
        self.given = kept;
        Ok(packet)
    }

    pub fn open(&self, upload: &Upload, bytes: Vec<u8>) -> Result<Packet, Refusal> {
        check_unpacked_size(&bytes)?;
        let values = upload.values.as_deref().map(str::parse).transpose()?;
        let mut options = LoadOptions { values, ..LoadOptions::default() };
        options.graph.undirected = upload.undirected;
        let map = Source::from_bytes(&upload.name, bytes).load(&options)?;
        self.add(&upload.name, map, &options)
    }

    pub fn find(&self, number: u32) -> Result<Kept, Refusal> {
        let uploaded = self.uploaded();
        let found = self.given.iter().chain(uploaded.iter()).find(|kept| kept.0 == number);
        let gone = "the server no longer holds this map; open it again";
        found.map(|kept| kept.1.clone()).ok_or_else(|| Refusal::new(StatusCode::GONE, gone))
    }

    fn add(&self, name: &str, map: Map, options: &LoadOptions) -> Result<Packet, Refusal> {
        let _ = options;
        let packet = match map {
            Map::Grid(map) => {
                let (start, goal) = (map.starts.first().copied(), map.goals.first().copied());
                let note =
                    (map.reading != pathstar::io::Reading::Symbols).then(|| map.reading.meaning());
                grids::describe(&map.grid, start, goal)?.field("note", note)
            }
            Map::Graph(map) => {
                graphs::describe(&map)?.field("map", self.keep(Kept::Graph(map.into())))
            }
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
