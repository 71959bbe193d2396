//! Comments, and the commands such as `[%clk 1:55:21]` that programs embed in them.

use crate::text::inert::on_one_line;

/// Writes `text` as a PDN comment. A comment has no escapes, so braces in the text become parentheses.
pub(crate) fn braced(text: &str) -> String {
    format!("{{{}}}", on_one_line(text).replace('{', "(").replace('}', ")"))
}

/// `text` without its embedded commands. A command that is never closed extends to the end of the text.
pub(crate) fn without_commands(mut text: &str) -> String {
    let mut words = String::new();
    while let Some(start) = text.find("[%") {
        let end = text[start..].find(']').map_or(text.len(), |close| start + close + 1);
        words.extend([&text[..start], " "]);
        text = &text[end..];
    }
    on_one_line(&(words + text))
}
