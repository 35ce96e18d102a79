//! The signals that ask for the work to stop.

use gridcheck_runner::{Error, Mode, Runner, Supervisor};
use signal_hook::consts::{SIGHUP, SIGTERM};
use signal_hook::low_level::raise;

use crate::folder::{is_run_after, options};

#[test]
fn a_hang_up_that_nohup_ignores_interrupts_nothing() {
    if !is_run_after("trap '' HUP") {
        return;
    }
    let _supervisor = Supervisor::start().unwrap();
    let runner = Runner::of_command(&["true".into()], &options()).unwrap();
    raise(SIGHUP).unwrap();
    assert!(!Supervisor::is_interrupted());
    raise(SIGTERM).unwrap();
    assert!(matches!(runner.run(b"", Mode::Usual), Err(Error::Interrupted)));
}
