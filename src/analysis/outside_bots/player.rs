//! One thread's conversation with an outside program, and what is said when it goes wrong.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Program;
use super::pipes::{LONGEST_ANSWER, MOST_STDERR, PipeFailure, Pipes};
use super::process::{self, Process};
use super::protocol::{self, Message};
use crate::error::{Error, ErrorKind, Result};
use crate::game::bots::Driver;
use crate::game::engine::{Choice, Game};
use crate::game::rng::Stream;
use crate::text::{MIB, counted, printable};

const STDERR_LINES_SHOWN: usize = 10;

pub(super) struct Player {
    program: Arc<Program>,
    /// Started for the first game, and again after a failure.
    running: Option<(Process, Pipes)>,
    /// `None` until the program has answered this game's `start`.
    view_radius: Option<u16>,
}

enum Fault {
    Pipe(PipeFailure),
    Nonsense { answer: String, expected: String },
}

impl Player {
    pub fn new(program: Arc<Program>) -> Self {
        Self { program, running: None, view_radius: None }
    }

    fn queue(&mut self, message: &Message) {
        self.running.iter_mut().for_each(|(_, pipes)| message.append_to(&mut pipes.outbox));
    }

    fn ask_for_move(&mut self, game: &mut Game, stop: &AtomicBool) -> Result<Choice> {
        if self.view_radius.is_none() {
            self.view_radius = Some(self.ask(stop, protocol::read_ready)?);
        }
        self.queue(&Message::turn(&game.view(self.view_radius)));
        self.ask(stop, |line| protocol::read_move(line, game.now()))
    }

    /// Sends what is queued, and reads the answer. Any fault ends the process.
    fn ask<T>(&mut self, stop: &AtomicBool, read: impl Fn(&[u8]) -> Result<T, String>) -> Result<T> {
        let (process, pipes) = self.running.as_mut().expect("a game goes on only while its program runs");
        // A child of a dead program may keep the pipes open.
        let call_off = || stop.load(Ordering::Relaxed) || process.has_exited();
        let fault = match pipes.ask(self.program.timeout, call_off) {
            Ok(line) => match read(line) {
                Ok(answer) => return Ok(answer),
                Err(expected) => Fault::Nonsense { answer: excerpt(line), expected },
            },
            Err(failure) => Fault::Pipe(failure),
        };
        let (process, mut pipes) = self.running.take().expect("it was there a moment ago");
        if stop.load(Ordering::Relaxed) {
            return Err(Error::interrupted());
        }
        if matches!(fault, Fault::Pipe(PipeFailure::ClosedInput | PipeFailure::ClosedOutput)) {
            // It is probably on its way out, and its status says more than a closed pipe.
            process.spare();
        }
        let (cause, help) = self.explain(&fault, process.end(), &pipes);
        let hung = matches!(fault, Fault::Pipe(PipeFailure::Silent | PipeFailure::NotReading));
        let crowding = if hung { crowding_note() } else { String::new() };
        let failure =
            Error::new(ErrorKind::Bot, cause + &crowding + &stderr_note(&pipes.last_stderr())).help(help);
        self.program.note_failure(&failure, hung);
        Err(failure)
    }

