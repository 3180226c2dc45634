//! What is said about a result, in no particular format.

use super::cast::Looks;
use super::exhibit::Gallery;
use super::table::{Cell, Table};
use crate::analysis::balance::Sweep;
use crate::analysis::closeup::Closeups;
use crate::analysis::context::Completion;
use crate::analysis::seeds::Seeds;
use crate::game::rules::Settings;

/// The result of an analysis, as the files that its command writes.
pub trait Present {
    /// What people read.
    #[doc(hidden)]
    fn document(&self) -> Document<'_>;

    /// The table of `--summary`.
    #[doc(hidden)]
    fn summary(&self) -> Table;

    /// The table that Python returns.
    #[doc(hidden)]
    fn data(&self) -> Table {
        self.summary()
    }

    /// The file of `--summary`.
    fn csv(&self) -> String {
        self.summary().csv()
    }

    /// The page of `--html`. It has a closer look if that was gathered: see [`Context`](crate::analyses::Context).
    fn html(&self) -> String {
        self.document().html("")
    }
}

/// The answer, its evidence, and how it was made. Parts that are left empty do not show. All text stays text.
#[derive(Default)]
pub struct Document<'a> {
    /// The subcommand.
    pub(crate) kind: &'static str,
    /// The scenario and the seeds.
    pub(crate) subject: String,
    /// What was found, in a sentence without its full stop.
    pub answer: String,
    /// The sentences that follow it.
    pub remarks: Vec<String>,
    /// What went wrong while the games were played. The command prints these on standard error.
    pub warnings: Vec<String>,
    /// Problems, each as its cause and then its remedies.
    pub advice: Vec<Vec<String>>,
    /// The main figures, which a page repeats above the tables.
    pub(crate) cards: Vec<Card>,
    /// A grid to draw as curves and heat maps.
    pub(crate) sweep: Option<&'a Sweep>,
    /// Ratings to draw as a histogram, with pictures of some layouts.
    pub(crate) layouts: Option<&'a Seeds>,
    /// Boards with things marked on them.
    pub(crate) galleries: Vec<Gallery<'a>>,
    pub(crate) tables: Vec<Table>,
    /// Evidence whose lines must stay as they are, such as a drawn board.
    pub(crate) listings: Vec<Listing>,
    /// Charts and games, which only a page can show.
    pub(crate) closeups: Option<&'a Closeups>,
    /// Each rule set's name and settings, for a page's footer.
    pub(crate) settings: Vec<(String, Settings)>,
    /// The games and the time that it took. A page leaves this out, so that it is the same on every run.
    pub effort: String,
    /// How the analysis ended.
    pub completion: Completion,
}

impl Document<'_> {
    /// One look for each kind of NPC, in all its boards and games.
    pub(super) fn looks(&self) -> Looks {
        let exhibits = self.galleries.iter().flat_map(|gallery| &gallery.exhibits).map(|each| each.rules);
        let groups = self.closeups.iter().flat_map(|closeups| &closeups.groups);
        let rules = exhibits.chain(groups.map(|group| &*group.job.rules));
        Looks::new(
            &Vec::from_iter(self.settings.iter().map(|(_, settings)| settings)),
            &Vec::from_iter(rules),
        )
    }
}

/// Sentences under a title, and then lines in a font of fixed width.
pub(crate) struct Listing {
    pub title: String,
    pub sentences: Vec<String>,
    pub lines: Vec<String>,
}

/// One main figure.
pub(crate) struct Card {
    pub label: String,
    pub figure: Cell,
    /// A line under the figure.
    pub detail: String,
    /// Whether it is as it should be, where that can be said.
    pub is_good: Option<bool>,
}
