//! Encodes semantic tokens. Only the protocol's standard types are used, so that any theme colours a board.

use gen_lsp_types::{SemanticToken, SemanticTokens};

use super::context::Target;
use crate::editor::{Token, TokenKind};

pub(super) const TYPES: [&str; 10] = [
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
/// The one modifier marks a king.
pub(super) const MODIFIERS: [&str; 1] = ["readonly"];

/// The types for tiles and pieces. They are the ones that themes most often give different colours.
const TILE_TYPES: [&str; 8] =
    ["string", "type", "function", "keyword", "regexp", "enumMember", "number", "macro"];

fn type_of(kind: TokenKind) -> &'static str {
    match kind {
        TokenKind::Keyword | TokenKind::Wall => "keyword",
        TokenKind::Comment | TokenKind::Blank => "comment",
        TokenKind::String => "string",
        TokenKind::Number => "number",
        TokenKind::Layout => "type",
        TokenKind::Place => "variable",
        TokenKind::Move | TokenKind::Endpoint => "function",
        TokenKind::Tile(number) => TILE_TYPES[number % TILE_TYPES.len()],
        TokenKind::Piece { white, .. } => TILE_TYPES[usize::from(white)],
    }
}

/// The protocol gives each token's position relative to the token before it.
pub(super) fn encode(target: &Target, tokens: Vec<Token>) -> SemanticTokens {
    let (mut line, mut column) = (0, 0);
    let encode = |Token { span, kind }| {
        let (range, name) = (target.range(span), type_of(kind));
        let token = SemanticToken {
            delta_line: range.start.line - line,
            delta_start: range.start.character - if range.start.line == line { column } else { 0 },
            length: range.end.character - range.start.character,
            token_type: TYPES.iter().take_while(|&&other| other != name).count() as u32,
            token_modifiers_bitset: matches!(kind, TokenKind::Piece { king: true, .. }).into(),
        };
        (line, column) = (range.start.line, range.start.character);
        token
    };
    SemanticTokens { result_id: None, data: tokens.into_iter().map(encode).collect() }
}
