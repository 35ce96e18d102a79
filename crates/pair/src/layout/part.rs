//! An input as the values of its fields, which is how it is generated and edited.

use arbitrary::Unstructured;

use super::{END, FieldId, Form, Kind, Layout, Number, RAW, Read};

/// The value of the part that follows the characters of a string.
pub(crate) const END_OF_TEXT: i128 = -1;

#[derive(Clone, Copy)]
pub(crate) struct Part {
    /// The parts from one up to another of the same field can be left out, or repeated.
    pub(crate) field: FieldId,
    pub(crate) role: Role,
    pub(crate) value: i128,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Number(Number),
    /// A character of a string, or its end.
    Text,
    /// The value is its byte.
    Choice {
        padding: usize,
    },
}

impl Part {
    pub(crate) fn raw(byte: u8) -> Self {
        Self { field: RAW, role: Role::Number(Number::OPAQUE), value: byte.into() }
    }

    /// Unless it is a choice or the end of a string.
    pub(crate) fn number(&self) -> Option<Number> {
        match self.role {
            Role::Number(number) => Some(number),
            Role::Text if self.value != END_OF_TEXT => Some(Number::CHAR),
            Role::Text | Role::Choice { .. } => None,
        }
    }

    pub(crate) fn is_end_of_text(&self) -> bool {
        self.role == Role::Text && self.value == END_OF_TEXT
    }

    pub(crate) fn is_integer(&self) -> bool {
        matches!(self.role, Role::Number(Number { form: Form::Integer | Form::Opaque, .. }))
    }
}

/// The bytes of which the user's `Arbitrary` makes these parts.
pub(crate) fn encode(parts: &[Part]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut texts = Vec::new();
    let mut text_start = 0;
    for part in parts {
        match part.role {
            Role::Number(ref number) => number.write(part.value, &mut bytes),
            Role::Choice { padding } => {
                bytes.extend_from_slice(&[0; 3][..padding]);
                bytes.push(part.value as u8);
            }
            Role::Text if part.value == END_OF_TEXT => texts.push(text_start..bytes.len()),
            Role::Text => {
                let character = char::from_u32(part.value as u32).unwrap_or_default();
                bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
                continue;
            }
        }
        text_start = bytes.len();
    }
    for text in texts.into_iter().rev() {
        push_length(text.len(), bytes.len() - text.start, &mut bytes);
    }
    bytes
}

/// `arbitrary` takes a string's length from the end of the bytes. It sets aside one, two or four by
/// how many are left, and reads as many of those as that number needs.
fn push_length(length: usize, left: usize, bytes: &mut Vec<u8>) {
    let (set_aside, read) = match left {
        ..=0xff => (1, 1),
        0x100..=0xffff => (2, 2),
        0x1_0000..=0xff_ffff => (4, 3),
        _ => (4, 4),
    };
    bytes.extend_from_slice(&(length as u32).to_be_bytes()[4 - read..]);
    bytes.resize(bytes.len() + set_aside - read, 0);
}

impl Layout {
    /// The parts of any bytes. Encoding them gives the same input, as far as the layout is right.
    pub(crate) fn parse(&mut self, read: Read, bytes: &[u8]) -> Vec<Part> {
        /// Bytes that have run out read as zeros, with which a wrong layout might never end.
        const MAX_EMPTY_PARTS: usize = 2000;
        let mut rest = Unstructured::new(bytes);
        let mut parts = Vec::new();
        let mut field = self.root(read);
        while field != END && field != RAW && parts.len() < bytes.len() + MAX_EMPTY_PARTS {
            let mut taken = [0; 16];
            let mut option = Some(0);
            let (role, value) = match &self.fields[field].kind {
                Kind::Number(number) => {
                    let _ = rest.fill_buffer(&mut taken[..number.width]);
                    (Role::Number(*number), number.value(taken))
                }
                Kind::Choice(choice) => {
                    let _ = rest.fill_buffer(&mut taken[..=choice.padding]);
                    option = choice.option(taken[choice.padding]);
                    (Role::Choice { padding: choice.padding }, taken[choice.padding].into())
                }
                Kind::Text | Kind::Last => {
                    let text: &str = rest.arbitrary().unwrap_or_default();
                    let part = |it: char| Part { field, role: Role::Text, value: it as i128 };
                    parts.extend(text.chars().map(part));
                    (Role::Text, END_OF_TEXT)
                }
            };
            parts.push(Part { field, role, value });
            field = option.map_or(RAW, |option| self.next(read, field, option));
        }
        // Where the layout is wrong, its end may come too soon.
        parts.extend(rest.take_rest().iter().copied().map(Part::raw));
        parts
    }
}
