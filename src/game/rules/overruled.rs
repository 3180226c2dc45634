//! Which settings reach no NPC, because each has a value that goes before them.

use super::{Key, KindKey, NpcKind, Rules};

impl Rules {
    /// Whether there are NPCs that this setting is for, but each has a value of its own or of its kind.
    pub fn overrules(&self, key: Key) -> bool {
        if let Key::OfKind(kind, part) = key {
            return part != KindKey::Periods && self.have_own(kind, part);
        }
        let parts = [KindKey::MoveMs, KindKey::ChaseMs, KindKey::Sight, KindKey::Leash];
        let is_deaf = |kind: NpcKind| {
            let part = parts.into_iter().find(|&part| kind.key(part).ordinary() == key);
            part.is_some_and(|part| {
                !self.roster.inherited.contains(&kind.key(part)) || self.have_own(kind, part)
            })
        };
        self.npc_count == 0 && self.has_kinds() && self.kinds().into_iter().all(is_deaf)
    }

    /// Whether the kind has NPCs, and the level gives each a value for this setting.
    fn have_own(&self, kind: NpcKind, part: KindKey) -> bool {
        let posts = self.level.as_ref().map_or(&[][..], |level| level.posts());
        let with_own = posts.iter().filter(|post| post.own.get(kind.key(part)).is_some());
        let mut cells = Vec::from_iter(with_own.map(|post| post.at));
        cells.sort_unstable();
        let mut members =
            self.roster.members.iter().filter(|member| member.rules.kind == Some(kind)).peekable();
        !cells.is_empty()
            && members.peek().is_some()
            && members.all(|member| member.cell.is_some_and(|cell| cells.binary_search(&cell).is_ok()))
    }
}
