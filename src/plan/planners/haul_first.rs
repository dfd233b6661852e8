//! What a haul takes before it looks at values: people's own things, and then unvalued magic.

use crate::command::{Command, Count, apply};
use crate::model::{Id, Item};
use crate::refusal::Refusal;
use crate::rules::{Pace, Vitality, names, owner_of};
use crate::state::State;
use crate::text::listed;

/// Each piece of magic is tried on each walker, so a vast hoard of it is not searched to the end.
const MOST_MAGIC_TRIED: usize = 100;

/// Moves that have been tried out, and the party as they leave it.
pub struct FirstMoves {
    pub state: State,
    pub commands: Vec<Command>,
    /// A short phrase for each sort of move, for the headline.
    pub done: Vec<&'static str>,
    pub notes: Vec<String>,
    stash: usize,
}

impl FirstMoves {
    pub fn new(state: &State, stash: usize) -> Self {
        Self {
            state: state.clone(),
            commands: Vec::new(),
            done: Vec::new(),
            notes: Vec::new(),
            stash,
        }
    }

    /// Keeps the move if it breaks no limit, and leaves the party as `is_fine` wants it.
    fn try_move(
        &mut self,
        item: Id,
        to: usize,
        is_loot: bool,
        is_fine: impl Fn(&State) -> bool,
    ) -> bool {
        let command = Command::Move {
            path: item.into(),
            to: self.state.party.carriers[to].id.into(),
            count: Count::default(),
            loose: false,
            packed: is_loot,
            loot: is_loot,
        };
        match apply(&self.state, std::slice::from_ref(&command), false) {
            Ok(outcome) if is_fine(&outcome.state) => {
                self.state = outcome.state;
                self.commands.push(command);
                true
            }
            _ => false,
        }
    }

    /// Owners take back what they left even if it slows them, as it did before.
    pub fn give_back(&mut self) {
        let stash = self.state.party.carriers[self.stash].clone();
        let present: Vec<usize> = self.state.present().collect();
        let mut left = Vec::new();
        outermost_left(&stash.items, &mut left);
        let mut owners: Vec<&str> = left.iter().filter_map(|item| owner_of(item)).collect();
        owners.sort_unstable();
        owners.dedup();
        for name in owners {
            let owner = self
                .state
                .party
                .named(name)
                .filter(|owner| present.contains(owner));
            let owner = owner.filter(|&owner| self.state.sheets[owner].vitality == Vitality::Up);
            let (mut taken, mut staying) = (Vec::new(), Vec::new());
            for item in left.iter().filter(|item| owner_of(item) == Some(name)) {
                if owner.is_some_and(|owner| self.try_move(item.id, owner, false, |_| true)) {
                    taken.push(item);
                } else {
                    staying.push(item);
                }
            }
            if !taken.is_empty() {
                self.notes
                    .push(format!("Back to {name}: {}.", listed(taken, "and")));
            }
            if !staying.is_empty() {
                let why = if owner.is_some() {
                    "has no room"
                } else {
                    "cannot take it"
                };
                let things = listed(staying, "and");
                self.notes.push(format!(
                    "Left alone, since {name} {why}: {things}. `move` takes it."
                ));
            }
        }
        if !self.commands.is_empty() {
            self.done.push("what was left goes back to its owners");
        }
    }

    /// Nobody knows what such a thing is worth, and nobody would leave it for coins.
    pub fn take_unvalued_magic(&mut self, walkers: &[usize], pace: Pace) -> Result<(), Refusal> {
        let load = self.state.load(self.stash);
        let mut magic = Vec::new();
        for (index, row) in load.rows.iter().enumerate() {
            if row.is_carried()
                && load.is(index, names::MAGIC)?
                && load.worth(index)?.is_none()
                // The search decides about containers, which are room for the rest.
                && !load.is_container(index)?
                && !(load.is_reserved(index) || load.is_kept(index)? || load.is_unweighed(index)?)
            {
                magic.push((row.item.id, row.item.to_string()));
            }
        }
        let keeps_pace = |after: &State| {
            walkers
                .iter()
                .all(|&one| after.sheets[one].pace() >= Some(pace))
        };
        let mut taken = Vec::new();
        for (id, what) in magic.into_iter().take(MOST_MAGIC_TRIED) {
            let mut takers = walkers.iter().copied();
            if let Some(taker) = takers.find(|&one| self.try_move(id, one, true, keeps_pace)) {
                taken.push(format!("{what} ({})", self.state.name(taker)));
            }
        }
        if !taken.is_empty() {
            self.done.push("unvalued magic is taken first");
            self.notes.push(format!(
                "Taken first, as unvalued magic: {}.",
                listed(taken, "and")
            ));
        }
        Ok(())
    }
}

/// What is inside something that was left goes along with that.
fn outermost_left<'a>(items: &'a [Item], found: &mut Vec<&'a Item>) {
    for item in items.iter().filter(|item| !item.has_tag(names::BANKED)) {
        if owner_of(item).is_some() {
            found.push(item);
        } else {
            outermost_left(&item.contents, found);
        }
    }
}
