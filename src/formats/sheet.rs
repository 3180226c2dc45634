//! A CSV file as a spreadsheet may have saved it, read a row at a time.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use csv::{ByteRecord, Position, ReaderBuilder, Terminator};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Place, Result};
use crate::text::MIB;

/// The header lies within this many bytes.
const HEAD: u64 = 1 << 16;
const LONGEST_ROW: u64 = MIB;

/// The rows below a header. It finds the separator itself, and passes over titles and empty rows.
///
/// ```
/// use mazesim::formats::sheet::{Sheet, column_name};
///
/// let is_header = |cells: &[String]| cells.iter().any(|cell| column_name(cell) == "t_ms");
/// let mut sheet = Sheet::from_text("keys.csv".as_ref(), "Monday\nKey;T ms\n;\nup;150", is_header).unwrap();
/// assert_eq!(sheet.columns(), ["key", "t_ms"]);
/// assert!(sheet.advance()?);
/// assert_eq!(sheet.cells(), ["up", "150"]);
/// assert_eq!(sheet.place().to_string(), "keys.csv, line 4");
/// # Ok::<(), mazesim::Error>(())
/// ```
pub struct Sheet<'a> {
    path: &'a Path,
    reader: csv::Reader<io::Take<Box<dyn Read>>>,
    separator: u8,
    header: ByteRecord,
    /// The last row above the header that is not empty, with its line.
    above: Option<(Vec<String>, usize)>,
    row: ByteRecord,
    longest_row: u64,
    /// Whether cells are padded with spaces. If not, a space at the end of a name belongs to it.
    is_padded: bool,
}

impl<'a> Sheet<'a> {
    /// Opens a file, or standard input for `-`, at the first row that has the column `landmark`, as
    /// [`column_name`] spells it. Gives `None` if there is no such row.
    pub fn open(path: &'a Path, landmark: &str) -> Result<Option<Self>> {
        Self::open_where(path, |cells| cells.iter().any(|cell| column_name(cell) == landmark))
    }

