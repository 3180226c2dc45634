//! A session's games as a file of traces. People's games cannot be played again, so a file is added to, never replaced.

use std::path::Path;

use mazesim::Result;
use mazesim::formats::output::OutputFile;
use mazesim::formats::trace::TraceReader;
use mazesim::text::{self, MIB, counted, printable};

use super::round::Round;

fn earlier_games(path: &Path) -> Result<String> {
    if OutputFile::is_stdout(path) || !path.is_file() {
        return Ok(String::new());
    }
    let text = text::read(path, 1024 * MIB)?;
    Ok(if text.trim().is_empty() { String::new() } else { text.trim_end().to_owned() + "\n" })
}

/// Refuses a file that holds anything but whole games.
pub fn check_earlier_games(path: &Path) -> Result<()> {
    let text = earlier_games(path)?;
    let mut reader = TraceReader::new(text.as_bytes(), &path.to_string_lossy());
    let remedy = "--trace adds games to a file of traces; name one, or a new file";
    while !text.is_empty() && reader.next_game().map_err(|error| error.help(remedy))?.is_some() {}
    Ok(())
}

/// Adds the rounds that the player moved in, and says so.
pub fn add(mut file: OutputFile, rounds: &[Round], player: Option<&str>) -> Result<String> {
    let played: Vec<&Round> = rounds.iter().filter(|round| round.was_played).collect();
    let name = printable(&file.path().to_string_lossy()).into_owned();
    if !played.is_empty() {
        file.put(earlier_games(file.path())?)?;
        file.write_with(|out| played.iter().try_for_each(|round| round.write_trace(out, player)))?;
        file.commit()?;
    }
    Ok(format!("Added {} to {name}.", counted(played.len() as u64, "game")))
}
