use std::path::Path;

use insta::assert_snapshot;
use mazesim::bots::Script;
use mazesim::formats::output::OutputFile;
use mazesim::formats::trace::TraceReader;
use mazesim::{Outcome, Scenario, Seat};
use ratatui::crossterm::event::KeyCode::{Backspace, Char, Down, Enter, Esc, Left, Right};

use super::session::Session;
use super::traces;
use crate::cli::screen::testing::{Driven, FIELD, KINDS};

const TO_THE_GOAL: &str = "dddddddddsddssdd";

fn field() -> Scenario {
    Scenario::from_toml("field", FIELD).unwrap()
}

fn session<'a>(scenario: &'a Scenario, folder: &Path) -> Session<'a> {
    Session::new(scenario, &scenario.difficulties()[0], 0, folder.to_owned()).unwrap()
}

fn walk(session: &mut Session, keys: &str) {
    for key in keys.chars() {
        session.keys(&key.to_string()).wait(150);
    }
}

#[test]
fn the_four_moods_come_in_their_time() {
    let scenario = field();
    let mut session = session(&scenario, Path::new(""));
    session.wait(2999).lacks("arrow keys").wait(1);
    assert_snapshot!("hint", session.picture(66, 14));
    session.key(Right).wait(150).lacks("arrow keys").key(Down).wait(150).shows("Ouch!");
    session.wait(9850).lacks("Ouch!").lacks("Hello?").wait(1).shows("Hello?");
    walk(&mut session, "w");
    walk(&mut session, &TO_THE_GOAL[1..]);
    assert_snapshot!("win", session.shows("Hooray!").picture(66, 22));
}

#[test]
fn a_pause_stops_the_clock_until_a_move() {
    let scenario = field();
    let mut session = session(&scenario, Path::new(""));
    session.wait(100).keys(" ").wait(5000).shows("Paused").shows("0.10 s");
    session.key(Right).wait(50).lacks("Paused").shows("1 step ");
}

#[test]
fn the_menu_chooses_difficulty_and_seed() {
    let scenario = field();
    let mut session = session(&scenario, Path::new(""));
    session.keys("m").key(Down).keys("429").key(Backspace).key(Right).key(Right).key(Left).wait(900);
    assert_snapshot!("menu", session.fits_any_terminal().picture(66, 22));
    session.key(Esc).shows("seed 0 · difficulty gentle").shows("0.00 s");
    session.keys("ms43").key(Enter).shows("seed 43 · difficulty deadly");
    session.keys("m").keys(&"9".repeat(30)).key(Enter).shows("seed 999999999999999 ");
}

#[test]
fn a_difficulty_that_cannot_start_says_why_and_keeps_the_game() {
    let scenario =
        Scenario::from_toml("odd", "[difficulty.fine]\n[difficulty.full]\nnpc.count = 9999").unwrap();
    let mut session = session(&scenario, Path::new(""));
    session.keys("ms").key(Enter).shows("no room for the NPCs").key(Esc).shows("difficulty fine");
}

#[test]
fn a_loss_offers_the_same_seed_or_the_next() {
    let scenario = field();
    let mut session = session(&scenario, Path::new(""));
    session.keys("ms").key(Enter);
    for (key, seed) in [(Enter, "seed 0"), (Char('n'), "seed 1")] {
        walk(&mut session, "dddddd");
        session.wait(5000).shows("Loss").shows("play again").fits_any_terminal();
        session.key(key).lacks("Loss").shows("0 steps").shows(seed);
    }
    let round = session.finish().0.pop().unwrap();
    assert!(round.summary().contains("seed 0, difficulty deadly: loss"), "an untouched game is not the last");
}

