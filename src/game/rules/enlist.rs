//! Turns the kinds' settings and a level's posts into NPCs, and refuses those that cannot be played.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::roster::{Member, NpcRules, Roster};
use super::value::FromValue;
use super::{Key, KindKey, NpcKind, Rules, Settings, Value};
use crate::error::{Error, Result};
use crate::game::board::{Board, Cell, Level, Patrol, Post};
use crate::text::{counted, grouped};

pub(super) const MAX_NPCS: usize = 10_000;
const MAX_KINDS: usize = 100;
/// The settings that a kind takes from the ordinary NPCs, unless it has its own.
const INHERITED: [KindKey; 4] = [KindKey::MoveMs, KindKey::ChaseMs, KindKey::Sight, KindKey::Leash];

/// Adds the NPCs of every kind that `settings` or the level name, and fills in those kinds' defaults.
pub(super) fn enlist(roster: &mut Roster, settings: &mut Settings, level: Option<&Level>) -> Result<()> {
    let mut kinds = settings.kinds();
    kinds.extend(level.iter().flat_map(|level| level.posts()).map(|post| post.kind));
    if kinds.len() > MAX_KINDS {
        return Err(Error::input(format!("there are {} kinds of NPC", grouped(kinds.len() as u64)))
            .help(format!("the limit is {MAX_KINDS}")));
    }
    for kind in kinds {
        let posts = posts_of(kind, settings, level)?;
        roster.inherited.extend(
            INHERITED.map(|key| kind.key(key)).into_iter().filter(|&key| settings.get(key).is_none()),
        );
        fill_defaults(kind, posts.len(), settings);
        let count = u32::from_value(&settings[kind.key(KindKey::Count)]) as usize;
        let total = roster.first_member + roster.members.len() + count;
        if total > MAX_NPCS {
            return Err(Error::input(format!(
                "with the kind `{kind}` there are {}",
                counted(total as u64, "NPC")
            ))
            .at(settings.place(kind.key(KindKey::Count)))
            .help(format!("lower the counts to {} in all", grouped(MAX_NPCS as u64))));
        }
        let board = level.map(|level| &**level.board());
        let shared =
            Arc::new(NpcRules { kind: Some(kind), ..roster.ordinary.clone() }.with(settings, board)?);
        let periods: Vec<u64> = list(settings, kind.key(KindKey::Periods));
        for index in 0..count {
            let (post, period) = (posts.get(index), periods.get(index).copied());
            let mut member = Member { rules: shared.clone(), cell: post.map(|post| post.at), period };
            let own = post.map(|post| &post.own).filter(|own| !own.is_empty());
            if let Some(own) = own {
                member.rules = Arc::new(NpcRules::clone(&shared).with(own, board)?);
                member.period = period.or(list::<u64>(own, kind.key(KindKey::Periods)).first().copied());
            }
            // All that are drawn spawn where the start can reach, so one of them stands for the rest.
            if let Some(board) = board.filter(|_| index <= posts.len()) {
                let key = kind.key(KindKey::Patrol);
                let place = own.and_then(|own| own.place(key)).or(settings.place(key));
                member.rules.check_way_to_patrol(board, member.cell).map_err(|error| error.at(place))?;
            }
            roster.members.push(member);
        }
        roster.set_aside.extend(posts.iter().map(|post| post.at));
    }
    check_distinct(roster, settings, level)
}

impl Rules {
    /// Every kind's own cells, in the order in which its NPCs take them. It may have fewer NPCs, or more.
    pub fn posts(&self) -> Vec<Post> {
        let of_kind =
            |kind| posts_of(kind, &self.settings, self.level.as_deref()).expect("they were checked");
        self.settings.kinds().into_iter().flat_map(of_kind).collect()
    }

    /// The [`settings`](Self::settings) without those that a kind only takes from `npc`, so that it still follows
    /// a change there.
    pub fn stated_settings(&self) -> Settings {
        let mut settings = self.settings.clone();
        self.roster.inherited.iter().for_each(|&key| settings.remove(key));
        settings
    }
}

