//! Outside programs as bots.
#![cfg_attr(not(unix), allow(dead_code, reason = "only Unix starts programs"))]

#[cfg(unix)]
mod pipes;
#[cfg(unix)]
mod player;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod protocol;

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::driver::Driver;
use crate::error::{Error, Result};

pub(super) fn stop_all() {
    #[cfg(unix)]
    process::stop_all();
}

/// A command, and how its processes on all threads have behaved.
pub(super) struct Program {
    pub command: String,
    /// How long it may take over one answer.
    timeout: Duration,
    conduct: Mutex<Conduct>,
}

#[derive(Default)]
struct Conduct {
    has_finished_a_game: bool,
    failures_in_a_row: u32,
    hangs: u32,
    last_straw: Option<Error>,
}

impl Program {
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
    const MOST_FAILURES_IN_A_ROW: u32 = 10;
    const MOST_HANGS: u32 = 3;

    pub fn new(command: &str, timeout: Duration) -> Result<Arc<Self>> {
        if command.trim().is_empty() {
            return Err(Error::input("the bot `exec` needs a command").help("write 'exec:python3 bot.py'"));
        }
        if cfg!(not(unix)) {
            return Err(Error::input("outside bots need Linux, macOS or another Unix").help("use WSL"));
        }
        Ok(Arc::new(Self { command: command.to_owned(), timeout, conduct: Mutex::default() }))
    }

    /// A player with a process of its own, which starts at its first game.
    pub fn driver(self: Arc<Self>) -> Box<dyn Driver> {
        #[cfg(unix)]
        return Box::new(player::Player::new(self));
        #[cfg(not(unix))]
        unreachable!("`new` refuses every command here")
    }

    fn conduct(&self) -> MutexGuard<'_, Conduct> {
        self.conduct.lock().expect("nothing that holds the conduct panics")
    }

    /// The failure after which it is no longer started, if it has come to that.
    pub fn last_straw(&self) -> Option<Error> {
        self.conduct().last_straw.clone()
    }

    fn note_finished_game(&self) {
        let mut conduct = self.conduct();
        (conduct.has_finished_a_game, conduct.failures_in_a_row) = (true, 0);
    }

    /// A broken program is given up, or ten thousand games would each wait for it.
    fn note_failure(&self, failure: &Error, hung: bool) {
        let mut conduct = self.conduct();
        conduct.failures_in_a_row += 1;
        conduct.hangs += u32::from(hung);
        let most_hangs = if conduct.has_finished_a_game { Self::MOST_HANGS } else { 1 };
        if conduct.hangs >= most_hangs || conduct.failures_in_a_row >= Self::MOST_FAILURES_IN_A_ROW {
            let help =
                "that was in another game; the program has failed too often to be started for this one";
            conduct.last_straw.get_or_insert_with(|| failure.clone().help(help));
        }
    }
}
