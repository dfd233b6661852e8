//! Which of a name's definitions holds for a carrier.
//!
//! Among the built-in files it is the last layer that applies, else the kind, else the top level.
//! The party's own file goes before all that, with one exception: its top level is meant for people
//! in general, and gives way to a built-in rule for a kind or a role. So whether a house rule holds
//! depends only on what the carrier is, and never on an option or on gear.

use super::formula::{Expr, Formula, Ref};
use super::library::Source;
use super::ruleset::{Bands, Definition};
use super::{Fault, Load, Rules};
use crate::format::RULES_FILE;
use crate::model::{Carrier, Problem};
use crate::text::listed;

/// Whether a layer's `when` asks only what the carrier is.
fn is_about_kind(condition: &Formula) -> bool {
    let mut is_about_kind = true;
    condition.expr.each(&mut |expr| match expr {
        Expr::Name(Ref::Kind | Ref::Role(_)) => {}
        Expr::Name(_) | Expr::Given(_) => is_about_kind = false,
        _ => {}
    });
    is_about_kind
}

impl<'a> Load<'a> {
    pub(super) fn definition(&self, index: usize) -> Result<Option<&'a Definition>, Fault> {
        let entry = &self.rules.set.entries[index];
        let of_kind = self.kind.and_then(|kind| kind.values.get(&index));
        let house = self.house_definition(index, of_kind)?;
        for (condition, definition) in entry.layered.iter().rev() {
            if (house.is_none() || definition.is_house()) && self.applies(*condition)? {
                return Ok(Some(definition));
            }
        }
        Ok(house.or(of_kind).or(entry.base.as_ref()))
    }

    /// What the party's own file says outside its layers, if that holds for this carrier.
    fn house_definition(
        &self,
        index: usize,
        of_kind: Option<&'a Definition>,
    ) -> Result<Option<&'a Definition>, Fault> {
        let set = &self.rules.set;
        if !set.has_house_rules() {
            return Ok(None);
        }
        if let Some(of_kind) = of_kind {
            return Ok(Some(of_kind).filter(|definition| definition.is_house()));
        }
        let entry = &set.entries[index];
        let Some(base) = entry.base.as_ref().filter(|base| base.is_house()) else {
            return Ok(None);
        };
        for (condition, _) in &entry.layered {
            if is_about_kind(&set.conditions[*condition]) && self.applies(*condition)? {
                return Ok(None);
            }
        }
        Ok(Some(base))
    }

    pub fn bands(&self) -> Result<&'a [String], Fault> {
        let all = &self.rules.set.bands;
        let top = all.iter().find(|bands| bands.condition.is_none());
        for bands in all.iter().rev() {
            if let Some(condition) = bands.condition
                && self.applies(condition)?
                && !self.gives_way(bands, condition, top)?
            {
                return Ok(&bands.names);
            }
        }
        Ok(top.map_or(&[], |top| &top.names))
    }

    /// A built-in layer's bands name the steps of its tracks. They give way with those tracks, and to
    /// house names that fit the same steps.
    fn gives_way(
        &self,
        bands: &Bands,
        condition: usize,
        top: Option<&Bands>,
    ) -> Result<bool, Fault> {
        if bands.is_house {
            return Ok(false);
        }
        for &track in &bands.tracks {
            if let Some(definition @ Definition::Track(track)) = self.definition(track)?
                && definition.is_house()
            {
                return Ok(top.is_some_and(|top| top.names.len() == track.limits.len() + 1));
            }
        }
        let is_renamed =
            top.is_some_and(|top| top.is_house && top.names.len() == bands.names.len());
        Ok(is_renamed && !is_about_kind(&self.rules.set.conditions[condition]))
    }
}

impl Rules {
    /// Where the top level of the party's own file gives way, for `check` to mention.
    pub fn overruled_house_rules(&self) -> Vec<Problem> {
        let Some(text) = self.set.house.clone() else {
            return Vec::new();
        };
        let source = Source {
            file: RULES_FILE.to_string(),
            text,
        };
        let carriers: Vec<Carrier> = self
            .set
            .kinds
            .keys()
            .map(|kind| Carrier::new(kind, kind))
            .collect();
        let loads: Vec<Load<'_>> = carriers
            .iter()
            .map(|carrier| Load::alone(self, carrier))
            .filter(Load::moves)
            .collect();
        let note = |name: &str, is_overruled: &dyn Fn(&Load<'_>) -> bool| {
            let kinds: Vec<&String> = loads
                .iter()
                .filter(|load| is_overruled(load))
                .map(|load| &load.carrier.kind)
                .collect();
            let message = format!(
                "`{name}` does not hold for {}, where a built-in rule of their own wins. To change those too, put it in `layers` as well, with a `when` such as \"true\" or \"beast\".",
                listed(&kinds, "or")
            );
            (!kinds.is_empty()).then(|| source.problem(name, name, 0, message))
        };

        let mut notes = Vec::new();
        for (index, (name, entry)) in self.set.entries.iter().enumerate() {
            if entry.base.as_ref().is_some_and(Definition::is_house) {
                notes.extend(note(
                    name,
                    &|load| matches!(load.definition(index), Ok(Some(found)) if !found.is_house()),
                ));
            }
        }
        if self
            .set
            .bands
            .iter()
            .any(|bands| bands.is_house && bands.condition.is_none())
        {
            let is_house = |names: &[String]| {
                self.set
                    .bands
                    .iter()
                    .any(|bands| bands.is_house && bands.names == names)
            };
            notes.extend(note("bands", &|load| {
                load.bands().is_ok_and(|names| !is_house(names))
            }));
        }
        notes
    }
}
