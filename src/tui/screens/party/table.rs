//! The party screen's columns: which of them fit, and how a row is drawn.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::report::Summary;
use crate::rules::{Gauge, State};
use crate::text::width;
use crate::tui::paint::{Canvas, Theme, take_left};
use crate::tui::widgets::bars;

const NARROWEST_BAR: usize = 6;
/// A bar wider than this shows the bands' edges.
const BAR_WITH_EDGES: usize = 14;
const WIDEST_BAR: usize = 35;
const WIDE_SCREEN: usize = 110;
const SHORTEST_NAME: usize = 9;

#[derive(Clone, Copy, PartialEq)]
enum PartyColumn {
    Name,
    Load,
    Band,
    Speed,
    Room,
    HitPoints,
    Light,
    Food,
    Coins,
    Loot,
    Worth,
}

use PartyColumn::{Band, Coins, Food, HitPoints, Light, Load, Loot, Name, Room, Speed, Worth};

/// The bar goes after the name.
const LEFT_TO_RIGHT: [PartyColumn; 11] = [
    Name, Load, Band, Speed, Room, HitPoints, Light, Food, Coins, Loot, Worth,
];
/// These give way to a wider bar, before any name is cut short.
const LUXURIES: [PartyColumn; 2] = [Worth, Load];
/// Then these go in turn, when cutting the names short does not make enough room.
const LEAST_NEEDED_FIRST: [PartyColumn; 8] =
    [Coins, Food, Loot, Light, HitPoints, Room, Band, Speed];

impl PartyColumn {
    fn title(self, state: &State) -> String {
        match self {
            Name => String::new(),
            Load => "Load".to_string(),
            Band => "Band".to_string(),
            // The space is over the mark of the slowest.
            Speed => format!("{} ", state.rules.set.speed_style.title),
            Room => "Room".to_string(),
            HitPoints => "HP".to_string(),
            Light => "Light".to_string(),
            Food => "Food".to_string(),
            Coins => "Coins".to_string(),
            Loot => "Loot".to_string(),
            Worth => "Worth".to_string(),
        }
    }

    /// On a screen of ordinary width.
    fn widest(self) -> usize {
        match self {
            Name => 16,
            Load | Loot | Worth => 14,
            Room => 12,
            Band | Coins => 11,
            Speed | HitPoints | Light => 7,
            Food => 5,
        }
    }

    fn text(self, row: &Summary, is_wide: bool) -> String {
        match self {
            Name => format!("{} {}", row.name, row.whereabouts)
                .trim_end()
                .to_string(),
            Load => row.load.clone(),
            Band => row.band.clone(),
            Speed if row.is_slowest => format!("{}◂", row.speed),
            Speed if row.speed.is_empty() => String::new(),
            Speed => format!("{} ", row.speed),
            Room => row.room.clone(),
            HitPoints => row.hit_points.clone(),
            Light => row.light.split(' ').collect(),
            Food => row.food.clone(),
            Coins if is_wide => row.coins.clone(),
            Coins => row.purse.clone(),
            Loot => row.loot.clone(),
            Worth => row.worth.clone(),
        }
    }
}

pub struct PartyTable<'a> {
    state: &'a State,
    is_wide: bool,
    /// Of each column by its number, with the space after it; 0 for one that is left out.
    widths: [usize; 11],
    /// More space between columns, where there is plenty.
    gap: usize,
    bar_width: usize,
}

impl<'a> PartyTable<'a> {
    /// For the rows in sight, in `columns` of the screen.
    pub fn fitted(state: &'a State, rows: &[Summary], columns: u16) -> Self {
        let is_wide = usize::from(columns) > WIDE_SCREEN;
        let room = usize::from(columns).saturating_sub(3);
        let mut table = Self {
            state,
            is_wide,
            widths: [0; 11],
            gap: 0,
            bar_width: 0,
        };
        for column in LEFT_TO_RIGHT {
            let longest = rows
                .iter()
                .map(|row| width(&column.text(row, is_wide)))
                .max()
                .unwrap_or(0);
            let most = if room > WIDE_SCREEN {
                2 * column.widest()
            } else {
                column.widest()
            };
            if longest > 0 {
                table.widths[column as usize] =
                    longest.max(width(&column.title(state))).min(most) + 1;
            }
        }
        table.squeeze_into(room);
        let spare = room.saturating_sub(table.widths.iter().sum());
        table.gap = usize::from(spare > BAR_WITH_EDGES + LEFT_TO_RIGHT.len());
        table.bar_width = (spare - table.gap * LEFT_TO_RIGHT.len()).min(WIDEST_BAR);
        table
    }

