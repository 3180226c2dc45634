//! The bot that does nothing.

use super::{Bot, BotKind};
use crate::game::engine::{Action, View};

pub(super) const KIND: BotKind = BotKind::plain("idle", "always waits", |_| Box::new(Idle));

struct Idle;

impl Bot for Idle {
    fn view_radius(&self) -> Option<u16> {
        None
    }

    fn act(&mut self, _: &View) -> Action {
        Action::Wait
    }
}
