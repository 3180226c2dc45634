//! `explain TRACE` on drawn positions whose answers can be worked out by hand.

mod support;

use support::{Sandbox, column};

/// NPCs that neither wander nor see.
const STATUES: &str = "npc.leash = 0\nnpc.sight = 0";

/// Plays a script on a drawn level, and leaves its trace in `game.jsonl`.
fn played(grid: &str, settings: &str, moves: &str, seed: u64) -> Sandbox {
    let sandbox = Sandbox::new();
    let scenario = format!("board.grid = '''\n{grid}\n'''\nrules.time_limit_ms = 9000\n{settings}");
    sandbox.write("level.toml", scenario).write("moves", moves);
    sandbox.ok(&format!("replay level.toml --bot script:moves --seed {seed} --trace game.jsonl"));
    sandbox
}

/// For each hit: its tick, NPCs, verdict, last chance, move, risk and bound.
fn verdicts(sandbox: &Sandbox, reaction_ms: u64) -> Vec<String> {
    let rows = sandbox.ok(&format!("explain game.jsonl --reaction-ms {reaction_ms} --summary -"));
    let columns = ["time_ms", "npcs", "verdict", "last_chance_ms", "move", "risk", "bound"]
        .map(|name| column(&rows, name));
    (0..columns[0].len()).map(|hit| columns.each_ref().map(|column| &*column[hit]).join(",")).collect()
}

#[test]
fn walking_into_an_npc_that_stands_still_is_foreseeable_until_the_last_step() {
    let sandbox = played("S....N.G\n########", STATUES, "R7", 0);
    assert_eq!(verdicts(&sandbox, 300), ["750,0,foreseeable,750,wait,1.000000,"]);
    assert_eq!(verdicts(&sandbox, 750), ["750,0,foreseeable,750,wait,1.000000,"]);
    // Nobody so slow has yet taken in the board.
    assert_eq!(verdicts(&sandbox, 751), ["750,0,unforeseeable,750,wait,,"]);
}

#[test]
fn a_chase_can_be_left_until_the_tick_of_its_last_step() {
    // It spots the player at 1000 and arrives at 1400. Within a tick the player moves first.
    let sandbox = played("S.N.G\n.####\n.####", "npc.periods = [1000]\nplayer.hearts = 1", ".", 0);
    assert_eq!(verdicts(&sandbox, 300), ["1400,0,foreseeable,1400,down,1.000000,"]);
}

#[test]
fn the_last_chance_is_exact_where_an_escape_takes_several_steps() {
    // It is next to the start from 1400, and comes onto it at 1600. Only two cells down is out of its reach, so the
    // second step is due by 1600 and the first, which leaves the start's neighbour [1, 0] in reach, 150 before 1400.
    let settings =
        "npc.periods = [1000]\nnpc.sight = 3\nnpc.leash = 0\nrules.contact = 'touch'\nplayer.hearts = 1";
    let sandbox = played("S..NG\n.####\n.####\n.####", settings, ".", 0);
    assert_eq!(
        verdicts(&sandbox, 200)[0].rsplit_once(',').unwrap().0,
        "1400,0,foreseeable,1250,down,1.000000"
    );
}

