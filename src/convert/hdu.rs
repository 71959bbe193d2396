//! HDU 1560, DNA sequence: the number of cases, then for each the number of strands and the strands.

use super::fields::fields;
use super::{Imported, model_of, unfit};
use crate::document::Puzzle;
use crate::kinds::sequence::{self, MAX_LENGTH, MAX_STRANDS, Sequence};
use crate::model::{PathQuery, Query, Task, Verdict};
use crate::runtime::{Cancel, Stop};
use crate::session::Session;
use crate::syntax::{Text, normalized, spell_all};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::{counted, quoted};
use crate::text::source::{Source, Span};

/// The judge's limits on the strands of a case, and on their length. Larger cases are read, but not exported.
const JUDGED_STRANDS: usize = 8;
const JUDGED_LENGTH: usize = 5;

pub type Case = Vec<Text>;

/// Returns the cases before the first malformed one, and the first fault, if there is one.
pub fn read(source: &Source) -> (Vec<Case>, Option<Diagnostic>) {
    let mut cases = Vec::new();
    let fault = source
        .flaw
        .map(|flaw| Diagnostic::of_flaw(source, flaw))
        .or_else(|| read_into(source, &mut cases).err());
    (cases, fault)
}

fn read_into(source: &Source, cases: &mut Vec<Case>) -> Result<(), Diagnostic> {
    let mut fields = super::lines(source).flat_map(|line| fields(source, line));
    let fault = |span, message: String| Diagnostic::new(Code::BadCase, span, message);
    let number = |span: Span, what: &str| {
        let found = source.slice(span);
        found
            .parse::<usize>()
            .map_err(|_| fault(span, format!("expected the number of {what}, found {}", quoted(found))))
    };
    let Some(heading) = fields.next() else { return Ok(()) };
    let promised = number(heading, "cases")?;
    while cases.len() < promised {
        let too_few = || {
            fault(heading, format!("{promised} cases are promised, but the input ends after {}", cases.len()))
        };
        let start = fields.next().ok_or_else(too_few)?;
        let size = number(start, "strands")?;
        if !(1..=MAX_STRANDS).contains(&size) {
            return Err(fault(start, format!("a case has from 1 to {MAX_STRANDS} strands, not {size}")));
        }
        let strand = |done: usize| {
            let is_number = |span: &Span| source.slice(*span).bytes().all(|byte| byte.is_ascii_digit());
            let short =
                || fault(start, format!("this case promises {}, but has {done}", counted(size, "strand")));
            let span = fields.next().filter(|span| !is_number(span)).ok_or_else(short)?;
            let strand = normalized(source.slice(span));
            if strand.chars().count() > MAX_LENGTH || !strand.chars().all(char::is_alphabetic) {
                return Err(fault(
                    span,
                    format!("a strand is up to {MAX_LENGTH} letters, not {}", quoted(&strand)),
                ));
            }
            Ok(strand)
        };
        cases.push((0..size).map(strand).collect::<Result<_, _>>()?);
    }
    match fields.next() {
        Some(extra) => Err(fault(extra, "the input goes on after its last case".into())
            .related(heading, format!("it promises {promised}"))),
        None => Ok(()),
    }
}

/// Solves the cases. Returns exactly the output that the judge expects, as chunks to be written in order.
pub fn answer(cases: &[Case], session: &Session) -> Result<Vec<Vec<u8>>, Stop> {
    let (models, cancel): (Vec<_>, _) =
        (cases.iter().map(|strands| Sequence::new(strands)).collect(), &Cancel::default());
    let tasks: Vec<Task> =
        models.iter().map(|model| Task { model, query: &Query::Path(PathQuery::FIRST), cancel }).collect();
    let line = |verdict| match verdict {
        Verdict::Solved(answer) => Ok(format!("{}\n", answer.steps().len()).into_bytes()),
        Verdict::GaveUp(bound) => Err(bound.stop),
        Verdict::Unsolvable(_) => unreachable!("the strands one after another are a solution"),
    };
    session.solve_all(&tasks, &|| {}).into_iter().map(|outcome| line(outcome.verdict)).collect()
}

pub fn import(source: &Source) -> Imported {
    Imported::of_cases(source, sequence::KIND.keyword, read, |strands, draft| {
        draft.line(format_args!("strands {{ {} }}", spell_all(strands)));
    })
}

/// Writes a puzzle as one case of the judge's input.
pub fn export(puzzle: &Puzzle) -> Result<String, Diagnostic> {
    let strands: Vec<Text> = model_of::<Sequence>(puzzle, "`sequence` puzzles")?.strands().collect();
    let excess = strand_count_fault(strands.len()).map(|excess| format!("it has {excess}"));
    match excess.or_else(|| strands.iter().find_map(|strand| strand_fault(strand))) {
        Some(reason) => Err(unfit(puzzle, &reason)),
        None => Ok(format!("{}\n{}\n", strands.len(), strands.join("\n"))),
    }
}

/// The reason why the judge would refuse a case of `count` strands, if it would.
pub(crate) fn strand_count_fault(count: usize) -> Option<String> {
    (count > JUDGED_STRANDS).then(|| format!("{count} strands, and the judge allows {JUDGED_STRANDS}"))
}

/// The reason why the judge would refuse this strand, if it would.
pub(crate) fn strand_fault(strand: &str) -> Option<String> {
    let (name, length) = (quoted(strand), strand.len());
    if !strand.chars().all(|letter| "ACGT".contains(letter)) {
        return Some(format!("the judge's letters are A, C, G and T, but it has {name}"));
    }
    (!(1..=JUDGED_LENGTH).contains(&length))
        .then(|| format!("{name} has {length} letters, and the judge allows 1 to {JUDGED_LENGTH}"))
}

pub fn input_of(cases: &[String]) -> String {
    format!("{}\n{}", cases.len(), cases.concat())
}
