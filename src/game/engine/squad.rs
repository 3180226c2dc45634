//! Sixteen NPCs side by side, who take their turns together in vector lanes.
//!
//! Which NPC is due, and whether it chases, looks or wanders, is a coin toss to a branch predictor. Here every
//! lane works out every case and keeps the one that applies, so the only branches left are on rare events.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::lanes::{Flags, LANES, excess, is_zero, offsets};
use super::leg::Leg;
use crate::game::board::{Board, Cell, MAX_SIDE};
use crate::game::rules::Rules;

/// A tick, counted from the crowd's epoch so that it fits a lane.
pub(super) type LaneTick = u32;
/// The tick of something that is not going to happen.
pub(super) const NEVER: LaneTick = LaneTick::MAX;

type Lanes = [u32; LANES];

/// What stays the same for all NPCs between two of the player's actions.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub rules: &'a Rules,
    pub board: &'a Board,
    pub player: Cell,
}

/// The rules that every round needs. As a copy they can stay in registers.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    sight: u16,
    pub reach: u16,
    leash: u16,
    chase_ms: LaneTick,
    pub step_ms: u64,
    pub time_limit_ms: u64,
}

impl Pace {
    #[inline(always)]
    pub fn of(rules: &Rules) -> Self {
        let leash = rules.leash.unwrap_or(MAX_SIDE);
        Self {
            sight: rules.sight,
            reach: rules.reach(),
            leash,
            chase_ms: rules.chase_ms as LaneTick,
            step_ms: rules.step_ms,
            time_limit_ms: rules.time_limit_ms,
        }
    }
}

/// Cells are kept as their [bits](Cell::bits).
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Squad {
    pub at: Lanes,
    /// The sides of the cell `at`, in the low four bits.
    pub sides: Lanes,
    pub home: Lanes,
    pub period: Lanes,
    pub next_think: Lanes,
    /// The low and high halves of the wander draws in hand: two bits each, below a set bit that marks their end.
    pub draws: [Lanes; 2],
    /// The chase that steps next: when, from which cell of its route, and its [`Leg`].
    pub next_step: Lanes,
    pub on_route: Lanes,
    pub leg: Lanes,
    /// What the NPC's backlog holds: [`MORE_STEPS`] and [`MORE_CHASES`].
    pub backlog: Lanes,
}

/// The chase goes on after its leg.
pub(super) const MORE_STEPS: u32 = Leg::EMPTY.0;
/// Other chases wait. Together these flags are the largest leg at which a step needs the backlog.
pub(super) const MORE_CHASES: u32 = !MORE_STEPS;

/// What a round of turns did, as a bit for each lane.
/// Its alignment passes to the stack frame, where spilled vectors would otherwise straddle cache lines.
#[repr(align(64))]
pub(super) struct Round {
    /// When each turn was taken.
    pub ticks: Lanes,
    pub spotted: u32,
    pub chased: u32,
    pub wandered: u32,
    pub in_contact: u32,
    /// Those that have come into contact with the player, or left it.
    pub contact_changed: u32,
    pub needs_backlog: u32,
    pub needs_draws: u32,
}

impl Squad {
    pub const EMPTY: Self = Self {
        // Farther from every board than any radius.
        at: [Cell::new(2 * MAX_SIDE + 1, 0).bits(); LANES],
        sides: [0; LANES],
        home: [0; LANES],
        period: [0; LANES],
        next_think: [NEVER; LANES],
        draws: [[0; LANES]; 2],
        next_step: [NEVER; LANES],
        on_route: [0; LANES],
        leg: [0; LANES],
        backlog: [0; LANES],
    };

    /// Makes a lane the same as one of another squad.
    #[inline(always)]
    pub fn copy_lane(&mut self, lane: usize, other: &Self, other_lane: usize) {
        let Self { at, sides, home, period, next_think, draws, next_step, on_route, leg, backlog } = other;
        let copy = |to: &mut Lanes, from: &Lanes| to[lane] = from[other_lane];
        copy(&mut self.at, at);
        copy(&mut self.sides, sides);
        copy(&mut self.home, home);
        copy(&mut self.period, period);
        copy(&mut self.next_think, next_think);
        copy(&mut self.draws[0], &draws[0]);
        copy(&mut self.draws[1], &draws[1]);
        copy(&mut self.next_step, next_step);
        copy(&mut self.on_route, on_route);
        copy(&mut self.leg, leg);
        copy(&mut self.backlog, backlog);
    }

