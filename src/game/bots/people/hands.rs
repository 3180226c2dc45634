//! When a person's keys come, and which of them are overshoots.
//!
//! The constants here were measured on people who walked mazes with the arrow keys: see docs/balance/people.md.

use super::Person;
use super::scatter::{SIGMA, deviation, scaled};
use crate::game::board::Direction;
use crate::game::engine::Tick;
use crate::game::rng::Stream;

/// What a key that the person means to press has to do with the last one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    /// It is the same key, or there is no last one.
    No,
    /// It is another, and straight on is a wall.
    AtAWall,
    /// It is another, and from the cell straight on they would have to come back.
    Plainly,
    /// It is another, but straight on leads to the goal too, by a longer way. Such turns are missed far more often.
    Narrowly,
}

/// One person's hands in one game.
#[derive(Default)]
pub struct Hands {
    person: Person,
    /// The latest key, unless they have stopped since.
    last_key: Option<Direction>,
    last_was_a_slip: bool,
    has_started: bool,
}

impl Hands {
    /// How likely each kind of slip is, in tenths of the person's `overshoot_percent`.
    const TURN_AT_A_WALL: u32 = 10;
    const PLAIN_TURN: u32 = 7;
    const NARROW_TURN: u32 = 17;
    const SLIP_AFTER_A_SLIP: u32 = 22;
    const FALSE_START: u32 = 12;
    /// However clumsy, a person gets a key right in the end.
    const LIKELIEST_SLIP_PERMILLE: u32 = 750;

    /// The hands of this person, before the first key.
    pub fn new(person: &Person) -> Self {
        Self { person: *person, ..Self::default() }
    }

    /// The key that they are in the habit of pressing.
    #[inline(always)]
    pub fn last_key(&self) -> Option<Direction> {
        self.last_key
    }

    /// The tick at which they first decide on a key.
    pub fn first_pause(&self, stream: &mut Stream) -> Tick {
        scaled(self.person.first_pause_ms, 3 * self.person.uneven_percent, deviation(stream))
    }

    /// The time from a key to the next decision. Most beats are near the pace, and a few are long hesitations.
    #[inline(always)]
    pub fn beat(&self, stream: &mut Stream) -> Tick {
        let usual = deviation(stream);
        let hesitation = 6 * (usual - SIGMA * 5 / 4).max(0);
        scaled(self.person.pace_ms, self.person.uneven_percent, usual + hesitation).max(1)
    }

    /// Presses nothing. Returns the time to the next decision.
    pub fn rest(&mut self, stream: &mut Stream) -> Tick {
        (self.last_key, self.last_was_a_slip) = (None, false);
        self.beat(stream)
    }

    /// The chance, in thousandths, that the next key is not the one that is meant.
    #[inline(always)]
    pub fn slip_permille(&self, turning: Turning) -> u32 {
        let tenths = match turning {
            Turning::No if self.has_started => 0,
            Turning::No => Self::FALSE_START,
            Turning::AtAWall => Self::TURN_AT_A_WALL,
            _ if self.last_was_a_slip => Self::SLIP_AFTER_A_SLIP,
            Turning::Plainly => Self::PLAIN_TURN,
            Turning::Narrowly => Self::NARROW_TURN,
        };
        (self.person.overshoot_permille * tenths / 10).min(Self::LIKELIEST_SLIP_PERMILLE)
    }

    /// Goes for the key that was decided on at tick `beat`. Returns the key that is really pressed, and when.
    #[inline(always)]
    pub fn reach_for(
        &mut self,
        meant: Direction,
        turning: Turning,
        beat: Tick,
        stream: &mut Stream,
    ) -> (Direction, Tick) {
        let slips = stream.below(1000) < self.slip_permille(turning);
        let key = if slips { self.last_key.unwrap_or(meant.opposite()) } else { meant };
        let turns = self.last_key.is_some_and(|last| last != key);
        let Person { turn_ms, uneven_percent, .. } = self.person;
        let delay = if turns { scaled(turn_ms, 6 * uneven_percent.min(20), deviation(stream)) } else { 0 };
        self.press(key, slips);
        (key, beat + delay)
    }

    /// Notes a key, and whether it was a slip.
    #[inline(always)]
    pub fn press(&mut self, key: Direction, is_a_slip: bool) {
        (self.last_key, self.last_was_a_slip, self.has_started) = (Some(key), is_a_slip, true);
    }
}
