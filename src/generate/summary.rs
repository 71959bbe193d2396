//! The summary of a run of the generator.

use super::generator::{Generated, Supply};
use super::order::{Order, Quantity, Uniqueness};
use crate::text::prose::{counted, grouped};

/// If more costs than this were seen, only their range is given.
const MAX_LISTED_COSTS: usize = 30;

/// Says how much of the order was filled, and why not all. `has_costs` is false for drawn studies, which have no cost.
pub(super) fn summary(order: &Order, generated: &Generated, has_costs: bool) -> String {
    let (wanted, found) = (wanted(order, has_costs), generated.found);
    let limits = if generated.lacked_memory { "`--memory` or `--timeout`" } else { "`--timeout`" };
    if order.is_up_to_greatest {
        return format!(
            "gave up: the greatest cost is not known, since not all boards are surveyed; name a `--cost`, or raise {limits}\n"
        );
    }
    let tries: u64 = generated.costs_seen.values().sum();
    if found == order.number() {
        return format!(
            "made {wanted}{}\n",
            if tries > 0 { format!(", in {tries} tries") } else { String::new() }
        );
    }
    let difficulties = describe_difficulties(order, generated, has_costs) + &describe_nodes(order, generated);
    if let Some(supply) = &generated.supply {
        return format!(
            "cannot fill the order: found {found} of {wanted}, and there are no more\n{}{difficulties}",
            describe_supply(order, generated, supply)
        );
    }
    if found == 0 && tries == 0 && difficulties.is_empty() {
        let lower = if has_costs { "ask for a lower `--cost`, or " } else { "" };
        return format!("gave up: no search ended; {lower}raise {limits}\n");
    }
    format!(
        "gave up: found {found} of {wanted}; ask for less, or raise {limits}\n{}{difficulties}",
        describe_costs(generated, has_costs)
    )
}

fn describe_costs(Generated { costs_seen, .. }: &Generated, has_costs: bool) -> String {
    let mut costs = costs_seen.keys().flatten();
    if let (true, Some(least), Some(most)) =
        (costs_seen.len() > MAX_LISTED_COSTS, costs.next(), costs.next_back())
    {
        return format!("costs seen: {least} to {most}\n");
    }
    let seen = costs_seen.iter().map(|(cost, times)| match cost {
        Some(_) if !has_costs => format!("a draw (×{times})"),
        Some(cost) => format!("{cost} (×{times})"),
        None => format!("unsolvable (×{times})"),
    });
    list("costs seen", seen)
}

fn describe_nodes(order: &Order, generated: &Generated) -> String {
    let Some((workload, (fewest, most))) = order.workload.as_ref().zip(generated.nodes_seen) else {
        return String::new();
    };
    format!(
        "nodes seen: {fewest} to {most}{}\n",
        if most == workload.most_counted() { " and more" } else { "" }
    )
}

fn wanted(order: &Order, has_costs: bool) -> String {
    let (least, most) = (order.costs.start(), order.costs.end());
    let puzzles = match order.uniqueness {
        None => counted(order.number(), "puzzle"),
        Some(Uniqueness::Strict) => counted(order.number(), "unique puzzle"),
        Some(Uniqueness::UpToOrder) => counted(order.number(), "puzzle") + ", unique up to order,",
    };
    let puzzles = match order.quantity {
        _ if !has_costs => puzzles,
        _ if least == most => format!("{puzzles} of cost {least}"),
        Quantity::InAll(_) => format!("{puzzles} of cost {least} to {most}"),
        Quantity::OfEachCost(each) => format!("{puzzles} of cost {least} to {most}, {each} of each"),
    };
    let difficulties = order.difficulties.map(|difficulties| format!("with difficulty {difficulties}"));
    let conditions =
        difficulties.into_iter().chain(order.workload.iter().map(|workload| format!("on which {workload}")));
    conditions.fold(puzzles, |puzzles, condition| format!("{}, {condition}", puzzles.trim_end_matches(',')))
}

/// Lists the difficulties that were seen at each cost, if the order asks for some.
fn describe_difficulties(order: &Order, generated: &Generated, has_costs: bool) -> String {
    let seen = generated.difficulties_seen.iter().filter(|_| order.difficulties.is_some());
    let at_cost =
        |(cost, range)| if has_costs { format!("{range} at cost {cost}") } else { format!("{range}") };
    list("difficulties seen", seen.map(at_cost))
}

/// Lists the costs that were found, and the costs that a survey has shown to exist.
fn describe_supply(order: &Order, generated: &Generated, supply: &Supply) -> String {
    let found = generated.found_by_cost.iter().map(|(cost, count)| format!("{cost} (×{count})"));
    let all = supply.by_cost.iter().map(|(cost, count)| format!("{cost} (×{})", grouped(count)));
    let boards = if order.uniqueness == Some(Uniqueness::Strict) { "unique boards" } else { "boards" };
    let heading = format!("costs of all {boards}, with mirror images and those in the file");
    let greatest = supply.greatest_cost.map(|cost| format!("no board costs more than {cost}\n"));
    list("costs found", found) + &list(&heading, all) + &greatest.unwrap_or_default()
}

/// Formats `items` as one line after a `heading`. Returns an empty string if there are no items.
fn list(heading: &str, items: impl Iterator<Item = String>) -> String {
    let items = Vec::from_iter(items).join(", ");
    if items.is_empty() { items } else { format!("{heading}: {items}\n") }
}
