//! Reads steps in any of their spellings: `7-l`, a piece's name alone, or a letter for the move of the only gap.

use super::frame::{Direction, Squares};
use super::puzzle::Sliding;
use super::rules::{Position, Route, Rules, Slide};
use crate::model::play::Metric;
use crate::model::{DASHES, Illegal, Notation};
use crate::syntax::Text;
use crate::text::prose::{closest, listed, quoted};

/// The most characters in a name that is found before a direction with no dash between them.
const MAX_SHORTHAND_NAME: usize = 16;

impl Sliding {
    /// A word such as `ULLD` is split into the moves of the gap, unless it could be the name of a piece.
    pub(super) fn step_notation(&self) -> Notation {
        let is_split = |name: &str| name.len() > 1 && Notation::is_path_of_gap(name);
        let splits_paths =
            self.rules.has_one_gap() && !self.rules.pieces.iter().any(|piece| is_split(&piece.name));
        Notation::Slides { splits_paths }
    }

    /// The slides for which `steps` stand. Where pieces are called `D` or `L`, those letters are read both as names and
    /// as moves of the gap, and the reading that gets further is taken.
    pub(super) fn follow(&self, steps: &[Text]) -> Result<Vec<Slide>, Illegal> {
        let as_names = self.read(steps, false);
        if !self.rules.has_one_gap() || !steps.iter().all(|step| letter_of_gap(step).is_some()) {
            return as_names;
        }
        let progress = |reading: &Result<Vec<Slide>, Illegal>| match reading {
            Ok(slides) => slides.len() + usize::from(self.rules.is_goal(&self.after(slides))),
            Err(illegal) => illegal.index,
        };
        std::cmp::max_by_key(as_names, self.read(steps, true), progress)
    }

    /// Reads steps such as `5u` and `b up`, with a piece's name in any case, and words such as `down` for the gap.
    pub(super) fn read_shorthand(&self, typed: &str) -> Option<Vec<Text>> {
        let names = || self.rules.pieces.iter().map(|piece| piece.name.as_str());
        let piece = |written: &str| {
            let alike = Vec::from_iter(names().filter(|name| name.to_lowercase() == written.to_lowercase()));
            alike.iter().copied().find(|&name| name == written || alike.len() == 1)
        };
        let spelt_out =
            |word: &str| Direction::ALL.into_iter().find(|way| way.word().eq_ignore_ascii_case(word));
        let route = |word: &str| {
            spelt_out(word)
                .map(|way| way.letter().to_string())
                .or(Notation::is_path_of_gap(word).then(|| word.into()))
        };
        let mut steps: Vec<Text> = Vec::new();
        for word in typed
            .split(|c: char| c.is_whitespace() || ",;>→.".contains(c))
            .map(|word| word.trim_matches(DASHES))
        {
            let joined = |(at, _): (usize, char)| {
                Some(format!("{}-{}", piece(&word[..at])?, route(word[at..].trim_start_matches(DASHES))?))
            };
            let splits = Vec::from_iter(word.char_indices().take(MAX_SHORTHAND_NAME).filter_map(joined));
            match (spelt_out(word), steps.last_mut().filter(|last| names().any(|name| name == **last))) {
                _ if word.is_empty() => {}
                (Some(way), Some(last)) => last.extend(['-', way.letter()]),
                (Some(way), None) => steps.push(Text::from_iter([way.letter().to_ascii_uppercase()])),
                _ => steps.push(
                    piece(word).or(splits.first().filter(|_| splits.len() == 1).map(String::as_str))?.into(),
                ),
            }
        }
        Some(steps)
    }

    pub(super) fn after(&self, slides: &[Slide]) -> Position {
        slides.iter().fold(self.start.clone(), |position, slide| slide.after(&position))
    }

    fn read(&self, steps: &[Text], prefers_gap: bool) -> Result<Vec<Slide>, Illegal> {
        let mut position = self.start.clone();
        let read = |(index, step): (usize, &Text)| {
            let reader = Reader { rules: &self.rules, position: &position, index };
            let slide = reader.step(step, prefers_gap).map_err(|illegal| reader.with_legal_steps(illegal))?;
            position = slide.after(&position);
            Ok(slide)
        };
        steps.iter().enumerate().map(read).collect()
    }
}

fn letter_of_gap(step: &str) -> Option<Direction> {
    Direction::of_letter(step.parse().ok()?)
}

/// Reads the step at `index`, which is made in `position`.
struct Reader<'a> {
    rules: &'a Rules,
    position: &'a Position,
    index: usize,
}

