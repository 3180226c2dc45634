//! The list of commands in `--help`, by job. clap has only one heading for them all.

use clap::Command;

/// Each heading with its commands.
const JOBS: &[(&str, &[&str])] = &[
    ("Get started", &["run", "new", "list", "play", "replay"]),
    ("Balance a table", &["tune", "sweep", "compare", "playtest", "fit"]),
    ("Design boards", &["board", "explain", "seeds"]),
    ("Test a game", &["record", "check", "verify"]),
    ("Rank bots, and join results", &["bench", "summarize"]),
    ("Set up your shell", &["completions"]),
];

/// Lets clap lay out one list, so that it aligns and wraps as usual, and puts the headings into that.
pub fn by_job(program: Command) -> Command {
    let entries = JOBS.iter().flat_map(|&(_, names)| names).map(|&name| {
        let about = program.find_subcommand(name).and_then(Command::get_about);
        Command::new(name).about(about.expect("a job's commands exist").clone())
    });
    let list = Command::new("").max_term_width(100).disable_help_subcommand(true).subcommands(entries);
    let list = list.help_template("{subcommands}").render_help().ansi().to_string();
    let (style, mut grouped) = (program.get_styles().get_header(), String::new());
    for line in list.lines() {
        let plain = console::strip_ansi_codes(line);
        if let Some((job, _)) = JOBS.iter().find(|(_, names)| plain.starts_with(&format!("  {} ", names[0])))
        {
            grouped += &format!("\n{style}{job}:{style:#}\n");
        }
        grouped += &format!("{line}\n");
    }
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n{grouped}\n{style}Options:{style:#}\n{{options}}{{after-help}}"
    );
    program.help_template(template)
}

#[test]
fn every_command_has_a_job() {
    use clap::CommandFactory;

    for command in super::Cli::command().get_subcommands() {
        let jobs = JOBS.iter().filter(|(_, names)| names.contains(&command.get_name()));
        assert_eq!(jobs.count(), 1, "{command}");
    }
}
