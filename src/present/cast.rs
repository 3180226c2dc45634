//! How a game's NPCs are told apart: each kind's look, and what a legend says of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use crate::analysis::kinds::places_by_kind;
use crate::analysis::sorting::distinct;
use crate::formats::output::Picture;
use crate::game::board::{Board, Cell, Patrol};
use crate::game::rules::{KindKey, NpcKind, NpcRules, Rules, Settings};
use crate::text::grouped;

/// What a terminal puts on a cell of a patrol.
pub const PATROL_SIGN: char = '°';
/// What it puts on a waypoint.
pub const WAYPOINT_SIGN: char = '◊';
/// Letters that already mean something on a board in a terminal.
const TAKEN_LETTERS: &str = "CGNSXabcdeox";

/// How one kind is drawn.
#[derive(Clone, Copy, Serialize)]
pub struct Look {
    /// Its place among the kinds, by which a page or a screen chooses its shape and colour.
    pub place: usize,
    /// Its sign in a terminal, which it also wears on a page once the shapes have run out.
    pub letter: char,
}

/// The looks of all the kinds on one page or screen, in the order of the kinds.
#[derive(Clone, Default)]
pub struct Looks(Vec<(NpcKind, Look)>);

impl Looks {
    /// For the kinds that the `settings` name or the `rules` have. One without NPCs keeps its place, so that the
    /// others look the same at a difficulty that leaves it out.
    pub fn new(settings: &[&Settings], rules: &[&Rules]) -> Self {
        let settings =
            Vec::from_iter(settings.iter().copied().chain(rules.iter().map(|rules| rules.settings())));
        let named = settings.iter().flat_map(|settings| settings.kinds());
        let kinds = distinct(named.chain(rules.iter().flat_map(|rules| rules.kinds())));
        let grid_sign = |kind: NpcKind| {
            let sign = settings.iter().find_map(|settings| settings.get(kind.key(KindKey::Sign)));
            sign.map(ToString::to_string).unwrap_or_default()
        };
        let initial = |kind: NpcKind| String::from_iter(kind.name().chars().take(1));
        // Every kind has its first wish before any has its second.
        let wishes: [&dyn Fn(NpcKind) -> String; 4] =
            [&grid_sign, &|kind| initial(kind).to_ascii_uppercase(), &initial, &|kind| {
                kind.name().to_ascii_uppercase()
            }];
        let (mut taken, mut letters) = (TAKEN_LETTERS.to_owned(), vec![None; kinds.len()]);
        for wish in wishes {
            for (&kind, letter) in kinds.iter().zip(&mut letters).filter(|(_, letter)| letter.is_none()) {
                *letter = wish(kind).chars().find(|&c| c.is_ascii_alphabetic() && !taken.contains(c));
                taken.extend(*letter);
            }
        }
        // These Latin letters are all one column wide.
        let mut spare = ('A'..='z').chain('À'..='ſ').filter(|&c| c.is_alphabetic() && !taken.contains(c));
        let look = |(place, kind): (usize, NpcKind)| {
            let letter = letters[place].or_else(|| spare.next()).unwrap_or('?');
            (kind, Look { place, letter })
        };
        Self(kinds.into_iter().enumerate().map(look).collect())
    }

    /// For one game on its own.
    pub fn of_game(rules: &Rules) -> Self {
        Self::new(&[], &[rules])
    }

    /// A kind's look. An ordinary NPC has none.
    pub fn of(&self, kind: Option<NpcKind>) -> Option<Look> {
        let place = self.0.binary_search_by_key(&kind?, |&(kind, _)| kind).ok()?;
        Some(self.0[place].1)
    }

    /// The letter of an NPC of this kind.
    pub fn letter(&self, kind: Option<NpcKind>) -> char {
        self.of(kind).map_or('N', |look| look.letter)
    }
}

/// What a legend or a table calls a kind. "ordinary NPC" has a space, so no kind can have that name.
pub fn kind_name(kind: Option<NpcKind>) -> &'static str {
    kind.map_or("ordinary NPC", NpcKind::name)
}

/// An NPC's index, and its kind if it has one.
pub fn npc_name(npc: impl std::fmt::Display, kind: Option<NpcKind>) -> String {
    kind.map_or_else(|| npc.to_string(), |kind| format!("{npc} ({kind})"))
}

