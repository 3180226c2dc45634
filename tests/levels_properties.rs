//! Random levels in every notation: each reads back as itself, and damage never makes a reader panic.

use mazesim::formats::level::{Facts, Marks, write_text};
use mazesim::formats::output::BoardJson;
use mazesim::{Board, Cell, Distances, Key, Level, Result, Scenario, Settings, Sides, Stream};

const CASES: u64 = 400;

/// A small level that can be won. Spawns may lie anywhere, even on its ends.
fn random_level(stream: &mut Stream, has_thin_walls: bool) -> Level {
    loop {
        let [width, height] = [(); 2].map(|()| 1 + stream.below(9) as u16);
        let mut cell = || Cell::new(stream.below(width.into()) as u16, stream.below(height.into()) as u16);
        let (start, goals, spawns) = (cell(), [cell(), cell()], vec![cell(), cell()]);
        let words: Vec<u64> = (0..width * height).map(|_| stream.word()).collect();
        let board = Board::from_sides(width, height, start, &goals, |cell| {
            let word = words[usize::from(cell.row * width + cell.col)];
            let sides = if has_thin_walls { (word >> 8 | word >> 16 | word >> 24) as u8 } else { 15 };
            (cell == start || goals.contains(&cell) || !word.is_multiple_of(4))
                .then_some(Sides::from_bits(sides))
        });
        if !goals.contains(&start) && board.solution().is_some() {
            return Level::new(board, spawns);
        }
    }
}

fn read(text: &str, ends: &[(Key, Cell)]) -> Result<(Board, Vec<Cell>)> {
    let mut settings = Settings::default();
    settings.set(Key::Grid, text, None)?;
    ends.iter().try_for_each(|(key, cell)| settings.set(*key, &cell.to_string(), None))?;
    let rules = Scenario::from_toml("random", "")?.with_settings(&settings).first_rules()?;
    let level = rules.level().unwrap();
    Ok((Board::clone(level.board()), level.spawns().to_vec()))
}

fn as_text(level: &Level) -> String {
    let mut text = Vec::new();
    write_text(level.board(), level.spawns(), level.board().solution().unwrap(), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn as_json(level: &Level) -> String {
    let mut marks = Marks::default();
    marks.spawns = level.spawns().to_vec();
    serde_json::to_string(&BoardJson(level.board()).with_npcs(&marks, level.board().solution().unwrap()))
        .unwrap()
}

fn rows(board: &Board, [floor, wall]: [&str; 2], separator: &str) -> String {
    let sign = |col, row| if board.is_blocked(Cell::new(col, row)) { wall } else { floor };
    let row = |row| (0..board.width()).map(|col| sign(col, row)).collect::<Vec<_>>().join(separator) + "\n";
    (0..board.height()).map(row).collect()
}

/// The notations that have neither marks nor thin walls.
fn as_obstacles(board: &Board) -> [String; 3] {
    let (width, height) = (board.width(), board.height());
    let map = format!("type octile\nheight {height}\nwidth {width}\nmap\n{}", rows(board, [".", "@"], ""));
    let size = format!(r#"width="{width}" height="{height}""#);
    let tiled = format!(
        r#"<map version="1" orientation="orthogonal" {size} tilewidth="8" tileheight="8"><tileset firstgid="1" source="none.tsx"/>
        <layer name="Walls" {size}><data encoding="csv">{}</data></layer></map>"#,
        rows(board, ["0", "1"], ",").trim_end().replace('\n', ",\n")
    );
    [map, rows(board, ["0", "1"], ","), tiled]
}

#[test]
fn text_and_json_read_back_as_the_same_level() {
    for seed in 0..CASES {
        let level = random_level(&mut Stream::new(seed), seed % 2 == 0);
        for text in [as_text(&level), as_json(&level)] {
            let expected = (Board::clone(level.board()), level.spawns().to_vec());
            assert_eq!(read(&text, &[]).unwrap(), expected, "seed {seed}:\n{text}");
        }
    }
}

#[test]
fn every_notation_of_obstacles_gives_the_same_board() {
    for seed in 0..CASES {
        let level = random_level(&mut Stream::new(seed), false);
        let (board, start) = (level.board(), level.board().start());
        let goal = board.solution().unwrap().iter().fold(start, |at, &way| at.beside(way));
        let expected =
            Board::from_floor(board.width(), board.height(), start, &[goal], |cell| !board.is_blocked(cell));
        for text in as_obstacles(board) {
            let ends = [(Key::Start, start), (Key::Goal, goal)];
            assert_eq!(read(&text, &ends).unwrap().0, expected, "seed {seed}:\n{text}");
        }
    }
}

#[test]
fn without_marks_a_level_spans_its_largest_area() {
    for seed in 0..CASES {
        let level = random_level(&mut Stream::new(seed), false);
        let board = level.board();
        let area = |cell| {
            let from_here = Distances::new(board, &[cell]);
            board.cells().filter(|&other| from_here.get(other).is_some()).collect::<Vec<_>>()
        };
        let largest = board.cells().map(area).min_by_key(|area| std::cmp::Reverse(area.len())).unwrap();
        let (read, _) = read(&rows(board, [".", "#"], ""), &[]).unwrap();
        assert_eq!((read.start(), read.goals()), (largest[0], &largest[largest.len() - 1..]), "seed {seed}");
    }
}

#[test]
fn a_damaged_level_is_playable_or_refused_with_a_place_and_a_remedy() {
    let signs: Vec<char> = "#.SGN+-| \n\r\t019,;[]{}\"<>/@é".chars().collect();
    let mut outcomes = [0; 2];
    for seed in 0..5 * CASES {
        let stream = &mut Stream::new(seed);
        let level = random_level(stream, seed % 2 == 0);
        for text in [as_text(&level), as_json(&level)].into_iter().chain(as_obstacles(level.board())) {
            let mut damaged: Vec<char> = text.chars().collect();
            let at = stream.below(damaged.len() as u32) as usize;
            let inserted: Vec<char> =
                (0..stream.below(3)).map(|_| signs[stream.below(signs.len() as u32) as usize]).collect();
            damaged.splice(at..damaged.len().min(at + stream.below(3) as usize), inserted);
            let damaged = String::from_iter(damaged);
            let outcome = read(&damaged, &[]);
            outcomes[usize::from(outcome.is_ok())] += 1;
            match outcome.map_err(|error| error.to_string()) {
                Ok((board, _)) => {
                    assert!(Facts::of(&board).shortest_steps > Some(0), "seed {seed}:\n{damaged}")
                }
                Err(message) => {
                    assert!(
                        message.starts_with("board.grid") && message.contains("help: "),
                        "seed {seed}: {message}"
                    );
                }
            }
        }
    }
    assert!(
        outcomes.iter().all(|&count| count > CASES),
        "the damage is all harmless or all fatal: {outcomes:?}"
    );
}
