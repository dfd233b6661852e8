//! The party screen's columns: which of them fit, and how a row is drawn.

use std::ops::RangeInclusive;

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::contents::party::Summary;
use crate::model::Id;
use crate::state::State;
use crate::text::width;
use crate::tui::paint::{Canvas, Theme, take_left};
use crate::tui::widgets::bars;

const WIDE_SCREEN: usize = 110;
const SHORTEST_NAME: usize = 9;

#[derive(Clone, Copy, PartialEq)]
enum PartyColumn {
    Name,
    Bar,
    Load,
    Band,
    Speed,
    Room,
    HitPoints,
    Food,
    Purse,
    Worth,
    Light,
    Loot,
}

use PartyColumn::{Band, Bar, Food, HitPoints, Light, Load, Loot, Name, Purse, Room, Speed, Worth};

/// Columns that come and go in an evening are last, so that they move no other.
const LEFT_TO_RIGHT: [PartyColumn; 12] = [
    Name, Bar, Load, Band, Speed, Room, HitPoints, Food, Purse, Worth, Light, Loot,
];
/// These go in turn, until the rest fit.
const LEAST_NEEDED_FIRST: [PartyColumn; 10] = [
    Worth, Load, Loot, Purse, Food, Light, Room, HitPoints, Band, Speed,
];

impl PartyColumn {
    fn title(self, state: &State) -> String {
        let title = match self {
            Name | Bar => "",
            // The space keeps it from the next column, which starts at the left.
            Load => "Load ",
            Band => "Encumbrance",
            // The space is over the mark of the slowest.
            Speed => return format!("{} ", state.rules.set.speed_style.title),
            Room => "Room",
            HitPoints => "HP",
            Food => "Food",
            Purse => "Purse",
            Worth => "Worth",
            Light => "Light",
            Loot => "Loot",
        };
        title.to_string()
    }

    /// The least width fits the usual figures, so that they can change without moving anything.
    fn widths(self) -> RangeInclusive<usize> {
        match self {
            Name => 6..=16,
            Bar => 0..=0,
            Load => 10..=25,
            Band => 8..=18,
            Speed => 3..=7,
            Room => 11..=14,
            HitPoints => 5..=10,
            Food => 4..=6,
            Purse | Loot => 8..=14,
            Worth => 9..=14,
            Light => 6..=8,
        }
    }

    fn text(self, row: &Summary) -> String {
        match self {
            Name => row.name.clone(),
            Bar => String::new(),
            Load if row.load.is_empty() => String::new(),
            Load => format!("{} ", row.load),
            Band => row.band.clone(),
            Speed if row.is_slowest => format!("{}◂", row.speed),
            Speed if row.speed.is_empty() => String::new(),
            Speed => format!("{} ", row.speed),
            Room => row.room.clone(),
            HitPoints => row.hit_points.clone(),
            Food => row.food.clone(),
            Purse => row.purse.clone(),
            Worth => row.worth.clone(),
            Light => row.light.split(' ').collect(),
            Loot => row.loot.clone(),
        }
    }
}

/// This holds the widest text that each column has had. It never falls, so that the columns keep
/// still.
#[derive(Default)]
pub struct ColumnNeeds([usize; 12]);

impl ColumnNeeds {
    pub fn grow_for(&mut self, rows: &[Summary]) {
        for column in LEFT_TO_RIGHT {
            let lengths = rows.iter().map(|row| width(&column.text(row)));
            let need = &mut self.0[column as usize];
            *need = lengths.fold(*need, usize::max);
        }
    }
}

pub struct PartyTable<'a> {
    state: &'a State,
    hungry: &'a [Id],
    /// Each column's width includes the space after it, and is 0 if the column is left out.
    widths: [usize; 12],
}

impl<'a> PartyTable<'a> {
    pub fn fitted(state: &'a State, hungry: &'a [Id], needs: &ColumnNeeds, columns: u16) -> Self {
        let room = usize::from(columns).saturating_sub(2);
        let gap = if room > WIDE_SCREEN + 30 { 2 } else { 1 };
        let mut widths = [0; 12];
        for column in LEFT_TO_RIGHT {
            if let need @ 1.. = needs.0[column as usize] {
                let (least, most) = column.widths().into_inner();
                let need = need.max(width(&column.title(state)));
                // A figure may have a space inside it, so it needs two before it.
                let apart = usize::from(matches!(column, HitPoints | Purse | Worth | Loot));
                widths[column as usize] = need.clamp(least, most) + gap.max(1 + apart);
            }
        }
        widths[Bar as usize] = room / 7 + 1;
        let mut table = Self {
            state,
            hungry,
            widths,
        };
        table.squeeze_into(room);
        table
    }

    fn squeeze_into(&mut self, room: usize) {
        for column in LEAST_NEEDED_FIRST {
            let excess = self.widths.iter().sum::<usize>().saturating_sub(room);
            let names = &mut self.widths[Name as usize];
            let is_a_luxury = matches!(column, Worth | Load);
            if excess == 0 || (!is_a_luxury && *names >= SHORTEST_NAME + excess) {
                *names -= excess;
                return;
            }
            self.widths[column as usize] = 0;
        }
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
                column.text(summary),
                self.style(column, carrier, summary, theme),
            )
        });
        if !summary.whereabouts.is_empty() {
            canvas.line(bar, &summary.whereabouts, theme.dim.italic());
        } else if let Some(gauge) = self.state.sheets[carrier].leading_gauge() {
            let style = self.style(Band, carrier, summary, theme);
            bars::load(canvas, bar, gauge, gauge.value, style);
        }
        if is_current {
            canvas.line(line, "▸", theme.plain);
            // The bar keeps its own colours, which reverse video would turn inside out.
            canvas.highlight(Rect {
                width: bar.x.saturating_sub(line.x + 1),
                ..line
            });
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
            Food if self.hungry.contains(&summary.id) => theme.bad,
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
            take_left(&mut line, 1);
            let (text, style) = cell(column);
            match column {
                Bar => bar = place,
                Name | Band => canvas.line(place, &text, style),
                _ => canvas.write_right(&mut place, &text, style),
            }
        }
        bar
    }
}
