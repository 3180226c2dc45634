//! Choosing the next step: along the route, or a swerve around the NPCs nearby.
//!
//! All the weights here are assumed. There is no data on how people dodge chasers.

use fearless_simd::Simd;

use super::reputation;
use crate::game::board::{Cell, CostMap, Direction, Sides};
use crate::game::bots::eyes::{Picture, guess_chase_step};
use crate::game::bots::patience::Patience;
use crate::game::engine::View;

/// How much a threat counts at each of the steps that they picture.
const URGENCY: [u32; 4] = [4, 3, 2, 1];
/// What they will pay in threat to save a step, a turn and a stop.
const STEP: u32 = 4;
const TURN: u32 = 1;
const STOP: u32 = 8;
/// A choice with this much threat is likely to cost a heart.
const LIKELY_HIT: u32 = 20;

/// Where a person expects to be hit, and how surely.
pub(super) struct Threats {
    /// A word for each row and four bits for each column, both modulo 16, with the reasons to fear that cell. No noticed NPC
    /// is 16 cells from a pictured step, so none is mistaken.
    rows: [u64; 16],
    by_touch: bool,
    pub is_empty: bool,
    /// Whether an NPC is so near to where they stood that they expect it to give chase.
    pub is_hunted: bool,
    /// Whether one is that near to where they are now.
    pub is_near: bool,
}

/// What a person makes of the threats.
pub(super) struct Course {
    /// The step, or `None` to stand still.
    pub way: Option<Direction>,
    /// Whether even this is likely to cost a heart.
    pub is_blocked: bool,
}

impl Threats {
    const BESIDE_AN_NPC: u64 = 1;
    const IN_A_CHASE: u64 = 2;
    const ON_AN_NPC: u64 = 4;
    /// The threat for each set of those reasons: the worst one's.
    const THREATS: [u8; 8] = [0, 3, 6, 6, 8, 8, 8, 8];

    /// No threats yet.
    #[inline(always)]
    pub fn new(by_touch: bool) -> Self {
        Self { rows: [0; 16], by_touch, is_empty: true, is_hunted: false, is_near: false }
    }

    /// Expects each NPC within `attention` to be where it was seen, beside that, or on its way to where the player stood.
    /// The `trail` has the player's cell now, and at the two decisions before.
    #[inline(always)]
    pub fn notice<S: Simd>(&mut self, picture: &Picture<S>, view: &View, attention: u16, trail: [Cell; 3]) {
        let (board, [at, previous, stood]) = (view.board(), trail);
        let noticed = picture.in_view & picture.within(attention, at);
        let hunters = noticed & picture.too_near(stood);
        self.is_empty &= noticed == 0;
        self.is_near |= noticed & picture.too_near(at) != 0;
        self.is_hunted |= hunters != 0;
        for (_, npc) in picture.each(noticed) {
            let open = board.tile(npc).sides();
            let beside = |way| u64::from(open.has(way)) * Self::BESIDE_AN_NPC;
            self.mark(npc.beside(Direction::Up), beside(Direction::Up));
            self.mark(
                npc,
                beside(Direction::Left).rotate_right(4) | Self::ON_AN_NPC | beside(Direction::Right) << 4,
            );
            self.mark(npc.beside(Direction::Down), beside(Direction::Down));
        }
        for (index, mut npc) in picture.each(hunters) {
            for _ in 0..reputation::chase_steps(view.rules().npc(index)) {
                npc = guess_chase_step(board, npc, stood);
                self.mark(npc, Self::IN_A_CHASE);
            }
        }
        // Chases end on the player's trail, so it is unwise to stand still or turn back.
        self.mark(at, u64::from(hunters != 0) * Self::IN_A_CHASE);
        self.mark(previous, u64::from(hunters != 0) * Self::IN_A_CHASE);
    }

    /// `reasons` has those of the cell in its lowest four bits, and those of the cells to the right after them.
    #[inline(always)]
    fn mark(&mut self, cell: Cell, reasons: u64) {
        self.rows[usize::from(cell.row % 16)] |= reasons.rotate_left(4 * u32::from(cell.col));
    }

    #[inline(always)]
    fn on(&self, cell: Cell) -> u32 {
        let row = |below: usize| self.rows[(usize::from(cell.row) + below) % 16];
        let mut reasons = row(0);
        if self.by_touch {
            reasons |= row(1) | row(15);
            reasons |= reasons.rotate_left(4) | reasons.rotate_right(4);
        }
        Self::THREATS[reasons.rotate_right(4 * u32::from(cell.col)) as usize % 8].into()
    }

    /// The threat to a player who is on `at` next, and follows the route from there, straight on where it can.
    #[inline(always)]
    fn along(&self, map: &CostMap, at: Cell, heading: Direction) -> u32 {
        let mut sum = 0;
        map.follow(
            at,
            heading,
            URGENCY.len(),
            #[inline(always)]
            |step, cell| sum += URGENCY[step] * self.on(cell),
        );
        sum
    }

    /// The best of the step that is `meant`, the other steps, and standing still. `heading` is the latest key.
    #[inline(always)]
    pub fn steer(
        &self,
        map: &CostMap,
        at: Cell,
        meant: Direction,
        heading: Option<Direction>,
        caution: u32,
    ) -> Course {
        let threat = if self.is_empty { 0 } else { self.along(map, at.beside(meant), meant) };
        if threat == 0 {
            return Course { way: Some(meant), is_blocked: false };
        }
        let fear = |threat: u32| threat * caution / Patience::FULL;
        let turn = |way| if heading == Some(way) { 0 } else { TURN };
        let (mut least, mut best) = (fear(threat) + turn(meant), (Some(meant), threat));
        for way in (map.sides(at) & !Sides::from(meant)).iter() {
            let effort = STEP * (map.cost(at.beside(way)) - map.cost(at.beside(meant))) + turn(way);
            if effort < least {
                let threat = self.along(map, at.beside(way), way);
                if effort + fear(threat) < least {
                    (least, best) = (effort + fear(threat), (Some(way), threat));
                }
            }
        }
        if STOP < least {
            let threat = self.along(map, at, meant);
            if STOP + fear(threat) < least {
                best = (None, threat);
            }
        }
        Course { way: best.0, is_blocked: best.1 >= LIKELY_HIT }
    }
}
