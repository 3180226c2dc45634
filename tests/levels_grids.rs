//! Grids as people have them: other alphabets, spacing, headings and arrays, and the legend that settles the rest.

mod support;

use support::Sandbox;

/// A level with every kind of cell, as `board` writes it.
const YARD: &str = "######\n#S.#G#\n#.N..#\n######\n";
/// One without marks, with the ends that it is given.
const BEND: &str = "S.#\n#.#\n#.G\n";

#[track_caller]
fn drawn(name: &str, content: &str, settings: &str) -> String {
    let settings: String = settings.split_whitespace().map(|set| format!(" --set 'board.{set}'")).collect();
    Sandbox::new().write(name, content).ok(&format!("board {name} --out - --format text{settings}"))
}

#[track_caller]
fn refused(name: &str, content: &str, parts: &[&str]) {
    Sandbox::new().write(name, content).refused(&format!("board {name}"), parts);
}

fn respelled(text: &str, from: &str, to: &str) -> String {
    text.chars().map(|sign| from.find(sign).map_or(sign, |place| to.chars().nth(place).unwrap())).collect()
}

fn parted(text: &str, separator: &str) -> String {
    let row = |line: &str| line.chars().map(String::from).collect::<Vec<_>>().join(separator) + "\n";
    text.lines().map(row).collect()
}

#[test]
fn cells_may_have_spaces_or_separators_between_them() {
    for separator in [" ", "  ", ",", ", ", ";", "\t"] {
        assert_eq!(drawn("a.txt", &parted(YARD, separator), ""), YARD, "{separator:?}");
        assert_eq!(drawn("a.txt", &parted(&YARD.replace('.', " "), separator), ""), YARD, "{separator:?}");
    }
    assert_eq!(drawn("a.txt", "S   #\n#   G\n", ""), "S...#\n#...G\n", "these line up by chance");
    assert_eq!(drawn("a.txt", "S G", ""), "S.G\n");
}

#[test]
fn a_blank_line_is_a_row_or_none_or_is_asked_about() {
    assert_eq!(drawn("a.txt", "S.#\n   \n#.G\n", ""), "S.#\n...\n#.G\n");
    assert_eq!(drawn("a.txt", "S  #\n\n # #\n#  G\n", ""), "S..#\n....\n.#.#\n#..G\n");
    assert_eq!(drawn("a.txt", &YARD.replacen("G#\n", "G#\n\n", 1), ""), YARD);
    refused("a.txt", "S\n\n  ###\n\n     G\n", &["line 2", "row of floor"]);
    refused("a.txt", "S.#\n\n..#\n#.G\n", &["line 2", "row of floor"]);
    refused("a.txt", &format!("{YARD}\n{YARD}"), &["line 5", "two levels"]);
}

#[test]
fn trimmed_rows_are_filled_up_where_spaces_are_floor() {
    assert_eq!(drawn("a.txt", "#####\n#S #\n# G\n#####", ""), "#####\n#S.#.\n#.G..\n#####\n");
    refused("a.txt", "####\n#S ##\n# G#\n####", &["line 2, column 5", "ragged"]);
    let door = "+--+--+\n|S    |\n+--+  +\n|G\n+--+--+";
    assert_eq!(drawn("a.txt", door, ""), drawn("a.txt", &door.replace("|G", "|G    |"), ""));
}

#[test]
fn titles_sizes_and_numbering_are_no_cells() {
    for above in ["6\n", "4 6\n", "6x4\n", "4\n6\n", "The back yard\n\n6, 4\n"] {
        assert_eq!(drawn("a.txt", &format!("{above}{YARD}"), ""), YARD, "{above:?}");
    }
    assert_eq!(drawn("a.txt", &format!("{YARD}drawn on Monday"), "signs.wall=#"), YARD);
    refused("a.txt", &format!("5 6\n{YARD}"), &["line 1", "size of the 6×4 grid"]);
    for saved in [
        "3 3\n0 0 1\n1 0 1\n1 0 0",
        "3\n001\n101\n100",
        ",0,1,2\n0,0,0,1\n1,1,0,1\n2,1,0,0",
        "Unnamed: 0,0,1,2\n0,0.0,0.0,1.0\n1,1.0,0.0,1.0\n2,1.0,0.0,0.0",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,0,1\n\"2\",1,0,1\n\"3\",1,0,0",
        "Level 1,by Ann,2026\ncol,col,col\n0,0,1\n1,0,1\n1,0,0",
        ",,,\n,0,0,1\n,1,0,1\n,1,0,0",
    ] {
        assert_eq!(drawn("a.csv", saved, ""), BEND, "{saved:?}");
    }
}

