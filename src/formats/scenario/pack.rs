//! A pack of boards, read as one scenario with a difficulty for each board.

use std::path::{Path, PathBuf};

use super::{Difficulty, Scenario};
use crate::error::{Error, Place, Result};
use crate::formats::sheet::Sheet;

/// The file that lists a pack's boards.
pub const PACK_INDEX: &str = "pack.csv";

/// The index of the pack that a path names, by its folder or by that file itself.
pub(super) fn index_of(path: &Path) -> Option<PathBuf> {
    let index = if path.ends_with(PACK_INDEX) { path.to_owned() } else { path.join(PACK_INDEX) };
    index.is_file().then_some(index)
}

impl Scenario {
    /// How far from its target a win rate may be, unless the user says.
    pub const TOLERANCE: f64 = 0.01;
    /// The same for a pack, whose boards were picked and not tuned.
    pub const PACK_TOLERANCE: f64 = 0.03;

    /// Which of those two holds for its targets.
    pub fn usual_tolerance(&self) -> f64 {
        if self.is_pack() { Self::PACK_TOLERANCE } else { Self::TOLERANCE }
    }

    /// Each board is read from its own file, so that an edit there counts.
    pub(super) fn load_pack(index: &Path) -> Result<Self> {
        let refuse = |cause: &str, place: Place| {
            Error::input(cause)
                .at(place)
                .help("a pack's column `file` names one scenario a row, as `seeds --pick` writes it")
        };
        let whole = || Place::new(index.display());
        let mut sheet =
            Sheet::open(index, "file")?.ok_or_else(|| refuse("there is no column `file`", whole()))?;
        let column = sheet.columns().iter().position(|name| name == "file").expect("the header has it");
        let folder = index.parent().expect("a file lies in a folder");
        let absolute = std::path::absolute(index).unwrap_or_default();
        let name = absolute.parent().and_then(Path::file_name).unwrap_or("pack".as_ref());
        let mut pack = Self::from_toml(&name.to_string_lossy(), "")?;
        pack.difficulties.clear();
        while sheet.advance()? {
            let file = folder.join(sheet.cells().get(column).map_or("", |cell| cell.trim()));
            if index_of(&file).is_some() || file.is_dir() {
                return Err(refuse("this row names no board", sheet.place()));
            }
            if pack.difficulties.len() == Self::MAX_DIFFICULTIES {
                return Err(refuse(
                    &format!("a pack has at most {} boards", Self::MAX_DIFFICULTIES),
                    sheet.place(),
                ));
            }
            // The folder keeps a board's name from being taken for a bundled scenario's.
            let board = Self::load(if folder == "" { Path::new(".").join(&file) } else { file.clone() });
            let board = board.map_err(|error| error.at(sheet.place()))?;
            if pack.difficulty(&board.name).is_ok() {
                return Err(refuse(&format!("two boards are named `{}`", board.name), sheet.place()));
            }
            let row = &board.difficulties[0];
            pack.difficulties.push(Difficulty {
                name: board.name.clone(),
                settings: board.settings(row),
                ..row.clone()
            });
            pack.tuned_for = pack.tuned_for.or(board.tuned_for);
            pack.boards.push(file);
        }
        if pack.boards.is_empty() {
            return Err(refuse("the pack has no boards", whole()));
        }
        Ok(Self { path: Some(index.to_owned()), ..pack })
    }

    /// Whether it was read from a pack, so that each difficulty is one board.
    pub fn is_pack(&self) -> bool {
        !self.boards.is_empty()
    }
}
