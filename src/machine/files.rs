//! The files that `import` reads and `export` writes.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::ValueEnum;

use crate::command::Mode;
use crate::exchange::{Format, ImportFile};
use crate::refusal::{Cause, Refusal};
use crate::store;
use crate::text::printable;

fn ending(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Reads a file to import. The path `-` means standard input.
pub fn read_import(path: &Path) -> Result<ImportFile, Refusal> {
    let source = source_name(path)?;
    let bytes = if path == Path::new("-") {
        store::read_up_to_limit(io::stdin(), 0)
    } else {
        File::open(path).and_then(|file| store::read_up_to_limit(file, 0))
    };
    let bytes = bytes.map_err(|error| {
        Refusal::because(
            Cause::Unreadable,
            format!("{} cannot be read: {error}.", path.display()),
        )
    })?;
    ImportFile::from_bytes(&source, &bytes)
}

fn source_name(path: &Path) -> Result<String, Refusal> {
    if path == Path::new("-") {
        return Ok("standard input".to_string());
    }
    let Some(name) = path.file_name() else {
        return Err(format!("{} is a folder. Name a file.", path.display()).into());
    };
    Ok(name.to_string_lossy().into_owned())
}

pub fn export_format(given: Option<Format>, output: Option<&Path>) -> Result<Format, Refusal> {
    if let Some(format) = given {
        return Ok(format);
    }
    let Some(output) = output else {
        return Ok(Format::Md);
    };
    Format::from_str(&ending(output), true).map_err(|_| {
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
        Err(error) => Err(Refusal::because(
            Cause::NotSaved,
            format!("{} cannot be written: {error}.", path.display()),
        )),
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
