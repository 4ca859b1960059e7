//! A field as files.

use std::io::{self, Write};

use pathstar_grid::{Cell, Field};

/// Writes the distances as a `.npy` array of rows, with infinity for a cell out of range.
pub fn write_distances_npy(field: &Field, out: &mut dyn Write) -> io::Result<()> {
    write_npy_header(out, "<f8", &format!("{}, {}", field.height(), field.width()))?;
    cells(field).try_for_each(|cell| out.write_all(&field.distance(cell).to_le_bytes()))
}

/// Writes a `.npy` array of rows with the x and the y of each cell's next step. A cell that has
/// none names itself.
pub fn write_flow_npy(field: &Field, out: &mut dyn Write) -> io::Result<()> {
    write_npy_header(out, "<i4", &format!("{}, {}, 2", field.height(), field.width()))?;
    let steps = cells(field).map(|cell| field.next(cell).unwrap_or(cell));
    steps.flat_map(|next| [next.x, next.y]).try_for_each(|at| out.write_all(&at.to_le_bytes()))
}

/// Writes a CSV row for each cell in range, with its distance and its next step.
pub fn write_field_csv(field: &Field, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "x,y,distance,next_x,next_y")?;
    field.cells().try_for_each(|(cell, distance)| match field.next(cell) {
        Some(next) => writeln!(out, "{cell},{distance},{next}"),
        None => writeln!(out, "{cell},{distance},,"),
    })
}

fn cells(field: &Field) -> impl Iterator<Item = Cell> {
    (0..field.height()).flat_map(|y| (0..field.width()).map(move |x| Cell { x, y }))
}

/// Version 1.0, padded so that the data starts at byte 128.
fn write_npy_header(out: &mut dyn Write, kind: &str, shape: &str) -> io::Result<()> {
    let header = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({shape}), }}");
    out.write_all(b"\x93NUMPY\x01\x00")?;
    out.write_all(&118_u16.to_le_bytes())?;
    writeln!(out, "{header:<117}")
}
