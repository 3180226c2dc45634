//! The built-in bots: how well they play, that they finish, and that a seed keeps its game.

mod settings;

use std::num::NonZeroUsize;
use std::sync::Arc;

use mazesim::bots::BUILT_IN;
use mazesim::stats::PairedWins;
use mazesim::{
    Action, Board, BotSpec, Cell, Distances, EVERYWHERE, Game, GameResult, Job, Outcome, Rules, Runner,
    Scenario, Seat, Sides, Stream,
};
use settings::{rules, rules_of};

const ARENA: &str = "npc.count=40 npc.move_ms=250 npc.chase_ms=130 npc.sight=3";
const BROWSER: &str =
    "npc.leash=none npc.clear_goal=false rules.chase=overlapping rules.contact=touch rules.damage=per-npc";

/// The bots that know the way and mind the NPCs, with `human` standing for its presets.
const DODGERS: [&str; 4] = ["human:slip_percent=0", "evader", "lookahead", "oracle"];

fn browser(settings: &str) -> Arc<Rules> {
    rules(&format!("{BROWSER} {settings}"))
}

fn level(grid: &str, settings: &str) -> Arc<Rules> {
    rules_of(&format!("board.grid = '''\n{grid}'''"), settings)
}

fn play(rules: &Arc<Rules>, bot: &str, games: u64) -> Vec<GameResult> {
    let job = Job::new(rules.clone(), BotSpec::parse(bot).unwrap(), 0..games);
    Runner::new(None).unwrap().results(&[job]).unwrap().remove(0)
}

fn share(games: &[GameResult], outcome: Outcome) -> f64 {
    games.iter().filter(|game| game.outcome == outcome).count() as f64 / games.len() as f64
}

#[track_caller]
fn assert_beats(better: &[GameResult], worse: &[GameResult], what: &str) {
    let mut wins = PairedWins::default();
    for (worse, better) in worse.iter().zip(better) {
        wins.add(worse.outcome == Outcome::Win, better.outcome == Outcome::Win);
    }
    assert!(wins.gained > wins.lost && wins.p_value() < 0.001, "{what}: {wins:?}");
}

#[test]
fn each_rung_of_the_ladder_beats_the_one_below() {
    let arena = rules(ARENA);
    let ladder =
        [("novice", 2000), ("average", 2000), ("expert", 2000), ("evader", 1000), ("lookahead", 300)];
    let games = ladder.map(|(bot, games)| play(&arena, bot, games));
    for rung in 1..ladder.len() {
        assert_beats(&games[rung], &games[rung - 1], ladder[rung].0);
    }
    assert!(share(&play(&arena, "astar", 5000), Outcome::Win) < 0.001);
    assert!(share(&games[3], Outcome::Win) >= 0.5);
    assert!(share(&games[4], Outcome::Win) >= 0.95);
}

#[test]
fn knowing_the_future_helps() {
    // Wanders decide most where NPCs are blind, quick and many.
    let rules = browser("npc.sight=0 npc.move_ms=0 npc.count=20 player.hearts=1");
    assert_beats(&play(&rules, "oracle", 60), &play(&rules, "lookahead", 60), "oracle");
}

#[test]
fn an_imagined_game_has_its_own_wanders() {
    let mut game = Game::new(rules("npc.sight=0 player.hearts=255"), 1).unwrap();
    let later = |mut game: Game| {
        (0..30).for_each(|_| game.step(Action::Wait));
        game.view(Some(EVERYWHERE)).npcs().map(|npc| npc.at()).collect::<Vec<_>>()
    };
    let [first, again, other] =
        [1, 1, 2].map(|seed| later(game.view(Some(EVERYWHERE)).imagine(&mut Stream::new(seed))));
    assert_eq!(first, again);
    assert_ne!(first, other);
    assert_ne!(first, later(game));
}

#[test]
fn the_average_player_beats_the_blind_runner() {
    for settings in ["", BROWSER] {
        let rules = rules(settings);
        assert_beats(&play(&rules, "average", 1000), &play(&rules, "astar", 1000), settings);
    }
}

