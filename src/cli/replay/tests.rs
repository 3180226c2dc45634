use insta::assert_snapshot;
use mazesim::bots::Script;
use mazesim::formats::trace;
use mazesim::game::replay::Recording;
use mazesim::{BotSpec, Scenario};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode::{Char, Down, End, Esc, Home, Left, Right, Up};
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::viewer::Viewer;
use crate::cli::screen::testing::{Driven, FIELD, KINDS};
use crate::cli::screen::{Screen, theme};

const MAZE: &str = r#"
{"event":"start","format":1,"seed":0,"settings":{"board.kind":"maze","board.width":4,"board.height":2},"sides":[6,10,12,4,1,2,11,9],"blocked":[],"start":[0,0],"goals":[[3,0]],"npcs":[]}
{"t":150,"event":"move","to":[1,0]}
{"t":300,"event":"move","to":[2,0]}
{"t":450,"event":"move","to":[2,1]}
{"t":600,"event":"move","to":[1,1]}
{"t":2000,"event":"end","outcome":"timeout","steps":4,"hearts":3,"chases":0}
"#;

/// Stands in the first NPC's sight until it has struck, then runs for the goal.
fn field_game() -> Recording {
    let rules = Scenario::from_toml("field", FIELD).unwrap().first_rules().unwrap();
    let bot = Script::parse("R6 .4 R3 D R2 D2 R2", "moves").unwrap().into_spec("script");
    Recording::watch(&rules, &bot, 0).unwrap().at_difficulty("gentle")
}

/// A level of 200×60 cells with a pillar now and then.
fn large_game() -> Recording {
    let sign = |col: u32, row: u32| match (col, row) {
        (0, 0) => 'S',
        (199, 59) => 'G',
        _ if col % 5 == 2 && row % 3 == 1 => '#',
        _ => '.',
    };
    let rows: Vec<String> = (0..60).map(|row| (0..200).map(|col| sign(col, row)).collect()).collect();
    let scenario = Scenario::from_toml("large", &format!("board.grid = {:?}", rows.join("\n"))).unwrap();
    Recording::watch(&scenario.first_rules().unwrap(), &BotSpec::parse("astar").unwrap(), 0).unwrap()
}

fn viewer(recording: &Recording) -> Viewer<'_> {
    Viewer::new(recording, vec!["field".to_owned(), "seed 0".to_owned()], 1.0)
}

#[test]
fn a_field_shows_sight_chase_trail_and_result() {
    let game = field_game();
    assert_snapshot!("chase", viewer(&game).wait(1000).picture(66, 14));
    assert_snapshot!("narrow", viewer(&game).wait(1000).picture(24, 10));
    assert_snapshot!("result", viewer(&game).key(End).picture(66, 22));
}

#[test]
fn a_maze_shows_thin_walls_and_the_dead_end_hurts() {
    let game = trace::parse(MAZE, "maze").unwrap();
    assert_snapshot!("maze", viewer(&game).wait(700).picture(66, 12));
}

#[test]
fn a_large_board_scrolls_with_the_player() {
    let game = large_game();
    assert_snapshot!("scrolled", viewer(&game).keys("9").picture(66, 16));
    let mut viewer = viewer(&game);
    for _ in 0..game.result().steps {
        assert_eq!(viewer.key(Right).picture(40, 17).matches('@').count(), 1);
    }
    viewer.shows("[199, 59] of 200×60");
}

#[test]
fn the_controls_pause_step_and_change_the_speed() {
    let game = field_game();
    let mut viewer = viewer(&game);
    viewer.wait(200).shows("0.20 s").keys(" ").wait(500).shows("0.20 s").shows("‖");
    viewer.key(Right).shows("0.30 s").shows("2 steps").key(Left).key(Left).shows("0.00 s").key(Left);
    viewer.keys(" ").key(Up).wait(100).shows("▶ 2×").shows("0.20 s");
    viewer.key(Down).key(Down).key(Down).wait(400).shows("1/4×").shows("0.30 s");
    viewer.keys(".").shows("0.45 s").keys(",").shows("0.30 s");
    viewer.key(End).shows("■").keys(" ").shows("0 steps").wait(400).shows("0.10 s").key(Home).shows("0.00 s");
    assert!(viewer.press(Char('q')).is_break() && viewer.press(Esc).is_break());
}

