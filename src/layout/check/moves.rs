//! Reads a layout's `move` statements.

use foldhash::{HashMap, HashMapExt};

use super::Keyword;
use super::cells::DeclaredCells;
use crate::diagnostic::{Code, Diagnostic};
use crate::layout::moves::{Cells, Moves, identity, inverse};
use crate::prose::quoted;
use crate::scene::{Content, Spot};
use crate::schema::notes::{Home, Role};
use crate::schema::{Checked, Context, Statement, Statements};
use crate::source::Span;
use crate::syntax::{Rule, Text, Token};

const MAX_MOVES: usize = 255;

/// Adds to `homes` where each move is declared.
pub fn read_moves(
    statements: &Statements,
    cells: &DeclaredCells,
    homes: &mut HashMap<Text, Home>,
    cx: &mut Context,
) -> Checked<Moves> {
    let shape = &cells.shape;
    let mut moves: Vec<(Text, Cells)> = Vec::new();
    let mut named_at: HashMap<Text, Span> = HashMap::new();
    let mut by_effect: HashMap<Cells, Token> = HashMap::new();
    cx.each(statements.all(Keyword::Move), |cx, statement| {
        let heading = statement.arguments.iter().take_while(|token| token.rule != Rule::cycle_open);
        let tokens: Vec<Token> = heading.copied().filter(|token| token.rule != Rule::slash).collect();
        let names = cx.each(&tokens, |cx, &token| claim_name(token, &mut named_at, cx));
        let sends = read_cycles(statement, cells, cx)?;
        let idle = sends == identity(shape.len());
        if idle {
            let message = format!("the move {} does nothing", quoted(&cx.value(tokens[0])));
            cx.report(
                Diagnostic::new(Code::IdleMove, tokens[0].span, message)
                    .help("a cycle needs two or more cells, as in `(a b c)`"),
            );
        }
        for ((name, &token), sends) in names?.into_iter().zip(&tokens).zip([sends.clone(), inverse(&sends)]) {
            let first = *by_effect.entry(sends.clone()).or_insert(token);
            if first != token && !idle {
                cx.report(same_move(token, first, first == tokens[0], cx));
            }
            let home = Home { source: cx.source.clone(), span: token.span, family: statements.header.start };
            if let Some(notes) = &mut cx.notes {
                let grid = shape.grid(|cell| Spot {
                    moved: usize::from(sends[cell]) != cell,
                    ..Content::Tile { text: shape.names[cell].clone(), colour: 0 }.into()
                });
                notes.mention(token.span, &*name, Role::Move(grid.into()), Some(home.clone()));
            }
            homes.insert(name.clone(), home);
            moves.push((name, sends));
        }
        Ok(())
    })?;
    Ok(Moves::new(shape.len(), moves))
}

fn claim_name(token: Token, named_at: &mut HashMap<Text, Span>, cx: &mut Context) -> Checked<Text> {
    let name = cx.value(token);
    let first = *named_at.entry(name.clone()).or_insert(token.span);
    if first != token.span {
        let diagnostic = Diagnostic::new(
            Code::DuplicateName,
            token.span,
            format!("two moves are called {}", quoted(&name)),
        );
        return cx.fail(diagnostic.related(first, "the first is here"));
    }
    if named_at.len() == MAX_MOVES + 1 {
        let message = format!("a layout has at most {MAX_MOVES} moves, inverses included");
        return cx.fail(Diagnostic::new(Code::OverLimit, token.span, message));
    }
    Ok(name)
}

fn read_cycles(statement: &Statement, cells: &DeclaredCells, cx: &mut Context) -> Checked<Cells> {
    let cycles = || {
        statement
            .arguments
            .split(|token| token.rule == Rule::cycle_open)
            .skip(1)
            .map(|cycle| &cycle[..cycle.len() - 1])
    };
    let moved = cells.distinct_cells(cycles().flatten().copied(), "move", cx)?;
    let (mut sends, mut rest) = (identity(cells.shape.len()), &moved[..]);
    for length in cycles().map(<[Token]>::len) {
        let cycle;
        (cycle, rest) = rest.split_at(length);
        for (place, &cell) in cycle.iter().enumerate() {
            sends[usize::from(cell)] = cycle[(place + 1) % length];
        }
    }
    Ok(sends)
}

fn same_move(token: Token, first: Token, own_inverse: bool, cx: &Context) -> Diagnostic {
    let (name, other) = (quoted(&cx.value(token)), quoted(&cx.value(first)));
    let diagnostic =
        Diagnostic::new(Code::SameMove, token.span, format!("the move {name} does the same as {other}"));
    if own_inverse {
        let tail = Span { start: first.span.end, end: token.span.end };
        diagnostic.help(format!("{other} undoes itself, so it needs no inverse")).fix(
            "Remove the inverse",
            tail,
            "",
        )
    } else {
        diagnostic
            .related(first.span, "declared here")
            .help("each solution that uses it is counted once for each name")
    }
}
