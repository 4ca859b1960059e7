//! Extracts drawn as text. A letter is a node, and one character is about 111 m each way.

use pathstar_road::{
    Import, LonLat, Member, MemberKind, Profile, RoadMap, RoadOptions, RoadRoute, Stop,
};

pub struct Town {
    picture: &'static str,
    node_tags: Vec<(char, String)>,
    ways: Vec<(&'static str, String)>,
    relations: Vec<(&'static str, String)>,
}

/// `key=value` pairs between commas.
fn split(tags: &str) -> Vec<(&str, &str)> {
    tags.split(", ").filter_map(|tag| tag.split_once('=')).collect()
}

impl Town {
    pub fn new(picture: &'static str) -> Self {
        Self { picture, node_tags: Vec::new(), ways: Vec::new(), relations: Vec::new() }
    }

    /// Residential streets, named after their nodes.
    pub fn streets(self, ways: &'static str) -> Self {
        ways.split(' ').fold(self, |town, way| town.way(way, ""))
    }

    /// The first of two tags with one key counts, so `tags` can change the class.
    pub fn way(mut self, nodes: &'static str, tags: &str) -> Self {
        self.ways.push((nodes, format!("{tags}, highway=residential, name={nodes}")));
        self
    }

    pub fn node(mut self, node: char, tags: &str) -> Self {
        self.node_tags.push((node, tags.into()));
        self
    }

    /// The from way, the via node or ways, and the to way.
    pub fn restriction(mut self, members: &'static str, tags: &str) -> Self {
        self.relations.push((members, format!("{tags}, type=restriction")));
        self
    }

    pub fn way_id(&self, nodes: &str) -> i64 {
        self.ways.iter().position(|way| way.0 == nodes).map_or(-1, |index| index as i64)
    }

    /// A digit marks a point that is no node.
    pub fn at(&self, mark: char) -> LonLat {
        let find = |(row, line): (usize, &str)| Some([line.find(mark)?, row]);
        let [column, row] = self.picture.split('/').enumerate().find_map(find).unwrap();
        [10.0 + column as f64 / 1000.0, -(row as f64) / 1000.0]
    }

    pub fn stops(&self, marks: &str) -> Vec<Stop> {
        marks.chars().map(|mark| self.at(mark).into()).collect()
    }

    pub fn map(&self, profile: &str) -> RoadMap {
        let mut import = Import::new(Profile::named(profile).unwrap());
        for node in self.picture.chars().filter(char::is_ascii_alphabetic) {
            let tags = self.node_tags.iter().find(|it| it.0 == node).map_or("", |it| &it.1);
            import.node(node as i64, self.at(node), &split(tags)).unwrap();
        }
        for (nodes, tags) in &self.ways {
            import.way(self.way_id(nodes), nodes.chars().map(|node| node as i64), &split(tags));
        }
        for (members, tags) in &self.relations {
            let members: Vec<_> = members.split(' ').collect();
            let member = |(index, name): (usize, &&str)| {
                let role = if index == 0 {
                    "from"
                } else if index + 1 == members.len() {
                    "to"
                } else {
                    "via"
                };
                match name.as_bytes() {
                    [node] => Member { kind: MemberKind::Node, id: i64::from(*node), role },
                    _ => Member { kind: MemberKind::Way, id: self.way_id(name), role },
                }
            };
            import.relation(members.iter().enumerate().map(member), &split(tags));
        }
        import.finish().unwrap()
    }

    /// The route, which must cost the same whether the map is prepared or not.
    pub fn find(&self, profile: &str, marks: &str, options: &RoadOptions) -> RoadRoute {
        let (mut map, stops) = (self.map(profile), self.stops(marks));
        let plain = map.find_with(&stops, options).unwrap();
        map.prepare(&Default::default()).unwrap();
        let prepared = map.find_with(&stops, options).unwrap();
        assert_eq!(plain.status, prepared.status);
        assert!((plain.cost.unwrap_or(0.0) - prepared.cost.unwrap_or(0.0)).abs() < 1e-6);
        prepared
    }

    /// The marks that a route's path passes.
    pub fn spell(&self, route: &RoadRoute) -> String {
        let mark = |point: &LonLat| {
            let is_here = |&mark: &char| pathstar_road::geo::distance(self.at(mark), *point) < 0.5;
            self.picture.chars().filter(char::is_ascii_alphanumeric).find(is_here).unwrap_or('?')
        };
        route.path.iter().map(mark).collect()
    }

    pub fn path(&self, profile: &str, marks: &str) -> String {
        self.spell(&self.find(profile, marks, &RoadOptions::default()))
    }
}
