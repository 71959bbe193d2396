//! Recognises what a column holds from the words of its heading.

use crate::syntax::is_number;

/// Words that head a column of answers, in the languages of some common form tools.
const ANSWERS: &str = "answer answers question q attempt response solution moves steps route path order \
    respuesta solución réponse antwort lösung antwoord oplossing risposta soluzione resposta solução ответ решение";
/// Words that head a column of people's names.
const NAMES: &str = "name surname label student pupil learner solver player team \
    nombre apellido apellidos alumno estudiante nom prénom élève étudiant vorname nachname schüler naam leerling \
    nome cognome aluno имя фамилия фио ученик";
/// Words that head a column which can label the rows if there is no column of names.
const IDENTIFIERS: &str = "id username user email e-mail mail";
const TIMES: &str = "timestamp time date submitted horodateur zeitstempel fecha datum дата";
/// Words that mark a column of answers as the teacher's key.
const KEYS: &str = "correct right key model expected";
/// Words that may appear in any heading without changing its meaning.
const QUALIFIERS: &str = "your my the first last full given family address number no start completion";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    Answer,
    /// The teacher's correct answer.
    Key,
    Name,
    Identifier,
    Time,
}

impl Heading {
    /// What `cell` says its column holds, if the whole cell is a usual heading such as `Student name` or `Answer 2`. A
    /// row's label, such as `Student 2`, is not a heading.
    pub(super) fn of(cell: &str) -> Option<Self> {
        let cell = cell.to_lowercase();
        let mut named = Vec::new();
        for word in words(&cell).filter(|word| !is_number(word) && !has(QUALIFIERS, word)) {
            named.push(Self::of_word(word)?);
        }
        let heading = match named[..] {
            // "Correct" alone may be a remark on an attempt.
            [] | [Self::Key] => return None,
            _ if named.contains(&Self::Key) => Self::Key,
            [.., last] => last,
        };
        let is_a_label = !matches!(heading, Self::Answer | Self::Key) && words(&cell).any(is_number);
        // "No answer" is what a student writes, and is not a heading.
        (!is_a_label && words(&cell).next() != Some("no")).then_some(heading)
    }

    /// Whether `cell`, which is known to be a heading, has any word for this sort of column, as "What is your answer?"
    /// has.
    pub(crate) fn is_mentioned_in(self, cell: &str) -> bool {
        words(&cell.to_lowercase()).any(|word| Self::of_word(word) == Some(self))
    }

    fn of_word(word: &str) -> Option<Self> {
        let word = if word.trim_end_matches(|c: char| c.is_ascii_digit()) == "q" { "q" } else { word };
        let lists = [
            (ANSWERS, Self::Answer),
            (NAMES, Self::Name),
            (IDENTIFIERS, Self::Identifier),
            (TIMES, Self::Time),
            (KEYS, Self::Key),
        ];
        lists.into_iter().find(|(list, _)| has(list, word)).map(|(_, heading)| heading)
    }
}

fn words(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty())
}

fn has(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}
