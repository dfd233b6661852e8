//! The page's files, which are built into the binary.

use hyper::StatusCode;

use crate::table::host::responses::{self, Response};

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../../assets/phone/", $name)))),*]
    };
}

const PAGE: &str = include_str!("../../../../assets/phone/page.html");
const FILES: &[(&str, &str)] = built_in![
    "actions.js",
    "character.js",
    "dom.js",
    "frame.js",
    "gear.js",
    "host.js",
    "icons.svg",
    "logo.svg",
    "main.js",
    "menus.js",
    "party.js",
    "play.js",
    "state.js",
    "status.js",
    "style.css",
    "toast.js",
];

/// `path` is the link's. The page names its files relative to that, since a proxy may have put a
/// prefix before it that the host never sees.
pub fn page(path: &str) -> Response {
    let base = match path.rsplit('/').next().unwrap_or_default() {
        "" => "phone".to_string(),
        token => format!("{token}/phone"),
    };
    let page = PAGE.replace("{base}", &base);
    responses::whole(StatusCode::OK, "text/html; charset=utf-8", page)
}

pub fn file(route: &str) -> Option<Response> {
    let wanted = route.strip_prefix("phone/")?;
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let content_type = match name.rsplit('.').next()? {
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        _ => "image/svg+xml",
    };
    Some(responses::whole(StatusCode::OK, content_type, *text))
}
