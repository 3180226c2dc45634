//! Deals out the seeds of a run, in order and in stretches that take about a millisecond.

use std::ops::{Deref, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

use super::Job;
use crate::game::rng::Seed;

/// Long enough that dealing costs nothing, and short enough that all threads finish together.
pub(super) const STRETCH_TIME: Duration = Duration::from_millis(1);
const LONGEST_STRETCH: u64 = 4096;
/// Bounds the memory of results that wait for an earlier, slower game, or for a slow disk.
const UNCOLLECTED_PER_THREAD: u64 = 32_768;

/// A stretch of seeds that one worker has taken on.
pub(super) struct Claim {
    /// Its place in the order of all claims.
    pub number: u64,
    pub job: usize,
    pub seeds: Range<Seed>,
}

/// How a worker's last claim went.
pub(super) struct Report {
    pub job: usize,
    pub games: u64,
    pub took: Duration,
    pub failed: bool,
}

pub(super) struct Queue {
    pub jobs: Vec<Job>,
    pub stop: Arc<AtomicBool>,
    cursor: Mutex<Cursor>,
    room: Condvar,
    most_uncollected: u64,
}

#[derive(Default)]
struct Cursor {
    claims: u64,
    job: usize,
    /// How many of the job's seeds are dealt out, and how many the next claim gets beyond one.
    dealt: u64,
    stretch: u64,
    uncollected: u64,
}

impl Cursor {
    /// Games of another job may cost a million times as much, so stretches start small again.
    fn next_job(&mut self) {
        (self.job, self.dealt, self.stretch) = (self.job + 1, 0, 0);
    }
}

impl Queue {
    pub fn open(jobs: &[Job], threads: usize) -> OpenQueue {
        let (stop, cursor, room) = Default::default();
        let most_uncollected = UNCOLLECTED_PER_THREAD * threads as u64;
        OpenQueue(Arc::new(Self { jobs: jobs.to_vec(), stop, cursor, room, most_uncollected }))
    }

    fn cursor(&self) -> MutexGuard<'_, Cursor> {
        self.cursor.lock().expect("nothing that holds the cursor panics")
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// The next stretch, or `None` when the run is over. Calls `before_waiting` if too much is uncollected.
    pub fn claim(&self, last: Option<Report>, mut before_waiting: impl FnMut()) -> Option<Claim> {
        let mut cursor = self.cursor();
        match last.filter(|last| last.job == cursor.job) {
            Some(Report { failed: true, .. }) => cursor.next_job(),
            Some(Report { games, took, .. }) => {
                let fitting = u128::from(games) * STRETCH_TIME.as_nanos() / took.as_nanos().max(1);
                cursor.stretch = (fitting as u64).min(16 * games).min(LONGEST_STRETCH);
            }
            None => {}
        }
        while cursor.uncollected >= self.most_uncollected && !self.is_stopped() {
            before_waiting();
            cursor = self.room.wait(cursor).expect("nothing that holds the cursor panics");
        }
        while !self.is_stopped() {
            let all = &self.jobs.get(cursor.job)?.seeds;
            let first = all.start + cursor.dealt;
            let games = all.end.saturating_sub(first).min(cursor.stretch + 1);
            if games > 0 {
                cursor.dealt += games;
                cursor.uncollected += games;
                cursor.claims += 1;
                return Some(Claim {
                    number: cursor.claims - 1,
                    job: cursor.job,
                    seeds: first..first + games,
                });
            }
            cursor.next_job();
        }
        None
    }

    pub fn collected(&self, games: u64) {
        self.cursor().uncollected -= games;
        self.room.notify_all();
    }
}

/// The collector's hold on a queue. However the run ends, dropping this stops the workers.
pub(super) struct OpenQueue(Arc<Queue>);

impl OpenQueue {
    pub fn share(&self) -> Arc<Queue> {
        self.0.clone()
    }
}

impl Deref for OpenQueue {
    type Target = Queue;

    fn deref(&self) -> &Queue {
        &self.0
    }
}

impl Drop for OpenQueue {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.collected(0);
    }
}
