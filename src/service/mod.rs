//! What both front ends stand on: the command table, and a request carried out on an open party.
//!
//! The shell's arguments and the app's `:` line are one language, so its flags are named here and
//! nowhere below.

mod answer;
mod args;
mod dispatch;
mod licences;
pub mod notes;
mod queries;
pub mod usage;

pub use answer::Answer;
pub use args::{Args, Request, command_table, parse_line, with_arguments};
pub use dispatch::{answer, close_ledger, export, import, planned_change, view_for};
pub use licences::licences;
pub use queries::{built_in_rule_file, check, games, parties};

use crate::refusal::{Refusal, Remedy};

/// A refusal's cause, and its way out on a command line.
pub fn with_way_out(refusal: &Refusal) -> String {
    let way_out = match &refusal.remedy {
        None => return refusal.to_string(),
        Some(Remedy::Overrule) => "Add --force to overrule.",
        Some(Remedy::RemoveContents) => "Move it first, or add --with-contents.",
        Some(Remedy::DropPacks) => "Or add --packs to drop the packs.",
        Some(Remedy::NamePrice { example }) => {
            &format!("Name a price, as in `--for \"{example}\"`.")
        }
        Some(Remedy::GiveMiles) => "Give your own with --miles.",
        Some(Remedy::NameTeam) => "Give a number and a kind with --team.",
        Some(Remedy::Bank) => "Add --bank to leave the shares in the stash.",
        Some(Remedy::NamePayer) => "Name who pays with --from.",
        Some(Remedy::NameRecipient) => "Name who here gets the gear with --to.",
        Some(Remedy::Update) => {
            "Add --update to replace them with this copy, or --to to add its gear to someone."
        }
        Some(Remedy::NameFolder) => "Name another folder with --party.",
        Some(Remedy::MakeParty) => {
            "Make one with `packmule init`, or name another folder with --party."
        }
    };
    format!("{refusal} {way_out}")
}
