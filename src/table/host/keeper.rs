//! The thread that has the party. It takes the players' requests one at a time, in the order that
//! they came, which is what settles who got the last potion.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use indexmap::IndexMap;
use tokio::sync::{oneshot, watch};

use super::published::Published;
use super::{HostEvent, Listener};
use crate::campaign::{Campaign, LogLine, Session};
use crate::model::Viewer;
use crate::refusal::{Cause, Refusal};
use crate::table::invites::{Invite, Invites};
use crate::table::protocol::{ChangeRequest, Done};

/// How often the folder is read for changes that other programs have made.
const LOOK_AROUND: Duration = Duration::from_millis(250);
/// How many answers are kept for requests that come again.
const ANSWERS_KEPT: usize = 10_000;
/// How many of the last changes each update tells of.
const RECENT_CHANGES: u64 = 3;

pub enum Job {
    /// Read the party and the links again, and then say so if anyone is waiting.
    Refresh(Option<oneshot::Sender<()>>),
    Change(
        Invite,
        Box<ChangeRequest>,
        oneshot::Sender<Result<Done, Refusal>>,
    ),
    Log(oneshot::Sender<Vec<LogLine>>),
    Stop,
}

pub struct Keeper {
    campaign: Campaign,
    invites: Invites,
    publisher: watch::Sender<Arc<Published>>,
    /// The changes that have been made, by the player's id and the request's, oldest first.
    answers: IndexMap<(String, String), Done>,
    on_event: Listener,
}

impl Keeper {
    pub fn new(campaign: Campaign, invites: Invites, on_event: Listener) -> Result<Self, Refusal> {
        campaign.view(&Session::default()).sound_state()?;
        let published = Published::new(&campaign, invites.all(), recent(&campaign), None);
        let published = published.map_err(|error| error.to_string())?;
        Ok(Self {
            answers: earlier_answers(&campaign),
            publisher: watch::Sender::new(Arc::new(published)),
            campaign,
            invites,
            on_event,
        })
    }

    pub fn subscribe(&self) -> watch::Receiver<Arc<Published>> {
        self.publisher.subscribe()
    }

    /// An answer that nobody waits for any more is dropped. The change stands, and a retry finds it.
    pub fn run(mut self, jobs: &Receiver<Job>) {
        loop {
            let job = match jobs.recv_timeout(LOOK_AROUND) {
                Err(RecvTimeoutError::Timeout) => Job::Refresh(None),
                received => received.unwrap_or(Job::Stop),
            };
            self.campaign.refresh();
            self.publish();
            match job {
                Job::Stop => return,
                Job::Refresh(None) => {}
                Job::Refresh(Some(waiting)) => drop(waiting.send(())),
                Job::Log(waiting) => drop(waiting.send(self.campaign.log(Viewer::Players))),
                Job::Change(invite, request, waiting) => {
                    drop(waiting.send(self.change(&invite, *request)))
                }
            }
        }
    }

    fn publish(&mut self) {
        let earlier = self.publisher.borrow().clone();
        let invites = self.invites.all();
        if earlier.revision == self.campaign.revision() && earlier.invites == invites {
            return;
        }
        if let Ok(published) = Published::new(
            &self.campaign,
            invites,
            recent(&self.campaign),
            Some(&earlier),
        ) {
            self.publisher.send_replace(Arc::new(published));
        }
    }

    fn change(&mut self, invite: &Invite, request: ChangeRequest) -> Result<Done, Refusal> {
        let key = (invite.id.clone(), request.id.clone());
        if let Some(done) = self.answers.get(&key) {
            let revision = self.campaign.revision();
            return Ok(Done {
                revision,
                ..done.clone()
            });
        }
        let published = self.publisher.borrow().clone();
        if !published.invites.contains(invite) {
            return Err(Refusal::because(
                Cause::NotAllowed,
                "Your link has been revoked.",
            ));
        }
        let mut session = Session::for_player(published.player(invite), request.id);
        let outcome = self
            .campaign
            .change(&mut session, &request.change, request.mode);
        self.publish();
        let done = Done::new(
            outcome.map_err(without_the_gms_files)?,
            self.campaign.revision(),
        );
        if request.mode.dry_run {
            return Ok(done);
        }
        self.answers.insert(key, done.clone());
        if self.answers.len() > 2 * ANSWERS_KEPT {
            self.answers.drain(..ANSWERS_KEPT);
        }
        let latest = self.publisher.borrow().recent.last().cloned();
        if let Some(line) = latest.filter(|line| line.by.is_some()) {
            (self.on_event)(HostEvent::Changed(line));
        }
        Ok(done)
    }
}

fn recent(campaign: &Campaign) -> Vec<LogLine> {
    let newest = campaign.folder().history().newest();
    campaign.log_after(newest.saturating_sub(RECENT_CHANGES), Viewer::Players)
}

/// An earlier run of the host may have made a change and ended before it could answer.
fn earlier_answers(campaign: &Campaign) -> IndexMap<(String, String), Done> {
    let history = campaign.folder().history();
    let headers = history
        .newest_first()
        .filter_map(|(id, mark)| history.header(id, mark).ok());
    let mut answers = IndexMap::new();
    for header in headers {
        if let Some(author) = header.by {
            let said = vec![header.public.unwrap_or(header.said)];
            answers.insert(
                (author.id, author.request),
                Done {
                    said,
                    ..Done::default()
                },
            );
        }
    }
    answers.reverse();
    answers
}

/// Such a refusal would name the host's folders, or quote its files.
fn without_the_gms_files(refusal: Refusal) -> Refusal {
    let message = match refusal.cause {
        Cause::Unreadable => "A file of the party has a mistake, which the GM must mend first.",
        Cause::NotSaved => "The GM's machine could not save that, so nothing changed.",
        _ => return refusal,
    };
    Refusal::because(refusal.cause, message)
}
