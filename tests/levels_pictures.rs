//! PNG mazes, each compared with the same level as text.

mod support;

use support::Sandbox;

const BLOCKS: &str = "#S#####\n#...#.#\n###.#.#\n#.....#\n#.###.#\n#...#.#\n#####G#\n";
const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

/// A picture whose pixel at each place is what `colour` gives.
fn png(size: usize, colour: impl Fn(usize, usize) -> [u8; 4]) -> Vec<u8> {
    let pixels: Vec<u8> = (0..size * size).flat_map(|index| colour(index % size, index / size)).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size as u32, size as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

fn sign(col: usize, row: usize) -> u8 {
    BLOCKS.lines().nth(row).and_then(|line| line.as_bytes().get(col).copied()).unwrap_or(b'.')
}

fn block(col: usize, row: usize) -> [u8; 4] {
    if sign(col, row) == b'#' { BLACK } else { WHITE }
}

#[track_caller]
fn drawn(picture: Vec<u8>, options: &str) -> String {
    Sandbox::new().write("a.png", picture).ok(&format!("board a.png --out - --format text {options}"))
}

#[test]
fn blocks_are_read_at_any_scale_and_within_a_margin() {
    for size in [7, 14, 18, 70, 45, 100] {
        assert_eq!(drawn(png(size, |x, y| block(7 * x / size, 7 * y / size)), ""), BLOCKS, "{size} pixels");
    }
    for margin in [3, 4, 9] {
        let cell = |at: usize| at.wrapping_sub(margin) / 4;
        assert_eq!(
            drawn(png(28 + 2 * margin, |x, y| block(cell(x), cell(y))), ""),
            BLOCKS,
            "margin {margin}"
        );
    }
    let on_glass = png(7, |x, y| if block(x, y) == BLACK { [20, 20, 30, 255] } else { [0; 4] });
    assert_eq!(Sandbox::new().write("glass", on_glass).ok("board glass --out - --format text"), BLOCKS);
}

#[test]
fn lines_are_thin_walls() {
    let expected = "\
+---+---+---+
| S     |   |
+---+   +   +
|           |
+   +---+   +
|       | G |
+---+---+---+
";
    for (wall, pitch) in [(1, 5), (2, 16), (3, 10), (10, 25), (12, 27)] {
        let band = |at: usize| 2 * (at / pitch) + usize::from(at % pitch >= wall);
        assert_eq!(
            drawn(png(3 * pitch + wall, |x, y| block(band(x), band(y))), ""),
            expected,
            "{pitch} pixels"
        );
    }
}

#[test]
fn colours_are_signs() {
    let colour = |x: usize, y: usize| match sign(x / 3, y / 3) {
        b'G' => [0, 200, 0, 255],
        b'S' => [230, 20, 20, 255],
        _ => block(x / 3, y / 3),
    };
    Sandbox::new().write("a.png", png(21, colour)).refused("board a.png", &["`red` ×1", "`green` ×1"]);
    assert_eq!(drawn(png(21, colour), "--set board.signs.start=red --set board.signs.goal=green"), BLOCKS);
}

#[test]
fn white_walls_are_asked_about() {
    let negative = || png(14, |x, y| if block(x / 2, y / 2) == BLACK { WHITE } else { BLACK });
    Sandbox::new().write("a.png", negative()).refused("board a.png", &["board.signs.floor=black"]);
    assert_eq!(drawn(negative(), "--set board.signs.floor=black"), BLOCKS);
}

#[test]
fn a_drawing_that_fits_no_grid_is_refused() {
    let labelled = png(80, |x, y| if (x, y) == (77, 78) { BLACK } else { block(x / 10, y / 10) });
    Sandbox::new()
        .write("a.png", labelled)
        .refused("board a.png", &["no grid of cells clearly fits", "crop it"]);
}

/// The maze in lines of 2 pixels and cells of 14, within a margin.
fn line_drawing(margin: usize, x: usize, y: usize) -> [u8; 4] {
    let band = |at: usize| at.checked_sub(margin).map_or(99, |at| 2 * (at / 16) + usize::from(at % 16 >= 2));
    block(band(x), band(y))
}

#[test]
fn white_lines_on_black_are_asked_about() {
    let expected = drawn(png(50, |x, y| line_drawing(0, x, y)), "");
    for margin in [0, 10, 16] {
        let size = 50 + 2 * margin;
        assert_eq!(drawn(png(size, |x, y| line_drawing(margin, x, y)), ""), expected);
        let negative = || png(size, |x, y| if line_drawing(margin, x, y) == BLACK { WHITE } else { BLACK });
        Sandbox::new().write("a.png", negative()).refused("board a.png", &["--set board.signs.floor=black"]);
        assert_eq!(drawn(negative(), "--set board.signs.floor=black"), expected);
    }
}

#[test]
fn a_smoothed_line_is_a_wall_whichever_of_its_pixels_is_dark() {
    let is_faint = |at: usize| at % 16 == 1;
    let smoothed = png(50, |x, y| match line_drawing(0, x, y) {
        BLACK if is_faint(x) != is_faint(y) && (x % 16).max(y % 16) > 1 => [150, 150, 150, 255],
        colour => colour,
    });
    assert_eq!(drawn(smoothed, ""), drawn(png(50, |x, y| line_drawing(0, x, y)), ""));
}

#[test]
fn a_title_or_grid_lines_never_make_a_cell_of_each_pixel() {
    let is_title =
        |x: usize, y: usize| (20..60).contains(&x) && (2..10).contains(&y) && (x + y).is_multiple_of(2);
    let titled = png(90, |x, y| if is_title(x, y) { BLACK } else { line_drawing(20, x, y) });
    let is_rule = |at: usize| at.is_multiple_of(10);
    let ruled =
        png(70, |x, y| if is_rule(x) || is_rule(y) { [180, 180, 180, 255] } else { block(x / 10, y / 10) });
    for picture in [titled, ruled] {
        let sandbox = Sandbox::new();
        sandbox.write("a.png", picture);
        for legend in ["", "--set board.signs.wall=black --set board.signs.floor=white,grey"] {
            sandbox.refused(&format!("board a.png {legend}"), &["no grid of cells clearly fits"]);
        }
        sandbox.refused("board a.png --set board.signs.wall=black", &["no grid of cells"]);
    }
}

/// Five cells a side, or eleven blocks.
const MAZE: &str = "\
#S#########
#...#.....#
###.#.###.#
#...#.#...#
#.###.#.###
#.#...#...#
#.#.#####.#
#.#.#...#.#
#.###.#.#.#
#.....#...#
#########G#
";

fn is_wall(col: usize, row: usize) -> bool {
    MAZE.as_bytes()[12 * row + col] == b'#'
}

fn grey(darkness: usize) -> [u8; 4] {
    let light = 255 - darkness as u8;
    [light, light, light, 255]
}

/// The maze in lines and cells of these widths, with each square of `shrink` pixels averaged into one.
fn lined(wall: usize, cell: usize, shrink: usize) -> Vec<u8> {
    let (pitch, size) = (wall + cell, 6 * wall + 5 * cell);
    let band = |at: usize| 2 * (at / pitch) + usize::from(at % pitch >= wall);
    png(size.div_ceil(shrink), |x, y| {
        let square =
            (0..shrink * shrink).map(|part| (x * shrink + part % shrink, y * shrink + part / shrink));
        let walls = square.filter(|&(x, y)| x.max(y) < size && is_wall(band(x), band(y))).count();
        grey(255 * walls / (shrink * shrink))
    })
}

#[test]
fn under_two_pixels_a_cell_are_asked_about() {
    for size in 12..22 {
        let picture = || png(size, |x, y| grey(255 * usize::from(is_wall(11 * x / size, 11 * y / size))));
        let remedy = "--set board.width=11 --set board.height=11";
        Sandbox::new().write("a.png", picture()).refused("board a.png", &["several grids", remedy]);
        assert_eq!(drawn(picture(), remedy), MAZE, "{size} pixels");
    }
}

#[test]
fn small_cells_that_begin_within_a_pixel_are_asked_about() {
    for (hundredths, offset) in [(165, 30), (180, 25), (187, 70)] {
        let cell =
            |at: usize| Some((100 * at + offset).checked_sub(500)? / hundredths).filter(|&cell| cell < 11);
        let is_dark = |x, y| cell(x).zip(cell(y)).is_some_and(|(col, row)| is_wall(col, row));
        let picture = || png(32, |x, y| grey(255 * usize::from(is_dark(x, y))));
        let remedy = "--set board.width=11 --set board.height=11";
        Sandbox::new().write("a.png", picture()).refused("board a.png", &[remedy]);
        assert_eq!(drawn(picture(), remedy), MAZE, "{hundredths}");
    }
}

#[test]
fn walls_may_be_wider_than_corridors() {
    let expected = drawn(lined(2, 14, 1), "");
    for (wall, cell) in [(9, 7), (12, 5), (4, 6)] {
        assert_eq!(drawn(lined(wall, cell, 1), "--set board.signs.wall=black"), expected, "{wall}, {cell}");
    }
}

#[test]
fn corridors_twice_or_half_as_wide_as_walls_are_asked_about() {
    let expected = drawn(lined(2, 14, 1), "");
    for (wall, cell, blocks) in [(10, 5, 17), (5, 10, 16)] {
        let sandbox = Sandbox::new();
        let (lines, fine) =
            ("--set board.width=5 --set board.height=5", format!("--set board.width={blocks}"));
        let walls = "--set board.signs.wall=black";
        sandbox
            .write("a.png", lined(wall, cell, 1))
            .refused(&format!("board a.png {walls}"), &[lines, &fine]);
        assert_eq!(drawn(lined(wall, cell, 1), &format!("{walls} {lines}")), expected);
        assert_eq!(drawn(lined(wall, cell, 1), &format!("{walls} {fine}")).lines().count(), blocks);
    }
}

#[test]
fn each_difficulty_reads_the_picture_at_its_own_size() {
    let sandbox = Sandbox::new();
    let table = "board.file = 'a.png'\nboard.signs.wall = 'black'\n\
        difficulty.lines = { board.width = 5 }\ndifficulty.blocks = { board.width = 16 }";
    sandbox.write("a.png", lined(5, 10, 1)).write("a.toml", table);
    let scenario = mazesim::Scenario::load(sandbox.path("a.toml")).unwrap();
    let widths = scenario.difficulties().iter().map(|row| scenario.rules(row).unwrap().width);
    assert_eq!(Vec::from_iter(widths), [5, 16]);
}

#[test]
fn a_golden_file_keeps_the_size_that_chose_a_grid() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", lined(5, 10, 1));
    sandbox.ok("record a.png --set board.width=5 --games 2 --out a.golden");
    sandbox.ok("check a.golden");
}

