//! A recorded game as `game.js` reads it: who stood where from when, with nothing left to work out by the rules.

use serde::Serialize;

use super::boards::Boards;
use super::cast::CastData;
use super::packed::Packed;
use crate::game::board::Cell;
use crate::game::engine::{Outcome, Tick};
use crate::game::replay::{Mood, Recording, verdict};
use crate::text::{counted, printable, seconds};

#[derive(Serialize)]
pub(super) struct GameData {
    board: usize,
    end_ms: Tick,
    step_ms: Tick,
    /// Of all the NPCs, unless there is a `cast`.
    sight: u16,
    cast: Option<CastData>,
    hearts: u8,
    /// A tick, a column and a row.
    player: Packed<3>,
    npcs: Vec<Packed<3>>,
    /// A tick, the hearts left, and the end of the invincibility.
    hits: Packed<3>,
    /// A hit's place in `hits`, and an NPC that was in contact.
    culprits: Packed<2>,
    spots: Packed<1>,
    /// The first and last tick, the NPC, and the range of its route in `routes`.
    chases: Packed<5>,
    /// The tick at which a chase reaches a cell, its column and its row.
    routes: Packed<3>,
    /// A tick, and a place in `mood_list` that counts from 1, or 0 for none.
    moods: Packed<2>,
    mood_list: Vec<MoodData>,
    outcome: Outcome,
    verdict: &'static str,
    figures: String,
    /// Why the bot failed, or nothing.
    failure: String,
}

#[derive(Serialize)]
struct MoodData {
    name: Mood,
    words: &'static str,
}

const MOODS: [Mood; 4] = [Mood::Hint, Mood::Ouch, Mood::Hello, Mood::Cheer];

impl GameData {
    /// A little more than a move usually takes.
    const BYTES_A_MOVE: u64 = 5;

    /// About how many bytes a game takes, without its board.
    pub fn bytes(recording: &Recording) -> u64 {
        let routes: usize = recording.chases().iter().map(|chase| 8 + 4 * chase.steps().len()).sum();
        let moves = recording.events().len() + 2 * recording.spawns().len();
        600 + Self::BYTES_A_MOVE * moves as u64 + routes as u64 + CastData::bytes(recording.rules())
    }

    pub fn new(recording: &Recording, boards: &mut Boards) -> Self {
        let (rules, result) = (recording.rules(), recording.result());
        let stand = |(t, at): (Tick, Cell)| [t, at.col.into(), at.row.into()];
        let track = |track: &[(Tick, Cell)]| track.iter().copied().map(stand).collect();
        let (player, npcs) = recording.tracks();
        let hits = (0..).zip(recording.hits());
        let culprits = hits.flat_map(|(place, hit)| hit.culprits.iter().map(move |&npc| [place, npc.into()]));
        let chases = recording.chases().iter().scan(0, |routed, chase| {
            let first = std::mem::replace(routed, *routed + chase.steps().len() as u64);
            Some([chase.begins, chase.ends(), chase.npc.into(), first, *routed])
        });
        let place =
            |mood| (1..).zip(MOODS).find(|&(_, known)| Some(known) == mood).map_or(0, |(place, _)| place);
        let figures =
            [seconds(result.time_ms), counted(result.steps, "step"), counted(result.chases, "chase")];
        let difficulty = recording.difficulty().map(|name| printable(name).into_owned());
        Self {
            board: boards.add(rules, recording.board()),
            end_ms: result.time_ms,
            step_ms: rules.step_ms,
            sight: rules.ordinary_npc().sight,
            cast: CastData::new(rules, Some(recording.board()), &boards.looks),
            hearts: rules.hearts,
            player: track(player),
            npcs: npcs.map(track).collect(),
            hits: recording.hits().iter().map(|hit| [hit.t, hit.hearts.into(), hit.safe_until]).collect(),
            culprits: culprits.collect(),
            spots: recording.spots().iter().map(|&t| [t]).collect(),
            chases: chases.collect(),
            routes: recording.chases().iter().flat_map(|chase| chase.steps()).map(stand).collect(),
            moods: recording.moods().into_iter().map(|(t, mood)| [t, place(mood)]).collect(),
            mood_list: MOODS.map(|name| MoodData { name, words: name.words() }).into(),
            outcome: result.outcome,
            verdict: verdict(result.outcome),
            figures: difficulty.into_iter().chain(figures).collect::<Vec<_>>().join(" · "),
            failure: recording
                .failure()
                .map(ToString::to_string)
                .as_deref()
                .map_or_else(String::new, |text| text.lines().map(printable).collect::<Vec<_>>().join("\n")),
        }
    }
}
