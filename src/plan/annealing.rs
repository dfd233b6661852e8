//! Fitting large pieces into several spaces at once, by moving and swapping them at random.
//!
//! A space may be overfull for a while, at a fine that rises as the search cools. The dice are
//! seeded and the number of throws is fixed, so the result is the same every time.

use super::model::{Amounts, Space};

const THROWS_FOR_EACH_PAIRING: usize = 2_000;
const MOST_THROWS: usize = 2_400_000;
/// Stands for endless room and for a cost that bars a lot, and can still be added and taken away.
const HUGE: f64 = 1e15;
const STAGES: usize = 60;
/// At the start and at the end, in multiples of what a lot is worth on average.
const HEAT: (f64, f64) = (0.5, 0.05);
/// At the start and at the end, in multiples of what room is worth on average.
const FINE: (f64, f64) = (2.0, 8.0);

/// Some pieces of one stack, which go together.
pub struct Lot {
    pub stack: usize,
    pub count: u64,
    pub worth: f64,
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }
}

/// What a space would be fined for, in worth: how far past the kindest of its rooms it is.
fn fine(rooms: &[Amounts], used: &Amounts) -> f64 {
    let mut least = f64::MAX;
    for room in rooms {
        let mut past = 0.0;
        for (used, room) in used.iter().zip(room) {
            past += if used > room { used - room } else { 0.0 };
        }
        least = if past < least { past } else { least };
    }
    least
}

fn exchanged(mut used: Amounts, out: &Amounts, into: &Amounts) -> Amounts {
    for ((used, out), into) in used.iter_mut().zip(out).zip(into) {
        *used += into - out;
    }
    used
}

/// Each lot's space, or `None` if it stays behind. A space may end slightly overfull.
/// `rates` are what a unit of each gauge's room is worth on average.
pub fn anneal(spaces: &[Space], lots: &[Lot], rates: &Amounts) -> Vec<Option<usize>> {
    // Staying behind is one more place, and moving a lot is swapping it for one more, empty lot.
    let (nowhere, nothing) = (spaces.len(), lots.len());
    let in_worth = |amounts: &Amounts, count: f64| -> Amounts {
        std::array::from_fn(|gauge| (amounts[gauge] * rates[gauge] * count).min(HUGE))
    };
    let rooms_of = |space: &Space| space.rooms.iter().map(|room| in_worth(room, 1.0)).collect();
    let rooms: Vec<Vec<Amounts>> = spaces
        .iter()
        .map(rooms_of)
        .chain([vec![Amounts::default()]])
        .collect();
    let cost = |lot: usize, place: usize| {
        lots.get(lot)
            .zip(spaces.get(place))
            .map(|(lot, space)| in_worth(&space.costs[lot.stack], lot.count as f64))
            .unwrap_or_default()
    };
    let costs: Vec<Vec<Amounts>> = (0..=nothing)
        .map(|lot| (0..=nowhere).map(|place| cost(lot, place)).collect())
        .collect();
    let worths: Vec<f64> = lots.iter().map(|lot| lot.worth).chain([0.0]).collect();
    let usual_worth = worths.iter().sum::<f64>() / lots.len() as f64;

    let (mut places, mut used, mut fines) = (
        vec![nowhere; nothing + 1],
        vec![Amounts::default(); nowhere + 1],
        vec![0.0; nowhere + 1],
    );
    let mut dice = Dice(1);
    for stage in 0..STAGES {
        let between =
            |(first, last): (f64, f64)| first + (last - first) * stage as f64 / (STAGES - 1) as f64;
        let (heat, severity) = (between(HEAT) * usual_worth, between(FINE));
        for _ in 0..MOST_THROWS.min(THROWS_FOR_EACH_PAIRING * lots.len() * spaces.len()) / STAGES {
            places[nothing] = dice.below(nowhere + 1);
            let (one, other) = (
                dice.below(nothing),
                dice.below(nothing + nothing / 3 + 1).min(nothing),
            );
            let (from, to) = (places[one], places[other]);
            if from == to {
                continue;
            }
            let left = exchanged(used[from], &costs[one][from], &costs[other][from]);
            let right = exchanged(used[to], &costs[other][to], &costs[one][to]);
            let gain = f64::from(i8::from(from == nowhere) - i8::from(to == nowhere))
                * (worths[one] - worths[other]);
            let (left_fine, right_fine) = (fine(&rooms[from], &left), fine(&rooms[to], &right));
            let loss = severity * (left_fine + right_fine - fines[from] - fines[to]) - gain;
            // Small losses are often taken and large ones seldom, with no `exp` to differ between machines.
            let roll = dice.below(1_024) as f64 / 1_024.0;
            if loss <= heat * roll * roll * roll {
                (used[from], used[to], fines[from], fines[to]) =
                    (left, right, left_fine, right_fine);
                (places[one], places[other]) = (to, from);
            }
        }
    }
    places[..nothing]
        .iter()
        .map(|&place| (place != nowhere).then_some(place))
        .collect()
}
