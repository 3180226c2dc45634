//! The closer look at groups of games, within a fixed share of the page's size.

use serde::Serialize;

use super::boards::Boards;
use super::cast::CastData;
use super::game::GameData;
use super::packed::Packed;
use crate::analysis::closeup::{Closeup, Closeups, Endings, Example, Unrecorded};
use crate::game::rng::Seed;
use crate::present::cast::{Look, Troop};
use crate::present::results::run::kinds;
use crate::text::{counted, grouped, printable, seconds};

/// For all the boards and games.
const BYTES: u64 = 900_000;
/// For all the maps of hits.
const SQUARES: u64 = 120_000;

/// As `closeup.js` reads it.
#[derive(Serialize)]
pub(super) struct CloseupsData {
    menus: &'static [&'static str],
    first: usize,
    groups: Vec<GroupData>,
}

#[derive(Serialize)]
struct GroupData {
    names: Vec<String>,
    note: String,
    endings: Endings,
    hits: Option<Hits>,
    blame: Option<Blame>,
    games: Vec<ExampleData>,
}

#[derive(Serialize)]
struct Hits {
    board: usize,
    side: u16,
    counts: Packed<1>,
    note: String,
    /// For the patrols, if the walls are drawn.
    cast: Option<CastData>,
}

/// The hits by kind, as `blame.js` reads them.
#[derive(Serialize)]
struct Blame {
    note: String,
    headings: [&'static str; 4],
    /// A kind's look, and the text under each heading.
    rows: Vec<(Option<Look>, [String; 4])>,
}

#[derive(Serialize)]
struct ExampleData {
    title: &'static str,
    seed: Seed,
    /// Whether `seed` is the number of a reroll.
    is_reroll: bool,
    ending: String,
    /// Whether the other side of a comparison has the same seed under this title.
    is_flip: bool,
    command: String,
    game: Option<GameData>,
    /// Why there is no `game`.
    missing: &'static str,
}

impl CloseupsData {
    pub fn new(closeups: &Closeups, boards: &mut Boards) -> Self {
        let (squares, mut room) = ((SQUARES / closeups.groups.len() as u64).min(4000), BYTES);
        let mut groups: Vec<_> =
            closeups.groups.iter().map(|group| group.data(squares, boards, &mut room)).collect();
        for (group, example) in closeups.examples_by_priority() {
            let (data, group) = (&mut groups[group].games[example], &closeups.groups[group]);
            match &group.examples[example].recording {
                Ok(game)
                    if take(&mut room, GameData::bytes(game) + boards.bytes_to_add(&group.job.rules)) =>
                {
                    data.game = Some(GameData::new(game, boards));
                }
                Err(Unrecorded::NotRepeated) => {
                    data.missing =
                        "The bot played this seed differently the second time, so the game cannot be shown.";
                }
                _ => data.missing = "This game is too large to fit in the page. The command below plays it.",
            }
        }
        Self { menus: closeups.menus, first: closeups.first, groups }
    }
}

impl Closeup {
    fn data(&self, squares: u64, boards: &mut Boards, room: &mut u64) -> GroupData {
        let games = self.examples.iter().map(|&Example { title, seed, result, .. }| {
            let (time, hearts) = (seconds(result.time_ms), counted(result.hearts.into(), "heart"));
            let command = match self.job.layout {
                Some(layout) => self.replay.for_reroll(layout, seed),
                None => self.replay.for_seed(seed),
            };
            ExampleData {
                title,
                is_reroll: self.job.layout.is_some(),
                seed,
                ending: format!("{} at {time} · {hearts}", result.outcome),
                is_flip: self.chosen_seeds.contains(&(title, seed)),
                command: printable(&command).into_owned(),
                game: None,
                missing: "",
            }
        });
        GroupData {
            names: self.names.iter().map(|name| printable(name).into_owned()).collect(),
            note: self.sample(self.study.games),
            endings: self.study.endings(self.job.rules.step_ms, self.job.rules.hearts),
            hits: (!self.study.hearts_lost.is_empty()).then(|| self.hits(squares, boards, room)),
            blame: self.blame(boards, room),
            games: games.collect(),
        }
    }

    fn blame(&self, boards: &Boards, room: &mut u64) -> Option<Blame> {
        let (rules, hits) = (&self.job.rules, &self.study.watched);
        let troops = (rules.has_kinds() && hits.hits > 0).then(|| Troop::all(rules))?;
        *room = room.saturating_sub(300 + 70 * troops.len() as u64);
        let row = |troop: &Troop| {
            (boards.looks.of(troop.kind), kinds::row(troop, hits).map(|cell| cell.to_string()))
        };
        let sample = [self.sample(hits.games)].into_iter().chain(kinds::caution(hits.hits));
        let note = Vec::from_iter(sample.chain(kinds::HOW_TO_READ.map(str::to_owned))).join(" ");
        Some(Blame { note, headings: kinds::HEADINGS, rows: troops.iter().map(row).collect() })
    }

    fn sample(&self, games: u64) -> String {
        match self.job.games() {
            1 if games == 1 => "From one game.".to_owned(),
            all if games == all => format!("From all {} games.", grouped(all)),
            all => format!("From a sample: the first {} of the {} seeds.", grouped(games), grouped(all)),
        }
    }

    fn hits(&self, squares: u64, boards: &mut Boards, room: &mut u64) -> Hits {
        let rules = &self.job.rules;
        let size = |side: u16| [rules.width, rules.height].map(|cells| usize::from(cells.div_ceil(side)));
        let side = (1..).find(|&side| size(side).iter().product::<usize>() as u64 <= squares).unwrap_or(1);
        let [across, down] = size(side);
        let mut counts = vec![[0]; across * down];
        for (at, lost) in &self.study.hearts_lost {
            counts[usize::from(at.row / side) * across + usize::from(at.col / side)][0] += lost;
        }
        let (board, walls) = match rules.level() {
            Some(level) if take(room, boards.bytes_to_add(rules)) => (boards.add(rules, level.board()), ""),
            Some(_) => (boards.add_outline(rules), " The level’s walls are too many for this page."),
            None => (boards.add_outline(rules), " Each game has its own board, so no walls are drawn."),
        };
        let note = self.sample(self.study.watched.games) + walls;
        let has_patrols = rules.npcs().any(|npc| npc.patrol.is_some());
        let level =
            rules.level().filter(|_| has_patrols && walls.is_empty() && take(room, CastData::bytes(rules)));
        let cast = level.and_then(|level| CastData::new(rules, Some(level.board()), &boards.looks));
        Hits { board, side, counts: counts.into_iter().collect(), note, cast }
    }
}

/// Takes bytes from the room, if it has that many.
fn take(room: &mut u64, bytes: u64) -> bool {
    room.checked_sub(bytes).map(|left| *room = left).is_some()
}
