//! The NPCs that are written into a level file.

use crate::game::board::{Cell, Post};
use crate::game::engine::{Layout, Tick};
use crate::game::rules::{KindKey, Rules, Value};

/// The cells that a level file marks for NPCs, and what it says of each.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Marks {
    /// The ordinary NPCs' cells, in reading order.
    pub spawns: Vec<Cell>,
    /// A period for each of those, or for none.
    pub periods: Vec<Tick>,
    /// The kinds' cells, in the order in which NPCs take them.
    pub posts: Vec<Post>,
    /// Whether these are all the NPCs, with their periods. Otherwise the settings say how many there are, and
    /// which periods are fixed.
    pub are_whole: bool,
}

impl Marks {
    /// Every NPC of a layout that is [in reading order](Layout::in_reading_order), with its period and the values
    /// in which it differs from its kind in `rules`.
    pub fn of_layout(layout: &Layout, rules: &Rules) -> Self {
        let mut marks = Self { are_whole: true, ..Self::default() };
        for npc in &layout.npcs {
            let Some(kind) = npc.rules.kind else {
                marks.spawns.push(npc.at);
                marks.periods.push(npc.period_ms);
                continue;
            };
            let mut own = npc.rules.own_settings(rules.settings());
            own.put(kind.key(KindKey::Periods), Value::Numbers(vec![npc.period_ms]));
            marks.posts.push(Post { at: npc.at, kind, own });
        }
        marks
    }

    /// The cells that the level of these rules marks, and those of the kinds' `at`.
    pub fn of_level(rules: &Rules) -> Self {
        let spawns = rules.level().map_or(&[][..], |level| level.spawns()).to_vec();
        let periods = rules.periods.get(..spawns.len()).unwrap_or_default().to_vec();
        Self { spawns, periods, posts: rules.posts(), are_whole: false }
    }

    /// The same cells, with periods left to the settings and the seed.
    #[must_use]
    pub fn without_periods(mut self) -> Self {
        self.posts.iter_mut().for_each(|post| post.own.remove(post.kind.key(KindKey::Periods)));
        Self { periods: Vec::new(), are_whole: false, ..self }
    }

    /// For a file without settings: each post also has the values in which its kind differs from ordinary NPCs.
    #[must_use]
    pub fn with_values_of_kinds(mut self, rules: &Rules) -> Self {
        let settings = rules.settings();
        for posts in self.posts.chunk_by_mut(|a, b| a.kind == b.kind) {
            let kind = posts[0].kind;
            for key in KindKey::OWN.map(|key| kind.key(key)) {
                match settings.get(key) {
                    Some(Value::Numbers(_)) if self.are_whole => {}
                    Some(Value::Numbers(periods)) => {
                        let paired = posts.iter_mut().zip(periods);
                        paired.for_each(|(post, &period)| post.own.put(key, Value::Numbers(vec![period])));
                    }
                    Some(value) if key == key.ordinary() || *value != settings[key.ordinary()] => {
                        let lacking = posts.iter_mut().filter(|post| post.own.get(key).is_none());
                        lacking.for_each(|post| post.own.put(key, value.clone()));
                    }
                    _ => {}
                }
            }
        }
        self
    }

    /// Every marked cell.
    pub fn cells(&self) -> Vec<Cell> {
        self.spawns.iter().copied().chain(self.posts.iter().map(|post| post.at)).collect()
    }
}
