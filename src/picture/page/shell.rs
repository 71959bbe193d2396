//! The parts of the page that are the same for every collection. The script fills them in.

use maud::{Markup, PreEscaped, html};

use crate::picture::figure::UserText;
use crate::text::words::{Words, say};

/// The elements in which the script's `Player` draws. The editors' panel uses them too.
const PLAYER: &str = include_str!("player.html");
/// Keys, each with the entry that says what they do. The keys of a move have no fixed names.
const KEYS: [(Option<&str>, &str); 8] = [
    (Some("Tab, Enter"), "page-keys-buttons"),
    (None, "page-keys-move"),
    (Some("← ↑ → ↓"), "page-keys-arrows"),
    (Some("Backspace, Ctrl+Z"), "page-keys-undo"),
    (Some("Delete"), "page-keys-restart"),
    (Some("?  !"), "page-keys-help"),
    (Some("[  ]"), "page-keys-neighbours"),
    (Some("Esc"), "page-keys-list"),
];

// The icons, as SVG paths in a square of 24 units.
const LIST: &str = "M4 6h16M4 12h16M4 18h16";
const LINK: &str =
    "m9.5 14.5 5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11";
const QUESTION: &str = "M8 8.5a4 4 0 1 1 6 3.5c-1.3.8-2 1.5-2 3M12 19v.1";
const BACK: &str = "m15 5-7 7 7 7";
const THEME: &str = "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5";

pub(super) fn markup(title: &str, has_solutions: bool, words: &Words) -> Markup {
    let text = &|key: &str| say!(words, key);
    let keys = &keys(has_solutions, text);
    html! {
        noscript { p { (text("page-needs-script")) } }
        main #list hidden { (list(title, text)) }
        main #puzzle hidden { (puzzle(keys, text)) }
        (dialog("help", &text("page-help"), &text("page-close"), &html! {
            div #rules {}
            div #diagrams {}
            div #about {}
            h3 { (text("page-keys")) }
            (keys)
        }))
        (dialog("confirm", &text("page-reset-question"), &text("page-cancel"), &html! {
            p #losses {}
            button #erase.main { (text("page-reset-confirm")) }
        }))
        (dialog("copy", &text("page-copy"), &text("page-close"), &html! {
            input #address readonly aria-label=(text("page-address"));
        }))
    }
}

/// Gives the text of an entry that has no blanks.
type Lookup<'a> = &'a dyn Fn(&str) -> String;

fn list(title: &str, text: Lookup) -> Markup {
    let theme = text("page-theme");
    html! {
        p #lost.note role="alert" {}
        header {
            h1 { (UserText(title)) }
            button #theme.bare aria-label=(theme) title=(theme) { (icon(THEME)) }
        }
        div #introduction {}
        div #overview {
            p #progress role="status" {}
            a #resume.button.main {}
        }
        nav #files aria-label=(text("page-puzzles")) {}
        footer {
            button #reset { (text("page-reset")) }
            button #restore hidden { (text("page-restore")) }
        }
    }
}

fn puzzle(keys: &Markup, text: Lookup) -> Markup {
    let [all, share, help, previous] = ["page-all", "page-share", "page-help", "page-previous"].map(text);
    html! {
        header {
            a #all.button.bare href="#contents" aria-label=(all) title=(all) { (icon(LIST)) }
            div { h1 #title tabindex="-1" {} p #place {} }
            button #share.bare aria-label=(share) title=(share) { (icon(LINK)) }
            button #explain.bare aria-label=(help) title=(help) { (icon(QUESTION)) }
            a #previous.button aria-label=(previous) title=(previous) { (icon(BACK)) }
            a #next.button { (text("page-next")) }
            p #copied role="status" {}
        }
        div #words tabindex="0" role="group" aria-label=(text("page-task")) {}
        (PreEscaped(PLAYER))
        section.keys aria-label=(text("page-keys")) { (keys) }
    }
}

/// A hidden dialog for `script/dialog.js` to open. `dismiss` is the label of the button that closes it.
fn dialog(id: &str, heading: &str, dismiss: &str, body: &Markup) -> Markup {
    html! {
        div.veil id=(id) hidden {
            div role="dialog" aria-modal="true" aria-label=(heading) tabindex="-1" {
                div.top { h2 { (heading) } button.dismiss { (dismiss) } }
                (body)
            }
        }
    }
}

fn icon(path: &str) -> Markup {
    html! { svg.icon viewBox="0 0 24 24" aria-hidden="true" { path d=(path) {} } }
}

fn keys(has_solutions: bool, text: Lookup) -> Markup {
    let name = |keys: Option<&str>| keys.map_or_else(|| text("page-keys-move-name"), String::from);
    let offered = KEYS.into_iter().filter(|&(_, effect)| has_solutions || effect != "page-keys-help");
    html! { dl { @for (keys, effect) in offered { dt { kbd { (name(keys)) } } dd { (text(effect)) } } } }
}
