//! What a designer should know before signing a table, beyond whether its targets are met.

use crate::analysis::balance::{Tune, Tuned, Untuned};
use crate::analysis::stats::Estimate;
use crate::formats::output::has_ending;
use crate::game::engine::Outcome;
use crate::game::rules::{Key, Value};
use crate::present::words::{against, listed};
use crate::text::{counted, percent, shell_word};

/// Side effects of the new table, and rows that were passed over.
pub(super) fn cautions(tune: &Tune) -> Vec<String> {
    let mut remarks = Vec::new();
    for tuned in &tune.tuning.difficulties {
        remarks.extend(
            [lost_npcs(tune, tuned), timeouts(tune, tuned), overtaking(tune, tuned)].into_iter().flatten(),
        );
    }
    let others = &tune.tuning.others;
    if tune.is_check() {
        remarks
            .extend(others.iter().map(|row| format!("{} has no target, so it was not checked.", row.name)));
        return remarks;
    }
    let overrides = Vec::from_iter(tune.plan.scenario.overrides().iter().map(|(key, _)| key.to_string()));
    if !overrides.is_empty() && !others.is_empty() {
        let names = listed(others.iter().map(|row| row.name.clone()).collect());
        remarks.push(format!("--set also gives its {} to {names}.", listed(overrides)));
    }
    remarks.extend(others.iter().filter_map(|row| off_target(row, tune.tuning.tolerance)));
    remarks
}

/// The command that holds a scenario that was written to the standard that it has just met.
fn check_command(tune: &Tune) -> Option<String> {
    let file = tune.table_files.iter().find(|path| has_ending(path, "toml"))?.to_string_lossy();
    let chosen: String = tune.plan.named.iter().map(|name| format!(" -d {}", shell_word(name))).collect();
    let tolerance = (10_000.0 * tune.tuning.tolerance).round() / 100.0;
    Some(format!("mazesim tune {}{chosen} --check --tolerance {tolerance}", shell_word(&file)))
}

/// Whether a table was saved, and what to do next.
pub(super) fn next_step(tune: &Tune) -> Option<String> {
    let files = listed(tune.table_files.iter().map(|path| path.display().to_string()).collect());
    Some(match (tune.tuning.is_met(), files.is_empty()) {
        _ if tune.is_check() => return None,
        (true, false) => {
            let check = check_command(tune).map(|command| format!(", and guard it in CI with `{command}`"));
            format!("Wrote {files}. Next, play it{}.", check.unwrap_or_default())
        }
        (true, true) => "No table was saved. To keep this one, tune again with --out FILE.toml.".to_owned(),
        (false, false) => {
            format!("Did not write {files}, since a target is missed. Do as follows, and tune again.")
        }
        (false, true) => {
            "No table was saved, and a target is missed. Do as follows, and tune again.".to_owned()
        }
    })
}

fn off_target(Untuned { name, target, rate, .. }: &Untuned, tolerance: f64) -> Option<String> {
    let Some(Estimate { value, low, high }) = *rate else {
        return Some(format!("{name} was not tuned, and has no playable board."));
    };
    let target = target.filter(|target| high < target - tolerance || target + tolerance < low)?;
    Some(format!("{name} was not tuned, and is off target: {}, {}.", percent(value), against(value, target)))
}

fn lost_npcs(tune: &Tune, tuned @ Tuned { name, dropped_npcs, .. }: &Tuned) -> Option<String> {
    let mut counts =
        tune.tuning.keys.iter().zip(&tuned.old).filter(|(key, _)| key.ordinary() == Key::NpcCount);
    let had_npcs = counts.any(|(_, old)| *old != Value::Number(0));
    let scenario = &tune.tuning.scenario;
    let has_npcs = scenario.rules(scenario.difficulty(name).ok()?).ok()?.npc_total() > 0;
    let cells = listed(dropped_npcs.iter().map(ToString::to_string).collect());
    let drawn = format!("{name} loses {}, at {cells}.", counted(dropped_npcs.len() as u64, "drawn NPC"));
    let none_left = format!("{name} has no NPCs left, which makes it another game.");
    let remarks = [(!dropped_npcs.is_empty()).then_some(drawn), (had_npcs && !has_npcs).then_some(none_left)];
    remarks.into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
}

fn timeouts(tune: &Tune, Tuned { name, tally, .. }: &Tuned) -> Option<String> {
    let (timeouts, losses) = (tally.count(Outcome::Timeout), tally.count(Outcome::Loss));
    let share =
        if losses == 0 { "all".to_owned() } else { percent(timeouts as f64 / (timeouts + losses) as f64) };
    let hint = match tune.is_check() || tune.tuning.keys.contains(&Key::TimeLimitMs) {
        true => "",
        false => " To tune the clock, give --vary rules.time_limit_ms.",
    };
    (timeouts > losses)
        .then(|| format!("On {name}, {share} of the games that are not won are timeouts.{hint}"))
}

/// Names a difficulty that this one has passed. Ranks are by the scenario's own targets, or else by place.
fn overtaking(tune: &Tune, tuned: &Tuned) -> Option<String> {
    let (before, tuning) = (tune.plan.scenario.difficulties(), &tune.tuning);
    let place = |name: &str| before.iter().position(|row| row.name == name);
    let tuned_rates = tuning.difficulties.iter().map(|other| (&other.name, other.rate));
    let mut rates =
        tuned_rates.chain(tuning.others.iter().filter_map(|other| Some((&other.name, other.rate?))));
    rates.find_map(|(name, rate)| {
        let (own, other) = (place(&tuned.name)?, place(name)?);
        let was_easier = match before[own].target_win_rate.zip(before[other].target_win_rate) {
            Some((own, other)) if own == other => return None,
            Some((own, other)) => own > other,
            None => own < other,
        };
        // Of two tuned rows that have changed places, the one that has become harder says so.
        let is_untuned = tuning.others.iter().any(|row| row.name == *name);
        let word = match was_easier {
            true if tuned.rate.high < rate.low => "harder",
            false if is_untuned && tuned.rate.low > rate.high => "easier",
            _ => return None,
        };
        let [own, other] = [tuned.rate.value, rate.value].map(percent);
        Some(format!(
            "{} is {word} than {name}: it is won {own} of the time, and {name} {other}.",
            tuned.name
        ))
    })
}
