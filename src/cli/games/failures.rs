//! Tells of the games in which an outside bot failed.

use mazesim::stats::Tally;
use mazesim::text::{counted, grouped, printable};
use mazesim::{Error, Outcome, Place};

use crate::cli::selection::Group;
use crate::cli::{progress, remark, report};

/// A broken bot fails thousands of times in the same few ways.
pub const CAUSES_SHOWN: usize = 3;

/// The bots and causes that have been shown.
#[derive(Default)]
pub struct Failures(Vec<(String, String)>);

impl Failures {
    /// Shows a failure at once, unless it is more of the same.
    pub fn show(&mut self, group: &Group, failure: &Error) {
        let (bot, cause) = (&group.labels.bot, failure.cause().lines().next().unwrap_or(""));
        let shown = || self.0.iter().filter(|(known, _)| known == bot);
        if shown().count() < CAUSES_SHOWN && shown().all(|(_, known)| known != cause) {
            self.0.push((bot.clone(), cause.to_owned()));
            let varied: String =
                group.labels.more.iter().map(|(key, value)| format!(" {key}={value}")).collect();
            let place = Place::new(format_args!("difficulty `{}`{varied}", group.labels.difficulty));
            progress::clear();
            report(&Error::new(failure.kind(), failure.to_string()).at(place));
        }
    }

    /// Says how many games each bot has failed in. Tells whether any failed in every one.
    pub fn sum_up(&self, groups: &[Group], tallies: &[Tally]) -> bool {
        let mut bots: Vec<&String> = self.0.iter().map(|(bot, _)| bot).collect();
        bots.sort();
        bots.dedup();
        let mut any_never_worked = false;
        for bot in bots {
            let own = || groups.iter().zip(tallies).filter(|(group, _)| group.labels.bot == *bot);
            let errors: u64 = own().map(|(_, tally)| tally.count(Outcome::Error)).sum();
            let games: u64 = own().map(|(_, tally)| tally.games()).sum();
            let given_up = own().any(|(group, _)| group.job.bot.is_given_up());
            remark(format_args!(
                "`{}` ended {} of {} in error{}.",
                printable(bot),
                grouped(errors),
                counted(games, "game"),
                if given_up { "; it failed so often that it was not started again" } else { "" }
            ));
            any_never_worked |= errors == games;
        }
        any_never_worked
    }
}
