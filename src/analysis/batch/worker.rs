//! What each thread of a run does.

use std::any::Any;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::Chunk;
use super::queue::{Claim, Queue, Report, STRETCH_TIME};
use crate::game::bots::Seat;
use crate::game::rng::Seed;

/// What was gathered, of whatever type. With the types erased here, the threads and their channel are compiled once.
pub(super) type Gathered = Box<dyn Any + Send>;
/// Plays some seeds of the job with this index.
pub(super) type PlayStretch = dyn Fn(usize, &mut Seat, Range<Seed>) -> Chunk<Gathered> + Send + Sync;

/// A claim that has been played.
pub(super) struct Done {
    pub number: u64,
    pub games: u64,
    pub chunk: Chunk<Gathered>,
}

pub(super) struct Worker {
    pub queue: Arc<Queue>,
    pub seats: Arc<Mutex<Vec<Seat>>>,
    pub play: Box<PlayStretch>,
    pub sender: Sender<std::thread::Result<Vec<Done>>>,
}

impl Worker {
    /// Plays claims until none is left. A panic in a user's bot goes to the thread that started the run.
    pub fn work(&self) {
        let seats = || self.seats.lock().expect("nothing that holds the seats panics");
        let mut seat = seats().pop();
        match catch_unwind(AssertUnwindSafe(|| self.play_claims(&mut seat))) {
            Ok(()) => seats().extend(seat),
            Err(panic) => drop(self.sender.send(Err(panic))),
        }
    }

    fn play_claims(&self, seat: &mut Option<Seat>) {
        // Results go out several claims at a time, since waking the collector takes a core from the games.
        let (mut finished, mut sent, mut last) = (Vec::new(), Instant::now(), None);
        let send = |finished: &mut Vec<_>| drop(self.sender.send(Ok(std::mem::take(finished))));
        while let Some(Claim { number, job, seeds }) = self.queue.claim(last, || send(&mut finished)) {
            let (rules, bot) = (&self.queue.jobs[job].rules, &self.queue.jobs[job].bot);
            let seat = seat.get_or_insert_with(|| Seat::new(rules.clone(), bot));
            seat.change(rules, bot, &self.queue.stop);
            seat.hold_layout(self.queue.jobs[job].layout);
            let (games, began) = (seeds.end - seeds.start, Instant::now());
            let chunk = (self.play)(job, seat, seeds);
            let (ended, failed) = (Instant::now(), chunk.error.is_some());
            last = Some(Report { job, games, took: ended - began, failed });
            finished.push(Done { number, games, chunk });
            if failed || ended - sent >= 4 * STRETCH_TIME {
                send(&mut finished);
                sent = ended;
            }
        }
        send(&mut finished);
    }
}
