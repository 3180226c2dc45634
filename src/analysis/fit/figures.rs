//! What is measured in a game. People's games and the model's go through the same [`Meter`], so whatever bends a
//! figure, such as the clamp of `player.step_ms` or an early loss, bends both alike.

use crate::game::board::{Board, Cell, Direction};
use crate::game::engine::{Event, EventKind, Observer, Outcome, Tick, View};
use crate::game::replay::Tracker;

/// The scale on which a figure is compared, chosen so that it is nearly linear in the parameters' logarithms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// The mean of the logarithm of a time.
    Time,
    /// The logarithm of an amount for each occasion.
    Rate,
    /// The log odds of a share.
    Share,
}

/// A ratio of two sums over games.
#[derive(Debug)]
pub struct Figure {
    /// What it is, as a report words it.
    pub name: &'static str,
    /// How it is compared.
    pub scale: Scale,
    /// How far the model may be off on that scale however many games there are, as a standard deviation.
    pub(super) tolerance: f64,
    /// Added before it is put on that scale, so that the difference between rare and very rare counts for little.
    floor: f64,
    /// Whether it means anything where the NPCs' moves are unknown.
    pub(super) needs_npcs: bool,
}

impl Figure {
    const fn new(name: &'static str, scale: Scale, tolerance: f64) -> Self {
        Self { name, scale, tolerance, floor: 0.0, needs_npcs: false }
    }

    const fn with_floor(self, floor: f64) -> Self {
        Self { floor, ..self }
    }

    const fn about_npcs(self) -> Self {
        Self { needs_npcs: true, ..self }
    }

    /// A ratio on its scale, and how fast that grows with the amount. Half an event keeps none and all finite.
    pub(super) fn scaled(&self, ratio: f64, occasions: f64) -> (f64, f64) {
        let (with, without) = ((ratio + self.floor) * occasions + 0.5, (1.0 - ratio) * occasions + 0.5);
        match self.scale {
            Scale::Time => (ratio, 1.0 / occasions),
            Scale::Rate => ((with / occasions).ln(), 1.0 / with),
            Scale::Share => ((with / without).ln(), 1.0 / with + 1.0 / without),
        }
    }
}

pub(super) const PACE: usize = 0;
const TURN: usize = 1;
const FIRST_KEY: usize = 2;
const UNEVEN: usize = 3;
const PAUSES: usize = 4;
const OVERSHOOTS: usize = 5;
const SHORTEST: usize = 6;
const FAR_BACK: usize = 7;
const CALM_RETREATS: usize = 8;
const SWERVES: usize = 9;
const NEAR: usize = 10;
const BESIDE: usize = 11;
const COLLISIONS: usize = 12;
pub(super) const HEARTS: usize = 13;
/// The first of the win rates. Each difficulty has its own, until they are used up and shared.
pub(super) const WINS: usize = 14;
pub(super) const WIN_RATES: usize = 6;
pub(super) const COUNT: usize = WINS + WIN_RATES;

const WIN_RATE: Figure = Figure::new("wins", Scale::Share, 0.05);
pub(super) static FIGURES: [Figure; COUNT] = [
    Figure::new("time before a repeated key", Scale::Time, 0.005),
    Figure::new("time before a turn", Scale::Time, 0.01),
    Figure::new("time before the first key", Scale::Time, 0.02),
    Figure::new("unevenness of repeated keys", Scale::Rate, 0.04).with_floor(0.08),
    Figure::new("keys after a long pause", Scale::Share, 0.25).with_floor(0.02),
    Figure::new("overshoots into a wall", Scale::Share, 0.06).with_floor(0.15),
    Figure::new("wins by a shortest route", Scale::Share, 0.1),
    Figure::new("steps far back from the nearest yet", Scale::Share, 0.2).with_floor(0.01),
    Figure::new("steps away from the goal, no NPC near", Scale::Share, 0.2).with_floor(0.01).about_npcs(),
    Figure::new("steps away from the goal, an NPC near", Scale::Share, 0.2).with_floor(0.01).about_npcs(),
    Figure::new("keys with an NPC near", Scale::Share, 0.1).about_npcs(),
    Figure::new("keys with an NPC beside", Scale::Share, 0.1).about_npcs(),
    Figure::new("steps onto an NPC", Scale::Share, 0.25).about_npcs(),
    Figure::new("hearts lost a game", Scale::Rate, 0.03).about_npcs(),
    WIN_RATE,
    WIN_RATE,
    WIN_RATE,
    WIN_RATE,
    WIN_RATE,
    WIN_RATE,
];

/// An amount, and the occasions that it had.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ratio {
    pub(super) amount: f64,
    pub(super) occasions: f64,
}

impl Ratio {
    pub(super) fn value(self) -> Option<f64> {
        (self.occasions > 0.0).then(|| self.amount / self.occasions)
    }

    fn note(&mut self, amount: impl Into<f64>) {
        self.amount += amount.into();
        self.occasions += 1.0;
    }
}

/// Every figure, summed over some games.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sums(pub [Ratio; COUNT]);

impl Sums {
    pub fn add(&mut self, other: &Self, weight: f64) {
        for (sum, other) in self.0.iter_mut().zip(&other.0) {
            sum.amount += weight * other.amount;
            sum.occasions += weight * other.occasions;
        }
    }

    /// The wins of all difficulties together.
    pub fn wins(&self) -> Ratio {
        let sum = |part: fn(&Ratio) -> f64| self.0[WINS..].iter().map(part).sum();
        Ratio { amount: sum(|wins| wins.amount), occasions: sum(|wins| wins.occasions) }
    }

    pub fn games(&self) -> f64 {
        self.wins().occasions
    }

    pub fn pace_ms(&self) -> Option<f64> {
        self.0[PACE].value().map(f64::exp)
    }
}

