//! The bot `people`: its hands, its routes, and that its win rate follows the settings smoothly.

mod settings;

use std::sync::Arc;

use mazesim::analysis::population::PeopleSurvey;
use mazesim::game::bots::people::PARAMETERS;
use mazesim::stats::Tally;
use mazesim::{BotSpec, Detail, Event, EventKind, GameResult, Job, Outcome, Rules, Runner, Scenario, Seat};
use settings::{rules, rules_of};

fn level(grid: &str, settings: &str) -> Arc<Rules> {
    rules_of(&format!("board.grid = '''\n{}'''", grid.trim().replace(' ', "")), settings)
}

fn job(rules: &Arc<Rules>, parameters: &str, games: u64) -> [Job; 1] {
    [Job::new(rules.clone(), BotSpec::parse(&format!("people:{parameters}")).unwrap(), 0..games)]
}

fn play(rules: &Arc<Rules>, parameters: &str, games: u64) -> Vec<GameResult> {
    Runner::new(None).unwrap().results(&job(rules, parameters, games)).unwrap().remove(0)
}

fn tally(rules: &Arc<Rules>, parameters: &str, games: u64) -> Tally {
    Runner::new(None).unwrap().tally(&job(rules, parameters, games)).unwrap().remove(0)
}

fn points(rules: &Arc<Rules>, parameters: &str, games: u64) -> f64 {
    100.0 * tally(rules, parameters, games).win_rate().value
}

/// The ticks of a game's keys.
fn key_times(rules: &Arc<Rules>, parameters: &str, seed: u64) -> Vec<u64> {
    let mut times = Vec::new();
    let mut note = |event: &Event| {
        times
            .extend(matches!(event.kind, EventKind::Move { .. } | EventKind::Bump { .. }).then_some(event.t));
    };
    Seat::new(rules.clone(), &job(rules, parameters, 1)[0].bot)
        .watch(seed, Detail::Player, &mut note)
        .unwrap();
    times
}

const HOOK: &str = "S..\n##.\nG..";
const EXACT: &str = "variety_percent=0,uneven_percent=0,overshoot_percent=0";

#[test]
fn keys_come_after_the_first_pause_at_the_pace_and_later_on_a_turn() {
    let hands = format!("{EXACT},first_pause_ms=700,pace_ms=200,turn_ms=30");
    assert_eq!(key_times(&level(HOOK, ""), &hands, 0), [700, 900, 1130, 1330, 1560, 1760]);
}

#[test]
fn no_key_comes_before_the_rules_allow_and_a_turn_is_prepared_meanwhile() {
    let hands = format!("{EXACT},first_pause_ms=0,pace_ms=200,turn_ms=30");
    assert_eq!(key_times(&level(HOOK, "player.step_ms=220"), &hands, 0), [220, 440, 670, 890, 1120, 1340]);
}

#[test]
fn the_parameters_are_those_of_the_median_person() {
    let corridor = level("S..........G", "player.step_ms=1");
    let games: Vec<_> = (0..1500).map(|seed| key_times(&corridor, "overshoot_percent=0", seed)).collect();
    let quantile = |mut values: Vec<u64>, percent: usize| {
        values.sort_unstable();
        values[values.len() * percent / 100]
    };
    let gaps = || games.iter().flat_map(|times| times.windows(2).map(|pair| pair[1] - pair[0])).collect();
    assert!((170..180).contains(&quantile(gaps(), 50)));
    assert!(quantile(gaps(), 10) < 150 && quantile(gaps(), 90) > 215);
    assert!((790..890).contains(&quantile(games.iter().map(|times| times[0]).collect(), 50)));
}

#[test]
fn slips_are_overshoots_and_never_come_on_a_straight_way() {
    let bumps = |grid, parameters| {
        play(&level(grid, ""), parameters, 1000).iter().map(|game| game.bumps).sum::<u64>()
    };
    let false_starts = bumps("S.G", "");
    assert_eq!(bumps("S..........G", ""), false_starts);
    assert!((250..450).contains(&(bumps(HOOK, "") - false_starts)));
    assert_eq!(bumps(HOOK, "overshoot_percent=0"), 0);
}

