//! Checks traces that another program wrote against the rules.
//!
//! The layout, the keys and the wanders come from the trace, and all else from the engine. `follow` finds the first
//! tick that differs, `ties` asks whether the order of timers explains it, `rule` names the breach, and `suspects`
//! looks for the setting behind it.

mod finding;
mod follow;
mod layout;
mod npcs;
mod rule;
mod suspects;
mod ties;
mod timers;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use finding::{Breach, Finding};
pub(crate) use follow::{Following, way_between};
pub use rule::Rule;
pub use suspects::Suspect;

use super::context::Context;
use super::regression::{Minimap, files_below};
use crate::error::{Error, Result};
use crate::formats::scenario::{Difficulty, Scenario};
use crate::formats::trace::{TraceReader, is_trace};
use crate::game::engine::{Event, EventKind};
use crate::game::replay::{GameStart, Recording};
use crate::game::rng::Seed;
use crate::game::rules::Rules;
use crate::text::grouped;

/// So many breaches of each file get a picture and a search for the setting behind them.
const EXPLAINED: usize = 20;
/// A game with more [work](follow::work) than this is refused. Following one of this size takes several seconds.
const MOST_WORK: u64 = 200_000_000;
/// The search for a setting follows a game about a hundred times, so it is made only for games up to this size.
const MOST_WORK_TO_EXPLAIN: u64 = 1_000_000;

/// Trace files to verify.
#[derive(Clone, Debug)]
pub struct Traces {
    files: Vec<PathBuf>,
    scenario: Option<Scenario>,
}

/// Which games of some traces keep the rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verification {
    /// Each file with its games.
    pub files: Vec<(PathBuf, Vec<VerifiedGame>)>,
    /// The name of the scenario that the games were held to.
    pub scenario: Option<String>,
}

/// One game of a trace, with the verdict on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VerifiedGame {
    /// Its place in the file, from 1.
    pub number: u64,
    /// The seed that it names.
    pub seed: Seed,
    /// The difficulty that it names.
    pub difficulty: Option<String>,
    /// The player that it names.
    pub player: Option<String>,
    /// The verdict.
    pub finding: Finding,
}

impl Traces {
    /// The named files, with `-` for standard input, and the traces below the named folders, each once.
    /// With a scenario, each game must also have the settings of its difficulty there.
    pub fn find(paths: &[impl AsRef<Path>], scenario: Option<Scenario>) -> Result<Self> {
        let nothing = |cause: String| {
            Error::input(cause).help("name trace files, or folders with files that end in .jsonl")
        };
        let mut files = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            let before = files.len();
            match path.is_dir() {
                true => files
                    .extend(files_below(path)?.into_iter().filter(|file| file.is_file() && is_trace(file))),
                false => files.push(path.to_owned()),
            }
            if files.len() == before {
                return Err(nothing(format!("nothing to verify: {} holds no trace", path.display())));
            }
        }
        let mut seen = std::collections::BTreeSet::new();
        files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
        match files.is_empty() {
            true => Err(nothing("nothing to verify: no file was named".to_owned())),
            false => Ok(Self { files, scenario }),
        }
    }

    /// Every file that is read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let traces = self.files.iter().filter(|&file| file != "-").cloned();
        traces.chain(self.scenario.iter().flat_map(Scenario::files)).collect()
    }
}

impl Verification {
    /// Verifies every game. A file that is damaged, and so cannot be judged, is an error.
    pub fn play(traces: &Traces, context: &mut Context) -> Result<Self> {
        let rows = |scenario: &Scenario| {
            let row = |difficulty: &Difficulty| Ok((difficulty.name.clone(), scenario.rules(difficulty)?));
            scenario.difficulties().iter().map(row).collect::<Result<Vec<_>>>()
        };
        let table = traces.scenario.as_ref().map(rows).transpose()?;
        let verify = move |path: PathBuf, count_game: &mut dyn FnMut() -> Result<()>| {
            verify_file(&path, table.as_deref(), count_game).map(|games| (path, games))
        };
        let files = context.runner.each(traces.files.clone(), verify)?;
        Ok(Self { files, scenario: traces.scenario.as_ref().map(|scenario| scenario.name().to_owned()) })
    }

    /// All the games, each with its file.
    pub fn games(&self) -> impl Iterator<Item = (&Path, &VerifiedGame)> {
        self.files.iter().flat_map(|(path, games)| games.iter().map(move |game| (&**path, game)))
    }

