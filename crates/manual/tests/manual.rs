//! Runs the examples that `build.rs` gathered, in a scratch folder with a copy of `examples/`.

#![allow(unused_variables, reason = "an example may end by naming its result")]

use std::error::Error;
use std::path::Path;
use std::sync::Once;
use std::{env, fs, io};

macro_rules! example {
    ($name:ident, $code:block) => {
        #[test]
        fn $name() -> Result<(), Box<dyn Error>> {
            enter_scratch_folder();
            $code
            Ok(())
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/examples.rs"));

#[test]
fn the_manual_has_examples() {
    assert!(include_str!(concat!(env!("OUT_DIR"), "/examples.rs")).contains("rust_line_"));
}

fn enter_scratch_folder() {
    static ENTERED: Once = Once::new();
    ENTERED.call_once(|| {
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual");
        let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
        copy_folder(&examples, &scratch.join("examples")).unwrap();
        env::set_current_dir(scratch).unwrap();
    });
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
