//! Environments that step together. A single environment is a batch of one.

use std::sync::Arc;

use mazesim::present::cast::Looks;
use mazesim::{Error, Outcome, Rules, SEED_LIMIT};
use numpy::{PyArray1, PyArray3};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::camera::Camera;
use crate::episode::{Episode, Seeds};
use crate::error::{Result, whole_number};
use crate::info::Info;
use crate::player::{Player, for_each_game, for_each_run, observe};
use crate::reward::Reward;
use crate::scenario::{Scenario, seeds};
use crate::{action, render};

pyo3::import_exception!(gymnasium.error, ResetNeeded);

type Dict<'py> = Bound<'py, PyDict>;
type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Environments with the same rules, view and reward.
#[pyclass(module = "mazesim._native")]
#[derive(Clone)]
pub struct Batch {
    #[pyo3(get)]
    count: usize,
    rules: Arc<Rules>,
    camera: Camera,
    reward: Reward,
    /// Empty before the first reset, and after a call that broke off with only some games played.
    episodes: Vec<Episode>,
    /// Where the seeds of the batch that this one [follows](Self::follow) left off.
    inherited: Vec<Seeds>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        scenario: &Scenario,
        difficulty: Option<&str>,
        count: &Bound<PyAny>,
        view: &Bound<PyAny>,
        reward: &Dict,
        max_episode_steps: Option<&Bound<PyAny>>,
    ) -> Result<Self> {
        let actions = max_episode_steps.map(|steps| whole_number("max_episode_steps", steps, 1, SEED_LIMIT));
        let rules = scenario.rules(difficulty, actions.transpose()?)?;
        scenario.warn(count.py())?;
        let (count, camera) =
            (whole_number("num_envs", count, 1, 1_000_000)?, Camera::new(view, &scenario.0, &rules)?);
        camera.check_room(&rules, "num_envs", count)?;
        Ok(Self {
            count: count as usize,
            rules,
            camera,
            reward: Reward::read(reward)?,
            episodes: Vec::new(),
            inherited: Vec::new(),
        })
    }

    #[getter]
    fn shape(&self) -> (usize, usize, usize) {
        self.camera.shape()
    }

    #[getter]
    fn kinds(&self) -> Vec<&'static str> {
        self.camera.kinds().iter().map(|kind| kind.name()).collect()
    }

    #[getter]
    fn step_ms(&self) -> u64 {
        self.rules.step_ms
    }

    /// A first seed must be below this, so that every environment has one.
    #[getter]
    fn seed_limit(&self) -> u64 {
        SEED_LIMIT - self.count as u64
    }

    /// Lets the first reset go on with the seeds of an earlier batch, where it is given none.
    fn follow(&mut self, earlier: &Self) {
        self.inherited = earlier.episodes.iter().map(Episode::later_seeds).collect();
    }

    /// Begins new games where `mask` is true, or everywhere. `seed` is a number, a list with a number or `None`
    /// for each environment, or `None`. Environments that never had a seed draw theirs from `owner.np_random`.
    fn reset<'py>(
        &mut self,
        seed: &Bound<'py, PyAny>,
        mask: Option<Vec<bool>>,
        owner: &Bound<PyAny>,
    ) -> Result<(Dict<'py>, Dict<'py>)> {
        let (py, mut given) = (seed.py(), self.read_seeds(seed)?);
        let chosen = |index: usize| mask.as_ref().is_none_or(|mask| mask.get(index) == Some(&true));
        if !(0..self.count).all(chosen) {
            self.check_started()?;
        }
        let is_first = self.episodes.is_empty();
        for (seeds, inherited) in given.iter_mut().zip(std::mem::take(&mut self.inherited)) {
            seeds.get_or_insert(inherited);
        }
        if is_first && given.iter().any(Option::is_none) {
            let limit = self.seed_limit();
            let spares = self.read_seeds(&owner.getattr("np_random")?.call_method1("integers", (limit,))?)?;
            given = given.into_iter().zip(spares).map(|(seeds, spare)| seeds.or(spare)).collect();
        }
        let mut episodes = std::mem::take(&mut self.episodes);
        let (mut seen, mut info) = (self.camera.observations(self.count), Info::default());
        for_each_game(py, &self.rules, self.count, |index| {
            match given[index].take() {
                Some(seeds) if is_first => {
                    episodes.push(Episode::new(Player::new(&self.rules, &self.camera, seeds.first)?, seeds));
                }
                seeds if chosen(index) => episodes[index].restart(&self.camera, seeds)?,
                _ => {}
            }
            if chosen(index) {
                info.began(index, episodes[index].player.seed);
            }
            observe([&mut episodes[index].player], &self.camera, &mut seen);
            Ok(())
        })?;
        self.episodes = episodes;
        Ok((seen.into_arrays(py)?, info.to_dict(py, self.count)?))
    }

    /// Plays an action in each game. With `autoreset`, a game that has ended makes way for the next instead.
    #[expect(clippy::type_complexity, reason = "it is Gymnasium's tuple")]
    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyAny>,
        autoreset: bool,
    ) -> Result<(Dict<'py>, Array<'py, f64>, Array<'py, bool>, Array<'py, bool>, Dict<'py>)> {
        self.check_started()?;
        if !autoreset && self.episodes.iter().any(|episode| episode.has_ended) {
            return Err(ResetNeeded::new_err("a game has ended: reset it before the next step").into());
        }
        let (py, count, actions) = (actions.py(), self.count, action::read(actions, self.count)?);
        let mut episodes = std::mem::take(&mut self.episodes);
        let (mut seen, mut rewards, mut info) =
            (self.camera.observations(count), vec![0.0; count], Info::default());
        for_each_run(py, &self.rules, count, |run| {
            for index in run.clone() {
                let episode = &mut episodes[index];
                if episode.has_ended {
                    episode.restart(&self.camera, None)?;
                    info.began(index, episode.player.seed);
                } else {
                    let (reward, result) = episode.step(actions[index], &self.reward);
                    rewards[index] = reward;
                    if let Some(result) = result {
                        info.ended(index, episode.player.seed, result);
                    }
                }
            }
            observe(episodes[run].iter_mut().map(|episode| &mut episode.player), &self.camera, &mut seen);
            Ok(())
        })?;
        self.episodes = episodes;
        Ok((
            seen.into_arrays(py)?,
            PyArray1::from_vec(py, rewards),
            info.mask(py, count, |outcome| outcome != Outcome::Timeout),
            info.mask(py, count, |outcome| outcome == Outcome::Timeout),
            info.to_dict(py, count)?,
        ))
    }

    /// Each game in characters.
    fn texts(&mut self, py: Python) -> Result<Vec<String>> {
        self.draw(py, render::text)
    }

    /// Each game as rows of red, green and blue.
    fn images<'py>(&mut self, py: Python<'py>) -> Result<Vec<Bound<'py, PyArray3<u8>>>> {
        let images = self.draw(py, render::image)?;
        Ok(images.into_iter().map(|image| PyArray3::from_owned_array(py, image)).collect())
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }
}

