//! The names of nodes, in one string, so that millions take no allocation each.

use std::borrow::Cow;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::{GraphError, MAX_NODES, NodeIndex};

#[derive(Clone)]
pub(crate) enum Names {
    /// Node `i` is called `first + i`.
    Numbered {
        first: u32,
        count: usize,
    },
    Listed(List),
}

#[derive(Clone)]
pub(crate) struct List {
    text: String,
    /// Name `i` lies between the bounds `i` and `i + 1`.
    bounds: Vec<usize>,
    /// Each index with half of its name's hash, which spares reading names as the table grows.
    by_name: HashTable<(NodeIndex, u32)>,
    hasher: RandomState,
}

impl Default for Names {
    fn default() -> Self {
        let (by_name, hasher) = Default::default();
        Self::Listed(List { text: String::new(), bounds: vec![0], by_name, hasher })
    }
}

/// The table reads both ends of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl List {
    #[inline]
    fn name(&self, node: NodeIndex) -> &str {
        &self.text[self.bounds[node as usize]..self.bounds[node as usize + 1]]
    }

    /// The node's index, or else its hash.
    #[inline]
    fn find(&self, name: &str) -> Result<NodeIndex, u32> {
        let hash = self.hasher.hash_one(name) as u32;
        let matches = |&(node, other): &(NodeIndex, u32)| other == hash && self.name(node) == name;
        self.by_name.find(widened(hash), matches).map(|&(node, _)| node).ok_or(hash)
    }

    fn add(&mut self, name: &str, hash: u32) -> Result<NodeIndex, GraphError> {
        if self.by_name.len() == MAX_NODES {
            return Err(GraphError::TooLarge);
        }
        let node = self.by_name.len() as NodeIndex;
        self.text.push_str(name);
        self.bounds.push(self.text.len());
        self.by_name.insert_unique(widened(hash), (node, hash), |&(_, hash)| widened(hash));
        Ok(node)
    }
}

impl Names {
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Numbered { count, .. } => *count,
            Self::Listed(list) => list.by_name.len(),
        }
    }

    #[inline]
    pub fn check(&self, node: NodeIndex) -> Result<(), GraphError> {
        match self.len() {
            count if node as usize >= count => {
                Err(GraphError::NoSuchNode { index: node.into(), count })
            }
            _ => Ok(()),
        }
    }

    pub fn name(&self, node: NodeIndex) -> Cow<'_, str> {
        match self {
            Self::Numbered { first, .. } => {
                (u64::from(*first) + u64::from(node)).to_string().into()
            }
            Self::Listed(list) => list.name(node).into(),
        }
    }

    pub fn find(&self, name: &str) -> Result<NodeIndex, GraphError> {
        let found = match self {
            Self::Numbered { first, count } => (name.parse::<u64>().ok())
                .and_then(|number| number.checked_sub(u64::from(*first)))
                .filter(|&index| index < *count as u64)
                .map(|index| index as NodeIndex),
            Self::Listed(list) => list.find(name).ok(),
        };
        found.ok_or_else(|| GraphError::UnknownName(name.to_owned()))
    }

    #[inline]
    pub fn find_or_add(&mut self, name: &str) -> Result<NodeIndex, GraphError> {
        match self {
            Self::Numbered { .. } => self.find(name),
            Self::Listed(list) => list.find(name).or_else(|hash| list.add(name, hash)),
        }
    }
}
