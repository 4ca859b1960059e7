//! ROS maps, a YAML and its image, read cell for cell as Nav2's map server reads them.

use std::path::Path;

use pathstar_grid::Occupancy;

use super::image;
use super::ros_yaml::Keys;
use crate::error::{quoted, refuse};
use crate::text::number;
use crate::{Error, LoadOptions, Result, Source, text};

const UNKNOWN: i8 = -1;

pathstar_core::word_enum! {
    enum Mode {
        Trinary = "trinary",
        Scale = "scale",
        Raw = "raw",
    }
}

pub fn recognise(opening: &str, extension: &str) -> bool {
    let is_key =
        |(_, line): (u64, &str)| line.get(..6).is_some_and(|it| it.eq_ignore_ascii_case("image:"));
    matches!(extension, "yaml" | "yml")
        || text::lines(opening).take(text::OPENING_LINES).any(is_key)
}

pub fn read(source: &Source, text: &str, options: &LoadOptions) -> Result<Occupancy> {
    let keys = Keys::parse(text)?;
    let one = |key, expected, parse: fn(&str) -> Option<f64>| {
        keys.read(key, expected, |values| match values {
            [value] => parse(value),
            _ => None,
        })
    };
    let name = keys.read("image", "a file's name", |values| match values {
        [name] if !name.is_empty() => Some(name.clone()),
        _ => None,
    })?;
    let resolution = one("resolution", "the metres in a cell, as in 0.05", |text| {
        number(text).filter(|side| (1e-9..=1e9).contains(side))
    })?;
    let origin = keys.read("origin", "three numbers: [x, y, yaw]", |values| {
        let numbers = values.iter().map(|value| number(value).filter(|n| n.is_finite()));
        numbers.collect::<Option<Vec<f64>>>()?.try_into().ok()
    })?;
    let share = |text: &str| number(text).filter(|share| (0.0..=1.0).contains(share));
    let free = one("free_thresh", "a number from 0 to 1", share)?;
    let occupied = one("occupied_thresh", "a number from 0 to 1", share)?;
    let negate = one("negate", "0, 1, true or false", truth)? != 0.0;
    let mode = match keys.has("mode") {
        true => keys.read("mode", "trinary, scale or raw", |words| words.concat().parse().ok())?,
        false => Mode::Trinary,
    };
    if free > occupied && mode != Mode::Raw {
        refuse!("free_thresh ({free}) is above occupied_thresh ({occupied})");
    }

    let (free, wall) = (free as f32, occupied as f32);
    let value_of: [i8; 256] = std::array::from_fn(|grey| {
        let lightness = grey as f32 / 255.0;
        match if negate { lightness } else { 1.0 - lightness } {
            _ if mode == Mode::Raw && grey <= 100 => grey as i8,
            _ if mode == Mode::Raw => UNKNOWN,
            share if share >= wall => 100,
            share if share <= free => 0,
            _ if mode == Mode::Trinary => UNKNOWN,
            share => ((share - free) / (wall - free) * 100.0).round_ties_even() as i8,
        }
    });
    let pixels = open_image(source, &name, options)?;
    let (width, height) = (pixels.width(), pixels.height());
    let (channels, bytes) = match pixels.as_flat_samples_u8() {
        Some(_) => (usize::from(pixels.color().channel_count()), pixels.into_bytes()),
        None => (4, pixels.into_rgba8().into_raw()),
    };
    let mut values = Vec::with_capacity(bytes.len() / channels);
    for row in bytes.rchunks(width as usize * channels) {
        values.extend(row.chunks_exact(channels).map(|pixel| match *pixel {
            [_, 0..=254] | [_, _, _, 0..=254] if mode != Mode::Raw => UNKNOWN,
            _ => value_of[image::grey(pixel) as usize],
        }));
    }
    // The other modes have applied the threshold already, and written 100 for a wall.
    let threshold = if mode == Mode::Raw { occupied } else { 1.0 };
    Ok(Occupancy::new(width, height, values, resolution, origin)?.with_threshold(threshold)?)
}

fn truth(text: &str) -> Option<f64> {
    match &*text.to_ascii_lowercase() {
        "true" | "yes" | "on" | "y" => Some(1.0),
        "false" | "no" | "off" | "n" => Some(0.0),
        digits => digits.parse::<i32>().ok().map(f64::from),
    }
}

fn open_image(yaml: &Source, name: &str, options: &LoadOptions) -> Result<::image::DynamicImage> {
    let opened;
    let file = match (&yaml.companion, yaml.path.as_deref().and_then(Path::parent)) {
        (Some(file), _) if Path::new(name).ends_with(&file.name) => &**file,
        (_, Some(folder)) => {
            let path = folder.join(name);
            if !path.is_file() {
                refuse!(
                    "its image {path:?} is not there; `image` is a path from the YAML's folder"
                );
            }
            opened = Source::open(&path)?;
            &opened
        }
        _ => refuse!(
            "a ROS map must be opened as a file, or together with its image {}",
            quoted(name)
        ),
    };
    let not_an_image =
        || Error::invalid(format!("its image {} is not a PGM, PNG, BMP or JPEG", quoted(name)));
    let format = image::recognise(&file.bytes).ok_or_else(not_an_image)?;
    // Nav2 takes the pixels as they are stored, whatever way up the file says they go.
    let (pixels, _) =
        image::decode(&file.bytes, format, options).map_err(|error| error.in_file(&file.name))?;
    Ok(pixels)
}
