//! The random walker.

use super::{Bot, BotKind};
use crate::game::board::Sides;
use crate::game::engine::{Action, View};
use crate::game::rng::Stream;

pub(super) const KIND: BotKind =
    BotKind::plain("random", "takes a uniformly drawn open side", |_| Box::<Random>::default());

#[derive(Default)]
struct Random(Stream);

impl Bot for Random {
    fn begin(&mut self, _: &View, stream: Stream) {
        self.0 = stream;
    }

    fn view_radius(&self) -> Option<u16> {
        None
    }

    fn act(&mut self, view: &View) -> Action {
        let open = view.open_sides();
        (open != Sides::NONE).then(|| open.pick(self.0.below(12))).into()
    }
}
