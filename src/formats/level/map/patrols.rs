//! Finds the line or the points that an enemy walks, and turns them into waypoints.

use std::collections::{BTreeMap, BTreeSet};

use super::frame::{Frame, Point};
use super::kinds::classes;
use super::model::{Content, Property};
use super::names::{self, letters};
use super::objects::Sorted;
use super::outline::Outline;
use crate::error::{Error, Result};
use crate::formats::level::legend::SPAWN;
use crate::formats::level::reading::quoted;
use crate::game::board::{Cell, Patrol};
use crate::game::rules::{Domain, KindKey, Value};

/// The properties by which a waypoint names the one after it, by their letters.
const NEXT: &str = "next nextid nextpoint nextwaypoint nextnode";
/// Places that lie within this share of a cell are the same.
const NEAR: f64 = 1.0 / 16.0;

/// What the map says of one enemy's patrol.
pub(super) struct Way {
    /// The objects that draw it.
    pub drawn_by: Vec<usize>,
    /// None take its kind's patrol away. A fault counts only once the kind applies.
    pub waypoints: Result<Vec<Cell>>,
}

struct Line {
    object: usize,
    corners: Vec<Cell>,
    is_closed: bool,
    /// The corners of the box around it.
    bounds: [Cell; 2],
}

pub(super) struct Patrols<'a> {
    objects: &'a [Sorted<'a>],
    frame: &'a Frame,
    by_id: BTreeMap<&'a str, usize>,
    /// By their letters.
    by_name: BTreeMap<String, Vec<usize>>,
    /// The lines that are named for an enemy, by its name's letters, and those that refer to one, by its id.
    named_for: BTreeMap<String, usize>,
    referring_to: BTreeMap<&'a str, usize>,
    /// Those that an enemy may stand on.
    lines: Vec<Line>,
    /// The feet of the enemies that are tiles, by their [`rounded`] anchors.
    anchored: BTreeMap<[i64; 2], Point>,
}

