//! Responses, each with the headers that keep other sites out.

use http_body_util::channel::Channel;
use http_body_util::{Either, Full};
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use serde::Serialize;

use crate::refusal::{Cause, Refusal};

/// It is whole, or it is a stream.
pub type Body = Either<Full<Bytes>, Channel<Bytes>>;
pub type Response = hyper::Response<Body>;

const GUARDS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub fn with_body(status: StatusCode, content_type: &'static str, body: Body) -> Response {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    let headers = response.headers_mut();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    for (name, value) in GUARDS {
        headers.insert(name, HeaderValue::from_static(value));
    }
    response
}

pub fn whole(status: StatusCode, content_type: &'static str, bytes: impl Into<Bytes>) -> Response {
    with_body(status, content_type, Either::Left(Full::new(bytes.into())))
}

pub fn json(status: StatusCode, value: &impl Serialize) -> Response {
    whole(
        status,
        "application/json",
        serde_json::to_vec(value).unwrap_or_default(),
    )
}

/// A value, or with status 409 the refusal.
pub fn result(result: Result<impl Serialize, Refusal>) -> Response {
    match result {
        Ok(value) => json(StatusCode::OK, &value),
        Err(refusal) => json(StatusCode::CONFLICT, &refusal),
    }
}

pub fn refusal(status: StatusCode, cause: Cause, message: impl Into<String>) -> Response {
    json(status, &Refusal::because(cause, message))
}

/// This is the one answer to any request without a good link. It tells nothing of what is here.
pub fn not_found() -> Response {
    whole(
        StatusCode::NOT_FOUND,
        "text/plain; charset=utf-8",
        "Not found. Ask for a new link.\n",
    )
}