/// The NPCs of one kind, or the ordinary ones.
pub struct Troop<'a> {
    /// Their kind.
    pub kind: Option<NpcKind>,
    /// How each of them behaves.
    pub npcs: Vec<&'a NpcRules>,
    /// The time between each one's steps when it is not chasing: its period, or the mean of what that is drawn from.
    walk_ms: Vec<u64>,
}

impl<'a> Troop<'a> {
    /// Those that have NPCs: the ordinary ones, and then each kind.
    pub fn all(rules: &'a Rules) -> Vec<Self> {
        let troop = |(kind, npcs): (_, Vec<usize>)| Self {
            kind,
            npcs: npcs.iter().map(|&npc| rules.npc(npc)).collect(),
            walk_ms: npcs.iter().map(|&npc| rules.mean_period(npc)).collect(),
        };
        places_by_kind(rules.npcs().map(|npc| npc.kind)).into_iter().map(troop).collect()
    }

    /// The [name of its kind](kind_name).
    pub fn name(&self) -> &'static str {
        kind_name(self.kind)
    }

    /// How many they are, how far they see and how fast they go. Values that differ are given as a range.
    pub fn about(&self) -> String {
        let range = |values: Vec<u64>| {
            let [least, most] = [values.iter().min(), values.iter().max()].map(|end| *end.unwrap_or(&0));
            if least == most { grouped(least) } else { format!("{}–{}", grouped(least), grouped(most)) }
        };
        let sight = range(self.npcs.iter().map(|npc| npc.sight.into()).collect());
        let chase_ms = range(self.npcs.iter().map(|npc| npc.chase_ms).collect());
        let (count, walk_ms) = (grouped(self.npcs.len() as u64), range(self.walk_ms.clone()));
        format!("×{count}, sight {sight}, walk {walk_ms} ms, chase {chase_ms} ms")
    }

    /// Their patrols. One that several walk comes once.
    pub fn patrols(&self) -> impl Iterator<Item = &'a Patrol> {
        let mut known = BTreeSet::new();
        let all = self.npcs.iter().filter_map(|npc| npc.patrol.as_ref()).map(Arc::as_ref);
        all.filter(move |patrol| known.insert(patrol.waypoints()))
    }
}

/// Each cell of every patrol, with its sign in a terminal and the kind that walks there.
pub fn patrolled(rules: &Rules, board: &Board) -> BTreeMap<Cell, (char, Option<NpcKind>)> {
    let (mut cells, mut waypoints) = (BTreeMap::new(), Vec::new());
    for troop in Troop::all(rules) {
        for patrol in troop.patrols() {
            cells.extend(patrol.cells(board).into_iter().map(|cell| (cell, (PATROL_SIGN, troop.kind))));
            waypoints.extend(patrol.waypoints().iter().map(|&cell| (cell, (WAYPOINT_SIGN, troop.kind))));
        }
    }
    cells.extend(waypoints);
    cells
}

/// Marks the patrols in the `lines` of a picture: on bare floor, or else beside what a cell shows, if there is room.
pub fn draw_patrols(lines: &mut [Vec<char>], picture: &Picture, rules: &Rules, board: &Board) {
    for (cell, (sign, _)) in patrolled(rules, board) {
        let Some((x, y)) = picture.position(cell) else { continue };
        if let Some(free) = lines[y][x..x + 2].iter_mut().find(|shown| matches!(shown, '·' | ' ')) {
            *free = sign;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letters(settings: impl IntoIterator<Item = String>) -> String {
        let looks = Looks::new(&[&Settings::parse(settings).unwrap()], &[]);
        looks.0.iter().map(|(_, look)| look.letter).collect()
    }

    #[test]
    fn a_letter_is_the_kinds_sign_or_comes_from_its_name_and_means_nothing_else() {
        let counts = ["cat", "guard", "ogre", "owl", "猫"].map(|name| format!("npc.kind.{name}.count=1"));
        assert_eq!(letters(counts.clone()), "AgOWB");
        assert_eq!(letters(counts.into_iter().chain(["npc.kind.owl.sign=O".to_owned()])), "AgROB");
    }

    #[test]
    fn the_most_kinds_that_a_game_can_have_all_differ() {
        let letters = letters((0..100).map(|number| format!("npc.kind.k{number}.count=1")));
        let distinct = BTreeSet::from_iter(letters.chars().filter(|&c| !TAKEN_LETTERS.contains(c)));
        assert_eq!(distinct.len(), 100);
    }
}
