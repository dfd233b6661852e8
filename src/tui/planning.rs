//! A plan on a page. It is made on another thread, so the app never waits for it.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use super::app::{App, Modal};
use super::page::Page;
use crate::campaign::Mode;
use crate::model::Party;
use crate::plan::{self, Plan, Query};
use crate::refusal::Refusal;

pub struct Planning {
    pub query: Query,
    /// The party that the plan is for.
    basis: Party,
    awaited: Option<Receiver<Result<Plan, Refusal>>>,
    plan: Plan,
}

impl Planning {
    pub fn is_under_way(&self) -> bool {
        self.awaited.is_some()
    }

    pub fn has_moves(&self) -> bool {
        self.plan.outcome.is_some()
    }
}

impl App {
    pub(super) fn plan(&mut self, query: Query) {
        let (state, asked, (sender, receiver)) = (self.state().clone(), query.clone(), channel());
        let planning = Planning {
            query,
            basis: state.party.clone(),
            awaited: Some(receiver),
            plan: Plan::default(),
        };
        // Nobody listens if the page was closed meanwhile. If no thread starts, the channel says so.
        let _ =
            std::thread::Builder::new().spawn(move || _ = sender.send(plan::plan(&state, &asked)));
        self.modal = Some(Modal::Page(Page {
            planning: Some(Box::new(planning)),
            ..Page::new("Plan", vec!["Planning…".to_string()])
        }));
    }

    /// Puts a finished plan on its page. Returns whether there was one.
    pub(super) fn take_plan(&mut self) -> bool {
        let Some(Modal::Page(Page {
            planning: Some(planning),
            lines,
            ..
        })) = &mut self.modal
        else {
            return false;
        };
        let made = match planning.awaited.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return false,
            Some(Err(TryRecvError::Disconnected)) => Err(Refusal::new(
                "The plan could not be made. Try it from the shell.",
            )),
            Some(Ok(made)) => made,
        };
        match made {
            Ok(plan) => {
                (*lines, planning.awaited, planning.plan) = (crate::report::plan(&plan), None, plan)
            }
            Err(refusal) => {
                self.modal = None;
                self.report(Err(refusal), None);
            }
        }
        true
    }

    /// If the party has changed since it was made, the plan is made again instead.
    pub(super) fn carry_out(
        &mut self,
        Planning {
            query, basis, plan, ..
        }: Planning,
    ) {
        let Some(outcome) = plan.outcome else { return };
        self.pin_cursors();
        let mut is_stale = false;
        let result = self.campaign.change(Mode::default(), |state| {
            is_stale = state.party != basis
                || !state
                    .party
                    .carriers
                    .iter()
                    .zip(&basis.carriers)
                    .all(|(now, then)| now.id == then.id);
            if is_stale {
                Err(Refusal::new("The party changed."))
            } else {
                Ok(outcome)
            }
        });
        if is_stale {
            self.state_changed();
            return self.plan(query);
        }
        // The page has just listed the moves.
        self.report(
            result.map(|outcome| crate::command::Outcome {
                said: vec![plan.headline],
                ..outcome
            }),
            None,
        );
    }
}
