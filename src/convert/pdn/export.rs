//! From `goal win` puzzles to records of PDN 3.0.

use super::annotations::Annotations;
use super::comment::braced;
use super::result::GameResult;
use super::{STIPULATION, header, move_text};
use crate::convert::{model_of, prose, unfit};
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Puzzle};
use crate::kinds::checkers::Win;
use crate::model::Answer;
use crate::syntax::in_quotes;

/// Counts the records that lack something.
#[derive(Default)]
pub struct Omissions {
    pub without_moves: usize,
    /// Their `#` comments have moves that the exported line has not.
    pub cut_short: usize,
}

/// One record. Its moves are the puzzle's `expect solution`, or else the `answer`'s, or else those that came with
/// an imported draw or loss.
pub fn export(
    document: &Document,
    puzzle: &Puzzle,
    answer: Option<&Answer>,
    omissions: &mut Omissions,
) -> Result<String, Diagnostic> {
    let win: &Win = model_of(puzzle, "`checkers` puzzles with `goal win`")?;
    let (credits, game) = (puzzle.credits(), win.game);
    let claim_of = |note: &str| GameResult::of_note(note, game, win.side());
    let claim = credits.notes.iter().find_map(|note| claim_of(note));
    let result =
        (puzzle.expects_a_solution() || answer.is_some()).then_some(GameResult::Win(win.side())).or(claim);

    let annotations = Annotations::all(document, puzzle);
    let line = match puzzle.expected_steps().or(answer.map(Answer::steps)) {
        Some(steps) => win.standard_line(steps).map_err(|illegal| unfit(puzzle, &illegal.reason))?,
        // A win has no `expect solution` only if its line is faulty.
        None if result.is_some_and(|result| result != GameResult::Win(win.side())) => {
            annotations.iter().map(|found| found.line(win)).max_by_key(Vec::len).unwrap_or_default()
        }
        None => Vec::new(),
    };
    let mut annotations = annotations.into_iter().max_by_key(|found| found.shared(win, &line));
    if let Some(found) = &mut annotations {
        let may_go_on = found.ends_at_prose && puzzle.expected_steps().is_none();
        omissions.cut_short += usize::from(found.truncate(found.shared(win, &line)) || may_go_on);
    }
    omissions.without_moves += usize::from(line.is_empty());

    let mut tags = vec![("Event", credits.title.as_ref().unwrap_or(&puzzle.name).to_string())];
    let mut comments = String::new();
    for note in credits.notes.iter().filter(|note| claim_of(note).is_none()) {
        let tag = header::tag_of(note, line.len()).filter(|tag| tags.iter().all(|other| other.0 != tag.name));
        if !tag.as_ref().is_some_and(|tag| tag.is_whole) {
            comments += &(braced(note) + "\n");
        }
        tags.extend(tag.map(|tag| (tag.name, tag.value)));
    }
    tags.extend(credits.author.as_ref().map(|author| ("Author", author.to_string())));
    tags.extend(win.within.map(|moves| (STIPULATION.0, format!("{}{moves}", STIPULATION.1))));
    tags.push(("Result", result.map_or("*", |result| result.written(game)).into()));
    tags.push(("GameType", game.rules().pdn_game_type.into()));
    tags.extend([("SetUp", "1".into()), ("FEN", win.fen())]);

    let header: String =
        tags.iter().map(|(name, value)| format!("[{name} {}]\n", in_quotes(&prose(value)))).collect();
    Ok(format!("{header}\n{comments}{}\n", move_text::write(win, &line, annotations.as_ref())))
}
