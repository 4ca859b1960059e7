//! `pathstar info`: a map's size and counts.

use std::io;

use pathstar::io::{Format, GraphMap, GridMap, Map, VoxelMap};
use pathstar::{Directedness, Grid, Moves, Obstacle, Occupancy, Outline};
use serde_json::json;

use crate::args::{InfoArgs, TableFormat};
use crate::facts::{self, Facts, write_facts};
use crate::input::load_map;
use crate::output::Output;
use crate::report::{Points, cost_in_words, reading_in_words, write_fact};

pub fn run(args: &InfoArgs, out: &mut Output) -> anyhow::Result<bool> {
    let facts = match load_map(&args.map)? {
        Map::Grid(map) if matches!(args.format, TableFormat::Text) => {
            write_grid_in_words(&map, out)?;
            of_prepared_grid(&map)
        }
        Map::Grid(map) => [of_grid(&map), of_prepared_grid(&map)].concat(),
        Map::Graph(map) => of_graph(&map),
        Map::Roads(roads) => {
            args.map.roads.check_unused("info")?;
            crate::subject::roads::facts(&roads)
        }
        Map::Voxels(map) => of_voxels(&map),
        Map::Occupancy(map) => of_occupancy(&map),
        Map::Obstacles(shapes) => of_obstacles(&shapes),
    };
    write_facts(out, &facts, args.format)?;
    Ok(true)
}

fn of_graph(GraphMap { graph, format, .. }: &GraphMap) -> Facts {
    let open_costs = || graph.edges().iter().map(|edge| edge.cost).filter(|cost| cost.is_finite());
    let mut facts = vec![
        ("format", json!(format.name())),
        ("nodes", json!(graph.node_count())),
        ("edges", json!(graph.edges().len())),
        ("closed", json!(graph.edges().len() - open_costs().count())),
        ("directed", json!(graph.directedness() == Directedness::Directed)),
        ("surface", json!(graph.coordinates().map(|coordinates| coordinates.surface.name()))),
        ("min_cost", json!(open_costs().reduce(f64::min))),
        ("max_cost", json!(open_costs().reduce(f64::max))),
    ];
    if *format == Format::Prepared {
        facts.extend(facts::of_index(graph.index().map(|index| (index.name(), index.bytes()))));
    }
    facts
}

fn of_voxels(VoxelMap { grid, format, reading }: &VoxelMap) -> Facts {
    let ([width, height, depth], (least, most)) = (grid.size(), grid.cost_bounds());
    vec![
        ("format", json!(format.name())),
        ("width", json!(width)),
        ("height", json!(height)),
        ("depth", json!(depth)),
        ("free", json!(grid.free_voxels())),
        ("blocked", json!(grid.walls().count())),
        ("unknown", json!(0)),
        ("min_cost", json!(least)),
        ("max_cost", json!(most)),
        ("values", json!(reading.name())),
    ]
}

fn of_occupancy(map: &Occupancy) -> Facts {
    let counts = map.counts();
    vec![
        ("format", json!("ros")),
        ("width", json!(map.width())),
        ("height", json!(map.height())),
        ("resolution", json!(map.resolution())),
        ("origin", json!(map.origin())),
        ("free", json!(counts.free)),
        ("blocked", json!(counts.occupied)),
        ("unknown", json!(counts.unknown)),
        ("between", json!(counts.between)),
    ]
}

fn of_obstacles(shapes: &[Obstacle]) -> Facts {
    let polygons = shapes.iter().filter(|it| matches!(it.outline, Outline::Polygon(_))).count();
    let corners = || shapes.iter().flat_map(|shape| shape.outline.chains()).flatten();
    let edge = |axis: usize, pick: fn(f64, f64) -> f64| corners().map(|at| at[axis]).reduce(pick);
    let edges = [edge(0, f64::min), edge(1, f64::min), edge(0, f64::max), edge(1, f64::max)];
    vec![
        ("format", json!("geojson")),
        ("polygons", json!(polygons)),
        ("lines", json!(shapes.len() - polygons)),
        ("extent", json!(edges.into_iter().collect::<Option<Vec<_>>>())),
    ]
}

fn of_grid(GridMap { grid, format, reading, .. }: &GridMap) -> Facts {
    let (least, most) = grid.cost_range().unzip();
    vec![
        ("format", json!(format.name())),
        ("width", json!(grid.width())),
        ("height", json!(grid.height())),
        ("free", json!(grid.free_cells())),
        ("blocked", json!(blocked_cells(grid))),
        ("unknown", json!(0)),
        ("min_cost", json!(least)),
        ("max_cost", json!(most)),
        ("values", json!(reading.name())),
    ]
}

fn blocked_cells(grid: &Grid) -> u64 {
    u64::from(grid.width()) * u64::from(grid.height()) - grid.free_cells()
}

/// The rules and the index, if the file holds them.
fn of_prepared_grid(GridMap { grid, format, .. }: &GridMap) -> Facts {
    if *format != Format::Prepared {
        return Vec::new();
    }
    let rules = grid.rules();
    let mut facts = vec![
        ("moves", json!(rules.moves.name())),
        ("corners", json!(rules.corners.name())),
        ("diagonal_cost", json!(rules.diagonal_cost)),
        ("wrap", json!(rules.wrap.name())),
        ("hex_layout", json!((rules.moves == Moves::Hex).then_some(rules.hex_layout.name()))),
        ("radius", json!(grid.radius())),
        ("links", json!(grid.links().count())),
        ("walls_between", json!(grid.walls_between().count())),
        ("one_way_cells", json!(grid.one_way_cells().count())),
    ];
    facts.extend(facts::of_index(grid.index().map(|index| (index.name(), index.bytes()))));
    facts
}

fn write_grid_in_words(map: &GridMap, out: &mut Output) -> io::Result<()> {
    let (format, width, height) = (map.format.name(), map.grid.width(), map.grid.height());
    write_fact(out, "format", format)?;
    write_fact(out, "size", format_args!("{width} wide, {height} high"))?;
    write_fact(out, "free", map.grid.free_cells())?;
    write_fact(out, "blocked", blocked_cells(&map.grid))?;
    if let Some((least, most)) = map.grid.cost_range().filter(|&range| range != (1.0, 1.0)) {
        write_fact(
            out,
            "costs",
            format_args!("{} to {}", cost_in_words(least), cost_in_words(most)),
        )?;
    }
    if let Some(reading) = reading_in_words(map.reading) {
        write_fact(out, "values", reading)?;
    }
    for (label, marked) in [("start", &map.starts), ("goal", &map.goals)] {
        match marked.len() {
            0 => {}
            1..=10 => write_fact(out, label, Points(marked))?,
            count => write_fact(out, label, format_args!("{count} cells"))?,
        }
    }
    Ok(())
}
