//! Key logs: `player,trial,board,t_ms,key`.

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::Columns;
use crate::error::{Place, Result};
use crate::game::board::Direction;
use crate::game::engine::Tick;
use crate::text::whole_number;

/// A later time is a clock's, not a game's.
const LATEST_KEY_MS: Tick = 24 * 3_600_000;

/// One person's keys on one board.
pub struct Trial {
    /// Who played, if the log says.
    pub player: Option<String>,
    /// The level file, as the log names it.
    pub board: String,
    /// Where that file lies.
    pub path: PathBuf,
    /// In order of time, from the board's appearance.
    pub keys: Vec<(Tick, Direction)>,
    /// Its first row.
    pub place: Place,
}

impl Columns<'_> {
    /// The trials of a key log, whose rows may come in any order.
    pub fn trials(mut self) -> Result<Vec<Trial>> {
        let (trial, board, time, key) =
            (self.need("trial")?, self.need("board")?, self.need("t_ms")?, self.need("key")?);
        let player = self.find("player");
        let (mut trials, mut known, mut name) = (Vec::new(), FxHashMap::default(), String::new());
        while self.advance()? {
            let (player, board) = (player.map(|column| self.text(column)).transpose()?, self.text(board)?);
            name.clear();
            name.extend([player.unwrap_or(""), "\0", self.text(trial)?, "\0", board]);
            let index = known.get(&name).copied().unwrap_or_else(|| {
                let path = self.path.with_file_name("").join(board.replace('\\', "/"));
                let (player, place) = (player.map(str::to_owned), self.sheet.place());
                trials.push(Trial { player, board: board.to_owned(), path, keys: Vec::new(), place });
                *known.entry(name.clone()).or_insert(trials.len() - 1)
            });
            let t = milliseconds(self.text(time)?).ok_or_else(|| {
                self.refuse_cell(time, "write the milliseconds since the board appeared, such as 1145")
            })?;
            let way = direction(self.text(key)?)
                .ok_or_else(|| self.refuse_cell(key, "write U, R, D or L, or up, right, down or left"))?;
            trials[index].keys.push((t, way));
        }
        trials.iter_mut().for_each(|trial| trial.keys.sort_by_key(|&(t, _)| t));
        Ok(trials)
    }
}

fn milliseconds(text: &str) -> Option<Tick> {
    let with_fraction = || {
        let (whole, fraction) = text.rsplit_once(['.', ','])?;
        let (whole, is_digits) = (whole_number(whole)?, fraction.bytes().all(|byte| byte.is_ascii_digit()));
        // No key comes this early, so `1.145` is seconds or has a separator of thousands.
        (is_digits && (whole >= 100 || fraction.len() != 3))
            .then(|| whole.saturating_add(u64::from(fraction >= "5")))
    };
    text.parse().ok().or_else(|| whole_number(text)).or_else(with_fraction).filter(|&t| t <= LATEST_KEY_MS)
}

/// `U`, `up`, `ArrowUp` or `↑`. WASD is refused, because its `D` is right.
fn direction(text: &str) -> Option<Direction> {
    let word = text.get(..5).filter(|start| start.eq_ignore_ascii_case("arrow")).map_or(text, |_| &text[5..]);
    Direction::ALL.into_iter().find(|&way| {
        let spellings = [&way.name()[..1], way.name(), ["↑", "→", "↓", "←"][way as usize]];
        spellings.iter().any(|known| known.eq_ignore_ascii_case(word))
    })
}
