//! `--html`, as far as it can be checked without a browser. `tests/pages` drives the pages themselves.

mod support;

use serde_json::Value;
use support::{Sandbox, column};

const TABLE: &str = "[difficulty.easy]\ntarget_win_rate = 0.8\nnpc.count = 8\n\
                     [difficulty.hard]\ntarget_win_rate = 0.4\nnpc.count = 20\n";

const COMMANDS: [&str; 5] = [
    "run game.toml -n 400 -b astar",
    "bench game.toml -n 40 -b astar -b wall-left",
    "sweep game.toml -n 100 -b astar --vary npc.sight=1..3",
    "compare game.toml -n 300 -b astar --change npc.sight=3",
    "tune game.toml -b astar --vary npc.count --tolerance 8",
];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", TABLE);
    sandbox
}

fn page(sandbox: &Sandbox, command: &str) -> String {
    sandbox.ok(&format!("{command} --html page.html"));
    sandbox.read("page.html")
}

fn data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="data">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn groups(page: &str) -> Vec<Value> {
    data(page)["closeups"]["groups"].as_array().unwrap().clone()
}

fn games(group: &Value) -> impl Iterator<Item = &Value> {
    group["games"].as_array().unwrap().iter()
}

#[test]
fn a_report_changes_no_result_and_is_the_same_at_any_thread_count() {
    let sandbox = sandbox();
    for command in COMMANDS {
        let [one, three] = ["-j 1", "--threads=3"]
            .map(|threads| page(&sandbox, &format!("{command} {threads} --summary with.csv")));
        // A ranking shows the time of a move, which no two runs share.
        assert!(
            if command.starts_with("bench") { data(&one) == data(&three) } else { one == three },
            "{command}"
        );
        sandbox.ok(&format!("{command} --summary without.csv"));
        assert_eq!(sandbox.read("with.csv"), sandbox.read("without.csv"), "{command}");
    }
}

