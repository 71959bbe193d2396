//! What the tables of both kinds have in common: each covers a pair of sides, and play leads from one pair to another.

use crate::kinds::draughts::rules::Rules;

/// What a kind of table knows about one side: how many pieces it has, and how far its men have advanced.
pub(super) trait Material: Copy + Ord {
    fn pieces(self) -> u8;

    /// Every such side with exactly `pieces` pieces.
    fn all(rules: &Rules, pieces: u8) -> impl Iterator<Item = Self>;

    /// Whether play might turn this side into `later`, if its men go back by at most `retreat` rows in all.
    fn leads_to(self, later: Self, retreat: u8) -> bool;
}

/// Every pair of sides with at most `max_pieces` pieces together, the lesser side first.
pub(super) fn pairs<M: Material>(rules: &Rules, max_pieces: u8) -> Vec<[M; 2]> {
    let sides: Vec<M> = (1..max_pieces).flat_map(|pieces| M::all(rules, pieces)).collect();
    let pairs = sides.iter().flat_map(|&one| sides.iter().map(move |&other| [one, other]));
    pairs.filter(|[one, other]| one <= other && one.pieces() + other.pieces() <= max_pieces).collect()
}

/// Whether play might lead from one pair of sides to a later pair. The test errs on the side of `true`, and a pair
/// leads to itself.
pub(super) fn leads_to<M: Material>([a, b]: [M; 2], [c, d]: [M; 2], rules: &Rules) -> bool {
    // A man goes back only when it captures.
    let retreat =
        |opponent: M, later: M| rules.retreat_per_jump() * opponent.pieces().saturating_sub(later.pieces());
    [(c, d), (d, c)].into_iter().any(|(c, d)| a.leads_to(c, retreat(b, d)) && b.leads_to(d, retreat(a, c)))
}
