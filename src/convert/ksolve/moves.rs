//! A definition's moves, aliases and rotations, by name.

use foldhash::HashMap;

use super::reader::fault;
use crate::diagnostic::{Code, Diagnostic};
use crate::layout::moves::{Cells, MAX_MOVES, identity, powers};
use crate::prose::quoted;
use crate::source::{Source, Span};
use crate::syntax::{Text, normalized};

#[derive(Default)]
pub struct NamedMoves {
    /// Those that a solution may use, in file order. None is a power of an earlier one.
    pub playable: Vec<Text>,
    /// Each one done no times, once, twice and so on.
    powers: HashMap<Text, Vec<Cells>>,
    playable_powers: usize,
}

impl NamedMoves {
    pub fn add(
        &mut self,
        source: &Source,
        span: Span,
        sends: &[u8],
        is_alias: bool,
    ) -> Result<(), Diagnostic> {
        let name = normalized(source.slice(span));
        if self.powers.contains_key(&name) {
            return Err(fault(span, format!("two moves are called {}", quoted(&name))));
        }
        let all: Vec<Cells> =
            [identity(sends.len())].into_iter().chain(powers(sends).take(MAX_MOVES + 1)).collect();
        let is_known =
            self.playable.iter().any(|other| self.powers[other].iter().any(|power| **power == *sends));
        if !is_alias && !is_rotation(&name) && !is_known && all.len() > 1 {
            self.playable_powers += all.len() - 1;
            self.playable.push(name.clone());
        }
        if self.playable_powers.max(all.len() - 1) > MAX_MOVES {
            let message = format!(
                "with the powers of {} there are more than {MAX_MOVES} moves, the most that a layout has",
                quoted(&name)
            );
            return Err(Diagnostic::new(Code::OverLimit, span, message));
        }
        self.powers.insert(name, all);
        Ok(())
    }

    /// Of a move that has been added.
    pub fn powers(&self, name: &str) -> &[Cells] {
        &self.powers[name][1..]
    }

    /// What a step such as `R`, `R2` or `R'` does.
    pub fn effect(&self, step: &str) -> Option<&Cells> {
        let step = normalized(step);
        let times_over = |name: &str, times: isize| {
            self.powers.get(name).map(|powers| &powers[times.rem_euclid(powers.len() as isize) as usize])
        };
        let (stem, sign) = step.strip_suffix('\'').map_or((&*step, 1), |stem| (stem, -1));
        let repeated = |digits: usize| {
            let (name, times) = stem.split_at_checked(stem.len().checked_sub(digits)?)?;
            times_over(name, sign * isize::from(times.parse::<u8>().ok()?))
        };
        times_over(&step, 1).or_else(|| times_over(stem, sign)).or_else(|| (1..=3).find_map(repeated))
    }

    pub fn unknown(source: &Source, step: Span) -> Diagnostic {
        fault(step, format!("the definition has no move called {}", quoted(source.slice(step))))
    }
}

/// Twsearch takes such a name for a turn of the whole puzzle, which is no move.
fn is_rotation(name: &str) -> bool {
    let is_grip =
        |grip: &str| !grip.is_empty() && grip.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    matches!(name.as_bytes(), [b'x'..=b'z'] | [b'x'..=b'z', b'2' | b'\''])
        || name.strip_suffix('v').is_some_and(is_grip)
}

/// The steps in some fields, which commas may also set apart.
pub fn steps(source: &Source, fields: &[Span]) -> Vec<Span> {
    let split = |&field: &Span| {
        source.slice(field).split(',').scan(0, move |start, step| {
            let span = field.slice(*start..*start + step.len());
            *start += step.len() + 1;
            Some(span)
        })
    };
    fields.iter().flat_map(split).filter(|span| span.start < span.end).collect()
}
