//! Each input that once made a reader, or a search of what it read, panic or hang.

use std::fs;
use std::path::Path;

use crate::trials;

/// A file's name begins with that of its fuzz target.
#[test]
fn no_finding_comes_back() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/findings");
    let files = Vec::from_iter(fs::read_dir(folder).unwrap().map(Result::unwrap));
    assert!(!files.is_empty());
    for file in files {
        let name = file.file_name().into_string().unwrap();
        let trial = match name.split('-').next().unwrap() {
            "map" => trials::map,
            "prepared" => trials::prepared,
            "tables" => trials::tables,
            "profile" => trials::profile,
            other => panic!("{other} is no fuzz target"),
        };
        let bytes = fs::read(file.path()).unwrap();
        assert!(std::panic::catch_unwind(|| trial(&bytes)).is_ok(), "{name}");
    }
}
