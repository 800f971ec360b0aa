//! From a board's letters to its planes, in a few vector instructions.
//!
//! One shuffle puts the text's bytes in the order of a plane's bits. Comparing them with a letter
//! then gives that letter's plane.

use fearless_simd::{prelude::*, u8x64};

use crate::puyo::board::{Plane, lane};
use crate::puyo::{Puyo, Rules, WIDTH};

/// As many bytes as a plane has bits, which is more than any board's text.
pub const WINDOW: usize = 128;

/// Where a board's cells and line ends lie in its text.
pub struct Layout {
    /// The length of the text.
    pub len: usize,
    /// For each bit of a plane, the byte that it comes from. Line ends go to the two spare lanes.
    order: [u8; WINDOW],
    cells: u128,
    line_feeds: u128,
    returns: u128,
}

impl Layout {
    pub fn of(rules: Rules, crlf: bool) -> &'static Self {
        static LAYOUTS: [[Layout; 2]; 2] = [
            [Layout::new(Rules::Boj, 1), Layout::new(Rules::Boj, 2)],
            [Layout::new(Rules::Tsu, 1), Layout::new(Rules::Tsu, 2)],
        ];
        &LAYOUTS[rules as usize][usize::from(crlf)]
    }

    const fn new(rules: Rules, line_end: usize) -> Self {
        let stride = WIDTH + line_end;
        let mut layout =
            Self { len: rules.rows() * stride, order: [0; WINDOW], cells: 0, line_feeds: 0, returns: 0 };
        let mut byte = 0;
        while byte < layout.len {
            let (x, y) = (byte % stride, rules.rows() - 1 - byte / stride);
            let bit = 16 * lane(x) + 15 - y;
            layout.order[bit] = byte as u8;
            match x {
                ..WIDTH => layout.cells |= 1 << bit,
                _ if x == stride - 1 => layout.line_feeds |= 1 << bit,
                _ => layout.returns |= 1 << bit,
            }
            byte += 1;
        }
        layout
    }

    /// The planes of the board that `text` starts with, if it is in exactly this layout.
    #[inline(always)]
    pub fn decode<S: Simd>(&self, simd: S, text: &[u8; WINDOW]) -> Option<[Plane; 3]> {
        let (text, order) = (halves(simd, text), halves(simd, &self.order));
        let bytes =
            [text[0].concat_swizzle_dyn(text[1], order[0]), text[0].concat_swizzle_dyn(text[1], order[1])];
        let mut planes = [0; 3];
        let mut cells = find(bytes, '.');
        for puyo in Puyo::ALL {
            let found = find(bytes, puyo.letter());
            cells |= found;
            for (bit, plane) in planes.iter_mut().enumerate() {
                *plane |= if puyo as u8 >> bit & 1 == 1 { found & self.cells } else { 0 };
            }
        }
        let wrong =
            self.cells & !cells | self.line_feeds & !find(bytes, '\n') | self.returns & !find(bytes, '\r');
        (wrong == 0).then(|| bytemuck::cast(planes))
    }
}

#[inline(always)]
fn halves<S: Simd>(simd: S, bytes: &[u8; WINDOW]) -> [u8x64<S>; 2] {
    [u8x64::from_slice(simd, &bytes[..64]), u8x64::from_slice(simd, &bytes[64..])]
}

#[inline(always)]
fn find<S: Simd>([low, high]: [u8x64<S>; 2], letter: char) -> u128 {
    u128::from(low.simd_eq(letter as u8).to_bitmask())
        | u128::from(high.simd_eq(letter as u8).to_bitmask()) << 64
}
