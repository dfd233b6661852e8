//! The parties that the app is measured on.

use std::path::{Path, PathBuf};

use packmule::campaign::{self, Change, LocalParty, OpenParty, Seed};
use packmule::command::Mode;
use packmule::service::parse_line;
use packmule::store::Folder;

const KIT: &str = "Rope,Blanket,Waterskin,Torch,Rations,Oil,Lantern,Chalk,Mirror,Iron spike,gp,sp";
/// Arms and containers, which every carrier has.
const FIXED_ROWS: usize = 6;

pub struct Shape {
    pub carriers: usize,
    /// For each carrier.
    pub rows: usize,
    /// How many changes are in its history.
    pub changes: usize,
}

/// Each carrier has a kit, and treasures of their own in a pack, two sacks and their hands. The
/// first row is a stack of daggers, for the edit to count up and down.
pub fn make(path: &Path, shape: &Shape) -> PathBuf {
    let folder = Folder::new(path.to_path_buf());
    campaign::create(&folder, &Seed::default(), false).unwrap();
    for number in 0..shape.carriers {
        let file = path.join(format!("hero-{number}.ron"));
        std::fs::write(file, carrier(number, shape.rows)).unwrap();
    }

    let mut campaign = LocalParty::open(folder).unwrap();
    let carriers = campaign.view().state.party.carriers.iter();
    let rows: usize = carriers.map(|carrier| carrier.all_items().count()).sum();
    assert_eq!(rows, shape.carriers * shape.rows);
    for by in [1, -1].iter().cycle().take(shape.changes) {
        let args = parse_line(&format!("adjust 'Hero 0/Dagger' {by}")).unwrap();
        let command = args.request.unwrap().command().unwrap();
        campaign
            .change(&Change::Commands(vec![command]), Mode::default())
            .unwrap();
    }
    path.to_path_buf()
}

fn carrier(number: usize, rows: usize) -> String {
    let mut quarters: [String; 4] = Default::default();
    for row in 0..rows - FIXED_ROWS {
        quarters[row % 4] += &item(row);
    }
    let [packed, first_sack, second_sack, loose] = quarters;
    format!(
        r#"(
            name: "Hero {number}", kind: "human", order: {number},
            stats: {{"str": "18/50", "class": "fighter", "hp": 9}},
            items: [
                (name: "Dagger", count: 2, equipped: true),
                (name: "Chain mail", equipped: true),
                (name: "Long sword", equipped: true),
                (name: "Backpack", equipped: true, contents: [{packed}]),
                (name: "Sack", contents: [{first_sack}]),
                (name: "Sack", contents: [{second_sack}]),
                {loose}
            ],
        )"#
    )
}

fn item(row: usize) -> String {
    match KIT.split(',').nth(row) {
        Some(name) => format!("(name: \"{name}\", count: 2),\n"),
        None => format!(
            "(name: \"Curio {row}\", custom: true, weight: 0.1, bulk: 0.01, value: \"{row} sp\", \
             note: \"from Zoë’s vault\"),\n"
        ),
    }
}
