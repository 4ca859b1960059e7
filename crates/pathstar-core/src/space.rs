//! How users describe a problem to search.

use std::hash::Hash;

use crate::Cost;

/// A problem to search: states, the steps between them, and the goal.
///
/// For a one-off search, [`space`] makes one from three closures.
pub trait Space {
    /// A state.
    type Node: Clone + Eq + Hash;
    /// An integer or a float.
    type Cost: Cost;

    /// The states one step from `node`, each with the cost of that step.
    fn successors(
        &mut self,
        node: &Self::Node,
    ) -> impl IntoIterator<Item = (Self::Node, Self::Cost)>;

    /// An estimate of the cheapest way from `node` to a goal. If it never overestimates, A* finds
    /// the optimum; it need not be consistent.
    fn heuristic(&mut self, _node: &Self::Node) -> Self::Cost {
        Self::Cost::ZERO
    }

    /// Whether the search may end at `node`.
    fn is_goal(&mut self, node: &Self::Node) -> bool;

    /// The heap memory that `node` owns, such as a `String`'s capacity, so that
    /// [`max_memory`](crate::Limits::max_memory) counts it too.
    fn heap_bytes(&self, _node: &Self::Node) -> usize {
        0
    }

    /// This space with `measure` as its [`heap_bytes`](Space::heap_bytes).
    fn with_heap_bytes(
        self,
        measure: impl Fn(&Self::Node) -> usize,
    ) -> impl Space<Node = Self::Node, Cost = Self::Cost>
    where
        Self: Sized,
    {
        Measured { inner: self, measure }
    }
}

/// A [`Space`] made of closures.
pub fn space<N, C, I>(
    successors: impl FnMut(&N) -> I,
    heuristic: impl FnMut(&N) -> C,
    is_goal: impl FnMut(&N) -> bool,
) -> impl Space<Node = N, Cost = C>
where
    N: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (N, C)>,
{
    Closures { successors, heuristic, is_goal, node: std::marker::PhantomData }
}

struct Closures<N, S, H, G> {
    successors: S,
    heuristic: H,
    is_goal: G,
    node: std::marker::PhantomData<fn(&N)>,
}

impl<N, C, I, S, H, G> Space for Closures<N, S, H, G>
where
    N: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (N, C)>,
    S: FnMut(&N) -> I,
    H: FnMut(&N) -> C,
    G: FnMut(&N) -> bool,
{
    type Node = N;
    type Cost = C;

    #[inline(always)]
    fn successors(&mut self, node: &N) -> impl IntoIterator<Item = (N, C)> {
        (self.successors)(node)
    }

    #[inline(always)]
    fn heuristic(&mut self, node: &N) -> C {
        (self.heuristic)(node)
    }

    #[inline(always)]
    fn is_goal(&mut self, node: &N) -> bool {
        (self.is_goal)(node)
    }
}

struct Measured<P, M> {
    inner: P,
    measure: M,
}

impl<P: Space, M: Fn(&P::Node) -> usize> Space for Measured<P, M> {
    type Node = P::Node;
    type Cost = P::Cost;

    #[inline(always)]
    fn successors(&mut self, node: &P::Node) -> impl IntoIterator<Item = (P::Node, P::Cost)> {
        self.inner.successors(node)
    }

    #[inline(always)]
    fn heuristic(&mut self, node: &P::Node) -> P::Cost {
        self.inner.heuristic(node)
    }

    #[inline(always)]
    fn is_goal(&mut self, node: &P::Node) -> bool {
        self.inner.is_goal(node)
    }

    #[inline(always)]
    fn heap_bytes(&self, node: &P::Node) -> usize {
        (self.measure)(node)
    }
}
