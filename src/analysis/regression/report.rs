//! What a check found, and how it reads in a terminal.

use std::fmt;
use std::path::PathBuf;

use crate::analysis::stats::{CONFIDENCE, PairedWins};
use crate::game::engine::Outcome;
use crate::game::rng::Seed;
use crate::game::rules::Key;
use crate::text::{counted, grouped, percent, printable};

/// What a [`Check`](super::Check) found. It displays as the full report.
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) suites: Vec<Suite>,
}

/// What was found in one file.
#[derive(Clone, Debug)]
pub(super) struct Suite {
    pub path: PathBuf,
    pub cases: Vec<Case>,
    /// What the check leaves untested.
    pub caveats: Vec<String>,
    /// Whether the file was written again, so that its changes are accepted.
    pub updated: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Case {
    /// The pinned games of one difficulty and bot. Each example is a headline and its details.
    Games { name: String, settings: Vec<SettingChange>, changes: Box<Changes>, examples: Vec<Vec<String>> },
    /// A rule test. Its failure is a headline and its details, or empty.
    Rule { name: String, failure: Vec<String> },
}

#[derive(Clone, Debug)]
pub(super) struct SettingChange {
    pub key: Key,
    pub was: String,
    pub now: String,
}

/// Counts over recorded games that were played again.
#[derive(Clone, Debug, Default)]
pub(super) struct Changes {
    pub wins: PairedWins,
    pub recorded_wins: u64,
    /// The changed games, by their outcome then and now.
    outcomes: [[u64; 4]; 4],
    /// The changed games whose recorded moves still give the recorded game.
    only_bot: u64,
    first_seeds: Vec<Seed>,
}

impl Changes {
    const SEEDS_LISTED: usize = 10;

    /// Counts a changed game.
    pub fn add(&mut self, seed: Seed, was: Outcome, now: Outcome, only_bot: bool) {
        self.outcomes[was as usize][now as usize] += 1;
        self.only_bot += u64::from(only_bot);
        self.first_seeds.extend((self.first_seeds.len() < Self::SEEDS_LISTED).then_some(seed));
    }

    /// Counts a later stretch of seeds.
    pub fn merge(&mut self, later: &Self) {
        self.wins.merge(&later.wins);
        self.recorded_wins += later.recorded_wins;
        let counts = self.outcomes.as_flattened_mut().iter_mut();
        counts.zip(later.outcomes.as_flattened()).for_each(|(count, more)| *count += more);
        self.only_bot += later.only_bot;
        self.first_seeds.extend(later.first_seeds.iter().take(Self::SEEDS_LISTED - self.first_seeds.len()));
    }

    fn count(&self) -> u64 {
        self.outcomes.as_flattened().iter().sum()
    }

    fn lines(&self) -> [String; 4] {
        let seeds: Vec<String> = self.first_seeds.iter().map(Seed::to_string).collect();
        let more = match self.count() - seeds.len() as u64 {
            0 => String::new(),
            rest => format!(" and {} more", grouped(rest)),
        };
        let cause = match (self.count() - self.only_bot, self.only_bot) {
            (_, 0) => "the rules: the recorded moves give other games too".to_owned(),
            (0, _) => "only the bot: the recorded moves still give the recorded games".to_owned(),
            (rules, bot) => {
                format!("the rules in {}, only the bot in {}", counted(rules, "game"), grouped(bot))
            }
        };
        [
            format!("seeds     {}{more}", seeds.join(", ")),
            format!("outcomes  {}", self.flips()),
            format!("win rate  {}", self.win_rate()),
            format!("cause     {cause}"),
        ]
    }

    fn flips(&self) -> String {
        let ways = Outcome::ALL.into_iter().flat_map(|was| Outcome::ALL.map(|now| (was, now)));
        let flips = ways.filter_map(|(was, now)| {
            let count = self.outcomes[was as usize][now as usize];
            (was != now && count > 0).then(|| format!("{} {was} → {now}", grouped(count)))
        });
        let flips: Vec<String> = flips.collect();
        if flips.is_empty() { "none flipped".to_owned() } else { flips.join(", ") }
    }

    fn win_rate(&self) -> String {
        let rate = |wins: u64| percent(wins as f64 / self.wins.games as f64);
        let (was, now) = (self.recorded_wins, self.recorded_wins + self.wins.gained - self.wins.lost);
        let change = self.wins.difference(CONFIDENCE);
        let [value, low, high] = [change.value, change.low, change.high].map(|rate| 100.0 * rate);
        let (was, now) = (rate(was), rate(now));
        format!("{was} → {now}: {value:+.2} points (95% interval {low:+.2} to {high:+.2})")
    }
}

impl Case {
    pub fn name(&self) -> &str {
        let (Self::Games { name, .. } | Self::Rule { name, .. }) = self;
        name
    }

    pub fn passed(&self) -> bool {
        Totals::of([self]).passed()
    }

