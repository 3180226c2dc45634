//! Mazes and routes side by side with other crates. Each pair gets the same job, and its answers are checked first.
#![allow(missing_docs, reason = "criterion's macros declare public functions")]

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use mazeir::algorithm::DepthFirst;
use mazeir::map::Orthogonal;
use mazesim::analysis::instruction_set::follow_environment;
use mazesim::formats::level::Facts;
use mazesim::{Board, Cell, Direction, Game, Scenario};

fn game(settings: &[String], seed: u64) -> Game {
    let scenario = Scenario::from_toml("peers", "npc.count = 0").unwrap().with_overrides(settings).unwrap();
    Game::new(scenario.first_rules().unwrap(), seed).unwrap()
}

fn maze_game(width: u16, height: u16, seed: u64) -> Game {
    game(&["board.kind=maze".into(), format!("board.width={width}"), format!("board.height={height}")], seed)
}

fn mazeir_maze(width: u16, height: u16, seed: u64) -> Orthogonal {
    let mut maze = Orthogonal::new(width.into(), height.into());
    maze.depth_first_with_seed(
        (u128::from(seed) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835).to_le_bytes(),
    );
    maze
}

/// Our side sets a whole game up, which is a little more than carving.
fn carving(criterion: &mut Criterion) {
    for (width, height) in [(30, 15), (200, 200), (4000, 4000)] {
        let cells = u64::from(width) * u64::from(height);
        let mut game = maze_game(width, height, 0);
        assert!(Facts::of(game.board()).is_perfect);
        let theirs = mazeir_maze(width, height, 0);
        // Its two lowest bits are a cell's open upper and left side.
        let passages =
            game.board().cells().map(|cell| (theirs.get(cell.col.into(), cell.row.into()) & 3).count_ones());
        assert_eq!(passages.map(u64::from).sum::<u64>(), cells - 1);

        let mut group = criterion.benchmark_group(format!("carve {width}x{height}"));
        group.throughput(Throughput::Elements(cells)).sampling_mode(SamplingMode::Flat);
        let mut seeds = 0..;
        let mut seed = move || seeds.next().unwrap();
        group.bench_function("mazesim", |bencher| {
            bencher.iter(|| black_box(&mut game).restart(seed()).unwrap())
        });
        group.bench_function("Mazeir", |bencher| bencher.iter(|| mazeir_maze(width, height, seed())));
        group.finish();
    }
}

/// One board of blocked cells, in the form that each crate likes best.
struct Problem {
    board: Board,
    grid: seastar::Grid,
}

impl Problem {
    /// The board is built afresh, so that it knows nothing of how it was made.
    fn new(width: u16, height: u16, [start, goal]: [Cell; 2], is_floor: impl Fn(Cell) -> bool) -> Self {
        let rows = (0..height).map(|row| (0..width).map(|col| !is_floor(Cell::new(col, row))).collect());
        let grid = seastar::Grid::from_2d(rows.collect());
        Self { board: Board::from_floor(width, height, start, &[goal], is_floor), grid }
    }

    fn field(seed: u64) -> Self {
        let board = game(&[], seed).board().clone();
        Self::new(30, 15, [board.start(), board.goals()[0]], |cell| !board.is_blocked(cell))
    }

    /// `seastar` knows no thin walls, so the walls of a 256×256 maze are made cells of their own.
    fn maze(seed: u64) -> Self {
        let maze = maze_game(256, 256, seed).board().clone();
        Self::new(512, 512, [Cell::new(0, 0), Cell::new(510, 510)], |cell| {
            let sides = maze.sides(Cell::new(cell.col / 2, cell.row / 2));
            match (cell.col % 2, cell.row % 2) {
                (0, 0) => true,
                (1, 0) => sides.has(Direction::Right),
                (0, 1) => sides.has(Direction::Down),
                _ => false,
            }
        })
    }

    fn ends(&self) -> [Cell; 2] {
        [self.board.start(), self.board.goals()[0]]
    }

    fn mazesim(&self) -> usize {
        let [start, goal] = self.ends();
        black_box(self.board.route(start, goal)).unwrap().len()
    }

    fn seastar(&self) -> usize {
        let [start, goal] = self.ends().map(|cell| seastar::Point::new(cell.col as isize, cell.row as isize));
        black_box(seastar::astar(&self.grid, start, goal)).unwrap().len() - 1
    }

    fn pathfinding(&self) -> usize {
        let [start, goal] = self.ends().map(|cell| (cell.col as i16, cell.row as i16));
        let steps = |&(x, y): &(i16, i16)| {
            let around = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)].into_iter();
            around.filter(|&(x, y)| self.grid.get(x.into(), y.into()) == Some(false)).map(|next| (next, 1))
        };
        let estimate = |&(x, y): &(i16, i16)| u32::from(x.abs_diff(goal.0) + y.abs_diff(goal.1));
        black_box(pathfinding::prelude::astar(&start, steps, estimate, |&at| at == goal)).unwrap().0.len() - 1
    }
}

/// Each iteration solves all of a set of boards, which are too many for the processor to learn by heart.
fn routes(criterion: &mut Criterion) {
    let fields: Vec<Problem> = (0..2000).map(Problem::field).collect();
    let mazes: Vec<Problem> = (0..8).map(Problem::maze).collect();
    for (name, problems) in [("route 30x15 field", fields), ("route 512x512 maze", mazes)] {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(problems.len() as u64)).sampling_mode(SamplingMode::Flat);
        let solvers = [Problem::mazesim, Problem::seastar, Problem::pathfinding];
        for (solver, solve) in ["mazesim", "seastar", "pathfinding"].into_iter().zip(solvers) {
            assert!(problems.iter().all(|problem| solve(problem) == problem.mazesim()), "{solver} disagrees");
            group
                .bench_function(solver, |bencher| bencher.iter(|| problems.iter().map(solve).sum::<usize>()));
        }
        group.finish();
    }
}

criterion_group! {
    name = benches;
    config = follow_environment()
        .map(|()| Criterion::default())
        .unwrap()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = carving, routes
}
criterion_main!(benches);
