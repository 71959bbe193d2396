//! Reads and checks a table of words.

use std::collections::{BTreeMap, BTreeSet};

use super::{Form, Words, pieces};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::{closest, listed, quoted};
use crate::text::source::{Source, Span};

/// A file with more faults than this is not a table of words, and is read no further.
const MAX_FAULTS: usize = 20;
/// The most forms of an entry, and the most bytes of a line.
const MAX_FORMS: usize = 50;
const MAX_BYTES: usize = 1000;

impl Words {
    /// Reads a publisher's table. The entries that it lacks are the English ones.
    pub fn read(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        if let Some(flaw) = source.flaw {
            return Err(vec![Diagnostic::of_flaw(source, flaw)]);
        }
        let (own, faults) = entries(source, Some(Self::english()));
        let mut words = Self::english().clone();
        words.0.extend(own.0);
        if faults.is_empty() { Ok(words) } else { Err(faults) }
    }
}

/// The entries of `source`, and its faults. Keys and blanks must be those of the `original`, if there is one.
pub(super) fn entries(source: &Source, original: Option<&Words>) -> (Words, Vec<Diagnostic>) {
    let (mut found, mut faults, mut start) = (BTreeMap::<&str, (Span, Vec<Form>)>::new(), Vec::new(), 0);
    for line in source.text.split_inclusive('\n') {
        let (text, indent) = (line.trim(), line.len() - line.trim_start().len());
        let span = Span::new(start + indent, start + indent + text.len());
        start += line.len();
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        let added = split(text, span).and_then(|(key, form)| {
            original.map_or(Ok(()), |original| check(key, &form, original, span))?;
            let (_, forms) = found.entry(key).or_insert((span, Vec::new()));
            if forms.iter().any(|other| other.0 == form.0) {
                return Err(fault(span, format!("{} is given twice", quoted(key))));
            } else if forms.len() == MAX_FORMS {
                return Err(fault(span, format!("{} has more than {MAX_FORMS} forms", quoted(key))));
            }
            forms.push(form);
            Ok(())
        });
        faults.extend(added.err());
        if faults.len() == MAX_FAULTS {
            break;
        }
    }
    let (mut words, are_all_read) = (Words::default(), faults.is_empty());
    for (key, (span, mut forms)) in found {
        forms.sort_by_key(|form| form.0.is_empty());
        if are_all_read && forms.iter().all(|form| !form.0.is_empty()) {
            let message = format!("{} has no form for the values that its brackets leave out", quoted(key));
            faults.push(fault(span, message).help(format!("add a line `{key} = …`")));
        }
        words.0.insert(key.into(), forms);
    }
    (words, faults)
}

/// Splits a line such as `count-moves[1] = {n} move`.
fn split(line: &str, span: Span) -> Result<(&str, Form), Diagnostic> {
    let Some((head, text)) = line.split_once('=') else {
        return Err(
            fault(span, "this line has no `=`").help("an entry is one line, such as `side-white = Wit`")
        );
    };
    if line.len() > MAX_BYTES {
        return Err(fault(span, format!("this line has more than {MAX_BYTES} bytes")));
    }
    let (key, values) = match head.trim().strip_suffix(']').and_then(|head| head.split_once('[')) {
        Some((key, values)) => (key, values.split(',').map(|value| value.trim().into()).collect()),
        None => (head, Vec::new()),
    };
    Ok((key.trim(), Form(values, text.trim().replace(char::is_control, " "))))
}

fn check(key: &str, Form(values, text): &Form, original: &Words, span: Span) -> Result<(), Diagnostic> {
    let Some(forms) = original.0.get(key) else {
        let help = match closest(key, original.0.keys().map(String::as_str)) {
            Some(key) => format!("did you mean `{key}`?"),
            None => "`puz new words` prints them all".into(),
        };
        return Err(fault(span, format!("there is no entry called {}", quoted(key))).help(help));
    };
    let mut known =
        BTreeSet::from_iter(forms.iter().flat_map(|form| pieces(&form.1)).filter_map(|piece| piece.1));
    known.extend((forms.len() > 1).then_some("n"));
    let has = match listed(known.iter().map(|blank| format!("`{{{blank}}}`")), "and") {
        none if none.is_empty() => format!("`{key}` has no blanks"),
        blanks => format!("`{key}` has {blanks}"),
    };
    let unknown = pieces(text).filter_map(|piece| piece.1).find(|blank| !known.contains(blank));
    let message = match unknown {
        Some(blank) => format!("there is no blank called {}", quoted(&format!("{{{blank}}}"))),
        None if pieces(text).any(|piece| piece.0.contains(['{', '}'])) => "a brace has no partner".into(),
        None if !values.is_empty() && !known.contains("n") && !known.contains("side") => {
            "only an entry with `{n}` or `{side}` can have forms in brackets".into()
        }
        None => return Ok(()),
    };
    Err(fault(span, message).help(has))
}

fn fault(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadWords, span, message)
}