impl Reader<'_> {
    fn step(&self, step: &str, prefers_gap: bool) -> Result<Slide, Illegal> {
        let of_gap = letter_of_gap(step).filter(|_| self.rules.has_one_gap());
        match (self.piece(step), of_gap, step.rsplit_once(DASHES)) {
            (Ok(piece), ..) if !prefers_gap => self.only_slide(piece),
            (_, Some(direction), _) => self.move_of_gap(direction),
            (.., Some((name, letters))) => {
                match letters.chars().map(Direction::of_letter).collect::<Option<Route>>() {
                    Some(route) if !route.is_empty() => self.along(self.piece(name)?, &route),
                    _ => {
                        Err(self.illegal("the dash must be followed by `u`, `d`, `l` or `r` for each square"))
                    }
                }
            }
            _ if Notation::is_path_of_gap(step) && !self.rules.has_one_gap() => {
                Err(self.illegal("letters alone move the empty square, and this board has more than one"))
            }
            (piece, ..) => piece.and_then(|piece| self.only_slide(piece)),
        }
    }

    fn illegal(&self, reason: impl Into<String>) -> Illegal {
        Illegal::new(self.index, reason)
    }

    fn with_legal_steps(&self, illegal: Illegal) -> Illegal {
        let legal = self.listed(&self.rules.slides(self.position), "and");
        if illegal.help.is_some() || legal.is_empty() {
            illegal
        } else {
            illegal.help(format!("the legal steps here are {legal}"))
        }
    }

    fn listed(&self, slides: &[Slide], conjunction: &str) -> String {
        listed(slides.iter().map(|slide| quoted(&self.rules.written(slide))), conjunction)
    }

    fn name(&self, piece: usize) -> String {
        quoted(&self.rules.pieces[piece].name)
    }

    fn piece(&self, name: &str) -> Result<usize, Illegal> {
        let names = self.rules.pieces.iter().map(|piece| piece.name.as_str());
        names.clone().position(|other| other == name).ok_or_else(|| {
            if self.rules.walls.iter().any(|(wall, _)| wall == name) {
                return self.illegal(format!("{} is fixed", quoted(name)));
            }
            let meant =
                closest(name, names).map_or(String::new(), |meant| format!(", but has {}", quoted(meant)));
            self.illegal(format!("the board has no piece called {}{meant}", quoted(name)))
        })
    }

    fn slides_of(&self, piece: usize) -> Vec<Slide> {
        self.rules.slides(self.position).into_iter().filter(|slide| slide.piece == piece).collect()
    }

    fn only_slide(&self, piece: usize) -> Result<Slide, Illegal> {
        match &self.slides_of(piece)[..] {
            [only] => Ok(only.clone()),
            [] => Err(self.illegal(format!("{} cannot move here", self.name(piece)))),
            several => Err(self
                .illegal(format!("{} can move in more than one way", self.name(piece)))
                .help(format!("write {}", self.listed(several, "or")))),
        }
    }

    fn move_of_gap(&self, direction: Direction) -> Result<Slide, Illegal> {
        let beside = self.rules.frame.shifted(self.rules.empty_squares(self.position), direction);
        let piece = self.piece_on(beside).ok_or_else(|| {
            self.illegal(format!(
                "the empty square cannot go {}; a letter alone moves that square, not a piece",
                direction.word()
            ))
        })?;
        self.along(piece, &[direction.opposite()])
    }

    /// The first piece that has one of `squares`.
    fn piece_on(&self, squares: Squares) -> Option<usize> {
        (0..self.position.len()).find(|&piece| self.rules.squares(self.position, piece) & squares != 0)
    }

    /// The slide that takes `piece` where `route` does.
    fn along(&self, piece: usize, route: &[Direction]) -> Result<Slide, Illegal> {
        let Self { rules, position, .. } = *self;
        let (shape, room) =
            (rules.pieces[piece].shape, rules.empty_squares(position) | rules.squares(position, piece));
        let mut corner = position[piece];
        for (done, &direction) in route.iter().enumerate() {
            if !rules.directions(shape).any(|way| way == direction) {
                return Err(
                    self.illegal(format!("{} is a car, and moves only along its length", self.name(piece)))
                );
            }
            let blocked = || self.illegal(self.obstacle(piece, shape.at(corner), direction));
            corner = rules.nudged(shape, corner, direction, room).ok_or_else(blocked)?;
            if !rules.may_go_on(&route[..done], direction) {
                return Err(self.too_long(piece, route));
            }
        }
        let slide = self.slides_of(piece).into_iter().find(|slide| slide.to == corner);
        slide.ok_or_else(|| self.illegal(format!("{} ends where it began", self.name(piece))))
    }

    /// Says what keeps `piece` from leaving `squares` in `direction`.
    fn obstacle(&self, piece: usize, squares: Squares, direction: Direction) -> String {
        let Rules { frame, walls, .. } = self.rules;
        let ahead = frame.without_walls().slid(squares, direction);
        let Some(ahead) = ahead.map(|ahead| ahead & !self.rules.squares(self.position, piece)) else {
            return format!("{} would leave the board", self.name(piece));
        };
        let wall = walls.iter().find(|(_, squares)| squares & ahead != 0).map(|(name, _)| quoted(name));
        format!(
            "{} is in the way",
            wall.or_else(|| Some(self.name(self.piece_on(ahead)?))).unwrap_or_default()
        )
    }

    /// The error for a route that is more than one step.
    fn too_long(&self, piece: usize, route: &[Direction]) -> Illegal {
        let parts = route.chunk_by(|&last, &next| self.rules.may_go_on(&[last], next));
        let parts =
            Vec::from_iter(parts.map(|part| self.rules.written(&Slide { piece, route: part.into(), to: 0 })));
        let limit = if self.rules.metric == Metric::Steps {
            "moves a piece by one square"
        } else {
            "goes in a straight line"
        };
        let needed = if route.iter().all(|&way| way == route[0]) { Metric::Slides } else { Metric::Routes };
        self.illegal(format!("under `metric {}` a step {limit}", self.rules.metric.name())).help(format!(
            "write {}, or count by `metric {}`",
            quoted(&parts.join(" ")),
            needed.name()
        ))
    }
}