#[test]
fn a_short_count_may_be_signs_and_is_not_cut_off() {
    refused("a.csv", "0,0,0\n1,1,0\n2,0,0", &["`2` ×1"]);
    assert_eq!(drawn("a.csv", "0,1,2\n0,0,0", "signs.goal=2"), "S#G\n...\n");
    assert_eq!(drawn("a.csv", "0,0,0\n1,0,1\n2,0,0\n3,1,0\n4,0,0", ""), "S.\n.#\n..\n#.\n.G\n");
}

#[test]
fn a_short_count_above_zeros_and_ones_is_asked_about() {
    refused("a.csv", "0,1,2\n0,1,0\n0,0,0", &["line 1", "number the columns", "board.signs.goal=2"]);
    refused("a.csv", "0,1,2,3\n0,1,0,0\n0,0,0,0", &["number the columns", "board.signs.goal=3"]);
    assert_eq!(drawn("a.csv", "0,1,2\n0,1,0\n0,0,0", "signs.goal=2"), "S#G\n.#.\n...\n");
    assert_eq!(drawn("a.csv", "0,1,2,3,4\n0,0,0,1,1\n1,1,0,0,0", ""), "S..##\n##..G\n");
}

#[test]
fn evenly_spaced_pillars_stand_on_a_floor_of_spaces() {
    for level in [
        "S........\n..#.#.#..\n.........\n..#.#.#..\n........G\n",
        "S....\n.....\n#.#.#\n.....\n....G\n",
        "S.#.#.#\n.......\n#.#.#.#\n.......\n#.#.#.G\n",
    ] {
        assert_eq!(drawn("a.txt", &level.replace('.', " "), ""), level);
    }
    let either = "S........\n..#...#..\n#.#.#....\n........G\n";
    refused("a.txt", &either.replace('.', " "), &["line 3", "may be floor", "as a dot"]);
    assert_eq!(drawn("a.txt", either, ""), either);
}

#[test]
fn two_grids_of_numbers_are_not_joined() {
    let two = "000\n110\n000\n\n010\n010\n000\n";
    for saved in [two.to_owned(), parted(two, " "), parted(two, ",").replace("\n\n", "\n,,\n")] {
        refused("a.txt", &saved, &["line 4", "two levels"]);
    }
    assert_eq!(drawn("a.txt", "S 0\n1 0\n\n0 0\nG 1\n", ""), "S.\n#.\n..\nG#\n");
}

#[test]
fn an_outer_row_of_empty_cells_is_asked_about_where_they_are_floor() {
    refused("a.csv", "S,#,G\n,#,\n,,\n", &["line 3", "row of empty cells"]);
    refused("a.csv", ",,\n,#,\nS,#,G\n", &["line 1", "row of empty cells"]);
    assert_eq!(drawn("a.csv", "S,#,G\n,#,\n.,,\n", ""), "S#G\n.#.\n...\n");
    assert_eq!(drawn("a.csv", "S,,G\n#,#,#\n,,\n", ""), "S.G\n###\n");
}

#[test]
fn an_indented_maze_is_not_played_in_its_margin() {
    let maze = "    #####\n    #   #\n    #####\n";
    refused("a.txt", maze, &["in the indentation", "remove"]);
    assert_eq!(drawn("a.txt", maze, "start=5,1 goal=7,1"), "....#####\n....#S.G#\n....#####\n");
    assert_eq!(drawn("a.txt", " #\n  #\n  #\n", ""), "S#.\n..#\n.G#\n");
}