/// Levels with a short way past guards at `?`, and a long way with none.
const FORKS: [&str; 3] = [
    "S...?.N.N....G
     .############.
     .############.
     .############.
     .############.
     ..............",
    "S.......?..N....#...........
     .######.#.....N.#.#########.
     .######.#..N....?.N........G
     .######.###################.
     .######.#.......#...#.......
     ........#.#####.#.#.#.######
     #######...#####...#...######",
    "S...................................?....N......N.....G
     .#####################################################.
     .#####################################################.
     .#####################################################.
     .#####################################################.
     .#####################################################.
     .#####################################################.
     .......................................................",
];

#[test]
fn shutting_a_dangerous_way_adds_little_because_cautious_people_avoid_it() {
    for grid in FORKS {
        let [open, shut] = [".", "#"].map(|door| level(&grid.replace('?', door), "player.hearts=1"));
        let (cautious, reckless) = (points(&open, "", 600), points(&open, "caution_steps=0", 600));
        assert!(
            points(&shut, "", 600) - cautious <= 15.0 && cautious > reckless + 30.0,
            "{cautious} on\n{grid}"
        );
    }
    let vault = Scenario::load("vault").unwrap();
    assert!(points(&vault.rules(vault.difficulty("alert").unwrap()).unwrap(), "", 300) >= 50.0);
}

#[test]
fn they_change_their_mind_when_a_guard_moves_into_their_way() {
    // The guard begins in a pocket, too deep to matter. It sees the player from afar, and comes out to meet them.
    let grid = "...............................
                .#############################.
                S.............................G
                ########################.######
                ########################.######
                ########################.######
                ########################.######
                ########################N######";
    let rules = level(grid, "npc.sight=30 npc.leash=0 npc.periods=[100] npc.chase_ms=600 player.hearts=1");
    let mut cells = Vec::new();
    let mut note =
        |event: &Event| cells.extend(if let EventKind::Move { to } = event.kind { Some(to) } else { None });
    let bot = &job(&rules, &format!("{EXACT},attention_cells=7"), 1)[0].bot;
    let game = Seat::new(rules.clone(), bot).watch(0, Detail::Player, &mut note).unwrap();
    assert_eq!((cells[9].col, cells[9].row), (10, 2), "they set out on the short way");
    assert!(game.outcome == Outcome::Win && cells.iter().any(|cell| cell.row == 0), "{game:?} {cells:?}");
}

#[test]
fn a_large_maze_leads_them_into_dead_ends_unless_they_see_through_it() {
    let maze = rules("board.kind=maze npc.count=0");
    let dead_ends = |parameters| play(&maze, parameters, 300).iter().map(|game| game.dead_ends).sum::<u64>();
    assert!(dead_ends("overshoot_percent=0") >= 90);
    assert_eq!(dead_ends("overshoot_percent=0,glance_steps=10000"), 0);
}

#[test]
fn they_reach_the_goal_of_boards_larger_than_a_screen() {
    let boards = [
        "board.kind=maze board.width=90 board.height=70 npc.count=0",
        "board.kind=maze board.width=70 board.height=66 npc.count=40 player.hearts=255 npc.sight=0",
        "board.width=300 board.height=200 board.obstacles=18000 npc.count=900 player.hearts=255",
        "board.width=2 board.height=400 board.obstacles=6 npc.count=0 board.start=[1,399] board.goal=[0,0]",
    ];
    for settings in boards {
        assert_eq!(tally(&rules(settings), "", 6).count(Outcome::Win), 6, "{settings}");
    }
}

#[test]
fn they_do_not_dither_before_a_guard_that_never_leaves() {
    let guarded = level("S....N....G", "npc.sight=0 npc.leash=0");
    assert!(
        play(&guarded, "", 200).iter().all(|game| game.outcome != Outcome::Timeout && game.time_ms < 60_000)
    );
}

#[test]
fn small_changes_of_timing_move_the_wins_little() {
    for key in ["npc.chase_ms", "player.step_ms"] {
        let rates: Vec<f64> =
            (145..=180).step_by(5).map(|ms| points(&rules(&format!("{key}={ms}")), "", 3000)).collect();
        assert!(rates.windows(2).all(|pair| (pair[0] - pair[1]).abs() <= 3.0), "{key}: {rates:?}");
    }
}

