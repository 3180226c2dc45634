//! Regression tests of the rules: golden files that pin games by seed, and rule tests written in scenarios.
//!
//! In a test of your own, one call checks everything in a folder:
//!
//! ```
//! mazesim::regression::assert_passes("tests/rules");
//! ```
//!
//! [`Recording`] pins games. [`Check`] takes options, returns its [`Report`], and accepts changes.

mod check;
mod ci;
mod divergence;
mod expectation;
mod find;
mod fingerprint;
mod golden;
mod line;
mod minimap;
mod paths;
mod pinned;
mod playback;
mod record;
mod report;
mod rule_test;
mod wording;

use std::path::Path;

pub use check::{Check, Options};
pub(crate) use find::files_below;
#[doc(hidden)]
pub use find::is_golden;
pub(crate) use minimap::Minimap;
pub use record::Recording;
pub use report::Report;
pub(crate) use wording::InWords;

use crate::analysis::batch::Runner;

/// Checks a golden file, a scenario's rule tests, or all of both below a folder.
///
/// # Panics
/// With the full report if a game changed or a rule test failed, and with the error if there was nothing to
/// check or a file is at fault.
#[track_caller]
pub fn assert_passes(path: impl AsRef<Path>) {
    match Check::load(&[path], &Options::default()).and_then(|check| check.run(&Runner::new(None)?)) {
        Ok(report) => assert!(report.passed(), "\n{report}\n"),
        Err(error) => panic!("{error}"),
    }
}
