//! A party that someone else hosts, open to one of its players.
//!
//! All that only reads is worked out here, from the last view that the host sent. So moving the
//! cursor, previews and plans are as quick as without a link, and only changes cross the network.

use std::fs;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use xxhash_rust::xxh64::xxh64;

use super::client::Client;
use super::link::{Link, random_token};
use super::mirror::{view_from, whole_update};
use super::protocol::{ChangeRequest, HEARTBEAT, Update};
use crate::campaign::{self, Change, Findings, Joined, LogLine, OpenParty, PartyView};
use crate::command::{self, Mode, Outcome, for_the_gm};
use crate::model::{Problem, Viewer};
use crate::parse::Target;
use crate::refusal::{Cause, Refusal};
use crate::state::State;
use crate::store::{self, Folder, LINK_FILE};

/// The last view, for when the host is off.
const SEEN_FILE: &str = "seen.json";
const BETWEEN_RECONNECTS: Duration = Duration::from_millis(500);
/// A change's answer waits this long for the stream to bring the change, and then asks for the party.
const FOR_THE_STREAM: Duration = Duration::from_millis(500);
/// The view is kept on the disk at most this often while it is changing.
const BETWEEN_SAVES: Duration = Duration::from_secs(30);

/// The folder that stands for a link. The first time, the party joins the user's list.
pub fn join(link: &str) -> Result<Folder, Refusal> {
    let link = Link::parse(link)?;
    let known = campaign::known_parties()?;
    // The token alone decides, so a link at a new address takes the place of the old one.
    let name = format!("link-{:016x}", xxh64(link.token.as_bytes(), 0));
    let folder = Folder::new(known.data_folder().join("joined").join(name));
    if Joined::read(&folder).is_none_or(|joined| joined.link != link.to_string()) {
        let client = Client::new(link);
        let view = view_from(client.get("state")?, None, &client.link.address)?;
        keep(&folder, &client.link, &view)?;
        known.note_made(&folder);
    }
    Ok(folder)
}

fn keep(folder: &Folder, link: &Link, view: &PartyView) -> Result<(), Refusal> {
    let settings = &view.state.party.settings;
    let joined = Joined {
        link: link.to_string(),
        name: settings.name.clone(),
        rules: settings.rules.clone(),
    };
    let write = |name, bytes: serde_json::Result<Vec<u8>>| {
        store::write_private(&folder.path().join(name), &bytes?)
    };
    let mut kept = write(SEEN_FILE, serde_json::to_vec(&whole_update(view)));
    if Joined::read(folder).as_ref() != Some(&joined) {
        kept = kept.and(write(LINK_FILE, serde_json::to_vec(&joined)));
    }
    kept.map_err(|error| {
        let message = format!(
            "The link cannot be kept in {}: {error}.",
            folder.path().display()
        );
        Refusal::because(Cause::NotSaved, message)
    })
}

pub struct RemoteParty {
    client: Client,
    folder: Folder,
    view: PartyView,
    /// Only the app follows the party as it changes.
    stream: Option<Stream>,
    /// The newest change of the history that has been announced, or was there at the start.
    announced: u64,
    /// When the view was last kept on the disk, and at which revision.
    kept: (Instant, Option<u64>),
}

struct Stream {
    messages: Receiver<Message>,
    heard: Instant,
    wake: fn(),
}

enum Message {
    View(Box<PartyView>),
    Heartbeat,
    Lost(Refusal),
}

impl RemoteParty {
    /// If the host is off, it opens as it was last seen.
    pub fn open(folder: Folder) -> Result<Self, Refusal> {
        let joined = Joined::read(&folder)
            .ok_or_else(|| Refusal::new("The link that was kept is damaged. Give it again."))?;
        let client = Client::new(Link::parse(&joined.link)?);
        let address = &client.link.address;
        let mut view = match client.get("state") {
            Ok(update) => view_from(update, None, address)?,
            Err(refusal) if refusal.cause == Cause::Unreachable => {
                let bytes = fs::read(folder.path().join(SEEN_FILE)).unwrap_or_default();
                let update: Update = serde_json::from_slice(&bytes).map_err(|_| refusal.clone())?;
                let mut view = view_from(update, None, address)?;
                mark_as_old(&mut view, &refusal);
                view
            }
            Err(refusal) => return Err(refusal),
        };
        let announced = std::mem::take(&mut view.news)
            .last()
            .map_or(0, |line| line.id);
        Ok(Self {
            kept: (Instant::now(), None),
            client,
            folder,
            view,
            stream: None,
            announced,
        })
    }

    /// From now on it hears of each change as it is made, and then calls `wake`.
    pub fn following(mut self, wake: fn()) -> Self {
        self.stream = Some(Stream::open(self.client.clone(), wake));
        self.keep();
        self
    }

    fn keep(&mut self) {
        if !self.view.is_old && self.kept.1 != Some(self.view.revision) {
            // It is only for looking at while the host is off, so a failure stops nothing.
            let _ = keep(&self.folder, &self.client.link, &self.view);
            self.kept = (Instant::now(), Some(self.view.revision));
        }
    }

    /// Returns whether there is anything new to show.
    fn take_in(&mut self, message: Message) -> bool {
        if let Some(stream) = &mut self.stream {
            stream.heard = Instant::now();
        }
        match message {
            Message::Heartbeat => false,
            Message::Lost(refusal) => {
                self.keep();
                let warnings = self.view.warnings.clone();
                mark_as_old(&mut self.view, &refusal);
                warnings != self.view.warnings
            }
            // The stream can be behind a view that was asked for.
            Message::View(view)
                if !self.view.is_old && is_at_least(self.view.revision, view.revision + 1) =>
            {
                false
            }
            Message::View(mut view) => {
                let own_name = view.actor.player().map(|player| player.name.clone());
                let newest = view.news.last().map_or(self.announced, |line| line.id);
                view.news
                    .retain(|line| line.id > self.announced && line.by != own_name);
                self.announced = newest;
                self.view = *view;
                true
            }
        }
    }

