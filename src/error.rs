//! The one error type: what is wrong, where, and what to do about it.

use std::fmt;
use std::io;
use std::path::Path;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, setting or argument is wrong.
    Input,
    /// The settings are each valid, but together leave no playable board.
    NoPlayableBoard,
    /// An outside bot failed.
    Bot,
    /// Reading or writing failed.
    Io(io::ErrorKind),
    /// The work was stopped on request.
    Interrupted,
}

/// Where in the user's input something stands. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    source: String,
    line: Option<usize>,
    column: Option<usize>,
}

impl Place {
    /// A whole source: a file's name, or an argument such as `--set`.
    pub fn new(source: impl fmt::Display) -> Self {
        Self { source: source.to_string(), line: None, column: None }
    }

    /// The line and column of the byte at `offset` in `text`.
    pub fn at_offset(source: impl fmt::Display, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self::new(source)
            .line(before.matches('\n').count() + 1)
            .column(before[line_start..].chars().count() + 1)
    }

    /// Narrows the place to a line.
    #[must_use]
    pub fn line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Narrows the place to a column.
    #[must_use]
    pub fn column(self, column: usize) -> Self {
        Self { column: Some(column), ..self }
    }

    /// The line, if the place has one.
    pub fn line_number(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)?;
        self.line.iter().try_for_each(|line| write!(f, ", line {line}"))?;
        self.column.iter().try_for_each(|column| write!(f, ", column {column}"))
    }
}

/// A failure with its cause and, where they are known, its place and remedy.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    cause: String,
    place: Option<Place>,
    help: Option<String>,
}

impl Error {
    /// An error of any kind.
    pub fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, cause: cause.into(), place: None, help: None }))
    }

    /// Something that the user gave is wrong.
    pub fn input(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, cause)
    }

    /// `given` is none of the `known` names of a `thing`. Suggests the nearest, or lists them all.
    pub fn unknown<'a>(thing: &str, given: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::unknown_among(thing, given, &Vec::from_iter(known))
    }

    fn unknown_among(thing: &str, given: &str, known: &[&str]) -> Self {
        let shown: String = given.chars().take(80).collect();
        let help = match nearest(&shown, known) {
            Some(name) => format!("did you mean `{name}`?"),
            None if known.is_empty() => "there are none to choose from".to_owned(),
            None => format!("choose from {}", known.join(", ")),
        };
        Self::input(format!("unknown {thing} `{shown}`")).help(help)
    }

    /// The system refused to `verb` the file at `path`.
    pub fn io(verb: &str, path: &Path, error: &io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), format!("cannot {verb} {}: {error}", path.display()))
    }

    /// The work was stopped on request.
    pub fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted")
    }

    /// Says where the cause lies, unless a place is already known.
    #[must_use]
    pub fn at(mut self, place: impl Into<Option<Place>>) -> Self {
        self.0.place = self.0.place.or(place.into());
        self
    }

    /// Says what to do about it.
    #[must_use]
    pub fn help(mut self, remedy: impl Into<String>) -> Self {
        self.0.help = Some(remedy.into());
        self
    }

    /// What sort of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause alone, without place or remedy.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.place.iter().try_for_each(|place| write!(f, "{place}: "))?;
        f.write_str(&self.0.cause)?;
        self.0.help.iter().try_for_each(|help| write!(f, "\n  help: {help}"))
    }
}

impl std::error::Error for Error {}

/// The known name most like `given`. A dotted name also counts by its last part, which people remember best.
fn nearest<'a>(given: &str, known: &[&'a str]) -> Option<&'a str> {
    fn last_part(name: &str) -> &str {
        name.rsplit('.').next().unwrap_or(name)
    }
    let given = given.to_lowercase();
    let likeness = |name: &str| {
        let whole = strsim::normalized_damerau_levenshtein(&given, name);
        let tail = strsim::normalized_damerau_levenshtein(last_part(&given), last_part(name));
        let begins_alike =
            given.len() >= 3 && (name.starts_with(&given) || last_part(name).starts_with(&given));
        whole.max(0.95 * tail).max(if begins_alike { 0.7 } else { 0.0 })
    };
    let best = known.iter().rev().map(|&name| (likeness(name), name)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (best.0 >= 0.55).then_some(best.1)
}
