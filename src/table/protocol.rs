//! What passes between a host and a player. All of it is JSON over HTTP, under the player's link.
//!
//! | Request | Answer |
//! |---|---|
//! | `GET state` | an [`Update`] with the whole of the players' view |
//! | `GET events` | server-sent events: such an update, and then one with only what has changed |
//! | `GET log` | the log, as the players may read it |
//! | `POST change`, with a [`ChangeRequest`] | a [`Done`], or with status 409 a refusal |

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::campaign::{Change, LogLine};
use crate::command::{Effect, Mode, Outcome, Rolled};
use crate::model::{Carrier, CatalogueFile, Dice, Id, Player, Settings};
use crate::report;
use crate::state::State;

/// Each end works figures out by its own built-in rules, so both must be of one release.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
pub const RELEASE_HEADER: &str = "packmule-release";

/// A stream that has been quiet for this long says that it is still there.
pub const HEARTBEAT: Duration = Duration::from_secs(5);

/// The players' view, less the parts that the same stream has sent already. The host has the parts
/// as JSON, made once for all players, which is why their types are parameters.
#[derive(Serialize, Deserialize)]
pub struct Update<C = Arc<Carrier>, S = Settings, R = OwnRules> {
    pub revision: u64,
    pub player: Player,
    /// Every carrier, in the party's order.
    pub order: Vec<Id>,
    pub carriers: Vec<C>,
    pub settings: Option<S>,
    pub rules: Option<R>,
    /// The files of the party that cannot be read. What is wrong in them is the GM's to see.
    pub unread: Vec<String>,
    /// A mistake in a file stops the whole party.
    pub is_broken: bool,
    /// The last few changes.
    pub recent: Vec<LogLine>,
}

/// What a party adds to its game's built-in rules.
#[derive(Serialize, Deserialize)]
pub struct OwnRules {
    pub house_rules: Option<Arc<str>>,
    pub catalogue: Arc<CatalogueFile>,
}

#[derive(Serialize, Deserialize)]
pub struct ChangeRequest {
    /// A request is applied once, however often it is sent under the same id.
    pub id: String,
    pub change: Change,
    #[serde(default)]
    pub mode: Mode,
}

/// A change that was made.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Done {
    /// The party has it from this revision on.
    pub revision: u64,
    pub said: Vec<String>,
    pub effects: Vec<String>,
    /// Who has used something that heals, and its dice.
    pub healing: Option<(Id, Dice)>,
    pub still_hurt: Vec<Id>,
    pub rolled: Option<Rolled>,
    pub focus: Option<Id>,
    pub typos: Vec<(Id, String)>,
}

impl Done {
    pub fn new(outcome: Outcome, revision: u64) -> Self {
        let mut done = Self {
            revision,
            said: outcome.said,
            focus: outcome.focus,
            typos: outcome.typos,
            rolled: outcome.rolled,
            ..Self::default()
        };
        for effect in outcome.effects {
            match effect {
                Effect::OffersHealing { who, dice } => done.healing = Some((who, dice)),
                Effect::OffersSelfHealing(who) => done.still_hurt = who,
                // The change is safe, and the host's disk is the GM's concern.
                Effect::SaveDelayed(_) => {}
                effect => done.effects.push(report::effect(&effect, &outcome.state)),
            }
        }
        done
    }

    /// `state` is the player's view once it has the change.
    pub fn into_outcome(self, state: State) -> Outcome {
        let healing = self
            .healing
            .map(|(who, dice)| Effect::OffersHealing { who, dice });
        let still_hurt = Some(self.still_hurt).filter(|who| !who.is_empty());
        Outcome {
            rolled: self.rolled,
            state,
            said: self.said,
            detail: Vec::new(),
            public: None,
            is_about_hidden: false,
            effects: self
                .effects
                .into_iter()
                .map(Effect::Worded)
                .chain(healing)
                .chain(still_hurt.map(Effect::OffersSelfHealing))
                .collect(),
            focus: self.focus,
            typos: self.typos,
            idle_seconds: None,
        }
    }
}
