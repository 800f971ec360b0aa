//! One puzzle's search, on as many threads as it is worth.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use fearless_simd::Level;

use super::Solver;
use super::brood::Setting;
use super::kernel::PAIRS;
use super::per_child::MOST;
use super::position::Position;
use super::search;
use super::table::Table;
use crate::mayan::{Board, EqualSwaps};
use crate::{Stopped, parallel};

/// How the search runs. It changes no answer, so the checks vary it.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    pub level: Level,
    /// Threads start once this many boards have been expanded,
    pub threads_after: u64,
    /// and for a question of this many moves or more, which must be 3 at least.
    pub threads_from: u32,
    /// The most children in a brood, as far as there is room, and as long as one parent's fit.
    pub brood: usize,
    /// The bits of a hash by which equal children are found. With few, different children collide.
    pub hash_mask: usize,
}

impl Default for Tuning {
    /// Less work than this does not repay starting threads.
    fn default() -> Self {
        Self {
            level: Level::new(),
            threads_after: 4096,
            threads_from: 6,
            brood: MOST,
            hash_mask: usize::MAX,
        }
    }
}

/// Answers whether boards of one puzzle can be cleared. What it learns serves the next question.
pub struct Oracle<Watch> {
    setting: Setting,
    tuning: Tuning,
    jobs: NonZeroUsize,
    watch: Watch,
    pub table: Table,
    /// The boards that have been expanded.
    pub nodes: AtomicU64,
    pub used_threads: AtomicBool,
}

impl<Watch: Fn(u64) -> Result<(), Stopped> + Sync> Oracle<Watch> {
    pub fn new(solver: &Solver, tuning: Tuning, board: &Board, watch: Watch) -> Self {
        Self {
            setting: Setting {
                level: tuning.level,
                swaps: solver.swaps,
                colors: board.colors().map(|color| 1 << color).sum(),
                brood: tuning.brood.clamp(PAIRS.count_ones() as usize, MOST),
                hash_mask: tuning.hash_mask,
                is_shared: false,
            },
            tuning,
            jobs: solver.jobs,
            watch,
            table: Table::new(solver.table_bytes),
            nodes: AtomicU64::new(0),
            used_threads: AtomicBool::new(false),
        }
    }

    pub fn swaps(&self) -> EqualSwaps {
        self.setting.swaps
    }

    /// The legal moves on `position` that are not plainly hopeless, with `moves` moves left.
    pub fn open_pairs(&self, position: &Position, moves: u32) -> u64 {
        search::open_pairs(&self.setting, position, moves)
    }

    /// Whether exactly `moves` moves can clear `position`.
    pub fn clears(&self, position: &Position, moves: u32) -> Result<bool, Stopped> {
        if self.jobs.get() == 1 || moves < self.tuning.threads_from {
            return self.clears_unless(&self.setting, &|| false, position, moves);
        }
        // Start alone, and hand over once the search has proved large. Its failures are kept.
        let is_large = || self.nodes.load(Relaxed) >= self.tuning.threads_after;
        if !is_large() {
            let has_handed_over = AtomicBool::new(false);
            let hands_over = || is_large() && !has_handed_over.swap(true, Relaxed);
            let result = self.clears_unless(&self.setting, &hands_over, position, moves);
            if !has_handed_over.into_inner() {
                return result;
            }
        }
        self.clears_in_parallel(position, moves)
    }

    /// Deals out the boards two moves ahead, in the judge's order. The table holds only true
    /// failures, so threads may share it.
    fn clears_in_parallel(&self, position: &Position, moves: u32) -> Result<bool, Stopped> {
        self.used_threads.store(true, Relaxed);
        let children = |parent: Position| {
            let pairs = parent.in_order(parent.pairs(self.swaps()));
            pairs.map(move |(_, pair)| parent.play_pair(pair))
        };
        let mut seen = HashSet::new();
        let tasks = children(*position)
            .flat_map(children)
            .filter(|&task| seen.insert(task));

        // Once a task has a solution, the later ones are called off. The earlier ones go on, because
        // the first solution will need their answers.
        let shared = Setting {
            is_shared: true,
            ..self.setting
        };
        let first_solved = AtomicUsize::new(usize::MAX);
        let was_stopped = AtomicBool::new(false);
        parallel::for_each(self.jobs, tasks.enumerate(), |(index, task)| {
            let is_overtaken = || first_solved.load(Relaxed) < index;
            match self.clears_unless(
                &shared,
                &|| is_overtaken() || was_stopped.load(Relaxed),
                &task,
                moves - 2,
            ) {
                Ok(false) => return ControlFlow::Continue(()),
                Ok(true) => _ = first_solved.fetch_min(index, Relaxed),
                Err(Stopped) => _ = was_stopped.fetch_or(!is_overtaken(), Relaxed),
            }
            ControlFlow::Break(())
        });
        if was_stopped.into_inner() {
            return Err(Stopped);
        }
        Ok(first_solved.into_inner() != usize::MAX)
    }

    /// Searches on this thread, until the watch stops it or it `is_called_off`.
    fn clears_unless(
        &self,
        setting: &Setting,
        is_called_off: &dyn Fn() -> bool,
        position: &Position,
        moves: u32,
    ) -> Result<bool, Stopped> {
        let report = |nodes| {
            let before = self.nodes.fetch_add(nodes, Relaxed);
            (self.watch)(before + nodes)?;
            if is_called_off() {
                Err(Stopped)
            } else {
                Ok(())
            }
        };
        search::clears(setting, &self.table, &report, position, moves)
    }
}
