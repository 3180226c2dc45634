//! People's games, summed by difficulty and person.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::figures::{FIGURES, Ratio, Sums, WINS};
use crate::game::rules::Rules;

/// How much a file tells of its games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shows {
    Everything,
    /// The player's keys, among NPCs whose moves are unknown.
    Keys,
    Outcome,
}

/// Games under the same settings.
#[derive(Debug)]
pub(super) struct Group {
    pub name: String,
    pub rules: Vec<Arc<Rules>>,
    pub shows: Shows,
    /// Which figure is its win rate.
    pub win_rate: usize,
}

impl Group {
    /// What the files would have told of a game with these figures.
    pub fn tells(&self, mut game: Sums) -> Sums {
        for (ratio, figure) in game.0[..WINS].iter_mut().zip(&FIGURES) {
            if self.shows == Shows::Outcome || (self.shows == Shows::Keys && figure.needs_npcs) {
                *ratio = Ratio::default();
            }
        }
        game.0.swap(WINS, self.win_rate);
        game
    }
}

/// Which games a sum is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Part {
    pub person: usize,
    pub group: usize,
    /// Games go to two halves in turn, so that one can be left out.
    pub half: usize,
}

/// People's games, ready for a [`Fit`](super::Fit).
#[derive(Debug, Default)]
pub struct Evidence {
    pub(super) groups: Vec<Group>,
    pub(super) people: Vec<String>,
    pub(super) parts: BTreeMap<Part, Sums>,
    /// The games that were left unfinished. They count as lost.
    pub abandoned: u64,
    /// The games that came a second time, as when a tester sends a file again. They count once.
    pub repeated: u64,
    /// Whether some results do not say who played.
    pub has_unnamed: bool,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    /// The times between keys, and how many of them `player.step_ms` held back.
    pub(super) clamped: Ratio,
    /// The sum of the squares of the games' paces, on that figure's scale.
    pub(super) pace_squares: f64,
}

impl Evidence {
    /// The rules that the model will play, by the names of their games.
    #[doc(hidden)]
    pub fn rule_sets(&self) -> Vec<(String, Arc<Rules>)> {
        self.groups.iter().map(|group| (group.name.clone(), group.rules[0].clone())).collect()
    }

    /// The sums of the chosen games, for each group.
    pub(super) fn sums(&self, is_chosen: impl Fn(Part) -> bool) -> Vec<Sums> {
        let mut sums = vec![Sums::default(); self.groups.len()];
        self.parts
            .iter()
            .filter(|(part, _)| is_chosen(**part))
            .for_each(|(part, games)| sums[part.group].add(games, 1.0));
        sums
    }

    /// Whether `player.step_ms` held most keys back.
    pub(super) fn is_clamped(&self) -> bool {
        self.clamped.value().is_some_and(|share| share > 0.5)
    }

    /// Whether the files tell only who won.
    pub(super) fn is_bare(&self) -> bool {
        self.groups.iter().all(|group| group.shows == Shows::Outcome)
    }

    /// Whether any game had NPCs.
    pub fn has_npcs(&self) -> bool {
        self.groups.iter().any(|group| group.rules[0].npc_total() > 0)
    }
}
