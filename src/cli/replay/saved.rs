//! Choosing a game in a trace file.

use std::num::NonZeroU64;
use std::path::Path;

use mazesim::formats::trace::TraceReader;
use mazesim::game::replay::Recording;
use mazesim::present::outputs::Outputs;
use mazesim::text::{counted, printable};
use mazesim::{Error, Result};

use super::summary;
use crate::cli::progress::spin;
use crate::cli::remark;

/// The game with this number, or else the first, and its title.
pub fn open(path: &Path, number: Option<NonZeroU64>) -> Result<(Recording, Vec<String>)> {
    let (mut reader, wanted) = (TraceReader::open(path)?, number.map_or(1, NonZeroU64::get));
    let missing = |games| {
        let cause = format!("there is no game {wanted}: {} holds {}", name(path), counted(games, "game"));
        Error::input(cause).help("--list shows the games with their numbers")
    };
    let game = spin("reading the trace", || {
        for passed in 0..wanted - 1 {
            reader.next_game()?.ok_or_else(|| missing(passed))?;
        }
        reader.next().ok_or_else(|| missing(wanted - 1))?
    })?;
    let has_more = number.is_none() && reader.next_game()?.is_some();
    if has_more {
        remark("note: this is the first of several games; --list shows them all, and --game N opens one");
    }
    let place = (has_more || number.is_some()).then(|| format!("game {wanted}"));
    let title = [name(path)].into_iter().chain(place).chain(labels(&game)).collect();
    Ok((game, title))
}

/// Prints a line for each game.
pub fn list(path: &Path, outputs: &Outputs) -> Result<()> {
    (1..).zip(TraceReader::open(path)?).try_for_each(|(number, game): (u64, _)| {
        let game = game?;
        outputs.say(format_args!(
            "game {number}, {}: {}",
            printable(&labels(&game).join(", ")),
            summary(game.result())
        ))
    })
}

fn name(path: &Path) -> String {
    if path == "-" {
        "standard input".to_owned()
    } else {
        path.file_name().unwrap_or_default().display().to_string()
    }
}

fn labels(game: &Recording) -> Vec<String> {
    let difficulty = game.difficulty().map(|name| format!("difficulty {name}"));
    let player = game.start().player.as_ref().map(|name| format!("player {name}"));
    let reroll = (game.start().reroll > 0).then(|| format!("reroll {}", game.start().reroll));
    [format!("seed {}", game.seed())].into_iter().chain(reroll).chain(difficulty).chain(player).collect()
}
