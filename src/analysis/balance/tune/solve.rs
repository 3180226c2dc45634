//! Tunes one difficulty: searches and confirms by turns, until a row is confirmed or none is left.

use super::Tuner;
use super::confirm::Attempt;
use super::goal::{GAME_VARIANCE, angle};
use super::miss::{nearest, obstacle};
use super::outcome::Miss;
use super::search::Search;
use super::space::{Row, Space, with};
use super::trials::Trials;
use crate::error::Result;

/// The designer's own row is kept unless it is shown to be more than this many tolerances off.
const KEEP: f64 = 0.4;

/// How a difficulty ends.
pub(super) struct Finding {
    pub attempt: Attempt,
    pub attempts: u64,
    pub miss: Option<Miss>,
}

/// Plays the present row until its interval is on one side of the tolerance's edge.
pub(super) fn check(trials: &mut Trials, least_games: u64) -> Result<Finding> {
    let mut attempt = Attempt::new(trials, Row::new(), 1, least_games);
    attempt.play_until(trials, |_| false)?;
    let miss = match () {
        () if attempt.is_unplayable => return Err(trials.unplayable()),
        () if attempt.is_met() => None,
        () if trials.goal.excludes(attempt.rate()) => Some(Miss::OffTarget),
        () => Some(Miss::Unconfirmed),
    };
    Ok(Finding { attempt, attempts: 1, miss })
}

pub(super) fn tune(trials: &mut Trials, space: &Space, least_games: u64) -> Result<Finding> {
    let (attempts, vetted, needless) = Default::default();
    let mut solver = Solver { trials, search: Search::new(space), least_games, attempts, vetted, needless };
    let place = match solver.confirmed_row()? {
        Some(place) => place,
        None => solver.nearest_row()?,
    };
    let Solver { trials, mut search, attempts, .. } = solver;
    let attempt = attempts[place].clone();
    let miss = if attempt.is_met() { None } else { Some(obstacle(trials, &mut search, &attempt)?) };
    Ok(Finding { attempt, attempts: attempts.len() as u64, miss })
}

struct Solver<'a, 'b> {
    trials: &'a mut Trials<'b>,
    search: Search<'a>,
    least_games: u64,
    attempts: Vec<Attempt>,
    /// Rows whose changes have each been tried undone, and those among them with a change that does nothing.
    vetted: Vec<Row>,
    needless: Vec<Row>,
}

