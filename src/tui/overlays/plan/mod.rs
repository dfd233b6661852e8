//! A plan, with each load before and after it. It is made on another thread, so the app never waits
//! for it, and made again when the user aims higher or spares an item.

mod draw;

use std::time::Duration;

use super::page::PageKey;
use crate::command::Query;
use crate::model::{Id, Num};
use crate::plan::{self, Plan};
use crate::refusal::Refusal;
use crate::service;
use crate::state::State;
use crate::tui::background::Background;
use crate::tui::keys::{Hint, Key, Motion};
use crate::tui::paint::{Canvas, Hit, Scroll};
use crate::tui::view::{Intent, Overlay, ReadyPlan, Room, Scene, View};

/// What can be changed about a plan.
#[derive(Clone, PartialEq)]
enum Tweak {
    Spare(Id),
    Allow(Id),
    /// The speed or the band to reach, or `None` for the next better one.
    Aim(Option<String>),
}

struct PlanRow {
    text: String,
    tweak: Option<Tweak>,
}

/// It plans again whenever the party changes, so what it shows is never out of date.
pub struct PlanPage {
    query: Query,
    spared: Vec<Id>,
    plan: Option<Plan>,
    rows: Vec<PlanRow>,
    selected: usize,
    scroll: Scroll,
    planning: Background<Result<Plan, Refusal>>,
}

impl PlanPage {
    pub fn open(query: Query) -> Intent {
        Intent::open(Self {
            query,
            spared: Vec::new(),
            plan: None,
            rows: Vec::new(),
            selected: 0,
            scroll: Scroll::default(),
            planning: Background::default(),
        })
    }

    fn show(&mut self, plan: Plan, state: &State) {
        let row = |(place, text): (usize, &String)| {
            let item = plan.items.iter().find(|(line, _)| *line == place);
            PlanRow {
                text: text.clone(),
                tweak: item.map(|(_, id)| Tweak::Spare(*id)),
            }
        };
        self.rows = plan.details.iter().enumerate().map(row).collect();
        let mut offers = Vec::new();
        let is_a_haul = matches!(self.query, Query::Haul { .. });
        for item in state.party.carriers.iter().flat_map(|one| one.all_items()) {
            if self.spared.contains(&item.id) {
                offers.push((format!("spared: {item}"), Tweak::Allow(item.id)));
            } else if is_a_haul && plan.taken.contains(&item.id) {
                offers.push((format!("from the stash: {item}"), Tweak::Spare(item.id)));
            }
        }
        offers.extend(self.aims(&plan));
        if !offers.is_empty() {
            self.rows.push(PlanRow {
                text: String::new(),
                tweak: None,
            });
        }
        self.rows
            .extend(offers.into_iter().map(|(text, tweak)| PlanRow {
                text: format!("  {text}"),
                tweak: Some(tweak),
            }));
        self.selected = self
            .rows
            .iter()
            .position(|row| row.tweak.is_some())
            .unwrap_or(0);
        self.plan = Some(plan);
    }

    /// Someone who is being lightened may aim past what the plan reaches, and then step back.
    fn aims(&self, plan: &Plan) -> Vec<(String, Tweak)> {
        let Query::Lighten { who, speed, .. } = &self.query else {
            return Vec::new();
        };
        let higher = plan.outcome.as_ref().and_then(|outcome| {
            let after = &outcome.state;
            let sheet = &after.sheets[who.find_carrier(&after.party, &after.rules).ok()?];
            let lighter = sheet.band.as_ref()?.index.checked_sub(1)?;
            match sheet.speed {
                Some(speed) => Some(speed.plus(Num::ONE).ok()?.exact()),
                None => sheet.leading_gauge()?.names.get(lighter).cloned(),
            }
        });
        let mut aims =
            Vec::from_iter(higher.map(|aim| ("Aim higher".to_string(), Tweak::Aim(Some(aim)))));
        if speed.is_some() {
            aims.push(("Aim only for the next step".to_string(), Tweak::Aim(None)));
        }
        aims
    }

    fn tweak(&self) -> Option<&Tweak> {
        self.rows.get(self.selected)?.tweak.as_ref()
    }

    fn apply_tweak(&mut self, scene: &Scene<'_>) {
        match (self.tweak().cloned(), &mut self.query) {
            (Some(Tweak::Spare(id)), _) => self.spared.push(id),
            (Some(Tweak::Allow(id)), _) => self.spared.retain(|spared| *spared != id),
            (Some(Tweak::Aim(aim)), Query::Lighten { speed, .. }) => *speed = aim,
            _ => return self.travel(Motion::PageDown),
        }
        self.refresh(scene);
    }

