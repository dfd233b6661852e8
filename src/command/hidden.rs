//! Hidden carriers.
//!
//! Commands run on the party without its hidden carriers, apart from any that the GM names. So no
//! handler can count one, suggest its name or tell of it by accident. Those that are left out stand
//! still meanwhile: their lights do not burn, and their timers do not run.

use std::sync::Arc;

use super::draft::Draft;
use super::people::members;
use crate::model::{Actor, Carrier, Id, Party, Unread, Viewer};
use crate::parse::Target;
use crate::rules::Rules;
use crate::text::mentions;

/// What was taken out of a party, to be put back afterwards.
#[derive(Default)]
pub struct Concealed {
    /// Each has the position that it had.
    pub carriers: Vec<(usize, Arc<Carrier>)>,
    unread: Vec<Unread>,
}

/// The hidden carriers that a request may reach. The GM can always name one in full, and in the
/// GM's view the start of a name is enough.
pub fn named_by(
    actor: &Actor,
    viewer: Viewer,
    targets: &[Target],
    party: &Party,
    rules: &Rules,
) -> Vec<Id> {
    if *actor != Actor::Gm {
        return Vec::new();
    }
    let mut named = Vec::new();
    for (index, carrier) in party
        .carriers
        .iter()
        .enumerate()
        .filter(|(_, one)| one.hidden)
    {
        let is_meant = |target: &Target| {
            target.names(carrier)
                || (viewer == Viewer::Gm && target.find_owner(party, rules) == Ok(index))
        };
        if targets.iter().any(is_meant) {
            // Those who ride or draw it are hidden with it, and a command may need them too.
            let company = party.company_of(index).into_iter();
            named.extend(company.map(|one| party.carriers[one].id));
        }
    }
    named
}

impl Concealed {
    pub fn take_from(party: &mut Party, except: &[Id]) -> Self {
        let is_concealed = |carrier: &Carrier| carrier.hidden && !except.contains(&carrier.id);
        let numbered = party.carriers.iter().enumerate();
        let carriers: Vec<(usize, Arc<Carrier>)> = numbered
            .filter(|(_, carrier)| is_concealed(carrier))
            .map(|(index, carrier)| (index, carrier.clone()))
            .collect();
        party.carriers.retain(|carrier| !is_concealed(carrier));
        if let Some(fight) = &mut party.settings.fight {
            fight.keep(|fighter| carriers.iter().all(|(_, one)| one.name != fighter.name));
        }
        Self {
            unread: party
                .unread
                .extract_if(.., |unread| unread.hidden)
                .collect(),
            carriers,
        }
    }

    /// One whose name was taken meanwhile is numbered, since a refusal would have told of it.
    pub fn put_back(self, party: &mut Party) {
        for (index, mut carrier) in self.carriers {
            if party
                .carriers
                .iter()
                .any(|other| other.name == carrier.name)
            {
                let name = members::unused_name(party, &carrier.name);
                Arc::make_mut(&mut carrier).name = name;
            }
            party
                .carriers
                .insert(index.min(party.carriers.len()), carrier);
        }
        party.unread.extend(self.unread);
    }
}

/// Hides or reveals a carrier, with everyone who rides, draws or bears it.
pub fn set_hidden(draft: &mut Draft, index: usize, hidden: bool) {
    for one in draft.party.company_of(index) {
        if draft.carrier(one).hidden != hidden {
            draft.carrier_mut(one).hidden = hidden;
        }
    }
}

/// A line of the journal is kept from the players by the hidden name in it. Once no hidden carrier has
/// that name, the line itself must be marked.
pub fn keep_journal_hidden(party: &mut Party, before: &Party) {
    for was in before.carriers.iter().filter(|one| one.hidden) {
        let mut carriers = party.carriers.iter();
        if carriers.any(|now| now.id == was.id && now.name == was.name) {
            continue;
        }
        let older = party.settings.journal.iter_mut();
        for line in older.take(before.settings.journal.len()) {
            line.hidden |= mentions(&line.text, &was.name);
        }
    }
}

/// Taking from a hidden carrier reveals it, unless the taker is hidden too.
pub fn reveal_by_taking(draft: &mut Draft, from: usize, taker: usize) {
    if draft.carrier(from).hidden && !draft.carrier(taker).hidden {
        set_hidden(draft, from, false);
        draft.say(format!("Revealed {}.", draft.name(from)));
    }
}
