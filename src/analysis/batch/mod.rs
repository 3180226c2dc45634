//! Many games in parallel, with results in the order of their seeds at any thread count.

mod each;
mod queue;
mod worker;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use self::queue::Queue;
use self::worker::{Gathered, PlayStretch, Worker};
use crate::analysis::stats::Tally;
use crate::error::{Error, Result};
use crate::game::bots::{BotSpec, Seat};
use crate::game::engine::{GameResult, Outcome};
use crate::game::rng::Seed;
use crate::game::rules::Rules;

/// Some games: one bot, one set of rules, a range of seeds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Job {
    /// The rules.
    pub rules: Arc<Rules>,
    /// Who plays.
    pub bot: BotSpec,
    /// A game for each.
    pub seeds: Range<Seed>,
    /// If set, every game is on this seed's layout, and `seeds` are the numbers of its rerolls.
    pub layout: Option<Seed>,
}

impl Job {
    /// A game for each of the `seeds`.
    pub fn new(rules: Arc<Rules>, bot: BotSpec, seeds: Range<Seed>) -> Self {
        Self { rules, bot, seeds, layout: None }
    }

    /// The same job on some `rerolls` of one seed's layout.
    #[must_use]
    pub fn with_rerolls(&self, seed: Seed, rerolls: Range<u64>) -> Self {
        Self { layout: Some(seed), ..self.with_seeds(rerolls) }
    }

    /// The seed and the reroll of the game with one of the job's numbers.
    pub(crate) fn seed_and_reroll(&self, number: u64) -> (Seed, u64) {
        self.layout.map_or((number, 0), |seed| (seed, number))
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.seeds.end - self.seeds.start
    }

    /// The same job on other seeds.
    #[must_use]
    pub fn with_seeds(&self, seeds: Range<Seed>) -> Self {
        Self { seeds, ..self.clone() }
    }

    /// The same job under other rules.
    #[must_use]
    pub fn with_rules(&self, rules: &Arc<Rules>) -> Self {
        Self { rules: rules.clone(), ..self.clone() }
    }
}

/// What was gathered from a stretch of one job's seeds. Where stretches end varies from run to run.
#[non_exhaustive]
pub struct Chunk<Part> {
    /// The job's index.
    pub job: usize,
    /// What was gathered.
    pub part: Part,
    /// What stopped the job at the seed after this stretch. No more of that job follows.
    pub error: Option<Error>,
}

type Monitor = dyn Fn(u64) -> ControlFlow<()> + Send + Sync;

/// A pool of threads that play games.
pub struct Runner {
    pool: rayon_core::ThreadPool,
    /// Kept between runs, with their memory and their outside programs.
    seats: Arc<Mutex<Vec<Seat>>>,
    monitor: Box<Monitor>,
}

impl Runner {
    /// More threads than this are refused.
    pub const MAX_THREADS: usize = 1024;
    const MONITOR_INTERVAL: Duration = Duration::from_millis(25);

