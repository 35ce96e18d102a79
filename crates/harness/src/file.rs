//! The bytes of an input: reading them within a limit, and as text.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{EUC_KR, UTF_8};

use crate::error::{Error, Result};

const MAX_BYTES: usize = 64 << 20;
const CHUNK: usize = 1 << 20;

/// The contents of a file or a stream, of at most 64 MiB, with a name for messages.
///
/// ```
/// use gridcheck_harness::InputFile;
/// let error = InputFile::read("zeros", std::io::repeat(b'0')).unwrap_err();
/// assert_eq!(error.to_string(), "zeros is larger than the limit of 64 MiB");
/// ```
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

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The text, or an error if this is a binary file or has another encoding.
    pub fn text(&self) -> Result<Cow<'_, str>> {
        // Each of these gives way to a byte-order mark, which is how UTF-16 is read.
        let decoded = [UTF_8, EUC_KR].iter().map(|it| it.decode(&self.bytes)).find(|it| !it.2);
        let Some((text, ..)) = decoded else {
            let (text, ..) = UTF_8.decode(&self.bytes);
            let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(self.refusal(&text[..at], "this is a binary file or has another encoding"));
        };
        // Old Windows tools end a text file with Ctrl-Z.
        let body = text.strip_suffix('\x1a').unwrap_or(&text);
        match body.bytes().position(|byte| matches!(byte, 0..=8 | 0x0e..=0x1f)) {
            None => Ok(text),
            Some(at) => {
                let byte = body.as_bytes()[at];
                Err(self.refusal(
                    &body[..at],
                    &format!("this is a binary file (it has the byte {byte:#04x})"),
                ))
            }
        }
    }

    /// Fails unless a validator has answered that it has no objection to this file.
    pub(crate) fn demand_no(&self, objection: Result<Option<String>>) -> Result<()> {
        let name = &self.name;
        match objection {
            Ok(None) => Ok(()),
            Ok(Some(why)) => Err(Error::new(format!("{name}: the validator refuses it: {why}"))),
            Err(error) if error.is_interruption() => Err(error),
            Err(error) => Err(Error::new(format!("{name}: {error}"))),
        }
    }

    fn refusal(&self, before: &str, cause: &str) -> Error {
        let (name, line) = (&self.name, 1 + before.matches('\n').count());
        Error::new(format!(
            "{name}, line {line}: {cause}; expected text in UTF-8, CP949, or UTF-16 with a \
             byte-order mark"
        ))
    }
}