/// A key, and how things stood as it was pressed.
struct Press {
    t: Tick,
    from: Cell,
    /// `None` for a move that no key explains, in a trace that breaks the rules.
    way: Option<Direction>,
    /// `None` for a bump.
    to: Option<Cell>,
    nearest_npc: u16,
    meets_npc: bool,
}

/// Follows a game, and then gives its figures. Its memory is reused for the next.
#[derive(Default)]
pub(super) struct Meter {
    tracker: Tracker,
    full_hearts: u8,
    presses: Vec<Press>,
    outcome: Option<Outcome>,
    /// The logarithms of the times before repeated keys, and before turns.
    gaps: [Vec<f64>; 2],
}

impl Observer for Meter {
    fn begin(&mut self, view: &View) {
        let mut tracker = Tracker::default();
        tracker.begin(view);
        self.start(tracker);
    }

    #[inline]
    fn event(&mut self, event: &Event) {
        let from = self.tracker.player;
        match event.kind {
            EventKind::Move { to } => self.press(event.t, from.toward(to).first(), Some(to)),
            EventKind::Bump { direction } => self.press(event.t, Some(direction), None),
            EventKind::End { outcome, .. } => self.outcome = Some(outcome),
            _ => {}
        }
        self.tracker.event(event);
    }
}

impl Meter {
    /// An NPC is *near* within this many cells.
    const NEAR_CELLS: u16 = 3;
    /// Steps are *far back* when the goal is this much farther than it has been.
    const FAR_BACK_STEPS: u32 = 4;
    /// A *long pause* is about twice the game's usual time, as a logarithm.
    const LONG_PAUSE: f64 = 0.7;
    /// Stops count for no more unevenness than this.
    const MOST_UNEVEN: f64 = 0.4;

    pub fn start(&mut self, tracker: Tracker) {
        (self.full_hearts, self.tracker, self.outcome) = (tracker.hearts, tracker, None);
        self.presses.clear();
    }

    fn press(&mut self, t: Tick, way: Option<Direction>, to: Option<Cell>) {
        let Tracker { player: from, npcs, .. } = &self.tracker;
        let nearest_npc = npcs.iter().map(|npc| npc.apart(*from)).min().unwrap_or(u16::MAX);
        let meets_npc = nearest_npc <= 1 && to.is_some_and(|to| npcs.contains(&to));
        self.presses.push(Press { t, from: *from, way, to, nearest_npc, meets_npc });
    }

    /// Whether the game had no end by the rules.
    pub fn was_abandoned(&self) -> bool {
        !matches!(self.outcome, Some(Outcome::Win | Outcome::Loss | Outcome::Timeout))
    }

    /// The ticks of the keys.
    pub fn key_times(&self) -> impl Iterator<Item = Tick> {
        self.presses.iter().map(|press| press.t)
    }

    /// The game's figures, with its win in the first of the win rates.
    pub fn finish(&mut self, board: &Board) -> Sums {
        let mut sums = Sums::default();
        self.measure_times(&mut sums);
        self.measure_steps(board, &mut sums);
        // Giving up costs every heart, or it would flatter the rate of hits as it would that of wins.
        let hearts_left = if self.was_abandoned() { 0 } else { self.tracker.hearts };
        sums.0[HEARTS].note(self.full_hearts.saturating_sub(hearts_left));
        sums.0[WINS].note(self.outcome == Some(Outcome::Win));
        sums
    }

    fn measure_times(&mut self, Sums(sums): &mut Sums) {
        let log = |ms: Tick| (ms.max(1) as f64).ln();
        self.presses.iter().take(1).for_each(|first| sums[FIRST_KEY].note(log(first.t)));
        self.gaps.iter_mut().for_each(Vec::clear);
        for [last, press] in self.presses.array_windows() {
            self.gaps[usize::from(press.way != last.way)].push(log(press.t - last.t));
        }
        for (figure, gaps) in [PACE, TURN].into_iter().zip(&mut self.gaps).filter(|(_, gaps)| gaps.len() >= 2)
        {
            let middle = (gaps.len() - 1) / 2;
            let median = *gaps.select_nth_unstable_by(middle, f64::total_cmp).1;
            sums[figure].note(median);
            for gap in gaps {
                sums[PAUSES].note(*gap > median + Self::LONG_PAUSE);
                if figure == PACE {
                    sums[UNEVEN].note((*gap - median).abs().min(Self::MOST_UNEVEN));
                }
            }
        }
    }

    fn measure_steps(&self, board: &Board, Sums(sums): &mut Sums) {
        let to_goal = |cell| board.steps_to_goal().get(cell).unwrap_or(0);
        let (mut nearest_yet, mut heading, mut has_strayed) = (to_goal(board.start()), None, false);
        for press in &self.presses {
            let is_near = press.nearest_npc <= Self::NEAR_CELLS;
            sums[NEAR].note(is_near);
            sums[BESIDE].note(press.nearest_npc <= 1);
            if heading.is_some_and(|ahead| !board.sides(press.from).has(ahead)) {
                sums[OVERSHOOTS].note(press.way == heading);
            }
            heading = press.way;
            let Some(steps_left) = press.to.map(to_goal) else { continue };
            let goes_back = steps_left >= to_goal(press.from);
            sums[if is_near { SWERVES } else { CALM_RETREATS }].note(goes_back);
            sums[FAR_BACK].note(steps_left >= nearest_yet + Self::FAR_BACK_STEPS);
            sums[COLLISIONS].note(press.meets_npc);
            (nearest_yet, has_strayed) = (nearest_yet.min(steps_left), has_strayed | goes_back);
        }
        if self.outcome == Some(Outcome::Win) {
            sums[SHORTEST].note(!has_strayed);
        }
    }
}
