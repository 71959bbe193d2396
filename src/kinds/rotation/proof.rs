//! The reasons that are given for a rotation having no solution.

pub const LACKS_TILES: &str = "the tiles that the goal needs cannot get to its cells";
pub const WRONG_PARITY: &str = "every move is an even permutation, and the board is an odd one";
pub const OUTSIDE_GROUP: &str = "no combination of the moves makes this permutation";
pub const EXHAUSTED: &str = "no position that the moves can reach is a goal";
