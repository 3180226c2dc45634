//! `mazesim sweep`

use mazesim::{Error, Result};

use super::Status;

/// Not built yet
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn execute(self) -> Result<Status> {
        Err(Error::input("this command is not built yet"))
    }
}
