//! A program's three pipes, served together so that none can block another, and with bounds on time and size.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;

use crate::text::MIB;

pub(super) const LONGEST_ANSWER: usize = MIB as usize;
/// How much standard error may come before one answer.
pub(super) const MOST_STDERR: usize = 16 * MIB as usize;
const STDERR_KEPT: usize = 2000;
/// How often a wait asks whether it has been called off.
const CHECK_INTERVAL: Duration = Duration::from_millis(50);
/// A wait polls for this long before it sleeps, since waking a core can take longer than a quick answer.
const BUSY_WAIT: Duration = Duration::from_micros(100);

/// Why no answer came.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PipeFailure {
    Silent,
    NotReading,
    ClosedInput,
    ClosedOutput,
    EndlessLine,
    Flood,
    /// The caller no longer wanted to wait.
    CalledOff,
}

pub(super) struct Pipes {
    stdin: Option<ChildStdin>,
    stdout: ChildStdout,
    stderr: Option<ChildStderr>,
    /// What goes out with the next question.
    pub outbox: Vec<u8>,
    inbox: Vec<u8>,
    /// How much of the inbox was the previous answer.
    answered: usize,
    stderr_tail: Vec<u8>,
    buffer: Box<[u8]>,
}

impl Pipes {
    pub fn take_from(child: &mut Child) -> io::Result<Self> {
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), stderr) = pipes.expect("all three were piped");
        ioctl_fionbio(&stdin, true)?;
        ioctl_fionbio(&stderr, true)?;
        let (outbox, inbox, answered, stderr_tail) = Default::default();
        let (stdin, stderr, buffer) = (Some(stdin), Some(stderr), vec![0; 1 << 16].into());
        Ok(Self { stdin, stdout, stderr, outbox, inbox, answered, stderr_tail, buffer })
    }

    /// Sends the outbox, and returns the next line. While nothing happens, it asks whether to `call_off`.
    pub fn ask(&mut self, timeout: Duration, call_off: impl Fn() -> bool) -> Result<&[u8], PipeFailure> {
        self.inbox.drain(..std::mem::take(&mut self.answered));
        let (mut sent, mut searched, mut noise) = (0, 0, 0);
        let (mut waited, mut since, mut next_check) = (Duration::ZERO, Instant::now(), CHECK_INTERVAL);
        loop {
            sent += self.send(sent)?;
            let all_sent = sent == self.outbox.len();
            searched += self.inbox[searched..].iter().take_while(|&&byte| byte != b'\n').count();
            let has_line = searched < self.inbox.len();
            if has_line && all_sent {
                self.outbox.clear();
                self.answered = searched + 1;
                return Ok(&self.inbox[..searched]);
            } else if searched > LONGEST_ANSWER {
                return Err(PipeFailure::EndlessLine);
            } else if noise > MOST_STDERR {
                return Err(PipeFailure::Flood);
            } else if waited >= timeout {
                return Err(if all_sent { PipeFailure::Silent } else { PipeFailure::NotReading });
            } else if waited >= next_check {
                next_check = waited + CHECK_INTERVAL;
                if call_off() {
                    return Err(PipeFailure::CalledOff);
                }
            }
            let patience = if waited < BUSY_WAIT { Duration::ZERO } else { CHECK_INTERVAL };
            std::thread::yield_now();
            let (has_output, has_stderr) = self.wait(patience, !has_line, !all_sent);
            noise += if has_stderr { self.read_stderr() } else { 0 };
            if has_output {
                self.receive()?;
            }
            // Time for which we were suspended ourselves, by Ctrl-Z or a scheduler, is not the program's.
            let now = Instant::now();
            waited += (now - std::mem::replace(&mut since, now)).min(2 * CHECK_INTERVAL);
        }
    }

    /// Waits for any pipe. Tells whether standard output and standard error can be read.
    fn wait(&self, patience: Duration, for_output: bool, to_send: bool) -> (bool, bool) {
        let output = || PollFd::new(&self.stdout, PollFlags::IN);
        let wanted = [
            for_output.then(output),
            self.stderr.as_ref().map(|stderr| PollFd::new(stderr, PollFlags::IN)),
            self.stdin.as_ref().filter(|_| to_send).map(|stdin| PollFd::new(stdin, PollFlags::OUT)),
        ];
        let mut pipes: Vec<PollFd> = wanted.into_iter().flatten().collect();
        // A signal only cuts the wait short.
        _ = poll(&mut pipes, Timespec::try_from(patience).ok().as_ref());
        let mut ready = pipes.iter().map(|pipe| !pipe.revents().is_empty());
        (for_output && ready.next() == Some(true), self.stderr.is_some() && ready.next() == Some(true))
    }

    /// Writes as much of the outbox after `sent` as fits, and tells how much that was.
    fn send(&mut self, sent: usize) -> Result<usize, PipeFailure> {
        let Some(stdin) = self.stdin.as_mut().filter(|_| sent < self.outbox.len()) else { return Ok(0) };
        stdin.write(&self.outbox[sent..]).or_else(|error| match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::Interrupted => Ok(0),
            _ => Err(PipeFailure::ClosedInput),
        })
    }

    fn receive(&mut self) -> Result<(), PipeFailure> {
        match self.stdout.read(&mut self.buffer) {
            Ok(count @ 1..) => self.inbox.extend_from_slice(&self.buffer[..count]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => return Err(PipeFailure::ClosedOutput),
        }
        Ok(())
    }

    /// Reads what is there, keeps only its end, and tells how much it was.
    fn read_stderr(&mut self) -> usize {
        let Some(Ok(count)) = self.stderr.as_mut().map(|stderr| stderr.read(&mut self.buffer)) else {
            return 0;
        };
        if count == 0 {
            self.stderr = None;
        }
        self.stderr_tail.extend_from_slice(&self.buffer[count.saturating_sub(STDERR_KEPT)..count]);
        self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(STDERR_KEPT));
        count
    }

    /// The start of a line that has not ended.
    pub fn unfinished_line(&self) -> &[u8] {
        &self.inbox[self.answered..]
    }

    /// The end of its standard error. Call it once the program has ended.
    pub fn last_stderr(&mut self) -> String {
        self.read_stderr();
        String::from_utf8_lossy(&self.stderr_tail).into_owned()
    }

    /// Sends what fits of the outbox, and ends the program's input.
    pub fn hang_up(&mut self) {
        _ = self.send(0);
        self.outbox.clear();
        self.stdin = None;
    }

    /// Discards its output until that ends, so that a program's last words cannot block it.
    pub fn drain(&mut self, time: Duration) {
        let began = Instant::now();
        while began.elapsed() < time && self.ask(time.saturating_sub(began.elapsed()), || false).is_ok() {}
    }
}
