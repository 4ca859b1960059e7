//! The YAML file that describes a ROS map: its keys, and which one an image belongs to.

use std::fs;
use std::path::{Path, PathBuf};

use yaml_rust2::parser::{Event, Parser};

use crate::error::{quoted, refuse};
use crate::{Error, Result, text};

/// A map's YAML is a few lines. Anything much larger is some other file.
const MOST_YAML_BYTES: u64 = 64 << 10;

/// The YAML in the image's folder whose `image` is this file, if there is one.
pub fn yaml_naming(image: &Path) -> Option<PathBuf> {
    let folder = image.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let entries = fs::read_dir(folder).ok()?.flatten();
    let is_yaml = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        (extension.eq_ignore_ascii_case("yaml") || extension.eq_ignore_ascii_case("yml"))
            && fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= MOST_YAML_BYTES)
    };
    // By name alone: saved maps often keep the full path that they had on the robot.
    let names_image = |yaml: &PathBuf| {
        image_of(yaml).is_some_and(|named| {
            named.rsplit(['/', '\\']).next() == image.file_name().and_then(|name| name.to_str())
        })
    };
    entries
        .map(|entry| image.with_file_name(entry.file_name()))
        .filter(is_yaml)
        .filter(names_image)
        .min()
}

/// The `image` of a YAML that also has a `resolution`.
fn image_of(yaml: &Path) -> Option<String> {
    let keys = Keys::parse(&text::decode(&fs::read(yaml).ok()?).ok()?).ok()?;
    let image = keys.read("image", "a name", |values| values.first().cloned());
    image.ok().filter(|_| keys.has("resolution"))
}

/// A YAML's top-level keys in lower case, each with its line and the plain values under it.
pub struct Keys(Vec<(String, u64, Vec<String>)>);

impl Keys {
    /// Events are read one by one, so aliases are never expanded.
    pub fn parse(text: &str) -> Result<Self> {
        if text.len() as u64 > MOST_YAML_BYTES {
            refuse!("the YAML is larger than the limit of {} KiB", MOST_YAML_BYTES >> 10);
        }
        let (mut parser, mut keys) = (Parser::new_from_str(text), Vec::new());
        let (mut depth, mut expects_key) = (0, true);
        loop {
            let (event, place) = parser.next_token().map_err(|error| {
                let message = format!("not valid YAML: {}", error.info());
                Error::invalid(message).on_line(error.marker().line() as u64)
            })?;
            match event {
                Event::StreamEnd | Event::DocumentEnd => return Ok(Self(keys)),
                Event::MappingStart(..) | Event::SequenceStart(..) => {
                    depth += 1;
                    continue;
                }
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                Event::Scalar(key, ..) if depth == 1 && expects_key => {
                    keys.push((key.trim().to_lowercase(), place.line() as u64, Vec::new()));
                }
                Event::Scalar(value, ..) => {
                    keys.last_mut().into_iter().for_each(|key| key.2.push(value.clone()))
                }
                _ => {}
            }
            expects_key ^= depth == 1;
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|entry| entry.0 == key)
    }

    /// What `convert` makes of a key's values, or an error that says what is `expected`.
    pub fn read<T>(
        &self,
        key: &str,
        expected: &str,
        convert: impl Fn(&[String]) -> Option<T>,
    ) -> Result<T> {
        let mut entries = self.0.iter().filter(|entry| entry.0 == key);
        let Some((_, line, values)) = entries.next() else {
            refuse!("there is no {key}, which a ROS map needs: {expected}");
        };
        if let Some((_, again, _)) = entries.next() {
            return Err(Error::invalid(format!("{key} is given twice")).on_line(*again));
        }
        convert(values).ok_or_else(|| {
            let found = quoted(&values.join(", "));
            Error::invalid(format!("{key} must be {expected}, not {found}")).on_line(*line)
        })
    }
}
