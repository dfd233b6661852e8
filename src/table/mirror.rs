//! A player's copy of the party, put together from the host's updates.

use std::collections::HashMap;

use super::protocol::{OwnRules, Update};
use crate::campaign::PartyView;
use crate::model::{Actor, Party, Problem, Unread, Viewer};
use crate::refusal::Refusal;
use crate::state::State;

const GMS_TO_MEND: &str = "it has a mistake, which the GM must mend.";

/// What an update leaves out is taken from the `earlier` view, along with the sheets that still hold.
pub fn view_from(
    update: Update,
    earlier: Option<&PartyView>,
    location: &str,
) -> Result<PartyView, Refusal> {
    let earlier = earlier.map(|view| &view.state);
    let mut party = earlier.map(|state| state.party.clone()).unwrap_or_default();
    let known = party.carriers.drain(..).chain(update.carriers);
    let mut carriers: HashMap<_, _> = known.map(|carrier| (carrier.id, carrier)).collect();
    let in_order = update.order.iter().map(|id| carriers.remove(id));
    party.carriers = in_order.collect::<Option<_>>().ok_or_else(Refusal::stale)?;
    if let Some(settings) = update.settings {
        party.settings = settings;
    }
    if let Some(OwnRules {
        house_rules,
        catalogue,
    }) = update.rules
    {
        party.house_rules = house_rules;
        party.gear = catalogue;
    }
    let unread = update.unread.iter().map(|file| Unread {
        problem: Problem::new(file, GMS_TO_MEND),
        name: None,
        riding: None,
        hidden: false,
    });
    party.unread = unread.collect();
    Ok(PartyView {
        warnings: party.unread.iter().map(|one| one.problem.clone()).collect(),
        broken: Vec::from_iter(
            update
                .is_broken
                .then(|| Problem::new("A file of the party", GMS_TO_MEND)),
        ),
        state: State::new(party, earlier)?,
        actor: Actor::Player(update.player),
        viewer: Viewer::Players,
        revision: update.revision,
        incomplete: Vec::new(),
        news: update.recent,
        is_old: false,
        location: location.to_string(),
    })
}

/// The update that gives this view back, to keep for when the host is off.
pub fn whole_update(view: &PartyView) -> Option<Update> {
    let Party {
        settings,
        carriers,
        house_rules,
        gear,
        unread,
    } = view.state.party.clone();
    Some(Update {
        revision: view.revision,
        player: view.actor.player()?.clone(),
        order: carriers.iter().map(|carrier| carrier.id).collect(),
        carriers,
        settings: Some(settings),
        rules: Some(OwnRules {
            house_rules,
            catalogue: gear,
        }),
        unread: unread.into_iter().map(|one| one.problem.file).collect(),
        is_broken: !view.broken.is_empty(),
        recent: Vec::new(),
    })
}
