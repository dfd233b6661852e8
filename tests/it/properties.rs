//! What must hold after any play at all.

use std::collections::BTreeMap;
use std::sync::Arc;

use packmule::campaign::{Change, LocalParty, OpenParty};
use packmule::command::Mode;
use packmule::command::{Command, Count};
use packmule::format::{CarrierFile, Document};
use packmule::model::{Carrier, Id, Item, Party};
use packmule::state::State;
use packmule::store::Folder;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{Shell, Table, seeded};

const RULES: [&str; 5] = [
    "skills-powers",
    "skills-powers weights=packs",
    "skills-powers weights=arms spares=on",
    "skills-powers bulk=off",
    "slots",
];

const PARTY: [&str; 9] = [
    "new Ada human str=16",
    "new Pip halfling str=12 share=0.5",
    "new Bess mule",
    "new Hoard stash",
    "add Ada 'chain mail, 2 daggers, battle axe, backpack, belt pouch, 9 torches, rope, 8 rations, 140 gp, 7 sp'",
    "add Pip 'backpack, sack, quiver with 12 arrows, lantern, 3 oil, 2 pp, 3 ep, 14 cp, Locket'",
    "add Bess '2 saddlebags, blanket, bag of holding, 5 torches'",
    "add Hoard 'small chest with 333 gp, 3 gems @50 gp, 2 Idol 1/3 lb'",
    "set Ada/Torch 'note=damp, \"é\"'",
];

/// A step names things by their place in the party as it is by then.
#[derive(Clone, Debug)]
struct Step(u8, Index, Index, u64);

fn steps(sorts: std::ops::Range<u8>) -> impl Strategy<Value = Vec<Step>> {
    prop::collection::vec(
        (sorts, any::<Index>(), any::<Index>(), 0..4_u64)
            .prop_map(|(sort, what, to, count)| Step(sort, what, to, count)),
        1..14,
    )
}

/// Sorts below this only rearrange what there is.
const REARRANGING: u8 = 8;

fn command(state: &State, Step(sort, what, to, count): &Step) -> Command {
    let carriers = &state.party.carriers;
    let items: Vec<Id> = carriers
        .iter()
        .flat_map(|carrier| carrier.all_items())
        .map(|item| item.id)
        .collect();
    let containers = items
        .iter()
        .copied()
        .filter(|id| (0..carriers.len()).any(|index| state.listing(index).is_container(*id)));
    let places: Vec<Id> = carriers
        .iter()
        .map(|carrier| carrier.id)
        .chain(containers)
        .collect();
    let (path, who) = ((*what.get(&items)).into(), to.get(carriers).id.into());
    let some = if *count == 0 {
        Count::default()
    } else {
        (*count).into()
    };
    match sort {
        0..=3 => Command::Move {
            path,
            to: (*to.get(&places)).into(),
            count: some,
            loose: *sort == 0,
            packed: *sort == 1,
            loot: false,
        },
        4 => Command::Equip { path, count: some },
        5 => Command::Drop {
            path: Some(path),
            count: some,
            packs: false,
        },
        6 => Command::Pickup {
            path: Some(path),
            packs: false,
        },
        7 => Command::Leave {
            stash: "Hoard".to_string(),
        },
        8 => Command::Use {
            path,
            count: some,
            slot: None,
        },
        9 => Command::Remove {
            path,
            count: some,
            with_contents: false,
        },
        10 => Command::Buy {
            paid_by: None,
            from: None,
            path: who,
            list: format!("{count} torches"),
            keys: Vec::new(),
        },
        11 => Command::Light { path },
        12 => Command::pass(format!("{} hours", count * 7 + 1)),
        13 => Command::Share {
            amount: Vec::new(),
            stash: who,
        },
        _ => Command::Mount {
            who,
            beast: what.get(carriers).id.into(),
            others: Vec::new(),
        },
    }
}

fn played(rules: &str, steps: &[Step]) -> Table {
    let mut table = Table::new(rules, &PARTY);
    for step in steps {
        table
            .commit(&[command(&table.state, step)], step.3 == 3)
            .ok();
    }
    table
}

/// Every piece in the party, by everything that it is.
fn census(party: &Party) -> BTreeMap<String, u64> {
    let mut census = BTreeMap::new();
    for item in party
        .carriers
        .iter()
        .flat_map(|carrier| carrier.all_items())
    {
        *census
            .entry(format!(
                "{} {:?} {:?} {}",
                item.name,
                own_figures(item),
                item.tags,
                item.note
            ))
            .or_default() += item.count;
    }
    census
}

fn shuffle(items: &mut [Item], picks: &[Index]) {
    for (index, pick) in (0..items.len()).zip(picks.iter().cycle()) {
        items.swap(index, pick.index(items.len()));
    }
    items
        .iter_mut()
        .for_each(|item| shuffle(&mut item.contents, picks));
}

fn purse(table: &Table, who: &str) -> u64 {
    table
        .state
        .rules
        .set
        .coinage
        .worth_of(&table.sheet(who).coins)
}

