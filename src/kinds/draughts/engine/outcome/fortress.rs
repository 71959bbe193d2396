//! Proves that the defender can hold for ever, by finding a *fortress*: a set of positions, with the attacker to
//! move, that the attacker cannot force play out of. For every attacking move from the set, one chosen reply leads
//! back into the set or to a position that is proved to hold. The argument does not depend on the path to a position,
//! so cycles do no harm.
//!
//! The set is built by *walks*. A walk is a breadth-first traversal from the root along the chosen replies, which
//! uses short searches to choose any that are missing. A position is *lost* once the attacker is proved to win from
//! it, and a later walk replaces the replies that lead there. When a walk ends without finding a newly lost position,
//! the positions that it visited are a fortress.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::search::{Interrupted, Search};
use crate::kinds::draughts::engine::score::{
    BEST, PROVED, Score, before, fails, is_proof, of_outcome, succeeds,
};
use crate::kinds::draughts::rules::Position;
use crate::runtime::{Lease, Memory};
use crate::text::sorting::SharedSort;

/// The memory reserved for each node, including its replies and its entry in the map, just after the vector and the
/// map have doubled their capacity.
const BYTES_PER_NODE: usize = 500;

/// A walk starts again when the share of its positions that have turned out to be lost exceeds one in this many,
/// since much of its queue may no longer be reachable.
const WALKED_PER_LOSS: usize = 50;

/// The range of search depths for choosing a reply. A walk starts at the greatest, and goes one ply shallower each
/// time that its number of positions quadruples.
const REPLY_DEPTHS: RangeInclusive<i32> = 2..=8;
/// A reply counts as safe if its score is this far above the evaluation's baseline, which is the defender's score in
/// a balanced position with as much material. A higher score is no better.
/// The three bonuses below then choose among safe replies, so as to keep the set small.
const SAFE_LEAD: Score = 50;
/// The bonus for a reply that forces the attacker to capture.
const FORCING_BONUS: Score = 20;
/// The bonus for a reply that leads to a position which the current walk has already reached.
const IN_WALK_BONUS: Score = 60;
/// The bonus for a reply that leads to any other existing node.
const KNOWN_BONUS: Score = 10;
/// The depth with which proofs are stored in the transposition table, which decides how readily they are replaced.
const RECORD_DEPTH: i32 = 6;

type NodeId = u32;

/// A position with the attacker to move.
struct Node {
    position: Position,
    /// For each of the attacker's legal moves, the node that the chosen reply leads to, or `None` if the defender is
    /// proved to hold after that move. The whole list is `None` until the replies are chosen, and once `proof` is set.
    replies: Option<Box<[Option<NodeId>]>>,
    /// The attacker's score, once that is proved.
    proof: Option<Score>,
    /// The number of the last walk that reached this node.
    walk: u32,
}

pub(super) struct Fortress {
    root: Position,
    /// If the defender is to move at the root, the node that its chosen move leads to.
    first_reply: Option<NodeId>,
    nodes: Vec<Node>,
    ids: HashMap<Position, NodeId>,
    /// The number of the current walk.
    walk: u32,
    queue: VecDeque<NodeId>,
    /// How many nodes the current walk has visited.
    walked: usize,
    /// How many nodes the current walk has found to be lost. It starts at 1, so that the empty set does not pass for
    /// a fortress.
    lost: usize,
    lease: Lease,
    /// Whether the set could not get the memory to grow, in which case it is abandoned.
    pub is_out_of_memory: bool,
}

/// The result of choosing the defender's move in a position.
enum Reply {
    /// The defender is proved to hold.
    Holds,
    /// Nothing is proved yet, and the chosen move leads to this node.
    To(NodeId),
    /// The defender is proved to lose, with this score.
    Loses(Score),
}

impl Fortress {
    pub(super) fn new(root: Position) -> Self {
        Self {
            root,
            first_reply: None,
            nodes: Vec::new(),
            ids: HashMap::default(),
            walk: 0,
            queue: VecDeque::new(),
            walked: 0,
            lost: 1,
            lease: Lease::default(),
            is_out_of_memory: false,
        }
    }

