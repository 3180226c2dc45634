//! Slow eyes, which show the NPCs only as cells, and as they were a reaction time ago.

use std::collections::VecDeque;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use crate::game::board::{Board, Cell};
use crate::game::engine::lanes::{LANES, Lanes, are_within, each_lane, radius_bits};
use crate::game::engine::{EVERYWHERE, Tick, View};
use crate::game::rules::NpcRules;

/// Delays what is seen.
///
/// A view exists only when the player may act. For a moment between two looks, an NPC is shown on its earlier cell
/// until its first turn, and on its later cell from then on. That is exact unless it takes several turns between
/// two looks, or has only just come into view.
///
/// How many NPCs are in view is a coin toss to a branch predictor, so they are taken in sixteen at a time.
#[derive(Default)]
pub(super) struct Eyes {
    reaction_ms: Tick,
    /// The looks that may still be needed, oldest first.
    sightings: VecDeque<Sighting>,
    squads: Vec<Memory>,
    /// The tick from which lanes count.
    epoch: Tick,
}

/// What is known of sixteen NPCs.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Memory {
    /// Where each was last seen, and its first turn after that.
    at: Lanes,
    until: Lanes,
    /// How near it must be for the watcher to expect a chase.
    too_near: Lanes,
}

/// Sixteen NPCs between one look and the next.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Sighting {
    earlier: Lanes,
    stayed_until: Lanes,
    later: Lanes,
    t: Tick,
    squad: usize,
    in_view: u32,
}

/// Sixteen NPCs as they were a reaction time ago. Sets of them have a bit for each.
pub(super) struct Picture<'a, S: Simd> {
    cells: u32x16<S>,
    too_near: &'a Lanes,
    first: usize,
    pub in_view: u32,
}

impl<S: Simd> Picture<'_, S> {
    #[inline(always)]
    pub fn within(&self, radius: u16, cell: Cell) -> u32 {
        let simd = self.cells.simd;
        are_within(u32x16::splat(simd, radius_bits(radius)), self.cells, u32x16::splat(simd, cell.bits()))
            .bits()
    }

    /// Those that would be expected to chase a player on this cell.
    #[inline(always)]
    pub fn too_near(&self, cell: Cell) -> u32 {
        let simd = self.cells.simd;
        are_within(u32x16::from_slice(simd, self.too_near), self.cells, u32x16::splat(simd, cell.bits()))
            .bits()
    }

    /// The index and the cell of each of a set.
    #[inline(always)]
    pub fn each(&self, set: u32) -> impl Iterator<Item = (usize, Cell)> {
        each_lane(set).map(|lane| (self.first + lane, Cell::from_bits(self.cells.as_array()[lane])))
    }
}

impl Eyes {
    /// Far more than any reaction time, and far less than a lane holds.
    const HALF_AN_EPOCH: u32 = 1 << 30;

    /// Begins a game. Until the reaction time has passed, no NPC is seen.
    pub fn open(&mut self, view: &View, reaction_ms: Tick, too_near: impl Fn(&NpcRules) -> u16) {
        (self.reaction_ms, self.epoch) = (reaction_ms, 0);
        self.sightings.clear();
        self.squads.clear();
        let rules = view.rules();
        let unseen =
            Memory { at: [0; _], until: [0; _], too_near: [radius_bits(too_near(rules.ordinary_npc())); _] };
        self.squads.resize(rules.npc_total().div_ceil(LANES), unseen);
        for index in rules.npc_count as usize..rules.npc_total() {
            self.squads[index / LANES].too_near[index % LANES] = radius_bits(too_near(rules.npc(index)));
        }
    }

