//! Joins the modules of the page's script, and its style sheets, without their comments and indentation.
//!
//! A page that is opened from the disk cannot import modules. So each import must be one line that renames nothing, no
//! two modules may define the same name, and no string may span lines or hold `/*`.

/// The text of a file. Its comments are removed while compiling, which keeps them out of the playground's module.
macro_rules! include_code {
    ($path:expr) => {{
        const TEXT: &[u8] = include_bytes!($path);
        const CODE: ([u8; TEXT.len()], usize) = without_comments(TEXT);
        const KEPT: [u8; CODE.1] = *CODE.0.first_chunk().unwrap();
        match str::from_utf8(&KEPT) {
            Ok(code) => code,
            Err(_) => panic!("the file is not UTF-8"),
        }
    }};
}

macro_rules! modules {
    ($($name:ident)*) => { &[$((stringify!($name), include_code!(concat!("script/", stringify!($name), ".js")))),*] };
}

/// Each module's name and text.
const MODULES: &[(&str, &str)] = modules! {
    alignment attempt board controls dialog dom dragging frame games gestures help hints input items keys
    list main marks overflow pack phrases picking player points powers problems progress puzzles saving scenes
    sections shoving slides storage taps tracks tray tree tween typing viewport ways wording worker
};
const STYLES: [&str; 4] = [
    include_code!("style/base.css"),
    include_code!("style/pack.css"),
    include_code!("style/player.css"),
    include_code!("style/board.css"),
];

pub(super) fn style() -> String {
    STYLES.map(stripped).concat()
}

pub(super) fn script() -> String {
    let mut modules = Vec::new();
    load("main", &mut modules);
    modules.into_iter().map(|(_, text)| stripped(text)).collect()
}

/// Adds a module to those that are `loaded`, after all that it imports.
fn load(name: &str, loaded: &mut Vec<(&'static str, &'static str)>) {
    if loaded.iter().all(|module| module.0 != name) {
        let module = *MODULES.iter().find(|module| module.0 == name).expect("every module is listed");
        let imports = module.1.lines().filter(|line| line.starts_with("import "));
        imports
            .filter_map(|line| line.split_once("\"./")?.1.strip_suffix(".js\";"))
            .for_each(|name| load(name, loaded));
        loaded.push(module);
    }
}

/// Copies `text` without its block comments and the comments that have a line to themselves, and with at most one
/// space of indentation. Returns the copy, padded with zeros, and its length.
const fn without_comments<const LENGTH: usize>(mut text: &[u8]) -> ([u8; LENGTH], usize) {
    let (mut code, mut length, mut is_line_blank) = ([0; LENGTH], 0, true);
    while let [byte, rest @ ..] = text {
        match text {
            [b'/', b'*', ..] => {
                while !matches!(text, [b'*', b'/', ..]) {
                    text = text.split_at(1).1;
                }
                text = text.split_at(2).1;
            }
            [b'/', b'/', ..] if is_line_blank => {
                while !matches!(text, [] | [b'\n', ..]) {
                    text = text.split_at(1).1;
                }
            }
            [b' ', b' ', ..] if is_line_blank => text = rest,
            _ => {
                is_line_blank = *byte == b'\n' || is_line_blank && *byte == b' ';
                (code[length], length, text) = (*byte, length + 1, rest);
            }
        }
    }
    (code, length)
}

fn stripped(code: &str) -> String {
    let lines = code.lines().map(str::trim).filter(|line| !line.is_empty());
    let lines = lines.filter(|line| !line.starts_with("import "));
    lines.flat_map(|line| [line.trim_start_matches("export "), "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::{MODULES, load, script, style};

    /// HTML has no escapes inside these elements, and after `<!--` a `</script>` may no longer end one.
    #[test]
    fn the_script_and_the_style_can_stand_verbatim_in_their_elements() {
        let (script, style) = (script().to_lowercase(), style().to_lowercase());
        assert!(!script.contains("</script") && !script.contains("<!--") && !style.contains("</style"));
    }

    #[test]
    fn the_modules_can_be_joined() {
        let (mut loaded, mut defined) = (Vec::new(), BTreeSet::new());
        load("main", &mut loaded);
        assert_eq!(loaded.len(), MODULES.len());
        for line in loaded.iter().flat_map(|(_, text)| text.lines()) {
            let words = Vec::from_iter(
                line.split([' ', '(', ';', '*']).filter(|word| !matches!(*word, "export" | "async")),
            );
            if let Some(import) = line.strip_prefix("import ") {
                let names = import.strip_prefix("{ ").and_then(|rest| rest.split_once(" } from "));
                let (names, _) = names.unwrap_or_else(|| panic!("`{line}` is not a whole list of names"));
                assert!(names.split(", ").all(|name| defined.contains(name)), "`{line}` renames");
            } else if let ["const" | "let" | "function" | "class", rest @ ..] = &words[..] {
                let name = rest.iter().find(|word| !word.is_empty()).unwrap();
                assert!(defined.insert(*name), "`{name}` is defined twice");
            }
        }
    }
}
