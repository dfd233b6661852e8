//! Spreading a load with few moves, when there are too many ways to try them all.

use super::model::{Amounts, Model, dot, fitting, less};
use super::puzzle::{Goal, Holdings};
use crate::rules::Fault;

/// How often the model is corrected against the engine for one goal.
const CORRECTIONS: usize = 5;
/// Moves and swaps that may be weighed up for one goal.
const WEIGHINGS: usize = 1_500_000;
const NEGLIGIBLE: f64 = 1e-9;

/// Pieces of a stack, from a bin to a space.
#[derive(Clone, Copy)]
struct Shift {
    stack: usize,
    from: usize,
    to: usize,
    count: u64,
}

struct Balancer<'p, 'a> {
    model: &'p Model<'p, 'a>,
    scale: Amounts,
    holdings: Holdings,
    /// The carrier who has each bin.
    holders: Vec<usize>,
    /// The space that each bin's contents weigh on.
    space_of: Vec<usize>,
    used: Vec<Amounts>,
    weighings: usize,
}

/// Moves, starting from `holdings`, that bring every unit to the goal. Nothing enters or leaves the sink.
pub fn reach(
    measured: &Model<'_, '_>,
    goal: Goal,
    mut holdings: Holdings,
) -> Result<Option<Holdings>, Fault> {
    let puzzle = measured.puzzle;
    let base = puzzle.empty();
    let mut weighings = WEIGHINGS;
    let mut model = measured.within(&holdings);
    model.aim(goal, &base)?;
    let space_of = |bin: usize| {
        model
            .spaces
            .iter()
            .rposition(|space| {
                space.bin == bin || (space.bin < bin && puzzle.bins[space.bin].container.is_none())
            })
            .unwrap_or(0)
    };
    let space_of: Vec<usize> = (0..puzzle.bins.len()).map(space_of).collect();
    for _ in 0..=CORRECTIONS {
        let is_met: Vec<bool> = (0..puzzle.units.len())
            .map(|unit| puzzle.meets(goal, unit, &holdings))
            .collect();
        if is_met.iter().all(|met| *met) {
            return Ok(Some(holdings));
        }
        if model.spaces.len() == 1 {
            break;
        }
        let used = (0..model.spaces.len())
            .map(|space| model.truly_used(space, &holdings, &base))
            .collect::<Result<Vec<_>, _>>()?;
        // What the engine accepts is room, whatever the model made of it.
        let units = puzzle.units_by_bin(&holdings);
        for (space, used) in model.spaces.iter_mut().zip(&used) {
            if units[space.bin].is_some_and(|unit| is_met[unit]) {
                space.rooms.push(*used);
            }
        }
        let holders = puzzle.holders(&holdings);
        let space_of = space_of.clone();
        let mut balancer = Balancer {
            model: &model,
            scale: model.scale(),
            holdings,
            holders,
            space_of,
            used,
            weighings,
        };
        while let Some(shifts) = balancer.best_move().or_else(|| balancer.best_swap()) {
            shifts.into_iter().for_each(|shift| balancer.make(shift));
        }
        (holdings, weighings) = (balancer.holdings, balancer.weighings);
    }
    Ok(None)
}

impl Balancer<'_, '_> {
    /// How far past its room a space would be, by the kindest of its rooms.
    fn excess(&self, space: usize, used: &Amounts) -> f64 {
        let past = |room: &Amounts| {
            dot(
                &std::array::from_fn(|gauge| (used[gauge] - room[gauge] - 1e-7).max(0.0)),
                &self.scale,
            )
        };
        self.model.spaces[space]
            .rooms
            .iter()
            .map(past)
            .fold(f64::INFINITY, f64::min)
    }

    fn cost(&self, space: usize, stack: usize) -> &Amounts {
        &self.model.spaces[space].costs[stack]
    }

    /// How much less excess there would be. All the shifts are between the same two spaces.
    fn gain(&self, shifts: &[Shift]) -> f64 {
        let change = |space: usize| {
            let after = shifts.iter().fold(self.used[space], |used, shift| {
                less(
                    &used,
                    self.cost(space, shift.stack),
                    shift.count as f64 * if shift.to == space { -1.0 } else { 1.0 },
                )
            });
            self.excess(space, &self.used[space]) - self.excess(space, &after)
        };
        change(self.space_of[shifts[0].from]) + change(shifts[0].to)
    }

    fn make(
        &mut self,
        Shift {
            stack,
            from,
            to,
            count,
        }: Shift,
    ) {
        let source = self.space_of[from];
        self.used[source] = less(&self.used[source], self.cost(source, stack), count as f64);
        self.used[to] = less(&self.used[to], self.cost(to, stack), -(count as f64));
        self.holdings[from][stack] -= count;
        self.holdings[self.model.spaces[to].bin][stack] += count;
        if self.model.puzzle.stacks[stack].inside.is_some() {
            self.holders = self.model.puzzle.holders(&self.holdings);
        }
    }

    fn may_shift(&self, stack: usize, to: usize) -> bool {
        let puzzle = self.model.puzzle;
        let bin = self.model.spaces[to].bin;
        if !puzzle.allows(bin, stack) {
            return false;
        }
        if puzzle.stacks[stack].is_tied && self.holders[bin] != puzzle.stacks[stack].carrier {
            return false;
        }
        let Some(inside) = puzzle.stacks[stack].inside else {
            return true;
        };
        // A bag with another in it could end inside itself, or take something tied away.
        let mut contents = puzzle
            .stacks
            .iter()
            .zip(&self.holdings[inside])
            .filter(|(_, count)| **count > 0);
        let is_same_carrier = self.holders[bin] == self.holders[inside];
        bin != inside
            && contents
                .all(|(inner, _)| inner.inside.is_none() && (is_same_carrier || !inner.is_tied))
    }

