//! The report of `tune`.

use std::num::NonZeroUsize;

use mazesim::analysis::balance::{Tuned, Tuner, Tuning};
use mazesim::formats::output::OutputFile;
use mazesim::present::html::{Card, Closeups, Entry, Report, Table};
use mazesim::text::{grouped, percent};
use mazesim::{Job, Result, Settings};

use super::{against, closeup, listed, study_samples, write};
use crate::cli::selection::Plan;
use crate::cli::tune::report::{advice, tolerance, worth};

pub fn report(
    file: &mut OutputFile,
    plan: &Plan,
    tuning: &Tuning,
    threads: Option<NonZeroUsize>,
) -> Result<()> {
    let mut closeups = Closeups { menus: vec!["Difficulty", "Table"], ..Closeups::default() };
    let mut settings = Vec::new();
    for tuned in &tuning.difficulties {
        let changes =
            Settings::parse(tuning.keys.iter().zip(&tuned.new).map(|(key, new)| format!("{key}={new}")))?;
        let new = (if is_check(tuning) { "present" } else { "new" }, &tuning.scenario, changes);
        let old = tuned.old_rate.map(|_| ("old", &plan.scenario, Settings::default()));
        for (table, scenario, changes) in [new].into_iter().chain(old) {
            let rules = scenario.rules(scenario.difficulty(&tuned.name)?)?;
            if table != "old" {
                settings.push((tuned.name.clone(), rules.settings().clone()));
            }
            let job = Job::new(rules, tuning.bot.clone(), tuned.seeds.clone());
            closeups.groups.push(closeup(
                &plan.scenario,
                vec![tuned.name.clone(), table.to_owned()],
                job,
                &changes,
            ));
        }
    }
    study_samples(&mut closeups, tuning.difficulties.iter().map(|tuned| tuned.games_spent).sum(), threads)?;

    let misses = tuning
        .difficulties
        .iter()
        .filter_map(|tuned| Some(advice(tuning, tuned, tuned.miss.as_ref()?).join(" ")));
    let cards = tuning.difficulties.iter().map(|tuned| Card {
        label: tuned.name.clone(),
        figure: percent(tuned.rate.value),
        detail: format!("{}: {}", verdict(tuned), against(tuned.rate.value, tuned.target)),
        is_good: Some(tuned.is_met()),
    });
    let tables = match is_check(tuning) {
        true => vec![proof(tuning)],
        false => vec![before_and_after(tuning), proof(tuning), worths(tuning), skills(tuning)],
    };
    let report = Report {
        kind: "tune",
        subject: plan.title(),
        answer: answer(tuning),
        remarks: misses.collect(),
        cards: cards.collect(),
        tables,
        closeups,
        settings,
        ..Report::default()
    };
    write(file, report)
}

fn is_check(tuning: &Tuning) -> bool {
    tuning.keys.is_empty()
}

fn verdict(tuned: &Tuned) -> &'static str {
    if tuned.is_met() { "met" } else { "missed" }
}

fn answer(tuning: &Tuning) -> String {
    let missed: Vec<_> = tuning.difficulties.iter().filter(|tuned| !tuned.is_met()).collect();
    let table = match (is_check(tuning), missed.len()) {
        (true, _) => "present",
        (false, 0) => "new",
        (false, _) => "nearest",
    };
    let bot = tuning.bot.title();
    match missed.len() {
        0 => {
            format!("The {table} table meets every target for the bot “{bot}”, within {}", tolerance(tuning))
        }
        1..=3 => {
            let names = listed(missed.iter().map(|tuned| tuned.name.clone()));
            format!("The {table} table misses its target on {names} for the bot “{bot}”")
        }
        many => format!("The {table} table misses {many} targets for the bot “{bot}”"),
    }
}

fn before_and_after(tuning: &Tuning) -> Table {
    let mut table = Table::new("Before and after", ["difficulty"]).and(&tuning.keys).and(["wins", "target"]);
    for tuned in &tuning.difficulties {
        let values = tuned
            .old
            .iter()
            .zip(&tuned.new)
            .map(|(old, new)| Entry::Change(old.to_string(), new.to_string()));
        let old_rate = tuned.old_rate.map_or("unplayable".to_owned(), |rate| percent(rate.value));
        let rates =
            [Entry::Change(old_rate, percent(tuned.rate.value)), Entry::Figure(percent(tuned.target))];
        table.row([Entry::name(&tuned.name)].into_iter().chain(values).chain(rates));
    }
    table
}

fn proof(tuning: &Tuning) -> Table {
    let interval = format!("{:.0}% interval", 100.0 * Tuner::CONFIDENCE);
    let headings = ["difficulty", "wins", "0 to 100%", &interval, "target", "games", "verdict"];
    let mut table = Table::new("The proof", headings).noting(format!(
        "On seeds that no search saw. A target, marked ▼, is met only if the whole interval lies within {} of it.",
        tolerance(tuning)
    ));
    for tuned in &tuning.difficulties {
        let rest = [
            Entry::Figure(percent(tuned.target)),
            Entry::Figure(grouped(tuned.tally.games())),
            Entry::Status(tuned.is_met(), verdict(tuned).to_owned()),
        ];
        table.row(
            [Entry::name(&tuned.name)]
                .into_iter()
                .chain(Entry::rate(tuned.rate, Some(tuned.target)))
                .chain(rest),
        );
    }
    table
}

fn worths(tuning: &Tuning) -> Table {
    let mut table = Table::new("What each key is worth", ["difficulty"]).and(&tuning.keys).noting(
        "The points that its change adds to the win rate, with their 95% margin. For a key that stayed, the \
         bracket names the value that was tried.",
    );
    for tuned in &tuning.difficulties {
        let worths = tuning.keys.iter().map(|&key| Entry::maybe(worth(tuned, key)));
        table.row([Entry::name(&tuned.name)].into_iter().chain(worths));
    }
    table
}

fn skills(tuning: &Tuning) -> Table {
    let mut table = Table::new("Other skills on this table", ["bot"]).and(Table::RATE_HEADINGS);
    for tuned in &tuning.difficulties {
        table.band(&tuned.name, Some(tuned.target));
        for &(preset, rate) in &tuned.presets {
            table.row([Entry::name(preset)].into_iter().chain(Entry::rate(rate, Some(tuned.target))));
        }
    }
    table
}
