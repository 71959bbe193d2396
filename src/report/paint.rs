//! Colour and padding for a terminal.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

/// Whether to use colour.
#[derive(Clone, Copy, Debug, Default)]
pub struct Paint(pub bool);

impl Paint {
    pub fn with(self, style: Style, text: impl Display) -> impl Display {
        Painted { style: if self.0 { style } else { Style::new() }, text }
    }
}

struct Painted<T> {
    style: Style,
    text: T,
}

impl<T: Display> Display for Painted<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.style.is_plain() {
            self.text.fmt(out)
        } else {
            write!(out, "{0}{1}{0:#}", self.style, self.text)
        }
    }
}

/// The widest cell to which the others of its column are padded. A wider one misaligns only its own line.
const MAX_COLUMN_WIDTH: usize = 40;

pub fn column_width(cells: impl Iterator<Item = impl AsRef<str>>) -> usize {
    cells.map(|cell| cell.as_ref().width()).filter(|&width| width <= MAX_COLUMN_WIDTH).max().unwrap_or(0)
}

/// The spaces that bring `text` to `width` columns.
pub(super) fn padding(text: &str, width: usize) -> impl Display + use<> {
    struct Spaces(usize);
    impl Display for Spaces {
        fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
            (0..self.0).try_for_each(|_| out.write_str(" "))
        }
    }
    Spaces(width.saturating_sub(text.width()))
}
