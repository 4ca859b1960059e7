//! Real extracts: OSRM's answers, and the one-way rules and turn restrictions in their raw tags.
//!
//! The tags are read here from scratch, so that a fault in the import cannot hide itself.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use osmpbf::{Element, ElementReader, RelMemberType};
use quick_xml::events::Event;
use serde_json::Value;

use crate::Check;
use crate::answers::files_ending;

/// A node's longitude and latitude, in ten-millionths of a degree.
type Place = [i64; 2];
type Tags = HashMap<String, String>;
/// Its role, whether it is a way, and its id.
type Member = (String, bool, i64);

const RANDOM_PAIRS: usize = 2000;

pub fn checks(folder: &Path) -> Result<Vec<Check>> {
    let check = |kind: &str, file: PathBuf, run: fn(&Path, &Path) -> Result<()>| Check {
        name: format!("osm/{kind}/{}", file.file_name().unwrap_or_default().display()),
        run: Box::new(move |pathstar| run(pathstar, &file)),
    };
    let answers = files_ending(folder, ".osrm.csv")?
        .into_iter()
        .map(|it| check("osrm", it, agrees_with_osrm));
    let extracts = [files_ending(folder, ".osm.pbf")?, files_ending(folder, ".osm.gz")?].concat();
    Ok(answers.chain(extracts.into_iter().map(|it| check("legal", it, is_legal))).collect())
}

fn batch(pathstar: &Path, map: &Path, queries: &Path) -> Result<Vec<Value>> {
    let options = ["--paths", "--format", "json", "--snap", "inf"];
    let output = Command::new(pathstar).arg("batch").args([map, queries]).args(options).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .collect::<Result<_, _>>()?)
}

fn agrees_with_osrm(pathstar: &Path, answers: &Path) -> Result<()> {
    let routes = batch(pathstar, &answers.with_extension("").with_extension("osm.pbf"), answers)?;
    let mut differences = Vec::new();
    for (route, row) in routes.iter().zip(fs::read_to_string(answers)?.lines().skip(1)) {
        let theirs: f64 = row.split(',').nth(4).unwrap_or("").parse()?;
        differences
            .extend(route["distance"].as_f64().map(|ours| (ours - theirs).abs() / theirs.max(1.0)));
    }
    ensure!(
        differences.len() * 100 >= routes.len() * 99,
        "only {} of {} found",
        differences.len(),
        routes.len()
    );
    differences.sort_by(f64::total_cmp);
    let median = differences[differences.len() / 2];
    println!(
        "      {} of {} found; median difference {:.2}%",
        differences.len(),
        routes.len(),
        median * 100.0
    );
    ensure!(median < 0.02, "the median difference is 2% or more");
    Ok(())
}

#[derive(Default)]
struct Extract {
    nodes: HashMap<i64, Place>,
    ways: HashMap<i64, (Vec<i64>, Tags)>,
    relations: Vec<(Vec<Member>, Tags)>,
}

fn place(point: [f64; 2]) -> Place {
    point.map(|degrees| (degrees * 1e7).round() as i64)
}

fn owned<'a>(tags: impl Iterator<Item = (&'a str, &'a str)>) -> Tags {
    tags.map(|(key, value)| (key.into(), value.into())).collect()
}

impl Extract {
    fn from_pbf(path: &Path) -> Result<Self> {
        let mut all = Self::default();
        ElementReader::from_path(path)?.for_each(|element| match element {
            Element::Node(it) => all.nodes.extend([(it.id(), place([it.lon(), it.lat()]))]),
            Element::DenseNode(it) => all.nodes.extend([(it.id(), place([it.lon(), it.lat()]))]),
            Element::Way(it) => {
                all.ways.extend([(it.id(), (it.refs().collect(), owned(it.tags())))])
            }
            Element::Relation(it) => {
                let members = it.members().map(|member| {
                    (
                        member.role().unwrap_or("").into(),
                        member.member_type == RelMemberType::Way,
                        member.member_id,
                    )
                });
                all.relations.push((members.collect(), owned(it.tags())));
            }
        })?;
        Ok(all)
    }

