//! The bot `people`: a population, from which each game draws one person.
//!
//! A person's mind decides where to go, from what slow eyes show. The hands press the keys, late and not
//! always the right one. All of it is in whole numbers, so that a seed keeps its game on every platform.

mod hands;
mod lookout;
mod mind;
mod person;
mod reputation;
mod scatter;
mod steering;
mod wrong_turns;

pub use hands::{Hands, Turning};
pub use person::{PARAMETERS, Person, SPREADS, TRAITS, Traits};
pub use scatter::SIGMA;

use fearless_simd::Simd;

use self::mind::Mind;
use super::driver::Inlined;
use super::{Bot, BotKind};
use crate::game::engine::{Action, Tick, View};
use crate::game::rng::Stream;
use crate::game::simd::vectorized;

pub(super) const KIND: BotKind = BotKind {
    parameters: &PARAMETERS,
    ..BotKind::plain(
        NAME,
        "a population: each game draws a person, with their own pace, eyes and caution",
        |values| {
            Box::new(Inlined(People {
                values: values.try_into().expect("there is a value for each parameter"),
                ..People::default()
            }))
        },
    )
};

/// The bot's name.
pub const NAME: &str = "people";

#[derive(Default)]
struct People {
    values: [u64; PARAMETERS.len()],
    /// Who plays, in place of the person that a game draws.
    held: Option<Traits>,
    mind: Mind,
    hands: Hands,
    stream: Stream,
    /// When the person next makes up their mind, or presses the `chosen` key.
    due: Tick,
    chosen: Option<Action>,
}

impl People {
    #[inline(always)]
    fn decide<S: Simd>(&mut self, simd: S, view: &View) {
        match self.mind.decide(simd, view, self.hands.last_key(), &mut self.stream) {
            Some(meant) => {
                let turning = self.mind.turning(view, self.hands.last_key(), meant);
                let (key, at) = self.hands.reach_for(meant, turning, self.due, &mut self.stream);
                (self.chosen, self.due) = (Some(Action::Go(key)), at);
            }
            None => self.due = view.now() + self.hands.rest(&mut self.stream),
        }
    }
}

impl Bot for People {
    fn begin(&mut self, view: &View, mut stream: Stream) {
        let person = Person::new(&self.values, &self.held.unwrap_or(Traits::draw(&mut stream)));
        self.mind.begin(view, &person);
        self.hands = Hands::new(&person);
        (self.due, self.chosen) = (self.hands.first_pause(&mut stream), None);
        self.stream = stream;
    }

    fn hold_person(&mut self, stream: Option<Stream>) {
        self.held = stream.map(|mut stream| Traits::draw(&mut stream));
    }

    fn view_radius(&self) -> Option<u16> {
        None
    }

    #[inline]
    fn put_off(&mut self, view: &View) -> Tick {
        if view.now() >= self.due && self.chosen.is_none() {
            vectorized!(simd => self.decide(simd, view));
        }
        self.due.saturating_sub(view.now())
    }

    #[inline]
    fn act(&mut self, view: &View) -> Action {
        self.due = view.now() + self.hands.beat(&mut self.stream);
        self.chosen.take().expect("it acts only once it has chosen")
    }

    #[inline]
    fn rests_until(&self) -> Option<Tick> {
        Some(self.due)
    }
}
