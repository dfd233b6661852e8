//! Behaviour, seen from outside: the real binary, the real screen, and properties.

mod arrivals;
mod changes;
mod character;
mod character_screen;
mod character_tables;
mod config;
mod copies;
mod csv_trip;
mod docs;
mod edges;
mod exchange;
mod files;
mod fuzz;
mod games;
mod history;
mod house_display;
mod house_formulas;
mod house_precedence;
mod house_rules;
mod lists;
mod markdown;
mod options;
mod party;
mod plans;
mod plans_at_random;
mod plans_by_hand;
mod plans_with_containers;
mod properties;
#[cfg(unix)]
mod pty;
mod screens;
mod sharing;
mod shell;
mod structure;
mod support;
mod whole_party;
