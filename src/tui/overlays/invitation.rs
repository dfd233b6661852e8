//! A player's link, with its QR code. It takes the whole screen, which at 80 × 24 it needs.

use ratatui::style::{Color, Style};

use super::page::PageKey;
use crate::machine::NOBODY_YET;
use crate::service::Answer;
use crate::text::{listed, width, wrap};
use crate::tui::keys::{Hint, Key, Motion};
use crate::tui::paint::{Canvas, Hit, inset, row, take_bottom, take_left, take_top};
use crate::tui::view::{Intent, Overlay, Room, Scene, View};

/// These two are outside the sixteen colours that a terminal's theme changes.
const BLACK_ON_WHITE: Style = Style::new().fg(Color::Indexed(16)).bg(Color::Indexed(231));

pub struct InvitationPage {
    qr_code: Vec<String>,
    link: String,
    /// What is said beside the code.
    notes: Vec<String>,
}

impl InvitationPage {
    pub fn new(answer: Answer) -> Self {
        let link = answer.json["link"].as_str().unwrap_or_default().to_string();
        Self {
            notes: answer
                .lines
                .into_iter()
                .filter(|line| *line != link)
                .collect(),
            qr_code: answer.qr_code,
            link,
        }
    }

    fn presence(scene: &Scene<'_>) -> Vec<String> {
        let Some(host) = scene.host else {
            return Vec::new();
        };
        match &host.players()[..] {
            [] if host.has_been_reached() => vec!["Nobody is here just now.".to_string()],
            [] => vec![format!("Nobody has come yet. {NOBODY_YET}")],
            players => vec![format!("Here now: {}.", listed(players, "and"))],
        }
    }
}

impl View for InvitationPage {
    fn key(&mut self, key: Key, scene: &Scene<'_>) -> Option<Intent> {
        Some(match scene.keymap.action(key)? {
            PageKey::Accept if scene.host.is_some() => Intent::Host(None),
            PageKey::Accept | PageKey::Close => Intent::Close,
            PageKey::Forward => Intent::Stay,
        })
    }

    fn click(&mut self, _hit: Hit, _scene: &Scene<'_>) -> Intent {
        Intent::Stay
    }

    fn scroll(&mut self, _motion: Motion, _over: Option<Hit>, _scene: &Scene<'_>) -> Intent {
        Intent::Stay
    }

    fn paste(&mut self, _text: &str, _scene: &Scene<'_>) -> Intent {
        Intent::Stay
    }

    fn hints(&self, scene: &Scene<'_>) -> Vec<Option<Hint>> {
        let another = scene.keymap.hint(PageKey::Accept, "invite another");
        vec![
            another.filter(|_| scene.host.is_some()),
            scene.keymap.hint(PageKey::Close, "close"),
        ]
    }

    fn refresh(&mut self, _scene: &Scene<'_>) {}
}

impl Overlay for InvitationPage {
    fn draw(&mut self, canvas: &mut Canvas<'_>, _room: Room, scene: &Scene<'_>) {
        let theme = canvas.theme;
        let mut area = canvas.area();
        take_bottom(&mut area, 1);
        canvas.clear(area);
        // Part of a code, or one in ASCII, would not scan.
        let columns = self.qr_code.first().map_or(0, |first| width(first));
        let fits = self.qr_code.len() < area.height.into() && columns + 20 <= area.width.into();
        let code = if fits && !theme.is_ascii {
            &self.qr_code[..]
        } else {
            &[]
        };
        let link = wrap(&self.link, inset(area).width.into());
        let spare = usize::from(area.height).saturating_sub(link.len());
        let mut top = take_top(
            &mut area,
            if code.is_empty() {
                spare
            } else {
                (code.len() + 1).min(spare)
            },
        );
        canvas.paragraph(inset(area), &link, theme.accent.bold());
        if !code.is_empty() {
            let place = take_left(&mut top, columns + 1);
            for (index, line) in code.iter().enumerate() {
                canvas.line(row(place, index), line, BLACK_ON_WHITE);
            }
        }
        let beside = inset(top);
        let mut lines = Vec::new();
        for note in self.notes.iter().cloned().chain(Self::presence(scene)) {
            lines.push(String::new());
            lines.extend(wrap(&note, beside.width.into()));
        }
        canvas.paragraph(beside, &lines, theme.plain);
    }

    fn covers_status(&self) -> bool {
        true
    }
}
