//! Behaviour, seen from outside: the real binary, the real screen, and properties.

mod docs;
mod edges;
mod exchange;
mod files;
mod fuzz;
mod games;
mod house_rules;
mod lists;
mod options;
mod party;
mod plans;
mod properties;
#[cfg(unix)]
mod pty;
mod screens;
mod sharing;
mod shell;
mod support;
