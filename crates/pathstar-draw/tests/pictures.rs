//! Pictures are decoded again, and the table is compared with one worked by hand.

use std::io::Cursor;

use pathstar_core::{Event, EventKind};
use pathstar_draw::{Scene, StepTable, rounded};
use pathstar_grid::{Cell, Grid, Rules};

/// The image's size, and the colour at a share of its width and height.
fn decode(png: &[u8]) -> ((u32, u32), impl Fn(f64, f64) -> [u8; 3] + use<>) {
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let png::OutputInfo { width, height, .. } = reader.next_frame(&mut pixels).unwrap();
    let colour = move |x: f64, y: f64| {
        let index =
            (y * f64::from(height)) as usize * width as usize + (x * f64::from(width)) as usize;
        pixels.as_chunks().0[index]
    };
    ((width, height), colour)
}

#[test]
fn every_part_of_a_scene_has_its_own_colour() {
    let grid =
        Grid::from_costs(7, 1, [1.0, 1.0, 1.0, 1.0, 1.0, 9.0, f64::INFINITY], Rules::default())
            .unwrap();
    let [start, goal, explored] = [0, 2, 3].map(|x| [Cell { x, y: 0 }]);
    let scene = Scene {
        explored: &explored,
        path: &[start[0], goal[0]],
        starts: &start,
        goals: &goal,
        ..Scene::new(&grid)
    };
    let (_, colour) = decode(&scene.png());
    let colours: Vec<[u8; 3]> = (0..7).map(|x| colour((f64::from(x) + 0.5) / 7.0, 0.5)).collect();
    let svg = scene.svg();
    for (x, [r, g, b]) in colours.iter().enumerate() {
        assert!(!colours[..x].contains(&colours[x]), "cell {x} looks like another");
        assert!(svg.contains(&format!("#{r:02x}{g:02x}{b:02x}")), "cell {x} is not in the SVG");
    }
    assert!(svg.contains(r#"points="0,0 2,0""#));
}

#[test]
fn a_large_map_gives_a_small_picture_that_keeps_thin_walls() {
    let grid = Grid::from_walls(
        20_000,
        50,
        (0..1_000_000).map(|i| i % 20_000 == 10_003),
        Rules::default(),
    )
    .unwrap();
    let scene = Scene::new(&grid);
    let (size, colour) = decode(&scene.png());
    assert_eq!(size, (2000, 5));
    assert_ne!(colour(0.5, 0.5), colour(0.25, 0.5));
    assert!(scene.svg().len() < 5000);
}

#[test]
fn the_table_follows_a_node_that_is_reopened() {
    use EventKind::{Expand, Open, Update};
    let (mut table, mut out) = (StepTable::new(|name: &&str| name.to_string()), Vec::new());
    for (kind, node, parent, g, h) in [
        (Open, "s", None, 0.0, 0.0),
        (Expand, "s", None, 0.0, 0.0),
        (Open, "a", Some("s"), 1.0, 6.0),
        (Open, "b", Some("s"), 4.0, 0.0),
        (Expand, "b", Some("s"), 4.0, 0.0),
        (Open, "g", Some("b"), 9.0, 0.0),
        (Expand, "a", Some("s"), 1.0, 6.0),
        (Update, "b", Some("a"), 2.5, 0.0),
    ] {
        table.record(Event { kind, node, parent, g, h, f: g + h }, &mut out).unwrap();
    }
    table.finish(&mut out).unwrap();
    let last_step = "Step 3: expand a
  list    node    g  h    f  parent
  open    b     2.5  0  2.5  a       cheaper
  open    g       9  0    9  b
  closed  s       0  0    0  -
  closed  a       1  6    7  s

";
    let printed = String::from_utf8(out).unwrap();
    assert!(printed.ends_with(last_step), "{printed}");
}

#[test]
fn rounding_never_hides_a_small_number() {
    assert_eq!(
        [100.0, 0.0, 2f64.sqrt(), 0.004].map(|n| rounded(n, 2)),
        ["100", "0", "1.41", "4.00e-3"]
    );
}
