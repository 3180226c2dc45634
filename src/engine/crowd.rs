//! All the NPCs of a game, and their turns between two of the player's actions.
//!
//! NPCs do not affect each other, and the player stands still between actions. So each NPC is taken through
//! the whole gap by itself, and only what it means for contact is merged in time afterwards.

use std::ops::Range;

use fearless_simd::Simd;

use super::chases::Chases;
use super::journal::{Journal, Touch};
use super::npc::Npc;
use super::radar::{LANES, Sector, lanes};
use super::{Detail, EventKind, Tick};
use crate::board::{Board, Cell, Radius};
use crate::rules::{ChaseRule, Radii, Rules};

#[derive(Default)]
pub(super) struct Crowd {
    pub npcs: Vec<Npc>,
    pub chases: Chases,
    radar: Vec<Sector>,
}

/// What stays the same for all NPCs during one gap.
pub(super) struct Scene<'a> {
    pub rules: &'a Rules,
    pub board: &'a Board,
    pub player: Cell,
}

impl Crowd {
    /// Takes these NPCs in place of the present ones. Their chases must be in `self.chases`.
    #[inline(always)]
    pub fn replace_npcs(&mut self, npcs: impl Iterator<Item = Npc>, scene: &Scene) {
        self.npcs.clear();
        self.npcs.extend(npcs);
        self.radar.clear();
        self.radar.resize(self.npcs.len().div_ceil(LANES), Sector::EMPTY);
        for (sector, npcs) in self.radar.iter_mut().zip(self.npcs.chunks(LANES)) {
            npcs.iter()
                .enumerate()
                .for_each(|(lane, npc)| sector.track(lane % LANES, npc, scene.rules.radii.leash));
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.npcs.clone_from(&other.npcs);
        self.chases.copy_from(&other.chases);
        self.radar.clone_from(&other.radar);
    }

    /// Plays the NPCs' turns in `gap`. Returns how many were in contact with the player as it began.
    #[inline(always)]
    pub fn advance<S: Simd>(
        &mut self,
        simd: S,
        gap: Range<Tick>,
        scene: &Scene,
        journal: &mut Journal,
    ) -> u32 {
        let Radii { reach, notice, .. } = scene.rules.radii;
        let notice = if journal.detail == Detail::Everything { Radius::EVERYWHERE } else { notice };
        let mut in_contact = 0;
        for (number, sector) in self.radar.iter_mut().enumerate() {
            let due = sector.due_before(simd, gap.end);
            in_contact += (sector.within(simd, reach, scene.player) & !due).count_ones();
            for lane in lanes(due & sector.may_be_within(simd, notice, scene.player)) {
                let index = number * LANES + lane;
                let npc = &mut self.npcs[index];
                npc.catch_up(gap.start, scene.board, scene.rules.radii.leash);
                in_contact += u32::from(reach.covers(npc.at, scene.player));
                take_turns(index as u16, npc, &mut self.chases, gap.end, scene, journal);
                sector.track(lane, npc, scene.rules.radii.leash);
            }
        }
        if self.chases.needs_sweep(self.npcs.len()) {
            self.chases.sweep(self.npcs.iter_mut().map(|npc| &mut npc.chases));
        }
        in_contact
    }

    /// Lists the NPCs at most `radius` from the player as tick `now` begins, bringing them up to date.
    #[inline(always)]
    pub fn look<S: Simd>(&mut self, simd: S, now: Tick, radius: u16, scene: &Scene, seen: &mut Vec<u16>) {
        let radius = Radius::new(radius);
        for (number, sector) in self.radar.iter_mut().enumerate() {
            for lane in lanes(sector.due_before(simd, now) & sector.may_be_within(simd, radius, scene.player))
            {
                let npc = &mut self.npcs[number * LANES + lane];
                npc.catch_up(now, scene.board, scene.rules.radii.leash);
                sector.track(lane, npc, scene.rules.radii.leash);
            }
            seen.extend(
                lanes(sector.within(simd, radius, scene.player)).map(|lane| (number * LANES + lane) as u16),
            );
        }
    }
}

/// Plays one NPC's chase steps and thoughts before tick `end`.
#[inline(always)]
fn take_turns(
    index: u16,
    npc: &mut Npc,
    chases: &mut Chases,
    end: Tick,
    scene: &Scene,
    journal: &mut Journal,
) {
    let Scene { rules, board, player } = *scene;
    let mut touching = rules.radii.reach.covers(npc.at, player);
    while npc.next_turn() < end {
        let t = npc.next_turn();
        if t == npc.chases.next_step {
            let (to, arrived) = chases.step(&mut npc.chases, rules.chase_ms);
            npc.at = to;
            npc.home = if arrived { to } else { npc.home };
            journal.npc_event(t, EventKind::Chase { npc: index, to });
        } else if rules.radii.sight.covers(npc.at, player) {
            spot_player(npc, chases, scene);
            journal.spots.push(t);
            journal.npc_event(t, EventKind::Spot { npc: index });
        } else {
            let from = npc.at;
            npc.wander(board, scene.rules.radii.leash);
            journal.npc_event_if(npc.at != from, t, EventKind::Wander { npc: index, to: npc.at });
        }
        if rules.radii.reach.covers(npc.at, player) != touching {
            touching = !touching;
            journal.touches.push(Touch { t, begins: touching });
        }
    }
}

/// Spends the NPC's next thought on starting a chase.
#[inline(always)]
fn spot_player(npc: &mut Npc, chases: &mut Chases, scene: &Scene) {
    let (now, period, chase_ms) = (npc.next_think, Tick::from(npc.period), scene.rules.chase_ms);
    let steps = chases.start(&mut npc.chases, scene.board, npc.at, scene.player, now + chase_ms);
    let busy_ms = if scene.rules.chase == ChaseRule::Committed { steps * chase_ms } else { 0 };
    // A thought on the tick of the last step comes after that step, so it is not skipped.
    npc.next_think = now + busy_ms.max(1).next_multiple_of(period);
}
