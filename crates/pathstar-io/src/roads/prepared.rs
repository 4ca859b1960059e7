//! A road map in a `.pathstar` file: its profile, its network and its hierarchy.
//!
//! Turns, the spatial index and costs are derived on loading, so no file can hold them wrongly.

use std::io::{self, Write};

use pathstar_graph::hierarchy::{CompactParts, SlopeParts};
use pathstar_road::{CREDIT, Junction, Network, RoadMap, Way};

use crate::container::{Container, Section, Tag, Writer};
use crate::{Result, Source};

const KIND: Tag = *b"ROAD";

pub fn recognise(bytes: &[u8]) -> bool {
    Container::recognises(bytes) && bytes.get(24..28) == Some(&KIND)
}

/// Writes a road map as a `.pathstar` file, with its present speeds and any hierarchy. For a file
/// on disk, call this in [`write_atomically`](crate::write_atomically).
pub fn write_roads(map: &RoadMap, out: &mut dyn Write) -> io::Result<()> {
    let (network, mut file) = (map.network(), Writer::new(KIND));
    file.section(*b"CRED").text(CREDIT);
    file.section(*b"PROF").text(map.profile().text());
    list(file.section(*b"NAME"), &network.names, |file, name| file.text(name));
    list(file.section(*b"WAYS"), &network.ways, |file, way| {
        file.number(way.id)
            .number(way.name)
            .number(way.reference)
            .number(way.flags)
            .number(way.rank)
            .number(way.speeds[0])
            .number(way.speeds[1])
    });
    list(file.section(*b"JUNC"), &network.junctions, |file, junction| {
        file.number(junction.delay).number(u8::from(junction.destination_only))
    });
    file.section(*b"EDGE")
        .array(&network.edge_ways)
        .array(&network.tails)
        .array(&network.first_points);
    file.section(*b"PNTS")
        .array(network.points.as_flattened())
        .array(&Vec::from_iter(network.node_ids.iter()));
    file.section(*b"SPED").array(network.speeds.as_flattened());
    list(file.section(*b"TURN"), &network.forbidden, |file, run| file.array(run));
    file.number(network.restrictions[0]).number(network.restrictions[1]);
    if let Some((CompactParts { order, depths, slopes }, max_memory)) = map.stored_index() {
        file.section(*b"HIER").number(max_memory as u64).array(&order).array(&depths);
        for SlopeParts { bounds, depths, pieces } in slopes {
            file.array(&bounds).array(&depths).array(&pieces);
        }
    }
    file.write_to(out)
}

fn list<T>(
    file: &mut Writer,
    items: &[T],
    write: impl for<'a> Fn(&'a mut Writer, &T) -> &'a mut Writer,
) {
    items.iter().fold(file.number(items.len() as u64), write);
}

pub fn read(source: Source) -> Result<RoadMap> {
    let mut file = Container::open(&source.bytes)?;
    file.required(*b"CRED", Section::text)?;
    let profile = file.required(*b"PROF", Section::text)?.parse()?;
    let names = file.required(*b"NAME", |it| items(it, |it| it.text().map(String::from)))?;
    let way = |it: &mut Section| {
        let (id, name, reference) = (it.number()?, it.number()?, it.number()?);
        let (flags, rank, speeds) = (it.number()?, it.number()?, [it.number()?, it.number()?]);
        Ok(Way { id, name, reference, flags, rank, speeds })
    };
    let junction = |it: &mut Section| {
        Ok(Junction { delay: it.number()?, destination_only: it.number::<u8>()? != 0 })
    };
    let ways = file.required(*b"WAYS", |it| items(it, way))?;
    let junctions = file.required(*b"JUNC", |it| items(it, junction))?;
    let (edge_ways, tails, first_points) =
        file.required(*b"EDGE", |it| Ok((it.array()?, it.array()?, it.array()?)))?;
    let (points, node_ids) =
        file.required(*b"PNTS", |it| Ok((it.pairs()?, it.values::<i64>()?.collect())))?;
    let speeds = file.required(*b"SPED", Section::pairs)?;
    let (forbidden, restrictions) = file
        .required(*b"TURN", |it| Ok((items(it, Section::array)?, [it.number()?, it.number()?])))?;
    let slope = |it: &mut Section| -> Result<_> {
        Ok(SlopeParts { bounds: it.array()?, depths: it.array()?, pieces: it.array()? })
    };
    let index = file.optional(*b"HIER", |it| {
        let (max_memory, order, depths) = (it.number::<u64>()?, it.array()?, it.array()?);
        Ok((CompactParts { order, depths, slopes: [slope(it)?, slope(it)?] }, max_memory))
    })?;
    file.finish()?;
    // What is derived next takes the place of the file in memory.
    drop(source);

    let network = Network {
        names,
        ways,
        junctions,
        edge_ways,
        tails,
        first_points,
        points,
        node_ids,
        speeds,
        forbidden,
        restrictions,
    };
    let mut map = RoadMap::from_network(profile, network)?;
    if let Some((parts, max_memory)) = index {
        map.restore_index(parts, usize::try_from(max_memory).unwrap_or(usize::MAX))?;
    }
    Ok(map)
}

fn items<'a, T>(
    section: &mut Section<'a>,
    read: impl Fn(&mut Section<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    (0..section.number::<u64>()?).map(|_| read(section)).collect()
}
