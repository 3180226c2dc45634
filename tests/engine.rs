//! The engine against the naive version of the rules, on seeded random settings.

mod naive;
mod settings;

use std::sync::Arc;

use mazesim::{
    Action, Board, BotSpec, Cell, ChaseRule, Detail, EVERYWHERE, Event, EventKind, Game, Layout, Outcome,
    Rules, Scenario, Seat, Stream, Value,
};
use naive::NaiveGame;
use naive::board::{Grid, apart, cell, spot};
use settings::rules;

fn one_of<T: Copy>(random: &mut Stream, choices: &[T]) -> T {
    choices[random.below(choices.len() as u32) as usize]
}

/// Settings that favour the awkward: timings that coincide, rows that cross a word, crowds that fill a sector.
fn random_rules(random: &mut Stream) -> Arc<Rules> {
    let (width, height) = (one_of(random, &[6, 9, 14, 30, 63, 64, 65, 130]), one_of(random, &[4, 7, 15]));
    let cells = width * height;
    let mut settings = vec![
        format!("board.kind={}", one_of(random, &["obstacles", "obstacles", "maze"])),
        format!("board.width={width} board.height={height}"),
        format!("board.obstacles={}", random.below(cells * height / 60 + 1)),
        format!("player.hearts={}", one_of(random, &[1, 3, 3, 20])),
        format!("player.step_ms={}", one_of(random, &[1, 7, 50, 100, 150, 150, 700])),
        format!("player.invincible_ms={}", one_of(random, &[1, 50, 100, 400, 400, 1000])),
        format!("npc.count={}", random.below((cells * height / 150).min(40) + 2)),
        format!("npc.move_ms={}", one_of(random, &[0, 0, 1, 100, 500])),
        format!("npc.chase_ms={}", one_of(random, &[1, 50, 100, 200, 333])),
        format!("npc.sight={}", one_of(random, &[0, 1, 2, 2, 4, 10_000])),
        format!("npc.leash={}", one_of(random, &["0", "1", "2", "5", "10000", "none"])),
        format!("npc.clear_goal={}", cells > 60 && random.below(2) == 0),
        format!("rules.chase={}", one_of(random, &["committed", "overlapping"])),
        format!("rules.contact={}", one_of(random, &["cell", "touch"])),
        format!("rules.damage={}", one_of(random, &["once", "per-npc"])),
        format!("rules.time_limit_ms={}", one_of(random, &[1, 149, 150, 3000, 8000, 8001, 18_000])),
    ];
    if cells > 60 && random.below(3) == 0 {
        let (left, right) = (random.below(width / 2), width / 2 + random.below(width / 2));
        let (start, goal) = one_of(random, &[(left, right), (right, left)]);
        settings.push(format!(
            "board.start={start},{} board.goal={goal},{}",
            random.below(height),
            random.below(height)
        ));
    }
    rules(&settings.join(" "))
}

/// Mostly toward the goal, with waits, bumps and detours.
fn random_action(game: &Game, random: &mut Stream) -> Action {
    let (board, at) = (game.board(), game.player());
    match random.below(3) {
        0 => one_of(random, &Action::ALL),
        _ => board.sides(at).iter().min_by_key(|&way| board.steps_to_goal().get(at.beside(way))).into(),
    }
}

