//! Rule tests as designers write them: how they fail, and how mistakes in them are refused.

mod support;

use support::Sandbox;

const BOARD: &str = "board.grid = \"S.N.G\\n.....\"\nnpc = { leash = 0, sight = 0 }\n";

fn with_test(body: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("t.toml", format!("{BOARD}[test.mine]\n{body}"));
    sandbox
}

#[test]
fn each_expectation_can_fail_and_shows_the_game() {
    let wrong = [
        ("outcome = 'loss'", "expected outcome = loss, but got win"),
        ("time_ms = 601", "got 600"),
        ("hearts = 3", "got 2"),
        ("steps = 3", "got 4"),
        ("chases = 9", "expected chases = 9"),
        ("bumps = 1", "got 0"),
        ("dead_ends = 1", "got 0"),
        ("end = [0, 4]", "got [4, 0]"),
        ("hits = []", "got [300]"),
        ("events = ['301 ms: hit, 2 hearts left']", "expected the event"),
        ("events = ['600 ms: win', '300 ms: hit, 2 hearts left']", "after the one before it"),
    ];
    for (expectation, complaint) in wrong {
        let ran = with_test(&format!("moves = 'R4'\nexpect.{expectation}")).run("check t.toml --update");
        assert_eq!(ran.status, Some(1), "{ran:#?}");
        for part in [complaint, "mine: line 5: ", "300 ms: hit, 2 hearts left", "1 of 1 rule test failed"] {
            assert!(ran.stdout.contains(part), "no `{part}` in\n{}", ran.stdout);
        }
    }
}

#[test]
fn settings_come_from_the_difficulty_then_the_test_then_set() {
    let sandbox = with_test(
        "difficulty = 'b'\nplayer.hearts = 7\nmoves = 'R4'\nexpect = { hearts = 6, events = ['40ms WIN'] }\n\
         [difficulty.a]\n[difficulty.b]\nplayer = { hearts = 5, step_ms = 10 }",
    );
    sandbox.ok("check t.toml");
    assert_eq!(sandbox.run("check t.toml --set player.hearts=8").status, Some(1));
    assert!(sandbox.ok("run t.toml --games 3").contains("astar"));
}

#[test]
fn a_test_that_rests_on_a_draw_is_told_so() {
    let sandbox = with_test("npc.leash = 1\nmoves = '.10 R4'\nexpect.hearts = 3");
    assert!(sandbox.run("check .").stdout.contains("rests on a random draw"));
}

#[test]
fn mistakes_are_refused_at_their_line() {
    let cases: &[(&str, &[&str])] = &[
        ("moves = 'R4'", &["line 3", "expects nothing"]),
        ("expect.heart = 2", &["line 4", "did you mean `hearts`"]),
        ("expect.outcome = 'draw'", &["line 4", "\"timeout\""]),
        ("expect.events = []", &["line 4", "not a list of events"]),
        ("hearts = 2", &["line 4", "expect.hearts"]),
        ("npc.sihgt = 2", &["line 4", "npc.sight"]),
        ("moves = 'RX'", &["line 4", "`X` is not a move"]),
        ("expect.steps = 0\n[[test.mine.moves]]", &["cannot have `moves`"]),
        ("moves = 'R'\nbot = 'idle'\nexpect.steps = 1", &["both"]),
        ("bot = 'exec:touch started'\nexpect.steps = 1", &["line 4", "exec"]),
        (
            "moves = 'L2000000'\nplayer.step_ms = 1\nrules.time_limit_ms = 2e6\nexpect.steps = 0",
            &["1,000,000 events"],
        ),
        ("", &["line 3", "not a rule test"]),
    ];
    for (body, parts) in cases {
        let sandbox = with_test(body);
        sandbox.refused("check .", parts);
        assert_eq!(sandbox.files(), ["t.toml"]);
    }
}

#[test]
fn a_test_under_a_wrong_heading_is_not_passed_over() {
    for heading in ["[tests.a]", "[tset.a]", "[rule_test.a]", "[[test]]", "[test]", ""] {
        let sandbox = with_test("moves = 'R4'\nexpect.steps = 4");
        sandbox.write("u.toml", format!("{heading}\nexpect.steps = 0")).refused("check .", &["u.toml"]);
    }
}
