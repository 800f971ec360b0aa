//! The pop kernel, for every board and in every layout.
//!
//! A layout's shifts only move bits and drop them, so each is a *wiring*: a list of where each bit
//! goes. That is read off the shipped code, one bit at a time. The kernel then runs on symbolic
//! bits under the same wiring, spare bits included, and a SAT solver finds no board on which it
//! differs from the rules.

use std::array;
use std::collections::BTreeSet;

use fearless_simd::{dispatch, prelude::*, u16x8};

use super::Backend;
use super::company::{Company, may_pop};
use super::kernel::{self, Bits, Links};
use super::lanes::Columns;
use super::words::Words;
use crate::dice::Dice;
use crate::puyo::board::{Plane, lane};
use crate::puyo::{Board, Grid, HEIGHT, Puyo, VISIBLE, WIDTH, reference};
use crate::symbolic::{Bit, FALSE, all, any};

type Cell = (usize, usize);

/// The bits of a [`Plane`].
const BITS: usize = 128;

fn bit_of(x: usize, y: usize) -> usize {
    16 * lane(x) + 15 - y
}

/// For `up`, `down`, `left`, `right` and `visible`, the bit that each bit comes from.
#[derive(PartialEq)]
struct Wiring([[Option<usize>; BITS]; 5]);

fn operations<B: Bits>(a: B, b: B) -> [B; 9] {
    [
        a.up(),
        a.down(),
        a.left(),
        a.right(),
        a.visible(),
        a.and(b),
        a.or(b),
        a.xor(b),
        a.without(b),
    ]
}

impl Wiring {
    /// `run` does the [`operations`] in some layout, which has room for the bits in `room`.
    fn of(room: u128, run: impl Fn(Plane, Plane) -> [Plane; 9]) -> Self {
        let run = |a: u128, b: u128| {
            run(bytemuck::cast(a), bytemuck::cast(b)).map(bytemuck::cast::<_, u128>)
        };
        let mut wiring = Self([[None; BITS]; 5]);
        for from in 0..BITS {
            for (wires, result) in wiring.0.iter_mut().zip(run(1 << from, 0)) {
                for to in (0..BITS).filter(|to| result >> to & 1 != 0) {
                    assert_eq!(wires[to].replace(from), None);
                }
            }
        }
        // Bits do not affect each other, and the other operations are what their names say.
        let mut dice = Dice::seeded(0, 0);
        for _ in 0..100 {
            let [a, b] = [(); 2]
                .map(|()| room & u128::from_le_bytes(array::from_fn(|_| dice.below(256) as u8)));
            let moved = |wires: &[Option<usize>; BITS]| -> u128 {
                (0..BITS)
                    .filter_map(|to| Some((a >> wires[to]? & 1) << to))
                    .sum()
            };
            let results = run(a, b);
            assert_eq!(results[..5], wiring.0.each_ref().map(moved));
            assert_eq!(results[5..], [a & b, a | b, a ^ b, a & !b]);
        }
        wiring
    }

    fn of_words() -> Self {
        Self::of(u128::MAX, |a, b| {
            operations(Words::from(a), Words::from(b)).map(Plane::from)
        })
    }

    /// Every different wiring among the three layouts, on every back end and in every lane.
    fn all() -> Vec<Self> {
        let mut all = vec![Self::of_words()];
        for backend in Backend::available() {
            for wiring in dispatch!(backend.level(), simd => Self::of_vectors(simd)) {
                if !all.contains(&wiring) {
                    all.push(wiring);
                }
            }
        }
        all
    }

    fn of_vectors<S: Simd>(simd: S) -> Vec<Self> {
        let vector = |plane| u16x8::simd_from(simd, plane);
        let mut all = vec![Self::of(u128::MAX, |a, b| {
            operations(vector(a), vector(b)).map(|cells| *cells)
        })];
        for board in 0..S::u16s::LEN {
            // The other lanes are full, so any leak between lanes would show.
            let columns = |plane: Plane| {
                let column = |x| {
                    S::u16s::from_fn(simd, |at| {
                        if at == board {
                            plane[lane(x)]
                        } else {
                            u16::MAX
                        }
                    })
                };
                Columns::<S>(array::from_fn(column))
            };
            let plane = |columns: Columns<S>| {
                let mut plane = Plane::default();
                for (x, column) in columns.0.iter().enumerate() {
                    plane[lane(x)] = column[board];
                }
                plane
            };
            let room = bytemuck::cast(plane(columns([u16::MAX; 8])));
            all.push(Self::of(room, |a, b| {
                operations(columns(a), columns(b)).map(plane)
            }));
        }
        all
    }
}

/// Any set of bits in one layout.
#[derive(Clone, Copy)]
struct Wired<'a> {
    bits: [Bit; BITS],
    wiring: &'a Wiring,
}

