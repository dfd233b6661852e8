//! `invite`, whose links are kept on the GM's own machine.

use serde_json::json;

use crate::campaign::OpenParty;
use crate::command::{Mode, for_the_gm};
use crate::parse::Target;
use crate::refusal::Refusal;
use crate::service::Answer;
use crate::table::{Invitation, Invites, qr_code};

/// What to try while no player has got through. Both of these fail without any message.
pub const NOBODY_YET: &str = "If a link does not open, this machine's firewall may be blocking the port, or a guest \
    Wi-Fi may be keeping its devices apart.";

pub fn invites_of(party: &dyn OpenParty) -> Result<Invites, Refusal> {
    let folder = party.own_folder();
    Invites::for_party(folder.ok_or_else(|| for_the_gm("host the party, or invite anyone to it"))?)
}

pub fn invite(
    party: &dyn OpenParty,
    who: &Target,
    url: Option<&str>,
    mode: Mode,
) -> Result<Answer, Refusal> {
    let Invitation {
        names,
        link,
        others,
        is_hosted,
    } = invites_of(party)?.invite(who, url, mode.dry_run)?;
    let mut lines = vec![
        format!(
            "This link is for {names} alone. It opens in a phone's browser, or with `packmule --party LINK`."
        ),
        link.to_string(),
    ];
    let others: Vec<String> = others.iter().map(ToString::to_string).collect();
    if !others.is_empty() {
        lines.push(format!(
            "At this machine's other addresses: {}",
            others.join(" ")
        ));
    }
    if !is_hosted {
        lines.push(
            "It works while the party is open: run `packmule host`, or `:host` in the app."
                .to_string(),
        );
    }
    let json = json!({ "link": link.to_string(), "others": others, "hosted": is_hosted });
    Ok(Answer {
        qr_code: qr_code(&link),
        ..Answer::new(lines, json)
    })
}

pub fn revoke(party: &dyn OpenParty, who: &Target, mode: Mode) -> Result<Answer, Refusal> {
    let names = invites_of(party)?.revoke(who, mode.dry_run)?;
    let done = if mode.dry_run {
        "Would revoke"
    } else {
        "Revoked"
    };
    Ok(Answer::new(
        vec![format!("{done} the link for {names}.")],
        json!({ "revoked": names }),
    ))
}
