//! The kinds of a game's NPCs and their patrols, as `cast.js` reads them.

use serde::Serialize;

use super::packed::Packed;
use crate::game::board::{Board, Cell};
use crate::game::rules::Rules;
use crate::present::cast::{Look, Looks, Troop};

/// Once a cast's patrols have this many corners, the others show only their waypoints.
const MOST_CORNERS: usize = 50_000;

#[derive(Serialize)]
pub(super) struct CastData {
    troops: Vec<TroopData>,
    /// Each NPC's place in `troops`, and its sight.
    npcs: Packed<2>,
}

#[derive(Serialize)]
struct TroopData {
    name: &'static str,
    about: String,
    look: Option<Look>,
    /// Each one's corners, and its waypoints.
    patrols: Vec<[Packed<2>; 2]>,
}

impl CastData {
    /// About how many bytes it takes.
    pub fn bytes(rules: &Rules) -> u64 {
        let troops = Troop::all(rules);
        let waypoints = |troop: &Troop| troop.patrols().map(|each| each.waypoints().len()).sum::<usize>();
        let bytes = troops.iter().map(|troop| 130 + 2 * troop.npcs.len() + 20 * waypoints(troop));
        if rules.has_kinds() { bytes.sum::<usize>() as u64 } else { 0 }
    }

    /// A game without kinds has none. Patrols need the `board`.
    pub fn new(rules: &Rules, board: Option<&Board>, looks: &Looks) -> Option<Self> {
        let troops = rules.has_kinds().then(|| Troop::all(rules))?;
        let place = |kind| troops.partition_point(|troop| troop.kind < kind) as u64;
        let pack = |cells: &[Cell]| cells.iter().map(|at| [at.col.into(), at.row.into()]).collect();
        let mut corners_drawn = 0;
        let data = troops.iter().map(|troop| {
            let patrols = troop.patrols().map(|patrol| {
                let board = board.filter(|_| corners_drawn < MOST_CORNERS);
                let corners = board.map(|board| corners(&patrol.cells(board))).unwrap_or_default();
                corners_drawn += corners.len();
                [pack(&corners), pack(patrol.waypoints())]
            });
            let (name, about, look) = (troop.name(), troop.about(), looks.of(troop.kind));
            TroopData { name, about, look, patrols: patrols.collect() }
        });
        let npcs = rules.npcs().map(|npc| [place(npc.kind), npc.sight.into()]).collect();
        Some(Self { troops: data.collect(), npcs })
    }
}

/// A way without the cells through which it goes straight on.
fn corners(way: &[Cell]) -> Vec<Cell> {
    let turns = way.windows(3).filter(|three| three[0].apart(three[2]) < 2).map(|three| &three[1]);
    way.first().into_iter().chain(turns).chain(way.last()).copied().collect()
}

#[test]
fn corners_are_the_ends_the_bends_and_where_a_way_turns_back() {
    let cells = |cells: &[[u16; 2]]| Vec::from_iter(cells.iter().map(|&[col, row]| Cell::new(col, row)));
    let way = cells(&[[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [2, 1], [2, 0]]);
    assert_eq!(corners(&way), cells(&[[0, 0], [2, 0], [2, 2], [2, 0]]));
}
