//! A definition's moves, aliases and rotations, by name.

use foldhash::{HashMap, HashSet};

use crate::convert::fault;
use crate::kinds::rotation::layout::moves::{Cells, MAX_MOVES, composed, identity, inverse, powers};
use crate::syntax::{Text, normalized};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::source::{Source, Span};

#[derive(Default)]
pub(super) struct NamedMoves {
    /// The moves that a solution may use. None is a power of an earlier one.
    pub playable: Vec<Text>,
    /// The turns of the whole puzzle, which an algorithm may use but a solution may not.
    pub rotations: Vec<Text>,
    /// The permutations of the moves that the definition spells out, and their inverses. Only these cost 1 under
    /// `QTM`.
    pub quarter_turns: HashSet<Cells>,
    /// For each name, the powers of its permutation, from the identity up.
    powers: HashMap<Text, Vec<Cells>>,
    /// The permutations of all the powers of the playable moves.
    playable_effects: HashSet<Cells>,
    /// How many moves the layout will have, counting each power.
    playable_powers: usize,
    /// The moves whose names twsearch takes for rotations. [`Self::settle_rotations`] decides about them once all the
    /// other moves are known.
    undecided: Vec<Span>,
}

impl NamedMoves {
    pub(super) fn add(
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
        check_count(all.len() - 1, &name, span)?;
        self.powers.insert(name.clone(), all);
        match (is_alias, is_named_as_a_rotation(&name)) {
            (true, _) => {}
            (false, true) => self.undecided.push(span),
            (false, false) => self.make_playable(name, span)?,
        }
        Ok(())
    }

    fn make_playable(&mut self, name: Text, span: Span) -> Result<(), Diagnostic> {
        let powers = &self.powers[&name][1..];
        let Some(sends) = powers.first() else { return Ok(()) };
        self.quarter_turns.extend([sends.clone(), inverse(sends)]);
        if !self.playable_effects.contains(sends) {
            self.playable_powers += powers.len();
            check_count(self.playable_powers, &name, span)?;
            self.playable_effects.extend(powers.iter().cloned());
            self.playable.push(name);
        }
        Ok(())
    }

    /// Decides which of the moves that are named like rotations are rotations, and makes the others playable.
    ///
    /// Twsearch takes a name such as `x` for a rotation, and ksolve for a move like any other. So outside a `.tws`
    /// file, such a move is a rotation only if it acts as one.
    pub(crate) fn settle_rotations(&mut self, source: &Source) -> Result<(), Diagnostic> {
        let is_for_twsearch = source.has_extension("tws");
        let named = std::mem::take(&mut self.undecided)
            .into_iter()
            .map(|span| (normalized(source.slice(span)), span));
        let (rotations, moves): (Vec<_>, Vec<_>) =
            named.partition(|(name, _)| is_for_twsearch || self.is_a_symmetry(name));
        self.rotations = rotations.into_iter().map(|(name, _)| name).collect();
        moves.into_iter().try_for_each(|(name, span)| self.make_playable(name, span))
    }

    /// Whether conjugation by the move `name` permutes the playable moves, as a turn of the whole puzzle does.
    fn is_a_symmetry(&self, name: &str) -> bool {
        let Some(turn) = self.powers(name).first() else { return false };
        let conjugate = |effect: &Cells| composed(&composed(&inverse(turn), effect), turn);
        let mut effects = self.playable_effects.iter();
        effects.clone().all(|effect| self.playable_effects.contains(&conjugate(effect)))
            && effects.any(|effect| conjugate(effect) != *effect)
    }

    /// The powers of the move `name`, without the identity. The move must have been added.
    pub(super) fn powers(&self, name: &str) -> &[Cells] {
        &self.powers[name][1..]
    }

    /// The permutation of a step such as `R`, `R2` or `R'`. `None` if no such move is known.
    pub(super) fn effect(&self, step: &str) -> Option<&Cells> {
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

    pub(super) fn unknown(source: &Source, step: Span) -> Diagnostic {
        fault(step, format!("the definition has no move called {}", quoted(source.slice(step))))
    }
}

/// Fails if the move `name` has brought the layout to more moves than it can have.
fn check_count(moves: usize, name: &str, span: Span) -> Result<(), Diagnostic> {
    if moves <= MAX_MOVES {
        return Ok(());
    }
    let message = format!(
        "with the powers of {} there are more than {MAX_MOVES} moves, the most that a layout has",
        quoted(name)
    );
    Err(Diagnostic::new(Code::OverLimit, span, message))
}

/// Whether twsearch takes `name` for a turn of the whole puzzle: `x`, `y` or `z`, perhaps with `2` or `'`; or
/// capitals and then `v`.
fn is_named_as_a_rotation(name: &str) -> bool {
    let is_grip =
        |grip: &str| !grip.is_empty() && grip.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    matches!(name.as_bytes(), [b'x'..=b'z'] | [b'x'..=b'z', b'2' | b'\''])
        || name.strip_suffix('v').is_some_and(is_grip)
}

/// Splits `fields` into steps, which commas may also separate.
pub(super) fn steps(source: &Source, fields: &[Span]) -> Vec<Span> {
    let split = |&field: &Span| {
        source.slice(field).split(',').scan(0, move |start, step| {
            let span = field.slice(*start..*start + step.len());
            *start += step.len() + 1;
            Some(span)
        })
    };
    fields.iter().flat_map(split).filter(|span| span.start < span.end).collect()
}
