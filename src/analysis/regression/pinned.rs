//! Plays a golden file's games again under today's scenario, and compares their lines.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::check::Options;
use super::divergence::{Cause, ChangedGame};
use super::golden::{Golden, Player, Section, Source};
use super::line::Line;
use super::paths::GoldenFolder;
use super::playback::Playback;
use super::record::{self, Group, Scratch};
use super::report::{Case, Changes, SettingChange, Suite};
use crate::analysis::batch::{Job, Runner};
use crate::analysis::sorting::distinct;
use crate::error::{Error, Place, Result};
use crate::formats::scenario::{ReplayCommand, Scenario};
use crate::game::bots::{BotSpec, Script, Seat};
use crate::game::engine::Outcome;
use crate::game::rng::Seed;
use crate::game::rules::{Rules, Settings, Value};
use crate::text::shell_word;

/// A golden file, with its scenario and bots as they are today.
pub(super) struct Pinned {
    pub path: PathBuf,
    pub scenario: Scenario,
    /// Whether the options change the file's own overrides.
    overridden: bool,
    sections: Vec<Arc<PinnedSection>>,
}

/// One section's games, then and now.
struct PinnedSection {
    recorded: Arc<Section>,
    group: Arc<Group>,
    old_rules: Option<Arc<Rules>>,
    setting_changes: Vec<SettingChange>,
}

/// The changes found in some of a section's seeds.
#[derive(Default)]
struct Findings {
    changes: Changes,
    /// The first changed games: each one's seed and its new line.
    examples: Vec<(Seed, Vec<u8>)>,
}

impl Pinned {
    pub fn load(path: &Path, options: &Options) -> Result<Self> {
        let Golden { path, source, table, overrides, sections } = Golden::read(path)?;
        let (folder, place) = (GoldenFolder::of(&path), Place::new(path.display()));
        let scenario = match source {
            Source::Bundled(name) if record::is_bundled(&name) => Scenario::load(name),
            Source::Bundled(name) => {
                Err(Error::unknown("bundled scenario", &name, Scenario::bundled_names()))
            }
            Source::File(stored) => Scenario::load(folder.resolve(&stored)),
        };
        let mut table = table.iter().map(|stored| folder.resolve(stored));
        let scenario = scenario.and_then(|scenario| table.try_fold(scenario, Scenario::with_table));
        let recorded = folder.resolve_settings(&overrides)?;
        let scenario = scenario.map_err(|error| error.at(place))?.with_settings(&recorded);
        let scenario = scenario.with_settings(&options.overrides);
        let sections = sections.into_iter().map(|section| {
            let place = section.place.clone();
            PinnedSection::new(Arc::new(section), &scenario, &folder, options)
                .map(Arc::new)
                .map_err(|error| error.at(place))
        });
        let sections = sections.collect::<Result<_>>()?;
        Ok(Self { path, overridden: *scenario.overrides() != recorded, scenario, sections })
    }

    pub fn games(&self) -> u64 {
        self.jobs().map(Job::games).sum()
    }

    pub fn rule_sets(&self) -> impl Iterator<Item = (String, Arc<Rules>)> {
        let by_difficulty = self.sections.chunk_by(|a, b| a.group.difficulty == b.group.difficulty);
        by_difficulty.map(|bots| (bots[0].group.difficulty.clone(), bots[0].group.job.rules.clone()))
    }

