//! JUnit XML, which CI services show as test results.

use crate::error::Error;
use crate::text::printable;

const PROLOGUE: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"mazesim ";

/// One test.
pub struct Case {
    /// Its name.
    pub name: String,
    /// How it went.
    pub result: CaseResult,
    /// What else there is to say, line by line.
    pub details: Vec<String>,
}

/// How a test went.
pub enum CaseResult {
    /// It passed.
    Passed,
    /// It failed, for this reason.
    Failed(String),
    /// It could not be run, for this reason.
    Error(String),
}

/// The report of a subcommand, from its named suites.
pub fn report(command: &str, suites: &[(String, Vec<Case>)]) -> String {
    let mut out = format!("{PROLOGUE}{command}\" {}>\n", counts(suites));
    for suite @ (name, cases) in suites {
        out += &format!("  <testsuite name=\"{}\" {}>\n", escaped(name), counts(std::slice::from_ref(suite)));
        out.extend(cases.iter().map(|case| test_case(name, case)));
        out += "  </testsuite>\n";
    }
    out + "</testsuites>\n"
}

/// The report of a subcommand that could not do its work.
pub fn error_report(command: &str, error: &Error) -> String {
    let mut details: Vec<String> = error.to_string().lines().map(String::from).collect();
    let result = CaseResult::Error(if details.is_empty() { String::new() } else { details.remove(0) });
    report(
        command,
        &[(command.to_owned(), vec![Case { name: "read the files".to_owned(), result, details }])],
    )
}

/// Whether a text is one that [`report`] made.
pub fn is_report(text: &str) -> bool {
    text.starts_with(PROLOGUE)
}

fn counts(suites: &[(String, Vec<Case>)]) -> String {
    let results = || suites.iter().flat_map(|(_, cases)| cases).map(|case| &case.result);
    let failures = results().filter(|result| matches!(result, CaseResult::Failed(_))).count();
    let errors = results().filter(|result| matches!(result, CaseResult::Error(_))).count();
    format!(r#"tests="{}" failures="{failures}" errors="{errors}""#, results().count())
}

fn test_case(suite: &str, Case { name, result, details }: &Case) -> String {
    let start = format!("    <testcase classname=\"{}\" name=\"{}\"", escaped(suite), escaped(name));
    let details: Vec<String> = details.iter().map(|line| escaped(line)).collect();
    // Some services show only the body, so that has the reason too.
    let with_reason = |tag: &str, reason: &str| {
        let body = [&[escaped(reason)], &details[..]].concat().join("\n");
        format!("<{tag} message=\"{}\">{body}</{tag}>", escaped(reason))
    };
    let inside = match result {
        CaseResult::Passed if details.is_empty() => return start + "/>\n",
        CaseResult::Passed => format!("<system-out>{}</system-out>", details.join("\n")),
        CaseResult::Failed(reason) => with_reason("failure", reason),
        CaseResult::Error(reason) => with_reason("error", reason),
    };
    format!("{start}>\n      {inside}\n    </testcase>\n")
}

fn escaped(text: &str) -> String {
    // XML has no way to write these two, nor most control characters.
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&#38;").replace('<', "&#60;").replace('>', "&#62;").replace('"', "&#34;")
}
