//! The text formats of levels: what they give, and what is said when they are wrong.

mod support;

use serde_json::{Value, json};
use support::{Sandbox, column};

const GRID: &str = "S..#G\n.#N#.\n.....\n";
const CSV: &str = "S,0,0,1,G\n0,1,N,1,0\n0,0,0,0,0\n";
const MAP: &str = "type octile\nheight 3\nwidth 6\nmap\n.@.GT.\nO@S.W.\n@@...@\n";
const MOUSE: &str = "\
o---o---o---o---o
|               |
o   o---o---o   o
|   |       |   |
o   o   o   o   o
|   |           |
o   o---o---o---o
|               |
o---o---o---o---o
";
const JSON: &str = "{\n\"width\": 3,\n\"sides\": [6, 10, 12,\n1, 2, 9]\n}\n";

fn board(name: &str, content: &str, options: &str) -> Value {
    serde_json::from_str(&Sandbox::new().write(name, content).ok(&format!("board {name} --out - {options}")))
        .unwrap()
}

#[track_caller]
fn refused(name: &str, content: &str, parts: &[&str]) {
    Sandbox::new().write(name, content).refused(&format!("run {name} -n 1"), parts);
}

fn ends(board: &Value) -> Value {
    json!([board["start"], board["goals"]])
}

#[test]
fn a_trace_is_not_taken_for_a_level() {
    refused("a.json", "{\"event\":\"start\"}\n{\"event\":\"end\"}\n", &["a trace, not a level", "replay -"]);
}

#[test]
fn a_grid_gives_its_walls_and_marks() {
    let expected = json!({
        "width": 5, "height": 3, "sides": [6, 10, 12, 0, 4, 5, 0, 5, 0, 5, 3, 10, 11, 10, 9],
        "blocked": [[3, 0], [1, 1], [3, 1]], "start": [0, 0], "goals": [[4, 0]], "spawns": [[2, 1]],
    });
    assert_eq!(board("a.txt", GRID, ""), expected);
    assert_eq!(board("a.txt", "s  #g\n #n# \n    .", ""), expected);
    assert_eq!(board("a.csv", CSV, ""), expected);
    assert_eq!(
        board("a.toml", &format!("board.grid = '''\n  {}'''", GRID.replace('\n', "\n  ")), ""),
        expected
    );
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    for (name, clean) in
        [("a.txt", GRID), ("a.csv", CSV), ("a.map", MAP), ("a.maze", MOUSE), ("a.json", JSON)]
    {
        let expected = board(name, clean, "");
        for saved in [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "  \t\n"),
            clean.replace('\n', "\n\n"),
            format!("\u{feff}\n{clean}  \n\n"),
            clean.trim_end().to_owned(),
            format!("```text\n{clean}```\n"),
        ] {
            assert_eq!(board(&name.to_uppercase(), &saved, ""), expected, "{saved:?}");
        }
    }
}

#[test]
fn numbers_are_read_as_spreadsheets_and_numpy_write_them() {
    let expected = board("a.txt", "..#\n#..", "");
    for saved in [
        "0;0;1\n1;0;0",
        "0\t0\t1\n1\t0\t0",
        "\"0\", \"0\", \"1\"\n\"1\", \"0\", \"0\"",
        "Level 1,,,\nA,B,C,\n0,0,1,\n,,,\n1,0,0,",
        "0.0e+00 0.0e+00 1.0e+00\n1.0e+00 0.0e+00 0.0e+00",
        "0,0;0,0;1,0\n1,0;0,0;0,0",
    ] {
        assert_eq!(board("a.csv", saved, ""), expected, "{saved:?}");
    }
    assert_eq!(board("a.txt", "001\n100", ""), expected);
}

#[test]
fn a_moving_ai_map_runs_across_its_largest_area() {
    let map = board("a.map", MAP, "");
    assert_eq!(map, board("a.txt", ".#S.#.\n##..#.\n##..G#", ""));
    assert_eq!(map, board("a.txt", &MAP.replace("type octile\nheight 3\nwidth 6", "width 6\nheight 3"), ""));
}

