//! The search that users get by default, which a clock ends. Here the test supplies the clock.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use gridcheck_check::{Code, Plan, Request, Workbench};

use super::*;

const SUM: &str = "a, b = map(int, input().split())\nprint(a + b)\n";

/// Checks a Python source against `SUM`, under a clock that gains so much whenever it is read.
fn check(source: &str, tick: Duration, change: impl FnOnce(&mut Request)) -> Report {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path
    };
    let problem = write("p.problem", "input:\n  a b\nconstraints:\n  1 <= a, b <= 10^9\n");
    let mut request = Request::new(problem, 1);
    request.folder = folder.path().to_owned();
    request.jury.reference = Some(write("sum.py", SUM));
    let readings = AtomicU64::new(0);
    request.search.clock = Arc::new(move || tick * readings.fetch_add(1, Relaxed) as u32);
    request.search.threads = NonZero::<usize>::MIN;
    request.search.shrink_runs = Some(0);
    change(&mut request);
    let plan = Plan::new(request).unwrap();
    let workbench = Workbench::new(&plan, &|_| {}).unwrap();
    workbench.check(&workbench.job(Code::Source(&write("a.py", source)))).unwrap().report
}

#[test]
fn the_search_ends_with_its_time_and_lists_the_lines_that_never_ran() {
    let source = SUM.replace("print", "if a < 0:\n    a = -a\n    b = -b\nprint");
    let report = check(&source, Duration::from_millis(7), |_| {});
    assert_eq!((report.verdict, report.is_out_of_time), (Verdict::Pass, true));
    assert!((150..1000).contains(&report.cases), "{report:?}");
    let last = report.coverage.last().unwrap();
    assert!(last.starts_with("Never run in the") && last.ends_with("lines 3–4."), "{report:?}");
}

#[test]
fn a_late_failure_repeats_with_start_with_where_the_clock_would_not_reach_it() {
    let source = SUM.replace("a + b", "a + b + (a == 424242)");
    let first = check(&source, Duration::from_millis(4), |_| {});
    assert!(first.verdict == Verdict::WrongAnswer && first.start_with > Some(64), "{first:?}");
    let hasty = Duration::from_millis(100);
    assert_eq!(check(&source, hasty, |_| {}).verdict, Verdict::Pass);
    let again = check(&source, hasty, |request| request.search.start_with = first.start_with);
    assert_eq!(again.example.unwrap().input, first.example.unwrap().input);
}
