//! What is in hand. It is read from the tags that items list, and no formula is asked, so that any
//! formula can ask it.

use super::load::Load;
use super::row::Row;
use crate::rules::names;
use crate::rules::set::Fault;
use crate::text::same_name;

impl Row<'_> {
    pub fn is_shield(&self) -> bool {
        self.lists_tag(names::SHIELD)
    }

    /// Whether it is a weapon or a shield.
    pub fn is_wielded(&self) -> bool {
        self.is_shield() || self.lists_tag(names::WEAPON)
    }

    /// How many hands it takes.
    pub fn hands(&self) -> usize {
        let needs_both = names::NEEDING_BOTH_HANDS.map(|tag| self.lists_tag(tag));
        match self.lists_tag(names::STRAPPED) {
            true => 0,
            false => 1 + usize::from(needs_both.contains(&true)),
        }
    }
}

impl Load<'_> {
    /// The rows that the player chose, if any of those is still equipped. Otherwise a shield is in
    /// use unless there are weapons and all need both hands, with the first weapon that suits it.
    pub fn in_hand(&self) -> &[usize] {
        self.hands.get_or_init(|| {
            let rows = &self.rows;
            let is_ready = |row: &Row<'_>| row.equipped && row.count > 0 && row.is_wielded();
            let ready = (0..rows.len()).filter(|&row| is_ready(&rows[row]));
            let named = |name: &String| {
                ready
                    .clone()
                    .find(|&row| same_name(&rows[row].item.name, name))
            };
            let mut held: Vec<usize> = self.carrier.hands.iter().filter_map(named).collect();
            if held.is_empty() {
                let (shields, weapons): (Vec<_>, Vec<_>) =
                    ready.clone().partition(|&row| rows[row].is_shield());
                let shield = shields.iter().find(|&&row| rows[row].hands() > 0);
                let light = weapons.iter().find(|&&row| rows[row].hands() < 2);
                match (shield, light, weapons.first()) {
                    (Some(shield), Some(weapon), _) => held.extend([weapon, shield]),
                    (_, _, Some(weapon)) => held.push(*weapon),
                    (shield, _, None) => held.extend(shield),
                }
            }
            let strapped: Vec<usize> = ready
                .filter(|row| rows[*row].hands() == 0 && !held.contains(row))
                .collect();
            [held, strapped].concat()
        })
    }

    /// The weapons that were themselves dropped or thrown, and are not just in a dropped pack.
    pub fn dropped_weapons(&self) -> Result<Vec<usize>, Fault> {
        let mut weapons = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let is_in_a_dropped_pack = row.parent.is_some_and(|pack| self.rows[pack].dropped);
            if row.dropped && !is_in_a_dropped_pack && self.is(index, names::WEAPON)? {
                weapons.push(index);
            }
        }
        Ok(weapons)
    }

    pub fn has_anything_to_recover(&self) -> bool {
        !self.carrier.shot.is_empty() || self.dropped_weapons().is_ok_and(|rows| !rows.is_empty())
    }

    /// Whether a row is an equipped shield that has no hand free for it.
    pub fn is_slung(&self, row: usize) -> bool {
        self.rows[row].equipped && self.rows[row].is_shield() && !self.in_hand().contains(&row)
    }
}
