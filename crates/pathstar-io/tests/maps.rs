//! Every map format, as tools and people write it, against the cells that it must give.

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageFormat};
use pathstar_grid::Cell;
use pathstar_io::{GridMap, LoadOptions, Map, Source, Values};

const WALL: f64 = f64::INFINITY;
const WALLS: [[f64; 3]; 2] = [[1.0, WALL, 1.0], [1.0, 1.0, WALL]];
const COSTS: [[f64; 3]; 2] = [[1.0, 2.5, 1.0], [9.0, 0.25, WALL]];

fn load(name: &str, bytes: impl AsRef<[u8]>, values: Option<Values>) -> Result<GridMap, String> {
    let source = Source::from_bytes(name, bytes.as_ref().to_vec());
    let options = LoadOptions { values, ..LoadOptions::default() };
    let Map::Grid(map) = source.load(&options).map_err(|error| error.to_string())? else {
        panic!("read as a graph")
    };
    Ok(map)
}

#[track_caller]
fn costs(name: &str, bytes: impl AsRef<[u8]>, values: Option<Values>) -> Vec<Vec<f64>> {
    let grid = load(name, bytes, values).unwrap().grid;
    (0..grid.height())
        .map(|y| (0..grid.width()).map(|x| grid.cost(Cell { x, y })).collect())
        .collect()
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, parts: &[&str]) {
    let message = load(name, bytes, None).err().expect("the map should be refused");
    assert!(message.starts_with(name), "{message}");
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} not in {message}");
}

#[test]
fn walls_in_every_spelling() {
    for text in [
        ".#.\n..#",
        "010\r001\r",
        "\n  .#.  \r\n\r\n..#\r\n\r\n",
        "0 1 0\n0  0   1 \n",
        "0\t1\t0\t\n0\t0\t1\t\n",
        "0, 1, 0\n0,\t0,\t1\n,,\n",
        "\"0\";\"1\";\"0\"\n\"0\"; \"0\"; \"1\"",
        "sep=;\nFALSE;TRUE;FALSE\nfalse;false;true",
        "0.0e+00 1.0e+00 0.0e+00\n-0.0 0.0 1.0",
        "[[0,1,0],[false,false,true]]",
        "[\".#.\", \"..#\"]",
        "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\nG@S\r\n..W",
        "TYPE Octile\nWidth\t3\nHeight 2\nMap\n.T.\n..O\n\n\n",
    ] {
        assert_eq!(costs("m", text, None), WALLS, "{text:?}");
    }
}

#[test]
fn costs_in_every_spelling() {
    for text in [
        "1,2.5,1\n9,0.25,inf",
        "\u{feff}S;2,5;G\r\n9;0,25;#\r\n",
        "1\t2,5\t.\n9\t,25\tInfinity",
        "[[1, 2.5, \"S\"], [9, 0.25, \"inf\"]]",
        "[[1, 2.5, 1], [9, 0.25, Infinity]]",
    ] {
        assert_eq!(costs("m", text, None), COSTS, "{text:?}");
        let utf16 =
            "\u{feff}".encode_utf16().chain(text.trim_start_matches('\u{feff}').encode_utf16());
        assert_eq!(costs("m", utf16.flat_map(u16::to_le_bytes).collect::<Vec<_>>(), None), COSTS);
    }
}

#[test]
fn a_thousands_separator_is_never_taken_for_a_decimal_mark() {
    assert_refused("m", "2,5;1\n1.200;1", &["line 2", "\"1.200\""]);
    assert_refused("m", "2.5\t1\n1,200\t1", &["line 2", "\"1,200\""]);
    assert_refused("m", "2;1\n1.200;1", &["line 2", "thousands"]);
    assert_refused("m", "2\t1\n1,200\t1", &["line 2", "thousands"]);
    for text in ["1,125;2", "1.125\t2", "1.125;2.0", "1,125\t2,0"] {
        assert_eq!(costs("m", text, None), [[1.125, 2.0]]);
    }
}

