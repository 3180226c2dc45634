//! What an agent sees of a game.

use std::collections::BTreeSet;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use mazesim::text::grouped;
use mazesim::{Board, Cell, EVERYWHERE, Error, Game, NpcKind, Rules, Scenario};
use pyo3::prelude::*;

use crate::error::Result;
use crate::observations::{Observations, PLANES, State, USUAL_SIDE};

// A cell has a bit for each plane. The low four are its open sides.
const GOAL: u8 = 1 << 4;
const NPC: u8 = 1 << 5;
const CHASER: u8 = 1 << 6;
const PLAYER: u8 = 1 << 7;

/// The bytes that one instruction copies.
const ROW_MOVE: usize = 16;
const USUAL_RADIUS: Option<u16> = Some(USUAL_SIDE as u16 / 2);
/// A row of the usual view is one move, which runs over into the next.
const USUAL_SIZES: [usize; 3] = [USUAL_SIDE, USUAL_SIDE, ROW_MOVE];

/// What an agent sees of boards of one size.
#[derive(Clone)]
pub struct Camera {
    /// How far it sees around the player, or `None` for the whole board.
    radius: Option<u16>,
    cols: usize,
    rows: usize,
    /// The size of a board with a blank margin as wide as the radius, which spares all tests for the edge.
    terrain_cols: u16,
    terrain_rows: u16,
    /// They are the same in every game, and nearer at hand here.
    goals: Vec<Cell>,
    /// What brings each number of the state within ±1.
    divisors: State,
    /// The terrain of a fixed level, which all its games share.
    level: Option<Terrain>,
    /// The kinds of NPC that have a plane each, in order.
    kinds: Vec<NpcKind>,
    /// Each NPC's plane among those, unless it is ordinary.
    kind_planes: Vec<Option<usize>>,
}

/// The bits of a board that stay as they are during a game, with the camera's margin.
pub type Terrain = Arc<[u8]>;

impl Camera {
    /// Up to this many NPCs, it is quicker to draw them all than to look for those in view.
    const FEW_NPCS: usize = 32;
    const MAX_SIDE: u16 = 255;
    const MAX_BYTES: u64 = 16 << 30;

    /// `view` is the odd side of a square around the player, or `"board"`. The `rules` are one of the scenario's.
    pub fn new(view: &Bound<PyAny>, scenario: &Scenario, rules: &Rules) -> Result<Self> {
        let view = view.to_string();
        let radius = match view.parse::<u16>() {
            Ok(side @ 1..=Self::MAX_SIDE) if side % 2 == 1 => Some(side / 2),
            _ if view == "board" => None,
            _ => {
                let help = format!("it must be an odd number from 1 to {}, or \"board\"", Self::MAX_SIDE);
                return Err(Error::input(format!("`view` cannot be `{view}`")).help(help).into());
            }
        };
        let margins = 2 * radius.unwrap_or(0);
        let (cols, rows) = radius.map_or((rules.width, rules.height), |_| (margins + 1, margins + 1));
        let (cols, rows) = (cols.into(), rows.into());
        let (terrain_cols, terrain_rows) = (rules.width + margins, rules.height + margins);
        let goals = rules.level().map_or(vec![rules.goal], |level| level.board().goals().to_vec());
        let span = rules.width.max(rules.height).into();
        let divisors = [span, span, rules.hearts.into(), rules.invincible_ms as f32];
        // A kind keeps its plane at a difficulty that leaves it out, so that one policy can play them all.
        let declared = scenario.difficulties().iter().flat_map(|row| scenario.settings(row).kinds());
        let kinds = Vec::from_iter(BTreeSet::from_iter(declared.chain(rules.settings().kinds())));
        let kind_planes = rules.npcs().map(|npc| kinds.binary_search(&npc.kind?).ok()).collect();
        let mut camera = Self {
            radius,
            cols,
            rows,
            terrain_cols,
            terrain_rows,
            goals,
            divisors,
            level: None,
            kinds,
            kind_planes,
        };
        if let Some(level) = rules.level() {
            let mut terrain = camera.blank_terrain();
            camera.survey(level.board(), &mut terrain);
            camera.level = Some(terrain);
        }
        Ok(camera)
    }

    /// The shape of one game's planes.
    pub fn shape(&self) -> (usize, usize, usize) {
        (PLANES, self.rows, self.cols)
    }

    /// The kinds of NPC, in the order of their planes.
    pub fn kinds(&self) -> &[NpcKind] {
        &self.kinds
    }

    /// Refuses so many games at once that memory would run out, which would end the whole interpreter.
    pub fn check_room(&self, rules: &Rules, name: &str, games: u64) -> Result<()> {
        let own_cells = if self.level.is_some() { 0 } else { self.terrain_cells() };
        let bytes = 2048 + 8 * own_cells + 2 * (PLANES + self.kinds.len()) * self.rows * self.cols;
        let most = Self::MAX_BYTES / (bytes as u64 + 128 * rules.npc_total() as u64);
        if games <= most {
            return Ok(());
        }
        let cause = format!("{} such games at once need over {} GiB", grouped(games), Self::MAX_BYTES >> 30);
        Err(Error::input(cause).help(format!("lower `{name}` to {} or less", grouped(most))).into())
    }

    fn terrain_cells(&self) -> usize {
        usize::from(self.terrain_cols) * usize::from(self.terrain_rows)
    }

    /// Room for a game's terrain, to be filled by [`survey`](Self::survey).
    pub fn blank_terrain(&self) -> Terrain {
        self.level.clone().unwrap_or_else(|| vec![0; self.terrain_cells() + ROW_MOVE].into())
    }

