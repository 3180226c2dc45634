//! What `check` tells a CI service, which must never look better than the truth.

mod support;

use support::Sandbox;

fn with_goldens() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["easy", "hard"] {
        sandbox.ok(&format!("record classic --difficulty {name} --games 20 --out {name}.golden"));
    }
    sandbox
}

#[test]
fn difficulties_that_no_file_pins_are_named() {
    let sandbox = with_goldens();
    assert!(sandbox.ok("check easy.golden").contains("20 games unchanged (not pinned: normal, hard)"));
    assert!(sandbox.ok("check .").contains("easy.golden: 20 games unchanged (not pinned: normal)"));
    sandbox.ok("record classic --difficulty normal --games 20 --out normal.golden");
    assert!(!sandbox.ok("check .").contains("not pinned"));
}

#[test]
fn a_failure_has_its_reason_in_the_body() {
    let junit = with_goldens().run("check easy.golden --set player.step_ms=151 --junit -").stdout;
    assert!(junit.contains(r#"<failure message="20 of 20 games changed">20 of 20 games changed"#), "{junit}");
}

#[test]
fn an_error_replaces_earlier_reports_and_no_other_file() {
    let sandbox = with_goldens();
    sandbox.ok("check easy.golden --junit check.xml --markdown check.md");
    sandbox.write("easy.golden", "").write("notes.md", "mine");
    sandbox.refused("check easy.golden --junit check.xml --markdown check.md", &["is empty"]);
    assert!(sandbox.read("check.xml").contains(r#"errors="1""#));
    for report in ["check.xml", "check.md"].map(|name| sandbox.read(name)) {
        assert!(report.contains("the golden file is empty") && !report.contains("Success"), "{report}");
    }
    sandbox.refused("check easy.golden --junit notes.md", &["is empty"]);
    assert_eq!(sandbox.read("notes.md"), "mine");
}
