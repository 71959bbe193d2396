//! Ties a table of forms to an enum, so that code names a statement by a variant and never by a string.

use super::form::{Form, Slot};

/// An enum with one variant for each form of a table. Declare one with [`keywords!`].
pub trait Keywords: Copy + 'static {
    const ALL: &[Self];
    /// The forms in the order of [`Self::ALL`], which is also the order in which messages list them.
    const FORMS: &[Form];

    fn form(self) -> &'static Form;
}

/// Gives the slot of a form that does not share one. Code must ask for alternatives by the [`Slot`] constant that they
/// share.
impl<K: Keywords> From<K> for Slot {
    fn from(keyword: K) -> Self {
        let slot = keyword.form().slot;
        debug_assert!(K::FORMS.iter().filter(|form| form.slot == slot).count() == 1, "{slot:?} is shared");
        slot
    }
}

macro_rules! keywords {
    ($(#[$attribute:meta])* $visibility:vis enum $name:ident { $($variant:ident => $form:expr,)+ }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name { $($variant,)+ }

        impl $crate::model::schema::Keywords for $name {
            const ALL: &[Self] = &[$(Self::$variant,)+];
            const FORMS: &[$crate::model::schema::Form] = &[$($form,)+];

            fn form(self) -> &'static $crate::model::schema::Form {
                &Self::FORMS[self as usize]
            }
        }
    };
}
pub(crate) use keywords;
