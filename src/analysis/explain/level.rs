//! `explain SCENARIO`: why one layout is as hard as it is, and what brings it to a target.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::fairness::Fairness;
use super::hindsight::{REACTION_MS, check_reaction};
use super::mend::Mending;
use super::routes::{Route, routes};
use super::safest::{BlindWalk, safest_and_shortest};
use super::subject::{Subject, against_first};
use super::survey::Survey;
use crate::analysis::batch::{Job, Runner};
use crate::analysis::context::{Context, Notice};
use crate::analysis::kinds::places_by_kind;
use crate::analysis::plan::Plan;
use crate::analysis::sorting::sort_by;
use crate::analysis::stats::{CONFIDENCE, Estimate, Tally, wilson};
use crate::error::{Error, Result};
use crate::game::board::Cell;
use crate::game::engine::{Layout, Outcome, Tick};
use crate::game::replay::Recording;
use crate::game::rng::Seed;
use crate::game::rules::{NpcKind, Rules};
use crate::text::grouped;

/// What to explain, beyond a plan's first difficulty and its bot. The plan's seeds are not used.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// The seed whose layout is explained. With none, a level that marks all its spawns is taken as `run` plays
    /// it, with other periods in each game; anything else takes seed 0.
    pub seed: Option<Seed>,
    /// The games behind each win rate. By default there are 4,000, or fewer if they are long or crowded.
    pub games: Option<u64>,
    /// A win rate to mend the layout to.
    pub target: Option<f64>,
    /// The reaction time for which hits are judged.
    pub reaction_ms: Tick,
}

impl Default for ExplainOptions {
    fn default() -> Self {
        Self { seed: None, games: None, target: None, reaction_ms: REACTION_MS }
    }
}

/// The result of `mazesim explain SCENARIO`.
#[non_exhaustive]
pub struct Explanation {
    /// What was played: one difficulty and one bot.
    pub plan: Plan,
    /// The seed whose layout it is, unless it is a level whose periods are drawn in each game.
    pub seed: Option<Seed>,
    /// The layout.
    pub layout: Layout,
    /// The bot's games on it.
    pub tally: Tally,
    /// The hearts that those lost on each cell.
    pub hearts_lost: BTreeMap<Cell, u64>,
    /// In index order.
    pub npcs: Vec<NpcEffect>,
    /// What all the NPCs of each kind do together, after the ordinary ones. It is empty if none has a kind.
    pub kinds: Vec<(Option<NpcKind>, NpcEffect)>,
    /// The routes that players take, the most taken first.
    pub routes: Vec<Route>,
    /// The safest route that was found.
    pub safest: BlindWalk,
    /// The shortest route, to compare it with.
    pub shortest: BlindWalk,
    /// The reaction time for which hits were judged.
    pub reaction_ms: Tick,
    /// The verdicts on the hits of the first games.
    pub fairness: Fairness,
    /// The same over the scenario's first seeds, if each of those has another layout.
    pub fairness_of_seeds: Option<Fairness>,
    /// The search for edits, if there was a target.
    pub mending: Option<Mending>,
    /// Rules with the layout as their level, and then with each remedy's.
    pub(crate) levels: Vec<Arc<Rules>>,
    pub(crate) examples: Vec<Example>,
}

/// What one NPC does to a layout, or all of one kind.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NpcEffect {
    /// Its share of all hits.
    pub hit_share: f64,
    /// The win rate without it, and the change from the same games with it. In a crowd this is measured only for
    /// those that hit most.
    pub without: Option<(Estimate, Estimate)>,
}

/// A game to watch.
pub(crate) struct Example {
    /// An index of [`Explanation::levels`].
    pub level: usize,
    pub title: &'static str,
    /// Where to begin watching.
    pub from: Tick,
    pub recording: Recording,
}

impl Explanation {
    const GAMES: u64 = 4000;
    const MOST_GAMES: u64 = 1_000_000;
    const MOST_TAKEN_AWAY: usize = 40;

    /// Explains the plan's first difficulty. By default its usual bot plays.
    pub fn play(plan: Plan, options: &ExplainOptions, context: &mut Context) -> Result<Self> {
        let mut plan = plan.or_usual_bot()?;
        check(&plan, options)?;
        plan.difficulties.truncate(1);
        (context.notify)(Notice::Playing(None));
        let (runner, rules, reaction_ms) =
            (&context.runner, plan.difficulties[0].1.clone(), options.reaction_ms);
        let mut subject = Subject::new(&rules, &plan.bots[0], options.seed, runner)?;
        let games = subject.fresh(options.games.unwrap_or(subject.affordable(Self::GAMES, 200)));
        let job = subject.job(&subject.layout, games)?;

        let survey = Survey::of(job.clone(), runner)?;
        let each: Vec<Vec<usize>> = (0..rules.npc_total()).map(|npc| vec![npc]).collect();
        let npcs = effects(&each, &subject, &job, &survey, runner)?;
        let kinds = effects_of_kinds(&subject, &job, &survey, runner)?;
        let routes = routes(&subject.layout.board, &survey.walks);
        let [safest, shortest] = safest_and_shortest(&mut subject, &routes, runner)?;
        let reviewed = 0..job.games().min(subject.affordable(1000, 50));
        let fairness = Fairness::of(job.with_seeds(reviewed.clone()), reaction_ms, runner)?;
        let of_seeds =
            || Fairness::of(Job::new(rules.clone(), job.bot.clone(), reviewed), reaction_ms, runner);
        let fairness_of_seeds = (!subject.is_drawn).then(of_seeds).transpose()?;
        let before = survey.tally.win_rate().value;
        let mend = |target| Mending::search(&mut subject, target, before, runner);
        let mending = options.target.map(mend).transpose()?;

        let mut jobs = vec![job];
        for remedy in mending.iter().flat_map(|mending| &mending.remedies) {
            jobs.push(subject.job(&remedy.layout, 0..0)?);
        }
        let examples = if context.closeups { examples(&jobs, &fairness, runner)? } else { Vec::new() };
        Ok(Self {
            plan,
            seed: subject.seed,
            layout: subject.layout,
            tally: survey.tally,
            hearts_lost: survey.hearts_lost,
            npcs,
            kinds,
            routes,
            safest,
            shortest,
            reaction_ms,
            fairness,
            fairness_of_seeds,
            mending,
            levels: jobs.into_iter().map(|job| job.rules).collect(),
            examples,
        })
    }
}

