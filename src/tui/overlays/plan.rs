//! A plan on a page. It is made on another thread, so the app never waits for it.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use super::page::{Page, PageKey};
use crate::plan::{self, Plan, Query};
use crate::refusal::Refusal;
use crate::report;
use crate::tui::keys::{Hint, Key, Motion};
use crate::tui::paint::{Canvas, Hit};
use crate::tui::view::{Intent, Overlay, ReadyPlan, Room, Scene, View};

const TITLE: &str = "Plan";
const WHILE_PLANNING: Duration = Duration::from_millis(15);

/// It plans again whenever the party changes, so what it shows is always for the party as it is.
pub struct PlanPage {
    query: Query,
    page: Page,
    awaited: Option<Receiver<Result<Plan, Refusal>>>,
}

impl PlanPage {
    pub fn open(query: Query) -> Intent {
        Intent::open(Self {
            query,
            page: Page::default(),
            awaited: None,
        })
    }

    fn show(&mut self, plan: Plan, scene: &Scene<'_>) {
        self.awaited = None;
        self.page = Page::new(TITLE, report::plan(&plan));
        if let Some(mut outcome) = plan.outcome {
            // The page has just said the rest, so the status area only needs the headline.
            outcome.detail.extend(outcome.said.split_off(1));
            let proposal = Intent::CarryOut(Box::new(ReadyPlan {
                query: self.query.clone(),
                basis: scene.state.party.clone(),
                outcome,
            }));
            self.page = std::mem::take(&mut self.page).proposing(proposal);
        }
    }
}

impl View for PlanPage {
    fn key(&mut self, key: Key, scene: &Scene<'_>) -> Option<Intent> {
        let is_early = self.awaited.is_some() && scene.keymap.action(key) == Some(PageKey::Accept);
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
        let (sender, receiver) = channel();
        // Nobody listens if the page was closed meanwhile. If no thread starts, the channel says
        // so.
        let _ =
            std::thread::Builder::new().spawn(move || sender.send(plan::plan(&state, &query)).ok());
        self.awaited = Some(receiver);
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
        self.awaited.as_ref().map(|_| WHILE_PLANNING)
    }

    fn catch_up(&mut self, scene: &Scene<'_>) -> Option<Intent> {
        match self.awaited.as_ref()?.try_recv() {
            Ok(Ok(plan)) => {
                self.show(plan, scene);
                Some(Intent::Stay)
            }
            Ok(Err(refusal)) => Some(Intent::Refuse(refusal)),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Intent::Refuse(Refusal::new(
                "The plan could not be made. Try it from the shell.",
            ))),
        }
    }
}
