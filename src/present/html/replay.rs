//! The page of one game.

use askama::Template;
use serde::Serialize;

use super::boards::Boards;
use super::game::GameData;
use super::page::{self, Footer};
use crate::error::{Error, Result};
use crate::game::engine::Outcome;
use crate::game::replay::Recording;
use crate::present::cast::Looks;
use crate::text::{MIB, counted, seconds};

/// Browsers take seconds to open a page of this size.
const MOST_BYTES: u64 = 64 * MIB;

#[derive(Template)]
#[template(path = "present/html/templates/replay.html")]
struct ReplayPage<'a> {
    kind: &'static str,
    subject: String,
    answer: String,
    data: Data,
    script: String,
    footer: Footer<'a>,
}

#[derive(Serialize)]
struct Data {
    game: GameData,
    boards: Boards,
}

/// One offline page that plays a game. `title` says in a few parts which game it is, and `command` made it.
///
/// ```
/// use mazesim::{BotSpec, Scenario, game::replay::Recording, present::html};
///
/// let game = Recording::watch(&Scenario::load("maze")?.first_rules()?, &BotSpec::parse("astar")?, 7)?;
/// let page = html::replay_page(&game, &["maze".into(), "seed 7".into()], "mazesim replay maze --seed 7")?;
/// assert!(page.contains("A win in"));
/// # Ok::<(), mazesim::Error>(())
/// ```
pub fn replay_page(recording: &Recording, title: &[String], command: &str) -> Result<String> {
    let (rules, result) = (recording.rules(), recording.result());
    let mut boards = Boards::new(Looks::of_game(rules));
    let bytes = GameData::bytes(recording) + boards.bytes_to_add(rules);
    if bytes > MOST_BYTES {
        let cause = format!("the page would take {} MiB, and the limit is {}", bytes / MIB, MOST_BYTES / MIB);
        return Err(Error::input(cause).help("show less of the game with --set rules.time_limit_ms=TICKS"));
    }
    let time = seconds(result.time_ms);
    let page = ReplayPage {
        kind: "replay",
        subject: title.join(" · "),
        answer: match result.outcome {
            Outcome::Win => format!("A win in {time}, with {} left", counted(result.hearts.into(), "heart")),
            Outcome::Loss => format!("A loss after {time} and {}", counted(result.steps, "step")),
            Outcome::Timeout => format!("Out of time after {time}"),
            Outcome::Error => format!("The bot failed after {time}"),
            Outcome::Abandoned => format!("The player left after {time}"),
        },
        data: Data { game: GameData::new(recording, &mut boards), boards },
        script: page::script(&[include_str!("scripts/replay.js")]),
        footer: Footer::new(&[(String::new(), rules.settings().clone())], command),
    };
    Ok(page.to_string())
}
