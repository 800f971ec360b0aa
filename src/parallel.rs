//! The one way in which work is shared between threads, and the way in which a search is stopped.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// The search was told to stop before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped")]
pub struct Stopped;

/// How many threads this process can run at once.
pub(crate) fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Does `work` on each of `tasks`, on this thread and `jobs - 1` more.
///
/// Tasks start in order. Once one breaks or panics no more start, but those that have started finish.
pub(crate) fn for_each<Task>(
    jobs: NonZeroUsize,
    tasks: impl Iterator<Item = Task> + Send,
    work: impl Fn(Task) -> ControlFlow<()> + Sync,
) {
    let queue = Mutex::new(Some(tasks));
    let next = || lock(&queue).as_mut()?.next();
    let worker = || {
        let _closer = Closer(&queue);
        while let Some(task) = next() {
            if work(task).is_break() {
                break;
            }
        }
    };
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..jobs.get()).map(|_| scope.spawn(worker)).collect();
        worker();
        for helper in helpers {
            if let Err(message) = helper.join() {
                panic::resume_unwind(message);
            }
        }
    });
}

/// Like [`for_each`], but keeps the results, in the order of the tasks.
pub(crate) fn map<Task, T: Send, E: Send>(
    jobs: NonZeroUsize,
    tasks: impl Iterator<Item = Task> + Send,
    work: impl Fn(Task) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let results = Mutex::new(Vec::new());
    for_each(jobs, tasks.enumerate(), |(index, task)| {
        let result = work(task);
        let flow = match result {
            Ok(_) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        };
        lock(&results).push((index, result));
        flow
    });
    let mut results = std::mem::take(&mut *lock(&results));
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Empties the queue when a worker leaves, for whatever reason.
struct Closer<'a, Tasks>(&'a Mutex<Option<Tasks>>);

impl<Tasks> Drop for Closer<'_, Tasks> {
    fn drop(&mut self) {
        *lock(self.0) = None;
    }
}

/// Locks `mutex`. If another thread panicked in it, that panic is the one to report.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
