//! Shell completions and the man page, made from the command table.

use std::io;

use clap_mangen::Man;

use crate::refusal::Refusal;
use crate::service::command_table;

pub fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command_table().clone(), "packmule", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// One page, with a part for each command.
pub fn man_page() -> Result<String, Refusal> {
    let mut page = opening().map_err(not_made)?;
    page += ".SH COMMANDS\n";
    for command in command_table().get_subcommands() {
        page += &part_for(command).map_err(not_made)?;
    }
    Ok(page)
}

fn not_made(error: io::Error) -> Refusal {
    Refusal::new(format!("The man page could not be made: {error}."))
}

fn opening() -> io::Result<String> {
    let man = Man::new(command_table().clone());
    let mut roff = Vec::new();
    man.render_title(&mut roff)?;
    man.render_name_section(&mut roff)?;
    man.render_synopsis_section(&mut roff)?;
    man.render_description_section(&mut roff)?;
    man.render_options_section(&mut roff)?;
    man.render_extra_section(&mut roff)?;
    Ok(String::from_utf8_lossy(&roff).replace(".SH EXTRA", ".SH PATHS"))
}

/// The library makes a page for a command. Here its sections become paragraphs of one subsection.
fn part_for(command: &clap::Command) -> io::Result<String> {
    let man = Man::new(command.clone().disable_help_flag(true));
    let mut roff = Vec::new();
    man.render_synopsis_section(&mut roff)?;
    man.render_description_section(&mut roff)?;
    man.render_options_section(&mut roff)?;

    let mut part = format!(".SS {}\n", command.get_name());
    for line in String::from_utf8_lossy(&roff).lines() {
        // The page's preamble has defined the apostrophe already.
        if !line.contains(" .ds Aq") {
            part += if line.starts_with(".SH") { ".P" } else { line };
            part.push('\n');
        }
    }
    Ok(part)
}
