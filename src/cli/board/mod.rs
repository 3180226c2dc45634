//! `mazesim board`

mod subject;

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use mazesim::analyses::Plan;
use mazesim::formats::level::{Facts, Marks};
use mazesim::formats::output::OutputFile;
use mazesim::formats::scenario::LayoutFile;
use mazesim::present::cast::Looks;
use mazesim::present::outputs::Outputs;
use mazesim::text::{grouped, printable};
use mazesim::{BoardKind, Difficulty, Error, Key, KindKey, Layout, Result, Rules};

use self::subject::Subject;
use super::Status;
use super::given_seed::SeedIsGiven;
use super::progress::spin;
use super::selection::Selection;

/// A larger SVG is tens of megabytes, and more than viewers open.
const MAX_SVG_CELLS: u64 = 4_000_000;

/// Make, inspect or convert a board
///
/// A seed's layout is written whole, with each NPC's spawn and period. Without --seed, a level is only converted.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazesim board maze --seed 7 --solution --out maze.png")]
#[command(mut_arg("bots", |arg| arg.hide(true)), mut_arg("games", |arg| arg.hide(true)))]
#[command(mut_arg("threads", |arg| arg.hide(true)), mut_arg("seed", |arg| arg.help("The board's seed").value_name("N")))]
#[command(mut_arg("difficulties", |arg| arg.help("The difficulty whose board it is [default: the first]")))]
pub struct Args {
    /// Write the board to a file ending in .toml, .json, .txt, .svg or .png (- is standard output); may be repeated
    #[arg(short, long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// What --out writes [default: by the file's ending, and json for -]
    #[arg(long, requires = "out", ignore_case = true)]
    format: Option<Format>,
    /// Show the shortest route, on the screen and in the files
    #[arg(long)]
    solution: bool,
    /// Leave the NPCs out
    #[arg(long)]
    no_npcs: bool,
    #[command(flatten)]
    seed_is_given: SeedIsGiven,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Toml,
    Json,
    #[value(alias = "txt", alias = "maze")]
    Text,
    Svg,
    Png,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let plan = spin("reading the level", || self.selection.one_game("astar"))?;
        let (difficulty, rules) = &plan.difficulties[0];
        let mut outputs = Outputs::protecting(plan.inputs());
        let mut files = Vec::new();
        for path in &self.out {
            let format = self.format_of(path, rules)?;
            files.extend(outputs.open("--out", Some(path))?.map(|file| (file, format)));
        }
        let (mut layout, lack_of_room) = spin("making the board", || make(&plan))?;
        layout.npcs.retain(|_| !self.no_npcs);
        let board = layout.board.clone();
        let is_converted = rules.level().is_some() && !self.seed_is_given.0 && !self.no_npcs;
        let marks = if is_converted { Marks::of_level(rules) } else { Marks::of_layout(&layout, rules) };
        let name = if is_converted { printable(plan.scenario.name()).into() } else { plan.heading() };
        let scenario = files.iter().any(|(_, format)| *format == Format::Toml).then(|| {
            let about = &format!("The layout of {name}.");
            // The target is that of all the difficulty's layouts, and not of this one.
            let difficulty = &Difficulty::new(&difficulty.name);
            LayoutFile { board: &board, marks: &marks, rules, about, difficulty, tuned_for: None }.toml()
        });
        let marks = marks.with_values_of_kinds(rules);
        let facts = spin("measuring the board", || Facts::of(&board));
        let subject = Subject {
            board: &board,
            marks: &marks,
            scenario: &scenario.transpose()?.unwrap_or_default(),
            npcs: &layout.npcs,
            looks: Looks::of_game(rules),
            route: board.solution().filter(|_| self.solution).unwrap_or_default(),
        };
        for (file, format) in &mut files {
            spin("writing the board", || file.write_with(|out| subject.write(*format, out)))?;
        }
        let notes = Vec::from_iter(files.iter().filter_map(|(file, format)| {
            let kept = match format {
                Format::Text if !marks.posts.is_empty() => {
                    "the spawns, but not their kinds, values, patrols or"
                }
                Format::Text if !marks.periods.is_empty() => "the spawns, but not their periods or",
                Format::Json if !marks.posts.is_empty() => {
                    "each marked NPC's kind, values and patrol, but not"
                }
                Format::Json if !marks.periods.is_empty() => "the spawns and their periods, but not",
                Format::Text | Format::Json if rules.has_kinds() && !self.no_npcs => {
                    "the marked spawns, but not the kinds or"
                }
                _ => return None,
            };
            let file = if OutputFile::is_stdout(file.path()) {
                "the output".into()
            } else {
                file.path().to_string_lossy()
            };
            Some(format!("{} keeps {kept} the other settings; a .toml keeps all.", printable(&file)))
        }));
        OutputFile::commit_all(files.into_iter().map(|(file, _)| file))?;
        outputs.say(format_args!("{name}, difficulty {}", printable(&difficulty.name)))?;
        if !outputs.takes_stdout() {
            outputs.say(subject.picture(rules))?;
        }
        outputs.say(subject.describe(facts, rules, plan.scenario.reading(rules)))?;
        let left_out = lack_of_room.map(|error| format!("Only marked NPCs are shown: {}.", error.cause()));
        notes.into_iter().chain(left_out).try_for_each(|note| outputs.say(note))?;
        Ok(Status::Success)
    }

    fn format_of(&self, path: &Path, rules: &Rules) -> Result<Format> {
        let by_ending = || Format::from_str(&path.extension()?.to_string_lossy(), true).ok();
        let format = self.format.or_else(by_ending).or(OutputFile::is_stdout(path).then_some(Format::Json));
        match format {
            None => Err(Error::input(format!("the ending of {} names no format", path.display()))
                .help("end it in .toml, .json, .txt, .svg or .png, or give --format")),
            Some(Format::Svg) if rules.cell_count() > MAX_SVG_CELLS => {
                let (limit, cells) = (grouped(MAX_SVG_CELLS), grouped(rules.cell_count()));
                Err(Error::input(format!("an SVG holds at most {limit} cells, and this board has {cells}"))
                    .help("write a .png instead"))
            }
            Some(format) => Ok(format),
        }
    }
}

/// The layout of the plan's game, and why it has only the marked NPCs, if that is so.
fn make(plan: &Plan) -> Result<(Layout, Option<Error>)> {
    let (rules, seed) = (&plan.difficulties[0].1, plan.seeds.start);
    Layout::of(rules, seed).map(|layout| (layout.in_reading_order(), None)).or_else(|error| {
        if rules.board_kind == BoardKind::Obstacles {
            return Err(error);
        }
        // A level or a maze is the same without NPCs, so it is shown even if it has no room for them.
        let marked = rules.level().map_or(0, |level| level.spawns().len());
        let mut settings = rules.settings().clone();
        settings.set(Key::NpcCount, &marked.to_string(), None)?;
        rules.kinds().into_iter().for_each(|kind| settings.remove(kind.key(KindKey::Count)));
        Ok((Layout::of(&plan.scenario.resolve(&settings)?, seed)?, Some(error)))
    })
}