    /// Each bin and stack in the spaces that are, or are not, past their room. A container waits
    /// until it is empty, since otherwise its contents would have to be moved back.
    fn held(&self, is_over: bool) -> Vec<(usize, usize)> {
        let stacks = &self.model.puzzle.stacks;
        let is_bare = |bin: usize, stack: usize| {
            !stacks
                .iter()
                .enumerate()
                .skip(stack + 1)
                .take_while(|(_, inner)| inner.parent.is_some())
                .any(|(index, inner)| inner.parent == Some(stack) && self.holdings[bin][index] > 0)
        };
        let has_contents = |stack: usize| {
            stacks
                .get(stack + 1)
                .is_some_and(|next| next.parent == Some(stack))
        };
        let bins = (0..self.holdings.len()).filter(|&bin| {
            (self.excess(self.space_of[bin], &self.used[self.space_of[bin]]) > 0.0) == is_over
        });
        bins.flat_map(|bin| {
            (0..stacks.len())
                .filter(move |&stack| {
                    self.holdings[bin][stack] > 0 && (!has_contents(stack) || is_bare(bin, stack))
                })
                .map(move |stack| (bin, stack))
        })
        .collect()
    }

    /// The counts worth trying: just enough for the giver, and as many as the taker has room for.
    fn counts(&self, from: usize, stack: usize, to: usize) -> Vec<u64> {
        let (source, all) = (self.space_of[from], self.holdings[from][stack]);
        if all == 1 {
            return vec![1];
        }
        let cost = self.cost(source, stack);
        let enough = |room: &Amounts| {
            (0..room.len())
                .filter(|&gauge| cost[gauge] > 0.0)
                .map(|gauge| {
                    ((self.used[source][gauge] - room[gauge] - 1e-7) / cost[gauge]).ceil() as u64
                })
                .max()
        };
        let takes =
            |room: &Amounts| fitting(&less(room, &self.used[to], 1.0), self.cost(to, stack), all);
        let (enough, takes) = (
            self.model.spaces[source].rooms.iter().filter_map(enough),
            self.model.spaces[to].rooms.iter().map(takes),
        );
        enough
            .chain(takes)
            .map(|count| count.clamp(1, all))
            .collect()
    }

    /// The greatest gain, and of equal gains the one that shifts least.
    fn choose(&mut self, candidates: impl Iterator<Item = Vec<Shift>>) -> Option<Vec<Shift>> {
        let mut best: Option<(f64, f64, Vec<Shift>)> = None;
        let mut weighed = 0;
        for shifts in candidates.take(self.weighings) {
            weighed += 1;
            let (gain, size) = (
                self.gain(&shifts),
                dot(self.cost(shifts[0].to, shifts[0].stack), &self.scale) * shifts[0].count as f64,
            );
            if gain > NEGLIGIBLE
                && best.as_ref().is_none_or(|(most, least, _)| {
                    gain > most + NEGLIGIBLE || (gain > most - NEGLIGIBLE && size < *least)
                })
            {
                best = Some((gain, size, shifts));
            }
        }
        self.weighings -= weighed;
        best.map(|(.., shifts)| shifts)
    }

    fn best_move(&mut self) -> Option<Vec<Shift>> {
        let mut candidates = Vec::new();
        for (from, stack) in self.held(true).into_iter().filter(|_| self.weighings > 0) {
            for to in (0..self.used.len())
                .filter(|&to| to != self.space_of[from] && self.may_shift(stack, to))
            {
                candidates.extend(self.counts(from, stack, to).into_iter().map(|count| Shift {
                    stack,
                    from,
                    to,
                    count,
                }));
            }
        }
        self.choose(candidates.into_iter().map(|shift| vec![shift]))
    }

    /// One piece out, for one piece, or as many as weigh a little less, back.
    fn best_swap(&mut self) -> Option<Vec<Shift>> {
        let (givers, takers) = (self.held(true), self.held(false));
        let mut candidates = Vec::new();
        for (&(from, stack), &(other, back)) in givers
            .iter()
            .flat_map(|giver| takers.iter().map(move |taker| (giver, taker)))
            .take(self.weighings / 4)
        {
            let (source, to) = (self.space_of[from], self.space_of[other]);
            // Each shift is checked by itself, so a bag, which changes what the other may do, is not swapped.
            let moves_a_bag = [stack, back]
                .iter()
                .any(|&one| self.model.puzzle.stacks[one].inside.is_some());
            if moves_a_bag || !self.may_shift(stack, to) || !self.may_shift(back, source) {
                continue;
            }
            let makes_way = |room: &Amounts| {
                let short = less(&less(&self.used[to], self.cost(to, stack), -1.0), room, 1.0);
                (0..short.len())
                    .filter(|&gauge| self.cost(to, back)[gauge] > 0.0)
                    .map(|gauge| (short[gauge] / self.cost(to, back)[gauge]).ceil() as u64)
                    .max()
                    .unwrap_or(1)
            };
            let count = self.model.spaces[to]
                .rooms
                .iter()
                .map(makes_way)
                .min()
                .unwrap_or(1)
                .clamp(1, self.holdings[other][back]);
            candidates.push([
                Shift {
                    stack,
                    from,
                    to,
                    count: 1,
                },
                Shift {
                    stack: back,
                    from: other,
                    to: source,
                    count,
                },
            ]);
        }
        self.choose(candidates.into_iter().map(Vec::from))
    }
}
