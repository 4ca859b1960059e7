//! A metric in a quarter of the memory, whose paths take a few microseconds longer.
//!
//! It holds the slopes and the tree, and neither the arcs, the summit nor the runs. A shortcut
//! names only its middle node. Invariant: both its halves are in that node's lists, which are
//! sorted by falling depth, and are found there by the depths of the shortcut's ends.

use std::sync::Arc;

use super::climb::{Climber, Label};
use super::metric::{Slope, has_free_arcs, is_sound};
use super::tree::Tree;
use super::{Hierarchy, HierarchyError, Metric, Path, Potential, Seed, Sums, Targets, require};

/// Marks a piece that is the rank of a middle node, and not an arc.
pub(super) const MIDDLE: u32 = 1 << 31;

const DAMAGED: HierarchyError = HierarchyError::Invalid("a piece of a path is unknown");

/// Like a [`Metric`], for maps that keep their own arcs and must be small.
#[derive(Clone)]
pub struct CompactMetric(Metric);

/// What a file holds of a [`CompactMetric`].
#[derive(Clone, Debug, PartialEq)]
pub struct CompactParts {
    /// The node of each rank, in a postorder of the elimination tree.
    pub order: Vec<u32>,
    /// The depth of each rank in that tree.
    pub depths: Vec<u16>,
    /// The pieces that climb, and those that descend.
    pub slopes: [SlopeParts; 2],
}

/// Pieces by the rank of their lower end, and then of their higher.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SlopeParts {
    /// Where the pieces of each rank begin, and then where the last one's end.
    pub bounds: Vec<u32>,
    /// The depth of each piece's higher end.
    pub depths: Vec<u16>,
    /// An arc, or 2³¹ plus the rank of a shortcut's middle node.
    pub pieces: Vec<u32>,
}

impl CompactMetric {
    /// Puts a metric together from its [`parts`](Self::parts), for a graph of this many `nodes`.
    /// `cost` is given an arc, its tail and its head, and returns `None` if there is no such arc.
    ///
    /// # Errors
    /// If a piece is not a path of the right shape, or a cost is out of range.
    pub fn restore(
        nodes: usize,
        CompactParts { order, depths, slopes }: CompactParts,
        cost: impl Fn(u32, [u32; 2]) -> Option<f64>,
    ) -> Result<Self, HierarchyError> {
        let tree = Tree::from_depths(nodes, order, depths)?;
        let mut slopes = slopes.map(|SlopeParts { bounds, depths, pieces }| Slope {
            bounds,
            costs: Vec::new(),
            depths,
            pieces,
        });
        require(slopes.iter().all(|slope| slope.fits(&tree)), "pieces are out of order")?;
        [slopes[0].costs, slopes[1].costs] =
            add_up(&tree, &slopes, |arc, ends| cost(arc, ends).filter(is_sound).map(f64::abs))?;
        let pieces = slopes.iter().flat_map(|slope| slope.pieces.iter().zip(&slope.costs));
        let has_free_arcs = has_free_arcs(pieces.filter(|it| *it.0 < MIDDLE).map(|it| *it.1));
        Ok(Self(Metric::plain(Hierarchy(Arc::new(tree)), slopes, has_free_arcs)))
    }

    /// What [`restore`](Self::restore) needs beside the costs.
    pub fn parts(&self) -> CompactParts {
        let slopes = self.0.slopes.each_ref().map(|slope| SlopeParts {
            bounds: slope.bounds.clone(),
            depths: slope.depths.clone(),
            pieces: slope.pieces.clone(),
        });
        let Tree { order, depths, .. } = &*self.0.hierarchy.0;
        CompactParts { order: order.clone(), depths: depths.clone(), slopes }
    }

    /// As [`Hierarchy::order`]. Other costs are applied to a hierarchy made from it.
    pub fn order(&self) -> &[u32] {
        self.0.hierarchy.order()
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.0.climbing_bytes()
    }

