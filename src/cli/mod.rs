//! The command line: a file for each subcommand, and the few things that they share.

mod bench;
mod board;
mod check;
mod compare;
mod completions;
mod delivery;
mod explain;
mod fit;
mod given_seed;
mod help;
mod interrupt;
mod list;
mod new;
mod notices;
mod play;
mod playtest;
mod progress;
mod record;
mod replay;
mod run;
mod screen;
mod seeds;
mod selection;
mod stale;
mod stopping;
mod summarize;
mod sweep;
mod their_scenario;
mod tune;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use mazesim::text::printable;
use mazesim::{Error, ErrorKind, Result};

/// A deterministic simulator and AI benchmark for a maze-and-chase game.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
#[command(after_help = "Start with `mazesim run standard`. Each command's --help ends with an example.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Replay(replay::Args),
    Record(record::Args),
    Check(check::Args),
    Verify(verify::Args),
    Bench(bench::Args),
    Sweep(sweep::Args),
    Compare(compare::Args),
    Tune(tune::Args),
    Fit(fit::Args),
    Seeds(seeds::Args),
    Explain(explain::Args),
    Board(board::Args),
    Play(play::Args),
    Playtest(playtest::Args),
    Summarize(summarize::Args),
    List(list::Args),
    New(new::Args),
    Completions(completions::Args),
}

impl Command {
    fn execute(self) -> Result<Status> {
        match self {
            Self::Run(args) => args.execute(),
            Self::Replay(args) => args.execute(),
            Self::Record(args) => args.execute(),
            Self::Check(args) => args.execute(),
            Self::Verify(args) => args.execute(),
            Self::Bench(args) => args.execute(),
            Self::Sweep(args) => args.execute(),
            Self::Compare(args) => args.execute(),
            Self::Tune(args) => args.execute(),
            Self::Fit(args) => args.execute(),
            Self::Seeds(args) => args.execute(),
            Self::Explain(args) => args.execute(),
            Self::Board(args) => args.execute(),
            Self::Play(args) => args.execute(),
            Self::Playtest(args) => args.execute(),
            Self::Summarize(args) => args.execute(),
            Self::List(args) => args.execute(),
            Self::New(args) => args.execute(),
            Self::Completions(args) => args.execute(),
        }
    }
}

/// How a command ended, as its exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Success = 0,
    /// A check failed, or a target was missed.
    Missed = 1,
    /// Bad input, or a failure to run.
    Failed = 2,
    Interrupted = 130,
}

pub fn main() -> ExitCode {
    let arguments = help::by_job(Cli::command()).get_matches();
    let command = Cli::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit()).command;
    let status = interrupt::install()
        .and_then(|()| mazesim::analysis::instruction_set::follow_environment())
        .and_then(|()| command.execute())
        .inspect(|_| notices::say())
        .unwrap_or_else(|error| match error.kind() {
            // Whoever was reading has seen enough.
            ErrorKind::Io(io::ErrorKind::BrokenPipe) => Status::Success,
            ErrorKind::Interrupted => Status::Interrupted,
            _ => {
                report(&error);
                Status::Failed
            }
        });
    interrupt::clean_up();
    ExitCode::from(status as u8)
}

/// Shows an error on standard error.
fn report(error: &Error) {
    let lines: Vec<String> = error.to_string().lines().map(|line| printable(line).into_owned()).collect();
    remark(format_args!("{} {}", console::style("error:").for_stderr().red().bold(), lines.join("\n")));
}

/// Writes a line on standard error. If that is closed, there is nobody left to tell.
fn remark(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
