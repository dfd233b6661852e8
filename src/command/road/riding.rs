//! Who rides whom. A rider's file names the mount, and the mount's file says nothing of it.

use crate::command::draft::Draft;
use crate::command::guards::require_up;
use crate::limits;
use crate::model::{Carrier, Party};
use crate::parse::Target;
use crate::refusal::Refusal;
use crate::rules::names;
use crate::text::{listed, same_name, with_article};

pub fn mount(
    draft: &mut Draft,
    who: &Target,
    beast: &Target,
    others: &[Target],
) -> Result<(), Refusal> {
    let rider = draft.find_carrier(who)?;
    let mount = draft.find_carrier(beast)?;
    require_able_to_bear(draft, rider, mount)?;
    let rider_name = draft.name(rider);
    if !draft.force {
        require_known_weight(draft, rider)?;
    }
    let mount_name = draft.name(mount);
    let co_bearers = co_bearers(draft, rider, mount, others)?;
    let all_bearers = listed([&mount_name].into_iter().chain(&co_bearers), "and");
    draft.carrier_mut(rider).co_bearers = co_bearers;

    // Whoever sits on the rider is raised too, and may end up too high.
    let mut riders = mounted(&draft.party);
    riders.push(rider);
    draft.carrier_mut(rider).riding = Some(mount_name.clone());
    if riders.iter().any(|&one| draft.party.rides_in_a_circle(one)) {
        return Err(Refusal::new(format!(
            "{rider_name} cannot ride {mount_name}: that is riding in a circle, \
             or more than {} high. Someone has to stay on the ground.",
            limits::RIDERS_HIGH
        )));
    }
    if draft.vitality(rider).is_fallen() {
        let on = if draft.is_stash(mount) { "in" } else { "by" };
        draft.say(format!("{rider_name} is carried {on} {all_bearers}."));
    } else if draft.is_stash(mount) {
        draft.say(format!("{rider_name} climbed into {mount_name}."));
    } else {
        draft.say(format!("{rider_name} mounted {mount_name}."));
    }
    Ok(())
}

fn require_able_to_bear(draft: &Draft, rider: usize, bearer: usize) -> Result<(), Refusal> {
    let stash = if draft.is_stash(rider) {
        Some(rider)
    } else {
        Some(bearer).filter(|_| draft.kind(bearer).is_some_and(|kind| !kind.can_bear()))
    };
    if let Some(stash) = stash {
        let Carrier { name, kind, .. } = draft.carrier(stash);
        let verb = if stash == rider { "ride" } else { "be ridden" };
        return Err(format!("{name} is {}, and cannot {verb}.", with_article(kind)).into());
    }
    if let Carrier {
        name,
        riding: Some(vehicle),
        is_hitched: true,
        ..
    } = draft.carrier(rider)
    {
        return Err(format!("{name} draws {vehicle}, and cannot ride too. Unhitch first.").into());
    }
    require_together(draft, rider, bearer)?;
    require_up(draft, bearer)
}

pub fn require_together(draft: &Draft, rider: usize, bearer: usize) -> Result<(), Refusal> {
    if draft.carrier(rider).hidden != draft.carrier(bearer).hidden {
        let (rider, bearer) = (draft.name(rider), draft.name(bearer));
        return Err(
            format!("One of {rider} and {bearer} is hidden. Set `hidden=false` first.").into(),
        );
    }
    if draft.carrier(rider).away != draft.carrier(bearer).away {
        return Err(Refusal::new(format!(
            "One of {} and {} is away. Set `away=false` first.",
            draft.name(rider),
            draft.name(bearer)
        )));
    }
    Ok(())
}

fn co_bearers(
    draft: &Draft,
    rider: usize,
    mount: usize,
    others: &[Target],
) -> Result<Vec<String>, Refusal> {
    if !others.is_empty() && !draft.vitality(rider).is_fallen() {
        let name = draft.name(rider);
        return Err(format!(
            "{name} is up, and rides one mount. Only the fallen have several bearers."
        )
        .into());
    }
    let mut names = Vec::new();
    for other in others {
        let bearer = draft.find_carrier(other)?;
        require_able_to_bear(draft, rider, bearer)?;
        let name = draft.name(bearer);
        if bearer == rider || bearer == mount || names.contains(&name) {
            return Err(format!("{name} is named twice.").into());
        }
        if draft.carrier(bearer).riding.is_some() {
            return Err(format!("{name} is riding, and must dismount to share a load.").into());
        }
        names.push(name);
    }
    Ok(names)
}

