//! The user's own editor, run on a file.

use std::env;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, ExitStatus};

use crate::text::split_line;

/// The first of these variables that is not blank names the editor.
const VARIABLES: [&str; 2] = ["VISUAL", "EDITOR"];

/// Editors for a user who has named none. The first that is installed is used.
const USUAL_EDITORS: &[&str] = if cfg!(windows) {
    &["notepad"]
} else {
    &["editor", "nano", "vi"]
};

/// Opens a file in the editor, and waits for it to close. The error is in sentences.
pub fn open(file: &Path) -> Result<(), String> {
    for variable in VARIABLES {
        let line = env::var_os(variable).unwrap_or_default();
        if let Some((program, arguments)) = split_line(&line.to_string_lossy()).split_first() {
            let program = shellexpand::tilde(program);
            let ending = Command::new(&*program).args(arguments).arg(file).status();
            return judge(&program, ending).map_err(|cause| format!("{cause} Check ${variable}."));
        }
    }
    for program in USUAL_EDITORS {
        match Command::new(program).arg(file).status() {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            ending => return judge(program, ending),
        }
    }
    Err("No editor was found. Set $EDITOR to name one.".to_string())
}

fn judge(program: &str, ending: io::Result<ExitStatus>) -> Result<(), String> {
    match ending {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("The editor `{program}` failed, with {status}.")),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(format!(
            "The editor `{program}` was not found. A path with spaces needs quotes."
        )),
        Err(error) => Err(format!(
            "The editor `{program}` cannot be started: {error}."
        )),
    }
}
