//! A file's symbols and folds.

use gen_lsp_types::{
    BaseSymbolInformation, DocumentSymbol, DocumentSymbolResponse, FoldingRange, FoldingRangeKind, Location,
    SymbolInformation, SymbolKind,
};

use crate::cli::lsp::open_file::OpenFile;
use crate::model::schema::notes::Role;
use crate::syntax::{Node, spell};
use crate::text::source::Span;

/// Names are spelt as in the file, so none is blank, which clients refuse.
#[expect(deprecated, reason = "the protocol's types keep a field `deprecated` that must be filled in")]
pub fn symbols(file: &OpenFile) -> DocumentSymbolResponse {
    let document = file.annotated();
    let symbol = |name: &str, kind, detail: &str, whole: Span, name_span: Span, children| DocumentSymbol {
        name: spell(name).into(),
        detail: Some(detail.into()),
        kind,
        tags: None,
        deprecated: None,
        range: file.range(whole),
        selection_range: file.range(name_span),
        children,
    };
    let blocks = document.tree.blocks.iter().filter(|block| block.body.is_some());
    let symbols = blocks.filter_map(|block| {
        let span = block.span();
        if let Some(puzzle) = document.puzzle_at(span.start).filter(|puzzle| puzzle.span == span) {
            return Some(symbol(
                &puzzle.name,
                SymbolKind::Object,
                puzzle.kind.keyword,
                span,
                puzzle.name_span,
                None,
            ));
        }
        let (layout, members) = document
            .notes
            .mentions_within(span)
            .split_first()
            .filter(|(first, _)| matches!(first.role, Role::Layout))?;
        let moves = members.iter().filter(|mention| matches!(mention.role, Role::Move(_)));
        let moves =
            moves.map(|found| symbol(&found.name, SymbolKind::Method, "move", found.span, found.span, None));
        Some(symbol(&layout.name, SymbolKind::Class, "layout", span, layout.span, Some(moves.collect())))
    });
    if file.client.nests_symbols {
        return symbols.collect::<Vec<_>>().into();
    }
    let flat = |DocumentSymbol { name, kind, range, .. }| SymbolInformation {
        deprecated: None,
        location: Location { uri: file.buffer.uri.clone(), range },
        base_symbol_information: BaseSymbolInformation { name, kind, tags: None, container_name: None },
    };
    symbols.map(flat).collect::<Vec<_>>().into()
}

pub fn folds(file: &OpenFile) -> Vec<FoldingRange> {
    let (source, tree) = (file.source, &file.analysis.document.tree);
    let fold = |start_line, end_line, kind| {
        (start_line < end_line).then(|| FoldingRange {
            start_line,
            end_line,
            kind,
            ..FoldingRange::default()
        })
    };
    /// A node's first offset, its last, and whether that is a closing brace, which stays in view.
    fn extent<Child>(node: &Node<Child>) -> Option<(u32, u32, bool)> {
        node.body.as_ref().map(|body| (node.head.start, body.end, body.close.is_some()))
    }
    let extents = tree
        .blocks
        .iter()
        .flat_map(|block| extent(block).into_iter().chain(block.children().iter().filter_map(extent)));
    let braces = extents.filter_map(|(start, end, closed)| {
        fold(source.line_of(start), source.line_of(end).saturating_sub(closed.into()), None)
    });

    let starts_its_line = |comment: &&Span| {
        source.slice(source.line_span(source.line_of(comment.start))).trim_start().starts_with('#')
    };
    let lines: Vec<u32> =
        tree.comments.iter().filter(starts_its_line).map(|comment| source.line_of(comment.start)).collect();
    let comments = lines
        .chunk_by(|a, b| a + 1 == *b)
        .filter_map(|run| fold(run[0], run[run.len() - 1], Some(FoldingRangeKind::Comment)));
    braces.chain(comments).collect()
}
