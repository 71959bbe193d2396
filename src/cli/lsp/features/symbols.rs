//! Definitions, references and renaming, for layouts, cells, moves and nodes.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use gen_lsp_types::{Location, TextEdit, Uri, WorkspaceEdit};
use lsp_server::ErrorCode;

use crate::cli::lsp::buffers::Buffer;
use crate::cli::lsp::cursor::{Cursor, used_path};
use crate::cli::lsp::edits::Edits;
use crate::cli::lsp::open_file::OpenFile;
use crate::cli::lsp::text::STAND_INS;
use crate::cli::lsp::transport::Refusal;
use crate::document::Document;
use crate::model::schema::notes::{Home, Mention, Role};
use crate::runtime::disk;
use crate::syntax::{Power, Rule, Text, normalized, read_line, spell};
use crate::text::prose::quoted;
use crate::text::source::{Source, Span};

fn symbol_at<'a>(file: &OpenFile<'a>, offset: u32) -> Option<(&'a Mention, &'a Home)> {
    let mention = file.annotated().notes.mention_at(offset)?;
    Some((mention, mention.home.as_ref()?))
}

fn uri_of(file: &OpenFile, source: &Source) -> Option<Uri> {
    file.buffers.uri_of(source, &file.client.roots)
}

fn location(file: &OpenFile, source: &Source, span: Span) -> Option<Location> {
    Some(Location { uri: uri_of(file, source)?, range: file.client.range(source, span) })
}

pub fn definition(file: &OpenFile, offset: u32) -> Option<Location> {
    if let Some((_, home)) = symbol_at(file, offset) {
        return location(file, &home.source, home.span);
    }
    // On a `use`, the file that it names.
    let (path, _) = used_path(file.source, Cursor::new(file.annotated(), offset).block?)?;
    location(file, &*disk::read_used(&file.source.folder().join(path)).ok()?, Span::default())
}

/// Calls `visit` for every document that may mention names declared at `home`, with its buffer and those mentions.
fn each_user(
    file: &OpenFile,
    home: &Home,
    mut visit: impl FnMut(&Document, Option<&Buffer>, &mut dyn Iterator<Item = (&Mention, &Home)>),
) {
    let identity = home.source.path.as_deref().map(disk::identity);
    let mut visit = |document: &Document, buffer: Option<&Buffer>| {
        // Asking the disk which file a source is takes long, and a document has few sources.
        let mut known: HashMap<*const Source, bool> = HashMap::new();
        let mut is_home = |source: &Arc<Source>| {
            let same_file = || identity.is_some() && source.path.as_deref().map(disk::identity) == identity;
            *known
                .entry(Arc::as_ptr(source))
                .or_insert_with(|| Arc::ptr_eq(source, &home.source) || same_file())
        };
        let homed =
            document.notes.mentions.iter().filter_map(|mention| Some((mention, mention.home.as_ref()?)));
        visit(
            document,
            buffer,
            &mut homed.filter(|(_, other)| other.family == home.family && is_home(&other.source)),
        );
    };
    // A puzzle's own names go no further than its block.
    if std::ptr::eq(&*home.source, file.source) && file.analysis.document.puzzle_at(home.span.start).is_some()
    {
        return visit(file.annotated(), Some(file.buffer));
    }
    file.buffers.with_library(|library| {
        for buffer in file.buffers.all() {
            buffer.annotated(library).into_iter().for_each(|document| visit(document, Some(buffer)));
        }
        let Some(path) = &home.source.path else { return };
        let files = file.client.roots.files([path].into_iter().chain(&file.source.path).cloned());
        for path in files.iter().filter(|path| file.buffers.at(path).next().is_none()) {
            let may_see_it = |source: &Arc<Source>| source.text.to_ascii_lowercase().contains("layout");
            if let Some(source) = disk::read_used(path).ok().filter(may_see_it) {
                visit(&Document::annotated(source, library), None);
            }
        }
    });
}

fn user_uri(file: &OpenFile, document: &Document, buffer: Option<&Buffer>) -> Option<Uri> {
    buffer.map(|buffer| buffer.uri.clone()).or_else(|| uri_of(file, &document.source))
}

pub fn references(file: &OpenFile, offset: u32, with_declaration: bool) -> Option<Vec<Location>> {
    let (_, home) = symbol_at(file, offset)?;
    let mut found = Vec::new();
    each_user(file, home, |document, buffer, mentions| {
        let Some(uri) = user_uri(file, document, buffer) else { return };
        let is_declaration = |mention: &Mention, own: &Home| {
            mention.span == own.span && Arc::ptr_eq(&own.source, &document.source)
        };
        let wanted = mentions.filter(|(mention, own)| {
            own.span == home.span && (with_declaration || !is_declaration(mention, own))
        });
        let ranges = wanted.map(|(mention, _)| file.client.range(&document.source, mention.span));
        found.extend(ranges.map(|range| Location { uri: uri.clone(), range }));
    });
    Some(found)
}

fn refusal(message: impl Into<String>) -> Refusal {
    (ErrorCode::RequestFailed, message.into())
}

fn out_of_step(source: &Source) -> String {
    format!("puz has missed a change to {}; close it and open it again", source.name)
}

