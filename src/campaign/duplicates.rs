//! Which file is the carrier, where several could be.
//!
//! Files are rivals if they have one identity or one name. Of rivals, one is live and the rest are
//! copies, which are never counted and never written to. A file that does not parse takes part
//! like any other, so a copy does not stand in for an original with a typo.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

use indexmap::IndexMap;

use crate::format::{Digest, Stamp, file_stem};
use crate::store::History;
use crate::text::{name_key, same_name};

/// A file that holds a carrier, or was meant to.
pub struct Claim<'a> {
    pub file: &'a str,
    pub name: Option<&'a str>,
    pub stamp: Option<&'a Stamp>,
    pub is_readable: bool,
}

/// Why a file is not the live one.
#[derive(Clone, Debug, PartialEq)]
pub enum Demotion {
    CopyOf(String),
    /// Its original has been removed from the party.
    CopyOfRemoved,
    /// Nothing tells whether this or the other is the copy, so neither counts.
    TiedWith(String),
}

impl Claim<'_> {
    /// The stamp, unless this is a copy that has been given a new name, and so is someone new.
    fn own_stamp(&self) -> Option<&Stamp> {
        let stamp = self.stamp?;
        let is_where_saved = same_name(&stamp.file, self.file);
        (is_where_saved || self.name.is_none() || self.has_saved_name()).then_some(stamp)
    }

    fn has_saved_name(&self) -> bool {
        match (self.stamp, self.name) {
            (Some(stamp), Some(name)) => stamp.name == Digest::from_text(name),
            _ => false,
        }
    }

    /// Without a stamp it is the name's digest, which the first save then keeps. So a copy from
    /// before that save is known for one even after a rename.
    pub fn identity(&self) -> Option<Digest> {
        match self.own_stamp() {
            Some(stamp) => Some(stamp.identity),
            None => self.name.map(Digest::from_text),
        }
    }

    /// Where its original would be.
    fn home(&self) -> Option<String> {
        if let Some(stamp) = self.own_stamp() {
            return Some(name_key(&stamp.file));
        }
        let stem = file_stem(self.name?);
        // `ada-2.ron` is how packmule names a second carrier whose name is nearly the first's.
        let number = self
            .file
            .strip_prefix(&format!("{stem}-"))
            .and_then(|rest| rest.strip_suffix(".ron"));
        if number.is_some_and(|number| number.parse::<u32>().is_ok()) {
            Some(name_key(self.file))
        } else {
            Some(format!("{stem}.ron"))
        }
    }

    fn is_at_home(&self) -> bool {
        self.home() == Some(name_key(self.file))
    }
}

/// The files that are not live. `retired` are the identities of removed carriers.
pub fn demote(
    claims: &[Claim<'_>],
    retired: &[String],
    history: Option<&History>,
) -> BTreeMap<String, Demotion> {
    let mut contest = Contest {
        stamped_homes: HashSet::new(),
        history,
        demoted: BTreeMap::new(),
    };
    for stamp in claims.iter().filter_map(Claim::own_stamp) {
        contest
            .stamped_homes
            .insert((name_key(&stamp.file), stamp.identity));
    }
    let expected = expected_identities(claims);
    let mut entrants = Vec::new();
    for claim in claims {
        // The typo may be in the very name or stamp, so the word of a copy counts for more.
        let vouched = if claim.is_readable {
            None
        } else {
            expected.get(&name_key(claim.file)).copied()
        };
        let identity = vouched.or(claim.identity());
        let is_retired = identity.is_some_and(|identity| retired.contains(&identity.to_string()));
        if is_retired && !claim.is_at_home() {
            contest
                .demoted
                .insert(claim.file.to_string(), Demotion::CopyOfRemoved);
        } else {
            entrants.push(Entrant {
                claim,
                identity,
                is_vouched_for: vouched.is_some(),
            });
        }
    }
    contest.settle_by(&entrants, |entrant| entrant.identity);
    contest.settle_by(&entrants, |entrant| entrant.claim.name);
    contest.demoted
}

/// Who the readable files expect to be in each file that one of them has as its home.
fn expected_identities(claims: &[Claim<'_>]) -> HashMap<String, Digest> {
    let mut expected = HashMap::new();
    for claim in claims {
        if claim.is_readable
            && let Some(home) = claim.home()
            && let Some(identity) = claim.identity()
        {
            expected.insert(home, identity);
        }
    }
    expected
}

struct Entrant<'a> {
    claim: &'a Claim<'a>,
    identity: Option<Digest>,
    /// It does not parse, and a file that does says whose it is.
    is_vouched_for: bool,
}

struct Contest<'a> {
    /// Each file that a stamp names, with the identity that was saved there.
    stamped_homes: HashSet<(String, Digest)>,
    history: Option<&'a History>,
    demoted: BTreeMap<String, Demotion>,
}

