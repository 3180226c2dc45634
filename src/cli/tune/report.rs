//! A tuning for people to read.

use mazesim::Key;
use mazesim::analysis::balance::{Limit, Miss, Tuned, Tuner, Tuning};
use mazesim::text::{grouped, percent, printable};

use crate::cli::table::Table;

pub fn report(title: &str, tuning: &Tuning) -> String {
    let mut parts =
        vec![format!("{title}, for {}, within {}", printable(&tuning.bot.title()), tolerance(tuning))];
    if !tuning.keys.is_empty() {
        parts.push(changes(tuning).to_string());
    }
    parts.push(verdicts(tuning).to_string());
    if !tuning.keys.is_empty() {
        parts.push(presets(tuning).to_string());
    }
    let misses =
        tuning.difficulties.iter().filter_map(|tuned| Some(advice(tuning, tuned, tuned.miss.as_ref()?)));
    parts.extend(
        misses.map(|lines| lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n  ")),
    );
    parts.join("\n\n")
}

/// The tolerance in words.
pub fn tolerance(tuning: &Tuning) -> String {
    let points = format!("{:.2}", 100.0 * tuning.tolerance);
    let points = points.trim_end_matches('0').trim_end_matches('.');
    format!("{points} {}", if points == "1" { "point" } else { "points" })
}

/// What a key's change is worth in points, or what a step would be worth if it has not changed.
pub fn worth(tuned: &Tuned, key: Key) -> Option<String> {
    let worth = tuned.worth.iter().find(|worth| worth.key == key)?;
    let margin = 50.0 * (worth.gain.high - worth.gain.low);
    let gain = format!("{:+.1} ± {margin:.1}", 100.0 * worth.gain.value);
    Some(if worth.is_made { gain } else { format!("(if {}) {gain}", worth.to) })
}

/// Old beside new, with what each change is worth.
fn changes(tuning: &Tuning) -> Table {
    let mut table = Table::new(2, ["difficulty", "key", "old", "new", "worth in points"]);
    for tuned in &tuning.difficulties {
        for (index, key) in tuning.keys.iter().enumerate() {
            let (old, new) = (tuned.old[index].to_string(), tuned.new[index].to_string());
            let name = if index == 0 { &*tuned.name } else { "" };
            table.row([
                name,
                key.name(),
                &old,
                if new == old { "same" } else { &new },
                &worth(tuned, *key).unwrap_or_default(),
            ]);
        }
    }
    table
}

fn verdicts(tuning: &Tuning) -> Table {
    let interval = format!("{:.0}% interval", 100.0 * Tuner::CONFIDENCE);
    let before = (!tuning.keys.is_empty()).then_some("before");
    let headings = ["difficulty", "verdict", "target"].into_iter().chain(before);
    let mut table = Table::new(2, headings.chain(["wins", &interval, "on new seeds"]));
    for tuned in &tuning.difficulties {
        let verdict = if tuned.is_met() { "met" } else { "MISSED" };
        let old_rate = before.map(|_| tuned.old_rate.map_or("–".to_owned(), |rate| percent(rate.value)));
        let range = format!("{:.2}–{:.2}", 100.0 * tuned.rate.low, 100.0 * tuned.rate.high);
        let cells =
            [tuned.name.clone(), verdict.to_owned(), percent(tuned.target)].into_iter().chain(old_rate);
        table.row(cells.chain([percent(tuned.rate.value), range, grouped(tuned.tally.games())]));
    }
    table
}

fn presets(tuning: &Tuning) -> Table {
    let names = tuning.difficulties.iter().map(|tuned| &*tuned.name);
    let mut table = Table::new(1, ["other skills"].into_iter().chain(names));
    for (index, (preset, _)) in tuning.difficulties[0].presets.iter().enumerate() {
        let rates = tuning.difficulties.iter().map(|tuned| match tuned.presets.get(index) {
            Some((_, rate)) => format!("{} ± {:.1}", percent(rate.value), 50.0 * (rate.high - rate.low)),
            None => "–".to_owned(),
        });
        table.row([(*preset).to_owned()].into_iter().chain(rates));
    }
    table
}

/// Why a target is missed, and then what to do about it.
pub fn advice(tuning: &Tuning, tuned: &Tuned, miss: &Miss) -> Vec<String> {
    let (name, target, rate) = (&tuned.name, percent(tuned.target), percent(tuned.rate.value));
    let is_too_easy = tuned.rate.value > tuned.target;
    match miss {
        Miss::OutOfReach(limits) => {
            let extreme = if is_too_easy { "lowest" } else { "highest" };
            let cause = format!("{name}: {target} is out of reach; the {extreme} rate found is {rate}.");
            let last = "Or let another key move, with --vary.";
            let last = if limits.is_empty() {
                "No bound is in the way: let another key move, with --vary."
            } else {
                last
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
            let (side, points) = (if is_too_easy { "easy" } else { "hard" }, tuned.rate.value - tuned.target);
            let cause = format!("{name} is too {side} by {:.1} points.", 100.0 * points.abs());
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
