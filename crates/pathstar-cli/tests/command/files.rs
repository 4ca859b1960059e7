//! Where files come from, what is left when a write fails, and names that must stay text.

use std::fs::{self, File};

use crate::{Folder, Outcome};

const TRIP: &str = "--from 8,49 --to 8.002,49.002";

#[test]
fn any_one_file_may_come_from_standard_input() {
    let area = r#"{"type":"Polygon","coordinates":[[[8.003,48.9],[8.004,48.9],[8.004,49.001]]]}"#;
    let folder = (Folder::new().with("links.csv", "from_x,from_y,to_x,to_y,cost\n0,0,24,7,1"))
        .with("cells.csv", "x,y\n1,1")
        .with("speeds.csv", "way,speed\n101,5")
        .with("area.geojson", area)
        .with("van.toml", include_str!("../../../pathstar-road/profiles/bike.toml"));
    let run = |args: &str, file: &str| -> Outcome {
        let input = File::open(folder.0.path().join(file)).unwrap();
        folder.command(&format!("{args} --format json")).stdin(input).output().unwrap().into()
    };
    for (args, file) in [
        ("find towns.csv --from Ashby --to Elm --nodes", "towns.nodes.csv"),
        ("find rooms.txt --link-file", "links.csv"),
        ("find rooms.txt --blocked-file", "cells.csv"),
        ("find rooms.txt --to-file", "cells.csv"),
        ("matrix rooms.txt", "cells.csv"),
        ("batch village.osm village.trips.csv --speeds", "speeds.csv"),
        ("batch village.osm village.trips.csv --avoid-area", "area.geojson"),
        ("batch village.osm village.trips.csv --profile", "van.toml"),
    ] {
        let [piped, named] = ["-", file].map(|name| run(&format!("{args} {name}"), file));
        assert_eq!((piped.code, piped.out), (0, named.out), "{args}: {}", piped.err);
    }
    assert!(run("matrix - -", "rooms.txt").err.contains("only one file can come from"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_every_output_as_it_was() {
    let roads = &*format!("find village.osm {TRIP} --image");
    for (args, file) in [
        ("find rooms.txt --image", "out.png"),
        ("find rooms.txt --image", "out.svg"),
        ("find rooms.txt --trace", "out.trace.json"),
        ("find towns.csv --from Ashby --to Elm --image", "out.svg"),
        (roads, "out.png"),
        ("field rooms.txt --to 0,0 -o", "out.npy"),
        ("field rooms.txt --to 0,0 -o", "out.csv"),
        ("field rooms.txt --to 0,0 -o", "out.json"),
        ("field rooms.txt --to 0,0 --image", "out.png"),
        ("prepare rooms.txt -o", "out.pathstar"),
        ("prepare towns.csv -o", "out.pathstar"),
        ("prepare village.osm -o", "out.pathstar"),
    ] {
        let folder = Folder::new().with(file, "old");
        let count = || fs::read_dir(&folder.0).unwrap().count();
        let (before, mut shell) = (count(), std::process::Command::new("sh"));
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {args} {file}");
        shell.current_dir(&folder.0).args(["-c", &script, env!("CARGO_BIN_EXE_pathstar")]);
        let Outcome { code, err, .. } = shell.output().unwrap().into();
        assert!(code == 2 && err.contains(&format!("{file}: File too large")), "{args}: {err}");
        assert_eq!((&*folder.read(file), count()), (&b"old"[..], before), "{args}");
    }
}

/// A formula, another after a semicolon, markup, and three ways to steer a terminal.
const NAME: &str = "=1+1;@SUM(2)<b>&\u{1b}[2J\u{9b}\u{202e}";

fn folder_of_names() -> Folder {
    let in_xml = "=1+1;@SUM(2)&lt;b>&amp;\u{1b}[2J\u{9b}\u{202e}";
    let village = String::from_utf8(Folder::new().read("village.osm")).unwrap();
    (Folder::new().with("g.csv", &format!("from,to\na,\"{NAME}\"\n\"{NAME}\",b\n")))
        .with("n.csv", &format!("id,lon,lat,h\na,8,49,0\nb,8,49,0\n\"{NAME}\",8.1,49,9\n"))
        .with("q.csv", &format!("from,to,cost\n\"{NAME}\",b,7\n"))
        .with("cells.csv", &format!("id,x,y\n\"{NAME}\",0,0\n"))
        .with("v.osm", &village.replace("High Street", in_xml))
}

#[test]
fn names_stay_text_in_terminals_and_spreadsheets() {
    let (folder, roads) = (folder_of_names(), &*format!("find v.osm {TRIP}"));
    for (args, formats) in [
        ("find g.csv --nodes n.csv --from a --to b --steps", "text csv json geojson"),
        ("find g.csv --from a --to b --trace /dev/stdout", if cfg!(unix) { "json" } else { "" }),
        ("batch g.csv q.csv --nodes n.csv --paths --check", "text csv json geojson"),
        ("matrix g.csv n.csv", "text csv json"),
        ("matrix rooms.txt cells.csv", "text csv json"),
        ("check g.csv --nodes n.csv --to b", "text csv json"),
        ("batch towns.csv q.csv", "text"),
        (roads, "text json geojson gpx"),
    ] {
        for format in formats.split_whitespace() {
            let Outcome { out, err, .. } = folder.run(&format!("{args} --format {format}"));
            let all = format!("{out}{err}");
            assert!(all.contains("SUM(2)"), "{args} {format}: {all}");
            assert!(!all.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{args} {format}: {all:?}");
            let is_formula = |cell: &str| cell.trim_start_matches('"').starts_with(['=', '@']);
            assert!(format != "csv" || !out.split([',', ';', '\n']).any(is_formula), "{out}");
        }
    }
    assert_eq!(folder.json("find g.csv --from a --to b")["path"][1], NAME);
}

#[test]
fn names_stay_text_in_markup() {
    let folder = folder_of_names();
    folder.run("find g.csv --from a --to b --image g.svg");
    let gpx = folder.run(&format!("find v.osm {TRIP} --format gpx")).out;
    for document in [String::from_utf8(folder.read("g.svg")).unwrap(), gpx] {
        assert!(document.contains("@SUM(2)&lt;b&gt;&amp;"), "{document}");
        assert!(!document.contains("<b>") && !document.contains('\u{1b}'));
    }
}