/// Plays one game naively, and on three engines: one watched fully, one glanced at, and one left alone.
fn assert_agreement(rules: &Arc<Rules>, seed: u64) -> Vec<Event> {
    let context = format!("seed {seed}, {}", serde_json::to_string(rules.settings()).unwrap());
    let [mut watched, mut glanced, mut alone] = [(); 3].map(|()| Game::new(rules.clone(), seed + 1).unwrap());
    watched.observe(Detail::Everything);
    glanced.observe(Detail::Player);
    [&mut watched, &mut glanced, &mut alone].into_iter().for_each(|game| game.restart(seed).unwrap());
    let reroll = [0, 0, 1, 0, 123_456_789][seed as usize % 5];
    if reroll > 0 {
        [&mut watched, &mut glanced, &mut alone]
            .into_iter()
            .for_each(|game| game.reroll(seed, reroll).unwrap());
    }
    let (mut all_events, mut player_events) = (watched.events().to_vec(), glanced.events().to_vec());

    let (mut naive, mut random) = (
        if reroll > 0 { NaiveGame::reroll(rules, seed, reroll) } else { NaiveGame::new(rules, seed) },
        Stream::new(seed),
    );
    assert_eq!(Grid::of(watched.board()), naive.grid, "{context}");
    naive.play(|naive| {
        if naive.t < watched.now() {
            return None;
        }
        let radius = one_of(&mut random, &[0, 0, 0, 3, 6, EVERYWHERE]);
        let player = spot(glanced.player());
        let near = naive.npcs.iter().filter(|npc| apart(npc.at, player) <= radius.into());
        let now = glanced.now();
        let seen = glanced.view(Some(radius)).npcs().map(|npc| {
            let chases = npc.chases().map(|chase| (chase.next_step(), chase.cells().map(spot).collect()));
            (npc.at(), npc.home(), npc.period_ms(), npc.next_think(), npc.waypoint(), chases.collect())
        });
        let expected = near.map(|npc| {
            let mut chases = npc.chases.clone();
            chases.sort_by_key(|(due, _)| *due);
            let busy = chases.iter().filter(|_| rules.chase == ChaseRule::Committed);
            let free = busy
                .map(|(due, route)| due + (route.len() as u64 - 1) * npc.values.chase_ms)
                .fold(now, u64::max);
            let waypoint = (!npc.values.patrol.is_empty()).then_some(npc.waypoint);
            (cell(npc.at), cell(npc.home), npc.period, free.next_multiple_of(npc.period), waypoint, chases)
        });
        assert_eq!(seen.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{context}");

        // In every other game the player has a pace of its own.
        let later =
            (seed % 2 == 1 && random.below(2) == 0).then(|| one_of(&mut random, &[1, 7, 99, 100, 1234]));
        let action = random_action(&watched, &mut random);
        alone = alone.clone();
        [&mut watched, &mut glanced, &mut alone].into_iter().for_each(|game| match later {
            Some(ms) => game.put_off(ms),
            None => game.step(action),
        });
        all_events.extend_from_slice(watched.events());
        player_events.extend_from_slice(glanced.events());
        later.is_none().then_some(action)
    });

    assert_eq!(all_events, naive.events, "{context}");
    all_events.retain(|event| {
        !matches!(event.kind, EventKind::Wander { .. } | EventKind::Spot { .. } | EventKind::Chase { .. })
    });
    assert_eq!(player_events, all_events, "{context}");
    assert!(watched.is_over(), "{context}");
    assert_eq!((glanced.result(), alone.result()), (watched.result(), watched.result()), "{context}");
    naive.events
}

/// Up to three kinds. In most games the board is a level, where they have cells of their own, and patrols.
fn random_rules_with_kinds(random: &mut Stream) -> Option<Arc<Rules>> {
    let plain = random_rules(random);
    let (mut settings, mut cells) = (plain.settings().clone(), Vec::new());
    let mut set = |key: &str, value: String| settings.set(key.parse().unwrap(), &value, None).unwrap();
    if random.below(4) > 0 {
        let layout = Layout::of(&plain, 0).unwrap();
        let (board, marks) = (&layout.board, Vec::from_iter(layout.npcs.iter().step_by(2).map(|npc| npc.at)));
        let mut grid = Vec::new();
        mazesim::formats::level::write_text(board, &marks, &[], &mut grid).unwrap();
        set("board.kind", "file".to_owned());
        set("board.grid", String::from_utf8(grid).unwrap());
        cells.extend(board.cells().filter(|&cell| board.steps_to_goal().get(cell).is_some()));
    }
    for name in &["scout", "guard", "hound"][..=random.below(3) as usize] {
        let some_cells = |random: &mut Stream, count| {
            Value::Cells((0..count).map(|_| one_of(random, &cells)).collect()).to_string()
        };
        let mut values = vec![
            ("move_ms", one_of(random, &["0", "40", "300"]).to_owned()),
            ("periods", one_of(random, &["100", "150,100"]).to_owned()),
            ("chase_ms", one_of(random, &["1", "50", "100", "260"]).to_owned()),
            ("sight", one_of(random, &["0", "1", "3", "6", "10000"]).to_owned()),
            ("leash", one_of(random, &["0", "3", "none"]).to_owned()),
        ];
        if !cells.is_empty() {
            let (posts, waypoints) = (random.below(4), 2 + random.below(3));
            values.extend([("at", some_cells(random, posts)), ("patrol", some_cells(random, waypoints))]);
        }
        values.retain(|_| random.below(3) > 0);
        for (key, value) in values.into_iter().chain([("count", random.below(5).to_string())]) {
            set(&format!("npc.kind.{name}.{key}"), value);
        }
    }
    // Cells that were drawn may coincide, and a small board may have no room.
    let rules = Scenario::from_toml("test", "").unwrap().resolve(&settings).ok()?;
    (0..8).all(|seed| Game::new(rules.clone(), seed).is_ok()).then_some(rules)
}

#[test]
fn kinds_and_patrols_agree_with_the_naive_rules_event_for_event() {
    let (mut random, mut patrol_steps, mut chases_from_patrols) = (Stream::new(2), 0, 0);
    for game in 0..500 {
        let Some(rules) = random_rules_with_kinds(&mut random) else { continue };
        for event in assert_agreement(&rules, game % 7) {
            let patrols = event.kind.npc().is_some_and(|npc| rules.npc(npc).patrol.is_some());
            patrol_steps += u32::from(patrols && matches!(event.kind, EventKind::Wander { .. }));
            chases_from_patrols += u32::from(patrols && matches!(event.kind, EventKind::Spot { .. }));
        }
    }
    assert!(patrol_steps > 5000 && chases_from_patrols > 500, "{patrol_steps} {chases_from_patrols}");
}

/// Here searches fail over and over, or many go to one cell, so the board takes its shortcuts for those.
#[test]
fn fenced_and_far_sighted_crowds_agree_with_the_naive_rules() {
    let fenced =
        format!("S..#{0}\n{1}G..#{0}", ".".repeat(36), format!("...#N{}\n", ".".repeat(35)).repeat(18));
    let fenced =
        Scenario::from_toml("test", &format!("npc.sight = 5\nboard.grid = '''\n{fenced}'''")).unwrap();
    let far = "board.width=50 board.height=24 board.obstacles=280 npc.count=40 npc.sight=100 npc.move_ms=100";
    let far = rules(&format!("{far} rules.chase=overlapping rules.time_limit_ms=1500"));
    for rules in [fenced.first_rules().unwrap(), far] {
        for seed in 0..4 {
            let spots = assert_agreement(&rules, seed)
                .into_iter()
                .filter(|event| matches!(event.kind, EventKind::Spot { .. }));
            assert!(spots.count() > 20);
        }
    }
}

#[test]
fn a_layout_with_kinds_plays_the_games_of_its_seed() {
    let (mut random, mut compared) = (Stream::new(3), 0);
    for rules in (0..60).filter_map(|_| random_rules_with_kinds(&mut random)) {
        let fixed = Layout::of(&rules, 5).unwrap().rules(&rules).unwrap();
        let [drawn, fixed] = [rules, fixed].map(|rules| {
            let mut events = Vec::new();
            let mut seat = Seat::new(rules, &BotSpec::parse("evader").unwrap());
            seat.watch(5, Detail::Everything, &mut |event: &Event| events.push(event.clone())).unwrap();
            events
        });
        assert_eq!(drawn, fixed);
        compared += 1;
    }
    assert!(compared > 30, "{compared}");
}

#[test]
fn the_engine_agrees_with_the_naive_rules_event_for_event() {
    let mut random = Stream::new(1);
    let mut outcomes = [0; 4];
    for seed in 0..1500 {
        let events = assert_agreement(&random_rules(&mut random), seed);
        let EventKind::End { outcome, .. } = events.last().unwrap().kind else {
            panic!("seed {seed} has no end")
        };
        outcomes[outcome as usize] += 1;
    }
    assert!(
        outcomes[..3].iter().all(|&games| games > 100),
        "the settings must reach every outcome: {outcomes:?}"
    );
}

#[test]
fn they_agree_on_every_bundled_scenario() {
    for scenario in Scenario::bundled_names().map(|name| Scenario::load(name).unwrap()) {
        let scenario = scenario.with_overrides(["rules.time_limit_ms=20000"]).unwrap();
        for rules in scenario.difficulties().iter().map(|difficulty| scenario.rules(difficulty).unwrap()) {
            (0..(5000 / rules.cell_count()).max(1)).for_each(|seed| drop(assert_agreement(&rules, seed)));
        }
    }
}

#[test]
fn they_agree_on_a_level_with_marked_and_drawn_spawns() {
    let level = "board.grid = '''\nS.N....#...N\n.##.#..#....\n....#..#####\n.N........G.\n..G.........\n'''";
    for count in [2, 3, 9] {
        let settings =
            [format!("npc.count={count}"), "npc.periods=[150]".into(), "npc.clear_goal=false".into()];
        let rules = Scenario::from_toml("level", level)
            .unwrap()
            .with_overrides(settings)
            .unwrap()
            .first_rules()
            .unwrap();
        (0..50).for_each(|seed| drop(assert_agreement(&rules, seed)));
    }
}

#[test]
fn they_agree_through_thousands_of_overlapping_chases() {
    let rules = rules(
        "board.kind=maze npc.count=20 npc.sight=100 npc.move_ms=50 rules.chase=overlapping player.hearts=255 \
         player.invincible_ms=5000 rules.time_limit_ms=20000",
    );
    let events = assert_agreement(&rules, 5);
    assert!(events.iter().filter(|event| matches!(event.kind, EventKind::Spot { .. })).count() > 2000);
}

#[track_caller]
fn assert_route(board: &Board, grid: &Grid, from: Cell, to: Cell) {
    let walk = |at: &mut Cell, step| {
        *at = at.beside(step);
        Some(spot(*at))
    };
    let cells = board.route(from, to).map(|steps| steps.into_iter().scan(from, walk).collect());
    assert_eq!(cells, grid.route(spot(from), spot(to)), "{from} to {to}");
}

#[test]
fn routes_are_those_of_a_textbook_a_star() {
    let mut random = Stream::new(2);
    for seed in 0..600 {
        let board = Game::new(random_rules(&mut random), seed).unwrap().board().clone();
        let floor: Vec<Cell> = board.cells().filter(|&cell| !board.is_blocked(cell)).collect();
        let random_ends = (0..8).map(|_| (one_of(&mut random, &floor), one_of(&mut random, &floor)));
        let grid = Grid::of(&board);
        for (from, to) in random_ends.chain([(board.start(), board.goals()[0])]) {
            assert_route(&board, &grid, from, to);
        }
    }
}

/// On this board a route runs along the edge of the search's window, with an equal one along the far edge.
#[test]
fn so_are_all_short_routes_on_an_awkward_field() {
    let game = Game::new(rules("board.obstacles=120 npc.count=25"), 533_131).unwrap();
    let (board, grid) = (game.board(), Grid::of(game.board()));
    let floor = || board.cells().filter(|&cell| !board.is_blocked(cell));
    for from in floor() {
        floor().filter(|&to| from.apart(to) <= 4).for_each(|to| assert_route(board, &grid, from, to));
    }
}

#[test]
fn wall_followers_win_every_generated_board_without_npcs() {
    for settings in
        ["", "board.obstacles=220", "board.kind=maze", "board.kind=maze board.width=2 board.height=70"]
    {
        for bot in ["wall-left", "wall-right"] {
            let mut seat =
                Seat::new(rules(&format!("npc.count=0 {settings}")), &BotSpec::parse(bot).unwrap());
            for seed in 0..1000 {
                assert_eq!(seat.play(seed).unwrap().outcome, Outcome::Win, "{bot} {settings} seed {seed}");
            }
        }
    }
}

#[test]
fn a_route_longer_than_sixteen_bits_is_found_in_a_large_maze() {
    let rules = rules("board.kind=maze board.width=1200 board.height=1200 npc.count=0");
    let mut seat = Seat::new(rules, &BotSpec::parse("astar").unwrap());
    let result = seat.play(1).unwrap();
    let board = seat.game().board();
    assert_eq!(
        (result.outcome, Some(result.steps as u32)),
        (Outcome::Win, board.steps_to_goal().get(board.start()))
    );
    assert!(result.steps > 65_535, "{}", result.steps);
}

#[test]
fn one_more_npc_or_another_chase_pace_leaves_the_set_up_as_it_was() {
    let opening = |settings: &str, seed| {
        let mut game =
            Game::new(rules(&format!("board.kind=maze player.step_ms=900 npc.sight=0 {settings}")), seed)
                .unwrap();
        let npcs: Vec<_> =
            game.view(Some(EVERYWHERE)).npcs().take(15).map(|npc| (npc.at(), npc.period_ms())).collect();
        (game.board().clone(), npcs)
    };
    for seed in 0..50 {
        assert_eq!(opening("", seed), opening("npc.count=16 npc.chase_ms=77", seed));
        assert_ne!(opening("", seed), opening("", seed + 1));
    }
}

#[test]
fn an_imagined_game_has_the_true_present_and_another_future() {
    let cells = |game: &mut Game| game.view(Some(EVERYWHERE)).npcs().map(|npc| npc.at()).collect::<Vec<_>>();
    let mut game = Game::new(rules("player.hearts=255"), 3).unwrap();
    (0..10).for_each(|_| game.step(Action::Wait));
    let mut imagined = game.view(Some(EVERYWHERE)).imagine(&mut Stream::new(3));
    let mut clone = game.clone();
    assert_eq!(cells(&mut imagined), cells(&mut game));
    for _ in 0..20 {
        [&mut game, &mut imagined, &mut clone].into_iter().for_each(|game| game.step(Action::Wait));
    }
    assert_eq!(cells(&mut clone), cells(&mut game));
    assert_ne!(cells(&mut imagined), cells(&mut game));
}
