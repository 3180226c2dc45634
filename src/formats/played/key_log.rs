//! Key logs: `player,trial,board,t_ms,key`.

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::Columns;
use crate::error::{Error, Place, Result};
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
        let mut order = RowOrder::default();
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
            order.add(index, t, || self.sheet.place());
        }
        refuse_mistyped_names(&trials, order)?;
        trials.iter_mut().for_each(|trial| trial.keys.sort_by_key(|&(t, _)| t));
        Ok(trials)
    }
}

/// Watches for rows that interrupt another trial while its clock runs on.
#[derive(Default)]
struct RowOrder {
    rows: usize,
    /// The trial and the time of the last row.
    last: Option<(usize, Tick)>,
    /// The trial before that one, if the clock has not gone back since, and the place where it stopped.
    interrupted: Option<(usize, Place)>,
    changes: usize,
    first_interruption: Option<Place>,
}

impl RowOrder {
    fn add(&mut self, trial: usize, t: Tick, place: impl FnOnce() -> Place) {
        self.rows += 1;
        let Some((last_trial, last_t)) = self.last.replace((trial, t)) else { return };
        self.changes += usize::from(trial != last_trial);
        if t < last_t {
            self.interrupted = None;
        } else if trial != last_trial {
            let resumed =
                self.interrupted.replace((last_trial, place())).filter(|&(earlier, _)| earlier == trial);
            self.first_interruption = self.first_interruption.take().or(resumed.map(|(_, place)| place));
        }
    }
}

/// A slip in `player`, `trial` or `board` takes keys from their trial, which would then count as given up.
fn refuse_mistyped_names(trials: &[Trial], order: RowOrder) -> Result<()> {
    let remedy = "if its `player`, `trial` or `board` is mistyped, correct that";
    // In a log that is shuffled or sorted by time, trials interrupt each other all the time.
    let is_grouped = order.changes < trials.len() + 2 + order.rows / 20;
    if let Some(place) = order.first_interruption.filter(|_| is_grouped) {
        return Err(Error::input("this row stands in the middle of another trial, and fits its times")
            .at(place)
            .help(format!("{remedy}; if not, move it to its own trial's rows")));
    }
    match trials.iter().find(|trial| trial.keys.len() == 1) {
        Some(lone) if trials.iter().any(|trial| trial.keys.len() > 1) => {
            Err(Error::input("this key is the only one of its trial")
                .at(lone.place.clone())
                .help(format!("{remedy}; if not, delete the row")))
        }
        _ => Ok(()),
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
