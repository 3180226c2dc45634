//! The hits of a game, with their cells, and the file that has a row for each.

use std::io::Write;

use crate::error::Result;
use crate::formats::output::csv::{self, Labels};
use crate::game::board::Cell;
use crate::game::bots::Seat;
use crate::game::engine::{Detail, Event, EventKind, GameResult, Observer, Tick};
use crate::game::replay::Tracker;
use crate::game::rng::Seed;

/// The columns of `run --hits`.
pub const HIT_COLUMNS: &str = "scenario,difficulty,bot,seed,time_ms,col,row,npc,npcs,hearts_lost,hearts";

/// A hit, and where the player took it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlacedHit {
    /// When.
    pub t: Tick,
    /// The player's cell.
    pub at: Cell,
    /// The NPCs in contact, in index order.
    pub npcs: Box<[u16]>,
    /// The hearts that it took.
    pub hearts_lost: u8,
    /// The hearts that it left.
    pub hearts: u8,
}

impl PlacedHit {
    /// The NPCs' indexes, parted by spaces.
    pub fn npc_list(&self) -> String {
        Vec::from_iter(self.npcs.iter().map(u16::to_string)).join(" ")
    }

    /// The hit that an event tells of, if it does. `before` is how things stood before it.
    pub(crate) fn of(event: &Event, before: &Tracker) -> Option<Self> {
        let EventKind::Hit { hearts, ref npcs } = event.kind else { return None };
        let hearts_lost = before.hearts.saturating_sub(hearts);
        Some(Self { t: event.t, at: before.player, npcs: npcs.clone(), hearts_lost, hearts })
    }
}

/// Plays a game and gives its hits. `stepped` hears of each cell that the player steps on.
pub fn play_for_hits(
    seat: &mut Seat,
    game: u64,
    mut stepped: impl FnMut(Cell),
) -> Result<(GameResult, Vec<PlacedHit>)> {
    let rules = seat.game().rules();
    let mut now = Tracker { player: rules.start, hearts: rules.hearts, npcs: Vec::new() };
    let mut hits = Vec::new();
    let result = seat.watch(game, Detail::Player, &mut |event: &Event| {
        hits.extend(PlacedHit::of(event, &now));
        now.event(event);
        if let EventKind::Move { to } = event.kind {
            stepped(to);
        }
    })?;
    Ok((result, hits))
}

/// Writes one group's rows of hits. Its names are quoted once.
pub(crate) struct HitRows(String);

impl HitRows {
    pub fn new(labels: &Labels) -> Self {
        let mut names = csv::line([&labels.scenario, &labels.difficulty, &labels.bot]);
        names.pop();
        Self(names)
    }

    pub fn append(&self, out: &mut Vec<u8>, seed: Seed, hits: &[PlacedHit]) {
        for hit @ PlacedHit { t, at: Cell { col, row }, npcs, hearts_lost, hearts } in hits {
            let (names, first, all) = (&self.0, npcs[0], hit.npc_list());
            writeln!(out, "{names},{seed},{t},{col},{row},{first},{all},{hearts_lost},{hearts}")
                .expect("memory takes any write");
        }
    }
}