#[test]
fn one_column_of_a_csv_file_is_not_split_into_digits() {
    assert_eq!(costs("m.csv", "12\n34\n", None), [[12.0], [34.0]]);
    assert_eq!(costs("m.txt", "12\n34\n", None), [[1.0, 2.0], [3.0, 4.0]]);
}

#[test]
fn many_different_costs_are_all_kept_exactly() {
    let row: Vec<f64> = (0..2000).map(|x| 0.1 + f64::from(x % 700) / 3.0).collect();
    let text = row.iter().map(f64::to_string).collect::<Vec<_>>().join(",");
    assert_eq!(costs("m.csv", &text, None), [&row[..]]);
    assert_eq!(costs("m.json", format!("[[{text}]]"), None), [row]);
}

#[test]
fn values_settle_what_numbers_mean() {
    let map = "0,1,5,inf,.,#";
    assert_refused("m.csv", map, &["--values"]);
    assert_refused("m.txt", "S 1\n1 G", &["--values"]);
    assert_eq!(costs("m", map, Some(Values::Walls)), [[1.0, WALL, WALL, WALL, 1.0, WALL]]);
    assert_eq!(costs("m", map, Some(Values::Free)), [[WALL, 1.0, 1.0, WALL, 1.0, WALL]]);
    assert_eq!(costs("m", map, Some(Values::Costs)), [[WALL, 1.0, 5.0, WALL, 1.0, WALL]]);
    assert_eq!(costs("m", "0,-1,100", Some(Values::Walls)), [[1.0, WALL, WALL]]);
}

#[test]
fn markers_are_found_except_in_moving_ai_maps() {
    let map = load("m", "S.G\n.#G", None).unwrap();
    assert_eq!(map.starts, [Cell { x: 0, y: 0 }]);
    assert_eq!(map.goals, [Cell { x: 2, y: 0 }, Cell { x: 2, y: 1 }]);
    assert!(load("m", "type octile\nheight 1\nwidth 2\nmap\nSG", None).unwrap().starts.is_empty());
}

#[test]
fn errors_give_the_line_and_the_cause() {
    assert_refused("m", "...\n..\n...", &["line 2", "2 cells"]);
    assert_refused("m", "1,2\r\n\r\n\r\n3,x\r\n", &["line 4", "cell 1,1", "\"x\""]);
    assert_refused("m", "1,2\r3,nan\r", &["line 2", "NaN"]);
    assert_refused("m", "1,2\n-3,4", &["line 2", "cell 0,1", "negative"]);
    assert_refused("m", "1,,2\n3,4,5", &["line 1", "empty"]);
    assert_refused("m", "1,1e999", &["1e999"]);
    assert_refused("m", "..\n.\u{1b}", &["line 2", "\\u{1b}"]);
    assert_refused("m", b"..\n.\xe9", &["line 2", "UTF-8"]);
    assert_refused("m", "[[1,2],\n[3]]", &["line 2", "1 cells"]);
    assert_refused("m", "[[1,null]]", &["line 1", "null"]);
    assert_refused("m", "[".repeat(100_000), &["a cell"]);
    assert_refused("m", "[[]]", &[]);
    assert_refused("m", " \n", &["empty"]);
    assert_refused("m.png", "...", &[".png"]);
    assert_refused("m", "type octile\nheight 2\nwidth 2\nmap\n..\n.x", &["line 6", "cell 1,1"]);
    assert_refused("m", "type octile\nheight 2\nwidth 2\nmap\n..", &["ends after 1"]);
}

