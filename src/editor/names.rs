//! Definitions, references and renaming, for layouts, cells, moves and nodes.
//!
//! Checking a file notes each [`Mention`] of a name, together with its [`DeclarationSite`], the place where the name is declared.
//! Two mentions refer to the same thing if they have the same home. Names that must differ from one another, such as
//! the moves of one layout, form a *family*.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::cursor::{Cursor, used_path};
use super::edits::{EditMaker, FileEdits};
use super::open_file::OpenFile;
use super::workspace::Mismatch;
use crate::document::Document;
use crate::model::schema::notes::{DeclarationSite, Mention, Role};
use crate::syntax::{Power, Rule, Text, normalized, read_line, spell};
use crate::text::prose::quoted;
use crate::text::source::{Source, Span};

pub struct Definition {
    pub source: Arc<Source>,
    pub span: Span,
}

/// The mentions of a name in one file.
pub struct References {
    pub source: Arc<Source>,
    pub spans: Vec<Span>,
}

/// A mention of a name that is declared somewhere, with its home.
type Resolved<'a> = (&'a Mention, &'a DeclarationSite);

fn resolve(mention: &Mention) -> Option<Resolved<'_>> {
    Some((mention, mention.home.as_ref()?))
}

fn name_at<'a>(file: &OpenFile<'a>, offset: u32) -> Option<Resolved<'a>> {
    resolve(file.annotated().notes.mention_at(offset)?)
}

/// Whether a name belongs to the built-in layout, which is in no file.
fn is_built_in(file: &OpenFile, home: &DeclarationSite) -> bool {
    home.source.path.is_none() && !std::ptr::eq(&*home.source, file.source)
}

/// Where the name at `offset` is declared. For a `use` line, it is the start of the file that the line names.
pub fn definition(file: &OpenFile, offset: u32) -> Option<Definition> {
    if let Some((_, home)) = name_at(file, offset) {
        return (!is_built_in(file, home))
            .then(|| Definition { source: home.source.clone(), span: home.span });
    }
    let (path, _) = used_path(file.source, Cursor::new(file.annotated(), offset).block?)?;
    let files = file.workspace.files();
    let source = files.read(&files.direct_path(&file.source.folder().join(path))).ok()?;
    Some(Definition { source, span: Span::default() })
}

/// Calls `visit` for each document that could mention the family of `home`, with its mentions of that family.
fn for_each_user(file: &OpenFile, home: &DeclarationSite, mut visit: impl FnMut(&Document, &[Resolved])) {
    let workspace = file.workspace;
    let identity = |source: &Source| source.path.as_deref().map(|path| workspace.identity(path));
    let home_file = identity(&home.source);
    let mut visit = |document: &Document| {
        // Resolving a path may ask the disk, so it is done once for each source rather than for each mention.
        let mut known: HashMap<*const Source, bool> = HashMap::new();
        let mut is_home_file = |source: &Arc<Source>| {
            *known.entry(Arc::as_ptr(source)).or_insert_with(|| {
                Arc::ptr_eq(source, &home.source) || (home_file.is_some() && identity(source) == home_file)
            })
        };
        let mentions = document.notes.mentions.iter().filter_map(resolve);
        let family = mentions.filter(|(_, other)| other.family == home.family && is_home_file(&other.source));
        visit(document, &family.collect::<Vec<_>>());
    };
    // The names that a puzzle declares cannot be seen outside its block.
    if std::ptr::eq(&*home.source, file.source)
        && file.analysis.document().puzzle_at(home.span.start).is_some()
    {
        return visit(file.annotated());
    }
    let library = workspace.library();
    workspace.open_files().into_iter().for_each(|open| visit(open.annotated(&library)));
    let Some(path) = home.source.path.as_deref() else { return };
    let near: Vec<&Path> = [path].into_iter().chain(file.source.path.as_deref()).collect();
    // A file can mention a layout's names only if it has the keyword, and looking for that is cheaper than checking it.
    for source in
        workspace.closed_files(&near).filter(|source| source.text.to_ascii_lowercase().contains("layout"))
    {
        visit(&Document::annotated(source, &library));
    }
}

/// The mentions of the name at `offset` in every file, or `None` if no declared name is there.
pub fn references(file: &OpenFile, offset: u32, with_declaration: bool) -> Option<Vec<References>> {
    let (_, home) = name_at(file, offset)?;
    let mut found = Vec::new();
    for_each_user(file, home, |document, family| {
        let is_declaration = |mention: &Mention, own: &DeclarationSite| {
            mention.span == own.span && Arc::ptr_eq(&own.source, &document.source)
        };
        let wanted = family.iter().filter(|(mention, own)| {
            own.span == home.span && (with_declaration || !is_declaration(mention, own))
        });
        let spans: Vec<Span> = wanted.map(|(mention, _)| mention.span).collect();
        if !spans.is_empty() {
            found.push(References { source: document.source.clone(), spans });
        }
    });
    Some(found)
}

fn cannot_edit(source: &Source, mismatch: Mismatch) -> String {
    format!("puz cannot edit {}: {mismatch}", source.name)
}

/// The span of the name at `offset`, if there is one. An error tells the author why it cannot be renamed.
pub fn prepare_rename(file: &OpenFile, offset: u32) -> Result<Option<Span>, String> {
    Ok(renamable_at(file, offset)?.map(|(mention, _)| mention.span))
}

