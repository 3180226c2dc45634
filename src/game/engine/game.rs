//! A game in progress, and the phases of a step.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Simd;

use super::journal::Journal;
use super::npcs::Npcs;
use super::setup::Setup;
use super::squad::{Surroundings, TurnRules};
use super::{Action, Choice, Detail, Event, EventKind, GameResult, Outcome, Tick};
use crate::error::Result;
use crate::game::board::{Board, Cell, Sides};
use crate::game::rng::{Seed, Streams, reroll_seed};
use crate::game::rules::Rules;
use crate::game::simd::vectorized;

/// One game, played an action at a time. A clone shares the board and goes its own way from there.
///
/// ```
/// use mazesim::{Action, Game, Outcome, Scenario};
///
/// let rules = Scenario::load("classic")?.with_overrides(["npc.count=0"])?.first_rules()?;
/// let mut game = Game::new(rules, 7)?;
/// for step in game.board().solution().unwrap().to_vec() {
///     game.step(Action::Go(step));
/// }
/// assert_eq!(game.result().unwrap().outcome, Outcome::Win);
/// # Ok::<(), mazesim::Error>(())
/// ```
pub struct Game {
    pub(super) rules: Arc<Rules>,
    pub(super) board: Arc<Board>,
    pub(super) player: Player,
    pub(super) npcs: Npcs,
    pub(super) journal: Journal,
    /// The NPCs in the latest view.
    pub(super) seen: Vec<u16>,
    /// Made when first needed, so that clones do without.
    setup: Option<Box<Setup>>,
}

/// The player's state and score.
#[derive(Clone, Copy, Default)]
pub(super) struct Player {
    pub at: Cell,
    /// The open sides of `at`.
    pub sides: Sides,
    pub hearts: u8,
    /// The first tick at which the player may act. Everything before it has happened.
    pub now: Tick,
    pub safe_until: Tick,
    pub steps: u64,
    pub bumps: u64,
    pub dead_ends: u64,
    pub chases: u64,
    pub ending: Option<(Outcome, Tick)>,
}

impl Player {
    #[inline(always)]
    pub fn at_start(rules: &Rules, board: &Board) -> Self {
        let at = board.start();
        Self { at, sides: board.tile(at).sides(), hearts: rules.hearts, ..Self::default() }
    }
}

impl Game {
    /// The most time that one call of [`put_off`](Self::put_off) lets pass.
    pub const LONGEST_PUT_OFF: Tick = 60_000;

    /// Sets up the seed's game and plays it up to the player's first action.
    pub fn new(rules: Arc<Rules>, seed: Seed) -> Result<Self> {
        let mut game = Self::unstarted(rules);
        game.restart(seed)?;
        Ok(game)
    }

    /// A game that must be [restarted](Self::restart) before use.
    pub(crate) fn unstarted(rules: Arc<Rules>) -> Self {
        let board = match rules.level() {
            Some(level) => level.board().clone(),
            None => Arc::new(Board::blank(rules.width, rules.height, rules.start, &[rules.goal])),
        };
        Self::empty(rules, board)
    }

    pub(super) fn empty(rules: Arc<Rules>, board: Arc<Board>) -> Self {
        let (player, npcs, journal, seen) = Default::default();
        Self { rules, board, player, npcs, journal, seen, setup: None }
    }

    /// Begins another seed's game under the same rules, reusing this one's memory.
    pub fn restart(&mut self, seed: Seed) -> Result<()> {
        self.reroll(seed, 0)
    }

    /// Begins a game on the seed's layout, with the wander draws of this reroll. Reroll 0 is the seed's own game.
    /// From one reroll to the next the board is kept.
    pub fn reroll(&mut self, seed: Seed, reroll: u64) -> Result<()> {
        self.set_up_reroll(seed, reroll)?;
        self.begin();
        Ok(())
    }

    /// Makes the board and places everybody, as they are before the first tick.
    pub(crate) fn set_up(&mut self, seed: Seed) -> Result<()> {
        self.set_up_reroll(seed, 0)
    }

