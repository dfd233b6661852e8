//! Who rides whom. A rider's file names the mount, and the mount's file says nothing of it.

use super::draft::Draft;
use crate::limits;
use crate::model::Party;
use crate::refusal::Refusal;
use crate::text::same_name;
use crate::words::Target;

pub fn mount(draft: &mut Draft, who: &Target, beast: &Target) -> Result<(), Refusal> {
    let rider = draft.find_carrier(who)?;
    let mount = draft.find_carrier(beast)?;
    for one in [rider, mount] {
        if draft.is_stash(one) {
            let name = draft.name(one);
            return Err(format!("{name} is a stash, which neither rides nor is ridden.").into());
        }
    }
    let rider_name = draft.name(rider);
    let mount_name = draft.name(mount);
    if draft.carrier(rider).away != draft.carrier(mount).away {
        return Err(Refusal::new(format!(
            "One of {rider_name} and {mount_name} is away. Set `away=false` first."
        )));
    }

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
    draft.say(format!("{rider_name} mounted {mount_name}."));
    Ok(())
}

pub fn dismount(draft: &mut Draft, who: &Target) -> Result<(), Refusal> {
    let rider = draft.find_carrier(who)?;
    let name = draft.name(rider);
    let Some(mount) = draft.carrier_mut(rider).riding.take() else {
        return Err(format!("{name} is on foot already.").into());
    };
    draft.say(format!("{name} dismounted from {mount}."));
    Ok(())
}

/// Everyone who is really being carried.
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
        if draft.party.named_mount(rider) == Some(mount) {
            draft.carrier_mut(rider).riding = new_name.map(str::to_string);
        }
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
