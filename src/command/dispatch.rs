//! Hands each command to its handler.

use super::draft::{Draft, ItemAt};
use super::fight::{ammunition, conditions, hands, order, rolling};
use super::gear::arrive::Manner;
use super::gear::removal::Inside;
use super::gear::{dropping, item_keys, items, moving, pack, remember, removal, wearing};
use super::money::{ledger, paying, shops, trade, wages};
use super::people::spendable::{self, Spendable};
use super::people::{carriers, counters, hit_points, levels, rest, spells};
use super::road::{hitching, riding, travel};
use super::time::{journal, light, passing, timers};
use super::treasure::{award, dividing, identify, loot, sharing};
use super::{Command, import, settings};
use crate::model::{Dice, Refill};
use crate::refusal::Refusal;

pub fn run(draft: &mut Draft, command: &Command) -> Result<(), Refusal> {
    match command {
        Command::New { name, kind, stats } => carriers::create(draft, name, kind, stats).map(drop),
        Command::Set { path, keys } => {
            let spot = draft.find(path)?;
            match ItemAt::from_spot(spot) {
                Some(at) => item_keys::set(draft, at, keys),
                None => carriers::set(draft, spot.carrier, keys),
            }
        }
        Command::Add {
            path,
            list,
            keys,
            loose,
            loot,
        } => {
            let manner = match (loose, loot) {
                (true, _) => Manner::Loose,
                (false, true) => Manner::Packed,
                (false, false) => Manner::Usual,
            };
            items::add(draft, path, list, keys, manner, *loot)
        }
        Command::Move {
            path,
            to,
            count,
            loose,
            packed,
            loot,
        } => {
            let manner = match (loose, packed) {
                (true, _) => Manner::Loose,
                (false, true) => Manner::Packed,
                (false, false) => Manner::Usual,
            };
            moving::move_item(draft, path, to, *count, manner, *loot)
        }
        Command::Use { path, count, slot } => match spendable::find(draft, path)? {
            Some(Spendable::Spell(at)) => spells::cast(draft, at, *count, *slot),
            _ if slot.is_some() => Err(Refusal::new("Only a prepared spell takes a `--slot`.")),
            Some(Spendable::Counter(at)) => counters::spend(draft, &at, *count),
            None => items::use_up(draft, path, *count),
        },
        Command::Adjust { path, by } => match spendable::find(draft, path)? {
            Some(Spendable::Counter(at)) => counters::adjust(draft, &at, by.average()),
            Some(Spendable::Spell(at)) => spells::adjust(draft, at, by.average()),
            None => items::adjust(draft, path, by.average()),
        },
        Command::Remove {
            path,
            count,
            with_contents,
        } => {
            match spendable::find(draft, path)? {
                Some(Spendable::Counter(at)) => return counters::remove(draft, &at),
                Some(Spendable::Spell(at)) => return spells::forget(draft, at),
                None => {}
            }
            let spot = draft.find(path)?;
            let inside = if *with_contents {
                Inside::Goes
            } else {
                Inside::Stays
            };
            match ItemAt::from_spot(spot) {
                Some(at) => removal::remove_item(draft, at, *count, inside),
                None => removal::remove_carrier(draft, spot.carrier, inside),
            }
        }
        Command::Equip { path, count } => wearing::equip(draft, path, *count),
        Command::Unequip { path } => wearing::unequip(draft, path),
        Command::Drop { path, count, packs } => match path {
            Some(path) if !packs => dropping::drop_item(draft, path, *count),
            who => dropping::drop_packs(draft, who.as_ref()),
        },
        Command::Pickup { path, packs } => match path {
            Some(path) if !packs => dropping::pick_up(draft, path),
            who => dropping::pick_up_packs(draft, who.as_ref()),
        },
        Command::Leave { stash } => dropping::leave(draft, stash),
        Command::Mount { who, beast, others } => riding::mount(draft, who, beast, others),
        Command::Dismount { who } => riding::dismount(draft, who),
        Command::Hitch { beast, vehicle } => hitching::hitch(draft, beast, vehicle),
        Command::Unhitch { beast } => hitching::unhitch(draft, beast),
        Command::Travel(journey) => travel::travel(draft, journey),
        Command::Payroll { from } => wages::payroll(draft, from.as_ref()),
        Command::Damage {
            who,
            points,
            critical,
            ..
        } => hit_points::damage(draft, who, *points, *critical),
        Command::Roll(request) => rolling::roll(draft, request),
        Command::Condition {
            who,
            name,
            level,
            time,
            effect,
        } => conditions::set(
            draft,
            who,
            name,
            level.as_deref(),
            time.as_deref(),
            effect.as_deref(),
        ),
        Command::Prepare { who, list, only } => spells::prepare(draft, who, &list.join(" "), *only),
        Command::Level { who, class, rolled } => {
            levels::gain(draft, who, class.as_deref(), *rolled)
        }
        Command::Wield { who, list } => hands::wield(draft, who, list),
        Command::Recover { who } => ammunition::recover(draft, who.as_ref()),
        Command::Fight { step, recover } => order::step(draft, *step, *recover),
        Command::Initiative { who, total } => order::type_initiative(draft, who, *total),
        Command::Heal {
            who,
            points,
            temp: false,
        } => hit_points::heal(draft, who, *points),
        Command::Heal {
            who,
            points,
            temp: true,
        } => hit_points::bolster(draft, who, *points),
        Command::Counter {
            who,
            name,
            max,
            per,
        } => counters::make(draft, who, name, max.average(), *per),
        Command::Rest { who, short: true } => rest::rest(draft, who.as_ref(), Refill::Short),
        Command::Rest { who, short: false } => rest::rest(draft, who.as_ref(), Refill::Long),
        Command::Pay {
            who,
            amount,
            to,
            note,
            split,
            ..
        } => paying::pay(draft, who, amount, *split, to.as_ref(), note.as_deref()),
        Command::Buy {
            path,
            list,
            keys,
            from,
            paid_by,
        } => trade::buy(draft, path, list, keys, from.as_ref(), paid_by.as_ref()),
        Command::Purchase { item, count, to } => shops::purchase(draft, item, *count, to),
        Command::Sell {
            path,
            count,
            price,
            to,
        } => trade::sell(draft, path, *count, price.as_deref(), to.as_ref()),
        Command::Share { stash, amount } => sharing::share(draft, stash, &amount.join(" ")),
        Command::Loot { path } => loot::toggle(draft, path),
        Command::Unload { stash } => loot::unload(draft, stash),
        Command::HandOut {
            stash,
            portions,
            is_banked,
        } => dividing::hand_out(draft, stash, portions, *is_banked),
        Command::Award { xp, treasure } => award::award(draft, xp.map(Dice::average), *treasure),
        Command::Identify { path } => identify::identify(draft, path),
        Command::Timer {
            name,
            time,
            on,
            every,
        } => timers::set(draft, name, &time.join(" "), on.as_ref(), *every),
        Command::Note { text } => journal::note(draft, text),
        Command::Light { path } => light::kindle(draft, path),
        Command::Douse { path } => light::douse(draft, path),
        Command::Pass { time, .. } => passing::pass(draft, time),
        Command::Party { keys } => settings::set_party(draft, keys),
        Command::Remember { path } => remember::remember(draft, path),
        Command::Rules { id, options } => settings::set_rules(draft, id.as_deref(), options),
        Command::CloseLedger => ledger::close(draft),
        Command::Import {
            source,
            deliveries,
            notes,
        } => import::deliver_all(draft, source, deliveries, notes),
        Command::Correct { path, entry } => items::correct(draft, path, entry),
        Command::Receive { to, arrivals } => {
            items::add_made(draft, to, arrivals.clone(), Manner::Usual)
        }
        Command::Pack { who, packings } => pack::pack_many(draft, who, packings),
    }
}
