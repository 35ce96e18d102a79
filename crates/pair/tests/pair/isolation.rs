//! Functions that would end or stop the test's own process.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::mpsc::{Sender, channel};
use std::sync::{LazyLock, Mutex};
use std::{fs, thread};

use gridcheck_pair::Pair;

use crate::{assert_says, overflow, panic_of, spin};

/// The report of a function that does this once a list has a value of 100 or more.
fn report_of(misdeed: fn() -> bool) -> String {
    let fast = |list: &Vec<u16>| list.iter().all(|&it| it < 100) || misdeed();
    let failure = Pair::new(|_| true, fast).find().unwrap();
    assert_eq!(failure.input, [100], "{failure}");
    failure.to_string()
}

#[test]
fn a_panic_an_overflow_an_abort_and_an_exit_are_shrunk_cases() {
    let report = report_of(|| panic!("too large"));
    assert_says(&report, &["runtime-error", "Plain true", "isolation.rs:", "too large"]);
    assert_says(&report_of(|| overflow(0)), &["It overflowed its stack.", "Plain true"]);
    assert_says(&report_of(|| std::process::abort()), &["It aborted."]);
    assert_says(&report_of(|| std::process::exit(0)), &["It ended the process."]);
}

#[test]
fn a_hang_is_a_shrunk_case() {
    assert_says(&report_of(spin), &["time-limit: the fast function does not end"]);
}

#[test]
#[ignore = "it waits for twenty seconds"]
fn nightly_a_deadlock_is_a_shrunk_case() {
    let report = report_of(|| {
        let (_sender, receiver) = channel();
        receiver.recv().unwrap()
    });
    assert_says(&report, &["time-limit", "deadlock"]);
}

#[test]
#[cfg_attr(windows, ignore = "there the message goes to the test's own output")]
fn a_panic_in_another_thread_is_told_with_its_message() {
    let report =
        report_of(|| thread::scope(|it| it.spawn(|| panic!("in a helper")).join().unwrap()));
    assert_says(&report, &["in a helper"]);
}

/// By a thread that is started once.
fn halve(value: &u32) -> u32 {
    static POOL: LazyLock<Sender<(u32, Sender<u32>)>> = LazyLock::new(|| {
        let (jobs, queue) = channel::<(u32, Sender<u32>)>();
        thread::spawn(|| queue.into_iter().try_for_each(|(value, done)| done.send(value / 2)));
        jobs
    });
    let (done, result) = channel();
    POOL.send((*value, done)).unwrap();
    result.recv().unwrap()
}

#[test]
fn what_a_test_does_before_a_pair_is_done_once_and_decides_its_functions() {
    let folder = tempfile::tempdir().unwrap();
    let log = concat!(env!("CARGO_TARGET_TMPDIR"), "/pair-setups");
    fs::write(log, folder.path().as_os_str().as_encoded_bytes()).unwrap();
    let limit = 1 + (std::process::id() % 200) as u8;
    let fast = |it: &u8| *it < limit || std::process::abort();
    assert_eq!(Pair::new(|_| true, fast).find().unwrap().input, limit);
    assert_eq!(fs::read(log).unwrap(), folder.path().as_os_str().as_encoded_bytes());
}

#[test]
fn a_pool_that_was_started_before_the_pair_works() {
    assert_eq!(halve(&8), 4);
    assert!(Pair::new(|it| it >> 1, halve).cases(500).find().is_none());
    assert_eq!(Pair::new(|it: &u32| it.div_ceil(2), halve).find().unwrap().input, 1);
}

#[test]
#[cfg_attr(windows, ignore = "there no test is run a second time")]
fn a_process_that_the_test_has_started_does_not_hide_a_crash() {
    // The helper of the second run inherits the worker's socket, and lasts until this test is over.
    let marker = concat!(env!("CARGO_TARGET_TMPDIR"), "/pair-helper-is-wanted");
    fs::write(marker, "").unwrap();
    let script = r#"while [ -e "$0" ]; do sleep 0.2; done"#;
    let mut helper = std::process::Command::new("sh").args(["-c", script, marker]).spawn().unwrap();
    assert_eq!(halve(&8), 4);
    let found =
        Pair::new(|_| true, |it: &bool| halve(&8) == 4 && !it || std::process::abort()).find();
    fs::remove_file(marker).and_then(|()| helper.wait()).unwrap();
    assert!(found.unwrap().input);
}

