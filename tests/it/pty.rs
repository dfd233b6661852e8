//! The real binary in a real terminal.

mod signals;
mod terminal;

use crate::support::Shell;
use terminal::Terminal;

#[test]
fn a_newcomer_makes_a_dwarf_quits_and_finds_it_all_there() {
    let shell = Shell::empty();
    let mut terminal = Terminal::start(&shell, "");
    terminal
        .sees("Start a party")
        .send("\r")
        .sees("Your character")
        .send("Dorn\rdw\r14\r")
        .sees("Press a");
    terminal
        .send("achain mail, backpack, 6 torches, rop\r")
        .sees("Light · MV 4")
        .send("q")
        .ends_restored();
    Terminal::start(&shell, "")
        .sees("Dorn · dwarf · Str 14")
        .sees("3.5/14")
        .send("\x03")
        .ends_restored();
}

#[test]
fn no_color_keeps_reverse_video_and_sends_no_colour() {
    let shell = Shell::new("--example", &[]);
    Terminal::start(&shell, "1")
        .sees("? help")
        .until("plain screen", |screen| {
            let cells = || {
                (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)))
            };
            cells().any(|cell| cell.inverse())
                && cells().all(|cell| cell.fgcolor() == vt100::Color::Default)
        });
}

#[test]
fn a_paste_a_click_and_a_change_from_another_terminal_arrive() {
    let shell = Shell::new("--example", &[]);
    let mut terminal = Terminal::start(&shell, "");
    terminal
        .sees("Blutar")
        .send("\x1b[<0;22;2M")
        .sees("Isolde · mage")
        .send("\x1b[200~quill\rchalk\x1b[201~")
        .sees("quill, chalk");
    terminal.send("\r").sees("Added to Isolde");
    shell.ok("set Isolde name=Yseult");
    terminal.sees("Yseult · mage");
}

#[test]
fn a_second_party_is_started_in_the_app_and_the_first_opened_again() {
    let shell = Shell::new("--example", &[]);
    let mut terminal = Terminal::start(&shell, "");
    terminal.sees("Blutar").send("O").sees("Open a party");
    terminal.send("j").sees("Enter start").send("\r");
    terminal.sees("name ›").send("Red Marsh\r");
    terminal.sees("Your character").send("Dorn\r\r\r");
    terminal.sees("Red Marsh · ").sees("Press a").send("O");
    terminal.sees("▸ Red Marsh").send("j\r").sees("Blutar");
    terminal.send("q").ends_restored();
    crate::support::assert_has(&shell.ok("parties"), "red-marsh");
}
