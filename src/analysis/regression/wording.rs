//! Events and endings in words.

use std::fmt;

use crate::game::engine::{Event, EventKind, Outcome, Tick};
use crate::text::counted;

/// An event as reports tell it, and as rule tests expect it.
pub(crate) struct InWords<'a>(pub &'a Event);

impl fmt::Display for InWords<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ms: ", self.0.t)?;
        match self.0.kind {
            EventKind::Move { to } => write!(f, "player moves to {to}"),
            EventKind::Bump { direction } => write!(f, "player bumps {}", direction.name()),
            EventKind::Wander { npc, to } => write!(f, "NPC {npc} wanders to {to}"),
            EventKind::Spot { npc } => write!(f, "NPC {npc} spots the player"),
            EventKind::Chase { npc, to } => write!(f, "NPC {npc} chases to {to}"),
            EventKind::Hit { hearts, .. } => write!(f, "hit, {} left", counted(hearts.into(), "heart")),
            EventKind::End { outcome, .. } => outcome.fmt(f),
        }
    }
}

/// How a game ended, in a few words.
pub(super) fn ending(outcome: Outcome, time_ms: Tick, hearts: u8) -> String {
    match outcome {
        Outcome::Loss => format!("loss at {time_ms} ms"),
        _ => format!("{outcome} at {time_ms} ms with {}", counted(hearts.into(), "heart")),
    }
}
