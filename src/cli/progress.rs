//! The progress bar, which appears on a terminal once work has gone on for a moment.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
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
        let template = match total {
            Some(_) => "{spinner} {human_pos}/{human_len} games {wide_bar} {eta} left",
            None => "{spinner} {human_pos} games {elapsed} {wide_msg}",
        };
        BAR.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        BAR.set_length(total.unwrap_or(u64::MAX));
        BAR.reset();
        Self(())
    }

    /// A runner that moves this bar, and stops on Ctrl-C.
    pub fn runner(&self, threads: Option<NonZeroUsize>) -> Result<Runner> {
        Ok(Runner::new(threads)?.monitored(|games| {
            if BAR.is_hidden() && BAR.elapsed() > DELAY {
                BAR.set_draw_target(ProgressDrawTarget::stderr());
            }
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

/// Takes the bar off the screen.
pub fn clear() {
    BAR.finish_and_clear();
    BAR.set_draw_target(ProgressDrawTarget::hidden());
}