#[test]
fn saved_moves_give_that_very_game() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = Scenario::load("browser").unwrap();
    for seed in 0..20 {
        let difficulty = &scenario.difficulties()[seed as usize % 3];
        let mut session = Session::new(&scenario, difficulty, seed, folder.path().to_owned()).unwrap();
        for turn in 0..300 {
            let key = ["d", "s", "", "sd", "a", "ddd", "w"][(turn * turn + seed as usize) % 7];
            session.keys(key).wait(37 + 41 * (turn as u64 % 5));
        }
        session.wait(300_000).keys("f").shows(&format!("Saved as moves-seed-{seed}.txt"));
        let script = Script::read(&folder.path().join(format!("moves-seed-{seed}.txt"))).unwrap();
        let replayed =
            Seat::new(scenario.rules(difficulty).unwrap(), &script.into_spec("")).play(seed).unwrap();
        assert_eq!(session.finish().0[0].now().result(), Some(replayed));
    }
}

#[test]
fn the_replay_command_names_all_that_chose_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("table.csv");
    std::fs::write(&table, "difficulty,npc.count\nvery easy,1\n").unwrap();
    let scenario = Scenario::load("classic").unwrap().with_table(&table).unwrap();
    let scenario = scenario.with_overrides(["npc.sight=1"]).unwrap();
    let mut session = session(&scenario, folder.path());
    session.wait(700);
    let note = session.finish().0[0].saved_note(Path::new("m.txt"));
    let game = "--difficulty 'very easy' --bot script:m.txt --seed 0 --set npc.sight=1 --set rules.time_limit_ms=700";
    assert!(note.contains("replay classic --table ") && note.ends_with(game), "{note}");
}

#[test]
fn saving_overwrites_nothing_and_a_failure_is_shown() {
    let (scenario, folder) = (field(), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("moves-seed-0.txt"), "mine").unwrap();
    let mut session = session(&scenario, folder.path());
    walk(&mut session, TO_THE_GOAL);
    session.keys("f").shows("Saved as moves-seed-0-2.txt");
    assert_eq!(std::fs::read_to_string(folder.path().join("moves-seed-0.txt")).unwrap(), "mine");
    drop(folder);
    session.keys("f").shows("cannot write");
    assert_eq!(session.finish().0[0].now().result().unwrap().outcome, Outcome::Win);
}

#[test]
fn a_key_moves_at_once_and_a_held_key_does_not_run_on() {
    let scenario = field();
    let mut session = session(&scenario, Path::new(""));
    session.wait(777).key(Right).shows("1 step ");
    (0..4).for_each(|_| _ = session.wait(30).key(Right));
    session.wait(1000).shows("2 steps").key(Right).wait(110).key(Right).wait(100).key(Right);
    session.wait(300).shows("5 steps");
}

#[test]
fn traces_keep_abandoned_games_and_those_of_earlier_sessions() {
    let (scenario, folder) = (field(), tempfile::tempdir().unwrap());
    let path = folder.path().join("games.jsonl");
    for player in [Some("Ann"), None] {
        let mut session = session(&scenario, folder.path());
        walk(&mut session, TO_THE_GOAL);
        session.keys("n").wait(500).keys("d").wait(70).keys("r").wait(900);
        let note = traces::add(OutputFile::create(&path).unwrap(), &session.finish().0, player).unwrap();
        assert!(note.starts_with("Added 2 games"), "{note}");
    }
    let games = TraceReader::open(&path).unwrap().map(Result::unwrap);
    let games: Vec<_> =
        games.map(|game| (game.start().player.is_some(), game.seed(), game.result().outcome)).collect();
    let (won, left) = (Outcome::Win, Outcome::Abandoned);
    assert_eq!(games, [(true, 0, won), (true, 1, left), (false, 0, won), (false, 1, left)]);
}

#[test]
fn a_kind_keeps_its_letter_at_every_difficulty() {
    let scenario = Scenario::from_toml("kinds", KINDS).unwrap();
    let mut session = session(&scenario, Path::new(""));
    session.shows("W owl").lacks("ogre").keys("m").key(Down).key(Enter).shows("O ogre  W owl");
}
