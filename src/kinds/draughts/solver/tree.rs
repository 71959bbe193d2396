//! Builds the game tree for a published page, on which a reader plays the solver's side against the defence.
//!
//! The tree holds the *lines* that are shown as the solution, and every legal try at each of the solver's turns. A
//! wrong try leads to its refutation, which is the author's if there is one. A right one is followed off the lines, up
//! to a limit on the size of the tree.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::analyst::{Analyst, Step};
use super::tries::{Referee, TryJudgement, WinLengths};
use super::variations::{AuthorsLine, main_line};
use crate::kinds::draughts::goal::{Aim, Goal, mover};
use crate::kinds::draughts::rules::{NamedMoves, Position, Square, bits};
use crate::model::play::{Ending, PieceMove, State};
use crate::model::{Answer, GameFacts, GameOutcome, GameQuery, Publication, Verdict};
use crate::syntax::Text;

/// How many positions off the line may offer the reader a choice of moves.
const MAX_SIDE_CHOICES: usize = 30;
/// How many paths of one capture are listed. A flying king may have very many ways to make the same capture.
const MAX_PATHS: usize = 16;

/// A composition with the verdict that solving it has reached.
#[derive(Clone, Copy)]
pub(super) struct Analysed<'a> {
    pub start: &'a Position,
    pub goal: Goal,
    pub verdict: &'a Verdict,
    pub authors_lines: &'a [AuthorsLine<'a>],
}

/// If the query is for publication, adds the other keys to `facts`, and for a playable page also the tree. The line
/// that is shown is the author's, unless there is none or it spoils the outcome. Its variations are left out if any line
/// has a mistake.
pub(super) fn publish(analyst: &mut Analyst, analysed: Analysed, query: &GameQuery, facts: &mut GameFacts) {
    let Some(publication) = query.publication else { return };
    let answer = analysed.verdict.answer();
    let line = match analysed.authors_lines.is_empty() || answer.is_some_and(Answer::is_spoiled) {
        true => analyst.read_line(analysed.start, answer.map_or(&[], Answer::steps)),
        false => main_line(analysed.authors_lines).into(),
    };
    if line.is_empty() {
        return;
    }
    let mut book = Book::default();
    book.add(analysed.start, &line, line.len());
    for variation in
        analysed.authors_lines.iter().skip(1).filter(|_| answer.and_then(Answer::mistake).is_none())
    {
        book.add(analysed.start, &variation.steps, variation.solving_steps);
    }
    let referee = Referee::new(analyst, analysed.start, analysed.goal);
    let (states, indices, endings, waiting) = Default::default();
    let mut tree = TreeBuilder {
        referee,
        analysed,
        line: &line,
        book: &book,
        states,
        indices,
        endings,
        waiting,
        side_choices: 0,
    };
    let cost = analysed.verdict.cost().and_then(|cost| cost.as_whole());
    let root = Node { position: *analysed.start, ply: 0, wins_within: cost.map(|moves| moves as u16) };
    facts.other_keys = tree.other_keys(root);
    if publication == Publication::Play {
        tree.state_index(root);
        while let Some((index, node)) = tree.waiting.pop_front() {
            tree.states[index] = tree.state(node);
        }
        facts.tree = tree.states;
    }
    // The referee takes a lack of time for a lack of proof, so only this tells that another try could do better.
    analyst.if_finished(|analyst| analyst.engine.check_budget());
}

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    /// How many plies lead to this position.
    ply: usize,
    /// A number of further moves within which the solver is known to win, if there is one.
    wins_within: Option<u16>,
}

impl Node {
    fn after(self, step: &Step, wins_within: Option<u16>) -> Self {
        Self { position: step.next, ply: self.ply + 1, wins_within }
    }
}

/// The moves of the lines that are shown, by the position in which they are made and the number of plies before it.
#[derive(Default)]
struct Book<'l> {
    /// The moves that are part of the solution, the main line's first. The list is empty where a line ends.
    moves: HashMap<(Position, usize), Vec<&'l Step>>,
    /// The author's refutation of each try, by the position after the try.
    refutations: HashMap<(Position, usize), &'l [Step]>,
}

