//! Each engine, on each back end, beside its reference.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use popcheck::harness::{Game, PuyoGame, Scope};
use popcheck::mayan::engine::{Position, Solver};
use popcheck::mayan::{self, EqualSwaps, Puzzle};
use popcheck::nazo;
use popcheck::puyo::engine::{self, Backend, Batch, Children, Field};
use popcheck::puyo::{self, Board, Format, Grid, Pair, Puyo, VISIBLE};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// Too many for a branch predictor to learn.
const BOARDS: usize = 65_536;

/// Boards of four colors, whose columns are full or of random heights.
fn random_boards(full: bool) -> impl Iterator<Item = Board> {
    let mut rng = SplitMix64::seed_from_u64(11559);
    std::iter::repeat_with(move || {
        let mut grid = Grid::default();
        for column in &mut grid {
            let height = if full {
                VISIBLE
            } else {
                rng.next_u32() as usize % (VISIBLE + 1)
            };
            column[..height].fill_with(|| Some(Puyo::COLORS[rng.next_u32() as usize % 4]));
        }
        Board::dropped(&grid)
    })
}

fn puyo(criterion: &mut Criterion) {
    let chains = |board: &Board| Field::from(board).chains();
    let generated = (0..).map(|index| PuyoGame::generate(Scope::Judge, 0, index));
    let sets: [(&str, Vec<Board>); 4] = [
        (
            "quiet",
            random_boards(false)
                .filter(|board| chains(board) == 0)
                .take(BOARDS)
                .collect(),
        ),
        ("random", random_boards(false).take(BOARDS).collect()),
        ("full", random_boards(true).take(BOARDS).collect()),
        (
            "long",
            generated
                .filter(|board| chains(board) >= 10)
                .take(BOARDS / 8)
                .collect(),
        ),
    ];
    for (name, boards) in sets {
        let mut group = criterion.benchmark_group(format!("puyo/{name}"));
        group
            .throughput(Throughput::Elements(boards.len() as u64))
            .sample_size(10);
        let mut time = |name: &str, work: &dyn Fn() -> usize| {
            _ = group.bench_function(name, |bencher| bencher.iter(work))
        };
        time("reference", &|| {
            boards
                .iter()
                .map(|board| puyo::reference::steps(board).len())
                .sum()
        });
        for backend in Backend::available() {
            let fields: Vec<Field> = boards
                .iter()
                .map(|board| Field::on(backend, board))
                .collect();
            let mut batch = Batch::on(backend);
            batch.extend(&boards);
            let name = backend.name();
            time(&format!("field count/{name}"), &|| {
                fields.iter().map(|field| usize::from(field.chains())).sum()
            });
            time(&format!("field score/{name}"), &|| {
                fields
                    .iter()
                    .map(|field| field.outcome().score as usize)
                    .sum()
            });
            time(&format!("batch count/{name}"), &|| {
                black_box(batch.chains()).len()
            });
            time(&format!("batch score/{name}"), &|| {
                black_box(batch.outcomes()).len()
            });
            time(&format!("slice count/{name}"), &|| {
                black_box(engine::chains(backend, &boards)).len()
            });
            time(&format!("slice to final boards/{name}"), &|| {
                black_box(engine::resolve(backend, &mut boards.clone())).len()
            });
        }
        let text: String = boards.iter().map(Board::to_string).collect();
        time("build a batch", &|| {
            black_box(boards.iter().collect::<Batch>()).len()
        });
        time("boards to counts", &|| {
            black_box(boards.iter().collect::<Batch>().chains()).len()
        });
        time("boards to final boards", &|| {
            let mut batch: Batch = boards.iter().collect();
            black_box(batch.resolve());
            batch.boards().map(black_box).count()
        });
        time("triggers", &|| {
            let triggers = |board| Field::from(board).triggers().count();
            boards.iter().map(triggers).sum()
        });
        time("parse", &|| {
            let source = std::io::BufReader::with_capacity(1 << 17, text.as_bytes());
            puyo::read(source, Format::default())
                .map(|boards| boards.unwrap().len())
                .sum()
        });
    }
}

fn hard_puzzles() -> Vec<Puzzle> {
    let text = include_bytes!("../tests/cases/mayan-hard.in");
    mayan::read(&text[..]).flat_map(Result::unwrap).collect()
}

fn mayan(criterion: &mut Criterion) {
    let hard = hard_puzzles();
    let mut group = criterion.benchmark_group("mayan/ten hard puzzles");
    group.sample_size(10);
    let mut time = |name: &str, moves, solve: &dyn Fn(&Puzzle) -> bool| {
        let puzzles: Vec<Puzzle> = hard
            .iter()
            .map(|puzzle| Puzzle::new(*puzzle.board(), moves).unwrap())
            .collect();
        group.bench_function(format!("{name}/n = {moves}"), |bencher| {
            bencher.iter(|| puzzles.iter().filter(|puzzle| solve(puzzle)).count())
        });
    };
    // At n = 5 the reference takes seconds a sample.
    time("reference", 4, &|puzzle| {
        mayan::reference::solve(puzzle, EqualSwaps::Allow).is_some()
    });
    for moves in [4, 5, 8] {
        time("engine", moves, &|puzzle| {
            Solver::default().solve(puzzle).is_some()
        });
    }
}

/// The number of ways to place `pairs` on the boards of `batch` and survive.
fn perft(batch: &Batch, pairs: &[Pair]) -> usize {
    let mut children = Children::default();
    batch.expand(pairs[0], &mut children);
    match &pairs[1..] {
        [] => children.list().len(),
        later => perft(children.batch(), later),
    }
}

fn search(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    group.sample_size(10);

    let text = "GG....\nRRRB..\npairs: RG GB BY YB YY\ngoal: chain 3";
    let puzzle: nazo::Puzzle = text.parse().unwrap();
    let start: Batch = [puzzle.board()].into_iter().collect();
    group.bench_function("expand four pairs", |bencher| {
        bencher.iter(|| perft(&start, &puzzle.pairs()[..4]))
    });
    group.bench_function("nazo, all solutions of five pairs", |bencher| {
        bencher.iter(|| nazo::engine::Solver::default().count(&puzzle, |_| Ok(())))
    });

    let board = *hard_puzzles()[0].board();
    let position = Position::from(&board);
    let moves: Vec<_> = position.moves(EqualSwaps::Allow).collect();
    group.throughput(Throughput::Elements(moves.len() as u64));
    group.bench_function("one mayan move/engine", |bencher| {
        let play = |&drag| _ = black_box(black_box(position).play(drag));
        bencher.iter(|| moves.iter().for_each(play))
    });
    group.bench_function("one mayan move/reference", |bencher| {
        let play = |&drag| _ = black_box(mayan::reference::play(black_box(&board), drag));
        bencher.iter(|| moves.iter().for_each(play))
    });
}

criterion_group!(benches, puyo, mayan, search);
criterion_main!(benches);
