//! Picks boards for evenly spaced win rates, and confirms each on rerolls that the choice never saw.

mod race;

use self::race::{Candidate, Race};
use super::rating::count_wins;
use super::{FRESH_REROLLS, Shown, Survey, proof};
use crate::analysis::batch::{Job, Runner};
use crate::analysis::context::{Context, Notice};
use crate::analysis::plan::Plan;
use crate::analysis::stats::{CONFIDENCE, wilson};
use crate::error::{Error, Result};
use crate::formats::level::Marks;
use crate::formats::scenario::{Difficulty, LayoutFile, Scenario};
use crate::formats::trace::TraceWriter;
use crate::game::bots::Seat;
use crate::game::engine::{Detail, Layout, Outcome};
use crate::game::rng::{Seed, reroll_seed};
use crate::text::{counted, percent};

/// Which boards to pick.
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub(crate) boards: usize,
    from: f64,
    to: f64,
}

/// The boards that were picked.
#[non_exhaustive]
pub struct Pack {
    /// In the order of their targets.
    pub boards: Vec<Picked>,
    /// The targets for which no board was confirmed.
    pub missed: Vec<f64>,
    /// How many chosen layouts failed their confirmation, and were dropped.
    pub dropped: u64,
}

/// One board of a pack.
#[non_exhaustive]
pub struct Picked {
    /// Its name, its seed and its confirmed win rate.
    pub shown: Shown,
    /// The place of the survey that it comes from.
    pub survey: usize,
    /// The win rate that it was picked for.
    pub target: f64,
    /// The layout, with its NPCs in the order of its file.
    pub layout: Layout,
    /// Its scenario file.
    pub toml: String,
    /// The trace of a win of that scenario.
    pub proof: Vec<u8>,
}

impl Pick {
    /// A year of daily boards, and some to spare.
    pub const MAX_BOARDS: usize = 400;
    /// A board is confirmed if the whole 95% interval of its win rate is this near to its target.
    pub const TOLERANCE: f64 = Scenario::PACK_TOLERANCE;
    /// The fresh games that confirm a board.
    pub const CONFIRMING_REROLLS: u64 = 10_000;
    /// How near to its target a layout must seem, to be chosen. A wider window serves only where the last found
    /// nothing, since more of its choices fail.
    const WINDOWS: [f64; 4] = [0.01, 0.01, 0.015, 0.02];

    /// So many boards, with targets in even steps from one win rate to another.
    pub fn new(boards: u64, from: f64, to: f64) -> Result<Self> {
        if !(1..=Self::MAX_BOARDS as u64).contains(&boards) {
            return Err(Error::input(format!("a pack cannot have {}", counted(boards, "board")))
                .help(format!("set --pick to a number from 1 to {}", Self::MAX_BOARDS)));
        }
        if ![from, to].iter().all(|rate| (0.0..=1.0).contains(rate)) {
            return Err(Error::input("a win rate lies between 0 and 1").help("write 0.65 for 65%"));
        }
        Ok(Self { boards: boards as usize, from, to })
    }

    /// Each board's name, without an ending.
    pub fn names(&self) -> impl Iterator<Item = String> + use<> {
        let digits = if self.boards < 100 { 2 } else { 3 };
        (1..=self.boards).map(move |number| format!("board-{number:0digits$}"))
    }

    fn target(&self, board: usize) -> f64 {
        let exact = self.from + (self.to - self.from) * board as f64 / (self.boards - 1).max(1) as f64;
        (exact * 1e6).round() / 1e6
    }

    pub(super) fn check(&self, plan: &Plan) -> Result<()> {
        if plan.bots.len() > 1 {
            return Err(Error::input("a pack is picked for one bot").help("give --bot only once"));
        }
        if plan.games() < self.boards as u64 {
            let (boards, layouts) = (counted(self.boards as u64, "board"), counted(plan.games(), "layout"));
            return Err(Error::input(format!("{boards} cannot be picked from {layouts}"))
                .help("raise --games, or leave it out"));
        }
        Ok(())
    }

