//! The file of `explain --target --out`: the level with the best edits.

use std::path::Path;

use super::mending::in_words;
use crate::analysis::explain::Explanation;
use crate::error::{Error, Result};
use crate::formats::level::Marks;
use crate::formats::output::OutputFile;
use crate::formats::scenario::{Difficulty, LayoutFile};
use crate::present::outputs::Outputs;
use crate::text::printable;

impl Explanation {
    /// The layout after the best remedy, as a scenario that needs no other file. There is none unless the target
    /// was met.
    pub fn mended_scenario(&self) -> Result<Option<String>> {
        let Some(mending) = self.mending.as_ref().filter(|mending| mending.is_met) else { return Ok(None) };
        let (best, (difficulty, _)) = (&mending.remedies[0], &self.plan.difficulties[0]);
        let layout = best.layout.clone().in_reading_order();
        let marks = Marks::of_layout(&layout, &self.levels[1]);
        let edits = if best.edits.is_empty() { "unedited".to_owned() } else { in_words(best) };
        let file = LayoutFile {
            board: &layout.board,
            marks: &if self.seed.is_some() { marks } else { marks.without_periods() },
            rules: &self.levels[1],
            about: &format!("{}: {edits}.", self.subject()),
            difficulty: &Difficulty {
                target_win_rate: Some(mending.target),
                ..Difficulty::new(&difficulty.name)
            },
            tuned_for: self.plan.bots.first(),
        };
        file.toml().map(Some)
    }
}

/// The file of `--out`, if one was asked for.
pub struct MendedFile(Option<OutputFile>);

impl MendedFile {
    /// Opens it before any game is played.
    pub fn open(outputs: &mut Outputs, path: Option<&Path>) -> Result<Self> {
        let is_scenario =
            |path: &Path| path.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("toml"));
        if let Some(path) = path.filter(|path| !is_scenario(path)) {
            let cause = format!("--out writes a scenario, which {} would not be read as", path.display());
            return Err(Error::input(cause).help("give it a name that ends in .toml"));
        }
        outputs.open("--out", path).map(Self)
    }

    /// The file if there is something to write, and what to say about it.
    pub fn fill(self, explanation: &Explanation) -> Result<(Vec<OutputFile>, Vec<String>)> {
        let Some(mut file) = self.0 else { return Ok(Default::default()) };
        let name = printable(&file.path().to_string_lossy()).into_owned();
        let Some(text) = explanation.mended_scenario()? else {
            return Ok((Vec::new(), vec![format!("Nothing was written to {name}.")]));
        };
        file.put(LayoutFile::moved_to(file.path(), &text)?)?;
        let remark = (!OutputFile::is_stdout(file.path())).then(|| format!("The level is in {name}."));
        Ok((vec![file], Vec::from_iter(remark)))
    }
}
