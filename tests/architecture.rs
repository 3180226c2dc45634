//! Layers depend on each other one way, in the order that the manual gives.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 6] = ["error", "text", "game", "formats", "analysis", "present"];

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => {
            Vec::from_iter(Some(path).filter(|path| path.extension().is_some_and(|ending| ending == "rs")))
        }
    }
}

/// Each line of a layer that is neither a comment nor a test, with its file.
fn code_of(layer: &str) -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer);
    let files = sources(if folder.is_dir() { folder } else { folder.with_extension("rs") });
    let mut code = Vec::new();
    for file in files.into_iter().filter(|file| !file.ends_with("tests.rs")) {
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
        code.extend(
            lines.filter(|line| !line.trim().starts_with("//")).map(|line| (file.clone(), line.into())),
        );
    }
    assert!(!code.is_empty(), "{layer} has no code");
    code
}

#[test]
fn a_layer_uses_only_those_before_it() {
    for (place, layer) in LAYERS.iter().enumerate() {
        for (file, line) in code_of(layer) {
            for path in line.split("crate::").skip(1) {
                let used = path.split(':').next().unwrap().trim_end_matches(';');
                assert!(LAYERS[..=place.max(1)].contains(&used), "{} uses crate::{path}", file.display());
            }
        }
    }
}

#[test]
fn the_game_uses_no_files_threads_or_clocks() {
    for (file, line) in code_of("game") {
        for banned in
            ["std::fs", "std::io", "std::env", "std::thread", "std::time", "std::process", "text::read"]
        {
            assert!(!line.contains(banned), "{} uses {banned}", file.display());
        }
    }
}

#[test]
fn the_manual_leads_from_each_rule_to_a_function_that_exists() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| [rule]")).skip(2);
    let rows: Vec<Vec<&str>> =
        rows.take_while(|line| !line.is_empty()).map(|row| row.split('`').collect()).collect();
    assert!(rows.len() > 10);
    for row in rows {
        let (function, file) = (row[1].split_once("::").unwrap().1, root.join("src/game").join(row[3]));
        let code = fs::read_to_string(&file).unwrap();
        assert!(["(", "<"].iter().any(|next| code.contains(&format!("fn {function}{next}"))), "{function}");
    }
}