    /// The verdict in a few words.
    pub fn summary(&self) -> String {
        match self {
            Self::Games { .. } => Totals::of([self]).to_string(),
            Self::Rule { failure, .. } => failure.first().cloned().unwrap_or_else(|| "passed".to_owned()),
        }
    }

    /// All else that there is to say, line by line.
    pub fn details(&self) -> Vec<String> {
        let mut lines = Vec::new();
        match self {
            Self::Rule { failure, .. } => lines.extend(failure.iter().skip(1).cloned()),
            Self::Games { settings, changes, examples, .. } => {
                lines.extend(
                    settings
                        .iter()
                        .map(|SettingChange { key, was, now }| format!("setting   {key}: {was} → {now}")),
                );
                if changes.count() > 0 {
                    lines.extend(settings.is_empty().then(|| "settings  as recorded".to_owned()));
                    lines.extend(changes.lines());
                }
                for (headline, details) in examples.iter().filter_map(|example| example.split_first()) {
                    lines.extend([String::new(), headline.clone()]);
                    lines.extend(details.iter().map(|line| format!("  {line}")));
                }
            }
        }
        lines.iter().map(|line| printable(line.trim_end()).into_owned()).collect()
    }
}

impl Suite {
    pub fn passed(&self) -> bool {
        self.updated || self.cases.iter().all(Case::passed)
    }

    pub fn name(&self) -> String {
        printable(&self.path.to_string_lossy()).into_owned()
    }

    pub fn verdict(&self) -> &'static str {
        match (self.updated, self.passed()) {
            (true, _) => "updated",
            (false, true) => "ok",
            (false, false) => "FAILED",
        }
    }

    pub fn summary(&self) -> String {
        let totals = Totals::of(&self.cases);
        match self.caveats.join("; ") {
            none if none.is_empty() => totals.to_string(),
            caveats => format!("{totals} ({})", printable(&caveats)),
        }
    }

    /// The text of the cases that have something to say.
    pub fn details(&self) -> String {
        let mut text = String::new();
        for (case, details) in self.cases.iter().map(|case| (case, case.details())) {
            if !details.is_empty() {
                text += &format!("\n  {}: {}\n", printable(case.name()), printable(&case.summary()));
                text.extend(details.iter().map(|line| format!("    {line}").trim_end().to_owned() + "\n"));
            }
        }
        text
    }
}

#[derive(Default)]
struct Totals {
    games: u64,
    changed: u64,
    tests: u64,
    failed: u64,
}

impl Totals {
    fn of<'a>(cases: impl IntoIterator<Item = &'a Case>) -> Self {
        cases.into_iter().fold(Self::default(), |sum, case| match case {
            Case::Games { changes, .. } => {
                Self { games: sum.games + changes.wins.games, changed: sum.changed + changes.count(), ..sum }
            }
            Case::Rule { failure, .. } => {
                Self { tests: sum.tests + 1, failed: sum.failed + u64::from(!failure.is_empty()), ..sum }
            }
        })
    }

    fn passed(&self) -> bool {
        self.changed + self.failed == 0
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |all, bad, thing, good_word, bad_word| match (all, bad) {
            (0, _) => None,
            (_, 0) => Some(format!("{} {good_word}", counted(all, thing))),
            _ => Some(format!("{} of {} {bad_word}", grouped(bad), counted(all, thing))),
        };
        let games = part(self.games, self.changed, "game", "unchanged", "changed");
        let tests = part(self.tests, self.failed, "rule test", "passed", "failed");
        f.write_str(&games.into_iter().chain(tests).collect::<Vec<_>>().join(", "))
    }
}

impl Report {
    /// Whether every rule test passed, and every game is as recorded or was accepted by an update.
    pub fn passed(&self) -> bool {
        self.suites.iter().all(Suite::passed)
    }

    /// How many pinned games differ from their record.
    pub fn changed_games(&self) -> u64 {
        self.totals().changed
    }

    /// How many golden files were written again.
    pub fn updated_files(&self) -> u64 {
        self.suites.iter().filter(|suite| suite.updated).count() as u64
    }

    fn totals(&self) -> Totals {
        Totals::of(self.suites.iter().flat_map(|suite| &suite.cases))
    }

    /// The verdict in a sentence.
    pub(super) fn summary(&self) -> String {
        let updated = match self.updated_files() {
            0 => String::new(),
            files => format!("; {} updated", counted(files, "golden file")),
        };
        format!("{}: {}{updated}.", if self.passed() { "Success" } else { "Failure" }, self.totals())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut spaced = false;
        for suite in &self.suites {
            let details = suite.details();
            spaced = !details.is_empty();
            let gap = if spaced { "\n" } else { "" };
            write!(f, "{:8}{}: {}\n{details}{gap}", suite.verdict(), suite.name(), suite.summary())?;
        }
        write!(f, "{}{}", if spaced { "" } else { "\n" }, self.summary())
    }
}
