//! `host` in the shell: it serves until it is stopped, and says what the players do.

use std::net::SocketAddr;
use std::sync::mpsc::sync_channel;

use serde_json::json;

use super::output::{self, Audience};
use crate::machine::NOBODY_YET;
use crate::refusal::Refusal;
use crate::service::Answer;
use crate::store::Folder;
use crate::table::{DEFAULT_LISTEN, Host, HostEvent};
use crate::text::listed;

/// Past this many events that have not been printed, later ones are not.
const EVENTS_WAITING: usize = 1_000;

/// Every change is saved before it is answered, so being killed is a safe way to stop.
pub fn host(
    folder: &Folder,
    listen: Option<SocketAddr>,
    audience: Audience,
) -> Result<(), Refusal> {
    // The host's threads must not wait for a terminal, or for a pipe that nobody reads.
    let (sender, events) = sync_channel(EVENTS_WAITING);
    let host = Host::start(folder, listen.unwrap_or(DEFAULT_LISTEN), move |event| {
        drop(sender.try_send(event))
    })?;
    let (url, others) = (&host.reach.url, &host.reach.others);
    let mut lines = vec![format!("{} is open at {url}", host.party_name)];
    if !others.is_empty() {
        lines.push(format!(
            "It is also at {}. `--listen` chooses one.",
            listed(others, "and")
        ));
    }
    lines.push(
        "`packmule invite WHO` gives a player their link. Ctrl-C closes the table.".to_string(),
    );
    lines.push(NOBODY_YET.to_string());
    say(
        Answer::new(lines, json!({ "url": url, "others": others })),
        audience,
    );

    for event in events {
        let (line, json) = match event {
            HostEvent::Joined(name) => (format!("{name} is here."), json!({ "joined": name })),
            HostEvent::Left(name) => (format!("{name} has left."), json!({ "left": name })),
            HostEvent::Changed(line) => {
                (line.as_news(), json!({ "by": line.by, "done": line.said }))
            }
        };
        say(Answer::new(vec![line], json), audience);
    }
    Ok(())
}

/// JSON goes on one line for each event. The table plays on whether or not anyone is reading.
fn say(answer: Answer, audience: Audience) {
    let lines = match audience {
        Audience::People => answer.lines,
        Audience::Scripts => vec![answer.json.to_string()],
    };
    let _ = output::print(&Answer::new(lines, json!(null)), Audience::People);
}
