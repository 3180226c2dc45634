//! A CSV file as a spreadsheet may have saved it, read a row at a time.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use csv::{ByteRecord, ReaderBuilder, Terminator};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Place, Result};
use crate::text::MIB;

/// The header lies within this many bytes.
const HEAD: u64 = 1 << 16;
const LONGEST_ROW: u64 = MIB;

pub(super) struct Sheet<'a> {
    path: &'a Path,
    reader: csv::Reader<io::Take<Box<dyn Read>>>,
    header: ByteRecord,
    row: ByteRecord,
    /// Whether cells are padded with spaces. If not, a space at the end of a name belongs to it.
    is_padded: bool,
}

impl<'a> Sheet<'a> {
    /// Opens a file, or standard input for `-`, after the first row that has the column `landmark`.
    /// Gives `None` if there is no such row.
    pub fn open(path: &'a Path, landmark: &str) -> Result<Option<Self>> {
        let unreadable = |error| Error::io("read", path, &error);
        let bytes: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(unreadable)?) };
        let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let mut head = Vec::new();
        text.by_ref().take(HEAD).read_to_end(&mut head).map_err(unreadable)?;

        let mut dialect = ReaderBuilder::new();
        let newline = if head.contains(&b'\n') { b'\n' } else { b'\r' };
        dialect.has_headers(false).flexible(true).terminator(Terminator::Any(newline));
        let found = b",;\t|".iter().find_map(|&separator| {
            let rows = dialect.delimiter(separator).from_reader(&*head).into_byte_records().flatten();
            rows.enumerate().find(|(_, row)| row.iter().any(|cell| column_name(cell) == landmark))
        });
        let Some((rows_above, header)) = found else { return Ok(None) };
        let text: Box<dyn Read> = Box::new(Cursor::new(head).chain(text));
        let mut reader = dialect.buffer_capacity(HEAD as usize).from_reader(text.take(LONGEST_ROW));
        reader.byte_records().nth(rows_above);
        let is_padded = header.iter().any(|cell| cell.starts_with(b" ") || cell.ends_with(b" "));
        Ok(Some(Self { path, reader, header, row: ByteRecord::new(), is_padded }))
    }

    /// The names of the columns, in lower case.
    pub fn columns(&self) -> Vec<String> {
        self.header.iter().map(column_name).collect()
    }

    /// Moves to the next row that is not empty, and not the header again as in joined files.
    #[inline]
    pub fn advance(&mut self) -> Result<bool> {
        loop {
            self.reader.get_mut().set_limit(LONGEST_ROW);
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

    #[inline]
    pub fn cell(&self, column: usize) -> &[u8] {
        let cell = self.row.get(column).unwrap_or_default();
        if self.is_padded { cell.trim_ascii() } else { cell.strip_suffix(b"\r").unwrap_or(cell) }
    }

    /// Where the row stands.
    pub fn place(&self) -> Place {
        // A row's own position lies before any blank lines above it, and counts only line feeds.
        let (start, after) = (self.row.position().map_or(1, csv::Position::line), self.reader.position());
        let is_one_line = !self.row.as_slice().contains(&b'\n');
        let line = if is_one_line { start.max(after.line() - 1).max(after.record()) } else { start };
        Place::new(self.path.display()).line(line as usize)
    }
}

fn column_name(cell: &[u8]) -> String {
    String::from_utf8_lossy(cell).trim().to_lowercase().replace([' ', '-'], "_")
}
