//! A party, and seeded hoards for it to haul.

use packmule::state::State;

use crate::harness::{adding_loose, empty_party, run};

/// The first of the party are people, and the rest are beasts.
const PEOPLE: usize = 6;
const KINDS_OF_COIN: u64 = 4;
const KIT: &str =
    "backpack, belt pouch, sack, dagger, clothing, 3 torches, 4 rations, waterskin, chalk, 20 gp";
const PARTY: [(&str, &str); 8] = [
    ("human str=17", "chain mail, long sword, shield, rope"),
    ("elf str=9", "quarterstaff, spellbook"),
    ("dwarf str=14", "scale mail, helmet, warhammer"),
    ("halfling str=10", "leather armour, sling"),
    ("human str=13", "leather armour, club"),
    (
        "half-elf str=15",
        "studded leather, long bow, quiver with 20 arrows",
    ),
    ("mule", "pack saddle, 2 saddlebags, tent"),
    ("pony", "2 saddlebags"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hoard {
    /// Gems, jewellery, works of art and trade goods.
    Mixed,
    /// Nothing but large pieces, of ½ to 40 lb, which are the hardest to fit.
    Heavy,
    /// The same pieces, all worth 8 to 12 gp a pound, so that only the fit counts.
    Even,
}

/// Makes eight carriers, and a hoard of so many stacks, with 500 coins for each.
pub fn party(seed: u64, stacks: u64, hoard: Hoard) -> State {
    let lines = party_lines(seed, stacks, hoard);
    lines
        .iter()
        .fold(empty_party(), |state, line| run(&state, line))
}

/// Returns the commands that make that party.
pub fn party_lines(seed: u64, stacks: u64, hoard: Hoard) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, (kind, gear)) in PARTY.iter().enumerate() {
        let kit = if index < PEOPLE { KIT } else { "7 rations" };
        lines.push(format!("new C{index} {kind}"));
        lines.push(format!("add C{index} '{gear}, {kit}'"));
    }
    let coins = format!(
        "{} pp, {} gp, {} sp, {} cp",
        5 * stacks,
        95 * stacks,
        200 * stacks,
        200 * stacks
    );
    lines.push("new Hoard stash".to_string());
    lines.push(format!("add Hoard '{coins}'"));

    let mut dice = Dice(seed);
    let mut entries = Vec::new();
    for index in KINDS_OF_COIN..stacks {
        let Treasure { weight, bulk, gp } = Treasure::roll(hoard, &mut dice);
        let count = 1 + dice.below(4);
        entries.push(format!(
            "{count} Treasure{index} {weight}/100 lb {bulk}/100 bulk {gp} gp"
        ));
    }
    lines.extend(adding_loose("Hoard", &entries));
    lines
}

/// Weight and bulk are in hundredths.
struct Treasure {
    weight: u64,
    bulk: u64,
    gp: u64,
}

impl Treasure {
    fn roll(hoard: Hoard, dice: &mut Dice) -> Self {
        let tenths = 5 + dice.below(400);
        let mut weight = 10 * tenths;
        let mut bulk = 10 + 10 * dice.below(tenths / 5 + 5);
        let gp = match (hoard, dice.below(10)) {
            // A gem.
            (Hoard::Mixed, 0..3) => {
                weight = 2;
                bulk = 1;
                10 << dice.below(6)
            }
            // Jewellery.
            (Hoard::Mixed, 3..5) => {
                weight = 10 + dice.below(140);
                bulk = 5 + dice.below(20);
                50 + dice.below(750)
            }
            // A work of art.
            (Hoard::Mixed, 5..8) => {
                weight /= 2;
                bulk /= 2;
                (10 + dice.below(10)) << dice.below(7)
            }
            // Trade goods.
            (Hoard::Mixed, _) => 5 + dice.below(200),
            (Hoard::Heavy, _) => (10 + dice.below(10)) << dice.below(9),
            (Hoard::Even, _) => tenths * (80 + dice.below(41)) / 100,
        };
        Self { weight, bulk, gp }
    }
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: u64) -> u64 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) % bound
    }
}
