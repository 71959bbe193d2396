//! Turns notes such as `Site: Paris`, and the tags that import has kept in comments, into tags of PDN 3.0 again.

use super::date;
use crate::syntax::is_number;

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

/// The tags of the standard, except the [`RESERVED`] ones, by the form of their values. `Source` is added, since
/// problem collections use it.
const TAGS: [(Form, &[&str]); 10] = [
    (Form::Text, &["Site", "Round", "White", "Black", "Annotator", "Publication", "Source", "Termination"]),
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

/// The tags that export writes from a puzzle's statements, and `ResultFormat`, which would overrule its `Result`.
const RESERVED: [&str; 6] = ["Event", "Result", "ResultFormat", "GameType", "SetUp", "FEN"];

/// A tag that is made from a note or a comment.
pub(super) struct NotedTag {
    pub name: String,
    pub value: String,
    /// Whether the tag keeps all the information of the note.
    pub is_whole: bool,
}

/// The tag that `note` stands for, if it names one and its value has the right form. `plies` is the length of the
/// record's main line, which a `PlyCount` must equal.
pub(crate) fn tag_of(note: &str, plies: usize) -> Option<NotedTag> {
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
    Some(NotedTag { name: name.into(), value, is_whole })
}

/// Like [`tag_of`], for a tag that import has kept in a comment. A tag that the standard does not define is kept as
/// it is, if its name starts with a capital.
pub(crate) fn kept_tag(name: &str, value: &str, plies: usize) -> Option<NotedTag> {
    let mut defined = TAGS.iter().flat_map(|(_, names)| *names).chain(&RESERVED);
    if defined.any(|defined| defined.eq_ignore_ascii_case(name)) {
        return tag_of(&format!("{name}: {value}"), plies);
    }
    let is_identifier = name.starts_with(|first: char| first.is_ascii_uppercase());
    is_identifier.then(|| NotedTag { name: name.into(), value: value.into(), is_whole: true })
}

/// Whether `value` matches one of the `shapes`, in which `0` stands for any digit.
fn has_shape(value: &str, shapes: &[&str]) -> bool {
    shapes.contains(&&*value.replace(|c: char| c.is_ascii_digit(), "0"))
}

/// Whether `period` is one period of a time control, such as `40/7200`, `4800+60`, `3600` or `*120`.
fn is_period(period: &str) -> bool {
    match period.split_once(['/', '+']) {
        Some((first, second)) => is_number(first) && is_number(second),
        None => is_number(period.strip_prefix('*').unwrap_or(period)),
    }
}
