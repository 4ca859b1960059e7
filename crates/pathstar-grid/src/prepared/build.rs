//! Builds hub labels in rounds: sample the paths that are still uncovered, choose hubs on them, and
//! grow those hubs' trees. A round at most doubles the hubs. No choice depends on the threads.

use pathstar_core::PrepareOptions;
use pathstar_core::engine::Pool;

use super::NoLabels;
use super::bends::{self, Bend};
use super::corners::CornerSet;
use super::effort::{Effort, Halt};
use super::labels::{BYTES_PER_CORNER, BYTES_PER_ENTRY, Labels};
use super::links::Links;
use super::network::{self, Network};
use super::order::{Sample, scramble};
use super::trees::{Cover, Nursery, Tree, UNRANKED};
use crate::Grid;
use crate::map::canonical::Canonical;

const FIRST_HUBS: usize = 8;
/// Each round samples trees until they hold each corner this often, on average.
const SAMPLES_PER_CORNER: usize = 6;

pub(super) fn labels(grid: &Grid, options: &PrepareOptions) -> Result<Labels, Halt> {
    let mut effort = Effort { options, work: 0 };
    let count = grid.planes().jump_points as usize;
    effort.fit(Links::least_bytes(grid) + count * BYTES_PER_CORNER)?;
    let corners = CornerSet::new(grid);
    let network = network::connect(grid, &corners, &mut effort)?;
    let links =
        Links::new(grid, &corners, options.max_memory).ok_or(Halt::Unfit(NoLabels::Budget))?;
    let fixed_bytes = links.bytes() + count * BYTES_PER_CORNER;
    effort.fit(fixed_bytes)?;
    let mut builder = Builder {
        effort,
        bytes: fixed_bytes,
        members: 0,
        forest: Forest { network, nurseries: Pool::default() },
        cover: Cover { ranks: vec![UNRANKED; count], labels: vec![Vec::new(); count] },
        hubs: 0,
        bends: Vec::new(),
    };
    let mut candidates: Vec<u32> = (0..count as u32).collect();
    while !candidates.is_empty() {
        let round = builder.hubs as u32;
        candidates.sort_by_cached_key(|&corner| scramble(scramble(corner) ^ round));
        let sample = builder.sample(&candidates)?;
        let tree_size = sample.len() / sample.trees;
        // Trees shrink to no less than half as the hubs double, so a hopeless build can stop early.
        let members_to_come = (2 * builder.hubs).min(candidates.len()).saturating_mul(tree_size);
        let bytes_per_member = (builder.bytes - fixed_bytes) / builder.members.max(1);
        builder
            .effort
            .fit(members_to_come.saturating_mul(bytes_per_member).saturating_add(builder.bytes))?;
        let hubs = sample.choose(count, builder.hubs.max(FIRST_HUBS));
        builder.add_hubs(&hubs, tree_size, &corners, Canonical::of(grid.rules))?;
        candidates.retain(|&corner| builder.cover.ranks[corner as usize] == UNRANKED);
        options.report((builder.hubs as f64).ln_1p() / (count as f64).ln_1p() * 0.95);
    }
    let bends = builder.into_bends();
    Ok(Labels::assemble(grid, &corners, links, bends).expect("the bends were just built"))
}

struct Forest {
    network: Network,
    nurseries: Pool<Nursery>,
}

impl Forest {
    fn grow(&self, cover: &Cover, root: u32) -> Tree {
        self.nurseries.borrow(|| Nursery::new(self.network.len())).grow(&self.network, cover, root)
    }
}

struct Builder<'a> {
    effort: Effort<'a>,
    forest: Forest,
    cover: Cover,
    /// How many hubs there are, and how many members their trees have.
    hubs: usize,
    members: usize,
    bends: Vec<u64>,
    /// The size of the index so far.
    bytes: usize,
}

impl Builder<'_> {
    fn account(&mut self, tree: &Tree) -> Result<(), Halt> {
        if tree.overflowed {
            Err(Halt::Unfit(NoLabels::Size))
        } else {
            self.effort.spend(tree.work)
        }
    }

    fn sample(&mut self, mut roots: &[u32]) -> Result<Sample, Halt> {
        let (wanted, mut sample) = (SAMPLES_PER_CORNER * roots.len(), Sample::default());
        while sample.len() < wanted && !roots.is_empty() {
            let missing = (wanted - sample.len()) * sample.trees / sample.len().max(1);
            let count = missing.min(4 * sample.trees).max(2).next_multiple_of(2).min(roots.len());
            let some = roots.split_off(..count).expect("there are that many");
            for tree in
                self.effort.options.run(some, |&root| self.forest.grow(&self.cover, root))?
            {
                self.account(&tree)?;
                sample.add(&tree);
            }
        }
        Ok(sample)
    }

    fn add_hubs(
        &mut self,
        hubs: &[u32],
        tree_size: usize,
        corners: &CornerSet,
        canonical: &Canonical,
    ) -> Result<(), Halt> {
        for (rank, &hub) in (self.hubs as u32..).zip(hubs) {
            self.cover.ranks[hub as usize] = rank;
        }
        // Trees that grow together cannot prune each other, so only a few cover any one place.
        let together = (2 * corners.all.len() / tree_size).next_multiple_of(2);
        for some in hubs.chunks(together) {
            let grown = self.effort.options.run(some, |&hub| {
                let tree = self.forest.grow(&self.cover, hub);
                (bends::of_tree(&tree.members, corners, canonical), tree)
            })?;
            for (bends, tree) in grown {
                self.account(&tree)?;
                for member in &tree.members {
                    self.cover.labels[member.corner as usize]
                        .push((self.hubs as u32, member.distance));
                }
                let entries: u32 =
                    bends.iter().map(|&bend| Bend(bend).arrivals().count_ones()).sum();
                self.bytes += size_of_val(&*bends) + entries as usize * BYTES_PER_ENTRY;
                (self.hubs, self.members) = (self.hubs + 1, self.members + tree.members.len());
                self.bends.extend(bends);
            }
            self.effort.fit(self.bytes.max(self.members * size_of::<(u32, u32)>()))?;
            if self.bytes > Labels::MAX_BYTES {
                return Err(Halt::Unfit(NoLabels::Size));
            }
        }
        Ok(())
    }

    fn into_bends(mut self) -> Vec<u64> {
        self.bends.shrink_to_fit();
        self.bends
    }
}
