//! An arrangement as ordinary commands, and as words.

use std::cmp::Reverse;

use super::Plan;
use super::puzzle::{Bin, Exception, Goal, Holdings, Puzzle, Reason, Task, placed};
use crate::command::{Command, Outcome, apply};
use crate::model::{Id, Num};
use crate::refusal::Refusal;
use crate::rules::{Fault, State};
use crate::text::{columns, listed};

/// Pieces of a stack, to a bin or to the sink.
struct Step {
    stack: usize,
    to: Option<usize>,
    count: u64,
}

/// An arrangement, with what follows from it.
struct Arrangement<'h> {
    holdings: &'h Holdings,
    sunk: Vec<u64>,
    /// For each bin, the carrier who ends up with it.
    holders: Vec<usize>,
}

impl Arrangement<'_> {
    fn held(&self, place: Option<usize>) -> &[u64] {
        match place {
            Some(bin) => &self.holdings[bin],
            None => &self.sunk,
        }
    }
}

/// What travels inside a container.
#[derive(Default)]
struct Cargo {
    pieces: u64,
    worth: Num,
}

impl Puzzle<'_> {
    /// Contents before their container, which takes along whatever is still in it.
    fn steps(&self, arrangement: &Arrangement<'_>) -> Vec<Step> {
        let mut steps = Vec::new();
        for stack in 0..self.stacks.len() {
            for to in (0..self.bins.len()).map(Some).chain([None]) {
                let held = arrangement.held(to);
                if self.takes_a_move(to, held, stack) {
                    steps.push(Step {
                        stack,
                        to,
                        count: held[stack],
                    });
                }
            }
        }
        steps.sort_by_key(|step| {
            let stack = &self.stacks[step.stack];
            Reverse(self.loads[stack.carrier].outwards(stack.row).count())
        });
        steps
    }

    fn place(&self, step: &Step) -> Bin {
        match step.to {
            Some(bin) => self.bins[bin],
            None => Bin {
                carrier: self.stacks[step.stack].carrier,
                container: None,
            },
        }
    }

    /// The carrier or container that a step goes to.
    fn destination(&self, step: &Step) -> Id {
        let Bin { carrier, container } = self.place(step);
        let load = &self.loads[carrier];
        container.map_or(load.carrier.id, |container| load.rows[container].item.id)
    }

    fn commands(&self, steps: &[Step], put_away: bool) -> Vec<Command> {
        let mut commands = Vec::new();
        for step in steps {
            let path = self.row(step.stack).item.id.into();
            let count = step.count.into();
            if self.task == Task::Lighten && step.to.is_none() {
                commands.push(Command::Drop {
                    path: Some(path),
                    count,
                    packs: false,
                });
            } else {
                let to = self.destination(step).into();
                commands.push(Command::Move {
                    path,
                    to,
                    count,
                    loose: !put_away,
                    packed: put_away,
                });
            }
        }
        commands
    }

    /// The steps as commands, and what those make of the party.
    fn try_out(&self, steps: &[Step], goal: Goal) -> Result<(Vec<Command>, Outcome), Refusal> {
        if self.task == Task::Stow {
            // The same moves in one pass, since each by itself would look through every row.
            let packings = steps.iter().map(|step| {
                (
                    self.row(step.stack).item.id,
                    step.count,
                    self.destination(step),
                )
            });
            let who = self.loads[self.units[0].carrier].carrier.id.into();
            let outcome = apply(
                self.state,
                &[Command::Pack {
                    who,
                    packings: packings.collect(),
                }],
                false,
            )?;
            return Ok((self.commands(steps, false), outcome));
        }
        // The search leaves things in hand. They are put away too, unless that costs speed.
        let commands = self.commands(steps, true);
        if let Ok(outcome) = apply(self.state, &commands, false)
            && self
                .units
                .iter()
                .all(|unit| goal.is_met(outcome.state.sheets[unit.carrier].pace()))
        {
            return Ok((commands, outcome));
        }
        let commands = self.commands(steps, false);
        let outcome = apply(self.state, &commands, false)?;
        Ok((commands, outcome))
    }

    /// What was in a container and is in it still, once the container is in `place`.
    fn cargo(
        &self,
        arrangement: &Arrangement<'_>,
        container: usize,
        place: Option<usize>,
    ) -> Result<Cargo, Fault> {
        let inside = place.map(|bin| self.stacks[container].inside.unwrap_or(bin));
        let mut cargo = Cargo::default();
        for stack in self.contents(container) {
            let count = arrangement.held(inside)[stack];
            if count > 0 && self.stacks[stack].parent == Some(container) {
                let deeper = self.cargo(arrangement, stack, inside)?;
                cargo.pieces += count + deeper.pieces;
                cargo.worth = cargo
                    .worth
                    .plus(self.stacks[stack].worth.times(count.into())?)?
                    .plus(deeper.worth)?;
            }
        }
        Ok(cargo)
    }

    fn words(&self, arrangement: &Arrangement<'_>, step: &Step) -> Result<Vec<String>, Fault> {
        let stack = &self.stacks[step.stack];
        let cargo = self.cargo(arrangement, step.stack, step.to)?;
        let pieces_inside: u64 = self
            .contents(step.stack)
            .map(|inner| self.stacks[inner].count)
            .sum();
        let mut what = self.row(step.stack).item.pieces(step.count);
        if cargo.pieces > 0 {
            what += if cargo.pieces == pieces_inside {
                ", with what is in it"
            } else {
                ", with what is left in it"
            };
        } else if pieces_inside > 0 {
            what += ", emptied";
        }

        let worth = stack.worth.times(step.count.into())?.plus(cargo.worth)?;
        let is_unvalued = self.loads[stack.carrier].worth(stack.row)?.is_none();
        let worth = if is_unvalued && worth.is_zero() {
            String::new()
        } else {
            self.state.rules.set.coinage.show(worth)
        };

        let Bin { carrier, container } = self.place(step);
        let into = container.map(|container| &self.loads[carrier].rows[container].item.name);
        let holder = self
            .state
            .name(step.to.map_or(carrier, |bin| arrangement.holders[bin]));
        let whither = match into {
            Some(into) => format!("{holder}'s {into}"),
            None => holder.to_string(),
        };
        Ok(match (self.task, step.to, into) {
            (Task::Lighten, None, _) => vec!["drop".to_string(), what, worth],
            (Task::Lighten, Some(_), None) => vec!["take out".to_string(), what],
            (Task::Lighten, Some(_), Some(into)) => {
                vec!["put".to_string(), format!("{what} → {into}")]
            }
            (Task::Stow, _, into) => vec![what, format!("→ {}", into.map_or("", String::as_str))],
            (Task::Balance, ..) => vec![
                what,
                format!("{} → {whither}", self.state.name(stack.carrier)),
            ],
            (Task::Haul | Task::Caravan, None, _) => vec![whither, format!("keeps {what}")],
            (Task::Haul | Task::Caravan, Some(_), _) => vec![whither, what, worth],
        })
    }

    /// The exceptions that an arrangement does nothing with. Nobody needs telling that they still
    /// have what they keep, so `keep` is one only where it holds back the very thing asked for.
    pub fn left_alone(&self, holdings: &Holdings) -> Vec<&Exception> {
        let mut left = Vec::new();
        for exception in &self.exceptions {
            if exception.reason == Reason::Keep
                && matches!(self.task, Task::Lighten | Task::Balance)
            {
                continue;
            }
            let is_moved = match self.stack_at[exception.carrier][exception.row] {
                None => false,
                Some(stack) if self.task.takes_from_a_stash() => placed(holdings, stack) > 0,
                Some(stack) => (0..self.bins.len())
                    .any(|bin| self.takes_a_move(Some(bin), &holdings[bin], stack)),
            };
            if !is_moved {
                left.push(exception);
            }
        }
        left
    }

    /// Names what is left alone, and why.
    pub fn notes(&self, holdings: &Holdings) -> Vec<String> {
        const WORDS: [(Reason, &str); 3] = [
            (Reason::Keep, "tagged keep"),
            (Reason::Unweighed, "unweighed"),
            (Reason::Unvalued, "not valued"),
        ];
        let left = self.left_alone(holdings);
        let mut notes = Vec::new();
        for (reason, words) in WORDS {
            let mut items = Vec::new();
            for exception in left.iter().filter(|exception| exception.reason == reason) {
                items.push(self.loads[exception.carrier].rows[exception.row].item);
            }
            if !items.is_empty() {
                notes.push(format!("Left alone, {words}: {}.", listed(items, "and")));
            }
        }
        notes
    }

    pub fn nothing_helps(&self, why: String, is_best: bool) -> Plan {
        Plan {
            headline: why,
            details: self.notes(&self.empty()),
            is_best,
            ..Plan::default()
        }
    }

    /// The plan, tried out through the same path that will apply it. `None` if nothing moves.
    pub fn plan(
        &self,
        holdings: &Holdings,
        goal: Goal,
        is_best: bool,
        headline: impl FnOnce(&State, usize) -> String,
    ) -> Result<Option<Plan>, Refusal> {
        let arrangement = Arrangement {
            holdings,
            sunk: self.sunk(holdings),
            holders: self.holders(holdings),
        };
        let mut steps = self.steps(&arrangement);
        if steps.is_empty() {
            return Ok(None);
        }
        let (commands, mut outcome) = self.try_out(&steps, goal)?;
        let proof = if is_best { "best" } else { "best found" };
        let headline = format!("{} ({proof}).", headline(&outcome.state, steps.len()));

        steps.sort_by_key(|step| {
            (
                step.to.is_none(),
                step.to.map(|bin| (arrangement.holders[bin], bin)),
                step.stack,
            )
        });
        let mut rows = Vec::new();
        for step in &steps {
            rows.push(self.words(&arrangement, step)?);
        }
        let mut details = vec![String::new()];
        for line in columns(&rows, "<<>") {
            details.push(format!("  {line}"));
        }
        let notes = self.notes(holdings);
        if !notes.is_empty() {
            details.push(String::new());
            details.extend(notes);
        }
        outcome.said.insert(0, headline.clone());
        outcome.focus = None;
        Ok(Some(Plan {
            headline,
            details,
            commands,
            outcome: Some(outcome),
            is_best,
            figures: Vec::new(),
        }))
    }
}