    /// A fault's cause and remedy.
    fn explain(&self, fault: &Fault, exit: Option<ExitStatus>, pipes: &Pipes) -> (String, &'static str) {
        const KEEP_GOING: &str = "it must run, and play game after game until its input ends";
        const ONLY_ANSWERS: &str = "standard output is for answers alone, one JSON object a line";
        const BE_PROMPT: &str = "end each answer with a newline and flush it, or raise --bot-timeout";
        let (seconds, unfinished) = (self.program.timeout.as_secs_f64(), pipes.unfinished_line());
        let failure = match fault {
            Fault::Pipe(failure) => failure,
            Fault::Nonsense { answer, expected } => {
                return (
                    format!("the program answered `{answer}`, but must answer {expected}"),
                    ONLY_ANSWERS,
                );
            }
        };
        let (what, help) = match (failure, exit) {
            (PipeFailure::EndlessLine, _) => {
                (format!("wrote a line of over {} MiB", LONGEST_ANSWER as u64 / MIB), ONLY_ANSWERS)
            }
            (PipeFailure::Flood, _) => (
                format!("wrote over {} MiB to standard error for one answer", MOST_STDERR as u64 / MIB),
                "log less, or end the command with 2>>FILE",
            ),
            (_, Some(exit)) => match (exit.code(), exit.signal()) {
                (Some(code), _) => (format!("exited with status {code}"), KEEP_GOING),
                (None, signal) => (format!("was killed by signal {}", signal.unwrap_or(0)), KEEP_GOING),
            },
            (PipeFailure::Silent, _) if unfinished.is_empty() => {
                (format!("gave no answer within {seconds} s"), BE_PROMPT)
            }
            (PipeFailure::Silent, _) => {
                (format!("wrote `{}`, but no newline within {seconds} s", excerpt(unfinished)), BE_PROMPT)
            }
            (PipeFailure::NotReading, _) => {
                (format!("stopped reading its input for {seconds} s"), KEEP_GOING)
            }
            (PipeFailure::ClosedInput, _) => ("closed its standard input".to_owned(), KEEP_GOING),
            (PipeFailure::ClosedOutput | PipeFailure::CalledOff, _) => {
                ("closed its standard output".to_owned(), KEEP_GOING)
            }
        };
        (format!("the program {what}"), help)
    }
}

fn excerpt(line: &[u8]) -> String {
    const SHOWN: usize = 120;
    let start = String::from_utf8_lossy(&line[..line.len().min(SHOWN)]);
    format!("{}{}", printable(start.trim_end()), if line.len() > SHOWN { "…" } else { "" })
}

/// A sound program is late too, if it must share its core.
fn crowding_note() -> String {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    match process::most_at_once() {
        ..=1 => String::new(),
        programs => format!(
            "\n  {programs} programs ran at once on {}, which may have slowed it: try fewer --threads",
            counted(cores as u64, "core")
        ),
    }
}

fn stderr_note(stderr: &str) -> String {
    let lines: Vec<&str> = stderr.trim_end().lines().collect();
    let last = &lines[lines.len().saturating_sub(STDERR_LINES_SHOWN)..];
    let heading = if last.is_empty() { "" } else { "\n  its last standard error:" };
    last.iter().fold(heading.to_owned(), |note, line| format!("{note}\n  | {}", printable(line)))
}

impl Driver for Player {
    fn begin(&mut self, game: &mut Game, mut stream: Stream) -> Result<()> {
        if let Some(failure) = self.program.final_failure() {
            return Err(failure);
        }
        if self.running.is_none() {
            self.running = Some(Process::start(&self.program.command).map_err(|error| {
                let failure = Error::new(ErrorKind::Bot, format!("the program cannot be started: {error}"))
                    .help("each thread starts one, so fewer --threads may help");
                self.program.note_failure(&failure, false);
                failure
            })?);
        }
        self.view_radius = None;
        self.queue(&Message::start(&game.view(None), (stream.word() >> 32) as u32));
        Ok(())
    }

    fn choose(&mut self, game: &mut Game) -> Result<Choice> {
        self.ask_for_move(game, &AtomicBool::new(false))
    }

    /// Plays one choice, since even that may take seconds.
    fn play(&mut self, game: &mut Game, _: u32, stop: &AtomicBool) -> Result<()> {
        if stop.load(Ordering::Relaxed) {
            self.running = None;
            return Err(Error::interrupted());
        }
        self.ask_for_move(game, stop).map(|choice| game.play(choice))
    }

    fn end(&mut self, game: &Game) {
        // A game that is lost before the first action was never announced.
        if let Some(result) = self.view_radius.take().and(game.result()) {
            self.queue(&Message::end(result));
            self.program.note_finished_game();
        }
    }
}

/// The program sees its input end, and has a moment to save its work. All threads' programs take it together.
impl Drop for Player {
    fn drop(&mut self) {
        if let Some((process, mut pipes)) = self.running.take() {
            let grace = process.spare();
            pipes.hang_up();
            // Without a thread the closure is dropped here, which ends the process as well.
            _ = std::thread::Builder::new().spawn(move || {
                pipes.drain(grace);
                drop(process);
            });
        }
    }
}
