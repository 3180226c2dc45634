//! `mazesim new`

use std::path::PathBuf;

use mazesim::formats::output::{OutputFile, has_ending};
use mazesim::text::{printable, shell_word};
use mazesim::{Error, Result, Scenario};

use super::{Status, remark};

/// Write out a bundled scenario, as a starting point for your own
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazesim new mine.toml --from browser")]
pub struct Args {
    /// The file to make, ending in .toml (- is standard output)
    file: PathBuf,
    /// The bundled scenario to start from
    #[arg(long, value_name = "NAME", default_value = "standard")]
    from: String,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let name = Scenario::bundled_names().find(|name| name.eq_ignore_ascii_case(&self.from));
        let name = name.ok_or_else(|| Error::unknown("scenario", &self.from, Scenario::bundled_names()))?;
        let (shown, to_file) = (self.file.to_string_lossy(), !OutputFile::is_stdout(&self.file));
        if to_file && self.file.exists() {
            return Err(
                Error::input(format!("{shown} exists already")).help("choose another name, or remove it")
            );
        }
        if to_file && !has_ending(&self.file, "toml") {
            let help = format!("try `mazesim new mine.toml --from {name}`");
            return Err(
                Error::input(format!("a scenario's file ends in .toml, and {shown} does not")).help(help)
            );
        }
        let mut file = OutputFile::create(&self.file)?;
        file.put(Scenario::load(name)?.text())?;
        file.commit()?;
        if to_file {
            remark(printable(&format!(
                "Wrote {shown}. Edit it, then try `mazesim run {}`.",
                shell_word(&shown)
            )));
        }
        Ok(Status::Success)
    }
}
