//! Making a secret known.

use super::loot;
use crate::command::draft::Draft;
use crate::command::money::ledger::counting_treasure;
use crate::command::rolls::Luck;
use crate::model::{Item, SecretPart};
use crate::parse::{Setting, Target, set_item_key, take_true_name};
use crate::refusal::Refusal;
use crate::rules::{Rules, names};

/// The truth goes into an effect and not into `said`, so the log holds no secret after an undo.
pub fn identify(draft: &mut Draft, path: &Target) -> Result<(), Refusal> {
    let at = draft.find_item(path, |item| !item.secret.is_empty())?;
    let whose = format!("{}'s {}", draft.name(at.carrier), draft.item(at)?.name);
    if draft.item(at)?.secret.is_empty() {
        // A preview may be of the players' view, in which nothing has a secret.
        if draft.luck == Luck::Average {
            draft.say(format!("{whose} would be identified."));
            return Ok(());
        }
        return Err(format!("{whose} is just what it seems.").into());
    }
    let rules = draft.rules.clone();
    counting_treasure(draft, at.carrier, |draft| {
        loot::revaluing(draft, at, |draft| unseal(&rules, draft.item_mut(at)?))
    })?;
    draft.say(format!("Identified {whose}."));
    draft.identified.push(at.id);
    draft.focus = Some(at.id);
    Ok(())
}

fn unseal(rules: &Rules, item: &mut Item) -> Result<(), Refusal> {
    let secret = std::mem::take(&mut item.secret);
    for (part, text) in secret.parts() {
        let done = match part {
            SecretPart::Name => take_true_name(rules, item, text),
            SecretPart::Value => set_item_key(rules, item, &Setting::new(names::VALUE, text)),
            SecretPart::Text => {
                item.note = format!("{}\n{text}", item.note).trim().to_string();
                Ok(())
            }
        };
        // The refusal is not passed on, because it would quote the secret.
        done.map_err(|_| format!("Its `{}` has a mistake in it. Set it again.", part.key()))?;
    }
    Ok(())
}