impl Solver<'_, '_> {
    /// The place of the attempt that meets the target, if one does.
    fn confirmed_row(&mut self) -> Result<Option<usize>> {
        let space = self.search.space;
        let mut start = space.start();
        if self.may_keep(&start)? {
            let place = self.attempt_at(&start);
            self.attempts[place].play_until(self.trials, |attempt| attempt.least_miss() > KEEP)?;
            if self.attempts[place].is_met() {
                return Ok(Some(place));
            }
        } else if self.trials.sample(&start).is_none() {
            start = space.roomiest();
            self.trials.measure(&start, 400)?;
        }
        self.search.probe(self.trials, &start)?;
        while let Some(proposed) = self.propose()? {
            let is_new = self.attempts.iter().all(|attempt| attempt.row != proposed);
            let row = if is_new && !self.vetted.contains(&proposed) {
                self.vetted.push(proposed.clone());
                let plain = self.without_needless_changes(&proposed)?;
                if plain == proposed {
                    // Those games may have shown that a smaller change will do.
                    continue;
                }
                self.needless.push(proposed);
                plain
            } else {
                proposed
            };
            let place = self.attempt_at(&row);
            if !self.attempts[place].is_over() {
                self.attempts[place].play_on(self.trials)?;
            }
            if self.attempts[place].is_met() {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// Doubles the sample of the designer's row for as long as it may be near enough.
    fn may_keep(&mut self, row: &Row) -> Result<bool> {
        let (goal, mut games) = (self.trials.goal, 400);
        loop {
            self.trials.measure(row, games)?;
            let Some(sample) = self.trials.sample(row).filter(|_| self.trials.may_play(row)) else {
                return Ok(false);
            };
            let noise = (GAME_VARIANCE / sample.games as f64).sqrt();
            let is_near = goal.miss(angle(sample.rate())).abs() - 2.5 * noise <= KEEP * goal.reach;
            if !is_near || sample.games >= goal.least_proof() / 6 {
                return Ok(is_near);
            }
            games = sample.games;
        }
    }

    fn propose(&mut self) -> Result<Option<Row>> {
        let has_spare = (self.attempts.len() as u64) < Tuner::ATTEMPTS;
        let progress = |row: &Row| match self.attempts.iter().find(|attempt| attempt.row == *row) {
            Some(attempt) => (!attempt.is_over()).then(|| attempt.tally.games()),
            None => (has_spare && !self.needless.contains(row)).then_some(0),
        };
        self.search.propose(self.trials, &progress)
    }

    /// The place of a row's attempt, which is begun if there is none.
    fn attempt_at(&mut self, row: &Row) -> usize {
        self.attempts.iter().position(|attempt| attempt.row == *row).unwrap_or_else(|| {
            let number = self.attempts.len() as u64 + 1;
            assert!(number <= Tuner::ATTEMPTS, "the risk of a false verdict is split among these attempts");
            self.attempts.push(Attempt::new(self.trials, row.clone(), number, self.least_games));
            self.attempts.len() - 1
        })
    }

    /// Undoes each change that decides next to no game, as a timing does where no NPC is left.
    fn without_needless_changes(&mut self, row: &Row) -> Result<Row> {
        let (trials, start, mut plain) = (&mut *self.trials, self.search.space.start(), row.clone());
        let games = ((10.0 / trials.goal.tolerance) as u64).max(400);
        let seeds = trials.fresh_seeds(games);
        let play = |trials: &mut Trials, row: &Row| -> Result<Option<Vec<bool>>> {
            let wins =
                if trials.admit(row)? { trials.wins(&trials.settings(row)?, seeds.clone())? } else { None };
            wins.iter()
                .for_each(|wins| trials.learn(row, games, wins.iter().filter(|&&won| won).count() as u64));
            Ok(wins)
        };
        let Some(wins) = play(trials, row)? else { return Ok(plain) };
        for index in (0..row.len()).filter(|&index| row[index] != start[index]) {
            let undone = with(&plain, index, start[index]);
            let flips =
                |others: Vec<bool>| wins.iter().zip(others).filter(|&(&own, other)| own != other).count();
            let most = 0.2 * trials.goal.tolerance * games as f64;
            if play(trials, &undone)?.is_some_and(|others| flips(others) as f64 <= most) {
                plain = undone;
            }
        }
        Ok(plain)
    }

    /// The place of the row that came nearest. It gets an attempt like any other, and so may yet be confirmed.
    fn nearest_row(&mut self) -> Result<usize> {
        let confirmable = self.trials.goal.confirmable();
        // A few games show that a row is far off, but the designer also needs to know how far.
        self.least_games = self.least_games.max(2000);
        loop {
            let has_spare = (self.attempts.len() as u64) < Tuner::ATTEMPTS;
            let model = self.search.model(self.trials);
            let row = match has_spare {
                true => nearest(self.trials, self.search.space, &model),
                false => {
                    let miss =
                        |attempt: &&Attempt| self.trials.goal.miss(model.guess(&attempt.row).angle).abs();
                    let playable = self.attempts.iter().filter(|attempt| !attempt.is_unplayable);
                    playable.min_by(|a, b| miss(a).total_cmp(&miss(b))).map(|attempt| attempt.row.clone())
                }
            };
            let row = row.ok_or_else(|| self.trials.unplayable())?;
            let row = if has_spare { self.without_needless_changes(&row)? } else { row };
            let place = self.attempt_at(&row);
            let is_hopeless = |attempt: &Attempt| attempt.has_enough() && attempt.least_miss() > confirmable;
            self.attempts[place].play_until(self.trials, is_hopeless)?;
            if !self.attempts[place].is_unplayable {
                return Ok(place);
            }
        }
    }
}
