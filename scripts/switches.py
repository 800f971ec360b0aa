"""A copy of the project with many mistakes in it, each behind a switch, so that it is built once.

The variable PLANTED names the mistake that is on. They are numbered from 1, so 0 is none.
"""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The tests compile two files of the engines for themselves, so they need the switch too.
CRATE_ROOTS = ["src/lib.rs", "tests/engines/main.rs"]

ALLOWED = "#![allow(warnings, arithmetic_overflow, unconditional_panic)]\n"
SWITCH = """
/// A switch that is off says so once, and from then on costs one load.
#[inline(always)]
fn is_planted(number: usize) -> bool {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    static IS_OFF: [AtomicBool; 1 << 13] = [const { AtomicBool::new(false) }; 1 << 13];
    static CHOSEN: std::sync::LazyLock<usize> =
        std::sync::LazyLock::new(|| std::env::var("PLANTED").unwrap().parse().unwrap());
    #[cold]
    #[inline(never)]
    fn is_on(number: usize) -> bool {
        if number != *CHOSEN && !IS_OFF[number].swap(true, Relaxed) {
            // Unlike `eprintln!`, this gets past a test's capture, and allocates nothing.
            use std::io::Write;
            writeln!(std::io::stderr(), "\\nreached {number}").ok();
        }
        number == *CHOSEN
    }
    !IS_OFF[number].load(Relaxed) && is_on(number)
}
"""


def switch(number):
    """The text before the right code, between that and the wrong code, and after both. The right
    code comes first, so that the compiler blames the wrong code for a type that differs."""
    return f"if !crate::is_planted({number}) {{ ", " } else { ", " }"


def copy_project(copy, changed):
    """`changed` has the bytes of each file that differs. Files that are as they should be are left
    alone, so that a second run builds nothing."""
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).splitlines():
        content = changed.get(name) or (ROOT / name).read_bytes()
        if name in CRATE_ROOTS:
            content = ALLOWED.encode() + content + SWITCH.encode()
        file = copy / name
        if not file.exists() or file.read_bytes() != content:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)


def build(copy, *arguments):
    """Runs cargo in the copy. Returns the programs that it built, by name, and the compiler's errors."""
    command = ["cargo", *arguments, "--message-format=json"]
    cargo = subprocess.run(command, cwd=copy, stdout=subprocess.PIPE, text=True)
    programs = {}
    errors = []
    for event in map(json.loads, cargo.stdout.splitlines()):
        if event.get("executable"):
            programs[event["target"]["name"]] = event["executable"]
        if event["reason"] == "compiler-message" and event["message"]["level"] == "error":
            errors.append(event["message"])
    if not errors:
        cargo.check_returncode()
    return programs, errors


def environment(number):
    """For a run with mistake `number` on, in which a failing test neither shrinks nor saves its case."""
    return {
        **os.environ,
        "PLANTED": str(number),
        "INSTA_UPDATE": "no",
        "RUST_BACKTRACE": "0",
        "PROPTEST_MAX_SHRINK_ITERS": "0",
        "PROPTEST_DISABLE_FAILURE_PERSISTENCE": "1",
    }
