//! Getting the most worth into limited room, when there are too many ways to try them all.

use super::annealing::{Lot, anneal};
use super::branching::{Offer, best_load};
use super::correcting::{top_up, trim};
use super::model::{Amounts, Model, Space, dot, fitting, less};
use super::puzzle::{Goal, Holdings};

/// Steps of branch and bound at one set of prices, shared among the spaces.
const STEPS: usize = 24_000;
const PASSES: usize = 3;
/// Annealing chooses among this many times what there is room for, densest first.
const CANDIDATES: f64 = 1.7;
/// It cuts coins and the like into lots, of which about this many fill all the room.
const LOTS: f64 = 150.0;

#[derive(Clone)]
struct Packing {
    /// For each space, how many of each stack.
    held: Vec<Vec<u64>>,
    left: Vec<u64>,
    worth: f64,
}

struct Packer<'p, 'a> {
    model: &'p Model<'p, 'a>,
    /// How many of each stack there are to place.
    supply: &'p [u64],
    worths: Vec<f64>,
    /// Each stack's least cost in any space.
    costs: Vec<Amounts>,
    scale: Amounts,
}

/// Adds to `base` as much worth from `supply` as meets the goal. The model must be aimed at it.
pub fn fill(model: &Model<'_, '_>, goal: Goal, base: &Holdings, supply: &[u64]) -> Holdings {
    let cheapest = |stack: usize| {
        std::array::from_fn(|gauge| {
            model
                .spaces
                .iter()
                .filter(|space| space.rooms[0][gauge].is_finite())
                .map(|space| space.costs[stack][gauge])
                .reduce(f64::min)
                .unwrap_or(0.0)
        })
    };
    let worths = model
        .puzzle
        .stacks
        .iter()
        .map(|stack| stack.worth.approx())
        .collect();
    let packer = Packer {
        model,
        supply,
        worths,
        costs: (0..supply.len()).map(cheapest).collect(),
        scale: model.scale(),
    };
    let (packing, prices) = packer.search();
    let mut holdings = base.clone();
    for (space, held) in model.spaces.iter().zip(&packing.held) {
        holdings[space.bin]
            .iter_mut()
            .zip(held)
            .for_each(|(count, more)| *count += more);
    }
    let order = packer.by_density(&packer.costs, &prices);
    (0..model.puzzle.units.len())
        .for_each(|unit| trim(model.puzzle, goal, unit, &mut holdings, base, &order));
    top_up(model.puzzle, goal, &mut holdings, base, supply, &order);
    holdings
}

impl Packer<'_, '_> {
    /// Prices for room on each gauge, from all on one to all on another.
    fn price_lists(&self) -> Vec<Amounts> {
        const SHARES: [f64; 11] = [
            0.001, 0.05, 0.12, 0.25, 0.38, 0.5, 0.62, 0.75, 0.88, 0.95, 0.999,
        ];
        let priced = |share: f64| {
            std::array::from_fn(|gauge| {
                self.scale[gauge] * if gauge == 0 { share } else { 1.0 - share }
            })
        };
        if self.model.gauges.len() > 1 {
            SHARES.map(priced).to_vec()
        } else {
            vec![self.scale]
        }
    }

    /// The most worth for the price first.
    fn by_density(&self, costs: &[Amounts], prices: &Amounts) -> Vec<usize> {
        let density: Vec<f64> = costs
            .iter()
            .zip(&self.worths)
            .map(|(cost, worth)| worth / dot(cost, prices).max(f64::MIN_POSITIVE))
            .collect();
        let mut order: Vec<usize> = (0..costs.len())
            .filter(|&stack| self.supply[stack] > 0)
            .collect();
        order.sort_by(|&a, &b| density[b].total_cmp(&density[a]));
        order
    }