impl<'a> Patrols<'a> {
    pub fn new(objects: &'a [Sorted<'a>], enemies: &[usize], frame: &'a Frame) -> Self {
        let tiles = enemies.iter().map(|&index| &objects[index]).filter(|it| it.object.tile.is_some());
        let anchored = BTreeMap::from_iter(tiles.map(|Sorted { object, layer, .. }| {
            let anchor = frame.point_at([0, 1].map(|axis| frame.offset(layer)[axis] + object.position[axis]));
            (rounded(anchor), Outline::of(object, layer, frame).foot(frame))
        }));
        let (by_id, by_name, named_for, referring_to, lines) = Default::default();
        let mut this = Self { objects, frame, by_id, by_name, named_for, referring_to, lines, anchored };
        for (index, Sorted { object, meaning, .. }) in objects.iter().enumerate() {
            this.by_id.insert(&object.id, index);
            this.by_name.entry(letters(&object.name)).or_default().push(index);
            if !object.is_line() || !matches!(*meaning, None | Some(SPAWN)) {
                continue;
            }
            this.named_for.insert(names::owner_of_way(&object.name), index);
            for property in &object.properties {
                if let Content::References(ids) = &property.value {
                    this.referring_to.extend(ids.iter().map(|id| (id.as_str(), index)));
                }
            }
            let line = this
                .line(index)
                .ok()
                .filter(|line| (2..=Patrol::MAX_WAYPOINTS).contains(&line.corners.len()));
            this.lines.extend(line);
        }
        this
    }

    /// The patrol of the enemy with this index, if the map gives it one.
    pub fn of(&self, enemy: usize) -> Option<Way> {
        let object = self.objects[enemy].object;
        if object.is_line() {
            // A shape within one cell only draws the enemy.
            let waypoints = self.line(enemy).map(|line| round(line.corners, line.is_closed));
            return (!waypoints.as_ref().is_ok_and(Vec::is_empty))
                .then_some(Way { drawn_by: Vec::new(), waypoints });
        }
        let at = self.cell_of(enemy).ok()?;
        let is_patrol = |property: &&Property| property.key() == Some(KindKey::Patrol);
        let named =
            self.objects[enemy].properties().filter(is_patrol).find_map(|it| self.given(it, enemy, at));
        // A line or a list of points can hardly be anything else, whatever its property is called.
        let is_plain = |property: &&Property| match &property.value {
            Content::References(ids) => {
                ids.iter().all(|id| self.by_id.get(&**id).is_some_and(|&it| self.is_free_line(it)))
            }
            Content::Points(points, _) => points.len() > 1,
            Content::Text(_) => false,
        };
        let name = letters(&object.name);
        let namesake = self.named_for.get(&name).filter(|_| !name.is_empty() && self.stands_alone(&name));
        named
            .or_else(|| object.properties.iter().filter(is_plain).find_map(|it| self.given(it, enemy, at)))
            .or_else(|| {
                self.referring_to.get(&*object.id).or(namesake).map(|&line| self.along(vec![line], at))
            })
            .or_else(|| self.under(enemy, at))
    }

    fn is_free_line(&self, index: usize) -> bool {
        self.objects[index].object.is_line() && matches!(self.objects[index].meaning, None | Some(SPAWN))
    }

    /// Whether only one object has this name, apart from one line.
    fn stands_alone(&self, name: &str) -> bool {
        let namesakes = &self.by_name[name];
        namesakes.len() <= 2
            && namesakes.iter().filter(|&&it| !self.objects[it].object.is_line()).count() == 1
    }

    fn given(&self, property: &Property, enemy: usize, at: Cell) -> Option<Way> {
        let undrawn = |waypoints| Some(Way { drawn_by: Vec::new(), waypoints });
        let found: Option<Vec<usize>> = match &property.value {
            Content::Points(points, _) if points.is_empty() => return None,
            Content::Points(points, is_closed) => {
                let [left, top] = self.frame.offset(self.objects[enemy].layer);
                let cells = points.iter().map(|&[x, y]| self.cell(self.frame.point_at([left + x, top + y])));
                let cells: Result<Vec<Cell>> = [Ok(at)].into_iter().chain(cells).collect();
                return undrawn(cells.map(|cells| round(cells, *is_closed)));
            }
            Content::References(ids) if ids.is_empty() => return None,
            Content::References(ids) => ids.iter().map(|id| self.by_id.get(&**id).copied()).collect(),
            Content::Text(_) => match property.text()?.to_lowercase().as_str() {
                "true" | "yes" | "0" => return None,
                "false" | "no" | "none" => return undrawn(Ok(Vec::new())),
                text => match Domain::Cells.read("patrol", text) {
                    Ok(Value::Cells(cells)) if cells.len() > 1 => return undrawn(Ok(round(cells, true))),
                    _ => self
                        .find(text)
                        .map(|it| vec![it])
                        .or_else(|| text.split(',').map(|it| self.find(it)).collect()),
                },
            },
        };
        if let Some(objects) = found {
            return Some(self.along(objects, at));
        }
        // A `path` may as well be a file's.
        if property.text().is_some_and(|text| text.contains(['/', '.'])) && letters(&property.name) == "path"
        {
            return None;
        }
        let cause = format!("its property {} names no single object of this map", quoted(&property.name));
        undrawn(Err(
            Error::input(cause).help("let it refer to a line, or give the line's name, which no other has")
        ))
    }

    /// The one object with this name, or else this id. A line goes before its namesakes.
    fn find(&self, name: &str) -> Option<usize> {
        let Some(all) = self.by_name.get(&letters(name)).filter(|_| !letters(name).is_empty()) else {
            return self.by_id.get(name.trim()).copied().filter(|_| !name.trim().is_empty());
        };
        let mut lines = all.iter().filter(|&&it| all.len() == 1 || self.objects[it].object.is_line());
        lines.next().copied().filter(|_| lines.next().is_none())
    }

    /// Along one line, or from the enemy's cell through some objects.
    fn along(&self, drawn_by: Vec<usize>, at: Cell) -> Way {
        let waypoints = match drawn_by[..] {
            [line] if self.objects[line].object.is_line() => {
                self.line(line).map(|line| begun_at(at, round(line.corners, line.is_closed)))
            }
            [first] if self.next(first).is_some() => return self.chain(first, at),
            _ => {
                let cells = [Ok(at)].into_iter().chain(drawn_by.iter().map(|&it| self.cell_of(it)));
                cells.collect::<Result<_>>().map(|cells| round(cells, false))
            }
        };
        Way { drawn_by, waypoints }
    }

    /// From the enemy's cell through waypoints that each name the next, or round them if they form a ring.
    fn chain(&self, first: usize, at: Cell) -> Way {
        let (mut drawn_by, mut seen, mut is_ring) = (vec![first], BTreeSet::from([first]), false);
        while let Some(next) = self.next(drawn_by[drawn_by.len() - 1])
            && !is_ring
            && drawn_by.len() <= Patrol::MAX_WAYPOINTS
        {
            let Some(next) = next else {
                let error = Error::input("a waypoint's `next` names no single object of this map")
                    .help("let it refer to the next waypoint, or remove it");
                return Way { drawn_by, waypoints: Err(error) };
            };
            is_ring = !seen.insert(next);
            drawn_by.extend((!is_ring).then_some(next));
        }
        let cells =
            (!is_ring).then_some(Ok(at)).into_iter().chain(drawn_by.iter().map(|&it| self.cell_of(it)));
        let waypoints = cells.collect::<Result<_>>().map(|cells| round(cells, is_ring));
        Way { drawn_by, waypoints }
    }

    /// If a waypoint has a property such as `next`, the object that this names.
    fn next(&self, waypoint: usize) -> Option<Option<usize>> {
        let properties = self.objects[waypoint].object.properties.iter();
        let mut named = properties.filter(|it| NEXT.split(' ').any(|name| name == letters(&it.name)));
        named.find_map(|property| match &property.value {
            Content::References(ids) => ids.first().map(|id| self.by_id.get(&**id).copied()),
            _ => property.text().filter(|&text| text != "0").map(|text| self.find(text)),
        })
    }

    /// The line on which an enemy stands. One that begins there goes first, and then one that has a corner there.
    fn under(&self, enemy: usize, at: Cell) -> Option<Way> {
        let nearness = |line: &Line| {
            let ([low, high], Sorted { object, layer, meaning, .. }) =
                (line.bounds, &self.objects[line.object]);
            if !(low.col..=high.col).contains(&at.col) || !(low.row..=high.row).contains(&at.row) {
                return None;
            }
            // With a class or values of its own, it is another enemy or some other thing.
            let own_classes = classes(self.objects[enemy].object);
            let is_foreign = classes(object).iter().any(|class| !own_classes.contains(class));
            if is_foreign || object.all_properties().any(|property| property.setting().is_some()) {
                return None;
            }
            let is_way = object.name.is_empty()
                || meaning.is_some()
                || [&object.name, &object.class, layer.name()].into_iter().any(names::is_way);
            let legs = line.corners.len() - usize::from(!line.is_closed);
            match line.corners.iter().position(|&corner| corner == at) {
                Some(corner) => Some(corner.min(1)),
                None => leg_through(at, &line.corners).filter(|&leg| is_way && leg < legs).map(|_| 2),
            }
        };
        let mut found =
            Vec::from_iter(self.lines.iter().filter_map(|line| Some((nearness(line)?, line.object))));
        found.sort_unstable();
        match found[..] {
            [] => None,
            [(first, _), (second, _), ..] if first == second => {
                let error = Error::input("it stands on two lines, either of which may be its patrol")
                    .help("give it a property `patrol` that refers to one, or that is `none`");
                Some(Way { drawn_by: Vec::new(), waypoints: Err(error) })
            }
            [(_, line), ..] => Some(self.along(vec![line], at)),
        }
    }

    fn line(&self, object: usize) -> Result<Line> {
        let outline = self.outline(object);
        let (corners, is_closed) = outline.line();
        // A tile's anchor is a corner of its cell. A line that is snapped to it runs on the tile's side of the grid.
        let anchor = corners.first().and_then(|&first| Some((first, *self.anchored.get(&rounded(first))?)));
        let place = |corner: Point| match anchor {
            Some((first, foot)) if corner == first => foot,
            Some((first, foot)) => {
                [0, 1].map(|axis| corner[axis] + (foot[axis] - first[axis]).clamp(-NEAR, NEAR))
            }
            None => corner,
        };
        let mut corners =
            corners.iter().map(|&corner| self.cell(place(corner))).collect::<Result<Vec<_>>>()?;
        corners.dedup();
        let bound = |pick: fn(u16, u16) -> u16| {
            let outer = |a: Cell, b: Cell| Cell::new(pick(a.col, b.col), pick(a.row, b.row));
            corners.iter().copied().reduce(outer).unwrap_or_default()
        };
        Ok(Line { object, bounds: [bound(u16::min), bound(u16::max)], corners, is_closed })
    }

    fn outline(&self, index: usize) -> Outline {
        Outline::of(self.objects[index].object, self.objects[index].layer, self.frame)
    }

    fn cell_of(&self, index: usize) -> Result<Cell> {
        self.cell(self.outline(index).foot(self.frame))
    }

    fn cell(&self, point: Point) -> Result<Cell> {
        let outside =
            || Error::input("a point of its patrol lies outside the map").help("move it onto an open cell");
        self.frame.cell_at(point).ok_or_else(outside)
    }
}