#[test]
fn a_micromouse_maze_runs_from_the_bottom_left_to_the_nearest_of_the_centre_four() {
    let maze = board("a.txt", MOUSE, "");
    assert_eq!(ends(&maze), json!([[0, 3], [[1, 1], [2, 1], [1, 2], [2, 2]]]));
    assert_eq!(maze["sides"], json!([6, 10, 10, 12, 5, 6, 12, 5, 5, 3, 11, 9, 3, 10, 10, 8]));
    assert_eq!(board("a.txt", "+-+-+\n|S  |\n+-+ +\n|G  |\n+-+-+", "")["sides"], json!([2, 12, 2, 9]));
    assert_eq!(board("a.txt", &MOUSE.replace('o', "."), ""), maze);
    let unseen = MOUSE.replace("o   o   o   o   o", "o . o . o . o . o").replace("|       |", "|   .   |");
    assert_eq!(board("a.txt", &format!("Heat 2\n{unseen}our best: 9 steps"), ""), maze);

    let games =
        Sandbox::new().write("a.txt", MOUSE).ok("run a.txt -n 1 -b astar -b wall-left -b wall-right --csv -");
    assert_eq!(column(&games, "steps"), ["9", "9", "15"]);
}

#[test]
fn the_maze_games_numbers_need_only_a_width() {
    let expected =
        board("a.txt", "+---+---+---+\n| S         |\n+   +---+   +\n|   |     G |\n+---+---+---+", "");
    assert_eq!(board("a.json", JSON, ""), expected);
    assert_eq!(board("a.json", r#"{"w": 3, "h": 2, "grids": [6, 10, 12, 1, 2, 9]}"#, ""), expected);
    assert_eq!(board("a.json", r#"{"sides": [[6, 10, 12], [1, 2, 9]]}"#, ""), expected);
    assert_eq!(board("a.json", r#"{"width": 2, "sides": [2, 12, 0, 1]}"#, "")["blocked"], json!([[0, 1]]));
}

#[test]
fn settings_override_a_files_own_ends() {
    assert_eq!(ends(&board("a.txt", GRID, "--set board.start=2,2")), json!([[2, 2], [[4, 0]]]));
    assert_eq!(ends(&board("a.txt", MOUSE, "--set board.goal=3,3")), json!([[0, 3], [[3, 3]]]));
    assert_eq!(ends(&board("a.txt", "S.S\n.#G", "--set board.start=0,1")), json!([[0, 1], [[2, 1]]]));
    assert_eq!(ends(&board("a.txt", "S.#...\n..#...", "")), json!([[0, 0], [[1, 1]]]));
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", GRID);
    sandbox.refused("run a.txt --set board.start=1,1", &["line 2, column 2", "`board.start` is in a wall"]);
    sandbox.refused("run a.txt --set board.goal=5,0", &["`board.goal` is [5, 0], outside the 5×3 board"]);
    sandbox.refused("run a.txt --set board.goal=0,0", &["both [0, 0]"]);
}

#[test]
fn a_scenario_finds_its_level_beside_itself_and_plays_its_spawns() {
    let sandbox = Sandbox::new();
    sandbox.write("levels/a.csv", CSV).write("levels/mine.toml", "board.file = 'a.csv'");
    let trace = sandbox.ok("replay levels/mine.toml --trace -");
    let start: Value = serde_json::from_str(trace.lines().next().unwrap()).unwrap();
    assert_eq!((start["npcs"].as_array().unwrap().len(), &start["npcs"][0]["at"]), (1, &json!([2, 1])));
}

#[test]
fn a_fault_in_a_grid_has_its_line_and_column() {
    refused("a.txt", "S..\n.#\n..G", &["a.txt, line 2, column 3", "ragged", "2 cells, not 3"]);
    refused("a.txt", "S...\n.#.\n..G", &["line 1, column 4", "ragged"]);
    refused("a.txt", "S..\n.#  \n..G", &["line 2, column 3", "ragged"]);
    refused("a.txt", "S..\n.é.\n..G", &["line 2, column 2", "unknown signs: `é` ×1"]);
    refused("a.txt", "S.\u{1b}G", &["column 3", r"`\u{1b}`"]);
    refused("a.txt", "S..\n..S\n..G", &["line 2, column 3", "two starts"]);
    refused("a.txt", "S..\n.##\n.#G", &["line 3, column 3", "unreachable"]);
    refused("a.txt", "##\n##", &["no two open cells"]);
    refused("a.txt", " \n", &["empty"]);
    refused("a.csv", "0,0,0\n0,0\n0,0,0", &["line 2, column 4", "ragged"]);
    refused("a.csv", "0,0,0\n0,2,0", &["line 2, column 3", "`2` ×1"]);
    refused("a.csv", "x,0,0\n0,0,0", &["line 1, column 1", "`x` ×1"]);
    refused("a.csv", "S 0 x 0\n0 0 0 0", &["line 1, column 5", "`x` ×1"]);
}

#[test]
fn a_fault_in_a_drawing_has_the_scenarios_line() {
    refused(
        "a.toml",
        "# Mine\n[board]\ngrid = \"\"\"\n  S..\n  .?G\n\"\"\"",
        &["a.toml, line 5, column 4", "`?`"],
    );
    refused("a.toml", "[board]\r\ngrid = '''\r\nS..\r\n.?G\r\n'''", &["a.toml, line 4, column 2"]);
    refused("a.toml", "\nboard.grid = \"S..\\n.?G\"", &["a.toml, line 2, board.grid, line 2, column 2"]);
}

#[test]
fn a_fault_in_a_map_or_a_maze_has_its_line_and_column() {
    refused("a.map", &MAP.replace("S.W.", "S.X."), &["line 6, column 5", "`X`"]);
    refused("a.map", &MAP.replace("S.W.", "S."), &["line 6, column 5", "ragged"]);
    refused("a.map", &MAP.replace("height 3", "height 4"), &["line 7", "3 rows, but its height is 4"]);
    refused("a.map", &MAP.replace("width 6\n", ""), &["line 3", "no width"]);
    refused("a.txt", &MOUSE.replace("|       |   |", "|   x   |   |"), &["line 4, column 9", "`x`"]);
    refused("a.txt", &MOUSE.replace("o   o   o   o   o", "o   o   o   o"), &["line 5, column 14", "ragged"]);
    refused(
        "a.txt",
        &MOUSE.replace("o   o   o   o   o", "o   o-- o   o   o"),
        &["line 5, column 8", "out of place"],
    );
    refused("a.txt", &MOUSE[..4 * 18], &["line 4", "no bottom wall"]);
    refused(
        "a.txt",
        &MOUSE.replace("|           |", "|       |   |"),
        &["line 4, column 7", "unreachable", "marks no goal"],
    );
}

#[test]
fn a_fault_in_json_has_its_line_and_column() {
    let with = |more: &str| JSON.replace("\n}", &format!(",\n{more}}}"));
    refused(
        "a.json",
        &JSON.replace("1, 2", "1, 3"),
        &["line 4, column 4", "one cell only", "[1, 1] opens up"],
    );
    refused("a.json", &JSON.replace("12", "14"), &["line 3, column 18", "off the board"]);
    refused("a.json", &JSON.replace("10", "16"), &["line 3, column 15", "from 0 to 15"]);
    refused("a.json", &JSON.replace(", 9", ""), &["line 4, column 4", "5 numbers, but 3×2 cells need 6"]);
    refused("a.json", &with("\"blocked\": [[1, 0]]"), &["line 5, column 14", "has an open side"]);
    refused("a.json", &with("\"goals\": [[1, 0], [3, 0]]"), &["line 5, column 20", "outside the 3×2 board"]);
    refused("a.json", r#"{"width":2,"sides":[0,4,2,9],"start":[0,0]}"#, &["line 1, column 39", "in a wall"]);
    refused("a.json", r#"{"width":2,"sides":[2,8,2,8]}"#, &["line 1, column 27", "unreachable"]);
    refused("a.json", "{\"sides\": [[2, 8],\n[0]]}", &["line 2", "ragged"]);
}

#[test]
fn a_huge_board_is_refused_by_its_header() {
    let limit = "at most 10,000 cells a side";
    refused("a.map", "type octile\nheight 4000000000\nwidth 9\nmap\n", &["line 2, column 8", limit]);
    refused("a.map", "type octile\nheight 10000\nwidth 10000\nmap\n..", &["line 5", "ragged"]);
    refused("a.json", r#"{"width": 99999999999, "sides": [0]}"#, &["column 11", limit]);
    refused("a.txt", &".".repeat(10_001), &[limit]);
    refused("a.txt", &".\n".repeat(10_001), &["line 10001", limit]);
}

#[test]
fn a_format_that_is_not_read_says_what_to_export() {
    refused("a.tsj", "{}", &["give the map itself"]);
    refused("a.json", r#"{"width": 2, "layers": []}"#, &["no Tiled map"]);
    refused("a.xlsx", "PK", &["export the sheet as CSV"]);
    refused("a.jpg", "", &["save it as PNG"]);
    refused("a.maz", &"\t".repeat(256), &["binary micromouse", "as text"]);
}
