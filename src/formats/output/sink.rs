//! Closing one output's pipe, as `head` does, must not cost the others.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

/// A result that is still to come. While there is one, a pipe that its reader has closed does not stop the work.
pub struct Awaited(());

static AWAITED: AtomicUsize = AtomicUsize::new(0);

impl Awaited {
    /// Counts one more, until it is dropped.
    pub fn begin() -> Self {
        AWAITED.fetch_add(1, Ordering::SeqCst);
        Self(())
    }
}

impl Drop for Awaited {
    fn drop(&mut self) {
        AWAITED.fetch_sub(1, Ordering::SeqCst);
    }
}

/// Where an output's bytes go. It is awaited until its reader leaves.
pub(super) struct Sink {
    writer: Box<dyn Write + Send>,
    awaited: Option<Awaited>,
}

impl Sink {
    pub fn new(writer: Box<dyn Write + Send>) -> Self {
        Self { writer, awaited: Some(Awaited::begin()) }
    }

    fn unless_closed<T>(&mut self, written: io::Result<T>, as_if_written: T) -> io::Result<T> {
        if !written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return written;
        }
        self.awaited = None;
        if AWAITED.load(Ordering::SeqCst) > 0 { Ok(as_if_written) } else { written }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.writer.write(bytes);
        self.unless_closed(written, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.writer.flush();
        self.unless_closed(flushed, ())
    }
}
