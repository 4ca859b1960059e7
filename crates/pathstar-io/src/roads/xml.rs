//! OpenStreetMap's XML, as the web site, Overpass and JOSM write it.

use pathstar_road::{Import, LonLat, Member, MemberKind};

use crate::error::refuse;
use crate::xml::{self, Element, Tag, Xml};
use crate::{Result, text};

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
    xml::read(&text::decode(bytes)?, |xml| parse(xml, import))
}

fn parse(xml: &mut Xml, import: &mut Import) -> Result<()> {
    let (mut object, mut is_whole) = (Object::default(), false);
    while let Some(tag) = xml.next_tag()? {
        match tag {
            Tag::Open(element) => object.open(&element)?,
            Tag::Close(element) => match element.local_name().into_inner() {
                "osm" => is_whole = true,
                name @ ("node" | "way" | "relation") => {
                    std::mem::take(&mut object).add(name, import)?
                }
                _ => {}
            },
        }
    }
    if !is_whole {
        refuse!("the file ends without a whole <osm>");
    }
    Ok(())
}

impl Object {
    fn open(&mut self, element: &Element) -> Result<()> {
        match element.name() {
            name @ ("node" | "way" | "relation") => {
                let is_deleted = element.attribute("action")?.is_some_and(|it| it == "delete")
                    || element.attribute("visible")?.is_some_and(|it| it == "false");
                *self = Self { id: element.required("id")?, is_deleted, ..Self::default() };
                if name == "node" && !is_deleted {
                    self.point = [element.required("lon")?, element.required("lat")?];
                }
            }
            "tag" => self.tags.push([element.required("k")?, element.required("v")?]),
            "nd" if self.members.is_empty() => self.nodes.push(element.required("ref")?),
            "member" => {
                let kind = match &*element.required::<String>("type")? {
                    "node" => MemberKind::Node,
                    "way" => MemberKind::Way,
                    _ => MemberKind::Relation,
                };
                let role = element.attribute("role")?.unwrap_or_default();
                self.members.push((kind, element.required("ref")?, role.into_owned()));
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
