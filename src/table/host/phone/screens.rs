//! What the page's tabs show, with the commands that take one tap.

use serde::Serialize;

use super::item_menu::light_switch;
use super::menu::Asker;
use super::play::Play;
use crate::command::Command;
use crate::contents::carrier::{breaches, notes, remarks};
use crate::contents::fight::FightContents;
use crate::contents::item::ItemRow;
use crate::contents::party::PartyContents;
use crate::contents::sheet::SheetContents;
use crate::contents::shops::stock;
use crate::model::Id;
use crate::refusal::Refusal;
use crate::rules::Band;
use crate::state::State;

#[derive(Serialize)]
pub struct Table {
    name: String,
    clock: String,
    player: String,
    characters: Vec<Sheet>,
    party: PartyContents,
    fight: Option<FightContents>,
    /// These are the shops, hoards and fallen foes within reach.
    places: Vec<Id>,
}

#[derive(Serialize)]
pub struct Sheet {
    #[serde(flatten)]
    contents: SheetContents,
    /// Hit points as a share of their maximum.
    health: Option<f64>,
    warnings: Vec<String>,
    remarks: Vec<String>,
    /// Only a shop has these: each row that is for sale, with the price of one piece.
    prices: Option<Vec<(Id, String)>>,
    /// Only the player's own characters have these two.
    shortcuts: Vec<Shortcut>,
    play: Option<Play>,
}

/// The button on an item's row.
#[derive(Serialize)]
struct Shortcut {
    item: Id,
    label: &'static str,
    command: Command,
}

pub fn table(asker: &Asker<'_>) -> Table {
    let state = asker.state;
    let everyone = 0..state.sheets.len();
    let own = everyone.clone().filter(|&index| asker.owns(index));
    let places = everyone.filter(|&index| {
        state.is_outsider(index)
            && !state.is_gear_unseen(index)
            && !state.party.carriers[index].away
    });
    let mut party = PartyContents::new(state);
    // A phone has no room for a column whose title would say that these are bands.
    for carrier in &mut party.carriers {
        carrier.band = Band::phrase(&carrier.band);
    }
    Table {
        name: state.party.settings.name.clone(),
        clock: state.party.settings.clock.to_string(),
        player: asker.player.name.clone(),
        characters: own.map(|index| sheet_at(asker, index)).collect(),
        party,
        fight: FightContents::new(state),
        places: places.map(|index| asker.id(index)).collect(),
    }
}

pub fn sheet(asker: &Asker<'_>, who: Id) -> Result<Sheet, Refusal> {
    Ok(sheet_at(asker, asker.find(who)?))
}

fn sheet_at(asker: &Asker<'_>, index: usize) -> Sheet {
    let state = asker.state;
    let figures = &state.sheets[index];
    let mut sheet = Sheet {
        contents: SheetContents::new(state, index),
        health: figures.health.filter(|share| share.is_finite()),
        warnings: breaches(state, index),
        remarks: [remarks(state, index), notes(state, index)].concat(),
        prices: state.is_shop(index).then(|| prices(state, index)),
        shortcuts: Vec::new(),
        play: None,
    };
    sheet.warnings.extend(figures.error.clone());
    sheet.warnings.extend(state.lost_mount_note(index));
    let effects = [&figures.effects[..], &figures.rates[..]].concat();
    if !effects.is_empty() {
        sheet.remarks.insert(0, effects.join(" · "));
    }
    if asker.owns(index) {
        let rows = sheet.contents.items.iter();
        sheet.shortcuts = rows.filter_map(|row| shortcut(state, index, row)).collect();
        sheet.play = Some(Play::new(state, index));
    }
    sheet
}

fn prices(state: &State, shop: usize) -> Vec<(Id, String)> {
    let mut prices = Vec::new();
    for ware in stock(state, shop) {
        prices.extend(ware.rows.iter().map(|&row| (row, ware.price.clone())));
    }
    prices
}

fn shortcut(state: &State, index: usize, row: &ItemRow) -> Option<Shortcut> {
    if row.count == 0 {
        return None;
    }
    let use_one = || ("Use", Command::use_one(row.id.into()));
    let (label, command) =
        light_switch(state, index, row.id).or_else(|| row.is_consumed.then(use_one))?;
    Some(Shortcut {
        item: row.id,
        label,
        command,
    })
}
