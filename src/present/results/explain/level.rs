//! `explain SCENARIO`

use super::kinds::kind_field;
use crate::analysis::context::Completion;
use crate::analysis::explain::{Example, Explanation, Fairness, HitVerdict, NpcEffect};
use crate::analysis::sorting::{sort_by, sort_by_key};
use crate::analysis::stats::Estimate;
use crate::formats::scenario::ReplayCommand;
use crate::game::board;
use crate::game::rules::Settings;
use crate::present::cast::{kind_name, npc_name};
use crate::present::document::Card;
use crate::present::exhibit::{Exhibit, Gallery, Line, Mark, Showing};
use crate::present::figures::{millionths, shift_with_margin};
use crate::present::{Cell, Document, Present, Table};
use crate::text::{counted, grouped, percent};

const MOST_NPCS_LISTED: usize = 20;
pub(super) const EFFECT_HEADINGS: [&str; 3] = ["share of hits", "wins without it", "change in points"];
const ROUTE_SIGNS: [char; 4] = ['a', 'b', 'c', 'd'];

impl Present for Explanation {
    fn document(&self) -> Document<'_> {
        let (difficulty, rules) = &self.plan.difficulties[0];
        let mut document = Document {
            kind: "explain",
            subject: self.subject(),
            answer: self.answer(),
            remarks: self.remarks(),
            cards: self.cards(),
            galleries: vec![Gallery {
                title: "The level",
                note: String::new(),
                exhibits: vec![self.hits_exhibit(), self.routes_exhibit()],
            }],
            tables: (!self.npcs.is_empty())
                .then(|| self.npc_table())
                .into_iter()
                .chain(self.kind_table())
                .chain([self.route_table()])
                .collect(),
            settings: vec![(difficulty.name.clone(), rules.settings().clone())],
            ..Document::default()
        };
        if let Some(mending) = &self.mending {
            self.add_mending(mending, &mut document);
            document.completion = if mending.is_met { Completion::Done } else { Completion::Missed };
        }
        document
    }

    fn summary(&self) -> Table {
        let kinds = usize::from(!self.kinds.is_empty());
        let mut table = Table::new("NPCs", &["npc", "col", "row", "hit_share", "win_rate_without"])
            .and(&["win_low", "win_high", "change", "change_low", "change_high", "period_ms"])
            .and(&["win_rate", "unforeseeable_share"])
            .and(&["kind"][..kinds]);

        let whole =
            [Some(self.tally.win_rate().value), unforeseeable(&self.fairness).map(|share| share.value)];
        for ((index, npc), effect) in (0..).zip(&self.layout.npcs).zip(&self.npcs) {
            let (without, change) = effect.without.unzip();
            table.row(&[
                &[index, npc.at.col.into(), npc.at.row.into()].map(Cell::Count),
                &[Cell::Number(effect.hit_share, millionths)],
                &Cell::estimate(without),
                &Cell::estimate(change),
                &[self.seed.map_or(Cell::Missing, |_| Cell::Count(npc.period_ms))],
                &whole.map(|figure| Cell::maybe(figure, millionths)),
                &[kind_field(npc.rules.kind)][..kinds],
            ]);
        }
        table
    }
}

pub(super) fn effect_cells(effect: &NpcEffect) -> [Cell; 3] {
    let (without, change) = effect.without.unzip();
    [
        Cell::Strong(effect.hit_share, percent),
        Cell::maybe(without.map(|rate| rate.value), percent),
        change.map_or(Cell::Missing, |change| Cell::Interval(change, shift_with_margin)),
    ]
}

fn unforeseeable(fairness: &Fairness) -> Option<Estimate> {
    (fairness.hits() > 0).then(|| fairness.share(HitVerdict::Unforeseeable))
}

impl Explanation {
    pub(super) fn subject(&self) -> String {
        let difficulty = &self.plan.difficulties[0].0.name;
        let which = self
            .seed
            .map_or("with new periods in each game".to_owned(), |seed| format!("the layout of seed {seed}"));
        format!("{}, difficulty {difficulty}, {which}", self.plan.title())
    }

    /// Each NPC with its index, those first that hit most.
    fn by_hits(&self) -> Vec<(usize, &NpcEffect)> {
        let mut npcs: Vec<_> = self.npcs.iter().enumerate().collect();
        sort_by(&mut npcs, |a, b| b.1.hit_share.total_cmp(&a.1.hit_share));
        npcs
    }