    /// As [`open`](Self::open), at the first row that `is_header`.
    pub fn open_where(path: &'a Path, is_header: impl Fn(&[String]) -> bool) -> Result<Option<Self>> {
        let unreadable = |error| Error::io("read", path, &error);
        let bytes: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(unreadable)?) };
        let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let mut head = Vec::new();
        text.by_ref().take(HEAD).read_to_end(&mut head).map_err(unreadable)?;
        Ok(Self::new(path, head, Box::new(text), &is_header))
    }

    /// Reads the text of the file `path`, from the first row that `is_header`. Gives `None` if none is.
    pub fn from_text(path: &'a Path, text: &str, is_header: impl Fn(&[String]) -> bool) -> Option<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        // A table that was pasted may still be in its Markdown fence, whose first line passes for a title.
        let fenced = text.trim_end().strip_suffix("\n```").filter(|_| text.starts_with("```"));
        Self::new(path, fenced.unwrap_or(&text).into(), Box::new(io::empty()), &is_header)
    }

    fn new(
        path: &'a Path,
        head: Vec<u8>,
        rest: Box<dyn Read>,
        is_header: &dyn Fn(&[String]) -> bool,
    ) -> Option<Self> {
        let mut dialect = ReaderBuilder::new();
        let newline = if head.contains(&b'\n') || !head.contains(&b'\r') { b'\n' } else { b'\r' };
        dialect.has_headers(false).flexible(true).terminator(Terminator::Any(newline));
        // The separator is the one that finds a header soonest.
        let headers = b",;\t|".iter().filter_map(|&separator| {
            let rows = dialect.delimiter(separator).from_reader(&*head).into_byte_records().flatten();
            Some((separator, rows.enumerate().find(|(_, row)| is_header(&texts(row)))?))
        });
        let (separator, (rows_above, header)) =
            headers.min_by_key(|(_, (_, row))| row.position().map(Position::byte))?;
        let longest_row = LONGEST_ROW.max(head.len() as u64 + 2);
        // `place` counts on a line break after every row, also the last.
        let text: Box<dyn Read> = Box::new(Cursor::new(head).chain(rest).chain(Cursor::new([newline])));
        dialect.delimiter(separator).buffer_capacity(HEAD as usize);
        let mut reader = dialect.from_reader(text.take(longest_row));
        let titles = reader.byte_records().take(rows_above).flatten().map(|row| (texts(&row), row));
        let above = titles.filter(|(cells, _)| cells.iter().any(|cell| !cell.is_empty())).last();
        let above = above.map(|(cells, row)| (cells, row.position().map_or(1, Position::line) as usize));
        reader.byte_records().next();
        let is_padded = header.iter().any(|cell| cell.starts_with(b" ") || cell.ends_with(b" "));
        Some(Self { path, reader, separator, row: header.clone(), header, above, longest_row, is_padded })
    }

    /// What parts the cells: a comma, a semicolon, a tab or a bar.
    pub fn separator(&self) -> u8 {
        self.separator
    }

    /// The cells of the last row above the header that is not empty, and its place.
    pub fn above(&self) -> Option<(Vec<String>, Place)> {
        self.above.clone().map(|(cells, line)| (cells, Place::new(self.path.display()).line(line)))
    }

    /// Each heading's [`column_name`].
    pub fn columns(&self) -> Vec<String> {
        texts(&self.header).iter().map(|heading| column_name(heading)).collect()
    }

    /// Moves to the next row that is not empty, and not the header again as in joined files.
    #[inline]
    pub fn advance(&mut self) -> Result<bool> {
        loop {
            self.reader.get_mut().set_limit(self.longest_row);
            let read = self.reader.read_byte_record(&mut self.row);
            if !read.map_err(|error| Error::io("read", self.path, &error.into()))? {
                return Ok(false);
            }
            if self.reader.get_ref().limit() == 0 {
                let cause = format!("the row is longer than the limit of {} MiB", LONGEST_ROW / MIB);
                return Err(Error::input(cause)
                    .at(self.place())
                    .help("look for a quote that is never closed"));
            }
            let cells = self.row.as_slice();
            if !cells.iter().all(u8::is_ascii_whitespace) && cells != self.header.as_slice() {
                return Ok(true);
            }
        }
    }

    /// How many cells the row has.
    pub fn width(&self) -> usize {
        self.row.len()
    }

    /// The row's cells as text, without blanks or quotes around them. Before the first `advance`, the headings.
    pub fn cells(&self) -> Vec<String> {
        texts(&self.row)
    }

    /// One cell of the row, without copying it. It is empty beyond the row's end.
    #[inline]
    pub fn cell(&self, column: usize) -> &[u8] {
        let cell = self.row.get(column).unwrap_or_default();
        if self.is_padded { cell.trim_ascii() } else { cell.strip_suffix(b"\r").unwrap_or(cell) }
    }

    /// Where the row stands.
    pub fn place(&self) -> Place {
        // A row's own position lies before any blank lines above it, and counts only line feeds.
        let (start, after) = (self.row.position().map_or(1, Position::line), self.reader.position());
        let line = match self.row.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64 {
            0 => start.max(after.line() - 1).max(after.record()),
            breaks => start.max((after.line() - 1).saturating_sub(breaks)),
        };
        Place::new(self.path.display()).line(line as usize)
    }
}

/// A heading as programs spell it: `Time ms` is `time_ms`.
pub fn column_name(heading: &str) -> String {
    heading.to_lowercase().replace([' ', '-'], "_")
}

/// A whole number that a spreadsheet shows as `20.0` or `20,00`, without that ending. Three zeros could be thousands.
pub(crate) fn without_decimal_zeros(cell: &str) -> &str {
    [".0", ".00", ",0", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros)).unwrap_or(cell)
}

fn texts(row: &ByteRecord) -> Vec<String> {
    row.iter().map(|cell| String::from_utf8_lossy(cell).trim().trim_matches('"').to_owned()).collect()
}