    fn from_gzipped_xml(path: &Path) -> Result<Self> {
        let (mut all, mut text) = (Self::default(), String::new());
        flate2::read::GzDecoder::new(fs::File::open(path)?).read_to_string(&mut text)?;
        let (mut reader, mut id) = (quick_xml::Reader::from_str(&text), 0);
        let (mut nodes, mut members, mut tags): (Vec<_>, Vec<_>, Tags) = Default::default();
        loop {
            match reader.read_event()? {
                Event::Start(element) | Event::Empty(element) => {
                    let attributes = element.attributes().flatten();
                    let it: HashMap<_, _> =
                        attributes.map(|it| (it.key.0, it.value.into_owned())).collect();
                    match element.name().0 {
                        "node" => all.nodes.extend([(
                            it["id"].parse()?,
                            place([it["lon"].parse()?, it["lat"].parse()?]),
                        )]),
                        "way" | "relation" => {
                            (id, nodes, members, tags) =
                                (it["id"].parse()?, vec![], vec![], Tags::new())
                        }
                        "nd" => nodes.push(it["ref"].parse()?),
                        "member" => members.push((
                            it["role"].clone(),
                            it["type"] == "way",
                            it["ref"].parse()?,
                        )),
                        "tag" => tags.extend([(it["k"].clone(), it["v"].clone())]),
                        _ => {}
                    }
                }
                Event::End(end) if end.name().0 == "way" => {
                    all.ways.extend([(id, (nodes.clone(), tags.clone()))])
                }
                Event::End(end) if end.name().0 == "relation" => {
                    all.relations.push((members.clone(), tags.clone()))
                }
                Event::Eof => return Ok(all),
                _ => {}
            }
        }
    }

    fn places(&self, nodes: &[i64]) -> Option<Vec<Place>> {
        nodes.iter().map(|node| self.nodes.get(node).copied()).collect()
    }

    /// Every move between two nodes that no one-way tag forbids to a car.
    fn moves(&self) -> HashSet<Vec<Place>> {
        let mut moves = HashSet::new();
        for (nodes, tags) in self.ways.values() {
            let tag = |key: &str| tags.get(key).map(|value| &**value);
            let implied =
                tag("highway") == Some("motorway") || tag("junction") == Some("roundabout");
            let oneway = tag("oneway:motor_vehicle").or(tag("oneway")).unwrap_or(if implied {
                "yes"
            } else {
                "no"
            });
            if tag("highway").or(tag("route")).is_some() && oneway != "reversible" {
                for pair in nodes.windows(2) {
                    moves.extend(self.places(pair).filter(|_| oneway != "-1"));
                    moves.extend(
                        self.places(&[pair[1], pair[0]])
                            .filter(|_| !matches!(oneway, "yes" | "true" | "1")),
                    );
                }
            }
        }
        moves
    }