fn check(plan: &Plan, options: &ExplainOptions) -> Result<()> {
    let refuse = |cause: String, help: &str| Err(Error::input(cause).help(help));
    let difficulties = if plan.named.is_empty() { 1 } else { plan.difficulties.len() };
    if difficulties > 1 || plan.bots.len() > 1 {
        return refuse("one difficulty and one bot are explained at a time".into(), "name just one of each");
    }
    if options.games.is_some_and(|games| !(1..=Explanation::MOST_GAMES).contains(&games)) {
        let cause = format!("a level is explained from 1 to {} games", grouped(Explanation::MOST_GAMES));
        return refuse(cause, "10,000 give a win rate to within a point");
    }
    if let Some(target) = options.target.filter(|target| !(0.0..=1.0).contains(target)) {
        return refuse(format!("`{target}` is not a win rate"), "write a fraction such as 0.65");
    }
    check_reaction(options.reaction_ms)
}

/// Plays the job's games again without each group of NPCs.
fn effects(
    groups: &[Vec<usize>],
    subject: &Subject,
    job: &Job,
    survey: &Survey,
    runner: &Runner,
) -> Result<Vec<NpcEffect>> {
    let effect = |group: &Vec<usize>| NpcEffect { hit_share: survey.hit_share(group), without: None };
    let mut effects: Vec<NpcEffect> = groups.iter().map(effect).collect();
    let mut taken_away: Vec<usize> = (0..groups.len()).collect();
    sort_by(&mut taken_away, |&a, &b| effects[b].hit_share.total_cmp(&effects[a].hit_share));
    taken_away.truncate(Explanation::MOST_TAKEN_AWAY);
    let mut jobs = vec![job.clone()];
    for &group in &taken_away {
        let mut layout = subject.layout.clone();
        groups[group].iter().rev().for_each(|&npc| drop(layout.npcs.remove(npc)));
        jobs.push(subject.job(&layout, job.seeds.clone())?);
    }
    for (group, (wins, paired)) in taken_away.into_iter().zip(against_first(&jobs, runner)?) {
        effects[group].without =
            Some((wilson(wins, paired.games, CONFIDENCE), paired.difference(CONFIDENCE)));
    }
    Ok(effects)
}

fn effects_of_kinds(
    subject: &Subject,
    job: &Job,
    survey: &Survey,
    runner: &Runner,
) -> Result<Vec<(Option<NpcKind>, NpcEffect)>> {
    if !subject.rules.has_kinds() {
        return Ok(Vec::new());
    }
    let members = places_by_kind(subject.layout.npcs.iter().map(|npc| npc.rules.kind));
    let (kinds, groups): (Vec<_>, Vec<_>) = members.into_iter().unzip();
    Ok(kinds.into_iter().zip(effects(&groups, subject, job, survey, runner)?).collect())
}

/// Each job's first win and first loss, and an unfair hit of the first job. Games that are too long are left out.
fn examples(jobs: &[Job], fairness: &Fairness, runner: &Runner) -> Result<Vec<Example>> {
    let record = |level: usize, title, number, from| {
        let (job, (seed, reroll)) = (&jobs[level], jobs[level].seed_and_reroll(number));
        let recording = Recording::watch_reroll(&job.rules, &job.bot, seed, reroll).ok()?;
        Some(Example { level, title, from, recording })
    };
    let mut examples = Vec::new();
    let first_games = runner.results(&Vec::from_iter(jobs.iter().map(|job| job.with_seeds(0..100))))?;
    for (level, games) in first_games.iter().enumerate() {
        for (title, outcome) in
            [("A win", Outcome::Win), ("A loss", Outcome::Loss), ("A timeout", Outcome::Timeout)]
        {
            let first = games.iter().position(|game| game.outcome == outcome);
            let example = first.and_then(|number| record(level, title, number as u64, 0));
            // An outside bot may play a game differently the second time.
            examples.extend(example.filter(|example| example.recording.result().outcome == outcome));
        }
    }
    let unfair = |(number, t): (u64, Tick)| record(0, "An unforeseeable hit", number, t.saturating_sub(1000));
    examples.extend(fairness.example.and_then(unfair));
    Ok(examples)
}
