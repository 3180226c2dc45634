//! Hits: when, in a gap between two actions, contact costs the player hearts.

use std::ops::Range;

use super::journal::Touch;
use super::{Detail, EventKind, Game, Tick};
use crate::game::rules::DamageRule;

/// A moment at which the rules test for contact, with NPCs in contact.
struct Contact {
    t: Tick,
    /// The NPCs have taken their turns before this tick: `t` at a tick's first test, `t + 1` at its second.
    npcs_before: Tick,
}

/// How many NPCs are in contact with the player, as time goes on.
struct Timeline<'a> {
    in_contact: u32,
    /// The changes still to come, in order.
    changes: &'a [Touch],
}

impl Timeline<'_> {
    #[inline(always)]
    fn advance_to(&mut self, tick: Tick) {
        while let [change, later @ ..] = self.changes
            && change.t < tick
        {
            self.in_contact = self.in_contact.wrapping_add_signed(if change.begins { 1 } else { -1 });
            self.changes = later;
        }
    }

    /// The first test in `ticks` that finds an NPC in contact.
    #[inline(always)]
    fn first_contact(&mut self, ticks: Range<Tick>) -> Option<Contact> {
        if ticks.is_empty() {
            return None;
        }
        self.advance_to(ticks.start);
        let mut contact = Contact { t: ticks.start, npcs_before: ticks.start };
        while self.in_contact == 0 {
            let t = self.changes.first()?.t;
            contact = Contact { t, npcs_before: t + 1 };
            self.advance_to(t + 1);
        }
        Some(contact)
    }
}

impl Game {
    /// Takes the hits of a gap that began with `in_contact` NPCs. Returns the tick of a fatal one.
    pub(super) fn take_hits(&mut self, gap: Range<Tick>, in_contact: u32) -> Option<Tick> {
        let mut changes = std::mem::take(&mut self.journal.touches);
        changes.sort_by_key(|change| change.t);
        let mut timeline = Timeline { in_contact, changes: &changes };
        let mut fatal = None;
        while let Some(hit) = timeline.first_contact(gap.start.max(self.player.safe_until)..gap.end) {
            let damage = if self.rules.damage == DamageRule::PerNpc { timeline.in_contact } else { 1 };
            self.player.hearts = u32::from(self.player.hearts).saturating_sub(damage) as u8;
            self.player.safe_until = hit.t + self.rules.invincible_ms;
            if self.journal.detail != Detail::Nothing {
                let (hearts, npcs) = (self.player.hearts, self.in_contact_before(timeline.changes));
                self.journal.hit(hit.t, hit.npcs_before, EventKind::Hit { hearts, npcs });
            }
            if self.player.hearts == 0 {
                self.journal.cut_short(hit.t, hit.npcs_before);
                fatal = Some(hit.t);
                break;
            }
        }
        self.journal.touches = changes;
        fatal
    }

    /// The NPCs that were in contact before these changes. All NPCs have already moved on to the end of the gap,
    /// so this starts from there and undoes the changes.
    #[cold]
    fn in_contact_before(&mut self, changes: &[Touch]) -> Box<[u16]> {
        let reach = self.rules.reach();
        let mut npcs: Vec<u16> = self.view(Some(reach)).npcs().map(|npc| npc.index()).collect();
        for change in changes {
            match npcs.binary_search(&change.npc) {
                Ok(place) => drop(npcs.remove(place)),
                Err(place) => npcs.insert(place, change.npc),
            }
        }
        npcs.into()
    }
}