    /// The nodes that each restriction on cars runs through, and whether it is an `only_`.
    fn restrictions(&self) -> Vec<(Vec<Place>, bool)> {
        let mut runs = Vec::new();
        for (members, tags) in &self.relations {
            let kind =
                tags.get("restriction:motorcar").or(tags.get("restriction")).map_or("", |it| it);
            let is_excepted = tags
                .get("except")
                .is_some_and(|it| it.contains("motorcar") || it.contains("motor_vehicle"));
            let applies = kind.starts_with("no_") || kind.starts_with("only_");
            if !applies || is_excepted || tags.get("type").is_none_or(|it| it != "restriction") {
                continue;
            }
            // Each member's nodes, in both directions.
            let lines = |role: &str| -> Vec<[Vec<i64>; 2]> {
                let nodes = |&(_, is_way, id): &(_, bool, i64)| {
                    if is_way { Some(self.ways.get(&id)?.0.clone()) } else { Some(vec![id]) }
                };
                let found = members.iter().filter(|member| member.0 == role).filter_map(nodes);
                found.map(|nodes| [nodes.iter().rev().copied().collect(), nodes]).collect()
            };
            let vias = lines("via");
            for (from, to) in lines("from")
                .concat()
                .iter()
                .flat_map(|from| lines("to").concat().into_iter().map(move |to| (from, to)))
            {
                let mut run = from[from.len().saturating_sub(2)..].to_vec();
                let mut left = vias.clone();
                while let Some(next) =
                    left.iter().position(|via| via.iter().any(|line| line.first() == run.last()))
                {
                    let via = left.remove(next).into_iter().find(|line| line.first() == run.last());
                    run.extend(via.into_iter().flatten().skip(1));
                }
                if !vias.is_empty() && left.is_empty() && to.first() == run.last() && to.len() > 1 {
                    run.push(to[1]);
                    runs.extend(self.places(&run).map(|run| (run, kind.starts_with("only_"))));
                }
            }
        }
        runs
    }
}

/// Drives between random points, and from before each restriction to every node just after it.
fn is_legal(pathstar: &Path, map: &Path) -> Result<()> {
    let is_pbf = map.extension().is_some_and(|extension| extension == "pbf");
    let extract = if is_pbf { Extract::from_pbf(map) } else { Extract::from_gzipped_xml(map) }?;
    let (moves, restrictions) = (extract.moves(), extract.restrictions());
    let mut starts: Vec<_> = moves.iter().map(|it| [it[0], it[1]]).collect();
    starts.sort_unstable();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut random = || starts[rng.usize(..starts.len())];
    let mut pairs: Vec<_> = (0..RANDOM_PAIRS).map(|_| [random(), random()]).collect();
    for (run, _) in &restrictions {
        let exits = starts.iter().filter(|exit| run[1..run.len() - 1].contains(&exit[0]));
        pairs.extend(exits.map(|&exit| [[run[0], run[0]], [exit[1], exit[1]]]));
    }
    let mut queries = tempfile::NamedTempFile::new()?;
    writeln!(queries, "from_lon,from_lat,to_lon,to_lat")?;
    for pair in &pairs {
        let [[a, b], [c, d]] =
            pair.map(|[p, q]| [0, 1].map(|axis| (p[axis] + q[axis]) as f64 / 2e7));
        writeln!(queries, "{a},{b},{c},{d}")?;
    }

    let (nodes, mut by_start) =
        (HashSet::<_>::from_iter(starts.concat()), HashMap::<_, Vec<_>>::new());
    restrictions.iter().for_each(|it| by_start.entry(&it.0[..2]).or_default().push(it));
    let (mut found, mut approaches) = (0, 0);
    for route in batch(pathstar, map, queries.path())? {
        let path: Vec<[f64; 2]> = serde_json::from_value(route["path"].clone())?;
        let mut path: Vec<_> =
            path.into_iter().map(place).filter(|it| nodes.contains(it)).collect();
        path.dedup();
        found += usize::from(route["status"] == "found");
        for rest in (0..path.len().saturating_sub(1)).map(|first| &path[first..]) {
            ensure!(
                moves.contains(&rest[..2]),
                "a route goes the wrong way along {:?}",
                &rest[..2]
            );
            for (run, is_only) in by_start.get(&rest[..2]).into_iter().flatten() {
                let follows = rest.iter().zip(run).all(|(a, b)| a == b);
                ensure!(
                    if *is_only { follows } else { !rest.starts_with(run) },
                    "a route breaks the restriction {run:?}"
                );
                approaches += 1;
            }
        }
    }
    let via_ways = restrictions.iter().filter(|it| it.0.len() > 3).count();
    println!(
        "      {found} of {} found; {approaches} approaches to {} restrictions, {via_ways} via ways",
        pairs.len(),
        restrictions.len()
    );
    ensure!(found * 10 >= pairs.len() * 8, "too few routes were found to tell");
    Ok(())
}