impl<'l> Book<'l> {
    /// Adds a `line`, in which any step after the first `solving_steps` is a try or its refutation.
    fn add(&mut self, start: &Position, line: &'l [Step], solving_steps: usize) {
        let ((solution, rest), mut position) = (line.split_at(solving_steps), *start);
        for (ply, step) in solution.iter().enumerate() {
            let known = self.moves.entry((position, ply)).or_default();
            if known.iter().all(|other| other.played != step.played) {
                known.push(step);
            }
            position = step.next;
        }
        self.moves.entry((position, solving_steps)).or_default();
        if let [tried, refutation @ ..] = rest
            && !refutation.is_empty()
        {
            self.refutations.entry((tried.next, solving_steps + 1)).or_insert(refutation);
        }
    }
}

/// The tree while it is built.
struct TreeBuilder<'s, 'a> {
    referee: Referee<'s, 'a>,
    analysed: Analysed<'s>,
    /// The main line.
    line: &'s [Step],
    book: &'s Book<'s>,
    states: Vec<State>,
    /// The index in `states` of each node, by position and ply. Including the ply keeps the tree free of cycles.
    indices: HashMap<(Position, usize), usize>,
    /// The index in `states` of the one state that all refutations with a given ending share.
    endings: HashMap<Ending, usize>,
    /// The nodes that have an index but whose state is not yet built.
    waiting: VecDeque<(usize, Node)>,
    /// How many positions off the line offer the reader a choice so far.
    side_choices: usize,
}