    pub(super) fn play(self, plan: &Plan, surveys: &[Survey], context: &Context) -> Result<Pack> {
        (context.notify)(Notice::Playing(None));
        let (mut race, names, mut dropped) = (Race::new(surveys), Vec::from_iter(self.names()), 0);
        let mut boards: Vec<Option<Picked>> = names.iter().map(|_| None).collect();
        for window in Self::WINDOWS {
            let open: Vec<usize> = (0..self.boards).filter(|&board| boards[board].is_none()).collect();
            let targets: Vec<f64> = open.iter().map(|&board| self.target(board)).collect();
            for (board, choice) in open.into_iter().zip(race.choose(&targets, window, &context.runner)?) {
                let Some(choice) = choice else { continue };
                let (name, target) = (&names[board], self.target(board));
                boards[board] =
                    confirm(choice, name, target, plan, &surveys[choice.survey], &context.runner)?;
                dropped += u64::from(boards[board].is_none());
            }
        }
        let missed =
            (0..self.boards).filter(|&board| boards[board].is_none()).map(|board| self.target(board));
        Ok(Pack { missed: missed.collect(), boards: boards.into_iter().flatten().collect(), dropped })
    }
}

/// Writes the layout's scenario, and judges what that text plays, so that the figure is the shipped file's own.
fn confirm(
    choice: Candidate,
    name: &str,
    target: f64,
    plan: &Plan,
    Survey { difficulty, job, .. }: &Survey,
    runner: &Runner,
) -> Result<Option<Picked>> {
    let (seed, rerolls) = (choice.seed, Pick::CONFIRMING_REROLLS);
    let own = Layout::of(&job.rules, seed)?;
    let layout = own.clone().in_reading_order();
    let toml = LayoutFile {
        board: &layout.board,
        marks: &Marks::of_layout(&layout, &job.rules),
        rules: &job.rules,
        about: &format!(
            "Seed {seed} of {}, picked for a win rate of {}.",
            plan.scenario.name(),
            percent(target)
        ),
        difficulty: &Difficulty { target_win_rate: Some(target), ..difficulty.clone() },
        tuned_for: Some(&job.bot),
    }
    .toml()?;
    let shipped = job.with_rules(&Scenario::from_toml(name, &toml)?.first_rules()?);
    let wins =
        count_wins(&[shipped.with_rerolls(seed, FRESH_REROLLS..FRESH_REROLLS + rerolls)], false, runner)?[0];
    let win_rate = wilson(wins.count, rerolls, CONFIDENCE);
    if win_rate.low < target - Pick::TOLERANCE || win_rate.high > target + Pick::TOLERANCE {
        return Ok(None);
    }
    let Some(proof) = trace_of_win(&shipped, seed, wins.first, &difficulty.name, runner)? else {
        return Ok(None);
    };
    let shown = Shown { title: name.to_owned(), seed, rules: own.rules(&job.rules)?, rerolls, win_rate };
    Ok(Some(Picked { shown, survey: choice.survey, target, layout, toml, proof }))
}

/// `won` is a reroll that the job's bot has won, if there is one.
fn trace_of_win(
    job: &Job,
    seed: Seed,
    won: Option<u64>,
    difficulty: &str,
    runner: &Runner,
) -> Result<Option<Vec<u8>>> {
    let Some(proof) = proof::find(job, &[(seed, won)], runner)?.remove(0) else { return Ok(None) };
    // The file fixes the layout, so the seed that a reroll borrows plays that very game.
    let (seed, mut text) = (reroll_seed(seed, proof.reroll), Vec::new());
    let mut trace = TraceWriter::new(&mut text, seed).at_difficulty(Some(difficulty));
    let result = Seat::new(job.rules.clone(), &proof.bot).watch(seed, Detail::Everything, &mut trace)?;
    trace.finish().expect("memory takes any write");
    Ok((result.outcome == Outcome::Win).then_some(text))
}
