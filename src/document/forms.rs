//! Every statement that a puzzle may have: its kind's own, the credits and the expectations.

use std::sync::LazyLock;

use crate::kinds::{KINDS, Kind};
use crate::model::schema::{ClaimForm, Credit, Expect, Form, Keywords};

/// The forms of the `expect` statements that are particular to one kind, for all the kinds together.
pub(crate) fn claim_forms() -> impl Iterator<Item = &'static ClaimForm> {
    KINDS.iter().flat_map(|kind| kind.claims)
}

pub(crate) fn puzzle_forms(kind: &Kind) -> &'static [Form] {
    static TABLES: LazyLock<Vec<Vec<Form>>> = LazyLock::new(|| {
        // This order makes messages list the expectations about a solution before `expect unsolvable`.
        let (of_a_solution, unsolvable) = Expect::FORMS.split_at(Expect::Unsolvable as usize);
        let claims: Vec<Form> = claim_forms().map(|claim| claim.form).collect();
        KINDS
            .iter()
            .map(|kind| [kind.forms, Credit::FORMS, of_a_solution, &claims, unsolvable].concat())
            .collect()
    });
    &TABLES[KINDS.iter().position(|&other| std::ptr::eq(other, kind)).expect("every kind is registered")]
}
