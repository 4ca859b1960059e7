//! Extracts in each format, and prepared road maps.

use std::io::Write;

use pathstar_io::container::MAGIC;
use pathstar_io::{LoadOptions, Map, Source, write_roads};
use pathstar_road::RoadMap;

const XML: &str = include_str!("../../../examples/maps/village.osm");
/// The same village, as Osmium writes it.
const PBF: &[u8] = include_bytes!("fixtures/village.osm.pbf");
const UNCOMPRESSED_PBF: &[u8] = include_bytes!("fixtures/village.raw.osm.pbf");

fn load(bytes: &[u8], options: &LoadOptions) -> Result<RoadMap, String> {
    match Source::from_bytes("map", bytes.to_vec()).load(options) {
        Ok(Map::Roads(roads)) => Ok(roads.map),
        other => Err(other.err().map_or("no roads".into(), |error| error.to_string())),
    }
}

fn village() -> RoadMap {
    load(XML.as_bytes(), &LoadOptions::default()).unwrap()
}

fn saved(map: &RoadMap) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_roads(map, &mut bytes).unwrap();
    bytes
}

#[test]
fn every_format_gives_the_same_map() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(XML.as_bytes()).unwrap();
    let deleted = r#"<way id="9" action="delete"><nd ref="1"/><nd ref="4"/><tag k="highway" v="primary"/></way></osm>"#;
    let edited = format!("\u{feff}{}", XML.replace("</osm>", deleted).replace('\n', "\r\n"));
    for bytes in
        [PBF, UNCOMPRESSED_PBF, &gzip.finish().unwrap(), edited.as_bytes(), &saved(&village())]
    {
        assert_eq!(load(bytes, &LoadOptions::default()).unwrap().network(), village().network());
    }
}

#[test]
fn a_prepared_map_keeps_its_index_and_its_profile() {
    let (mut map, mut options) = (village(), LoadOptions::default());
    map.prepare(&Default::default()).unwrap();
    let find = |map: &RoadMap| map.find([8.0, 49.0], [8.002, 49.002]).unwrap();
    assert_eq!(find(&load(&saved(&map), &options).unwrap()), find(&map));
    options.roads.profile = Some("bike".into());
    assert!(load(&saved(&map), &options).unwrap_err().contains("\"car\" profile"));
}

#[test]
fn degrees_are_read_with_either_decimal_mark() {
    let read = |text: &str| Source::from_bytes("stops", text.into()).road_points();
    for text in ["lon,lat\n8.001,49", "lon;lat\n8.001;49", "lon;lat\n8,001;49"] {
        assert_eq!(read(text).unwrap().places, [[8.001, 49.0]], "{text}");
    }
    let error = read("lon,lat\n8,49\n24,147").err().unwrap().to_string();
    assert!(error.contains("line 3") && error.contains("swapped"), "{error}");
}

/// The village, with 3.6 km/h on its High Street. A restriction forbids the short way.
#[test]
fn a_file_of_version_1_opens_and_can_be_prepared_again() {
    let bytes = include_bytes!("fixtures/v1-roads.pathstar");
    let mut map = load(bytes, &LoadOptions::default()).unwrap();
    assert!(map.is_prepared());
    for max_memory in [0, 1 << 20] {
        assert_eq!(map.find([8.0, 49.0], [8.002, 49.002]).unwrap().distance.round(), 952.0);
        assert_eq!(map.find([8.0, 49.0], [8.001, 49.0]).unwrap().duration.round(), 73.0);
        let options = pathstar_core::PrepareOptions { max_memory, ..Default::default() };
        map.prepare_within(&options).unwrap();
        assert_eq!(map.is_prepared(), max_memory > 0);
    }
}

#[test]
fn damage_is_refused_or_harmless() {
    let (mut map, options) = (village(), LoadOptions::default());
    map.prepare(&Default::default()).unwrap();
    for whole in [PBF, XML.trim_end().as_bytes()] {
        assert!(load(&whole[..whole.len() - 3], &options).is_err());
    }
    let whole = saved(&map);
    let (body, names) = (whole.len() - 4, MAGIC.len() + map.profile().text().len());
    for place in names..body {
        let mut bytes = whole[..body].to_vec();
        bytes[place] ^= 1 << (place % 8);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        if let Ok(route) = load(&bytes, &options)
            .and_then(|it| it.find([8.0, 49.0], [8.002, 49.002]).map_err(|it| it.to_string()))
        {
            assert_eq!(route.is_found(), route.duration.is_finite());
        }
    }
}
