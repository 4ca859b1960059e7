//! OpenStreetMap's binary format, `.osm.pbf`: a series of blobs, each a compressed block of objects.

mod messages;

use std::borrow::Cow;
use std::fmt::Display;
use std::iter::zip;

use flate2::{Decompress, FlushDecompress, Status};
use pathstar_road::{Import, Member, MemberKind};
use prost::Message;

use self::messages::{Blob, BlobHeader, Block, DenseNodes, HeaderBlock};
use crate::error::{quoted, refuse};
use crate::{Error, Result};

const KNOWN_FEATURES: [&str; 2] = ["OsmSchema-V0.6", "DenseNodes"];

/// The format's own limit.
const MAX_BLOCK_BYTES: u32 = 32 << 20;

/// An entry may take two bytes packed and a hundred decoded. Writers put some thousands in a block.
const MAX_BLOCK_ENTRIES: usize = 1_000_000;

/// The blocks may unpack to this much, and beyond that to [`MOST_RATIO`] times their size.
const FREELY_UNPACKED_BYTES: u64 = 4 << 20;
const MOST_RATIO: u64 = 100;

/// The first block's length comes first, and then its type.
pub fn recognise(bytes: &[u8]) -> bool {
    bytes.get(4..15) == Some(b"\n\tOSMHeader")
}

pub fn read(bytes: &[u8], import: &mut Import) -> Result<()> {
    if !recognise(bytes) {
        refuse!("the content is not that of an .osm.pbf file");
    }
    let (mut rest, mut unpacked) = (bytes, 0);
    while !rest.is_empty() {
        let (kind, blob) = next_blob(&mut rest)?;
        unpacked += u64::from(blob.unpacked_length);
        if unpacked > FREELY_UNPACKED_BYTES + MOST_RATIO * (bytes.len() - rest.len()) as u64 {
            refuse!(
                "the file unpacks to more than the limit of {} MiB plus {MOST_RATIO} times its size",
                FREELY_UNPACKED_BYTES >> 20
            );
        }
        match &*kind {
            "OSMHeader" => check_features(&decode(&unpack(blob)?)?)?,
            "OSMData" => read_block(&decode_block(&unpack(blob)?)?, import)?,
            _ => {}
        }
    }
    Ok(())
}

fn damaged(fault: impl Display) -> Error {
    Error::invalid(format!("the file is truncated or damaged: {fault}"))
}

fn decode<M: Message + Default>(bytes: &[u8]) -> Result<M> {
    M::decode(bytes).map_err(damaged)
}

fn decode_block(bytes: &[u8]) -> Result<Block> {
    if bytes.len() > 2 * MAX_BLOCK_ENTRIES {
        let mut entries = 0;
        each_part(bytes, |list| {
            entries += 1;
            each_part(list, |_| {
                entries += 1;
                Ok(())
            })
        })?;
        if entries > MAX_BLOCK_ENTRIES {
            refuse!("a block has more than the limit of {MAX_BLOCK_ENTRIES} objects and texts");
        }
    }
    decode(bytes)
}

/// Visits the fields of a message that have a length, without decoding them.
fn each_part(mut bytes: &[u8], mut visit: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    const NUMBER: usize = 0;
    const WITH_LENGTH: usize = 2;
    while !bytes.is_empty() {
        let mut next = || prost::decode_length_delimiter(&mut bytes).map_err(damaged);
        match (next()? % 8, next()?) {
            (NUMBER, _) => {}
            (WITH_LENGTH, length) => {
                visit(bytes.split_off(..length).ok_or_else(|| damaged("a length"))?)?;
            }
            _ => return Err(damaged("a field's type")),
        }
    }
    Ok(())
}

fn next_blob(rest: &mut &[u8]) -> Result<(String, Blob)> {
    let mut take = |length: u32| {
        rest.split_off(..length as usize).ok_or_else(|| damaged("it ends within a block"))
    };
    let header_length = take(4)?.iter().fold(0, |length, &byte| length << 8 | u32::from(byte));
    let header: BlobHeader = decode(take(header_length)?)?;
    Ok((header.kind, decode(take(header.length)?)?))
}

