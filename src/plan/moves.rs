//! An arrangement as ordinary commands, and as words.

use super::Plan;
use super::puzzle::{Bin, Goal, Holdings, Puzzle, Task};
use crate::command::{Command, Refusal, apply};
use crate::rules::State;
use crate::text::{columns, listed};

/// Pieces of a stack, to a bin or to the sink.
struct Step {
    stack: usize,
    to: Option<usize>,
    count: u64,
}

impl Puzzle<'_> {
    /// Contents before their container, which takes along whatever is still in it.
    fn steps(&self, holdings: &Holdings) -> Vec<Step> {
        let sunk = self.sunk(holdings);
        let places = || holdings.iter().enumerate().map(|(bin, held)| (Some(bin), held)).chain([(None, &sunk)]);
        let of_stack = |stack: usize| {
            places().filter(move |(to, held)| self.takes_a_move(*to, held, stack)).map(move |(to, held)| Step {
                stack,
                to,
                count: held[stack],
            })
        };
        let mut steps: Vec<Step> = (0..self.stacks.len()).flat_map(of_stack).collect();
        steps.sort_by_key(|step| {
            std::cmp::Reverse(self.loads[self.stacks[step.stack].carrier].outwards(self.stacks[step.stack].row).count())
        });
        steps
    }

    fn place(&self, step: &Step) -> Bin {
        step.to.map_or(Bin { carrier: self.stacks[step.stack].carrier, container: None }, |bin| self.bins[bin])
    }

    fn command(&self, step: &Step, put_away: bool) -> Command {
        let (path, count) = (self.row(step.stack).item.id.into(), step.count.into());
        if self.task == Task::Lighten {
            return Command::Drop { path: Some(path), count, packs: false };
        }
        let Bin { carrier, container } = self.place(step);
        let load = &self.loads[carrier];
        let to = container.map_or(load.carrier.id, |container| load.rows[container].item.id).into();
        Command::Move { path, to, count, loose: !put_away, packed: put_away }
    }

    fn words(&self, step: &Step) -> Vec<String> {
        let (stack, row) = (&self.stacks[step.stack], self.row(step.stack));
        let Bin { carrier, container } = self.place(step);
        let into = container.map(|container| &self.loads[carrier].rows[container].item.name);
        let whither = into.map_or_else(
            || self.state.name(carrier).to_string(),
            |into| format!("{}'s {into}", self.state.name(carrier)),
        );
        let what = row.item.pieces(step.count) + if row.item.contents.is_empty() { "" } else { ", with what is in it" };
        let worth = || {
            stack
                .worth
                .times(step.count.into())
                .ok()
                .filter(|_| row.item.contents.is_empty() || stack.is_sealed)
                .map(|worth| self.state.rules.set.coinage.show(worth))
                .unwrap_or_default()
        };
        match self.task {
            Task::Lighten => vec!["drop".to_string(), what, worth()],
            Task::Stow => vec![what, format!("→ {}", into.map_or("", String::as_str))],
            Task::Balance => vec![what, format!("{} → {whither}", self.state.name(stack.carrier))],
            Task::Haul | Task::Caravan if step.to.is_none() => vec![whither, format!("keeps {what}")],
            Task::Haul | Task::Caravan => vec![whither, what, worth()],
        }
    }

    /// What was left alone for want of a figure.
    pub fn notes(&self) -> Vec<String> {
        let lists = [("unweighed", &self.unweighed), ("not valued", &self.unvalued)]
            .into_iter()
            .filter(|(_, names)| !names.is_empty());
        lists.map(|(why, names)| format!("Left alone, {why}: {}.", listed(names, "and"))).collect()
    }

    pub fn nothing_helps(&self, why: String, is_best: bool) -> Plan {
        Plan { headline: why, details: self.notes(), is_best, ..Plan::default() }
    }

    /// The plan, tried out through the same path that will apply it. `None` if nothing moves.
    pub fn plan(
        &self,
        holdings: &Holdings,
        goal: Goal,
        is_best: bool,
        headline: impl FnOnce(&State, usize) -> String,
    ) -> Result<Option<Plan>, Refusal> {
        let mut steps = self.steps(holdings);
        if steps.is_empty() {
            return Ok(None);
        }
        let attempt = |put_away: bool| {
            let commands: Vec<Command> = steps.iter().map(|step| self.command(step, put_away)).collect();
            apply(self.state, &commands, false).map(|outcome| (commands, outcome))
        };
        // The search leaves things in hand. They are put away too, unless that costs speed.
        let is_met = |after: &State| {
            self.units.iter().all(|unit| matches!(goal, Goal::Any) || goal.is_met(after.sheets[unit.carrier].pace()))
        };
        let (commands, mut outcome) =
            attempt(true).ok().filter(|(_, outcome)| is_met(&outcome.state)).map_or_else(|| attempt(false), Ok)?;

        let headline =
            format!("{} ({}).", headline(&outcome.state, steps.len()), if is_best { "best" } else { "best found" });
        steps.sort_by_key(|step| (step.to.is_none(), step.to, step.stack));
        let rows: Vec<Vec<String>> = steps.iter().map(|step| self.words(step)).collect();
        let mut details = outcome.effects.clone();
        details.push(String::new());
        details.extend(columns(&rows, "<<>").into_iter().map(|line| format!("  {line}")));
        let notes = self.notes();
        details.extend((!notes.is_empty()).then(String::new).into_iter().chain(notes));
        outcome.said.insert(0, headline.clone());
        outcome.focus = None;
        Ok(Some(Plan { headline, details, commands, outcome: Some(outcome), is_best, figures: Vec::new() }))
    }
}
