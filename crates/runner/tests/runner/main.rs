//! Real programs, built and run by real toolchains.

mod bytes;
mod c_family;
mod class;
mod confinement;
mod encodings;
mod folder;
mod modes;
mod precompiled;
mod python;
mod signals;
mod ulimits;
