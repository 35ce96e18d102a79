//! The built command, run as a user runs it.

#![cfg_attr(windows, allow(dead_code, unused_imports, reason = "some tests are only for Unix"))]

mod advice;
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
mod finding;
mod generators;
mod guidance;
mod itself;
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
mod portable;
mod processes;
mod readme;
mod reasons;
mod released;
mod removed_conditions;
mod retesting;
mod running;
mod samples;
mod sandbox;
mod saving;
mod scaffolds;
mod shrinking;
mod slowness;
mod statements;
mod toolchains;
mod warm;
mod watching;
