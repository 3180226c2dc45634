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

use crate::error::{Error, Result};
use crate::game::bots::{BotSpec, Driver, Origin, name_and_details};

impl BotSpec {
    /// As [`parse`](Self::parse), but `exec:COMMAND` may start a program. Only for text that the user typed.
    pub fn from_command_line(text: &str) -> Result<Self> {
        match name_and_details(text) {
            (name, command) if name == "exec" => Self::outside(command, Program::DEFAULT_TIMEOUT),
            _ => Self::parse(text),
        }
    }

    fn outside(command: &str, timeout: Duration) -> Result<Self> {
        let program = Program::new(command, timeout)?;
        let origin = Origin::Outside(program.clone());
        let mut spec = Self::from_driver(&format!("exec:{command}"), move || program.clone().driver());
        spec.origin = origin;
        Ok(spec)
    }

    fn program(&self) -> Option<&Program> {
        if let Origin::Outside(program) = &self.origin { program.downcast_ref() } else { None }
    }

    /// Gives an outside program this long for each answer, in place of 10 seconds. Other bots stay as they are.
    pub fn with_timeout(self, timeout: Duration) -> Result<Self> {
        self.program().map(|program| Self::outside(&program.command, timeout)).unwrap_or(Ok(self))
    }

    /// How long an outside program has for each answer, unless that is the default.
    pub(crate) fn own_timeout(&self) -> Option<Duration> {
        self.program().map(|program| program.timeout).filter(|&timeout| timeout != Program::DEFAULT_TIMEOUT)
    }

    /// Whether it is an outside program that has failed so often that its remaining games count as errors.
    pub fn is_given_up(&self) -> bool {
        self.program().is_some_and(|program| program.final_failure().is_some())
    }

    /// Ends every outside program, with its children, and lets none start again. For a process that is about to
    /// exit while threads may still be playing.
    pub fn stop_outside_programs() {
        #[cfg(unix)]
        process::stop_all();
    }
}

/// A command, and how its processes on all threads have behaved.
struct Program {
    pub command: String,
    /// How long it may take over one answer.
    timeout: Duration,
    failures: Mutex<FailureCount>,
}

#[derive(Default)]
struct FailureCount {
    has_finished_a_game: bool,
    in_a_row: u32,
    hangs: u32,
    final_failure: Option<Error>,
}

impl Program {
    const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
    const MOST_FAILURES_IN_A_ROW: u32 = 10;
    const MOST_HANGS: u32 = 3;

    pub fn new(command: &str, timeout: Duration) -> Result<Arc<Self>> {
        if command.trim().is_empty() {
            return Err(Error::input("the bot `exec` needs a command").help("write 'exec:python3 bot.py'"));
        }
        if cfg!(not(unix)) {
            return Err(Error::input("outside bots need Linux, macOS or another Unix").help("use WSL"));
        }
        Ok(Arc::new(Self { command: command.to_owned(), timeout, failures: Mutex::default() }))
    }

    /// A player with a process of its own, which starts at its first game.
    pub fn driver(self: Arc<Self>) -> Box<dyn Driver> {
        #[cfg(unix)]
        return Box::new(player::Player::new(self));
        #[cfg(not(unix))]
        unreachable!("`new` refuses every command here")
    }

    fn failures(&self) -> MutexGuard<'_, FailureCount> {
        self.failures.lock().expect("nothing that holds the failures panics")
    }

    /// The failure after which it is no longer started, if it has come to that.
    pub fn final_failure(&self) -> Option<Error> {
        self.failures().final_failure.clone()
    }

    fn note_finished_game(&self) {
        let mut failures = self.failures();
        (failures.has_finished_a_game, failures.in_a_row) = (true, 0);
    }

    /// A broken program is given up, or ten thousand games would each wait for it.
    fn note_failure(&self, failure: &Error, hung: bool) {
        let mut failures = self.failures();
        failures.in_a_row += 1;
        failures.hangs += u32::from(hung);
        let most_hangs = if failures.has_finished_a_game { Self::MOST_HANGS } else { 1 };
        if failures.hangs >= most_hangs || failures.in_a_row >= Self::MOST_FAILURES_IN_A_ROW {
            let help =
                "that was in another game; the program has failed too often to be started for this one";
            failures.final_failure.get_or_insert_with(|| failure.clone().help(help));
        }
    }
}
