//! Semantic tokens: what each piece of the text means, so that an editor can colour it.

use super::cursor::statements;
use super::open_file::OpenFile;
use crate::model::Terrain;
use crate::model::scene::Content;
use crate::model::schema::notes::Role;
use crate::syntax::{Rule, first_word, read_line};
use crate::text::sorting::SharedSort;
use crate::text::source::Span;

pub struct Token {
    pub span: Span,
    pub kind: TokenKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Keyword,
    Comment,
    String,
    /// A number, or a square of a maze that has a cost.
    Number,
    Layout,
    /// A cell of a layout, or a node of a graph.
    Place,
    /// A move, or a step of a solution.
    Move,
    /// A tile. The different tiles of one block are numbered from 0, in the order of their names.
    Tile(usize),
    Piece {
        white: bool,
        king: bool,
    },
    Wall,
    /// The start or a target of a maze.
    Endpoint,
    /// A gap, a wildcard, an empty square or the floor of a maze.
    Blank,
}

/// The file's tokens, in file order. None is empty, and no two overlap.
pub fn tokens(file: &OpenFile) -> Vec<Token> {
    let (document, text) = (file.annotated(), &file.source.text);
    let mut tokens = Vec::new();
    let mut add = |span, kind| tokens.push(Token { span, kind });
    for block in &document.tree.blocks {
        let mentions = document.notes.mentions_within(block.span());
        let mut tiles: Vec<&str> = mentions
            .iter()
            .filter(|mention| matches!(mention.role, Role::Tile))
            .map(|tile| tile.name.as_str())
            .collect();
        tiles.sort_unstable();
        tiles.dedup();
        for mention in mentions {
            let kind = match mention.role {
                Role::Layout => TokenKind::Layout,
                Role::Cell | Role::Node => TokenKind::Place,
                Role::Move(_) | Role::MoveName | Role::Step => TokenKind::Move,
                Role::Tile => TokenKind::Tile(tiles.partition_point(|&tile| tile < mention.name.as_str())),
                Role::Square(Content::Piece { white, king }) => TokenKind::Piece { white, king },
                Role::Terrain(Terrain::Wall) => TokenKind::Wall,
                Role::Terrain(Terrain::Start | Terrain::Target) => TokenKind::Endpoint,
                Role::Terrain(Terrain::Priced(_)) => TokenKind::Number,
                Role::Blank | Role::Square(_) | Role::Terrain(Terrain::Floor) => TokenKind::Blank,
            };
            add(mention.span, kind);
        }
        let (keyword, rest) = first_word(text, block.head);
        add(keyword, TokenKind::Keyword);
        if block.body.is_none() {
            let strings = read_line(Rule::one_string, text, rest).into_iter().flatten();
            strings.for_each(|string| add(string.span, TokenKind::String));
        }
        for (_, (form, keyword, rest)) in statements(file.source, block) {
            add(keyword, TokenKind::Keyword);
            for token in read_line(form.rule, text, rest).into_iter().flatten() {
                match token.rule {
                    Rule::string => add(token.span, TokenKind::String),
                    Rule::number => add(token.span, TokenKind::Number),
                    Rule::powers | Rule::up_to_order => add(token.span, TokenKind::Keyword),
                    _ => {}
                }
            }
        }
    }
    document.tree.comments.iter().for_each(|&comment| add(comment, TokenKind::Comment));

    // The sort is stable. So where two tokens start together, the mention is kept, which says more than the syntax.
    tokens.retain(|token| token.span.start < token.span.end);
    tokens.sort_on(|token| token.span.start);
    tokens.dedup_by(|next, kept| next.span.start < kept.span.end);
    tokens
}
