//! The output of `watch` for a terminal: one screen of errors, changes and status, which is redrawn in place.

use std::io;

use console::{Term, truncate_str};

use super::View;
use super::collection::Collection;
use crate::cli::console::Console;
use crate::cli::status::Run;
use crate::report::{BAD, FAINT, Output, Reporter, STRONG, Written, results, summary};
use crate::text::inert::inert;
use crate::text::prose::counted;

/// `ENTER` switches to the terminal's alternate screen and hides the cursor. `LEAVE` undoes both.
const ENTER: &str = "\x1b[?1049h\x1b[?25l";
const LEAVE: &str = "\x1b[?25h\x1b[?1049l";

/// Lines that do not fit on the screen are formatted only to be counted. No more details are formatted once there are
/// `MAX_LINES` lines, and each block of details is cut off at `MAX_BYTES`.
const MAX_LINES: usize = 10_000;
const MAX_BYTES: usize = 1 << 20;

pub(super) struct Screen<'a> {
    console: &'a Console,
    /// Rows and columns, as last drawn.
    size: (u16, u16),
    /// The names of the files that the latest refresh removed, and the revision of that refresh.
    removed: (Vec<String>, u64),
}

impl<'a> Screen<'a> {
    pub(super) fn open(console: &'a Console) -> Run<Self> {
        console.print(ENTER)?;
        Ok(Self { console, size: (0, 0), removed: (Vec::new(), 0) })
    }

    fn changes(&self, collection: &Collection, reporter: &Reporter) -> Vec<String> {
        let paint = reporter.result_paint;
        let heading = |name: &str| paint.with(STRONG, inert(name)).to_string();
        let mut lines: Vec<String> = self
            .removed
            .0
            .iter()
            .map(|name| format!("{}  {}", heading(name), paint.with(FAINT, "removed")))
            .collect();
        for file in collection.files.values().filter(|file| file.revision == collection.revision) {
            let solved = file.solved();
            let Some(baseline) = &file.baseline else {
                add_lines(&mut lines, |out| results::write(&solved, reporter, out));
                continue;
            };
            lines.push(heading(&solved.document.source.name));
            let before = lines.len();
            for (entry, text) in baseline.changes(solved.entries.iter(), paint) {
                lines.push(text);
                add_lines(&mut lines, |out| results::details(entry, reporter, out));
            }
            lines.extend(baseline.removals(&solved, paint));
            if lines.len() == before {
                lines.push(format!("  {}", paint.with(FAINT, "no answer has changed")));
            }
        }
        lines
    }
}

/// Adds the lines that `write` prints to `lines`, within the limits above. A list of solutions or a drawing may have
/// millions of lines.
fn add_lines(lines: &mut Vec<String>, write: impl FnOnce(&mut dyn io::Write) -> io::Result<Written>) {
    if lines.len() < MAX_LINES {
        let mut text = BoundedBuffer(Vec::new());
        let _cut_short = write(&mut text);
        lines.extend(String::from_utf8_lossy(&text.0).lines().map(String::from));
    }
}

/// A buffer that accepts at most [`MAX_BYTES`].
struct BoundedBuffer(Vec<u8>);

impl io::Write for BoundedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(&bytes[..bytes.len().min(MAX_BYTES - self.0.len())])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Formats as many whole diagnostics as fit in `room` lines, errors before warnings.
fn faults(collection: &Collection, reporter: &Reporter, room: usize) -> Vec<String> {
    let paint = reporter.message_paint;
    let mut lines: Vec<String> = collection
        .unreadable()
        .map(|message| format!("{}: {}", paint.with(BAD, "error"), inert(&message)))
        .collect();
    let mut files: Vec<_> = collection.files.values().filter(|file| file.tally().has_diagnostics()).collect();
    files.sort_by_key(|file| std::cmp::Reverse(file.revision));
    let files: Vec<_> = files.into_iter().map(|file| file.solved()).collect();
    let mut all: Vec<_> = files
        .iter()
        .flat_map(|file| file.diagnostics.iter().map(|found| (&file.document.source, found)))
        .collect();
    all.sort_by_key(|(_, found)| !found.is_error());
    for (index, &(source, found)) in all.iter().enumerate() {
        let mut out = Output::default();
        reporter.diagnostics(source, std::slice::from_ref(found), &mut out);
        if index > 0 && lines.len() + out.messages.lines().count() >= room {
            lines.push(
                paint
                    .with(FAINT, format!("… and {}", counted(all.len() - index, "more diagnostic")))
                    .to_string(),
            );
            break;
        }
        lines.extend(out.messages.lines().map(String::from));
    }
    lines.truncate(room);
    lines
}

impl View for Screen<'_> {
    fn show(&mut self, collection: &mut Collection) -> Run<()> {
        if self.removed.1 != collection.revision {
            self.removed = (std::mem::take(&mut collection.removed), collection.revision);
        }
        self.size = Term::stdout().size();
        let (room, width) = (usize::from(self.size.0).saturating_sub(2), usize::from(self.size.1));
        let reporter = Reporter { message_paint: collection.reporter.result_paint, ..collection.reporter };
        let paint = reporter.result_paint;

        let mut changes = self.changes(collection, &reporter);
        let mut lines = faults(collection, &reporter, room - changes.len().min(room / 3));
        let left = room - lines.len();
        if changes.len() > left {
            let hidden = changes.split_off(left.saturating_sub(1)).len();
            changes.push(paint.with(FAINT, format!("… and {}", counted(hidden, "more line"))).to_string());
        }
        lines.extend(changes);
        lines.resize(room + 1, String::new());
        lines.push(format!(
            "{}  {}",
            summary::solved(&collection.tally(), paint),
            paint.with(FAINT, "(Ctrl-C stops)")
        ));

        // Each line overwrites its own row, so nothing flickers and nothing scrolls.
        let row = |(row, line): (usize, &String)| {
            format!("\x1b[{row};1H\x1b[0m\x1b[K{}", truncate_str(line, width, "…"))
        };
        self.console.print((1..).zip(&lines).map(row).collect::<String>())
    }

    fn tick(&mut self, collection: &mut Collection) -> Run<()> {
        if Term::stdout().size() == self.size { Ok(()) } else { self.show(collection) }
    }
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        let _ = self.console.print(LEAVE);
    }
}
