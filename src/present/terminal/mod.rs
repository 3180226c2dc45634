//! The terminal renderer. The answer comes last, where the eye is once the output has scrolled.

mod chart;
mod exhibit;
mod table;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use super::Document;
use super::exhibit::Exhibit;
use super::outputs::Outputs;
use crate::error::{Error, Result};
use crate::text::printable;

/// The columns of the terminal that standard output goes to, if it goes to one.
pub fn width() -> Option<usize> {
    console::Term::stdout().size_checked().map(|(_, columns)| columns.into())
}

fn bold(text: &str) -> String {
    console::style(printable(text)).bold().to_string()
}

fn lines(texts: &[String], separator: &str) -> String {
    Vec::from_iter(texts.iter().map(|text| printable(text))).join(separator)
}

impl Document<'_> {
    /// The document for a terminal of this width, or of any.
    pub fn text(&self, width: Option<usize>) -> String {
        let mut parts = vec![printable(&self.subject).into_owned()];
        parts.extend(self.sweep.map(|sweep| chart::draw(sweep, width)));
        let looks = self.looks();
        parts.extend(self.galleries.iter().flat_map(|gallery| {
            let draw = |each: &Exhibit| {
                format!("{}\n  {}", bold(&each.title), lines(&exhibit::lines(each, &looks, width), "\n  "))
            };
            gallery
                .exhibits
                .iter()
                .map(draw)
                .chain([printable(&gallery.note).into_owned()])
                .collect::<Vec<_>>()
        }));
        let needs_titles = self.tables.len() > 1 || !self.galleries.is_empty() || self.sweep.is_some();
        for table in &self.tables {
            let title = needs_titles.then(|| bold(table.title));
            let notes = (!table.notes.is_empty())
                .then(|| console::style(lines(&table.notes, "\n")).dim().to_string());
            parts.push(Vec::from_iter(title.into_iter().chain([table.text(width)]).chain(notes)).join("\n"));
        }
        parts.extend(self.listings.iter().map(|listing| {
            format!(
                "{}\n  {}",
                bold(&listing.title),
                lines(&[&listing.sentences[..], &listing.lines].concat(), "\n  ")
            )
        }));
        let answer = if self.answer.is_empty() { String::new() } else { bold(&format!("{}.", self.answer)) };
        parts.push(format!("{answer}\n{}", lines(&self.remarks, "\n")).trim().to_owned());
        parts.extend(self.advice.iter().map(|advice| lines(advice, "\n  ")));
        parts.push(self.effort.clone());
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }
}

impl Outputs {
    /// Shows text for people: on standard output, or on standard error if a file goes there.
    pub fn say(&self, text: impl Display) -> Result<()> {
        if self.takes_stdout() {
            // If standard error is closed, there is nobody left to tell.
            let _ = writeln!(io::stderr(), "{}", console::strip_ansi_codes(&text.to_string()));
            return Ok(());
        }
        match writeln!(io::stdout(), "{text}") {
            // A closed pipe must not change the exit status.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::io("write", Path::new("standard output"), &error))
            }
            _ => Ok(()),
        }
    }
}
