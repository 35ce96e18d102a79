//! The built command, run as a user runs it.

mod beside;
mod class;
mod commands;
mod coverage;
mod described;
mod differences;
mod doubts;
#[cfg(target_os = "linux")]
mod edited_programs;
mod faults;
mod generators;
mod guidance;
mod judges;
mod jury;
mod keeping;
mod languages;
mod library;
mod locating;
mod manual;
mod misbehaviour;
mod overruns;
mod packages;
mod page;
mod processes;
mod readme;
mod reasons;
mod released;
mod removed_conditions;
mod running;
mod sandbox;
mod saving;
mod shrinking;
mod statements;
mod toolchains;
mod warm;
