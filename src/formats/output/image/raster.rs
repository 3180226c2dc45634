//! Pixels, made a row of cells at a time, so that a giant PNG needs no giant buffer.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::{Image, Ink, Mark, PALETTE, shapes};
use crate::game::board::{Cell, Direction, Sides};

impl Image<'_> {
    /// Red, green and blue for each pixel, row by row. [`size`](Self::size) gives the shape.
    pub fn rgb(&self) -> Vec<u8> {
        let (width, height) = self.size();
        let mut pixels: Vec<[u8; 3]> = Vec::with_capacity(width * height);
        let Ok(()) = self.scan(|line| {
            pixels.extend(line.iter().map(|&ink| PALETTE[usize::from(ink)]));
            Ok::<(), std::convert::Infallible>(())
        });
        pixels.into_flattened()
    }

    /// Writes the image as a PNG file.
    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        let (width, height) = self.size();
        let mut encoder = png::Encoder::new(out, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Four);
        encoder.set_palette(PALETTE.as_flattened());
        // Thorough compression of a giant image would take minutes.
        let level = if width * height > 1 << 25 { 1 } else { 6 };
        encoder.set_deflate_compression(png::DeflateCompression::Level(level));
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header().map_err(io_error)?;
        let mut stream = writer.stream_writer_with_size(1 << 16).map_err(io_error)?;
        let mut packed = Vec::new();
        self.scan(|line| {
            let (pairs, odd) = line.as_chunks();
            packed.clear();
            packed.extend(pairs.iter().map(|[left, right]| left << 4 | right));
            packed.extend(odd.iter().map(|last| last << 4));
            stream.write_all(&packed)
        })?;
        stream.finish().map_err(io_error)?;
        writer.finish().map_err(io_error)
    }

    /// Hands over each line of pixels, as places in the palette.
    fn scan<E>(&self, mut take_line: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let (board, pitch, width) = (self.board, self.cell_pixels, self.size().0);
        let (trail, mut marks) = (self.trail(), self.marks.iter().peekable());
        let (mut stamps, mut patrolled) =
            (vec![Vec::new(); Look::COUNT], self.patrolled().into_iter().peekable());
        // The band begins as all wall, which leaves the board's right wall beyond the last cell's stamp.
        let mut band = vec![Ink::Wall as u8; width * pitch];
        for (index, cell) in board.cells().enumerate() {
            let look = Look {
                is_blocked: board.is_blocked(cell),
                open: board.sides(cell),
                route: trail.get(index).map_or(Sides::NONE, |&sides| Sides::from_bits(sides)),
                mark: marks.next_if(|&(&marked, _)| marked == cell).map(|(_, &mark)| mark),
                patrol: patrolled.next_if(|&(walked, _)| walked == cell).map(|(_, patrol)| patrol),
            };
            let stamp = &mut stamps[look.number().unwrap_or(Look::COUNT - 1)];
            if look.number().is_none() {
                stamp.clear();
            }
            if stamp.is_empty() {
                stamp.extend((0..pitch * pitch).map(|at| self.ink(look, at % pitch, at / pitch) as u8));
            }
            for y in 0..pitch {
                band[y * width + usize::from(cell.col) * pitch..][..pitch]
                    .copy_from_slice(&stamp[y * pitch..][..pitch]);
            }
            if cell.col + 1 == board.width() {
                band.chunks(width).try_for_each(&mut take_line)?;
            }
        }
        band.fill(Ink::Wall as u8);
        band.chunks(width).take(self.wall_pixels()).try_for_each(take_line)
    }

    /// For each cell, the sides that the route crosses. It is empty if there is no route.
    fn trail(&self) -> Vec<u8> {
        let width = usize::from(self.board.width());
        let cells = if self.route.is_empty() { 0 } else { width * usize::from(self.board.height()) };
        let (mut trail, mut at) = (vec![0; cells], self.board.start());
        let mut cross = |cell: Cell, way: Direction| {
            if self.board.contains(cell) {
                trail[usize::from(cell.row) * width + usize::from(cell.col)] |= Sides::from(way).bits();
            }
        };
        for &way in self.route {
            cross(at, way);
            at = at.beside(way);
            cross(at, way.opposite());
        }
        trail
    }

    /// The sides that patrols cross in each of their cells, and who walks there last.
    fn patrolled(&self) -> BTreeMap<Cell, (Mark, Sides)> {
        let mut patrolled = BTreeMap::new();
        for (mark, cells) in &self.patrols {
            for (from, to) in cells.windows(2).flat_map(|step| [(step[0], step[1]), (step[1], step[0])]) {
                let (who, sides) = patrolled.entry(from).or_insert((*mark, Sides::NONE));
                (*who, *sides) = (*mark, *sides | from.toward(to));
            }
        }
        patrolled
    }

    /// The colour of one of a cell's pixels. A cell holds its upper and its left wall.
    fn ink(&self, look: Look, x: usize, y: usize) -> Ink {
        let wall = self.wall_pixels();
        let (in_left, in_top) = (x < wall, y < wall);
        let is_wall = (in_left && (in_top || !look.open.has(Direction::Left)))
            || (in_top && !look.open.has(Direction::Up));
        // In half pixels from the middle of the floor, which is `radius` of them from its edge.
        let radius = (self.cell_pixels - wall) as i32;
        let [dx, dy] = [x, y].map(|at| 2 * (at as i32 - wall as i32) + 1 - radius);
        let covers = |mark: Mark| match mark {
            _ if radius < 6 => dx.abs().max(dy.abs()) < radius,
            Mark::Start | Mark::Goal => 4 * dx.abs().max(dy.abs()) < 3 * radius,
            Mark::Npc => dx.abs() + dy.abs() < radius,
            Mark::Kind(place) => shapes::covers(place, [dx, dy].map(|offset| 55 * offset / radius)),
            Mark::Player => 4 * (dx * dx + dy * dy) < 3 * radius * radius,
        };
        // A line has an arm to each of its sides, and is so many times narrower than the floor.
        let on_line = |sides: Sides, narrower: i32| {
            let is_near = |offset: i32| offset.abs() <= (radius / narrower).max(1 - radius % 2);
            sides.iter().any(|way| {
                let (along, across) = [(-dy, dx), (dx, dy), (dy, dx), (-dx, dy)][way as usize];
                is_near(across) && (along > 0 || is_near(along))
            })
        };
        match (look.mark, look.patrol) {
            _ if look.is_blocked || is_wall => Ink::Wall,
            (Some(mark), _) if covers(mark) => mark.ink(),
            (_, Some((mark, sides))) if on_line(sides, 10) => mark.ink(),
            _ if on_line(look.route, 4) => Ink::Route,
            _ => Ink::Floor,
        }
    }
}

/// All that decides a cell's pixels. Cells that look alike share one stamp.
#[derive(Clone, Copy)]
struct Look {
    is_blocked: bool,
    open: Sides,
    route: Sides,
    mark: Option<Mark>,
    patrol: Option<(Mark, Sides)>,
}

impl Look {
    const COUNT: usize = (5 << 7) + 1;

    /// Which stamp it shares. Cells with a kind or a patrol are few, so they have none, and use the last in turn.
    fn number(self) -> Option<usize> {
        let shared = [None, Some(Mark::Start), Some(Mark::Goal), Some(Mark::Npc), Some(Mark::Player)];
        let mark = shared.iter().position(|&mark| mark == self.mark).filter(|_| self.patrol.is_none())?;
        let walls = usize::from(self.is_blocked) << 2
            | usize::from(self.open.has(Direction::Up)) << 1
            | usize::from(self.open.has(Direction::Left));
        Some(mark << 7 | walls << 4 | usize::from(self.route.bits()))
    }
}

/// Keeps the kind of a failed write, by which a closed pipe is told from a full disk.
fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
