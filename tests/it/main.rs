//! Behaviour, seen from outside: the real binary, the real screen, and properties.

mod docs;
mod edges;
mod house_rules;
mod lists;
mod options;
mod party;
mod properties;
#[cfg(unix)]
mod pty;
mod screens;
mod shell;
mod support;