/// The text of each cell of a page's tables that holds a figure.
fn figures(page: &str) -> Vec<String> {
    let (evidence, _) = page.split_once(r#"<section id="origin">"#).unwrap();
    let cells =
        evidence.split(r#"<td class="figure">"#).skip(1).map(|rest| rest.split_once("</td>").unwrap().0);
    let without_tags =
        |cell: &str| cell.split(['<', '>']).step_by(2).collect::<String>().replace("&#60;", "<");
    cells.map(without_tags).collect()
}

#[test]
fn every_figure_of_a_page_reads_the_same_in_the_terminal() {
    let sandbox = sandbox();
    for command in COMMANDS {
        let shown = sandbox.ok(&format!("{command} --html page.html"));
        let page = sandbox.read("page.html");
        let (figures, mut rest) = (figures(&page), &*shown);
        assert!(figures.len() >= 12, "{command}: {figures:?}");
        for figure in figures {
            rest = rest.split_once(&figure).unwrap_or_else(|| panic!("no `{figure}` in turn in\n{shown}")).1;
        }
        let answer = page.split_once("<h1>").unwrap().1.split_once("</h1>").unwrap().0;
        assert!(rest.contains(answer), "no `{answer}` in\n{shown}");
    }
}

#[test]
fn the_command_under_each_telling_game_plays_that_game() {
    let sandbox = sandbox();
    sandbox.write("a.csv", "difficulty,npc.count\n-odd one,30\n");
    sandbox.write("b.csv", "difficulty,npc.sight\n-odd one,4\n");
    sandbox.write("-dash.toml", TABLE);
    let more = [
        "run --table a.csv -n 50 -b astar",
        "sweep --table a.csv -n 50 -b average --vary npc.count=10,20 --vary bot.reaction_ms=100,500",
        "compare game.toml --table a.csv --change-table b.csv -n 50 -b astar",
    ];
    let commands = COMMANDS.iter().chain(&more).map(|command| format!("{command} --set player.hearts=2"));
    for command in commands.chain(["run -n 50 -b astar -- -dash.toml".to_owned()]) {
        sandbox.ok(&command.replacen(' ', " --html page.html ", 1));
        let groups = groups(&sandbox.read("page.html"));
        let shown: Vec<&Value> = groups.iter().rev().take(2).flat_map(games).collect();
        assert!(shown.len() >= 2, "{command}");
        for game in shown {
            let replay = game["command"].as_str().unwrap().strip_prefix("mazesim ").unwrap();
            let ending = game["ending"].as_str().unwrap().split(" · ").next().unwrap();
            assert!(sandbox.ok(replay).contains(ending), "{replay}: no `{ending}`");
        }
    }
}

#[test]
fn the_telling_games_are_the_extremes_of_the_csv() {
    let sandbox = sandbox();
    let group =
        &groups(&page(&sandbox, "run game.toml -d hard -b astar -n 2000 --seed 70 --csv games.csv"))[0];
    let file = sandbox.read("games.csv");
    let [times, hearts, chases] = ["time_ms", "hearts", "chases"]
        .map(|name| column(&file, name).iter().map(|field| field.parse().unwrap()).collect::<Vec<i64>>());
    let rows: Vec<usize> = games(group)
        .map(|game| {
            game["command"].as_str().unwrap().rsplit_once(' ').unwrap().1.parse::<usize>().unwrap() - 70
        })
        .collect();
    let (mut wins, losses): (Vec<usize>, Vec<usize>) = (0..2000).partition(|&row| hearts[row] > 0);

    assert_eq!(Some(&rows[2]), losses.iter().min_by_key(|&&row| times[row]));
    assert_eq!(Some(&rows[1]), wins.iter().min_by_key(|&&row| (hearts[row], -chases[row], -times[row])));
    wins.sort_by_key(|&row| (hearts[row], times[row]));
    let median_hearts = hearts[wins[(wins.len() - 1) / 2]];
    wins.retain(|&row| hearts[row] == median_hearts);
    assert_eq!((hearts[rows[0]], times[rows[0]]), (median_hearts, times[wins[(wins.len() - 1) / 2]]));
}

#[test]
fn a_chart_from_a_sample_says_so() {
    let group = &groups(&page(&sandbox(), "run game.toml -b astar -n 40000"))[0];
    assert_eq!(group["note"], "From all 40,000 games.");
    assert!(
        group["hits"]["note"].as_str().unwrap().starts_with("From a sample: the first 30,000 of the 40,000")
    );
}

#[test]
fn pages_stay_small_whatever_is_played() {
    let sandbox = sandbox();
    let many: String =
        (0..700).map(|row| format!("[difficulty.d{row}]\nnpc.count = {}\n", row % 40)).collect();
    sandbox.write("many.toml", many);
    for (command, says) in [
        ("run many.toml -n 10 -b astar", "Rows left out"),
        (
            "run maze -d large -n 2 -b wall-left --set board.width=700 --set board.height=700",
            "too large to fit",
        ),
        ("sweep game.toml -b astar -n 2 --vary npc.move_ms=1..100 --vary npc.chase_ms=1..50", "The sweep"),
    ] {
        let page = page(&sandbox, command);
        assert!(page.len() < 2_000_000 && page.contains(says), "{command}: {} bytes", page.len());
    }
}

#[test]
fn the_clairvoyant_bot_is_marked_and_never_the_answer() {
    for command in ["run", "bench"] {
        let page = page(&sandbox(), &format!("{command} game.toml -d easy -n 4 -b oracle -b astar"));
        assert!(page.contains("<h1>The bot “astar”") && page.contains(">oracle (clairvoyant)<"), "{command}");
        assert!(page.contains("not people’s") && page.contains("its eyes and its caution are assumed"));
    }
}

#[test]
#[cfg(unix)]
fn a_report_says_when_a_bot_failed() {
    for command in ["run", "bench", "sweep --vary npc.sight=1"] {
        let sandbox = sandbox();
        sandbox.run(&format!("{command} game.toml -d easy -n 2 -b exec:false --html page.html"));
        assert!(sandbox.read("page.html").contains("“exec:false” failed in 2 of 2 games"), "{command}");
    }
}

#[test]
fn a_missed_target_is_reported_with_its_remedy() {
    let sandbox = sandbox();
    let ran =
        sandbox.run("tune game.toml -b astar -d hard --vary npc.count=1..3 --unordered --html page.html");
    let page = sandbox.read("page.html");
    assert_eq!(ran.status, Some(1));
    assert!(page.contains("misses its target on hard") && page.contains("Loosen the upper bound"));
}

#[test]
fn a_failed_command_leaves_files_as_they_were() {
    let sandbox = sandbox();
    sandbox.write("page.html", "before");
    for command in COMMANDS {
        sandbox.refused(&format!("{command} --html game.toml"), &["would overwrite"]);
        sandbox.refused(&format!("{command} --html page.html --summary page.html"), &["both name"]);
        sandbox.refused(&format!("{command} --html nowhere/page.html"), &["create its folder"]);
    }
    sandbox.refused("run --html page.html --shard 1/2", &["--shard", "--html"]);
    sandbox.refused("run --html page.html --set npc.count=440", &["no room"]);
    assert_eq!((sandbox.read("page.html"), sandbox.read("game.toml")), ("before".into(), TABLE.into()));
    assert_eq!(sandbox.files(), ["game.toml", "page.html"]);
}
