//! Tells `--seed 0` from no `--seed`.

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

/// Flatten it in before the selection, which takes the seed out of the matches.
pub struct SeedIsGiven(pub bool);

impl clap::FromArgMatches for SeedIsGiven {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.value_source("seed") == Some(ValueSource::CommandLine)))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

impl clap::Args for SeedIsGiven {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
