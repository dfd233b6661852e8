//! Coins that a table has across a row, where other gear has a row to itself.

use super::decimals::NumberUse;
use super::row::RowReader;
use super::split::is_number;
use crate::exchange::finding::{Claim, Finding, GearLine};
use crate::exchange::line_report::{Fate, LEFT_OUT};
use crate::exchange::spreadsheet::dialect::cells::is_blank;
use crate::exchange::spreadsheet::dialect::columns::Meaning;
use crate::exchange::vocabulary::{self, coin_named};
use crate::model::Item;
use crate::parse::list::List;
use crate::parse::parse_count;
use crate::refusal::Refusal;
use crate::text::join;

/// Reads a row of coins, or returns `None` for any other row. `is_wanted` says that the user has
/// asked for the row.
pub fn from_row(row: RowReader<'_>, is_wanted: bool) -> Option<Finding> {
    if !row.grid.is_purse {
        return in_one_cell(row).map(|coins| finding(row, coins));
    }
    let number = row.number();
    if row
        .cells()
        .any(|(_, cell)| vocabulary::is_total(row.rules, cell))
        && !is_wanted
    {
        return Some(Finding::from_total(number, None));
    }
    let rows = row.grid.rows.iter().filter(|other| other.has_number());
    let is_beside_coins =
        rows.clone().next().is_some() && !row.cells().any(|(_, cell)| is_number(cell));
    let coins = match under_coin_titles(row) {
        Err(_) if is_beside_coins && !is_wanted => {
            return Some(Finding::passed_over(number, "it has no amount"));
        }
        Ok(coins) if coins.is_empty() => return Some(Finding::passed_over(number, "no coins")),
        Ok(coins) => coins,
        Err(fault) => return Some(Finding::new(number, Fate::Faulty(vec![fault.to_string()]))),
    };
    // Several rows of coins may be balances by date, which must not be added up.
    if rows.take(2).count() > 1 && !row.grid.has(&Meaning::Carrier) && !is_wanted {
        let reason = "one of several rows of coins, and nothing says whose or which";
        return Some(Finding::passed_over(number, reason));
    }
    Some(finding(row, coins))
}

/// Adds the coins of a small table that stands to the right of the gear: `| Hat | | Gold | 40 |`.
pub fn add_coins_beside(row: RowReader<'_>, found: &mut Finding) {
    let cells: Vec<_> = row
        .cells()
        .filter(|(column, _)| column.meaning == Meaning::Ignored)
        .collect();
    let coins = cells.windows(2).find_map(|pair| {
        let coin = coin_named(row.rules, pair[0].1.trim_end_matches('.'))?;
        Some(Item::new(coin, pair[1].1.replace(',', "").parse().ok()?))
    });
    let Some(coins) = coins.filter(|coins| coins.count > 0 && !row.grid.is_export()) else {
        return;
    };
    let purse = finding(row, vec![coins]);
    match &mut found.fate {
        Fate::Gear(words) => {
            *words += &format!(", {}", join(purse.items(), ", "));
            found.gear.extend(purse.gear);
        }
        Fate::PassedOver(reason) if reason != LEFT_OUT => *found = purse,
        _ => {}
    }
}

/// Reads coins that are laid out as `| Gold | Silver |` over `| 40 | 7 |`.
fn under_coin_titles(row: RowReader<'_>) -> Result<Vec<Item>, Refusal> {
    let mut coins = Vec::new();
    for (column, cell) in row.cells().filter(|(_, cell)| !is_blank(cell)) {
        if let Some(coin) = coin_named(row.rules, &column.title)
            && cell.contains(char::is_alphanumeric)
        {
            let count = row
                .decimals
                .plain(cell, NumberUse::Count)
                .map_err(Refusal::new)
                .and_then(|plain| {
                    let digits = plain.trim_end_matches(coin).trim();
                    parse_count(digits.parse().ok(), cell)
                })
                .map_err(|cause| row.fault_in(column, cause))?;
            coins.push(Item::new(coin, count));
        }
    }
    Ok(coins)
}

/// Reads coins that are laid out as `| Coins | 1.5 | 41 gold 14 silver |`.
fn in_one_cell(row: RowReader<'_>) -> Option<Vec<Item>> {
    let name = row.cell(&Meaning::Item);
    let (name, bracket) = name.split_once(" (").unwrap_or((name, ""));
    let is_the_partys = name.split_once(' ').is_some_and(|(first, coin)| {
        vocabulary::is_shared(first) && coin_named(row.rules, coin).is_some()
    });
    if row.grid.is_export() || !(vocabulary::is_money(name) || is_the_partys) {
        return None;
    }
    let cells = row.cells().map(|(_, cell)| cell);
    cells
        .chain([bracket.trim_end_matches(')')])
        .find_map(|cell| {
            // A sort of coin that there is none of may have dashes for its count.
            let is_left_blank = |word: &&str| word.starts_with(['-', '_']);
            let cell = join(cell.split(' ').filter(|word| !is_left_blank(word)), " ");
            let list = List::parse(row.rules, &cell, &[]).ok()?;
            let is_coin = |item: &Item| coin_named(row.rules, &item.name).is_some();
            let is_purse = cell.starts_with(char::is_numeric) && list.items().all(is_coin);
            is_purse.then(|| list.items().cloned().collect())
        })
}

fn finding(row: RowReader<'_>, coins: Vec<Item>) -> Finding {
    let mut gear = Vec::new();
    for item in coins {
        gear.push(GearLine {
            row: row.number(),
            carrier: row.name(&Meaning::Carrier),
            item: Some(item),
            ..GearLine::default()
        });
    }
    Finding {
        claim: Claim::Money,
        ..Finding::from_gear(row.number(), gear)
    }
}