    fn answer(&self) -> String {
        let place = self.seed.map_or("this level".to_owned(), |seed| format!("seed {seed}’s layout"));
        let wins = format!(
            "The bot “{}” wins {} on {place}",
            self.plan.bots[0].title(),
            percent(self.tally.win_rate().value)
        );
        match self.by_hits().first().filter(|(_, worst)| worst.hit_share > 0.0) {
            Some(&(npc, worst)) => {
                let npc = npc_name(npc, self.layout.npcs[npc].rules.kind);
                format!("{wins}, where NPC {npc} does {} of the hits", percent(worst.hit_share))
            }
            None => format!("{wins}, and is never hit"),
        }
    }

    fn remarks(&self) -> Vec<String> {
        let measured = self.npcs.iter().enumerate().filter_map(|(npc, effect)| Some((npc, effect.without?)));
        let costliest = measured.max_by(|(_, (a, _)), (_, (b, _))| a.value.total_cmp(&b.value));
        let costliest = costliest.filter(|(_, (_, change))| change.low > 0.0).map(|(npc, (without, _))| {
            let (at, npc) = (self.layout.npcs[npc].at, npc_name(npc, self.layout.npcs[npc].rules.kind));
            format!("NPC {npc} at {at} costs the most: without it the bot wins {}.", percent(without.value))
        });
        let fairness = unforeseeable(&self.fairness).map(|share| {
            let (hits, games) = (counted(self.fairness.hits(), "hit"), counted(self.fairness.games(), "game"));
            let reaction = grouped(self.reaction_ms);
            format!("With a reaction time of {reaction} ms, {share} of the {hits} in {games} were unforeseeable: nobody could have seen them coming.")
        });
        let trapped = Some(self.fairness.share(HitVerdict::NoEscape).value).filter(|&share| share > 0.0);
        let trapped =
            trapped.map(|share| format!("For another {} no sure escape was found.", percent(share)));
        let of_seeds = self.fairness_of_seeds.as_ref().and_then(|seeds| {
            let (share, games) = (unforeseeable(seeds)?, counted(seeds.games(), "seed"));
            Some(format!("Over the scenario’s first {games}, {share} of the hits were unforeseeable."))
        });
        let has_others = self.plan.named.is_empty() && self.plan.scenario.difficulties().len() > 1;
        let first = has_others
            .then(|| format!("This is the first difficulty, {}.", self.plan.difficulties[0].0.name));
        [first, costliest, self.worst_kind(), fairness, trapped, of_seeds].into_iter().flatten().collect()
    }

    fn cards(&self) -> Vec<Card> {
        let card = |label: &str, rate: Estimate| Card {
            label: label.to_owned(),
            figure: Cell::Number(rate.value, percent),
            detail: format!("95% interval {}", rate.interval()),
            is_good: None,
        };
        let unfair = unforeseeable(&self.fairness).map(|share| card("Unforeseeable hits", share));
        let rates =
            [card("Wins as it is", self.tally.win_rate()), card("Safest route, blind", self.safest.win_rate)];
        rates.into_iter().chain(unfair).collect()
    }

