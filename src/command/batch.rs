//! Runs a batch of commands on a copy of the party: all of them, or none.

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::fight::{events, hands, order};
use super::gear::merge_stacks;
use super::guards::require_everyone;
use super::hidden::{self, Concealed};
use super::outcome::{self, HardLimits, Outcome};
use super::people::hit_points;
use super::retelling::{self, Watch};
use super::rolls::Luck;
use super::{Command, dispatch, permissions, several};
use crate::model::{Actor, Viewer};
use crate::refusal::Refusal;
use crate::state::State;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Mode {
    /// Overrule the hard limits.
    pub force: bool,
    /// Do everything but write. Dice give their average, so that looking tells nothing.
    pub dry_run: bool,
}

/// The party after the GM's `commands`, all of them or none. `force` overrules the hard limits.
pub fn apply(state: &State, commands: &[Command], force: bool) -> Result<Outcome, Refusal> {
    let dry_run = false;
    apply_as(
        &Actor::Gm,
        Viewer::Gm,
        state,
        commands,
        Mode { force, dry_run },
    )
}

/// The party after `commands`, if they are all that actor's to give.
pub fn apply_as(
    actor: &Actor,
    viewer: Viewer,
    state: &State,
    commands: &[Command],
    Mode { force, dry_run }: Mode,
) -> Result<Outcome, Refusal> {
    let luck = if dry_run { Luck::Average } else { Luck::Rolled };
    let mut draft = Draft::new(actor, state, force, luck);
    draft.viewer = viewer;
    let targets: Vec<_> = commands.iter().flat_map(Command::targets).collect();
    let named = hidden::named_by(actor, viewer, &targets, &state.party, &state.rules);
    draft.concealed = Concealed::take_from(&mut draft.party, &named);
    let known: Vec<_> = draft.party.carriers.iter().map(|one| one.id).collect();
    let mut mixes_hidden_and_foes = false;

    let mut limits = HardLimits::Waived;
    for command in commands {
        let first_sentence = draft.said.len();
        let each = several::spread(&mut draft, command)?;
        let (rolls, place) = (draft.said[first_sentence..].to_vec(), draft.public.len());
        let mut is_public = true;
        for (turn, command) in each.iter().enumerate() {
            if !command.is_exempt_from_limits(&draft) {
                limits = HardLimits::Enforced;
            }
            mixes_hidden_and_foes |= !named.is_empty() && retelling::names_a_foe(&draft, command);
            is_public &= run_one(&mut draft, command)
                .map_err(|refusal| several::explain(refusal, command, turn))
                .map_err(|refusal| permissions::without_overruling(actor, refusal))?;
        }
        // Whoever dealt the damage knows what they rolled.
        if is_public || (matches!(command, Command::Damage { .. }) && !draft.is_about_hidden) {
            draft.public.splice(place..place, rolls);
        }
    }
    // Naming what is hidden shows that to whoever named it, but no figure of a foe beside it.
    draft.is_about_hidden &= !mixes_hidden_and_foes;
    permissions::check_result(&draft, &state.party, &known)?;
    let first_sentence = draft.said.len();
    merge_stacks::changed_carriers(&mut draft, &state.party)?;
    hit_points::follow_maximums(&mut draft, state)?;
    hands::follow_equipping(&mut draft, &state.party);
    events::after_changes(&mut draft, &state.party)?;
    order::follow_party(&mut draft);
    if !draft.is_private {
        draft
            .public
            .extend_from_slice(&draft.said[first_sentence..]);
    }
    std::mem::take(&mut draft.concealed).put_back(&mut draft.party);
    hidden::keep_journal_hidden(&mut draft.party, &state.party);
    let outcome = outcome::conclude(state, draft, limits);
    outcome.map_err(|refusal| permissions::without_overruling(actor, refusal))
}

/// Returns whether the players may read what the command said.
fn run_one(draft: &mut Draft, command: &Command) -> Result<bool, Refusal> {
    permissions::check(draft, command)?;
    if command.acts_on_everyone() && !draft.force {
        require_everyone(&draft.party)?;
    }
    let first_sentence = draft.said.len();
    let watch = Watch::begin(draft);
    match retelling::unknown_foe(draft, command).filter(|_| draft.luck == Luck::Average) {
        Some(foe) => draft.say(format!(
            "Only the GM's view shows what that would do to {foe}."
        )),
        None => dispatch::run(draft, command)?,
    }
    let in_public = draft.in_public.take();
    let Some(retelling) = watch.retelling(draft, command, in_public) else {
        draft
            .public
            .extend_from_slice(&draft.said[first_sentence..]);
        return Ok(true);
    };
    draft.public.extend(retelling.sentences);
    draft.is_private = true;
    draft.is_about_hidden |= retelling.is_about_hidden;
    Ok(false)
}
