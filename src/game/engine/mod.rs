//! The one engine. Runs, traces, planners and replays all play on [`Game`].

mod chases;
mod contact;
mod dictation;
mod event;
mod game;
mod journal;
pub(crate) mod lanes;
mod layout;
mod npc;
mod npcs;
mod observer;
mod setup;
mod squad;
mod view;

pub use chases::ChaseView;
pub(crate) use event::Choice;
pub use event::{Action, Detail, Event, EventKind, GameResult, Outcome, Tick};
pub use game::Game;
pub use layout::{Layout, LayoutNpc};
pub use observer::Observer;
pub use view::{EVERYWHERE, NpcView, View};
