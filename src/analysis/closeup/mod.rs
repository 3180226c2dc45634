//! A closer look at groups of games: how they ended, where hearts were lost, and a few games to watch.

mod study;

pub(crate) use self::study::Endings;
pub use self::study::Study;
use crate::analysis::batch::Job;
use crate::analysis::context::{Context, Notice};
use crate::analysis::sorting::sort_by_key;
use crate::error::Result;
use crate::formats::scenario::{ReplayCommand, Scenario};
use crate::game::bots::Seat;
use crate::game::engine::GameResult;
use crate::game::replay::Recording;
use crate::game::rng::Seed;
use crate::game::rules::Settings;

/// The groups that a report looks at closely.
pub(crate) struct Closeups {
    /// What each of a group's names stands for.
    pub menus: &'static [&'static str],
    pub groups: Vec<Closeup>,
    /// The index of the group that is shown first.
    pub first: usize,
    /// Whether there were more than [`MOST`](Self::MOST) groups.
    pub is_cut: bool,
}

/// One group of games.
pub(crate) struct Closeup {
    /// A name for each of the menus, starting with the difficulty's.
    pub names: Vec<String>,
    pub job: Job,
    /// Of the job's first seeds, or of all.
    pub study: Study,
    pub replay: ReplayCommand,
    /// Seeds to show before the study's own choice, each with its title.
    pub chosen_seeds: Vec<(&'static str, Seed)>,
    pub examples: Vec<Example>,
}

/// A game worth watching.
pub(crate) struct Example {
    pub title: &'static str,
    /// In a job of rerolls, the reroll.
    pub seed: Seed,
    pub result: GameResult,
    pub recording: Result<Recording, Unrecorded>,
}

/// Why an example cannot be shown.
#[derive(Clone, Copy)]
pub(crate) enum Unrecorded {
    TooLarge,
    /// An outside bot played the seed differently the second time.
    NotRepeated,
}

impl Closeup {
    /// A group with no games studied yet. `changes` turn the rules of its difficulty into the job's.
    pub fn new(scenario: &Scenario, names: Vec<String>, job: Job, changes: &Settings) -> Self {
        let replay = ReplayCommand::new(scenario, &names[0], job.bot.label(), changes)
            .with_bot_timeout(job.bot.own_timeout());
        Self { names, job, study: Study::default(), replay, chosen_seeds: Vec::new(), examples: Vec::new() }
    }

    fn choose_examples(&mut self) {
        let play = |seed| Seat::new(self.job.rules.clone(), &self.job.bot).play(seed).ok();
        let chosen = self.chosen_seeds.iter().filter_map(|&(title, seed)| Some((title, (seed, play(seed)?))));
        for (title, (seed, result)) in chosen.chain(self.study.examples()) {
            self.examples.push(Example { title, seed, result, recording: Err(Unrecorded::TooLarge) });
        }
    }

    /// A low guess at an example's size, in moves. Ten cells of a generated board take as much room as a move.
    fn size_of(&self, Example { result, .. }: &Example) -> u64 {
        let rules = &self.job.rules;
        let wanders =
            rules.npcs().map(|npc| result.time_ms / (npc.move_ms + 100) / 2).fold(0, u64::saturating_add);
        let board = if rules.level().is_some() { 0 } else { rules.cell_count() / 10 };
        wanders.saturating_add(result.steps + board)
    }
}

impl Closeups {
    /// A report has room for this many groups.
    pub const MOST: usize = 120;
    /// No page has room for more moves than this, so no more are recorded.
    const MOST_MOVES: u64 = 180_000;

    pub fn new(menus: &'static [&'static str], mut groups: Vec<Closeup>, first: usize) -> Self {
        let is_cut = groups.len() > Self::MOST;
        groups.truncate(Self::MOST);
        Self { menus, first: first.min(groups.len().saturating_sub(1)), groups, is_cut }
    }

    /// Studies the first seeds of each group, at a small share of the cost of the `games_played` so far.
    pub fn sampled(mut self, games_played: u64, context: &Context) -> Result<Self> {
        let each = (games_played / 8 / self.groups.len().max(1) as u64).clamp(20, 20_000);
        let sample = |job: &Job| job.with_seeds(job.seeds.start..job.seeds.end.min(job.seeds.start + each));
        let jobs: Vec<Job> = self.groups.iter().map(|group| sample(&group.job)).collect();
        (context.notify)(Notice::Playing(Some(jobs.iter().map(Job::games).sum())));
        let studies = Study::of_jobs(&context.runner, &jobs)?;
        self.groups.iter_mut().zip(studies).for_each(|(group, study)| group.study = study);
        self.with_examples(context)
    }

    /// Chooses each group's examples from its study, and plays them again to record them.
    pub fn with_examples(mut self, context: &Context) -> Result<Self> {
        self.groups.iter_mut().for_each(Closeup::choose_examples);
        let mut room = Self::MOST_MOVES;
        for (group, example) in self.examples_by_priority() {
            context.runner.check_interrupt()?;
            let group = &mut self.groups[group];
            let Some(left) = room.checked_sub(group.size_of(&group.examples[example])) else { continue };
            let example = &mut group.examples[example];
            let (seed, reroll) = group.job.seed_and_reroll(example.seed);
            example.recording = match Recording::watch_reroll(&group.job.rules, &group.job.bot, seed, reroll)
            {
                Ok(game) if game.result() == example.result => Ok(game.at_difficulty(&group.names[0])),
                Ok(_) => Err(Unrecorded::NotRepeated),
                Err(_) => Err(Unrecorded::TooLarge),
            };
            room = left;
        }
        Ok(self)
    }

    /// Each example's group and its index there. The first group leads, then come the smallest, so that most fit.
    pub fn examples_by_priority(&self) -> Vec<(usize, usize)> {
        let groups = self.groups.iter().enumerate();
        let mut all: Vec<_> =
            groups.flat_map(|(at, group)| (0..group.examples.len()).map(move |i| (at, i))).collect();
        sort_by_key(&mut all, |&(at, i)| {
            (at != self.first, self.groups[at].size_of(&self.groups[at].examples[i]))
        });
        all
    }
}