impl Batch {
    fn check_started(&self) -> Result<()> {
        if self.episodes.is_empty() {
            return Err(ResetNeeded::new_err("no games are running: call reset(), with no mask").into());
        }
        Ok(())
    }

    fn read_seeds(&self, seed: &Bound<PyAny>) -> Result<Vec<Option<Seeds>>> {
        if seed.is_none() {
            return Ok(vec![None; self.count]);
        }
        let Ok(list) = seed.cast::<PyList>() else {
            let first = seeds(seed, self.count as u64)?.start;
            return Ok((0..self.count as u64).map(|index| Some(Seeds::new(first, index))).collect());
        };
        if list.len() != self.count {
            let cause = format!("the list of seeds has the length {}, not {}", list.len(), self.count);
            return Err(Error::input(cause).help("give one number, or one for each environment").into());
        }
        let own = |seed: Bound<PyAny>| Ok(Seeds::new(seeds(&seed, 1)?.start, 0));
        list.iter().map(|seed| (!seed.is_none()).then(|| own(seed)).transpose()).collect()
    }

    fn draw<T: Send>(&mut self, py: Python, draw: fn(&mut mazesim::Game, &Looks) -> T) -> Result<Vec<T>> {
        self.check_started()?;
        let looks = Looks::of_game(&self.rules);
        let drawing = |episode: &mut Episode| {
            py.check_signals()?;
            Ok(py.detach(|| draw(&mut episode.player.game, &looks)))
        };
        self.episodes.iter_mut().map(drawing).collect()
    }
}
