//! `tune`

mod advice;
mod files;
mod people;

use self::advice::advice;
pub use self::files::TableFiles;
use super::tallies;
use crate::analysis::balance::{Tune, Tuned, Tuner, Tuning};
use crate::analysis::context::Completion;
use crate::formats::output::csv::Labels;
use crate::present::document::Card;
use crate::present::figures::{fine_interval, millionths, shift_size, shift_with_margin};
use crate::present::words::{against, listed};
use crate::present::{Cell, Document, Present, Table};
use crate::text::{counted, percent};

impl Present for Tune {
    fn document(&self) -> Document<'_> {
        let (tuning, rows) = (&self.tuning, &self.tuning.difficulties);
        let cards = rows.iter().map(|tuned| Card {
            label: tuned.name.clone(),
            figure: Cell::Number(tuned.rate.value, percent),
            detail: format!("{}: {}", verdict(tuned), against(tuned.rate.value, tuned.target)),
            is_good: Some(tuned.is_met()),
        });
        let settings = rows.iter().filter_map(|tuned| {
            let rules = tuning.scenario.rules(tuning.scenario.difficulty(&tuned.name).ok()?).ok()?;
            Some((tuned.name.clone(), rules.settings().clone()))
        });
        Document {
            kind: "tune",
            subject: format!(
                "{}, for {}, within {}",
                self.plan.title(),
                tuning.bot.title(),
                tolerance(tuning)
            ),
            answer: answer(self),
            remarks: people::remarks(self),
            advice: rows
                .iter()
                .filter_map(|tuned| Some(advice(tuning, tuned, tuned.miss.as_ref()?)))
                .collect(),
            cards: cards.collect(),
            tables: if self.is_check() {
                vec![proof(self), people::table(self)]
            } else {
                vec![changes(tuning), proof(self), people::table(self)]
            },
            closeups: self.closeups.as_ref(),
            settings: settings.collect(),
            effort: format!("{} in {:.1} s.", counted(self.games(), "game"), self.took.as_secs_f64()),
            completion: if tuning.is_met() { Completion::Done } else { Completion::Missed },
            ..Document::default()
        }
    }

    /// The confirming games of each difficulty, with the verdict and the new values.
    fn summary(&self) -> Table {
        let Tuning { scenario, bot, keys, difficulties, .. } = &self.tuning;
        let ends = if bot.fitted_path().is_some() { 2 } else { 0 };
        let own = ["target", "met", "games_spent", "attempts", "first_seed", "confirm_low", "confirm_high"];
        let mut table = tallies::summary(&Labels::default(), &own)
            .and(&Vec::from_iter(keys.iter().map(|key| key.name())))
            .and(&["plausible_low", "plausible_high"][..ends]);
        for tuned in difficulties {
            let survey = self.surveys.iter().find(|(name, _)| *name == tuned.name);
            let range = survey.map(|(_, survey)| survey.plausible_rates());
            let met = Cell::Status(tuned.is_met(), if tuned.is_met() { "true" } else { "false" });
            table.row(&[
                &tallies::summary_cells(
                    &Labels::new(scenario.name(), &tuned.name, bot.label()),
                    &tuned.tally,
                ),
                &[Cell::Number(tuned.target, |target| target.to_string()), met],
                &[tuned.games_spent, tuned.attempts, tuned.seeds.start].map(Cell::Count),
                &[tuned.rate.low, tuned.rate.high].map(|end| Cell::Number(end, millionths)),
                &Vec::from_iter(tuned.new.iter().copied().map(Cell::Count)),
                &[range.map(|range| range.low), range.map(|range| range.high)]
                    .map(|end| Cell::maybe(end, millionths))[..ends],
            ]);
        }
        table
    }
}

fn verdict(tuned: &Tuned) -> &'static str {
    if tuned.is_met() { "met" } else { "missed" }
}

fn tolerance(tuning: &Tuning) -> String {
    let points = shift_size(tuning.tolerance);
    let points = points.trim_end_matches('0').trim_end_matches('.');
    format!("{points} {}", if points == "1" { "point" } else { "points" })
}

fn answer(tune @ Tune { tuning, .. }: &Tune) -> String {
    let missed = tuning.difficulties.iter().filter(|tuned| !tuned.is_met());
    let missed: Vec<String> = missed.map(|tuned| tuned.name.clone()).collect();
    let table = match missed.len() {
        _ if tune.is_check() => "present",
        0 => "new",
        _ => "nearest",
    };
    let bot = tuning.bot.title();
    match missed.len() {
        0 => {
            format!("The {table} table meets every target for the bot “{bot}”, within {}", tolerance(tuning))
        }
        1..=3 => format!("The {table} table misses its target on {} for the bot “{bot}”", listed(missed)),
        many => format!("The {table} table misses {many} targets for the bot “{bot}”"),
    }
}

fn changes(tuning: &Tuning) -> Table {
    let mut table = Table::new("Before and after", &["key", "value", "if it were", "worth in points"])
        .banded_by("difficulty")
        .with_note("Worth is what the change adds to the win rate, with its 95% margin.")
        .with_note("For a key that stayed, it is what the value under “if it were” would add.");
    for tuned in &tuning.difficulties {
        table.band(&tuned.name, Some(tuned.target));
        for (key, (old, new)) in tuning.keys.iter().zip(tuned.old.iter().zip(&tuned.new)) {
            let worth = tuned.worth.iter().find(|worth| worth.key == *key);
            let tried = worth.filter(|worth| !worth.is_made).map(|worth| worth.to.to_string());
            table.row(&[
                &[Cell::name(key.name()), Cell::Change(old.to_string(), new.to_string())],
                &[Cell::Value(tried.unwrap_or_default())],
                &[worth.map_or(Cell::Missing, |worth| Cell::Interval(worth.gain, shift_with_margin))],
            ]);
        }
    }
    table
}

fn proof(tune @ Tune { tuning, .. }: &Tune) -> Table {
    let interval = format!("{:.0}% interval", 100.0 * Tuner::CONFIDENCE);
    let mut table = Table::new("The proof", &["difficulty", "verdict", "target"])
        .and((!tune.is_check()).then_some("before").as_slice())
        .and(&["wins", "0 to 100%", &interval, "games"])
        .with_note("These games are on seeds that no search saw.")
        .with_note(&format!(
            "A target is met only if the whole interval lies within {} of it.",
            tolerance(tuning)
        ));
    for tuned @ &Tuned { rate, target, .. } in &tuning.difficulties {
        let before = Cell::maybe(tuned.old_rate.map(|old| old.value), percent);
        table.row(&[
            &[
                Cell::name(&tuned.name),
                Cell::Status(tuned.is_met(), verdict(tuned)),
                Cell::Number(target, percent),
            ],
            (!tune.is_check()).then_some(before).as_slice(),
            &[Cell::Strong(rate.value, percent), Cell::Bar(rate, Some(target))],
            &[Cell::Interval(rate, fine_interval), Cell::Count(tuned.tally.games())],
        ]);
    }
    table
}
