//! What a designer wants to know about a new row, beyond its win rate.

use super::confirm::{BLOCK, REPORT_BLOCK};
use super::outcome::{Tuned, Worth};
use super::space::with;
use super::trials::Trials;
use crate::analysis::stats::{CONFIDENCE, Estimate, PairedWins, wilson};
use crate::error::Result;
use crate::game::bots::BotSpec;
use crate::game::engine::{GameResult, Outcome};
use crate::game::rules::{Settings, Value};

/// Enough for about two points either way. These figures decide nothing.
const GAMES: u64 = 2000;
const PRESETS: [&str; 3] = ["novice", "average", "expert"];

/// Fills in the old win rate, each key's worth and the other presets' win rates.
pub(super) fn explain(trials: &mut Trials, tuned: &mut Tuned) -> Result<()> {
    let (bot, settings) = (trials.bot, trials.settings(&tuned.new)?);
    let Some(new_wins) = wins(trials, &settings, bot)? else { return Ok(()) };
    tuned.old_rate = match tuned.old.iter().map(Value::as_number).eq(tuned.new.iter().copied().map(Some)) {
        true => Some(tuned.tally.win_rate()),
        false => wins(trials, &trials.present.clone(), bot)?.as_deref().map(rate),
    };
    for (index, ladder) in trials.space.ladders.iter().enumerate() {
        let (key, old, new) = (ladder.key, &tuned.old[index], tuned.new[index]);
        let strides = [0.05, -0.05].map(|share| ladder.stride(new, share * ladder.harder()));
        let worth = if old.as_number() != Some(new) {
            let mut undone = settings.clone();
            undone.set(key, &old.to_string(), None)?;
            wins(trials, &undone, bot)?.map(|old_wins| (new, true, gain(&old_wins, &new_wins)))
        } else if let Some(to) = strides.into_iter().find(|&to| to != new) {
            let moved = trials.settings(&with(&tuned.new, index, to))?;
            wins(trials, &moved, bot)?.map(|moved_wins| (to, false, gain(&new_wins, &moved_wins)))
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
    for preset in PRESETS.into_iter().filter(|&preset| preset != bot.label()) {
        let preset_wins = wins(trials, &settings, &BotSpec::parse(preset)?)?;
        tuned.presets.extend(preset_wins.map(|preset_wins| (preset, rate(&preset_wins))));
    }
    Ok(())
}

/// Whether each of the report's seeds is won.
fn wins(trials: &mut Trials, settings: &Settings, bot: &BotSpec) -> Result<Option<Vec<bool>>> {
    let first = trials.first_seed + REPORT_BLOCK * BLOCK;
    let add = |wins: &mut Vec<bool>, game: GameResult| wins.push(game.outcome == Outcome::Win);
    trials.play((settings, bot, first..first + GAMES), add, Extend::extend)
}

fn rate(wins: &[bool]) -> Estimate {
    wilson(wins.iter().filter(|&&won| won).count() as u64, GAMES, CONFIDENCE)
}

fn gain(before: &[bool], after: &[bool]) -> Estimate {
    let mut paired = PairedWins::default();
    before.iter().zip(after).for_each(|(&before, &after)| paired.add(before, after));
    paired.difference(CONFIDENCE)
}
