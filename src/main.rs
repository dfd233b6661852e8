use std::process::ExitCode;

use packmule::{cli, parallel, tui};

fn main() -> ExitCode {
    parallel::start();
    cli::main(&cli::AppHooks {
        open: tui::run,
        config_problem: || tui::Config::load().problem,
    })
}
