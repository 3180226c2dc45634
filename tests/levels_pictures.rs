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
    Sandbox::new().write("a.png", labelled).refused("board a.png", &["no grid of cells fits", "crop it"]);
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
            sandbox.refused(&format!("board a.png {legend}"), &["no grid of cells fits"]);
        }
        sandbox.ok("board a.png --set board.signs.wall=black");
    }
}

#[test]
fn a_damaged_picture_is_refused() {
    Sandbox::new().write("a.png", &png(7, block)[..60]).refused("board a.png", &["a.png", "damaged"]);
}
