//! What a player may do. The GM may do anything.
//!
//! [`check`] has an arm for every command and none for the rest, so a new command does not compile
//! until someone has decided who may give it. It runs on the draft just before the command does, so
//! a path means here exactly what it will mean there.

use std::collections::{BTreeMap, HashSet};

use super::draft::Draft;
use super::people::spendable;
use super::{Command, Recipient};
use crate::model::{Actor, Id, Item, Party, Player, SecretPart, walk};
use crate::parse::{Setting, Spot, Target};
use crate::refusal::{Cause, Refusal};
use crate::rules::{Group, Role, names, owner_of};

pub fn check(draft: &Draft, command: &Command) -> Result<(), Refusal> {
    let Some(player) = draft.actor.player() else {
        return Ok(());
    };
    if draft.force {
        return Err(for_the_gm("overrule a limit"));
    }
    let rights = Rights { draft, player };
    // A path into a standing foe's gear must not be followed, or its refusal would tell what is there.
    for target in command.targets() {
        if let Ok(index) = target.find_owner(&draft.party, &draft.rules)
            && draft.group(index) == Group::Foe
            && !draft.vitality(index).is_fallen()
        {
            return Err(not_yours(&draft.name(index)));
        }
    }
    match command {
        Command::Set { path, keys } => {
            rights.own(path)?;
            require_no_gm_keys(keys, draft.find_carrier(path).is_ok())
        }
        Command::Damage { who, .. }
        | Command::Heal { who, .. }
        | Command::Counter { who, .. }
        | Command::Condition { who, .. }
        | Command::Prepare { who, .. }
        | Command::Level { who, .. }
        | Command::Wield { who, .. }
        | Command::Initiative { who, .. }
        | Command::Recover { who: Some(who) }
        | Command::Dismount { who }
        | Command::Loot { path: who }
        | Command::Timer { on: Some(who), .. }
        | Command::Rest { who: Some(who), .. } => rights.own(who),
        Command::Roll(request) if request.secret => Err(for_the_gm("roll in secret")),
        Command::Roll(request) => request.roller().map_or(Ok(()), |who| rights.own(who)),
        Command::Fight { .. } => Err(for_the_gm("run the fight")),
        // With nobody named, these are for the player's own characters.
        Command::Rest { who: None, .. } | Command::Recover { who: None } | Command::Note { .. } => Ok(()),
        Command::Add { path, .. }
        | Command::Use { path, .. }
        | Command::Adjust { path, .. }
        | Command::Remove { path, .. }
        | Command::Equip { path, .. }
        | Command::Unequip { path }
        | Command::Light { path }
        | Command::Douse { path }
        | Command::Correct { path, .. }
        | Command::Drop {
            path: Some(path), ..
        }
        | Command::Pickup {
            path: Some(path), ..
        }
        | Command::Receive { to: path, .. }
        | Command::Pack { who: path, .. }
        // These three commands may hand things to anyone, so only the giver is checked.
        | Command::Move { path, .. }
        | Command::Sell { path, .. }
        | Command::Pay { who: path, .. } => rights.own_or_shared(path),
        Command::Buy { path, from, paid_by, .. } => {
            let is_shop = |from: &&Target| draft.find_carrier(from).is_ok_and(|one| draft.is_shop(one));
            let from = from.as_ref().filter(|from| !is_shop(from));
            rights.own_or_shared(paid_by.as_ref().or(from).unwrap_or(path))
        }
        Command::Purchase { to, .. } => rights.own_or_shared(to),
        Command::Mount { who, beast, others } => {
            rights.own(who)?;
            let mut bearers = others.iter().chain([beast]);
            bearers.try_for_each(|bearer| rights.own_or_shared(bearer))
        }
        Command::Import { deliveries, .. } => deliveries.iter().try_for_each(|delivery| {
            match &delivery.to {
                Recipient::Here(to) => rights.own_or_shared(to),
                Recipient::Replacing(who, _) => rights.own(who),
                Recipient::New(_) => Err(for_the_gm(ADD_OR_REMOVE)),
            }
        }),

        Command::New { .. } | Command::Leave { .. } => Err(for_the_gm(ADD_OR_REMOVE)),
        Command::Hitch { .. } | Command::Unhitch { .. } => Err(for_the_gm("change a team")),
        Command::Drop { path: None, .. } | Command::Pickup { path: None, .. } => {
            Err(for_the_gm("do that for everyone"))
        }
        Command::Pass { .. } | Command::Travel(_) | Command::Timer { on: None, .. } => {
            Err(for_the_gm("keep the party's time"))
        }
        Command::Payroll { .. }
        | Command::Share { .. }
        | Command::HandOut { .. }
        | Command::Unload { .. }
        | Command::Award { .. }
        | Command::CloseLedger => Err(for_the_gm("settle the party's treasure and pay")),
        Command::Identify { .. } => Err(for_the_gm("identify things")),
        Command::Party { .. } | Command::Rules { .. } | Command::Remember { .. } => {
            Err(for_the_gm(CHANGE_RULES))
        }
    }
}