    /// As [`Metric::potential`].
    pub fn potential(&self, targets: &[Seed]) -> Potential<'_> {
        self.0.potential(targets)
    }

    /// As [`Metric::sums`], with a function that is given an arc, its tail and its head.
    pub fn sums(&self, value: impl Fn(u32, [u32; 2]) -> f64) -> Sums {
        let sums = add_up(&self.0.hierarchy.0, &self.0.slopes, |arc, ends| Some(value(arc, ends)));
        Sums(sums.expect("the pieces were added up before"))
    }

    /// As [`Metric::targets`].
    pub fn targets<'a>(
        &'a self,
        columns: impl IntoIterator<Item = impl AsRef<[Seed]>>,
        sums: Option<&'a Sums>,
    ) -> Targets<'a> {
        self.0.targets(columns, sums)
    }

    /// As [`Metric::path`].
    pub fn path(&self, sources: &[Seed], targets: &[Seed]) -> Option<Path> {
        let (tree, climbers) = (&*self.0.hierarchy.0, &mut *self.0.borrow_climbers());
        let meeting = self.0.meet(climbers, sources, targets)?;
        // The ranks still to be reached, the next one last.
        let mut ahead = Vec::with_capacity(64);
        let target = descend(&climbers[1], meeting.tops[1], &mut ahead);
        ahead.reverse();
        ahead.push(meeting.rank);
        let source = descend(&climbers[0], meeting.tops[0], &mut ahead);
        let mut here = ahead.pop()?;
        let (mut nodes, mut arcs) = (Vec::with_capacity(256), Vec::with_capacity(256));
        nodes.push(sources[source].node);
        while let Some(&next) = ahead.last() {
            let slope = &self.0.slopes[usize::from(here > next)];
            let place = slope.find(here.min(next), tree.depths[here.max(next) as usize])?;
            match slope.pieces[place] {
                piece @ MIDDLE.. => ahead.push(piece - MIDDLE),
                // Only a damaged file's shortcuts run in circles.
                _ if arcs.len() > 4 * tree.order.len() => return None,
                arc => {
                    arcs.push(arc);
                    nodes.push(tree.order[next as usize]);
                    here = ahead.pop()?;
                }
            }
        }
        let visited = climbers.iter().map(|side| side.visits.len() as u64).sum();
        Some(self.0.simple(Path { cost: meeting.cost, source, target, nodes, arcs, visited }))
    }
}

/// Lists the ranks below a label, down to its seed, and gives the index of that seed.
fn descend(climber: &Climber, mut label: Label, ranks: &mut Vec<u32>) -> usize {
    loop {
        match label.source() {
            Ok((before, _)) => {
                ranks.push(climber.visits[before].0);
                label = climber.visits[before].1;
            }
            Err(seed) => return seed,
        }
    }
}

impl Slope {
    /// The place of the piece between a rank and its ancestor at this depth.
    #[inline]
    fn find(&self, rank: u32, depth: u16) -> Option<usize> {
        let places = self.places(rank);
        let found = self.depths[places.clone()].binary_search_by(|other| depth.cmp(other));
        Some(places.start + found.ok()?)
    }

    /// Whether each rank has a list, of its ancestors from the nearest on.
    fn fits(&self, tree: &Tree) -> bool {
        let is_lineage = |(rank, own): (u32, &u16)| {
            let depths = &self.depths[self.places(rank)];
            depths.first().is_none_or(|first| first < own) && depths.is_sorted_by(|a, b| a > b)
        };
        self.bounds.len() == tree.order.len() + 1
            && self.bounds.is_sorted()
            && [self.depths.len(), self.pieces.len()] == [self.bounds[tree.order.len()] as usize; 2]
            && (0..).zip(&tree.depths).all(is_lineage)
    }
}

/// The sum of `value` over the arcs of each piece.
fn add_up(
    tree: &Tree,
    slopes: &[Slope; 2],
    value: impl Fn(u32, [u32; 2]) -> Option<f64>,
) -> Result<[Vec<f64>; 2], HierarchyError> {
    let mut sums = slopes.each_ref().map(|slope| vec![0.0; slope.pieces.len()]);
    let pieces = |rank: u32| {
        let of = move |side: usize| slopes[side].places(rank).map(move |place| (side, place));
        of(0).chain(of(1)).map(|(side, place)| (side, place, slopes[side].pieces[place]))
    };
    let along = |side: usize, [low, high]: [u32; 2]| [[low, high], [high, low]][side];
    tree.descend(|rank, lineage| {
        for (side, place, arc) in pieces(rank).filter(|it| it.2 < MIDDLE) {
            let ends = [rank, lineage[usize::from(slopes[side].depths[place])]];
            let nodes = along(side, ends).map(|rank| tree.order[rank as usize]);
            sums[side][place] = value(arc, nodes).ok_or(DAMAGED)?;
        }
        Ok::<_, HierarchyError>(())
    })?;
    // The root and the first rank of each subtree whose parent is still to come.
    let mut orphans = Vec::<[u32; 2]>::new();
    for (rank, &depth) in (0..).zip(&tree.depths) {
        let mut first = rank;
        while let Some([_, start]) = orphans.pop_if(|it| tree.parents[it[0] as usize] == rank) {
            first = start;
        }
        orphans.push([rank, first]);
        for (side, place, piece) in pieces(rank).filter(|it| it.2 >= MIDDLE) {
            let middle = piece - MIDDLE;
            require((first..rank).contains(&middle), "a shortcut is not a path")?;
            let [tail, head] = along(side, [depth, slopes[side].depths[place]].map(u32::from));
            let half =
                |side: usize, end: u32| Some(sums[side][slopes[side].find(middle, end as u16)?]);
            sums[side][place] = half(1, tail).ok_or(DAMAGED)? + half(0, head).ok_or(DAMAGED)?;
        }
    }
    Ok(sums)
}
