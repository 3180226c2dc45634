//! The shapes of kinds of NPC, which `tests/kinds_looks.rs` holds to those of the pages.

/// A triangle, a ghost, a cross, a star, an hourglass and a shield: each corner's x and y, in hundredths of a cell
/// from its middle.
pub(super) const KINDS: [&[i32]; 6] = [
    &[0, -48, 50, 42, -50, 42],
    &[-38, 46, -38, -6, -33, -25, -19, -39, 0, -44, 19, -39, 33, -25, 38, -6, 38, 46, 19, 26, 0, 46, -19, 26],
    &[
        -19, -47, 19, -47, 19, -19, 47, -19, 47, 19, 19, 19, 19, 47, -19, 47, -19, 19, -47, 19, -47, -19,
        -19, -19,
    ],
    &[0, -50, 17, -19, 50, -13, 27, 13, 32, 47, 0, 32, -32, 47, -27, 13, -50, -13, -17, -19],
    &[-45, -43, 45, -43, 17, 5, 45, 43, -45, 43, -17, 5],
    &[-41, -43, 41, -43, 41, 4, 0, 49, -41, 4],
];

/// The corners of the shape of the kind that has this place.
pub(super) fn corners(place: u8) -> &'static [[i32; 2]] {
    KINDS[usize::from(place) % KINDS.len()].as_chunks().0
}

/// Whether that shape covers a point: it does if a ray to the right crosses its edge an odd number of times.
pub(super) fn covers(place: u8, [x, y]: [i32; 2]) -> bool {
    let edges = corners(place).iter().zip(corners(place).iter().cycle().skip(1));
    let crosses = |&(&[ax, ay], &[bx, by]): &(&[i32; 2], &[i32; 2])| {
        (ay > y) != (by > y) && ((x - ax) * (by - ay) < (bx - ax) * (y - ay)) == (by > ay)
    };
    edges.filter(crosses).count() % 2 == 1
}
