use fastrand::Rng;

use super::GraphPicture;
use super::geometry::Placement;
use crate::model::scene::Scene;
use crate::picture::figure::Point;
use crate::testing::samples;

const ROMANIA: &str = include_str!("../../../puzzles/romania.puz");

/// The lines within one block of the shipped map of Romania.
fn rows(statement: &str) -> Vec<&str> {
    let (_, rest) = ROMANIA.split_once(&format!("    {statement} {{\n")).unwrap();
    rest.split_once("    }").unwrap().0.lines().collect()
}

/// Lays out a graph with these `edges` and `more` statements. Also returns the centres of the nodes named in `asked`.
fn placed<const N: usize>(edges: &[&str], more: &str, asked: [&str; N]) -> (Placement, [Point; N]) {
    let text = format!("graph g {{\nedges {{\n{}\n}}\nfrom Arad\nto Bucharest\n{more}\n}}", edges.join("\n"));
    let model = samples::document(&text).puzzles[0].model.clone().unwrap();
    let Scene::Graph(map) = model.draw(&[]) else { unreachable!() };
    let GraphPicture { placement, order, .. } = GraphPicture::new(&map).ok().unwrap();
    let centres =
        asked.map(|name| placement.centres[order.iter().position(|&node| map.nodes[node] == name).unwrap()]);
    (placement, centres)
}

#[test]
fn romania_needs_no_places_to_be_drawn_untangled() {
    let (mut edges, rng) = (rows("edges"), &mut Rng::with_seed(1));
    let estimates = format!("estimates {{\n{}\n}}", rows("estimates").join("\n"));
    for more in ["", &estimates].repeat(12) {
        let (placement, []) = placed(&edges, more, []);
        assert!(placement.crossings() == 0 && placement.stretch() <= 3.5, "{edges:?} {more}");
        rng.shuffle(&mut edges);
    }
}

#[test]
fn places_are_kept_with_y_upward_even_if_only_some_are_given() {
    let asked = ["Arad", "Neamt", "Giurgiu"];
    let all = rows("places");
    let some = all.iter().copied().filter(|row| asked.iter().any(|name| row.contains(name))).collect();
    for places in [all.clone(), some] {
        let (_, [arad, neamt, giurgiu]) =
            placed(&rows("edges"), &format!("places {{\n{}\n}}", places.join("\n")), asked);
        // The file places the three towns at (91, 492), (406, 537) and (375, 270).
        let scale = f64::from(neamt.0 - arad.0) / 315.0;
        for (drawn, given) in
            [(arad.1 - neamt.1, 45.0), (giurgiu.0 - arad.0, 284.0), (giurgiu.1 - arad.1, 222.0)]
        {
            assert!(scale > 0.0 && (f64::from(drawn) - given * scale).abs() < 2.0, "{drawn} {given} {scale}");
        }
    }
}
