//! The bot `people`: a population, from which each game draws one person.
//!
//! A person's [`Mind`] decides where to go, from what slow eyes show. The hands press the keys, late and not
//! always the right one. All of it is in whole numbers, so that a seed keeps its game on every platform.

mod hands;
mod mind;
mod person;
mod scatter;
mod steering;
mod wrong_turns;

pub use hands::{Hands, Turning};
pub use mind::Mind;
pub use person::{PARAMETERS, Person, SPREADS, TRAITS, Traits};
pub use scatter::SIGMA;

use super::{Bot, BotKind};
use crate::game::engine::{Action, Tick, View};
use crate::game::rng::Stream;

pub(super) const KIND: BotKind = BotKind {
    parameters: &PARAMETERS,
    ..BotKind::plain(
        NAME,
        "a population: each game draws a person, with their own pace, eyes and caution",
        |values| {
            Box::new(People {
                values: values.try_into().expect("there is a value for each parameter"),
                ..People::default()
            })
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
    /// The tick at which the engine will next ask. If that is too early, the view need show no NPCs.
    next_asked: Tick,
}

impl Bot for People {
    fn begin(&mut self, view: &View, mut stream: Stream) {
        let person = Person::new(&self.values, &self.held.unwrap_or(Traits::draw(&mut stream)));
        self.mind.begin(view, &person);
        self.hands = Hands::new(&person);
        (self.due, self.chosen, self.next_asked) = (self.hands.first_pause(&mut stream), None, view.now());
        self.stream = stream;
    }

    fn hold_person(&mut self, stream: Option<Stream>) {
        self.held = stream.map(|mut stream| Traits::draw(&mut stream));
    }

    fn view_radius(&self) -> Option<u16> {
        let decides = self.chosen.is_none() && self.next_asked >= self.due;
        decides.then(|| self.mind.view_radius())
    }

    #[inline]
    fn put_off(&mut self, view: &View) -> Tick {
        let now = view.now();
        if now >= self.due && self.chosen.is_none() {
            let meant = self.mind.decide(view, self.hands.last_key(), &mut self.stream);
            match meant {
                Some(meant) => {
                    let turning = self.mind.turning(view, self.hands.last_key(), meant);
                    let (key, at) = self.hands.reach_for(meant, turning, self.due, &mut self.stream);
                    (self.chosen, self.due) = (Some(Action::Go(key)), at);
                }
                None => self.due = now + self.hands.rest(&mut self.stream),
            }
        }
        self.next_asked = self.due.max(now);
        self.next_asked - now
    }

    #[inline]
    fn act(&mut self, view: &View) -> Action {
        self.due = view.now() + self.hands.beat(&mut self.stream);
        self.next_asked = view.now() + view.rules().step_ms;
        self.chosen.take().expect("it acts only once it has chosen")
    }
}
