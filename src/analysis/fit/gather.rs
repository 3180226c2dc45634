//! Measuring the games of traces, key logs and results as they are read.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::evidence::{Evidence, Group, Part, Shows};
use super::figures::{Meter, PACE, Ratio, Sums, WIN_RATES, WINS};
use crate::analysis::batch::Runner;
use crate::error::{Error, Place, Result};
use crate::formats::played::{Played, Score, Trial};
use crate::formats::scenario::Scenario;
use crate::formats::trace::TraceReader;
use crate::game::engine::{Action, Detail, EVERYWHERE, Event, EventKind, Game, Observer};
use crate::game::replay::{GameStart, Recording};
use crate::game::rules::{Key, Rules, Settings};
use crate::text::grouped;

const MOST_GROUPS: usize = 2000;
const MOST_CELLS: u64 = 250_000;
/// A level's NPCs may stand elsewhere in each game. The model plays this many of those layouts.
const MOST_LAYOUTS: usize = 16;

impl Evidence {
    /// Reads traces, key logs and results. Results need the `scenario` that was played.
    pub fn read(files: &[PathBuf], scenario: Option<&Scenario>, runner: &Runner) -> Result<Self> {
        let mut reader = Reader::default();
        reader.evidence.files = scenario.map(Scenario::files).unwrap_or_default();
        // A new fit may replace the population that the scenario was tuned for.
        let earlier_fit = scenario.and_then(Scenario::tuned_for_file);
        reader.evidence.files.retain(|file| Some(file) != earlier_fit.as_ref());
        for (index, path) in files.iter().enumerate() {
            let place = Place::new(path.display());
            if path.is_file() && files[..index].contains(path) {
                return Err(Error::input("the file is given twice").at(place).help("give each file once"));
            }
            if path.is_dir() {
                let help = format!("name the files in it, as in {}", path.join("*.jsonl").display());
                return Err(Error::input("this is a folder").at(place).help(help));
            }
            let rows_before = reader.rows;
            // A file's games are one person's unless it says otherwise.
            let owner = if path == "-" {
                "standard input".into()
            } else {
                path.with_extension("").display().to_string()
            };
            match (Played::open(path)?, scenario) {
                (Played::Traces, _) => reader.add_traces(path, &owner, runner)?,
                (Played::KeyLog(log), _) => log.trials()?.into_iter().try_for_each(|trial| {
                    runner.check_interrupt()?;
                    reader.add_trial(&trial, &owner).map_err(|error| error.at(trial.place))
                })?,
                (Played::Results(rows), Some(scenario)) => {
                    rows.scores(|score| reader.add_score(&score, scenario, &owner))?
                }
                (Played::Results(_), None) => {
                    let help = "name the scenario that was played, with --scenario";
                    return Err(Error::input("the file holds results, but no settings").at(place).help(help));
                }
            }
            if reader.rows == rows_before {
                return Err(Error::input("the file holds no games")
                    .at(place)
                    .help("add a row for each below the header"));
            }
            reader.evidence.files.extend((path != "-").then(|| path.clone()));
        }
        if reader.evidence.parts.is_empty() {
            return Err(Error::input("there are no games to fit").help("give at least one file"));
        }
        Ok(reader.evidence)
    }
}

#[derive(Default)]
struct Reader {
    evidence: Evidence,
    meter: Meter,
    /// The games and rows of results so far.
    rows: usize,
    people: FxHashMap<String, usize>,
    groups: FxHashMap<(String, Shows, u64), usize>,
    /// The groups of key logs' boards and of results' difficulties.
    boards: FxHashMap<PathBuf, usize>,
    difficulties: FxHashMap<String, usize>,
    games_seen: FxHashSet<u64>,
}

impl Reader {
    fn add_traces(&mut self, path: &Path, owner: &str, runner: &Runner) -> Result<()> {
        let mut trace = TraceReader::open(path)?;
        while let Some(start) = trace.next_game()? {
            runner.check_interrupt()?;
            let name = start.difficulty.as_deref().unwrap_or("default");
            let group =
                self.group(name, &start.rules, Shows::Everything).map_err(|error| error.at(trace.place()))?;
            let (mut identity, mut events) = (DefaultHasher::new(), 0);
            (group, start.seed, &start.player).hash(&mut identity);
            self.meter.start(start.tracker());
            while let Some(event) = trace.next_event()? {
                events += 1;
                check_measurable(&start, &event, events).map_err(|error| error.at(trace.place()))?;
                event.t.hash(&mut identity);
                self.meter.event(&event);
            }
            if self.games_seen.insert(identity.finish()) {
                let game = self.meter.finish(&start.board);
                self.add_game(start.player.as_deref().unwrap_or(owner), group, game);
            } else {
                (self.evidence.repeated, self.rows) = (self.evidence.repeated + 1, self.rows + 1);
            }
        }
        Ok(())
    }

