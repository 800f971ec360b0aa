//! Ctrl-C and its kin, for commands that have something to finish first.

use std::ops::ControlFlow;
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::signal;

use super::Error;

/// How often the flag is looked at.
pub const TICK: Duration = Duration::from_millis(10);
/// How often [`supervise`] looks at its work.
pub const BEAT: Duration = Duration::from_millis(50);
/// How long interrupted work has to end by itself.
const GRACE: Duration = Duration::from_millis(500);

static IS_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, a signal that would end the process only sets [`is_requested`].
pub fn catch() -> Result<(), Error> {
    let signals = [
        signal::SIGINT,
        signal::SIGTERM,
        #[cfg(unix)]
        signal::SIGQUIT,
        #[cfg(windows)]
        signal::SIGBREAK,
    ];
    #[cfg(unix)]
    let signals = signals
        .into_iter()
        .chain((!ignores_hang_up()).then_some(signal::SIGHUP));
    for signal in signals {
        signal_hook::flag::register(signal, IS_REQUESTED.clone())
            .map_err(|error| Error::Usage(format!("cannot catch signals: {error}")))?;
    }
    Ok(())
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(Relaxed)
}

/// Whether this runs under `nohup`. Safe code cannot ask, but a child inherits what is ignored,
/// and so survives its own hang-up exactly then.
#[cfg(unix)]
fn ignores_hang_up() -> bool {
    let child = std::process::Command::new("/bin/sh")
        .args(["-c", "kill -HUP $$"])
        .output();
    child.is_ok_and(|child| child.status.success())
}

/// Runs `work` on another thread, and calls `tick` every [`BEAT`] while it waits. Returns `None` if
/// that breaks, or if the work does not end soon after an interruption: a search cannot always be
/// stopped, so it is left to end with the process.
pub fn supervise<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
    mut tick: impl FnMut() -> ControlFlow<()>,
) -> Option<T> {
    let (sender, receiver) = mpsc::channel();
    let worker = thread::spawn(move || sender.send(work()).is_ok());
    let mut interrupted_at = None;
    loop {
        match receiver.recv_timeout(BEAT) {
            Ok(result) => return Some(result),
            Err(RecvTimeoutError::Timeout) => tick().continue_value()?,
            Err(RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(worker.join().expect_err("only a panic sends nothing"))
            }
        }
        if is_requested() && interrupted_at.get_or_insert_with(Instant::now).elapsed() > GRACE {
            return None;
        }
    }
}
