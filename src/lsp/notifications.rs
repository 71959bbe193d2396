//! Tells notifications apart by their type.

use ::gen_lsp_types as types;
use lsp_server::Notification;

pub(super) fn is<N: types::Notification>(note: &Notification) -> bool {
    note.method == N::METHOD.as_str()
}

/// Takes the parameters out of a notification of type `N`. Malformed parameters also give `None`, because a
/// notification has no response that could report them.
pub(super) fn params_of<N: types::Notification>(note: &mut Notification) -> Option<N::Params> {
    is::<N>(note).then(|| serde_json::from_value(note.params.take()).ok())?
}
