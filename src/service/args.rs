//! The command table. It drives the shell, the `:` line and its completion, and the docs.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::LazyLock;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::command::{Command, Mode, Query, job};
use crate::exchange::Format;
use crate::parse::{Setting, Target};
use crate::text::split_line;

/// Characters, gear, travel and treasure for tabletop games, quicker than a pencil. With no
/// command, it opens the party on screen.
#[derive(Debug, Default, Parser)]
#[command(name = "packmule", version, after_help = PATHS)]
pub struct Args {
    /// The party's folder or name, or a player's link; PACKMULE_PARTY does the same
    #[arg(long, global = true, value_name = "DIR | NAME | LINK", help_heading = ANYWHERE)]
    pub party: Option<PathBuf>,
    /// Overrule a hard limit
    #[arg(long, global = true, help_heading = ANYWHERE)]
    pub force: bool,
    /// Say what would happen, and change nothing
    #[arg(long, global = true, help_heading = ANYWHERE)]
    pub dry_run: bool,
    /// Show secrets
    #[arg(long, global = true, help_heading = ANYWHERE)]
    pub gm: bool,
    /// Print JSON
    #[arg(long, global = true, help_heading = ANYWHERE)]
    pub json: bool,
    #[command(subcommand)]
    pub request: Option<Request>,
}

impl Args {
    pub fn mode(&self) -> Mode {
        Mode {
            force: self.force,
            dry_run: self.dry_run,
        }
    }
}

const ANYWHERE: &str = "Anywhere on the line";
const PATHS: &str = "A PATH is a carrier, then containers and an item if need be: Ada, Ada/Box, \
    Ada/Box#2/Key. Letter case does not matter, and a unique prefix is enough. \
    `add`, `buy`, `pay`, `set`, `damage` and `heal` take several carriers too: Tom,Dick.";

