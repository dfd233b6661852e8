//! The players' view at one revision, ready to send.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::campaign::{Campaign, LogLine, Session};
use crate::model::{Carrier, CatalogueFile, Id, Player, Settings};
use crate::state::State;
use crate::table::invites::Invite;
use crate::table::protocol::{OwnRules, Update};

/// A part is the very same `Arc` as in the revision before unless its JSON differs, so a stream can
/// tell at a glance what it has sent already.
type Part = Arc<RawValue>;

pub struct Published {
    pub revision: u64,
    pub state: State,
    pub is_broken: bool,
    pub invites: Vec<Invite>,
    pub recent: Vec<LogLine>,
    identities: BTreeMap<String, Id>,
    carriers: Vec<Part>,
    settings: Part,
    rules: Part,
}

impl Published {
    pub fn new(
        campaign: &Campaign,
        invites: Vec<Invite>,
        recent: Vec<LogLine>,
        earlier: Option<&Self>,
    ) -> serde_json::Result<Self> {
        // A session starts in the players' view.
        let view = campaign.view(&Session::default());
        let party = &view.state.party;
        let mut carriers = Vec::new();
        for carrier in &party.carriers {
            let was = earlier.and_then(|earlier| earlier.carrier(carrier.id));
            carriers.push(match was {
                Some((same, json)) if Arc::ptr_eq(same, carrier) => json.clone(),
                // The comment that opens a file is the GM's own.
                _ => part(
                    &Carrier {
                        heading: String::new(),
                        ..Carrier::clone(carrier)
                    },
                    was.map(|(_, json)| json),
                )?,
            });
        }
        let settings = Settings {
            heading: String::new(),
            retired: Vec::new(),
            ..party.settings.clone()
        };
        let rules = OwnRules {
            house_rules: party.house_rules.clone(),
            catalogue: Arc::new(CatalogueFile {
                heading: String::new(),
                ..CatalogueFile::clone(&party.gear)
            }),
        };
        Ok(Self {
            revision: view.revision,
            is_broken: !view.broken.is_empty(),
            invites,
            recent,
            identities: campaign.identities(),
            carriers,
            settings: part(&settings, earlier.map(|earlier| &earlier.settings))?,
            rules: part(&rules, earlier.map(|earlier| &earlier.rules))?,
            state: view.state,
        })
    }

    fn carrier(&self, id: Id) -> Option<(&Arc<Carrier>, &Part)> {
        let index = self.state.party.position(id)?;
        Some((&self.state.party.carriers[index], &self.carriers[index]))
    }

    pub fn player(&self, invite: &Invite) -> Player {
        invite.player(&self.state.party, &self.identities)
    }

    /// The update for a player who has been `sent` an earlier revision, or nothing yet.
    pub fn update(&self, invite: &Invite, sent: Option<&Self>) -> Update<Part, Part, Part> {
        let party = &self.state.party;
        let if_new = |now: &Part, was: Option<&Part>| {
            was.is_none_or(|was| !Arc::ptr_eq(was, now))
                .then(|| now.clone())
        };
        let carriers = party
            .carriers
            .iter()
            .zip(&self.carriers)
            .filter_map(|(carrier, json)| {
                if_new(
                    json,
                    sent.and_then(|sent| sent.carrier(carrier.id))
                        .map(|(_, json)| json),
                )
            });
        Update {
            revision: self.revision,
            player: self.player(invite),
            order: party.carriers.iter().map(|carrier| carrier.id).collect(),
            carriers: carriers.collect(),
            settings: if_new(&self.settings, sent.map(|sent| &sent.settings)),
            rules: if_new(&self.rules, sent.map(|sent| &sent.rules)),
            unread: party
                .unread
                .iter()
                .map(|one| one.problem.file.clone())
                .collect(),
            is_broken: self.is_broken,
            recent: self.recent.clone(),
        }
    }
}

fn part(value: &impl Serialize, earlier: Option<&Part>) -> serde_json::Result<Part> {
    let json = to_raw_value(value)?;
    Ok(match earlier {
        Some(earlier) if earlier.get() == json.get() => earlier.clone(),
        _ => json.into(),
    })
}
