//! An outside program's processes, none of which outlives this one.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::pipes::Pipes;

/// How long a program may take to exit by itself, once its input has ended.
const GRACE: Duration = Duration::from_secs(1);

/// Kills a process group when its own input ends. Only we hold that pipe, so this covers even our `kill -9`.
const GUARD: &str = r#"trap '' HUP INT TERM; read -r _; kill -s KILL -- "-$1""#;

/// Every running program, or `None` once all have been stopped for good.
static RUNNING: Mutex<Option<Vec<Arc<Mutex<ProcessGroup>>>>> = Mutex::new(Some(Vec::new()));

static MOST_AT_ONCE: AtomicUsize = AtomicUsize::new(0);

/// The most programs that have run side by side.
pub(super) fn most_at_once() -> usize {
    MOST_AT_ONCE.load(Ordering::Relaxed)
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn stop_all() {
    let running = locked(&RUNNING).take();
    running.into_iter().flatten().for_each(|group| _ = locked(&group).end());
}

/// A program, which leads a process group with all that it starts, and that group's guard.
struct ProcessGroup {
    leader: Child,
    guard: Option<Child>,
    /// Until when it is left to exit by itself.
    spared_until: Instant,
    ended: bool,
}

impl ProcessGroup {
    /// This leaves the leader unreaped, so that its group's number cannot pass to a stranger before the kill.
    fn has_exited(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        self.ended || !matches!(waitid(WaitId::Pid(Pid::from_child(&self.leader)), options), Ok(None))
    }

    /// Kills whatever is left. Returns the leader's status, if it had exited by itself.
    fn end(&mut self) -> Option<ExitStatus> {
        if self.ended {
            return None;
        }
        while !self.has_exited() && Instant::now() < self.spared_until {
            std::thread::sleep(Duration::from_millis(1));
        }
        let by_itself = self.has_exited();
        self.ended = true;
        // These fail only where there is nothing left to kill.
        _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        _ = self.leader.kill();
        if let Some(guard) = &mut self.guard {
            _ = guard.kill();
            _ = guard.wait();
        }
        self.leader.wait().ok().filter(|_| by_itself)
    }
}

/// A running program. Dropping it kills it and its children.
pub(super) struct Process(Arc<Mutex<ProcessGroup>>);

impl Process {
    /// Runs `command` in the shell.
    pub fn start(command: &str) -> io::Result<(Self, Pipes)> {
        let shell = |script: &str, output: fn() -> Stdio| {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", script]).process_group(0);
            shell.stdin(Stdio::piped()).stdout(output()).stderr(output());
            shell
        };
        let mut running = locked(&RUNNING);
        let groups = running.as_mut().ok_or(io::ErrorKind::Interrupted)?;
        let mut leader = shell(command, Stdio::piped).spawn()?;
        let guard = shell(GUARD, Stdio::null).args(["mazesim-guard", &leader.id().to_string()]).spawn();
        let pipes = Pipes::take_from(&mut leader);
        let (guard, pipes) = match guard {
            Ok(guard) => (Some(guard), pipes),
            Err(error) => (None, Err(error)),
        };
        let group =
            Arc::new(Mutex::new(ProcessGroup { leader, guard, spared_until: Instant::now(), ended: false }));
        groups.push(group.clone());
        MOST_AT_ONCE.fetch_max(groups.len(), Ordering::Relaxed);
        drop(running);
        let process = Self(group);
        Ok((process, pipes?))
    }

    pub fn has_exited(&self) -> bool {
        locked(&self.0).has_exited()
    }

    /// Gives it a moment to exit by itself before any kill, and tells how long.
    pub fn spare(&self) -> Duration {
        locked(&self.0).spared_until = Instant::now() + GRACE;
        GRACE
    }

    /// Kills it. Returns its status, if it had exited by itself.
    pub fn end(self) -> Option<ExitStatus> {
        locked(&self.0).end()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        locked(&self.0).end();
        locked(&RUNNING).iter_mut().for_each(|all| all.retain(|group| !Arc::ptr_eq(group, &self.0)));
    }
}
