//! The order in which a domain's passes are tried, for the shrinker and for proptest.

use gridcheck_model::Listing;

use crate::domain::{Domain, Input};

/// A place in the passes. They are gone through again and again, until a whole round finds nothing.
#[derive(Default)]
pub struct Descent {
    pass: usize,
    place: usize,
    has_improved: bool,
}

impl Descent {
    /// Shows `choose` the remaining steps of each pass, until it gives the place of one. Says whether
    /// it did. The next call goes on from that place, because the steps before it have just failed
    /// on a nearly equal input.
    pub fn advance<E>(
        &mut self,
        domain: &dyn Domain,
        input: &Input,
        mut choose: impl FnMut(Listing<Option<Input>>) -> Result<Option<usize>, E>,
    ) -> Result<bool, E> {
        loop {
            match domain.pass(self.pass, input) {
                Some(steps) => {
                    if let Some(skipped) = choose(steps.starting_at(self.place))? {
                        self.place += skipped;
                        return Ok(true);
                    }
                    self.pass += 1;
                    self.place = 0;
                }
                None if self.has_improved => *self = Self::default(),
                None => return Ok(false),
            }
        }
    }

    /// Notes that the chosen step still fails, which earns the passes another round.
    pub fn note_improvement(&mut self) {
        self.has_improved = true;
    }
}
