//! The board, and the puyos on it.

use std::ops::{BitAnd, BitOr, Not, Shr};
use std::{array, fmt};

/// Columns on a board.
pub const WIDTH: usize = 6;
/// Rows on a board, the hidden row 13 included.
pub const HEIGHT: usize = 13;
/// Rows in which puyos connect and pop.
pub const VISIBLE: usize = 12;
/// The fewest puyos in a group that pops.
pub(crate) const GROUP: usize = 4;

/// What a cell can hold.
// The values are the cell's bits in the three planes. Only colors have one of the two low bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Puyo {
    /// `R`
    Red = 0b001,
    /// `G`
    Green = 0b010,
    /// `B`
    Blue = 0b011,
    /// `Y`
    Yellow = 0b101,
    /// `P`
    Purple = 0b110,
    /// `#`, which forms no group and vanishes beside a popping puyo.
    Garbage = 0b100,
}

impl Puyo {
    /// Every puyo but garbage.
    pub const COLORS: [Self; 5] = [
        Self::Red,
        Self::Green,
        Self::Blue,
        Self::Yellow,
        Self::Purple,
    ];
    pub(crate) const ALL: [Self; 6] = [
        Self::Red,
        Self::Green,
        Self::Blue,
        Self::Garbage,
        Self::Yellow,
        Self::Purple,
    ];

    /// All ones if this puyo has a bit in that `plane`, and otherwise 0.
    #[inline(always)]
    pub(crate) const fn in_plane(self, plane: usize) -> u16 {
        u16::MAX * (self as u16 >> plane & 1)
    }

    /// The character that stands for this puyo in text.
    pub const fn letter(self) -> char {
        b".RGB#YP"[self as usize] as char
    }
}

/// Which boards are legal. A judge's board pops alike under both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rules {
    /// Baekjoon 11559: 12 rows, no garbage.
    #[default]
    Boj,
    /// The real game: a hidden row 13, garbage and a score.
    Tsu,
}

impl Rules {
    /// How many rows a board has in text.
    pub const fn rows(self) -> usize {
        match self {
            Self::Boj => VISIBLE,
            Self::Tsu => HEIGHT,
        }
    }
}

/// Cells as `grid[x][y]`, with `(0, 0)` at the bottom left. Unlike on a [`Board`], puyos may float.
pub type Grid = [[Option<Puyo>; HEIGHT]; WIDTH];

/// One bit a cell, 16 bits a column, padded to fill a vector register.
///
/// ```text
/// lane       0   1   2   3   4   5   6   7         bit    15  14  ...   4   3   2   1   0
/// column     0   2   4   -   1   3   5   -         row     1   2  ...  12  13   -   -   -
/// ```
pub(crate) type Plane = [u16; 8];

// A sideways shift needs a spare lane in each half, and a vertical one a spare bit in each lane.
const _: () = assert!(WIDTH == 6 && VISIBLE < HEIGHT && HEIGHT < 15);

/// Column `x` in a [`Plane`]. Even columns fill one half and odd columns the other, so that a
/// sideways shift of two 64-bit words carries nothing from one to the other.
pub(crate) const fn lane(x: usize) -> usize {
    x / 2 + x % 2 * 4
}

/// Row `y` in a column of a [`Plane`]. The floor is the top bit, so falling is multiplying by two:
/// every vector unit can multiply each lane by its own factor, but few can shift that way.
pub(crate) const fn row_bit(y: usize) -> u16 {
    0x8000 >> y
}

pub(crate) const VISIBLE_ROWS: u16 = !(u16::MAX >> VISIBLE);
pub(crate) const ALL_ROWS: u16 = !(u16::MAX >> HEIGHT);

/// The cells of each column.
pub(crate) static COLUMNS: [Plane; WIDTH] = {
    let mut columns = [[0; 8]; WIDTH];
    let mut x = 0;
    while x < WIDTH {
        columns[x][lane(x)] = ALL_ROWS;
        x += 1;
    }
    columns
};

/// The empty cell on top of a column, or of one column a lane: the floor or the cell above a puyo,
/// if it holds none. On a full column that is row 14.
#[inline(always)]
pub(crate) fn lowest_free<T>(occupied: T) -> T
where
    T: Copy + Shr<u32, Output = T> + BitOr<u16, Output = T> + BitAnd<Output = T> + Not<Output = T>,
{
    (occupied >> 1 | row_bit(0)) & !occupied
}

/// The lowest so many `rows` of every column.
pub(crate) const fn plane_of_rows(rows: usize) -> Plane {
    let column = !(u16::MAX >> rows);
    [column, column, column, 0, column, column, column, 0]
}

/// A puyo with an empty cell right below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the puyo in column {}, row {} floats", x + 1, y + 1)]
pub struct Floating {
    /// The column, from 0 at the left.
    pub x: usize,
    /// The row, from 0 at the bottom.
    pub y: usize,
}

/// Why bytes are no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BytesError {
    /// A byte above 6, at this index.
    #[error("byte {0} is no cell")]
    NotACell(usize),
    /// A puyo above an empty cell.
    #[error(transparent)]
    Floating(#[from] Floating),
}