/// Checks what several commands can do in passing, as buying a beast adds a carrier. `known` are
/// the carriers that the draft began with.
pub fn check_result(draft: &Draft, before: &Party, known: &[Id]) -> Result<(), Refusal> {
    let Some(player) = draft.actor.player() else {
        return Ok(());
    };
    let after = &draft.party;
    // An import brings items with ids of the sender's choosing.
    let mut ids: HashSet<Id> = known.iter().copied().collect();
    if !after
        .carriers
        .iter()
        .flat_map(|one| one.all_items())
        .all(|item| ids.insert(item.id))
    {
        return Err(Refusal::stale());
    }
    // Someone's account can be inside a chest that is taken whole.
    let still_kept = kept_for_others(after, player);
    for (owner, pieces) in kept_for_others(before, player) {
        if still_kept.get(&owner).copied().unwrap_or(0) < pieces && after.named(&owner).is_some() {
            return Err(not_yours(&format!("What is kept for {owner}")));
        }
    }
    if !after.carriers.iter().map(|one| &one.id).eq(known) {
        return Err(for_the_gm(ADD_OR_REMOVE));
    }
    if before.gear != after.gear {
        return Err(for_the_gm(CHANGE_RULES));
    }
    let earlier = with_secrets(before);
    let is_new = |item: &&Item| earlier.iter().all(|old| old.secret != item.secret);
    if with_secrets(after).iter().any(is_new) {
        return Err(for_the_gm(SET_SECRETS));
    }
    Ok(())
}

/// A player is not told to insist, since they cannot.
pub fn without_overruling(actor: &Actor, mut refusal: Refusal) -> Refusal {
    if actor.player().is_some() && refusal.is_overrulable() {
        refusal.remedy = None;
        refusal.message += " The GM can overrule that.";
    }
    refusal
}

/// By the name of each other person, how many pieces are kept for them in accounts or as left.
fn kept_for_others(party: &Party, player: &Player) -> BTreeMap<String, u64> {
    let mut kept = BTreeMap::new();
    for item in party
        .carriers
        .iter()
        .filter(|one| !one.hidden)
        .flat_map(|one| one.all_items())
    {
        if item.has_tag(names::BANKED) {
            let inside = walk(&item.contents).map(|(_, inner)| inner.count);
            *kept.entry(item.name.clone()).or_default() += inside.sum::<u64>();
        } else if let Some(owner) = owner_of(item) {
            *kept.entry(owner.to_string()).or_default() += item.count;
        }
    }
    let others = party
        .carriers
        .iter()
        .filter(|one| !player.characters.contains(&one.id));
    let others: Vec<&String> = others.map(|one| &one.name).collect();
    kept.retain(|name, _| others.contains(&name));
    kept
}

const ADD_OR_REMOVE: &str = "add or remove a character, beast or place";
const CHANGE_RULES: &str = "change the party's settings, rules or catalogue";
const SET_SECRETS: &str = "set a secret";