impl Contest<'_> {
    /// Of those not yet demoted, the ones with the same `key` are rivals.
    fn settle_by<'e, K: Hash + Eq>(
        &mut self,
        entrants: &[Entrant<'e>],
        key: impl Fn(&Entrant<'e>) -> Option<K>,
    ) {
        let mut groups: IndexMap<K, Vec<&Entrant<'e>>> = IndexMap::new();
        for entrant in entrants {
            if !self.demoted.contains_key(entrant.claim.file)
                && let Some(key) = key(entrant)
            {
                groups.entry(key).or_default().push(entrant);
            }
        }
        for rivals in groups.into_values().filter(|rivals| rivals.len() > 1) {
            self.settle(&rivals);
        }
    }

    fn settle(&mut self, rivals: &[&Entrant<'_>]) {
        let finalists = self.finalists(rivals);
        for file in files_of(rivals) {
            let Some(other) = finalists.iter().find(|other| **other != file) else {
                // It is the only finalist, and so the live one.
                continue;
            };
            let demotion = if finalists.contains(&file) {
                Demotion::TiedWith(other.to_string())
            } else {
                Demotion::CopyOf(other.to_string())
            };
            self.demoted.insert(file.to_string(), demotion);
        }
    }

    /// Each piece of evidence narrows the field, the strongest first.
    fn finalists<'e>(&self, rivals: &[&Entrant<'e>]) -> Vec<&'e str> {
        let mut field = rivals.to_vec();
        narrow(&mut field, |entrant| self.is_named_by_a_stamp(entrant));
        narrow(&mut field, |entrant| entrant.claim.has_saved_name());
        if field.len() > 1
            && let Some(history) = self.history
            && let Some(last_saved) = history.last_saved(&files_of(&field))
        {
            narrow(&mut field, |entrant| entrant.claim.file == last_saved);
        }
        narrow(&mut field, |entrant| {
            entrant.is_vouched_for || entrant.claim.is_at_home()
        });
        // File managers and sync tools name a copy by adding to the original's name.
        let files = files_of(&field);
        narrow(&mut field, |entrant| {
            let stem = entrant.claim.file.trim_end_matches(".ron");
            files.iter().all(|other| other.contains(stem))
        });
        files_of(&field)
    }

    fn is_named_by_a_stamp(&self, entrant: &Entrant<'_>) -> bool {
        let Some(identity) = entrant.identity else {
            return false;
        };
        self.stamped_homes
            .contains(&(name_key(entrant.claim.file), identity))
    }
}

fn files_of<'e>(entrants: &[&Entrant<'e>]) -> Vec<&'e str> {
    entrants.iter().map(|entrant| entrant.claim.file).collect()
}

/// Keeps those that pass, unless none does.
fn narrow(field: &mut Vec<&Entrant<'_>>, passes: impl Fn(&Entrant<'_>) -> bool) {
    if field.iter().any(|entrant| passes(entrant)) {
        field.retain(|entrant| passes(entrant));
    }
}
