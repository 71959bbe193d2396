//! The parts of the page that are the same for every collection. The script fills them in.

use maud::{Markup, PreEscaped, html};

use crate::picture::figure::UserText;

/// The elements in which the script's `Player` draws. The editors' panel uses them too.
const PLAYER: &str = include_str!("player.html");
const KEYS: [(&str, &str); 8] = [
    ("Tab, Enter", "reach and press any button"),
    ("a move's name", "make it; Enter completes a name"),
    ("← ↑ → ↓", "walk in a maze, or step through the solution"),
    ("Backspace", "undo"),
    ("Delete", "start again"),
    ("?  !", "hint, solution"),
    ("[  ]", "previous puzzle, next puzzle"),
    ("Esc", "all puzzles"),
];

pub(super) fn markup(title: &str) -> Markup {
    html! {
        noscript { p { "This page needs JavaScript to draw its puzzles." } }
        main #list hidden {
            h1 tabindex="-1" { (UserText(title)) }
            p #progress role="status" {}
            p.row { a #resume.button.main {} button #theme { "Dark or light" } button #reset {} }
            nav #files aria-label="Puzzles" {}
        }
        main #puzzle hidden {
            header {
                a #all.button href="#contents" aria-label="All puzzles" { "☰" }
                div { h1 #title tabindex="-1" {} p #place {} }
                button #explain aria-label="How to play, and the keys" { "?" }
                a #previous.button aria-label="Previous puzzle" { "‹" }
                a #next.button { "Next" }
            }
            div #words tabindex="0" role="group" aria-label="The task" {}
            (PreEscaped(PLAYER))
            section.keys aria-label="Keys" { (keys()) }
        }
        dialog #help aria-labelledby="how" {
            form method="dialog" { h2 #how { "How to play" } button { "Close" } }
            div #rules {}
            div #diagrams {}
            h3 { "Keys" }
            (keys())
        }
    }
}

fn keys() -> Markup {
    html! { dl { @for (keys, effect) in KEYS { dt { kbd { (keys) } } dd { (effect) } } } }
}
