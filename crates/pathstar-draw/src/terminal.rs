//! A scene as text. It reads the same with its colours stripped.

use anstyle::{AnsiColor, Style};
use pathstar_grid::{Cell, Direction};

use crate::strokes::Leg;
use crate::{Place, Scene};

const MOST_ROWS: u32 = 64;

const WALL: Style = Style::new();
const FLOOR: Style = Style::new().dimmed();
const EXPLORED: Style = AnsiColor::Cyan.on_default();
const PATH: Style = AnsiColor::Yellow.on_default().bold();
const FIXTURE: Style = AnsiColor::Magenta.on_default();
const MARKER: Style = AnsiColor::Green.on_default().bold();

impl Scene<'_> {
    /// Whether [`terminal`](Self::terminal) suits a terminal this wide.
    pub fn fits_terminal(&self, columns: u32) -> bool {
        let is_small = self.grid.width() <= columns && self.grid.height() <= MOST_ROWS;
        is_small && self.spacing(columns).0 * self.grid.width() <= columns
    }

    /// The scene and its legend as lines of text with ANSI colours. Cells are spaced out, which
    /// makes them about square, if that fits in `columns`.
    pub fn terminal(&self, columns: u32) -> String {
        let (grid, lattice, (across, down)) = (self.grid, self.lattice(), self.spacing(columns));
        let spot = |(x, y): Place| {
            ((x * f64::from(across)).round() as usize, (y * f64::from(down)).round() as usize)
        };
        let (width, height) = spot((f64::from(grid.width()) + 1.0, f64::from(grid.height()) + 1.0));
        let mut glyphs = vec![(' ', WALL); width * height];
        let mut put = |place: Place, glyph| {
            let (x, y) = spot(place);
            glyphs[y * width + x] = glyph;
        };
        for cell in (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Cell { x, y })) {
            put(lattice.centre(cell), ground(grid.cost(cell)));
        }
        for &cell in self.explored {
            let (glyph, _) = ground(grid.cost(cell));
            put(lattice.centre(cell), (if glyph == '.' { ':' } else { glyph }, EXPLORED));
        }
        self.blocked.iter().for_each(|&cell| put(lattice.centre(cell), ('x', WALL)));
        for (a, b) in grid.walls_between() {
            // A wall on a joined edge stands after the last cell.
            let (from, (dx, dy)) = (lattice.centre(b), self.half_step(b, a));
            let glyph = match (dx, dy) {
                (_, 0.0) => '|',
                (0.0, _) => '_',
                _ if dx * dy > 0.0 => '/',
                _ => '\\',
            };
            put((from.0 + dx, from.1 + dy), (glyph, WALL));
        }
        let walked = self.walked();
        walked
            .iter()
            .flat_map(|&cell| self.body(cell))
            .for_each(|cell| put(lattice.centre(cell), ('*', PATH)));
        let walked: std::collections::HashSet<_> = walked.into_iter().collect();
        let arrows = grid.one_way_cells().map(|(cell, way)| match way {
            Direction::East => (cell, '>'),
            Direction::South => (cell, 'v'),
            Direction::West => (cell, '<'),
            Direction::North => (cell, '^'),
        });
        for (cell, glyph) in
            arrows.chain(grid.links().flat_map(|(from, to, _)| [(from, '@'), (to, '@')]))
        {
            put(lattice.centre(cell), (glyph, if walked.contains(&cell) { PATH } else { FIXTURE }));
        }
        for (cells, end, glyph) in
            [(self.goals, self.line.last(), 'G'), (self.starts, self.line.first(), 'S')]
        {
            let end = end.map(|end| self.cell_near((end.x, end.y)));
            cells
                .iter()
                .copied()
                .chain(end)
                .for_each(|cell| put(lattice.centre(cell), (glyph, MARKER)));
        }

        let mut text = String::new();
        for row in glyphs.chunks(width) {
            let row = row.iter().map(|(glyph, style)| format!("{style}{glyph}{style:#}"));
            text += row.collect::<String>().trim_end();
            text.push('\n');
        }
        format!("{}\n\n{}\n", text.trim_end(), legend(&glyphs))
    }

    /// The columns and lines from one cell to the next, with room for stagger and thin walls.
    fn spacing(&self, columns: u32) -> (u32, u32) {
        let (lattice, has_walls) = (self.lattice(), self.grid.walls_between().next().is_some());
        match (lattice.is_hex(), lattice.has_flat_tops(), has_walls) {
            (false, _, false) => (if 2 * self.grid.width() <= columns { 2 } else { 1 }, 1),
            (false, _, true) => (2, 2),
            (true, false, false) => (2, 1),
            (true, false, true) | (true, true, false) => (4, 2),
            (true, true, true) => (6, 4),
        }
    }

    /// The cells that the agent covers when it stands at this one.
    fn body(&self, Cell { x, y }: Cell) -> impl Iterator<Item = Cell> {
        let (width, height, size) = (self.grid.width(), self.grid.height(), self.size);
        (0..size * size)
            .map(move |n| Cell { x: (x + n % size) % width, y: (y + n / size) % height })
    }

    fn cell_near(&self, (x, y): Place) -> Cell {
        let nearest = |at: f64, cells: u32| ((at + 0.5) as u32).min(cells - 1);
        Cell { x: nearest(x, self.grid.width()), y: nearest(y, self.grid.height()) }
    }

    /// The free cells along the path.
    fn walked(&self) -> Vec<Cell> {
        let lattice = self.lattice();
        let between = |from: Place, to: Place| {
            let (dx, dy) = (to.0 - from.0, to.1 - from.1);
            let steps = dx.abs().max(dy.abs()).ceil() as u32;
            let share = move |step| f64::from(step) / f64::from(steps);
            (1..steps).map(move |step| (from.0 + dx * share(step), from.1 + dy * share(step)))
        };
        let straight = self.legs().filter(|leg| leg.2 == Leg::Straight);
        let legs = (straight.map(|(from, to, _)| (lattice.centre(from), lattice.centre(to))))
            .chain(self.line.windows(2).map(|leg| ((leg[0].x, leg[0].y), (leg[1].x, leg[1].y))));
        let bends = self.line.iter().map(|bend| (bend.x, bend.y));
        let places = legs.flat_map(|(from, to)| between(from, to)).chain(bends);
        let cells = places.filter_map(|place| match lattice.is_hex() {
            true => lattice.hexagon_at(lattice.on_page(place)),
            false => Some(self.cell_near(place)),
        });
        cells
            .filter(|&cell| self.grid.cost(cell).is_finite())
            .chain(self.path.iter().copied())
            .collect()
    }
}

fn ground(cost: f64) -> (char, Style) {
    match cost {
        f64::INFINITY => ('#', WALL),
        1.0 => ('.', FLOOR),
        ..1.0 => ('-', FLOOR),
        _ => (char::from_digit(cost.round() as u32, 10).unwrap_or('+'), FLOOR),
    }
}

/// Explains the glyphs that appear.
fn legend(glyphs: &[(char, Style)]) -> String {
    let entries = [
        ("S", "S start"),
        ("G", "G goal"),
        ("*", "* path"),
        (":", ": explored"),
        ("#", "# wall"),
        ("|_/\\", "|_ wall between cells"),
        ("x", "x blocked"),
        ("@", "@ portal"),
        ("><^v", "><^v one-way"),
        ("123456789", "1-9 cost"),
        ("-", "- cost below 1"),
        ("+", "+ cost above 9"),
    ];
    let appears = |symbols: &str| glyphs.iter().any(|&(glyph, _)| symbols.contains(glyph));
    let shown: Vec<&str> =
        entries.iter().filter(|entry| appears(entry.0)).map(|entry| entry.1).collect();
    shown.join("   ")
}