/// The NPC is blind, and first wanders at 1000: onto the player with one draw of four.
fn ambushes() -> impl Iterator<Item = Sandbox> {
    let settings = "npc.periods = [1000]\nnpc.sight = 0\nplayer.hearts = 1";
    let games = (0..40).map(move |seed| played("#.##\nSN.G\n..##", settings, ".", seed));
    games.filter(|sandbox| sandbox.read("game.jsonl").contains(r#""t":1000,"event":"hit""#))
}

#[test]
fn one_unlucky_wander_could_not_be_known_whatever_was_really_drawn() {
    let verdicts: Vec<_> = ambushes().take(3).map(|sandbox| verdicts(&sandbox, 300)).collect();
    assert_eq!(verdicts.len(), 3);
    for hits in verdicts {
        assert!(hits[0].starts_with("1000,0,unforeseeable,") && hits[0].contains(",0.250000,"), "{hits:?}");
    }
}

#[test]
fn the_verdict_turns_on_whether_the_wander_was_seen_in_time() {
    // With one draw of four the NPC steps into the corridor at 500, where the player arrives at 750.
    let settings = "npc.periods = [500]\nnpc.sight = 0";
    let games = (0..40).map(|seed| played("S......G\n#####N##", settings, "R7", seed));
    let sandbox = { games }.find(|sandbox| sandbox.read("game.jsonl").contains(r#""event":"hit""#)).unwrap();
    assert_eq!(verdicts(&sandbox, 249)[0], "750,0,foreseeable,750,wait,1.000000,");
    assert_eq!(verdicts(&sandbox, 250)[0], "750,0,unforeseeable,750,wait,0.250000,");
}

#[test]
fn without_an_escape_it_says_how_far_the_search_went() {
    // The player's only way out is the NPC's cell, so it is hurt whether it goes or stays.
    let settings = "npc.periods = [100]\nnpc.chase_ms = 100\nplayer.hearts = 2";
    let sandbox = played("SN.........G\n############", settings, ".", 0);
    let hits = verdicts(&sandbox, 300);
    assert_eq!(hits[0], "200,0,no_escape,,,,");
    assert!(hits[1].starts_with("600,0,"), "{hits:?}");

    let sandbox = played("SNNNN.G\n#######", &format!("{STATUES}\nrules.contact = 'touch'"), ".", 0);
    assert_eq!(verdicts(&sandbox, 300)[1], "401,0,no_escape,,,,previous_hit");
}

#[test]
fn a_persons_trace_is_judged_at_its_own_ticks_and_need_not_name_the_npc() {
    let sandbox = played("S....N.G\n########", STATUES, "R2 +333 R5", 0);
    let trace = sandbox.read("game.jsonl").replace(r#","npcs":[0]"#, "");
    sandbox.write("game.jsonl", trace.repeat(2));
    assert_eq!(verdicts(&sandbox, 300), ["1083,0,foreseeable,1083,wait,1.000000,"; 2]);
    assert!(sandbox.ok("explain game.jsonl").contains("2 of 2 hits could have been seen coming"));
}

#[test]
fn hits_of_a_game_that_breaks_the_rules_are_named_but_not_judged() {
    let sandbox = played("S....N.G\n########", STATUES, "R7", 0);
    sandbox.write("game.jsonl", sandbox.read("game.jsonl").replace(r#""t":300"#, r#""t":200"#));
    assert_eq!(verdicts(&sandbox, 300), ["750,0,unchecked,,,,"]);
    assert!(sandbox.ok("explain game.jsonl").contains("mazesim verify"));
}

#[test]
fn every_hit_of_a_bots_games_is_judged_alike_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let traces = ["classic", "browser"].iter().flat_map(|scenario| (0..8).map(move |seed| (scenario, seed)));
    let trace = |(scenario, seed)| {
        sandbox.ok(&format!("replay {scenario} -d hard -b people --seed {seed} --trace -"))
    };
    let traces: String = traces.map(trace).collect();
    let rows = sandbox.write("games.jsonl", &traces).ok("explain games.jsonl --summary -");
    assert_eq!(column(&rows, "verdict").len(), traces.matches(r#""event":"hit""#).count());
    assert!(!rows.contains("unchecked") && rows.contains(",foreseeable") && rows.contains(",unforeseeable"));
    for (hit, chance) in column(&rows, "time_ms").iter().zip(column(&rows, "last_chance_ms")) {
        let hit: u64 = hit.parse().unwrap();
        assert!(chance.parse().ok().is_none_or(|chance: u64| chance <= hit && hit - chance <= 3000));
    }
    assert_eq!(rows, sandbox.ok("explain games.jsonl --summary - -j 1"));
}

#[test]
fn a_trace_refuses_what_only_a_scenario_can_use() {
    let sandbox = played("S....N.G\n########", STATUES, ".", 0);
    assert!(sandbox.ok("explain game.jsonl").contains("never hit"));
    sandbox.refused("explain game.jsonl --target 50%", &["--target", "trace"]);
    sandbox.refused("explain game.jsonl --seed 0", &["--seed", "trace"]);
    sandbox.refused("explain game.jsonl --reaction-ms 9000", &["5,000"]);
    sandbox.refused("explain game.jsonl --summary game.jsonl", &["overwrite"]);
}