    fn search(&self) -> (Packing, Amounts) {
        let spaces = &self.model.spaces;
        let attempt = |prices: Amounts| {
            let dearest = |space: &Space| {
                space
                    .rooms
                    .iter()
                    .copied()
                    .max_by(|a, b| dot(a, &prices).total_cmp(&dot(b, &prices)))
                    .unwrap_or_default()
            };
            let (mut rooms, order): (Vec<Amounts>, _) = (
                spaces.iter().map(dearest).collect(),
                self.by_density(&self.costs, &prices),
            );
            let mut best = self.greedy(&rooms, &order);
            for (space, other) in spaces
                .iter()
                .enumerate()
                .flat_map(|(index, space)| space.rooms.iter().map(move |room| (index, *room)))
            {
                let was = std::mem::replace(&mut rooms[space], other);
                match (was != other)
                    .then(|| self.greedy(&rooms, &order))
                    .filter(|packing| packing.worth > best.worth)
                {
                    Some(better) => best = better,
                    None => rooms[space] = was,
                }
            }
            (best, prices)
        };
        let mut attempts: Vec<(Packing, Amounts)> =
            self.price_lists().into_iter().map(attempt).collect();
        attempts.sort_by(|a, b| b.0.worth.total_cmp(&a.0.worth));
        let prices = self.price_lists();

        let (packing, best_prices) = attempts.swap_remove(0);
        let is_settled = spaces.len() == 1
            || packing
                .left
                .iter()
                .zip(&self.worths)
                .all(|(left, worth)| *left == 0 || *worth == 0.0);
        let annealed =
            (!is_settled && packing.worth > 0.0).then(|| self.annealed(&packing, &best_prices));
        let polished = [packing]
            .into_iter()
            .chain(annealed)
            .map(|packing| self.polished(packing, &prices));
        (
            polished
                .reduce(|best, next| if next.worth > best.worth { next } else { best })
                .unwrap_or_else(|| self.nothing()),
            best_prices,
        )
    }

    fn nothing(&self) -> Packing {
        Packing {
            held: vec![vec![0; self.supply.len()]; self.model.spaces.len()],
            left: self.supply.to_vec(),
            worth: 0.0,
        }
    }

    fn put(&self, packing: &mut Packing, space: usize, stack: usize, count: u64) {
        packing.held[space][stack] += count;
        packing.left[stack] -= count;
        packing.worth += self.worths[stack] * count as f64;
    }

    fn polished(&self, mut packing: Packing, price_lists: &[Amounts]) -> Packing {
        for _ in 0..PASSES {
            let before = packing.worth;
            for space in 0..self.model.spaces.len() {
                price_lists
                    .iter()
                    .for_each(|prices| self.repack(&mut packing, space, prices));
            }
            if packing.worth <= before {
                break;
            }
        }
        packing
    }

    /// How many of each stack the spaces would take, each by its own shape of room, if they chose
    /// in turn. A beast with little room for bulk wants things that nobody else does.
    fn suited_to_some_space(&self) -> Vec<u64> {
        let mut taken = vec![0; self.supply.len()];
        for (space, room) in self
            .model
            .spaces
            .iter()
            .flat_map(|space| space.rooms.iter().map(move |room| (space, room)))
        {
            let mut left = *room;
            for stack in self.by_density(&space.costs, &room.map(|room| 1.0 / room.max(0.01))) {
                let count = fitting(
                    &left,
                    &space.costs[stack],
                    self.supply[stack] - taken[stack],
                );
                (left, taken[stack]) = (
                    less(&left, &space.costs[stack], count as f64),
                    taken[stack] + count,
                );
            }
        }
        taken
    }

    /// Starts again from the stacks that stand a chance, going by a packing already `found`.
    fn annealed(&self, found: &Packing, prices: &Amounts) -> Packing {
        let spaces = &self.model.spaces;
        let price_of = |stack: usize| dot(&self.costs[stack], prices);
        let taken: f64 = (0..self.supply.len())
            .map(|stack| price_of(stack) * (self.supply[stack] - found.left[stack]) as f64)
            .sum();
        let (mut lots, mut budget) = (Vec::new(), CANDIDATES * taken);
        let suited = self.suited_to_some_space();
        for stack in self
            .by_density(&self.costs, prices)
            .into_iter()
            .filter(|&stack| self.worths[stack] > 0.0)
        {
            let size = ((taken / LOTS / price_of(stack)) as u64).max(1);
            let mut left = self.supply[stack];
            while left > 0 && (budget > 0.0 || self.supply[stack] - left < suited[stack]) {
                let count = size.min(left);
                lots.push(Lot {
                    stack,
                    count,
                    worth: self.worths[stack] * count as f64,
                });
                (left, budget) = (left - count, budget - price_of(stack) * count as f64);
            }
        }
        let places = if lots.is_empty() {
            Vec::new()
        } else {
            anneal(spaces, &lots, &self.scale.map(|scale| scale * found.worth))
        };
        let mut packing = self.nothing();
        for (index, space) in spaces.iter().enumerate() {
            let own = || {
                lots.iter()
                    .zip(&places)
                    .filter(move |(_, place)| **place == Some(index))
                    .map(|(lot, _)| lot)
            };
            let fitted = |room: &Amounts| {
                let mut room = *room;
                let fit = |lot: &Lot| {
                    let count = fitting(&room, &space.costs[lot.stack], lot.count);
                    room = less(&room, &space.costs[lot.stack], count as f64);
                    (lot.stack, count)
                };
                own().map(fit).collect::<Vec<_>>()
            };
            let worth = |fitted: &Vec<(usize, u64)>| {
                fitted
                    .iter()
                    .map(|(stack, count)| self.worths[*stack] * *count as f64)
                    .sum::<f64>()
            };
            for (stack, count) in space
                .rooms
                .iter()
                .map(fitted)
                .max_by(|a, b| worth(a).total_cmp(&worth(b)))
                .unwrap_or_default()
            {
                self.put(&mut packing, index, stack, count);
            }
        }
        packing
    }

