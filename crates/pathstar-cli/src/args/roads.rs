//! The options that only a road map has.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use pathstar::io::{RoadLoadOptions, Source};
use pathstar::roads::{Area, Avoid, LonLat, Prefer, RoadClass, RoadOptions};

use super::word;
use crate::input::numbers;

#[derive(Args)]
#[group(skip)]
pub struct RoadArgs {
    /// Who travels: car, bike, foot, or a profile's TOML file [default: car]
    #[arg(long, value_name = "NAME|FILE", help_heading = "Roads")]
    profile: Option<PathBuf>,
    /// New speeds in km/h, from a CSV with way,speed or from,to,speed
    #[arg(long, value_name = "FILE", help_heading = "Roads")]
    speeds: Option<PathBuf>,
    /// Which route is best [default: fastest]
    #[arg(long, value_parser = word::<Prefer>(Prefer::NAMES), ignore_case = true, help_heading = "Roads")]
    prefer: Option<Prefer>,
    /// Keep off these kinds of road
    #[arg(long, value_name = "CLASS", value_delimiter = ',', value_parser = word::<RoadClass>(RoadClass::NAMES), ignore_case = true, help_heading = "Roads")]
    avoid: Vec<RoadClass>,
    /// Keep off the ways with these OpenStreetMap ids
    #[arg(long, value_name = "ID", value_delimiter = ',', help_heading = "Roads")]
    avoid_way: Vec<i64>,
    /// Keep out of the box LON,LAT,LON,LAT, or the polygons of a GeoJSON file; it may repeat
    #[arg(long, value_name = "BOX|FILE", allow_hyphen_values = true, help_heading = "Roads")]
    avoid_area: Vec<String>,
}

impl RoadArgs {
    pub fn load_options(&self) -> RoadLoadOptions {
        RoadLoadOptions { profile: self.profile.clone(), speeds: self.speeds.clone() }
    }

    pub fn options(&self) -> Result<RoadOptions> {
        let mut avoid =
            Avoid { classes: self.avoid.clone(), ways: self.avoid_way.clone(), areas: Vec::new() };
        for area in &self.avoid_area {
            match numbers(area).as_deref() {
                Some(&[west, south, east, north]) => {
                    avoid.areas.push(Area::rectangle([west, south], [east, north])?)
                }
                Some(_) => bail!("--avoid-area {area}: expected four numbers, or a GeoJSON file"),
                None => avoid.areas.extend(Source::open(area)?.road_areas()?),
            }
        }
        Ok(RoadOptions { prefer: self.prefer.unwrap_or_default(), avoid, ..RoadOptions::default() })
    }

    pub fn files(&self) -> impl Iterator<Item = (&'static str, Option<&Path>)> {
        let areas = self.avoid_area.iter().map(|area| ("--avoid-area", Some(Path::new(area))));
        areas.chain([("--profile", self.profile.as_deref()), ("--speeds", self.speeds.as_deref())])
    }

    /// Refuses the options of a query on roads, `with` something that is none.
    pub fn check_unused(&self, with: &str) -> Result<()> {
        let given = [
            ("--prefer", self.prefer.is_some()),
            ("--avoid", !self.avoid.is_empty()),
            ("--avoid-way", !self.avoid_way.is_empty()),
            ("--avoid-area", !self.avoid_area.is_empty()),
        ];
        refuse_given(&given, with, "it applies to a route on OpenStreetMap's roads")
    }
}

pub fn refuse_given(options: &[(&str, bool)], with: &str, reason: &str) -> Result<()> {
    match options.iter().find(|option| option.1) {
        Some((option, _)) => bail!("{option} cannot be used with {with}: {reason}"),
        None => Ok(()),
    }
}

/// The point that is given with `option`.
pub fn lon_lat(option: &str, text: &str) -> Result<LonLat> {
    let point = numbers(text).and_then(|numbers| numbers.try_into().ok());
    point.with_context(|| {
        format!("{option} {text}: expected a longitude and a latitude, as in -3.7,40.4")
    })
}
