//! A model of a person, who sees the NPCs late, only nearby and only as cells, and sometimes slips.
//!
//! The presets are assumptions. They are not fitted to people.

use fearless_simd::Simd;

use super::dodge::{ALL_GAPS, Fears, Forecast, RANGE};
use super::eyes::{Eyes, guess_chase_step};
use super::patience::Patience;
use super::{Bot, BotKind, Parameter};
use crate::game::board::{Cell, MAX_SIDE};
use crate::game::engine::{Action, Tick, View};
use crate::game::rng::Stream;
use crate::game::simd::vectorized;

pub(super) const HUMAN: BotKind =
    kind("human", "a model of a person: sees NPCs late and only nearby, and sometimes slips", &AVERAGE_SKILL);
pub(super) const NOVICE: BotKind = kind("novice", "`human`, assumed slow and clumsy", &skill(500, 3, 8));
pub(super) const AVERAGE: BotKind = kind("average", "`human`, assumed middling", &AVERAGE_SKILL);
pub(super) const EXPERT: BotKind = kind("expert", "`human`, assumed quick and sure", &skill(250, 5, 1));

const AVERAGE_SKILL: [Parameter; 3] = skill(350, 4, 4);

const fn skill(reaction_ms: u64, view_radius: u64, slip_percent: u64) -> [Parameter; 3] {
    [
        Parameter::new("reaction_ms", 0..=60_000, reaction_ms, "how old its picture of the NPCs is"),
        Parameter::new(
            "view_radius",
            0..=MAX_SIDE as u64,
            view_radius,
            "how far away it notices NPCs; beyond 6 adds nothing",
        ),
        Parameter::new(
            "slip_percent",
            0..=100,
            slip_percent,
            "how often it takes a random action by mistake",
        ),
    ]
}

const fn kind(name: &'static str, about: &'static str, parameters: &'static [Parameter]) -> BotKind {
    BotKind { parameters, ..BotKind::plain(name, about, |values| Box::new(Human::new(values))) }
}

/// The actions for which it remembers where it stood. Its gaze rests on the oldest of those cells, and it supposes
/// that chases lead there. Tying either to the reaction time would make its skill jump at each multiple of a step.
const TRAIL: usize = 2;

#[derive(Default)]
struct Human {
    reaction_ms: Tick,
    view_radius: u16,
    slip_percent: u32,
    eyes: Eyes,
    /// Its cells one action ago and two.
    trail: [Cell; TRAIL],
    /// How much older than the trail its picture is, in actions. It looks as much farther, to see as far ahead.
    lead: u16,
    patience: Patience,
    stream: Stream,
}

impl Human {
    const FEARS: Fears = Fears { expected: [20, 12, 12, 12], stray: [7, 9, 7, 5] };
    /// How far it supposes that a chase has got.
    const STEPS_GUESSED: usize = 2;
    /// Keeps the pictures small when a reaction lasts very many actions.
    const MOST_LEAD: u64 = 10;

    fn new(values: &[u64]) -> Self {
        let (view_radius, slip_percent) = (RANGE.min(values[1] as u16), values[2] as u32);
        Self { reaction_ms: values[0], view_radius, slip_percent, ..Self::default() }
    }
}

impl Bot for Human {
    fn begin(&mut self, view: &View, stream: Stream) {
        self.eyes.open(view, self.reaction_ms, |npc| npc.sight + 1);
        self.trail = [view.player(); TRAIL];
        let actions_late = self.reaction_ms / view.rules().step_ms;
        self.lead = actions_late.saturating_sub(TRAIL as u64).min(Self::MOST_LEAD) as u16;
        (self.patience, self.stream) = (Patience::default(), stream);
    }

    fn view_radius(&self) -> Option<u16> {
        None
    }

    #[inline]
    fn act(&mut self, view: &View) -> Action {
        vectorized!(simd => self.choose(simd, view))
    }
}

impl Human {
    #[inline(always)]
    fn choose<S: Simd>(&mut self, simd: S, view: &View) -> Action {
        let [previous, gaze] = self.trail;
        self.trail = [view.player(), previous];
        let (mut forecast, mut hunted) = (Forecast::around(view.player()), false);
        self.eyes.look(
            simd,
            view,
            self.view_radius + self.lead,
            #[inline(always)]
            |picture| {
                let noticed =
                    picture.in_view & if self.lead > 0 { picture.within(self.view_radius, gaze) } else { !0 };
                for (_, npc) in picture.each(noticed) {
                    forecast.expect(npc, ALL_GAPS, ALL_GAPS);
                }
                // One that was near has probably set out since, for where the player stood.
                let near = noticed & picture.too_near(gaze);
                for (_, mut npc) in picture.each(near) {
                    for _ in 0..Self::STEPS_GUESSED {
                        npc = guess_chase_step(view.board(), npc, gaze);
                        forecast.expect(npc, ALL_GAPS, 0);
                    }
                }
                hunted |= near != 0;
            },
        );
        // Chases end on the player's trail, so it is unwise to stand still or turn back.
        for trail in [previous, view.player()] {
            forecast.expect(trail, if hunted { ALL_GAPS } else { 0 }, 0);
        }
        let meant = forecast.best_action(simd, view, Self::FEARS, &mut self.patience);
        let draw = self.stream.below(100 * Action::ALL.len() as u32) as usize;
        if draw % 100 < self.slip_percent as usize { Action::ALL[draw / 100] } else { meant }
    }
}
