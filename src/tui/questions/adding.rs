//! The add and buy prompts: a typed list, whose last entry is completed from the catalogue.

use super::names::{carriers_like, id_of, names_of, payers_like};
use super::shopping::Customer;
use crate::command::Command;
use crate::contents::shops::open_shops;
use crate::exchange;
use crate::model::{Dice, Id, Item};
use crate::parse::Target;
use crate::parse::list::{self, List};
use crate::rules::{Known, Rules};
use crate::state::State;
use crate::text::join;
use crate::tui::overlays::prompt::{Choice, Offer, Pasted, Prompt, Question, Typed};
use crate::tui::view::{Intent, Scene};

const MOST_MATCHES: usize = 30;

pub struct AddGear {
    /// The gear goes to a container, a carrier or several carriers.
    pub to: Target,
    pub is_buying: bool,
}

/// A short list that is pasted while no prompt is open goes to the add prompt. Anything more is
/// imported, and so is shown first. Both go to the `container` that is selected, or else to the `carrier`.
pub fn paste_on_screen(
    text: &str,
    container: Option<Id>,
    carrier: Option<Id>,
    state: &State,
) -> Option<Intent> {
    let cells = text.to_string();
    if is_notes(text) {
        return Some(Intent::Import { cells, to: None });
    } else if is_long(text) {
        let to = container.map(Target::from);
        return Some(Intent::Import { cells, to });
    }
    let question = AddGear {
        to: container.or(carrier)?.into(),
        is_buying: false,
    };
    Some(Prompt::ask_with(
        question,
        list::on_one_line(&state.rules, text),
    ))
}

/// Whether a paste has too many lines to be looked over on one, and may be a whole sheet.
pub fn is_long(text: &str) -> bool {
    const MOST_LINES: usize = 3;
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.count() > MOST_LINES
}

/// Whether a paste has cells or markup, of which a typed list knows nothing. A word processor puts
/// tabs after bullets too.
fn is_notes(text: &str) -> bool {
    let has_markup = text.lines().map(str::trim).any(|line| {
        let has_cells = line.contains('\t') && !line.starts_with(['•', '-', '*']);
        let is_a_heading = line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
        has_cells || is_a_heading || line.starts_with('|') || line.contains("~~")
    });
    has_markup || exchange::has_secrets(text)
}

/// This is a typed list, cut where its last entry's name begins.
struct LastEntry<'a> {
    /// This is all of the list before the last entry's name.
    before: &'a str,
    /// This is the last entry, with its count.
    whole: &'a str,
    count: &'a str,
    name: &'a str,
}

impl<'a> LastEntry<'a> {
    fn new(text: &'a str) -> Self {
        let whole = &text[list::last_entry(text)..];
        let name = list::split_leading_count(whole).map_or(whole, |(_, name)| name);
        Self {
            before: &text[..text.len() - name.len()],
            whole,
            count: whole[..whole.len() - name.len()].trim(),
            name,
        }
    }
}

impl AddGear {
    fn intent(&self, list: &str, from: Option<Id>) -> Intent {
        let path = self.to.clone();
        Intent::run(if self.is_buying {
            Command::Buy {
                paid_by: None,
                path,
                list: list.to_string(),
                keys: Vec::new(),
                from: from.map(Into::into),
            }
        } else {
            Command::add(path, list)
        })
    }

    fn customer(&self, state: &State) -> Customer<'_> {
        Customer {
            to: &self.to,
            payer: self.usual_payer(state),
        }
    }

    /// Offers a row for each carrier who could pay, and for each shop, after `LIST from WHO`.
    fn payers(&self, state: &State, typed: &str) -> Option<Vec<Choice>> {
        let (list, payer) = typed.rsplit_once(" from").filter(|_| self.is_buying)?;
        let mut choices = Vec::new();
        for index in payers_like(state, payer) {
            let label = format!("{list} from {}", state.name(index));
            let purse = state.purse(index);
            let buy = self.intent(list, Some(id_of(state, index)));
            choices.push(Choice::new(label, buy).with_detail(purse));
        }
        for shop in carriers_like(state, payer, |index| state.is_shop(index)) {
            choices.push(self.customer(state).whole_list(state, shop, list));
        }
        Some(choices).filter(|choices| !choices.is_empty())
    }

    /// Someone with no coins, such as a beast, has the richest pay.
    fn usual_payer(&self, state: &State) -> Option<Id> {
        let owner = self.to.find(&state.party, &state.rules).ok()?.carrier;
        let payers = payers_like(state, "");
        let richest = payers.first().filter(|_| !payers.contains(&owner))?;
        Some(id_of(state, *richest)).filter(|_| !state.is_parked(*richest))
    }

    fn matches<'a>(&self, rules: &'a Rules, name: &str) -> Vec<&'a Known> {
        if name.trim().is_empty() {
            return Vec::new();
        }
        let mut matches = rules.catalogue.search(name);
        if !matches.first().is_some_and(|first| first.is_begun_by(name))
            && let Some(meant) = rules.catalogue.typo(name)
        {
            matches.retain(|known| known.name() != meant.name());
            matches.insert(0, meant);
        }
        if self.is_buying {
            matches.retain(|known| rules.set.coinage.position(known.name()).is_none());
        }
        matches.truncate(MOST_MATCHES);
        matches
    }

    /// Returns the list with its last entry completed to `known`.
    fn completed(&self, state: &State, last: &LastEntry<'_>, known: &Known) -> Choice {
        let rules = &state.rules;
        let needs_gap = !last.count.is_empty() && !last.before.ends_with(' ');
        let list = format!(
            "{}{}{}",
            last.before,
            if needs_gap { " " } else { "" },
            known.name()
        );
        let detail = match &known.entry.kit {
            Some(kit) => kit.clone(),
            None => about(rules, &Item::new(known.name(), 1), !last.count.is_empty()),
        };
        let label = format!("{} {}", last.count, known.name());
        Choice::new(
            label.trim_start(),
            self.intent(&list, self.usual_payer(state)),
        )
        .with_detail(detail)
        .completing_to(list)
    }

    fn placeholder(&self, rules: &Rules) -> String {
        let staples = rules
            .catalogue
            .entries()
            .iter()
            .take(2)
            .map(|known| known.name().to_lowercase());
        let mut placeholder = join(staples, " x6, ");
        if self.is_buying {
            placeholder += " from WHO";
        } else {
            placeholder += &format!(", 30 {}", rules.set.coinage.main().name);
        }
        placeholder
    }
}