#[test]
fn a_hit_takes_a_heart_and_blinks() {
    let game = field_game();
    let mut viewer = viewer(&game);
    viewer.shows("♥ ♥ ♥").keys("]").shows("♥ ♥ ♡").shows("*");
    viewer.keys(" ").wait(100).lacks("*").wait(100).shows("*").keys("[[").shows("0.00 s");
}

#[test]
fn a_hit_singles_out_its_culprit_and_no_neighbour() {
    let level = "board.grid = \"SN.G\\n.N##\"\nnpc = { leash = 0, sight = 0 }";
    let game = |contact: &str, moves| {
        let rules = Scenario::from_toml("level", level).unwrap().with_overrides([contact]).unwrap();
        let bot = Script::parse(moves, "moves").unwrap().into_spec("script");
        Recording::watch(&rules.first_rules().unwrap(), &bot, 0).unwrap()
    };
    viewer(&game("rules.contact=cell", "R")).key(End).shows("hit by NPC 0").shows("XN").lacks("N*");
    viewer(&game("rules.contact=cell", "R2")).wait(300).shows("N*@").wait(250).lacks("N*").lacks("hit by");
    viewer(&game("rules.contact=touch", "")).key(End).shows("hit by NPCs 0 and 1").shows("X N*");
}

#[test]
fn arrows_step_to_actions_at_any_tick_and_long_times_have_hours() {
    let rules =
        Scenario::from_toml("level", "board.grid = \"S..G\\n#.##\"\nrules.time_limit_ms = 1e8").unwrap();
    let bot = Script::parse("+70R +30U +33792530 R2", "moves").unwrap().into_spec("script");
    let game = Recording::watch(&rules.first_rules().unwrap(), &bot, 0).unwrap();
    let mut viewer = viewer(&game);
    viewer.key(Right).shows("0.22 s").shows("1 step ").key(Right).shows("0.40 s").key(Right).shows("0.90 s");
    viewer.key(Left).shows("0.40 s").key(End).shows("9 h 23 min 13.23 s").fits_any_terminal();
}

#[test]
fn no_terminal_is_too_small() {
    for game in [field_game(), trace::parse(MAZE, "maze").unwrap(), large_game()] {
        viewer(&game).wait(700).fits_any_terminal().key(End).fits_any_terminal();
    }
    assert!(viewer(&field_game()).picture(19, 5).contains("Enlarge"));
}

#[test]
fn names_stay_text() {
    let game = field_game().at_difficulty("\u{1b}[2J<b>");
    Viewer::new(&game, vec!["迷宫\n".to_owned()], 1.0).key(End).shows(r"\u{1b}[2J<b>").shows(r"迷宫\n");
}

#[test]
fn without_colour_none_is_left() {
    let has_colour = |in_colour| {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
        viewer(&field_game()).draw(&mut buffer);
        theme::finish(&mut buffer, in_colour);
        buffer.content.iter().any(|cell| (cell.fg, cell.bg) != (Color::Reset, Color::Reset))
    };
    assert!(has_colour(true) && !has_colour(false));
}

fn idle_game(scenario: &Scenario) -> Recording {
    Recording::watch(&scenario.first_rules().unwrap(), &BotSpec::parse("idle").unwrap(), 0).unwrap()
}

#[test]
fn kinds_show_their_letters_their_own_sight_and_their_patrols() {
    let game = idle_game(&Scenario::from_toml("kinds", KINDS).unwrap());
    assert_snapshot!("kinds", viewer(&game).picture(66, 14));
    viewer(&game).keys("]").shows("hit by NPC 1 (guard)").shows("*g").fits_any_terminal();
}

#[test]
fn a_legend_counts_the_kinds_that_it_has_no_room_for() {
    let kinds = (10..50).map(|number| format!("npc.kind.{number}迷宫.count=1"));
    let game = idle_game(&Scenario::load("classic").unwrap().with_overrides(kinds).unwrap());
    let picture = viewer(&game).fits_any_terminal().picture(80, 24);
    let named = picture.matches('迷').count();
    assert!(named > 10 && picture.contains(&format!("+{} more", 40 - named)), "{picture}");
}