    pub(crate) fn set_up_reroll(&mut self, seed: Seed, reroll: u64) -> Result<()> {
        vectorized!(simd => self.set_up_with(simd, seed, reroll))
    }

    #[inline(always)]
    fn set_up_with<S: Simd>(&mut self, simd: S, seed: Seed, reroll: u64) -> Result<()> {
        let rules = &*self.rules;
        let setup = match &mut self.setup {
            Some(setup) => setup,
            none => none.insert(Box::new(Setup::new(rules, &self.board)?)),
        };
        let spawns = setup.run(simd, rules, seed, &mut self.board)?;
        self.player = Player::at_start(rules, &self.board);
        let around = Surroundings { rules, board: &self.board, player: self.player.at };
        let luck = (reroll > 0).then(|| Streams::of(reroll_seed(seed, reroll)));
        self.npcs.spawn(simd, spawns, Streams::of(seed), luck, around);
        if rules.has_kinds() {
            self.npcs.begin_patrols(around);
        }
        self.journal.clear();
        Ok(())
    }

    /// Plays the ticks before the player's first action.
    pub(crate) fn begin(&mut self) {
        self.play_one(None);
    }

    /// Plays the player's action, and the `player.step_ms` ticks that must pass before its next one. After the end
    /// it does nothing.
    pub fn step(&mut self, action: Action) {
        self.play(Choice::Act(action));
    }

    /// Lets `ms` ticks pass without an action, so that the next one comes that much later. Unlike a wait, this
    /// can be shorter than `player.step_ms`. It is cut to [`LONGEST_PUT_OFF`](Self::LONGEST_PUT_OFF).
    pub fn put_off(&mut self, ms: Tick) {
        self.play(Choice::PutOff(ms));
    }

    pub(crate) fn play(&mut self, choice: Choice) {
        self.journal.clear();
        self.play_one(Some(choice));
    }

    #[inline(never)]
    fn play_one(&mut self, mut choice: Option<Choice>) {
        self.play_turns(
            #[inline(always)]
            |_| choice.take(),
        );
    }

    /// Plays until the end, or until `choose` gives nothing.
    #[inline(always)]
    pub(crate) fn play_turns(&mut self, choose: impl FnMut(&mut Self) -> Option<Choice>) {
        vectorized!(simd => self.play_turns_with(simd, choose));
    }

    #[inline(always)]
    fn play_turns_with<S: Simd>(&mut self, simd: S, mut choose: impl FnMut(&mut Self) -> Option<Choice>) {
        let turn_rules = TurnRules::of(&self.rules);
        while !self.is_over() {
            let (now, mut gap_ms) = (self.player.now, turn_rules.step_ms);
            // The player has no action at tick 0.
            if now > 0 {
                let Some(choice) = choose(self) else { return };
                self.journal.clear();
                match choice {
                    Choice::Act(action) | Choice::ActAndRest(action, _) if self.move_player(action) => {
                        return self.end(Outcome::Win, now);
                    }
                    Choice::Act(_) => {}
                    Choice::ActAndRest(_, until) => {
                        gap_ms = until.saturating_sub(now).min(Self::LONGEST_PUT_OFF).max(gap_ms)
                    }
                    Choice::PutOff(ms) => gap_ms = ms.min(Self::LONGEST_PUT_OFF),
                }
            }
            self.pass_time(simd, turn_rules, now.max(1)..now + gap_ms);
        }
    }

    /// Tells whether the action reaches a goal.
    #[inline(always)]
    pub(super) fn move_player(&mut self, action: Action) -> bool {
        let (Action::Go(direction), player) = (action, &mut self.player) else { return false };
        if !player.sides.has(direction) {
            player.bumps += 1;
            self.journal.player_event(player.now, EventKind::Bump { direction });
            return false;
        }
        player.at = player.at.beside(direction);
        let tile = self.board.tile(player.at);
        player.sides = tile.sides();
        player.steps += 1;
        player.dead_ends += u64::from(tile.is_dead_end());
        self.journal.player_event(player.now, EventKind::Move { to: player.at });
        tile.is_goal()
    }