/// A setting that is a list. If it is not given, it is empty.
fn list<T>(settings: &Settings, key: Key) -> Vec<T>
where
    Vec<T>: FromValue,
{
    settings.get(key).map(FromValue::from_value).unwrap_or_default()
}

/// A kind's own cells: those of `at` in their order, then those that the level marks.
fn posts_of(kind: NpcKind, settings: &Settings, level: Option<&Level>) -> Result<Vec<Post>> {
    let Some(level) = level else {
        let needs_level = [KindKey::At, KindKey::Sign, KindKey::Patrol].map(|key| kind.key(key));
        let is_given = |&key: &Key| settings.get(key).is_some_and(|value| *value != Value::Cells(Vec::new()));
        let Some(key) = needs_level.into_iter().find(is_given) else { return Ok(Vec::new()) };
        return Err(Error::input(format!(
            "`{key}` needs a level, but this board is generated anew for each seed"
        ))
        .at(settings.place(key))
        .help(format!(
            "give board.file or board.grid, or leave it out and set {}",
            kind.key(KindKey::Count)
        )));
    };
    let key = kind.key(KindKey::At);
    let marked = level.posts().iter().filter(|post| post.kind == kind);
    let mut unlisted: BTreeMap<Cell, &Post> = marked.clone().map(|post| (post.at, post)).collect();
    let mut posts = Vec::new();
    for at in list::<Cell>(settings, key) {
        check_floor(level.board(), &format!("a cell of `{key}`"), at)
            .map_err(|error| error.at(settings.place(key)))?;
        posts.push(unlisted.remove(&at).cloned().unwrap_or(Post { at, kind, own: Settings::default() }));
    }
    posts.extend(marked.filter(|post| unlisted.contains_key(&post.at)).cloned());
    Ok(posts)
}

fn fill_defaults(kind: NpcKind, own_cells: usize, settings: &mut Settings) {
    for key in INHERITED.map(|key| kind.key(key)) {
        if settings.get(key).is_none() {
            settings.put(key, settings[key.ordinary()].clone());
        }
    }
    if settings.get(kind.key(KindKey::Count)).is_none() {
        settings.put(kind.key(KindKey::Count), Value::Number(own_cells as u64));
    }
    if list::<u64>(settings, kind.key(KindKey::Periods)).is_empty() {
        settings.remove(kind.key(KindKey::Periods));
    }
}

fn check_floor(board: &Board, name: &str, cell: Cell) -> Result<()> {
    let (width, height) = (board.width(), board.height());
    let place = if board.contains(cell) {
        "in a wall".to_owned()
    } else {
        format!("outside the {width}×{height} board")
    };
    if board.is_blocked(cell) {
        return Err(Error::input(format!("{name} is {place}, at {cell}"))
            .help("move it to an open cell; cells are [col, row], counted from 0"));
    }
    Ok(())
}

fn check_distinct(roster: &Roster, settings: &Settings, level: Option<&Level>) -> Result<()> {
    let Some(level) = level.filter(|_| !roster.members.is_empty()) else { return Ok(()) };
    let ordinary = level.spawns().iter().take(roster.first_member);
    let mut taken: BTreeMap<Cell, Option<NpcKind>> = ordinary.map(|&cell| (cell, None)).collect();
    for member in &roster.members {
        let (Some(cell), Some(kind)) = (member.cell, member.rules.kind) else { continue };
        if let Some(other) = taken.insert(cell, Some(kind)) {
            let other = other.map_or("an ordinary NPC".to_owned(), |other| format!("one of `{other}`"));
            return Err(Error::input(format!(
                "an NPC of the kind `{kind}` and {other} both spawn at {cell}"
            ))
            .at(settings.place(kind.key(KindKey::At)))
            .help("move one of them, or take its mark out of the level"));
        }
    }
    Ok(())
}