    /// The board as it is, or after a remedy, with its games.
    pub(super) fn exhibit(&self, title: String, level: usize) -> Exhibit<'_> {
        let rules = &self.levels[level];
        let (difficulty, bot) = (&self.plan.difficulties[0].0.name, self.plan.bots[0].label());
        let replay = ReplayCommand::new(&self.plan.scenario, difficulty, bot, &Settings::default());
        let examples = self.examples.iter().filter(|example| example.level == level);
        let games = examples.map(|Example { title, from, recording, .. }| {
            let command = match self.seed {
                _ if level > 0 => String::new(),
                Some(seed) => replay.for_reroll(seed, recording.start().reroll),
                None => replay.for_seed(recording.seed()),
            };
            Showing { title, recording, from: *from, command }
        });
        let level = rules.level().expect("a layout's rules have a level");
        Exhibit {
            focus: self.worst_cells().first().map_or(level.board().start(), |&(cell, _)| cell),
            marks: Mark::spawns(rules),
            games: games.collect(),
            ..Exhibit::new(title, rules, level.board())
        }
    }

    fn worst_cells(&self) -> Vec<(board::Cell, u64)> {
        let mut cells: Vec<_> = self.hearts_lost.iter().map(|(&cell, &lost)| (cell, lost)).collect();
        sort_by_key(&mut cells, |&(_, lost)| std::cmp::Reverse(lost));
        cells
    }

    fn hits_exhibit(&self) -> Exhibit<'_> {
        let mut exhibit = self.exhibit("Where hearts are lost".to_owned(), 0);
        for (npc, _) in self.by_hits().into_iter().take(MOST_NPCS_LISTED) {
            exhibit.marks[npc].npc = Some(npc as u16);
        }
        let (all, games) = (self.hearts_lost.values().sum::<u64>(), counted(self.tally.games(), "game"));
        let worst = self.worst_cells().into_iter().take(3);
        let worst: Vec<String> =
            worst.map(|(at, lost)| format!("{} at {at}", percent(lost as f64 / all as f64))).collect();
        exhibit.sentences.push(match all {
            0 => format!("No heart was lost in {games}."),
            _ => format!(
                "{} in {games}: {}. NPCs are shown at their spawns.",
                counted(all, "heart"),
                worst.join(", ")
            ),
        });
        Exhibit { hearts_lost: Some(&self.hearts_lost), ..exhibit }
    }

    fn routes_exhibit(&self) -> Exhibit<'_> {
        let taken = ROUTE_SIGNS.into_iter().zip(&self.routes).map(|(sign, route)| Line {
            sign,
            name: format!("route {sign}, {} of players", percent(route.share)),
            cells: route.cells.clone(),
        });
        let safest = Line { sign: '*', name: "the safest".to_owned(), cells: self.safest.cells.clone() };
        let sentence = format!(
            "Run blind, the safest route that was found wins {}, and the shortest {}.",
            percent(self.safest.win_rate.value),
            percent(self.shortest.win_rate.value)
        );
        let exhibit = self.exhibit("Routes".to_owned(), 0);
        Exhibit {
            lines: taken.chain([safest]).collect(),
            sentences: vec![sentence],
            games: Vec::new(),
            ..exhibit
        }
    }

    fn npc_table(&self) -> Table {
        let games = counted(self.tally.games(), "game");
        let kinds = usize::from(!self.kinds.is_empty());
        let mut table = Table::new("NPCs", &["NPC"])
            .and(&["kind"][..kinds])
            .and(&["spawn"])
            .and(&EFFECT_HEADINGS)
            .with_note(&format!("The same {games} were played again without each NPC. ± is the 95% margin."));
        for (index, effect) in self.by_hits().into_iter().take(MOST_NPCS_LISTED) {
            let npc = &self.layout.npcs[index];
            table.row(&[
                &[Cell::Name(index.to_string())],
                &[Cell::Text(kind_name(npc.rules.kind).to_owned())][..kinds],
                &[Cell::Value(npc.at.to_string())],
                &effect_cells(effect),
            ]);
        }
        match self.npcs.len() > MOST_NPCS_LISTED {
            true => table.with_note(&format!("These {MOST_NPCS_LISTED} hit most; --summary has all.")),
            false => table,
        }
    }

    fn route_table(&self) -> Table {
        let mut table = Table::new("Routes", &["route", "steps", "players"])
            .and(Table::RATE_HEADINGS)
            .with_note("Bolder players may take other routes than careful ones, so a gap need not be the route’s doing.")
            .with_note("The last two are run blind and at full speed, not played by the bot.");
        let steps = |cells: &[board::Cell]| Cell::Count(cells.len() as u64 - 1);
        for (sign, route) in ROUTE_SIGNS.into_iter().zip(&self.routes) {
            let about =
                [Cell::Name(sign.to_string()), steps(&route.cells), Cell::Number(route.share, percent)];
            table.row(&[&about, &Cell::rate(route.win_rate, None)]);
        }
        for (name, walk) in [("safest, blind", &self.safest), ("shortest, blind", &self.shortest)] {
            table.row(&[
                &[Cell::name(name), steps(&walk.cells), Cell::Missing],
                &Cell::rate(walk.win_rate, None),
            ]);
        }
        table
    }
}
