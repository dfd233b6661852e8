//! Compiles needs, terrains and wages.

use super::chain::{Chain, Declared};
use super::declare::Vocabulary;
use super::spec::TerrainSpec;
use crate::model::{Num, Problem};
use crate::rules::set::{About, Coinage, Named, Need, RoadRules, Terrain, Wage, WayCost};
use crate::text::suggest;

pub fn compile(
    chain: &Chain,
    vocabulary: &Vocabulary,
    coinage: &Coinage,
) -> Result<RoadRules, Problem> {
    let mut road = RoadRules::default();
    for Declared { name, source, spec } in chain.latest(|spec| &spec.needs) {
        let site = vocabulary.at(source, name);
        let need = Need {
            item: spec.item.clone(),
            daily: site.formula(&spec.daily, About::Carrier)?,
            taken_as: site.optional(&spec.taken_as, About::Carrier)?,
        };
        road.needs.insert(name.to_string(), need);
    }
    let terrains = chain.latest(|spec| &spec.terrains);
    let names: Vec<&str> = terrains.iter().map(|terrain| terrain.name).collect();
    for Declared { name, source, spec } in terrains {
        if let Some(message) = mistake_in(spec, &names, &road) {
            return Err(source.problem_with(name, message));
        }
        let site = vocabulary.at(source, name);
        let terrain = Terrain {
            cost: spec.cost,
            ease: site.optional(&spec.ease, About::Carrier)?,
            most_miles: spec.most_miles,
            over: spec.over,
            by_ground: by_ground(spec),
            when: site.optional(&spec.when, About::Carrier)?,
            wheels: spec.wheels,
            needs: spec.needs.clone(),
            aliases: spec.aliases.clone(),
        };
        road.terrains.insert(name.to_string(), terrain);
    }
    for Declared { name, source, spec } in chain.latest(|spec| &spec.wages) {
        // A party with coins of its own just cannot use the built-in wages.
        if source.is_house() && Wage::read(spec, coinage).is_none() {
            let example = format!("1 {} a day", coinage.main().name);
            let message = format!("`{spec}` is not a wage. Write it like `{example}`.");
            return Err(source.problem_with(name, message));
        }
        road.wages.insert(name.to_string(), spec.clone());
    }
    Ok(road)
}

fn by_ground(way: &TerrainSpec) -> Named<(WayCost, Num)> {
    let mut by_ground = Named::default();
    for (over, costs) in [
        (WayCost::Replaces, &way.replaces),
        (WayCost::Scales, &way.scales),
    ] {
        for (ground, cost) in costs {
            by_ground.insert(ground.clone(), (over, *cost));
        }
    }
    by_ground
}

fn mistake_in(terrain: &TerrainSpec, names: &[&str], road: &RoadRules) -> Option<String> {
    let grounds = || terrain.replaces.iter().chain(&terrain.scales);
    let mut costs = grounds().map(|(_, cost)| *cost).chain([terrain.cost]);
    if costs.any(|cost| cost <= Num::ZERO) || terrain.needs.values().any(|times| *times < Num::ZERO)
    {
        return Some("a terrain's cost must be above 0, and its needs not below.".to_string());
    }
    if terrain.over.is_none() && (terrain.when.is_some() || grounds().next().is_some()) {
        return Some("`replaces`, `scales` and `when` are for a way. Give it `over`.".to_string());
    }
    if terrain.over.is_some() && terrain.ease.is_some() {
        return Some("`ease` is for a ground, and `over` makes this a way.".to_string());
    }
    for (ground, _) in grounds() {
        if !names.contains(&ground.as_str()) {
            let way_out = suggest(ground, names.iter().copied());
            return Some(format!("there is no terrain `{ground}`. {way_out}"));
        }
        if terrain.replaces.contains_key(ground) && terrain.scales.contains_key(ground) {
            return Some(format!(
                "`{ground}` is in both `replaces` and `scales`. Keep one."
            ));
        }
    }
    let unknown = terrain
        .needs
        .keys()
        .find(|need| road.need(need).is_none())?;
    let way_out = suggest(unknown, road.needs.keys().map(String::as_str));
    Some(format!("there is no need `{unknown}`. {way_out}"))
}
