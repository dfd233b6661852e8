use std::process::ExitCode;

use packmule::{cli, tui};

fn main() -> ExitCode {
    cli::main(&cli::AppHooks {
        open: tui::run,
        config_problem: || tui::Config::load().problem,
    })
}
