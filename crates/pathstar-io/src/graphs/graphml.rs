//! GraphML, as networkx and OSMnx write it.
//!
//! OSMnx declares every attribute a string, and networkx declares one name once for each type that
//! it takes. So attributes go by name, and are numbers if they read as numbers.

use std::borrow::Cow;
use std::collections::HashMap;

use pathstar_graph::{Coordinates, Directedness, GraphBuilder, NodeIndex};

use super::GraphLoadOptions;
use super::costs::add_edge;
use super::node_table::coordinate_axes;
use crate::error::{quoted, refuse};
use crate::xml::{self, Element, Tag, Xml};
use crate::{Error, Result, text};

/// The numbers that some nodes or edges have under one name.
#[derive(Default)]
struct Attribute {
    name: String,
    default: Option<f64>,
    /// With the place of the node or edge, in order. Text that is no number is `None`.
    values: Vec<(usize, Option<f64>)>,
}

impl Attribute {
    fn get(&self, owner: usize) -> Option<f64> {
        let found = self.values.binary_search_by_key(&owner, |&(owner, _)| owner);
        found.map_or(self.default, |place| self.values[place].1)
    }
}

/// The nodes, or the edges, in file order.
#[derive(Default)]
struct Elements {
    /// The id of each node, or the two ends of each edge, and where its tag ends in the text.
    items: Vec<([String; 2], usize)>,
    attributes: Vec<Attribute>,
    by_key: HashMap<String, usize>,
    by_name: HashMap<String, usize>,
}

impl Elements {
    fn declare(&mut self, key: &str, name: &str) {
        let place = *self.by_name.entry(name.to_owned()).or_insert(self.attributes.len());
        if place == self.attributes.len() {
            self.attributes.push(Attribute { name: name.to_owned(), ..Attribute::default() });
        }
        self.by_key.insert(key.to_owned(), place);
    }

    fn attribute(&mut self, key: &str) -> Option<&mut Attribute> {
        self.by_key.get(key).map(|&place| &mut self.attributes[place])
    }
}

const NODES: usize = 0;
const EDGES: usize = 1;

#[derive(Default)]
struct Document {
    elements: [Elements; 2],
    /// Whose `data` this is: the last node's, the last edge's, or else the graph's.
    inside: Option<usize>,
    last_key: String,
    crs_key: Option<String>,
    crs: String,
    directed_by_default: Option<bool>,
    directed: Option<bool>,
    is_closed: bool,
}

/// Reads a graph's `edgedefault`, or an edge's `directed`.
fn is_directed(word: &str) -> Result<bool> {
    match &*word.trim().to_lowercase() {
        "directed" | "true" | "1" => Ok(true),
        "undirected" | "false" | "0" => Ok(false),
        _ => refuse!("{} does not say whether edges are directed", quoted(word)),
    }
}

impl Document {
    fn parse(xml: &mut Xml) -> Result<Self> {
        let mut document = Self::default();
        while let Some(tag) = xml.next_tag()? {
            match tag {
                Tag::Open(tag) => document.open(&tag, xml)?,
                Tag::Close(tag) => {
                    let name = tag.local_name().into_inner();
                    document.inside.take_if(|_| matches!(name, "node" | "edge"));
                    document.is_closed |= name == "graph";
                }
            }
        }
        if !document.is_closed {
            refuse!("the file ends without a whole <graph>");
        }
        Ok(document)
    }