#[test]
fn bare_coordinates_above_a_grid_are_named() {
    for rows in ["0 0 1\n1 0 1\n1 0 0\n", "..##\n#.##\n#...\n"] {
        refused("a.txt", &format!("3 3\n0 0\n2 2\n{rows}"), &["line 2", "board.start=COL,ROW"]);
    }
}

#[test]
fn a_first_row_of_letters_is_a_row() {
    let level = "T,S,T\n1,0,0\n1,1,G\n";
    refused("a.csv", level, &["line 1, column 1", "`T` ×2"]);
    assert_eq!(drawn("a.csv", level, "signs.wall=1,T"), "#S#\n#..\n##G\n");
    assert_eq!(drawn("a.csv", "S,N,G\n1,1,1\n", ""), "SNG\n###\n");
}

#[test]
fn arrays_are_read_as_programs_write_them() {
    for saved in [
        "[[0,0,1],[1,0,1],[1,0,0]]",
        "[\n [\n  0,\n  0,\n  1\n ],\n [1, 0, 1], [1, 0, 0]\n]",
        "{0,0,1},\n{1,0,1},\n{1,0,0}",
        "// the bend\nint maze[3][3] = {\n {0, 0, 1}, // top [0]\n // {1, 1, 1},\n {1, 0, 1},\n {1, 0, 0},\n};",
        "int[][] maze = new int[][] {{0,0,1},{1,0,1},{1,0,0}};",
        "maze = np.array([\n    # it's small\n    [0, 0, 1],\n    [1, 0, 1],\n    [1, 0, 0],\n])",
        "[[0. 0. 1.]\n [1. 0. 1.]\n [1. 0. 0.]]",
        r##"["S #", "# #", "# G"]"##,
        "[['S', ' ', '#'], ['#', ' ', '#'], ['#', ' ', 'G']]",
        r#"{"name": "bend", "grid": [[0,0,1],[1,0,1],[1,0,0]]}"#,
    ] {
        assert_eq!(drawn("a.json", saved, ""), BEND, "{saved:?}");
    }
    refused("a.json", "[0, 0, 1, 0]", &["flat"]);
    refused("a.json", "[[[0, 0], [0, 0]]]", &["more than two dimensions"]);
    refused("a.json", "[[0, 0], [0, 0]]\n[[0, 0]]", &["line 2", "a second array"]);
    refused("a.json", "[[0, 0], [0, 0", &["never closed"]);
    refused("a.json", r#"{"grid": [[0, 0], [0, 0]], "start": [1, 1]}"#, &["board.start"]);
}

#[test]
fn common_letters_for_the_ends_need_no_settings() {
    for ends in ["SE", "SF", "AB", "se"] {
        assert_eq!(drawn("a.txt", &respelled(YARD, "SG", ends), ""), YARD, "{ends}");
    }
    refused("a.txt", " ___\n|_  |\n|___|", &["_ and |"]);
    refused("a.txt", &YARD.replace('N', "E"), &["`E` ×1"]);
    refused("a.txt", &respelled(YARD, "GN", "EE"), &["`E` ×2"]);
}

#[test]
fn a_pacman_layout_has_its_own_letters() {
    assert_eq!(drawn("a.lay", &respelled(YARD, "#.SGN", "% P.G"), ""), YARD);
    assert_eq!(drawn("a.txt", &respelled(YARD, "#.SGN", "% P.G"), "signs.wall=%"), YARD);
    assert_eq!(drawn("a.lay", "%%%%%\n%P.G%\n%o..%\n%%%%%", ""), "#####\n#S.N#\n#..G#\n#####\n");
}

#[test]
fn the_legend_opens_any_alphabet() {
    for (signs, settings) in [
        ("█░@$e", "signs.wall=█ signs.start=@ signs.goal=$ signs.spawn=a..f"),
        ("Xo@$e", "signs.floor=o signs.start=@ signs.goal=$ signs.spawn=e"),
        ("x SGN", "signs.floor=space"),
        ("g,SGN", "signs.wall=g signs.floor=comma"),
        ("SGABC", "signs.wall=S signs.floor=G signs.start=A signs.goal=B signs.spawn=C"),
        ("#.@GN", "signs.start=@"),
    ] {
        assert_eq!(drawn("a.txt", &respelled(YARD, "#.SGN", signs), settings), YARD, "{signs}");
    }
    let tiles = "12,12,7,7\n20,-1,7,21\n12,-1,30,-1\n";
    let legend = "signs.floor=-1 signs.start=20 signs.goal=21 signs.spawn=22..40";
    assert_eq!(drawn("a.csv", tiles, legend), "####\nS.#G\n#.N.\n");
    assert_eq!(drawn("a.csv", "S,,x\n,,\nx,x,G\n", "signs.wall=x"), "S.#\n...\n##G\n");
    let maze = "+---+---+\n| @   e |\n+---+   +\n| $     |\n+---+---+\n";
    assert_eq!(
        drawn("a.txt", maze, "signs.start=@ signs.goal=$ signs.spawn=e"),
        respelled(maze, "@$e", "SGN")
    );
    assert_eq!(drawn("a.map", "height 1\nwidth 3\nmap\n.W.", "signs.floor=.,W"), "S.G\n");
}

#[test]
fn a_scenario_gives_signs_as_text_numbers_or_lists_and_keeps_them() {
    let scenario =
        "[board]\ngrid = '''\n2,0,5\n6,0,3\n'''\n[board.signs]\nwall = [5, '6..9']\nstart = 2\ngoal = '3'";
    assert_eq!(drawn("a.toml", scenario, ""), "S.#\n#.G\n");
    let changed = mazesim::Scenario::from_toml("a", scenario).unwrap().with_overrides(["board.signs.wall=6"]);
    assert_eq!(drawn("b.toml", &changed.unwrap().to_toml(".".as_ref()).unwrap(), ""), "S..\n#.G\n");
}

#[test]
fn a_mistaken_legend_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", respelled(YARD, "#", "w"));
    for (settings, message) in [
        ("wall=W", "`board.signs.wall` names no sign"),
        ("wall=w --set board.signs.goal=w", "two meanings"),
        ("wall=9..5", "not a range"),
        ("wall=w --set board.signs.floor=o", "unknown signs: `.` ×4"),
    ] {
        sandbox.refused(&format!("board a.txt --set board.signs.{settings}"), &[message]);
    }
}

