//! Whether a board can be cleared in exactly so many moves, on one thread.
//!
//! It is a depth-first search whose every step takes many nodes. As many as fill a [`Brood`] are
//! expanded together. Those of their children that are hopeful and new make a *ply*, which is searched
//! in the same way. Once it has failed, so have the parents.

use std::cell::RefCell;
use std::mem;

use super::brood::{Brood, Setting};
use super::node::{Node, Wanted};
use super::per_child::{MOST, Place, Places};
use super::position::Position;
use super::table::{Hash, Table};
use crate::Stopped;
use crate::mayan::MAX_MOVES;

/// Boards expanded between two reports.
const REPORT_EVERY: u64 = 1024;
/// The places that are kept for finding twins. With eight for each child, few are written over.
const TWINS: usize = 8 * MOST;

/// Hears of newly expanded boards, and may stop the search.
pub type Report<'a> = &'a dyn Fn(u64) -> Result<(), Stopped>;

struct Workspace {
    brood: Brood,
    /// A ply for each move.
    plies: Vec<Vec<Node>>,
}

thread_local! {
    /// Clearing the memory for a workspace takes as long as a small search, so each thread keeps its own.
    static WORKSPACE: RefCell<Option<Box<Workspace>>> = const { RefCell::new(None) };
}

/// Whether exactly `moves` moves can clear `position`.
pub fn clears(
    setting: &Setting,
    table: &Table,
    report: Report,
    position: &Position,
    moves: u32,
) -> Result<bool, Stopped> {
    if moves == 0 {
        return Ok(position.is_empty());
    }
    if table
        .view()
        .has_failed(Hash::of(position), position, Wanted::Exactly.lengths(moves))
    {
        return Ok(false);
    }
    with_workspace(|Workspace { brood, plies }| {
        let mut root = brood.root(setting, position, moves);
        let mut wanted = Wanted::Exactly;
        if root.can_wait(setting.swaps) {
            wanted = Wanted::AtMost;
            root.open &= !root.equal;
        }
        if root.open == 0 {
            return Ok(false);
        }
        let mut search = Search {
            setting,
            wanted,
            table,
            brood,
            report,
            expanded: 0,
        };
        let clears = search.any_clears(&[root], moves, plies)?;
        if search.expanded > 0 {
            report(search.expanded)?;
        }
        Ok(clears)
    })
}

/// The legal moves on `position` that are not plainly hopeless, with `moves` moves left.
pub fn open_pairs(setting: &Setting, position: &Position, moves: u32) -> u64 {
    with_workspace(|workspace| workspace.brood.root(setting, position, moves).open.into())
}

/// Lends `work` this thread's workspace.
fn with_workspace<T>(work: impl FnOnce(&mut Workspace) -> T) -> T {
    let mut workspace = WORKSPACE.take().unwrap_or_else(new_workspace);
    let result = work(&mut workspace);
    WORKSPACE.set(Some(workspace));
    result
}

#[cold]
fn new_workspace() -> Box<Workspace> {
    Box::new(Workspace {
        brood: Brood::EMPTY,
        plies: vec![Vec::new(); MAX_MOVES],
    })
}

struct Search<'a> {
    setting: &'a Setting,
    wanted: Wanted,
    table: &'a Table,
    brood: &'a mut Brood,
    report: Report<'a>,
    /// The boards expanded since the last report.
    expanded: u64,
}

impl Search<'_> {
    /// Whether any node of `ply` can be cleared as [wanted](Wanted), with `moves` moves left. Earlier
    /// plies with so many left must have failed. `deeper` is room for the plies below.
    fn any_clears(
        &mut self,
        mut ply: &[Node],
        moves: u32,
        deeper: &mut [Vec<Node>],
    ) -> Result<bool, Stopped> {
        let (children, deeper) = deeper.split_first_mut().expect("each move has a ply");
        while !ply.is_empty() {
            let parents;
            (parents, ply) = ply.split_at(self.brood.choose(self.setting, ply));
            let has_cleared = self.brood.play(self.setting.level);
            if has_cleared && (moves == 1 || self.wanted == Wanted::AtMost) {
                return Ok(true);
            }
            if moves > 1 {
                self.count(parents.len())?;
                self.gather(children, moves - 1);
                if self.any_clears(children, moves - 1, deeper)? {
                    return Ok(true);
                }
                self.record_failures(parents, moves);
            }
        }
        Ok(false)
    }

    /// Replaces `ply` with the brood's children that may yet be cleared in `moves` moves.
    fn gather(&mut self, ply: &mut Vec<Node>, moves: u32) {
        let mut places = self.brood.sort_moves(self.setting, self.wanted, moves);
        // Playing a last move costs less than looking its board up.
        if moves > 1 {
            self.keep_new(&mut places, moves);
        }
        ply.clear();
        ply.extend(
            places
                .as_slice()
                .iter()
                .map(|&place| self.brood.node(place)),
        );
    }

    /// Drops the children whose board has failed before, or has a *twin* earlier in the brood. The
    /// earlier twin must be the one that stays, since later children's needless swaps count on it.
    fn keep_new(&self, places: &mut Places, moves: u32) {
        let view = self.table.view();
        // The place of the last child that had each hash.
        let mut twins: [Place; TWINS] = [0; TWINS];
        let mut hashes = [Hash::default(); MOST];
        places.retain(|place| {
            let position = self.brood.position(place);
            let hash = Hash::of(&position);
            hashes[usize::from(place)] = hash;
            // The entries are all asked for before any is read, so that they load together.
            view.prefetch(hash);
            let slot = hash.below(TWINS) & self.setting.hash_mask;
            let twin = mem::replace(&mut twins[slot], place);
            let differences = self.brood.position(twin).0.differences(&position.0);
            (twin >= place) | (differences != 0)
        });
        let lengths = self.wanted.lengths(moves);
        places.retain(|place| {
            let position = self.brood.position(place);
            !view.has_failed(hashes[usize::from(place)], &position, lengths)
        });
    }

    fn record_failures(&mut self, nodes: &[Node], moves: u32) {
        let view = self.table.view();
        let lengths = self.wanted.lengths(moves);
        for node in nodes {
            let failures = lengths | node.padded_to(self.setting.swaps, moves);
            view.record(&node.position, failures, self.setting.is_shared);
        }
        self.table.grow_for(nodes.len());
    }

    fn count(&mut self, nodes: usize) -> Result<(), Stopped> {
        self.expanded += nodes as u64;
        if self.expanded >= REPORT_EVERY {
            (self.report)(mem::take(&mut self.expanded))?;
        }
        Ok(())
    }
}