#[test]
fn a_lock_that_one_panic_poisons_does_not_make_a_passing_input_the_smallest() {
    static CACHE: Mutex<()> = Mutex::new(());
    let fast = |value: &u8| {
        let _held = CACHE.lock().unwrap();
        assert!(*value < 50);
    };
    let failure = Pair::new(|_| (), fast).find().unwrap();
    // With no new process to shrink it in, the first failure stands.
    if cfg!(windows) {
        assert!(failure.input >= 50, "{failure}");
        assert_says(&failure.to_string(), &["*value < 50", "not shrunk"]);
    } else {
        assert_eq!(failure.input, 50);
    }
}

#[test]
fn a_lock_that_a_crash_leaves_held_does_not_make_a_passing_input_the_smallest() {
    let cache = Mutex::new(());
    let fast =
        |value: &u8| cache.try_lock().is_ok_and(|_held| *value < 50 || std::process::abort());
    let failure = Pair::new(|_| true, fast).find().unwrap();
    assert!(failure.input >= 50, "{failure}");
    assert_says(&failure.to_string(), &["runtime-error", "It aborted."]);
}

#[test]
fn each_pair_of_a_loop_in_no_fixed_order_gets_its_own_verdict() {
    let limits = HashMap::from([("a", 10), ("b", 20), ("c", 30), ("right", u8::MAX)]);
    for (name, limit) in limits {
        let found = Pair::new(|_| true, |it: &u8| *it <= limit || std::process::abort());
        assert_eq!(found.cases(500).find().map(|it| it.input), limit.checked_add(1), "{name}");
    }
}

#[test]
fn the_functions_see_the_thread_locals_of_their_test() {
    thread_local!(static LIMIT: Cell<u8> = const { Cell::new(u8::MAX) });
    LIMIT.set(9);
    assert_eq!(Pair::new(|_| true, |it: &u8| *it <= LIMIT.get()).find().unwrap().input, 10);
}

#[test]
fn an_overflow_in_the_allocator_and_a_bad_access_are_shrunk_cases() {
    fn allocating(depth: usize) -> bool {
        let held = std::hint::black_box(vec![0_u8; 1 + depth % 3000]);
        std::hint::black_box(depth == usize::MAX || allocating(depth + 1)) && held.is_empty()
    }
    assert_says(&report_of(|| allocating(0)), &["It overflowed its stack."]);
    // SAFETY: it is not, but the first page is never mapped, and the read is meant to fault.
    let report = report_of(|| unsafe { std::ptr::without_provenance::<bool>(8).read_volatile() });
    assert_says(&report, &["a bad memory access"]);
}

#[test]
#[ignore = "it waits for ten seconds"]
fn nightly_a_hang_that_prints_and_allocates_is_a_shrunk_case() {
    let report = report_of(|| {
        loop {
            print!("{}", std::hint::black_box(String::with_capacity(100)));
        }
    });
    assert_says(&report, &["time-limit"]);
}

#[test]
fn a_plain_function_that_fails_is_an_error_and_no_find() {
    let error_of = |misdeed: fn() -> bool| {
        panic_of(|| Pair::new(|it: &u8| *it < 7 || misdeed(), |_| true).find())
    };
    let says = ["error: the plain function crashes", "Input 7", "assume"];
    assert_says(&error_of(|| panic!("unready")), &says);
    assert_says(&error_of(|| overflow(0)), &says);
    assert_says(&error_of(spin), &["error: the plain function does not end", "Input 7"]);
}

#[test]
fn what_the_functions_print_does_no_harm() {
    let noisy = |value: &u8| {
        println!("{value}");
        eprintln!("{}", "noise ".repeat(2000));
        *value > 200
    };
    assert_eq!(Pair::new(|_| false, noisy).find().unwrap().input, 201);
}