    fn squeeze_into(&mut self, room: usize) {
        for column in LUXURIES {
            if self.excess(2 * NARROWEST_BAR, room) > 0 {
                self.widths[column as usize] = 0;
            }
        }
        for column in LEAST_NEEDED_FIRST {
            if !self.cut_names_to_fit(room) {
                self.widths[column as usize] = 0;
            }
        }
        self.cut_names_to_fit(room);
    }

    fn excess(&self, bar: usize, room: usize) -> usize {
        (self.widths.iter().sum::<usize>() + bar).saturating_sub(room)
    }

    /// Returns whether the table now fits.
    fn cut_names_to_fit(&mut self, room: usize) -> bool {
        let excess = self.excess(NARROWEST_BAR, room);
        let names = &mut self.widths[Name as usize];
        if *names >= SHORTEST_NAME + excess {
            *names -= excess;
            return true;
        }
        excess == 0
    }

    pub fn draw_header(&self, canvas: &mut Canvas<'_>, line: Rect) {
        let style = canvas.theme.dim;
        self.draw_cells(canvas, line, |column| (column.title(self.state), style));
    }

    pub fn draw_row(
        &self,
        canvas: &mut Canvas<'_>,
        line: Rect,
        carrier: usize,
        summary: &Summary,
        is_current: bool,
    ) {
        let theme = canvas.theme;
        let bar = self.draw_cells(canvas, line, |column| {
            (
                column.text(summary, self.is_wide),
                self.style(column, carrier, summary, theme),
            )
        });
        if let Some(gauge) = self.state.sheets[carrier].leading_gauge() {
            let style = self.style(Band, carrier, summary, theme);
            if self.bar_width > BAR_WITH_EDGES {
                bars::bands(
                    canvas,
                    bar,
                    &Gauge {
                        boxes: false,
                        ..gauge.clone()
                    },
                    gauge.value,
                    style,
                );
            } else {
                let most = gauge.limits.last().map_or(1.0, |last| last.approx());
                bars::meter(canvas, bar, gauge.value.approx() / most, style);
            }
        }
        if is_current {
            canvas.line(line, "▸", theme.plain);
            // The bar keeps its own colours, which reverse video would turn inside out.
            canvas.tint(
                Rect {
                    width: bar.x.saturating_sub(line.x + 1),
                    ..line
                },
                theme.selected,
            );
        }
    }

    fn style(&self, column: PartyColumn, carrier: usize, summary: &Summary, theme: Theme) -> Style {
        let sheet = &self.state.sheets[carrier];
        let is_aside = self.state.is_parked(carrier) || self.state.party.carriers[carrier].away;
        match column {
            Band => match &sheet.band {
                Some(band) => theme.severity(band.index, band.last),
                None if sheet.error.is_some() => theme.bad,
                None => theme.dim,
            },
            Speed if summary.is_slowest => theme.title,
            Food if sheet.days_of_food().is_some_and(|days| days.is_zero()) => theme.bad,
            Light => theme.warn,
            _ if is_aside => theme.dim,
            _ => theme.plain,
        }
    }

    /// Returns the place that is left for the bar.
    fn draw_cells(
        &self,
        canvas: &mut Canvas<'_>,
        mut line: Rect,
        cell: impl Fn(PartyColumn) -> (String, Style),
    ) -> Rect {
        take_left(&mut line, 2);
        let mut bar = Rect::default();
        for column in LEFT_TO_RIGHT {
            let Some(text_width) = self.widths[column as usize].checked_sub(1) else {
                continue;
            };
            let mut place = take_left(&mut line, text_width);
            take_left(&mut line, 1 + self.gap);
            let (text, style) = cell(column);
            if column == Name || column == Band {
                canvas.line(place, &text, style);
            } else {
                canvas.write_right(&mut place, &text, style);
            }
            if column == Name {
                bar = take_left(&mut line, self.bar_width);
                bar.width = bar.width.saturating_sub(1);
            }
        }
        bar
    }
}
