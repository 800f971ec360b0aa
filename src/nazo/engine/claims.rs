//! Each pruning rule's claim about one placement, against the reference, at every node of small
//! generated puzzles. And the limits that the search keeps to.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::num::NonZeroUsize;

use super::Solver;
use super::bound::Bound;
use super::findings::All;
use super::node::{Node, Sequel};
use super::search::{Search, Tuning};
use super::sieve::{self, sieve};
use crate::harness::{Game, Scope};
use crate::nazo::reference::{Line, placements};
use crate::nazo::{NazoGame, Puzzle};
use crate::puyo::Placement;
use crate::puyo::engine::{Backend, Field};

/// How often each rule had something to say, so that no claim holds only for want of cases.
#[derive(Debug, Default)]
struct Uses {
    hopeless: u64,
    sieved_out: u64,
    merged: u64,
}

struct Walk<'a> {
    puzzle: &'a Puzzle,
    bound: Bound<'a>,
    /// The reference's solutions from each node that has been met, by ply.
    seen: HashMap<(usize, Node), Vec<Vec<Placement>>>,
    uses: &'a mut Uses,
}

impl Walk<'_> {
    /// Checks the claims at `node` and below it. Returns the reference's solutions from there.
    fn visit(&mut self, line: &Line, node: Node) -> Vec<Vec<Placement>> {
        let puzzle = self.puzzle;
        let ply = line.placements.len();
        let Some(&pair) = puzzle.pairs().get(ply) else {
            return Vec::new();
        };
        let is_hopeless = self.bound.is_hopeless(&node, ply);
        let mut solutions = Vec::new();
        for placement in placements(&line.grid, pair) {
            let (next, rounds) = line.then(pair, placement);
            let place = || format!("{:?} in{puzzle:?}", next.placements);
            let endings = match node.play(pair, placement, puzzle.goal()) {
                Sequel::Solved => {
                    assert!(
                        next.meets(puzzle.goal(), &rounds) && !is_hopeless,
                        "{}",
                        place()
                    );
                    vec![Vec::new()]
                }
                _ if next.meets(puzzle.goal(), &rounds) => panic!("{} is a solution", place()),
                Sequel::Dead => {
                    assert!(next.is_dead(), "{}", place());
                    Vec::new()
                }
                Sequel::Open(child) => {
                    assert!(
                        !next.is_dead() && child.field.board().grid() == next.grid,
                        "{}",
                        place()
                    );
                    assert!(
                        !is_hopeless || self.bound.is_hopeless(&child, ply + 1),
                        "{}",
                        place()
                    );
                    self.visit(&next, child)
                }
            };
            solutions.extend(
                endings
                    .iter()
                    .map(|ending| [&[placement], &ending[..]].concat()),
            );
        }
        self.uses.hopeless += u64::from(is_hopeless);
        self.check_sieve(ply, node, &solutions);
        self.check_merge(ply, node, &solutions);
        solutions
    }

    fn check_sieve(&mut self, ply: usize, node: Node, solutions: &[Vec<Placement>]) {
        if self.puzzle.pairs().len() - ply <= sieve::PLIES {
            let kept = &sieve(self.puzzle, Backend::default(), ply, &[node])[0];
            assert!(
                solutions.iter().all(|solution| kept.contains(solution[0])),
                "{:?}",
                self.puzzle
            );
            self.uses.sieved_out +=
                (node.field.placements(self.puzzle.pairs()[ply]).len() - kept.len()) as u64;
        }
    }

    fn check_merge(&mut self, ply: usize, node: Node, solutions: &[Vec<Placement>]) {
        match self.seen.entry((ply, node)) {
            Entry::Occupied(earlier) => {
                assert_eq!(earlier.get(), solutions, "{:?}", self.puzzle);
                self.uses.merged += 1;
            }
            Entry::Vacant(first) => _ = first.insert(solutions.to_vec()),
        }
    }
}

#[test]
fn nazo_pruning_rules_keep_their_claims() {
    let mut uses = Uses::default();
    let puzzles = (0..).map(|index| NazoGame::generate(Scope::Judge, 0, index));
    for puzzle in puzzles.take(400) {
        let mut walk = Walk {
            puzzle: &puzzle,
            bound: Bound::new(&puzzle),
            seen: HashMap::new(),
            uses: &mut uses,
        };
        let field = Field::from(puzzle.board());
        walk.visit(&Line::start(&puzzle), Node { field, totals: 0 });
    }
    assert!(
        uses.hopeless.min(uses.sieved_out).min(uses.merged) > 500,
        "{uses:?}"
    );
}

fn puzzle_of_four_pairs() -> Puzzle {
    "GG....\nRRR...\npairs: BY YB RG GB\ngoal: chain 2"
        .parse()
        .unwrap()
}

#[test]
fn a_nazo_list_holds_no_more_solutions_than_it_may() {
    let puzzle = puzzle_of_four_pairs();
    let list = |most_held| {
        let tuning = Tuning {
            most_held,
            ..Tuning::default()
        };
        let search = Search::new(&puzzle, tuning, &|_| Ok(()));
        let found = search.find_from(0, search.root(), NonZeroUsize::MIN);
        found.map(|All(solutions)| solutions.len()).ok()
    };
    let solutions = list(usize::MAX).unwrap();
    assert!(solutions > 1000);
    assert_eq!(list(solutions), Some(solutions));
    assert_eq!(list(solutions - 1), None);
    assert_eq!(list(100), None);
}

#[test]
fn a_nazo_search_uses_threads_only_if_it_has_them_and_enough_work() {
    let puzzle = puzzle_of_four_pairs();
    let used_threads = |jobs, task| {
        let solver = Solver {
            jobs: NonZeroUsize::new(jobs).unwrap(),
            ..Solver::default()
        };
        let tuning = Tuning {
            task,
            ..Tuning::default()
        };
        let questions = solver.tuned(&puzzle, tuning, &|_| Ok(()));
        questions.count().unwrap();
        questions.used_threads()
    };
    // The first pair makes 22 nodes, and those are what the threads share.
    assert!(used_threads(2, 21));
    assert!(!used_threads(2, 22));
    assert!(!used_threads(1, 1));
}
