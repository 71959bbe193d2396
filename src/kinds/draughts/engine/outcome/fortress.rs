//! Proves that the defender holds for ever, by a set of positions that play cannot leave: after every move of the
//! attacker's, one chosen reply comes back into the set, or to a proved draw. No path matters, so cycles do no harm.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::score::{BEST, PROVED, Score, before, fails, is_proof, of_distance, succeeds};
use super::search::{Interrupted, Search};
use crate::kinds::draughts::rules::Position;
use crate::runtime::{Lease, Memory};

/// With its replies and its place in the map, just after those have doubled.
const BYTES_PER_NODE: usize = 500;

/// A walk starts anew once it has lost one in so many of its positions, since much that is left may be out of reach.
const WALKED_PER_LOSS: usize = 50;

/// Replies are searched so deeply at first, and less so the larger the set becomes.
const REPLY_DEPTHS: RangeInclusive<i32> = 2..=8;
/// A reply that scores so far above par is safe enough. Among such, the set is kept small by these bonuses.
const SAFE_LEAD: Score = 50;
const FORCING_BONUS: Score = 20;
const IN_WALK_BONUS: Score = 60;
const KNOWN_BONUS: Score = 10;
/// What its proofs are worth in the transposition table.
const RECORD_DEPTH: i32 = 6;

type NodeId = u32;

/// A position with the attacker to move.
struct Node {
    position: Position,
    /// Where each of the attacker's moves and its reply lead, unless that is a proved draw. `None` until it is expanded.
    replies: Option<Box<[Option<NodeId>]>>,
    /// The attacker's score, once that is proved.
    proof: Option<Score>,
    /// The walk that last came here.
    walk: u32,
}

pub struct Fortress {
    root: Position,
    /// If the defender moves first: where its reply leads.
    first_reply: Option<NodeId>,
    nodes: Vec<Node>,
    ids: HashMap<Position, NodeId>,
    /// A walk goes through all that the chosen replies lead to. If it has changed none, the set is closed.
    walk: u32,
    queue: VecDeque<NodeId>,
    walked: usize,
    lost: usize,
    lease: Lease,
    pub is_full: bool,
}

/// What the defender can do in a position.
enum Reply {
    Holds,
    To(NodeId),
    /// With its score.
    Loses(Score),
}

impl Fortress {
    pub fn new(root: Position) -> Self {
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
            is_full: false,
        }
    }

    /// Goes on until the root's score is proved.
    pub fn build(&mut self, search: &mut Search) -> Result<Score, Interrupted> {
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
            // The searches come first.
            self.is_full =
                bytes > memory.available() || self.lease.resize(memory, bytes + bytes / 8).is_err();
        }
        if self.is_full { Err(Interrupted) } else { Ok(()) }
    }

    /// Gives the root's score if no walk is needed.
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

    fn node(&mut self, position: Position) -> NodeId {
        *self.ids.entry(position).or_insert_with(|| {
            self.nodes.push(Node { position, replies: None, proof: None, walk: 0 });
            (self.nodes.len() - 1) as NodeId
        })
    }

    fn is_lost(&self, id: NodeId) -> bool {
        self.nodes[id as usize].proof.is_some_and(succeeds)
    }

    fn reach(&mut self, id: NodeId) {
        if std::mem::replace(&mut self.nodes[id as usize].walk, self.walk) != self.walk {
            self.queue.push_back(id);
        }
    }

    /// Gives each of the attacker's moves a reply that is not known to lose.
    fn visit(&mut self, id: NodeId, search: &mut Search) -> Result<(), Interrupted> {
        let Node { position, ref replies, proof, .. } = self.nodes[id as usize];
        if proof.is_some() {
            return Ok(());
        }
        let is_open = |reply: &Option<NodeId>| reply.is_some_and(|id| self.is_lost(id));
        if replies.as_ref().is_none_or(|replies| replies.iter().any(is_open)) {
            let old = replies.clone();
            let score = search.score(&position, 0, [-PROVED, PROVED])?;
            if is_proof(score) {
                self.settle(id, score, search);
                return Ok(());
            }
            let mut replies = Vec::new();
            for (place, attack) in search.round.rules.legal_moves(&position).into_iter().enumerate() {
                let kept = old
                    .as_ref()
                    .map(|old| old[place])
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

    fn settle(&mut self, id: NodeId, score: Score, search: &Search) {
        let node = &mut self.nodes[id as usize];
        (node.proof, node.replies) = (Some(score), None);
        self.lost += usize::from(succeeds(score));
        search.record(&node.position, score, RECORD_DEPTH);
    }

    /// Picks the defender's reply.
    fn choose(&mut self, position: &Position, search: &mut Search) -> Result<Reply, Interrupted> {
        if let Some(distance) = search.worker.endgames.distance(position) {
            let score = of_distance(distance, false);
            return Ok(if succeeds(score) { Reply::Holds } else { Reply::Loses(score) });
        }
        let depth = (REPLY_DEPTHS.end() - (self.walked + 1).ilog2() as i32 / 2).max(*REPLY_DEPTHS.start());
        let safe = search.round.evaluation.par(position) + SAFE_LEAD;
        let moves = search.round.rules.legal_moves(position);
        let (mut best, mut longest) = (None::<(Score, Position)>, -BEST);
        let mut candidates: Vec<(Score, Position)> = Vec::new();
        for &reply in &moves {
            let next = position.after(reply);
            let mut bonus = if search.round.rules.capturers(&next) != 0 { FORCING_BONUS } else { 0 };
            if let Some(&id) = self.ids.get(&next) {
                let node = &self.nodes[id as usize];
                match node.proof.map(before) {
                    Some(score) if succeeds(score) => return Ok(Reply::Holds),
                    Some(score) => {
                        longest = longest.max(score);
                        continue;
                    }
                    None => bonus += if node.walk == self.walk { IN_WALK_BONUS } else { KNOWN_BONUS },
                }
            }
            candidates.push((bonus, next));
        }
        let whole = search.score(position, depth + 1, [-PROVED, PROVED])?;
        if is_proof(whole) {
            return Ok(if succeeds(whole) { Reply::Holds } else { Reply::Loses(whole) });
        }
        candidates.sort_by_key(|&(bonus, _)| -bonus);
        for (bonus, next) in candidates {
            let needed = best.map_or(-PROVED, |(best, _)| (best - bonus).max(-PROVED));
            if needed >= whole.min(safe) {
                break;
            }
            let score = before(search.score(&next, depth, [-PROVED, -needed])?);
            if succeeds(score) {
                return Ok(Reply::Holds);
            } else if fails(score) {
                longest = longest.max(score);
            } else if best.is_none_or(|(best, _)| score.min(safe) + bonus > best) {
                best = Some((score.min(safe) + bonus, next));
            }
        }
        Ok(match best {
            Some((_, next)) => Reply::To(self.node(next)),
            None => {
                search.record(position, longest, RECORD_DEPTH);
                Reply::Loses(longest)
            }
        })
    }

    /// Records that the attacker cannot win anywhere in the set, and gives the root's score.
    fn close(&self, search: &Search) -> Score {
        #[cfg(test)]
        cov_mark::hit!(fortress_closes);
        for node in self.nodes.iter().filter(|node| node.walk == self.walk).rev() {
            search.record(&node.position, -PROVED - 1, RECORD_DEPTH);
        }
        if search.attacks(&self.root) { -PROVED - 1 } else { PROVED + 1 }
    }
}
