//! The searches that a user can ask for.

use crate::search::Priority;

/// The choice of `--algorithm`. It changes which nodes are counted and traced, and never the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Algorithm {
    #[default]
    Auto,
    Bfs,
    Ucs,
    Greedy,
    Astar,
    Ida,
}

impl Algorithm {
    pub const PLAIN: [Self; 5] = [Self::Bfs, Self::Ucs, Self::Greedy, Self::Astar, Self::Ida];

    pub(crate) fn needs_an_estimate(self) -> bool {
        matches!(self, Self::Greedy | Self::Astar | Self::Ida)
    }

    /// The order of its frontier, if it is a best-first search.
    pub fn priority(self) -> Option<Priority> {
        match self {
            Self::Bfs => Some(Priority::Depth),
            Self::Ucs => Some(Priority::Cost),
            Self::Greedy => Some(Priority::Estimate),
            Self::Astar => Some(Priority::CostPlusEstimate),
            Self::Auto | Self::Ida => None,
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
            Self::Ucs => ("ucs", "uniform-cost search"),
            Self::Greedy => ("greedy", "greedy search"),
            Self::Astar => ("astar", "A*"),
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
    /// IDA* visits the same nodes again in each iteration, so less of its trace is worth reading.
    const USUAL_NODES_OF_IDA: usize = 200;

    pub fn nodes(self, algorithm: Algorithm) -> usize {
        match self {
            Self::Nodes(nodes) => nodes,
            Self::Usual if algorithm == Algorithm::Ida => Self::USUAL_NODES_OF_IDA,
            Self::Usual => Self::USUAL_NODES,
        }
    }
}