    /// Walks until the root is proved either way, and returns its score. After an interruption, the next call resumes
    /// the walk.
    pub(super) fn build(&mut self, search: &mut Search) -> Result<Score, Interrupted> {
        loop {
            if self.queue.is_empty() && self.lost == 0 {
                return Ok(self.close(search));
            } else if (self.queue.is_empty() || self.lost * WALKED_PER_LOSS > self.walked)
                && let Some(score) = self.start_walk(search)?
            {
                return Ok(score);
            }
            self.reserve(search.round.budget.memory())?;
            search.tick()?;
            self.visit(self.queue[0], search)?;
            self.queue.pop_front();
            self.walked += 1;
        }
    }

    fn reserve(&mut self, memory: &Memory) -> Result<(), Interrupted> {
        let bytes = (self.nodes.len() + 100) * BYTES_PER_NODE;
        if bytes > self.lease.bytes() {
            // The searches have priority, so the set gives up unless as much memory again is still available.
            self.is_out_of_memory =
                bytes > memory.available() || self.lease.resize(memory, bytes + bytes / 8).is_err();
        }
        if self.is_out_of_memory { Err(Interrupted) } else { Ok(()) }
    }

    /// Starts a new walk from the root, or returns the root's score if that is already proved.
    fn start_walk(&mut self, search: &mut Search) -> Result<Option<Score>, Interrupted> {
        let root = self.root;
        let first = if search.attacks(&root) {
            let id = self.node(root);
            if let Some(score) = self.nodes[id as usize].proof {
                return Ok(Some(score));
            }
            id
        } else {
            match self
                .first_reply
                .filter(|&id| !self.is_lost(id))
                .map_or_else(|| self.choose(&root, search), |id| Ok(Reply::To(id)))?
            {
                Reply::Holds => return Ok(Some(PROVED + 1)),
                Reply::Loses(score) => return Ok(Some(score)),
                Reply::To(id) => *self.first_reply.insert(id),
            }
        };
        (self.walk, self.walked, self.lost) = (self.walk + 1, 0, 0);
        self.queue.clear();
        self.reach(first);
        Ok(None)
    }

    /// The node of `position`, which is created if necessary.
    fn node(&mut self, position: Position) -> NodeId {
        *self.ids.entry(position).or_insert_with(|| {
            self.nodes.push(Node { position, replies: None, proof: None, walk: 0 });
            (self.nodes.len() - 1) as NodeId
        })
    }

    fn is_lost(&self, id: NodeId) -> bool {
        self.nodes[id as usize].proof.is_some_and(succeeds)
    }

    /// Queues a node, unless the current walk has already reached it.
    fn reach(&mut self, id: NodeId) {
        if std::mem::replace(&mut self.nodes[id as usize].walk, self.walk) != self.walk {
            self.queue.push_back(id);
        }
    }

    /// Makes sure that each of the attacker's moves from this node has a reply that is not known to lose, and queues
    /// the nodes that the replies lead to. If some move has no such reply, the node is settled as lost.
    fn visit(&mut self, id: NodeId, search: &mut Search) -> Result<(), Interrupted> {
        let Node { position, ref replies, proof, .. } = self.nodes[id as usize];
        if proof.is_some() {
            return Ok(());
        }
        let is_refuted = |reply: &Option<NodeId>| reply.is_some_and(|id| self.is_lost(id));
        if replies.as_ref().is_none_or(|replies| replies.iter().any(is_refuted)) {
            let old = replies.clone();
            let score = search.score(&position, 0, [-PROVED, PROVED])?;
            if is_proof(score) {
                self.settle(id, score, search);
                return Ok(());
            }
            let mut replies = Vec::new();
            for (move_index, attack) in search.round.rules.legal_moves(&position).into_iter().enumerate() {
                let kept = old
                    .as_ref()
                    .map(|old| old[move_index])
                    .filter(|reply| reply.is_none_or(|id| !self.is_lost(id)));
                replies.push(match kept {
                    Some(reply) => reply,
                    None => match self.choose(&position.after(attack), search)? {
                        Reply::Holds => None,
                        Reply::To(id) => Some(id),
                        Reply::Loses(score) => {
                            self.settle(id, before(score), search);
                            return Ok(());
                        }
                    },
                });
            }
            self.nodes[id as usize].replies = Some(replies.into());
        }
        let replies = self.nodes[id as usize].replies.take();
        replies.iter().flatten().flatten().for_each(|&next| self.reach(next));
        self.nodes[id as usize].replies = replies;
        Ok(())
    }

