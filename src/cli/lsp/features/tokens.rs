//! Semantic tokens. Only standard types are used, so every theme colours a board without set-up.

use gen_lsp_types::{SemanticToken, SemanticTokens};

use crate::cli::lsp::cursor::statements;
use crate::cli::lsp::open_file::OpenFile;
use crate::model::Terrain;
use crate::model::scene::Content;
use crate::model::schema::notes::Role;
use crate::syntax::{Rule, first_word, read_line};
use crate::text::source::Span;

pub const TYPES: [&str; 10] = [
    "keyword",
    "comment",
    "string",
    "number",
    "type",
    "function",
    "variable",
    "regexp",
    "enumMember",
    "macro",
];
pub const MODIFIERS: [&str; 1] = ["readonly"];

/// The types that themes most often tell apart, for the tiles of one block.
const TILE_TYPES: [&str; 8] =
    ["string", "type", "function", "keyword", "regexp", "enumMember", "number", "macro"];

pub fn all(file: &OpenFile) -> SemanticTokens {
    let (document, text) = (file.annotated(), &file.source.text);
    // Each token's place, its type, and whether it is a king.
    let mut found: Vec<(Span, &str, bool)> = Vec::new();
    for block in &document.tree.blocks {
        let mentions = document.notes.mentions_within(block.span());
        let mut tiles: Vec<&str> = mentions
            .iter()
            .filter(|mention| matches!(mention.role, Role::Tile))
            .map(|tile| tile.name.as_str())
            .collect();
        tiles.sort_unstable();
        tiles.dedup();
        found.extend(mentions.iter().map(|mention| match &mention.role {
            Role::Layout => (mention.span, "type", false),
            Role::Cell | Role::Node => (mention.span, "variable", false),
            Role::Move(_) | Role::MoveName | Role::Step => (mention.span, "function", false),
            Role::Tile => (
                mention.span,
                TILE_TYPES[tiles.partition_point(|&tile| tile < mention.name.as_str()) % TILE_TYPES.len()],
                false,
            ),
            Role::Square(Content::Piece { white, king }) => {
                (mention.span, TILE_TYPES[usize::from(*white)], *king)
            }
            Role::Terrain(Terrain::Wall) => (mention.span, "keyword", false),
            Role::Terrain(Terrain::Start | Terrain::Target) => (mention.span, "function", false),
            Role::Terrain(Terrain::Priced(_)) => (mention.span, "number", false),
            Role::Blank | Role::Square(_) | Role::Terrain(Terrain::Floor) => (mention.span, "comment", false),
        }));
        found.push((first_word(text, block.head).0, "keyword", false));
        for (_, (form, keyword, rest)) in statements(file.source, block) {
            found.push((keyword, "keyword", false));
            found.extend(read_line(form.rule, text, rest).into_iter().flatten().filter_map(|token| {
                match token.rule {
                    Rule::string => Some((token.span, "string", false)),
                    Rule::number => Some((token.span, "number", false)),
                    Rule::powers | Rule::up_to_order => Some((token.span, "keyword", false)),
                    _ => None,
                }
            }));
        }
    }
    found.extend(document.tree.comments.iter().map(|&comment| (comment, "comment", false)));
    // The sort is stable, so of two that overlap the more telling, added first, is kept.
    found.sort_by_key(|(span, ..)| span.start);

    let (mut data, mut line, mut column, mut end) = (Vec::with_capacity(found.len()), 0, 0, 0);
    for (span, name, king) in found.into_iter().filter(|(span, ..)| span.start < span.end) {
        if span.start < end {
            continue;
        }
        let range = file.range(span);
        data.push(SemanticToken {
            delta_line: range.start.line - line,
            delta_start: range.start.character - if range.start.line == line { column } else { 0 },
            length: range.end.character - range.start.character,
            token_type: TYPES.iter().take_while(|&&other| other != name).count() as u32,
            token_modifiers_bitset: king.into(),
        });
        (line, column, end) = (range.start.line, range.start.character, span.end);
    }
    SemanticTokens { result_id: None, data }
}
