//! The search for the fewest edits that bring a layout to a target win rate.
//!
//! It is a beam search. Each round takes the best few drafts of the round before, adds one of many `ideas` to each,
//! and lets the results `race`. A draft that seems to be on target is then confirmed on games that it has not seen.

mod edit;
mod ideas;
mod race;

use std::collections::BTreeSet;

use self::edit::Editor;
pub use self::edit::{Edit, Trait};
use self::race::{Draft, race, varied};
use super::subject::{Subject, against_first};
use super::survey::Survey;
use crate::analysis::batch::{Job, Runner};
use crate::analysis::sorting::sort_by_key;
use crate::analysis::stats::{CONFIDENCE, Estimate, Tally, wilson};
use crate::error::Result;
use crate::game::bots::BotSpec;
use crate::game::engine::{Layout, Outcome};
use crate::game::rng::Stream;

/// How far from its target a mended layout's win rate may be.
pub const TOLERANCE: f64 = 0.03;

const MOST_EDITS: usize = 16;
const MOST_REMEDIES: usize = 3;
/// The edits that are tried on each draft.
const IDEAS: u64 = 240;
/// The search gives up after so many rounds in a row that come no nearer.
const PATIENCE: usize = 3;
/// The games that confirm a draft, and the further ones that it plays if those leave it in doubt.
const CONFIRMING_GAMES: [u64; 2] = [6000, 24_000];
/// The first three play in very different ways: blind, by reflex, and by weighing every way. The fourth replaces
/// one of them if the level is being mended for that bot.
const OTHER_BOTS: [&str; 4] = ["astar", "average", "evader", "people"];

/// What the search for edits found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mending {
    /// The win rate that was asked for.
    pub target: f64,
    /// Whether the remedies reach it.
    pub is_met: bool,
    /// Different ways to reach it, the best first. If there is none, this is the nearest, perhaps unedited. A layout
    /// that is on target already has one remedy, with no edits.
    pub remedies: Vec<Remedy>,
    /// How many edited layouts were tried.
    pub tried: u64,
}

/// Some edits, and what they do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Remedy {
    /// The edits. Their order does not matter.
    pub edits: Vec<Edit>,
    /// The layout after them.
    pub layout: Layout,
    /// The bot's win rate there, on games that the search never saw.
    pub win_rate: Estimate,
    /// The number of those games.
    pub games: u64,
    /// Other bots, each with its win rate before the edits and their change to it.
    pub others: Vec<(String, f64, Estimate)>,
    /// Whether they only steer this bot: other bots had room to follow its change, and none clearly does.
    pub only_steers: bool,
}

impl Mending {
    /// `before` is the win rate of the layout as it is.
    pub(super) fn search(subject: &mut Subject, target: f64, before: f64, runner: &Runner) -> Result<Self> {
        let mut search =
            Search { subject, target, is_too_hard: before < target, runner, tried: BTreeSet::new() };
        let mut beam = vec![Draft::new(Vec::new(), search.subject.layout.clone())];
        let mut remedies = Vec::new();
        if (before - target).abs() < 2.0 * TOLERANCE {
            remedies = search.confirm(beam.clone())?;
            remedies.retain(|remedy| remedy.meets(target));
        }
        let (mut nearest, mut idle_rounds) = (beam[0].clone(), 0);
        for edits in 1..=MOST_EDITS {
            // One more edit is worth a look only if all that was found merely steers the bot.
            let is_settled = |remedy: &Remedy| !remedy.only_steers || remedy.edits.len() + 1 < edits;
            if remedies.iter().any(is_settled) || idle_rounds == PATIENCE {
                break;
            }
            let drafts = search.extend(&beam)?;
            let finalists = race(drafts, target, search.subject, runner)?;
            let Some(best) = finalists.first() else { break };
            idle_rounds += 1;
            if edits == 1 || best.shortfall(target) < 0.98 * nearest.shortfall(target) {
                (nearest, idle_rounds) = (best.clone(), 0);
            }
            let hopeful =
                finalists.iter().filter(|draft| (draft.win_rate() - target).abs() < 0.9 * TOLERANCE);
            let confirmed = search.confirm(varied(hopeful.cloned(), 2 * MOST_REMEDIES, 1))?;
            let mut found: Vec<Remedy> =
                confirmed.into_iter().filter(|remedy| remedy.meets(target)).collect();
            search.ask_other_bots(&mut found, before)?;
            sort_by_key(&mut found, |remedy| remedy.only_steers);
            found.retain(|remedy| remedies.is_empty() || !remedy.only_steers);
            remedies.truncate(MOST_REMEDIES - found.len().min(1));
            remedies.extend(found);
            let width = match edits {
                1 => 3,
                _ if best.is_far_from(target) => 1,
                _ => 2,
            };
            beam = varied(finalists, width, 1);
        }
        remedies.truncate(MOST_REMEDIES);
        if remedies.is_empty() {
            // An edit that brings next to nothing is not worth showing.
            let gain = (before - target).abs() - (nearest.win_rate() - target).abs();
            let unedited = || Draft::new(Vec::new(), search.subject.layout.clone());
            let shown = if gain < TOLERANCE { unedited() } else { nearest };
            remedies = search.confirm(vec![shown])?;
            search.ask_other_bots(&mut remedies, before)?;
        }
        Ok(Self { target, is_met: remedies[0].meets(target), remedies, tried: search.tried.len() as u64 })
    }
}

impl Remedy {
    /// The interval is wider than the one shown, since the games are looked at twice.
    fn strict_interval(&self) -> Estimate {
        let wins = (self.win_rate.value * self.games as f64).round() as u64;
        wilson(wins, self.games, CONFIDENCE.midpoint(1.0))
    }

