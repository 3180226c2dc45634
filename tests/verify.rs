//! `verify` on the engine's own games, on edited ones, and on damaged files.

mod support;

use mazesim::analyses::{Context, Finding, Traces, Verification};
use mazesim::formats::trace::{self, TraceWriter};
use mazesim::game::replay::{LiveGame, Recording};
use mazesim::{BotSpec, Direction, Runner, Scenario};
use support::{Sandbox, column};

/// A game in a corridor, as another program might write it. NPC 1 is walled in.
const TRACE: &str = r#"{"format":1,"event":"start","seed":5,"difficulty":"easy","settings":{"board.kind":"file","board.width":7,"board.height":1,"npc.sight":1,"npc.leash":1},"sides":[2,10,10,10,8,0,0],"blocked":[[5,0]],"start":[0,0],"goals":[[4,0]],"npcs":[{"at":[3,0],"period_ms":500},{"at":[6,0],"period_ms":170}]}
{"t":200,"event":"move","to":[1,0]}
{"t":500,"event":"bump","direction":"up"}
{"t":500,"event":"wander","npc":0,"to":[2,0]}
{"t":1000,"event":"spot","npc":0}
{"t":1200,"event":"chase","npc":0,"to":[1,0]}
{"t":1200,"event":"hit","hearts":2}
{"t":1500,"event":"spot","npc":0}
{"t":1600,"event":"hit","hearts":1,"npcs":[0]}
{"t":1650,"event":"move","to":[2,0]}
{"t":1800,"event":"move","to":[3,0]}
{"t":1950,"event":"move","to":[4,0]}
{"t":1950,"event":"end","outcome":"win","steps":4,"hearts":1,"chases":2}
"#;

fn verified(text: impl AsRef<[u8]>, scenario: Option<&Scenario>) -> mazesim::Result<Verification> {
    let sandbox = Sandbox::new();
    let traces = Traces::find(&[sandbox.write("games.jsonl", text).path("games.jsonl")], scenario.cloned())?;
    Verification::play(&traces, &mut Context::new(Runner::new(1.try_into().ok())?))
}

/// The verdict on a game, in a few words.
fn verdict(text: &str, scenario: Option<&Scenario>) -> String {
    match &verified(text, scenario).unwrap().files[0].1[0].finding {
        Finding::Sound => "sound".to_owned(),
        Finding::Tie { tick, checked_until } => format!("tie at {tick} until {checked_until:?}"),
        Finding::Breach(breach) => format!("{} at {}, line {}", breach.rule.name, breach.tick, breach.line),
    }
}

fn edited(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(TRACE.to_owned(), |text, (old, new)| {
        assert_eq!(text.matches(old).count(), 1, "{old}");
        text.replace(old, new)
    })
}

fn line(number: usize) -> &'static str {
    TRACE.lines().nth(number - 1).unwrap()
}

