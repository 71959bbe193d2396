use super::*;

fn read(text: &str) -> Result<Words, Vec<String>> {
    let words = Words::read(&Source::new("words.txt", None, text));
    words.map_err(|faults| faults.iter().map(|fault| fault.message.clone()).collect())
}

#[test]
fn the_english_table_is_a_valid_replacement_for_itself() {
    assert_eq!(read(ENGLISH).err(), None);
}

#[test]
fn the_most_particular_form_that_fits_is_taken() {
    let table = "count-moves = {n} ходов\ncount-moves [*1] = {n} ход\ncount-moves[*11 *12] = {n} ходов\n\
                 count-moves[*2,*3,*4] = {n} хода\nplay-your-side[White] = Вы играете белыми.\nplay-your-side = ?\n\
                 side-white = \"Белые\"";
    let words = read(table).unwrap();
    let counts = [1, 2, 5, 11, 12, 21, 104].map(|n| words.counted(n, "count-moves")).join(", ");
    assert_eq!(counts, "1 ход, 2 хода, 5 ходов, 11 ходов, 12 ходов, 21 ход, 104 хода");
    assert_eq!(say!(words, "play-your-side", side = "Белые"), "Вы играете белыми.");
    assert_eq!(words.counted(1, "count-letters"), "1 letter");
}

#[test]
fn a_value_that_looks_like_a_blank_stays_as_it_is() {
    let task = say!(Words::english(), "task-route", start = "{targets}", targets = "B");
    assert_eq!(task, "Find the cheapest route from {targets} to B.");
}

#[test]
fn lists_and_numbers_follow_the_table() {
    let words = read("list-or = {first} of {last}\rlist-and = {first} en {last}\r\nthousands = {high}.{low}")
        .unwrap();
    assert_eq!(words.listed(["a", "b", "c"], "list-or"), "a, b of c");
    assert_eq!(words.grouped(1_234_567), "1.234.567");
}

#[test]
fn each_fault_is_named() {
    for (table, message) in [
        ("side-white Wit", "this line has no `=`"),
        ("side-wite = Wit", "there is no entry called `side-wite`"),
        ("task-win = {kant} wint", "there is no blank called `{kant}`"),
        ("task-win = {side wint", "a brace has no partner"),
        ("side-white = Wit\nside-white = Wit", "`side-white` is given twice"),
        ("side-white[1] = Wit", "`side-white` can have no form for `1`"),
        ("count-moves[2-4] = {n} хода", "`count-moves` can have no form for `2-4`"),
        ("task-win[Zwart] = Zwart wint", "`task-win` can have no form for `zwart`"),
        ("side-white =", "this entry has no text"),
        ("side-white = Wit # white", "a comment needs a line of its own"),
        ("language = Nederlands", "this is not the code of a language"),
        ("count-moves[1] = een zet", "`count-moves` has no form for the values that its brackets leave out"),
    ] {
        assert_eq!(read(table).err(), Some(vec![message.into()]), "{table}");
    }
}
