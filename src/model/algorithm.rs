//! The searches that a user can ask for.

use crate::search::{Priority, Weight};

/// The choice of `--algorithm`. It changes which nodes are counted and traced, and never the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Algorithm {
    #[default]
    Auto,
    Bfs,
    Dfs,
    Ids,
    Ucs,
    Bidirectional,
    Greedy,
    Astar,
    WeightedAstar(Weight),
    Ida,
}

impl Algorithm {
    /// Those that have a name of their own. Weighted A* goes by that of A*.
    pub const ALL: [Self; 9] = [
        Self::Auto,
        Self::Bfs,
        Self::Dfs,
        Self::Ids,
        Self::Ucs,
        Self::Bidirectional,
        Self::Greedy,
        Self::Astar,
        Self::Ida,
    ];
    pub const PLAIN: [Self; 8] = *Self::ALL.last_chunk().expect("they are all but the first");

    /// This search with the choice of `--weight`, which makes `auto` mean A*. `None` if it is some other search.
    pub fn weighted(self, weight: Option<Weight>) -> Option<Self> {
        let Some(weight) = weight else { return Some(self) };
        matches!(self, Self::Auto | Self::Astar).then_some(Self::WeightedAstar(weight))
    }

    pub fn weight(self) -> Option<Weight> {
        if let Self::WeightedAstar(weight) = self { Some(weight) } else { None }
    }

    /// Whether it repeats a depth-first search with a growing bound.
    pub fn is_iterative(self) -> bool {
        matches!(self, Self::Ids | Self::Ida)
    }

    /// What limits an iteration, as the textbook calls it.
    pub fn name_of_bound(self) -> &'static str {
        if self == Self::Ids { "limit" } else { "bound" }
    }

    /// Whether it forgets the states that it has left. It may then take far more nodes than there are states.
    pub fn is_tree_like(self) -> bool {
        self == Self::Dfs || self.is_iterative()
    }

    pub(crate) fn needs_an_estimate(self) -> bool {
        matches!(self, Self::Greedy | Self::Astar | Self::WeightedAstar(_) | Self::Ida)
    }

    /// The order of its frontier, if it is a best-first search.
    pub fn priority(self) -> Option<Priority> {
        match self {
            Self::Bfs => Some(Priority::Depth),
            Self::Ucs => Some(Priority::Cost),
            Self::Greedy => Some(Priority::Estimate),
            Self::Astar => Some(Priority::CostPlusEstimate),
            Self::WeightedAstar(weight) => Some(Priority::Weighted(weight)),
            Self::Auto | Self::Dfs | Self::Ids | Self::Bidirectional | Self::Ida => None,
        }
    }

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// Its name in a sentence.
    pub fn in_words(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Auto => ("auto", "the fastest search"),
            Self::Bfs => ("bfs", "breadth-first search"),
            Self::Dfs => ("dfs", "depth-first search"),
            Self::Ids => ("ids", "iterative deepening"),
            Self::Ucs => ("ucs", "uniform-cost search"),
            Self::Bidirectional => ("bidirectional", "bidirectional search"),
            Self::Greedy => ("greedy", "greedy search"),
            Self::Astar => ("astar", "A*"),
            Self::WeightedAstar(_) => ("astar", "weighted A*"),
            Self::Ida => ("ida", "IDA*"),
        }
    }
}

/// The choice of `--estimate`, for a kind that has more than one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Estimate {
    Misplaced,
    Manhattan,
}

impl Estimate {
    pub const ALL: [Self; 2] = [Self::Misplaced, Self::Manhattan];

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        ["misplaced", "manhattan"][self as usize]
    }

    /// Its name in a sentence.
    pub fn in_words(self) -> &'static str {
        ["the number of misplaced pieces", "the Manhattan distance"][self as usize]
    }
}

/// How many nodes a trace shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum TraceLength {
    Usual,
    Nodes(usize),
}

impl TraceLength {
    const USUAL_NODES: usize = 10_000;
    /// A tree-like search visits the same states again and again, so less of its trace is worth reading.
    const USUAL_NODES_OF_A_TREE: usize = 200;

    pub fn nodes(self, algorithm: Algorithm) -> usize {
        match self {
            Self::Nodes(nodes) => nodes,
            Self::Usual if algorithm.is_tree_like() => Self::USUAL_NODES_OF_A_TREE,
            Self::Usual => Self::USUAL_NODES,
        }
    }
}
