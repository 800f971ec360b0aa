//! From a board's letters to its planes, in a few vector instructions.
//!
//! One shuffle puts the text's bytes in the order of a plane's bits. A second looks up each byte's
//! three bits, and each of those, gathered over the vector, is a plane.

use fearless_simd::{prelude::*, u8x16, u8x64};

use crate::puyo::board::{Plane, lane};
use crate::puyo::{Board, Puyo, Rules, WIDTH};
use crate::read::Found;

/// As many bytes as a plane has bits, which is more than any board's text.
pub const WINDOW: usize = 128;

/// A number below 16 that differs for all seven kinds of cell.
const fn hash(letter: u8) -> usize {
    ((letter ^ letter >> 1) & 15) as usize
}

/// Where a board's cells and line ends lie in its text, and which letters the cells may be.
pub struct Layout {
    /// The length of the text.
    pub len: usize,
    pub line_end: &'static [u8],
    /// For each bit of a plane, the byte that it comes from. Bits that are no cell take a line end.
    order: [u8; WINDOW],
    /// For each bit of a plane, that line end, or 0 for a cell.
    ends: [u8; WINDOW],
    /// The letter of each kind of cell, at its hash.
    letters: [u8; 16],
    /// Its three bits, likewise.
    bits: [u8; 16],
}

/// What a board's text says.
pub struct Decoded {
    pub planes: [Plane; 3],
    /// Whether a puyo has an empty cell below it.
    pub floats: bool,
}

impl Layout {
    pub fn of(rules: Rules, crlf: bool) -> &'static Self {
        static LAYOUTS: [[Layout; 2]; 2] = [
            [
                Layout::new(Rules::Boj, b"\n"),
                Layout::new(Rules::Boj, b"\r\n"),
            ],
            [
                Layout::new(Rules::Tsu, b"\n"),
                Layout::new(Rules::Tsu, b"\r\n"),
            ],
        ];
        &LAYOUTS[rules as usize][usize::from(crlf)]
    }

    const fn new(rules: Rules, line_end: &'static [u8]) -> Self {
        let stride = WIDTH + line_end.len();
        let mut layout = Self {
            len: rules.rows() * stride,
            order: [stride as u8 - 1; WINDOW],
            ends: [b'\n'; WINDOW],
            line_end,
            letters: [b'.'; 16],
            bits: [0; 16],
        };
        let mut kind = 0;
        while kind < Puyo::ALL.len() {
            let puyo = Puyo::ALL[kind];
            if !matches!((rules, puyo), (Rules::Boj, Puyo::Garbage)) {
                let letter = puyo.letter() as u8;
                layout.letters[hash(letter)] = letter;
                layout.bits[hash(letter)] = puyo as u8;
            }
            kind += 1;
        }

        let mut byte = 0;
        while byte < layout.len {
            // A plane has two spare lanes, which is one for each byte of a line end.
            let x = byte % stride;
            let y = rules.rows() - 1 - byte / stride;
            let bit = 16 * lane(x) + 15 - y;
            layout.order[bit] = byte as u8;
            layout.ends[bit] = match x {
                ..WIDTH => 0,
                _ => line_end[x - WIDTH],
            };
            byte += 1;
        }
        layout
    }

    /// Unlike `starts_with`, it compares so few bytes without a call.
    #[inline(always)]
    pub fn starts_with_line_end(&self, text: &[u8]) -> bool {
        text.iter().take(self.line_end.len()).eq(self.line_end)
    }

    /// Takes the boards that `text` starts with, as far as they are in exactly this layout and
    /// nothing floats, and a [`WINDOW`] of text is left. Returns how many that was.
    #[inline(always)]
    pub fn decode_run<S: Simd>(&self, simd: S, mut text: &[u8], found: &mut Found<Board>) -> usize {
        let mut boards = 0;
        while let Some(window) = text.first_chunk()
            && let Some(Decoded {
                planes,
                floats: false,
            }) = self.decode(simd, window)
        {
            found.push(Board { planes });
            boards += 1;
            text = &text[self.len..];
        }
        boards
    }

    /// The board that `text` starts with, if it is in exactly this layout.
    #[inline(always)]
    pub fn decode<S: Simd>(&self, simd: S, text: &[u8; WINDOW]) -> Option<Decoded> {
        let letters = u8x64::block_splat(u8x16::simd_from(simd, self.letters));
        let bits = u8x64::block_splat(u8x16::simd_from(simd, self.bits));
        let zero = u8x64::splat(simd, 0);
        let front = u8x64::from_slice(simd, &text[..64]);
        let back = u8x64::from_slice(simd, &text[64..]);
        let mut planes = [[0u64; 2]; 3];
        let mut wrong = zero;
        let mut floating = zero;
        for half in 0..2 {
            let ends = u8x64::from_slice(simd, &self.ends[64 * half..][..64]);
            let order = u8x64::from_slice(simd, &self.order[64 * half..][..64]);
            let bytes = front.concat_swizzle_dyn(back, order);
            let is_cell = ends.simd_eq(0);
            let hash = (bytes ^ bytes >> 1) & 15;
            // A cell must be the letter that its hash stands for, and a line end must be just that.
            wrong |= bytes ^ is_cell.select(letters.swizzle_dyn_within_blocks(hash), ends);
            let cells = is_cell.select(bits.swizzle_dyn_within_blocks(hash), zero);

            // Each block of 16 bytes is a column, from the top down to the floor.
            let below = cells.slide_within_blocks::<1>(!zero);
            floating |= below.simd_eq(0).select(cells, zero);
            for (bit, plane) in planes.iter_mut().enumerate() {
                plane[half] = (cells & 1 << bit).simd_ne(0).to_bitmask();
            }
        }
        wrong.simd_eq(0).all_true().then_some(Decoded {
            planes: bytemuck::cast(planes),
            floats: floating.simd_ne(0).any_true(),
        })
    }
}
