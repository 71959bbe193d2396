//! Users' names as names of files, which stay in their folder and differ on every file system.

use crate::syntax::Names;
use crate::text::inert::inert_character;

/// Leaves room for a number and an extension within the usual 255 bytes.
const MAX_BYTES: usize = 200;

/// One file name for each name. A name that can stand as it is keeps it, whatever comes before it.
pub fn file_names(names: &[impl AsRef<str>]) -> Vec<String> {
    let mut taken = Names::default();
    let wishes: Vec<String> = names.iter().map(|name| harmless(name.as_ref())).collect();
    let keeps: Vec<bool> =
        names.iter().zip(&wishes).map(|(name, wish)| name.as_ref() == wish && taken.reserve(wish)).collect();
    wishes.into_iter().zip(keeps).map(|(wish, keeps)| if keeps { wish } else { taken.claim(&wish) }).collect()
}

fn harmless(name: &str) -> String {
    let is_plain = |c: char| !c.is_control() && inert_character(c) == c && !r#"/\:*?"<>|"#.contains(c);
    let name: String = name.chars().map(|c| if is_plain(c) { c } else { '_' }).collect();
    let name = name[..name.floor_char_boundary(MAX_BYTES)].trim_matches(['.', ' ']);
    if name.is_empty() || is_device(name) { format!("_{name}") } else { name.into() }
}

/// Windows opens a device for these, whatever the extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    let port =
        stem.strip_suffix(|c: char| c.is_ascii_digit()).is_some_and(|kind| ["com", "lpt"].contains(&kind));
    port || ["con", "prn", "aux", "nul"].contains(&&*stem)
}
