//! Holds a reading against what else is known: the catalogue, and the file's own totals.
//!
//! A weight beside a count may be for one piece or for the row, and is first read as for one. It
//! is read for the row instead where more rows agree with the catalogue that way. Only where the
//! catalogue cannot tell does the file's total decide, since that may be a bare sum of the column.

use super::defaults::{amount_fields, forget_if_usual, stored_amount, usual_amount};
use super::finding::{Finding, GearLine};
use crate::model::{Item, Num};
use crate::rules::{Rules, names};

const CATALOGUE: &str = "the catalogue";

/// The lines of one table or one list, which one hand wrote in one way.
pub struct Batch {
    /// Where the batch is, worded to follow "in": `the table at line 12`.
    pub place: String,
    /// The number of the line of its nearest heading.
    pub section: usize,
    pub findings: Vec<Finding>,
    /// A total among its lines is of this batch alone, and not of the whole file.
    pub is_table: bool,
    pub heading: Headed,
}

/// How much the headings over a batch say for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Headed {
    Otherwise,
    /// The nearest that says anything says gear, but another may be a place or a date.
    AsGear,
    /// Every one below the file's title is of gear or of an owner.
    OnlyAsGear,
}

impl Batch {
    fn gear(&self) -> impl Iterator<Item = &GearLine> {
        let sure = self.findings.iter().filter(|one| one.doubt.is_none());
        sure.flat_map(|finding| &finding.gear)
    }

    /// The last total that the batch states, since those before it are subtotals.
    pub fn stated_total(&self) -> Option<Num> {
        self.findings.iter().rev().find_map(|finding| finding.total)
    }

    /// The batch's weight as it is read now, and with each doubtful weight as a row's total.
    fn weights(&self, rules: &Rules) -> Weights {
        let mut weights = Weights::default();
        for line in self.gear() {
            let items = line.item.iter().chain(&line.inside);
            let as_read: f64 = items.map(|item| weight_of(rules, item)).sum();
            weights.as_read += as_read;
            weights.by_rows += written(line, names::WEIGHT).map_or(as_read, Num::approx);
        }
        weights
    }

    /// How many more lines agree with the catalogue by the row than by the piece.
    pub fn lead_of_rows(&self, rules: &Rules, field: &str) -> i64 {
        let mut lead = 0;
        for line in self.gear() {
            if let Some(item) = line.item.as_ref().filter(|item| item.count > 1)
                && let Some(amount) = written(line, field)
                && let Some(usual) = usual_amount(rules, item, field).filter(|one| !one.is_zero())
            {
                let pieces = amount.approx() / usual.approx();
                // With so many, it is hardly by chance.
                let strength = if field == names::VALUE
                    && item.count >= 20
                    && rules.amount_of(item, field) == Some(amount)
                {
                    2
                } else {
                    1
                };
                lead += strength * i64::from((pieces / item.count as f64 - 1.0).abs() < 0.1);
                lead -= i64::from((pieces - 1.0).abs() < 0.1);
            }
        }
        lead
    }

    /// A container that is listed with the weight of all that it holds would count that twice.
    fn lighten_full_containers(&mut self, rules: &Rules) -> Vec<String> {
        /// No make of a container weighs this many times what the catalogue's does.
        const TIMES: f64 = 5.0;
        let in_all = self.weights(rules).as_read;
        let sure = self.findings.iter_mut().filter(|one| one.doubt.is_none());
        let items = sure
            .flat_map(|one| &mut one.gear)
            .filter_map(|line| line.item.as_mut());
        let mut remarks = Vec::new();
        for item in items.filter(|item| item.count == 1 && item.figures.contains_key(names::WEIGHT))
        {
            let (own, usual) = (
                weight_of(rules, item),
                usual_amount(rules, item, names::WEIGHT),
            );
            let others = in_all - own;
            if let Some(usual) = usual.filter(|usual| !usual.is_zero())
                && own >= usual.approx() * TIMES
                && (others..=others + usual.approx()).contains(&own)
                && rules.is_container(item) == Ok(true)
            {
                item.figures.remove(names::WEIGHT);
                remarks.push(format!(
                    "The weight of {} in the file is with its contents, so it has the catalogue's.",
                    item.name
                ));
            }
        }
        remarks
    }

    /// Reads a field's doubtful figures as totals for their rows, and returns whether any changed.
    fn read_by_rows(&mut self, rules: &Rules, field: &str) -> bool {
        let mut has_changed = false;
        for line in self.findings.iter_mut().flat_map(|found| &mut found.gear) {
            if let Some(amount) = written(line, field)
                && let Some(item) = &mut line.item
                && let Ok(each) = amount.over(item.count.into())
            {
                let before = item.figures.get(field).cloned();
                let figure = stored_amount(rules, field, each);
                item.figures.insert(field.to_string(), figure);
                forget_if_usual(rules, item, field);
                has_changed |= item.count > 1 && before.as_ref() != item.figures.get(field);
            }
        }
        has_changed
    }
}

