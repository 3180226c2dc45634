//! Players: the [`Bot`] trait, the built-in bots, and the [`Seat`] in which one plays.

mod astar;
mod dodge;
mod driver;
mod evader;
mod explorer;
mod eyes;
mod human;
mod idle;
mod lookahead;
mod patience;
#[doc(hidden)]
pub mod people;
mod random;
mod script;
mod seat;
mod solver;
mod spec;
mod wall;

pub(crate) use driver::Driver;
pub use script::Script;
pub use seat::Seat;
pub use spec::{BotKind, BotSpec, Parameter};
pub(crate) use spec::{Fitted, Origin, name_and_details};

use crate::game::engine::{Action, EVERYWHERE, Tick, View};
use crate::game::rng::Stream;

/// The built-in bots. A new one is a file in this folder and an entry here.
pub const BUILT_IN: &[BotKind] = &[
    idle::KIND,
    random::KIND,
    astar::KIND,
    wall::LEFT,
    wall::RIGHT,
    explorer::KIND,
    people::KIND,
    human::HUMAN,
    human::NOVICE,
    human::AVERAGE,
    human::EXPERT,
    evader::KIND,
    lookahead::LOOKAHEAD,
    lookahead::ORACLE,
    solver::KIND,
];

/// A player. One value plays many games, one after another.
///
/// A game is repeatable as long as its bot forgets earlier games in [`begin`](Self::begin), and takes its
/// random numbers from the stream given there.
///
/// ```
/// use mazesim::{Action, Bot, BotSpec, Outcome, Scenario, Seat, View};
///
/// /// Always steps nearer to the goal.
/// struct Downhill;
///
/// impl Bot for Downhill {
///     fn act(&mut self, view: &View) -> Action {
///         let (board, at) = (view.board(), view.player());
///         board.sides(at).iter().min_by_key(|&way| board.steps_to_goal().get(at.beside(way))).into()
///     }
/// }
///
/// let rules = Scenario::load("maze")?.first_rules()?;
/// let mut seat = Seat::new(rules, &BotSpec::custom("downhill", || Downhill));
/// assert_eq!(seat.play(0)?.outcome, Outcome::Win);
/// # Ok::<(), mazesim::Error>(())
/// ```
pub trait Bot: Send {
    /// Prepares for a new game. `stream` is the bot's own, and follows from the game's seed.
    fn begin(&mut self, view: &View, stream: Stream) {
        let _ = (view, stream);
    }

    /// For a population: its games are played by the person whom this stream would draw, until it is given none.
    #[doc(hidden)]
    fn hold_person(&mut self, _stream: Option<Stream>) {}

    /// How far from the player its next view must show NPCs, or `None` for not at all. Less is faster.
    fn view_radius(&self) -> Option<u16> {
        Some(EVERYWHERE)
    }

    /// How many milliseconds to put the next action off. It is asked again when they have passed, and
    /// [`act`](Self::act) is called once it answers 0. By default a bot acts as early as it may.
    fn put_off(&mut self, view: &View) -> Tick {
        let _ = view;
        0
    }

    /// Chooses the next action.
    fn act(&mut self, view: &View) -> Action;

    /// After an action: the tick until which it would put the next one off, whatever it saw.
    #[doc(hidden)]
    fn rests_until(&self) -> Option<Tick> {
        None
    }
}