fn unpack(blob: Blob) -> Result<Vec<u8>> {
    let length = blob.raw.as_ref().map_or(blob.unpacked_length as usize, Vec::len);
    if length > MAX_BLOCK_BYTES as usize {
        refuse!("a block is larger than the limit of {} MiB", MAX_BLOCK_BYTES >> 20);
    }
    let Some(packed) = blob.zlib else {
        let other = "a block is not compressed with zlib; convert the file with osmium cat";
        return blob.raw.ok_or_else(|| Error::invalid(other));
    };
    let mut bytes = Vec::with_capacity(length);
    match Decompress::new(true).decompress_vec(&packed, &mut bytes, FlushDecompress::Finish) {
        Ok(Status::StreamEnd) if bytes.len() == length => Ok(bytes),
        _ => Err(damaged("a block does not unpack to its stated size")),
    }
}

fn check_features(header: &HeaderBlock) -> Result<()> {
    match header.required_features.iter().find(|it| !KNOWN_FEATURES.contains(&it.as_str())) {
        Some(it) => refuse!("the file needs the feature {}; use a plain extract", quoted(it)),
        None => Ok(()),
    }
}

fn read_block(block: &Block, import: &mut Import) -> Result<()> {
    let strings = Vec::from_iter(block.table.strings.iter().map(|it| String::from_utf8_lossy(it)));
    let mut tags = Tags { strings: &strings, pairs: Vec::new() };
    let unit = f64::from(block.granularity());
    let point = |lon: i64, lat: i64| {
        [(lon, block.lon_offset), (lat, block.lat_offset)]
            .map(|(units, offset)| 1e-9 * (offset as f64 + unit * units as f64))
    };
    for group in &block.groups {
        let DenseNodes { id_deltas, lat_deltas, lon_deltas, tags: all_tags } = &group.dense;
        check_alike(id_deltas.len(), [lat_deltas.len(), lon_deltas.len()])?;
        let mut all_tags = all_tags.iter();
        for (id, (lon, lat)) in zip(sums(id_deltas), zip(sums(lon_deltas), sums(lat_deltas))) {
            let next = || Some((all_tags.next().filter(|&&key| key != 0)?, all_tags.next()?));
            import.node(id, point(lon, lat), tags.of(std::iter::from_fn(next))?)?;
        }
        for node in &group.nodes {
            let tags = tags.of(zip(&node.keys, &node.values))?;
            import.node(node.id, point(node.lon, node.lat), tags)?;
        }
        for way in &group.ways {
            import.way(way.id, sums(&way.node_deltas), tags.of(zip(&way.keys, &way.values))?);
        }
        for relation in &group.relations {
            let (ids, kinds) = (sums(&relation.member_deltas), &relation.member_kinds);
            check_alike(kinds.len(), [relation.member_deltas.len(), relation.roles.len()])?;
            let member = |(id, (&kind, &role)): (i64, (&u32, &u32))| {
                let kinds = [MemberKind::Node, MemberKind::Way, MemberKind::Relation];
                let kind = kinds.get(kind as usize).ok_or_else(|| damaged("a member's type"))?;
                Ok(Member { kind: *kind, id, role: string(&strings, role)? })
            };
            let members: Result<Vec<_>> =
                zip(ids, zip(kinds, &relation.roles)).map(member).collect();
            import.relation(members?, tags.of(zip(&relation.keys, &relation.values))?);
        }
    }
    Ok(())
}

fn check_alike(length: usize, others: [usize; 2]) -> Result<()> {
    if others == [length; 2] { Ok(()) } else { Err(damaged("its lists differ in length")) }
}

fn sums(deltas: &[i64]) -> impl Iterator<Item = i64> {
    deltas.iter().scan(0_i64, |sum, &delta| {
        *sum = sum.wrapping_add(delta);
        Some(*sum)
    })
}

fn string<'a>(strings: &'a [Cow<str>], index: u32) -> Result<&'a str> {
    Ok(strings.get(index as usize).ok_or_else(|| damaged("a text is not in its block's table"))?)
}

/// Looks up the tags of one object after another.
struct Tags<'a> {
    strings: &'a [Cow<'a, str>],
    pairs: Vec<(&'a str, &'a str)>,
}

impl<'a> Tags<'a> {
    fn of(&mut self, indexes: impl Iterator<Item = (&'a u32, &'a u32)>) -> Result<&[(&str, &str)]> {
        self.pairs.clear();
        for (&key, &value) in indexes {
            self.pairs.push((string(self.strings, key)?, string(self.strings, value)?));
        }
        Ok(&self.pairs)
    }
}
