//! A road map in a `.pathstar` file: its profile, its network and the order of its hierarchy.
//!
//! Turns, the spatial index and costs are derived on loading, so no file can hold them wrongly.

use std::io::{self, Write};

use pathstar_road::{CREDIT, Junction, Network, RoadMap, Way};

use crate::Result;
use crate::container::{Container, Number, Section, Tag, Writer};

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
    });
    list(file.section(*b"JUNC"), &network.junctions, |file, junction| {
        file.number(junction.delay).number(u8::from(junction.destination_only))
    });
    file.section(*b"EDGE")
        .array(&network.edge_ways)
        .array(&network.tails)
        .array(&network.first_points);
    file.section(*b"PNTS").array(network.points.as_flattened()).array(&network.node_ids);
    file.section(*b"SPED").array(network.speeds.as_flattened());
    list(file.section(*b"TURN"), &network.forbidden, |file, run| file.array(run));
    file.number(network.restrictions[0]).number(network.restrictions[1]);
    if let Some((order, max_memory)) = map.order() {
        file.section(*b"ORDR").array(order).number(max_memory as u64);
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

pub fn read(mut file: Container) -> Result<RoadMap> {
    file.required(*b"CRED", Section::text)?;
    let profile = file.required(*b"PROF", Section::text)?.parse()?;
    let names = file.required(*b"NAME", |it| items(it, |it| it.text().map(String::from)))?;
    let way = |it: &mut Section| {
        let (id, name, reference) = (it.number()?, it.number()?, it.number()?);
        Ok(Way { id, name, reference, flags: it.number()?, rank: it.number()? })
    };
    let junction = |it: &mut Section| {
        Ok(Junction { delay: it.number()?, destination_only: it.number::<u8>()? != 0 })
    };
    let ways = file.required(*b"WAYS", |it| items(it, way))?;
    let junctions = file.required(*b"JUNC", |it| items(it, junction))?;
    let (edge_ways, tails, first_points) =
        file.required(*b"EDGE", |it| Ok((it.array()?, it.array()?, it.array()?)))?;
    let (points, node_ids) = file.required(*b"PNTS", |it| Ok((pairs(it)?, it.array()?)))?;
    let speeds = file.required(*b"SPED", pairs)?;
    let (forbidden, restrictions) = file
        .required(*b"TURN", |it| Ok((items(it, Section::array)?, [it.number()?, it.number()?])))?;
    let order = file.optional(*b"ORDR", |it| Ok((it.array()?, it.number::<u64>()?)))?;
    file.finish()?;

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
    if let Some((order, max_memory)) = order {
        map.restore_order(&order, usize::try_from(max_memory).unwrap_or(usize::MAX))?;
    }
    Ok(map)
}

fn items<'a, T>(
    section: &mut Section<'a>,
    read: impl Fn(&mut Section<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    (0..section.number::<u64>()?).map(|_| read(section)).collect()
}

fn pairs<T: Number>(section: &mut Section) -> Result<Vec<[T; 2]>> {
    match section.array()?.as_chunks() {
        (pairs, []) => Ok(pairs.to_vec()),
        _ => section.fault("has an odd length"),
    }
}
