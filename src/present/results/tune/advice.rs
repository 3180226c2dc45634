//! What to do about a missed target.

use crate::analysis::balance::{Limit, Miss, Tuned, Tuning};
use crate::present::words::gap;
use crate::text::percent;

/// Why a target is missed, and then what to do about it.
pub fn advice(tuning: &Tuning, tuned: &Tuned, miss: &Miss) -> Vec<String> {
    let (name, target, rate) = (&tuned.name, percent(tuned.target), percent(tuned.rate.value));
    let is_too_easy = tuned.rate.value > tuned.target;
    match miss {
        Miss::OutOfReach(limits) => {
            let extreme = if is_too_easy { "lowest" } else { "highest" };
            let cause = format!("{name}: {target} is out of reach; the {extreme} rate found is {rate}.");
            let last = match limits[..] {
                [] => "No bound is in the way: let another key move, with --vary.",
                _ => "Or let another key move, with --vary.",
            };
            [cause].into_iter().chain(limits.iter().map(loosening)).chain([last.to_owned()]).collect()
        }
        Miss::BetweenSteps { other, rate: other_rate } => {
            let [here, there] = [&tuned.new, other].map(|row| {
                let differing = (0..row.len()).filter(|&index| tuned.new[index] != other[index]);
                differing
                    .map(|index| format!("{}={}", tuning.keys[index], row[index]))
                    .collect::<Vec<_>>()
                    .join(" ")
            });
            let other_rate = percent(other_rate.value);
            let mut gaps = tuning.keys.iter().zip(tuned.new.iter().zip(other));
            let remedy = match gaps.find(|(_, (here, there))| here.abs_diff(**there) > 1) {
                Some((key, _)) => format!("Take finer steps with --vary {key}=LOW..HIGH, let"),
                None => "Let".to_owned(),
            };
            vec![
                format!("{name}: {target} lies between {rate} at {here} and {other_rate} at {there}."),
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

fn loosening(Limit { key, value, is_upper, held_by }: &Limit) -> String {
    match (held_by, is_upper) {
        (Some(other), _) => {
            format!("The order with {other} holds {key} at {value}: change that, or give --unordered.")
        }
        (None, true) => format!("Loosen the upper bound of {key}, which is {value}."),
        (None, false) => format!("Loosen the lower bound of {key}, which is {value}."),
    }
}