    /// The games that break a rule.
    pub fn breaches(&self) -> impl Iterator<Item = (&Path, &VerifiedGame, &Breach)> {
        self.games().filter_map(|(path, game)| match &game.finding {
            Finding::Breach(breach) => Some((path, game, &**breach)),
            Finding::Sound | Finding::Tie { .. } => None,
        })
    }

    /// Whether no game breaks a rule.
    pub fn passed(&self) -> bool {
        self.breaches().next().is_none()
    }

    /// The changed setting that explains the most games, as narrowly as they all allow, and their number.
    pub fn likeliest_suspect(&self) -> Option<(Suspect, u64)> {
        let mut pooled: Vec<(Suspect, u64)> = Vec::new();
        for suspect in self.breaches().flat_map(|(.., breach)| &breach.suspects) {
            match pooled.iter_mut().find_map(|pool| Some((pool.0.narrowed_by(suspect)?, pool))) {
                Some((narrowed, pool)) => *pool = (narrowed, pool.1 + 1),
                None => pooled.push((suspect.clone(), 1)),
            }
        }
        pooled.into_iter().rev().max_by_key(|&(_, games)| games)
    }
}

/// Whether a game's layout keeps the rules, and following it takes no more than some seconds.
pub(crate) fn can_follow(start: &GameStart, events: &[Event]) -> bool {
    layout::check_layout(start).is_ok() && follow::work(start, events) <= MOST_WORK
}

fn verify_file(
    path: &Path,
    table: Option<&[(String, Arc<Rules>)]>,
    count_game: &mut dyn FnMut() -> Result<()>,
) -> Result<Vec<VerifiedGame>> {
    let (mut reader, mut games, mut breaches) = (TraceReader::open(path)?, Vec::new(), 0);
    let (mut events, mut lines) = (Vec::new(), Vec::new());
    while let Some(start) = reader.next_game()? {
        let first_line = reader.line_number();
        read_events(&mut reader, &start, &mut events, &mut lines)?;
        let misfit = table.and_then(|table| layout::check_difficulty(&start, table).err());
        let fits_table = misfit.is_none();
        let mut finding = misfit.map_or_else(|| finding::judge(&start, &events), Finding::Breach);
        if let Finding::Breach(breach) = &mut finding {
            breach.line = breach.event.map_or(first_line, |event| lines[event]);
            breach.has_real_timers = breach.tick > 0 && timers::looks_like_real_timers(&start, &events);
            if fits_table && breaches < EXPLAINED {
                explain(breach, &start, &events);
            }
            breaches += 1;
        }
        let GameStart { seed, difficulty, player, .. } = start;
        games.push(VerifiedGame { number: games.len() as u64 + 1, seed, difficulty, player, finding });
        count_game()?;
    }
    Ok(games)
}

/// Reads a game's events and their lines, in place of those of the game before.
fn read_events(
    reader: &mut TraceReader,
    start: &GameStart,
    events: &mut Vec<Event>,
    lines: &mut Vec<usize>,
) -> Result<()> {
    let too_long = |reader: &TraceReader, why: String| {
        let help = "trace shorter games, with a lower rules.time_limit_ms";
        Err(Error::input(format!("the game is too long to verify: {why}")).at(reader.place()).help(help))
    };
    events.clear();
    lines.clear();
    while let Some(mut event) = reader.next_event()? {
        if events.len() == Recording::MAX_EVENTS {
            return too_long(reader, format!("it has more than {} events", grouped(events.len() as u64)));
        }
        if let EventKind::Hit { npcs, .. } = &mut event.kind {
            npcs.sort_unstable();
        }
        events.push(event);
        lines.push(reader.line_number());
    }
    // A period that is out of range makes any game look long, and is a breach before the first tick.
    if follow::work(start, events) > MOST_WORK && layout::check_layout(start).is_ok() {
        return too_long(reader, format!("its NPCs may take more than {} turns", grouped(MOST_WORK)));
    }
    Ok(())
}

fn explain(breach: &mut Breach, start: &GameStart, events: &[Event]) {
    let now = finding::standing_before(start, events, breach.tick);
    let centre = now.cell_of(breach.npc);
    let map =
        Minimap { board: Some((*start.board).clone()), spawns: Vec::new(), now, singled_out: breach.npc };
    breach.board = map.draw("before that tick", Some(centre));
    breach.board.push(
        breach.npc.iter().fold(Minimap::LEGEND.to_owned(), |legend, npc| format!("{legend}, ! NPC {npc}")),
    );
    let work = follow::work(start, events) + start.rules.cell_count() + events.len() as u64;
    if !breach.has_real_timers && work <= MOST_WORK_TO_EXPLAIN {
        breach.suspects = suspects::suspects(start, events, breach);
    }
}
