//! `mazesim bench`

use mazesim::analysis::ranking::{self, Ranking};
use mazesim::text::grouped;
use mazesim::{BotSpec, Error, Result, Rules};

use super::Status;
use super::games::{CsvArgs, Played, tables};
use super::html::{self, HtmlArgs};
use super::outputs::Outputs;
use super::selection::{Group, Plan, Selection};

const GAMES: u64 = 500;
/// The paired tests keep a few bits for each game.
const MOST_RANKED: u64 = 1_000_000_000;

/// Rank bots on the same seeds, and test whether each really beats the next
///
/// By default it plays the bundled suite, with 500 games for each of its difficulties and each built-in bot that
/// suits.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazesim bench --bot evader --bot expert --bot 'exec:python3 bot.py'")]
#[command(mut_arg("scenario", |scenario| {
    scenario.help("A scenario file, a bundled scenario's name, or a level file [default: the suite]")
}))]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    csv: CsvArgs,
    #[command(flatten)]
    html: HtmlArgs,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let plan = self.plan()?;
        let mut outputs = Outputs::sparing(plan.inputs());
        let mut page = self.html.open(&mut outputs)?;
        let mut files = self.csv.open(&mut outputs)?.keeping_scores().keeping_studies(page.is_some());
        let groups = plan.groups();
        if (plan.seeds.end - plan.seeds.start).saturating_mul(groups.len() as u64) > MOST_RANKED {
            let cause = format!("a ranking takes at most {} games in all", grouped(MOST_RANKED));
            return Err(Error::input(cause).help("lower --games, or use `mazesim run`"));
        }
        let played = files.play(&groups, self.selection.threads)?;
        let ranking = rank(&plan, &groups, &played);
        page.iter_mut().try_for_each(|file| html::games::report(file, &plan, &played, ranking.as_ref()))?;
        files.finish(&groups, &played, page)?;
        let results = match &ranking {
            Some(ranking) => tables::ranking(ranking),
            None => format!(
                "{}\n\nA ranking needs all the games. `mazesim summarize --rank` makes one from shards.",
                tables::win_rates(groups.iter().map(|group| &group.labels).zip(&played.tallies))
            ),
        };
        outputs.say(format_args!("{}\n\n{results}\n\n{}", plan.heading(), played.speed()))?;
        Ok(played.status)
    }

    fn plan(&self) -> Result<Plan> {
        let mut plan = match &self.selection.scenario {
            Some(_) => self.selection.plan(&[], GAMES)?,
            None => self.selection.plan_for(ranking::suite(), &[], GAMES)?,
        };
        if plan.bots.is_empty() {
            let rules: Vec<&Rules> = plan.difficulties.iter().map(|(_, rules)| &**rules).collect();
            plan.bots =
                ranking::suitable_bots(&rules).into_iter().map(BotSpec::parse).collect::<Result<_>>()?;
        }
        Ok(plan)
    }
}

/// Ranks the bots, unless a shard or an interrupt has left them with different seeds.
fn rank(plan: &Plan, groups: &[Group], played: &Played) -> Option<Ranking> {
    let is_whole = played.tallies.iter().all(|tally| tally.games() == plan.seeds.end - plan.seeds.start);
    let scores = groups.iter().map(|group| &group.labels).zip(&played.scores);
    (is_whole && !played.scores.is_empty()).then(|| tables::rank(scores))
}
