//! What a tuned rate says about people, and what it does not.

use crate::analysis::balance::Tune;
use crate::analysis::population::PeopleSurvey;
use crate::analysis::stats::Estimate;
use crate::present::words::listed;
use crate::present::{Cell, Table};

const MOST_RANGES_SAID: usize = 6;

/// Tenths of a point would suggest more than is known.
fn roughly(rate: f64) -> String {
    format!("{:.0}%", 100.0 * rate)
}

fn rough_range(rates: Estimate) -> String {
    format!("{:.0} to {}", 100.0 * rates.low, roughly(rates.high))
}

pub(super) fn table(tune: &Tune) -> Table {
    let (title, range, note) = if tune.surveys.iter().any(|(_, survey)| survey.is_fitted()) {
        (
            "How the fitted players fare on this table",
            "90% range",
            "The last column is what the fit leaves uncertain.",
        )
    } else {
        (
            "How the bot “people” fares on this table",
            "on other assumptions",
            "The last column spans the plausible pace, slips, eyes and caution of people in a chase, on which there is no data.",
        )
    };
    let mut table =
        Table::new(title, &["difficulty", "everybody", "weakest tenth", "strongest tenth", range])
            .with_note(
                "Tenths are by the traits that count on these settings, and are good to 5 or 10 points.",
            )
            .with_note(note);
    for (name, survey) in &tune.surveys {
        let rates = [survey.everybody, survey.weakest_tenth, survey.strongest_tenth];
        table.row(&[
            &[Cell::name(name)],
            &rates.map(|rate| Cell::Number(rate.value, roughly)),
            &[Cell::Interval(survey.plausible_rates(), rough_range)],
        ]);
    }
    table
}

/// The sentences that keep a reader from taking the tolerance for knowledge of their players.
pub(super) fn remarks(tune @ Tune { plan, tuning, surveys, .. }: &Tune) -> Vec<String> {
    let (mut remarks, bot) = (Vec::new(), tuning.bot.title());
    if tune.assumes_average {
        remarks.push(
            "The scenario has no tuned_for, so `average` played. Give --bot, or set tuned_for, for another."
                .to_owned(),
        );
    }
    let is_untouched = |name: &String| tuning.difficulties.iter().all(|tuned| tuned.name != *name);
    let with_targets = plan.scenario.difficulties().iter().filter(|row| row.target_win_rate.is_some());
    let others: Vec<String> = with_targets.map(|row| row.name.clone()).filter(is_untouched).collect();
    let earlier = plan.scenario.tuned_for().filter(|_| !plan.scenario.is_tuned_for(&tuning.bot));
    if let Some(earlier) = earlier.filter(|_| !others.is_empty() && !tune.is_check()) {
        remarks.push(format!(
            "The table was tuned for “{earlier}”, and {} not been tuned again for “{bot}”.",
            listed(others.clone()) + if others.len() == 1 { " has" } else { " have" }
        ));
    }
    if surveys.iter().any(|(_, survey)| survey.is_fitted()) {
        remarks.push(
            "The tolerance is only the sampling error of a model. The fit itself is less sure:".to_owned(),
        );
        remarks.extend(surveys.iter().take(MOST_RANGES_SAID).map(|(name, survey)| {
            let Estimate { value, low, high } = survey.plausible_rates();
            format!(
                "{name} is {} for these players, between {:.0} and {:.0}.",
                roughly(value),
                100.0 * low,
                100.0 * high
            )
        }));
    } else if let Some((name, survey)) = surveys.get(surveys.len().saturating_sub(1) / 2) {
        let (rate, range) = (roughly(survey.everybody.value), rough_range(survey.plausible_rates()));
        remarks.push(if PeopleSurvey::suits(&tuning.bot) {
            format!("The tolerance is only the sampling error of a model. On other plausible assumptions, the {rate} of {name} is {range}.")
        } else {
            format!("“{bot}” is not a model of people. The bot “people” wins {rate} of {name}.")
        });
        remarks.push(
            "Your own players may differ by more: `mazesim playtest` and `mazesim fit` measure them."
                .to_owned(),
        );
    }
    remarks
}
