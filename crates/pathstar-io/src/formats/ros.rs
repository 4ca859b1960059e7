//! Finds the ROS map description, a YAML file, that an image belongs to.

use std::fs;
use std::path::{Path, PathBuf};

use yaml_rust2::parser::{Event, Parser};

use crate::text;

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

/// The `image` of a YAML that also has a `resolution`. Events are read one by one, so aliases are
/// never expanded.
fn image_of(yaml: &Path) -> Option<String> {
    let bytes = fs::read(yaml).ok()?;
    let text = text::decode(&bytes).ok()?;
    let mut parser = Parser::new_from_str(&text);
    let (mut image, mut has_resolution, mut previous) = (None, false, String::new());
    while let Ok((event, _)) = parser.next_token() {
        match event {
            Event::StreamEnd => break,
            Event::Scalar(scalar, ..) => {
                has_resolution |= scalar == "resolution";
                if previous == "image" {
                    image = Some(scalar.clone());
                }
                previous = scalar;
            }
            _ => previous.clear(),
        }
    }
    image.filter(|_| has_resolution)
}
