//! Finds the header of a list of edges, and from it the columns that matter.

use foldhash::HashSet;

use super::lines::Line;
use crate::convert::fault;
use crate::syntax::is_number;
use crate::text::diagnostic::Diagnostic;
use crate::text::prose::{listed, quoted};

// The usual headings, in lower case and without their spaces and punctuation.
const STARTS: &str =
    "from source src start origin tail u node1 nodea city1 citya fromnode fromcity startnode";
const ENDS: &str = "to target dst dest destination end head v node2 nodeb city2 cityb tonode tocity endnode";
const COSTS: &str = "cost weight distance dist length km";
const DIRECTIONS: &str = "type directed oneway";
/// Columns of numbers that are no costs. The first has an empty heading.
const OTHER_NUMBERS: &str = " id edgeid no nr number index row key h heuristic estimate";

pub(super) struct Columns {
    pub ends: [usize; 2],
    pub cost: Option<usize>,
    /// The column that says whether each edge is one-way.
    pub direction: Option<usize>,
    /// The headings, if they have named these columns. A line may then have any others.
    pub headings: Option<Vec<String>>,
}

/// Removes the first line if it is no edge, and returns the columns of the others. The `route_ends` are nodes.
pub(super) fn take(lines: &mut Vec<Line>, route_ends: [&str; 2]) -> Result<Columns, Diagnostic> {
    let has_costs = lines.iter().any(|line| line.cells.len() > 2);
    let mut columns = Columns { ends: [0, 1], cost: has_costs.then_some(2), direction: None, headings: None };
    let [first @ Line { cells, is_one_way: None, .. }, rest @ ..] = &lines[..] else { return Ok(columns) };
    let known = HashSet::from_iter(rest.iter().flat_map(|line| &line.cells));
    let is_word = |cell: &String| {
        !known.contains(cell) && !route_ends.contains(&&**cell) && cell.parse::<f64>().is_err()
    };
    let headed = |usual| cells.iter().position(|cell| is_among(usual, cell) && is_word(cell));
    let counts_the_edges = |count: &String| !rest.is_empty() && *count == rest.len().to_string();
    match (headed(STARTS), headed(ENDS), &cells[..]) {
        (Some(from), Some(to), _) => {
            let direction = headed(DIRECTIONS);
            let cost = headed(COSTS).map_or_else(
                || only_numbers(first, rest, [Some(from), Some(to), direction]),
                |cost| Ok(Some(cost)),
            )?;
            columns = Columns { ends: [from, to], cost, direction, headings: Some(cells.clone()) };
        }
        (.., [id, _, _]) if is_among(OTHER_NUMBERS, id) && cells.iter().all(is_word) => {
            columns = Columns { ends: [1, 2], cost: None, direction: None, headings: Some(cells.clone()) };
        }
        // If this were an edge, it would be joined to no other, and no route could use it.
        (.., [_, _] | [_, _, _]) if !rest.is_empty() && cells.iter().all(is_word) => {}
        // This is the size of a matrix in the Matrix Market format.
        (.., [rows, width, count]) if rows == width && counts_the_edges(count) => {
            columns.cost = rest.iter().any(|line| line.cells.len() > 2).then_some(2);
        }
        (.., [nodes, count]) if is_number(nodes) && counts_the_edges(count) && has_costs => {}
        (.., [nodes, count])
            if counts_the_edges(count) && nodes.parse().is_ok_and(|nodes: usize| nodes >= known.len()) =>
        {
            return Err(fault(
                first.span,
                "this line could be an edge, or the numbers of nodes and of edges",
            )
            .help("delete it if it is no edge, and otherwise put the line `from to` above it"));
        }
        _ => return Ok(columns),
    }
    lines.remove(0);
    Ok(columns)
}

fn is_among(usual: &str, heading: &str) -> bool {
    let heading = heading.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    usual.split(' ').any(|word| word == heading)
}

/// The only column of numbers that could be the costs, if there is any. The columns in `taken` cannot.
fn only_numbers(
    header: &Line,
    rest: &[Line],
    taken: [Option<usize>; 3],
) -> Result<Option<usize>, Diagnostic> {
    let first_cells = rest.first().map_or(&[][..], |line| &line.cells);
    let may_be_costs = |&(column, (heading, cell)): &(usize, (&String, &String))| {
        cell.starts_with(|c: char| c.is_ascii_digit())
            && !taken.contains(&Some(column))
            && !is_among(OTHER_NUMBERS, heading)
    };
    match Vec::from_iter(header.cells.iter().zip(first_cells).enumerate().filter(may_be_costs))[..] {
        [] => Ok(None),
        [(only, _)] => Ok(Some(only)),
        ref several => {
            let headings = listed(several.iter().map(|(_, (heading, _))| quoted(heading)), "or");
            Err(fault(header.span, format!("the costs could be in {headings}"))
                .help("head their column `cost`"))
        }
    }
}
