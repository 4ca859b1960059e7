//! Collects OpenStreetMap's objects, in any order, and cuts the usable ways into edges.

mod restrictions;

use std::ops::Range;

use foldhash::HashMap;

use crate::map::network::{MAX_POINTS, UNITS_PER_DEGREE};
use crate::profile::tag;
use crate::{Junction, LonLat, Network, Profile, RoadError, RoadMap, Tags, Way, geo};
use restrictions::Restriction;

/// The kinds of OpenStreetMap object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberKind {
    /// A node.
    Node,
    /// A way.
    Way,
    /// A relation.
    Relation,
}

/// A member of a relation.
#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    /// What it is.
    pub kind: MemberKind,
    /// Its id.
    pub id: i64,
    /// Its role, such as `via`.
    pub role: &'a str,
}

struct RawWay {
    way: Way,
    duration: Option<f64>,
    refs: Range<usize>,
}

/// A road map under construction. It holds 16 bytes for each node until it is finished.
pub struct Import {
    profile: Profile,
    nodes: Vec<(i64, [i32; 2])>,
    obstacles: HashMap<i64, Junction>,
    ways: Vec<RawWay>,
    refs: Vec<i64>,
    names: HashMap<String, u32>,
    restrictions: Vec<Restriction>,
}

const MISSING: usize = usize::MAX;

impl Import {
    /// An import with nothing in it.
    pub fn new(profile: Profile) -> Self {
        let (nodes, obstacles, ways, refs, names, restrictions) = Default::default();
        Self { profile, nodes, obstacles, ways, refs, names, restrictions }
    }

    /// Adds a node.
    ///
    /// # Errors
    /// If it is not on the globe.
    #[inline]
    pub fn node(&mut self, id: i64, point: LonLat, tags: &Tags) -> Result<(), RoadError> {
        if !geo::is_on_globe(point) {
            return Err(RoadError::OffGlobe(point));
        }
        self.nodes.push((id, point.map(|degrees| (degrees * UNITS_PER_DEGREE).round() as i32)));
        if !tags.is_empty() {
            self.obstacles.extend(self.profile.rules.node(tags).map(|obstacle| (id, obstacle)));
        }
        Ok(())
    }

    /// Adds a way, if the profile can use it. It is cut wherever a node is missing.
    pub fn way(&mut self, id: i64, nodes: impl IntoIterator<Item = i64>, tags: &Tags) {
        let Some(passage) = self.profile.rules.way(tags) else { return };
        let [name, reference] = ["name", "ref"].map(|key| self.intern(tag(tags, key)));
        let first = self.refs.len();
        for node in nodes {
            if self.refs[first..].last() != Some(&node) {
                self.refs.push(node);
            }
        }
        self.ways.push(RawWay {
            way: Way { id, name, reference, ..passage.way },
            duration: passage.duration,
            refs: first..self.refs.len(),
        });
    }

