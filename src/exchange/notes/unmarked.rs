//! Headings and lists that no markup shows: a label on a line of its own, or in a table's first cell.

use super::heading::{container_named, subject_of};
use super::note_line::{MarkdownPart, NoteLine};
use super::phrases::{before_bracket, first_digit};
use super::sections::LABEL_LEVEL;
use crate::exchange::finding::{is_coin, is_known};
use crate::exchange::placing::plain_container;
use crate::exchange::spreadsheet::{self, GridRow};
use crate::exchange::vocabulary;
use crate::parse::input_named;
use crate::parse::list::List;
use crate::rules::{Rules, names};
use crate::text::same_name;

/// `Worn:` and `**Weapons**` are labels. Plain text has higher headings too: a line in capitals, or a
/// bare `Equipment`.
pub fn level_as_label(rules: &Rules, line: &NoteLine, is_first: bool) -> Option<usize> {
    const LONGEST: usize = 80;
    let text = &line.text;
    if line.is_bullet
        || line.not_gear.is_some()
        || text.len() > LONGEST
        || (line.runs_on && line.indent > 0)
    {
        return None;
    }
    // A heading may count its slots in brackets.
    let counted = text
        .split_once(" (")
        .filter(|(title, _)| vocabulary::speaks_of_gear(title) && text.ends_with(')'));
    let title = counted.map_or(&**text, |(title, _)| title);
    let is_bare = !title.contains(|c: char| c.is_numeric() || c == ':');
    let is_a_stat = |word| input_named(word, rules.set.stats()).is_some();
    let are_stats = text.contains(' ') && text.split(' ').all(is_a_stat);
    let is_in_capitals = is_bare
        && text.len() > 3
        && !are_stats
        && text.matches("  ").count() < 3
        && !text.contains(char::is_lowercase);
    let is_of_contents = before_bracket(text).0.to_lowercase().ends_with(" contents")
        && container_named(rules, text).is_some();
    let is_plain_heading = is_of_contents
        || (is_bare && is_first && subject_of(text).1 && !vocabulary::is_of_a_trade(text))
        || (is_bare && vocabulary::is_bare_heading(title) && !vocabulary::is_money(title))
        || (is_bare && vocabulary::is_bare_heading(text));
    let is_label = text.ends_with(':') || (line.is_bold && is_bare);
    if !is_plain_heading && !is_in_capitals && !is_label {
        return None;
    }
    let is_thing = List::parse(rules, text.trim_end_matches(':'), &[]).is_ok_and(|list| {
        list.items().all(|item| {
            is_known(rules, item) && !is_coin(rules, item) && rules.is_container(item) != Ok(true)
        })
    });
    let heads_spells = is_first && is_in_capitals && vocabulary::is_about_other_matters(text);
    (!is_thing || heads_spells || (vocabulary::is_group(text) && (is_label || is_first)))
        .then_some(LABEL_LEVEL - usize::from(!is_label))
}

/// In a table of labels and values, the row `Equipment | hat, pegs` is a labelled line.
pub fn take_labelled_gear(rules: &Rules, rows: &mut Vec<GridRow>) -> Vec<NoteLine> {
    let label = |row: &GridRow| row.cell(0)[..first_digit(row.cell(0))].trim().to_string();
    let is_a_list = |row: &GridRow| vocabulary::is_group(&label(row)) && row.cell(1).contains(',');
    let is_of_labels = rows.first().is_some_and(|header| {
        header.cells.len() == 2
            && spreadsheet::meaning_of(rules, header.cell(0)) == spreadsheet::Meaning::Other
    });
    if !is_of_labels || !rows.iter().any(is_a_list) {
        return Vec::new();
    }
    let is_gear = |row: &mut GridRow| {
        vocabulary::is_group(&label(row))
            || plain_container(rules, &label(row)).is_some()
            || same_name(&label(row), names::WEIGHT)
    };
    let as_line = |row: GridRow| {
        let value = row.cell(1);
        let after_sum = value.split_once("] ").filter(|_| value.starts_with('['));
        let things = after_sum.map_or(value, |(_, things)| things);
        // A container may have its own weight beside its name.
        let name = match plain_container(rules, &label(&row)) {
            Some(_) => row.cell(0).trim_end_matches('.').to_string(),
            None if same_name(&label(&row), names::WEIGHT) => format!("Total {}", names::WEIGHT),
            None => label(&row),
        };
        NoteLine::bullet(row.number, &format!("{name}: {things}"))
    };
    rows.extract_if(1.., is_gear).map(as_line).collect()
}

/// A container's name alone is the caption of a table under it, or of bullets on the `next` line.
pub fn is_a_caption(rules: &Rules, line: &NoteLine, next: Option<&MarkdownPart>) -> bool {
    let is_over_gear = match next {
        Some(MarkdownPart::Table(_)) => true,
        Some(MarkdownPart::Lines(lines)) => lines
            .first()
            .is_some_and(|first| first.is_bullet && first.number == line.number + 1),
        _ => false,
    };
    is_over_gear
        && !line.is_bullet
        && !line.runs_on
        && line.not_gear.is_none()
        && plain_container(rules, &line.text).is_some()
}
