//! The closer look at groups of games, within a fixed share of the page's size.

use serde::Serialize;

use super::boards::Boards;
use super::game::GameData;
use super::packed::Packed;
use super::study::{Endings, Played, Study};
use crate::analysis::batch::Job;
use crate::formats::scenario::ReplayCommand;
use crate::game::bots::Seat;
use crate::game::replay::Recording;
use crate::game::rng::Seed;
use crate::text::{counted, grouped, printable, seconds};

/// One group of games, to be shown with charts and with games that play in the page.
pub struct Closeup {
    /// What the reader chooses to see it: a name for each of the [menus](Closeups::menus), its
    /// difficulty's first.
    pub names: Vec<String>,
    /// Its games.
    pub job: Job,
    /// What was gathered from the job's first seeds, or from all.
    pub study: Study,
    /// The command that replays its games.
    pub replay: ReplayCommand,
    /// More games to show, each with its title.
    pub more_games: Vec<(&'static str, Seed)>,
}

/// The groups that a report looks at closely.
#[derive(Default)]
pub struct Closeups {
    /// The labels of the menus that choose a group.
    pub menus: Vec<&'static str>,
    /// At most [`MOST`](Self::MOST) are shown.
    pub groups: Vec<Closeup>,
    /// The index of the group that is shown at first.
    pub first: usize,
}

/// As `closeup.js` reads it.
#[derive(Serialize)]
pub(super) struct CloseupsData {
    menus: Vec<&'static str>,
    first: usize,
    groups: Vec<GroupData>,
}

#[derive(Serialize)]
struct GroupData {
    names: Vec<String>,
    note: String,
    endings: Endings,
    hits: Option<Hits>,
    games: Vec<Telling>,
}

#[derive(Serialize)]
struct Hits {
    board: usize,
    side: u16,
    counts: Packed<1>,
    note: String,
}

#[derive(Serialize)]
struct Telling {
    title: &'static str,
    about: String,
    command: String,
    game: Option<GameData>,
    /// Why there is no `game`.
    missing: &'static str,
    #[serde(skip)]
    played: Played,
}

impl Closeups {
    /// A page has room for this many groups.
    pub const MOST: usize = 120;
    /// For all the boards and games.
    const BYTES: u64 = 900_000;
    /// For all the maps of hits.
    const SQUARES: u64 = 120_000;

    pub(super) fn data(&self, boards: &mut Boards) -> Option<CloseupsData> {
        let shown = &self.groups[..self.groups.len().min(Self::MOST)];
        let squares = Self::SQUARES.checked_div(shown.len() as u64)?.min(4000);
        let first = self.first.min(shown.len() - 1);
        let mut room = Self::BYTES;
        let mut groups: Vec<_> = shown.iter().map(|group| group.data(squares, boards, &mut room)).collect();
        // The group on show has the first claim on the room, and then the smallest games, so that most fit.
        let mut games: Vec<(usize, &mut Telling)> = (groups.iter_mut().enumerate())
            .flat_map(|(index, group)| group.games.iter_mut().map(move |telling| (index, telling)))
            .collect();
        games.sort_by_key(|(index, telling)| (*index != first, telling.likely_bytes(&shown[*index].job)));
        for (index, telling) in games {
            match telling.record(&shown[index], boards, &mut room) {
                Ok(game) => telling.game = Some(game),
                Err(reason) => telling.missing = reason,
            }
        }
        Some(CloseupsData { menus: self.menus.clone(), first, groups })
    }
}

impl Closeup {
    fn data(&self, squares: u64, boards: &mut Boards, room: &mut u64) -> GroupData {
        let Job { rules, bot, .. } = &self.job;
        let more_games = self.more_games.iter().filter_map(|&(title, seed)| {
            Some((title, (seed, Seat::new(rules.clone(), bot).play(seed).ok()?)))
        });
        let games =
            more_games.chain(self.study.telling_games()).map(|(title, played @ (seed, result))| Telling {
                title,
                about: format!(
                    "seed {seed} · {} at {} · {}",
                    result.outcome,
                    seconds(result.time_ms),
                    counted(result.hearts.into(), "heart")
                ),
                command: printable(&self.replay.for_seed(seed)).into_owned(),
                game: None,
                missing: "",
                played,
            });
        GroupData {
            names: self.names.iter().map(|name| printable(name).into_owned()).collect(),
            note: self.sample(self.study.games),
            endings: self.study.endings(rules.step_ms, rules.hearts),
            hits: (!self.study.hearts_lost.is_empty()).then(|| self.hits(squares, boards, room)),
            games: games.collect(),
        }
    }

    fn sample(&self, games: u64) -> String {
        match self.job.seeds.end - self.job.seeds.start {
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
        let note = self.sample(self.study.watched) + walls;
        Hits { board, side, counts: counts.into_iter().collect(), note }
    }
}

/// Takes bytes from the room, if it has that many.
fn take(room: &mut u64, bytes: u64) -> bool {
    room.checked_sub(bytes).map(|left| *room = left).is_some()
}

impl Telling {
    /// A guess that spares recording a game that cannot fit.
    fn likely_bytes(&self, Job { rules, .. }: &Job) -> u64 {
        let result = self.played.1;
        let wanders = (result.time_ms / (rules.move_ms + 100) / 2).saturating_mul(rules.npc_count.into());
        wanders.saturating_add(result.steps).saturating_mul(GameData::BYTES_A_MOVE)
    }

    fn record(&self, group: &Closeup, boards: &mut Boards, room: &mut u64) -> Result<GameData, &'static str> {
        const TOO_LARGE: &str = "This game is too large to fit in the page. The command below plays it.";
        let (Job { rules, bot, .. }, (seed, result)) = (&group.job, self.played);
        let board_bytes = boards.bytes_to_add(rules);
        if self.likely_bytes(&group.job).saturating_add(board_bytes) > *room {
            return Err(TOO_LARGE);
        }
        let recording = Recording::watch(rules, bot, seed).map_err(|_| TOO_LARGE)?;
        if recording.result() != result {
            return Err("The bot played this seed differently the second time, so the game cannot be shown.");
        }
        if !take(room, GameData::bytes(&recording) + board_bytes) {
            return Err(TOO_LARGE);
        }
        Ok(GameData::new(&recording.at_difficulty(&group.names[0]), boards))
    }
}
