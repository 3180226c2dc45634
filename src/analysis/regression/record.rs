//! Writes golden files.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::fingerprint::{Digest, Fingerprint};
use super::golden::{self, FORMAT, MAX_BYTES, SIGNATURE, Section, end_count, quote};
use super::line::{self, FIELDS};
use super::paths::GoldenFolder;
use super::playback::Playback;
use crate::analysis::batch::{Job, Runner};
use crate::error::{Error, Place, Result};
use crate::formats::output::OutputFile;
use crate::formats::scenario::{Difficulty, Scenario};
use crate::game::bots::{BotSpec, Seat};
use crate::game::engine::{Detail, GameResult, Tick};
use crate::game::rng::{SEED_LIMIT, Seed};
use crate::game::rules::Settings;
use crate::text::{self, MIB, grouped};

/// The games to pin in a golden file.
///
/// ```
/// use mazesim::formats::output::OutputFile;
/// use mazesim::regression::{Recording, assert_passes};
/// use mazesim::{BotSpec, Runner, Scenario};
///
/// # let folder = tempfile::tempdir().unwrap();
/// let path = folder.path().join("classic.golden");
/// let scenario = Scenario::load("classic")?;
/// let difficulties = scenario.difficulties().to_vec();
/// let recording = Recording { scenario, difficulties, bots: vec![BotSpec::parse("astar")?], seeds: 0..100 };
/// recording.save(OutputFile::create(&path)?, &Runner::new(None)?)?;
/// assert_passes(&path);
/// # Ok::<(), mazesim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recording {
    /// A bundled scenario or one from a file, with any table and overrides.
    pub scenario: Scenario,
    /// Some of its difficulties.
    pub difficulties: Vec<Difficulty>,
    /// Who plays. For an outside or custom bot, later checks play the recorded moves, unless they are given it.
    pub bots: Vec<BotSpec>,
    /// A game for each, with every difficulty and bot.
    pub seeds: Range<Seed>,
}

impl Recording {
    /// A golden file holds at most this many games.
    pub const MAX_GAMES: u64 = 4_000_000;

    /// The number of games.
    pub fn games(&self) -> u64 {
        let groups = self.difficulties.len() as u64 * self.bots.len() as u64;
        groups.saturating_mul(self.seeds.end.saturating_sub(self.seeds.start))
    }

    /// Plays the games and writes the file. It refuses to replace a golden file that says something else.
    pub fn save(&self, mut file: OutputFile, runner: &Runner) -> Result<()> {
        if !(1..=Self::MAX_GAMES).contains(&self.games()) || self.seeds.end > SEED_LIMIT {
            let cause = format!("cannot pin {} games in one file", grouped(self.games()));
            let (games, seeds) = (grouped(Self::MAX_GAMES), grouped(SEED_LIMIT));
            return Err(Error::input(cause).help(format!("it takes 1 to {games}, with seeds below {seeds}")));
        }
        let (stored, mut groups) = (loaded_again(&self.scenario), Vec::new());
        for difficulty in &self.difficulties {
            if !stored.as_ref().is_some_and(|stored| stored.difficulties().contains(difficulty)) {
                let (name, of) = (&difficulty.name, self.scenario.name());
                let cause = format!(
                    "no check could find the difficulty `{name}` of `{of}`: it is neither bundled nor in a file"
                );
                return Err(Error::input(cause)
                    .help("save the scenario and any table as files, and record from those"));
            }
            let rules = self.scenario.rules(difficulty)?;
            groups.extend(self.bots.iter().map(|bot| {
                let job = Job::new(rules.clone(), bot.clone(), self.seeds.clone());
                Arc::new(Group::new(&difficulty.name, job, None))
            }));
        }
        let (path, content) = (file.path(), compose(&self.scenario, &groups, file.path(), runner)?);
        if !OutputFile::is_stdout(path) && golden::has_signature(path) {
            if text::read(path, MAX_BYTES)?.lines().eq(String::from_utf8_lossy(&content).lines()) {
                return Ok(());
            }
            return Err(Error::input("this golden file exists, and pins other games or settings")
                .at(Place::new(path.display()))
                .help("accept a change with `mazesim check --update`; to pin other games, delete it first"));
        }
        file.put(content)?;
        file.commit()
    }
}

/// The games of one difficulty and bot. Playing one gives its line of the golden file.
pub(super) struct Group {
    pub difficulty: String,
    pub job: Job,
    /// The games whose moves are played in place of the job's bot, which then gives only its label.
    pub recorded_moves: Option<Arc<Section>>,
    level: Option<Digest>,
}

/// What a thread reuses from one game of a group to the next.
#[derive(Default)]
pub(super) struct Scratch {
    pub fingerprint: Fingerprint,
    pub playback: Option<Playback>,
    pub lines: Vec<u8>,
}

impl Group {
    pub fn new(difficulty: &str, job: Job, recorded_moves: Option<Arc<Section>>) -> Self {
        let level = job.rules.level().map(|level| Digest::of_level(level.board(), &job.rules));
        Self { difficulty: difficulty.to_owned(), job, recorded_moves, level }
    }

