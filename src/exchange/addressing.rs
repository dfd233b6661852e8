//! What every reader makes of a file, and whom it goes to.

use crate::command::{Delivery, Recipient};
use crate::model::Carrier;
use crate::refusal::{Refusal, Remedy};
use crate::rules::State;
use crate::words::Target;

/// A file that has been read.
pub struct Imported {
    /// One for each carrier.
    pub deliveries: Vec<Delivery>,
    /// What the user should know of how it was read.
    pub notes: Vec<String>,
}

impl Imported {
    pub fn one(delivery: Delivery) -> Self {
        Self {
            deliveries: vec![delivery],
            notes: Vec::new(),
        }
    }
}

/// What is known of the recipient, apart from what the file says.
#[derive(Clone, Copy)]
pub struct Addressing<'a> {
    /// Where the user sent the gear. It wins over a file that names one carrier.
    pub to: Option<&'a Target>,
    /// Who gets gear that is sent nowhere and names nobody.
    pub usual: Option<&'a Target>,
}

impl Addressing<'_> {
    /// A new carrier, unless its gear is wanted on one that is here.
    pub fn whole_carrier(self, mut carrier: Carrier) -> Delivery {
        let items = std::mem::take(&mut carrier.items);
        let mut delivery = Delivery::to(match self.to {
            Some(target) => Recipient::Here(target.clone()),
            None => Recipient::New(Box::new(carrier)),
        });
        delivery.placed = items.into_iter().map(|item| (None, item)).collect();
        delivery
    }

    /// Who gets gear that names nobody.
    pub fn sole_recipient(self, state: &State) -> Result<Recipient, Refusal> {
        if let Some(target) = self.to.or(self.usual) {
            return Ok(Recipient::Here(target.clone()));
        }
        // A file that could not be read may hold a second carrier.
        if let [only] = &state.party.carriers[..]
            && state.party.unread.is_empty()
        {
            return Ok(Recipient::Here(only.id.into()));
        }
        let refusal = Refusal::new("It does not say who carries all of this.");
        Err(refusal.with_remedy(Remedy::NameRecipient))
    }
}
