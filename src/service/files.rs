//! The files that `import` reads and `export` writes.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::ValueEnum;

use crate::campaign::Mode;
use crate::exchange::Format;
use crate::refusal::Refusal;
use crate::text::printable;
use crate::{format, store};

fn ending(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// A name for it in messages, and its text. `-` is standard input.
pub fn read_import(path: &Path) -> Result<(String, String), Refusal> {
    let (source, bytes) = match path.file_name().filter(|_| path != Path::new("-")) {
        Some(name) => (
            name.to_string_lossy().into_owned(),
            File::open(path).and_then(|file| store::read_up_to_limit(file, 0)),
        ),
        None if path == Path::new("-") => (
            "standard input".to_string(),
            store::read_up_to_limit(io::stdin(), 0),
        ),
        None => return Err(format!("{} is a folder. Name a file.", path.display()).into()),
    };
    if ["xlsx", "xls", "ods", "numbers"].contains(&ending(path).as_str()) {
        return Err(format!(
            "{source} is a workbook. Save the sheet as CSV, or copy its cells and paste them into the app."
        )
        .into());
    }
    let bytes = bytes.map_err(|error| format!("{} cannot be read: {error}.", path.display()))?;
    Ok((source.clone(), format::decode(&source, &bytes)?))
}

pub fn export_format(given: Option<Format>, output: Option<&Path>) -> Result<Format, Refusal> {
    let by_name = || Format::from_str(&ending(output?), true).ok();
    given.or_else(by_name).ok_or_else(|| {
        Refusal::new("The file's name does not tell the format. Add --format md, csv or html.")
    })
}

/// A file that is there already is kept, unless the user insists.
pub fn write_export(path: &Path, text: &str, mode: Mode) -> Result<String, Refusal> {
    if mode.dry_run {
        return Ok(format!("Would write {}.", path.display()));
    }
    let file = if mode.force {
        File::create(path)
    } else {
        File::create_new(path)
    };
    match file.and_then(|file| write_text(file, text)) {
        Ok(()) => Ok(format!("Wrote {}.", path.display())),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(format!(
            "{} is there already. Name another file, or add --force.",
            path.display()
        )
        .into()),
        Err(error) => Err(format!("{} cannot be written: {error}.", path.display()).into()),
    }
}

/// A path can name a terminal, which must not be sent control characters.
fn write_text(mut file: File, text: &str) -> io::Result<()> {
    if !file.is_terminal() {
        return file.write_all(text.as_bytes());
    }
    for line in text.lines() {
        writeln!(file, "{}", printable(line))?;
    }
    Ok(())
}
