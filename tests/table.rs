//! Difficulty tables from spreadsheets, and scenarios written back.

mod support;

use mazesim::{Difficulty, Scenario, Settings};
use support::{Sandbox, column};

const CLEAN: &str = "difficulty,target_win_rate,npc.count,npc.move_ms\ncalm,0.9,4,1200\nwild,0.625,20,300\n";

fn read(content: impl AsRef<[u8]>) -> mazesim::Result<Vec<Difficulty>> {
    let sandbox = Sandbox::new();
    let scenario =
        Scenario::load("classic")?.with_table(sandbox.write("table.csv", content).path("table.csv"))?;
    Ok(scenario.difficulties().to_vec())
}

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    let row = |name, rate, settings| Difficulty {
        target_win_rate: Some(rate),
        settings: Settings::parse(settings).unwrap(),
        ..Difficulty::new(name)
    };
    let expected = [
        row("calm", 0.9, ["npc.count=4", "npc.move_ms=1200"]),
        row("wild", 0.625, ["npc.count=20", "npc.move_ms=300"]),
    ];
    for text in [
        CLEAN,
        &format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        &CLEAN.replace('\n', "\r"),
        &CLEAN.replace(',', " , "),
        &format!("Difficulty, second draft\n,,,\n\n{CLEAN},,,\n\n# checked on Monday\n"),
        "sep=;\nDifficulty;Target;NPC Count;NPC.MOVE_MS\ncalm;0,9;4,00;1\u{a0}200\n;;;\nwild;62,5 %;20;300,0\n",
        "\tTarget (%)\tnpc.count\tnpc.move_ms\tNotes\ncalm\t90\t4\t1200\tslow, few\nwild\t62.5%\t20\t300\n",
        "# name,target\n#,name,target,npc.count,npc.move_ms\n1,calm,90%,4,1200\n#,old,0,0,0\n2,wild,0.625,20,300\n",
        ",npc.move_ms,npc.count,name,target_win_rate,\n,\"1,200\",4,calm,90%,\n,300,20,wild,\"0,625\",\n",
    ] {
        assert_eq!(read(text).unwrap(), expected, "{text:?}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16).unwrap(), expected);
}

#[test]
fn a_table_may_have_its_difficulties_across_the_top() {
    let turned = "setting,calm,wild\ntarget_win_rate,90%,0.625\n# checked,yes,no\nnpc.count,4,20\nnpc.move_ms,1200,300\n";
    for text in [
        turned,
        &turned.replace("wild", "wild,Notes").replace("4,20", "4,20,how many"),
        &format!("Second draft\n\n{}", turned.replace(',', ";").replace("setting", "")),
        &turned.replace("setting", "Difficulty").lines().map(|line| format!(",{line}\n")).collect::<String>(),
    ] {
        assert_eq!(read(text).unwrap(), read(CLEAN).unwrap(), "{text:?}");
    }
    let error = read(turned.replace("4,20", "4,many")).unwrap_err().to_string();
    assert!(error.contains("line 4, column 3: `npc.count` cannot be `many`"), "{error}");
}

#[test]
fn a_table_may_be_in_a_markdown_fence() {
    let rows = read("```csv\nname,npc.count\ncalm,3\n```\n").unwrap();
    assert_eq!(rows.into_iter().map(|row| row.name).collect::<Vec<_>>(), ["calm"]);
}

#[test]
fn a_hash_sign_hides_no_values_in_silence() {
    let names = |text| read(text).unwrap().into_iter().map(|row| row.name).collect::<Vec<_>>();
    assert_eq!(names("level,npc.count\n#1,3\n#2,6\n"), ["#1", "#2"]);
    assert_eq!(names("level,npc.count\n#1,3\n2,6\n"), ["2"]);
    let error = read("name,# of enemies,npc.sight\na,3,1\n").unwrap_err().to_string();
    assert!(error.contains("column 2: unknown column `# of enemies`"), "{error}");

    let sandbox = Sandbox::new();
    let notices = |text| sandbox.write("t.csv", text).run("run -n 1 --table t.csv").stderr;
    assert_eq!(notices("name,npc.count,# notes\n# slow first, then quick\na,3,fine\n"), "");
    assert!(notices("name,npc.count,#ghosts\na,3,5\n").contains("line 1, column 3: `#ghosts` has numbers"));
    assert!(notices("name,npc.count\na,3\n#b,9\n").contains("line 3: `#b` has settings"));
}

#[test]
fn a_known_difficulty_keeps_what_the_table_leaves_out() {
    let mut hard = Scenario::load("classic").unwrap().difficulty("hard").unwrap().clone();
    hard.settings = hard.settings.with(&Settings::parse(["npc.count=3"]).unwrap());
    assert_eq!(read("difficulty,npc.count,npc.sight\nHARD,3,\n").unwrap(), [hard]);
}

#[test]
fn a_bad_table_is_refused_with_its_place() {
    for (text, message) in [
        ("", "no row of headings"),
        ("difficulty,npc.count\n", "no difficulties"),
        ("Title\n\ndifficulty,npc.cuont\na,1\n", "line 3, column 2: unknown column `npc.cuont`"),
        ("difficulty,npc.count\r\n\r\na,many\r\n", "line 3, column 2: `npc.count` cannot be `many`"),
        ("difficulty,npc.count\na,1.5\n", "cannot be `1.5`"),
        ("difficulty;npc.move_ms\na;1,200\n", "may be thousands or a fraction"),
        ("difficulty,npc.move_ms\na,1.000\n", "may be thousands or a fraction"),
        ("difficulty,target\na,65\n", "`65` is not a win rate"),
        ("difficulty,target %\na,0.65\n", "`0.65` may be a fraction or a percentage"),
        ("difficulty,target\na,0,65\n", "line 2, column 3: `65` stands under no heading"),
        ("difficulty,npc.count,NPC count\na,1,2\n", "given twice"),
        ("difficulty,npc.count\na,1\nA,2\n", "line 3: two difficulties are named `A`"),
        ("difficulty,npc.count\n,1\n", "this row has no name"),
        ("difficulty,npc.count\na,1\nSaved on Monday\n", "begin it with #"),
        ("npc.count,npc.sight\n1,2\n", "no column names the difficulties"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(message) && error.contains("table.csv"), "{text:?}: {error}");
    }
}

#[test]
fn the_last_row_has_its_own_line_however_the_file_ends() {
    for (end, line) in [("b", 3), ("\nb", 4), ("\nb\n", 4), ("\r\n\r\nb", 5), ("\n\"b\nc\"", 4)] {
        let sandbox = Sandbox::new();
        sandbox.write("a.csv", format!("key\na\n{end}"));
        let path = sandbox.path("a.csv");
        let mut sheet = mazesim::formats::sheet::Sheet::open(&path, "key").unwrap().unwrap();
        assert!(sheet.advance().unwrap() && sheet.advance().unwrap());
        assert!(sheet.place().to_string().ends_with(&format!("line {line}")), "{end:?}");
    }
}

#[test]
fn every_playing_command_takes_a_table() {
    let sandbox = Sandbox::new();
    sandbox.write("table.csv", CLEAN);
    let figures = |arguments| {
        column(&sandbox.ok(&format!("run -b astar -n 300 {arguments} --summary -")), "mean_steps")
    };
    sandbox.write("same.toml", "npc.count = 20\nnpc.move_ms = 300");
    assert_eq!(figures("--table table.csv -d wild"), figures("same.toml"));
    for command in [
        "replay --trace trace.jsonl",
        "record -n 5 --out golden.json",
        "bench -n 5",
        "sweep -n 5 --vary npc.sight=1,2",
        "compare -n 5 --change npc.sight=1",
        "tune --tolerance 10",
    ] {
        let ran = sandbox.run(&format!("{command} --table table.csv -d wild -b astar"));
        assert_eq!(ran.status, Some(0), "{command}: {ran:#?}");
    }
    sandbox.refused("run --table table.csv --summary table.csv", &["would overwrite"]);
}

#[test]
fn rewriting_touches_only_what_has_changed() {
    for (before, after) in [
        (
            "# mine\n[difficulty.a]\nnpc.count = 8   # few\n",
            "# mine\n[difficulty.a]\nnpc.count = 12  # few\n",
        ),
        ("[difficulty.a]\r\nnpc.count = 8\r\n", "[difficulty.a]\r\nnpc.count = 12\r\n"),
        ("[Difficulty.a.NPC]\nCount = 8\n", "[Difficulty.a.NPC]\nCount = 12\n"),
        ("[difficulty.a]\n\"npc.count\" = 8\n", "[difficulty.a]\n\"npc.count\" = 12\n"),
        ("difficulty.a = { npc = { count = 8 } }\n", "difficulty.a = { npc = { count = 12 } }\n"),
        ("[difficulty.a]\n\n[npc]\ncount = 8\n", "[difficulty.a]\nnpc.count = 12\n\n[npc]\ncount = 8\n"),
    ] {
        let scenario = Scenario::from_toml("mine", before).unwrap();
        assert_eq!(scenario.to_toml(".".as_ref()).unwrap(), before);
        let row = Difficulty { settings: Settings::parse(["npc.count=12"]).unwrap(), ..Difficulty::new("a") };
        assert_eq!(scenario.with_difficulty(row).to_toml(".".as_ref()).unwrap(), after);
    }
}

#[test]
fn what_is_written_reads_back_with_the_same_rules() {
    let sandbox = Sandbox::new();
    sandbox.write("table.csv", "difficulty,target,npc.count\nhard,20%,30\n=odd name,,3\neasy,,1\n");
    let overrides = ["npc.sight=4", "npc.leash=none", "board.goal=[9, 9]", "npc.periods=[100, 200]"];
    let every_row = |scenario: &Scenario| -> Vec<_> {
        let rules = |row| scenario.rules(row).unwrap().settings().clone();
        scenario
            .difficulties()
            .iter()
            .map(|row| (row.name.clone(), row.target_win_rate, rules(row)))
            .collect()
    };
    let classic = Scenario::load("classic").unwrap();
    for text in
        [classic.text(), "", "difficulty = { easy = { npc.sight = 1 } }", "difficulty.easy.npc.sight = 1"]
    {
        let original = Scenario::from_toml("mine", text).unwrap();
        let changed = original.clone().with_table(sandbox.path("table.csv")).unwrap();
        let changed = changed.with_overrides(overrides).unwrap();
        let toml = changed.to_toml(".".as_ref()).unwrap();
        assert_eq!(every_row(&Scenario::from_toml("mine", &toml).unwrap()), every_row(&changed), "{toml}");
        sandbox.write("out.csv", changed.to_csv(".".as_ref()));
        assert_eq!(every_row(&original.with_table(sandbox.path("out.csv")).unwrap()), every_row(&changed));
    }
}