    /// Plays a game, and appends its line to those in `scratch`.
    pub fn play(&self, seat: &mut Seat, seed: Seed, scratch: &mut Scratch) -> Result<GameResult> {
        let Scratch { fingerprint, playback, lines } = scratch;
        fingerprint.level = self.level;
        let result = if let Some(section) = &self.recorded_moves {
            let playback = playback.get_or_insert_with(|| Playback::new(&self.job.rules));
            let result = playback.watch(seed, &section.line_of(seed)?.moves, Tick::MAX, fingerprint)?;
            result.expect("every game ends at its time limit")
        } else {
            let result = seat.watch(seed, Detail::Everything, fingerprint)?;
            seat.unless_failed(result)?
        };
        line::write(lines, seed, &result, fingerprint);
        Ok(result)
    }

    /// What stands above the group's games. The settings are left out if the group before has given them.
    fn heading(&self, previous: Option<&Arc<Self>>, folder: &GoldenFolder) -> Result<String> {
        let mut heading = String::new();
        if previous.is_none_or(|previous| previous.difficulty != self.difficulty) {
            heading += &format!("\ndifficulty {}\n", quote(&self.difficulty));
            heading += &assignments("setting", &folder.store_rules(&self.job.rules)?);
        }
        let bot = &self.job.bot;
        let (keyword, name) = match (bot.kind(), bot.file().filter(|path| can_be_read_again(path))) {
            (Some(_), Some(path)) => ("bot", bot.label_with_path(folder.store(path)?.as_ref())),
            (Some(_), None) if bot.file().is_none() => ("bot", bot.label().to_owned()),
            (None, Some(path)) => ("script", folder.store(path)?),
            (_, None) => ("moves-of", bot.label().to_owned()),
        };
        Ok(format!("{heading}\n{keyword} {}\n# {FIELDS}\n", quote(&name)))
    }
}

/// Plays the groups, and returns the content of a golden file at `path`.
pub(super) fn compose(
    scenario: &Scenario,
    groups: &[Arc<Group>],
    path: &Path,
    runner: &Runner,
) -> Result<Vec<u8>> {
    let folder = GoldenFolder::of(if OutputFile::is_stdout(path) { Path::new("") } else { path });
    let mut content = preamble(scenario, &folder)?.into_bytes();
    let (jobs, shared): (Vec<Job>, _) =
        (groups.iter().map(|group| group.job.clone()).collect(), groups.to_vec());
    let play = move |job: usize, seat: &mut Seat, seed, scratch: &mut Scratch| {
        shared[job].play(seat, seed, scratch).map(|_| scratch.lines.push(b'\n'))
    };
    let mut latest = None;
    runner.run(&jobs, play, |chunk| {
        let previous = latest.replace(chunk.job);
        if previous != latest {
            content.extend(groups[chunk.job].heading(previous.map(|job| &groups[job]), &folder)?.bytes());
        }
        content.extend(chunk.part.lines);
        if content.len() as u64 > MAX_BYTES - MIB {
            let cause = format!("the golden file would be larger than the limit of {} MiB", MAX_BYTES / MIB);
            return Err(Error::input(cause).help("pin fewer games in each file"));
        }
        chunk.error.map_or(Ok(()), Err)
    })?;
    let games = jobs.iter().map(Job::games).sum();
    content.extend(format!("\nend {}\n", end_count(games)).bytes());
    Ok(content)
}

fn preamble(scenario: &Scenario, folder: &GoldenFolder) -> Result<String> {
    let mut lines = vec![
        format!("{SIGNATURE}{FORMAT}"),
        "# `mazesim check` plays these games again, and `mazesim check --update` accepts a change."
            .to_owned(),
        match scenario.path() {
            Some(path) => format!("scenario-file {}", quote(&folder.store(path)?)),
            None => format!("scenario {}", scenario.name()),
        },
    ];
    if let Some(table) = scenario.table_path() {
        lines.push(format!("table {}", quote(&folder.store(table)?)));
    }
    Ok(lines.join("\n") + "\n" + &assignments("set", &folder.store_settings(scenario.overrides())?))
}

/// The scenario as a later check will load it, if it can. Whatever was made or changed in code is lost.
fn loaded_again(scenario: &Scenario) -> Option<Scenario> {
    let source = match scenario.path() {
        Some(path) => can_be_read_again(path).then_some(path)?,
        None => is_bundled(scenario.name()).then_some(Path::new(scenario.name()))?,
    };
    let again = Scenario::load(source).ok().filter(|again| again.text() == scenario.text())?;
    match scenario.table_path() {
        Some(table) => can_be_read_again(table).then(|| again.with_table(table).ok())?,
        None => Some(again),
    }
}

/// Whether a later check will find the same file at this path. That is never so for standard input.
fn can_be_read_again(path: &Path) -> bool {
    path.is_file() && !["/dev/stdin", "/dev/fd", "/proc"].iter().any(|stream| path.starts_with(stream))
}

pub(super) fn is_bundled(name: &str) -> bool {
    Scenario::bundled_names().any(|bundled| bundled == name)
}

fn assignments(keyword: &str, settings: &Settings) -> String {
    settings.iter().map(|(key, value)| format!("{keyword} {key} = {}\n", quote(&value.to_string()))).collect()
}