#[test]
fn the_line_that_a_refusal_offers_reads_the_level() {
    for (name, content) in [
        ("a.txt", respelled(YARD, "#.SG", "*_PX")),
        ("a.txt", respelled(YARD, "#.SG", "█ @$")),
        ("a.txt", YARD.replace('.', "-")),
        ("a.csv", parted(&respelled(YARD, "#.SG", "1023"), ",")),
        ("a.csv", parted(&respelled(YARD, "#.SG", "0123"), ",")),
        ("a.csv", parted(&respelled(YARD, "#.SG", "WFAZ"), ";")),
    ] {
        let sandbox = Sandbox::new();
        let refusal = sandbox.write(name, &content).run(&format!("board {name}")).stderr;
        let offer = refusal.lines().last().unwrap();
        assert_eq!(sandbox.ok(&format!("board {name} --out - --format text {offer}")), YARD, "{refusal}");
    }
}

#[test]
fn the_line_offered_for_an_open_field_of_booleans_leaves_it_floor() {
    let row = "False,False,False,False,False\n";
    let field = format!("{row}{row}False,True,False,True,False\n{row}{row}");
    refused("a.csv", &field, &["--set board.signs.wall=True --set board.signs.floor=False"]);
    refused("a.csv", "False,False,False\nTrue,True,False\nFalse,False,False", &["wall=True"]);
}

