//! Several fields as one string of bytes, for a request or a reply.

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
