//! A player's requests to the host.

use std::io::{BufRead, BufReader, ErrorKind};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use ureq::http::{Response, StatusCode};
use ureq::{Agent, Body};

use super::link::Link;
use super::protocol::{ChangeRequest, Done, RELEASE, RELEASE_HEADER};
use crate::limits;
use crate::refusal::{Cause, Refusal};

const TO_CONNECT: Duration = Duration::from_secs(2);
const TO_ANSWER: Duration = Duration::from_secs(10);
/// A change whose answer was lost is sent again for this long, which is time for a host to restart.
const TO_RETRY: Duration = Duration::from_secs(8);
const BETWEEN_TRIES: Duration = Duration::from_millis(100);
/// No party's view is larger than this, in bytes.
const LARGEST_ANSWER: u64 = 512 * 1024 * 1024;

#[derive(Clone)]
pub struct Client {
    agent: Agent,
    pub link: Link,
}

/// Why a request came to nothing.
enum Failure {
    /// The host did not act on it.
    NotSent,
    /// The host may have acted on it.
    NoAnswer,
    /// The host did not act on it, and asks for patience.
    Busy,
    Refused(Refusal),
}

impl From<ureq::Error> for Failure {
    fn from(error: ureq::Error) -> Self {
        use ErrorKind::{ConnectionRefused, HostUnreachable, NetworkUnreachable};
        use ureq::{Error, Timeout};
        match error {
            Error::Io(error)
                if matches!(
                    error.kind(),
                    ConnectionRefused | HostUnreachable | NetworkUnreachable
                ) =>
            {
                Self::NotSent
            }
            Error::Timeout(Timeout::Resolve | Timeout::Connect)
            | Error::HostNotFound
            | Error::ConnectionFailed
            | Error::BadUri(_)
            | Error::Http(_) => Self::NotSent,
            _ => Self::NoAnswer,
        }
    }
}

impl Client {
    pub fn new(link: Link) -> Self {
        // A proxy from the environment, or a redirect, would hand the link to someone else.
        let config = Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_resolve(Some(TO_CONNECT))
            .timeout_connect(Some(TO_CONNECT))
            .timeout_recv_response(Some(TO_ANSWER));
        Self {
            agent: config.build().into(),
            link,
        }
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Refusal> {
        let began = Instant::now();
        let mut has_failed = false;
        loop {
            let request = self.agent.get(format!("{}/{path}", self.link));
            let sent = request
                .config()
                .timeout_recv_body(Some(TO_ANSWER))
                .build()
                .call();
            match sent.map_err(Failure::from).and_then(read_json) {
                Ok(value) => return Ok(value),
                Err(Failure::Refused(refusal)) => return Err(refusal),
                Err(Failure::Busy) if began.elapsed() < TO_RETRY => sleep(BETWEEN_TRIES),
                // The host may just have closed a connection that had been idle.
                Err(Failure::NoAnswer) if !has_failed && began.elapsed() < TO_CONNECT => {
                    has_failed = true
                }
                Err(_) => return Err(self.unreachable()),
            }
        }
    }

    /// It is sent again under the same id until an answer comes, so it is made once or not at all.
    pub fn change(&self, request: &ChangeRequest) -> Result<Done, Refusal> {
        let body = serde_json::to_vec(request).map_err(|error| error.to_string())?;
        if body.len() > limits::REQUEST_BYTES {
            return Err(Refusal::new(
                "That is too much to send at once. Do it in parts.",
            ));
        }
        let began = Instant::now();
        let mut may_be_done = false;
        loop {
            let request = self.agent.post(format!("{}/change", self.link));
            let request = request.config().timeout_global(Some(TO_ANSWER)).build();
            let sent = request.content_type("application/json").send(&body[..]);
            match sent.map_err(Failure::from).and_then(read_json) {
                Ok(done) => return Ok(done),
                Err(Failure::Refused(refusal)) => return Err(refusal),
                Err(Failure::NotSent) if !may_be_done => return Err(self.unreachable()),
                Err(Failure::NoAnswer) => may_be_done = true,
                Err(Failure::NotSent | Failure::Busy) => {}
            }
            if began.elapsed() > TO_RETRY {
                let message = match may_be_done {
                    true => {
                        "No answer came from the host. Once it is back, look whether that was done."
                    }
                    false => "The host is too busy, and nothing changed. Try again.",
                };
                return Err(Refusal::because(Cause::Unreachable, message));
            }
            sleep(BETWEEN_TRIES);
        }
    }

    /// The lines of the stream of events, until it breaks.
    pub fn events(&self) -> Result<impl Iterator<Item = String> + use<>, Refusal> {
        // The time for an answer would end the stream, so a silent one is noticed by its reader.
        let request = self.agent.get(format!("{}/events", self.link));
        let sent = request.config().timeout_recv_response(None).build().call();
        match sent.map_err(Failure::from).and_then(accepted) {
            Ok(body) => Ok(BufReader::new(body.into_reader())
                .lines()
                .map_while(Result::ok)),
            Err(Failure::Refused(refusal)) => Err(refusal),
            Err(_) => Err(self.unreachable()),
        }
    }

    pub fn unreachable(&self) -> Refusal {
        let message = format!(
            "Nobody answers at {}, so nothing can be changed. The GM may not be hosting, or may be on another network.",
            self.link.address
        );
        Refusal::because(Cause::Unreachable, message)
    }
}

fn read_json<T: DeserializeOwned>(response: Response<Body>) -> Result<T, Failure> {
    let bytes = accepted(response)?
        .with_config()
        .limit(LARGEST_ANSWER)
        .read_to_vec()?;
    serde_json::from_slice(&bytes).map_err(|_| Failure::NoAnswer)
}

fn accepted(response: Response<Body>) -> Result<Body, Failure> {
    let (head, mut body) = response.into_parts();
    let release = head
        .headers
        .get(RELEASE_HEADER)
        .and_then(|value| value.to_str().ok());
    let refused = |cause, message: String| Failure::Refused(Refusal::because(cause, message));
    match (head.status, release) {
        (StatusCode::TOO_MANY_REQUESTS, _) => Err(Failure::Busy),
        // A proxy answers so for a host that has gone.
        (status, None) if status.is_server_error() => Err(Failure::NoAnswer),
        (_, None) => Err(refused(
            Cause::NotAllowed,
            "That link does not work. It may be mistyped or revoked, or another party is being hosted. Ask the GM.".to_string(),
        )),
        (_, Some(theirs)) if theirs != RELEASE => Err(refused(
            Cause::Invalid,
            format!("The GM has packmule {theirs}, and this is {RELEASE}. Use the same, or open the link in a browser."),
        )),
        (StatusCode::OK, _) => Ok(body),
        _ => Err(serde_json::from_slice(&body.read_to_vec()?).map_or(Failure::NoAnswer, Failure::Refused)),
    }
}
