//! Exports problems and studies as records of PDN 3.0.

use foldhash::HashSet;

use super::annotations::{Annotations, comment_runs, tag_in};
use super::comment::braced;
use super::result::GameResult;
use super::{header, move_text, stipulation, variations};
use crate::convert::{model_of, unfit};
use crate::document::{Document, Puzzle};
use crate::kinds::draughts::Composition;
use crate::model::Answer;
use crate::syntax::in_quotes;
use crate::text::diagnostic::Diagnostic;
use crate::text::inert::on_one_line;

/// Counts the exported records that lack something.
#[derive(Default)]
pub struct Omissions {
    /// The records that have no moves.
    pub without_moves: usize,
    /// The records whose puzzles have moves in `#` comments that are not in the exported line.
    pub cut_short: usize,
}

/// Writes one puzzle as a record. Its moves are the puzzle's `expect solution`, or else those of the `answer`, or
/// else, for a draw or a loss, those that import has kept in comments.
pub fn export(
    document: &Document,
    puzzle: &Puzzle,
    answer: Option<&Answer>,
    omissions: &mut Omissions,
) -> Result<String, Diagnostic> {
    let problem: &Composition = model_of(puzzle, "draughts problems and studies")?;
    let (credits, game) = (puzzle.credits(), problem.game);
    let runs = comment_runs(document, puzzle);
    let remarks = || runs.iter().flatten().map(|comment| comment.trim());
    let claim = remarks().find_map(|remark| GameResult::of_note(remark, game, problem.side()));
    // `goal win` may be only a question, but a study's goal states its result.
    let is_stated = problem.goal.is_study() && !puzzle.expects_no_solution();
    let is_claimed = is_stated || puzzle.expects_a_solution() || answer.is_some();
    let result = GameResult::of_goal(problem.goal, problem.side()).filter(|_| is_claimed).or(claim);

    let annotations = Vec::from_iter(runs.iter().filter_map(|run| Annotations::read(run)));
    let line = match puzzle.expected_steps().or(answer.map(Answer::steps)) {
        Some(steps) => problem.standard_line(steps).map_err(|illegal| unfit(puzzle, &illegal.reason))?,
        // Moves in comments are used only for a draw or a loss: an imported win lacks `expect solution` only if its
        // line is faulty.
        None if result.is_some_and(|result| result != GameResult::Win(problem.side())) => {
            annotations.iter().map(|found| found.line(problem)).max_by_key(Vec::len).unwrap_or_default()
        }
        None => Vec::new(),
    };
    let mut annotations = annotations.into_iter().max_by_key(|found| found.shared(problem, &line));
    // The statement is the author's latest word. If a comment has other variations or marks, only its remarks are kept.
    if let Some(stated) = puzzle.expected_lines().filter(|lines| !lines.is_plain()) {
        let (tokens, source) = annotations
            .as_ref()
            .map_or((&[][..], &document.source), |found| (&found.tokens[..], &found.source));
        let (text, loses_remarks) = variations::with_comments(stated, tokens, source, problem);
        let merged = Annotations::read(&[&text]);
        let lines_of = |found: &Annotations| variations::read(&found.tokens, &found.source, problem).0;
        if annotations.as_ref().map(lines_of) != merged.as_ref().map(lines_of) {
            omissions.cut_short += usize::from(loses_remarks);
            annotations = merged;
        }
    }
    if let Some(found) = &mut annotations {
        let may_go_on = found.ends_at_prose && puzzle.expected_steps().is_none();
        omissions.cut_short += usize::from(found.truncate(found.shared(problem, &line)) || may_go_on);
    }
    omissions.without_moves += usize::from(line.is_empty());

    let mut stated = Vec::from_iter(credits.author.as_ref().map(|author| ("Author", author.to_string())));
    stated.extend(stipulation::written(problem.goal, problem.side()).map(|value| (stipulation::TAG, value)));
    stated.push(("Result", result.map_or("*", |result| result.written(game)).into()));
    stated.push(("GameType", game.rules().pdn_game_type.into()));
    stated.extend([("SetUp", "1".into()), ("FEN", problem.fen())]);

    let noted = credits.notes.iter().map(|note| (note.to_string(), header::tag_of(note, line.len())));
    // Tags are sought only above the first `{`, since a line within a PDN comment may look like a tag too.
    let above_moves = remarks().take_while(|remark| !remark.contains('{') || tag_in(remark).is_some());
    let mut kept = Vec::from_iter(above_moves.filter_map(tag_in));
    let hidden_title = kept.extract_if(.., |(name, _)| credits.title.is_none() && name == "Event").next();
    let title =
        hidden_title.map_or_else(|| credits.title.as_ref().unwrap_or(&puzzle.name).to_string(), |tag| tag.1);
    let kept = kept
        .iter()
        .map(|(name, value)| (format!("{name}: {value}"), header::kept_tag(name, value, line.len())));
    let mut tags = vec![("Event".to_string(), title)];
    let (mut names, mut comments) =
        (HashSet::from_iter(stated.iter().map(|(name, _)| name.to_string())), String::new());
    for (text, tag) in noted.chain(kept) {
        let tag = tag.filter(|tag| names.insert(tag.name.clone()));
        if !tag.as_ref().is_some_and(|tag| tag.is_whole) {
            comments += &(braced(&text) + "\n");
        }
        tags.extend(tag.map(|tag| (tag.name, tag.value)));
    }
    tags.extend(stated.into_iter().map(|(name, value)| (name.into(), value)));

    let header: String =
        tags.iter().map(|(name, value)| format!("[{name} {}]\n", in_quotes(&on_one_line(value)))).collect();
    Ok(format!("{header}\n{comments}{}\n", move_text::write(problem, &line, annotations.as_ref())))
}
