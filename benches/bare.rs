//! The yardstick for `benches/terminal`: the least that a ratatui program with a list can do.
//! `j` and `k` move, and `+` and `-` also save 5 KB with one write, fsync and rename.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};

use crossterm::event::{self, Event, KeyCode};
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::style::Style;
use ratatui::widgets::{Block, List, ListState};

fn main() -> io::Result<()> {
    enable_raw_mode()?;
    crossterm::execute!(io::stdout(), EnterAlternateScreen)?;
    let mut terminal = Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(
        1 << 16,
        io::stdout(),
    )))?;
    let rows: Vec<String> = (1..=50).map(|row| format!("Item {row}")).collect();
    let mut state = ListState::default().with_selected(Some(0));
    loop {
        let list = List::new(rows.iter().map(String::as_str))
            .block(Block::bordered().title("bare"))
            .highlight_style(Style::new().reversed());
        terminal.draw(|frame| frame.render_stateful_widget(list, frame.area(), &mut state))?;
        let Event::Key(key) = event::read()? else {
            continue;
        };
        if let KeyCode::Char('+' | '-') = key.code {
            let mut file = File::create("bare.new")?;
            file.write_all(&[b' '; 5_000])?;
            file.sync_all()?;
            fs::rename("bare.new", "bare.saved")?;
        }
        match key.code {
            KeyCode::Char('q') => break,
            KeyCode::Char('j' | '+' | ']') => state.select_next(),
            _ => state.select_previous(),
        }
    }
    crossterm::execute!(io::stdout(), LeaveAlternateScreen)?;
    disable_raw_mode()
}
