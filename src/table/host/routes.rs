//! Checks a request's link and its limits, and answers it.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use http_body_util::{BodyExt, Limited};
use hyper::body::{Body, Incoming};
use hyper::header::{CONTENT_TYPE, HOST, HeaderValue, ORIGIN, RETRY_AFTER};
use hyper::{Method, StatusCode};
use serde::de::DeserializeOwned;
use tokio::sync::{oneshot, watch};

use super::connections::Connections;
use super::events;
use super::keeper::Job;
use super::phone;
use super::published::Published;
use super::responses::{self, Response};
use crate::campaign::Change;
use crate::limits;
use crate::refusal::Cause;
use crate::table::invites::{Invite, Invites};
use crate::table::protocol::{ChangeRequest, RELEASE, RELEASE_HEADER};

type Request = hyper::Request<Incoming>;
/// The error is the answer to give at once.
type Answer<T = Response> = Result<T, Box<Response>>;

/// The most bytes of a request's id.
const LONGEST_ID: usize = 64;

/// All that the server has.
pub struct Shared {
    pub published: watch::Receiver<Arc<Published>>,
    pub jobs: mpsc::Sender<Job>,
    pub connections: Arc<Connections>,
    pub invites: Invites,
}

impl Shared {
    async fn ask<T>(&self, job: impl FnOnce(oneshot::Sender<T>) -> Job) -> Answer<T> {
        let (reply, answer) = oneshot::channel();
        // If the keeper has stopped, the job is dropped, and that ends the wait.
        let _ = self.jobs.send(job(reply));
        let closing = || {
            responses::refusal(
                StatusCode::SERVICE_UNAVAILABLE,
                Cause::Unreachable,
                "The host is closing.",
            )
        };
        answer.await.map_err(|_| closing().into())
    }

    /// The players' view of the party as it is on the disk now.
    async fn latest(&self) -> Answer<Arc<Published>> {
        self.ask(|reply| Job::Refresh(Some(reply))).await?;
        Ok(self.published.borrow().clone())
    }
}

pub async fn answer(request: Request, shared: &Shared, connection: u64) -> Response {
    let path = request.uri().path().trim_start_matches('/').to_string();
    let (token, route) = path.split_once('/').unwrap_or((&path, ""));
    let Some(invite) = shared.invites.with_token(token) else {
        return responses::not_found();
    };
    // A link can be followed from any site, but no other site may use what is behind it.
    if !route.is_empty() && is_from_another_site(&request) {
        return responses::not_found();
    }
    let mut response = if shared.connections.admit(connection, &invite.id) {
        dispatch(request, route, invite, shared)
            .await
            .unwrap_or_else(|refusal| *refusal)
    } else {
        let mut busy = responses::refusal(
            StatusCode::TOO_MANY_REQUESTS,
            Cause::Unreachable,
            "That is too many requests. Wait a second.",
        );
        busy.headers_mut()
            .insert(RETRY_AFTER, HeaderValue::from_static("1"));
        busy
    };
    response
        .headers_mut()
        .insert(RELEASE_HEADER, HeaderValue::from_static(RELEASE));
    response
}

async fn dispatch(request: Request, route: &str, invite: Invite, shared: &Shared) -> Answer {
    Ok(match (request.method().clone(), route) {
        (Method::GET, "state") => responses::json(
            StatusCode::OK,
            &shared.latest().await?.update(&invite, None),
        ),
        (Method::GET, "events") => {
            shared.latest().await?;
            events::stream(shared, invite, |now, invite, sent| {
                serde_json::to_string(&now.update(invite, sent))
            })
        }
        (Method::GET, "log") => responses::json(StatusCode::OK, &shared.ask(Job::Log).await?),
        (Method::POST, "change") => {
            let change: ChangeRequest = read_json(request).await?;
            require_sound(&change)?;
            responses::result(
                shared
                    .ask(|reply| Job::Change(invite, Box::new(change), reply))
                    .await?,
            )
        }
        (Method::GET, "") => phone::page(request.uri().path()),
        (Method::GET, "phone/events") => {
            shared.latest().await?;
            events::stream(shared, invite, phone::event)
        }
        (Method::POST, "phone/ask") => {
            let question: phone::Question = read_json(request).await?;
            let published = shared.published.borrow().clone();
            phone::answer(published, invite, question).await
        }
        (Method::GET, _) => phone::file(route).unwrap_or_else(responses::not_found),
        _ => responses::not_found(),
    })
}

/// A browser says where a request comes from, and a page cannot make it say otherwise.
fn is_from_another_site(request: &Request) -> bool {
    let header = |name: &str| {
        request
            .headers()
            .get(name)
            .and_then(|value| value.to_str().ok())
    };
    if let Some(site) = header("sec-fetch-site") {
        return site != "same-origin" && site != "none";
    }
    // That header is sent only to a secure address, which a home network's is not.
    header(ORIGIN.as_str()).is_some_and(|origin| {
        let site = origin.split_once("://").map(|(_, site)| site);
        site.is_none() || (site != header(HOST.as_str()) && site != header("x-forwarded-host"))
    })
}

fn malformed(status: StatusCode, message: impl Into<String>) -> Box<Response> {
    responses::refusal(status, Cause::Malformed, message).into()
}

async fn read_json<T: DeserializeOwned>(request: Request) -> Answer<T> {
    // A form on another site cannot send this type.
    let content_type = request.headers().get(CONTENT_TYPE);
    if !content_type.is_some_and(|sent| sent.as_bytes().starts_with(b"application/json")) {
        return Err(malformed(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "A request must be application/json.",
        ));
    }
    let most = limits::REQUEST_BYTES;
    let too_large = || {
        malformed(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("A request can have {most} bytes at most."),
        )
    };
    if request.body().size_hint().lower() > most as u64 {
        return Err(too_large());
    }
    let body = Limited::new(request.into_body(), most).collect();
    let Ok(body) = tokio::time::timeout(Duration::from_secs(limits::REQUEST_SECONDS), body).await
    else {
        return Err(malformed(
            StatusCode::REQUEST_TIMEOUT,
            "The request took too long to arrive.",
        ));
    };
    let bytes = body.map_err(|_| too_large())?.to_bytes();
    serde_json::from_slice(&bytes).map_err(|error| {
        malformed(
            StatusCode::BAD_REQUEST,
            format!("That is no request: {error}."),
        )
    })
}

fn require_sound(request: &ChangeRequest) -> Answer<()> {
    if !(1..=LONGEST_ID).contains(&request.id.len()) {
        return Err(malformed(
            StatusCode::BAD_REQUEST,
            format!("An id must have from 1 to {LONGEST_ID} bytes."),
        ));
    }
    if let Change::Commands(commands) | Change::Prepared { commands, .. } = &request.change
        && !(1..=limits::COMMANDS_AT_ONCE).contains(&commands.len())
    {
        let most = limits::COMMANDS_AT_ONCE;
        return Err(malformed(
            StatusCode::BAD_REQUEST,
            format!("A change must have from 1 to {most} commands."),
        ));
    }
    Ok(())
}
