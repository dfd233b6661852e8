//! The docs that are made from the program, and the tour that is run against it.
//!
//! `PACKMULE_WRITE_DOCS=1 cargo test --test it docs` writes them afresh.

use std::fmt::Write;

use packmule::service::usage::commands_by_job;
use packmule::tui::{Keymap, help};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};

use crate::support::{Player, Shell, repo_file};

fn check_or_write(path: &str, made: &str) {
    if std::env::var_os("PACKMULE_WRITE_DOCS").is_some() {
        std::fs::write(repo_file(path), made).unwrap();
    }
    let kept = std::fs::read_to_string(repo_file(path)).unwrap_or_default();
    assert!(
        kept == made,
        "{path} has drifted. Run: PACKMULE_WRITE_DOCS=1 cargo test --test it docs"
    );
}

#[test]
fn the_tour_plays_as_written_in_at_most_150_keys() {
    let page = std::fs::read_to_string(repo_file("docs/tour.md")).unwrap();
    let shell = Shell::new("--example", &[]);
    let mut player = Player::new(&shell, 80, 24);
    let mut keys = 0;
    for cells in page
        .lines()
        .filter(|line| line.starts_with("| `"))
        .map(|line| line.split(" | ").collect::<Vec<_>>())
    {
        for (index, part) in cells[0].split('`').enumerate().skip(1) {
            keys += index % 2;
            if index % 2 == 1 {
                player.press(part)
            } else {
                player.write(part.trim().trim_matches('*'))
            };
        }
        player.sees(cells[2].trim_end_matches(" |"));
    }
    assert!((20..=150).contains(&keys), "{keys} keys");
    assert_eq!(shell.json("ledger")["carried"], 0);
}

#[test]
fn the_keys_page_is_the_key_table() {
    const MARK: &str = "<!-- The rest is made from the key tables; see tests/it/docs.rs. -->\n";
    let kept = std::fs::read_to_string(repo_file("docs/keys.md")).unwrap();
    let mut page = format!("{}{MARK}", kept.split(MARK).next().unwrap());
    for group in help::key_groups() {
        write!(
            page,
            "\n## {}\n\n| Keys | Do | Name |\n|---|---|---|\n",
            group.title
        )
        .unwrap();
        for binding in &group.bindings {
            let keys = Keymap::default().spelt(binding).join("` `");
            writeln!(page, "| `{keys}` | {} | `{}` |", binding.help, binding.name).unwrap();
        }
    }
    page += "\n## Anywhere\n\n| Keys | Do |\n|---|---|\n";
    for (key, help) in help::FIXED_KEYS {
        writeln!(page, "| `{key}` | {help} |").unwrap();
    }
    check_or_write("docs/keys.md", &page);
}

#[test]
fn the_commands_page_is_the_command_table() {
    const MARK: &str = "<!-- The rest is made from the command table; see tests/it/docs.rs. -->\n";
    let kept = std::fs::read_to_string(repo_file("docs/commands.md")).unwrap();
    let mut page = format!("{}{MARK}", kept.split(MARK).next().unwrap());
    for (heading, commands) in commands_by_job() {
        page += &format!("\n### {heading}\n\n| Command | Does |\n|---|---|\n");
        page.extend(commands.into_iter().map(command_row));
    }
    check_or_write("docs/commands.md", &page);
}

fn command_row(command: &clap::Command) -> String {
    let command = packmule::service::with_arguments(command);
    let mut usage = command.get_name().to_string();
    let mut about = command.get_about().unwrap().to_string();
    for argument in command.get_arguments().filter(|one| !one.is_hide_set()) {
        let value = argument
            .get_value_names()
            .filter(|_| argument.get_action().takes_values())
            .map(|names| names[0].to_string());
        let flag = argument.get_long().map(|long| format!("--{long}"));
        let flag = flag.or(argument.get_short().map(|short| format!("-{short}")));
        let words: Vec<String> = flag.iter().chain(&value).cloned().collect();
        let shown = words.join(" ").replace('|', "\\|");
        if argument.is_required_set() {
            usage += &format!(" {shown}");
        } else {
            usage += &format!(" [{shown}]");
        }
        if matches!(argument.get_action(), clap::ArgAction::Append)
            && value.is_some_and(|value| value.contains('='))
        {
            usage += "...";
        }
        if let (Some(flag), Some(help)) = (flag.filter(|flag| flag != "-n"), argument.get_help()) {
            let help = help.to_string();
            about += &format!(". `{flag}`: {}{}", help[..1].to_lowercase(), &help[1..]);
        }
    }
    format!("| `{usage}` | {about} |\n")
}

