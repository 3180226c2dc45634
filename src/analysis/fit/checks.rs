//! How well the fitted population describes the people, on the games that it has seen and on others.

use statrs::distribution::{Binomial, DiscreteCDF};

use super::belief::{Belief, SIZE};
use super::evidence::{Evidence, Part};
use super::figures::{FIGURES, Figure, Scale, Sums, WINS};
use super::model::{Forecast, Model};
use super::response::{Response, total};
use super::search::Found;
use crate::analysis::stats::{CONFIDENCE, Estimate, wilson};
use crate::error::Result;

/// Each person who is shown takes games of their own.
const MOST_PEOPLE_SHOWN: usize = 30;
const MOST_FOLDS: usize = 8;
const GAMES_A_PERSON: u64 = 500;
const GAMES_A_FOLD: u64 = 1000;
/// A figure that is off by this many standard deviations is not described by the model.
const MISFIT: f64 = 3.5;
/// The model's win rate may be off by this much.
const WINS_TOLERANCE: f64 = 0.03;
/// The chance that luck makes some row of a table look too good for the model, or some row too poor.
const FALSE_ALARM: f64 = 0.025;

/// Some of the people's games, beside the model's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Match {
    /// The difficulty, the board or the person.
    pub name: String,
    /// The people's games.
    pub games: u64,
    /// Those that they won.
    pub wins: u64,
    /// The model's win rate.
    pub predicted_win_rate: f64,
    /// The usual time between two presses of the same key, if the files have keys.
    pub pace_ms: Option<f64>,
    /// The model's.
    pub predicted_pace_ms: Option<f64>,
    /// The rows of its table, which share the chance of a false alarm.
    rows: usize,
}

impl Match {
    pub(super) fn new(name: &str, seen: &Sums, expected: &Sums, rows: usize) -> Self {
        Self {
            name: name.to_owned(),
            games: seen.games() as u64,
            wins: seen.wins().amount as u64,
            predicted_win_rate: expected.wins().value().unwrap_or(0.0),
            pace_ms: seen.pace_ms(),
            predicted_pace_ms: expected.pace_ms(),
            rows,
        }
    }

    /// The people's win rate.
    pub fn win_rate(&self) -> Estimate {
        wilson(self.wins, self.games, CONFIDENCE)
    }

    /// Whether the predicted wins are further off than chance explains.
    pub fn is_missed(&self) -> bool {
        // The exact tails, since an interval is far too wide where all games are won or all are lost.
        let wins = |shift: f64| {
            Binomial::new((self.predicted_win_rate + shift).clamp(0.0, 1.0), self.games)
                .expect("it is a rate")
        };
        let as_many = self.wins.checked_sub(1).map_or(1.0, |fewer| wins(WINS_TOLERANCE).sf(fewer));
        as_many.min(wins(-WINS_TOLERANCE).cdf(self.wins)) < FALSE_ALARM / self.rows.max(3) as f64
    }
}

/// One figure of all the games, beside the model's. Times are in milliseconds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Habit {
    /// What is measured.
    pub figure: &'static Figure,
    /// The people's value.
    pub observed: f64,
    /// The model's.
    pub predicted: f64,
    /// Whether they differ by more than chance and the figure's tolerance explain.
    pub is_missed: bool,
}

/// The errors on games that a fit had not seen, as means over those games.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LeftOut {
    /// Whether whole difficulties were left out. With only one, it was every other game.
    pub by_difficulty: bool,
    /// In the win rate.
    pub wins: f64,
    /// The same for the bundled population.
    pub bundled_wins: f64,
    /// The same for a perfect model, since so few games have their luck.
    pub wins_by_chance: f64,
    /// In the pace, as a share of it, for the fit and for the bundled population.
    pub pace: Option<[f64; 2]>,
}

