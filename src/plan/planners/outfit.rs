//! What a caravan is made of, what that costs, and the commands that buy or hire it.

use std::collections::HashSet;

use crate::command::{Command, local_price};
use crate::limits;
use crate::model::Num;
use crate::notation::split_number;
use crate::parse::list::List;
use crate::parse::{Setting, Target};
use crate::refusal::{Refusal, Remedy};
use crate::rules::{Kind, Load, names};
use crate::state::State;
use crate::text::{capitalised, listed, with_article};

#[derive(Clone, Copy)]
pub struct CarrierSpec<'a> {
    pub kind: &'a str,
    pub stats: &'a [Setting],
    pub gear: Option<&'a str>,
    /// A vehicle's team or crew is a number and a kind, or several with commas between.
    pub team: Option<&'a str>,
}

/// This is one carrier of a caravan, with its gear and its team.
pub struct Outfit<'a> {
    spec: CarrierSpec<'a>,
    /// This has the kind of each member of the team.
    team: Vec<&'a str>,
    /// The team goes aboard, and is not hitched.
    is_crewed: bool,
}

/// This is what some number of outfits cost. Prices are in the main coin, at this town's prices.
pub struct Bill {
    count: u64,
    pub total: Num,
    /// This is the part of the total that is for beasts and vehicles.
    for_carriers: Num,
    /// This says what is bought, and how many of each kind.
    goods: Vec<String>,
    /// For the carrier and then each of its team, this says whether it is hired and not bought.
    is_hired: Vec<bool>,
    /// This is the carrier's wage, if it was given one.
    wage: Option<String>,
}

impl<'a> Outfit<'a> {
    pub fn new(state: &'a State, spec: CarrierSpec<'a>) -> Result<Self, Refusal> {
        const MOST_OF_A_KIND: i64 = 50;
        let set = &state.rules.set;
        let mut team = Vec::new();
        for entry in spec.team.iter().flat_map(|team| team.split(',')) {
            let (count, kind) = split_number(entry.trim()).unwrap_or((Num::ONE, entry.trim()));
            let kind = set
                .kind_in_any_number(kind)
                .map_or(kind, |known| &known.name);
            let Some(count @ 1..=MOST_OF_A_KIND) = count.as_whole() else {
                return Err(format!("A team has 1 to {MOST_OF_A_KIND} beasts of a kind.").into());
            };
            team.extend((0..count).map(|_| kind));
        }
        let like = spec.stats.iter().rfind(|stat| stat.key == "like");
        let kind = set.kind(spec.kind).or_else(|| set.kind(&like?.value));
        Ok(Self {
            spec,
            team,
            is_crewed: kind.is_some_and(|kind| kind.is_crewed),
        })
    }

    /// Returns commands that make one outfit for nothing, with the carrier first.
    pub fn sample(&self) -> Vec<Command> {
        const NAME: &str = "Each";
        let mut names = vec![NAME.to_string()];
        names.extend(
            (1..)
                .zip(&self.team)
                .map(|(number, kind)| format!("{kind} {number}")),
        );
        let mut commands = self.making(&names);
        let gear = self.spec.gear;
        commands.extend(gear.map(|list| Command::add(Target::for_name(NAME), list)));
        commands
    }

    /// `names` are the carrier's, and then its team's.
    fn making(&self, names: &[String]) -> Vec<Command> {
        let mut commands = vec![Command::New {
            name: names[0].clone(),
            kind: self.spec.kind.to_string(),
            stats: self.spec.stats.to_vec(),
        }];
        for (name, kind) in names[1..].iter().zip(&self.team) {
            commands.push(Command::New {
                name: name.clone(),
                kind: (*kind).to_string(),
                stats: Vec::new(),
            });
            let (who, vehicle) = (Target::for_name(name), Target::for_name(&names[0]));
            commands.push(if self.is_crewed {
                Command::Mount {
                    who,
                    beast: vehicle,
                    others: Vec::new(),
                }
            } else {
                Command::Hitch {
                    beast: who,
                    vehicle,
                }
            });
        }
        commands
    }