fn coins() -> impl Strategy<Value = String> {
    [0..4_u32, 0..30, 0..4, 0..30, 0..300]
        .prop_map(|[pp, gp, ep, sp, cp]| format!("{pp} pp {gp} gp {ep} ep {sp} sp {cp} cp"))
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn moves_conserve_items_and_coins(rules in select(&RULES[..]), steps in steps(0..REARRANGING)) {
        prop_assert_eq!(census(&played(rules, &steps).state.party), census(&Table::new(rules, &PARTY).state.party));
    }

    #[test]
    fn nothing_unforced_breaks_a_hard_limit(rules in select(&RULES[..]), steps in steps(0..7)) {
        let unforced: Vec<Step> = steps.into_iter().filter(|step| step.3 != 3).collect();
        prop_assert!(played(rules, &unforced).state.sheets.iter().all(|sheet| sheet.breaches.is_empty() && sheet.error.is_none()));
    }

    #[test]
    fn saving_and_loading_changes_nothing(steps in steps(0..15), note in any::<String>()) {
        for carrier in &played(RULES[0], &steps).state.party.carriers {
            let note = packmule::text::composed(&note).into_owned();
            let carrier = CarrierFile::new(None, Carrier { note, ..(**carrier).clone() }.into());
            let text = carrier.layout();
            let back = CarrierFile::read("ada.ron", &packmule::format::decode("ada.ron", text.as_bytes()).unwrap()).unwrap();
            prop_assert_eq!(back.layout(), text);
            prop_assert_eq!(back, carrier);
        }
    }

    #[test]
    fn the_order_of_items_never_changes_a_load(rules in select(&RULES[..]), steps in steps(0..15), picks in prop::collection::vec(any::<Index>(), 1..9)) {
        let state = played(rules, &steps).state;
        let mut party = state.party.clone();
        party.carriers.iter_mut().for_each(|carrier| shuffle(&mut Arc::make_mut(carrier).items, &picks));
        let shuffled = State::new(party, None).unwrap();
        for (index, sheet) in state.sheets.iter().enumerate() {
            prop_assert_eq!(state.load(index).all_values().collect::<Vec<_>>(), shuffled.load(index).all_values().collect::<Vec<_>>());
            prop_assert_eq!((&sheet.gauges, sheet.speed), (&shuffled.sheets[index].gauges, shuffled.sheets[index].speed));
        }
    }

    #[test]
    fn paying_conserves_value(held in coins(), amount in 1..6000_u64) {
        let mut table = Table::new("skills-powers", &["new Ada stash", "new Bo stash", &format!("add Ada '{held}'")]);
        let before = purse(&table, "Ada");
        let paid = table.attempt(&format!("pay Ada {amount} cp --to Bo")).is_ok();
        prop_assert_eq!(paid, amount <= before);
        prop_assert_eq!((purse(&table, "Ada"), purse(&table, "Bo")), if paid { (before - amount, amount) } else { (before, 0) });
    }

    #[test]
    fn shares_and_remainder_equal_the_hoard(hoard in coins(), shares in prop::collection::vec(select(&["0", "1/3", "0.5", "1", "2"][..]), 1..5)) {
        let mut table = Table::new("skills-powers", &["new Hoard stash", &format!("add Hoard '{hoard}'"), "new Lead human"]);
        for (index, share) in shares.iter().enumerate() {
            table.run(&format!("new P{index} human share={share}"));
        }
        let before = table.sheet("Hoard").coins.clone();
        table.attempt("share Hoard").ok();
        for (coin, before) in before.iter().enumerate() {
            prop_assert_eq!(table.state.sheets.iter().map(|sheet| sheet.coins[coin]).sum::<u64>(), *before);
            prop_assert!(table.sheet("Hoard").coins[coin] <= shares.len() as u64);
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn undo_restores_every_byte_and_redo_too(steps in steps(0..15)) {
        let shell = Shell::new("", &PARTY);
        let mut campaign = LocalParty::open(Folder::new(shell.folder())).unwrap();
        let mut versions = vec![shell.files()];
        for step in &steps {
            if campaign.change(&Change::Commands(vec![command(&campaign.view().state, step)]), Mode::default()).is_ok() {
                versions.push(shell.files());
            }
        }
        for earlier in versions.iter().rev().skip(1) {
            campaign.change(&Change::Undo, Mode::default()).unwrap();
            prop_assert_eq!(&shell.files(), earlier);
        }
        for later in &versions[1..] {
            campaign.change(&Change::Redo, Mode::default()).unwrap();
            prop_assert_eq!(&shell.files(), later);
        }
        prop_assert_eq!(&campaign.view().state.party, &LocalParty::open(Folder::new(shell.folder())).unwrap().view().state.party.clone());
    }
}

/// Whose a thing is changes as it is left and taken up again.
fn own_figures(item: &packmule::model::Item) -> packmule::model::Figures {
    let mut figures = item.figures.clone();
    figures.retain(|name, _| name != "belongs_to" && name != "was_equipped");
    figures
}