fn trace_of(scenario: &Scenario, bot: &str, seed: u64) -> String {
    let (rules, mut text) = (scenario.first_rules().unwrap(), Vec::new());
    trace::write(&Recording::watch(&rules, &BotSpec::parse(bot).unwrap(), seed).unwrap(), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn the_engines_own_games_are_sound_under_extreme_settings() {
    let choices: [(&str, &[&str]); 13] = [
        ("npc.count", &["0", "1", "5", "17"]),
        ("player.hearts", &["1", "3", "255"]),
        ("player.step_ms", &["1", "7", "100", "150", "60000"]),
        ("player.invincible_ms", &["1", "100", "400", "60000"]),
        ("npc.move_ms", &["0", "1", "500", "60000"]),
        ("npc.chase_ms", &["1", "50", "100", "200", "60000"]),
        ("npc.sight", &["0", "2", "10000"]),
        ("npc.leash", &["0", "1", "2", "none"]),
        ("npc.clear_goal", &["true", "false"]),
        ("rules.chase", &["committed", "overlapping"]),
        ("rules.contact", &["cell", "touch"]),
        ("rules.damage", &["once", "per-npc"]),
        ("rules.time_limit_ms", &["1", "100", "1500", "4000"]),
    ];
    let mut state = 1u64;
    let mut draw = |below: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % below
    };
    for round in 0..400 {
        let overrides = choices.map(|(key, values)| format!("{key}={}", values[draw(values.len())]));
        let scenario = Scenario::load(["classic", "maze", "vault", "island"][round % 4]).unwrap();
        let scenario = scenario.with_overrides(&overrides).unwrap();
        let bots = ["idle", "random", "astar", "people"];
        let mut text = bots.map(|bot| trace_of(&scenario, bot, round as u64)).concat().into_bytes();
        let (mut live, mut t) = (LiveGame::new(scenario.first_rules().unwrap(), 0).unwrap(), 0);
        for _ in 0..draw(30) {
            t += 25 * draw(9) as u64;
            live.press(Direction::from_index([1, 2, draw(4) as u32][draw(3)]), t);
        }
        live.tell(&mut TraceWriter::new(&mut text, 0));
        let result = verified(text, Some(&scenario)).unwrap();
        assert_eq!(result.games().count(), 5);
        for (_, game) in result.games() {
            assert!(matches!(game.finding, Finding::Sound), "round {round}, {overrides:?}: {game:#?}");
        }
    }
}

#[test]
fn each_breach_names_its_rule_tick_and_line() {
    assert_eq!(verdict(TRACE, None), "sound");
    for (old, new, expected) in [
        (r#""t":200"#, r#""t":149"#, "pace at 149, line 2"),
        (r#""t":1800"#, r#""t":1799"#, "pace at 1799, line 11"),
        (r#""move","to":[1,0]"#, r#""move","to":[2,0]"#, "walls at 200, line 2"),
        (r#""bump","direction":"up""#, r#""move","to":[1,1]"#, "walls at 500, line 3"),
        (r#""up""#, r#""left""#, "walls at 500, line 3"),
        (r#""npc":0,"to":[2,0]"#, r#""npc":0,"to":[1,0]"#, "wandering at 500, line 4"),
        (r#""npc.leash":1"#, r#""npc.leash":0"#, "wandering at 500, line 4"),
        (r#"500,"event":"wander""#, r#"501,"event":"wander""#, "thinking at 501, line 4"),
        (line(5), "", "sight at 1000, line 6"),
        (r#"1200,"event":"chase""#, r#"1199,"event":"chase""#, "chase steps at 1199, line 6"),
        (r#""npc":0,"to":[1,0]"#, r#""npc":0,"to":[3,0]"#, "route at 1200, line 6"),
        (line(7), "", "contact at 1200, line 6"),
        (r#""hearts":2"#, r#""hearts":1"#, "damage at 1200, line 7"),
        (r#""npcs":[0]"#, r#""npcs":[1,0]"#, "contact at 1600, line 9"),
        (r#""t":1600"#, r#""t":1599"#, "invincibility at 1599, line 9"),
        (r#""t":1600"#, r#""t":1601"#, "invincibility at 1600, line 9"),
        (r#""chases":2"#, r#""chases":1"#, "score at 1950, line 13"),
        ("win", "abandoned", "ending at 1950, line 13"),
        (r#""npc.leash":1"#, r#""npc.leash":1,"rules.time_limit_ms":1700"#, "time limit at 1700, line 11"),
        (r#""npc.leash":1"#, r#""npc.leash":1,"npc.count":3"#, "spawns at 0, line 1"),
        (r#""period_ms":170"#, r#""period_ms":0"#, "periods at 0, line 1"),
    ] {
        assert_eq!(verdict(&edited(&[(old, new)]), None), expected, "{new}");
    }
}

#[test]
fn a_generated_layout_must_fit_its_settings() {
    let field = trace_of(&Scenario::load("classic").unwrap(), "astar", 0);
    let maze = trace_of(&Scenario::load("maze").unwrap(), "astar", 0);
    let first_npc = &field[field.find(r#""npcs":"#).unwrap()..field.find(r#","period_ms"#).unwrap()];
    for (text, old, new, expected) in [
        (&field, r#""board.obstacles":"#, r#""board.obstacles":3,"was":"#, "board"),
        (&field, r#""obstacles""#, r#""maze""#, "board"),
        (&maze, r#""maze""#, r#""obstacles""#, "board"),
        (&field, r#""board.goal":[29"#, r#""board.goal":[28"#, "board"),
        (&field, first_npc, r#""npcs":[{"at":[29,14]"#, "spawns"),
    ] {
        assert_eq!(verdict(&text.replacen(old, new, 1), None), format!("{expected} at 0, line 1"), "{new}");
    }
}

#[test]
fn a_tie_is_counted_apart_and_hides_no_later_breach() {
    let (in_order, swapped) = (format!("{}\n{}", line(3), line(4)), format!("{}\n{}", line(4), line(3)));
    assert_eq!(verdict(&edited(&[(&in_order, &swapped)]), None), "tie at 500 until None");
    let later = edited(&[(&in_order, &swapped), (r#""t":1600"#, r#""t":1599"#)]);
    assert_eq!(verdict(&later, None), "invincibility at 1599, line 9");

    // The time limit may fire before an NPC's turn, but gives no NPC a turn that it does not have.
    let limit = line(1).replace("1},", r#"1,"rules.time_limit_ms":500},"#);
    let timeout = r#"{"t":500,"event":"end","outcome":"timeout","steps":0,"hearts":3,"chases":0}"#;
    assert_eq!(verdict(&[&limit, line(4), timeout].join("\n"), None), "sound");
    assert_eq!(verdict(&[&limit, line(4), line(4), timeout].join("\n"), None), "wandering at 500, line 2");

    // The NPC thinks on the tick at which the player comes into its sight.
    let walk = [line(1), line(2), r#"{"t":500,"event":"move","to":[2,0]}"#];
    let wander = r#"{"t":500,"event":"wander","npc":0,"to":[4,0]}"#;
    let end = r#"{"t":600,"event":"end","outcome":"abandoned","steps":2,"hearts":3,"chases":0}"#;
    assert_eq!(
        verdict(&[walk[0], walk[1], wander, walk[2], end].join("\n"), None),
        "tie at 500 until Some(500)"
    );
    assert_eq!(verdict(&[walk[0], walk[1], walk[2], wander, end].join("\n"), None), "sight at 500, line 4");
}

#[test]
fn no_lost_sighting_chase_step_or_hit_goes_unnoticed() {
    let (scenario, mut games) = (Scenario::load("browser").unwrap(), String::new());
    for text in (0..12).map(|seed| trace_of(&scenario, "people", seed)) {
        // A lost wander can be one that was never drawn.
        for line in
            text.lines().filter(|line| ["spot", "chase\"", "hit"].iter().any(|name| line.contains(name)))
        {
            games +=
                &text.replacen(&format!("{line}\n"), "", 1).repeat(usize::from(!line.contains("settings")));
        }
    }
    let result = verified(games, None).unwrap();
    let (all, broken) = (result.games().count(), result.breaches().count());
    assert!(all > 100 && broken == all, "{broken} of {all}");
}

#[test]
fn a_scenario_holds_settings_and_levels() {
    let (classic, vault) = (Scenario::load("classic").unwrap(), Scenario::load("vault").unwrap());
    let game = trace_of(&classic, "astar", 0);
    let named = |name: &str| game.replacen(r#""seed":0"#, &format!(r#""seed":0,"difficulty":"{name}""#), 1);
    assert_eq!([verdict(&game, Some(&classic)), verdict(&named("Easy"), Some(&classic))], ["sound"; 2]);
    for text in [named("hard"), named("unheard of"), trace_of(&vault, "astar", 0)] {
        assert_eq!(verdict(&text, Some(&classic)), "scenario at 0, line 1");
    }
    let level = |grid: &str| Scenario::from_toml("level", &format!("board.grid = {grid:?}")).unwrap();
    let game = trace_of(&level("S.N.G\n.####"), "astar", 0);
    assert_eq!(verdict(&game, Some(&level("S.N.G\n#####"))), "scenario at 0, line 1");
    assert_eq!(verdict(&game, Some(&level("S..NG\n.####"))), "spawns at 0, line 1");
}

#[test]
fn no_wrong_digit_makes_it_panic_or_hang() {
    let mut judged = 0;
    for (place, _) in TRACE.match_indices(|sign: char| sign.is_ascii_digit()) {
        for other in ["", "0", "3", "65535", "99999999999999"] {
            judged += usize::from(
                verified(format!("{}{other}{}", &TRACE[..place], &TRACE[place + 1..]), None).is_ok(),
            );
        }
    }
    assert!(judged > 150, "{judged}");
}

#[test]
fn the_command_reports_a_folder_in_every_format() {
    let sandbox = Sandbox::new();
    let faulty =
        edited(&[(r#""t":1600"#, r#""t":1500"#), (r#""seed":5"#, r#""seed":5,"player":"=<b>\u001b""#)]);
    sandbox
        .write("all/a.jsonl", TRACE)
        .write("all/deep/b.ndjson", TRACE.to_owned() + &faulty)
        .write("all/notes.txt", "");
    assert!(sandbox.ok("verify all/a.jsonl").ends_with("The game keeps the rules.\n"));
    let ran = sandbox.run("verify all all/a.jsonl --junit v.xml --summary v.csv --html v.html");
    assert_eq!(ran.status, Some(1), "{ran:#?}");
    let (junit, page) = (sandbox.read("v.xml"), sandbox.read("v.html"));
    for text in [&ran.stdout, &junit, &page] {
        for part in [
            "line 22 breaks the rule on invincibility at tick 1500",
            "1500 ms: hit, 1 heart left",
            "invincibility seems to last 300 ms, not 400",
            "S X · · G ██N",
        ] {
            assert!(text.contains(part) && !text.contains('\u{1b}'), "no `{part}` in {text}");
        }
    }
    assert!(ran.stdout.contains("1 of 3 games breaks a rule.") && !page.contains("=<b>"));
    assert!(junit.contains(r#"name="mazesim verify" tests="3" failures="1""#));
    assert_eq!(column(&sandbox.read("v.csv"), "verdict"), ["sound", "sound", "breach"]);
    assert!(column(&sandbox.read("v.csv"), "player")[2].starts_with("'="));
}

#[test]
fn what_cannot_be_judged_is_an_error_and_leaves_no_green_report() {
    let sandbox = Sandbox::new();
    sandbox.write("good.jsonl", TRACE).write("empty/notes.txt", "").write("mine.xml", "<mine/>");
    let endless = edited(&[
        (r#"1950,"event":"end""#, r#"1e14,"event":"end""#),
        ("1},", r#"1,"rules.time_limit_ms":1e14},"#),
    ]);
    for (text, cause) in [
        ("", "line 1: the trace is empty"),
        (&TRACE[..500], "cut short"),
        (&endless, "too long to verify"),
        (&"[".repeat(100_000), "line 1:"),
        (&format!("{}\n{}", line(1), " ".repeat(2 << 20)), "line 2: the line is longer than the limit"),
        (&edited(&[(r#""t":200"#, r#""t":200.4"#)]), "real timers"),
    ] {
        sandbox.write("bad.jsonl", text).ok("verify good.jsonl --junit v.xml");
        sandbox.refused("verify good.jsonl bad.jsonl --junit v.xml", &["bad.jsonl", cause, "help:"]);
        assert!(sandbox.read("v.xml").contains(r#"errors="1""#) && sandbox.read("v.xml").contains(cause));
    }
    sandbox.refused("verify good.jsonl empty --junit mine.xml", &["empty holds no trace"]);
    sandbox.refused("verify --junit good.jsonl bad.jsonl", &["would overwrite good.jsonl"]);
    assert_eq!([sandbox.read("good.jsonl"), sandbox.read("mine.xml")], [TRACE, "<mine/>"]);
}
