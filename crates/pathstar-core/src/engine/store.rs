//! What a search remembers of each node.

use super::Gainers;
use crate::Cost;

/// A node's place in its [`Store`].
pub type NodeId = u32;

/// The link of a start, which was reached from nowhere.
pub const NO_LINK: u32 = u32::MAX;

/// How a cheaper path changed a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Improvement {
    /// It had not been reached.
    Opened,
    /// It was open.
    Updated,
    /// It was closed, and is open again.
    Reopened,
}

/// The best known cost of each node, whether it is closed, and its link: a number of the space's
/// choosing that says how it was reached, such as a parent, an edge or a direction.
pub trait Store {
    /// What the space calls a node.
    type Node;
    /// The type of costs.
    type Cost: Cost;

    /// Records a path to `node`, if it is the cheapest so far. A closed node is left alone unless
    /// `reopen` is set.
    fn improve(
        &mut self,
        node: Self::Node,
        cost: Self::Cost,
        link: u32,
        reopen: bool,
    ) -> Option<(NodeId, Improvement)>;

    /// Records `count` paths, each a node, a cost and a link, and lists the nodes that gain. Gives
    /// the number of them that were closed.
    fn improve_all(
        &mut self,
        count: usize,
        path: impl Fn(usize) -> (Self::Node, Self::Cost, u32),
        gainers: &mut Gainers,
    ) -> u64 {
        let mut reopened = 0;
        gainers.len = 0;
        for (node, cost, link) in (0..count).map(path) {
            if let Some((id, improvement)) = self.improve(node, cost, link, true) {
                (gainers.ids[gainers.len], gainers.values[gainers.len]) = (id, cost.rank());
                gainers.len += 1;
                reopened += u64::from(improvement == Improvement::Reopened);
            }
        }
        reopened
    }

    /// The cost of a node that has been reached, unless it is closed.
    fn open_cost(&self, id: NodeId) -> Option<Self::Cost>;

    /// Closes an open node.
    fn close(&mut self, id: NodeId);

    /// The best known cost of a node that has been reached.
    fn cost(&self, id: NodeId) -> Self::Cost;

    /// The link of a node that has been reached.
    fn link(&self, id: NodeId) -> u32;

    /// The id here of a node of another store, if it has been reached here too.
    fn find(&self, other: &Self, id: NodeId) -> Option<NodeId>;

    /// The memory that this search uses.
    fn bytes(&self) -> usize;

    /// Forgets the search, in time proportional to it.
    fn clear(&mut self);
}
