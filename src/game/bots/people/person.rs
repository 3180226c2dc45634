//! The population's parameters, and one person drawn from it.

use super::scatter::{Deviation, deviation, scaled};
use crate::game::bots::Parameter;
use crate::game::engine::Tick;
use crate::game::rng::{Seed, Stream};

/// How many parameters vary from person to person. They are the first ones.
pub const TRAITS: usize = 8;

/// The population's parameters, each for its median person. docs/balance/people.md gives the evidence.
///
/// The hands were measured on people whom nothing chased. That they stay the same in a chase is assumed too.
pub const PARAMETERS: [Parameter; TRAITS + 2] = [
    Parameter::new("pace_ms", 1..=10_000, 174, "the time between two presses of the same key")
        .assumed(150, 200),
    Parameter::new("turn_ms", 0..=10_000, 66, "the extra time before a key that changes direction")
        .assumed(45, 95),
    Parameter::new("first_pause_ms", 0..=60_000, 840, "the time before the first key"),
    Parameter::new(
        "overshoot_percent",
        0..=75,
        14,
        "how often they press the last key again where a wall calls for a turn",
    )
    .assumed(9, 20),
    Parameter::new("reaction_ms", 0..=10_000, 300, "how old their picture of the NPCs is").assumed(200, 500),
    Parameter::new("attention_cells", 0..=7, 4, "how far away they notice NPCs while running").assumed(2, 6),
    Parameter::new("caution_steps", 0..=500, 50, "the detour that they walk to avoid one NPC in a corridor")
        .assumed(10, 100),
    Parameter::new("glance_steps", 1..=10_000, 9, "how deep a false passage they see through at a glance")
        .assumed(6, 18),
    Parameter::new("uneven_percent", 0..=100, 12, "how much one person's time between keys varies"),
    Parameter::new(
        "variety_percent",
        0..=300,
        100,
        "how much people differ; with 0 all are the median person",
    ),
];

/// How much people differ in each trait: the standard deviation of its logarithm, in percent.
pub const SPREADS: [u64; TRAITS] = [16, 65, 45, 45, 20, 20, 40, 35];

/// How far one person lies from the median in each of the first [`TRAITS`] parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits(pub [Deviation; TRAITS]);

impl Traits {
    /// Those of the person who plays this seed. They are the same under all settings and parameters.
    pub fn of_seed(seed: Seed) -> Self {
        Self::draw(&mut Stream::new(seed))
    }

    pub(super) fn draw(stream: &mut Stream) -> Self {
        let mut traits = [(); TRAITS].map(|()| deviation(stream));
        // Slow hands also turn and start slowly: each correlates with the pace by 5/13, and 5² + 12² = 13².
        for slow in 1..=2 {
            traits[slow] = (5 * traits[0] + 12 * traits[slow]) / 13;
        }
        Self(traits)
    }
}

/// One person. The fields are the [`PARAMETERS`], some in finer units.
#[derive(Clone, Copy, Debug, Default)]
pub struct Person {
    pub pace_ms: Tick,
    pub turn_ms: Tick,
    pub first_pause_ms: Tick,
    pub overshoot_permille: u32,
    pub reaction_ms: Tick,
    pub attention_cells: u16,
    pub caution_steps: u32,
    pub glance_steps: u32,
    pub uneven_percent: u64,
}

impl Person {
    /// Nobody attends to NPCs farther away than this.
    pub const WIDEST_ATTENTION: u16 = 7;

    /// The person with these traits, in the population with a value for each of the [`PARAMETERS`].
    pub fn new(values: &[u64; PARAMETERS.len()], traits: &Traits) -> Self {
        let [.., uneven_percent, variety_percent] = *values;
        let own = |index: usize, units: u64| {
            scaled(values[index] * units, SPREADS[index], traits.0[index] * variety_percent as i32 / 100)
        };
        Self {
            pace_ms: own(0, 1).max(1),
            turn_ms: own(1, 1),
            first_pause_ms: own(2, 1),
            overshoot_permille: own(3, 10).min(1000) as u32,
            reaction_ms: own(4, 1),
            attention_cells: own(5, 1).min(Self::WIDEST_ATTENTION.into()) as u16,
            caution_steps: own(6, 1).min(1000) as u32,
            glance_steps: own(7, 1).max(1) as u32,
            uneven_percent,
        }
    }
}
