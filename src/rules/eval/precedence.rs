//! Which of a name's definitions is in force for a carrier, and which list of bands.
//!
//! Among the built-in files it is the last layer that applies, else the kind, else the top level.
//! The party's own file goes before all that, with one exception: its top level is meant for people
//! in general, and gives way to a built-in rule for a kind or a role. So whether a house rule is in
//! force depends only on what the carrier is, and never on an option or on gear.

use super::load::Load;
use crate::model::Num;
use crate::rules::set::{Author, BandNames, Definition, Fault, LayerId, Variable, VariableId};
use crate::text::same_name;

pub fn definition<'a>(load: &Load<'a>, id: VariableId) -> Result<Option<&'a Definition>, Fault> {
    let variable = &load.rules.set.variables[id];
    let of_kind = load.kind.and_then(|kind| kind.values.get(&id));
    let of_house = match of_kind {
        _ if !load.rules.set.has_house_rules() => None,
        Some(of_kind) if of_kind.is_house() => Some(of_kind),
        Some(_) => None,
        None => top_of_house(load, variable)?,
    };
    for (layer, definition) in variable.layered.iter().rev() {
        if (of_house.is_none() || definition.is_house()) && load.applies(*layer)? {
            return Ok(Some(definition));
        }
    }
    Ok(of_house.or(of_kind).or(variable.base.as_ref()))
}

/// What the top of the party's own file says, unless a layer for such carriers says otherwise.
fn top_of_house<'a>(
    load: &Load<'a>,
    variable: &'a Variable,
) -> Result<Option<&'a Definition>, Fault> {
    let Some(base) = variable.base.as_ref().filter(|base| base.is_house()) else {
        return Ok(None);
    };
    for (layer, _) in &variable.layered {
        if load.rules.set.layers[*layer].is_about_kind && load.applies(*layer)? {
            return Ok(None);
        }
    }
    Ok(Some(base))
}

/// The bands' names as they are shown.
pub fn bands<'a>(load: &Load<'a>) -> Result<&'a [String], Fault> {
    let all = &load.rules.set.bands;
    let top = all.iter().rfind(|bands| bands.layer.is_none());
    for bands in all.iter().rev() {
        if let Some(layer) = bands.layer
            && load.applies(layer)?
            && !gives_way(load, bands, layer, top)?
        {
            return Ok(&bands.names);
        }
    }
    Ok(top.map_or(&[], |top| &top.names))
}

/// A built-in layer's bands name the steps of its tracks. They give way to the top level's along
/// with those tracks, and to house names that fit the same steps.
fn gives_way(
    load: &Load<'_>,
    bands: &BandNames,
    layer: LayerId,
    top: Option<&BandNames>,
) -> Result<bool, Fault> {
    if bands.author == Author::House {
        return Ok(false);
    }
    for &id in &bands.tracks {
        if let Some(in_force @ Definition::Track(track)) = definition(load, id)?
            && in_force.is_house()
        {
            return Ok(top.is_some_and(|top| track.fits(&top.names)));
        }
    }
    let is_renamed =
        top.is_some_and(|top| top.author == Author::House && top.names.len() == bands.names.len());
    Ok(is_renamed && !load.rules.set.layers[layer].is_about_kind)
}

/// The bands' names as they would be without the party's own file.
fn built_in_bands<'a>(load: &Load<'a>) -> Result<&'a [String], Fault> {
    let mut top = None;
    for bands in load.rules.set.bands.iter().rev() {
        match bands.layer {
            _ if bands.author == Author::House => {}
            Some(layer) if load.applies(layer)? => return Ok(&bands.names),
            Some(_) => {}
            None => top = top.or(Some(bands)),
        }
    }
    Ok(top.map_or(&[], |top| &top.names))
}

/// What `band` is compared with in `band >= 'NAME'`.
///
/// A built-in formula goes by the built-in names alone, so renaming the bands cannot change it.
pub fn band_number(load: &Load<'_>, name: &str, author: Author) -> Result<Option<Num>, Fault> {
    let built_in = built_in_bands(load)?;
    let own = match author {
        Author::BuiltIn => built_in,
        Author::House => bands(load)?,
    };
    if let Some(number) = number_in(own, name) {
        return Ok(Some(number));
    }
    // The same steps under new names still answer to the old ones.
    if own.len() == built_in.len()
        && let Some(number) = number_in(built_in, name)
    {
        return Ok(Some(number));
    }
    // A band that only other carriers have lies just below the next one that this carrier has.
    for others in &load.rules.set.bands {
        if author == Author::BuiltIn && others.author == Author::House {
            continue;
        }
        let mut heavier = others
            .names
            .iter()
            .skip_while(|other| !same_name(other, name));
        if let Some(next) = heavier.find_map(|other| number_in(own, other)) {
            let half = Num::ONE.over(Num::whole(2))?;
            return Ok(Some(next.minus(half)?));
        }
    }
    // A house file that is a copy of a game extends none, so the names that its page asks for are there.
    Ok(number_in(bands(load)?, name))
}

fn number_in(bands: &[String], name: &str) -> Option<Num> {
    let position = bands.iter().position(|band| same_name(band, name))?;
    Some(Num::from(position as u64))
}