#[test]
fn a_grid_whose_ones_look_like_floor_is_asked_about() {
    let framed = "00000\n01110\n00010\n01110\n00000\n";
    for level in [
        framed,
        "1,0,0\n1,1,0\n0,1,1\n",
        "11111\n00001\n11111\n10000\n11111\n",
        "1111\n1011\n1101\n1111\n1011\n",
        "11111\n11001\n11111\n10111\n11111\n",
        "1101111\n1001101\n0111001\n1101111\n1001011\n0011110\n",
        "0000000\n0110110\n0101010\n0110110\n0000000\n",
    ] {
        refused("a.csv", level, &["board.signs.floor=1", "board.signs.wall=1"]);
    }
    assert_eq!(drawn("a.csv", framed, "signs.floor=1"), "#####\n#S..#\n###.#\n#..G#\n#####\n");
    assert_eq!(drawn("a.csv", framed, "signs.wall=1"), "S....\n.###.\n...#.\n.###.\n....G\n");
    assert_eq!(
        drawn("a.csv", "00000\n00000\n00100\n00000\n00000", ""),
        "S....\n.....\n..#..\n.....\n....G\n"
    );
    // Walls that reach the border in two places, but do not join them, are no way between two doors.
    assert!(drawn("a.csv", "01000\n01110\n00010\n11010\n00000\n", "").starts_with("S#...\n"));
    refused("a.csv", "S,1,0\n0,1,0\n0,1,G", &["floor=1"]);
}

#[test]
fn a_missing_value_is_not_offered_as_a_mark() {
    for missing in ["NaN", "null", "#DIV/0!"] {
        refused(
            "a.csv",
            &format!("0,0,1\n1,{missing},1\n1,0,0\n"),
            &["line 2", "stands for a missing value"],
        );
    }
}

#[test]
fn a_list_of_cells_is_a_maze() {
    let list =
        "  cell  ,E,W,N,S\n\"(1, 1)\",0,0,0,1\n\"(2, 1)\",1,0,1,0\n\"(1, 2)\",0,0,0,1\n\"(2, 2)\",0,1,1,0\n";
    assert_eq!(drawn("a.csv", list, ""), "+---+---+\n| S |   |\n+   +   +\n|     G |\n+---+---+\n");
    let saved =
        "S;seen;cell;E;W;N\n1.0;yes;(1, 1);0;0;0\n0;no;(2, 1);1;0;1\n1;no;(1, 2);0;0;0\n0;no;(2, 2);0;1;1\n";
    assert_eq!(drawn("a.csv", saved, ""), drawn("a.csv", list, ""));
    refused("a.csv", &list.replace("0,1,1,0", "0,1,0,0"), &["line 4", "one cell only"]);
}

#[test]
fn a_file_without_an_ending_is_a_level_or_a_scenario_by_its_looks() {
    assert_eq!(drawn("yard", YARD, ""), YARD);
    assert_eq!(drawn("bend", "[[0,0,1],[1,0,1],[1,0,0]]", ""), BEND);
    assert_eq!(drawn("mine", "# A row\n[board]\ngrid = 'S.G'", ""), "S.G\n");
    for empty in ["", "# Nothing yet\n# ------\n"] {
        assert_eq!(drawn("mine", empty, "").lines().count(), 15);
    }
}

#[test]
fn a_line_that_gives_the_start_is_not_passed_over_in_silence() {
    let notice = |text: &str| Sandbox::new().write("a.txt", text).run("board a.txt").stderr;
    assert!(notice("start: 3,1\n#####\n#...#\n#####\n").contains("passed over `start: 3,1`"));
    assert!(!notice("start: 3,1\n#####\n#G.S#\n#####\n").contains("passed over"));
}

#[test]
fn board_says_what_it_took_for_what() {
    let shown =
        Sandbox::new().write("a.txt", format!("The yard\n{}", YARD.replace('G', "E"))).ok("board a.txt");
    for line in [
        "format          text grid",
        "read as wall    `#`",
        "read as goal    `E`",
        "skipped         `The yard`",
    ] {
        assert!(shown.contains(line), "{shown}");
    }
}

#[test]
fn board_draws_the_npcs_of_the_seeds_game() {
    let sandbox = Sandbox::new();
    let shown = sandbox.ok("board --set npc.count=7 --out a.svg");
    assert_eq!(
        shown.lines().filter(|line| line.starts_with('│')).flat_map(|line| line.matches('N')).count(),
        7
    );
    assert_eq!(sandbox.read("a.svg").matches("#d53e00").count(), 7);
}

