//! The command table. It drives the shell, the `:` line and its completion, and the docs.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::command::{Command, Setting, Target};
use crate::plan::Query;

/// A terminal character sheet that keeps encumbrance quicker than a pencil.
///
/// With no command, packmule opens the party on screen.
#[derive(Debug, Parser)]
#[command(name = "packmule", version, after_help = PATHS)]
pub struct Args {
    /// The party's folder
    #[arg(long, global = true, env = "PACKMULE_PARTY", value_name = "DIR", hide_env_values = true, help_heading = ANYWHERE)]
    pub party: Option<PathBuf>,
    /// Overrule a hard limit
    #[arg(long, global = true, help_heading = ANYWHERE)]
    pub force: bool,
    /// Say what would happen, and change nothing
    #[arg(long, global = true, help_heading = ANYWHERE)]
    pub dry_run: bool,
    /// Print JSON
    #[arg(long, global = true, help_heading = ANYWHERE)]
    pub json: bool,
    #[command(subcommand)]
    pub request: Option<Request>,
}

const ANYWHERE: &str = "Anywhere on the line";
const PATHS: &str = "A PATH is a carrier, then containers and an item if need be: Ada, Ada/Backpack, Bess/Saddlebag#2. \
    Letter case does not matter, and a unique prefix is enough.";

#[derive(Clone, Debug, Subcommand)]
pub enum Request {
    /// Make a party in an empty or new folder
    Init {
        /// The rule set
        #[arg(long, value_name = "ID")]
        rules: Option<String>,
        /// Start from the example party
        #[arg(long)]
        example: bool,
        /// The party's name
        #[arg(long)]
        name: Option<String>,
    },
    /// Show the party, or one sheet
    Show { who: Option<Target> },
    #[command(flatten)]
    Change(Command),
    #[command(flatten)]
    Plan(Query),
    /// Show or change the rule set and its options
    Rules {
        #[arg(value_name = "ID | OPTION=VALUE")]
        words: Vec<String>,
        /// Print the rule set's file
        #[arg(long)]
        print: bool,
    },
    /// Explain a carrier's speed, line by line
    Why { who: Target },
    /// Who has it, by name or note
    Find {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// List what can be added
    #[command(alias = "catalog")]
    Catalogue { text: Vec<String> },
    /// Treasure, money and supplies since the ledger was closed, as Markdown
    Ledger {
        /// Then start a new one
        #[arg(long)]
        close: bool,
    },
    /// Take back the last change
    Undo,
    /// Make an undone change again
    Redo,
    /// List the changes, with their game time
    Log {
        /// Only those that mention this
        text: Vec<String>,
    },
    /// Read every file of the party, and say what is wrong
    Check,
}

impl Request {
    /// The change that it asks for, if it is one that can be previewed.
    pub fn command(&self) -> Option<Command> {
        match self {
            Self::Change(command) => Some(command.clone()),
            Self::Rules { words, print: false } if !words.is_empty() => {
                let options = words.iter().filter_map(|word| word.parse::<Setting>().ok()).collect();
                let ids: Vec<&str> =
                    words.iter().map(String::as_str).filter(|word| word.parse::<Setting>().is_err()).collect();
                Some(Command::Rules { id: (!ids.is_empty()).then(|| ids.join(" ")), options })
            }
            _ => None,
        }
    }
}

/// Splits a `:` line into words. A quote counts only at the start of a word or after `=`, so
/// `50' rope` needs none, and backslashes are left for paths.
pub fn split_line(line: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut word: Option<String> = None;
    let mut chars = line.chars();
    while let Some(c) = chars.next() {
        match c {
            c if c.is_whitespace() => words.extend(word.take()),
            '"' | '\'' if word.as_ref().is_none_or(|word| word.ends_with(['=', '/'])) => {
                word.get_or_insert_default().extend(chars.by_ref().take_while(|next| *next != c))
            }
            c => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    words
}

/// A `:` line. The error is clap's help or complaint, as lines.
pub fn parse_line(line: &str) -> Result<Args, clap::Error> {
    Args::try_parse_from(["packmule".to_string()].into_iter().chain(split_line(line)))
}