fn rounded(point: Point) -> [i64; 2] {
    point.map(|cells| (cells / NEAR).round() as i64)
}

/// The waypoints that walk a line. An open one is walked back along its own points, unless it is straight.
fn round(mut cells: Vec<Cell>, is_closed: bool) -> Vec<Cell> {
    cells.dedup();
    let is_straight =
        cells.iter().all(|it| it.col == cells[0].col) || cells.iter().all(|it| it.row == cells[0].row);
    if cells.first() == cells.last() {
        cells.pop();
    } else if !is_closed && !is_straight {
        cells.extend(cells.clone()[1..cells.len() - 1].iter().rev());
    }
    cells
}

/// The same round for one who stands on it, and so need not go to its first point before all others.
fn begun_at(at: Cell, mut waypoints: Vec<Cell>) -> Vec<Cell> {
    let ahead = || leg_through(at, &waypoints).filter(|_| waypoints.len() > 2).map(|leg| leg + 1);
    let first = waypoints.iter().position(|&waypoint| waypoint == at).or_else(ahead);
    waypoints.rotate_left(first.unwrap_or(0));
    waypoints
}

/// The first corner from which the straight line to the next passes within half a cell of this one's middle.
fn leg_through(at: Cell, corners: &[Cell]) -> Option<usize> {
    corners.iter().zip(corners.iter().cycle().skip(1)).position(|(from, to)| {
        let seen = |cell: &Cell| {
            [i64::from(cell.col) - i64::from(from.col), i64::from(cell.row) - i64::from(from.row)]
        };
        let ([x, y], [dx, dy]) = (seen(&at), seen(to));
        let square = dx * dx + dy * dy;
        (1..square).contains(&(x * dx + y * dy)) && 4 * (x * dy - y * dx).pow(2) <= square
    })
}
