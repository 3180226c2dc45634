//! What to do about a missed target.

use crate::analysis::balance::{Cause, Limit, Miss, Tuned, Tuning};
use crate::present::words::gap;
use crate::text::percent;

/// Why a target is missed, and then what to do about it.
pub fn advice(tuning: &Tuning, tuned: &Tuned, miss: &Miss) -> Vec<String> {
    let (name, target, rate) = (&tuned.name, percent(tuned.target), percent(tuned.rate.value));
    let is_too_easy = tuned.rate.value > tuned.target;
    match miss {
        Miss::OutOfReach { limits, is_crowded } => {
            let extreme = if is_too_easy { "lowest" } else { "highest" };
            let mut lines =
                vec![format!("{name}: {target} is out of reach; the {extreme} rate found is {rate}.")];
            lines.extend(limits.iter().map(loosening));
            if *is_crowded {
                lines
                    .push("Fuller boards were left out, since hardly any of them can be crossed.".to_owned());
            }
            let last = match lines.len() {
                1 => "No bound is in the way: let another key move, with --vary.",
                _ => "Or let another key move, with --vary.",
            };
            lines.push(last.to_owned());
            lines
        }
        Miss::Order { limits, other, rate: other_rate } => {
            let cause = format!(
                "{name}: the table's order is in the way. In order, the nearest rate found is {rate}; {} gives {}.",
                differences(tuning, other, &tuned.new),
                percent(other_rate.value)
            );
            [cause].into_iter().chain(limits.iter().map(loosening)).collect()
        }
        Miss::BetweenSteps { other, rate: other_rate } => {
            let (here, there) =
                (differences(tuning, &tuned.new, other), differences(tuning, other, &tuned.new));
            let gaps = tuning.keys.iter().zip(tuned.new.iter().zip(other));
            // Where several keys differ, nothing shows which of them makes the gap.
            let remedy = match Vec::from_iter(gaps.filter(|(_, (here, there))| here != there))[..] {
                [(key, (here, there))] if here.abs_diff(*there) > 1 => {
                    format!("Take finer steps with --vary {key}=LOW..HIGH, let")
                }
                _ => "Let".to_owned(),
            };
            vec![
                format!(
                    "{name}: {target} lies between {rate} at {here} and {} at {there}.",
                    percent(other_rate.value)
                ),
                format!("{remedy} one more key move (a timing has the finest steps), or raise --tolerance."),
            ]
        }
        Miss::Unconfirmed => vec![
            format!("{name}: {rate} is too near the edge of the tolerance to be confirmed."),
            "Tune it with finer steps or one more key, or raise --tolerance.".to_owned(),
        ],
        Miss::OffTarget => {
            let side = if is_too_easy { "easy" } else { "hard" };
            let cause = format!("{name} is too {side} by {}.", gap(tuned.rate.value, tuned.target));
            vec![cause, "Without --check, tune finds the nearest table that is on target.".to_owned()]
        }
    }
}

/// The settings in which a row differs from another.
fn differences(tuning: &Tuning, row: &[u64], other: &[u64]) -> String {
    let differing = (0..row.len()).filter(|&index| row[index] != other[index]);
    Vec::from_iter(differing.map(|index| format!("{}={}", tuning.keys[index], row[index]))).join(" ")
}

fn loosening(Limit { key, value, is_upper, cause }: &Limit) -> String {
    match cause {
        Cause::Order(other) => {
            format!("The order with {other} holds {key} at {value}: change that, or give --unordered.")
        }
        Cause::DrawnNpcs => {
            format!("The level's drawn NPCs hold {key} at {value}: --vary {key} lets some go.")
        }
        Cause::Bounds if *is_upper => format!("Loosen the upper bound of {key}, which is {value}."),
        Cause::Bounds => format!("Loosen the lower bound of {key}, which is {value}."),
    }
}
