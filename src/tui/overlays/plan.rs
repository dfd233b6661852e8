//! A plan on a page. It is made on another thread, so the app never waits for it.

use std::time::Duration;

use super::page::{Page, PageKey};
use crate::command::Query;
use crate::plan::{self, Plan};
use crate::refusal::Refusal;
use crate::report;
use crate::service;
use crate::tui::background::Background;
use crate::tui::keys::{Hint, Key, Motion};
use crate::tui::paint::{Canvas, Hit};
use crate::tui::view::{Intent, Overlay, ReadyPlan, Room, Scene, View};

const TITLE: &str = "Plan";

/// The page plans again whenever the party changes, so what it shows is never out of date.
pub struct PlanPage {
    query: Query,
    page: Page,
    planning: Background<Result<Plan, Refusal>>,
}

impl PlanPage {
    pub fn open(query: Query) -> Intent {
        Intent::open(Self {
            query,
            page: Page::default(),
            planning: Background::default(),
        })
    }

    fn show(&mut self, plan: Plan, scene: &Scene<'_>) {
        self.page = Page::new(TITLE, report::plan(&plan));
        if plan.outcome.is_some() {
            let proposal = Intent::CarryOut(Box::new(ReadyPlan {
                query: self.query.clone(),
                change: service::planned_change(&plan, scene.revision),
            }));
            self.page = std::mem::take(&mut self.page).proposing(proposal);
        }
    }
}

impl View for PlanPage {
    fn key(&mut self, key: Key, scene: &Scene<'_>) -> Option<Intent> {
        let is_early = self.planning.is_busy() && scene.keymap.action(key) == Some(PageKey::Accept);
        if is_early {
            Some(Intent::Stay)
        } else {
            self.page.key(key, scene)
        }
    }

    fn click(&mut self, hit: Hit, scene: &Scene<'_>) -> Intent {
        self.page.click(hit, scene)
    }

    fn scroll(&mut self, motion: Motion, over: Option<Hit>, scene: &Scene<'_>) -> Intent {
        self.page.scroll(motion, over, scene)
    }

    fn paste(&mut self, text: &str, scene: &Scene<'_>) -> Intent {
        self.page.paste(text, scene)
    }

    fn hints(&self, scene: &Scene<'_>) -> Vec<Option<Hint>> {
        self.page.hints(scene)
    }

    fn refresh(&mut self, scene: &Scene<'_>) {
        let state = scene.state.clone();
        let query = self.query.clone();
        self.planning.ask(move || plan::plan(&state, &query));
        self.page = Page::new(TITLE, vec!["Planning…".to_string()]);
    }
}

impl Overlay for PlanPage {
    fn draw(&mut self, canvas: &mut Canvas<'_>, room: Room, scene: &Scene<'_>) {
        self.page.draw(canvas, room, scene);
    }

    fn covers_status(&self) -> bool {
        true
    }

    fn due_in(&self) -> Option<Duration> {
        self.planning.due_in()
    }

    fn catch_up(&mut self, scene: &Scene<'_>) -> Option<Intent> {
        match self.planning.poll() {
            Some(Ok(plan)) => {
                self.show(plan, scene);
                Some(Intent::Stay)
            }
            Some(Err(refusal)) => Some(Intent::Refuse(refusal)),
            None => None,
        }
    }
}
