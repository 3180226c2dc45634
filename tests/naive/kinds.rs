//! Each NPC's values, read plainly from the settings. Values that a level gives one NPC are left out.

use mazesim::{Rules, Value};

use super::board::{Spot, spot};

pub struct Values {
    pub cell: Option<Spot>,
    pub period: Option<u64>,
    pub move_ms: u64,
    pub chase_ms: u64,
    pub sight: i32,
    pub leash: Option<i32>,
    pub patrol: Vec<Spot>,
}

/// The NPCs in index order, and all cells that are marked or belong to a kind.
pub fn npcs(rules: &Rules) -> (Vec<Values>, Vec<Spot>) {
    let (mut npcs, mut set_aside) = (Vec::new(), Vec::new());
    let kinds = rules.settings().kinds().into_iter().map(|kind| format!("npc.kind.{kind}"));
    for group in ["npc".to_owned()].into_iter().chain(kinds) {
        let get = |key: &str| rules.settings().get(format!("{group}.{key}").parse().ok()?);
        let number = |key: &str| get(key).unwrap().as_number();
        let spots = |key: &str| match get(key) {
            Some(Value::Cells(cells)) => cells.iter().map(|&cell| spot(cell)).collect(),
            _ => Vec::new(),
        };
        let mut cells = spots("at");
        if let Some(level) = rules.level() {
            let posts = level.posts().iter().filter(|post| group == format!("npc.kind.{}", post.kind));
            let spawns = level.spawns().iter().filter(|_| group == "npc");
            cells.extend(posts.map(|post| &post.at).chain(spawns).map(|&cell| spot(cell)));
        }
        let periods = if let Some(Value::Numbers(periods)) = get("periods") { &periods[..] } else { &[] };
        npcs.extend((0..number("count").unwrap() as usize).map(|index| Values {
            cell: cells.get(index).copied(),
            period: periods.get(index).copied(),
            move_ms: number("move_ms").unwrap(),
            chase_ms: number("chase_ms").unwrap(),
            sight: number("sight").unwrap() as i32,
            leash: number("leash").map(|leash| leash as i32),
            patrol: spots("patrol"),
        }));
        set_aside.extend(cells);
    }
    (npcs, set_aside)
}
