//! What the app last had to say, and the lines that it says it in.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::keys::CommonKey;
use super::keys::Keymap;
use super::paint::{Canvas, inset, take_bottom};
use super::view::Scene;
use crate::command::{Command, Effect, Outcome};
use crate::refusal::{Refusal, Remedy};
use crate::report;
use crate::service::{self, Request};
use crate::text::{listed, wrap};

/// What one key would do next: overrule something that was refused, or take a suggestion.
#[derive(Clone, Debug)]
pub enum Retry {
    Commands(Vec<Command>),
    Request { title: String, request: Request },
    Corrections(Vec<Command>),
}

impl Retry {
    /// For the footer.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Commands(_) | Self::Request { .. } => "overrule",
            Self::Corrections(_) => "correct",
        }
    }
}

/// It lasts until the next key that means something.
#[derive(Debug, Default)]
pub struct Status {
    lines: Vec<String>,
    pub is_refusal: bool,
    /// It tells what led to the prompt that is open, so that prompt's preview does not replace it.
    pub outlasts_preview: bool,
    pub retry: Option<Retry>,
}

impl Status {
    pub fn saying(lines: Vec<String>) -> Self {
        Self {
            lines,
            ..Self::default()
        }
    }

    /// What came of a change, and the offer to correct its typos.
    pub fn from_outcome(outcome: &Outcome, keymap: &Keymap) -> Self {
        let mut status = Self::saying(report::outcome(outcome));
        if outcome.typos.is_empty() {
            return status;
        }
        let meant = listed(outcome.typos.iter().map(|(_, entry)| entry), "and");
        let question = format!("Did you mean {meant}?");
        let offer = keymap.advice(&question, CommonKey::Overrule, "for that");
        status.lines.push(offer);
        let corrections = outcome.typos.iter().map(|(id, entry)| Command::Correct {
            path: (*id).into(),
            entry: entry.clone(),
        });
        status.retry = Some(Retry::Corrections(corrections.collect()));
        status
    }

    /// What was changed is hidden, and so is nowhere on the players' screen.
    pub fn point_to_gm_view(&mut self, keymap: &Keymap) {
        if let Some(last) = self.lines.last_mut() {
            *last = keymap.advice(last, CommonKey::GmView, "for the GM's view");
        }
    }

    /// `retry` is kept if the refusal can be overruled.
    pub fn refusing(refusal: &Refusal, retry: Option<Retry>, keymap: &Keymap) -> Self {
        let retry = retry.filter(|_| refusal.is_overrulable());
        let words = match retry {
            Some(_) => keymap.advice(&refusal.to_string(), CommonKey::Overrule, "to overrule"),
            None => in_words(refusal),
        };
        Self {
            lines: words.lines().map(str::to_string).collect(),
            is_refusal: true,
            outlasts_preview: false,
            retry,
        }
    }

    /// Draws its own refusal, else a preview's words, else its own, else the first of the
    /// `warnings`. Words of its own that are too long for `area` rise over `above`. Returns how many
    /// rows of `area` it filled.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        mut above: Rect,
        warnings: &[String],
        scene: &Scene<'_>,
    ) -> usize {
        let (lines, style) = self.shown(canvas, warnings, scene);
        let wrapped = wrap(&lines.join(" "), area.width.into());
        let fits = wrapped.len() <= area.height.into();
        if fits || scene.has_overlay || self.lines.is_empty() {
            canvas.paragraph(area, &wrapped, style);
            return wrapped.len().min(area.height.into());
        }
        let room = usize::from(above.width).saturating_sub(4);
        let wrapped: Vec<String> = lines.iter().flat_map(|line| wrap(line, room)).collect();
        let inside = canvas.popup(take_bottom(&mut above, wrapped.len() + 2), "");
        canvas.paragraph(inset(inside), &wrapped, style);
        0
    }

    fn shown(
        &self,
        canvas: &Canvas<'_>,
        warnings: &[String],
        scene: &Scene<'_>,
    ) -> (Vec<String>, Style) {
        let theme = canvas.theme;
        if let Some(preview) = scene
            .preview
            .filter(|_| !self.is_refusal && !self.outlasts_preview)
        {
            if let Some(refusal) = &preview.refusal {
                let first_line = in_words(refusal)
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .to_string();
                return (vec![first_line], theme.bad);
            }
            let mut lines = Vec::new();
            if let Some(outcome) = &preview.outcome {
                lines.extend(outcome.said.iter().map(|line| format!("→ {line}")));
                // The gauge and the header show the other effects.
                for effect in &outcome.effects {
                    if matches!(effect, Effect::Figures { .. } | Effect::Vitality { .. }) {
                        lines.push(report::effect(effect, &outcome.state));
                    }
                }
            }
            return (lines, theme.dim);
        }
        if let Some(news) = scene.news.filter(|_| self.lines.is_empty()) {
            return (vec![news.to_string()], theme.accent);
        }
        if self.lines.is_empty() {
            return (
                warnings
                    .iter()
                    .take(1)
                    .map(|warning| format!("! {warning}"))
                    .collect(),
                theme.warn,
            );
        }
        (
            self.lines.clone(),
            if self.is_refusal {
                theme.bad
            } else {
                theme.plain
            },
        )
    }
}

/// The cause, and the way out as the app has it. Most ways out are met only on the `:` line,
/// where they are as in the shell.
fn in_words(refusal: &Refusal) -> String {
    match &refusal.remedy {
        Some(Remedy::Overrule) => refusal.to_string(),
        Some(Remedy::NamePrice { example }) => {
            format!("{refusal} Sell it for a price, as in `for {example}`.")
        }
        Some(Remedy::GiveMiles) => format!("{refusal} Give your own, as in `3 days at 20`."),
        Some(Remedy::NameTeam) => format!("{refusal} Name it after `with`: how many of what."),
        _ => service::with_way_out(refusal),
    }
}
