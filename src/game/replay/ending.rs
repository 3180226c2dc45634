//! How a game's ending reads, on screens and pages alike.

use crate::game::engine::Outcome;

/// The title of a game's result.
pub const fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "Win: the goal is reached",
        Outcome::Loss => "Loss: no hearts left",
        Outcome::Timeout => "Timeout: no time left",
        Outcome::Error => "Error: the bot failed",
        Outcome::Abandoned => "Abandoned: the player left",
    }
}

/// What the player does at the end, as in "the player … at [3, 4]".
pub const fn last_deed(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "reaches the goal",
        Outcome::Loss => "loses",
        Outcome::Timeout => "runs out of time",
        Outcome::Error => "fails to move",
        Outcome::Abandoned => "leaves the game",
    }
}
