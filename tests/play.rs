//! `play` and `replay` in a real terminal. Those tests need tmux: `cargo test --test play -- --include-ignored`.

mod support;

use std::process::Command;
use std::time::{Duration, Instant};

use mazesim::text::shell_word;
use support::Sandbox;

const LEVEL: &str = "S.#\n#.G\n";

/// A tmux server of its own, with one command in one window.
struct Terminal(Sandbox);

impl Terminal {
    fn running(arguments: &str) -> Self {
        let terminal = Self(Sandbox::new());
        let binary = shell_word(env!("CARGO_BIN_EXE_mazesim"));
        let script = format!(
            "stty -g > before; sh -c 'echo $$ > pid; exec \"$@\"' sh {binary} {arguments}; status=$?
             stty -g > after; echo status $status; read line"
        );
        terminal.0.write("level.txt", LEVEL).write("run.sh", script);
        terminal.tmux(&["new-session", "-d", "-x", "120", "-y", "24", "sh run.sh"]);
        terminal
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut command = Command::new("tmux");
        command.args(["-u", "-f", "/dev/null", "-S", "socket"]).args(arguments).current_dir(self.0.path(""));
        String::from_utf8_lossy(&command.output().expect("tmux is installed").stdout).into_owned()
    }

    fn screen(&self) -> String {
        self.tmux(&["capture-pane", "-p", "-J"])
    }

    fn press(&self, key: &str) -> &Self {
        self.tmux(&["send-keys", key]);
        self
    }

    #[track_caller]
    fn until(&self, what: &str, holds: impl Fn() -> bool) -> &Self {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !holds() {
            assert!(Instant::now() < deadline, "waited in vain for {what}:\n{}", self.screen());
            std::thread::sleep(Duration::from_millis(20));
        }
        self
    }

    #[track_caller]
    fn shows(&self, text: &str) -> &Self {
        self.until(text, || self.screen().contains(text))
    }

    #[track_caller]
    fn is_restored_with(&self, status: u8) -> &Self {
        self.shows(&format!("status {status}"));
        assert_eq!(self.0.read("before"), self.0.read("after"));
        assert_eq!(self.tmux(&["display-message", "-p", "#{alternate_on} #{cursor_flag}"]), "0 1\n");
        self
    }

    /// What the command in the saved script's second line prints.
    fn replayed(&self) -> String {
        self.0.ok(self.0.read("moves.txt").lines().nth(1).unwrap().strip_prefix("# mazesim").unwrap())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
fn play_needs_a_terminal_and_leaves_files_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("moves.txt", "R3").write("level.txt", LEVEL);
    sandbox.refused("play --save moves.txt", &["needs a terminal", "help:"]);
    sandbox.refused("play --bot astar", &["you are the player"]);
    sandbox.refused("play level.txt --save level.txt", &["would overwrite"]);
    sandbox.refused("play --trace moves.txt", &["moves.txt, line 1", "adds games to a file of traces"]);
    assert_eq!((sandbox.read("moves.txt").as_str(), sandbox.files().len()), ("R3", 2));
}

#[test]
#[ignore = "needs tmux"]
fn a_game_played_by_keys_replays_from_its_script() {
    let terminal = Terminal::running("play level.txt --set player.hearts=5 --save moves.txt");
    terminal.shows("0 steps").press("Right").shows("1 step").press("S").shows("2 steps").press("d");
    terminal.shows("Win").press("Enter").shows("0 steps").press("q").is_restored_with(0);
    let replayed = terminal.replayed();
    let (_, result) = replayed.lines().next().unwrap().split_once(": ").unwrap();
    assert!(result.starts_with("win") && result.ends_with("3 steps, 0 chases and 5 hearts left"), "{result}");
    terminal.shows(result);
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_c_restores_the_terminal_and_keeps_the_moves() {
    let terminal = Terminal::running("play level.txt --save moves.txt --trace games.jsonl --player Ann");
    terminal.shows("0 steps").press("d").shows("1 step").press("C-c").is_restored_with(130);
    assert!(terminal.0.ok("replay games.jsonl --list").contains("player Ann: abandoned at"));
    assert!(terminal.replayed().contains("with 1 step,"));
}

#[test]
#[ignore = "needs tmux"]
fn a_closed_terminal_ends_the_game_and_keeps_the_moves() {
    let terminal = Terminal::running("play level.txt --save moves.txt");
    terminal.shows("0 steps").press("d").shows("1 step").tmux(&["kill-server"]);
    terminal.until("the script", || terminal.0.path("moves.txt").exists());
    assert!(terminal.replayed().contains("with 1 step,"));
}

#[test]
#[ignore = "needs tmux"]
fn a_replay_obeys_its_keys_and_a_signal_restores_the_terminal() {
    let terminal = Terminal::running("replay level.txt");
    terminal.shows("Win").press("Left").shows("2 steps").press("Up").shows("‖ 2×");
    terminal.tmux(&["resize-window", "-x", "19", "-y", "9"]);
    terminal.shows("Enlarge");
    let killed = Command::new("sh").args(["-c", &format!("kill {}", terminal.0.read("pid"))]).status();
    assert!(killed.unwrap().success());
    terminal.is_restored_with(130);
}

#[test]
#[ignore = "needs tmux"]
fn an_error_leaves_the_terminal_as_it_was() {
    Terminal::running("play --set npc.count=9999").shows("no room for the NPCs").is_restored_with(2);
}
