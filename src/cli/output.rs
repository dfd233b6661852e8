//! Standard output and standard error. Users' text reaches a terminal only as text.

use std::io::{self, IsTerminal, Write};

use crossterm::style::{Color, Stylize};

use crate::report::json;
use crate::service::Answer;
use crate::text::printable;

#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    People,
    Scripts,
}

pub fn print(answer: &Answer, audience: Audience) -> io::Result<()> {
    if let Some(warning) = answer.warning {
        complain(warning);
    }
    if answer.failed {
        complain(&as_text(&answer.lines));
    }
    let text = match &answer.verbatim {
        _ if audience == Audience::Scripts => json::to_text(&answer.json) + "\n",
        _ if answer.failed => return Ok(()),
        Some(verbatim) if !io::stdout().is_terminal() => verbatim.clone(),
        _ => black_on_white(&answer.qr_code) + &as_text(&answer.lines),
    };
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

pub fn complain(text: &str) {
    for line in text.lines() {
        // There is nowhere left to report a failure to write to standard error.
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}

fn as_text(lines: &[String]) -> String {
    let mut text = String::new();
    for line in lines {
        text += &printable(line);
        text.push('\n');
    }
    text
}

/// A QR code does not scan in a dark terminal's own colours. A file or a pipe gets no colours.
fn black_on_white(rows: &[String]) -> String {
    let is_terminal = io::stdout().is_terminal();
    let each = rows.iter().map(|row| match is_terminal {
        true => format!(
            "{}\n",
            row.as_str()
                .with(Color::AnsiValue(16))
                .on(Color::AnsiValue(231))
        ),
        false => format!("{row}\n"),
    });
    each.collect()
}
