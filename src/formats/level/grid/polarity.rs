//! Whether a grid of two signs has them the other way round: 1 for floor, or white walls on black.

use crate::formats::level::area::{Area, Areas};
use crate::formats::level::draft::Draft;
use crate::game::board::{Cell, Sides};

/// Whether the walls look more like the way through a maze than the floor does.
pub(in super::super) fn looks_inverted(draft: &Draft) -> bool {
    let (width, height) = draft.size();
    let is_wall = |cell| draft.contains(cell) && !draft.is_floor(cell);
    let (edge, walls_on_edge) = (draft.edge().count(), draft.edge().filter(|&cell| is_wall(cell)).count());
    let has_frame_of_floor = walls_on_edge <= 2 && width.min(height) >= 5;
    let mut ends: Vec<Cell> = draft.marked_ends().collect();
    ends.sort_unstable();
    // Marks mostly settle it, since the wrong reading seldom has a way between them.
    if !ends.is_empty() && (!has_frame_of_floor || walls_on_edge > 0) {
        return false;
    }
    let is_wall_or_end = |cell| is_wall(cell) || ends.binary_search(&cell).is_ok();
    let mut inverted = areas(draft, is_wall_or_end);
    let way = match ends.first() {
        // The other reading must join all the marks: none may be left over for an area of its own.
        Some(&end) => inverted.around(end).filter(|_| ends.iter().all(|&end| inverted.around(end).is_none())),
        None => inverted.largest(),
    };
    let (cells, walls) = (u64::from(width) * u64::from(height), draft.wall_count());
    let Some(Area { cells: joined, first, last }) = way else { return false };
    let floor = cells - walls;
    let main_floor = areas(draft, |cell| draft.is_floor(cell)).largest().map_or(0, |area| area.cells);
    let (is_mostly_joined, has_pockets) = (3 * joined >= 2 * walls, main_floor < floor);
    if has_frame_of_floor {
        let inside = cells - edge as u64;
        // Two doors with a way between them would cut the frame in two.
        let has_doors = walls_on_edge < 2 || joined == walls || has_pockets;
        let is_crowded = ends.is_empty() && walls_on_edge == 0 && has_pockets && 2 * walls > inside;
        return (is_mostly_joined && has_doors && 10 * joined >= 3 * inside) || is_crowded;
    }
    // An open field read the wrong way round is mostly wall, and its obstacles are scraps of floor.
    let has_scraps = 5 * walls >= 3 * cells
        && 2 * joined >= 3 * main_floor
        && 4 * main_floor <= 3 * floor
        && (walls_on_edge + 2 < edge || main_floor <= 3);
    if has_scraps || !is_mostly_joined {
        return has_scraps;
    }
    let joins_corners = (first, last) == (Cell::new(0, 0), Cell::new(width - 1, height - 1));
    let is_walled = 4 * walls_on_edge >= 3 * edge;
    // Doors cut an outer wall into parts and join the floor. The walls of an inverted maze do the opposite.
    let has_false_doors = walls_on_edge + 2 <= edge && joined == walls && has_pockets;
    (joins_corners && (!is_walled || has_false_doors)) || 2 * main_floor < floor
}

/// The connected areas of the cells that pass a test.
fn areas(draft: &Draft, is_inside: impl Fn(Cell) -> bool) -> Areas<impl Fn(Cell) -> Option<Sides>> {
    let (width, height) = draft.size();
    Areas::new(width, height, move |cell| is_inside(cell).then_some(!Sides::NONE))
}