impl<'a> Wired<'a> {
    /// A set with no spare bit in it.
    fn new(wiring: &'a Wiring, cell: impl Fn(usize, usize) -> Bit) -> Self {
        let mut bits = [FALSE; BITS];
        for (x, y) in cells() {
            bits[bit_of(x, y)] = cell(x, y);
        }
        Self { bits, wiring }
    }

    fn at(&self, x: usize, y: usize) -> Bit {
        self.bits[bit_of(x, y)]
    }

    fn has_a_spare_bit(&self) -> Bit {
        let is_spare = |bit: &usize| cells().all(|(x, y)| bit_of(x, y) != *bit);
        any((0..BITS).filter(is_spare).map(|bit| self.bits[bit]))
    }

    fn zip(self, other: Self, operation: impl Fn(Bit, Bit) -> Bit) -> Self {
        let bits = array::from_fn(|bit| operation(self.bits[bit], other.bits[bit]));
        Self { bits, ..self }
    }

    fn wired(self, operation: usize) -> Self {
        let bits = self.wiring.0[operation].map(|from| from.map_or(FALSE, |from| self.bits[from]));
        Self { bits, ..self }
    }
}

impl Bits for Wired<'_> {
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
    fn up(self) -> Self {
        self.wired(0)
    }
    fn down(self) -> Self {
        self.wired(1)
    }
    fn left(self) -> Self {
        self.wired(2)
    }
    fn right(self) -> Self {
        self.wired(3)
    }
    fn visible(self) -> Self {
        self.wired(4)
    }
}

fn cells() -> impl Iterator<Item = Cell> {
    (0..WIDTH).flat_map(|x| (0..HEIGHT).map(move |y| (x, y)))
}

fn visible_neighbors((x, y): Cell) -> impl Iterator<Item = Cell> {
    cells().filter(move |&(other_x, other_y)| {
        other_y < VISIBLE && x.abs_diff(other_x) + y.abs_diff(other_y) == 1
    })
}

/// Every set of four connected cells in rows 1 to 12.
fn tetrominoes() -> BTreeSet<BTreeSet<Cell>> {
    let singles = cells()
        .filter(|&(_, y)| y < VISIBLE)
        .map(|cell| BTreeSet::from([cell]))
        .collect();
    (2..=4).fold(singles, |shapes: BTreeSet<BTreeSet<Cell>>, size| {
        let grown = shapes.iter().flat_map(|shape| {
            shape
                .iter()
                .flat_map(|&cell| visible_neighbors(cell))
                .map(move |cell| shape | &[cell].into())
        });
        grown
            .filter(|shape: &BTreeSet<Cell>| shape.len() == size)
            .collect()
    })
}

/// Every board at once, and what the rules say of it.
struct AnyBoard<'a> {
    planes: [Wired<'a>; 3],
    /// Each cell holds one of the six kinds of puyo, or nothing.
    legal: Bit,
    in_tetromino: Wired<'a>,
}

impl<'a> AnyBoard<'a> {
    fn new(wiring: &'a Wiring) -> Self {
        let planes = array::from_fn(|_| Wired::new(wiring, |_, _| Bit::free()));
        let legal = all(cells().map(|(x, y)| !all(planes.map(|plane| plane.at(x, y)))));
        let mut board = Self {
            planes,
            legal,
            in_tetromino: Wired::new(wiring, |_, _| FALSE),
        };
        for shape in tetrominoes() {
            let one_color =
                any(Puyo::COLORS
                    .map(|color| all(shape.iter().map(|&cell| board.holds(cell, color)))));
            for (x, y) in shape {
                board.in_tetromino.bits[bit_of(x, y)] = board.in_tetromino.at(x, y) | one_color;
            }
        }
        board
    }

    fn holds(&self, (x, y): Cell, puyo: Puyo) -> Bit {
        all((0..3).map(|bit| self.planes[bit].at(x, y) ^ Bit::Known(puyo as u8 >> bit & 1 == 0)))
    }

    fn vanishes(&self, (x, y): Cell) -> Bit {
        let beside_a_pop = any(visible_neighbors((x, y)).map(|(x, y)| self.in_tetromino.at(x, y)));
        self.in_tetromino.at(x, y)
            | Bit::Known(y < VISIBLE) & self.holds((x, y), Puyo::Garbage) & beside_a_pop
    }

    /// A board on which `claim` is false, if there is one.
    fn counterexample(&self, claim: Bit) -> Option<Grid> {
        let kinds = || Puyo::COLORS.into_iter().chain([Puyo::Garbage]);
        let code = |x, y| {
            (0..3)
                .map(|bit| u8::from(self.planes[bit].at(x, y).value()) << bit)
                .sum::<u8>()
        };
        (self.legal & !claim).is_possible().then(|| {
            array::from_fn(|x| array::from_fn(|y| kinds().find(|&puyo| puyo as u8 == code(x, y))))
        })
    }
}

