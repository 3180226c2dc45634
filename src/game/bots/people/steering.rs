//! Choosing the next step: along the route, or a swerve around the NPCs nearby.
//!
//! All the weights here are assumed. There is no data on how people dodge chasers.

use crate::game::board::{Board, Cell, CostMap, Direction, Sides};
use crate::game::bots::eyes::guess_chase_step;
use crate::game::bots::patience::Patience;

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
    /// By row and column modulo 16. No noticed NPC is 16 cells from a pictured step, so none is mistaken.
    cells: [[u8; 16]; 16],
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
    const ON_AN_NPC: u8 = 8;
    const IN_A_CHASE: u8 = 6;
    const BESIDE_AN_NPC: u8 = 3;
    /// They expect a chase from NPCs this near, whatever `npc.sight` is, since no screen shows that.
    const TOO_NEAR: u16 = 3;
    const CHASE_STEPS_GUESSED: usize = 2;

    /// Expects each of the `npcs` to be where it was seen, beside that, or on its way to where the player stood.
    /// The `trail` has the player's cell now, and at the two decisions before.
    #[inline(always)]
    pub fn of(npcs: impl Iterator<Item = Cell>, board: &Board, trail: [Cell; 3], by_touch: bool) -> Self {
        let [at, previous, stood] = trail;
        let mut threats =
            Self { cells: [[0; 16]; 16], by_touch, is_empty: true, is_hunted: false, is_near: false };
        for mut npc in npcs {
            threats.is_empty = false;
            threats.is_near |= npc.is_within(Self::TOO_NEAR, at);
            threats.mark(npc, Self::ON_AN_NPC);
            let open = board.sides(npc);
            for way in Direction::ALL {
                threats.mark(npc.beside(way), if open.has(way) { Self::BESIDE_AN_NPC } else { 0 });
            }
            if npc.is_within(Self::TOO_NEAR, stood) {
                threats.is_hunted = true;
                for _ in 0..Self::CHASE_STEPS_GUESSED {
                    npc = guess_chase_step(board, npc, stood);
                    threats.mark(npc, Self::IN_A_CHASE);
                }
            }
        }
        if threats.is_hunted {
            // Chases end on the player's trail, so it is unwise to stand still or turn back.
            threats.mark(at, Self::IN_A_CHASE);
            threats.mark(previous, Self::IN_A_CHASE);
        }
        threats
    }

    #[inline(always)]
    fn mark(&mut self, cell: Cell, threat: u8) {
        let mut mark = |col: usize, row: usize| {
            let marked = &mut self.cells[row % 16][col % 16];
            *marked = threat.max(*marked);
        };
        let (col, row) = (usize::from(cell.col), usize::from(cell.row));
        if self.by_touch {
            (0..9).for_each(|around| mark(col + 15 + around % 3, row + 15 + around / 3));
        } else {
            mark(col, row);
        }
    }

    /// The threat to a player who is on `at` next, and follows the route from there, straight on where it can.
    #[inline(always)]
    fn along(&self, map: &CostMap, mut at: Cell, mut heading: Direction) -> u32 {
        let mut sum = 0;
        for urgency in URGENCY {
            sum += urgency * u32::from(self.cells[usize::from(at.row % 16)][usize::from(at.col % 16)]);
            let ways = map.cheapest_ways(at);
            let Some(first) = ways.first() else { break };
            heading = if ways.has(heading) { heading } else { first };
            at = at.beside(heading);
        }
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
