//! Stands by a fuzzer, which calls the code under test in its own process. When a case fails, hangs
//! or crashes there, the guard has it shrunk and explained in a clean process.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::panic::Location;
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::message::{pack, unpack};
use super::os::Standby;
use super::test_name;
use crate::lock;

type Place = &'static Location<'static>;
/// A place and a turn, with their guard.
type Post = ((Place, usize), Rc<Guard>);

thread_local! {
    static GUARDS: RefCell<Vec<Post>> = RefCell::default();
    static TURNS: RefCell<Turns> = RefCell::default();
}

/// The places that the latest case has been given to, in order.
#[derive(Default)]
struct Turns {
    case: Vec<u8>,
    places: Vec<Place>,
}

impl Turns {
    /// How often this place has had this case already.
    fn of(&mut self, place: Place, case: &[u8]) -> usize {
        /// Each turn costs a process.
        const MAX_CALLS: usize = 32;
        if self.case != case || self.places.len() == MAX_CALLS {
            case.clone_into(&mut self.case);
            self.places.clear();
        }
        self.places.push(place);
        self.places.iter().filter(|&&earlier| earlier == place).count() - 1
    }
}

/// Is given the bytes of the latest cases, newest first, and gives a report if the newest fails again.
pub type Explain<'a> = &'a dyn Fn(&[&[u8]]) -> Option<String>;

/// The bytes of the latest cases, newest first.
#[derive(Default)]
pub(crate) struct Cases(Mutex<VecDeque<Vec<u8>>>);

impl Cases {
    pub(super) fn packed(&self) -> Vec<u8> {
        pack(&Vec::from_iter(lock(&self.0).iter().map(Vec::as_slice)))
    }
}

pub struct Guard {
    remembered: usize,
    cases: Arc<Cases>,
    /// In the fuzzer itself, a case could shrink to one that fails only because of earlier calls. A test
    /// has no standby: that would last as long as the process, and take over the signals of every other test.
    standby: Option<Standby>,
}

impl Guard {
    /// To be called before the code under test, which may keep something of `remembered` cases.
    pub fn start(remembered: usize, explain: Explain) -> Self {
        let cases = Arc::default();
        let serve = |cases: &[u8], _: &dyn Fn()| explain(&unpack(cases)).unwrap_or_default().into();
        let standby =
            if test_name().is_none() { Standby::start(Arc::clone(&cases), &serve) } else { None };
        Self { remembered, cases, standby }
    }

    /// The guard of the caller's place in the source, for a caller that has nowhere to keep one. A
    /// place that is given the same case again is in a loop over functions, each of which needs its own.
    #[track_caller]
    pub fn of_caller(case: &[u8], explain: Explain) -> Rc<Self> {
        let place = Location::caller();
        let turn = TURNS.with_borrow_mut(|turns| turns.of(place, case));
        let known = GUARDS.with_borrow(|all| all.iter().find(|it| it.0 == (place, turn)).cloned());
        known.map(|(_, guard)| guard).unwrap_or_else(|| {
            let guard = Rc::new(Self::start(1, explain));
            GUARDS.with_borrow_mut(|all| all.push(((place, turn), Rc::clone(&guard))));
            guard
        })
    }

    /// Runs the case of these bytes. `run` is given a function to call before the code under
    /// test, with how long that may take.
    pub fn run<T>(&self, bytes: &[u8], run: impl FnOnce(&dyn Fn(Duration)) -> T) -> T {
        let mut cases = lock(&self.cases.0);
        cases.truncate(self.remembered - 1);
        cases.push_front(bytes.to_vec());
        drop(cases);
        let allow = |limit| self.standby.iter().for_each(|standby| standby.allow(limit));
        let result = run(&|limit| allow(Some(limit)));
        allow(None);
        result
    }

    /// The report of the latest case, if it fails again. `here` gives it if there is no standby.
    pub fn explain(&self, here: Explain) -> Option<String> {
        match &self.standby {
            Some(standby) => standby.explain(),
            None => here(&unpack(&self.cases.packed())),
        }
    }
}
