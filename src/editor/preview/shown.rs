//! Finds the block whose picture is shown.

use crate::document::{Document, Puzzle};
use crate::syntax::Block;

pub(super) enum Shown<'a> {
    Puzzle(&'a Puzzle),
    /// A layout, as the puzzle that starts at its goal.
    Layout(Puzzle),
}

impl<'a> Shown<'a> {
    /// The puzzle or the layout at `offset`, or else the one that is fewest lines away. A tie goes to the later one,
    /// since comments stand above what they describe.
    pub(super) fn at(document: &'a Document, offset: u32) -> Option<Self> {
        let (source, blocks) = (&document.source, &document.tree.blocks);
        let offset = offset.min(source.text.len() as u32);
        let (before, after) = blocks.split_at(blocks.partition_point(|block| block.head.start <= offset));
        let of = |block| Self::of(document, block);
        let distance = |shown: &Self| {
            let span = shown.puzzle().span;
            let nearest = offset.clamp(span.start, span.end);
            (source.line_of(nearest).abs_diff(source.line_of(offset)), nearest != offset)
        };
        after.iter().find_map(of).into_iter().chain(before.iter().rev().find_map(of)).min_by_key(distance)
    }

    fn of(document: &'a Document, block: &Block) -> Option<Self> {
        let puzzle = document.puzzle_at(block.head.start).filter(|puzzle| puzzle.span == block.span());
        puzzle.map(Self::Puzzle).or_else(|| document.specimen(block).map(Self::Layout))
    }

    pub(super) fn puzzle(&self) -> &Puzzle {
        match self {
            Self::Puzzle(puzzle) => puzzle,
            Self::Layout(specimen) => specimen,
        }
    }
}
