//! Reads and checks a table of words.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Form, Words, pieces, say};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::{closest, listed, quoted};
use crate::text::sorting::SharedSort;
use crate::text::source::{Source, Span};

/// A file with more faults than this is not a table of words, and is read no further.
const MAX_FAULTS: usize = 20;
const MAX_FORMS: usize = 100;
const MAX_LINE_BYTES: usize = 1000;
/// The value of the form that is written without brackets.
const ANY: &str = "*";
/// How brackets name the sides, in any language.
const SIDES: [&str; 2] = ["white", "black"];

impl Words {
    /// Reads a publisher's table. The entries that it lacks are the English ones.
    pub fn read(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        if let Some(flaw) = source.flaw {
            return Err(vec![Diagnostic::of_flaw(source, flaw)]);
        }
        let (own, faults) = entries(source, Some(Self::english()));
        if !faults.is_empty() {
            return Err(faults);
        }
        let mut words = Self::english().clone();
        words.0.extend(own.0);
        // A form for a side is chosen by the name that fills the blank.
        let names = [say!(words, "side-white"), say!(words, "side-black")];
        for Form(value, _) in words.0.values_mut().flatten() {
            if let Some(side) = SIDES.iter().position(|side| side == value) {
                value.clone_from(&names[side]);
            }
        }
        Ok(words)
    }
}

/// A line such as `count-moves[*2, *3] = {n} хода`.
struct Entry<'a> {
    key: &'a str,
    values: Vec<String>,
    text: &'a str,
    span: Span,
}

/// The entries of `source`, and its faults. Keys and blanks must be those of the `original`, if there is one.
pub(super) fn entries(source: &Source, original: Option<&Words>) -> (Words, Vec<Diagnostic>) {
    let (mut found, mut faults, mut start) = (BTreeMap::<&str, (Span, Vec<Form>)>::new(), Vec::new(), 0);
    for line in source.text.split_inclusive(['\n', '\r']) {
        let (text, indent) = (line.trim(), line.len() - line.trim_start().len());
        let span = Span::new(start + indent, start + indent + text.len());
        start += line.len();
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        let added = Entry::read(text, span).and_then(|entry| {
            original.map_or(Ok(()), |original| entry.check(original))?;
            entry.add_to(&mut found.entry(entry.key).or_insert((span, Vec::new())).1)
        });
        faults.extend(added.err());
        if faults.len() == MAX_FAULTS {
            break;
        }
    }
    let (mut words, are_all_read) = (Words::default(), faults.is_empty());
    for (key, (span, mut forms)) in found {
        forms.sort_on(|Form(value, _)| (value.starts_with('*'), Reverse(value.len())));
        if are_all_read && forms.iter().all(|form| form.0 != ANY) {
            let message = format!("{} has no form for the values that its brackets leave out", quoted(key));
            faults.push(fault(span, message).help(format!("add a line `{key} = …`")));
        }
        words.0.insert(key.into(), forms);
    }
    (words, faults)
}

impl<'a> Entry<'a> {
    fn read(line: &'a str, span: Span) -> Result<Self, Diagnostic> {
        let (head, text) = match line.split_once('=').map(|(head, text)| (head.trim(), text.trim())) {
            _ if line.len() > MAX_LINE_BYTES => {
                return Err(fault(span, format!("this line has more than {MAX_LINE_BYTES} bytes")));
            }
            None => {
                return Err(fault(span, "this line has no `=`")
                    .help("an entry is one line, such as `side-white = Wit`"));
            }
            Some((_, "")) => {
                return Err(fault(span, "this entry has no text")
                    .help("delete the line to keep the English, or write `\"\"` for no words"));
            }
            Some((_, text)) if text.contains(" # ") => {
                return Err(fault(span, "a comment needs a line of its own"));
            }
            Some(parts) => parts,
        };
        let (key, values) =
            head.strip_suffix(']').and_then(|head| head.split_once('[')).unwrap_or((head, ANY));
        let values =
            values.split([',', ' ']).filter(|value| !value.is_empty()).map(str::to_lowercase).collect();
        let unquoted =
            text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).filter(|text| !text.contains('"'));
        Ok(Self { key: key.trim(), values, text: unquoted.unwrap_or(text), span })
    }

    fn check(&self, original: &Words) -> Result<(), Diagnostic> {
        let &Self { key, ref values, text, span } = self;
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
        let can_occur = |value: &str| {
            let is_number =
                value.strip_prefix('*').unwrap_or(value).chars().all(|digit| digit.is_ascii_digit());
            value == ANY
                || (is_number && known.contains("n"))
                || (SIDES.contains(&value) && known.contains("side"))
        };
        if let Some(value) = values.iter().find(|value| !can_occur(value)) {
            return Err(fault(span, format!("`{key}` can have no form for {}", quoted(value)))
                .help("an entry with `{n}` can have `[1]` or `[*2, *3]`, and one with `{side}` `[white]` or `[black]`"));
        }
        let is_code = |code: &str| {
            code.split('-').next().is_some_and(|first| (2..=3).contains(&first.len()))
                && code.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
        };
        let message = match pieces(text).filter_map(|piece| piece.1).find(|blank| !known.contains(blank)) {
            _ if key == "language" && !is_code(text) => {
                return Err(fault(span, "this is not the code of a language")
                    .help("write a code such as `nl` or `fr-CA`"));
            }
            Some(blank) => format!("there is no blank called {}", quoted(&format!("{{{blank}}}"))),
            None if pieces(text).any(|piece| piece.0.contains(['{', '}'])) => "a brace has no partner".into(),
            None => return Ok(()),
        };
        let blanks = listed(known.iter().map(|blank| format!("`{{{blank}}}`")), "and");
        Err(fault(span, message)
            .help(format!("`{key}` has {}", if known.is_empty() { "no blanks" } else { &blanks })))
    }

    fn add_to(&self, forms: &mut Vec<Form>) -> Result<(), Diagnostic> {
        for value in &self.values {
            if forms.iter().any(|form| form.0 == *value) {
                return Err(fault(self.span, format!("{} is given twice", quoted(self.key))));
            } else if forms.len() == MAX_FORMS {
                return Err(fault(
                    self.span,
                    format!("{} has more than {MAX_FORMS} forms", quoted(self.key)),
                ));
            }
            forms.push(Form(value.clone(), self.text.replace(char::is_control, " ")));
        }
        Ok(())
    }
}

fn fault(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadWords, span, message)
}
