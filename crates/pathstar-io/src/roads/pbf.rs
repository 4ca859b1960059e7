//! OpenStreetMap's binary format, `.osm.pbf`.

use osmpbf::{BlobDecode, BlobReader, PrimitiveBlock, RelMemberType};
use pathstar_road::{Import, Member, MemberKind};

use crate::error::{quoted, refuse};
use crate::{Error, Result};

const KNOWN_FEATURES: [&str; 2] = ["OsmSchema-V0.6", "DenseNodes"];

/// The first block's length comes first, and then its type.
pub fn recognise(bytes: &[u8]) -> bool {
    bytes.get(4..15) == Some(b"\n\tOSMHeader")
}

pub fn read(bytes: &[u8], import: &mut Import) -> Result<()> {
    let damaged = |error| Error::invalid(format!("the file is truncated or damaged: {error}"));
    if !recognise(bytes) {
        refuse!("the content is not that of an .osm.pbf file");
    }
    for blob in BlobReader::new(bytes) {
        match blob.map_err(damaged)?.decode().map_err(damaged)? {
            BlobDecode::OsmHeader(header) => {
                let mut features = header.required_features().iter();
                if let Some(feature) = features.find(|it| !KNOWN_FEATURES.contains(&it.as_str())) {
                    refuse!("the file needs the feature {}; use a plain extract", quoted(feature));
                }
            }
            BlobDecode::OsmData(block) => read_block(&block, import)?,
            BlobDecode::Unknown(_) => {}
        }
    }
    Ok(())
}

fn read_block(block: &PrimitiveBlock, import: &mut Import) -> Result<()> {
    let strings: Vec<_> =
        block.raw_stringtable().iter().map(|it| String::from_utf8_lossy(it)).collect();
    let string = |index: usize| match strings.get(index) {
        Some(string) => Ok(&**string),
        None => refuse!("the file is damaged: a tag is not in its block's table"),
    };
    let mut tags = Vec::new();
    macro_rules! tags_of {
        ($object:expr) => {{
            tags.clear();
            for (key, value) in $object.raw_tags() {
                tags.push((string(key as usize)?, string(value as usize)?));
            }
            &tags
        }};
    }
    for group in block.groups() {
        for node in group.dense_nodes() {
            import.node(node.id(), [node.lon(), node.lat()], tags_of!(node))?;
        }
        for node in group.nodes() {
            import.node(node.id(), [node.lon(), node.lat()], tags_of!(node))?;
        }
        for way in group.ways() {
            import.way(way.id(), way.refs(), tags_of!(way));
        }
        for relation in group.relations() {
            let members = relation.members().map(|member| Member {
                kind: match member.member_type {
                    RelMemberType::Node => MemberKind::Node,
                    RelMemberType::Way => MemberKind::Way,
                    RelMemberType::Relation => MemberKind::Relation,
                },
                id: member.member_id,
                role: string(member.role_sid as usize).unwrap_or(""),
            });
            import.relation(members, tags_of!(relation));
        }
    }
    Ok(())
}
