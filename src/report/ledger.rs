//! The evening's accounts, as Markdown for the group's chat.

use crate::model::{Account, Arithmetic, Num, pieces};
use crate::rules::State;
use crate::text::{Within, join, markdown};

pub fn ledger(state: &State) -> Result<Vec<String>, Arithmetic> {
    let (settings, coinage) = (&state.party.settings, &state.rules.set.coinage);
    let accounts: Vec<(&String, &Account)> = state.party.accounts().collect();
    let mut all = Account::default();
    accounts
        .iter()
        .try_for_each(|(_, account)| all.absorb(account))?;
    let since = settings
        .ledger_since
        .map_or_else(|| "From the start".to_string(), |since| since.to_string());
    let title = markdown(&format!("{}: ledger", settings.name), Within::Heading);
    let mut lines = vec![
        format!("## {title}"),
        format!("{since} to {}", settings.clock),
    ];
    let mut section = |heading: String, items: Vec<String>| {
        if !items.is_empty() {
            lines.extend([
                String::new(),
                format!("**{}**", markdown(&heading, Within::Emphasis)),
            ]);
            lines.extend(
                items
                    .into_iter()
                    .map(|item| format!("- {}", markdown(&item, Within::Block))),
            );
        }
    };

    let mut gains: Vec<_> = all.gained.iter().collect();
    gains.sort_by_key(|(_, gain)| std::cmp::Reverse(gain.value.abs()));
    let (lost, gained): (Vec<_>, Vec<_>) = gains
        .into_iter()
        .partition(|(_, gain)| (gain.count, gain.value) < (Num::ZERO, Num::ZERO));
    for (heading, gains) in [("Treasure gained", gained), ("Treasure lost", lost)] {
        let line = |(name, gain): &(&String, &crate::model::Gain)| {
            let (count, value) = (gain.count.abs(), coinage.show(gain.value.abs()));
            match count.as_whole() {
                _ if **name == coinage.main().name => format!("{count} {name}"),
                Some(0) => format!("{name}, valued again: {value}"),
                _ => format!(
                    "{}: {}",
                    pieces(name, count.floor().unsigned_abs()),
                    if gain.value.is_zero() {
                        "not valued"
                    } else {
                        &value
                    }
                ),
            }
        };
        let total = Num::total(gains.iter().map(|(_, gain)| gain.value))?;
        section(
            format!("{heading}: {}", coinage.show(total.abs())),
            gains.iter().map(line).collect(),
        );
    }

    let money = accounts
        .iter()
        .filter(|(_, account)| !account.received.is_zero() || !account.spent.is_zero());
    let line = |(name, account): &(&String, &Account)| {
        let sums = [("received", account.received), ("spent", account.spent)]
            .into_iter()
            .filter(|(_, sum)| !sum.is_zero());
        format!(
            "{name}: {}",
            join(
                sums.map(|(verb, sum)| format!("{verb} {}", coinage.show(sum))),
                ", "
            )
        )
    };
    section("Received and spent".to_string(), money.map(line).collect());
    section(
        "Used up".to_string(),
        all.used
            .iter()
            .map(|(name, count)| pieces(name, *count))
            .collect(),
    );
    if all == Account::default() {
        lines.extend([
            String::new(),
            "Nothing has been gained, spent or used up.".to_string(),
        ]);
    }
    Ok(lines)
}
