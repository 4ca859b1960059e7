//! A profile: the data file that says how one kind of traveller uses roads.

mod conditions;
mod tags;
mod values;

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::Deserialize;

pub use tags::Tags;
pub(crate) use tags::{Obligation, tag};

use crate::RoadError;

/// Speeds outside this range, in km/h, are mistakes.
pub(crate) const SPEEDS: std::ops::RangeInclusive<f64> = 0.1..=1000.0;

type Numbers = BTreeMap<String, f64>;

/// Which roads a traveller may use, and how fast. Parse one from TOML, or take a built-in one.
#[derive(Clone, Debug)]
pub struct Profile {
    text: String,
    pub(crate) rules: Rules,
}

/// The settings, which `profiles/car.toml` explains.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rules {
    name: String,
    mode: String,
    transport: Vec<String>,
    obeys_oneway: bool,
    obeys_turn_restrictions: bool,
    obeys_conditions: bool,
    uses_contraflow: bool,
    pub turns_round_anywhere: bool,
    share_of_limit: Option<f64>,
    access: AccessValues,
    highways: Numbers,
    #[serde(default)]
    permitted_highways: Numbers,
    #[serde(default)]
    opened_by_access: Vec<String>,
    ferries: Option<Ferries>,
    #[serde(default)]
    closed: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    caps: BTreeMap<String, Numbers>,
    #[serde(default)]
    limits: Numbers,
    #[serde(default)]
    size: Size,
    pub delays: Delays,
    barriers: Numbers,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct AccessValues {
    allowed: Vec<String>,
    destination: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Ferries {
    speed: f64,
    #[serde(default)]
    meant_for_others: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Size {
    maxheight: f64,
    maxwidth: f64,
    maxlength: f64,
    maxweight: f64,
}

impl Size {
    fn by_tag(&self) -> [(&'static str, f64); 4] {
        let Self { maxheight, maxwidth, maxlength, maxweight } = *self;
        [
            ("maxheight", maxheight),
            ("maxwidth", maxwidth),
            ("maxlength", maxlength),
            ("maxweight", maxweight),
        ]
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Delays {
    pub turn: f64,
    pub u_turn: f64,
    traffic_signals: f64,
}

impl Profile {
    /// The names of the built-in profiles.
    pub const NAMES: &[&str] = &["car", "bike", "foot"];

    /// The built-in profile with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let text = match &*name.to_lowercase() {
            "car" => include_str!("../../profiles/car.toml"),
            "bike" => include_str!("../../profiles/bike.toml"),
            "foot" => include_str!("../../profiles/foot.toml"),
            _ => return None,
        };
        Some(text.parse().expect("the built-in profiles are sound"))
    }

    /// The default profile.
    pub fn car() -> Self {
        Self::named("car").expect("it is built in")
    }

    /// What the profile calls itself.
    pub fn name(&self) -> &str {
        &self.rules.name
    }

    /// The manner of travel, such as `driving`.
    pub fn mode(&self) -> &str {
        &self.rules.mode
    }

    /// The TOML that it was read from.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl FromStr for Profile {
    type Err = RoadError;

    fn from_str(text: &str) -> Result<Self, RoadError> {
        if text.len() > 64 << 10 {
            return Err(RoadError::Profile("it is larger than the limit of 64 KiB".into()));
        }
        let rules: Rules = toml::from_str(text).map_err(|error| {
            let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or("");
            let line = 1 + before.matches('\n').count();
            RoadError::Profile(format!(
                "line {line}: {}",
                error.message().replace(char::is_control, " ")
            ))
        })?;
        rules.check().map_err(RoadError::Profile)?;
        Ok(Self { text: text.to_owned(), rules })
    }
}

impl Rules {
    fn check(&self) -> Result<(), String> {
        let within = |name: &str, value: f64, range: std::ops::RangeInclusive<f64>| {
            let (low, high) = (range.start(), range.end());
            let fault = || format!("{name:?} must be from {low} to {high}, not {value}");
            range.contains(&value).then_some(()).ok_or_else(fault)
        };
        let tables = [&self.highways, &self.permitted_highways, &self.limits];
        for (name, &speed) in tables.into_iter().chain(self.caps.values()).flatten() {
            within(name, speed, SPEEDS)?;
        }
        self.ferries.iter().try_for_each(|ferries| within("speed", ferries.speed, SPEEDS))?;
        within("share_of_limit", self.share_of_limit.unwrap_or(1.0), 0.01..=2.0)?;
        self.size.by_tag().iter().try_for_each(|&(name, size)| within(name, size, 0.0..=1e3))?;
        let Delays { turn, u_turn, traffic_signals } = self.delays;
        let barriers = self.barriers.iter().map(|(name, &delay)| (name.as_str(), delay));
        [("turn", turn), ("u_turn", u_turn), ("traffic_signals", traffic_signals)]
            .into_iter()
            .chain(barriers.filter(|&(_, delay)| delay != f64::INFINITY))
            .try_for_each(|(name, delay)| within(name, delay, 0.0..=3600.0))?;
        match self.barriers.contains_key("other") {
            true => Ok(()),
            false => Err("[barriers] needs a delay for `other`".into()),
        }
    }
}
