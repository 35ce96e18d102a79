//! The order in which a domain's passes are tried, for the shrinker and for proptest.

use gridcheck_model::Listing;

use crate::domain::{Domain, Input};

/// A step that helps this often in a row is too timid, such as one that takes 1 from a huge number.
/// Its pass is left, so that the next round starts it again with the bold ones.
const MAX_STREAK: u32 = 64;

/// A place in the passes. They are gone through again and again, until a whole round finds nothing.
#[derive(Default)]
pub struct Descent {
    pass: usize,
    place: usize,
    has_improved: bool,
    /// How often in a row the step at this place has been chosen.
    streak: u32,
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
                    if self.streak < MAX_STREAK
                        && let Some(skipped) = choose(steps.starting_at(self.place))?
                    {
                        self.streak = if skipped == 0 { self.streak + 1 } else { 0 };
                        self.place += skipped;
                        return Ok(true);
                    }
                    self.pass += 1;
                    self.place = 0;
                    self.streak = 0;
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
