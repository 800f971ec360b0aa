//! Sets of cells, for a bot's evaluation.

use std::ops::{BitAnd, BitOr, BitXor, Not, Sub};
use std::{fmt, iter};

use super::board::{COLUMNS, Plane, lane, plane_of_rows, row_bit};
use super::engine::kernel::{self, Bits, Divisible};
use super::engine::words::Words;
use super::{Board, HEIGHT, Puyo, VISIBLE, WIDTH};

/// A set of cells. `&`, `|`, `^`, `-` and `!` are the operations on sets, at an instruction or two each.
///
/// ```
/// use popcheck::puyo::{Board, Cells, Puyo};
///
/// let board: Board = "https://www.puyop.com/s/8009g0".parse()?; // R..... on RRG...
/// let red = board.cells(Puyo::Red);
/// assert_eq!((red & red.right()).len(), 1); // reds with a red to their left
/// assert_eq!((red.neighbors() - board.occupied()).len(), 2); // empty cells that touch red
/// assert!((red & Cells::column(0)).contains(0, 1));
/// # Ok::<(), popcheck::ReadError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cells(pub(crate) Plane);

impl Cells {
    /// All 13 rows.
    pub const ALL: Self = Self(plane_of_rows(HEIGHT));
    /// The 12 rows in which puyos connect.
    pub const VISIBLE: Self = Self(plane_of_rows(VISIBLE));

    /// Column `x`, from 0 at the left. It is empty off the board.
    #[inline]
    pub fn column(x: usize) -> Self {
        Self(COLUMNS.get(x).copied().unwrap_or_default())
    }

    /// Row `y`, from 0 at the bottom. It is empty off the board.
    pub fn row(y: usize) -> Self {
        (0..WIDTH).map(|x| (x, y)).collect()
    }

    /// Whether the cell in column `x` and row `y` is in the set.
    #[inline]
    pub fn contains(&self, x: usize, y: usize) -> bool {
        x < WIDTH && y < HEIGHT && self.0[lane(x)] & row_bit(y) != 0
    }

    /// The number of cells.
    #[inline]
    pub fn len(self) -> usize {
        self.words().len() as usize
    }

    /// Whether there are no cells.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// The cells as `(x, y)`, column by column from the bottom left.
    pub fn iter(self) -> impl Iterator<Item = (usize, usize)> {
        (0..WIDTH).flat_map(move |x| {
            let mut column = self.0[lane(x)];
            iter::from_fn(move || {
                let y = (column != 0).then(|| column.leading_zeros() as usize)?;
                column -= row_bit(y);
                Some((x, y))
            })
        })
    }

    /// Each cell moved one row up. As with the other three shifts, those that leave the board are lost.
    #[inline]
    pub fn up(self) -> Self {
        Self::on_board(self.words().up())
    }

    /// Each cell moved one row down.
    #[inline]
    pub fn down(self) -> Self {
        Self::on_board(self.words().down())
    }

    /// Each cell moved one column to the left.
    #[inline]
    pub fn left(self) -> Self {
        Self::on_board(self.words().left())
    }

    /// Each cell moved one column to the right.
    #[inline]
    pub fn right(self) -> Self {
        Self::on_board(self.words().right())
    }

    /// The cells that share a side with one of these. That may include some of these.
    #[inline]
    pub fn neighbors(self) -> Self {
        Self::on_board(kernel::beside(self.words()))
    }

    #[inline]
    fn words(self) -> Words {
        self.0.into()
    }

    #[inline]
    fn on_board(words: Words) -> Self {
        Self(words.and(Self::ALL.words()).into())
    }
}

macro_rules! operator {
    ($operator:ident, $name:ident, $on_words:ident) => {
        impl $operator for Cells {
            type Output = Self;

            #[inline]
            fn $name(self, other: Self) -> Self {
                Self(self.words().$on_words(other.words()).into())
            }
        }
    };
}

operator!(BitAnd, bitand, and);
operator!(BitOr, bitor, or);
operator!(BitXor, bitxor, xor);
operator!(Sub, sub, without);

impl Not for Cells {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::ALL - self
    }
}

impl FromIterator<(usize, usize)> for Cells {
    /// Cells that are off the board are left out.
    fn from_iter<I: IntoIterator<Item = (usize, usize)>>(cells: I) -> Self {
        let mut plane = Plane::default();
        for (x, y) in cells {
            if x < WIDTH && y < HEIGHT {
                plane[lane(x)] |= row_bit(y);
            }
        }
        Self(plane)
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl Board {
    /// The cells that hold `puyo`.
    #[inline]
    pub fn cells(&self, puyo: Puyo) -> Cells {
        Cells(kernel::holding(self.planes.map(Words::from), puyo).into())
    }

    /// The cells that hold anything.
    #[inline]
    pub fn occupied(&self) -> Cells {
        let [a, b, c] = self.planes.map(Cells);
        a | b | c
    }

    /// The groups that the colored puyos `among` these cells form. Row 13 is in no group.
    ///
    /// Among [`Cells::ALL`] that is every group of any size. Among what a step pops, it is the
    /// step's groups:
    ///
    /// ```
    /// use popcheck::puyo::{Board, Puyo, engine::Field};
    ///
    /// let board: Board = "https://www.puyop.com/s/99a".parse()?; // RRRRRG
    /// let step = Field::from(&board).steps().next().unwrap();
    /// let sizes: Vec<_> = board.groups(step.popped).map(|(color, cells)| (color, cells.len())).collect();
    /// assert_eq!(sizes, [(Puyo::Red, 5)]);
    /// # Ok::<(), popcheck::ReadError>(())
    /// ```
    pub fn groups(&self, among: Cells) -> impl Iterator<Item = (Puyo, Cells)> + use<> {
        let board = *self;
        Puyo::COLORS.into_iter().flat_map(move |color| {
            let mut rest = (board.cells(color) & among & Cells::VISIBLE).words();
            iter::from_fn(move || {
                let group = (!rest.is_empty()).then(|| kernel::flood(rest.one_cell(), rest))?;
                rest = rest.without(group);
                Some((color, Cells(group.into())))
            })
        })
    }
}
