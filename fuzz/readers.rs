//! Feeds the readers of levels and tables. `ENDING` picks the file's ending, and `table` a difficulty table:
//!
//! ```text
//! ENDING=tmx cargo +nightly fuzz run readers FOLDER_OF_SAMPLES -- -max_total_time=600 -rss_limit_mb=1536
//! ```
//!
//! An input may begin with lines such as `!board.signs.wall=X`, which become settings.
#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use mazesim::{Result, Scenario};

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
static ENDING: LazyLock<String> = LazyLock::new(|| std::env::var("ENDING").unwrap_or("txt".to_owned()));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (mut content, mut settings) = (input, Vec::new());
    while let Some(rest) = content.strip_prefix(b"!board.")
        && let Some(end) = rest.iter().position(|&byte| byte == b'\n')
    {
        settings.push(format!("board.{}", String::from_utf8_lossy(&rest[..end])));
        content = &rest[end + 1..];
    }
    // The level is the input, and no other file.
    settings.retain(|setting| ["board.signs.", "board.wall_layer=", "board.level=", "board.width=", "board.height="].iter().any(|key| setting.starts_with(key)));
    let path = FOLDER.path().join("input").with_extension(&*ENDING);
    std::fs::write(&path, content).unwrap();
    if let Err(error) = read(path, &settings) {
        assert!(error.to_string().contains("help: "), "a refusal has no remedy: {error}");
    }
});

fn read(path: PathBuf, settings: &[String]) -> Result<()> {
    if *ENDING == "table" {
        return Scenario::from_toml("empty", "")?.with_table(path).map(|scenario| drop(scenario.notices()));
    }
    let scenario = Scenario::load(path)?.with_overrides(settings)?;
    let rules = scenario.first_rules()?;
    assert!(rules.level().unwrap().board().solution().is_some());
    let understood = scenario.reading(&rules).unwrap().understood();
    for line in understood.into_iter().map(|(_, line)| line).chain(scenario.notices()) {
        assert!(!line.contains(char::is_control), "{line:?} could steer a terminal");
    }
    Ok(())
}
