//! The files that take a tuned table.

use std::path::{Path, PathBuf};

use crate::analysis::balance::Tune;
use crate::error::{Error, Result};
use crate::formats::output::OutputFile;
use crate::formats::scenario::Scenario;
use crate::present::outputs::Outputs;

/// Writes a scenario for a file in a folder.
type Format = fn(&Scenario, &Path) -> Result<String>;

/// Files that are opened before the tuning, and written only if it meets every target.
pub struct TableFiles(Vec<(OutputFile, Format)>);

impl TableFiles {
    /// Opens the files of `--out`, whose endings name their formats, and that of `--export-browser`.
    pub fn open(outputs: &mut Outputs, paths: &[PathBuf], browser: Option<&Path>) -> Result<Self> {
        let mut files = Vec::new();
        for path in paths {
            let format = format_of(path)?;
            files.extend(outputs.open("--out", Some(path))?.map(|file| (file, format)));
        }
        let browser_json: Format = |scenario, _| scenario.to_browser_json();
        files.extend(outputs.open("--export-browser", browser)?.map(|file| (file, browser_json)));
        Ok(Self(files))
    }

    /// Returns the files that are to be committed, and tells the result of them, for its report.
    pub fn fill(self, tune: &mut Tune) -> Result<Vec<OutputFile>> {
        tune.table_files = self.0.iter().map(|(file, _)| file.path().to_owned()).collect();
        let filled = self.0.into_iter().filter(|_| tune.tuning.is_met()).map(|(mut file, format)| {
            file.put(format(&tune.tuning.scenario, file.path().parent().unwrap_or(Path::new("")))?)?;
            Ok(file)
        });
        filled.collect()
    }
}

fn format_of(path: &Path) -> Result<Format> {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "toml" => Ok(Scenario::to_toml),
        "csv" => Ok(|scenario, folder| Ok(scenario.to_csv(folder))),
        "json" => Ok(|scenario, _| scenario.to_json()),
        _ if OutputFile::is_stdout(path) => Ok(Scenario::to_toml),
        _ => Err(Error::input(format!("the ending of {} names no format", path.display()))
            .help("give --out a file that ends in .toml, .csv or .json")),
    }
}
