//! Each stated limit, passed by a file that is small or quick to make.

use std::io::Write;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use pathstar_io::{LoadOptions, Source};
use prost::encode_length_delimiter;

#[track_caller]
fn assert_refused(name: &str, bytes: impl Into<Vec<u8>>, cause: &str) {
    let loaded = Source::from_bytes(name, bytes.into()).load(&LoadOptions::default());
    let message = loaded.err().expect("the file should be refused").to_string();
    assert!(message.contains(cause) && message.len() < 2000, "{message}");
}

#[test]
fn deep_nesting() {
    let deep = |opening: &str, level: &str| opening.to_owned() + &level.repeat(10_000);
    assert_refused("m", deep("<graphml>", "<a>"), "limit of 128");
    assert_refused("m", deep("<graphml><data key='k'>", "<a>"), "limit of 128");
    assert_refused("m", deep("<osm>", "<a>"), "limit of 128");
    let collection = r#"{"type":"GeometryCollection","geometries":["#;
    assert_refused("m", deep("", collection), "recursion limit");
    assert_refused("m", deep(r#"{"type":"Feature","properties":{"a":"#, "["), "recursion limit");
    assert_refused("m", deep("image: ", "["), "recursion limit");
}

#[test]
fn entities_are_never_expanded() {
    let text = r#"<!DOCTYPE graphml [<!ENTITY a "aaaa">]><graphml><graph><node id="&a;"/>"#;
    assert_refused("m", text, "entity");
}

#[test]
fn long_headers_and_rows() {
    assert_refused("m.yaml", "a: b\n".repeat(20_000), "limit of 64 KiB");
    assert_refused("m.csv", "from,to\n".to_owned() + &",".repeat(17 << 20), "limit of 16 MiB");
    let header = [&b"\x93NUMPY\x02\x00\0\0\x02\0"[..], &[b' '; 2 << 16]].concat();
    assert_refused("m", header, "limit of 64 KiB");
    let profile = "[".repeat(70_000).parse::<pathstar_road::Profile>();
    assert!(profile.is_err_and(|error| error.to_string().contains("limit of 64 KiB")));
    assert_refused("m", "voxel 60000 60000 60000\n", "60000");
}

#[test]
fn a_gzip_bomb() {
    let mut member = GzEncoder::new(Vec::new(), Compression::best());
    member.write_all(&[b'.'; 1 << 20]).unwrap();
    assert_refused("m.gz", member.finish().unwrap().repeat(4000), "limit of 64 MiB");
}

#[test]
fn a_bomb_in_an_extract() {
    let number = |number: usize| {
        let mut bytes = Vec::new();
        encode_length_delimiter(number, &mut bytes).unwrap();
        bytes
    };
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::best());
    zlib.write_all(&[0x12, 0].repeat(3 << 20)).unwrap();
    let packed = zlib.finish().unwrap();
    let framed = |kind: &[u8], blob: &[u8]| {
        let header = [kind, &[0x18], &number(blob.len())].concat();
        [&(header.len() as u32).to_be_bytes()[..], &header, blob].concat()
    };
    let extract = |stated: usize| {
        let blob = [&[0x10], &*number(stated), &[0x1a], &number(packed.len()), &packed].concat();
        framed(b"\n\tOSMHeader", &blob)
    };
    assert_refused("m", extract(6 << 20), "limit of 4 MiB");
    assert_refused("m", extract(100), "its stated size");

    let blob = [&[0x0a], &*number(3 << 20), &[0x12, 0].repeat(3 << 19)].concat();
    let empty_groups = [framed(b"\n\tOSMHeader", &[0x0a, 0]), framed(b"\n\x07OSMData", &blob)];
    assert_refused("m", empty_groups.concat(), "objects and texts");
}
