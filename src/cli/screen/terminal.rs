//! Taking the terminal over, and giving it back however the screen ends.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use mazesim::{Error, Result};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::crossterm::{cursor, execute};

use super::{Screen, theme};
use crate::cli::interrupt;

const FRAME: Duration = Duration::from_millis(20);
/// A longer gap means that the process was suspended, and no game should run on meanwhile.
const LONGEST_FRAME: Duration = Duration::from_millis(500);

/// Whether there is a screen to draw on and a keyboard to read.
pub fn is_available() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdout().is_terminal() && io::stdin().is_terminal() && !is_dumb
}

/// Shows a screen until the user leaves it or interrupts.
pub fn show(screen: &mut dyn Screen) -> Result<()> {
    let _listener = interrupt::Listener::new();
    let _restore = Restore;
    // Its destructor would print, and so panic, if the terminal has been closed.
    let shown = ratatui::try_init().and_then(|terminal| run(&mut ManuallyDrop::new(terminal), screen));
    match shown {
        Ok(Ending::Left) => Ok(()),
        Err(error) if !interrupt::requested() => Err(Error::io("use", Path::new("the terminal"), &error)),
        _ => Err(Error::interrupted()),
    }
}

enum Ending {
    Left,
    Interrupted,
}

fn run(terminal: &mut DefaultTerminal, screen: &mut dyn Screen) -> io::Result<Ending> {
    let in_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let events = read_events();
    let (mut then, mut changed) = (Instant::now(), true);
    while !interrupt::requested() {
        if changed {
            terminal.draw(|frame| {
                screen.draw(frame.buffer_mut());
                theme::finish(frame.buffer_mut(), in_colour);
            })?;
        }
        let first = events.recv_timeout(FRAME).ok();
        let now = Instant::now();
        changed = screen.pass((now - then).min(LONGEST_FRAME)) || first.is_some();
        then = now;
        for event in first.into_iter().chain(events.try_iter()) {
            let Event::Key(KeyEvent { code, modifiers, kind: KeyEventKind::Press, .. }) = event? else {
                continue;
            };
            let key = match (code, modifiers.contains(KeyModifiers::CONTROL)) {
                // Raw mode turns Ctrl-C into a key.
                (KeyCode::Char('c'), true) => return Ok(Ending::Interrupted),
                (KeyCode::Char('j'), true) => KeyCode::Enter,
                (KeyCode::Char('h'), true) => KeyCode::Backspace,
                (KeyCode::Char(_), true) => continue,
                (KeyCode::Char(letter), false) => KeyCode::Char(letter.to_ascii_lowercase()),
                (other, _) => other,
            };
            if screen.press(key).is_break() {
                return Ok(Ending::Left);
            }
        }
    }
    Ok(Ending::Interrupted)
}

/// On a thread of its own, because a read from a closed terminal never returns, even with a timeout.
fn read_events() -> Receiver<io::Result<Event>> {
    let (sender, receiver) = mpsc::sync_channel(64);
    std::thread::spawn(move || while sender.send(event::read()).is_ok() {});
    receiver
}

struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        // If these fail, there is no terminal left to restore.
        let _ = ratatui::try_restore();
        let _ = execute!(io::stdout(), cursor::Show);
    }
}
