//! Exact arithmetic, and the ways in which it can have no result.

use crate::interval::{floor_div, floor_rem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoValue {
    /// The expression needs a value that has not been read or built yet.
    Unknown,
    /// The expression names something that does not occur here, so its rule does not apply.
    Absent,
    /// The input is illegal, for this reason.
    Illegal(&'static str),
}

/// Both values. If either is absent, that outranks an error in the other.
pub(crate) fn pair<T>(
    left: Result<T, NoValue>,
    right: Result<T, NoValue>,
) -> Result<(T, T), NoValue> {
    match (left, right) {
        (Ok(left), Ok(right)) => Ok((left, right)),
        (_, Err(NoValue::Absent)) => Err(NoValue::Absent),
        (Err(reason), _) | (_, Err(reason)) => Err(reason),
    }
}

impl Operator {
    pub(crate) fn apply(self, left: i128, right: i128) -> Result<i128, NoValue> {
        let result = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide | Self::Remainder if right == 0 => {
                return Err(NoValue::Illegal("divides by zero"));
            }
            Self::Divide => Some(floor_div(left, right)),
            Self::Remainder => Some(floor_rem(left, right)),
            Self::Power if right < 0 => return Err(NoValue::Illegal("has a negative exponent")),
            // Past 128 only the exponent's parity can matter.
            Self::Power => left.checked_pow(right.min(128 + right % 2) as u32),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        };
        result.filter(|&value| value != i128::MIN).ok_or(NoValue::Illegal("goes beyond 128 bits"))
    }
}
