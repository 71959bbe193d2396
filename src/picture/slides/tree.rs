//! Draws the first nodes of a search tree, as many as stay legible on a slide.
//!
//! The tree grows either down or across the slide, whichever lets it be larger. So positions are given as *onward*,
//! from one level of the tree to the next, and *sideways*, along a level.

use std::collections::BTreeMap;
use std::ops::Range;

use maud::{Markup, html};

use super::percent_to_fill;
use crate::model::{Algorithm, Run};
use crate::picture::TooLarge;
use crate::picture::figure::{
    ACCENT, BADGE_RADIUS, FAINT_INK, Figure, INK, PAPER, Point, TAKEN_COLOUR, badge, centred, label,
    text_width, translation,
};
use crate::search::{Fate, Label, Node, Taken};

const NAME_SIZE: i32 = 15;
const VALUE_SIZE: i32 = 13;
/// The height of a node's box, without any board.
const HEIGHT: i32 = 42;
/// The gaps between neighbours on one level, and between levels.
const GAP: Point = (16, 30);
/// The smallest scale at which the tree can be read from the back of a room.
const MIN_PERCENT: i32 = 70;
/// The most nodes that a tree shows as taken.
const MAX_TAKEN: usize = 150;
/// The most children that a node may have. More would not fit on a slide at any scale.
const MAX_CHILDREN: usize = 500;

/// What the boxes of a tree show.
#[derive(Clone, Copy)]
pub(super) struct Boxes<'a> {
    pub run: &'a Run,
    /// The size of the board that stands above the text of each box, which is zero if there is none.
    pub board_size: Point,
    pub board: &'a dyn Fn(&Node) -> Markup,
}

impl Boxes<'_> {
    fn height(self) -> i32 {
        HEIGHT + self.board_size.1
    }
}

/// A node with its subtree.
struct Branch<'a> {
    node: &'a Node,
    /// The node's number in the order of taking, from 1, and its fate. It is `None` if the node is still on the frontier.
    taken: Option<(usize, Fate)>,
    width: i32,
    children: Vec<Branch<'a>>,
    /// The node's sideways distance from its parent.
    offset: i32,
}

struct Tree<'a> {
    boxes: Boxes<'a>,
    /// The start and, in a bidirectional search, the goals.
    roots: Vec<Branch<'a>>,
    /// Whether the levels follow one another down the slide, and not across it.
    is_upright: bool,
    contour: Contour,
    /// The onward position of the middle of each level, followed by that of the far edge of the last level.
    levels: Vec<i32>,
    /// The node that is the goal, and its ancestors.
    solution: Vec<&'a Node>,
}

/// For each level of a subtree, the least and the greatest sideways position that it covers.
type Contour = Vec<(i32, i32)>;

/// Draws as many of the traced `nodes` as are legible in the `room`, and returns the figure and their number.
pub(super) fn draw(boxes: Boxes, nodes: Range<usize>, room: Point) -> Result<(Figure, usize), TooLarge> {
    let children = |index: usize| boxes.run.traced[index].children.len();
    TooLarge::if_over(children(nodes.start), "first steps in its tree", MAX_CHILDREN)?;
    let percent = |tree: &Tree| percent_to_fill(room, tree.size());
    let largest = |count: usize| {
        let [across, down] =
            [false, true].map(|is_upright| Tree::new(boxes, nodes.start..nodes.start + count, is_upright));
        (std::cmp::max_by_key(across, down, percent), count)
    };
    let legible = (2..=nodes.len().min(MAX_TAKEN))
        .take_while(|count| children(nodes.start + count - 1) <= MAX_CHILDREN)
        .map(largest)
        .take_while(|(tree, _)| percent(tree) >= MIN_PERCENT);
    let (tree, count) = legible.last().unwrap_or_else(|| largest(1));
    Ok((tree.figure(), count))
}

