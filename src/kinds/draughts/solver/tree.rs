//! The tree that a reader plays against the defence: the line that is shown, every try beside it, and the right
//! ones followed as far as there is room.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::analyst::{Analyst, Step, end_of};
use super::tries::{Judgement, Par, Referee};
use crate::kinds::draughts::goal::{Aim, Goal, mover, win_for};
use crate::kinds::draughts::rules::{NamedMoves, Position, Square, bits};
use crate::kinds::draughts::tables::Distance;
use crate::model::play::{Ending, PieceMove, State};
use crate::model::{Answer, GameFacts, GameOutcome, GameQuery, Publication, Verdict};
use crate::syntax::Text;

/// Off the line, so many positions have the reader's moves.
const MOST_SIDE_CHOICES: usize = 30;
/// On it, so many steps have their tries judged.
const MOST_JUDGED_STEPS: usize = 200;
/// A flying king may have very many ways to make one capture.
const MOST_PATHS: usize = 16;

#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub start: &'a Position,
    pub goal: Goal,
    pub verdict: &'a Verdict,
    /// The author's line; may be empty.
    pub authors: &'a [Step],
}

/// Adds what readers need to the `facts`, if the query is for them and there is a line to show.
pub fn publish(analyst: &mut Analyst, claim: Claim, query: &GameQuery, facts: &mut GameFacts) {
    let Some(publication) = query.publication else { return };
    let answer = claim.verdict.answer();
    let line = match claim.authors.is_empty() || answer.is_some_and(Answer::is_spoiled) {
        true => analyst.read_line(claim.start, answer.map_or(&[], Answer::steps)),
        false => claim.authors.into(),
    };
    if line.is_empty() {
        return;
    }
    let referee = Referee::new(analyst, claim.start, claim.goal);
    let (states, numbers, endings, waiting) = Default::default();
    let mut tree = Tree { referee, claim, line: &line, states, numbers, endings, waiting, side_choices: 0 };
    let cost = claim.verdict.cost().and_then(|cost| cost.as_whole());
    let root = Node { position: *claim.start, ply: 0, most: cost.map(|moves| moves as u16) };
    facts.other_keys = tree.other_keys(root);
    if publication == Publication::Play {
        tree.number(root);
        while let Some((number, node)) = tree.waiting.pop_front() {
            tree.states[number] = tree.state(node);
        }
        facts.tree = tree.states;
    }
}

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    /// The steps before it.
    ply: usize,
    /// The solver wins within so many moves, if that is known.
    most: Option<u16>,
}

impl Node {
    fn after(self, step: &Step, most: Option<u16>) -> Self {
        Self { position: step.next, ply: self.ply + 1, most }
    }
}

struct Tree<'s, 'a> {
    referee: Referee<'s, 'a>,
    claim: Claim<'s>,
    line: &'s [Step],
    states: Vec<State>,
    /// With the ply in the key, play cannot go round in a circle.
    numbers: HashMap<(Position, usize), usize>,
    endings: HashMap<Ending, usize>,
    waiting: VecDeque<(usize, Node)>,
    side_choices: usize,
}