    /// `members` are those that the [`Self::sample`] made.
    pub fn bill(&self, state: &State, members: &[Load<'_>], count: u64) -> Result<Bill, Refusal> {
        let mut value = Num::ZERO;
        let mut bought: Vec<&str> = Vec::new();
        let mut is_hired = Vec::new();
        for member in members {
            let kind = &member.carrier.kind;
            if member.kind.is_some_and(|kind| kind.is_outsider) {
                let one = capitalised(&with_article(kind));
                return Err(format!("{one} is not of the party, and cannot be hired.").into());
            }
            let is_for_sale = member.kind.is_some_and(Kind::is_for_sale);
            is_hired.push(!is_for_sale);
            if is_for_sale {
                let price = member.figure_named(names::PRICE)?;
                let Some(price) = price.filter(|price| *price >= Num::ZERO) else {
                    let one = with_article(kind);
                    let way_out = "A house rule can give the kind a `price`.";
                    return Err(format!("There is no price for {one}. {way_out}").into());
                };
                value = value.plus(price)?;
                bought.push(kind);
            }
        }
        let mut goods = Vec::new();
        for alike in bought.chunk_by(|a, b| a == b) {
            let number = Num::from(count).times(Num::from(alike.len() as u64))?;
            goods.push(format!("{number} × {}", alike[0]));
        }
        let for_carriers = price_here(state, value.times(count.into())?)?;
        let mut total = for_carriers;
        if let Some(gear) = self.spec.gear {
            let value = List::parse(&state.rules, gear, &[])?.price(&state.rules)?;
            total = total.plus(price_here(state, value)?.times(count.into())?)?;
            goods.push("the gear".to_string());
        }
        let wage = members
            .first()
            .and_then(|one| one.carrier.stats.get(names::WAGE));
        Ok(Bill {
            count,
            total,
            for_carriers,
            goods,
            is_hired,
            wage: wage.map(ToString::to_string),
        })
    }

    /// Returns the commands that buy and hire what is on the bill, and the names of the carriers
    /// that are to be loaded.
    pub fn purchase(
        &self,
        state: &State,
        bill: &Bill,
        payer: Option<usize>,
    ) -> Result<(Vec<Command>, Vec<String>), Refusal> {
        let newcomers = bill.count.saturating_mul(bill.is_hired.len() as u64);
        let most = limits::CARRIERS_AT_ONCE;
        if newcomers > most.unsigned_abs() {
            let cause = format!("That is too many to buy at once: {most} carriers at most.");
            return Err(cause.into());
        }
        let mut commands = Vec::from_iter(bill.payment(state, payer)?);
        let payer = payer.map(|payer| Target::from(state.party.carriers[payer].id));
        let mut taken = HashSet::new();
        let mut carriers = Vec::new();
        for _ in 0..bill.count {
            let kinds = [self.spec.kind]
                .into_iter()
                .chain(self.team.iter().copied());
            let names: Vec<String> = kinds
                .map(|kind| next_name(state, kind, &mut taken))
                .collect();
            commands.extend(self.making(&names));
            for (place, name) in names.iter().enumerate() {
                let stats = if place == 0 { self.spec.stats } else { &[] };
                if bill.is_hired[place] {
                    commands.extend(without_a_share(state, name, stats));
                }
            }
            commands.extend(self.spec.gear.map(|list| Command::Buy {
                path: Target::for_name(&names[0]),
                list: list.to_string(),
                keys: Vec::new(),
                from: None,
                paid_by: payer.clone(),
            }));
            carriers.push(names[0].clone());
        }
        Ok((commands, carriers))
    }
}

impl Bill {
    /// `at` is the caravan's pace.
    pub fn in_words(&self, state: &State, at: &str) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.goods.is_empty() {
            let price = state.rules.set.coinage.show(self.total);
            let goods = listed(&self.goods, "and");
            lines.push(format!("At {at} it costs {price}, for {goods}."));
        }
        let hired = self.is_hired.iter().filter(|is_hired| **is_hired).count();
        let hired = Num::from(self.count.saturating_mul(hired as u64));
        if !hired.is_zero() {
            lines.push(match &self.wage {
                Some(wage) => format!("{hired} to hire, each for {wage}."),
                None => format!("{hired} to hire, with no `wage` set."),
            });
        }
        lines
    }

    /// Refuses a payer who cannot meet the whole bill. Returns the payment for the beasts and
    /// vehicles, since the gear is paid for as each gets it.
    fn payment(&self, state: &State, payer: Option<usize>) -> Result<Option<Command>, Refusal> {
        let coinage = &state.rules.set.coinage;
        let purse = payer.map_or(0, |payer| coinage.worth_of(&state.sheets[payer].coins));
        if coinage.to_value(purse)? < self.total {
            let name = payer.map_or("The party", |payer| state.name(payer));
            let cause = format!(
                "{name} has less than {} in coins.",
                coinage.show(self.total)
            );
            return Err(Refusal::new(cause).with_remedy(Remedy::NamePayer));
        }
        let Some(payer) = payer.filter(|_| !self.for_carriers.is_zero()) else {
            return Ok(None);
        };
        let smallest = coinage.to_smallest(self.for_carriers)?.ceil();
        Ok(Some(Command::Pay {
            who: state.party.carriers[payer].id.into(),
            amount: coinage.list(&coinage.change(u64::try_from(smallest).unwrap_or(0))),
            rest: Vec::new(),
            split: false,
            to: None,
            note: Some("a caravan".to_string()),
        }))
    }
}

fn price_here(state: &State, value: Num) -> Result<Num, Refusal> {
    let coinage = &state.rules.set.coinage;
    let coins = local_price(&state.party, coinage, value)?;
    Ok(coinage.to_value(coinage.worth_of(&coins))?)
}

/// Returns the first of `Kind 1`, `Kind 2` and so on that is free, and adds it to those `taken`.
fn next_name(state: &State, kind: &str, taken: &mut HashSet<String>) -> String {
    let stem = capitalised(&kind.replace('-', " "));
    let mut names = (1..).map(|number| format!("{stem} {number}"));
    let free = names.find(|name| state.party.named(name).is_none() && taken.insert(name.clone()));
    free.unwrap_or_default()
}

/// Someone who is hired has no share of the treasure, unless `stats` settle how they are paid.
fn without_a_share(state: &State, name: &str, stats: &[Setting]) -> Option<Command> {
    let is_settled = |stat: &Setting| stat.key == names::SHARE || stat.key == names::WAGE;
    if stats.iter().any(is_settled) {
        return None;
    }
    let share = &state.rules.set.stat(names::SHARE)?.name;
    Some(Command::Set {
        path: Target::for_name(name),
        keys: vec![format!("{share}=0").parse().ok()?],
    })
}
