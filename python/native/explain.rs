//! `explain`, of a level and of a trace, and the hits of a run.

use std::path::PathBuf;

use mazesim::analyses::{Context, ExplainOptions, Explanation, PlacedHit, TraceReview};
use mazesim::analysis::hits::{hit_columns, play_for_hits};
use mazesim::present::outputs::Outputs;
use mazesim::present::results::explain::MendedFile;
use mazesim::{Difficulty, Job, Seat, Seed};
use pyo3::prelude::*;

use crate::analyses::{Findings, Request, findings, finish};
use crate::error::{Result, whole_number};
use crate::selection::{Selection, with_runner};

/// The arguments that only `mazesim.explain` has.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct ExplainRequest<'py> {
    has_seed: bool,
    has_games: bool,
    target: Option<String>,
    reaction_ms: Bound<'py, PyAny>,
    out: Option<PathBuf>,
}

fn reaction_ms(given: &Bound<PyAny>) -> Result<u64> {
    whole_number("reaction_ms", given, 0, 5000)
}

#[pyfunction]
pub fn explain(py: Python, request: Request, own: ExplainRequest) -> Result<Findings> {
    let mut options = ExplainOptions::default();
    options.target = own.target.as_deref().map(Difficulty::parse_rate).transpose()?;
    options.reaction_ms = reaction_ms(&own.reaction_ms)?;
    let ExplainRequest { has_seed, has_games, out, .. } = own;
    request.deliver(py, Vec::new(), move |plan, context, outputs| {
        (options.seed, options.games) =
            (has_seed.then_some(plan.seeds.start), has_games.then_some(plan.games()));
        let out = MendedFile::open(outputs, out.as_deref())?;
        let explanation = Explanation::play(plan, &options, context)?;
        let (files, _) = out.fill(&explanation)?;
        Ok((Box::new(explanation), files))
    })
}

#[pyfunction]
pub fn explain_trace(
    py: Python,
    path: PathBuf,
    reaction: &Bound<PyAny>,
    threads: Option<&Bound<PyAny>>,
    html: Option<PathBuf>,
) -> Result<Findings> {
    let reaction_ms = reaction_ms(reaction)?;
    let page = Outputs::protecting([path.clone()]).open("html", html.as_deref())?;
    let found = with_runner(py, threads, |runner| {
        finish(&TraceReview::play(&path, reaction_ms, &mut Context::new(runner))?, Vec::new(), page)
    })?;
    findings(py, found)
}

type HitRow = (String, String, String, Seed, u64, u16, u16, u16, String, u8, u8, String);

/// The headings and the rows of `run --hits`. A row has its kinds even where they have no heading.
#[pyfunction]
pub fn hits(selection: Selection) -> Result<(Vec<String>, Vec<HitRow>)> {
    let plan = selection.plan()?.or_usual_bot()?;
    let groups =
        plan.difficulties.iter().flat_map(|(row, rules)| plan.bots.iter().map(move |bot| (row, rules, bot)));
    let job = |(row, rules, bot): (&Difficulty, &_, &_)| {
        (row.name.clone(), Job::new(Clone::clone(rules), Clone::clone(bot), plan.seeds.clone()))
    };
    let (difficulties, jobs): (Vec<String>, Vec<Job>) = groups.map(job).unzip();
    let play = |_, seat: &mut Seat, seed, part: &mut Vec<(Seed, PlacedHit)>| {
        play_for_hits(seat, seed, drop).map(|(_, hits)| part.extend(hits.into_iter().map(|hit| (seed, hit))))
    };
    let (scenario, mut rows) = (plan.scenario.name(), Vec::new());
    selection.with_runner(|runner| {
        runner.run(&jobs, play, |chunk| {
            for (seed, hit) in chunk.part {
                let (difficulty, bot) =
                    (difficulties[chunk.job].clone(), jobs[chunk.job].bot.label().to_owned());
                let (PlacedHit { t, at, hearts_lost, hearts, .. }, npcs) = (&hit, hit.npc_list());
                rows.push((
                    scenario.to_owned(),
                    difficulty,
                    bot,
                    seed,
                    *t,
                    at.col,
                    at.row,
                    hit.npcs[0],
                    npcs,
                    *hearts_lost,
                    *hearts,
                    hit.kind_list(&jobs[chunk.job].rules),
                ));
            }
            chunk.error.map_or(Ok(()), Err)
        })
    })?;
    let columns = hit_columns(jobs.iter().any(|job| job.rules.has_kinds()));
    Ok((columns.split(',').map(str::to_owned).collect(), rows))
}