    fn fetch(&mut self) -> bool {
        let update = self.client.get("state");
        let view = update
            .and_then(|update| view_from(update, Some(&self.view), &self.client.link.address));
        self.take_in(view.map_or_else(Message::Lost, |view| Message::View(Box::new(view))))
    }

    fn catch_up_to(&mut self, revision: u64) {
        let deadline = Instant::now() + FOR_THE_STREAM;
        while self.view.is_old || !is_at_least(self.view.revision, revision) {
            let left = deadline.saturating_duration_since(Instant::now());
            let Some(message) = self
                .stream
                .as_ref()
                .and_then(|stream| stream.messages.recv_timeout(left).ok())
            else {
                self.fetch();
                return;
            };
            self.take_in(message);
        }
    }
}

/// Each run of a host counts its revisions from a random start, so those of two runs are far apart.
fn is_at_least(revision: u64, wanted: u64) -> bool {
    revision
        .checked_sub(wanted)
        .is_some_and(|ahead| ahead < 1 << 24)
}

fn mark_as_old(view: &mut PartyView, why: &Refusal) {
    view.is_old = true;
    view.news.clear();
    view.warnings = vec![Problem::new("This sheet is old", &why.message)];
}

impl OpenParty for RemoteParty {
    fn view(&self) -> &PartyView {
        &self.view
    }

    fn own_folder(&self) -> Option<&Folder> {
        None
    }

    fn view_naming(&self, _targets: &[Target]) -> Option<State> {
        None
    }

    fn show_to(&mut self, viewer: Viewer) -> Result<(), Refusal> {
        match viewer {
            Viewer::Players => Ok(()),
            Viewer::Gm => Err(for_the_gm("see secrets")),
        }
    }

    fn refresh(&mut self) -> bool {
        let Some(stream) = &mut self.stream else {
            return self.fetch();
        };
        let mut messages: Vec<Message> = stream.messages.try_iter().collect();
        // A connection that is cut without a word, as by sleep, is known only by its silence.
        if messages.is_empty() && stream.heard.elapsed() > HEARTBEAT * 5 / 2 {
            *stream = Stream::open(self.client.clone(), stream.wake);
            messages.push(Message::Lost(self.client.unreachable()));
        }
        let mut has_changed = false;
        for message in messages {
            has_changed |= self.take_in(message);
        }
        if self.kept.0.elapsed() > BETWEEN_SAVES {
            self.keep();
        }
        has_changed
    }

    fn change(&mut self, change: &Change, mode: Mode) -> Result<Outcome, Refusal> {
        if let Change::Commands(commands) | Change::Prepared { commands, .. } = change
            && mode.dry_run
        {
            return command::apply_as(
                &self.view.actor,
                Viewer::Players,
                self.view.sound_state()?,
                commands,
                mode,
            );
        }
        // The shell has only just failed to reach the host, and the app is trying all the time.
        if self.view.is_old {
            let why = self
                .view
                .warnings
                .first()
                .map(|problem| problem.message.clone());
            return Err(Refusal::because(
                Cause::Unreachable,
                why.unwrap_or_default(),
            ));
        }
        let request = ChangeRequest {
            id: random_token()?,
            change: change.clone(),
            mode,
        };
        match self.client.change(&request) {
            Ok(done) => {
                self.catch_up_to(done.revision);
                Ok(done.into_outcome(self.view.state.clone()))
            }
            Err(refusal) => {
                if refusal.cause == Cause::Stale {
                    self.fetch();
                }
                Err(refusal)
            }
        }
    }

    fn log(&self) -> Result<Vec<LogLine>, Refusal> {
        self.client.get("log")
    }

    fn check(&self) -> Result<Findings, Refusal> {
        Err(for_the_gm("check the party's files"))
    }
}

impl Drop for RemoteParty {
    fn drop(&mut self) {
        self.keep();
    }
}

impl Stream {
    fn open(client: Client, wake: fn()) -> Self {
        let (sender, messages) = channel();
        // If no thread starts, the stream is silent, and is opened again in a while.
        let _ = thread::Builder::new().spawn(move || follow(&client, &sender, wake));
        Self {
            messages,
            heard: Instant::now(),
            wake,
        }
    }
}

/// Sends on each view, and connects again whenever the stream breaks, until nobody listens.
fn follow(client: &Client, sender: &Sender<Message>, wake: fn()) -> Option<()> {
    let send = |message| {
        let is_news = !matches!(message, Message::Heartbeat);
        sender.send(message).ok()?;
        if is_news {
            wake();
        }
        Some(())
    };
    let mut view = None;
    loop {
        let began = Instant::now();
        match client.events() {
            Ok(lines) => {
                for line in lines.filter(|line| !line.is_empty()) {
                    let Some(json) = line.strip_prefix("data: ").filter(|json| *json != "{}")
                    else {
                        send(Message::Heartbeat)?;
                        continue;
                    };
                    let update = serde_json::from_str(json).ok();
                    let Some(Ok(next)) =
                        update.map(|update| view_from(update, view.as_ref(), &client.link.address))
                    else {
                        break;
                    };
                    send(Message::View(Box::new(view.insert(next).clone())))?;
                }
            }
            Err(refusal) => send(Message::Lost(refusal))?,
        }
        thread::sleep(BETWEEN_RECONNECTS.saturating_sub(began.elapsed()));
    }
}