    fn open(&mut self, tag: &Element, xml: &mut Xml) -> Result<()> {
        let (offset, required) = (xml.offset(), |name| tag.required::<String>(name));
        match tag.name() {
            "key" => {
                let (key, owner) = (required("id")?, tag.attribute("for")?);
                let name = tag.attribute("attr.name")?.unwrap_or(Cow::Borrowed(&key));
                for (elements, kind) in self.elements.iter_mut().zip(["node", "edge"]) {
                    if owner.as_deref().is_none_or(|owner| owner == kind || owner == "all") {
                        elements.declare(&key, &name);
                    }
                }
                self.crs_key = (name == "crs").then(|| key.clone()).or(self.crs_key.take());
                self.last_key = key;
            }
            "default" => {
                let (value, key) = (text::number(xml.content()?), &self.last_key);
                let attributes =
                    self.elements.iter_mut().filter_map(|elements| elements.attribute(key));
                attributes.for_each(|attribute| attribute.default = value);
            }
            "graph" if self.directed_by_default.is_none() => {
                let default = tag.attribute("edgedefault")?;
                self.directed_by_default =
                    Some(default.map_or(Ok(true), |word| is_directed(&word))?);
            }
            "graph" | "hyperedge" => refuse!("only one graph, without hyperedges, can be read"),
            "node" => {
                self.elements[NODES].items.push(([required("id")?, String::new()], offset));
                self.inside = Some(NODES);
            }
            "edge" => {
                let own = tag.attribute("directed")?.map(|word| is_directed(&word)).transpose()?;
                let directed = own.or(self.directed_by_default).unwrap_or(true);
                if *self.directed.get_or_insert(directed) != directed {
                    refuse!("some edges are directed and some are not; list two-way edges twice");
                }
                let ends = [required("source")?, required("target")?];
                self.elements[EDGES].items.push((ends, offset));
                self.inside = Some(EDGES);
            }
            "data" => {
                let (key, content) = (required("key")?, xml.content()?);
                if let Some(elements) = self.inside.map(|kind| &mut self.elements[kind]) {
                    let owner = elements.items.len() - 1;
                    let Some(attribute) = elements.attribute(&key) else {
                        refuse!("no <key> declares {}", quoted(&key));
                    };
                    attribute.values.push((owner, text::number(content)));
                } else if self.crs_key == Some(key) {
                    self.crs = content.to_string();
                }
            }
            other if ["node", "edge", "data", "default"].contains(&&*other.to_lowercase()) => {
                refuse!("<{other}> must be written in lower case")
            }
            _ => {}
        }
        Ok(())
    }

    /// The first pair of axes that every node has.
    fn coordinates(&self) -> Option<Coordinates> {
        let Elements { items, attributes, by_name, .. } = &self.elements[NODES];
        coordinate_axes(&self.crs).into_iter().find_map(|(surface, names)| {
            let [x, y] = names.map(|name| by_name.get(name).map(|&place| &attributes[place]));
            let points = (0..items.len()).map(|node| Some([x?.get(node)?, y?.get(node)?]));
            Some(Coordinates { surface, points: points.collect::<Option<_>>()? })
        })
    }
}

pub fn read(text: &str, options: &GraphLoadOptions) -> Result<GraphBuilder> {
    let line_at = |offset: usize| text::line_at(text, offset);
    let document = xml::read(text, Document::parse)?;
    let [nodes, edges] = &document.elements;
    let mut builder = GraphBuilder::new(match document.directed.or(document.directed_by_default) {
        Some(false) => Directedness::Undirected,
        _ => options.directedness(),
    });
    for (place, ([id, _], offset)) in nodes.items.iter().enumerate() {
        if builder.node(id)? as usize != place {
            let error = Error::invalid(format!("node {} is listed twice", quoted(id)));
            return Err(error.on_line(line_at(*offset)));
        }
    }
    let is_used =
        |attribute: &&Attribute| !attribute.values.is_empty() || attribute.default.is_some();
    let used: Vec<&Attribute> = edges.attributes.iter().filter(is_used).collect();
    let names: Vec<&str> = used.iter().map(|attribute| &*attribute.name).collect();
    let is_numeric = |attribute: &&Attribute| {
        attribute.default.is_some() || attribute.values.iter().any(|(_, value)| value.is_some())
    };
    let costs =
        options.cost_source()?.choose(&names, || Ok(used.iter().map(is_numeric).collect()))?;
    for (place, ([from, to], offset)) in edges.items.iter().enumerate() {
        let added = match costs.map(|chosen| (used[chosen].get(place), names[chosen])) {
            Some((None, name)) => Err(Error::invalid(format!(
                "the edge from {} to {} has no number for {}",
                quoted(from),
                quoted(to),
                quoted(name)
            ))),
            Some((Some(cost), _)) => add_edge(&mut builder, [from, to], cost),
            None => add_edge(&mut builder, [from, to], 1.0),
        };
        added.map_err(|error| error.on_line(line_at(*offset)))?;
        // A misspelt end would split a node in two. Only a file without nodes may leave them out.
        if !nodes.items.is_empty() && builder.node_count() > nodes.items.len() {
            let name = quoted(&builder.name(nodes.items.len() as NodeIndex));
            return Err(
                Error::invalid(format!("no <node> has the id {name}")).on_line(line_at(*offset))
            );
        }
    }
    if let Some(coordinates) = document.coordinates().filter(|_| !nodes.items.is_empty()) {
        builder.coordinates(coordinates);
    }
    Ok(builder)
}