/// The cells by their number, in bytes and in most sites' links.
pub(crate) const NUMBERED: [Option<Puyo>; 7] = [
    None,
    Some(Puyo::Red),
    Some(Puyo::Green),
    Some(Puyo::Blue),
    Some(Puyo::Yellow),
    Some(Puyo::Purple),
    Some(Puyo::Garbage),
];

/// A board on which nothing floats.
///
/// It prints as 12 rows, or as 13 where it needs [`Rules::Tsu`], and parses from either or from a link.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(align(16))]
pub struct Board {
    pub(crate) planes: [Plane; 3],
}

impl Board {
    /// The board that `grid` becomes once floating puyos have fallen.
    pub fn dropped(grid: &Grid) -> Self {
        let mut planes = [Plane::default(); 3];
        for (x, column) in grid.iter().enumerate() {
            for (y, &puyo) in column.iter().flatten().enumerate() {
                for (bit, plane) in planes.iter_mut().enumerate() {
                    plane[lane(x)] |= row_bit(y) & puyo.in_plane(bit);
                }
            }
        }
        Self { planes }
    }

    /// The puyo in column `x` and row `y`, or `None` if that cell is empty or off the board.
    pub fn get(&self, x: usize, y: usize) -> Option<Puyo> {
        if x < WIDTH && y < HEIGHT {
            cell(&self.planes, x, y)
        } else {
            None
        }
    }

    /// Every cell.
    pub fn grid(&self) -> Grid {
        unpack(&self.planes)
    }

    /// How many puyos column `x` holds: 0 if it is off the board.
    #[inline]
    pub fn height(&self, x: usize) -> usize {
        let [a, b, c] = &self.planes;
        if x < WIDTH {
            (a[lane(x)] | b[lane(x)] | c[lane(x)]).leading_ones() as usize
        } else {
            0
        }
    }

    /// How many puyos each column holds.
    #[inline]
    pub fn heights(&self) -> [usize; WIDTH] {
        array::from_fn(|x| self.height(x))
    }

    /// A byte for each cell, at `13 * x + y`: 0 for empty, 1 to 5 for R G B Y P, and 6 for garbage.
    /// Boards laid end to end make an array of shape `(boards, 6, 13)`. These numbers are not
    /// those of `Puyo as u8`.
    pub fn to_bytes(&self) -> [u8; WIDTH * HEIGHT] {
        // The number of each of the planes' codes, in a nibble.
        const NUMBERS: u32 = 0x0546_3210;
        array::from_fn(|cell| {
            let code = code(&self.planes, cell / HEIGHT, cell % HEIGHT);
            (NUMBERS >> (4 * code) & 15) as u8
        })
    }

    /// Undoes [`to_bytes`](Self::to_bytes).
    ///
    /// # Errors
    ///
    /// If a byte is no cell, or a puyo floats.
    pub fn from_bytes(bytes: &[u8; WIDTH * HEIGHT]) -> Result<Self, BytesError> {
        let mut grid = Grid::default();
        for (index, cell) in grid.as_flattened_mut().iter_mut().enumerate() {
            let number = usize::from(bytes[index]);
            *cell = *NUMBERED.get(number).ok_or(BytesError::NotACell(index))?;
        }
        Ok(Self::try_from(&grid)?)
    }

    /// The strictest rules that allow this board.
    pub fn rules(&self) -> Rules {
        let beyond = self.has_garbage() || (0..WIDTH).any(|x| self.height(x) > VISIBLE);
        if beyond { Rules::Tsu } else { Rules::Boj }
    }

    /// The board as text, top row first: 13 rows if `rules` or the board need them, else 12.
    pub fn text(&self, rules: Rules) -> String {
        let mut text = String::with_capacity(HEIGHT * (WIDTH + 1));
        for y in (0..rules.rows().max(self.rules().rows())).rev() {
            text.extend((0..WIDTH).map(|x| self.get(x, y).map_or('.', Puyo::letter)));
            text.push('\n');
        }
        text
    }

    #[inline(always)]
    pub(crate) fn has_garbage(&self) -> bool {
        let [a, b, c] = bytemuck::cast::<_, [u128; 3]>(self.planes);
        c & !(a | b) != 0
    }
}

impl TryFrom<&Grid> for Board {
    type Error = Floating;

    /// Fails on the first floating puyo in reading order.
    fn try_from(grid: &Grid) -> Result<Self, Floating> {
        let mut cells = (1..HEIGHT)
            .rev()
            .flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
        match cells.find(|&(x, y)| grid[x][y].is_some() && grid[x][y - 1].is_none()) {
            Some((x, y)) => Err(Floating { x, y }),
            None => Ok(Self::dropped(grid)),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Rules::Boj))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

pub(crate) fn unpack(planes: &[Plane; 3]) -> Grid {
    array::from_fn(|x| array::from_fn(|y| cell(planes, x, y)))
}

fn cell(planes: &[Plane; 3], x: usize, y: usize) -> Option<Puyo> {
    Puyo::ALL.get(code(planes, x, y).checked_sub(1)?).copied()
}

/// A cell's three bits, as one number.
fn code([a, b, c]: &[Plane; 3], x: usize, y: usize) -> usize {
    let bit = |plane: &Plane| usize::from(plane[lane(x)] & row_bit(y) != 0);
    bit(a) + 2 * bit(b) + 4 * bit(c)
}
