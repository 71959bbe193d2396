//! Why a written move is illegal.

use super::board::Square;
use super::notation::{NamedMoves, Route};
use super::written_move::WrittenMove;
use crate::model::{Illegal, Side};
use crate::text::prose::{listed, quoted};

impl NamedMoves {
    /// Explains why `written` is illegal, by the first rule that it breaks.
    pub(super) fn objection(&self, written: &WrittenMove, index: usize) -> Illegal {
        let (side, is_capture) = (self.side(), written.is_capture);
        let Some((first, example)) = self.named.first() else {
            return Illegal::new(index, format!("the game is over, since {side} cannot move"));
        };
        let among_legal_moves = |reason| self.among_legal_moves(index, reason);
        let Some(path) = &written.path() else {
            return among_legal_moves(format!("{side} has no such move"));
        };
        let reason = if !self.has(self.position.own, path[0]) {
            format!("it is {side}'s move, and {side} has no piece on {}", self.game.name(path[0]))
        } else if is_capture && self.man_jumps_a_king(path) {
            "a man cannot capture a king".into()
        } else if example.victims != 0 {
            let legal = listed(self.named.iter().map(|(name, _)| name.to_string()), "or");
            let reason = match if is_capture {
                self.against_capture(written, path)
            } else {
                Some("a capture is compulsory:".into())
            } {
                Some(rule) => format!("{rule} {legal}"),
                None => format!("there is no such capture, only {legal}"),
            };
            return Illegal::new(index, reason).suggest(Some(&**first).filter(|_| self.named.len() == 1));
        } else {
            self.against_quiet_move(path, is_capture)
        };
        among_legal_moves(reason)
    }

    /// Explains why `step`, if it is just a square, does not stand for a move.
    pub(super) fn against_arrival(&self, step: &str, index: usize) -> Option<Illegal> {
        Some(match &self.arriving_at(step)?[..] {
            [] => self.among_legal_moves(index, format!("no move of {}'s ends there", self.side())),
            [_] => return None,
            several => {
                let names = listed(several.iter().map(|(name, _)| name.to_string()), "or");
                Illegal::new(index, format!("it is ambiguous, and could be {names}"))
                    .help("write the whole move")
            }
        })
    }

    fn among_legal_moves(&self, index: usize, reason: String) -> Illegal {
        match listed(self.named.iter().map(|(name, _)| quoted(name)), "and") {
            none if none.is_empty() => Illegal::new(index, reason),
            legal => Illegal::new(index, reason).help(format!("the legal moves here are {legal}")),
        }
    }

    fn side(&self) -> Side {
        Side::of(self.position.white_to_move)
    }

    fn has(&self, pieces: u64, square: Square) -> bool {
        pieces & self.game.bit(square) != 0
    }

    fn man_jumps_a_king(&self, path: &[Square]) -> bool {
        let jumps_a_king = |&[from, to]: &[Square; 2]| {
            let (files, ranks) = (to.file - from.file, to.rank - from.rank);
            [files.abs(), ranks.abs()] == [2, 2]
                && self.has(self.position.enemy & self.position.kings, from.shifted(files / 2, ranks / 2))
        };
        !self.game.rules().men_capture_kings
            && !self.has(self.position.kings, path[0])
            && path.windows(2).any(|jump| jumps_a_king(&[jump[0], jump[1]]))
    }

    /// The rule that an illegal capture breaks, worded to stand before a list of the legal captures. Returns `None`
    /// if no particular rule explains it.
    fn against_capture(&self, written: &WrittenMove, path: &[Square]) -> Option<String> {
        let rules = self.game.rules();
        let rank = |route: &&Route| route.capture.rank(rules.priority);
        if let Some(own) =
            self.routes.iter().filter(|route| written.abbreviates(&route.path)).max_by_key(rank)
        {
            let best = &self.routes.iter().max_by_key(rank)?.capture;
            let broken =
                rules.priority.iter().find(|rule| rule.measure(&own.capture) < rule.measure(best))?;
            return Some(format!("{} is compulsory:", broken.demand(best)));
        }
        let stops_early =
            |route: &&Route| (2..route.path.len()).any(|length| written.abbreviates(&route.path[..length]));
        let (end, is_king) = (path[path.len() - 1], self.has(self.position.kings, path[0]));
        let is_crowned = !is_king && self.has(rules.geometry.crowning_row(self.position.white_to_move), end);
        let rule = match self.routes.iter().find(stops_early) {
            Some(_) if is_crowned && rules.crowns_in_passing => {
                "a man that reaches the far row goes on as a king:"
            }
            Some(_) => "a capture must be finished:",
            None if self.dead_ends.iter().any(|dead_end| written.abbreviates(dead_end)) => {
                "a king must land where it can go on capturing:"
            }
            None if self.man_goes_backward(path) && !rules.men_capture_backward => {
                "a man captures only forward, so the capture must be"
            }
            None => return None,
        };
        Some(rule.into())
    }

    fn man_goes_backward(&self, path: &[Square]) -> bool {
        let ranks = (path[path.len() - 1].rank - path[0].rank) * self.side().forward();
        ranks < 0 && !self.has(self.position.kings, path[0])
    }

    /// The rule that a move breaks in a position where no capture is possible.
    fn against_quiet_move(&self, path: &[Square], is_capture: bool) -> String {
        let (rules, from, to) = (self.game.rules(), path[0], path[path.len() - 1]);
        let is_king = self.has(self.position.kings, from);
        if is_capture && self.man_goes_backward(path) && !rules.men_capture_backward {
            "a man captures only forward".into()
        } else if is_capture {
            "there is nothing to capture".into()
        } else if self.has(self.position.own | self.position.enemy, to) {
            format!("{} is occupied", self.game.name(to))
        } else if from.file.abs_diff(to.file) != from.rank.abs_diff(to.rank) || path.len() > 2 {
            "a piece moves along one diagonal".into()
        } else if self.man_goes_backward(path) {
            "a man moves only forward".into()
        } else if is_king && rules.kings_fly {
            "another piece is in the way".into()
        } else {
            format!("a {} moves one square at a time", if is_king { "king" } else { "man" })
        }
    }
}
