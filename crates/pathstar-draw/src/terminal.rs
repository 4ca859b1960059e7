//! A scene as text. It reads the same with its colours stripped.

use anstyle::{AnsiColor, Style};
use pathstar_grid::{Cell, cells_along};

use crate::Scene;

const MOST_ROWS: u32 = 64;

const WALL: Style = Style::new();
const FLOOR: Style = Style::new().dimmed();
const EXPLORED: Style = AnsiColor::Cyan.on_default();
const PATH: Style = AnsiColor::Yellow.on_default().bold();
const MARKER: Style = AnsiColor::Green.on_default().bold();

impl Scene<'_> {
    /// Whether [`terminal`](Self::terminal) suits a terminal this wide.
    pub fn fits_terminal(&self, columns: u32) -> bool {
        self.grid.width() <= columns && self.grid.height() <= MOST_ROWS
    }

    /// The scene and its legend as lines of text with ANSI colours. Cells are spaced out, which
    /// makes them about square, if that fits in `columns`.
    pub fn terminal(&self, columns: u32) -> String {
        let (width, height) = (self.grid.width(), self.grid.height());
        let index = |cell: &Cell| cell.y as usize * width as usize + cell.x as usize;
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| Cell { x, y }));
        let mut glyphs: Vec<(char, Style)> =
            cells.map(|cell| ground(self.grid.cost(cell))).collect();
        for cell in self.explored {
            let (glyph, _) = glyphs[index(cell)];
            glyphs[index(cell)] = (if glyph == '.' { ':' } else { glyph }, EXPLORED);
        }
        let path = cells_along(self.path);
        for (cells, glyph) in
            [(&path[..], ('*', PATH)), (self.goals, ('G', MARKER)), (self.starts, ('S', MARKER))]
        {
            cells.iter().for_each(|cell| glyphs[index(cell)] = glyph);
        }

        let gap = if 2 * width <= columns { " " } else { "" };
        let mut text = String::new();
        for row in glyphs.chunks(width as usize) {
            let row: Vec<String> =
                row.iter().map(|(glyph, style)| format!("{style}{glyph}{style:#}")).collect();
            text += &row.join(gap);
            text.push('\n');
        }
        text + "\n" + &legend(&glyphs) + "\n"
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
        ("123456789", "1-9 cost"),
        ("-", "- cost below 1"),
        ("+", "+ cost above 9"),
    ];
    let appears = |symbols: &str| glyphs.iter().any(|&(glyph, _)| symbols.contains(glyph));
    let shown: Vec<&str> =
        entries.iter().filter(|entry| appears(entry.0)).map(|entry| entry.1).collect();
    shown.join("   ")
}
