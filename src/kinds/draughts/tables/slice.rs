//! Slices: the positions with the same pieces, whose rearmost men stand in the same rows. Each has its own table.

use std::fmt;

use crate::kinds::draughts::rules::Rules;

/// One side's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Force {
    pub men: u8,
    pub kings: u8,
    /// The steps that the rearmost man needs to be crowned; 0 if there is none.
    pub rear: u8,
}

/// Either force may have either colour, and the move. The lesser comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slice([Force; 2]);

impl Force {
    pub fn pieces(self) -> u8 {
        self.men + self.kings
    }

    fn all(rules: &Rules, pieces: u8) -> impl Iterator<Item = Force> + use<> {
        let side = rules.geometry.side as u8;
        (0..=pieces).flat_map(move |men| {
            let rows = if men == 0 { 0..1 } else { men.div_ceil(side / 2)..side };
            rows.map(move |rear| Force { men, kings: pieces - men, rear })
        })
    }

    /// Whether this force may turn into `later`, while it takes so many `victims`.
    fn leads_to(self, later: Force, victims: u8, rules: &Rules) -> bool {
        let retreat = if rules.men_capture_backward { 2 * victims } else { 0 };
        later.men <= self.men && later.pieces() <= self.pieces() && later.rear <= self.rear + retreat
    }
}

impl Slice {
    pub fn new(one: Force, other: Force) -> Self {
        Slice([one.min(other), one.max(other)])
    }

    pub fn forces(self) -> [Force; 2] {
        self.0
    }

    pub fn pieces(self) -> u8 {
        self.0[0].pieces() + self.0[1].pieces()
    }

    /// Those of at most so many pieces, each after all that it leads to.
    pub fn all(rules: &Rules, most: u8) -> Vec<Slice> {
        let forces: Vec<Force> = (1..most).flat_map(|pieces| Force::all(rules, pieces)).collect();
        let pairs = forces.iter().flat_map(|&one| forces.iter().map(move |&other| [one, other]));
        let mut slices: Vec<Slice> = pairs.filter(|[one, other]| one <= other).map(Slice).collect();
        slices.retain(|slice| slice.pieces() <= most);
        slices.sort_by_key(|&slice @ Slice([a, b])| (slice.pieces(), a.men + b.men, a.rear + b.rear, slice));
        slices
    }

    /// Whether play may go from this slice to `later`, or stay in it.
    pub fn leads_to(self, later: Slice, rules: &Rules) -> bool {
        let (Slice([a, b]), Slice([c, d])) = (self, later);
        [(c, d), (d, c)].into_iter().any(|(c, d)| {
            a.leads_to(c, b.pieces().saturating_sub(d.pieces()), rules)
                && b.leads_to(d, a.pieces().saturating_sub(c.pieces()), rules)
        })
    }
}

/// As in `2k-1k2m5`: two kings against a king and two men, of which the rearmost needs five steps.
impl fmt::Display for Slice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (Force { men, kings, rear }, separator) in self.0.into_iter().zip(["-", ""]) {
            if kings > 0 {
                write!(out, "{kings}k")?;
            }
            if men > 0 {
                write!(out, "{men}m{rear}")?;
            }
            out.write_str(separator)?;
        }
        Ok(())
    }
}