    /// The engine walks the keys over the board, to tell steps from bumps.
    fn add_trial(&mut self, trial: &Trial, owner: &str) -> Result<()> {
        if !self.boards.contains_key(&trial.path) {
            // A log has the time of the key itself, so nothing holds it back.
            let level = Scenario::load(&trial.path)?.with_settings(&Settings::parse(["player.step_ms=1"])?);
            let rules = level.first_rules()?;
            if rules.level().is_none() {
                let cause = format!("`{}` is no level, so the keys have no board to walk", trial.board);
                return Err(Error::input(cause).help("name a level file; `mazesim board` writes a seed's"));
            }
            let group = self.group(
                &trial.board,
                &rules,
                if rules.npc_total() > 0 { Shows::Keys } else { Shows::Everything },
            )?;
            self.boards.insert(trial.path.clone(), group);
            self.evidence.files.extend(level.files());
        }
        let group = self.boards[&trial.path];
        let rules = &self.evidence.groups[group].rules[0];
        let mut game =
            Game::from_layout(rules.clone(), rules.level().expect("it was checked").board().clone(), &[]);
        game.observe(Detail::Player);
        self.meter.begin(&game.view(Some(EVERYWHERE)));
        for &(t, way) in &trial.keys {
            game.act_now(Action::Go(way));
            game.events().iter().for_each(|event| self.meter.event(&Event { t, ..event.clone() }));
        }
        let sums = self.meter.finish(game.board());
        self.add_game(trial.player.as_deref().unwrap_or(owner), group, sums);
        Ok(())
    }

    fn add_game(&mut self, player: &str, group: usize, game: Sums) {
        let Evidence { groups, abandoned, clamped, pace_squares, .. } = &mut self.evidence;
        *pace_squares += game.0[PACE].amount.powi(2);
        let Group { rules, shows, .. } = &groups[group];
        // Among NPCs, a key log cannot tell a loss from giving up.
        *abandoned += u64::from(*shows == Shows::Everything && self.meter.was_abandoned());
        for (last, next) in self.meter.key_times().zip(self.meter.key_times().skip(1)) {
            clamped.amount += f64::from(next - last <= rules[0].step_ms);
            clamped.occasions += 1.0;
        }
        self.add(player, group, game);
    }

    fn add_score(&mut self, score: &Score, scenario: &Scenario, owner: &str) -> Result<()> {
        if !self.difficulties.contains_key(score.difficulty) {
            let difficulty = scenario.difficulty(score.difficulty)?;
            let group = self.group(&difficulty.name, &scenario.rules(difficulty)?, Shows::Outcome)?;
            self.difficulties.insert(score.difficulty.to_owned(), group);
        }
        self.evidence.abandoned += score.abandoned;
        self.evidence.has_unnamed |= score.player.is_none();
        let mut games = Sums::default();
        games.0[WINS] = Ratio { amount: score.wins as f64, occasions: score.games as f64 };
        if score.games > 0 {
            self.add(score.player.unwrap_or(owner), self.difficulties[score.difficulty], games);
        }
        Ok(())
    }

    fn add(&mut self, player: &str, group: usize, games: Sums) {
        let Evidence { people, groups, parts, .. } = &mut self.evidence;
        let person = *self.people.entry(player.to_owned()).or_insert_with(|| {
            people.push(player.to_owned());
            people.len() - 1
        });
        parts
            .entry(Part { person, group, half: self.rows % 2 })
            .or_default()
            .add(&groups[group].tells(games), 1.0);
        self.rows += 1;
    }

    /// The group with this name and these rules, which is added if it is new.
    fn group(&mut self, name: &str, rules: &Arc<Rules>, shows: Shows) -> Result<usize> {
        let groups = &mut self.evidence.groups;
        let index = *self.groups.entry((name.to_owned(), shows, digest(rules))).or_insert(groups.len());
        if let Some(known) = groups.get_mut(index) {
            known
                .rules
                .extend((rules.level().is_some() && known.rules.len() < MOST_LAYOUTS).then(|| rules.clone()));
            return Ok(index);
        }
        if rules.cell_count() > MOST_CELLS {
            let cause = format!("the board has more than the {} cells that `fit` takes", grouped(MOST_CELLS));
            return Err(Error::input(cause).help("fit games on smaller boards"));
        }
        if index == MOST_GROUPS {
            let cause =
                format!("the games have more than {} different settings or levels", grouped(index as u64));
            return Err(Error::input(cause).help("fit a part of them"));
        }
        let namesakes = self.groups.keys().filter(|(known, ..)| known == name).count();
        let name = if namesakes > 1 { format!("{name} ({namesakes})") } else { name.to_owned() };
        groups.push(Group { name, rules: vec![rules.clone()], shows, win_rate: WINS + index % WIN_RATES });
        Ok(index)
    }
}

/// Tells settings and levels apart.
fn digest(rules: &Rules) -> u64 {
    let mut hash = DefaultHasher::new();
    for (key, value) in rules.settings().iter().filter(|&(key, _)| key != Key::File) {
        (key.name(), value.to_string()).hash(&mut hash);
    }
    if let Some(board) = rules.level().map(|level| level.board()) {
        (board.start(), board.goals(), Vec::from_iter(board.cells().map(|cell| board.sides(cell).bits())))
            .hash(&mut hash);
    }
    hash.finish()
}

fn check_measurable(start: &GameStart, event: &Event, events: usize) -> Result<()> {
    match event.kind {
        EventKind::Move { to } if start.board.is_blocked(to) => {
            Err(Error::input(format!("{to} is blocked or off the board"))
                .help("check the trace with `mazesim verify`"))
        }
        _ if events > Recording::MAX_EVENTS => {
            let cause = format!("the game has more than {} events", grouped(Recording::MAX_EVENTS as u64));
            Err(Error::input(cause).help("leave it out"))
        }
        _ => Ok(()),
    }
}
