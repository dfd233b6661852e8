//! The add and buy prompts: a typed list, whose last entry is completed from the catalogue.

use super::{Choice, Effect, Offer, name_of};
use crate::command::Command;
use crate::model::{Id, Item};
use crate::notation;
use crate::report::figures;
use crate::rules::State;
use crate::text::join;
use crate::words::list::{List, last_entry};

const MOST_MATCHES: usize = 30;

pub(super) fn offer(state: &State, to: Id, buying: bool, typed: &str, pasted: bool) -> Offer {
    let rules = &state.rules;
    let run = |list: &str| {
        let (path, list, keys) = (to.into(), list.to_string(), Vec::new());
        Effect::Run(vec![if buying {
            Command::Buy { path, list, keys }
        } else {
            Command::Add {
                path,
                list,
                keys,
                loose: false,
            }
        }])
    };
    let about = |item: &Item| {
        let known = figures(rules, item)
            .into_iter()
            .filter(|figure| !figure.is_empty() && !figure.starts_with('–'));
        let figures = join(known, " · ");
        if item.count > 1 && !figures.is_empty() {
            figures + " each"
        } else {
            figures
        }
    };

    let last = &typed[last_entry(typed)..];
    let name = notation::split_number(last).map_or(last, |(_, name)| name);
    let (before, count) = (
        &typed[..typed.len() - name.len()],
        last[..last.len() - name.len()].trim(),
    );
    let gap = if count.is_empty() || before.ends_with(' ') {
        ""
    } else {
        " "
    };
    let mut matches = if name.trim().is_empty() {
        Vec::new()
    } else {
        rules.catalogue.search(name)
    };
    matches.retain(|known| !buying || rules.set.coinage.position(known.name()).is_none());
    let completed = |known: &&crate::rules::Known| {
        let list = format!("{before}{gap}{}", known.name());
        let detail = known.entry.kit.clone().unwrap_or_else(|| {
            about(&Item::new(
                known.name(),
                if count.is_empty() { 1 } else { 2 },
            ))
        });
        Choice {
            completion: Some(list.clone()),
            ..Choice::new(
                format!("{count} {}", known.name()).trim_start(),
                detail,
                run(&list),
            )
        }
    };
    let mut choices: Vec<Choice> = matches.iter().take(MOST_MATCHES).map(completed).collect();

    if !typed.trim().is_empty() {
        let read = List::parse(rules, last, &[]).unwrap_or_default();
        let is_understood = read
            .items()
            .all(|item| item.link().is_some() || !item.figures.is_empty());
        let detail = match read.items().collect::<Vec<_>>()[..] {
            _ if pasted => "as typed".to_string(),
            [item] if is_understood => format!("as typed: {item}  {}", about(item)),
            [_] => "as typed, unweighed".to_string(),
            _ => "as typed".to_string(),
        };
        let shown = if last.trim().is_empty() || pasted {
            typed
        } else {
            last
        };
        let as_typed = Choice::new(format!("“{}”", shown.trim()), detail, run(typed));
        // First or second, so that it is always in sight and at most one key away.
        let is_completed = !is_understood
            && !pasted
            && matches.first().is_some_and(|known| known.is_begun_by(name));
        choices.insert(usize::from(is_completed), as_typed);
    }
    let title = format!(
        "{} {}",
        if buying { "Buy for" } else { "Add to" },
        name_of(state, to)
    );
    let money = if buying {
        String::new()
    } else {
        format!(", 30 {}", rules.set.coinage.main().name)
    };
    let staples = rules
        .catalogue
        .entries()
        .iter()
        .take(2)
        .map(|known| known.name().to_lowercase());
    Offer {
        title,
        placeholder: format!("{}{money}", join(staples, " x6, ")),
        choices,
        verdicts: false,
    }
}
