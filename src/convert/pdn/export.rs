//! From `goal win` puzzles to records of PDN 3.0.

use textwrap::WordSplitter;

use super::STIPULATION;
use super::result::GameResult;
use crate::convert::{model_of, prose, unfit};
use crate::diagnostic::Diagnostic;
use crate::document::Puzzle;
use crate::kinds::checkers::{Side, Win};
use crate::model::Answer;
use crate::syntax::{Text, in_quotes};

/// A note such as `Site: Paris` becomes the first tag of its name again.
const NOTED_TAGS: [&str; 6] = ["Site", "Date", "Round", "White", "Black", "Annotator"];
const LINE_WIDTH: usize = 79;

/// One record. Its moves are the puzzle's `expect solution`, or else the `answer`'s.
pub fn export(puzzle: &Puzzle, answer: Option<&Answer>) -> Result<String, Diagnostic> {
    let win: &Win = model_of(puzzle, "`checkers` puzzles with `goal win`")?;
    let (credits, game) = (puzzle.credits(), win.game);
    let line = puzzle.expected_steps().or(answer.map(Answer::steps)).unwrap_or_default();
    let line = win.standard_line(line).map_err(|illegal| unfit(puzzle, &illegal.reason))?;
    let mut result = (puzzle.expects_a_solution() || answer.is_some()).then_some(GameResult::Win(win.side()));

    let mut tags = vec![("Event", credits.title.as_ref().unwrap_or(&puzzle.name).to_string())];
    let mut comments = Vec::new();
    for note in &credits.notes {
        let is_free = |name: &str| NOTED_TAGS.contains(&name) && tags.iter().all(|tag| tag.0 != name);
        if let Some(noted) = GameResult::of_note(note, game, win.side()) {
            result.get_or_insert(noted);
        } else if let Some((name, value)) = note.split_once(": ").filter(|(name, _)| is_free(name)) {
            tags.push((name, value.into()));
        } else {
            // A comment has no escapes.
            comments.push(format!("{{{}}}\n", prose(note).replace('{', "(").replace('}', ")")));
        }
    }
    tags.extend(credits.author.as_ref().map(|author| ("Author", author.to_string())));
    tags.extend(win.within.map(|moves| (STIPULATION.0, format!("{}{moves}", STIPULATION.1))));
    tags.push(("Result", result.map_or("*", |result| result.written(game)).into()));
    tags.push(("GameType", game.rules().pdn_game_type.into()));
    tags.extend([("SetUp", "1".into()), ("FEN", win.fen())]);

    let header: String =
        tags.iter().map(|(name, value)| format!("[{name} {}]\n", in_quotes(&prose(value)))).collect();
    let options =
        textwrap::Options::new(LINE_WIDTH).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    let moves = textwrap::fill(&numbered(&line, win), options).replace(TIE, " ");
    Ok(format!("{header}\n{}{moves}\n", comments.concat()))
}

/// Keeps a move on the line of its number.
const TIE: char = '_';

/// In PDN 3.0 three dots mark a move of Black's, in either game.
fn numbered(line: &[Text], win: &Win) -> String {
    let first_ply = usize::from(win.side() == Side::Black);
    let word = |(ply, step): (usize, &Text)| match ply % 2 {
        0 => format!("{}.{TIE}{step} ", ply / 2 + 1),
        _ if ply == first_ply => format!("1...{TIE}{step} "),
        _ => format!("{step} "),
    };
    (first_ply..).zip(line).map(word).collect::<String>() + "*"
}