impl Question for AddGear {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let rules = &scene.state.rules;
        let verb = if self.is_buying { "Buy for" } else { "Add to" };
        let title = format!("{verb} {}", names_of(scene.state, &self.to));
        let is_shopping = self.is_buying && !open_shops(scene.state).is_empty();
        let offer = |placeholder: String, choices| Offer {
            has_purses: is_shopping,
            ..Offer::new(&title, placeholder, choices)
        };
        if let Some(payers) = self.payers(scene.state, typed.text) {
            return offer(String::new(), payers);
        }
        let last = LastEntry::new(typed.text);
        let is_livestock = self.is_buying && rules.set.kind_in_any_number(last.name).is_some();
        let matches = self.matches(rules, last.name);
        let mut choices: Vec<Choice> = matches
            .iter()
            .map(|known| self.completed(scene.state, &last, known))
            .collect();

        if !typed.text.trim().is_empty() {
            // Dice are rolled only when it is taken, so here they are read as their average.
            let entry = list::with_dice_as(rules, last.whole, Dice::average);
            let has_dice = entry != last.whole;
            let read = List::parse(rules, &entry, &[]).unwrap_or_default();
            let items: Vec<&Item> = read.items().collect();
            let is_understood = is_livestock
                || items
                    .iter()
                    .all(|item| item.link().is_some() || !item.figures.is_empty());
            let detail = match items[..] {
                _ if is_livestock => "joins the party".to_string(),
                _ if has_dice => "to be rolled".to_string(),
                [item] if !typed.is_pasted && is_understood => {
                    format!("as typed: {item}  {}", about(rules, item, item.count > 1))
                }
                [_] if !typed.is_pasted => "as typed, unweighed".to_string(),
                _ => "as typed".to_string(),
            };
            let shown = if typed.is_pasted || last.whole.trim().is_empty() {
                typed.text
            } else {
                last.whole
            };
            let as_typed = Choice::new(
                format!("“{}”", shown.trim()),
                self.intent(typed.text, self.usual_payer(scene.state)),
            );
            // It comes first or second, so that it is always in sight and at most one key away.
            let meant = rules.catalogue.typo(last.name).map(Known::name);
            let is_begun = matches
                .first()
                .is_some_and(|first| first.is_begun_by(last.name) || Some(first.name()) == meant);
            let completion_leads = is_begun && !is_understood && !typed.is_pasted;
            choices.insert(usize::from(completion_leads), as_typed.with_detail(detail));
        }
        if is_shopping {
            choices.splice(
                ..0,
                self.customer(scene.state).choices(scene.state, typed.text),
            );
        }
        offer(self.placeholder(rules), choices)
    }

    fn read_paste(&self, text: &str, state: &State) -> Pasted {
        if is_notes(text) && !self.is_buying {
            return Pasted::Instead(Intent::Import {
                cells: text.to_string(),
                to: Some(self.to.clone()),
            });
        }
        Pasted::Text(list::on_one_line(&state.rules, text))
    }
}

/// Words one piece's figures, leaving out those that are zero.
fn about(rules: &Rules, item: &Item, is_several: bool) -> String {
    let piece = Item {
        count: 1,
        ..item.clone()
    };
    let mut figures = Vec::new();
    for (title, cell) in rules.cells(&piece) {
        if cell.unknown || !cell.amount.is_zero() {
            figures.push(cell.with_unit(title));
        }
    }
    if let Ok(Some(worth)) = rules.describe(&piece, |load| load.worth(0)) {
        figures.push(rules.set.coinage.show(worth));
    }
    let figures = figures.join(" · ");
    if is_several && !figures.is_empty() {
        figures + " each"
    } else {
        figures
    }
}
