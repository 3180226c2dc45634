//! A document's exhibits and their games, within a fixed share of the page's size.

use serde::Serialize;

use super::boards::Boards;
use super::cast::CastData;
use super::game::GameData;
use super::packed::Packed;
use crate::game::board::Cell;
use crate::game::engine::Tick;
use crate::game::replay::Recording;
use crate::present::cast::Look;
use crate::present::exhibit::{Exhibit, Gallery, Mark, MarkKind};
use crate::text::printable;

/// For all the boards, and again for all the games.
const BYTES: u64 = 1_500_000;

/// As `exhibits.js` reads it.
#[derive(Serialize)]
pub(super) struct ExhibitsData {
    /// In the order of the page's figures. One whose board has no room is left empty.
    exhibits: Vec<Option<ExhibitData>>,
    games: Vec<GameData>,
}

#[derive(Serialize)]
struct ExhibitData {
    picture: PictureData,
    showings: Vec<ShowingData>,
}

/// A board with things marked on it, as `picture.js` reads it.
#[derive(Serialize)]
pub(super) struct PictureData {
    board: usize,
    focus: Cell,
    is_close: bool,
    /// A column, a row, and the hearts lost there.
    hearts_lost: Packed<3>,
    /// Each line's sign, name and cells.
    lines: Vec<(char, String, Packed<2>)>,
    marks: Vec<MarkData>,
    cast: Option<CastData>,
    legend: Vec<(MarkKind, &'static str)>,
}

#[derive(Serialize)]
struct MarkData {
    kind: MarkKind,
    at: Cell,
    npc: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    look: Option<Look>,
}

#[derive(Serialize)]
struct ShowingData {
    title: &'static str,
    game: usize,
    from: Tick,
    command: String,
}

impl PictureData {
    pub fn new(exhibit: &Exhibit, boards: &mut Boards) -> Self {
        let hearts_lost = exhibit.hearts_lost.into_iter().flatten();
        let lines = exhibit.lines.iter().map(|line| {
            let cells = line.cells.iter().map(|at| [at.col.into(), at.row.into()]);
            (line.sign, line.name.clone(), cells.collect())
        });
        let mark =
            |&Mark { kind, at, npc, npc_kind }| MarkData { kind, at, npc, look: boards.looks.of(npc_kind) };
        Self {
            marks: exhibit.marks.iter().map(mark).collect(),
            cast: CastData::new(exhibit.rules, Some(exhibit.board), &boards.looks),
            board: boards.add(exhibit.rules, exhibit.board),
            focus: exhibit.focus,
            is_close: exhibit.is_close,
            hearts_lost: hearts_lost.map(|(at, &lost)| [at.col.into(), at.row.into(), lost]).collect(),
            lines: lines.collect(),
            legend: exhibit.mark_kinds().into_iter().map(|kind| (kind, kind.meaning())).collect(),
        }
    }
}

impl ExhibitsData {
    pub fn new(galleries: &[Gallery], boards: &mut Boards) -> Option<Self> {
        let mut packer =
            Packer { boards, board_bytes: 0, game_bytes: 0, recordings: Vec::new(), games: Vec::new() };
        let all = galleries.iter().flat_map(|gallery| &gallery.exhibits);
        let exhibits: Vec<_> = all.map(|exhibit| packer.exhibit(exhibit)).collect();
        (!exhibits.is_empty()).then_some(Self { exhibits, games: packer.games })
    }
}

struct Packer<'a> {
    boards: &'a mut Boards,
    board_bytes: u64,
    game_bytes: u64,
    /// One for each of the `games`.
    recordings: Vec<&'a Recording>,
    games: Vec<GameData>,
}

impl<'a> Packer<'a> {
    fn exhibit(&mut self, exhibit: &Exhibit<'a>) -> Option<ExhibitData> {
        self.board_bytes =
            Some(self.board_bytes + self.boards.bytes_to_add(exhibit.rules)).filter(|&sum| sum <= BYTES)?;
        let picture = PictureData::new(exhibit, self.boards);
        let showings = exhibit.games.iter().filter_map(|showing| {
            let command = printable(&showing.command).into_owned();
            Some(ShowingData {
                title: showing.title,
                game: self.game(showing.recording)?,
                from: showing.from,
                command,
            })
        });
        Some(ExhibitData { picture, showings: showings.collect() })
    }

    /// A game's index, if there is room for it.
    fn game(&mut self, recording: &'a Recording) -> Option<usize> {
        self.recordings.iter().position(|&known| std::ptr::eq(known, recording)).or_else(|| {
            self.game_bytes =
                Some(self.game_bytes + GameData::bytes(recording)).filter(|&sum| sum <= BYTES)?;
            self.recordings.push(recording);
            self.games.push(GameData::new(recording, self.boards));
            Some(self.games.len() - 1)
        })
    }
}