    /// Records the attacker's proved `score`, in the node and in the transposition table.
    fn settle(&mut self, id: NodeId, score: Score, search: &Search) {
        let node = &mut self.nodes[id as usize];
        (node.proof, node.replies) = (Some(score), None);
        self.lost += usize::from(succeeds(score));
        search.record(&node.position, score, RECORD_DEPTH);
    }

    /// Chooses the defender's move in `position`. A move that is proved to hold ends the choice. Otherwise the move
    /// with the best score is taken, where scores are capped at the safe level before the bonuses are added.
    fn choose(&mut self, position: &Position, search: &mut Search) -> Result<Reply, Interrupted> {
        if let Some(outcome) = search.worker.endgames.outcome(position) {
            let score = of_outcome(outcome, false);
            return Ok(if succeeds(score) { Reply::Holds } else { Reply::Loses(score) });
        }
        let depth = (REPLY_DEPTHS.end() - (self.walked + 1).ilog2() as i32 / 2).max(*REPLY_DEPTHS.start());
        let safe = search.round.evaluation.baseline(position) + SAFE_LEAD;
        let moves = search.round.rules.legal_moves(position);
        let (mut best, mut longest_loss) = (None::<(Score, Position)>, -BEST);
        let mut candidates: Vec<(Score, Position)> = Vec::new();
        for &reply in &moves {
            let next = position.after(reply);
            let mut bonus = if search.round.rules.capturers(&next) != 0 { FORCING_BONUS } else { 0 };
            if let Some(&id) = self.ids.get(&next) {
                let node = &self.nodes[id as usize];
                match node.proof.map(before) {
                    Some(score) if succeeds(score) => return Ok(Reply::Holds),
                    Some(score) => {
                        longest_loss = longest_loss.max(score);
                        continue;
                    }
                    None => bonus += if node.walk == self.walk { IN_WALK_BONUS } else { KNOWN_BONUS },
                }
            }
            candidates.push((bonus, next));
        }
        let position_score = search.score(position, depth + 1, [-PROVED, PROVED])?;
        if is_proof(position_score) {
            return Ok(if succeeds(position_score) { Reply::Holds } else { Reply::Loses(position_score) });
        }
        candidates.sort_on(|&(bonus, _)| -bonus);
        for (bonus, next) in candidates {
            let needed = best.map_or(-PROVED, |(best, _)| (best - bonus).max(-PROVED));
            if needed >= position_score.min(safe) {
                break;
            }
            let score = before(search.score(&next, depth, [-PROVED, -needed])?);
            if succeeds(score) {
                return Ok(Reply::Holds);
            } else if fails(score) {
                longest_loss = longest_loss.max(score);
            } else if best.is_none_or(|(best, _)| score.min(safe) + bonus > best) {
                best = Some((score.min(safe) + bonus, next));
            }
        }
        Ok(match best {
            Some((_, next)) => Reply::To(self.node(next)),
            None => {
                search.record(position, longest_loss, RECORD_DEPTH);
                Reply::Loses(longest_loss)
            }
        })
    }

    /// Records that the attacker cannot win from any position of the finished walk, and returns the root's score.
    fn close(&self, search: &Search) -> Score {
        #[cfg(test)]
        cov_mark::hit!(fortress_closes);
        for node in self.nodes.iter().filter(|node| node.walk == self.walk).rev() {
            search.record(&node.position, -PROVED - 1, RECORD_DEPTH);
        }
        if search.attacks(&self.root) { -PROVED - 1 } else { PROVED + 1 }
    }
}
