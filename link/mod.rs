//! Has the linker put the functions of ordinary play side by side.
//!
//! Linux maps a program in runs of 64 KB or more. Left scattered, the fifth of the code that a
//! start uses brings in nearly all the rest, so every new feature would cost memory though nobody
//! used it.
//!
//! `usual.txt` names those functions, and `benches/terminal/layout.rs` remakes it. A name that has
//! gone matches nothing, so a stale list costs some memory and nothing else.

use std::path::Path;
use std::{env, fs, io};

const USUAL: &str = include_str!("usual.txt");

pub fn lay_out(out: &Path) -> io::Result<()> {
    if !is_wanted() {
        return Ok(());
    }
    let mut sections = String::new();
    for function in USUAL.lines() {
        sections += &format!(".text.{function}* .text.unlikely.{function}*\n");
    }
    let script = out.join("usual.ld");
    fs::write(
        &script,
        format!("SECTIONS {{ .text.usual : {{ *({sections}) }} }} INSERT BEFORE .text;\n"),
    )?;
    println!("cargo::rustc-link-arg-bins=-T{}", script.display());
    Ok(())
}

/// Rust's usual linkers on Linux read such a script. One that the user has chosen may not.
fn is_wanted() -> bool {
    let setting = |name: &str| env::var(name).unwrap_or_default();
    let flags = setting("CARGO_ENCODED_RUSTFLAGS");
    setting("PROFILE") == "release"
        && setting("TARGET").ends_with("-linux-gnu")
        && setting("RUSTC_LINKER").is_empty()
        && !flags.contains("link")
}
