//! The command table in words: the commands by job, and what is wrong with a line.

use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::args::{command_table, with_arguments};
use crate::command::job;
use crate::text::{capitalised, join, listed, nearest, split_line, wrap};

/// Each job's heading, with its commands.
pub fn commands_by_job() -> Vec<(&'static str, Vec<&'static clap::Command>)> {
    let of_job = |&(job, heading): &(usize, &'static str)| {
        let all = command_table().get_subcommands();
        let own = all.filter(|command| command.get_display_order() == job);
        (heading, own.collect())
    };
    job::HEADINGS.iter().map(of_job).collect()
}

pub fn about(command: &clap::Command) -> String {
    let about = command.get_about();
    about.map(ToString::to_string).unwrap_or_default()
}

/// The table, with its own help listing the commands by job.
pub fn with_grouped_help() -> clap::Command {
    const COLUMNS: usize = 80;
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (heading, commands) in commands_by_job() {
        template += &format!("\n{heading}:\n");
        for command in commands {
            let line = format!("  {:<11}  {}", command.get_name(), about(command));
            template += &(wrap(&line, COLUMNS).join("\n") + "\n");
        }
    }
    template +=
        "\n`packmule help COMMAND` says more.\n\nAnywhere on the line:\n{options}{after-help}";
    command_table().clone().help_template(template)
}

/// The command's name and its arguments, without the flags.
pub fn usage(command: &clap::Command) -> String {
    let command = with_arguments(command);
    let arguments = command
        .get_positionals()
        .filter(|argument| !argument.is_hide_set());
    format!("{} {}", command.get_name(), join(arguments, " "))
}

/// Words a parse error in one line, or returns `None` if it is only the help that was asked for.
pub fn mistake_in(line: &str, error: &clap::Error) -> Option<String> {
    if !error.use_stderr() {
        return None;
    }
    let table = command_table();
    if let Some(ContextValue::String(name)) = error.get(ContextKind::InvalidSubcommand) {
        let names = table.get_subcommands().map(clap::Command::get_name);
        let way_out = match nearest(name, names) {
            Some(meant) => format!("Did you mean `{meant}`?"),
            None => "`help` lists them.".to_string(),
        };
        return Some(format!("There is no command `{name}`. {way_out}"));
    }
    let words = split_line(line);
    if error.kind() == ErrorKind::MissingRequiredArgument
        && let Some(ContextValue::Strings(missing)) = error.get(ContextKind::InvalidArg)
        && let Some(command) = words.iter().find_map(|word| table.find_subcommand(word))
    {
        let missing = listed(missing, "and");
        return Some(format!("That lacks {missing}: {}", usage(command).trim()));
    }
    // The first paragraph has the cause, and any values to choose from.
    let whole = error.to_string();
    let cause = join(
        whole
            .lines()
            .take_while(|line| !line.is_empty())
            .map(str::trim),
        " ",
    );
    let cause = cause.trim_start_matches("error: ").trim_end_matches('.');
    let is_a_stray_word = error.kind() == ErrorKind::UnknownArgument && !cause.contains("'-");
    let way_out = if is_a_stray_word {
        " Put a name with spaces in quotes."
    } else {
        ""
    };
    Some(format!("{}.{way_out}", capitalised(cause)))
}
