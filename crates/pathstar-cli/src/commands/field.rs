//! `pathstar field`: every cell's distance and next step, printed, saved and drawn.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use pathstar::draw::{Scene, rounded};
use pathstar::io::{
    GridMap, Map, write_atomically, write_distances_npy, write_field_csv, write_flow_npy,
};
use pathstar::{Cell, Field, Status};
use serde::{Serialize, Serializer};

use crate::args::{FieldArgs, TableFormat};
use crate::input::{check_distinct, endpoints, input_files, load_with_rules};
use crate::output::Output;
use crate::picture::{Picture, terminal_columns};
use crate::progress::Progress;
use crate::report::{cost_in_words, values, write_fact, write_json_line};
use crate::subject::Subject;

type Writer = fn(&Field, &GridMap, &mut dyn Write) -> io::Result<()>;

pub fn run(args: &FieldArgs, out: &mut Output) -> Result<bool> {
    let picture = args.image.as_deref().map(Picture::named).transpose()?;
    let files = files(args)?;
    let (from_file, to_file) = (args.from_file.as_deref(), args.to_file.as_deref());
    let mut read = input_files(&args.map, &args.rules, &args.search);
    read.extend([("--from-file", from_file), ("--to-file", to_file)]);
    let written = [("--output", &args.output), ("--flow", &args.flow), ("--image", &args.image)];
    check_distinct(&read, &written.map(|(role, path)| (role, path.as_deref())))?;
    ensure!(
        !args.rules.is_any_angle(),
        "--moves any cannot be used with field: it needs steps from cell to cell"
    );
    let Map::Grid(map) = load_with_rules(&args.map, &args.rules)? else {
        bail!("field needs a grid of plain 2D cells; on a graph or any other map, use matrix");
    };

    let (grid, options) = (&map.grid, args.search.for_grid(&map.grid)?);
    let progress = Progress::spinner("Searching");
    let (starts, goals, field) = if args.from.is_empty() && from_file.is_none() {
        let goals = endpoints(grid, ("--to", &args.to, to_file), ('G', &map.goals))?;
        (Vec::new(), goals.clone(), grid.field_to(goals, &options)?)
    } else {
        let starts = endpoints(grid, ("--from", &args.from, from_file), ('S', &map.starts))?;
        (starts.clone(), Vec::new(), grid.field_from(starts, &options)?)
    };
    for &(path, write) in &files {
        write_atomically(path, |file| write(&field, &map, file))?;
    }
    let (size, blocked, field) = (options.size, &options.blocked[..], &field);
    let scene = Scene {
        starts: &starts,
        goals: &goals,
        size,
        blocked,
        field: Some(field),
        ..Scene::new(grid)
    };
    if let Some(picture) = picture {
        picture.save(|| scene.png(), || scene.svg())?;
    }
    drop(progress);

    match args.format {
        TableFormat::Json => write_json(field, &map, out)?,
        TableFormat::Csv => {
            write_field_csv(field, out)?;
            out.flush()?;
            write_summary(&mut Output::stderr(), field, &map)?;
        }
        TableFormat::Text => {
            let is_shown = write_table(out, field, &scene)?;
            write_summary(out, field, &map)?;
            if !is_shown && files.is_empty() && picture.is_none() {
                write_fact(out, "distances", "too many for the terminal; use --output or --image")?;
            }
        }
    }
    Ok(field.status == Status::Found)
}

/// The files to write, each with the writer that its name asks for.
fn files(args: &FieldArgs) -> Result<Vec<(&Path, Writer)>> {
    let extension = |path: &Path| path.extension().unwrap_or_default().to_ascii_lowercase();
    let mut files: Vec<(&Path, Writer)> = Vec::new();
    if let Some(path) = &args.output {
        let writer: Writer = match extension(path).to_str() {
            Some("npy") => |field, _, out| write_distances_npy(field, out),
            Some("csv") => |field, _, out| write_field_csv(field, out),
            Some("json") => write_json,
            _ => bail!("--output {}: the name must end in .npy, .csv or .json", path.display()),
        };
        files.push((path, writer));
    }
    if let Some(path) = &args.flow {
        ensure!(extension(path) == "npy", "--flow {}: the name must end in .npy", path.display());
        files.push((path, |field, _, out| write_flow_npy(field, out)));
    }
    Ok(files)
}

fn farthest(field: &Field) -> f64 {
    field.cells().map(|(_, distance)| distance).fold(0.0, f64::max)
}

fn write_summary(out: &mut Output, field: &Field, map: &GridMap) -> io::Result<()> {
    write_fact(out, "status", field.status)?;
    write_fact(out, "cells", field.cells().count())?;
    write_fact(out, "farthest", cost_in_words(farthest(field)))?;
    write_fact(out, "expanded", field.expanded)?;
    map.reading().map_or(Ok(()), |reading| write_fact(out, "values", reading))
}

/// Prints the distances in rows if they fit the terminal, and says whether they did.
fn write_table(out: &mut Output, field: &Field, scene: &Scene) -> io::Result<bool> {
    let width = format!("{:.1}", farthest(field)).len();
    let columns = terminal_columns();
    if !scene.fits_terminal(columns) || (width + 1) * field.width() as usize > columns as usize {
        return Ok(false);
    }
    for y in 0..field.height() {
        let entry = |x| match field.distance((x, y)) {
            f64::INFINITY if scene.grid.cost((x, y)).is_infinite() => "#".to_owned(),
            f64::INFINITY => ".".to_owned(),
            distance => rounded(distance, 1),
        };
        let row = (0..field.width()).map(|x| format!("{:>width$}", entry(x)));
        writeln!(out, "{}", Vec::from_iter(row).join(" "))?;
    }
    writeln!(out).map(|()| true)
}

/// A value for each cell, as a list of rows, of which only one is held at a time.
struct Rows<'a, T>(&'a Field, fn(&Field, Cell) -> T);

impl<T: Serialize> Serialize for Rows<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(field, value) = self;
        let row = |y| Vec::from_iter((0..field.width()).map(|x| value(field, Cell { x, y })));
        serializer.collect_seq((0..field.height()).map(row))
    }
}

/// In JSON, infinity is null.
#[derive(Serialize)]
struct FieldJson<'a> {
    status: &'static str,
    expanded: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<&'static str>,
    distances: Rows<'a, f64>,
    flow: Rows<'a, Option<[u32; 2]>>,
}

fn write_json(field: &Field, map: &GridMap, mut out: &mut dyn Write) -> io::Result<()> {
    let json = FieldJson {
        status: field.status.name(),
        expanded: field.expanded,
        values: values(map.reading),
        distances: Rows(field, |field, cell| field.distance(cell)),
        flow: Rows(field, |field, cell| field.next(cell).map(|next| [next.x, next.y])),
    };
    write_json_line(&mut out, &json)
}
