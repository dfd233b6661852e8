//! The carriers and items that a command or a query names.

use super::{Command, Query, Recipient};
use crate::parse::Target;

impl Command {
    pub fn targets(&self) -> Vec<Target> {
        let named: Vec<&Target> = match self {
            Self::New { name, .. } | Self::Leave { stash: name } => {
                return vec![Target::for_name(name)];
            }
            Self::Set { path, .. }
            | Self::Add { path, .. }
            | Self::Use { path, .. }
            | Self::Adjust { path, .. }
            | Self::Remove { path, .. }
            | Self::Equip { path, .. }
            | Self::Unequip { path }
            | Self::Loot { path }
            | Self::Identify { path }
            | Self::Light { path }
            | Self::Douse { path }
            | Self::Remember { path }
            | Self::Correct { path, .. } => vec![path],
            Self::Dismount { who }
            | Self::Condition { who, .. }
            | Self::Prepare { who, .. }
            | Self::Level { who, .. }
            | Self::Wield { who, .. }
            | Self::Initiative { who, .. }
            | Self::Heal { who, .. }
            | Self::Counter { who, .. }
            | Self::Pack { who, .. }
            | Self::Unhitch { beast: who }
            | Self::Receive { to: who, .. } => vec![who],
            Self::Share { stash, .. } | Self::Unload { stash } | Self::HandOut { stash, .. } => {
                vec![stash]
            }
            Self::Drop { path, .. }
            | Self::Pickup { path, .. }
            | Self::Payroll { from: path }
            | Self::Rest { who: path, .. }
            | Self::Recover { who: path }
            | Self::Timer { on: path, .. } => path.iter().collect(),
            Self::Move { path, to, .. } | Self::Purchase { item: path, to, .. } => vec![path, to],
            Self::Damage { who, half, .. } => [who].into_iter().chain(half).collect(),
            Self::Roll(request) => request.roller().into_iter().collect(),
            Self::Hitch { beast, vehicle } => vec![beast, vehicle],
            Self::Mount { who, beast, others } => [who, beast].into_iter().chain(others).collect(),
            Self::Pay { who: path, to, .. } | Self::Sell { path, to, .. } => {
                [path].into_iter().chain(to).collect()
            }
            Self::Buy {
                path,
                from,
                paid_by,
                ..
            } => [path].into_iter().chain(from).chain(paid_by).collect(),
            Self::Import { deliveries, .. } => {
                let each = deliveries.iter().map(|delivery| match &delivery.to {
                    Recipient::Here(to) | Recipient::Replacing(to, _) => to.clone(),
                    Recipient::New(carrier) => Target::for_name(&carrier.name),
                });
                return each.collect();
            }
            Self::Travel(_)
            | Self::Award { .. }
            | Self::Fight { .. }
            | Self::Pass { .. }
            | Self::Party { .. }
            | Self::Rules { .. }
            | Self::Note { .. }
            | Self::CloseLedger => Vec::new(),
        };
        named.into_iter().cloned().collect()
    }
}

impl Query {
    pub fn targets(&self) -> Vec<Target> {
        match self {
            Self::Lighten { who, .. } | Self::Stow { who, .. } => vec![who.clone()],
            Self::Fit { who, item } => vec![who.clone(), Target::Path(item.join(" "))],
            Self::Haul { stash, .. } | Self::Divide { stash, .. } => vec![stash.clone()],
            Self::Caravan { stash, from, .. } => [stash].into_iter().chain(from).cloned().collect(),
            Self::Provision { from, .. } => from.iter().cloned().collect(),
            Self::Balance { .. } => Vec::new(),
        }
    }
}
