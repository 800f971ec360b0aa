//! The campaign loop, and what it does with a disagreement.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::sync::{Barrier, Mutex};

use popcheck::harness::*;
use popcheck::puyo::{Board, PuyoJudge};

pub fn campaign(seed: u64, cases: u64, jobs: usize) -> Campaign {
    Campaign {
        seed,
        cases: Some(cases),
        time: None,
        jobs: NonZeroUsize::new(jobs).unwrap(),
        shard: Shard::WHOLE,
    }
}

pub fn answering(output: String) -> Result<Run, Infallible> {
    Ok(Run {
        output,
        ..Run::default()
    })
}

fn seen(campaign: Campaign) -> Vec<String> {
    let seen = Mutex::new(Vec::new());
    let solver = |board: &Board| {
        seen.lock().unwrap().push(board.to_string());
        answering(PuyoJudge::default().answer(board))
    };
    let Ok(stress) = Stress::new(PuyoJudge::default(), campaign).run(solver);
    let mut seen = seen.into_inner().unwrap();
    assert_eq!(stress.cases, seen.len() as u64);
    seen.sort();
    seen
}

#[test]
fn jobs_and_shards_split_the_same_cases() {
    let whole = seen(campaign(9, 100, 1));
    assert_eq!(whole.len(), 100);
    assert_eq!(seen(campaign(9, 100, 4)), whole);
    let mut parts = ["1/3", "2/3", "3/3"]
        .map(|shard| {
            seen(Campaign {
                shard: shard.parse().unwrap(),
                ..campaign(9, 100, 2)
            })
        })
        .concat();
    parts.sort();
    assert_eq!(parts, whole);
    assert!(
        ["0/3", "4/3", "1/0", "1", "a/b"]
            .iter()
            .all(|shard| shard.parse::<Shard>().is_err())
    );
}

/// A game whose engine, with 3 threads or more, is wrong on every chain of three steps or more, and
/// panics on one of five.
struct Broken;

impl Game for Broken {
    type Case = Board;
    const NAME: &'static str = "broken";

    fn roll(dice: &mut Dice, scope: Scope) -> Board {
        PuyoGame::roll(dice, scope)
    }

    fn edits(board: &Board) -> Vec<Board> {
        PuyoGame::edits(board)
    }

    fn knobs(_: Scope) -> Vec<Knob> {
        vec![Knob::new("threads", 1..=9), Knob::new("mode", ["a", "b"])]
    }

    fn compare(board: &Board, setup: &Setup, _: &mut Coverage) -> Result<(), Disagreement> {
        let steps = popcheck::puyo::reference::steps(board).len();
        if steps < 3 || setup.get::<u8>("threads") < Some(3) {
            return Ok(());
        }
        assert_ne!(steps, 5);
        Err(Disagreement::new(steps))
    }
}

#[test]
fn a_disagreement_is_shrunk_with_its_setup_and_the_same_at_any_number_of_jobs() {
    let [one, four] = [1, 4].map(|jobs| campaign(0, 1000, jobs).verify::<Broken>());
    assert_eq!(one.cases, four.cases);
    let (trial, disagreement) = one.failure.unwrap();
    assert_eq!(disagreement.summary, "3");
    assert_eq!(trial, four.failure.unwrap().0);

    let text = trial.to_string();
    assert!(
        text.starts_with("setup: mode=a threads=3\n......\n"),
        "{text}"
    );
    assert_eq!(text.parse::<Board>().unwrap(), trial.case);
    let knobs = Broken::knobs(Scope::Full);
    assert_eq!(Setup::all_in(&text, &knobs), Ok(vec![trial.setup]));
    assert!(Setup::all_in("setup: mode=c", &knobs).is_err());
}

#[test]
fn a_panic_is_a_disagreement() {
    let mut boards = (0..).map(|index| PuyoGame::generate(Scope::Judge, 0, index));
    let case = boards
        .find(|board| PuyoJudge::default().answer(board) == "5\n")
        .unwrap();
    let setups = Setup::all_in("setup: threads=5", &Broken::knobs(Scope::Full));
    let setup = setups.unwrap().remove(0);
    let verifier =
        Verifier::<Broken>::new(campaign(0, 9, 1)).replaying(vec![Trial { case, setup }]);
    assert_eq!(verifier.run().failure.unwrap().1.summary, "3");
}

#[test]
fn a_setup_is_read_under_any_line_ends() {
    let knobs = [Knob::new("jobs", [1, 2])];
    for end in ["\n", "\r\n", "\r"] {
        let text = ["Case 1", "setup: jobs=2", "Case 2", "setup: jobs=3"].join(end);
        assert_eq!(Setup::all_in(&text, &knobs).unwrap_err().line, 4);
    }
}

/// A game whose every comparison meets the test twice: once it has begun, and before it may end.
struct Stuck;

static MEETING: Barrier = Barrier::new(2);

impl Game for Stuck {
    type Case = Board;
    const NAME: &'static str = "stuck";

    fn roll(dice: &mut Dice, scope: Scope) -> Board {
        PuyoGame::roll(dice, scope)
    }

    fn edits(_: &Board) -> Vec<Board> {
        Vec::new()
    }

    fn compare(_: &Board, _: &Setup, _: &mut Coverage) -> Result<(), Disagreement> {
        MEETING.wait();
        MEETING.wait();
        Ok(())
    }
}

#[test]
fn a_verifier_names_the_case_that_has_not_ended() {
    let verifier = Verifier::<Stuck>::new(campaign(4, 2, 1));
    let mut unfinished = Vec::new();
    std::thread::scope(|scope| {
        scope.spawn(|| verifier.run());
        for _ in 0..2 {
            MEETING.wait();
            unfinished.extend(verifier.unfinished().map(|trial| trial.case));
            MEETING.wait();
        }
    });
    assert_eq!(
        unfinished,
        [0, 1].map(|index| Stuck::generate(Scope::Full, 4, index))
    );
    assert!(verifier.unfinished().is_none());
}
