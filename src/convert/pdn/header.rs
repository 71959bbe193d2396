//! Turns notes such as `Site: Paris` into the tags of PDN 3.0 again.

use super::date::{self, is_number};

/// What a tag's value must look like.
#[derive(Clone, Copy)]
enum Form {
    Text,
    Date,
    /// A date if it can be read as one, and otherwise any text.
    LooseDate,
    TimeOfDay,
    ClockTime,
    TimeControl,
    PlayerType,
    PlyCount,
}

/// The standard's tags, but for those that statements give, and `ResultFormat`, which would overrule our `Result`.
const TAGS: [(Form, &[&str]); 10] = [
    (Form::Text, &["Site", "Round", "White", "Black", "Annotator", "Publication", "Termination"]),
    (Form::Text, &["WhiteTitle", "BlackTitle", "WhiteRating", "BlackRating", "WhiteFmjdId", "BlackFmjdId"]),
    (Form::Text, &["WhiteNA", "BlackNA", "EventSponsor", "Section", "Stage", "Board"]),
    (Form::Date, &["Date", "EventDate", "UTCDate"]),
    (Form::LooseDate, &["PublicationDate"]),
    (Form::TimeOfDay, &["Time", "UTCTime"]),
    (Form::ClockTime, &["WhiteTime", "BlackTime"]),
    (Form::TimeControl, &["TimeControl", "TimeControlWhite", "TimeControlBlack"]),
    (Form::PlayerType, &["WhiteType", "BlackType"]),
    (Form::PlyCount, &["PlyCount"]),
];

pub struct NotedTag {
    pub name: &'static str,
    pub value: String,
    /// It says all that the note did.
    pub is_whole: bool,
}

/// The tag that `note` stands for, in a record whose main line has so many `plies`.
pub fn tag_of(note: &str, plies: usize) -> Option<NotedTag> {
    let (written, value) = note.split_once(": ")?;
    let (form, &name) = TAGS.iter().find_map(|(form, names)| {
        Some((form, names.iter().find(|name| name.eq_ignore_ascii_case(written))?))
    })?;
    let as_it_is = |fits: bool| fits.then(|| (value.into(), true));
    let (value, is_whole) = match form {
        Form::Text => as_it_is(true),
        Form::Date => date::read(value).map(|date| (date.standard, date.is_whole)),
        Form::LooseDate => match date::read(value) {
            Some(date) if date.is_whole => Some((date.standard, true)),
            _ => as_it_is(true),
        },
        Form::TimeOfDay => as_it_is(has_shape(value, &["00:00:00"])),
        Form::ClockTime => as_it_is(has_shape(value, &["0:00", "00:00", "0:00:00", "00:00:00"])),
        Form::TimeControl => as_it_is(value.split(':').all(is_period)),
        Form::PlayerType => as_it_is(matches!(value, "human" | "program")),
        Form::PlyCount => as_it_is(value == plies.to_string()),
    }?;
    Some(NotedTag { name, value, is_whole })
}

/// In a shape, `0` stands for any digit.
fn has_shape(value: &str, shapes: &[&str]) -> bool {
    shapes.contains(&&*value.replace(|c: char| c.is_ascii_digit(), "0"))
}

/// `40/7200`, `4800+60`, `3600` or `*120`.
fn is_period(period: &str) -> bool {
    match period.split_once(['/', '+']) {
        Some((first, second)) => is_number(first) && is_number(second),
        None => is_number(period.strip_prefix('*').unwrap_or(period)),
    }
}

/// Whether a note is a tag that import kept, and no word of the author's. Tags beyond the standard are known by a
/// capital within their name, as in `WhiteElo`.
pub fn is_bookkeeping(note: &str) -> bool {
    const OTHERS: [&str; 10] = [
        "Result",
        "Result after the moves",
        "Stipulation",
        "Event",
        "Author",
        "Composer",
        "Setup",
        "Opening",
        "Variant",
        "Mode",
    ];
    note.split_once(": ").is_some_and(|(name, _)| {
        let mut known = TAGS.iter().flat_map(|(_, names)| *names).chain(&OTHERS);
        let has_hump =
            name.as_bytes().windows(2).any(|two| two[0].is_ascii_lowercase() && two[1].is_ascii_uppercase());
        known.any(|known| known.eq_ignore_ascii_case(name))
            || (has_hump && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'))
    })
}
