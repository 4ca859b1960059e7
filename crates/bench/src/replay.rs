//! Maps that change: whole replays of edits and queries.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pathstar::io::Expected;
use pathstar::{Cell, Grid, Rules};

use crate::grid_peer::Peer;
use crate::{Settings, report};

struct Patch {
    width: u32,
    costs: Vec<f64>,
}

enum Command {
    Paste(usize, Cell),
    Query(Cell, Cell),
}

struct Replay {
    size: (u32, u32),
    patches: Vec<Patch>,
    commands: Vec<Command>,
    expected: Vec<f64>,
}

fn read_patches(path: &Path) -> Result<Vec<Patch>> {
    let text = std::fs::read_to_string(path)?;
    let patch = |block: &str| {
        let rows: Vec<&str> = block.lines().skip_while(|line| *line != "map").skip(1).collect();
        let cost = |cell| if matches!(cell, '.' | 'G' | 'S') { 1.0 } else { f64::INFINITY };
        Patch { width: rows[0].len() as u32, costs: rows.concat().chars().map(cost).collect() }
    };
    Ok(text.split("\npatch ").skip(1).map(patch).collect())
}

impl Replay {
    fn read(folder: &Path, name: &str) -> Result<Self> {
        let text = std::fs::read_to_string(folder.join(format!("{name}.scen")))?;
        let (mut header, mut commands, mut expected) = (HashMap::new(), Vec::new(), Vec::new());
        let cell = |x: &str, y: &str| anyhow::Ok(Cell { x: x.parse()?, y: y.parse()? });
        for line in text.lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["P", _, patch, x, y] => commands.push(Command::Paste(patch.parse()?, cell(x, y)?)),
                ["Q", _, from_x, from_y, to_x, to_y, cost] => {
                    commands.push(Command::Query(cell(from_x, from_y)?, cell(to_x, to_y)?));
                    expected.push(if cost.starts_with('-') {
                        f64::INFINITY
                    } else {
                        cost.parse()?
                    });
                }
                [key, value] => drop(header.insert(key, value)),
                _ => {}
            }
        }
        let field = |key| header.get(key).with_context(|| format!("{name} has no {key}"));
        let size = (field("width")?.parse()?, field("height")?.parse()?);
        Ok(Self { size, patches: read_patches(&folder.join(field("patch")?))?, commands, expected })
    }

    fn empty_map(&self) -> Result<Grid> {
        let (width, height) = self.size;
        Ok(Grid::from_walls(width, height, (0..width * height).map(|_| false), Rules::default())?)
    }

    /// The cost of each query, on a map that `paste` edits and `find` searches.
    fn play<M>(
        &self,
        mut map: M,
        paste: impl Fn(&mut M, Cell, &Patch) -> Result<()>,
        find: impl Fn(&M, Cell, Cell) -> Result<Option<f64>>,
    ) -> Result<Vec<Option<f64>>> {
        let mut costs = Vec::new();
        for command in &self.commands {
            match *command {
                Command::Paste(patch, corner) => paste(&mut map, corner, &self.patches[patch])?,
                Command::Query(from, to) => costs.push(find(&map, from, to)?),
            }
        }
        Ok(costs)
    }

    /// The milliseconds of a timed play, once its costs are checked.
    fn checked(&self, (seconds, costs): (f64, Result<Vec<Option<f64>>>)) -> Result<f64> {
        for (index, (found, &cost)) in costs?.into_iter().zip(&self.expected).enumerate() {
            let expected = Expected { cost, tolerance: 1e-8 * cost };
            ensure!(expected.matches(found), "query {index} costs {cost}, not {found:?}");
        }
        Ok(seconds * 1e3)
    }
}

fn paste_on_peer(peer: &mut Peer, corner: Cell, patch: &Patch) -> Result<()> {
    for (y, row) in (corner.y..).zip(patch.costs.chunks(patch.width as usize)) {
        let first = peer.id(Cell { y, ..corner }) as usize;
        peer.cells[first..]
            .iter_mut()
            .zip(row)
            .for_each(|(cell, cost)| *cell = cost.is_finite().into());
    }
    Ok(())
}

pub fn replays(settings: &Settings) -> Result<()> {
    let columns = ["Replay", "pathfinding", "pathstar", "×", "of which edits"];
    report::heading("Changing maps: ms for a whole replay", &columns);
    let names = ["dao_arena2", "switch_sc1_Aurora_TheFrozenSea"];
    for name in names.into_iter().filter(|name| settings.wants(name)) {
        let replay = Replay::read(&settings.data.join("dynamic"), name)?;
        let paste = |grid: &mut Grid, corner, patch: &Patch| {
            Ok(grid.paste(corner, patch.width, &patch.costs)?)
        };
        let find = |grid: &Grid, from, to| Ok(grid.find(from, to)?.cost);
        let ours =
            replay.checked(settings.time(|| replay.play(replay.empty_map()?, paste, find)))?;
        let edits =
            settings.time(|| replay.play(replay.empty_map()?, paste, |_, _, _| Ok(None))).0 * 1e3;
        let empty = replay.empty_map()?;
        let find = |peer: &Peer, from, to| {
            let is_free = |cell| peer.cells[peer.id(cell) as usize] != 0;
            Ok((is_free(from) && is_free(to)).then(|| peer.find(from, to)).flatten())
        };
        let peer = match settings.alone {
            true => f64::NAN,
            false => replay
                .checked(settings.time(|| replay.play(Peer::new(&empty), paste_on_peer, find)))?,
        };
        report::row(name, &[peer, ours, peer / ours, edits]);
    }
    Ok(())
}
