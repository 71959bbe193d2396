//! Definitions, references and renaming, for layouts, cells, moves and nodes.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use gen_lsp_types::{Location, TextEdit, Uri, WorkspaceEdit};
use lsp_server::ErrorCode;

use crate::document::Document;
use crate::lsp::cursor::Cursor;
use crate::lsp::open_file::OpenFile;
use crate::lsp::transport::Refusal;
use crate::prose::quoted;
use crate::schema::notes::{Home, Mention, Role};
use crate::source::{Source, Span};
use crate::syntax::{Rule, normalized, read_line, spell};
use crate::workspace;

fn symbol_at<'a>(file: &OpenFile<'a>, offset: u32) -> Option<(&'a Mention, &'a Home)> {
    let mention = file.annotated().notes.mention_at(offset)?;
    Some((mention, mention.home.as_ref()?))
}

fn location(file: &OpenFile, source: &Source, span: Span) -> Option<Location> {
    Some(Location { uri: file.buffers.uri_of(source)?, range: file.client.range(source, span) })
}

pub fn definition(file: &OpenFile, offset: u32) -> Option<Location> {
    if let Some((_, home)) = symbol_at(file, offset) {
        return location(file, &home.source, home.span);
    }
    // On a `use`, the file that it names.
    let block = Cursor::new(file.annotated(), offset).block.filter(|block| block.body.is_none())?;
    let line = file.source.slice(block.head);
    let path =
        read_line(Rule::one_string, line, Span::new(line.find('"')?, line.len())).ok()?[0].verbatim(line);
    let used = file.analysis.document.uses.iter().find(|used| **used == file.source.folder().join(&path))?;
    location(file, &*workspace::read_used(used).ok()?, Span::default())
}

/// Calls `visit` for every document that may mention names declared at `home`, with those mentions.
fn each_user(
    file: &OpenFile,
    home: &Home,
    mut visit: impl FnMut(&Document, &mut dyn Iterator<Item = (&Mention, &Home)>),
) {
    let identity = home.source.path.as_deref().map(workspace::identity);
    let mut visit = |document: &Document| {
        // Asking the disk which file a source is takes long, and a document has few sources.
        let mut known: HashMap<*const Source, bool> = HashMap::new();
        let mut is_home = |source: &Arc<Source>| {
            let same_file =
                || identity.is_some() && source.path.as_deref().map(workspace::identity) == identity;
            *known
                .entry(Arc::as_ptr(source))
                .or_insert_with(|| Arc::ptr_eq(source, &home.source) || same_file())
        };
        let homed =
            document.notes.mentions.iter().filter_map(|mention| Some((mention, mention.home.as_ref()?)));
        visit(
            document,
            &mut homed.filter(|(_, other)| other.family == home.family && is_home(&other.source)),
        );
    };
    file.buffers.all().filter_map(|buffer| file.buffers.annotated(buffer)).for_each(&mut visit);

    // A puzzle's own names go no further than its block.
    let is_local = std::ptr::eq(&*home.source, file.source)
        && file.analysis.document.puzzle_at(home.span.start).is_some();
    let Some(path) = home.source.path.as_ref().filter(|_| !is_local) else { return };
    let mut places: Vec<PathBuf> = file.client.roots.iter().cloned().chain([path.clone()]).collect();
    if !file.client.roots.iter().any(|root| path.starts_with(root)) {
        places.extend(
            [&*home.source, file.source]
                .into_iter()
                .filter(|source| source.path.is_some())
                .map(|source| source.folder().into()),
        );
    }
    file.buffers.with_library(|library| {
        for path in workspace::find(&places).0.iter().filter(|path| file.buffers.at(path).is_none()) {
            let may_see_it = |source: &Arc<Source>| source.text.to_ascii_lowercase().contains("layout");
            if let Some(source) = workspace::read_used(path).ok().filter(may_see_it) {
                visit(&Document::annotated(source, library));
            }
        }
    });
}

pub fn references(file: &OpenFile, offset: u32, with_declaration: bool) -> Option<Vec<Location>> {
    let (_, home) = symbol_at(file, offset)?;
    let mut found = Vec::new();
    each_user(file, home, |document, mentions| {
        let is_declaration = |mention: &Mention, own: &Home| {
            mention.span == own.span && Arc::ptr_eq(&own.source, &document.source)
        };
        let wanted = mentions.filter(|(mention, own)| {
            own.span == home.span && (with_declaration || !is_declaration(mention, own))
        });
        found.extend(wanted.filter_map(|(mention, _)| location(file, &document.source, mention.span)));
    });
    Some(found)
}

fn refusal(message: impl Into<String>) -> Refusal {
    (ErrorCode::RequestFailed, message.into())
}

pub fn renamable<'a>(file: &OpenFile<'a>, offset: u32) -> Result<Option<&'a Mention>, Refusal> {
    match symbol_at(file, offset) {
        Some((_, home)) if file.buffers.uri_of(&home.source).is_none() => {
            Err(refusal("the built-in layout's names cannot be changed"))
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
    }
    let (mut changes, mut objection) = (HashMap::<Uri, Vec<TextEdit>>::new(), None);
    each_user(file, home, |document, mentions| {
        let (source, mentions): (_, Vec<_>) = (&document.source, mentions.collect());
        let mut edits = Vec::new();
        for (index, &(mention, own)) in mentions.iter().enumerate() {
            let is_it = own.span == home.span;
            // Steps may stand unspaced only while every move's name is one character.
            let previous = index.checked_sub(1).map(|before| mentions[before].0.span);
            let touches = previous.is_some_and(|previous| previous.end == mention.span.start);
            let space = if touches && (name.chars().count() > 1 || spell(&name) != name) { " " } else { "" };
            if is_it || !space.is_empty() {
                let written = if is_it { spell(&name) } else { source.slice(mention.span).into() };
                edits.push(file.client.edit(source, mention.span, format!("{space}{written}")));
            }
            if !is_it && mention.name == name {
                objection = Some(format!("{} is already taken", quoted(&name)));
            } else if previous == Some(mention.span) {
                objection = Some(format!("set the steps of {} apart first", source.slice(mention.span)));
            }
        }
        if !edits.is_empty() {
            objection = objection.take().or_else(|| obstacle(document, symbol, home, &name));
            changes.extend(file.buffers.uri_of(source).map(|uri| (uri, edits)));
        }
    });
    objection
        .map_or(Ok(Some(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() })), |objection| {
            Err(refusal(objection))
        })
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
