//! `run --hits`

mod support;

use support::{Sandbox, column};

#[test]
fn a_row_names_the_game_the_tick_the_cell_and_the_npcs() {
    let sandbox = Sandbox::new();
    let statues = "npc.leash = 0\nnpc.sight = 0\nrules.contact = 'touch'\nrules.damage = 'per-npc'";
    sandbox.write("gate.toml", format!("board.grid = '''\n####N###\nS......G\n####N###\n'''\n{statues}"));
    assert_eq!(
        sandbox.ok("run gate.toml -b astar -n 2 --seed 5 --hits -"),
        "scenario,difficulty,bot,seed,time_ms,col,row,npc,npcs,hearts_lost,hearts\n\
         gate,default,astar,5,450,3,1,0,0 1,2,1\ngate,default,astar,5,850,5,1,0,0 1,1,0\n\
         gate,default,astar,6,450,3,1,0,0 1,2,1\ngate,default,astar,6,850,5,1,0,0 1,1,0\n"
    );
}

#[test]
fn the_rows_account_for_every_lost_heart_and_change_no_game() {
    let sandbox = Sandbox::new();
    let run = "run browser -b astar -b people -n 300";
    let games = sandbox.ok(&format!("{run} --csv - --hits hits.csv"));
    let sum = |text: &str, name| {
        column(text, name).iter().map(|cell| cell.parse::<usize>().unwrap()).sum::<usize>()
    };
    let hits = sandbox.read("hits.csv");
    assert_eq!(sum(&hits, "hearts_lost") + sum(&games, "hearts"), 3 * column(&games, "seed").len());
    assert_eq!(games, sandbox.ok(&format!("{run} --csv -")));
    assert_eq!(hits, sandbox.ok(&format!("{run} --hits - --html report.html -j 1")));
    sandbox.refused(&format!("{run} --csv same.csv --hits same.csv"), &["--csv and --hits"]);
}