    /// Chooses as if all the room were in one place, places the largest pieces first, and fills
    /// what is left by density.
    fn greedy(&self, rooms: &[Amounts], order: &[usize]) -> Packing {
        let spaces = &self.model.spaces;
        let mut all_room: Amounts =
            std::array::from_fn(|gauge| rooms.iter().map(|room| room[gauge]).sum());
        let mut chosen = Vec::new();
        for &stack in order.iter().filter(|&&stack| self.worths[stack] > 0.0) {
            let count = fitting(&all_room, &self.costs[stack], self.supply[stack]);
            if count > 0
                && spaces
                    .iter()
                    .zip(rooms)
                    .any(|(space, room)| fitting(room, &space.costs[stack], 1) > 0)
            {
                all_room = less(&all_room, &self.costs[stack], count as f64);
                chosen.push((stack, count));
            }
        }
        chosen.sort_by(|a, b| {
            dot(&self.costs[b.0], &self.scale).total_cmp(&dot(&self.costs[a.0], &self.scale))
        });
        let mut packing = self.nothing();
        let mut rooms = rooms.to_vec();
        for (stack, most) in chosen.into_iter().chain(
            order
                .iter()
                .filter(|&&stack| self.worths[stack] > 0.0)
                .map(|&stack| (stack, u64::MAX)),
        ) {
            let mut wanted = most.min(packing.left[stack]);
            // It goes where the room left is most of its own shape.
            let shape: Amounts =
                std::array::from_fn(|gauge| self.costs[stack][gauge] * self.scale[gauge].powi(2));
            while let Some(space) = (0..spaces.len())
                .filter(|&space| fitting(&rooms[space], &spaces[space].costs[stack], wanted) > 0)
                .max_by(|&a, &b| {
                    dot(&rooms[a], &shape)
                        .total_cmp(&dot(&rooms[b], &shape))
                        .then(b.cmp(&a))
                })
            {
                let count = fitting(&rooms[space], &spaces[space].costs[stack], wanted);
                rooms[space] = less(&rooms[space], &spaces[space].costs[stack], count as f64);
                self.put(&mut packing, space, stack, count);
                wanted -= count;
            }
        }
        packing
    }

    /// Solves one space afresh, from what it holds and what nobody does.
    fn repack(&self, packing: &mut Packing, index: usize, prices: &Amounts) {
        let (space, held) = (&self.model.spaces[index], &packing.held[index]);
        let order = self
            .by_density(&space.costs, prices)
            .into_iter()
            .filter(|&stack| self.worths[stack] > 0.0 && held[stack] + packing.left[stack] > 0);
        let offer = |stack: usize| Offer {
            stack,
            count: held[stack] + packing.left[stack],
            worth: self.worths[stack],
            cost: space.costs[stack],
            price: dot(&space.costs[stack], prices),
        };
        let offers: Vec<Offer> = order.map(offer).collect();
        let now: f64 = held
            .iter()
            .zip(&self.worths)
            .map(|(count, worth)| *count as f64 * worth)
            .sum();
        if let Some((worth, taken)) = best_load(
            &offers,
            prices,
            &space.rooms,
            now,
            STEPS / self.model.spaces.len(),
        ) {
            packing
                .left
                .iter_mut()
                .zip(&mut packing.held[index])
                .for_each(|(left, held)| *left += std::mem::take(held));
            for (stack, count) in taken {
                packing.held[index][stack] = count;
                packing.left[stack] -= count;
            }
            packing.worth += worth - now;
        }
    }
}
