//! A stream of server-sent events, which tells one player of each change.

use std::sync::Arc;

use http_body_util::Either;
use http_body_util::channel::{Channel, Sender};
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::HeaderValue;
use tokio::sync::watch;
use tokio::time::timeout;

use super::published::Published;
use super::responses::{self, Response};
use super::routes::Shared;
use crate::table::invites::Invite;
use crate::table::protocol::HEARTBEAT;

/// Words one event, from what is published now and what the stream was last told of.
type Wording = fn(&Published, &Invite, Option<&Published>) -> serde_json::Result<String>;

pub fn stream(shared: &Shared, invite: Invite, wording: Wording) -> Response {
    let (sender, body) = Channel::new(1);
    let published = shared.published.clone();
    let name = published.borrow().player(&invite).name;
    let presence = shared.connections.attend(name);
    tokio::spawn(async move {
        tell(sender, published, &invite, wording).await;
        drop(presence);
    });
    let mut response =
        responses::with_body(StatusCode::OK, "text/event-stream", Either::Right(body));
    // Without this, nginx holds the events back until it has a bufferful.
    response
        .headers_mut()
        .insert("x-accel-buffering", HeaderValue::from_static("no"));
    response
}

/// A slow reader skips the revisions that it missed, so nothing piles up for it.
async fn tell(
    mut sender: Sender<Bytes>,
    mut published: watch::Receiver<Arc<Published>>,
    invite: &Invite,
    wording: Wording,
) -> Option<()> {
    let mut sent: Option<Arc<Published>> = None;
    loop {
        let now = published.borrow_and_update().clone();
        if !now.invites.contains(invite) {
            return None;
        }
        let event = wording(&now, invite, sent.as_deref()).ok()?;
        sender
            .send_data(format!("data: {event}\n\n").into())
            .await
            .ok()?;
        sent = Some(now);
        loop {
            match timeout(HEARTBEAT, published.changed()).await {
                Ok(changed) => break changed.ok()?,
                // It is an event and not a comment, since a page cannot see comments.
                Err(_) => sender.send_data("data: {}\n\n".into()).await.ok()?,
            }
        }
    }
}
