//! Reports for continuous integration: JUnit XML and Markdown.

use super::report::{Case, Report, Suite};
use crate::error::Error;
use crate::formats::output::junit::{self, CaseResult};
use crate::text::printable;

const MARKDOWN_HEADING: &str = "## mazesim check\n\n";

impl Report {
    /// JUnit XML: a suite for each file, and a case for each rule test and each difficulty and bot.
    pub fn junit(&self) -> String {
        let cases = |suite: &Suite| suite.cases.iter().map(|case| test_case(suite, case)).collect();
        junit::report("check", &Vec::from_iter(self.suites.iter().map(|suite| (suite.name(), cases(suite)))))
    }

    /// Markdown for a pull request or a job summary: a table of the files, then each one's details.
    pub fn markdown(&self) -> String {
        let mut out = format!(
            "{MARKDOWN_HEADING}**{}**\n\n| file | verdict | result |\n|---|---|---|\n",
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

    /// The Markdown of a check that could not be made.
    #[doc(hidden)]
    pub fn markdown_of_error(error: &Error) -> String {
        let lines =
            Vec::from_iter(error.to_string().lines().map(|line| markdown_text(&printable(line.trim()))));
        format!("{MARKDOWN_HEADING}**Error: nothing was checked.**\n\n{}\n", lines.join("\n\n"))
    }

    /// Whether a text is the Markdown of a check.
    #[doc(hidden)]
    pub fn is_markdown(text: &str) -> bool {
        text.starts_with(MARKDOWN_HEADING)
    }
}

fn test_case(suite: &Suite, case: &Case) -> junit::Case {
    let result =
        if suite.updated || case.passed() { CaseResult::Passed } else { CaseResult::Failed(case.summary()) };
    junit::Case { name: case.name().to_owned(), result, details: case.details() }
}

fn markdown_text(text: &str) -> String {
    text.chars().flat_map(|c| r"\`*_[]<>|&~#$@".contains(c).then_some('\\').into_iter().chain([c])).collect()
}
