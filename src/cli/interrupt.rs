//! Ctrl-C, and the signals by which schedulers ask a job to end.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use mazesim::formats::output::OutputFile;
use mazesim::{BotSpec, Error, ErrorKind, Result};

use super::Status;

static REQUESTED: AtomicBool = AtomicBool::new(false);
static LISTENERS: AtomicUsize = AtomicUsize::new(0);

/// `timeout` and some schedulers signal both the process and its group. A second signal within this time is ignored.
const ECHO: Duration = Duration::from_secs(1);

/// From now on an interrupt cleans up and exits at once, unless a [`Listener`] wants to wind down first.
pub fn install() -> Result<()> {
    let mut first = None;
    let handler = move || {
        REQUESTED.store(true, Ordering::SeqCst);
        let insists = first.get_or_insert_with(Instant::now).elapsed() > ECHO;
        if insists || LISTENERS.load(Ordering::SeqCst) == 0 {
            clean_up();
            std::process::exit(Status::Interrupted as i32);
        }
    };
    ctrlc::set_handler(handler).map_err(|error| {
        Error::new(ErrorKind::Io(std::io::ErrorKind::Other), format!("cannot handle Ctrl-C: {error}"))
    })
}

/// Leaves nothing behind. Threads may still be at work, so this cannot be left to destructors.
pub fn clean_up() {
    OutputFile::discard_unfinished();
    super::progress::clear();
    BotSpec::stop_outside_programs();
}

/// Whether the user has asked to stop.
pub fn requested() -> bool {
    REQUESTED.load(Ordering::SeqCst)
}

/// While one of these lives, the first interrupt only sets [`requested`], which the holder must check often.
pub struct Listener(());

impl Listener {
    pub fn new() -> Self {
        LISTENERS.fetch_add(1, Ordering::SeqCst);
        Self(())
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        LISTENERS.fetch_sub(1, Ordering::SeqCst);
    }
}
