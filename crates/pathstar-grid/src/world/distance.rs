//! The exact Euclidean distance transform, as far as it matters.
//!
//! Along a line, each seed's squared distance is a parabola, and the answer is their lower envelope
//! (Felzenszwalb and Huttenlocher, 2012). All of it is in whole numbers.

/// The greatest squared distance, in cells, that is of interest.
#[derive(Clone, Copy)]
pub(crate) struct Reach(pub i64);

impl Reach {
    /// Distances below a positive `radius`. A radius of 0.15 at 0.05 a cell is three cells, whichever
    /// way the division rounded.
    pub fn closer_than(radius: f64) -> Self {
        Self(((radius * radius * (1.0 - 1e-12)).min(1e17).ceil() as i64 - 1).max(0))
    }

    /// How many cells further it goes along another axis, from this squared distance.
    #[inline]
    pub fn cells(self, squared: i64) -> i64 {
        let left = self.0 - squared;
        let root = (left as f64).sqrt() as i64;
        root - i64::from(root * root > left)
    }
}

#[derive(Clone, Copy)]
struct Parabola {
    position: i64,
    height: i64,
    /// Where it becomes the lowest.
    from: i64,
}

impl Parabola {
    #[inline(always)]
    fn at(self, position: i64) -> i64 {
        self.height + (position - self.position) * (position - self.position)
    }
}

/// The memory of one pass.
#[derive(Default)]
pub(crate) struct Envelope {
    parabolas: Vec<Parabola>,
    widened: Vec<(i64, i64)>,
}

impl Envelope {
    /// Takes seeds in rising order, each a position and its squared distance across the line. Visits
    /// each position below `len` that is within reach, in order, with its least squared distance.
    #[inline]
    pub fn between_centres(
        &mut self,
        seeds: impl Iterator<Item = (i64, i64)>,
        len: u32,
        reach: Reach,
        mut visit: impl FnMut(usize, i64),
    ) {
        let lowest = &mut self.parabolas;
        lowest.clear();
        for (position, height) in seeds.filter(|seed| seed.1 <= reach.0) {
            let mut new = Parabola { position, height, from: 0 };
            while lowest.pop_if(|last| new.at(last.from) <= last.at(last.from)).is_some() {}
            if let Some(last) = lowest.last() {
                let (lead, gain) = (new.at(0) - last.at(0), 2 * (position - last.position));
                // Neighbours are the rule, and a shift is far quicker than a division.
                new.from = 1 + if gain == 2 { lead >> 1 } else { lead / gain };
            }
            if new.from < len.into() {
                lowest.push(new);
            }
        }
        let most = reach.cells(0);
        for (index, parabola) in lowest.iter().enumerate() {
            let end = lowest.get(index + 1).map_or(len.into(), |next| next.from);
            let first = parabola.from.max(parabola.position - most);
            for position in first..end.min(parabola.position + most + 1) {
                if parabola.at(position) <= reach.0 {
                    visit(position as usize, parabola.at(position));
                }
            }
        }
    }

    /// The same for the gaps between cells, which are one less than those between their centres.
    pub fn between_boxes(
        &mut self,
        seeds: impl Iterator<Item = (i64, i64)>,
        len: u32,
        reach: Reach,
        visit: impl FnMut(usize, i64),
    ) {
        let mut widened = std::mem::take(&mut self.widened);
        widened.clear();
        for (position, height) in seeds.filter(|seed| seed.1 <= reach.0) {
            let mut next = position - 1;
            for seed in widened.iter_mut().rev().take_while(|seed| seed.0 >= position - 1) {
                (seed.1, next) = (seed.1.min(height), next.max(seed.0 + 1));
            }
            widened.extend((next..position + 2).map(|position| (position, height)));
        }
        self.between_centres(widened.iter().copied(), len, reach, visit);
        self.widened = widened;
    }
}

/// Between which points of two cells a distance is taken.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Between {
    Centres,
    NearestPoints,
}

/// Visits each cell within reach of a seed, by index, with its squared distance to the nearest.
pub(super) fn transform(
    seeds: &[bool],
    width: u32,
    (between, reach): (Between, Reach),
    mut visit: impl FnMut(usize, i64),
) {
    const FAR: i32 = 1 << 30;
    let columns = width as usize;
    let advance = |gaps: &mut [i32], seeds: &[bool]| {
        gaps.iter_mut().zip(seeds).for_each(|(gap, &seed)| *gap = if seed { 0 } else { *gap + 1 });
    };
    // The distance along each column to the nearest seed, first in one direction and then the other.
    let (mut behind, mut gaps) = (Vec::with_capacity(seeds.len()), vec![FAR; columns]);
    for row in seeds.chunks(columns) {
        advance(&mut gaps, row);
        behind.extend_from_slice(&gaps);
    }
    gaps.fill(FAR);
    let mut envelope = Envelope::default();
    for (y, (row, behind)) in seeds.chunks(columns).zip(behind.chunks(columns)).enumerate().rev() {
        advance(&mut gaps, row);
        let least = gaps.iter().zip(behind).map(|(&ahead, &behind)| i64::from(ahead.min(behind)));
        let visit = |x, squared| visit(y * columns + x, squared);
        if between == Between::Centres {
            envelope.between_centres((0..).zip(least.map(|gap| gap * gap)), width, reach, visit);
        } else {
            let squares = least.map(|gap| (gap - 1).max(0).pow(2));
            envelope.between_boxes((0..).zip(squares), width, reach, visit);
        }
    }
}
