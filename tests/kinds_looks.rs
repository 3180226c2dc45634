//! A kind of NPC has the same shape and colour in an image file as on a page.

use mazesim::formats::output::image::{Image, Mark};
use mazesim::{Board, Cell};

const SCRIPT: &str = include_str!("../src/present/html/scripts/looks.js");
const STYLES: &str = include_str!("../src/present/html/styles/page.css");

fn between<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
    let (_, rest) = text.split_once(before).unwrap_or_else(|| panic!("there is no `{before}`"));
    rest.split_once(after).unwrap().0
}

fn numbers(text: &str) -> Vec<f64> {
    text.split([' ', ',']).filter(|word| !word.is_empty()).map(|word| word.parse().unwrap()).collect()
}

/// The corners and the colour of the kind at this place in an SVG file. Corners are in hundredths of a cell.
fn in_image(place: usize) -> (Vec<[f64; 2]>, String) {
    let (board, mut svg) =
        (Board::from_floor(3, 1, Cell::new(0, 0), &[Cell::new(2, 0)], |_| true), Vec::new());
    Image::new(&board).marked(Mark::Kind(place as u8), [Cell::new(1, 0)]).write_svg(&mut svg).unwrap();
    let polygon = between(str::from_utf8(&svg).unwrap(), "<polygon", "/>");
    let corners = numbers(between(polygon, "points=\"", "\"")).as_chunks().0.to_vec();
    (corners, between(polygon, "fill=\"", "\"").to_owned())
}

/// The SVG path of each kind's shape on a page.
fn outlines() -> Vec<&'static str> {
    between(SCRIPT, "const KIND_SHAPES = [", "];").split('"').skip(1).step_by(2).collect()
}

/// The corners of a path, in hundredths of a cell. Its one kind of arc, a dome, becomes six straight sides.
fn corners_of(outline: &str) -> Vec<[f64; 2]> {
    let mut corners: Vec<[f64; 2]> = Vec::new();
    let commands = outline.matches(char::is_alphabetic).zip(outline.split(char::is_alphabetic).skip(1));
    for (command, arguments) in commands {
        let [x, y] = corners.last().copied().unwrap_or_default();
        match (command, &numbers(arguments)[..]) {
            ("M" | "L", &[x, y]) => corners.push([x, y]),
            ("H", &[x]) => corners.push([x, y]),
            ("V", &[y]) => corners.push([x, y]),
            ("h", &[by]) => corners.push([x + by, y]),
            ("v", &[by]) => corners.push([x, y + by]),
            ("A", &[radius, _, 0.0, 0.0, 1.0, end, _]) => corners.extend((1..=6).map(|side| {
                let (sine, cosine) = f64::from(30 * side).to_radians().sin_cos();
                [x.midpoint(end) - radius * cosine, y - radius * sine]
            })),
            ("Z" | "z", []) => {}
            _ => panic!("this test cannot read `{command}{arguments}`"),
        }
    }
    corners.into_iter().map(|corner| corner.map(|length| (100.0 * length).round())).collect()
}

#[test]
fn shapes_agree_within_a_hundredth_of_a_cell() {
    // The second round shows that both have the same number of shapes.
    for (place, outline) in outlines().repeat(2).into_iter().enumerate() {
        let (image, page) = (in_image(place).0, corners_of(outline));
        let are_near =
            image.as_flattened().iter().zip(page.as_flattened()).all(|(a, b)| (a - b).abs() <= 1.0);
        assert!(are_near && image.len() == page.len(), "kind {place}: {image:?} against {page:?}");
    }
}

#[test]
fn colours_are_those_of_the_light_theme_and_shift_when_the_shapes_come_round() {
    let rule =
        "KIND_COLOURS[(look.place + Math.floor(look.place / KIND_SHAPES.length)) % KIND_COLOURS.length]";
    assert!(SCRIPT.contains(rule), "`colourOf` has changed: change `Mark::ink` and this test with it");
    let colours = (0..).take_while(|number| STYLES.contains(&format!("--kind-{number}:"))).count();
    for place in 0..100 {
        let name = format!("--kind-{}: ", (place + place / outlines().len()) % colours);
        assert_eq!(in_image(place).1, between(STYLES, &name, ";"), "kind {place}");
    }
}
