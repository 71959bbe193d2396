//! Many small pictures of one size, in no more room than there is.

use std::ops::RangeInclusive;

use super::figure::{CAPTION_HEIGHT, Figure, LEAST_CAPTION_WIDTH, Point};

const GAP: i32 = 8;
const FRAME: i32 = 10;

pub struct Gallery {
    percent: i32,
    width: i32,
    /// It is at least one, and may be fewer than were wanted.
    pub count: usize,
}

impl Gallery {
    /// As large as they can be if all are to fit, among the `percents`.
    pub fn new(sample: &Figure, wanted: usize, room: Point, percents: RangeInclusive<i32>) -> Self {
        let capacity = |percent: i32| {
            let width = (sample.width * percent / 100).max(LEAST_CAPTION_WIDTH) + FRAME + GAP;
            let height = sample.height * percent / 100 + CAPTION_HEIGHT + FRAME + GAP;
            ((room.0 + GAP) / width * ((room.1 + GAP) / height)).max(0) as usize
        };
        let least = capacity(*percents.start()).clamp(1, wanted.max(1));
        let percent =
            percents.clone().rev().find(|&percent| capacity(percent) >= least).unwrap_or(*percents.start());
        Self { percent, width: room.0, count: least }
    }

    /// The first of these pictures, each with its caption.
    pub fn hang(&self, pictures: impl Iterator<Item = (Figure, impl AsRef<str>)>) -> Figure {
        let framed = |(figure, caption): (Figure, _)| {
            figure.scaled(self.percent).captioned(AsRef::as_ref(&caption)).framed()
        };
        Figure::flow(pictures.take(self.count).map(framed), self.width, GAP)
    }
}