    /// Adds a relation, if it is a turn restriction that binds the profile.
    pub fn relation<'a>(&mut self, members: impl IntoIterator<Item = Member<'a>>, tags: &Tags) {
        let obligation = self.profile.rules.restriction(tags);
        self.restrictions.extend(obligation.map(|it| Restriction::new(it, members)));
    }

    /// Builds the map, which answers queries at once. [`RoadMap::prepare`] makes them faster.
    ///
    /// # Errors
    /// If no road is usable, an object comes in two versions, or the map is too large.
    pub fn finish(mut self) -> Result<RoadMap, RoadError> {
        if self.refs.len() > MAX_POINTS / 2 {
            let most = MAX_POINTS / 2;
            return Err(RoadError::Invalid(format!("the roads have more than {most} points")));
        }
        self.merge_duplicates()?;
        let mut network = self.cut_into_edges();
        if network.edge_ways.is_empty() {
            return Err(RoadError::Empty(self.profile.name().to_owned()));
        }
        network.names = vec![String::new(); self.names.len()];
        self.names.into_iter().for_each(|(name, index)| network.names[index as usize] = name);
        drop((self.nodes, self.refs, self.ways));
        restrictions::apply(&self.restrictions, &mut network);
        RoadMap::from_network(self.profile, network)
    }

    fn intern(&mut self, name: Option<&str>) -> u32 {
        let (name, next) = (name.unwrap_or(""), self.names.len() as u32);
        let known = self.names.get(name).copied();
        known.unwrap_or_else(|| *self.names.entry(name.to_owned()).or_insert(next))
    }

    /// Extracts that were joined repeat objects. A history file changes them, and is refused.
    fn merge_duplicates(&mut self) -> Result<(), RoadError> {
        self.nodes.sort_unstable();
        self.nodes.dedup();
        self.ways.sort_by_key(|raw| raw.way.id);
        let refs = |raw: &RawWay| &self.refs[raw.refs.clone()];
        self.ways.dedup_by(|a, b| a.way == b.way && refs(a) == refs(b));
        let node = self.nodes.windows(2).find(|pair| pair[0].0 == pair[1].0);
        let way = self.ways.windows(2).find(|pair| pair[0].way.id == pair[1].way.id);
        match node.map(|pair| ("node", pair[0].0)).or(way.map(|pair| ("way", pair[0].way.id))) {
            Some((kind, id)) => Err(RoadError::Invalid(format!("{kind} {id} has two versions"))),
            None => Ok(()),
        }
    }

    fn cut_into_edges(&self) -> Network {
        let index_of = |id: &i64| self.nodes.binary_search_by_key(id, |node| node.0);
        let indices: Vec<_> = self.refs.iter().map(|id| index_of(id).unwrap_or(MISSING)).collect();
        let runs = |raw: &RawWay| {
            indices[raw.refs.clone()].split(|&node| node == MISSING).filter(|run| run.len() > 1)
        };
        // A node that is used twice is a junction, and an end or an obstacle counts double.
        let mut uses = vec![0_u8; self.nodes.len()];
        for run in self.ways.iter().flat_map(runs) {
            for &node in run.iter().chain([&run[0], &run[run.len() - 1]]) {
                uses[node] = uses[node].saturating_add(1);
            }
        }
        let vias = self.restrictions.iter().filter_map(|restriction| restriction.via_node.as_ref());
        self.obstacles.keys().chain(vias).flat_map(index_of).for_each(|node| uses[node] = 2);

        let mut network = Network { first_points: vec![0], ..Network::default() };
        let mut junctions = HashMap::default();
        for raw in &self.ways {
            let speeds = self.speeds(raw, &indices[raw.refs.clone()]);
            for run in runs(raw) {
                let mut first = 0;
                for last in (1..run.len()).filter(|&at| uses[run[at]] > 1) {
                    for (id, _) in [first, last].map(|at| self.nodes[run[at]]) {
                        network.tails.push(*junctions.entry(id).or_insert_with(|| {
                            let obstacle = self.obstacles.get(&id).copied();
                            network.junctions.push(obstacle.unwrap_or_default());
                            network.junctions.len() as u32 - 1
                        }));
                    }
                    for &node in &run[first..=last] {
                        network.node_ids.push(self.nodes[node].0);
                        network.points.push(self.nodes[node].1);
                    }
                    network.edge_ways.push(network.ways.len() as u32);
                    network.first_points.push(network.points.len() as u32);
                    first = last;
                }
            }
            network.ways.extend(runs(raw).next().map(|_| Way { speeds, ..raw.way }));
        }
        network
    }

    /// A ferry's duration is for its whole way, so it says nothing of one that was clipped.
    fn speeds(&self, raw: &RawWay, nodes: &[usize]) -> [f32; 2] {
        let point = |node: usize| self.nodes[node].1.map(|it| f64::from(it) / UNITS_PER_DEGREE);
        let timed = raw.duration.filter(|_| !nodes.contains(&MISSING)).map(|seconds| {
            let metres = nodes.windows(2).map(|pair| geo::distance(point(pair[0]), point(pair[1])));
            (metres.sum::<f64>() / seconds * 3.6).clamp(1e-5, 1e8)
        });
        raw.way.speeds.map(|usual| timed.filter(|_| usual > 0.0).map_or(usual, |it| it as f32))
    }
}