#[derive(Clone, Copy, Default)]
struct Weights {
    as_read: f64,
    by_rows: f64,
}

impl Weights {
    fn of_all(rules: &Rules, batches: &[Batch]) -> Self {
        let mut all = Self::default();
        for batch in batches {
            let weights = batch.weights(rules);
            all.as_read += weights.as_read;
            all.by_rows += weights.by_rows;
        }
        all
    }

    /// Whether a stated total shows that weights are for the row. `None` if it shows neither.
    fn says_rows(self, stated: Num) -> Option<bool> {
        /// A stated total may be off by this share, because people leave small things out of a sum.
        const NEAR: f64 = 0.1;
        let stated = stated.approx();
        let off_as_read = (self.as_read - stated).abs();
        let off_by_rows = (self.by_rows - stated).abs();
        let is_near = off_as_read.min(off_by_rows) <= NEAR * stated;
        (is_near && self.as_read != self.by_rows).then_some(off_by_rows < off_as_read)
    }
}

fn written(line: &GearLine, field: &str) -> Option<Num> {
    let (_, amount) = line.written.iter().find(|(name, _)| name == field)?;
    Some(*amount)
}

fn weight_of(rules: &Rules, item: &Item) -> f64 {
    let each = rules.amount_of(item, names::WEIGHT);
    each.unwrap_or_default().approx() * item.count as f64
}

/// Changes the figures that the evidence speaks against. Returns what to tell the user.
pub fn weigh(rules: &Rules, batches: &mut [Batch]) -> Vec<String> {
    let lists = batches.iter().filter(|batch| !batch.is_table);
    let file_total = lists.filter_map(Batch::stated_total).next_back();
    let by_file = file_total.and_then(|total| Weights::of_all(rules, batches).says_rows(total));

    let mut remarks = Vec::new();
    for batch in batches.iter_mut() {
        let own_total = batch.stated_total().filter(|_| batch.is_table);
        let by_total = own_total.and_then(|total| batch.weights(rules).says_rows(total));
        let lead = batch.lead_of_rows(rules, names::WEIGHT);
        let (weighs_by_rows, weight_witness) = match by_total.or(by_file) {
            Some(says_rows) if lead == 0 => (says_rows, "the file's total"),
            _ => (lead > 0, CATALOGUE),
        };
        // Prices differ between games, so one line that agrees may do so by chance.
        let lead_needed = if weighs_by_rows { 1 } else { 2 };
        let prices_by_rows = batch.lead_of_rows(rules, names::VALUE) >= lead_needed;
        for field in amount_fields(rules) {
            let (says_rows, witness) = if field == names::WEIGHT {
                (weighs_by_rows, weight_witness)
            } else {
                // Whoever prices whole rows gives their bulk so too, unless that is plainly not so.
                let lead = batch.lead_of_rows(rules, field);
                (
                    lead >= lead_needed || (prices_by_rows && lead >= 0),
                    CATALOGUE,
                )
            };
            if says_rows && batch.read_by_rows(rules, field) {
                remarks.push(format!(
                    "In {}, each {field} was read as for its whole row, as {witness} shows.",
                    batch.place
                ));
            }
        }
    }
    for batch in batches.iter_mut() {
        remarks.extend(batch.lighten_full_containers(rules));
    }
    remarks.extend(differences(rules, batches, file_total));
    remarks
}

fn differences(rules: &Rules, batches: &[Batch], file_total: Option<Num>) -> Vec<String> {
    let mut remarks = Vec::new();
    if batches.iter().all(|batch| batch.stated_total().is_none()) {
        return remarks;
    }
    let in_all = Weights::of_all(rules, batches).as_read;
    for batch in batches.iter().filter(|batch| batch.is_table) {
        // The last table's total may cover all the tables.
        if let Some(stated) = batch.stated_total()
            && difference("", stated, in_all).is_some()
        {
            let whose = format!("The total of {}", batch.place);
            remarks.extend(difference(&whose, stated, batch.weights(rules).as_read));
        }
    }
    if let Some(stated) = file_total {
        remarks.extend(difference("The file's own total", stated, in_all));
    }
    remarks
}

fn difference(whose: &str, stated: Num, ours: f64) -> Option<String> {
    let ours: Num = format!("{ours:.2}").parse().ok()?;
    let gap = ours.minus(stated).ok()?;
    if gap.approx().abs() < 0.05 {
        return None;
    }
    let way = if gap > Num::ZERO { "more" } else { "less" };
    Some(format!(
        "{whose} is {stated} lb, and what came in weighs {ours} lb: {} lb {way}.",
        gap.abs()
    ))
}
