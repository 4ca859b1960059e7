//! What the tags of a way, a node or a relation mean under a profile.

use super::{Rules, SPEEDS, conditions, values};
use crate::{Junction, Way};

/// The keys and values of one OpenStreetMap object.
pub type Tags<'a> = [(&'a str, &'a str)];

const DIRECTIONS: [&str; 2] = ["forward", "backward"];

/// Each condition has all the tags read again, so only this many count on one object.
const MAX_CONDITIONS: usize = 32;

pub(crate) fn tag<'a>(tags: &Tags<'a>, key: &str) -> Option<&'a str> {
    tags.iter().find(|tag| tag.0 == key).map(|tag| tag.1)
}

/// The value of `key:suffix`.
fn subtag<'a>(tags: &Tags<'a>, key: &str, suffix: &str) -> Option<&'a str> {
    let length = key.len() + 1 + suffix.len();
    let matches = |name: &str| name.strip_prefix(key)?.strip_prefix(':').map(|end| end == suffix);
    tags.iter().find(|tag| tag.0.len() == length && matches(tag.0) == Some(true)).map(|tag| tag.1)
}

/// The value of `key` for one direction of travel.
fn directed<'a>(tags: &Tags<'a>, key: &str, direction: &str) -> Option<&'a str> {
    subtag(tags, key, direction).or_else(|| tag(tags, key))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Access {
    Closed,
    Destination,
    Allowed,
}

/// What a turn restriction demands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Obligation {
    Never,
    Only,
}

/// A usable way, without its id and names.
pub(crate) struct Passage {
    pub way: Way,
    /// A ferry's time for the whole way, in seconds.
    pub duration: Option<f64>,
}

impl Rules {
    /// A way that is at times closed to us is for destination traffic. One that is at times one-way
    /// always is, as going against it is never safe.
    pub fn way(&self, tags: &Tags) -> Option<Passage> {
        let mut passage = self.plain_way(tags)?;
        let way = &mut passage.way;
        for (tags, is_certain) in self.at_times(tags) {
            let then = self.plain_way(&tags).map(|passage| passage.way);
            for side in [0, 1] {
                let (open, local) = (Way::OPEN << side, Way::DESTINATION << side);
                if then.as_ref().map_or(is_certain, |then| !then.is(open)) {
                    (way.flags, way.speeds[side]) = (way.flags & !(open | local), 0.0);
                } else if way.is(open) && then.as_ref().is_none_or(|then| then.is(local)) {
                    way.flags |= local;
                }
            }
        }
        (way.is(Way::OPEN) || way.is(Way::OPEN << 1)).then_some(passage)
    }

    /// What passing a node involves, if anything.
    pub fn node(&self, tags: &Tags) -> Option<Junction> {
        let mut junction = self.plain_node(tags);
        for (tags, is_certain) in self.at_times(tags) {
            let then = self.plain_node(&tags);
            if is_certain && then.delay.is_infinite() {
                return Some(then);
            }
            junction.destination_only |= then.destination_only || then.delay.is_infinite();
        }
        (junction != Junction::default()).then_some(junction)
    }

    /// What a relation demands of us, always or at times, if it is a turn restriction.
    pub fn restriction(&self, tags: &Tags) -> Option<Obligation> {
        let at_times = || self.at_times(tags).find_map(|(tags, _)| self.plain_restriction(&tags));
        self.plain_restriction(tags).or_else(at_times)
    }

