//! The way in for road maps: OpenStreetMap extracts and prepared files, with a profile and speeds.

mod areas;
mod gpx;
mod pbf;
mod prepared;
mod tables;
mod xml;

use std::path::{Path, PathBuf};

use pathstar_road::{Import, Profile, RoadError, RoadMap};

pub use self::gpx::write_gpx;
pub use self::prepared::write_roads;
use crate::error::refuse;
use crate::graphs::{check_no_grid_options, refuse_given};
use crate::{Cause, Error, Format, LoadOptions, Result, Source};

/// How to read a road map.
#[derive(Clone, Debug, Default)]
pub struct RoadLoadOptions {
    /// `car`, `bike`, `foot` or a profile's file. The default is `car`, or a prepared map's own.
    pub profile: Option<PathBuf>,
    /// A table of new speeds, as for [`Source::road_speeds`].
    pub speeds: Option<PathBuf>,
}

/// A road map, and what else its files said.
pub struct Roads {
    /// The map itself.
    pub map: RoadMap,
    /// The format that it came in.
    pub format: Format,
    /// How many of the new speeds were for no usable road.
    pub unmatched_speeds: usize,
}

impl RoadLoadOptions {
    /// Refuses the options that have been given, for a map of another kind.
    pub(crate) fn check_unused(&self) -> Result<()> {
        let given = [("profile", self.profile.is_some()), ("speeds", self.speeds.is_some())];
        refuse_given(&given, "this map", "it applies to OpenStreetMap's roads")
    }
}

impl From<RoadError> for Error {
    fn from(error: RoadError) -> Self {
        match error {
            RoadError::Search(error) => Cause::Options(error).into(),
            _ => Error::invalid(error),
        }
    }
}

/// The format of the road map that this is, if it is one.
pub(crate) fn recognise(source: &Source) -> Option<Format> {
    let (text, extension) = (source.opening(), source.extension());
    if prepared::recognise(&source.bytes) {
        Some(Format::Prepared)
    } else if pbf::recognise(&source.bytes) {
        Some(Format::OsmPbf)
    } else if crate::xml::recognise(&text, "osm") {
        Some(Format::OsmXml)
    } else {
        [("pbf", Format::OsmPbf), ("osm", Format::OsmXml)]
            .into_iter()
            .find_map(|(name, format)| (extension == name).then_some(format))
    }
}

pub(crate) fn read(source: Source, format: Format, all: &LoadOptions) -> Result<Roads> {
    check_options(all)?;
    let profile = all.roads.profile.as_deref().map(read_profile).transpose()?;
    let mut map = if format == Format::Prepared {
        let map = prepared::read(source)?;
        if profile.is_some_and(|profile| profile.text() != map.profile().text()) {
            let name = map.profile().name();
            refuse!("it was prepared for the {name:?} profile; prepare the extract for this one");
        }
        map
    } else {
        let mut import = Import::new(profile.unwrap_or_else(Profile::car));
        let reader = if format == Format::OsmPbf { pbf::read } else { xml::read };
        reader(&source.bytes, &mut import)?;
        drop(source);
        import.finish()?
    };
    let apply = |path: &Path| {
        let speeds = Source::open(path)?.road_speeds()?;
        map.set_speeds(&speeds).map_err(|error| Error::from(error).in_file(path.display()))
    };
    let unmatched_speeds = all.roads.speeds.as_deref().map_or(Ok(0), apply)?;
    Ok(Roads { map, format, unmatched_speeds })
}

fn check_options(all: &LoadOptions) -> Result<()> {
    let (with, reason) = ("a road map", "its profile sets the rules");
    check_no_grid_options(all, with)?;
    refuse_given(&[("kind", all.kind.is_some())], with, reason)?;
    refuse_given(&all.graph.given(), with, reason)?;
    Ok(all.world.check_unused(with)?)
}

fn read_profile(name: &Path) -> Result<Profile> {
    if let Some(profile) = name.to_str().and_then(Profile::named) {
        return Ok(profile);
    }
    if !name.exists() && name != Path::new("-") {
        let message = format!("a profile is {}, or a file", Profile::NAMES.join(", "));
        return Err(Error::invalid(message).in_file(name.display()));
    }
    Source::open(name)?.read_text(|text| Ok(text.parse::<Profile>()?))
}