    /// Takes in the NPCs within `radius`, and shows `see` those of a reaction time ago.
    #[inline(always)]
    pub fn look<S: Simd>(&mut self, simd: S, view: &View, radius: u16, mut see: impl FnMut(Picture<S>)) {
        let t = view.now();
        while t - self.epoch > 2 * Tick::from(Self::HALF_AN_EPOCH) {
            self.shift_epoch();
        }
        let radii = u32x16::splat(simd, radius_bits(radius.min(EVERYWHERE)));
        for (squad, memory) in self.squads.iter_mut().enumerate() {
            let [at, time_to_turn] = view.squad(simd, squad);
            let seen = are_within(radii, at, u32x16::splat(simd, view.player().bits()));
            // The first squad records that there was a look at all.
            if squad == 0 || seen.any() {
                let Memory { at: earlier, until: stayed_until, .. } = *memory;
                self.sightings.push_back(Sighting {
                    earlier,
                    stayed_until,
                    later: at.to_array(),
                    t,
                    squad,
                    in_view: seen.bits(),
                });
                let until = time_to_turn + (t - self.epoch) as u32;
                memory.at = seen.select(at, u32x16::load_array(simd, earlier)).to_array();
                memory.until = seen.select(until, u32x16::load_array(simd, stayed_until)).to_array();
            }
        }
        let moment = t.saturating_sub(self.reaction_ms);
        while self.sightings.front().is_some_and(|sighting| sighting.t < moment) {
            self.sightings.pop_front();
        }
        let mut next = 0;
        while let Some(sighting) =
            self.sightings.get(next).filter(|sighting| moment > 0 && (next == 0 || sighting.squad > 0))
        {
            let has_stayed =
                u32x16::from_slice(simd, &sighting.stayed_until).simd_ge((moment - self.epoch) as u32);
            let cells = has_stayed.select(
                u32x16::from_slice(simd, &sighting.earlier),
                u32x16::from_slice(simd, &sighting.later),
            );
            let too_near = &self.squads[sighting.squad].too_near;
            see(Picture { cells, too_near, first: LANES * sighting.squad, in_view: sighting.in_view });
            next += 1;
        }
    }

    #[cold]
    fn shift_epoch(&mut self) {
        let remembered = self.squads.iter_mut().map(|memory| &mut memory.until);
        let ticks = remembered.chain(self.sightings.iter_mut().map(|sighting| &mut sighting.stayed_until));
        ticks.flatten().for_each(|tick| *tick = tick.saturating_sub(Self::HALF_AN_EPOCH));
        self.epoch += Tick::from(Self::HALF_AN_EPOCH);
    }
}

/// Where a watcher supposes that a chaser goes next: a step nearer to its `target`, unless walls are in the way.
#[inline(always)]
pub(super) fn guess_chase_step(board: &Board, npc: Cell, target: Cell) -> Cell {
    (board.tile(npc).sides() & npc.toward(target)).first().map_or(npc, |way| npc.beside(way))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::simd::vectorized;
    use crate::{Action, Detail, EventKind, Game, Scenario};

    /// The NPCs' turns must be no closer together than the actions, for only then are the pictures exact.
    fn assert_exact_pictures(settings: &str, reaction_ms: Tick, actions: u32) {
        let scenario = Scenario::load("classic").unwrap().with_overrides(settings.split(' ')).unwrap();
        let (mut game, mut eyes) =
            (Game::new(scenario.first_rules().unwrap(), reaction_ms).unwrap(), Eyes::default());
        game.observe(Detail::Everything);
        let view = game.view(Some(EVERYWHERE));
        eyes.open(&view, reaction_ms, |npc| npc.sight);
        let mut cells: Vec<Cell> = view.npcs().map(|npc| npc.at()).collect();
        let mut moves = VecDeque::new();
        for _ in 0..actions {
            let moment = game.now().saturating_sub(reaction_ms);
            while let Some((_, npc, to)) = moves.pop_front_if(|&mut (t, _, _)| t < moment) {
                cells[usize::from(npc)] = to;
            }
            let (view, mut seen) = (game.view(None), Vec::new());
            vectorized!(simd => eyes.look(simd, &view, EVERYWHERE, |picture| {
                seen.extend(picture.each(picture.in_view).map(|(_, at)| at));
            }));
            assert_eq!(
                seen,
                if moment > 0 { &cells[..] } else { &[] },
                "{reaction_ms} ms before {}",
                game.now()
            );
            game.step(Action::Wait);
            for event in game.events() {
                if let EventKind::Wander { npc, to } = event.kind {
                    moves.push_back((event.t, npc, to));
                }
            }
        }
        assert!(!game.is_over());
    }

    #[test]
    fn npcs_are_shown_where_they_were_a_reaction_time_ago() {
        let settings = "player.step_ms=100 player.hearts=255 npc.sight=0 npc.move_ms=150 npc.count=20";
        for reaction_ms in [0, 1, 99, 100, 250, 333] {
            assert_exact_pictures(settings, reaction_ms, 100);
        }
    }

    #[test]
    fn so_they_are_after_more_ticks_than_a_lane_holds() {
        let settings = "player.step_ms=60000 npc.sight=0 npc.count=2 npc.periods=70001,93001 rules.time_limit_ms=9000000000";
        assert_exact_pictures(settings, 25_000, 80_000);
    }
}