    /// The tags as they stand under each condition that may hold for us, and whether it always does.
    fn at_times<'a>(
        &self,
        tags: &Tags<'a>,
    ) -> impl Iterator<Item = (Vec<(&'a str, &'a str)>, bool)> {
        let conditional = |&(key, text): &(&'a str, &'a str)| {
            let key = key.strip_suffix(":conditional").filter(|_| self.obeys_conditions)?;
            Some(
                conditions::values(text, self.size.by_tag())
                    .map(move |(value, is_certain)| ((key, value), is_certain)),
            )
        };
        let timed = tags.iter().filter_map(conditional).flatten().take(MAX_CONDITIONS);
        timed.map(move |(first, is_certain)| ([&[first], tags].concat(), is_certain))
    }

    fn plain_way(&self, tags: &Tags) -> Option<Passage> {
        let is = |key, values: &[&str]| tag(tags, key).is_some_and(|value| values.contains(&value));
        let ferry = self.ferries.as_ref().filter(|_| is("route", &["ferry"]));
        let highway = tag(tags, "highway").or(ferry.map(|_| ""))?;
        let building = tag(tags, "construction").is_some()
            && !is("construction", &["no", "minor", "widening"]);
        if building || self.is_shut(tags) {
            return None;
        }
        let (mut flags, mut speeds) = (0, [0.0; 2]);
        let lawful = self.lawful_directions(tags, highway);
        for (side, direction) in DIRECTIONS.into_iter().enumerate().filter(|side| lawful[side.0]) {
            let own = self.transport.iter().find_map(|key| directed(tags, key, direction));
            let stated = own.or_else(|| directed(tags, "access", direction));
            let access = stated.map_or(Access::Allowed, |value| self.access(value));
            let permit =
                own.or(stated.filter(|_| self.opened_by_access.iter().any(|it| it == highway)));
            let speed = match ferry {
                Some(ferry) => {
                    let names = |key: &String| tag(tags, key).is_some_and(|value| value != "no");
                    let for_others = stated.is_none() && ferry.meant_for_others.iter().any(names);
                    (!for_others).then_some(ferry.speed)
                }
                None => (permit.and(self.permitted_highways.get(highway)))
                    .or(self.highways.get(highway))
                    .map(|&usual| self.speed(tags, direction, usual)),
            };
            let is_open =
                access != Access::Closed && !self.exceeds(|key| subtag(tags, key, direction));
            if let Some(speed) = speed.filter(|_| is_open) {
                speeds[side] = speed as f32;
                flags |= Way::OPEN << side;
                flags |= u16::from(access == Access::Destination) * (Way::DESTINATION << side);
            }
        }
        if flags == 0 {
            return None;
        }
        let own_toll = self.transport.iter().find_map(|key| subtag(tags, "toll", key));
        for (flag, holds) in [
            (Way::FERRY, ferry.is_some()),
            (Way::MOTORWAY, highway.starts_with("motorway")),
            (Way::TOLL, own_toll.or(tag(tags, "toll")) == Some("yes")),
            (Way::TUNNEL, tag(tags, "tunnel").is_some_and(|value| value != "no")),
            (Way::ROUNDABOUT, is("junction", &["roundabout", "circular"])),
            (Way::RAMP, matches!(highway, "motorway_link" | "trunk_link")),
        ] {
            flags |= u16::from(holds) * flag;
        }
        let way = Way { id: 0, name: 0, reference: 0, flags, rank: rank(highway), speeds };
        let duration = ferry.and(tag(tags, "duration")).and_then(values::duration);
        Some(Passage { way, duration })
    }

    fn plain_node(&self, tags: &Tags) -> Junction {
        let stated = self.transport.iter().find_map(|key| tag(tags, key)).or(tag(tags, "access"));
        let access = stated.map(|value| self.access(value));
        let barrier = tag(tags, "barrier");
        let usual = |kind| self.barriers.get(kind).unwrap_or(&self.barriers["other"]);
        let mut delay = match (barrier.map_or(0.0, |kind| *usual(kind)), access) {
            (_, Some(Access::Closed)) => f64::INFINITY,
            _ if barrier.is_some() && self.is_shut(tags) => f64::INFINITY,
            (f64::INFINITY, Some(_)) => 0.0,
            (delay, _) => delay,
        };
        if tag(tags, "highway") == Some("traffic_signals") {
            delay += self.delays.traffic_signals;
        }
        let destination_only = barrier.is_some() && access == Some(Access::Destination);
        Junction { delay: delay as f32, destination_only }
    }

    fn plain_restriction(&self, tags: &Tags) -> Option<Obligation> {
        let is_ours = |word: &str| self.transport.iter().any(|key| key == word.trim());
        let kind = tag(tags, "type")?;
        let applies =
            kind == "restriction" || kind.strip_prefix("restriction:").is_some_and(is_ours);
        let own = self.transport.iter().find_map(|key| subtag(tags, "restriction", key));
        let excepted = tag(tags, "except").is_some_and(|list| list.split([';', ',']).any(is_ours));
        let general = tag(tags, "restriction").filter(|_| self.obeys_turn_restrictions);
        match own.or(general).filter(|_| applies && !excepted)? {
            value if value.ends_with("_on_red") => None,
            value if value.starts_with("no_") => Some(Obligation::Never),
            value if value.starts_with("only_") => Some(Obligation::Only),
            _ => None,
        }
    }

    /// Of several values, the most generous counts.
    fn access(&self, values: &str) -> Access {
        let one = |value: &str| match |list: &[String]| list.iter().any(|it| it == value.trim()) {
            has if has(&self.access.allowed) => Access::Allowed,
            has if has(&self.access.destination) => Access::Destination,
            _ => Access::Closed,
        };
        values.split(';').map(one).max().unwrap_or(Access::Closed)
    }

    fn is_shut(&self, tags: &Tags) -> bool {
        let closes = |&(key, value): &(&str, &str)| {
            self.closed.get(key).is_some_and(|values| values.iter().any(|it| it == value))
        };
        tags.iter().any(closes)
            || self.exceeds(|key| tag(tags, key))
            || self.exceeds(|key| subtag(tags, key, "physical"))
    }

    /// Whether we pass a limit on size, given the value that is stated for each such key.
    fn exceeds<'a>(&self, stated: impl Fn(&str) -> Option<&'a str>) -> bool {
        let passes = |&(key, own): &(&str, f64)| {
            stated(key).and_then(values::size).is_some_and(|most| most < own)
        };
        self.size.by_tag().iter().any(passes)
    }

    fn lawful_directions(&self, tags: &Tags, highway: &str) -> [bool; 2] {
        let own = self.transport.iter().find_map(|key| subtag(tags, "oneway", key));
        let implied = highway.starts_with("motorway")
            || matches!(tag(tags, "junction"), Some("roundabout" | "circular"));
        let general = tag(tags, "oneway").or(implied.then_some("yes"));
        let lawful = match own.or(general.filter(|_| self.obeys_oneway)) {
            Some("yes" | "true" | "1") => [true, false],
            Some("-1" | "reverse") => [false, true],
            // Its direction depends on the hour, so neither can be promised.
            Some("reversible") => return [false; 2],
            Some("no" | "false" | "0" | "alternating") | None => return [true; 2],
            Some(_) => [true, !implied],
        };
        let against = if lawful[0] { "backward" } else { "forward" };
        let contraflow = self.uses_contraflow && own.is_none() && has_contraflow(tags, against);
        if contraflow { [true; 2] } else { lawful }
    }

    fn speed(&self, tags: &Tags, direction: &str, usual: f64) -> f64 {
        let limit = ["maxspeed", "maxspeed:type", "source:maxspeed", "zone:maxspeed"]
            .into_iter()
            .find_map(|key| values::speed_limit(directed(tags, key, direction)?, &self.limits));
        let free = match (limit, self.share_of_limit) {
            (Some(limit), Some(share)) => limit * share,
            (Some(limit), None) => limit.min(usual),
            (None, _) => usual,
        };
        let caps = self.caps.iter().filter_map(|(key, caps)| caps.get(tag(tags, key)?));
        caps.fold(free, |speed, &cap| speed.min(cap)).max(*SPEEDS.start())
    }
}

/// Whether bicycles may ride `against` a one-way street.
fn has_contraflow(tags: &Tags, against: &str) -> bool {
    let against_lane = if against == "backward" { "-1" } else { "yes" };
    let lane = |key: &str| {
        tag(tags, key).is_some_and(|kind| {
            let direction = subtag(tags, key, "oneway");
            let runs_against = direction == Some("no") || direction == Some(against_lane);
            kind.starts_with("opposite") || runs_against && !matches!(kind, "no" | "separate")
        })
    };
    ["cycleway", "cycleway:left", "cycleway:right", "cycleway:both"].into_iter().any(lane)
        || matches!(subtag(tags, "bicycle", against), Some("yes" | "designated"))
}

fn rank(highway: &str) -> u8 {
    match highway.trim_end_matches("_link") {
        "motorway" | "trunk" => 0,
        "primary" | "secondary" => 1,
        "tertiary" => 2,
        "unclassified" | "residential" | "living_street" | "road" => 3,
        _ => 4,
    }
}
