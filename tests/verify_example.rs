//! The JavaScript example game under `verify`, as it is and with planted faults.
//! These tests need Node.js: `cargo test --test verify_example -- --ignored`.

mod support;

use std::fs;
use std::process::Command;

use mazesim::analyses::{Context, Finding, Present, Traces, Verification};
use mazesim::{Runner, Scenario};
use support::Sandbox;

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/js-game");

/// Plays the example with these changes to its source, and verifies its traces.
fn verified(changes: &[(&str, &str)], scenario: Option<Scenario>) -> Verification {
    let (sandbox, mut made) = (Sandbox::new(), 0);
    for name in ["clock.mjs", "field.mjs", "game.mjs", "record.mjs"] {
        let mut source = fs::read_to_string(format!("{EXAMPLE}/{name}")).unwrap();
        for (old, new) in changes {
            made += source.matches(old).count();
            source = source.replace(old, new);
        }
        sandbox.write(name, source);
    }
    assert_eq!(made, changes.len(), "each of {changes:?} must apply once");
    let played = Command::new("node").arg(sandbox.path("record.mjs")).output().expect("Node.js is installed");
    assert!(played.status.success(), "{}", String::from_utf8_lossy(&played.stderr));
    let traces = Traces::find(&[sandbox.write("games.jsonl", played.stdout).path("games.jsonl")], scenario);
    Verification::play(&traces.unwrap(), &mut Context::new(Runner::new(None).unwrap())).unwrap()
}

#[test]
#[ignore = "needs Node.js"]
fn the_example_keeps_the_rules_and_its_table() {
    let result = verified(&[], Some(Scenario::load(format!("{EXAMPLE}/table.toml")).unwrap()));
    assert!(result.passed(), "{}", result.document().text(None));
    let is_cut = |finding: &Finding| matches!(finding, Finding::Tie { checked_until: Some(_), .. });
    assert!(result.games().filter(|(_, game)| is_cut(&game.finding)).count() < 20);
}

#[test]
#[ignore = "needs Node.js"]
fn ten_planted_faults_are_each_caught() {
    for (sound, faulty, rule, suspect) in [
        (
            r#"after(SETTINGS["player.invincible_ms"]"#,
            "after(300",
            "invincibility",
            "invincibility seems to last 300 ms, not 400",
        ),
        (
            r#"after(SETTINGS["npc.chase_ms"]"#,
            "after(180",
            "chase steps",
            "a chase step seems to take 180 ms, not 200",
        ),
        (r#"after(SETTINGS["player.step_ms"]"#, "after(120", "pace", "120 ms or less, not 150"),
        (r#"<= SETTINGS["npc.sight"]"#, r#"< SETTINGS["npc.sight"]"#, "sight", "sight seems to be 1, not 2"),
        (r#"<= SETTINGS["npc.leash"]"#, "<= 3", "wandering", "the leash seems to be 3, not 2"),
        (
            r#"=== "touch" ? 1 : 0"#,
            r#"=== "cell" ? 1 : 0"#,
            "contact",
            "contact seems to be by touch, not cell",
        ),
        (
            "npc.chases > 0 &&",
            "npc.chases > 9 &&",
            "commitment",
            "chases seem to be overlapping, not committed",
        ),
        ("if (!rest.length) npc.home = to;", "", "wandering", ""),
        ("for (const way of [0, 1, 2, 3])", "for (const way of [3, 2, 1, 0])", "route", ""),
        ("return this.end(\"win\");\n    this.testContact();", "return this.end(\"win\");", "contact", ""),
    ] {
        let result = verified(&[(sound, faulty)], None);
        let text = result.document().text(None);
        let (all, named) =
            (result.breaches().count(), result.breaches().filter(|(.., b)| b.rule.name == rule).count());
        assert!(all >= 20 && 2 * named > all, "{faulty}: {text}");
        assert!(result.breaches().all(|(.., breach)| !breach.has_real_timers), "{faulty}: {text}");
        let (likeliest, games) =
            result.likeliest_suspect().map_or((String::new(), 0), |(s, games)| (s.to_string(), games));
        assert!(likeliest.contains(suspect) && (games == 20) != suspect.is_empty(), "{faulty}: {text}");
    }
}

#[test]
#[ignore = "needs Node.js"]
fn no_order_of_tied_timers_fails_a_sound_game() {
    let due_together = [
        (r#"* SETTINGS["npc.move_ms"]) + 100"#, "* 3) * 50 + 100"),
        ("100 + pause + Math.floor(random() * 150)", "100 + pause + 50 * Math.floor(random() * 3)"),
        (r#""rules.time_limit_ms": 8000"#, r#""rules.time_limit_ms": 3000"#),
    ];
    let browser = [
        (r#""rules.chase": "committed""#, r#""rules.chase": "overlapping""#),
        (r#""rules.contact": "cell""#, r#""rules.contact": "touch""#),
        (r#""rules.damage": "once""#, r#""rules.damage": "per-npc""#),
    ];
    let blind = [(r#""npc.sight": 2"#, r#""npc.sight": 0"#), (r#""npc.count": 8"#, r#""npc.count": 20"#)];
    let first_set = "timer.due <= due)";
    for order in [first_set, "timer.due < due)", "timer.due < due + ((this.now * 7 + ms) % 3 > 0))"] {
        for rules in
            [&[][..], &browser[..1], &browser[1..], &browser, &blind, &[&blind[..], &browser].concat()]
        {
            let result = verified(&[&due_together[..], rules, &[(first_set, order)]].concat(), None);
            assert!(result.passed(), "{order} {rules:?}: {}", result.document().text(None));
            assert!(
                result.games().filter(|(_, game)| matches!(game.finding, Finding::Tie { .. })).count() > 100
            );
        }
    }
}

#[test]
#[ignore = "needs Node.js"]
fn real_timers_are_named_as_the_cause() {
    let result = verified(&[("this.now + ms;", "this.now + ms + ((this.now * 31 + ms) % 4);")], None);
    let text = result.document().text(None);
    assert!(
        !result.passed() && text.contains("needs fake timers") && !text.contains("One setting"),
        "{text}"
    );
}
