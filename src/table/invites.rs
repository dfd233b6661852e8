//! Who has which link.
//!
//! A party's folder may be synced, shared or under git, so its links are not kept there. They are in
//! the GM's data folder, in files that only that user can read.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;
use xxhash_rust::xxh64::xxh64;

use super::address::{DEFAULT_LISTEN, Reach};
use super::link::{Link, random_token};
use crate::campaign::{self, Campaign, Session};
use crate::command::for_the_gm;
use crate::model::{Id, Party, Player};
use crate::parse::Target;
use crate::refusal::{Cause, Refusal};
use crate::rules::Group;
use crate::store::{self, Folder};
use crate::text::listed;

const INVITES_FILE: &str = "invites.json";
/// Where the party was last hosted.
const REACH_FILE: &str = "address.json";
const HOST_LOCK: &str = "host.lock";
const INVITES_LOCK: &str = "invites.lock";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invite {
    /// It goes into the history, and so is not the token.
    pub id: String,
    token: String,
    /// The identities of the player's characters, which last through a rename.
    characters: Vec<String>,
}

impl Invite {
    pub fn player(&self, party: &Party, identities: &BTreeMap<String, Id>) -> Player {
        let ids = self.characters.iter().filter_map(|one| identities.get(one));
        let characters: Vec<Id> = ids.copied().collect();
        let places = characters.iter().filter_map(|id| party.position(*id));
        let name = listed(places.map(|index| &party.carriers[index].name), "and");
        Player {
            name: if name.is_empty() {
                "A player".to_string()
            } else {
                name
            },
            id: self.id.clone(),
            characters,
        }
    }
}

/// A link that is ready to hand out.
pub struct Invitation {
    pub names: String,
    pub link: Link,
    /// The same link at the machine's other addresses.
    pub others: Vec<Link>,
    pub is_hosted: bool,
}

/// One party's links.
#[derive(Clone)]
pub struct Invites {
    party: Folder,
    home: PathBuf,
}

impl Invites {
    pub fn for_party(party: &Folder) -> Result<Self, Refusal> {
        if party.is_joined() {
            return Err(for_the_gm("host the party, or invite anyone to it"));
        }
        let path = party
            .path()
            .canonicalize()
            .unwrap_or_else(|_| party.path().into());
        let key = xxh64(path.as_os_str().as_encoded_bytes(), 0);
        let known = campaign::known_parties()?;
        Ok(Self {
            party: party.clone(),
            home: known
                .data_folder()
                .join("hosted")
                .join(format!("{key:016x}")),
        })
    }

