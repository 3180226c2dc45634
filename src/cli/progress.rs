//! The progress bar, which appears on a terminal once work has gone on for a moment.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use mazesim::{Result, Runner};

use super::interrupt;

static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);

/// Quicker work ends before a bar could be read.
const DELAY: Duration = Duration::from_millis(400);

/// Shows progress until it is dropped.
pub struct Progress(());

impl Progress {
    /// Progress through a number of games, known or not.
    pub fn of_games(total: Option<u64>) -> Self {
        count_games(total);
        Self(())
    }

    /// A runner that moves this bar, and stops on Ctrl-C.
    pub fn runner(&self, threads: Option<NonZeroUsize>) -> Result<Runner> {
        Ok(Runner::new(threads)?.monitored(|games| {
            show_when_due();
            BAR.inc(games);
            if interrupt::requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        clear();
    }
}

/// Starts the bar afresh, for a number of games that may not be known.
pub fn count_games(total: Option<u64>) {
    let template = match total {
        Some(_) => "{spinner} {human_pos}/{human_len} games {wide_bar} {left}",
        None => "{spinner} {human_pos} games {elapsed} {wide_msg}",
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    BAR.set_style(style.with_key("left", time_left));
    BAR.set_length(total.unwrap_or(u64::MAX));
    BAR.reset();
}

/// Does one long piece of work, with a spinner that says what is going on, such as "carving the maze".
pub fn spin<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
    let (mut work, mut result) = (Some(work), None);
    spin_during(doing, &mut || result = work.take().map(|work| work()));
    result.expect("the work was done")
}

/// Not generic, so that the spinner's thread is compiled once.
fn spin_during(doing: &'static str, work: &mut dyn FnMut()) {
    const FRAME: Duration = Duration::from_millis(100);
    BAR.set_style(
        ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}").expect("the template is valid"),
    );
    BAR.reset();
    let _progress = Progress(());
    // The channel closes when the work ends, however it ends.
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(FRAME) == Err(RecvTimeoutError::Timeout) && !interrupt::requested() {
                show_when_due();
                BAR.set_message(doing);
                BAR.tick();
            }
            BAR.set_message("");
        });
        let _working = working;
        work();
    });
}

/// Until a game has ended there is nothing to estimate from.
fn time_left(state: &ProgressState, out: &mut dyn fmt::Write) {
    let _ = match state.pos() {
        0 => write!(out, "{:#} so far", HumanDuration(state.elapsed())),
        _ => write!(out, "{:#} left", HumanDuration(state.eta())),
    };
}

fn show_when_due() {
    if BAR.is_hidden() && BAR.elapsed() > DELAY {
        BAR.set_draw_target(ProgressDrawTarget::stderr());
    }
}

/// Takes the bar off the screen.
pub fn clear() {
    BAR.finish_and_clear();
    BAR.set_draw_target(ProgressDrawTarget::hidden());
}
