//! Rule tests: `[test.NAME]` tables in a scenario, each with settings, moves and expectations.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml_edit::{Item, TableLike};

use super::expectation::Expectation;
use super::minimap::Minimap;
use super::report::{Case, Suite};
use super::wording::InWords;
use crate::analysis::batch::{Job, Runner};
use crate::error::{Error, Place, Result};
use crate::formats::scenario::toml::{self, Reader, TESTS, as_text};
use crate::formats::scenario::{Difficulty, Scenario};
use crate::game::bots::{BotSpec, Script, Seat};
use crate::game::engine::{Detail, Event};
use crate::game::rng::{SEED_LIMIT, Seed};
use crate::game::rules::{Domain, Settings};
use crate::text::{self, MIB, grouped};

/// A test that names no seed must hold on this many, so that one that rests on a lucky draw fails at once.
const SEEDS: u64 = 20;
/// A failure lists this many of its game's first events, and as many of its last.
const EVENTS_SHOWN: usize = 10;
/// Bounds the memory of a game's events.
const MAX_EVENTS: usize = 1_000_000;
const KEYS: [&str; 9] = ["moves", "bot", "seed", "difficulty", "expect", "board", "player", "npc", "rules"];

/// Whether a TOML file means to have rule tests. Expectations under a misspelt heading count, so that they are
/// not passed over. The `[[test]]` of a Cargo.toml does not.
pub(super) fn has_tests(path: &Path) -> Result<bool> {
    let text = text::read(path, 16 * MIB)?;
    let document = toml::parse(&text, path)?;
    let is_heading = |(name, item): (&str, &Item)| name.eq_ignore_ascii_case(TESTS) && item.is_table_like();
    Ok(document.iter().any(is_heading) || has_expectations(document.as_table()))
}

fn has_expectations(table: &dyn TableLike) -> bool {
    table.iter().any(|(name, item)| match item.as_table_like() {
        Some(inner) => name.eq_ignore_ascii_case("expect") || has_expectations(inner),
        None => {
            item.as_array_of_tables().is_some_and(|list| list.iter().any(|inner| has_expectations(inner)))
        }
    })
}

/// The rule tests of one scenario.
pub(super) struct RuleTests {
    path: PathBuf,
    pub scenario: Scenario,
    tests: Arc<Vec<RuleTest>>,
}

struct RuleTest {
    name: String,
    place: Place,
    job: Job,
    expectations: Vec<(Expectation, Place)>,
}

impl RuleTests {
    pub fn load(path: &Path, overrides: &Settings) -> Result<Self> {
        let scenario = Scenario::load(path)?.with_settings(overrides);
        let (document, reader) = (toml::parse(scenario.text(), path)?, Reader::new(scenario.text(), path));
        let mut tests = Vec::new();
        for (_, item, place) in
            reader.entries(document.as_table()).filter(|entry| entry.0.eq_ignore_ascii_case(TESTS))
        {
            for (name, item, place) in reader.entries(headed_table(item, &place)?) {
                let test =
                    RuleTest::read(name, headed_table(item, &place)?, &place, &reader, &scenario, path);
                tests.push(test.map_err(|error| error.at(place))?);
            }
        }
        if tests.is_empty() {
            return Err(no_rule_test(&Place::new(path.display())));
        }
        Ok(Self { path: path.to_owned(), tests: Arc::new(tests), scenario: scenario.clone() })
    }

    pub fn games(&self) -> u64 {
        self.tests.iter().map(|test| test.job.games()).sum()
    }

    /// The files that it reads.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let levels = self.tests.iter().map(|test| &test.job.rules.file).filter(|file| !file.is_empty());
        let scripts = self.tests.iter().filter_map(|test| test.job.bot.file().map(PathBuf::from));
        levels.map(PathBuf::from).chain(scripts).chain(self.scenario.files()).collect()
    }

    pub fn check(&self, runner: &Runner) -> Result<Suite> {
        let jobs: Vec<Job> = self.tests.iter().map(|test| test.job.clone()).collect();
        let (tests, mut failed_seeds) = (self.tests.clone(), vec![Vec::new(); jobs.len()]);
        let play = move |job: usize, seat: &mut Seat, seed, failed: &mut Vec<Seed>| {
            tests[job].play(seat, seed).map(|(unmet, _)| failed.extend(unmet.first().map(|_| seed)))
        };
        runner.run(&jobs, play, |chunk| {
            failed_seeds[chunk.job].extend(chunk.part);
            chunk.error.map_or(Ok(()), |error| Err(error.at(self.tests[chunk.job].place.clone())))
        })?;
        let cases =
            self.tests.iter().zip(failed_seeds).map(|(test, seeds)| {
                Ok(Case::Rule { name: test.name.clone(), failure: test.failure(&seeds)? })
            });
        let cases = cases.collect::<Result<_>>()?;
        Ok(Suite { path: self.path.clone(), cases, caveats: Vec::new(), updated: false })
    }
}

fn headed_table<'t>(item: &'t Item, place: &Place) -> Result<&'t dyn TableLike> {
    item.as_table_like().filter(|table| !table.is_empty()).ok_or_else(|| no_rule_test(place))
}

fn no_rule_test(place: &Place) -> Error {
    let help = "give each test a heading such as [test.\"a hit takes a heart\"], with its moves and expectations below";
    Error::input("this is not a rule test").at(place.clone()).help(help)
}