    /// A file that is damaged lets nobody in.
    pub(super) fn all(&self) -> Vec<Invite> {
        let bytes = fs::read(self.home.join(INVITES_FILE)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// It reads the file each time, so a link works, or stops working, at once.
    pub(super) fn with_token(&self, token: &str) -> Option<Invite> {
        let mut all = self.all().into_iter();
        all.find(|invite| invite.token.as_bytes().ct_eq(token.as_bytes()).into())
    }

    /// The same characters always get the same link, until it is revoked. `url` is where players
    /// reach the host, if that is not one of this machine's own addresses.
    pub fn invite(
        &self,
        who: &Target,
        url: Option<&str>,
        dry_run: bool,
    ) -> Result<Invitation, Refusal> {
        if url.is_some_and(|url| !Link::is_meant(url)) {
            return Err(Refusal::new("`--url` must start with http:// or https://."));
        }
        let (names, characters) = self.characters(who)?;
        let _lock = self.lock_for_change()?;
        let mut all = self.all();
        let token = match all.iter().find(|invite| invite.characters == characters) {
            Some(invite) => invite.token.clone(),
            None if dry_run => {
                return Err(format!("{names} has no link yet, and a dry run makes none.").into());
            }
            None => {
                let (id, token) = (random_token()?, random_token()?);
                all.push(Invite {
                    id,
                    token: token.clone(),
                    characters,
                });
                self.save(INVITES_FILE, &all)?;
                token
            }
        };
        let is_hosted = self.lock_for_hosting().is_err();
        let reach = match url {
            Some(url) => Reach {
                url: url.trim().trim_end_matches('/').to_string(),
                others: Vec::new(),
            },
            None => self
                .last_reach()
                .unwrap_or_else(|| Reach::for_listener(DEFAULT_LISTEN)),
        };
        let link = |address| Link {
            address,
            token: token.clone(),
        };
        Ok(Invitation {
            names,
            link: link(reach.url),
            others: reach.others.into_iter().map(link).collect(),
            is_hosted,
        })
    }

    /// Ends every link that has one of those characters. Returns their names.
    pub fn revoke(&self, who: &Target, dry_run: bool) -> Result<String, Refusal> {
        let (names, characters) = self.characters(who)?;
        let _lock = self.lock_for_change()?;
        let mut all = self.all();
        let is_theirs =
            |invite: &mut Invite| invite.characters.iter().any(|one| characters.contains(one));
        if all.extract_if(.., is_theirs).count() == 0 {
            return Err(Refusal::because(
                Cause::NotFound,
                format!("There is no link for {names}."),
            ));
        }
        if !dry_run {
            self.save(INVITES_FILE, &all)?;
        }
        Ok(names)
    }

    /// Their names as a phrase, and their identities in a fixed order.
    fn characters(&self, who: &Target) -> Result<(String, Vec<String>), Refusal> {
        let campaign = Campaign::open(self.party.clone())?;
        let view = campaign.view(&Session::default());
        let state = view.sound_state()?;
        let places = match who.several(&state.party, &state.rules)? {
            Some(several) => several,
            None => vec![who.find_carrier(&state.party, &state.rules)?],
        };
        if let Some(&other) = places.iter().find(|&&one| state.group(one) != Group::Party) {
            return Err(format!(
                "{} is not of the party, so nobody can play it.",
                state.name(other)
            )
            .into());
        }
        let is_named = |id: &Id| {
            places
                .iter()
                .any(|&one| state.party.carriers[one].id == *id)
        };
        let identities = campaign.identities().into_iter();
        let characters = identities
            .filter(|(_, id)| is_named(id))
            .map(|(identity, _)| identity);
        Ok((
            listed(places.iter().map(|&one| state.name(one)), "and"),
            characters.collect(),
        ))
    }

    fn last_reach(&self) -> Option<Reach> {
        serde_json::from_slice(&fs::read(self.home.join(REACH_FILE)).ok()?).ok()
    }

    pub(super) fn note_reach(&self, reach: &Reach) -> Result<(), Refusal> {
        self.save(REACH_FILE, reach)
    }

    /// A party has one host at a time, for as long as this file is kept open.
    pub(super) fn lock_for_hosting(&self) -> Result<File, Refusal> {
        let file = self
            .open_lock(HOST_LOCK)
            .map_err(|error| self.not_saved(&error))?;
        match file.try_lock().map_err(io::Error::from) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                let url = self.last_reach().map(|reach| reach.url).unwrap_or_default();
                Err(format!("This party is open already, at {url}.").into())
            }
            // Where a file system has no locks, the port keeps a second host out.
            _ => Ok(file),
        }
    }

    fn lock_for_change(&self) -> Result<File, Refusal> {
        let locked = self
            .open_lock(INVITES_LOCK)
            .and_then(|file| file.lock().map(|()| file));
        locked.map_err(|error| self.not_saved(&error))
    }

    fn open_lock(&self, name: &str) -> io::Result<File> {
        fs::create_dir_all(&self.home)?;
        File::options()
            .create(true)
            .truncate(false)
            .write(true)
            .open(self.home.join(name))
    }

    fn save(&self, name: &str, value: &impl Serialize) -> Result<(), Refusal> {
        let bytes = serde_json::to_vec_pretty(value).map_err(io::Error::from);
        let saved = bytes.and_then(|bytes| store::write_private(&self.home.join(name), &bytes));
        saved.map_err(|error| self.not_saved(&error))
    }

    fn not_saved(&self, error: &io::Error) -> Refusal {
        let message = format!(
            "The links cannot be kept in {}: {error}.",
            self.home.display()
        );
        Refusal::because(Cause::NotSaved, message)
    }
}
