//! OpenStreetMap's XML, as the web site, Overpass and JOSM write it.

use std::str::FromStr;

use pathstar_road::{Import, LonLat, Member, MemberKind};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::error::{quoted, refuse};
use crate::{Error, Result, text};

/// The node, way or relation that is being read.
#[derive(Default)]
struct Object {
    id: i64,
    point: LonLat,
    is_deleted: bool,
    tags: Vec<[String; 2]>,
    nodes: Vec<i64>,
    members: Vec<(MemberKind, i64, String)>,
}

pub fn read(bytes: &[u8], import: &mut Import) -> Result<()> {
    let text = text::decode(bytes)?;
    let mut reader = Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    parse(&mut reader, import).map_err(|error| {
        let before = text.bytes().take(reader.buffer_position() as usize);
        error.on_line(1 + before.filter(|&byte| byte == text::newline(&text) as u8).count() as u64)
    })
}

fn parse(reader: &mut Reader<&[u8]>, import: &mut Import) -> Result<()> {
    let (mut object, mut is_whole) = (Object::default(), false);
    loop {
        match reader.read_event().map_err(Error::invalid)? {
            Event::Start(element) => object.open(&element)?,
            Event::End(element) => match element.local_name().into_inner() {
                "osm" => is_whole = true,
                name @ ("node" | "way" | "relation") => {
                    std::mem::take(&mut object).add(name, import)?
                }
                _ => {}
            },
            Event::Eof if is_whole => return Ok(()),
            Event::Eof => refuse!("the file ends without a whole <osm>"),
            _ => {}
        }
    }
}

impl Object {
    fn open(&mut self, element: &BytesStart) -> Result<()> {
        match element.local_name().into_inner() {
            name @ ("node" | "way" | "relation") => {
                let is_deleted = attribute(element, "action")?.is_some_and(|it| it == "delete")
                    || attribute(element, "visible")?.is_some_and(|it| it == "false");
                *self = Self { id: required(element, "id")?, is_deleted, ..Self::default() };
                if name == "node" && !is_deleted {
                    self.point = [required(element, "lon")?, required(element, "lat")?];
                }
            }
            "tag" => self.tags.push([required(element, "k")?, required(element, "v")?]),
            "nd" if self.members.is_empty() => self.nodes.push(required(element, "ref")?),
            "member" => {
                let kind = match &*required::<String>(element, "type")? {
                    "node" => MemberKind::Node,
                    "way" => MemberKind::Way,
                    _ => MemberKind::Relation,
                };
                let role = attribute(element, "role")?.unwrap_or_default();
                self.members.push((kind, required(element, "ref")?, role));
            }
            "osmChange" => refuse!("this is a file of changes; apply it to an extract first"),
            "remark" => refuse!("Overpass left a <remark>, so the download is incomplete"),
            _ => {}
        }
        Ok(())
    }

    fn add(self, name: &str, import: &mut Import) -> Result<()> {
        let tags: Vec<_> = self.tags.iter().map(|[key, value]| (&**key, &**value)).collect();
        let members =
            self.members.iter().map(|(kind, id, role)| Member { kind: *kind, id: *id, role });
        match name {
            _ if self.is_deleted => {}
            "node" => import.node(self.id, self.point, &tags)?,
            "way" => import.way(self.id, self.nodes, &tags),
            _ => import.relation(members, &tags),
        }
        Ok(())
    }
}

fn attribute(element: &BytesStart, name: &str) -> Result<Option<String>> {
    let Some(found) = element.try_get_attribute(name).map_err(Error::invalid)? else {
        return Ok(None);
    };
    Ok(Some(found.normalized_value(XmlVersion::Implicit1_0).map_err(Error::invalid)?.into_owned()))
}

fn required<T: FromStr>(element: &BytesStart, name: &str) -> Result<T> {
    let owner = element.local_name().into_inner();
    let Some(value) = attribute(element, name)? else { refuse!("a <{owner}> has no {name}") };
    value.parse().or_else(|_| refuse!("the {name} of a <{owner}> is {}", quoted(&value)))
}
