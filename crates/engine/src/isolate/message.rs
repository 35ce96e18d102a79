//! Requests and replies, each of which is several fields as one string of bytes.

use crate::program::Run;

/// Gives the reply to a request, in isolation.
pub(super) type Serve<'a> = &'a dyn Fn(&[u8], Milestone) -> Vec<u8>;
/// Tells the asker that a part of the work is done, so that a death is laid to the right part.
pub type Milestone<'a> = &'a dyn Fn();

pub enum Reply {
    Answered(Vec<u8>),
    Died { run: Run, milestones: usize },
}

/// Each field follows its length.
pub fn pack(fields: &[&[u8]]) -> Vec<u8> {
    let mut message = Vec::new();
    for field in fields {
        message.extend_from_slice(&field.len().to_le_bytes());
        message.extend_from_slice(field);
    }
    message
}

/// The fields that [`pack`] was given.
pub fn unpack(mut message: &[u8]) -> Vec<&[u8]> {
    let mut fields = Vec::new();
    while let Some((length, rest)) = message.split_first_chunk()
        && let Some((field, rest)) = rest.split_at_checked(usize::from_le_bytes(*length))
    {
        fields.push(field);
        message = rest;
    }
    fields
}
