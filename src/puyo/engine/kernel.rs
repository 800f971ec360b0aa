//! Which cells pop, for all colors at once and with no flood fill.
//!
//! Call two neighbors of one color *linked*, and count each cell's links:
//!
//! ```text
//! 1-3-1     1-2-2-1     2-2        1-2-1
//!   |                   | |
//!   1                   2-2        only three: does not pop
//! ```
//!
//! A cell with three links is in a group of four or more. So are two linked cells with two links
//! each, because a grid has no triangles, and so their other links lead to different cells. Every
//! group of four or more has one of these two *hubs*, and its every other cell is linked to a hub.

use crate::puyo::Puyo;

/// A set of cells, on one board or on one board a lane.
///
/// A shift may leave bits where the board has no cell. `proofs.rs` shows for each layout that none
/// of them changes a result.
pub trait Bits: Copy {
    /// The cells in both sets.
    fn and(self, other: Self) -> Self;
    /// The cells in either set.
    fn or(self, other: Self) -> Self;
    /// The cells in just one of the sets.
    fn xor(self, other: Self) -> Self;
    /// The cells that are not in `other`.
    fn without(self, other: Self) -> Self;
    /// Each cell moved one row up.
    fn up(self) -> Self;
    /// Each cell moved one row down.
    fn down(self) -> Self;
    /// Each cell moved one column to the left.
    fn left(self) -> Self;
    /// Each cell moved one column to the right.
    fn right(self) -> Self;
    /// The cells in rows 1 to 12.
    fn visible(self) -> Self;
}

/// A set of cells that can be taken apart.
pub trait Divisible: Bits {
    /// One cell of the set, on each board that has one.
    fn one_cell(self) -> Self;
    /// Whether the set is empty on every board.
    fn is_empty(self) -> bool;
}

/// Links, each named by its upper or its right cell.
#[derive(Clone, Copy)]
pub struct Links<B> {
    /// The cells that are linked to the one below.
    below: B,
    /// The cells that are linked to the one on the left.
    left: B,
}

/// The two kinds of hub.
struct Hubs<B> {
    /// The cells with two links or more.
    two_links: B,
    /// The cells with three links or more.
    three_links: B,
    /// The links between two cells with two links or more.
    bridges: Links<B>,
}

impl<B: Bits> Links<B> {
    #[inline(always)]
    pub fn new([a, b, c]: [B; 3]) -> Self {
        let colored = a.or(b).visible();
        let unlike_below = a.xor(a.up()).or(b.xor(b.up())).or(c.xor(c.up()));
        let unlike_left = a.xor(a.right()).or(b.xor(b.right())).or(c.xor(c.right()));
        Self {
            below: colored.without(unlike_below),
            left: colored.without(unlike_left),
        }
    }

    /// Some cell of every group that pops, and no other: the cheap way to ask whether any does.
    #[inline(always)]
    pub fn sparks(self) -> B {
        let hubs = self.hubs();
        hubs.three_links
            .or(hubs.bridges.below)
            .or(hubs.bridges.left)
    }

    /// The cells of every group of four or more.
    #[inline(always)]
    pub fn popping(self) -> B {
        let hubs = self.hubs();
        let core = hubs.three_links.or(hubs.bridges.cells());
        self.touching(core).cells()
    }

    /// The cells that have two links or more, and those linked to them. That is every cell of a
    /// group of three, and none of a smaller one.
    #[inline(always)]
    pub fn in_threes(self) -> B {
        self.touching(self.hubs().two_links).cells()
    }

    /// The links that have an end in `cells`.
    #[inline(always)]
    fn touching(self, cells: B) -> Self {
        Self {
            below: self.below.and(cells.or(cells.up())),
            left: self.left.and(cells.or(cells.right())),
        }
    }

    #[inline(always)]
    fn hubs(self) -> Hubs<B> {
        let Self { below, left } = self;
        let above = below.down();
        let right = left.left();
        // Two links lie in a line or make a corner, and three do both.
        let straight = above.and(below).or(left.and(right));
        let corner = above.or(below).and(left.or(right));
        let two_links = straight.or(corner);
        Hubs {
            two_links,
            three_links: straight.and(corner),
            bridges: Self {
                below: below.and(two_links).and(two_links.up()),
                left: left.and(two_links).and(two_links.right()),
            },
        }
    }

    /// The cells at both ends of every link.
    #[inline(always)]
    pub fn cells(self) -> B {
        let named = self.below.or(self.left);
        named.or(self.below.down()).or(self.left.left())
    }
}

/// The cells that touch one of `cells`.
#[inline(always)]
pub fn beside<B: Bits>(cells: B) -> B {
    cells
        .up()
        .or(cells.down())
        .or(cells.left())
        .or(cells.right())
}

/// The popping cells and the garbage that goes with them.
#[inline(always)]
pub fn with_garbage<B: Bits>(planes: [B; 3], popping: B) -> B {
    let garbage = holding(planes, Puyo::Garbage).visible();
    popping.or(beside(popping).and(garbage))
}

/// The cells that hold `puyo`. No cell has all three bits, so two bits that are set tell its color.
#[inline(always)]
pub fn holding<B: Bits>([a, b, c]: [B; 3], puyo: Puyo) -> B {
    match puyo {
        Puyo::Red => a.without(b.or(c)),
        Puyo::Green => b.without(a.or(c)),
        Puyo::Garbage => c.without(a.or(b)),
        Puyo::Blue => a.and(b),
        Puyo::Yellow => a.and(c),
        Puyo::Purple => b.and(c),
    }
}

/// The connected part of `cells` that `start` lies in.
#[inline(always)]
pub fn flood<B: Divisible>(start: B, cells: B) -> B {
    let mut group = grown(start, cells);
    loop {
        // Growing a finished group costs less than the mispredicted branch that would stop sooner.
        let larger = grown(grown(grown(group, cells), cells), cells);
        group = grown(larger, cells);
        if group.xor(larger).is_empty() {
            return group;
        }
    }
}

#[inline(always)]
fn grown<B: Bits>(group: B, within: B) -> B {
    within.and(group.or(beside(group)))
}