#[test]
fn each_weakness_costs_wins() {
    let rules = rules("npc.count=20");
    let usual = points(&rules, "", 5000);
    let weaknesses = [
        "pace_ms=220",
        "turn_ms=120",
        "overshoot_percent=30",
        "reaction_ms=900",
        "attention_cells=1",
        "caution_steps=0",
    ];
    for weakness in weaknesses {
        let weak = points(&rules, weakness, 5000);
        assert!(weak < usual - 2.0, "{weakness}: {weak} against {usual}");
    }
}

#[test]
fn the_manual_says_of_each_parameter_whether_it_was_measured() {
    let manual = include_str!("../docs/balance/people.md");
    for parameter in PARAMETERS {
        let start = format!("| `{}` | {} |", parameter.name, parameter.default);
        let row = manual.lines().find(|line| line.starts_with(&start)).expect(&start);
        let evidence = parameter
            .assumed_range
            .map_or("measured".to_owned(), |(low, high)| format!("assumed, {low} to {high}"));
        assert!(row.contains(&evidence), "{row}");
    }
}

#[test]
fn a_survey_shows_the_tenths_and_what_rests_on_assumptions() {
    let survey = |parameters| {
        PeopleSurvey::play(&job(&rules(""), parameters, 4800)[0], &Runner::new(None).unwrap()).unwrap()
    };
    let crowd = survey("");
    assert!(
        crowd.weakest_tenth.high < crowd.everybody.low - 0.1
            && crowd.strongest_tenth.low > crowd.everybody.high + 0.1
    );
    assert!(crowd.uncertainty[0] < -0.1 && crowd.uncertainty[1] > 0.1, "{crowd:?}");
    // Where all are alike, whoever seems weak or strong was only unlucky or lucky.
    let alike = survey(
        "variety_percent=0,pace_ms=174,turn_ms=66,overshoot_percent=14,reaction_ms=300,attention_cells=4,caution_steps=50,glance_steps=9",
    );
    for tenth in [alike.weakest_tenth, alike.strongest_tenth] {
        assert!((tenth.value - alike.everybody.value).abs() < 0.06, "{alike:?}");
    }
    assert_eq!(alike.uncertainty, [0.0, 0.0]);
}

#[test]
fn they_wait_for_a_patrol_to_pass() {
    let crossing = "
        ##########.##########
        ##########.##########
        ##########.##########
        ##########.##########
        ##########.##########
        ##########.##########
        S...................G
        ##########.##########
        ##########.##########
        ##########.##########
        ##########.##########
        ##########.##########
        ##########.##########";
    // The guard comes to the crossing just when they would.
    let guard = "at=[10,0] patrol=[[10,12],[10,0]] periods=400 sight=2 chase_ms=60";
    let settings =
        Vec::from_iter(guard.split(' ').map(|setting| format!("npc.kind.guard.{setting}"))).join(" ");
    let rules = level(crossing, &settings);
    let [careful, careless] = ["", "caution_steps=0"].map(|parameters| tally(&rules, parameters, 400));
    assert!(
        careless.mean_chases() > 1.0 && careful.mean_chases() < 0.2,
        "{} {}",
        careless.mean_chases(),
        careful.mean_chases()
    );
    assert!(careful.mean_time_ms() > tally(&level(crossing, ""), "", 400).mean_time_ms() + 1000.0);
}

#[test]
fn they_know_which_kind_to_keep_away_from() {
    let two_ways = "
        .............
        .###########.
        .###########.
        .###########.
        S###########G
        .###########.
        .###########.
        .###########.
        .............";
    for (keen, dull) in [(0, 8), (8, 0)] {
        let kinds =
            format!("npc.kind.a.at=6,{keen} npc.kind.a.sight=3 npc.kind.b.at=6,{dull} npc.kind.b.sight=1");
        let rules = level(two_ways, &format!("{kinds} npc.leash=0 rules.time_limit_ms=2000"));
        let games = play(&rules, "first_pause_ms=300", 200);
        let toward_dull = games.iter().filter(|game| game.end.row.abs_diff(dull) < 4).count();
        assert!(toward_dull > 180, "{toward_dull}");
    }
}
