//! What darts and turns cost at the present speeds.
//!
//! An arc costs the whole dart that it leaves, and the turn at its end. Entering roads that are for
//! destination traffic adds [`TRESPASS`], which outweighs any real journey. A cheapest path thus
//! enters them as seldom as it can, and its cost modulo `TRESPASS` is its true cost.

use super::network::{Dart, Network};
use super::reach::reach;
use super::turns::{State, Turns};
use crate::{Prefer, RoadMap};

/// Four years, or three times round the Earth.
pub(crate) const TRESPASS: f64 = (1 << 27) as f64;

pub(crate) struct Costs {
    /// Whether each arc enters destination-only roads.
    trespasses: Vec<bool>,
    /// How each state is joined to the bulk of the map.
    pub reach: Vec<u8>,
    /// In metres a second.
    pub top_speed: f64,
}

/// The part of a segment that a journey covers.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub segment: usize,
    pub share: f64,
    /// The place where the journey leaves it.
    pub end: f64,
}

/// The pieces between two places on an edge, in the order of travel.
pub(crate) fn pieces(from: f64, to: f64) -> impl Iterator<Item = Piece> + Clone {
    let (low, high) = (from.min(to), from.max(to));
    let (first, last) = (low as usize, high as usize);
    let count = if from == to { 0 } else { last - first + usize::from(high > last as f64) };
    (0..count).map(move |step| {
        let segment = first + if from < to { step } else { count - 1 - step };
        let (near, far) = (low.max(segment as f64), high.min((segment + 1) as f64));
        Piece { segment, share: far - near, end: if from < to { far } else { near } }
    })
}

pub(crate) fn add(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

impl Costs {
    pub fn new(network: &Network, turns: &Turns) -> Self {
        let [mut trespasses, mut open] = [(); 2].map(|()| Vec::with_capacity(turns.heads.len()));
        for state in 0..turns.state_count() {
            let dart = turns.dart(state);
            let is_gated = network.junctions[network.head(dart) as usize].destination_only;
            let is_open = network.segments(dart / 2).all(|it| network.speed(dart, it) > 0.0);
            for next in turns.arcs(state).map(|arc| turns.dart(turns.heads[arc])) {
                let is_local = network.is_destination_only(next) || is_gated && next != dart ^ 1;
                trespasses.push(is_local && !network.is_destination_only(dart));
                open.push(is_open);
            }
        }
        let top_speed = network.all_speeds().fold(1.0_f32, |top, &it| top.max(it));
        let reach = reach(turns, |arc| open[arc]);
        Self { trespasses, reach, top_speed: f64::from(top_speed) / 3.6 }
    }
}

impl Prefer {
    /// The places of the cost and of the other value in a pair of seconds and metres.
    pub(crate) fn sides(self) -> (usize, usize) {
        (self as usize, 1 - self as usize)
    }
}

impl RoadMap {
    /// The seconds and metres of a piece. Both are infinite if it is closed.
    #[inline]
    pub(crate) fn measure_piece(&self, dart: Dart, piece: Piece) -> [f64; 2] {
        let length = f64::from(self.metres[piece.segment]) * piece.share;
        match self.network.speed(dart, piece.segment) {
            0.0 => [f64::INFINITY; 2],
            speed => [length * 3.6 / f64::from(speed), length],
        }
    }

    /// The same between two places on a dart.
    pub(crate) fn measure(&self, dart: Dart, from: f64, to: f64) -> [f64; 2] {
        pieces(from, to).map(|piece| self.measure_piece(dart, piece)).fold([0.0; 2], add)
    }

    /// The same for the whole dart of a state.
    pub(crate) fn measure_state(&self, state: State) -> [f64; 2] {
        let dart = self.turns.dart(state);
        let whole = |segment| self.measure_piece(dart, Piece { segment, share: 1.0, end: 0.0 });
        self.network.segments(dart / 2).map(whole).fold([0.0; 2], add)
    }

    /// The seconds and metres of an arc's turn, with any trespass on the side of the cost.
    pub(crate) fn turn(&self, arc: usize, prefer: Prefer) -> [f64; 2] {
        let mut turn = [f64::from(self.turns.delays[arc]), 0.0];
        turn[prefer as usize] += if self.costs.trespasses[arc] { TRESPASS } else { 0.0 };
        turn
    }

    /// The same for the whole arc.
    pub(crate) fn arc(&self, state: State, arc: usize, prefer: Prefer) -> [f64; 2] {
        add(self.measure_state(state), self.turn(arc, prefer))
    }
}
