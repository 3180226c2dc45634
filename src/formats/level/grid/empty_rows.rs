//! Empty rows that a reader left out of a grid, but that may have meant something.

use crate::error::Result;
use crate::formats::level::draft::{Draft, Role};
use crate::formats::level::source::{Source, is_blank};
use crate::game::board::Cell;

/// Refuses empty lines that may part several grids. If a start is marked, a second grid shows by having another.
pub(super) fn check_between(
    source: &Source,
    rows: &[&str],
    is_empty: &dyn Fn(&str) -> bool,
    draft: &Draft,
) -> Result<()> {
    let ([first, .., last], false) = (rows, draft.has(Role::Start)) else { return Ok(()) };
    let span = source.offset_of(first)..=source.offset_of(last);
    let lines: Vec<&str> = source.lines().filter(|line| span.contains(&source.offset_of(line))).collect();
    let heights = || lines.split(|line| is_empty(line)).map(<[_]>::len).filter(|&height| height > 0);
    let are_left_out = heights().sum::<usize>() == usize::from(draft.size().1);
    match lines.iter().find(|line| is_empty(line)) {
        Some(gap) if are_left_out && heights().all(|height| height > 1) => Err(source
            .fault_in(gap, "this empty line may part two levels")
            .help("give each level its own file; if they are one, delete the line")),
        _ => Ok(()),
    }
}

/// Where empty cells are floor, refuses a row of them above or below the grid, unless a wall shuts it off.
pub(super) fn check_around(
    source: &Source,
    rows: &[&str],
    is_empty: &dyn Fn(&str) -> bool,
    draft: &Draft,
) -> Result<()> {
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return Ok(()) };
    let (width, height) = draft.size();
    let above = source.lines().take_while(|line| source.offset_of(line) < source.offset_of(first));
    let below = source.lines().skip_while(|line| source.offset_of(line) <= source.offset_of(last));
    for (lines, edge) in [(above.collect::<Vec<_>>(), 0), (below.collect(), height - 1)] {
        // Beside a title or a note, an empty row only sets that apart.
        if lines.iter().all(|line| is_empty(line))
            && let Some(line) = lines.iter().find(|line| !is_blank(line))
            && (0..width).any(|col| draft.is_floor(Cell::new(col, edge)))
        {
            return Err(source
                .fault_in(line, "this row of empty cells may be floor, or no row")
                .help("write a sign for floor in it, such as a dot or 0, or delete it"));
        }
    }
    Ok(())
}
