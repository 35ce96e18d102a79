//! Real programs, built and run by real toolchains.

#![cfg_attr(windows, allow(dead_code, unused_imports, reason = "some tests are only for Unix"))]

mod bytes;
mod c_family;
mod class;
mod encodings;
mod folder;
mod modes;
mod portable;
mod python;

// Windows has none of these.
#[cfg(unix)]
mod confinement;
#[cfg(unix)]
mod precompiled;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod ulimits;
