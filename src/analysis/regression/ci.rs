//! Reports for continuous integration: JUnit XML and Markdown.

use askama::filters::{Html, escape};

use super::report::{Case, Report, Suite};
use crate::text::printable;

impl Report {
    /// JUnit XML: a suite for each file, and a case for each rule test and each difficulty and bot.
    pub fn junit(&self) -> String {
        let counts = |suites: &[Suite]| {
            let tests: usize = suites.iter().map(|suite| suite.cases.len()).sum();
            let open = suites.iter().filter(|suite| !suite.updated).flat_map(|suite| &suite.cases);
            format!(r#"tests="{tests}" failures="{}" errors="0""#, open.filter(|case| !case.passed()).count())
        };
        let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        out += &format!("<testsuites name=\"mazesim check\" {}>\n", counts(&self.suites));
        for suite in &self.suites {
            let own_counts = counts(std::slice::from_ref(suite));
            out += &format!("  <testsuite name=\"{}\" {own_counts}>\n", xml(&suite.name()));
            out.extend(suite.cases.iter().map(|case| test_case(suite, case)));
            out += "  </testsuite>\n";
        }
        out + "</testsuites>\n"
    }

    /// Markdown for a pull request or a job summary: a table of the files, then each one's details.
    pub fn markdown(&self) -> String {
        let mut out = format!(
            "## mazesim check\n\n**{}**\n\n| file | verdict | result |\n|---|---|---|\n",
            self.summary()
        );
        for suite in &self.suites {
            out += &format!(
                "| {} | {} | {} |\n",
                markdown_text(&suite.name()),
                suite.verdict(),
                markdown_text(&suite.summary())
            );
        }
        for (suite, details) in self.suites.iter().map(|suite| (suite, suite.details())) {
            if !details.is_empty() {
                // A fence that is longer than any run of backticks inside cannot be closed from there.
                let longest = details.split(|c| c != '`').map(str::len).max().unwrap_or(0);
                let fence = "`".repeat(longest.max(2) + 1);
                out += &format!("\n### {}\n\n{fence}text{details}{fence}\n", markdown_text(&suite.name()));
            }
        }
        out
    }
}

fn test_case(suite: &Suite, case: &Case) -> String {
    let start = format!("    <testcase classname=\"{}\" name=\"{}\"", xml(&suite.name()), xml(case.name()));
    let details = case.details().iter().map(|line| xml(line)).collect::<Vec<_>>().join("\n");
    let inside = match (suite.updated || case.passed(), details.is_empty()) {
        (true, true) => return start + "/>\n",
        (true, false) => format!("<system-out>{details}</system-out>"),
        (false, _) => format!("<failure message=\"{}\">{details}</failure>", xml(&case.summary())),
    };
    format!("{start}>\n      {inside}\n    </testcase>\n")
}

fn xml(text: &str) -> String {
    // XML has no way to write these two, nor most control characters.
    let Ok(escaped) = escape(printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"), Html);
    escaped.to_string()
}

fn markdown_text(text: &str) -> String {
    text.chars().flat_map(|c| r"\`*_[]<>|&~#$@".contains(c).then_some('\\').into_iter().chain([c])).collect()
}
