//! A model of a person, who sees the NPCs late, only nearby and only as cells, and sometimes slips.
//!
//! The presets are assumptions. They are not fitted to people.

use super::dodge::{ALL_GAPS, Fears, Forecast, RANGE};
use super::patience::Patience;
use super::{Bot, BotKind, Parameter};
use crate::board::{Cell, MAX_SIDE};
use crate::engine::{Action, Tick, View};
use crate::rng::Stream;

pub(super) const HUMAN: BotKind =
    kind("human", "a model of a person: sees NPCs late and only nearby, and sometimes slips", &AVERAGE_SKILL);
pub(super) const NOVICE: BotKind = kind("novice", "`human`, assumed slow and clumsy", &skill(500, 3, 8));
pub(super) const AVERAGE: BotKind = kind("average", "`human`, assumed middling", &AVERAGE_SKILL);
pub(super) const EXPERT: BotKind = kind("expert", "`human`, assumed quick and sure", &skill(250, 5, 1));

const AVERAGE_SKILL: [Parameter; 3] = skill(350, 4, 4);

const fn skill(reaction_ms: u64, view_radius: u64, slip_percent: u64) -> [Parameter; 3] {
    const fn up_to(high: u64, name: &'static str, default: u64, about: &'static str) -> Parameter {
        Parameter { name, about, low: 0, high, default }
    }
    [
        up_to(60_000, "reaction_ms", reaction_ms, "how old its picture of the NPCs is"),
        up_to(
            MAX_SIDE as u64,
            "view_radius",
            view_radius,
            "how far away it notices NPCs; beyond 6 adds nothing",
        ),
        up_to(100, "slip_percent", slip_percent, "how often it takes a random action by mistake"),
    ]
}

const fn kind(name: &'static str, about: &'static str, parameters: &'static [Parameter]) -> BotKind {
    BotKind { parameters, ..BotKind::plain(name, about, |values| Box::new(Human::new(values))) }
}

#[derive(Default)]
struct Human {
    reaction_ms: Tick,
    view_radius: u16,
    slip_percent: u32,
    eyes: Eyes,
    patience: Patience,
    stream: Stream,
}

impl Human {
    fn new(values: &[u64]) -> Self {
        let (view_radius, slip_percent) = (RANGE.min(values[1] as u16), values[2] as u32);
        Self { reaction_ms: values[0], view_radius, slip_percent, ..Self::default() }
    }
}

impl Bot for Human {
    fn begin(&mut self, view: &View, stream: Stream) {
        self.eyes.open(view, self.reaction_ms);
        (self.patience, self.stream) = (Patience::default(), stream);
    }

    fn view_radius(&self) -> Option<u16> {
        Some(self.view_radius)
    }

    #[inline]
    fn act(&mut self, view: &View) -> Action {
        let fears = Fears { expected: [30, 24, 16, 10], stray: [14, 12, 8, 5] };
        let mut forecast = Forecast::around(view.player());
        for &npc in self.eyes.look(view) {
            forecast.expect(npc, ALL_GAPS, ALL_GAPS);
        }
        let meant = forecast.best_action(view, &fears, &mut self.patience);
        let draw = self.stream.below(100 * Action::ALL.len() as u32) as usize;
        if draw % 100 < self.slip_percent as usize { Action::ALL[draw / 100] } else { meant }
    }
}

/// Shows the NPCs' cells as they were a reaction time ago: some whole actions, and part of one more.
#[derive(Default)]
struct Eyes {
    /// A ring of pictures, one for each whole action of delay and one for now.
    pictures: Vec<Vec<Cell>>,
    /// The place of the next picture.
    next: usize,
    /// The rest of the delay.
    part_ms: Tick,
    /// For each NPC, the cell where it was last seen, and its first turn after that.
    last_seen: Vec<(Cell, Tick)>,
}

impl Eyes {
    fn open(&mut self, view: &View, reaction_ms: Tick) {
        let step_ms = view.rules().step_ms;
        self.pictures.resize_with((reaction_ms / step_ms) as usize + 1, Vec::new);
        self.pictures.iter_mut().for_each(Vec::clear);
        (self.next, self.part_ms) = (0, reaction_ms % step_ms);
        self.last_seen.clear();
        self.last_seen.resize(view.rules().npc_count as usize, Default::default());
    }

    /// Takes a picture, and returns the one that has just sunk in.
    #[inline(always)]
    fn look(&mut self, view: &View) -> &[Cell] {
        let (moment, picture) = (view.now() - self.part_ms, &mut self.pictures[self.next]);
        picture.clear();
        picture.extend(view.npcs().map(|npc| {
            let seen = &mut self.last_seen[usize::from(npc.index())];
            let (earlier_cell, stayed_until) = std::mem::replace(seen, (npc.at(), npc.next_turn()));
            if stayed_until >= moment { earlier_cell } else { npc.at() }
        }));
        self.next = if self.next + 1 == self.pictures.len() { 0 } else { self.next + 1 };
        &self.pictures[self.next]
    }
}
