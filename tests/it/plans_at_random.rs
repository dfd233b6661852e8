//! Plans for random parties: against brute force where that is possible, and against their
//! promises where it is not.

use std::cmp::Reverse;
use std::collections::HashSet;

use packmule::model::Num;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::plans::{carry_out, figure, planned, wording};
use crate::support::{Table, seeded};

/// A kind with its stats, and one thing that it has equipped.
type Hireling = (&'static str, Option<&'static str>);

const HIRELINGS: [Hireling; 6] = [
    ("human str=9", None),
    ("dwarf str=12", Some("leather armour")),
    ("halfling", Some("sling")),
    ("elf str=7", None),
    ("human str=13", Some("chain mail")),
    ("dog", None),
];

/// With their values in gp.
const FROM_THE_CATALOGUE: [(&str, u32); 4] = [
    ("rope", 1),
    ("gp", 1),
    ("battle axe", 5),
    ("large tent", 25),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Piece {
    /// As in a typed list.
    entry: String,
    gp: u32,
}

prop_compose! {
    fn typed_piece()(
        weight in 0..28_u32,
        bulk in 0..7_u32,
        slots in 1..5_u32,
        gp in 0..60_u32,
    ) -> Piece {
        let name = format!("Thing{weight}b{bulk}s{slots}v{gp}");
        let entry = format!("{name} {weight}.5 lb {bulk} bulk {slots} slots {gp} gp");
        Piece { entry, gp }
    }
}

fn piece() -> impl Strategy<Value = Piece> {
    let known = select(&FROM_THE_CATALOGUE[..]).prop_map(|(name, gp)| Piece {
        entry: name.to_string(),
        gp,
    });
    prop_oneof![3 => typed_piece(), 1 => known]
}

/// Some of a case's pieces, with a bit for each.
type Subset = usize;

fn has(subset: Subset, piece: usize) -> bool {
    subset >> piece & 1 == 1
}

#[derive(Clone, Debug)]
struct Case {
    rules: &'static str,
    carriers: Vec<Hireling>,
    pieces: Vec<Piece>,
    /// Who starts with each piece, where they do not all start in one place.
    owners: Vec<usize>,
}

prop_compose! {
    fn case()(
        rules in select(&["skills-powers", "slots"][..]),
        carriers in vec(select(&HIRELINGS[..]), 1..=3),
        owned in vec((piece(), 0..4_usize), 4..=8),
    ) -> Case {
        let mut case = Case { rules, carriers, pieces: Vec::new(), owners: Vec::new() };
        for (piece, roll) in owned {
            case.pieces.push(piece);
            // The first carrier gets more than a share, so that there is something to balance.
            case.owners.push(roll.saturating_sub(1) % case.carriers.len());
        }
        case
    }
}

/// How one carrier does with one subset.
struct Going {
    speed: Num,
    breaks_a_limit: bool,
}

impl Case {
    /// With none of the pieces.
    fn bare_table(&self) -> Table {
        let mut table = Table::new(self.rules, &["new Hoard stash"]);
        for (index, (kind, gear)) in self.carriers.iter().enumerate() {
            table.run(&format!("new C{index} {kind}"));
            if let Some(gear) = gear {
                table.run(&format!("add C{index} '{gear}'"));
            }
        }
        table
    }

    fn give(&self, table: &mut Table, piece: usize, owner: &str) {
        let entry = &self.pieces[piece].entry;
        table.run(&format!("add {owner} '{entry}' --loose --force"));
    }

    fn with_all_on(&self, owner: &str) -> Table {
        let mut table = self.bare_table();
        for piece in 0..self.pieces.len() {
            self.give(&mut table, piece, owner);
        }
        table
    }

    fn everything(&self) -> Subset {
        (1 << self.pieces.len()) - 1
    }

    /// For each subset, by really giving it to the carrier.
    fn goings(&self, carrier: usize) -> Vec<Going> {
        let name = format!("C{carrier}");
        let mut tables = vec![self.bare_table()];
        for subset in 1..=self.everything() {
            let piece = subset.trailing_zeros() as usize;
            let mut table = tables[subset - (1 << piece)].clone();
            self.give(&mut table, piece, &name);
            tables.push(table);
        }
        let sheets = tables.iter().map(|table| table.sheet(&name));
        sheets
            .map(|sheet| Going {
                speed: sheet.speed.unwrap(),
                breaks_a_limit: !sheet.breaches.is_empty(),
            })
            .collect()
    }

    fn everyones_goings(&self) -> Vec<Vec<Going>> {
        let carriers = 0..self.carriers.len();
        carriers.map(|carrier| self.goings(carrier)).collect()
    }

    /// Every way to give each piece to one of `places`, as the subset that each place gets.
    fn assignments(&self, places: usize) -> Vec<Vec<Subset>> {
        let mut assignments = Vec::new();
        for mut digits in 0..places.pow(self.pieces.len() as u32) {
            let mut subsets = vec![0; places];
            for piece in 0..self.pieces.len() {
                subsets[digits % places] |= 1 << piece;
                digits /= places;
            }
            assignments.push(subsets);
        }
        assignments
    }

    fn value(&self, subset: Subset) -> u32 {
        (0..self.pieces.len())
            .filter(|&piece| has(subset, piece))
            .map(|piece| self.pieces[piece].gp)
            .sum()
    }

    /// Like pieces that go from and to the same carriers are one move.
    fn moves_to(&self, subsets: &[Subset]) -> usize {
        let mut moves = HashSet::new();
        for (piece, &from) in self.owners.iter().enumerate() {
            let to = subsets.iter().position(|&subset| has(subset, piece));
            if to != Some(from) {
                moves.insert((&self.pieces[piece], from, to));
            }
        }
        moves.len()
    }
}

fn check_lighten(case: &Case) {
    let goings = case.goings(0);
    let all = case.everything();
    let now = goings[all].speed;
    let least_lost = (0..=all)
        .filter(|&kept| goings[kept].speed > now)
        .map(|kept| case.value(all - kept))
        .min();

    let mut table = case.with_all_on("C0");
    let plan = planned(&table, "lighten C0");
    assert!(plan.is_best);
    assert_eq!(figure(&plan, "value").as_u64(), least_lost.map(u64::from));
    table.commit(&plan.commands, false).unwrap();
    assert_eq!(table.sheet("C0").speed.unwrap() > now, least_lost.is_some());
}

fn check_haul(case: &Case) {
    let goings = case.everyones_goings();
    let mut table = case.with_all_on("Hoard");
    let speed = table.state.speed();
    let hoard = goings.len();
    let mut least_left = u32::MAX;
    for subsets in case.assignments(hoard + 1) {
        let mut each = goings.iter().zip(&subsets).map(|(own, &held)| &own[held]);
        if each.all(|going| Some(going.speed) >= speed && !going.breaks_a_limit) {
            least_left = least_left.min(case.value(subsets[hoard]));
        }
    }

    let said = carry_out(&mut table, "haul Hoard");
    assert!(!said.contains("best found"), "{said}");
    assert_eq!(table.sheet("Hoard").worth, Num::whole(least_left.into()));
    assert_eq!(table.state.speed(), speed);
}

fn check_balance(case: &Case) {
    let goings = case.everyones_goings();
    // A speed above 0 breaks no limit, and at 0 nothing moves.
    let mut best = (None, Reverse(usize::MAX));
    for subsets in case.assignments(goings.len()) {
        let each = goings.iter().zip(&subsets).map(|(own, &held)| &own[held]);
        let speed = each.map(|going| going.speed).min();
        best = best.max((speed, Reverse(case.moves_to(&subsets))));
    }

    let mut table = case.bare_table();
    for (piece, owner) in case.owners.iter().enumerate() {
        case.give(&mut table, piece, &format!("C{owner}"));
    }
    let plan = planned(&table, "balance");
    table.commit(&plan.commands, false).unwrap();
    assert!(plan.is_best);
    assert_eq!((table.state.speed(), Reverse(plan.commands.len())), best);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn lighten_equals_brute_force(case in case()) {
        check_lighten(&case);
    }

    #[test]
    fn haul_equals_brute_force(case in case()) {
        check_haul(&case);
    }

    #[test]
    fn balance_equals_brute_force(case in case()) {
        check_balance(&case);
    }
}

/// Rules whose loads do not add up.
const AWKWARD_RULES: [&str; 5] = [
    "skills-powers",
    "skills-powers weights=packs",
    "skills-powers speeds=specific spares=on",
    "skills-powers bulk=off",
    "slots",
];

/// Too large to search in full.
fn large_party(rules: &str, torches: u32) -> Table {
    let kit = format!(
        "chain mail, long sword, backpack, belt pouch, sack, {torches} torches, 2 ropes, \
         9 rations, 3 blankets, 260 gp"
    );
    let loot = "3000 gp, 9000 sp, 40 gems @25 gp, 9 Rug 14 lb 5 bulk 90 gp, chest with 700 gp, \
                5 Statue 33 lb 400 gp, Relic 2 lb, Locket, 4 long swords";
    let lines = [
        "new Ada human str=11",
        "new Pip halfling",
        "new Bess mule",
        "new Hoard stash",
        "add Pip 'backpack, bag of holding, 4 rations'",
        &format!("add Ada '{kit}' --force"),
        "add Ada 'Heirloom 3 lb 1 cp' tags=keep --force",
        &format!("add Hoard '{loot}'"),
    ];
    Table::new(rules, &lines)
}

/// How many things each carrier has equipped.
fn equipped(table: &Table) -> Vec<usize> {
    let carriers = table.state.party.carriers.iter();
    carriers
        .map(|carrier| carrier.items.iter().filter(|item| item.equipped).count())
        .collect()
}

/// Checks what every plan promises, and returns the party after it.
fn with_promises_kept(before: &Table, line: &str) -> Table {
    let mut after = before.clone();
    let said = carry_out(&mut after, line);
    let said_again = wording(&planned(before, line));
    assert_eq!(said, said_again, "the same party gives the same plan");
    assert!(after.state.speed() >= before.state.speed(), "{said}");
    assert_eq!(after.count("Ada", "Heirloom"), 1, "{said}");
    assert_eq!(after.count("Hoard", "Relic"), 1, "{said}");
    assert_eq!(after.count("Hoard", "Locket"), 1, "{said}");
    assert_eq!(equipped(&after), equipped(before), "{said}");
    after
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn a_large_plan_keeps_its_promises(
        rules in select(&AWKWARD_RULES[..]),
        torches in 5..30_u32,
        is_riding in any::<bool>(),
    ) {
        let mut table = large_party(rules, torches);
        if is_riding {
            table.run("mount Pip Bess");
        }
        let lightened = with_promises_kept(&table, "lighten Ada");
        prop_assert!(lightened.sheet("Ada").speed > table.sheet("Ada").speed);
        let hauled = with_promises_kept(&table, "haul Hoard");
        prop_assert!(hauled.sheet("Hoard").worth < table.sheet("Hoard").worth);
        with_promises_kept(&table, "balance");
        with_promises_kept(&table, "stow Ada");
    }
}
