//! The bytes of an input: reading them within a limit, and as text.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use gridcheck_model::text::encoding::decode;

use crate::error::{Error, Result};

const MAX_BYTES: usize = 64 << 20;
const CHUNK: usize = 1 << 20;

/// The contents of a file or a stream, of at most 64 MiB, with a name for messages.
#[derive(Debug)]
pub struct InputFile {
    name: String,
    bytes: Vec<u8>,
}

impl InputFile {
    /// Reads a file.
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|cause| Error::io("read", path, cause))?;
        Self::read(&path.to_string_lossy(), file)
    }

    /// Reads a stream to its end, or to the limit.
    pub fn read(name: &str, mut stream: impl Read) -> Result<Self> {
        let failed = |cause: &dyn std::fmt::Display| Error::io("read", Path::new(name), cause);
        let mut bytes = Vec::new();
        // Growing by doubling could reserve twice the limit.
        while bytes.len() <= MAX_BYTES {
            let room = bytes.len().clamp(4096, CHUNK);
            bytes.try_reserve_exact(room).map_err(|cause| failed(&cause))?;
            let read = stream.by_ref().take(room as u64).read_to_end(&mut bytes);
            if read.map_err(|cause| failed(&cause))? < room {
                break;
            }
        }
        if bytes.len() > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            return Err(Error::new(format!("{name} is larger than the limit of {limit} MiB")));
        }
        Ok(Self { name: name.to_owned(), bytes })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The text, in whatever encoding it was saved, or an error if this is a binary file.
    pub fn text(&self) -> Result<Cow<'_, str>> {
        let text = decode(&self.bytes);
        // Old Windows tools end a text file with Ctrl-Z.
        let body = text.strip_suffix('\x1a').unwrap_or(&text);
        let is_binary =
            |it| matches!(it, '\0'..='\x08' | '\x0e'..='\x1f' | char::REPLACEMENT_CHARACTER);
        let Some(at) = body.find(is_binary) else { return Ok(text) };
        let line = 1 + body[..at].matches('\n').count();
        Err(Error::new(format!(
            "{}, line {line}: this is a binary file, or damaged text",
            self.name
        )))
    }

    /// Fails unless a validator has answered that it has no objection to this file.
    pub fn demand_no(&self, objection: Result<Option<String>>) -> Result<()> {
        let name = &self.name;
        match objection {
            Ok(None) => Ok(()),
            Ok(Some(why)) => Err(Error::new(format!("{name}: the validator refuses it: {why}"))),
            Err(error) if error.is_interruption() => Err(error),
            Err(error) => Err(Error::new(format!("{name}: {error}"))),
        }
    }
}
