//! What a designer wants to know about a new row, beyond its win rate.

use super::confirm::{BLOCK, REPORT_BLOCK};
use super::outcome::{Tuned, Worth};
use super::space::{Space, with};
use super::trials::Trials;
use crate::analysis::stats::{CONFIDENCE, Estimate, PairedWins, share_won};
use crate::error::Result;
use crate::game::rules::{Settings, Value};

/// Enough for about two points either way. These figures decide nothing.
const GAMES: u64 = 2000;

/// Fills in the old win rate and each key's worth.
pub(super) fn measure_worth(trials: &mut Trials, space: &Space, tuned: &mut Tuned) -> Result<()> {
    let settings = trials.settings(&tuned.new)?;
    let Some(new_wins) = wins(trials, &settings)? else { return Ok(()) };
    tuned.old_rate = match tuned.old.iter().map(Value::as_number).eq(tuned.new.iter().copied().map(Some)) {
        true => Some(tuned.tally.win_rate()),
        false => present_rate(trials)?,
    };
    for (index, ladder) in space.ladders.iter().enumerate() {
        let (key, old, new) = (ladder.key, &tuned.old[index], tuned.new[index]);
        let strides = [0.05, -0.05].map(|share| ladder.stride(new, share * ladder.harder()));
        let worth = if old.as_number() != Some(new) {
            let mut undone = settings.clone();
            undone.set(key, &old.to_string(), None)?;
            wins(trials, &undone)?.map(|old_wins| (new, true, gain(&old_wins, &new_wins)))
        } else if let Some(to) = strides.into_iter().find(|&to| to != new) {
            let moved = trials.settings(&with(&tuned.new, index, to))?;
            wins(trials, &moved)?.map(|moved_wins| (to, false, gain(&new_wins, &moved_wins)))
        } else {
            None
        };
        tuned.worth.extend(worth.map(|(to, is_made, gain)| Worth {
            key,
            from: old.clone(),
            to,
            is_made,
            gain,
        }));
    }
    Ok(())
}

/// Whether each of the report's seeds is won.
fn wins(trials: &mut Trials, settings: &Settings) -> Result<Option<Vec<bool>>> {
    let first = trials.first_seed + REPORT_BLOCK * BLOCK;
    trials.wins(settings, first..first + GAMES)
}

/// The win rate of the difficulty as it stands, unless it is unplayable.
pub(super) fn present_rate(trials: &mut Trials) -> Result<Option<Estimate>> {
    Ok(wins(trials, &trials.present.clone())?.as_deref().map(share_won))
}

fn gain(before: &[bool], after: &[bool]) -> Estimate {
    PairedWins::of(before, after).difference(CONFIDENCE)
}
