//! Dates as PDN 3.0 writes them: `YYYY.MM.DD`, with `?` for what is unknown.

use crate::syntax::is_number;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Date {
    /// The date as `YYYY.MM.DD`.
    pub standard: String,
    /// Whether `standard` keeps all the information of the text that was read.
    pub is_whole: bool,
}

/// Reads a date in any common form. An ambiguous month and day are left unknown. `None` if not even the year is
/// clear.
pub(super) fn read(text: &str) -> Option<Date> {
    let fields: Vec<&str> = text.split(['.', '-', '/', ',', ' ']).filter(|field| !field.is_empty()).collect();
    let is_year = |field: &str| field == "????" || (field.len() == 4 && is_number(field));
    let (year, rest, is_year_first) = match fields[..] {
        [year, ref rest @ ..] if is_year(year) => (year, rest, true),
        [ref rest @ .., year] if is_year(year) => (year, rest, false),
        _ => return None,
    };
    // `2007/08` is a season, not August 2007.
    let is_season =
        |end: &str| year.parse::<u32>().is_ok_and(|year| end == format!("{:02}", (year + 1) % 100));
    let in_order = |month, day| {
        let month = read_month(month)?;
        Some(format!("{month}.{}", part(day, days_in(&month, year))?))
    };
    let month_and_day = match *rest {
        [] => in_order("??", "??"),
        [end] if is_year_first && !text.contains('.') && is_season(end) => None,
        [month] => in_order(month, "??"),
        [month, day] if is_year_first => in_order(month, day),
        [first, second] => match (in_order(first, second), in_order(second, first)) {
            (Some(one), Some(other)) if one != other => None,
            (one, other) => one.or(other),
        },
        _ => return None,
    };
    let is_whole = month_and_day.is_some();
    let is_clear = is_whole || rest.iter().all(|field| part(field, 99).is_some());
    let standard = format!("{year}.{}", month_and_day.as_deref().unwrap_or("??.??"));
    is_clear.then_some(Date { standard, is_whole })
}

fn read_month(field: &str) -> Option<String> {
    let name = field.to_lowercase();
    let named = MONTHS.iter().position(|month| name.len() >= 3 && month.starts_with(&name));
    named.map(|index| format!("{:02}", index + 1)).or_else(|| part(field, 12))
}

/// The number of days in a month. If the month or the year is unknown, it is the most that is possible.
fn days_in(month: &str, year: &str) -> u32 {
    let is_leap = |year: u32| year.is_multiple_of(if year.is_multiple_of(100) { 400 } else { 4 });
    match month {
        "02" => 28 + u32::from(year.parse().ok().is_none_or(is_leap)),
        "04" | "06" | "09" | "11" => 30,
        _ => 31,
    }
}

/// Writes a month or a day as two digits, or as `??` if it is unknown. `None` unless it is a number up to `most`.
fn part(field: &str, most: u32) -> Option<String> {
    if matches!(field, "?" | "??" | "0" | "00") {
        return Some("??".into());
    }
    let number = field.parse::<u32>().ok().filter(|&number| number <= most && field.len() <= 2)?;
    Some(format!("{number:02}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_never_guessed() {
        for (text, standard, is_whole) in [
            ("1996.12.28", "1996.12.28", true),
            ("????.??.05", "????.??.05", true),
            ("1950.", "1950.??.??", true),
            ("2003-1-9", "2003.01.09", true),
            ("1999-??-??", "1999.??.??", true),
            ("1999.00.00", "1999.??.??", true),
            ("4/1977", "1977.04.??", true),
            ("25.12.1999", "1999.12.25", true),
            ("12/25/1999", "1999.12.25", true),
            ("2.2.1999", "1999.02.02", true),
            ("3 April 1999", "1999.04.03", true),
            ("Oct 3, 1999", "1999.10.03", true),
            ("01.02.2003", "2003.??.??", false),
            ("2003.13.45", "2003.??.??", false),
            ("1900.02.29", "1900.??.??", false),
            ("2000.02.29", "2000.02.29", true),
            ("2007/08", "2007.??.??", false),
        ] {
            assert_eq!(read(text), Some(Date { standard: standard.into(), is_whole }), "{text}");
        }
        for text in ["", "2007/2008", "01.02.03", "before 1950", "19??", "2003.01.02 - 2003.01.09"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
