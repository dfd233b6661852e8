use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};
use packmule::campaign::LocalParty;
use packmule::store::Folder;
use packmule::tui::{Abilities, App, Config, Program};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;

use super::{Shell, assert_has};

/// The app on a screen in memory. It draws after every event, as the real loop does.
pub struct Player {
    pub app: App,
    terminal: Terminal<TestBackend>,
}

impl Player {
    pub fn new(shell: &Shell, width: u16, height: u16) -> Self {
        Self::configured(shell, width, height, Config::default())
    }

    /// With this text as `config.ron`.
    pub fn with_config(shell: &Shell, text: &str) -> Self {
        Self::configured(shell, 80, 24, Config::from_text(text, Abilities::default()))
    }

    pub fn configured(shell: &Shell, width: u16, height: u16, config: Config) -> Self {
        let party = LocalParty::open_for_app(Folder::new(shell.folder())).unwrap();
        let app = App::new(Box::new(party), config);
        let mut player = Self {
            app,
            terminal: Terminal::new(TestBackend::new(width, height)).unwrap(),
        };
        player.draw();
        player
    }

    fn draw(&mut self) {
        self.terminal.draw(|frame| self.app.draw(frame)).unwrap();
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.app.handle(event);
        self.draw();
        self.settle()
    }

    /// Waits for what other threads are making, such as previews and plans.
    fn settle(&mut self) -> &mut Self {
        while self.app.tick_interval() < Duration::from_millis(100) {
            std::thread::sleep(self.app.tick_interval() / 20);
            if self.app.tick() {
                self.draw();
            }
        }
        self
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.send(Event::Resize(width, height))
    }

    /// Looks for changes made elsewhere.
    pub fn tick(&mut self) -> &mut Self {
        self.app.tick();
        self.draw();
        self.settle()
    }

    /// Keys by name, with spaces between: `m b Enter`.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for name in keys.split_whitespace() {
            let (modifiers, name) = name
                .strip_prefix("Ctrl-")
                .map_or((KeyModifiers::NONE, name), |name| {
                    (KeyModifiers::CONTROL, name)
                });
            let code = match name {
                "Enter" => KeyCode::Enter,
                "Esc" => KeyCode::Esc,
                "Tab" => KeyCode::Tab,
                "Up" => KeyCode::Up,
                "Down" => KeyCode::Down,
                "Left" => KeyCode::Left,
                "Right" => KeyCode::Right,
                "PgDn" => KeyCode::PageDown,
                "Delete" => KeyCode::Delete,
                "Backspace" => KeyCode::Backspace,
                "Space" => KeyCode::Char(' '),
                "F2" => KeyCode::F(2),
                name => KeyCode::Char(name.parse().expect(name)),
            };
            self.send(Event::Key(KeyEvent::new(code, modifiers)));
        }
        self
    }

    pub fn write(&mut self, text: &str) -> &mut Self {
        for c in text.chars() {
            self.send(Event::Key(KeyCode::Char(c).into()));
        }
        self
    }

    /// A mouse event on the first place that shows `text`.
    pub fn mouse(&mut self, kind: MouseEventKind, text: &str) -> &mut Self {
        let screen = self.screen();
        let (row, line) = screen
            .lines()
            .enumerate()
            .find(|(_, line)| line.contains(text))
            .expect(text);
        let column = packmule::text::width(&line[..line.find(text).unwrap()]) as u16;
        self.send(Event::Mouse(MouseEvent {
            kind,
            column,
            row: row as u16,
            modifiers: KeyModifiers::NONE,
        }))
    }

    pub fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    pub fn screen(&self) -> String {
        let buffer = self.buffer();
        let line = |cells: &[ratatui::buffer::Cell]| {
            let (mut line, mut covered) = (String::new(), 0);
            for cell in cells {
                if covered == 0 {
                    line += cell.symbol();
                    covered = packmule::text::width(cell.symbol()).max(1);
                }
                covered -= 1;
            }
            line.trim_end().to_string()
        };
        buffer
            .content
            .chunks(buffer.area.width.max(1).into())
            .map(line)
            .collect::<Vec<_>>()
            .join("\n")
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        assert_has(&self.screen(), text);
        self
    }
}
