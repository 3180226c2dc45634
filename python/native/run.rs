//! Many games at once, by built-in bots or Python policies, as the rows of the per-game CSV.

use std::ops::Range;
use std::sync::Arc;

use mazesim::formats::output::csv::GAME_COLUMNS;
use mazesim::text::grouped;
use mazesim::{BotSpec, Error, Game, GameResult, Job, Outcome, Rules, Runner, SEED_LIMIT, Seat, Seed};
use numpy::PyArray2;
use numpy::ndarray::Array2;
use pyo3::prelude::*;

use crate::action;
use crate::camera::Camera;
use crate::error::{Result, whole_number};
use crate::player::{Player, for_each_game, observe};
use crate::selection::Selection;

/// About 10 GB while the columns are put together.
const MAX_ROWS: u64 = 50_000_000;
const LABELS: usize = 3;
const FIGURES: usize = 11;

/// A game's figures. The outcome is an index.
type Row = [i64; FIGURES];

/// The columns of a [`Row`].
#[pyfunction]
pub fn figure_names() -> Vec<&'static str> {
    GAME_COLUMNS.split(',').skip(LABELS).take(FIGURES).collect()
}

/// The words for the outcomes in a [`Row`].
#[pyfunction]
pub fn outcome_names() -> [&'static str; 4] {
    Outcome::ALL.map(Outcome::name)
}

fn row(seed: Seed, game: &Game, result: GameResult) -> Row {
    let GameResult { outcome, time_ms, steps, hearts, chases, bumps, dead_ends, end, .. } = result;
    let shortest_steps =
        game.board().solution().expect("a board with no way to a goal is refused").len() as i64;
    [
        seed as i64,
        outcome as i64,
        time_ms as i64,
        steps as i64,
        hearts.into(),
        chases as i64,
        bumps as i64,
        dead_ends as i64,
        shortest_steps,
        end.col.into(),
        end.row.into(),
    ]
}

/// The arguments of `mazesim.run`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request<'py> {
    selection: Selection<'py>,
    policies: Vec<(String, Bound<'py, PyAny>)>,
    view: Bound<'py, PyAny>,
    batch_size: Bound<'py, PyAny>,
}

/// A difficulty, a player, and a row for each game.
type Group<'py> = (String, String, Bound<'py, PyArray2<i64>>);

/// Checks the whole request, then plays its groups in the order of the CSV's rows.
#[pyfunction]
pub fn run<'py>(py: Python<'py>, request: Request<'py>) -> Result<Vec<Group<'py>>> {
    let plan = request.selection.plan()?;
    let (games, seeds, bots) = (plan.games(), &plan.seeds, &plan.bots);
    if let Some(bot) = bots.iter().find(|bot| request.policies.iter().any(|(label, _)| label == bot.label()))
    {
        let cause = format!("a bot and a policy are both named `{bot}`");
        return Err(Error::input(cause).help("rename the policy").into());
    }
    let batch_size = whole_number("batch_size", &request.batch_size, 1, SEED_LIMIT)?.min(games);
    let mut stages = Vec::new();
    for (difficulty, rules) in &plan.difficulties {
        let camera = Camera::new(&request.view, &plan.scenario, rules)?;
        camera.check_room(rules, "batch_size", if request.policies.is_empty() { 0 } else { batch_size })?;
        stages.push((&difficulty.name, rules, camera));
    }
    let rows = games.saturating_mul((stages.len() * (bots.len() + request.policies.len())) as u64);
    if rows > MAX_ROWS {
        let cause = format!("{} rows are more than the limit of {}", grouped(rows), grouped(MAX_ROWS));
        return Err(Error::input(cause)
            .help("lower `games`, or write a file with `mazesim run --csv`")
            .into());
    }

    let mut groups = Vec::new();
    for (difficulty, rules, camera) in stages {
        let mut add = |label: &str, rows: Vec<Row>| {
            let table = PyArray2::from_owned_array(py, Array2::from(rows));
            groups.push((difficulty.clone(), label.to_owned(), table));
        };
        let job = |bot: &BotSpec| Job::new(rules.clone(), bot.clone(), seeds.clone());
        let jobs: Vec<Job> = bots.iter().map(job).collect();
        let played = request.selection.with_runner(|runner| play_bots(&runner, &jobs))?;
        bots.iter().zip(played).for_each(|(bot, rows)| add(bot.label(), rows));
        for (label, policy) in &request.policies {
            add(label, play_policy(policy, rules, &camera, seeds.clone(), batch_size as usize)?);
        }
    }
    Ok(groups)
}

fn play_bots(runner: &Runner, jobs: &[Job]) -> mazesim::Result<Vec<Vec<Row>>> {
    let play = |_, seat: &mut Seat, seed, rows: &mut Vec<Row>| {
        seat.play(seed).map(|result| rows.push(row(seed, seat.game(), result)))
    };
    let mut played = vec![Vec::new(); jobs.len()];
    runner.run(jobs, play, |chunk| {
        played[chunk.job].extend(chunk.part);
        chunk.error.map_or(Ok(()), Err)
    })?;
    Ok(played)
}

/// Keeps `batch_size` games running while seeds last, and shows the policy only those that need an action.
fn play_policy(
    policy: &Bound<PyAny>,
    rules: &Arc<Rules>,
    camera: &Camera,
    mut seeds: Range<Seed>,
    batch_size: usize,
) -> Result<Vec<Row>> {
    let (py, first_seed) = (policy.py(), seeds.start);
    let mut rows = vec![Row::default(); (seeds.end - seeds.start) as usize];
    let mut players = Vec::new();
    for_each_game(py, rules, batch_size, |_| {
        players.extend(seeds.next().map(|seed| Player::new(rules, camera, seed)).transpose()?);
        Ok(())
    })?;
    let mut actions = Vec::new();
    while !players.is_empty() {
        py.check_signals()?;
        let (mut seen, mut moves) = (camera.observations(players.len()), actions.drain(..));
        let mut is_finished = vec![false; players.len()];
        for_each_game(py, rules, players.len(), |index| {
            let player = &mut players[index];
            // A game can be over before its first action. It was not shown, so no action is meant for it.
            if let Some(action) = (!player.game.is_over()).then(|| moves.next()).flatten() {
                player.game.step(action);
            }
            if let Some(result) = player.game.result() {
                rows[(player.seed - first_seed) as usize] = row(player.seed, &player.game, result);
                match seeds.next() {
                    Some(seed) => player.restart(camera, seed)?,
                    None => is_finished[index] = true,
                }
            }
            if !player.game.is_over() {
                observe([player], camera, &mut seen);
            }
            Ok(())
        })?;
        drop(moves);
        let mut is_finished = is_finished.into_iter();
        players.retain(|_| is_finished.next() == Some(false));
        if let acting @ 1.. = seen.count() {
            actions = action::read(&policy.call1((seen.into_arrays(py)?,))?, acting)?;
        }
    }
    Ok(rows)
}
