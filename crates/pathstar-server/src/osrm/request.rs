//! Reads a request's URL. Each option is taken once, and any that is left over is refused by name.

use pathstar::roads::{RoadClass, RoadOptions, Stop, Waypoint};

use super::fault::{Fault, fault};
use super::shapes::WaypointJson;

pub(super) struct Request {
    pub service: String,
    pub profile: String,
    pub stops: Vec<Stop>,
    pub options: RoadOptions,
    has_hints: bool,
    has_waypoints: bool,
    unread: Vec<(String, String)>,
}

impl Request {
    pub fn new(
        mut path: Vec<String>,
        unread: Vec<(String, String)>,
        options: RoadOptions,
    ) -> Result<Self, Fault> {
        path.resize(4, String::new());
        let [service, version, profile, coordinates] = path.try_into().expect("just resized");
        match &*service {
            "route" | "table" | "nearest" => {}
            _ => fault!(
                "InvalidService",
                "the services are route, table and nearest, not {service:?}"
            ),
        }
        if version != "v1" {
            fault!("InvalidVersion", "the version is v1, not {version:?}");
        }
        let stops = stops(&coordinates)?;
        Ok(Self { service, profile, stops, options, has_hints: true, has_waypoints: true, unread })
    }

    /// The options that all services share.
    pub fn read_general_options(&mut self) -> Result<(), Fault> {
        self.for_each_stop("radiuses", "metres or unlimited", |stop, text| {
            let metres = if text == "unlimited" { f64::INFINITY } else { text.parse().ok()? };
            (metres >= 0.0).then(|| stop.snap = Some(metres))
        })?;
        self.for_each_stop("bearings", "a bearing and a range, as in 90,20", |stop, text| {
            pair(text).map(|[bearing, range]| stop.bearing = Some((bearing, range)))
        })?;
        self.for_each_stop("approaches", "unrestricted", |_, text| {
            (text == "unrestricted").then_some(())
        })?;
        // A hint only saves the work of snapping.
        self.option("hints", "anything", |_| Some(()))?;
        self.option("snapping", "default", |text| (text == "default").then_some(()))?;
        let classes = self.option("exclude", &RoadClass::NAMES.join(", "), |text| {
            text.split(',')
                .filter(|&it| it != "none")
                .map(|it| it.parse().ok())
                .collect::<Option<Vec<_>>>()
        })?;
        self.options.avoid.classes.extend::<Vec<RoadClass>>(classes.unwrap_or_default());
        self.has_hints = self.flag("generate_hints")?.unwrap_or(true);
        self.has_waypoints = self.flag("skip_waypoints")? != Some(true);
        Ok(())
    }

    /// Takes an option, if it was given. `expected` lists the values that `parse` accepts.
    pub fn option<T>(
        &mut self,
        name: &str,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        let given: Vec<_> = self.unread.extract_if(.., |option| option.0 == name).collect();
        match &given[..] {
            [] => Ok(None),
            [(_, text)] => match parse(text) {
                Some(value) => Ok(Some(value)),
                None => fault!("InvalidQuery", "{name} takes {expected}, not {text:?}"),
            },
            _ => fault!("InvalidQuery", "{name} is given more than once"),
        }
    }

    pub fn flag(&mut self, name: &str) -> Result<Option<bool>, Fault> {
        self.option(name, "true or false", |text| text.parse().ok())
    }

    /// Takes an option that is one of these words.
    pub fn word(&mut self, name: &str, words: &[&'static str]) -> Result<&'static str, Fault> {
        let given =
            self.option(name, &words.join(", "), |text| words.iter().find(|&&it| it == text))?;
        Ok(given.unwrap_or(&words[0]))
    }

    /// Takes a list of indices of coordinates, which by default lists them all.
    pub fn indices(&mut self, name: &str) -> Result<Vec<usize>, Fault> {
        let count = self.stops.len();
        let given = self.option(name, "all, or indices as in 0;2", |text| match text {
            "all" => Some((0..count).collect::<Vec<_>>()),
            _ => text.split(';').map(|index| index.parse().ok()).collect(),
        })?;
        if let Some(index) = given.iter().flatten().find(|&&index| index >= count) {
            fault!(
                "InvalidOptions",
                "{name} has the index {index}, but there are {count} coordinates"
            );
        }
        Ok(given.unwrap_or_else(|| (0..count).collect()))
    }

    pub fn finish(&self) -> Result<(), Fault> {
        match self.unread.first() {
            Some((name, _)) => fault!("InvalidQuery", "{} does not support {name:?}", self.service),
            None => Ok(()),
        }
    }

    /// The waypoints as this request wants them.
    pub fn waypoints<'a>(
        &self,
        waypoints: &'a [Waypoint],
        with_nodes: bool,
    ) -> Option<Vec<WaypointJson<'a>>> {
        let json = |waypoint| WaypointJson::new(waypoint, self.has_hints, with_nodes);
        self.has_waypoints.then(|| waypoints.iter().map(json).collect())
    }

    /// Takes an option with an element for each coordinate, of which any may be empty.
    fn for_each_stop(
        &mut self,
        name: &str,
        expected: &str,
        apply: impl Fn(&mut Stop, &str) -> Option<()>,
    ) -> Result<(), Fault> {
        let Some(text) = self.option(name, "", |text| Some(text.to_owned()))? else {
            return Ok(());
        };
        let (elements, count) = (text.split(';'), self.stops.len());
        if elements.clone().count() != count && !text.is_empty() {
            fault!("InvalidOptions", "{name} needs an element for each of the {count} coordinates");
        }
        for (stop, element) in self.stops.iter_mut().zip(elements).filter(|it| !it.1.is_empty()) {
            if apply(stop, element).is_none() {
                fault!("InvalidQuery", "{name} takes {expected}, not {element:?}");
            }
        }
        Ok(())
    }
}

fn pair(text: &str) -> Option<[f64; 2]> {
    let (first, second) = text.split_once(',')?;
    Some([first.parse().ok()?, second.parse().ok()?])
}

fn stops(text: &str) -> Result<Vec<Stop>, Fault> {
    if text.ends_with(".flatbuffers") {
        fault!("InvalidQuery", "the format flatbuffers is not supported");
    }
    let text = text.strip_suffix(".json").unwrap_or(text);
    let encoded =
        |(opening, precision)| Some((text.strip_prefix(opening)?.strip_suffix(')')?, precision));
    let stops = match [("polyline(", 5), ("polyline6(", 6)].into_iter().find_map(encoded) {
        Some((line, precision)) => (polyline::decode_polyline(line, precision).ok())
            .map(|line| line.into_iter().map(|point| point.x_y().into()).collect()),
        None => {
            text.split(';').map(|point| pair(point).map(Stop::from)).collect::<Option<Vec<_>>>()
        }
    };
    match stops.filter(|stops| !stops.is_empty()) {
        Some(stops) => Ok(stops),
        None => fault!("InvalidUrl", "expected lon,lat;lon,lat or polyline(...), not {text:?}"),
    }
}
