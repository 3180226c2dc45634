//! What a game must be to be shown. Whether it kept the rules is a question for `verify`.

use super::damaged;
use crate::error::Result;
use crate::game::engine::{Event, EventKind};
use crate::game::replay::Recording;

/// Refuses an event that does not fit the game so far.
pub(super) fn check_showable(game: &Recording, &Event { t, ref kind }: &Event) -> Result<()> {
    let (limit, now) = (game.rules().time_limit_ms, game.at(t));
    Err(damaged(match *kind {
        _ if t > limit => format!("tick {t} is past the time limit of {limit}"),
        EventKind::Move { to } | EventKind::Wander { to, .. } | EventKind::Chase { to, .. }
            if game.board().is_blocked(to) =>
        {
            format!("{to} is blocked or off the board")
        }
        EventKind::Hit { hearts, .. } if hearts >= now.hearts() => {
            format!("a hit leaves {hearts} hearts of {}", now.hearts())
        }
        EventKind::End { steps, hearts, chases, .. }
            if (steps, hearts, chases) != (now.steps(), now.hearts(), now.spots()) =>
        {
            "lines are missing or repeated: the end's steps, chases and hearts do not match the events"
                .to_owned()
        }
        _ => return Ok(()),
    }))
}
