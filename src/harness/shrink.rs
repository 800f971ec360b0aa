//! Making a failing case small.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::Game;

/// How long a campaign spends on shrinking at most.
pub(super) const BUDGET: Duration = Duration::from_secs(10);

/// Edits a `case` and its `failure` until no single edit still `fails`, or the `budget` is spent.
pub fn shrink<G: Game, F>(
    mut case: G::Case,
    mut failure: F,
    budget: Duration,
    mut fails: impl FnMut(&G::Case) -> Option<F>,
) -> (G::Case, F) {
    let (start, mut tried) = (Instant::now(), HashSet::new());
    loop {
        let mut edits = G::edits(&case)
            .into_iter()
            .take_while(|_| start.elapsed() < budget)
            .filter(|&edit| tried.insert(edit));
        match edits.find_map(|edit| Some((edit, fails(&edit)?))) {
            Some(smaller) => (case, failure) = smaller,
            None => return (case, failure),
        }
    }
}