fn renamable_at<'a>(file: &OpenFile<'a>, offset: u32) -> Result<Option<Resolved<'a>>, String> {
    file.edit_maker().map_err(|mismatch| cannot_edit(file.source, mismatch))?;
    match name_at(file, offset) {
        Some((_, home)) if is_built_in(file, home) => {
            Err("the built-in layout's names cannot be changed".into())
        }
        Some((mention, home)) if home.power.is_some() => {
            let (power, base) = (quoted(&mention.name), quoted(home.source.slice(home.span)));
            Err(format!("{power} is named after {base}; rename that"))
        }
        found => Ok(found),
    }
}

/// The edits that rename the name at `offset` in every file, or `None` if no declared name is there. `typed` is the
/// new name, with or without quotes. An error tells the author why the rename is refused.
pub fn rename(file: &OpenFile, offset: u32, typed: &str) -> Result<Option<Vec<FileEdits>>, String> {
    let Some((old, home)) = renamable_at(file, offset)? else { return Ok(None) };
    let as_name =
        read_line(Rule::one_name, typed, Span::new(0, typed.len())).map(|tokens| tokens[0].value(typed));
    let name = as_name.unwrap_or_else(|_| normalized(typed.trim()));
    if name.is_empty() {
        return Err("a name cannot be empty".into());
    } else if name.contains(char::REPLACEMENT_CHARACTER) {
        return Err("the new name is badly encoded".into());
    }
    let rename = Rename { file, old, home, name };
    let mut results = Vec::new();
    for_each_user(file, home, |document, family| results.extend(rename.edits(document, family).transpose()));
    results.into_iter().collect::<Result<_, _>>().map(Some)
}

struct Rename<'a> {
    file: &'a OpenFile<'a>,
    /// The mention at the cursor.
    old: &'a Mention,
    home: &'a DeclarationSite,
    /// The new name.
    name: Text,
}

impl Rename<'_> {
    /// The edits to one document, if it needs any. `family` holds the document's mentions of the name's family.
    fn edits(&self, document: &Document, family: &[Resolved]) -> Result<Option<FileEdits>, String> {
        let (source, workspace) = (&document.source, self.file.workspace);
        let replacements = self.replacements(source, family)?;
        let maker = match EditMaker::new(source, workspace) {
            Ok(maker) => maker,
            // Even if the source has no mention, the editor's text may have one.
            Err(_) if replacements.is_empty() && !self.is_home_used_by(document) => return Ok(None),
            Err(mismatch) => return Err(cannot_edit(source, mismatch)),
        };
        if replacements.is_empty() {
            return Ok(None);
        } else if let Some(obstacle) = obstacle(document, self.old, self.home, &self.name) {
            return Err(obstacle);
        }
        let edits: Option<_> =
            replacements.into_iter().map(|(span, text)| maker.replace(span, text)).collect();
        let edits = edits.ok_or_else(|| format!("mend the badly encoded names in {} first", source.name))?;
        Ok(Some(FileEdits { source: source.clone(), edits }))
    }

    /// The new text of each mention that changes. It is an error if another name of the family stands in the way.
    fn replacements(&self, source: &Source, family: &[Resolved]) -> Result<Vec<(Span, String)>, String> {
        let Self { old, home, name, .. } = self;
        // The powers of a move, such as `U2` and `U'`, have the move's home and are renamed with it.
        let new_name =
            |own: &DeclarationSite| own.power.map_or(name.clone(), |power| power.name(name, |_| false));
        let renamed = family.iter().filter(|(_, own)| own.span == home.span).map(|(_, own)| new_name(own));
        let new_names: HashSet<Text> = renamed.chain([name.clone()]).collect();
        // Steps may be written without spaces only while every move's name is one character.
        let needs_spaces = name.chars().count() > 1 || spell(name) != *name;

        let mut replacements = Vec::new();
        for (index, &(mention, own)) in family.iter().enumerate() {
            let is_renamed = own.span == home.span;
            let previous = index.checked_sub(1).map(|before| family[before].0.span);
            // A power whose usual name is taken gets an underscore, and would lose it once the old name is free.
            let wants_old_name = |power: Power| power.name(own.source.slice(own.span), |_| false) == old.name;
            if !is_renamed && new_names.contains(&mention.name) {
                return Err(format!("{} is already taken", quoted(&mention.name)));
            } else if !is_renamed && own.power.is_some_and(wants_old_name) {
                let (power, base) = (quoted(&mention.name), quoted(own.source.slice(own.span)));
                return Err(format!("{power} would take the old name; rename {base} first"));
            } else if previous == Some(mention.span) {
                return Err(format!("set the steps of {} apart first", source.slice(mention.span)));
            }
            let touches_previous = previous.is_some_and(|previous| previous.end == mention.span.start);
            let space = if touches_previous && needs_spaces { " " } else { "" };
            if is_renamed {
                replacements.push((mention.span, format!("{space}{}", spell(&new_name(own)))));
            } else if !space.is_empty() {
                replacements.push((mention.span, format!("{space}{}", source.slice(mention.span))));
            }
        }
        Ok(replacements)
    }

    /// Whether a `use` line of the document names the file that declares the name.
    fn is_home_used_by(&self, document: &Document) -> bool {
        let identity = |path: &Path| self.file.workspace.identity(path);
        let home_file = self.home.source.path.as_deref().map(identity);
        home_file.is_some_and(|home_file| document.uses.iter().any(|used| identity(used) == home_file))
    }
}

/// Why giving `symbol` the new `name` would go wrong in a document that mentions it, if it would.
fn obstacle(document: &Document, symbol: &Mention, home: &DeclarationSite, name: &str) -> Option<String> {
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