    /// A layout on which no game was won is broken, whatever the target.
    fn meets(&self, target: f64) -> bool {
        let Estimate { value, low, high } = self.strict_interval();
        value > 0.0 && low >= target - TOLERANCE && high <= target + TOLERANCE
    }

    fn is_in_doubt(&self, target: f64) -> bool {
        self.games == 0 || (!self.meets(target) && (self.win_rate.value - target).abs() < TOLERANCE)
    }
}

struct Search<'a> {
    subject: &'a mut Subject,
    target: f64,
    /// Of the layout before any edit.
    is_too_hard: bool,
    runner: &'a Runner,
    tried: BTreeSet<Vec<Edit>>,
}

impl Search<'_> {
    /// New drafts, each with one more edit than one of these.
    fn extend(&mut self, beam: &[Draft]) -> Result<Vec<Draft>> {
        let (mut drafts, wanted) = (Vec::new(), self.subject.affordable(IDEAS, 48) as usize);
        for Draft { edits, layout, .. } in beam {
            let games = self.subject.fresh(self.subject.affordable(600, 100));
            let stream = Stream::new(games.start);
            let survey = Survey::of(self.subject.job(layout, games)?, self.runner)?;
            let wants_easier = survey.tally.win_rate().value < self.target;
            let (editor, full) = (Editor::new(layout, self.subject.rules.clear_goal), drafts.len() + wanted);
            let mut seen = BTreeSet::new();
            // A draft that overshoots is not turned back by another adjustment, since a milder one would do.
            let adjusts = self.subject.rules.has_kinds() && wants_easier == self.is_too_hard;
            let pace = if self.subject.seed.is_some() { Trait::Period } else { Trait::MoveMs };
            let ideas = ideas::ideas(layout, &survey, wants_easier, adjusts.then_some(pace), stream);
            for edit in ideas.take(20 * wanted).flatten() {
                if drafts.len() == full {
                    break;
                }
                if seen.insert(edit)
                    && !edits.iter().any(|earlier| earlier.overlaps(edit))
                    && let Some(edited) = editor.apply(edit)
                {
                    let draft = Draft::new([&edits[..], &[edit]].concat(), edited);
                    drafts.extend(self.tried.insert(draft.edits.clone()).then_some(draft));
                }
            }
            self.runner.check_interrupt()?;
        }
        Ok(drafts)
    }

    /// Measures each draft on fresh games.
    fn confirm(&mut self, drafts: Vec<Draft>) -> Result<Vec<Remedy>> {
        let unplayed = |Draft { edits, layout, .. }| {
            let win_rate = Tally::default().win_rate();
            Remedy { edits, layout, win_rate, games: 0, others: Vec::new(), only_steers: false }
        };
        let mut remedies: Vec<Remedy> = drafts.into_iter().map(unplayed).collect();
        let mut wins = vec![0; remedies.len()];
        for games in CONFIRMING_GAMES {
            let games = self.subject.fresh(games);
            let settled = remedies.iter().filter(|remedy| remedy.meets(self.target)).count();
            for (remedy, wins) in remedies.iter_mut().zip(&mut wins) {
                if settled < MOST_REMEDIES && remedy.is_in_doubt(self.target) {
                    let tally = &self.runner.tally(&[self.subject.job(&remedy.layout, games.clone())?])?[0];
                    (*wins, remedy.games) = (*wins + tally.count(Outcome::Win), remedy.games + tally.games());
                    remedy.win_rate = wilson(*wins, remedy.games, CONFIDENCE);
                }
            }
        }
        Ok(remedies)
    }

    /// Lets other bots play the layout before and after each remedy, on the same games.
    fn ask_other_bots(&mut self, remedies: &mut [Remedy], before: f64) -> Result<()> {
        if remedies.iter().all(|remedy| remedy.edits.is_empty()) {
            return Ok(());
        }
        let games = self.subject.fresh(self.subject.affordable(2000, 500));
        let layouts = [&self.subject.layout].into_iter().chain(remedies.iter().map(|remedy| &remedy.layout));
        let jobs =
            layouts.map(|layout| self.subject.job(layout, games.clone())).collect::<Result<Vec<_>>>()?;
        // For each remedy: whether some bot could have followed, and whether one did.
        let mut findings = vec![(false, false); remedies.len()];
        let own_name = self.subject.bot.kind().map(|kind| kind.name);
        for name in OTHER_BOTS.into_iter().filter(|&name| Some(name) != own_name).take(3) {
            let bot = BotSpec::parse(name)?;
            let jobs: Vec<Job> = jobs.iter().map(|job| Job { bot: bot.clone(), ..job.clone() }).collect();
            let results = against_first(&jobs, self.runner)?;
            for ((remedy, (wins, paired)), (could, did)) in
                remedies.iter_mut().zip(results).zip(&mut findings)
            {
                let (own, change) = (remedy.win_rate.value - before, paired.difference(CONFIDENCE));
                let was = (wins + paired.lost - paired.gained) as f64 / paired.games as f64;
                let (room, gain, least_gain) = match own > 0.0 {
                    true => (1.0 - was, change.value, change.low),
                    false => (was, -change.value, -change.high),
                };
                let enough = (own.abs() / 5.0).max(0.01);
                *could |= room > 2.0 * enough;
                *did |= least_gain > 0.0 && gain >= enough.min(room / 2.0);
                remedy.others.push((name.to_owned(), was, change));
            }
        }
        remedies
            .iter_mut()
            .zip(findings)
            .for_each(|(remedy, (could, did))| remedy.only_steers = could && !did);
        Ok(())
    }
}
