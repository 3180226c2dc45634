//! Where a command's results go, without two of them, or a result and an input, sharing a file.

use std::path::{Path, PathBuf};

use crate::analysis::regression::is_golden;
use crate::error::{Error, Result};
use crate::formats::output::OutputFile;

/// The files that a command reads and writes.
pub struct Outputs {
    inputs: Vec<PathBuf>,
    /// Each output's flag and path.
    opened: Vec<(&'static str, PathBuf)>,
}

impl Outputs {
    /// Outputs that will not overwrite these inputs.
    pub fn protecting(inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { inputs: inputs.into_iter().collect(), opened: Vec::new() }
    }

    /// Opens the file that `flag` names, if it was given.
    pub fn open(&mut self, flag: &'static str, path: Option<&Path>) -> Result<Option<OutputFile>> {
        if let Some(golden) = path.filter(|path| path.is_file() && is_golden(path)) {
            let cause = format!("{flag} would overwrite {}, which is a golden file", golden.display());
            return Err(Error::input(cause).help(format!("give {flag} another file")));
        }
        path.map(|path| self.open_any(flag, path)).transpose()
    }

    /// Opens a file even if it is a golden file.
    pub fn open_any(&mut self, flag: &'static str, path: &Path) -> Result<OutputFile> {
        let refuse = |cause: String| Err(Error::input(cause).help(format!("give {flag} another file")));
        if self.inputs.iter().any(|input| is_one_file(input, path)) {
            return refuse(format!("{flag} would overwrite {}, which this command reads", path.display()));
        }
        if let Some((other, _)) = self.opened.iter().find(|(_, earlier)| is_one_file(earlier, path)) {
            return refuse(format!("{other} and {flag} both name {}", path.display()));
        }
        self.opened.push((flag, path.to_owned()));
        OutputFile::create(path)
    }

    /// Whether a file goes to standard output.
    pub fn takes_stdout(&self) -> bool {
        self.opened.iter().any(|(_, path)| OutputFile::is_stdout(path))
    }
}

fn is_one_file(a: &Path, b: &Path) -> bool {
    if OutputFile::is_stdout(a) || OutputFile::is_stdout(b) {
        return OutputFile::is_stdout(a) && OutputFile::is_stdout(b);
    }
    if a.exists() || b.exists() {
        // Devices such as /dev/null may be shared, and opening a pipe to compare it would block.
        return a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false);
    }
    let spot = |path: &Path| {
        let path = OutputFile::destination(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    spot(a).is_some_and(|a| Some(a) == spot(b))
}
