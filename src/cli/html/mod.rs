//! What the commands share for `--html`.

use mazesim::text::shell_word;

/// The command that is running. It leaves out the number of threads, which changes no result.
pub fn command_line() -> String {
    let mut given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut words = vec!["mazesim".to_owned()];
    while let Some(word) = given.next() {
        if word == "-j" || word == "--threads" {
            given.next();
        } else if !word.starts_with("-j") && !word.starts_with("--threads=") {
            words.push(shell_word(&word).into_owned());
        }
    }
    words.join(" ")
}