    /// The NPCs' turns, contact and the time limit, for ticks in which the player stands still.
    #[inline(always)]
    fn pass_time<S: Simd>(&mut self, simd: S, turn_rules: TurnRules, gap: Range<Tick>) {
        let limit = turn_rules.time_limit_ms;
        let gap = gap.start..gap.end.min(limit + 1);
        let around = Surroundings { rules: &self.rules, board: &self.board, player: self.player.at };
        let in_contact = self.npcs.advance(simd, gap.end, turn_rules, around, &mut self.journal);
        self.journal.order_events();
        self.player.now = gap.end;
        let has_contact = (in_contact > 0) | !self.journal.touches.is_empty();
        let mut fatal_hit = None;
        if has_contact && self.player.safe_until < gap.end {
            std::hint::cold_path();
            fatal_hit = self.take_hits(gap.clone(), in_contact);
        }
        self.player.chases += self.journal.spots.len() as u64;
        match fatal_hit {
            Some(t) => self.end(Outcome::Loss, t),
            None if gap.end > limit => self.end(Outcome::Timeout, limit),
            None => {}
        }
    }

    pub(super) fn end(&mut self, outcome: Outcome, t: Tick) {
        let Player { steps, hearts, chases, .. } = self.player;
        self.player.ending = Some((outcome, t));
        self.journal.player_event(t, EventKind::End { outcome, steps, hearts, chases });
    }

    /// Ends the game because its bot failed to give an action.
    pub(crate) fn abandon(&mut self) {
        self.journal.clear();
        self.end(Outcome::Error, self.player.now.min(self.rules.time_limit_ms));
    }

    /// Chooses which [`events`](Self::events) later steps and restarts report.
    pub fn observe(&mut self, detail: Detail) {
        self.journal.detail = detail;
    }

    /// What happened in the latest step or restart, in order.
    #[inline]
    pub fn events(&self) -> &[Event] {
        &self.journal.events
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// How many boards the set-up drew until one was playable.
    pub(crate) fn boards_drawn(&self) -> u32 {
        1 + self.setup.as_ref().map_or(0, |setup| setup.redraws)
    }

    /// The player's cell.
    #[inline]
    pub fn player(&self) -> Cell {
        self.player.at
    }

    /// The hearts left.
    #[inline]
    pub fn hearts(&self) -> u8 {
        self.player.hearts
    }

    /// How often the player has been spotted.
    pub(crate) fn chases(&self) -> u64 {
        self.player.chases
    }

    /// The tick of the player's next action, unless that is [put off](Self::put_off).
    #[inline]
    pub fn now(&self) -> Tick {
        self.player.now
    }

    /// The first tick at which the player can be hit again.
    #[inline]
    pub fn safe_until(&self) -> Tick {
        self.player.safe_until
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.player.ending.is_some()
    }

    /// The game's figures, once it has ended.
    #[inline]
    pub fn result(&self) -> Option<GameResult> {
        let Player { at: end, hearts, steps, bumps, dead_ends, chases, ending, .. } = self.player;
        ending.map(|(outcome, time_ms)| GameResult {
            outcome,
            time_ms,
            steps,
            hearts,
            chases,
            bumps,
            dead_ends,
            end,
        })
    }

    /// Takes on another game's rules, board and player, but not its NPCs.
    #[inline]
    pub(crate) fn copy_all_but_npcs_from(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.rules, &other.rules) {
            (self.rules, self.setup) = (other.rules.clone(), None);
        }
        if !Arc::ptr_eq(&self.board, &other.board) {
            self.board = other.board.clone();
            self.setup.iter_mut().for_each(|setup| setup.made_for = None);
        }
        self.player = other.player;
        self.journal.clear();
    }
}

/// `clone_from` allocates nothing, which suits planners. A clone starts with no [`events`](Game::events).
impl Clone for Game {
    fn clone(&self) -> Self {
        let mut clone = Self::empty(self.rules.clone(), self.board.clone());
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, other: &Self) {
        self.copy_all_but_npcs_from(other);
        self.journal.detail = other.journal.detail;
        self.npcs.copy_from(&other.npcs);
    }
}
