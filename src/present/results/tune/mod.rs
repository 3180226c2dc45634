//! `tune`

mod advice;
mod files;
mod people;
mod remarks;

use self::advice::advice;
pub use self::files::TableFiles;
use super::tallies;
use crate::analysis::balance::{Tune, Tuned, Tuner, Tuning};
use crate::analysis::context::Completion;
use crate::formats::output::csv::Labels;
use crate::game::engine::Outcome;
use crate::present::document::Card;
use crate::present::figures::{fine_interval, millionths, shift_with_margin};
use crate::present::words::{against, listed, points};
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
                points(tuning.tolerance)
            ),
            answer: answer(self),
            remarks: people::remarks(self).into_iter().chain(remarks::next_step(self)).collect(),
            advice: rows
                .iter()
                .filter_map(|tuned| Some(advice(tuning, tuned, tuned.miss.as_ref()?)))
                .chain(remarks::cautions(self).into_iter().map(|caution| vec![caution]))
                .collect(),
            cards: cards.collect(),
            tables: tables(self),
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

fn tables(tune @ Tune { tuning, .. }: &Tune) -> Vec<Table> {
    let tables = [changes(tuning), proof(tune), others(tuning), people::table(tune)];
    tables.into_iter().filter(|table| table.rows().next().is_some()).collect()
}

fn verdict(tuned: &Tuned) -> &'static str {
    if tuned.is_met() { "met" } else { "missed" }
}

fn answer(tune @ Tune { tuning, .. }: &Tune) -> String {
    let missed = tuning.difficulties.iter().filter(|tuned| !tuned.is_met());
    let missed: Vec<String> = missed.map(|tuned| tuned.name.clone()).collect();
    let (table, bot, within) = (tune.table_word(), tuning.bot.title(), points(tuning.tolerance));
    let targets = tuning.scenario.difficulties().iter().filter(|row| row.target_win_rate.is_some());
    match missed.len() {
        0 if targets.count() > tuning.difficulties.len() => {
            let names = listed(tuning.difficulties.iter().map(|tuned| tuned.name.clone()).collect());
            format!("The {table} table is on target on {names} for the bot “{bot}”, within {within}")
        }
        0 => format!("The {table} table meets every target for the bot “{bot}”, within {within}"),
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
    let has_timeouts = tuning.difficulties.iter().any(|tuned| tuned.tally.count(Outcome::Timeout) > 0);
    let mut table = Table::new("The proof", &["difficulty", "verdict", "target"])
        .and((!tune.is_check()).then_some("before").as_slice())
        .and(&["wins", "0 to 100%", &interval])
        .and(has_timeouts.then_some("timeouts").as_slice())
        .and(&["games"])
        .with_note("These games are on seeds that no search saw.")
        .with_note(&format!(
            "A target is met only if the whole interval lies within {} of it.",
            points(tuning.tolerance)
        ));
    for tuned @ &Tuned { rate, target, .. } in &tuning.difficulties {
        let timeouts = tuned.tally.count(Outcome::Timeout) as f64 / tuned.tally.games() as f64;
        let before = Cell::maybe(tuned.old_rate.map(|old| old.value), percent);
        table.row(&[
            &[
                Cell::name(&tuned.name),
                Cell::Status(tuned.is_met(), verdict(tuned)),
                Cell::Number(target, percent),
            ],
            (!tune.is_check()).then_some(before).as_slice(),
            &[Cell::Strong(rate.value, percent), Cell::Bar(rate, Some(target))],
            &[Cell::Interval(rate, fine_interval)],
            has_timeouts.then_some(Cell::Number(timeouts, percent)).as_slice(),
            &[Cell::Count(tuned.tally.games())],
        ]);
    }
    table
}

fn others(tuning: &Tuning) -> Table {
    let mut table =
        Table::new("Difficulties that were not tuned", &["difficulty", "target"]).and(Table::RATE_HEADINGS);
    for (row, rate) in tuning.others.iter().filter_map(|row| Some((row, row.rate?))) {
        table.row(&[
            &[Cell::name(&row.name), Cell::maybe(row.target, percent)],
            &Cell::rate(rate, row.target),
        ]);
    }
    table
}