#[test]
fn every_command_says_once_that_doors_are_not_marks() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "#####\n#...#\n..#..\n#...#\n#####\n").write("b.txt", YARD);
    for command in [
        "board a.txt",
        "run a.txt -n 2",
        "replay a.txt --trace t.jsonl",
        "record a.txt -n 2 --out a.golden",
        "check a.golden",
        "compare b.txt a.txt -n 2",
        "sweep a.txt -n 2 --vary npc.sight=1,2",
        "sweep b.txt -n 2 --vary board.file=a.txt,b.txt",
    ] {
        let ran = sandbox.run(command);
        assert_eq!(
            ran.stderr.matches("a.txt: the outer wall has a gap at [0, 2], [4, 2]").count(),
            1,
            "{ran:#?}"
        );
    }
    assert_eq!(sandbox.run("run a.txt -n 2 --set board.start=0,2 --set board.goal=4,2").stderr, "");
    assert_eq!(sandbox.run("run b.txt -n 2").stderr, "");
    sandbox.write("c.txt", "+  +--+\n|     |\n+--+  +\n|     |\n+--+--+\n");
    assert!(sandbox.run("run c.txt -n 2").stderr.contains("gap at [0, 0]"));
}

#[test]
fn comments_and_constants_are_no_rows_of_an_array() {
    for (opening, closing) in
        [("//", ""), ("#", ""), ("# ", ""), ("--", ""), ("/*\n", "*/"), ("--[[\n", "]]")]
    {
        for rows in [["{0,0,1}", "{1,0,1}", "{1,0,0}"], [r#""S.#""#, "'#.#'", r##""#.G""##]] {
            let [top, middle, bottom] = rows;
            let old = format!("{opening}{middle},{closing}");
            let text = format!(
                "m = {{\n{old}\n{top}, {opening} it's \"a\" {closing}\n{old}\n{middle},\n{bottom}\n{old}\n}}"
            );
            assert_eq!(drawn("a.txt", &text, ""), BEND, "{text}");
        }
    }
    for above in ["const TILE = 32;\n", "import os\n\nSIZE = 3\n", "#define N 3\n", "/*\nold = [[1]]\n*/\n"] {
        assert_eq!(drawn("a.txt", &format!("{above}m = [[0,0,1],[1,0,1],[1,0,0]]"), ""), BEND, "{above}");
    }
    assert_eq!(drawn("a.txt", "[[S, ., #], [#, ., #], [#, ., G]]", ""), BEND);
}

#[test]
fn ends_that_are_given_beside_an_array_are_named() {
    for text in [
        "start = (0, 1)\nm = [[0,0,1],[1,0,1],[1,0,0]]\nend = (1, 2)",
        "..#\n#.#\n#..\nstart = (0, 1)\nend = (1, 2)",
    ] {
        let notice = Sandbox::new().write("a.txt", text).run("board a.txt").stderr;
        assert!(
            ["`start = (0, 1)`", "`end = (1, 2)`", "board.start"].iter().all(|it| notice.contains(it)),
            "{notice}"
        );
    }
    refused(
        "a.json",
        r#"{"start": {"x": 1, "y": 0}, "grid": [[0, 0], [0, 0]]}"#,
        &["its array of rows alone"],
    );
}

#[test]
fn an_emoji_is_one_cell_with_or_without_its_selector() {
    let text = BEND.replace('#', "⬛\u{FE0F}").replace('.', "⬜");
    for wall in ["⬛", "⬛\u{FE0F}"] {
        assert_eq!(drawn("a.txt", &text, &format!("signs.wall={wall}")), BEND);
    }
}

#[test]
fn no_legend_is_offered_that_would_fail_or_misread() {
    refused("a.txt", "#####\n#S\tG#\n#####", &["line 2, column 3", "replace each tab"]);
    refused("a.txt", &format!("Maze 1\n{YARD}Maze 2\n{YARD}"), &["line 6", "two levels"]);
    refused("a.txt", "######\n#P.G.#\n#.G..#\n######", &["board.signs.start=P --set board.signs.spawn=G"]);
}
