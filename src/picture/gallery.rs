//! Lays out small captioned pictures of one size in rows, within a given room.

use std::ops::RangeInclusive;

use super::figure::{CAPTION_HEIGHT, Figure, MIN_CAPTION_WIDTH, Point};

const GAP: i32 = 8;
/// What [`Figure::framed`] adds to a width and to a height.
const FRAME: i32 = 10;

pub(super) struct Gallery {
    percent: i32,
    width: i32,
    /// How many pictures are shown: at least one, and perhaps fewer than were wanted.
    pub count: usize,
}

impl Gallery {
    /// Plans for `wanted` pictures of the size of `sample`. It shows as many as fit at the smallest scale in
    /// `percents`, and then chooses the largest scale at which that many still fit.
    pub(super) fn new(sample: &Figure, wanted: usize, room: Point, percents: RangeInclusive<i32>) -> Self {
        let capacity = |percent: i32| {
            let width = (sample.width * percent / 100).max(MIN_CAPTION_WIDTH) + FRAME + GAP;
            let height = sample.height * percent / 100 + CAPTION_HEIGHT + FRAME + GAP;
            ((room.0 + GAP) / width * ((room.1 + GAP) / height)).max(0) as usize
        };
        let count = capacity(*percents.start()).clamp(1, wanted.max(1));
        let percent =
            percents.clone().rev().find(|&percent| capacity(percent) >= count).unwrap_or(*percents.start());
        Self { percent, width: room.0, count }
    }

    /// Lays out the first `count` of the `pictures`, each in a frame with its caption.
    pub(crate) fn arrange(&self, pictures: impl Iterator<Item = (Figure, impl AsRef<str>)>) -> Figure {
        let framed = |(figure, caption): (Figure, _)| {
            figure.scaled(self.percent).captioned(AsRef::as_ref(&caption)).framed()
        };
        Figure::flow(pictures.take(self.count).map(framed), self.width, GAP)
    }
}
