//! A check of golden files and rule tests, from paths to a report.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::find::{Found, find};
use super::pinned::Pinned;
use super::report::{Report, Suite};
use super::rule_test::RuleTests;
use crate::analysis::batch::Runner;
use crate::error::{Error, Result};
use crate::formats::output::OutputFile;
use crate::formats::scenario::Scenario;
use crate::game::bots::BotSpec;
use crate::game::rules::{Rules, Settings};

/// How to check.
#[derive(Clone, Debug)]
pub struct Options {
    /// Settings to try on top of every scenario.
    pub overrides: Settings,
    /// Outside and custom bots. Each plays the games recorded under its label, in place of the recorded moves.
    pub bots: Vec<BotSpec>,
    /// How many changed games of each golden file are explained in full.
    pub explained: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { overrides: Settings::default(), bots: Vec::new(), explained: 3 }
    }
}

/// Golden files and rule tests, read and ready to be played.
///
/// ```
/// use mazesim::regression::{Check, Options};
/// use mazesim::{Runner, Settings};
///
/// let options = Options { overrides: Settings::parse(["npc.sight=3"])?, ..Options::default() };
/// let report = Check::load(&["tests/goldens/classic.golden"], &options)?.run(&Runner::new(None)?)?;
/// assert!(report.changed_games() > 0);
/// println!("{report}");
/// # Ok::<(), mazesim::Error>(())
/// ```
pub struct Check {
    goldens: Vec<Pinned>,
    rule_tests: Vec<RuleTests>,
    explained: usize,
}

impl Check {
    /// Reads golden files, scenarios with rule tests, and all of both below folders.
    /// A path with nothing to check is an error.
    pub fn load(paths: &[impl AsRef<Path>], options: &Options) -> Result<Self> {
        let (mut goldens, mut rule_tests) = (Vec::new(), Vec::new());
        for found in find(paths)? {
            match found {
                Found::Golden(path) => goldens.push(Pinned::load(&path, options)?),
                Found::RuleTests(path) => rule_tests.push(RuleTests::load(&path, &options.overrides)?),
            }
        }
        if let Some(bot) =
            options.bots.iter().find(|bot| !goldens.iter().any(|golden| golden.has_moves_of(bot)))
        {
            return Err(Error::input(format!("no golden file has the moves of a bot `{bot}`")).help(
                "give an outside or custom bot exactly as its `moves-of` line does; built-in bots need no --bot",
            ));
        }
        Ok(Self { goldens, rule_tests, explained: options.explained })
    }

    /// How many games it will play.
    pub fn games(&self) -> u64 {
        self.goldens.iter().map(Pinned::games).chain(self.rule_tests.iter().map(RuleTests::games)).sum()
    }

    /// Every file that it reads.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.goldens
            .iter()
            .flat_map(Pinned::inputs)
            .chain(self.rule_tests.iter().flat_map(RuleTests::inputs))
            .collect()
    }

    /// The scenarios whose games it plays.
    pub fn scenarios(&self) -> impl Iterator<Item = &Scenario> {
        self.goldens
            .iter()
            .map(|golden| &golden.scenario)
            .chain(self.rule_tests.iter().map(|tests| &tests.scenario))
    }

    /// The rules of each pinned difficulty, by its name.
    #[doc(hidden)]
    pub fn rule_sets(&self) -> Vec<(String, Arc<Rules>)> {
        self.goldens.iter().flat_map(Pinned::rule_sets).collect()
    }

    /// Plays everything. No file is written.
    pub fn run(&self, runner: &Runner) -> Result<Report> {
        let goldens = self.goldens.iter().map(|golden| {
            let mut suite = golden.check(self.explained, runner)?;
            suite.caveats.extend(golden.unpinned_difficulties(&self.goldens));
            Ok(suite)
        });
        let suites = goldens.chain(self.rule_tests.iter().map(|tests| tests.check(runner)));
        Ok(Report { suites: suites.collect::<Result<Vec<Suite>>>()? })
    }

    /// As [`run`](Self::run), then writes again each golden file whose games or settings have changed.
    /// The overrides become part of the files. After an error, every file is as it was.
    pub fn update(&self, runner: &Runner) -> Result<Report> {
        let (mut report, mut files) = (self.run(runner)?, Vec::new());
        for (golden, suite) in self.goldens.iter().zip(&mut report.suites) {
            if let Some(content) = golden.renewed(suite, runner)? {
                let mut file = OutputFile::create(&golden.path)?;
                file.put(content)?;
                files.push(file);
                suite.updated = true;
            }
        }
        OutputFile::commit_all(files)?;
        Ok(report)
    }
}