    /// Takes down a new game's board.
    pub fn survey(&self, board: &Board, terrain: &mut Terrain) {
        if self.level.is_some() {
            return;
        }
        let (terrain, margin) = (Arc::make_mut(terrain), usize::from(self.radius.unwrap_or(0)));
        let index = |cell: Cell| {
            (usize::from(cell.row) + margin) * usize::from(self.terrain_cols) + usize::from(cell.col) + margin
        };
        for row in 0..board.height() {
            let line = &mut terrain[index(Cell::new(0, row))..][..board.width().into()];
            line.iter_mut().zip(board.sides_in_row(row)).for_each(|(bits, sides)| *bits = sides.bits());
        }
        self.goals.iter().for_each(|&goal| terrain[index(goal)] |= GOAL);
    }

    /// Room for the observations of so many games.
    pub fn observations(&self, games: usize) -> Observations {
        Observations::new(games, self.rows, self.cols, self.kinds.len())
    }

    /// Appends a game's observation.
    #[inline(always)]
    pub fn observe<S: Simd>(&self, simd: S, game: &mut Game, terrain: &[u8], out: &mut Observations) {
        let cells = out.push(self.state(game));
        if self.radius == USUAL_RADIUS && self.kind_planes.len() <= Self::FEW_NPCS {
            self.draw_board(game, terrain, cells, USUAL_RADIUS, USUAL_SIZES);
            draw_few_npcs(simd, game, out);
        } else {
            self.draw_any(game, terrain, cells);
        }
        if !self.kinds.is_empty() {
            self.draw_kinds(game, out.push_kinds());
        }
    }

    #[inline(never)]
    fn draw_any(&self, game: &mut Game, terrain: &[u8], cells: &mut [u8]) {
        match self.radius {
            USUAL_RADIUS => self.draw_board(game, terrain, cells, USUAL_RADIUS, USUAL_SIZES),
            radius => self.draw_board(game, terrain, cells, radius, [self.rows, self.cols, self.cols]),
        }
        let place = place_in_view(game.player(), self.radius, self.cols);
        for npc in game.view(Some(self.radius.unwrap_or(EVERYWHERE))).npcs() {
            cells[place(npc.at())] |= NPC | (CHASER * u8::from(npc.is_chasing()));
        }
    }

    #[inline(never)]
    fn draw_kinds(&self, game: &mut Game, planes: &mut [u8]) {
        let place = place_in_view(game.player(), self.radius, self.cols);
        for npc in game.view(Some(self.radius.unwrap_or(EVERYWHERE))).npcs() {
            if let Some(plane) = self.kind_planes[usize::from(npc.index())] {
                planes[plane * self.rows * self.cols + place(npc.at())] = 1;
            }
        }
    }

    /// Draws the terrain and the player. The camera's own sizes are arguments, so that they can be constants.
    #[inline(always)]
    fn draw_board(
        &self,
        game: &Game,
        terrain: &[u8],
        cells: &mut [u8],
        radius: Option<u16>,
        [rows, cols, copied]: [usize; 3],
    ) {
        // Counted with the margin, the top left of a view has the player's own coordinates.
        let corner = radius.map_or(Cell::new(0, 0), |_| game.player());
        let stride = usize::from(self.terrain_cols);
        let first = usize::from(corner.row) * stride + usize::from(corner.col);
        let terrain = &terrain[first..][..(rows - 1) * stride + copied];
        let cells = &mut cells[..(rows - 1) * cols + copied];
        for row in 0..rows {
            cells[row * cols..][..copied].copy_from_slice(&terrain[row * stride..][..copied]);
        }
        cells[place_in_view(game.player(), radius, cols)(game.player())] |= PLAYER;
    }

    /// The way to the closest goal as the crow flies, the hearts, and the safety left after a hit.
    #[inline(always)]
    fn state(&self, game: &Game) -> State {
        let at = game.player();
        let goal = self.goals.iter().min_by_key(|goal| goal.manhattan(at)).unwrap_or(&at);
        let safe_ms = game.safe_until().saturating_sub(game.now()).min(game.rules().invincible_ms);
        let numbers = [
            i32::from(goal.col) - i32::from(at.col),
            i32::from(goal.row) - i32::from(at.row),
            game.hearts().into(),
            safe_ms as i32,
        ];
        std::array::from_fn(|index| numbers[index] as f32 / self.divisors[index])
    }
}

/// Draws the NPCs in the usual view. How many are in it cannot be predicted, so there is no branch on that: each of
/// the others adds nothing to a cell of its own.
#[inline(always)]
fn draw_few_npcs<S: Simd>(simd: S, game: &Game, out: &mut Observations) {
    const SIDE: u32 = USUAL_SIDE as u32;
    let (at, lanes) = (game.player(), u32x16::from_fn(simd, |lane| lane as u32));
    let [nothing, plain, chaser] = [0, NPC, NPC | CHASER].map(|bits| u32x16::splat(simd, bits.into()));
    for (cols, rows, is_chasing) in game.npcs_in_lanes(simd) {
        // Left of the view and above it, these wrap round to large numbers.
        let (cols, rows) = (cols + SIDE / 2 - u32::from(at.col), rows + SIDE / 2 - u32::from(at.row));
        let is_seen = cols.max(rows).simd_lt(SIDE);
        let bits = is_seen.select(is_chasing.select(chaser, plain), nothing);
        out.mark(is_seen.select(rows * SIDE + cols, lanes), bits);
    }
}

/// Gives a cell's place, in reading order, in the view of a player who stands `at` a cell.
#[inline(always)]
fn place_in_view(at: Cell, radius: Option<u16>, cols: usize) -> impl Fn(Cell) -> usize {
    let (corner, margin) = radius.map_or((Cell::new(0, 0), 0), |radius| (at, radius));
    move |cell| {
        usize::from(cell.row + margin - corner.row) * cols + usize::from(cell.col + margin - corner.col)
    }
}