    /// A bit for each lane at most `radius` from a cell.
    #[inline(always)]
    pub fn within<S: Simd>(&self, simd: S, radius: u16, cell: Cell) -> u32 {
        is_zero(excess(u32x16::from_slice(simd, &self.at), u32x16::splat(simd, cell.bits()), radius)).bits()
    }

    /// Whether some NPC has a turn before `end`.
    #[inline(always)]
    pub fn is_due<S: Simd>(&self, simd: S, end: LaneTick) -> bool {
        let load = |lanes: &Lanes| u32x16::from_slice(simd, lanes);
        load(&self.next_think).min(load(&self.next_step)).simd_lt(end).any_true()
    }

    /// Gives one turn to every NPC that has one before `end`.
    /// Returns what they did, if that was more than quiet moves or if `report_all`.
    #[inline(always)]
    pub fn take_turn<S: Simd>(
        &mut self,
        simd: S,
        end: LaneTick,
        pace: Pace,
        scene: Scene,
        report_all: bool,
    ) -> Option<Round> {
        let load = |lanes: &Lanes| u32x16::from_slice(simd, lanes);
        let (at, home, sides) = (load(&self.at), load(&self.home), load(&self.sides));
        let (next_think, next_step) = (load(&self.next_think), load(&self.next_step));
        let (on_route, leg, backlog) = (load(&self.on_route), load(&self.leg), load(&self.backlog));
        let (draws, later_draws) = (load(&self.draws[0]), load(&self.draws[1]));
        let player = u32x16::splat(simd, scene.player.bits());

        // A chase step comes before a thought of the same tick.
        let chases = Flags::of(next_step.simd_le(next_think.min(end - 1)));
        let thinks = Flags::of(next_think.simd_lt(next_step.min(end)));
        let sees = is_zero(excess(at, player, pace.sight));
        let (spots, wanders) = (thinks & sees, thinks & !sees);

        let wandered_to = at + offsets(draws);
        let on_leash = wanders & is_zero(excess(wandered_to, home, pace.leash));
        let wandered = on_leash & !is_zero(sides & (u32x16::splat(simd, 1) << (draws & 3)));
        let stepped_to = on_route + offsets(leg);
        wandered.select(wandered_to, chases.select(stepped_to, at)).store_slice(&mut self.at);
        let (moves, target) = (chases | wandered, chases.select(stepped_to, wandered_to));
        // What is asked about the target need not wait to learn whether the NPC goes there.
        moves.select(scene.board.tiles_at(target), sides).store_slice(&mut self.sides);
        let target_touches = is_zero(excess(target, player, pace.reach));
        let contact_changed = moves & (target_touches ^ is_zero(excess(at, player, pace.reach)));

        thinks.select(next_think + load(&self.period), next_think).store_slice(&mut self.next_think);
        let (draws_left, later_draws_left) = ((draws >> 2) | (later_draws << 30), later_draws >> 2);
        wanders.select(draws_left, draws).store_slice(&mut self.draws[0]);
        wanders.select(later_draws_left, later_draws).store_slice(&mut self.draws[1]);
        let needs_draws = wanders & is_zero((draws_left ^ 1) | later_draws_left);

        let leg_left = leg >> 2;
        let leg_ends = Flags::of(leg_left.simd_eq(Leg::EMPTY.0));
        let arrives = chases & leg_ends & is_zero(backlog & MORE_STEPS);
        let later_step = leg_ends.select(u32x16::splat(simd, NEVER), next_step + pace.chase_ms);
        chases.select(leg_left, leg).store_slice(&mut self.leg);
        chases.select(target, on_route).store_slice(&mut self.on_route);
        chases.select(later_step, next_step).store_slice(&mut self.next_step);
        arrives.select(target, home).store_slice(&mut self.home);
        let needs_backlog = chases & Flags::of(leg_left.simd_le(backlog));

        if !(spots | needs_backlog | needs_draws | contact_changed).any() & !report_all {
            return None;
        }
        std::hint::cold_path();
        Some(Round {
            ticks: next_think.min(next_step).to_array(),
            spotted: spots.bits(),
            chased: chases.bits(),
            wandered: wandered.bits(),
            in_contact: target_touches.bits(),
            contact_changed: contact_changed.bits(),
            needs_backlog: needs_backlog.bits(),
            needs_draws: needs_draws.bits(),
        })
    }
}