#[test]
fn each_human_weakness_costs_wins() {
    let rules = rules("npc.count=25 npc.move_ms=350 npc.chase_ms=160 npc.sight=3");
    // 310 and 440 ms lie between the same two actions.
    let worsening: [(&str, &[u32]); 3] = [
        ("reaction_ms", &[0, 140, 310, 440, 600, 900]),
        ("view_radius", &[4, 3, 2]),
        ("slip_percent", &[0, 10, 30]),
    ];
    for (name, values) in worsening {
        let games: Vec<_> =
            values.iter().map(|value| play(&rules, &format!("human:{name}={value}"), 1500)).collect();
        for (pair, value) in games.windows(2).zip(values) {
            assert_beats(&pair[0], &pair[1], &format!("{name}={value}"));
        }
    }
}

#[test]
fn skill_does_not_jump_where_the_reaction_time_passes_a_whole_step() {
    let rules = rules("npc.count=25 npc.move_ms=350 npc.chase_ms=160 npc.sight=3");
    let rate = |ms| share(&play(&rules, &format!("human:reaction_ms={ms}"), 3000), Outcome::Win);
    for ms in [150, 300, 450, 600] {
        // The edge of the view moves by a whole cell there, which costs up to about three points.
        let fall = rate(ms - 1) - rate(ms);
        assert!((-0.03..0.07).contains(&fall), "{ms} ms: {fall}");
    }
}

#[test]
fn no_bot_dithers_in_a_bundled_scenario() {
    for scenario in Scenario::bundled_names().map(|name| Scenario::load(name).unwrap()) {
        let all_rules = scenario.difficulties().iter().map(|difficulty| scenario.rules(difficulty).unwrap());
        for rules in all_rules.filter(|rules| rules.level().is_none()) {
            for bot in ["explorer", "people", "novice", "average", "expert", "evader", "lookahead", "oracle"]
            {
                let budget = if ["lookahead", "oracle"].contains(&bot) { 2_000 } else { 100_000 };
                let games = play(&rules, bot, 1 + budget / rules.cell_count());
                assert_eq!(share(&games, Outcome::Timeout), 0.0, "{bot} on {}", scenario.name());
            }
        }
    }
}

#[test]
fn a_guard_that_never_leaves_is_charged() {
    let guard = "npc.sight=0 npc.leash=0";
    for bot in DODGERS {
        let spare_heart = play(&level("S....N....G", guard), bot, 1)[0];
        assert_eq!((spare_heart.outcome, spare_heart.hearts), (Outcome::Win, 2), "{bot}");
        let last_heart = play(&level("S....N....G", &format!("{guard} player.hearts=1")), bot, 1)[0];
        assert_eq!(last_heart.outcome, Outcome::Loss, "{bot}");
        let no_time_to_spare = level("S....N....G", &format!("{guard} rules.time_limit_ms=1500"));
        assert_eq!(play(&no_time_to_spare, bot, 1)[0].outcome, Outcome::Win, "{bot}");
    }
}

#[test]
fn a_guard_is_passed_where_there_is_room() {
    let rules = level("...........\n...........\nS....N....G", "npc.sight=0 npc.leash=0");
    for bot in DODGERS {
        let game = play(&rules, bot, 1)[0];
        assert_eq!((game.outcome, game.hearts), (Outcome::Win, 3), "{bot}");
    }
}

#[test]
fn invincibility_is_spent_on_running() {
    // The first guard must be charged. The second can be passed in two more steps.
    let grid = "##################...##\nS...N..............N..G";
    let [brief, lasting] = [400, 60_000].map(|ms| {
        play(&level(grid, &format!("npc.sight=0 npc.leash=0 player.invincible_ms={ms}")), "evader", 1)[0]
    });
    assert_eq!((brief.hearts, lasting.hearts), (2, 2));
    assert_eq!(brief.steps, lasting.steps + 2);
}

#[test]
fn with_no_npcs_the_dodgers_take_a_shortest_way() {
    let boards = [
        rules("npc.count=0 board.obstacles=170"),
        rules("npc.count=0 board.kind=maze board.start=[29,7] board.goal=[0,0]"),
        rules("npc.count=0 board.width=2 board.height=2 board.obstacles=1"),
        rules("npc.count=0 board.width=2 board.height=300 board.obstacles=5"),
        level("G...#....G\n.##.#.##..\n....S....G", ""),
    ];
    for rules in boards {
        for bot in DODGERS {
            for (game, shortest) in play(&rules, bot, 20).iter().zip(play(&rules, "astar", 20)) {
                assert_eq!((game.outcome, game.time_ms), (Outcome::Win, shortest.time_ms), "{bot}");
            }
        }
    }
}