fn npy(descr: &str, fortran: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {fortran}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn arrays_of_any_type_and_order() {
    let read =
        |descr, fortran, data: Vec<u8>| costs("m", npy(descr, fortran, "(2, 3)", &data), None);
    assert_eq!(read("|b1", "False", vec![0, 1, 0, 0, 0, 1]), WALLS);
    assert_eq!(read("|u1", "True", vec![0, 0, 1, 0, 0, 1]), WALLS);
    assert_eq!(read(">i4", "False", [0, 1, 0, 0, 0, 1].map(i32::to_be_bytes).concat()), WALLS);
    assert_eq!(
        read("<f8", "False", COSTS.concat().into_iter().flat_map(f64::to_le_bytes).collect()),
        COSTS
    );
    let columns = [1.0, 9.0, 2.5, 0.25, 1.0, f32::INFINITY];
    assert_eq!(read(">f4", "True", columns.map(f32::to_be_bytes).concat()), COSTS);
    let halves = [0x3c00, 0x4100, 0x3c00, 0x4880, 0x3400, 0x7c00];
    assert_eq!(read("<f2", "False", halves.map(u16::to_le_bytes).concat()), COSTS);

    assert_refused("m", npy("<f16", "False", "(1, 1)", &[0; 16]), &["long doubles", "astype"]);
    assert_refused("m", npy("<c16", "False", "(1, 1)", &[0; 16]), &["c16"]);
    assert_refused("m", npy("|u1", "False", "(4,)", &[0; 4]), &["2 or 3 dimensions"]);
    assert_refused("m", npy("|i1", "False", "(2, 2)", &[2, 2, 255, 2]), &["cell 0,1", "negative"]);
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn dark_and_transparent_pixels_are_walls() {
    let grey = GrayImage::from_raw(3, 2, vec![255, 127, 128, 200, 255, 0]).unwrap();
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Pnm] {
        assert_eq!(costs("m", encoded(grey.clone(), format), None), WALLS);
    }
    let deep = DynamicImage::from(grey.clone()).to_rgb16();
    assert_eq!(costs("m", encoded(deep, ImageFormat::Png), None), WALLS);
    let mut clear = DynamicImage::from(grey.clone()).to_rgba8();
    clear[(1, 0)].0 = [255, 255, 255, 0];
    assert_eq!(costs("m", encoded(clear, ImageFormat::Png), None), WALLS);
    assert_eq!(costs("m", "P2\n3 2\n1\n1 0 1\n1 1 0\n", None), WALLS);

    let png = encoded(grey, ImageFormat::Png);
    assert_eq!(
        costs("m", &png, Some(Values::Costs)),
        [[255.0, 127.0, 128.0], [200.0, 255.0, WALL]]
    );
    assert_eq!(costs("m", &png, Some(Values::Walls)), [[WALL, 1.0, WALL], [WALL, WALL, 1.0]]);
}

#[test]
fn a_jpeg_is_read_unless_it_is_cut_short() {
    let stripes = GrayImage::from_fn(64, 64, |x, _| [if x % 8 < 3 { 0 } else { 255 }].into());
    let jpeg = encoded(stripes, ImageFormat::Jpeg);
    assert_eq!(load("m", &jpeg, None).unwrap().grid.free_cells(), 40 * 64);
    assert_refused("m", &jpeg[..jpeg.len() - 200], &["cut short"]);
}

#[test]
fn sizes_that_a_file_only_claims_are_refused() {
    assert_refused("m", "type octile\nheight 999999\nwidth 999999\nmap\n.", &["line 3", "999999"]);
    assert_refused("m", npy("<f8", "False", "(99999999999, 99999999999)", &[]), &["99999999999"]);
    assert_refused("m", npy("<f8", "True", "(16384, 16384)", &[]), &["cut short"]);
    assert_refused("m", "P5\n60000 60000\n255\n", &["60000"]);
    assert_refused(
        "m",
        "P6\n16384 16384\n65535\n".to_owned() + &"0".repeat(50_000),
        &["cut short"],
    );
}

#[test]
fn the_image_of_a_ros_map_is_refused_unless_values_are_given() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let load = |name: &str, values| {
        pathstar_io::load(
            folder.path().join(name),
            &LoadOptions { values, ..LoadOptions::default() },
        )
    };
    write("lab.pgm", "P2 1 1 255 205 ");
    write("other.pgm", "P2 1 1 255 205 ");
    write("site.yaml", "image: \"./lab.pgm\" # saved\nresolution: 0.05\n");
    write("page.yml", "image: other.pgm\n");
    assert!(load("lab.pgm", None).err().unwrap().to_string().contains("site.yaml"));
    assert!(load("lab.pgm", Some(Values::Free)).is_ok());
    assert!(load("other.pgm", None).is_ok());
}
