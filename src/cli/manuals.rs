//! Shell completions and the man page, made from the command table.

use std::io;

use clap::CommandFactory;
use clap_mangen::Man;

use crate::service::Args;

pub fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "packmule", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// One page, with a part for each command.
pub fn man_page() -> io::Result<String> {
    let (table, mut page) = (Args::command(), Vec::new());
    let man = Man::new(table.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    man.render_extra_section(&mut page)?;
    let mut page =
        String::from_utf8_lossy(&page).replace(".SH EXTRA", ".SH PATHS") + ".SH COMMANDS\n";
    for command in table.get_subcommands() {
        let (man, mut part) = (
            Man::new(command.clone().disable_help_flag(true)),
            Vec::new(),
        );
        man.render_synopsis_section(&mut part)?;
        man.render_description_section(&mut part)?;
        man.render_options_section(&mut part)?;
        let lines = String::from_utf8_lossy(&part).into_owned();
        let body = lines
            .lines()
            .filter(|line| !line.contains(" .ds Aq"))
            .map(|line| if line.starts_with(".SH") { ".P" } else { line });
        page += &format!(
            ".SS {}\n{}\n",
            command.get_name(),
            crate::text::join(body, "\n")
        );
    }
    Ok(page)
}