#[test]
fn lines_under_a_pixel_wide_are_walls() {
    let expected = drawn(lined(2, 14, 1), "");
    for (wall, cell, shrink) in [(1, 18, 2), (1, 24, 3), (2, 21, 3), (1, 40, 4), (3, 34, 5)] {
        assert_eq!(drawn(lined(wall, cell, shrink), ""), expected, "{wall}, {cell}, {shrink}");
    }
}

#[test]
fn a_line_that_scaling_has_lost_is_refused() {
    let band = |at: usize| 2 * (at / 9) + usize::from(!at.is_multiple_of(9));
    let lost = png(45, |x, y| {
        grey(255 * usize::from(is_wall(band(x + usize::from(x >= 18)), band(y + usize::from(y >= 27)))))
    });
    Sandbox::new().write("a.png", lost).refused("board a.png", &["no grid of cells"]);
}

#[test]
fn blocks_may_be_smoothed_or_coloured() {
    assert_eq!(drawn(lined(20, 20, 3), ""), MAZE);
    let blue = || png(55, |x, y| if is_wall(x / 5, y / 5) { [0, 0, 200, 255] } else { WHITE });
    Sandbox::new().write("a.png", blue()).refused("board a.png", &["`blue` ×"]);
    assert_eq!(drawn(blue(), "--set board.signs.wall=blue"), MAZE);
}

#[test]
fn a_damaged_picture_is_refused() {
    Sandbox::new().write("a.png", &png(7, block)[..60]).refused("board a.png", &["a.png", "damaged"]);
}
