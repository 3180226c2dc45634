//! `mazesim completions`

use clap::CommandFactory;
use clap_complete::Shell;
use mazesim::Result;
use mazesim::present::outputs::Outputs;

use super::{Cli, Status};

/// Print a script that completes mazesim's commands in your shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazesim completions bash > mazesim.bash")]
pub struct Args {
    /// Your shell
    shell: Shell,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "mazesim", &mut script);
        Outputs::protecting([]).say(String::from_utf8_lossy(&script).trim_end())?;
        Ok(Status::Success)
    }
}
