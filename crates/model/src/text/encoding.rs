//! Where bytes become text.

use std::borrow::Cow;

/// This plus a byte that is not UTF-8 is the private-use character that stands for the byte.
const ESCAPES: u32 = 0x10_fe00;

/// The text of a file that a person saved, in whatever encoding it seems to have. A byte-order mark
/// decides, and is dropped. This never fails, so a binary file gives text with control characters.
#[cfg(feature = "files")]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// A program's output as a string from which [`to_bytes`] gives the same bytes back, so that two
/// such strings are equal only if the outputs are. Ordinary UTF-8 stays as it is.
pub fn from_bytes(bytes: Vec<u8>) -> String {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if !has_escapes(&text) => return text,
        Ok(text) => text.into_bytes(),
        Err(invalid) => invalid.into_bytes(),
    };
    let escape = |byte: &u8| char::from_u32(ESCAPES + u32::from(*byte));
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if escaped_byte(character).is_some() {
                text.extend(character.to_string().as_bytes().iter().filter_map(escape));
            } else {
                text.push(character);
            }
        }
        text.extend(chunk.invalid().iter().filter_map(escape));
    }
    text
}

/// The bytes that [`from_bytes`] made this string of.
pub fn to_bytes(text: &str) -> Cow<'_, [u8]> {
    if !has_escapes(text) {
        return Cow::Borrowed(text.as_bytes());
    }
    let mut bytes = Vec::with_capacity(text.len());
    for character in text.chars() {
        match escaped_byte(character) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    Cow::Owned(bytes)
}

/// The byte that this character stands for in a string of [`from_bytes`], if it stands for one.
pub fn escaped_byte(character: char) -> Option<u8> {
    let offset = u32::from(character).checked_sub(ESCAPES)?;
    u8::try_from(offset).ok().filter(|byte| !byte.is_ascii())
}

fn has_escapes(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(|character| escaped_byte(character).is_some())
}
