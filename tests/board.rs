//! `mazesim board`: its facts, its pictures and its files; and the mazes that it carves.

#[allow(dead_code, reason = "only its set-up is needed here")]
mod naive;
mod support;

use mazesim::formats::level::Facts;
use mazesim::formats::output::image::{Image, Mark};
use mazesim::{Board, Cell, Game, Scenario};
use serde_json::Value;
use support::Sandbox;

const LEVEL: &str = "S.#.\n#...\n.N#G\n";

fn maze(width: u16, height: u16, seed: u64) -> Game {
    let text = format!("board = {{ kind = 'maze', width = {width}, height = {height} }}\nnpc.count = 0");
    Game::new(Scenario::from_toml("maze", &text).unwrap().first_rules().unwrap(), seed).unwrap()
}

#[test]
fn it_draws_a_level_and_gives_its_facts() {
    let expected = "\
a, difficulty default
┌────────┐
│S v ██· │
│██> > v │
│· N ██G │
└────────┘
size            4×3
open cells      9
dead ends       2
shortest route  5 steps
perfect maze    yes
start           [0, 0]
goal            [3, 2]
marked spawns   1
NPCs            1
format          text grid
read as wall    `#`
read as floor   `.`
read as start   `S`
read as goal    `G`
read as spawn   `N`
";
    assert_eq!(Sandbox::new().write("a.txt", LEVEL).ok("board a.txt --solution"), expected);
}

#[test]
fn a_loop_or_a_cut_off_cell_makes_a_maze_imperfect() {
    // The last has as many passages as a tree.
    for level in ["S.\n.G", "SG#.", "S.#.\n.G##"] {
        assert!(
            Sandbox::new().write("a.txt", level).ok("board a.txt").contains("perfect maze    no"),
            "{level}"
        );
    }
}

#[test]
fn its_board_is_that_of_the_seeds_game_and_reads_back() {
    let sandbox = Sandbox::new();
    for scenario in ["classic -d hard", "maze --set npc.count=9", "island", "vault"] {
        sandbox.ok(&format!("board {scenario} --seed 5 --out a.json --out a.txt"));
        let board: Value = serde_json::from_str(&sandbox.read("a.json")).unwrap();
        let trace = sandbox.ok(&format!("replay {scenario} --seed 5 --trace -"));
        let start: Value = serde_json::from_str(trace.lines().next().unwrap()).unwrap();
        for field in ["sides", "blocked", "start", "goals"] {
            assert_eq!(board[field], start[field], "{scenario}: {field}");
        }
        let mut without_periods = board.clone();
        without_periods.as_object_mut().unwrap().remove("periods");
        assert_eq!(
            serde_json::from_str::<Value>(&sandbox.ok("board a.txt --out -")).unwrap(),
            without_periods
        );
        assert_eq!(sandbox.ok("board a.json --out -"), sandbox.read("a.json"));
        assert_eq!(sandbox.ok("board a.json --out - --format text"), sandbox.read("a.txt"));
    }
}

#[test]
fn a_large_board_is_drawn_in_part() {
    let shown = Sandbox::new().ok("board maze --set board.width=300 --set board.height=300");
    assert!(
        shown.contains("This is [0, 0] to [49, 49]") && shown.contains("open cells      90,000"),
        "{shown}"
    );
}

#[test]
fn a_png_holds_the_images_pixels() {
    let board = maze(5, 3, 1).board().clone();
    let image = Image::new(&board).cell_pixels(10).with_route(board.solution().unwrap());
    let mut file = Vec::new();
    image.write_png(&mut file).unwrap();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = vec![0; 51 * 31 * 3];
    let frame = decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (51, 31));
    assert!(pixels == image.rgb());
}

#[test]
fn the_smallest_image_has_a_pixel_for_each_cell_and_wall() {
    let letters = |image: Image| {
        let (pixels, mut colours) = (image.rgb(), Vec::new());
        let mut letter = |pixel: &[u8]| {
            colours.extend((!colours.contains(&pixel.to_vec())).then(|| pixel.to_vec()));
            char::from(b'a' + colours.iter().position(|colour| colour == pixel).unwrap() as u8)
        };
        pixels
            .chunks(3 * image.size().0)
            .map(|line| line.chunks(3).map(&mut letter).collect())
            .collect::<Vec<String>>()
    };
    let ends = (Cell::new(0, 0), [Cell::new(0, 1)]);
    let field = Board::from_floor(3, 2, ends.0, &ends.1, |cell| cell != Cell::new(2, 0));
    let marked = Image::new(&field)
        .marked(Mark::Player, [Cell::new(2, 1)])
        .marked(Mark::Npc, [Cell::new(2, 1), Cell::new(1, 1)]);
    assert_eq!(letters(marked.cell_pixels(1)), ["abc", "def"]);
    let sides = |cell: Cell| {
        Some(mazesim::Sides::from_bits([[2, 12], [2, 9]][usize::from(cell.row)][usize::from(cell.col)]))
    };
    let bend = Board::from_sides(2, 2, ends.0, &ends.1, sides);
    let solved = Image::new(&bend).cell_pixels(1).with_route(bend.solution().unwrap());
    assert_eq!(letters(solved), ["aaaaa", "abcca", "aaaca", "adcca", "aaaaa"]);
}

#[test]
fn an_svg_has_the_walls_and_on_request_the_solution() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", LEVEL).ok("board a.txt --out plain.SVG");
    let route = r#"d="M0.5 0.5h1v1h2v1""#;
    assert!(sandbox.read("plain.SVG").contains("M2 0h1v1H2zM0 1h1v1H0zM2 2h1v1H2z"));
    assert!(!sandbox.read("plain.SVG").contains(route));
    assert!(sandbox.ok("board a.txt --solution --out - --format svg").contains(route));
}

#[test]
fn a_refused_output_leaves_every_file_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", LEVEL).write("old.json", "kept");
    sandbox.refused("board a.txt --out old.json --out a.txt", &["would overwrite a.txt"]);
    sandbox.refused("board a.txt --out old.json --out a.bmp", &[".json, .txt, .svg or .png"]);
    sandbox
        .refused("board maze --set board.width=5000 --set board.height=5000 --out a.svg", &[".png instead"]);
    assert_eq!(sandbox.files(), ["a.txt", "old.json"]);
    assert_eq!([sandbox.read("a.txt"), sandbox.read("old.json")], [LEVEL, "kept"]);
}

#[test]
fn a_maze_with_more_forks_than_are_remembered_is_the_plain_backtrackers() {
    for (width, height) in [(150, 120), (2, 5000)] {
        let game = maze(width, height, 3);
        assert!(naive::board::Grid::of(game.board()) == naive::NaiveGame::new(game.rules(), 3).grid);
    }
}

#[test]
fn mazes_are_perfect_and_have_the_maze_games_share_of_dead_ends() {
    let mut one_sided = 0;
    for seed in 0..500 {
        let board = maze(30, 15, seed).board().clone();
        // A copy is not known to be carved, so its cells are searched.
        let copy = Board::from_sides(30, 15, board.start(), board.goals(), |cell| Some(board.sides(cell)));
        assert!(Facts::of(&copy).is_perfect);
        assert_eq!(Facts::of(&board), Facts::of(&copy));
        one_sided += board.cells().filter(|&cell| board.sides(cell).count() == 1).count();
    }
    let share = one_sided as f64 / (500.0 * 450.0);
    assert!((share - 0.1055).abs() < 0.002, "{share}");
}