    /// The files that it reads.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let scripts = self.jobs().filter_map(|job| job.bot.file().map(PathBuf::from));
        scripts.chain(self.scenario.files()).chain([self.path.clone()]).collect()
    }

    /// Whether it has games of an outside or custom bot with this one's label.
    pub fn has_moves_of(&self, bot: &BotSpec) -> bool {
        self.sections
            .iter()
            .any(|pinned| matches!(&pinned.recorded.player, Player::MovesOf(label) if label == bot.label()))
    }

    fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.sections.iter().map(|pinned| &pinned.group.job)
    }

    /// Plays every game, and explains `explained` of those that changed.
    pub fn check(&self, explained: usize, runner: &Runner) -> Result<Suite> {
        let sections = self.sections.clone();
        let play = move |job: usize, seat: &mut Seat, seed, (scratch, found): &mut (Scratch, Findings)| {
            sections[job].play(seat, seed, scratch, found, explained)
        };
        let mut findings: Vec<Findings> = self.sections.iter().map(|_| Findings::default()).collect();
        runner.run(&self.jobs().cloned().collect::<Vec<_>>(), play, |chunk| {
            let (whole, (_, part)) = (&mut findings[chunk.job], chunk.part);
            whole.changes.merge(&part.changes);
            whole.examples.extend(part.examples.into_iter().take(explained - whole.examples.len()));
            chunk.error.map_or(Ok(()), |error| Err(error.at(self.sections[chunk.job].recorded.place.clone())))
        })?;
        keep_first_of_each(&mut findings, explained);
        let cases =
            self.sections.iter().zip(findings).map(|(pinned, found)| pinned.case(found, &self.scenario));
        let cases = cases.collect::<Result<_>>()?;
        Ok(Suite { path: self.path.clone(), cases, caveats: self.caveats(), updated: false })
    }

    /// What the check leaves untested: the scenario's own values of overridden keys, and bots that did not play.
    fn caveats(&self) -> Vec<String> {
        let overrides = self.scenario.overrides().iter();
        let overrides = overrides.map(|(key, value)| format!("set {key}={}", shown(Some(value))));
        let replaced = self.sections.iter().filter(|pinned| pinned.group.recorded_moves.is_some());
        let labels = distinct(replaced.map(|pinned| pinned.group.job.bot.label()));
        overrides.chain(labels.iter().map(|label| format!("recorded moves in place of {label}"))).collect()
    }

    /// Names the scenario's difficulties that none of the golden files pins, if there are any.
    pub fn unpinned_difficulties(&self, goldens: &[Self]) -> Option<String> {
        let source = |golden: &Self| {
            let real = |path: Option<&Path>| path.and_then(|path| path.canonicalize().ok());
            (
                golden.scenario.name().to_owned(),
                real(golden.scenario.path()),
                real(golden.scenario.table_path()),
            )
        };
        let own = source(self);
        let sections =
            goldens.iter().filter(|golden| source(golden) == own).flat_map(|golden| &golden.sections);
        let pinned: Vec<&str> = sections.map(|section| &*section.group.difficulty).collect();
        let names = self.scenario.difficulties().iter().map(|difficulty| &*difficulty.name);
        let unpinned: Vec<&str> = names.filter(|name| !pinned.contains(name)).collect();
        (!unpinned.is_empty()).then(|| format!("not pinned: {}", unpinned.join(", ")))
    }

    /// The file's new content, if a check has found it out of date.
    pub fn renewed(&self, checked: &Suite, runner: &Runner) -> Result<Option<Vec<u8>>> {
        let settings_changed = self.sections.iter().any(|pinned| !pinned.setting_changes.is_empty());
        let groups: Vec<Arc<Group>> = self.sections.iter().map(|pinned| pinned.group.clone()).collect();
        (self.overridden || settings_changed || !checked.passed())
            .then(|| record::compose(&self.scenario, &groups, &self.path, runner))
            .transpose()
    }
}

/// Keeps `wanted` examples in all: every section's first before any section's second.
fn keep_first_of_each(findings: &mut [Findings], wanted: usize) {
    let ranks =
        |(pinned, found): (usize, &Findings)| (0..found.examples.len()).map(move |rank| (rank, pinned));
    let order = distinct(findings.iter().enumerate().flat_map(ranks));
    order.into_iter().skip(wanted).for_each(|(rank, pinned)| findings[pinned].examples.truncate(rank));
}

impl PinnedSection {
    fn new(
        section: Arc<Section>,
        scenario: &Scenario,
        folder: &GoldenFolder,
        options: &Options,
    ) -> Result<Self> {
        let difficulty = scenario.difficulty(&section.difficulty).map_err(|_| {
            Error::input(format!("the scenario no longer has the difficulty `{}`", section.difficulty))
                .help("rename it in the golden file too, or delete the file and use `mazesim record`")
        })?;
        let rules = scenario.rules(difficulty)?;
        let (bot, recorded_moves) = match &section.player {
            Player::BuiltIn(spec) => (BotSpec::parse_in(spec, folder.path())?, None),
            Player::Script(stored) => (BotSpec::parse(&format!("script:{}", folder.resolve(stored)))?, None),
            Player::MovesOf(label) => match options.bots.iter().find(|bot| bot.label() == label) {
                Some(bot) => (bot.clone(), None),
                None => (Script::default().into_spec(label), Some(section.clone())),
            },
        };
        // Resolving the recorded settings gives its default to any setting that is newer than the file.
        let old_rules = scenario.resolve(&folder.resolve_settings(&section.settings)?).ok();
        let was = match &old_rules {
            Some(old_rules) => folder.store_rules(old_rules)?,
            None => section.settings.clone(),
        };
        let setting_changes = setting_changes(&was, &folder.store_rules(&rules)?);
        let group = Group::new(&difficulty.name, Job::new(rules, bot, section.seeds()), recorded_moves);
        Ok(Self { recorded: section, group: Arc::new(group), old_rules, setting_changes })
    }