pub fn renamable<'a>(file: &OpenFile<'a>, offset: u32) -> Result<Option<&'a Mention>, Refusal> {
    match symbol_at(file, offset) {
        _ if file.edits().is_none() => Err(refusal(out_of_step(file.source))),
        Some((_, home)) if uri_of(file, &home.source).is_none() => {
            Err(refusal("the built-in layout's names cannot be changed"))
        }
        Some((mention, home)) if home.power.is_some() => {
            let (power, base) = (quoted(&mention.name), quoted(home.source.slice(home.span)));
            Err(refusal(format!("{power} is named after {base}; rename that")))
        }
        symbol => Ok(symbol.map(|(mention, _)| mention)),
    }
}

pub fn rename(file: &OpenFile, offset: u32, typed: &str) -> Result<Option<WorkspaceEdit>, Refusal> {
    let Some((symbol, home)) =
        renamable(file, offset)?.and_then(|mention| Some((mention, mention.home.as_ref()?)))
    else {
        return Ok(None);
    };
    let as_name =
        read_line(Rule::one_name, typed, Span::new(0, typed.len())).map(|tokens| tokens[0].value(typed));
    let name = as_name.unwrap_or_else(|_| normalized(typed.trim()));
    if name.is_empty() {
        return Err(refusal("a name cannot be empty"));
    } else if name.contains(STAND_INS) {
        return Err(refusal("the new name is badly encoded"));
    }
    let (mut changes, mut objection) = (HashMap::<Uri, Vec<TextEdit>>::new(), None);
    each_user(file, home, |document, buffer, mentions| {
        let (source, mentions): (_, Vec<_>) = (&document.source, mentions.collect());
        let new_name = |own: &Home| own.power.map_or(name.clone(), |power| power.name(&name, |_| false));
        let renamed = mentions.iter().filter(|(_, own)| own.span == home.span).map(|(_, own)| new_name(own));
        let (mut edits, new_names): (_, HashSet<Text>) =
            (Vec::new(), renamed.chain([name.clone()]).collect());
        for (index, &(mention, own)) in mentions.iter().enumerate() {
            let is_it = own.span == home.span;
            // Steps may stand unspaced only while every move's name is one character.
            let previous = index.checked_sub(1).map(|before| mentions[before].0.span);
            let touches = previous.is_some_and(|previous| previous.end == mention.span.start);
            let space = if touches && (name.chars().count() > 1 || spell(&name) != name) { " " } else { "" };
            if is_it || !space.is_empty() {
                let written = if is_it {
                    spell(&new_name(own)).into_owned()
                } else {
                    source.slice(mention.span).into()
                };
                edits.push((mention.span, format!("{space}{written}")));
            }
            let avoids_it = |power: Power| power.name(own.source.slice(own.span), |_| false) == symbol.name;
            if !is_it && new_names.contains(&mention.name) {
                objection = Some(format!("{} is already taken", quoted(&mention.name)));
            } else if !is_it && own.power.is_some_and(avoids_it) {
                let (power, base) = (quoted(&mention.name), quoted(own.source.slice(own.span)));
                objection = Some(format!("{power} would take the old name; rename {base} first"));
            } else if previous == Some(mention.span) {
                objection = Some(format!("set the steps of {} apart first", source.slice(mention.span)));
            }
        }
        // The change that was missed may have added a mention.
        let sees_it = || !edits.is_empty() || document.uses.iter().any(|used| is_file_of(used, home));
        let Some(writer) = Edits::of(source, buffer, file.buffers, file.client) else {
            objection = objection.take().or_else(|| sees_it().then(|| out_of_step(source)));
            return;
        };
        if !edits.is_empty() {
            objection = objection.take().or_else(|| obstacle(document, symbol, home, &name));
            match edits.into_iter().map(|(span, text)| writer.replace(span, text)).collect() {
                Some(edits) => changes.extend(user_uri(file, document, buffer).map(|uri| (uri, edits))),
                None => objection = Some(format!("mend the badly encoded names in {} first", source.name)),
            }
        }
    });
    objection
        .map_or(Ok(Some(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() })), |objection| {
            Err(refusal(objection))
        })
}

fn is_file_of(path: &Path, home: &Home) -> bool {
    home.source.path.as_deref().is_some_and(|own| disk::identity(own) == disk::identity(path))
}

/// Why renaming would go wrong in a document that mentions the symbol.
fn obstacle(document: &Document, symbol: &Mention, home: &Home, name: &str) -> Option<String> {
    if matches!(symbol.role, Role::Layout) {
        let taken =
            |other: &Mention| matches!(other.role, Role::Layout) && other.name == name && name != symbol.name;
        return document
            .notes
            .mentions
            .iter()
            .any(taken)
            .then(|| format!("{} already names a layout in {}", quoted(name), document.source.name));
    }
    // An error in the declaring block may be hiding mentions.
    let block = Cursor::new(document, home.span.start)
        .block
        .filter(|_| document.source.text == home.source.text)?
        .span();
    let is_broken = match document.puzzle_at(home.span.start) {
        Some(puzzle) => puzzle.model.is_none(),
        None => document
            .diagnostics
            .iter()
            .any(|found| found.is_error() && (block.start..block.end).contains(&found.span.start)),
    };
    is_broken.then(|| "mend the errors in this block first, so that no use of the name is missed".into())
}
