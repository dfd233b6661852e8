//! Compiles needs, terrains and wages.

use super::chain::{Chain, Declared};
use super::site::Sites;
use crate::model::{Num, Problem};
use crate::rules::set::{About, Coinage, Need, RoadRules, Terrain, Wage};
use crate::text::suggest;

pub fn compile(chain: &Chain, sites: &Sites, coinage: &Coinage) -> Result<RoadRules, Problem> {
    let mut road = RoadRules::default();
    for Declared { name, source, spec } in chain.latest(|spec| &spec.needs) {
        let site = sites.at(source, name);
        let need = Need {
            item: spec.item.clone(),
            daily: site.formula(&spec.daily, About::Carrier)?,
            taken_as: site.optional(&spec.taken_as, About::Carrier)?,
        };
        road.needs.insert(name.to_string(), need);
    }
    for Declared { name, source, spec } in chain.latest(|spec| &spec.terrains) {
        if let Some(message) = mistake_in(spec, &road) {
            return Err(source.problem_with(name, message));
        }
        road.terrains.insert(name.to_string(), spec.clone());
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

fn mistake_in(terrain: &Terrain, road: &RoadRules) -> Option<String> {
    if terrain.cost <= Num::ZERO || terrain.needs.values().any(|times| *times < Num::ZERO) {
        return Some("a terrain's cost must be above 0, and its needs not below.".to_string());
    }
    let unknown = terrain
        .needs
        .keys()
        .find(|need| road.need(need).is_none())?;
    let way_out = suggest(unknown, road.needs.keys().map(String::as_str));
    Some(format!("there is no need `{unknown}`. {way_out}"))
}
