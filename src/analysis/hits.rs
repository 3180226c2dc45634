//! The hits of a game, with their cells, and the file that has a row for each.

use std::collections::BTreeMap;
use std::io::Write;

use crate::error::Result;
use crate::formats::output::csv::{self, Labels};
use crate::game::board::Cell;
use crate::game::bots::Seat;
use crate::game::engine::{Detail, Event, EventKind, GameResult, Observer, Tick};
use crate::game::replay::Tracker;
use crate::game::rng::Seed;
use crate::game::rules::{NpcKind, Rules};

/// The columns of `run --hits`. The last is there only if some of the games have kinds of NPC.
pub fn hit_columns(with_kinds: bool) -> String {
    let kinds = if with_kinds { ",kinds" } else { "" };
    format!("scenario,difficulty,bot,seed,time_ms,col,row,npc,npcs,hearts_lost,hearts{kinds}")
}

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

    /// The NPCs' kinds in the same order. An ordinary NPC's is `(none)`, which no kind can be named.
    pub fn kind_list(&self, rules: &Rules) -> String {
        let kinds = self.npcs.iter().map(|&npc| rules.npc(npc).kind.map_or("(none)", NpcKind::name));
        Vec::from_iter(kinds).join(" ")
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

/// Who did the hits of some games. It is the same in any order of adding and merging.
#[derive(Clone, Debug, Default)]
pub(crate) struct HitsByKind {
    pub games: u64,
    pub hits: u64,
    /// How often an NPC of a kind was one of so many culprits. Counts keep the sums exact, where shares would not.
    parts: BTreeMap<(Option<NpcKind>, usize), u64>,
}

impl HitsByKind {
    /// Counts one game.
    pub fn add(&mut self, rules: &Rules, hits: &[PlacedHit]) {
        self.games += 1;
        self.hits += hits.len() as u64;
        for PlacedHit { npcs, .. } in hits.iter().filter(|_| rules.has_kinds()) {
            npcs.iter()
                .for_each(|&npc| *self.parts.entry((rules.npc(npc).kind, npcs.len())).or_default() += 1);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.hits += other.hits;
        other.parts.iter().for_each(|(&part, more)| *self.parts.entry(part).or_default() += more);
    }

    /// The hits of a kind, or of the ordinary NPCs beside kinds. A hit is split evenly among its culprits.
    pub fn of(&self, kind: Option<NpcKind>) -> f64 {
        let own = self.parts.range((kind, 0)..=(kind, usize::MAX));
        own.fold(0.0, |sum, (&(_, culprits), &count)| sum + count as f64 / culprits as f64)
    }
}

/// Writes one group's rows of hits. Its names are quoted once.
pub(crate) struct HitRows {
    names: String,
    with_kinds: bool,
}

impl HitRows {
    pub fn new(labels: &Labels, with_kinds: bool) -> Self {
        let mut names = csv::line([&labels.scenario, &labels.difficulty, &labels.bot]);
        names.pop();
        Self { names, with_kinds }
    }

    pub fn append(&self, out: &mut Vec<u8>, seed: Seed, hits: &[PlacedHit], rules: &Rules) {
        for hit @ PlacedHit { t, at: Cell { col, row }, npcs, hearts_lost, hearts } in hits {
            let (names, first, all) = (&self.names, npcs[0], hit.npc_list());
            let end = if self.with_kinds { &csv::line(["", &hit.kind_list(rules)]) } else { "\n" };
            write!(out, "{names},{seed},{t},{col},{row},{first},{all},{hearts_lost},{hearts}{end}")
                .expect("memory takes any write");
        }
    }
}