    /// The cursor stops only on what can be changed, unless the plan is too long to see at once.
    fn travel(&mut self, motion: Motion) {
        let is_long = self.rows.len() > self.scroll.height;
        let stops = (0..self.rows.len()).filter(|&row| is_long || self.rows[row].tweak.is_some());
        let stops: Vec<usize> = stops.collect();
        let now = stops.partition_point(|&row| row < self.selected);
        let next = motion.step(now, stops.len().saturating_sub(1), self.scroll.height);
        self.selected = stops.get(next).copied().unwrap_or(0);
    }

    fn accept(&self, scene: &Scene<'_>) -> Intent {
        match &self.plan {
            Some(plan) if plan.outcome.is_some() => Intent::CarryOut(Box::new(ReadyPlan {
                query: self.query.clone(),
                change: service::planned_change(plan, scene.revision),
            })),
            _ => Intent::Close,
        }
    }
}

impl View for PlanPage {
    fn key(&mut self, key: Key, scene: &Scene<'_>) -> Option<Intent> {
        if let Some(motion) = scene.keymap.action(key) {
            self.travel(motion);
            return Some(Intent::Stay);
        }
        match scene.keymap.action(key)? {
            PageKey::Close => return Some(Intent::Close),
            _ if self.planning.is_busy() => {}
            // An aim is no part of the plan, so Enter on it plans again.
            PageKey::Accept if !matches!(self.tweak(), Some(Tweak::Aim(_))) => {
                return Some(self.accept(scene));
            }
            PageKey::Accept | PageKey::Forward => self.apply_tweak(scene),
        }
        Some(Intent::Stay)
    }

    fn click(&mut self, hit: Hit, scene: &Scene<'_>) -> Intent {
        match hit {
            Hit::Choice(row) if row == self.selected && !self.planning.is_busy() => {
                self.apply_tweak(scene)
            }
            Hit::Choice(row) => self.selected = row,
            Hit::Key(_) | Hit::Carrier(_) | Hit::List { .. } => {}
        }
        Intent::Stay
    }

    fn scroll(&mut self, motion: Motion, _over: Option<Hit>, _scene: &Scene<'_>) -> Intent {
        self.travel(motion);
        Intent::Stay
    }

    fn paste(&mut self, text: &str, _scene: &Scene<'_>) -> Intent {
        Intent::Paste(text.to_string())
    }

    fn hints(&self, scene: &Scene<'_>) -> Vec<Option<Hint>> {
        let keymap = scene.keymap;
        let can_be_done = self
            .plan
            .as_ref()
            .is_some_and(|plan| plan.outcome.is_some());
        let accept = keymap
            .hint(PageKey::Accept, "do it")
            .filter(|_| can_be_done);
        let mut hints = match self.tweak() {
            None => vec![accept],
            Some(Tweak::Spare(_)) => vec![
                accept,
                keymap.hint(
                    PageKey::Forward,
                    if matches!(self.query, Query::Haul { .. }) {
                        "leave this"
                    } else {
                        "spare this"
                    },
                ),
            ],
            Some(Tweak::Allow(_)) => vec![accept, keymap.hint(PageKey::Forward, "do not spare")],
            Some(Tweak::Aim(_)) => vec![keymap.hint(PageKey::Accept, "plan again")],
        };
        if self.tweak().is_some() || self.rows.len() > self.scroll.height {
            hints.push(keymap.hint_both_ways(Motion::Up, Motion::Down, "move"));
        }
        hints.push(keymap.hint(PageKey::Close, "close"));
        hints
    }

    fn refresh(&mut self, scene: &Scene<'_>) {
        let (state, query, spared) = (scene.state.clone(), self.query.clone(), self.spared.clone());
        self.planning
            .ask(move || plan::plan_sparing(&state, &query, &spared));
    }
}

impl Overlay for PlanPage {
    fn draw(&mut self, canvas: &mut Canvas<'_>, room: Room, scene: &Scene<'_>) {
        draw::draw(self, canvas, room, scene.state);
    }

    fn covers_status(&self) -> bool {
        true
    }

    fn due_in(&self) -> Option<Duration> {
        self.planning.due_in()
    }

    fn catch_up(&mut self, scene: &Scene<'_>) -> Option<Intent> {
        Some(match self.planning.poll()? {
            Ok(plan) => {
                self.show(plan, scene.state);
                Intent::Stay
            }
            Err(refusal) => Intent::Refuse(refusal),
        })
    }
}
