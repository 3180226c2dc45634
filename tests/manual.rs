//! The manual says what the product does: its commands run, its links lead somewhere, and its tables are whole.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use mazesim::Key;
use support::Sandbox;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The README and the pages under `docs`, each with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let entries = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let docs = entries(root().join("docs"))
        .flat_map(|path| if path.is_dir() { entries(path).collect() } else { vec![path] });
    let paths =
        docs.filter(|path| path.extension().is_some_and(|it| it == "md")).chain([root().join("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap().replace("\r\n", "\n"))).collect()
}

/// A page's `sh` blocks run in order, in an empty folder.
#[cfg(unix)]
#[test]
fn every_pages_commands_run() {
    let binaries = Path::new(env!("CARGO_BIN_EXE_mazesim")).parent().unwrap();
    let search_path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut scripts = 0;
    for (page, text) in pages() {
        let script: String =
            text.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
        let sandbox = Sandbox::new();
        let mut shell = std::process::Command::new("bash");
        shell.args(["-exc", &script]).current_dir(sandbox.path("")).env("PATH", &search_path);
        let ran = support::Ran::from(shell.output().unwrap());
        assert_eq!(ran.status, Some(0), "{}:\n{}", page.display(), ran.stderr);
        scripts += usize::from(script.contains("mazesim "));
    }
    assert!(scripts >= 10, "only {scripts} pages have commands");
}

/// The table of questions, in order, with stand-ins for the files that a user brings.
#[cfg(unix)]
#[test]
fn the_readmes_answers_run() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", include_str!("../examples/bot.py")).write("level.tmx", TILED_LEVEL);
    sandbox.ok("new mine.toml");
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    let commands = Vec::from_iter(
        readme.lines().filter_map(|row| row.split_once(" | `mazesim ")?.1.strip_suffix("` |")),
    );
    assert!(commands.len() >= 10, "{commands:?}");
    for command in commands {
        let (before, quicker) = match command.split(' ').next().unwrap() {
            "run" | "compare" => ("", "-n 100"),
            "tune" => ("", "--tolerance 5"),
            "fit" => ("replay tuned.toml -b people --trace tuned-Ada.jsonl", ""),
            "seeds" => ("", "-b astar -n 300"),
            "verify" => ("replay tuned.toml --trace traces/game.jsonl", ""),
            "check" => ("record tuned.toml -n 10 --out tuned.golden", ""),
            "bench" => ("", "-n 2 -d open-field"),
            _ => ("", ""),
        };
        if !before.is_empty() {
            fs::create_dir_all(sandbox.path("traces")).unwrap();
            sandbox.ok(before);
        }
        sandbox.ok(&format!("{command} {quicker}"));
    }
}

#[cfg(unix)]
const TILED_LEVEL: &str = r#"<map orientation="orthogonal" width="12" height="3" tilewidth="1" tileheight="1">
<layer name="Walls" width="12" height="3"><data encoding="csv">
0,0,0,0,0,0,0,0,0,0,0,0, 0,0,1,1,0,1,1,0,1,1,0,0, 0,0,0,0,0,0,0,0,0,0,0,0</data></layer>
<objectgroup name="Marks"><object name="start" x="0.5" y="0.5"/><object name="exit" x="11.5" y="2.5"/></objectgroup>
<objectgroup name="Enemies"><object x="4.5" y="0.5"/><object x="4.5" y="2.5"/><object x="7.5" y="1.5"/>
<object x="9.5" y="0.5"/><object x="9.5" y="2.5"/></objectgroup></map>"#;

#[test]
fn every_link_leads_to_a_file_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    for (page, text) in pages() {
        for target in text.split("](").skip(1).map(|link| link.split([')', '#']).next().unwrap()) {
            let exists = target.starts_with("https:") || page.parent().unwrap().join(target).exists();
            assert!(exists, "{} links to {target}", page.display());
        }
        let name = page.strip_prefix(root()).unwrap().to_str().unwrap().replace('\\', "/");
        assert!(name == "README.md" || readme.contains(&format!("({name})")), "{name}");
    }
}

#[test]
fn every_link_to_a_heading_finds_it() {
    let anchor = |heading: &str| {
        let kept = heading.trim_start_matches('#').trim().replace(' ', "-").to_lowercase();
        kept.replace(|sign: char| !sign.is_alphanumeric() && !"-_".contains(sign), "")
    };
    for (page, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|link| link.split(')').next()?.split_once('#'));
        for (file, wanted) in links.filter(|(file, _)| !file.starts_with("https:")) {
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let target = fs::read_to_string(target).unwrap();
            let found = target.lines().any(|line| line.starts_with('#') && anchor(line) == wanted);
            assert!(found, "{} links to {file}#{wanted}", page.display());
        }
    }
}

#[test]
fn the_table_of_settings_is_the_products_own() {
    let page = fs::read_to_string(root().join("docs/reference/scenarios.md")).unwrap();
    for key in Key::listed() {
        let row = format!("| `{key}` | {} | {} | {} |", key.default_text(), key.domain(), key.meaning());
        assert!(page.contains(&row), "docs/reference/scenarios.md lacks this row:\n{row}");
    }
}

#[test]
fn every_commands_help_has_an_example() {
    let sandbox = Sandbox::new();
    let help = sandbox.ok("--help");
    let listed = help.split_once("Options:").unwrap().0.lines().filter_map(|line| line.strip_prefix("  "));
    let commands: Vec<&str> =
        listed.filter_map(|line| line.split(' ').next()).filter(|name| !name.is_empty()).collect();
    assert!(commands.len() >= 19, "{commands:?}");
    for command in commands {
        let help = sandbox.ok(&format!("{command} --help"));
        let (_, example) = help.split_once("Example").expect(command);
        assert!(example.contains(&format!("mazesim {command}")), "{help}");
    }
}