/// The sentences under the tree that explain how to read it.
pub(super) fn key(algorithm: Algorithm) -> String {
    let (values, dashed) = match algorithm {
        Algorithm::Astar => ("g+h=f", "on the frontier"),
        Algorithm::WeightedAstar(_) => ("g+W×h=f", "on the frontier"),
        Algorithm::Ida => ("g+h=f", "cut off, or not yet taken"),
        Algorithm::Dfs => ("its cost so far, g", "a cycle, or not yet taken"),
        Algorithm::Ids => ("its cost so far, g", "cut off, a cycle, or not yet taken"),
        Algorithm::Greedy => ("its estimate, h", "on the frontier"),
        _ => ("its cost so far, g", "on the frontier"),
    };
    let repeats =
        if matches!(algorithm, Algorithm::Dfs | Algorithm::Ids) { "" } else { " Repeats are left out." };
    format!(
        "Each node shows {values}. The numbers give the order of taking. A dashed node was {dashed}.{repeats}"
    )
}

impl<'a> Tree<'a> {
    fn new(boxes: Boxes<'a>, nodes: Range<usize>, is_upright: bool) -> Self {
        let (run, traced) = (boxes.run, &boxes.run.traced[nodes.clone()]);
        let (mut all, key) = (Entries::new(), |node: &Node| (node.from, node.goal));
        all.extend(traced.iter().flat_map(|taken| &taken.children).map(|node| (key(node), (node, None))));
        all.extend(
            nodes.clone().zip(traced).map(|(index, taken)| (key(&taken.node), (&taken.node, Some(index)))),
        );
        let roots = all.range(..(Some((0, 0)), None));
        let mut roots = Vec::from_iter(roots.map(|(_, &root)| grow(boxes, &all, root, nodes.start)));
        let contour = arrange(&mut roots, is_upright, boxes.height());
        let (mut levels, mut generation, mut end) = (Vec::new(), Vec::from_iter(&roots), 0);
        while !generation.is_empty() {
            let depth = generation
                .iter()
                .map(|branch| if is_upright { boxes.height() } else { branch.width })
                .max()
                .unwrap_or(0);
            levels.push(end + depth / 2);
            end += depth + GAP.1;
            generation = generation.iter().flat_map(|branch| &branch.children).collect();
        }
        levels.push(end - GAP.1);
        let goal = traced.last().and_then(Taken::goal);
        let solution = goal.into_iter().flat_map(|goal| run.ancestry(goal)).collect();
        Self { boxes, roots, is_upright, contour, levels, solution }
    }

    fn bounds(&self) -> (i32, i32) {
        self.contour.iter().fold((0, 0), |all, one| (all.0.min(one.0), all.1.max(one.1)))
    }

    /// A point from its distances sideways and onward.
    fn point(&self, sideways: i32, onward: i32) -> Point {
        if self.is_upright { (sideways, onward) } else { (onward, sideways) }
    }

    fn size(&self) -> Point {
        let (low, high) = self.bounds();
        self.point(high - low + 3 * BADGE_RADIUS, self.levels[self.levels.len() - 1] + 3 * BADGE_RADIUS)
    }

    fn figure(&self) -> Figure {
        let ((width, height), margin) = (self.size(), 3 * BADGE_RADIUS / 2);
        let markup = html! {
            g transform=(translation((margin, margin))) {
                @for root in &self.roots { (self.branch(root, 0, root.offset - self.bounds().0)) }
            }
        };
        Figure { width, height, markup }
    }

