//! A command that fails leaves files as they were, but CI would show an earlier run's green report as this run's.
//! So reports that mazesim wrote are replaced by ones that give the error.

use std::path::Path;

use mazesim::Error;
use mazesim::formats::output::{OutputFile, junit};
use mazesim::regression::Report;
use mazesim::text;

pub fn replace_junit(command: &str, path: Option<&Path>, error: &Error) {
    replace(path, junit::is_report, &junit::error_report(command, error));
}

pub fn replace_markdown(path: Option<&Path>, error: &Error) {
    replace(path, Report::is_markdown, &Report::markdown_of_error(error));
}

fn replace(path: Option<&Path>, is_report: fn(&str) -> bool, content: &str) {
    let is_stale =
        |path: &&Path| path.is_file() && text::read(path, 256 * text::MIB).is_ok_and(|old| is_report(&old));
    if let Some(path) = path.filter(|path| !OutputFile::is_stdout(path)).filter(is_stale) {
        // The error that led here is the one to show.
        let _ = OutputFile::create(path).and_then(|mut file| file.put(content).and_then(|()| file.commit()));
    }
}