#[test]
fn the_picture_is_the_real_screen() {
    let shell = Shell::new("--example", &["add Blutar/Belt 'potion of healing'"]);
    let mut player = Player::new(&shell, 120, 40);
    player.press("L Tab g j");
    check_or_write("docs/screen.svg", &svg(player.buffer()));
}

/// Bars are drawn as shapes and each character has its own place, so that no font can skew it.
fn svg(buffer: &Buffer) -> String {
    const CELL: (u16, u16) = (10, 21);
    const MARGIN: u16 = 12;
    const PAPER: &str = "#1d2026";
    let (width, height) = (
        buffer.area.width * CELL.0 + 2 * MARGIN,
        buffer.area.height * CELL.1 + 2 * MARGIN,
    );
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" font-family=\"ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace\" font-size=\"16\">\n"
    );
    writeln!(
        svg,
        "<rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{PAPER}\"/>"
    )
    .unwrap();
    for (row, cells) in (0..).zip(buffer.content.chunks(buffer.area.width.into())) {
        let is_shape = |symbol: &str| "█░─│╭╮╰╯".contains(symbol);
        let (mut x, y) = (MARGIN, MARGIN + row * CELL.1);
        for run in cells.chunk_by(|a, b| {
            a.style() == b.style()
                && (a.symbol() == b.symbol() || !(is_shape(a.symbol()) || is_shape(b.symbol())))
        }) {
            let (first, span) = (&run[0], run.len() as u16 * CELL.0);
            let has = |modifier| first.modifier.contains(modifier);
            let mut ink = match first.fg {
                Color::Green => "#8cc265",
                Color::Yellow => "#e5c07b",
                Color::Red => "#e06c75",
                Color::Cyan => "#56b6c2",
                Color::LightBlue => "#61afef",
                Color::Magenta => "#c678dd",
                _ if has(Modifier::DIM) => "#7d8490",
                _ => "#d7dae0",
            };
            if has(Modifier::REVERSED) {
                writeln!(
                    svg,
                    "<rect x=\"{x}\" y=\"{y}\" width=\"{span}\" height=\"{}\" fill=\"{ink}\"/>",
                    CELL.1
                )
                .unwrap();
                ink = PAPER;
            }
            let stroke =
                |path: String| format!("<path d=\"{path}\" fill=\"none\" stroke=\"{ink}\"/>\n");
            let (middle, level, right, bottom) =
                (x + CELL.0 / 2, y + CELL.1 / 2, x + span, y + CELL.1);
            svg += &match first.symbol() {
                bar @ ("█" | "░") => format!(
                    "<rect x=\"{x}\" y=\"{}\" width=\"{span}\" height=\"{}\" fill=\"{ink}\" opacity=\"{}\"/>\n",
                    y + 3,
                    CELL.1 - 6,
                    if bar == "█" { 1.0 } else { 0.3 }
                ),
                "─" => stroke(format!("M{x} {level}H{right}")),
                "│" => stroke(
                    (middle..right)
                        .step_by(CELL.0.into())
                        .map(|x| format!("M{x} {y}V{bottom}"))
                        .collect(),
                ),
                corner if is_shape(corner) => stroke(format!(
                    "M{} {level}Q{middle} {level} {middle} {}",
                    if "╭╰".contains(corner) { right } else { x },
                    if "╭╮".contains(corner) { bottom } else { y }
                )),
                _ => {
                    let inked = || {
                        (x..)
                            .step_by(CELL.0.into())
                            .zip(run)
                            .filter(|(_, cell)| cell.symbol() != " ")
                    };
                    let text: String = inked()
                        .map(|(_, cell)| cell.symbol().replace('&', "&amp;").replace('<', "&lt;"))
                        .collect();
                    let places = inked()
                        .map(|(x, _)| x.to_string())
                        .collect::<Vec<_>>()
                        .join(" ");
                    let bold = if has(Modifier::BOLD) {
                        " font-weight=\"bold\""
                    } else {
                        ""
                    };
                    if text.is_empty() {
                        text
                    } else {
                        format!(
                            "<text x=\"{places}\" y=\"{}\" fill=\"{ink}\"{bold}>{text}</text>\n",
                            y + 16
                        )
                    }
                }
            };
            x += span;
        }
    }
    svg + "</svg>\n"
}