impl RuleTest {
    fn read(
        name: &str,
        table: &dyn TableLike,
        place: &Place,
        reader: &Reader,
        scenario: &Scenario,
        path: &Path,
    ) -> Result<Self> {
        let (mut difficulty, mut settings) = (&scenario.difficulties()[0], Settings::default());
        let (mut players, mut seeds, mut expectations) = (Vec::new(), 0..SEEDS, Vec::new());
        for (key, item, place) in reader.entries(table) {
            let text = item.as_value().map(as_text).unwrap_or_default();
            let here = |error: Error| error.at(place.clone());
            match (key.to_lowercase().as_str(), item.as_table_like()) {
                ("moves", None) if item.is_value() => {
                    players.push(Script::parse(&text, format!("{place}: the moves"))?.into_spec("moves"))
                }
                ("bot", None) => players.push(bot(&text, path).map_err(here)?),
                ("difficulty", None) => difficulty = scenario.difficulty(&text).map_err(here)?,
                ("seed", None) => {
                    let seed = Domain::Number(0, SEED_LIMIT - 1).read(key, &text).map_err(here)?;
                    seeds = seed.as_number().map_or(seeds, |seed| seed..seed + 1);
                }
                ("expect", Some(expected)) => {
                    for (name, item, place) in reader.entries(expected) {
                        let expectation =
                            Expectation::read(name, item).map_err(|error| error.at(place.clone()))?;
                        expectations.push((expectation, place));
                    }
                }
                ("board" | "player" | "npc" | "rules", _) => {
                    reader.settings(key, item, place, &mut settings)?
                }
                (dotted, _) if dotted.contains('.') => reader.settings(key, item, place, &mut settings)?,
                _ => {
                    let help = format!("a test takes {}, as in expect.hearts = 2", KEYS.join(", "));
                    return Err(here(
                        Error::input(format!("a rule test cannot have `{key}` like this")).help(help),
                    ));
                }
            }
        }
        if expectations.is_empty() {
            let help = "add a line such as expect.outcome = \"win\"";
            return Err(Error::input(format!("the test `{name}` expects nothing")).help(help));
        }
        if players.len() > 1 {
            return Err(Error::input(format!("the test `{name}` has both `moves` and `bot`"))
                .help("keep one of them"));
        }
        let rules = scenario
            .rules(&Difficulty { settings: difficulty.settings.with(&settings), ..difficulty.clone() })?;
        let bot = players.pop().unwrap_or_else(|| Script::default().into_spec("moves"));
        Ok(Self {
            name: name.to_owned(),
            place: place.clone(),
            job: Job::new(rules, bot, seeds),
            expectations,
        })
    }

    /// The expectations that a seed's game leaves unmet, and its events.
    fn play(&self, seat: &mut Seat, seed: Seed) -> Result<(Vec<String>, Vec<Event>)> {
        let mut events = Vec::new();
        let mut note = |event: &Event| events.extend((events.len() <= MAX_EVENTS).then(|| event.clone()));
        let result = seat.watch(seed, Detail::Everything, &mut note)?;
        if events.len() > MAX_EVENTS {
            let cause = format!("the test's game has more than {} events", grouped(MAX_EVENTS as u64));
            return Err(
                Error::input(cause).help("lower rules.time_limit_ms, or pin so long a game with `record`")
            );
        }
        let unmet = self.expectations.iter().filter_map(|(expectation, place)| {
            let complaint = expectation.unmet(&result, &events)?;
            let line = place.line_number().map(|line| format!("line {line}: "));
            Some(line.unwrap_or_default() + &complaint)
        });
        Ok((unmet.collect(), events))
    }

    /// Describes the game of the first seed that failed.
    fn failure(&self, failed_seeds: &[Seed]) -> Result<Vec<String>> {
        let Some(&seed) = failed_seeds.first() else { return Ok(Vec::new()) };
        let mut seat = Seat::new(self.job.rules.clone(), &self.job.bot);
        let (mut lines, events) = self.play(&mut seat, seed)?;
        let (failed, played) = (failed_seeds.len() as u64, self.job.games());
        if failed < played {
            lines.push(format!("it fails on {failed} of {played} seeds, so it rests on a random draw"));
            lines.push(
                "hold the NPCs with npc.leash = 0 and npc.periods, or choose one game with seed = N"
                    .to_owned(),
            );
        }
        lines.push(format!("the game of seed {seed}:"));
        let left_out = EVENTS_SHOWN..events.len().saturating_sub(EVENTS_SHOWN);
        for (index, event) in events.iter().enumerate() {
            if !left_out.contains(&index) {
                lines.push(format!("  {}", InWords(event)));
            } else if index == left_out.start {
                lines.push(format!("  … {} more …", left_out.len()));
            }
        }
        let mut map = Minimap::default();
        seat.watch(seed, Detail::Everything, &mut map)?;
        lines.push(format!("at its end ({}):", Minimap::LEGEND));
        lines.extend(map.draw("end", None));
        Ok(lines)
    }
}

/// A built-in bot, or one whose file lies beside the scenario at `path`.
fn bot(spec: &str, path: &Path) -> Result<BotSpec> {
    BotSpec::parse_in(spec, &path.with_file_name(""))
}