impl<'s> TreeBuilder<'s, '_> {
    fn is_on_line(&self, node: Node) -> bool {
        self.book.moves.contains_key(&(node.position, node.ply))
    }

    /// The moves that the lines make from `node`. There are none if it is off the lines, or at their end.
    fn intended(&self, node: Node) -> &'s [&'s Step] {
        self.book.moves.get(&(node.position, node.ply)).map_or(&[], Vec::as_slice)
    }

    fn is_refuted(&self) -> bool {
        matches!(self.analysed.verdict, Verdict::Unsolvable(_))
    }

    /// The lengths of win against which the solver's moves from `node` are judged.
    fn win_lengths(&mut self, node: Node) -> WinLengths {
        let is_judged = !self.is_refuted();
        let quickest = is_judged.then(|| self.referee.quickest(&node.position, node.wins_within)).flatten();
        let allowed = match self.analysed.goal {
            // A study's line need not be the quickest, so any move that is no slower than the line's is accepted.
            Goal::Win(_) if is_judged => {
                self.intended(node).first().and_then(|step| self.referee.least_length(step, quickest))
            }
            goal => goal.limit().map(|moves| moves.saturating_sub((node.ply / 2) as u16)),
        };
        WinLengths { quickest, allowed }
    }

    /// The first moves, other than the line's, that achieve the goal too.
    fn other_keys(&mut self, root: Node) -> Vec<Text> {
        if self.analysed.verdict.answer().is_none() || mover(&root.position) != self.referee.aim.side() {
            return Vec::new();
        }
        let mut steps = self.referee.analyst.steps(&root.position);
        steps.retain(|step| step.played != self.line[0].played);
        let quickest = self.referee.quickest(&root.position, root.wins_within);
        self.referee.keys(steps, quickest).into_iter().map(|step| step.name).collect()
    }

    /// Returns the index of a node's state, and queues the node if it is new. Nodes on the line go to the front of
    /// the queue, so that the referee's allowance is spent on them first.
    fn state_index(&mut self, node: Node) -> usize {
        let (new, is_on_line) = (self.states.len(), self.is_on_line(node));
        *self.indices.entry((node.position, node.ply)).or_insert_with(|| {
            self.states.push(State::default());
            if is_on_line {
                self.waiting.push_front((new, node))
            } else {
                self.waiting.push_back((new, node))
            }
            new
        })
    }

    /// Builds the state of `node`: an ending, a choice for the reader, or the defence's reply.
    fn state(&mut self, node: Node) -> State {
        let (aim, side, is_on_line) = (self.referee.aim, mover(&node.position), self.is_on_line(node));
        let (is_draw, is_solvers) = (matches!(aim, Aim::Hold(_)), side == aim.side());
        let (intended, steps) = (self.intended(node), self.referee.analyst.steps(&node.position));
        let solved = |ending| State { is_solved: true, ending: Some(ending), ..State::default() };
        let as_good = solved(Ending::AsGood(self.analysed.goal.objective()));
        if self.is_refuted() && intended.is_empty() {
            State { ending: Some(Ending::LineIsRefuted), ..State::default() }
        } else if steps.is_empty() {
            State { is_solved: !is_solvers || is_on_line, ..solved(Ending::NoMoveLeft(side)) }
        } else if self.referee.analyst.engine.is_lost(&node.position) {
            solved(Ending::Gained(aim.side()))
        } else if is_on_line && intended.is_empty() {
            let is_proved = self.analysed.verdict.answer().is_some_and(|answer| answer.mistake().is_none());
            let outcome = if is_draw { GameOutcome::Draw } else { GameOutcome::win_for(aim.side()) };
            solved(Ending::LineEnds(
                (is_proved && self.referee.analyst.engine.knows_outcomes()).then_some(outcome),
            ))
        } else if !is_on_line
            && (self.side_choices == MAX_SIDE_CHOICES || is_draw && node.ply >= self.line.len())
        {
            as_good
        } else if is_solvers {
            self.side_choices += usize::from(!is_on_line);
            self.choice(node, intended, &steps).unwrap_or(as_good)
        } else {
            self.defences(node, intended).unwrap_or(as_good)
        }
    }

    /// Builds a state in which the page defends: with the moves of the lines, or else with the referee's.
    fn defences(&mut self, node: Node, intended: &[&Step]) -> Option<State> {
        let replies = match intended {
            [] => vec![self.referee.defence(&node.position, node.wins_within)?],
            _ => intended.iter().map(|&reply| reply.clone()).collect(),
        };
        let mut state = State { is_reply: true, ..State::default() };
        for reply in replies {
            let next = self.state_index(node.after(&reply, node.wins_within));
            state.moves.extend(self.reply(&node.position, &reply, next).moves);
        }
        Some(state)
    }

    /// Builds a state that offers all the solver's legal moves. Returns `None` if none of them is known to be right.
    fn choice(&mut self, node: Node, intended: &[&Step], steps: &[Step]) -> Option<State> {
        let (win_lengths, may_accept) = (self.win_lengths(node), !self.is_refuted());
        let judgements = self.referee.judge(steps, intended, win_lengths, may_accept);
        let judged = Vec::from_iter(steps.iter().zip(judgements));
        let (right, _) = judged
            .iter()
            .filter_map(|(step, judgement)| match judgement {
                TryJudgement::Right(wins_within) => Some((step, wins_within)),
                _ => None,
            })
            .min_by_key(|&(_, wins_within)| wins_within)?;
        let is_on_main_line = self
            .line
            .get(node.ply)
            .zip(intended.first())
            .is_some_and(|(main, &step)| std::ptr::eq(main, step));
        let hint = (!is_on_main_line).then(|| intended.first().unwrap_or(right).name.clone());
        let mut state = State { hint, ..State::default() };
        for (step, judgement) in judged {
            let next = match judgement {
                TryJudgement::Right(wins_within) => self.state_index(node.after(step, wins_within)),
                TryJudgement::Wrong(reason, line) => {
                    let authors = self.book.refutations.get(&(step.next, node.ply + 1));
                    self.refutation(&step.next, authors.map_or(&line, |line| line), reason)
                }
            };
            state.moves.extend(self.piece_moves(&node.position, step, next));
        }
        Some(state)
    }

    /// Adds a chain of states that play `line` and then end with `reason`, and returns the index of the first.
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

    /// A state in which the page itself plays `step`, and goes on to the state with the index `next`.
    fn reply(&self, position: &Position, step: &Step, next: usize) -> State {
        let moves = self.piece_moves(position, step, next).into_iter().take(1).collect();
        State { moves, is_reply: true, ..State::default() }
    }

    /// Describes `step` for the page, with one [`PieceMove`] for each path that the piece can take.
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
                .take(MAX_PATHS)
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
