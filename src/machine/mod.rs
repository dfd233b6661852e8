//! The requests that touch the user's own machine: their files, their standard input and their
//! editor. Both front ends come through here, and the party is given only the bytes.

mod editor;
mod files;
mod inviting;
mod notes;

use serde_json::json;

pub use files::read_import;
pub use inviting::{NOBODY_YET, invites_of};
pub use notes::edit_note;

use crate::campaign::OpenParty;
use crate::command::Mode;
use crate::exchange::Addressing;
use crate::parse::Target;
use crate::refusal::Refusal;
use crate::service::{self, Answer, Request};

/// As [`service::answer`], for a request from whoever is at this machine.
pub fn answer(party: &mut dyn OpenParty, request: &Request, mode: Mode) -> Result<Answer, Refusal> {
    match request {
        Request::Import {
            file,
            to,
            update,
            unsure,
        } => {
            let addressing = Addressing {
                to: to.as_ref(),
                usual: None,
                updates: *update,
            };
            service::import(party, &read_import(file)?, addressing, *unsure, mode)
        }
        Request::Export {
            who,
            format,
            output,
        } => {
            let format = files::export_format(*format, output.as_deref())?;
            let export = service::export(party, who.as_ref(), format, mode)?;
            let (Some(path), Some(text)) = (output, &export.verbatim) else {
                return Ok(export);
            };
            let said = files::write_export(path, text, mode)?;
            Ok(Answer {
                warning: export.warning,
                ..Answer::new(vec![said], json!({ "file": path.to_string_lossy() }))
            })
        }
        Request::Note { words, edit: true } => {
            let outcome = edit_note(party, &Target::Path(words.join(" ")), mode)?;
            Ok(Answer::from_outcome(outcome, mode))
        }
        Request::Invite {
            who, revoke: true, ..
        } => inviting::revoke(party, who, mode),
        Request::Invite { who, url, .. } => inviting::invite(party, who, url.as_deref(), mode),
        request => service::answer(party, request, mode),
    }
}
