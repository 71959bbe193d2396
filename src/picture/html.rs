//! Writes a self-contained HTML file piece by piece, for the booklet and the page.

use std::io::{self, Write};

use maud::{DOCTYPE, PreEscaped, html};
use rayon::prelude::*;

use super::figure::UserText;
use crate::text::words::{Words, say};

/// The Content-Security-Policy, by which the browser itself keeps the file off the network.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; worker-src blob:";

/// Writes a file whose body is what `body` writes.
pub(super) fn document(
    title: &str,
    style: &str,
    words: &Words,
    out: &mut dyn Write,
    body: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let head = html! {
        head {
            meta charset="utf-8";
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            meta name="viewport" content="width=device-width, initial-scale=1";
            link rel="icon" href="data:,";
            title { (UserText(title)) }
            style { (PreEscaped(style)) }
        }
    };
    let language = html! { (say!(words, "language")) };
    write!(out, r#"{}<html lang="{}">{}<body>"#, DOCTYPE.0, language.0, head.0)?;
    body(out)?;
    writeln!(out, "</body></html>")
}

/// Maps `make` over the `items` and their indices in parallel, and yields the results in order. It works on a few
/// items for each thread at a time, so that the results for a large collection are never all in memory.
pub(crate) fn map_in_batches<'a, T: Sync, U: Send>(
    items: &'a [T],
    make: impl Fn(usize, &'a T) -> U + Sync,
) -> impl Iterator<Item = U> {
    let at_once = 8 * rayon::current_num_threads();
    items.chunks(at_once).enumerate().flat_map(move |(chunk, some)| {
        let made = some.par_iter().enumerate().map(|(index, item)| make(chunk * at_once + index, item));
        made.collect::<Vec<_>>()
    })
}