    fn branch(&self, branch: &Branch, level: usize, sideways: i32) -> Markup {
        let pen = |branch: &Branch| match self.solution.iter().any(|&node| std::ptr::eq(node, branch.node)) {
            true => (ACCENT, 3.0),
            false => (INK, 1.3),
        };
        let (Boxes { run, board_size, board }, height) = (self.boxes, self.boxes.height());
        let half = |branch: &Branch| if self.is_upright { height / 2 } else { branch.width / 2 };
        let (width, fate) = (branch.width, branch.taken.map(|(_, fate)| fate));
        let is_open = matches!(fate, None | Some(Fate::CutOff | Fate::Cycle));
        let outline = |inset: i32, (colour, stroke): (&str, f64)| {
            html! {
                rect x=(inset - width / 2) y=(inset - height / 2) width=(width - 2 * inset) height=(height - 2 * inset) rx=(9 - inset)
                    fill=(if is_open { PAPER } else { TAKEN_COLOUR }) stroke=(colour) stroke-width=(stroke) stroke-dasharray=[is_open.then_some("5 3")] {}
            }
        };
        html! {
            @for child in &branch.children {
                @let (from, (colour, stroke)) = (self.point(sideways, self.levels[level] + half(branch)), pen(child));
                @let to = self.point(sideways + child.offset, self.levels[level + 1] - half(child));
                path d=(format!("M{} {}L{} {}", from.0, from.1, to.0, to.1)) stroke=(colour) stroke-width=(stroke) {}
                (self.branch(child, level + 1, sideways + child.offset))
            }
            g transform=(translation(self.point(sideways, self.levels[level]))) {
                (outline(0, pen(branch)))
                @if self.solution.first().is_some_and(|&goal| std::ptr::eq(goal, branch.node)) { (outline(3, (INK, 1.0))) }
                @if board_size.0 > 0 { g transform=(translation((-board_size.0 / 2, 4 - height / 2))) { (board(branch.node)) } }
                (centred((0, board_size.1 / 2 - 8), &label(run.short_name(branch.node)), NAME_SIZE, INK))
                (centred((0, board_size.1 / 2 + 9), &run.brief_values(branch.node), VALUE_SIZE, FAINT_INK))
                @if let Some((turn, _)) = branch.taken { (badge((-width / 2, -height / 2), &turn.to_string())) }
            }
        }
    }
}

/// A node, and its index in the trace if it has been taken.
type Entry<'a> = (&'a Node, Option<usize>);
/// The nodes by their [`Node::from`] and [`Node::goal`], which together identify a node.
type Entries<'a> = BTreeMap<(Option<(usize, Label)>, Option<Label>), Entry<'a>>;

/// Builds the subtree of a node. The nodes are numbered so that the one at index `first` of the trace is 1.
fn grow<'a>(
    boxes @ Boxes { run, .. }: Boxes,
    all: &Entries<'a>,
    (node, index): Entry<'a>,
    first: usize,
) -> Branch<'a> {
    let children =
        index.into_iter().flat_map(|index| all.range((Some((index, 0)), None)..(Some((index + 1, 0)), None)));
    let text = text_width(&label(run.short_name(node)), NAME_SIZE)
        .max(text_width(&run.brief_values(node), VALUE_SIZE));
    Branch {
        node,
        taken: index.map(|index| (index - first + 1, run.traced[index].fate)),
        width: text.max(boxes.board_size.0) + 12,
        children: children.map(|(_, &child)| grow(boxes, all, child, first)).collect(),
        offset: 0,
    }
}

/// Sets `siblings` side by side, as close as their descendants allow (the Reingold–Tilford layout), and returns their
/// contour relative to their middle.
fn arrange(siblings: &mut [Branch], is_upright: bool, height: i32) -> Contour {
    let mut all = Contour::new();
    for branch in &mut *siblings {
        let half = if is_upright { branch.width / 2 } else { height / 2 };
        let contour = [vec![(-half, half)], arrange(&mut branch.children, is_upright, height)].concat();
        branch.offset =
            all.iter().zip(&contour).map(|(left, right)| left.1 + GAP.0 - right.0).max().unwrap_or(0);
        for (level, (low, high)) in contour.into_iter().enumerate() {
            match all.get_mut(level) {
                Some(bounds) => bounds.1 = high + branch.offset,
                None => all.push((low + branch.offset, high + branch.offset)),
            }
        }
    }
    let middle = siblings.last().map_or(0, |last| last.offset / 2);
    siblings.iter_mut().for_each(|branch| branch.offset -= middle);
    all.into_iter().map(|(low, high)| (low - middle, high - middle)).collect()
}