impl NpcRules {
    /// These rules with whatever `settings` say of their kind.
    pub(crate) fn with(mut self, settings: &Settings, board: Option<&Board>) -> Result<Self> {
        let Some(kind) = self.kind else { return Ok(self) };
        let given = |key| settings.get(kind.key(key));
        self.move_ms = given(KindKey::MoveMs).map_or(self.move_ms, FromValue::from_value);
        self.chase_ms = given(KindKey::ChaseMs).map_or(self.chase_ms, FromValue::from_value);
        self.sight = given(KindKey::Sight).map_or(self.sight, FromValue::from_value);
        self.leash = given(KindKey::Leash).map_or(self.leash, FromValue::from_value);
        if let (Some(Value::Cells(waypoints)), Some(board)) = (given(KindKey::Patrol), board) {
            let patrol = (!waypoints.is_empty()).then(|| patrol(kind, waypoints, board)).transpose();
            self.patrol = patrol.map_err(|error| error.at(settings.place(kind.key(KindKey::Patrol))))?;
        }
        Ok(self)
    }

    /// The settings of its kind in which this NPC differs from what filled-in `settings` say.
    pub fn own_settings(&self, settings: &Settings) -> Settings {
        let mut own = Settings::default();
        let Some(kind) = self.kind else { return own };
        let waypoints = self.patrol.as_ref().map_or(&[][..], |patrol| patrol.waypoints());
        let leash = self.leash.map_or(Value::Word("none"), |leash| Value::Number(leash.into()));
        let [move_ms, chase_ms, sight] = [self.move_ms, self.chase_ms, self.sight.into()].map(Value::Number);
        for (key, value) in INHERITED.into_iter().zip([move_ms, chase_ms, sight, leash]) {
            if settings.get(kind.key(key)) != Some(&value) {
                own.put(kind.key(key), value);
            }
        }
        if list::<Cell>(settings, kind.key(KindKey::Patrol)) != waypoints {
            own.put(kind.key(KindKey::Patrol), Value::Cells(waypoints.to_vec()));
        }
        own
    }

    /// Refuses a patrol that cannot be reached from the NPC's own cell, or else from the start.
    pub(crate) fn check_way_to_patrol(&self, board: &Board, cell: Option<Cell>) -> Result<()> {
        let (Some(kind), Some(patrol)) = (self.kind, &self.patrol) else { return Ok(()) };
        let (from, first) = (cell.unwrap_or(board.start()), patrol.waypoints()[0]);
        if board.route(from, first).is_some() {
            return Ok(());
        }
        let from =
            cell.map_or("the start, around which it spawns".to_owned(), |cell| format!("its spawn {cell}"));
        Err(unreachable_waypoint(kind, first, &from))
    }
}

fn patrol(kind: NpcKind, waypoints: &[Cell], board: &Board) -> Result<Arc<Patrol>> {
    if !(2..=Patrol::MAX_WAYPOINTS).contains(&waypoints.len()) {
        let cause = format!("the patrol of `{kind}` has {}", counted(waypoints.len() as u64, "waypoint"));
        let most = grouped(Patrol::MAX_WAYPOINTS as u64);
        return Err(Error::input(cause)
            .help(format!("give it 2 to {most}; for a guard who stands, set its leash to 0")));
    }
    for (&waypoint, &next) in waypoints.iter().zip(waypoints.iter().cycle().skip(1)) {
        check_floor(board, &format!("a waypoint of `{kind}`"), waypoint)?;
        if waypoint == next {
            return Err(Error::input(format!("the patrol of `{kind}` has {waypoint} twice in a row"))
                .help("leave one out; after the last waypoint comes the first"));
        }
    }
    let patrol = Patrol::new(board, waypoints);
    patrol.map(Arc::new).map_err(|[from, to]| unreachable_waypoint(kind, to, &format!("the waypoint {from}")))
}

fn unreachable_waypoint(kind: NpcKind, waypoint: Cell, from: &str) -> Error {
    Error::input(format!(
        "the waypoint {waypoint} of `{kind}` is unreachable: no way leads there from {from}"
    ))
    .help("open a way, or move the waypoint")
}
