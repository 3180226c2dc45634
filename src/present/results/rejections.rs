//! The note on fields of which most are drawn again.

use crate::analysis::rejections::Rejections;
use crate::game::rules::{Key, KindKey, NpcKind};
use crate::text::{counted, grouped, printable};

impl Rejections {
    /// What to tell the user, if anything.
    pub fn note(&self) -> Option<String> {
        let (name, rules, share) = self.worst.as_ref()?;
        let share = if *share > 0.99 { "over 99".to_owned() } else { format!("about {:.0}", 100.0 * share) };
        // An obstacle and a spawn each block a cell.
        let of_kind = |kind: NpcKind| {
            (kind.key(KindKey::Count), rules.npcs().filter(|npc| npc.kind == Some(kind)).count() as u32)
        };
        let blockers = [(Key::NpcCount, rules.npc_count), (Key::Obstacles, rules.obstacles)];
        let (key, value) =
            rules.kinds().into_iter().map(of_kind).chain(blockers).max_by_key(|&(_, count)| count)?;
        let others = match self.count - 1 {
            0 => String::new(),
            others => format!(" (and most in {})", counted(others, "other case")),
        };
        Some(format!(
            "on {}, {share}% of the boards are unplayable and drawn again{others}, so those that remain are more \
             open than the settings suggest\n  help: lower {key}, which is {} on {}×{} cells",
            printable(name),
            grouped(value.into()),
            rules.width,
            rules.height
        ))
    }
}