#[test]
fn the_explorer_solves_every_solvable_board() {
    let island = level("S......\n.##.##.\n.#...#.\n.#.G.#.\n.#...#.\n.#####.\n.......", "");
    let field = rules("npc.count=0 board.goal=[14,7]");
    let maze = rules("npc.count=0 board.kind=maze");
    for rules in [island, field, maze] {
        for game in play(&rules, "explorer", 300) {
            assert_eq!((game.outcome, game.bumps), (Outcome::Win, 0));
            assert!(game.steps < 2 * rules.cell_count());
        }
    }
}

#[test]
fn the_explorer_does_not_know_where_the_goal_is() {
    let games = play(&level("G.....S.....", ""), "explorer", 400);
    let straight = games.iter().filter(|game| game.steps == 6).count();
    assert!((150..250).contains(&straight), "{straight}");
}

#[test]
fn a_game_depends_on_no_earlier_game_and_no_thread_count() {
    let all_rules = [
        rules(ARENA),
        browser("player.step_ms=7 npc.chase_ms=1 npc.move_ms=0"),
        rules("board.kind=maze board.width=9 board.height=40 player.step_ms=2000 npc.sight=10000"),
        browser("npc.chase_ms=60000 player.invincible_ms=1 player.hearts=255 board.width=12"),
    ];
    let mut jobs = Vec::new();
    for rules in all_rules {
        for kind in BUILT_IN.iter().filter(|kind| !["idle", "random"].contains(&kind.name)) {
            jobs.push(Job::new(rules.clone(), BotSpec::parse(kind.name).unwrap(), 0..4));
        }
    }
    for threads in [1, 3] {
        let results = Runner::new(NonZeroUsize::new(threads)).unwrap().results(&jobs).unwrap();
        for (job, games) in jobs.iter().zip(results) {
            assert_eq!(games[3], Seat::new(job.rules.clone(), &job.bot).play(3).unwrap(), "{}", job.bot);
        }
    }
}

#[test]
fn every_parameter_works_at_both_ends_of_its_range() {
    let rules = rules("board.width=8 board.height=8 board.obstacles=9 npc.count=2 npc.sight=0 npc.leash=0");
    for kind in BUILT_IN {
        for parameter in kind.parameters {
            for value in [parameter.low, parameter.high] {
                let games = play(&rules, &format!("{}:{}={value}", kind.name, parameter.name), 2);
                assert!(games.iter().all(|game| game.steps > 0), "{} {}={value}", kind.name, parameter.name);
            }
        }
    }
}

#[test]
fn distances_are_those_of_a_plain_search() {
    let mut stream = Stream::new(5);
    for (width, height, sources) in [(1, 9, 1), (30, 15, 1), (70, 90, 3), (60, 60, 900)] {
        let cell = |stream: &mut Stream| Cell::new(stream.below(width) as u16, stream.below(height) as u16);
        let sources: Vec<Cell> = (0..sources).map(|_| cell(&mut stream)).collect();
        let sides: Vec<u8> = (0..width * height).map(|_| !(1 << stream.below(9) >> 1) as u8).collect();
        let board = Board::from_sides(width as u16, height as u16, sources[0], &sources, |cell| {
            Some(Sides::from_bits(sides[usize::from(cell.row) * width as usize + usize::from(cell.col)]))
        });
        let onward = |at: &Option<Cell>| match *at {
            None => sources.iter().map(|&source| (Some(source), 0)).collect::<Vec<_>>(),
            Some(at) => board.sides(at).iter().map(|way| (Some(at.beside(way)), 1)).collect(),
        };
        let expected = pathfinding::prelude::dijkstra_all(&None, onward);
        let distances = Distances::new(&board, &sources);
        for cell in board.cells() {
            assert_eq!(distances.get(cell), expected.get(&Some(cell)).map(|&(_, steps)| steps), "{cell}");
        }
    }
}

#[test]
fn the_manual_names_every_bot_and_parameter() {
    let manual =
        concat!(include_str!("../docs/reference/bots.md"), include_str!("../docs/balance/people.md"));
    for kind in BUILT_IN {
        for name in kind.parameters.iter().map(|parameter| parameter.name).chain([kind.name]) {
            assert!(manual.contains(&format!("`{name}`")), "{name}");
        }
    }
}