pub fn dismount(draft: &mut Draft, who: &Target) -> Result<(), Refusal> {
    let rider = draft.find_carrier(who)?;
    let name = draft.name(rider);
    let Some(mount) = draft.carrier(rider).riding.clone() else {
        return Err(format!("{name} is on foot already.").into());
    };
    if draft.carrier(rider).is_hitched {
        return Err(format!("{name} draws {mount}. Use `unhitch`.").into());
    }
    draft.carrier_mut(rider).set_on_foot();
    if draft.vitality(rider).is_fallen() {
        draft.say(format!("{name} was set down."));
    } else {
        draft.say(format!("{name} dismounted from {mount}."));
    }
    Ok(())
}

/// After a change of kind: undoes whatever riding or drawing the new kind cannot do.
pub fn fit_to_kind(draft: &mut Draft, index: usize) -> Result<(), Refusal> {
    let rules = draft.rules.clone();
    let Some(kind) = rules.set.kind_of(draft.carrier(index)) else {
        return Ok(());
    };
    if !kind.can_bear() {
        redirect_riders(draft, index, None)?;
    }
    for beast in draft.party.team_of(index) {
        if !kind.is_drawn || draft.kind(beast).is_some_and(|own| !own.can_draw(kind)) {
            draft.carrier_mut(beast).set_on_foot();
        }
    }
    let drawn = draft
        .party
        .named_mount(index)
        .and_then(|one| draft.kind(one));
    let can_draw = drawn.is_none_or(|drawn| kind.can_draw(drawn));
    if draft.is_stash(index) || (draft.carrier(index).is_hitched && !can_draw) {
        draft.carrier_mut(index).set_on_foot();
    }
    Ok(())
}

/// The positions of the carriers that are really being carried.
pub fn mounted(party: &Party) -> Vec<usize> {
    (0..party.carriers.len())
        .filter(|&rider| party.mount_of(rider).is_some())
        .collect()
}

/// Gives a mount's riders its `new_name`, or with `None` sets them on foot. They are found by the
/// name that it has now, so this comes before it is renamed or removed.
pub fn redirect_riders(
    draft: &mut Draft,
    mount: usize,
    new_name: Option<&str>,
) -> Result<(), Refusal> {
    if !draft.force {
        require_riders_read(&draft.party, mount)?;
    }
    for rider in 0..draft.party.carriers.len() {
        let carrier = draft.carrier(rider);
        let mut bearers: Vec<String> = carrier
            .riding
            .iter()
            .chain(&carrier.co_bearers)
            .cloned()
            .collect();
        let Some(place) = bearers
            .iter()
            .position(|name| draft.party.named(name) == Some(mount))
        else {
            continue;
        };
        bearers.splice(place..=place, new_name.map(str::to_string));
        let mut bearers = bearers.into_iter();
        let carrier = draft.carrier_mut(rider);
        carrier.riding = bearers.next();
        carrier.is_hitched &= carrier.riding.is_some();
        carrier.co_bearers = bearers.collect();
    }
    Ok(())
}

fn require_riders_read(party: &Party, mount: usize) -> Result<(), Refusal> {
    let name = &party.carriers[mount].name;
    for unread in &party.unread {
        if let Some(riding) = &unread.riding
            && same_name(riding, name)
        {
            let message = format!(
                "{name} has a rider who would not be told. Mend this first: {}",
                unread.problem.headline()
            );
            return Err(Refusal::new(message).overrulable());
        }
    }
    Ok(())
}

pub fn require_known_weight(draft: &Draft, rider: usize) -> Result<(), Refusal> {
    let Carrier {
        name,
        kind,
        stats,
        is_hitched,
        ..
    } = draft.carrier(rider);
    if draft.role(rider).is_some() || stats.contains_key(names::BODY) || *is_hitched {
        return Ok(());
    }
    let game = &draft.rules.set.name;
    let cause =
        format!("{game} has no kind `{kind}`, so what {name} weighs as a rider is not known.");
    Err(Refusal::new(cause).overrulable())
}
