//! The parts of the page that are the same for every collection. The script fills them in.

use maud::{Markup, PreEscaped, html};

use crate::picture::figure::UserText;

/// The elements in which the script's `Player` draws. The editors' panel uses them too.
const PLAYER: &str = include_str!("player.html");
const KEYS: [(&str, &str); 8] = [
    ("Tab, Enter", "reach and press any button"),
    ("a move's name", "make it; Enter ends a name"),
    ("← ↑ → ↓", "walk in a maze, slide a piece, step through the solution, or move in the list"),
    ("Backspace, Ctrl+Z", "undo"),
    ("Delete", "restart"),
    ("?  !", "hint, solution"),
    ("[  ]", "previous puzzle, next puzzle"),
    ("Esc", "all puzzles"),
];

// The icons, as SVG paths in a square of 24 units.
const LIST: &str = "M4 6h16M4 12h16M4 18h16";
const LINK: &str =
    "m9.5 14.5 5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11";
const QUESTION: &str = "M8 8.5a4 4 0 1 1 6 3.5c-1.3.8-2 1.5-2 3M12 19v.1";
const BACK: &str = "m15 5-7 7 7 7";
const THEME: &str = "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5";

pub(super) fn markup(title: &str) -> Markup {
    html! {
        noscript { p { "This page needs JavaScript to draw its puzzles." } }
        main #list hidden { (list(title)) }
        main #puzzle hidden { (puzzle()) }
        (dialog("help", "How to play", "Close", &html! {
            div #rules {}
            div #diagrams {}
            div #about {}
            h3 { "Keys" }
            (keys())
        }))
        (dialog("confirm", "Reset your progress?", "Cancel", &html! {
            p #losses {}
            button #erase.main { "Reset" }
        }))
        (dialog("copy", "Copy this link", "Close", &html! {
            input #address readonly aria-label="The link to this puzzle";
        }))
    }
}

fn list(title: &str) -> Markup {
    html! {
        p #lost.note role="alert" {}
        header {
            h1 { (UserText(title)) }
            button #theme.bare aria-label="Dark or light" title="Dark or light" { (icon(THEME)) }
        }
        div #introduction {}
        div #overview {
            p #progress role="status" {}
            a #resume.button.main {}
        }
        nav #files aria-label="Puzzles" {}
        footer {
            button #reset { "Reset progress" }
            button #restore hidden { "Undo the reset" }
        }
    }
}

fn puzzle() -> Markup {
    html! {
        header {
            a #all.button.bare href="#contents" aria-label="All puzzles" title="All puzzles" { (icon(LIST)) }
            div { h1 #title tabindex="-1" {} p #place {} }
            button #share.bare aria-label="Copy the link" title="Copy the link" { (icon(LINK)) }
            button #explain.bare aria-label="How to play" title="How to play" { (icon(QUESTION)) }
            a #previous.button aria-label="Previous puzzle" title="Previous puzzle" { (icon(BACK)) }
            a #next.button { "Next" }
            p #copied role="status" {}
        }
        div #words tabindex="0" role="group" aria-label="The task" {}
        (PreEscaped(PLAYER))
        section.keys aria-label="Keys" { (keys()) }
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

fn keys() -> Markup {
    html! { dl { @for (keys, effect) in KEYS { dt { kbd { (keys) } } dd { (effect) } } } }
}