    /// A runner with this many threads, or one for each core.
    pub fn new(threads: Option<NonZeroUsize>) -> Result<Self> {
        let cores =
            || std::thread::available_parallelism().map_or(1, |cores| cores.get().min(Self::MAX_THREADS));
        let threads = threads.map_or_else(cores, NonZeroUsize::get);
        let refuse = |why: String| {
            Error::input(format!("cannot start {threads} threads: {why}")).help("ask for fewer")
        };
        if threads > Self::MAX_THREADS {
            return Err(refuse(format!("the limit is {}", Self::MAX_THREADS)));
        }
        let pool = rayon_core::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| refuse(error.to_string()))?;
        Ok(Self { pool, seats: Arc::default(), monitor: Box::new(|_| ControlFlow::Continue(())) })
    }

    /// During a run, calls `monitor` many times a second with the games finished since its last call.
    /// If it breaks, the run returns [`Interrupted`](crate::ErrorKind::Interrupted) at once.
    #[must_use]
    pub fn monitored(self, monitor: impl Fn(u64) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self { monitor: Box::new(monitor), ..self }
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Asks the monitor whether to stop, for work that is done between runs.
    pub(crate) fn check_interrupt(&self) -> Result<()> {
        (self.monitor)(0).continue_value().ok_or_else(Error::interrupted)
    }

    /// Each job's sums.
    pub fn tally(&self, jobs: &[Job]) -> Result<Vec<Tally>> {
        self.gather(jobs, |tally: &mut Tally, result| tally.add(&result), |whole, part| whole.merge(&part))
    }

    /// Each job's games, in the order of their seeds.
    pub fn results(&self, jobs: &[Job]) -> Result<Vec<Vec<GameResult>>> {
        self.gather(jobs, Vec::push, Extend::extend)
    }

    /// Whether each of each job's games is won, in the order of their seeds.
    pub(crate) fn wins(&self, jobs: &[Job]) -> Result<Vec<Vec<bool>>> {
        self.gather(
            jobs,
            |wins: &mut Vec<bool>, game| wins.push(game.outcome == Outcome::Win),
            Extend::extend,
        )
    }

    /// Folds each job's results into one value: `add` takes in a game, and `merge` a later stretch of games.
    /// An outside bot's failure ends it with that error.
    pub fn gather<Part: Default + Send + 'static>(
        &self,
        jobs: &[Job],
        add: impl Fn(&mut Part, GameResult) + Send + Sync + 'static,
        merge: impl Fn(&mut Part, Part),
    ) -> Result<Vec<Part>> {
        let mut wholes: Vec<Part> = jobs.iter().map(|_| Part::default()).collect();
        let play = move |_, seat: &mut Seat, seed, part: &mut Part| {
            let result = seat.play(seed)?;
            seat.unless_failed(()).map(|()| add(part, result))
        };
        self.run(jobs, play, |chunk| {
            merge(&mut wholes[chunk.job], chunk.part);
            chunk.error.map_or(Ok(()), Err)
        })?;
        Ok(wholes)
    }

    /// The general form, which streams in bounded memory.
    ///
    /// The pool calls `play` for each seed, with the job's index and a seat that is ready for that job.
    /// This thread hands the chunks to `collect`, in order. An error from `collect` ends the run.
    pub fn run<Part: Default + Send + 'static>(
        &self,
        jobs: &[Job],
        play: impl Fn(usize, &mut Seat, Seed, &mut Part) -> Result<()> + Send + Sync + 'static,
        mut collect: impl FnMut(Chunk<Part>) -> Result<()>,
    ) -> Result<()> {
        let play = move |job, seat: &mut Seat, mut seeds: Range<Seed>| {
            let mut part = Part::default();
            let error = seeds.try_for_each(|seed| play(job, seat, seed, &mut part)).err();
            Chunk { job, part: Box::new(part) as Gathered, error }
        };
        self.run_stretches(jobs, Box::new(play), &mut |Chunk { job, part, error }| {
            collect(Chunk { job, part: *part.downcast().expect("it was gathered as this type"), error })
        })
    }

    fn run_stretches(
        &self,
        jobs: &[Job],
        play: Box<PlayStretch>,
        collect: &mut dyn FnMut(Chunk<Gathered>) -> Result<()>,
    ) -> Result<()> {
        // Workers own all that they use, so that an interrupted run need not wait for a long game.
        let queue = Queue::open(jobs, self.threads());
        let (sender, receiver) = mpsc::channel();
        let worker = Worker { queue: queue.share(), seats: self.seats.clone(), play, sender };
        self.pool.spawn_broadcast(move |_| worker.work());

        let (mut early, mut next, mut failed_job) = (BTreeMap::new(), 0, None);
        loop {
            match receiver.recv_timeout(Self::MONITOR_INTERVAL) {
                Ok(Ok(finished)) => early.extend(finished.into_iter().map(|done| (done.number, done))),
                Ok(Err(panic)) => std::panic::resume_unwind(panic),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            let mut games = 0;
            while let Some(done) = early.remove(&next) {
                (next, games) = (next + 1, games + done.games);
                if failed_job != Some(done.chunk.job) {
                    failed_job = done.chunk.error.is_some().then_some(done.chunk.job);
                    collect(done.chunk)?;
                }
            }
            queue.collected(games);
            if (self.monitor)(games).is_break() {
                return Err(Error::interrupted());
            }
        }
    }
}
