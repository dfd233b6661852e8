//! An animal that is listed among the gear joins the party, as one that is bought does.

use super::Sections;
use crate::exchange::finding::{Finding, GearLine};
use crate::exchange::leftovers::AN_ANIMAL;
use crate::exchange::line_report::Fate;
use crate::exchange::notes::heading::Strangers;
use crate::exchange::placing::kind_named;
use crate::text::capitalised;

impl Sections<'_> {
    /// Only a line that is one animal and no more will do: `Pony`, or `Pony "Bess"`. A name that is
    /// taken may be the same animal or another, so that stays in doubt.
    pub(super) fn make_beast(&mut self, finding: &mut Finding) {
        let (
            [
                GearLine {
                    item: Some(item), ..
                },
            ],
            Some(AN_ANIMAL),
        ) = (&finding.gear[..], finding.doubt)
        else {
            return;
        };
        let (sort, own_name) = item.name.split_once(" \"").unwrap_or((&item.name, ""));
        let kind = kind_named(&self.state.rules.set, sort);
        let Some(kind) = kind.filter(|kind| kind.is_beast_or_monster()) else {
            return;
        };
        let name = capitalised(own_name.strip_suffix('"').unwrap_or(sort));
        let is_plain = item.count == 1 && item.note.is_empty() && !item.name.contains(['(', ',']);
        if !is_plain
            || self.strangers == Strangers::Nobody
            || self.state.party.named(&name).is_some()
            || !self.beasts.insert(name.clone())
        {
            return;
        }
        let beast = GearLine {
            row: finding.number,
            carrier: name,
            kind: kind.name.clone(),
            ..GearLine::default()
        };
        *finding = Finding {
            gear: vec![beast],
            ..Finding::new(finding.number, Fate::Gear(format!("a new {}", kind.name)))
        };
    }
}