impl<'s> Tree<'s, '_> {
    fn is_on_line(&self, node: Node) -> bool {
        self.line.get(..node.ply).is_some_and(|before| end_of(self.claim.start, before) == node.position)
    }

    /// The line's step from a node on it.
    fn intended(&self, node: Node) -> Option<&'s Step> {
        self.line.get(node.ply).filter(|_| self.is_on_line(node))
    }

    fn is_refuted(&self) -> bool {
        matches!(self.claim.verdict, Verdict::Unsolvable(_))
    }

    fn par(&mut self, node: Node) -> Par {
        let intended = self.intended(node);
        let allowed = match (
            self.claim.goal,
            intended.and_then(|step| self.referee.analyst.engine.distance(&step.next)),
        ) {
            (Goal::QuickestWin(within), _) => within.map(|moves| moves.saturating_sub((node.ply / 2) as u16)),
            // A study's line need not be the quickest, and a move that is no slower is as good.
            (_, Some(Distance::Loss(moves))) => Some(moves + 1),
            _ => None,
        };
        Par { quickest: self.referee.quickest(&node.position, node.most), allowed }
    }

    fn other_keys(&mut self, root: Node) -> Vec<Text> {
        if self.claim.verdict.answer().is_none() || mover(&root.position) != self.referee.aim.side() {
            return Vec::new();
        }
        let (par, mut steps) =
            (Par { allowed: None, ..self.par(root) }, self.referee.analyst.steps(&root.position));
        steps.retain(|step| {
            step.played != self.line[0].played
                && !matches!(self.referee.judge(step, par), Judgement::Wrong(..))
        });
        steps.into_iter().map(|step| step.name).collect()
    }

    /// The line goes first, so that the allowance is spent there.
    fn number(&mut self, node: Node) -> usize {
        let (new, is_on_line) = (self.states.len(), self.is_on_line(node));
        *self.numbers.entry((node.position, node.ply)).or_insert_with(|| {
            self.states.push(State::default());
            if is_on_line {
                self.waiting.push_front((new, node))
            } else {
                self.waiting.push_back((new, node))
            }
            new
        })
    }

    fn state(&mut self, node: Node) -> State {
        let (aim, side, is_on_line) = (self.referee.aim, mover(&node.position), self.is_on_line(node));
        let (is_draw, is_solvers) = (matches!(aim, Aim::Hold(_)), side == aim.side());
        let (intended, steps) = (self.intended(node), self.referee.analyst.steps(&node.position));
        let solved = |ending| State { is_solved: true, ending: Some(ending), ..State::default() };
        let as_good = solved(if is_draw { Ending::DrawsToo } else { Ending::WinsToo });
        if steps.is_empty() {
            State { is_solved: !is_solvers || is_on_line, ..solved(Ending::NoMoveLeft(side)) }
        } else if is_on_line && intended.is_none() {
            let is_proved = self.claim.verdict.answer().is_some_and(|answer| answer.mistake().is_none());
            let outcome = if is_draw { GameOutcome::Draw } else { win_for(aim.side()) };
            solved(Ending::LineEnds(is_proved.then_some(outcome)))
        } else if !is_on_line
            && (self.side_choices == MOST_SIDE_CHOICES || is_draw && node.ply >= self.line.len())
        {
            as_good
        } else if is_solvers {
            self.side_choices += usize::from(!is_on_line);
            self.choice(node, intended, &steps).unwrap_or(as_good)
        } else if let Some(reply) =
            intended.cloned().or_else(|| self.referee.defence(&node.position, node.most))
        {
            let next = self.number(node.after(&reply, node.most));
            self.reply(&node.position, &reply, next)
        } else {
            as_good
        }
    }

    /// `None` if no right move is known.
    fn choice(&mut self, node: Node, intended: Option<&'s Step>, steps: &[Step]) -> Option<State> {
        let (par, is_judged) = (self.par(node), !self.is_refuted() && node.ply < MOST_JUDGED_STEPS);
        let mut judge = |step: &Step| match intended {
            Some(intended) if intended.played == step.played => self.referee.accept(step, par),
            _ if is_judged => self.referee.judge(step, par),
            _ => Judgement::unproved(),
        };
        let judged = Vec::from_iter(steps.iter().map(|step| (step, judge(step))));
        let (right, _) = judged
            .iter()
            .filter_map(|(step, judgement)| match judgement {
                Judgement::Right(most) => Some((step, most)),
                _ => None,
            })
            .min_by_key(|&(_, most)| most)?;
        let mut state = State { hint: intended.is_none().then(|| right.name.clone()), ..State::default() };
        for (step, judgement) in judged {
            let next = match judgement {
                Judgement::Right(most) => self.number(node.after(step, most)),
                Judgement::Aside => self.refutation(&step.next, &[], Ending::Detour),
                Judgement::Wrong(reason, line) => self.refutation(&step.next, &line, reason),
            };
            state.moves.extend(self.piece_moves(&node.position, step, next));
        }
        Some(state)
    }

    /// The first of the states that play a `line`, and then give the `reason`.
    fn refutation(&mut self, position: &Position, line: &[Step], reason: Ending) -> usize {
        let state = match line.split_first() {
            Some((step, rest)) => {
                let next = self.refutation(&step.next, rest, reason);
                self.reply(position, step, next)
            }
            None => match *self.endings.entry(reason).or_insert(self.states.len()) {
                known if known < self.states.len() => return known,
                _ => State { ending: Some(reason), ..State::default() },
            },
        };
        self.states.push(state);
        self.states.len() - 1
    }

    fn reply(&self, position: &Position, step: &Step, next: usize) -> State {
        let moves = self.piece_moves(position, step, next).into_iter().take(1).collect();
        State { moves, is_reply: true, ..State::default() }
    }

    /// One for each path of a move.
    fn piece_moves(&self, position: &Position, step: &Step, next: usize) -> Vec<PieceMove> {
        let (game, played) = (self.referee.analyst.game, step.played);
        let board = game.empty_board();
        let paths: Vec<Vec<Square>> = if played.victims == 0 {
            vec![[played.from, played.to].map(|bit| game.square_at(bit)).into()]
        } else {
            let routes = NamedMoves::new(game, position).routes.into_iter();
            routes
                .filter(|route| route.capture.played == played)
                .map(|route| route.path)
                .take(MOST_PATHS)
                .collect()
        };
        let along = |path: Vec<Square>| PieceMove {
            name: step.name.clone(),
            path: path.into_iter().map(|square| board.site(square)).collect(),
            takes: bits(played.victims).map(|bit| board.site(game.square_at(bit))).collect(),
            crowns: played.crowns,
            next,
        };
        paths.into_iter().map(along).collect()
    }
}