#[derive(Clone, Debug, Subcommand)]
#[command(defer = true)]
pub enum Request {
    /// Make a party in an empty or new folder
    #[command(display_order = job::PARTY)]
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
        /// Keep it in your data folder, under its name
        #[arg(long, requires = "name")]
        keep: bool,
    },
    /// List your parties, the one opened last first
    #[command(display_order = job::PARTY)]
    Parties,
    /// Show the party, or one sheet
    #[command(display_order = job::LOOKING)]
    Show { who: Option<Target> },
    #[command(flatten)]
    Change(Command),
    #[command(flatten)]
    Plan(Query),
    /// Show or change the rule set and its options
    #[command(display_order = job::PARTY)]
    Rules {
        #[arg(value_name = "ID | OPTION=VALUE")]
        words: Vec<String>,
        /// Print the rule set's file
        #[arg(long)]
        print: bool,
    },
    /// Explain someone's speed, a number on their sheet, or an attack
    #[command(display_order = job::LOOKING)]
    Why { who: Target, figure: Vec<String> },
    /// Write a line in the journal; or, given only a PATH, read that note in full
    #[command(display_order = job::PARTY)]
    Note {
        #[arg(required = true, value_name = "TEXT | PATH")]
        words: Vec<String>,
        /// Change the note of PATH in $VISUAL or $EDITOR
        #[arg(long)]
        edit: bool,
    },
    /// Read the party's journal
    #[command(display_order = job::PARTY)]
    Journal {
        /// Only the lines that mention this
        text: Vec<String>,
    },
    /// Who has it, by name or note
    #[command(display_order = job::LOOKING)]
    Find {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// List what can be added
    #[command(alias = "catalog")]
    #[command(display_order = job::LOOKING)]
    Catalogue { text: Vec<String> },
    /// Treasure, money and supplies since the ledger was closed, as Markdown
    #[command(display_order = job::MONEY)]
    Ledger {
        /// Then start a new one
        #[arg(long)]
        close: bool,
    },
    /// Bring in notes, a spreadsheet, or a character from another tool or party
    #[command(display_order = job::FILES)]
    Import {
        /// `-` is standard input
        file: PathBuf,
        /// Who or what gets the gear
        #[arg(long, value_name = "PATH")]
        to: Option<Target>,
        /// It is a newer copy of someone here, and replaces them
        #[arg(long)]
        update: bool,
        /// Take in the lines that only may be gear too
        #[arg(long)]
        unsure: bool,
    },
    /// Print the party or one sheet as Markdown, CSV or HTML
    #[command(display_order = job::FILES)]
    Export {
        who: Option<Target>,
        /// `md`, which is the default, `csv` or `html`
        #[arg(long, value_enum, hide_possible_values = true)]
        format: Option<Format>,
        /// Write to this new file, in the format that its name ends in
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Open the party to the players' own terminals and phones, until stopped
    #[command(display_order = job::TABLE)]
    Host {
        /// Where to listen; port 0 takes any
        #[arg(long, value_name = "ADDRESS:PORT")]
        listen: Option<SocketAddr>,
    },
    /// Give a player the link to their characters, and its QR code
    #[command(display_order = job::TABLE)]
    Invite {
        #[arg(value_name = "WHO[,WHO]")]
        who: Target,
        /// End their link at once
        #[arg(long)]
        revoke: bool,
        /// Where they reach the host, if that is through a proxy or a tunnel
        #[arg(long, conflicts_with = "revoke")]
        url: Option<String>,
    },
    /// Take back the last change
    #[command(display_order = job::PARTY)]
    Undo,
    /// Make an undone change again
    #[command(display_order = job::PARTY)]
    Redo,
    /// List the changes, with their game time
    #[command(display_order = job::PARTY)]
    Log {
        /// Only those that mention this
        text: Vec<String>,
    },
    /// Read every file of the party, and say what is wrong
    #[command(display_order = job::FILES)]
    Check,
    /// Print the completion script for bash, zsh, fish, elvish or powershell
    #[command(display_order = job::FILES)]
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    #[command(display_order = job::FILES)]
    Man,
    /// Print every notice and licence
    #[command(alias = "licenses")]
    #[command(display_order = job::FILES)]
    Licences,
}

impl Request {
    pub fn reads_standard_input(&self) -> bool {
        matches!(self, Self::Import { file, .. } if file.as_os_str() == "-")
    }

    /// What it names, if it only reads.
    pub fn targets(&self) -> Vec<Target> {
        match self {
            Self::Show { who } | Self::Export { who, .. } | Self::Import { to: who, .. } => {
                who.iter().cloned().collect()
            }
            Self::Why { who, .. } => vec![who.clone()],
            Self::Note { words, .. } => vec![Target::Path(words.join(" "))],
            Self::Plan(query) => query.targets(),
            _ => Vec::new(),
        }
    }

    /// The change that it asks for, if it is one that can be previewed.
    pub fn command(&self) -> Option<Command> {
        match self {
            Self::Change(command) => Some(command.clone()),
            Self::Rules {
                words,
                print: false,
            } => rules_command(words),
            _ => None,
        }
    }
}

/// `None` if there are no words, and so nothing to change.
pub fn rules_command(words: &[String]) -> Option<Command> {
    if words.is_empty() {
        return None;
    }
    let mut options = Vec::new();
    let mut name = Vec::new();
    for word in words {
        match word.parse::<Setting>() {
            Ok(option) => options.push(option),
            Err(_) => name.push(word.as_str()),
        }
    }
    let id = if name.is_empty() {
        None
    } else {
        Some(name.join(" "))
    };
    Some(Command::Rules { id, options })
}

/// The commands, with their names and help. Their arguments are deferred, so that a start does not
/// pay for them all: see [`with_arguments`].
pub fn command_table() -> &'static clap::Command {
    static TABLE: LazyLock<clap::Command> = LazyLock::new(Args::command);
    &TABLE
}

/// A command of the table, with its own arguments filled in.
pub fn with_arguments(command: &clap::Command) -> clap::Command {
    let mut command = command.clone().disable_help_flag(true);
    command.build();
    command
}

/// A `:` line. The error is clap's help or complaint, as lines.
pub fn parse_line(line: &str) -> Result<Args, clap::Error> {
    let words = std::iter::once("packmule".to_string()).chain(split_line(line));
    let mut args = Args::try_parse_from(words)?;
    if args.party.is_some() {
        let message = "--party is for the shell. Here a command acts on the party that is open.";
        return Err(clap::Error::raw(ErrorKind::ArgumentConflict, message));
    }
    if let Some(
        Request::Import { file, .. }
        | Request::Export {
            output: Some(file), ..
        },
    ) = &mut args.request
    {
        *file = as_a_shell_reads(&file.to_string_lossy());
    }
    Ok(args)
}

/// With `~` as the home folder, and without the backslashes that a terminal puts in a dragged path.
fn as_a_shell_reads(typed: &str) -> PathBuf {
    let mut path = String::new();
    let mut chars = typed.chars();
    while let Some(c) = chars.next() {
        let is_escape = c == '\\' && !std::path::is_separator(c);
        path.push(if is_escape {
            chars.next().unwrap_or(c)
        } else {
            c
        });
    }
    PathBuf::from(shellexpand::tilde(&path).as_ref())
}
