//! Turns names that users have chosen into file names that cannot lead out of their folder, and that are distinct even
//! on a file system that ignores letter case.

use crate::syntax::Names;
use crate::text::inert::inert_character;

/// The greatest length of a name. It leaves room for a number and an extension within the usual limit of 255 bytes.
const MAX_BYTES: usize = 200;

/// Returns a file name for each of `names`. Names that are already safe are reserved first, so that they never lose
/// their file name to another name that had to be changed.
pub(crate) fn file_names(names: &[impl AsRef<str>]) -> Vec<String> {
    let mut taken = Names::default();
    let safe_names: Vec<String> = names.iter().map(|name| sanitized(name.as_ref())).collect();
    let keeps: Vec<bool> = names
        .iter()
        .zip(&safe_names)
        .map(|(name, safe)| name.as_ref() == safe && taken.reserve(safe))
        .collect();
    safe_names
        .into_iter()
        .zip(keeps)
        .map(|(safe, keeps)| if keeps { safe } else { taken.claim(&safe) })
        .collect()
}

fn sanitized(name: &str) -> String {
    let is_plain = |c: char| !c.is_control() && inert_character(c) == c && !r#"/\:*?"<>|"#.contains(c);
    let name: String = name.chars().map(|c| if is_plain(c) { c } else { '_' }).collect();
    let name = name[..name.floor_char_boundary(MAX_BYTES)].trim_matches(['.', ' ']);
    if name.is_empty() || is_device(name) { format!("_{name}") } else { name.into() }
}

/// Whether Windows takes `name` for a device, such as `con` or `com1`, which it does whatever the extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    let port =
        stem.strip_suffix(|c: char| c.is_ascii_digit()).is_some_and(|kind| ["com", "lpt"].contains(&kind));
    port || ["con", "prn", "aux", "nul"].contains(&&*stem)
}
