//! Of the many equally short paths across even ground, follow only the one that takes its
//! diagonals first (Harabor and Grastien, 2011 and 2012; Sturtevant and Rabin, 2016).
//!
//! A move is left out when the previous cell can reach its target as cheaply without it. That
//! holds for any diagonal cost strictly between 1 and 2. Under four moves, east and west take the
//! part of the diagonals.

use super::direction::{HEADINGS, STRAIGHTS, towards};
use crate::{Corners, Moves, Rules};

pub(crate) struct Canonical {
    /// The moves to try, by the direction of arrival (8 for a start) and the cell's legal moves.
    pub successors: [[u8; 256]; 9],
    /// The moves to try on open ground, by the direction of arrival. Any other is *forced*.
    pub natural: [u8; 8],
    /// The directions whose only natural move is straight on.
    pub scans: u8,
    /// For each other direction, the two scans that branch off at every cell.
    pub branches: [[usize; 2]; 8],
}

static FOUR: Canonical = Canonical::new(Moves::Four, false);
static AROUND_CORNERS: Canonical = Canonical::new(Moves::Eight, false);
static CUTTING_CORNERS: Canonical = Canonical::new(Moves::Eight, true);

impl Canonical {
    pub fn of(rules: Rules) -> &'static Self {
        match (rules.moves, rules.corners) {
            (Moves::Four | Moves::Hex, _) => &FOUR,
            (Moves::Eight, Corners::Never) => &AROUND_CORNERS,
            (Moves::Eight, _) => &CUTTING_CORNERS,
        }
    }

    const fn new(moves: Moves, cuts_corners: bool) -> Self {
        let four = matches!(moves, Moves::Four);
        let allowed = if four { STRAIGHTS } else { u8::MAX };
        let mut table = Self {
            successors: [[0; 256]; 9],
            natural: [0; 8],
            scans: if four { 0b1010 } else { STRAIGHTS },
            branches: [[1, 3]; 8],
        };
        let mut arrival = 0;
        while arrival < 8 {
            let (dx, dy) = HEADINGS[arrival];
            if arrival >= 4 {
                table.branches[arrival] = [towards((dx, 0)), towards((0, dy))];
            }
            let [left, right] = table.branches[arrival];
            let is_scan = table.scans >> arrival & 1 != 0;
            let natural = 1 << arrival | if is_scan { 0 } else { 1 << left | 1 << right };
            table.natural[arrival] = natural;
            let mut legal = 0;
            while legal < 256 {
                let byte = legal as u8;
                let forced = forced(byte, (dx, dy), 1, cuts_corners)
                    | forced(byte, (dx, dy), -1, cuts_corners);
                table.successors[arrival][legal] = (natural | forced) & byte & allowed;
                table.successors[8][legal] = byte & allowed;
                legal += 1;
            }
            arrival += 1;
        }
        table
    }

    /// The moves beyond the natural ones, for an arrival at a cell with these legal moves.
    #[inline(always)]
    pub fn forced(&self, arrival: usize, legal: u8) -> u8 {
        self.successors[arrival][legal as usize] & !self.natural[arrival]
    }
}

/// The moves that a wall on one `hand` (1 or -1) of the heading forces, if they are legal.
const fn forced(legal: u8, (dx, dy): (i32, i32), hand: i32, cuts_corners: bool) -> u8 {
    const fn bit(dx: i32, dy: i32) -> u8 {
        1 << towards((dx, dy))
    }
    let (side_x, side_y) = (-dy * hand, dx * hand);
    let (wall, opened) = match (dx != 0 && dy != 0, cuts_corners) {
        // A diagonal that cut no corner has nothing beside it.
        (true, false) => return 0,
        (true, true) => (bit((side_x - dx) / 2, (side_y - dy) / 2), bit(side_x, side_y)),
        (false, true) => (bit(side_x, side_y), bit(side_x + dx, side_y + dy)),
        (false, false) => {
            (bit(side_x - dx, side_y - dy), bit(side_x, side_y) | bit(side_x + dx, side_y + dy))
        }
    };
    if legal & wall == 0 { opened } else { 0 }
}
