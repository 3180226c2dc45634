//! The arguments that choose games, and threads that stop on Ctrl-C.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::mpsc;

use mazesim::analyses::Plan;
use mazesim::{BotSpec, Runner, SEED_LIMIT};
use pyo3::prelude::*;

use crate::error::{Result, whole_number};
use crate::scenario::{Scenario, seeds};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Selection<'py> {
    scenario: Bound<'py, Scenario>,
    difficulties: Vec<String>,
    bots: Vec<String>,
    games: Bound<'py, PyAny>,
    seed: Bound<'py, PyAny>,
    threads: Option<Bound<'py, PyAny>>,
}

impl Selection<'_> {
    /// No bot of the plan can start a program.
    pub fn plan(&self) -> Result<Plan> {
        let seeds = seeds(&self.seed, whole_number("games", &self.games, 1, SEED_LIMIT)?)?;
        let mut plan = Plan::new(self.scenario.get().0.clone(), &self.difficulties, seeds)?;
        for bot in &self.bots {
            plan = plan.with_bot(BotSpec::parse(bot)?);
        }
        Ok(plan)
    }

    /// Does `work` on the chosen threads.
    pub fn with_runner<T: Send>(&self, work: impl FnOnce(Runner) -> mazesim::Result<T> + Send) -> Result<T> {
        let (py, scenario) = (self.scenario.py(), self.scenario.get());
        scenario.warn(py)?;
        let found = with_runner(py, self.threads.as_ref(), work)?;
        // A sweep reads its levels as it goes.
        scenario.warn(py)?;
        Ok(found)
    }
}

/// Does `work` without the GIL. A signal stops its runner, and the handler's exception is raised.
pub fn with_runner<T: Send>(
    py: Python,
    threads: Option<&Bound<PyAny>>,
    work: impl FnOnce(Runner) -> mazesim::Result<T> + Send,
) -> Result<T> {
    let threads = threads.map(|n| whole_number("threads", n, 1, Runner::MAX_THREADS as u64));
    let threads = threads.transpose()?.and_then(|threads| NonZeroUsize::new(threads as usize));
    let (raise, raised) = mpsc::channel();
    // The monitor runs on this thread, which is the one that Python's signal handlers need.
    let runner = Runner::new(threads)?.monitored(move |_| {
        let Err(exception) = Python::attach(|py| py.check_signals()) else {
            return ControlFlow::Continue(());
        };
        raise.send(exception).expect("the receiver outlives the runner");
        ControlFlow::Break(())
    });
    let result = py.detach(|| work(runner));
    raised.try_recv().map_or(Ok(()), Err)?;
    Ok(result?)
}