    /// Plays one game. One that is as recorded costs a comparison of bytes, and no parsing.
    fn play(
        &self,
        seat: &mut Seat,
        seed: Seed,
        scratch: &mut Scratch,
        found: &mut Findings,
        explained: usize,
    ) -> Result<()> {
        scratch.lines.clear();
        let won = self.group.play(seat, seed, scratch)?.outcome == Outcome::Win;
        if scratch.lines == self.recorded.text_of(seed).as_bytes() {
            found.changes.wins.add(won, won);
            found.changes.recorded_wins += u64::from(won);
            return Ok(());
        }
        let (was, now) = (self.recorded.line_of(seed)?, Line::written(&scratch.lines));
        found.changes.wins.add(was.outcome == Outcome::Win, won);
        found.changes.recorded_wins += u64::from(was.outcome == Outcome::Win);
        if was != now {
            let playback = scratch.playback.get_or_insert_with(|| Playback::new(&self.group.job.rules));
            let only_bot = was.moves != now.moves && playback.reproduces(&was, &mut scratch.fingerprint);
            found.changes.add(seed, was.outcome, now.outcome, only_bot);
            found.examples.extend((found.examples.len() < explained).then(|| (seed, scratch.lines.clone())));
        }
        Ok(())
    }

    fn case(&self, found: Findings, scenario: &Scenario) -> Result<Case> {
        let Group { difficulty, job, recorded_moves, .. } = &*self.group;
        let player = if recorded_moves.is_some() { "the recorded moves of" } else { "bot" };
        let examples = found.examples.iter().map(|(seed, line)| self.example(*seed, line, scenario));
        Ok(Case::Games {
            name: format!("difficulty {difficulty}, {player} {}", job.bot),
            settings: self.setting_changes.clone(),
            examples: examples.collect::<Result<_>>()?,
            changes: Box::new(found.changes),
        })
    }

    fn example(&self, seed: Seed, line: &[u8], scenario: &Scenario) -> Result<Vec<String>> {
        let Group { difficulty, job, .. } = &*self.group;
        let (was, now) = (self.recorded.line_of(seed)?, Line::written(line));
        let changed = ChangedGame { was, now, old_rules: self.old_rules.as_ref(), rules: &job.rules };
        let (cause, mut lines) = changed.explain()?;
        lines[0] = format!("seed {seed}: {}", lines[0]);
        // A label from a file is never offered as a command to run.
        let bot = Some(&job.bot).filter(|_| !matches!(self.recorded.player, Player::MovesOf(_)));
        let command = |overrides: &Settings, bot, moves| {
            replay_command(scenario, difficulty, overrides, seed, bot, moves)
        };
        lines.push(format!("replay: {}", command(scenario.overrides(), bot, &changed.now.moves)));
        let before = match cause {
            Cause::Bot => Some(command(scenario.overrides(), None, &changed.was.moves)),
            Cause::Settings => {
                self.overrides_undoing(scenario).map(|undone| command(&undone, bot, &changed.was.moves))
            }
            Cause::Engine => None,
        };
        lines.extend(before.map(|command| format!("as was: {command}")));
        Ok(lines)
    }

    /// The overrides that give the recorded rules again, if there are such.
    fn overrides_undoing(&self, scenario: &Scenario) -> Option<Settings> {
        let (old, mut overrides) = (self.old_rules.as_ref()?.settings(), scenario.overrides().clone());
        for &SettingChange { key, .. } in &self.setting_changes {
            overrides.set(key, &old.get(key)?.to_string(), None).ok()?;
        }
        Some(overrides)
    }
}

fn shown(value: Option<&Value>) -> String {
    match value.map(Value::to_string) {
        Some(drawing) if drawing.contains('\n') => "(a drawing)".to_owned(),
        text => text.unwrap_or_else(|| "(not set)".to_owned()),
    }
}

fn setting_changes(was: &Settings, now: &Settings) -> Vec<SettingChange> {
    let changed = Settings::keys_of([was, now]).into_iter().filter(|&key| was.get(key) != now.get(key));
    changed.map(|key| SettingChange { key, was: shown(was.get(key)), now: shown(now.get(key)) }).collect()
}

/// The command that plays one game again: with `bot`, or else with `moves` on its standard input.
fn replay_command(
    scenario: &Scenario,
    difficulty: &str,
    overrides: &Settings,
    seed: Seed,
    bot: Option<&BotSpec>,
    moves: &Script,
) -> String {
    let (feed, bot) = match bot {
        Some(bot) => (String::new(), bot.label()),
        None => (format!("echo {} | ", shell_word(&moves.to_string())), "script:/dev/stdin"),
    };
    feed + &ReplayCommand::new(scenario, difficulty, bot, overrides).for_seed(seed)
}