pub fn for_the_gm(what: &str) -> Refusal {
    Refusal::because(Cause::NotAllowed, format!("Only the GM can {what}."))
}

fn with_secrets(party: &Party) -> Vec<&Item> {
    let items = party.carriers.iter().flat_map(|one| one.all_items());
    items.filter(|item| !item.secret.is_empty()).collect()
}

fn require_no_gm_keys(keys: &[Setting], is_carrier: bool) -> Result<(), Refusal> {
    let is_secret = |key: &Setting| SecretPart::from_key(&key.key.to_lowercase()).is_some();
    if keys.iter().any(is_secret) {
        return Err(for_the_gm(SET_SECRETS));
    }
    // Another kind could make a character a shop or a foe.
    if let Some(key) = keys
        .iter()
        .find(|key| is_carrier && ["hidden", "kind", "like"].contains(&key.key.as_str()))
    {
        return Err(for_the_gm(&format!("set `{}`", key.key)));
    }
    Ok(())
}

struct Rights<'a> {
    draft: &'a Draft,
    player: &'a Player,
}

impl Rights<'_> {
    fn is_own(&self, carrier: usize) -> bool {
        let id = self.draft.carrier(carrier).id;
        self.player.characters.contains(&id)
    }

    /// Every place that the target could mean. The command settles which of them it is.
    fn spots(&self, target: &Target) -> Result<Vec<Spot>, Refusal> {
        let Draft { party, rules, .. } = self.draft;
        if let Some(spendable) = spendable::find(self.draft, target)? {
            return Ok(vec![Spot::on(spendable.carrier())]);
        }
        if let Some(carriers) = target.several(party, rules)? {
            return Ok(carriers.into_iter().map(Spot::on).collect());
        }
        match target.matches(party, rules) {
            Some((carrier, items)) if !items.is_empty() => {
                let each = items.iter().map(|item| Some(item.id));
                Ok(each.map(|item| Spot { carrier, item }).collect())
            }
            _ => Ok(vec![self.draft.find(target)?]),
        }
    }

    /// Requires one of the player's own characters, or something that they carry.
    fn own(&self, target: &Target) -> Result<(), Refusal> {
        let mut spots = self.spots(target)?.into_iter();
        match spots.find(|spot| !self.is_own(spot.carrier)) {
            Some(spot) => Err(not_yours(&self.draft.name(spot.carrier))),
            None => Ok(()),
        }
    }

    /// Allows the party's beasts, vehicles and stashes too, and hoards and fallen foes, but not another's account in one.
    fn own_or_shared(&self, target: &Target) -> Result<(), Refusal> {
        for spot in self.spots(target)? {
            if self.is_own(spot.carrier) {
                continue;
            }
            let carrier = self.draft.carrier(spot.carrier);
            let is_shared = matches!(
                self.draft.role(spot.carrier),
                Some(Role::Beast | Role::Stash)
            );
            let is_fallen_foe = self.draft.group(spot.carrier) == Group::Foe;
            if !(is_shared || is_fallen_foe) || self.draft.is_shop(spot.carrier) {
                return Err(not_yours(&carrier.name));
            }
            let trail = spot.item.map(|id| carrier.trail(id)).unwrap_or_default();
            if let Some(owner) = trail.last().and_then(|item| owner_of(item))
                && self
                    .draft
                    .party
                    .named(owner)
                    .is_some_and(|owner| !self.is_own(owner))
            {
                return Err(not_yours(&format!("What {owner} left")));
            }
            for account in trail.iter().filter(|item| item.has_tag(names::BANKED)) {
                let holder = self.draft.party.named(&account.name);
                if !holder.is_some_and(|holder| self.is_own(holder)) {
                    return Err(not_yours(&format!("{}'s account", account.name)));
                }
            }
        }
        Ok(())
    }
}

fn not_yours(what: &str) -> Refusal {
    let message = format!("{what} is not yours to change. Ask its player, or the GM.");
    Refusal::because(Cause::NotAllowed, message)
}