pub(super) fn habits(observed: &[Sums], found: &Found) -> Vec<Habit> {
    let (seen, expected) = (total(observed), found.forecast.expects(observed));
    let surprises = Response::surprises(observed, &found.forecast);
    let habit = |index: usize| {
        let figure = &FIGURES[index];
        let value = |sums: &Sums| {
            sums.0[index].value().map(|value| if figure.scale == Scale::Time { value.exp() } else { value })
        };
        let is_missed = surprises[index]?.abs()
            > MISFIT * found.response.usual_surprise(index, observed, &found.forecast);
        Some(Habit { figure, observed: value(&seen)?, predicted: value(&expected)?, is_missed })
    };
    (0..WINS).filter_map(habit).filter(|habit| habit.observed + habit.predicted > 0.0).collect()
}

/// Each person's games, beside those of the member of the population who is most like them.
pub(super) fn people(evidence: &Evidence, found: &Found, model: &mut Model) -> Result<Vec<Match>> {
    let member = Belief::of_a_member(&found.forecast.values);
    let mut matches = Vec::new();
    for (person, name) in evidence.people.iter().enumerate().take(MOST_PEOPLE_SHOWN) {
        let theirs = evidence.sums(|part| part.person == person);
        let expected = if evidence.people.len() == 1 {
            found.forecast.expects(&theirs)
        } else {
            let response = Response::new(&found.probe, &theirs);
            let mut forecast: Option<Forecast> = None;
            // A person may be far from the median, so one step would fall short or overshoot.
            for _ in 0..2 {
                let belief = response.update(&member, &theirs, forecast.as_ref().unwrap_or(&found.forecast));
                forecast = Some(model.forecast(belief.values(0), &theirs, GAMES_A_PERSON)?);
            }
            forecast.expect("it was just made").expects(&theirs)
        };
        matches.push(Match::new(
            name,
            &total(&theirs),
            &expected,
            evidence.people.len().min(MOST_PEOPLE_SHOWN),
        ));
    }
    Ok(matches)
}

/// Fits again without each fold of the games, and predicts that fold. It takes two folds.
pub(super) fn left_out(evidence: &Evidence, found: &Found, model: &mut Model) -> Result<Option<LeftOut>> {
    let by_difficulty = evidence.groups.len() > 1;
    let fold_of = |part: Part| if by_difficulty { part.group % MOST_FOLDS } else { part.half };
    let (mut errors, mut games) = (LeftOut { by_difficulty, ..LeftOut::default() }, 0.0);
    let (mut pace_errors, mut paced_games) = ([0.0; 2], 0.0);
    for fold in 0..MOST_FOLDS {
        let (kept, left) =
            (evidence.sums(|part| fold_of(part) != fold), evidence.sums(|part| fold_of(part) == fold));
        if total(&kept).games() == 0.0 || total(&left).games() == 0.0 {
            continue;
        }
        let belief = Response::new(&found.probe, &kept).update(&Belief::prior(), &kept, &found.forecast);
        let forecast = model.forecast(belief.values(found.forecast.values[SIZE]), &left, GAMES_A_FOLD)?;
        for (group, seen) in left.iter().enumerate().filter(|(_, seen)| seen.games() > 0.0) {
            let [fitted, bundled] =
                [&forecast, &found.bundled].map(|forecast| Match::new("", seen, forecast.of_group(group), 1));
            let (count, rate) = (seen.games(), fitted.predicted_win_rate);
            errors.wins += count * (rate - fitted.win_rate().value).abs();
            errors.bundled_wins += count * (bundled.predicted_win_rate - fitted.win_rate().value).abs();
            // The mean distance of a bell curve from its middle.
            errors.wins_by_chance += (count * rate * (1.0 - rate) * std::f64::consts::FRAC_2_PI).sqrt();
            games += count;
            if let (Some(pace), Some(fitted), Some(bundled)) =
                (seen.pace_ms(), fitted.predicted_pace_ms, bundled.predicted_pace_ms)
            {
                pace_errors
                    .iter_mut()
                    .zip([fitted, bundled])
                    .for_each(|(sum, guess)| *sum += count * (guess / pace - 1.0).abs());
                paced_games += count;
            }
        }
    }
    Ok((games > 0.0).then(|| LeftOut {
        wins: errors.wins / games,
        bundled_wins: errors.bundled_wins / games,
        wins_by_chance: errors.wins_by_chance / games,
        pace: (paced_games > 0.0).then(|| pace_errors.map(|sum| sum / paced_games)),
        ..errors
    }))
}
