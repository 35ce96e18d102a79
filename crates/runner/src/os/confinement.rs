//! For a system that cannot confine a program.

use std::io;

use crate::confinement::Rights;

pub(crate) enum Confinement {}

impl Confinement {
    pub(crate) fn new(_rights: &Rights) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(crate) fn within<T>(&self, _spawn: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        match *self {}
    }
}
