//! The built command, run as a user runs it.

mod beside;
mod class;
mod commands;
mod coverage;
mod described;
mod faults;
mod generators;
mod judges;
mod jury;
mod languages;
mod listening;
mod manual;
mod misbehaviour;
mod packages;
mod page;
mod processes;
mod readme;
mod reasons;
mod released;
mod running;
mod sandbox;
mod saving;
mod shrinking;
mod statements;
mod toolchains;
mod warm;