#[test]
fn a_cell_pops_exactly_if_it_lies_in_a_one_color_tetromino() {
    let wirings = Wiring::all();
    assert_eq!(wirings.len(), 3, "one for each layout");
    for wiring in &wirings {
        prove(&AnyBoard::new(wiring));
    }
}

fn prove(board: &AnyBoard) {
    // Lines lying and standing, the square, and eight shapes each of 3 by 2 and 2 by 3.
    assert_eq!(
        tetrominoes().len(),
        3 * 12 + 6 * 9 + 5 * 11 + 8 * (4 * 11 + 5 * 10)
    );
    let links = Links::new(board.planes);
    let popping = links.popping();
    let sparks = links.sparks();
    let any_spark = any(cells().map(|(x, y)| sparks.at(x, y)));
    // Once the pop mask is proved, the rest may start from the rule instead, which is far quicker.
    let gone = kernel::with_garbage(board.planes, board.in_tetromino);
    let by_color =
        Puyo::COLORS.map(|color| kernel::holding(board.planes, color).and(board.in_tetromino));
    for cells in [popping, sparks, gone] {
        assert_eq!(board.counterexample(!cells.has_a_spare_bit()), None);
    }
    for (x, y) in cells() {
        let pops = board.in_tetromino.at(x, y);
        let sorted = all(Puyo::COLORS
            .iter()
            .zip(by_color)
            .map(|(&color, cells)| !(cells.at(x, y) ^ pops & board.holds((x, y), color))));
        for (claim, name) in [
            (!(popping.at(x, y) ^ pops), "the pop mask"),
            (!(gone.at(x, y) ^ board.vanishes((x, y))), "the garbage"),
            (!sparks.at(x, y) | popping.at(x, y), "a spark pops"),
            (!popping.at(x, y) | any_spark, "a pop has a spark"),
            (sorted, "the colors"),
        ] {
            assert_eq!(board.counterexample(claim), None, "{name}, at ({x}, {y})");
        }
    }
}

/// A pair that pops makes a tetromino of one color with one of its puyos in it, or both. So take
/// every tetromino, and every way that a pair can land in it, with that color in its other cells.
#[test]
fn a_pair_that_completes_a_tetromino_may_pop() {
    // Only the last layout, a board a lane, places pairs in this way.
    let wiring = &Wiring::all().pop().unwrap();
    let board = AnyBoard::new(wiring);
    let links = Links::new(board.planes);
    for color in Puyo::COLORS {
        let company = Company::of(color, board.planes, links);
        let at = |(x, y): Cell| Company {
            one: company.one.at(x, y),
            two: company.two.at(x, y),
            three: company.three.at(x, y),
        };
        let alone = Company {
            one: FALSE,
            two: FALSE,
            three: FALSE,
        };
        let mut claims = Vec::new();
        for shape in tetrominoes() {
            for (&first, &second) in shape.iter().flat_map(|a| shape.iter().map(move |b| (a, b))) {
                let old = || {
                    shape
                        .iter()
                        .filter(|&&cell| cell != first && cell != second)
                };
                // Nothing lands under a puyo.
                if old().any(|&(x, y)| [first, second].contains(&(x, y.wrapping_sub(1)))) {
                    continue;
                }
                let pops = all(old().map(|&cell| board.holds(cell, color)));
                let is_foreseen = if first == second {
                    may_pop(at(first), alone, false)
                        & may_pop(alone, at(first), false)
                        & may_pop(at(first), alone, true)
                        & may_pop(alone, at(first), true)
                } else {
                    may_pop(at(first), at(second), true)
                };
                claims.push(!pops | is_foreseen);
            }
        }
        assert!(claims.len() > 5000);
        for some in claims.chunks(500) {
            assert_eq!(
                board.counterexample(all(some.iter().copied())),
                None,
                "{color:?}"
            );
        }
    }
}

#[test]
fn the_proof_fails_with_a_board_on_a_broken_kernel() {
    // This layout forgets that row 13 is hidden.
    let mut wiring = Wiring::of_words();
    wiring.0[4] = array::from_fn(Some);
    let any_board = AnyBoard::new(&wiring);
    let (x, y) = (2, VISIBLE - 1);
    let kernel_pops = Links::new(any_board.planes).popping().at(x, y);
    let filled = |x, y| any(any_board.planes.map(|plane| plane.at(x, y)));
    let floats = any(cells().map(|(x, y)| filled(x, y + 1) & !filled(x, y)));

    let grid = any_board
        .counterexample(floats | !(kernel_pops ^ any_board.in_tetromino.at(x, y)))
        .expect("a counterexample");
    let board = Board::try_from(&grid).unwrap();
    let reference_pops = reference::steps(&board)
        .first()
        .is_some_and(|step| step.popped.contains(x, y));
    assert_eq!(
        (kernel_pops.value(), reference_pops),
        (true, false),
        "at ({x}, {y}) on\n{board}"
    );
}
