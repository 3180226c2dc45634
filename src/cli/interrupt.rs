//! Ctrl-C, and the signals by which schedulers ask a job to end.

use std::sync::OnceLock;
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
/// A signal that was ignored, as under `nohup`, still has no effect. Call this before any thread starts.
pub fn install() -> Result<()> {
    // The first try fails if any of the signals is ignored.
    let installed = ctrlc::try_set_handler(on_signal).or_else(|_| {
        #[cfg(unix)]
        block_ignored_signals()?;
        ctrlc::set_handler(on_signal)
    });
    installed.map_err(|error| {
        Error::new(ErrorKind::Io(std::io::ErrorKind::Other), format!("cannot handle Ctrl-C: {error}"))
    })
}

fn on_signal() {
    static FIRST: OnceLock<Instant> = OnceLock::new();
    REQUESTED.store(true, Ordering::SeqCst);
    let insists = FIRST.get_or_init(Instant::now).elapsed() > ECHO;
    if insists || LISTENERS.load(Ordering::SeqCst) == 0 {
        clean_up();
        std::process::exit(Status::Interrupted as i32);
    }
}

/// Keeps them from the handler, in all later threads too. Safe Rust cannot ask which they are, but a child inherits
/// them: it survives sending itself just those.
#[cfg(unix)]
fn block_ignored_signals() -> nix::Result<()> {
    use nix::sys::signal::{SigSet, Signal};
    let is_ignored = |&signal: &Signal| {
        let script = format!("kill -{} $$", signal as i32);
        std::process::Command::new("/bin/sh")
            .args(["-c", &script])
            .status()
            .is_ok_and(|status| status.success())
    };
    SigSet::from_iter([Signal::SIGHUP, Signal::SIGINT, Signal::SIGTERM].into_iter().filter(is_ignored))
        .thread_block()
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
