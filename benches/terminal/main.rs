//! The release binary beside a bare ratatui program, in the same run. Linux only.
//! `docs/performance.md` has the method and the results. `IDLE_SECONDS` shortens the idle minute.

mod subject;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use packmule::campaign::{self, Campaign, Mode, Seed};
use packmule::store::Folder;
use subject::{Running, Subject};

const STARTS: usize = 60;
const KEYS: usize = 400;
const EDITS: usize = 200;

/// A party whose carriers each have `rows` rows: a kit, and treasures of their own in a pack, two
/// sacks and their hands. The first row is a stack of daggers, for the edit to count up and down.
fn party(home: &Path, name: &str, carriers: usize, rows: usize, history: usize) -> Subject {
    const KIT: [&str; 12] = [
        "Rope",
        "Blanket",
        "Waterskin",
        "Torch",
        "Rations",
        "Oil",
        "Lantern",
        "Chalk",
        "Mirror",
        "Iron spike",
        "gp",
        "sp",
    ];
    let folder = Folder::new(home.join(name));
    campaign::create(&folder, &Seed::default(), false).unwrap();
    for carrier in 0..carriers {
        let item = |row: usize| match KIT.get(row) {
            Some(name) => format!("(name: \"{name}\", count: 2),\n"),
            None => format!(
                "(name: \"Curio {row}\", custom: true, weight: 0.1, bulk: 0.01, value: \"{row} sp\", note: \"from Zoë’s vault\"),\n"
            ),
        };
        let part = |part: usize| {
            (0..rows - 6)
                .filter(|row| row % 4 == part)
                .map(item)
                .collect::<String>()
        };
        let text = format!(
            "(name: \"Hero {carrier}\", kind: \"human\", order: {carrier}, stats: {{\"str\": \"18/50\", \"class\": \"fighter\", \"hp\": 9}}, items: [
            (name: \"Dagger\", count: 2, equipped: true), (name: \"Chain mail\", equipped: true), (name: \"Long sword\", equipped: true),
            (name: \"Backpack\", equipped: true, contents: [{}]), (name: \"Sack\", contents: [{}]), (name: \"Sack\", contents: [{}]), {}])",
            part(0), part(1), part(2), part(3)
        );
        std::fs::write(folder.path().join(format!("hero-{carrier}.ron")), text).unwrap();
    }
    let mut open = Campaign::open(folder.clone()).unwrap();
    assert_eq!(
        open.state()
            .party
            .carriers
            .iter()
            .map(|carrier| carrier.all_items().count())
            .sum::<usize>(),
        carriers * rows
    );
    for change in 0..history {
        let line = format!(
            "adjust 'Hero 0/Dagger' {}",
            if change % 2 == 0 { 1 } else { -1 }
        );
        open.run(
            &[packmule::service::parse_line(&line)
                .unwrap()
                .request
                .unwrap()
                .command()
                .unwrap()],
            Mode::default(),
        )
        .unwrap();
    }
    Subject {
        program: env!("CARGO_BIN_EXE_packmule").into(),
        folder: folder.path().into(),
    }
}

fn bare(home: &Path) -> Subject {
    assert!(
        Command::new(env!("CARGO"))
            .args(["build", "--quiet", "--release", "--example", "bare"])
            .status()
            .unwrap()
            .success()
    );
    Subject {
        program: PathBuf::from(env!("CARGO_BIN_EXE_packmule")).with_file_name("examples/bare"),
        folder: home.into(),
    }
}

/// Each subject's median in milliseconds. They take turns in shuffled order, so that drift, and
/// the cold caches that a large party leaves behind, fall on all alike.
fn medians<T>(
    subjects: &mut [T],
    samples: usize,
    mut measure: impl FnMut(&mut T, usize) -> Duration,
) -> Vec<f64> {
    let mut times = vec![Vec::new(); subjects.len()];
    for sample in 0..samples {
        let mut order: Vec<usize> = (0..subjects.len()).collect();
        order.sort_by_key(|index| {
            BuildHasherDefault::<DefaultHasher>::new().hash_one((sample, *index))
        });
        for index in order {
            times[index].push(measure(&mut subjects[index], sample));
        }
    }
    times
        .iter_mut()
        .map(|times| times.select_nth_unstable(samples / 2).1.as_secs_f64() * 1e3)
        .collect()
}

fn main() {
    const BARE: usize = 0;
    const USUAL: usize = 1;
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let home = home.path();
    let names = [
        "bare",
        "8 × 50",
        "80 × 50",
        "8 × 500",
        "8 × 50, 1,000 changes",
        "8 × 50, a second copy",
    ];
    let mut subjects = [
        bare(home),
        party(home, "usual", 8, 50, 0),
        party(home, "many", 80, 50, 0),
        party(home, "deep", 8, 500, 0),
        party(home, "old", 8, 50, 1_000),
        party(home, "twin", 8, 50, 0),
    ];

    let start = medians(&mut subjects, STARTS, |subject, _| subject.run().start);
    let mut running: Vec<Running> = subjects.iter().map(Subject::run).collect();
    let mut pressing = |keys: &[u8; 2], samples| {
        medians(&mut running, samples, |program, sample| {
            program.press(keys[sample % 2])
        })
    };
    let (key, tab, edit) = (
        pressing(b"jk", KEYS),
        pressing(b"][", KEYS),
        pressing(b"+-", EDITS),
    );
    let memory: Vec<f64> = running.iter().map(Running::peak_megabytes).collect();
    running.truncate(USUAL + 1);

    println!("| Party | Measure | Result | Against | Ratio | Target |\n|---|---|--:|--:|--:|---|");
    let row = |party: usize, measure: &str, figures: &[f64], against: usize, most: Option<f64>| {
        let (ratio, unit) = (
            figures[party] / figures[against],
            if measure.contains("memory") {
                "MB"
            } else {
                "ms"
            },
        );
        let target = most
            .map(|most| format!("{most}×{}", if ratio > most { " MISSED" } else { "" }))
            .unwrap_or_default();
        println!(
            "| {} | {measure} | {:.2} {unit} | {}: {:.2} | {ratio:.2}× | {target} |",
            names[party], figures[party], names[against], figures[against]
        );
    };
    let measures = [
        ("start to first frame", &start),
        ("key to frame, next row", &key),
        ("key to frame, next carrier", &tab),
        ("edit, saved, to frame", &edit),
        ("peak memory", &memory),
    ];
    measures
        .iter()
        .zip([4.0, 2.0, 2.0, 7.0, 4.0])
        .for_each(|((measure, figures), most)| row(USUAL, measure, figures, BARE, Some(most)));
    for party in [2, 3] {
        measures
            .iter()
            .zip([Some(10.0), Some(1.5), Some(1.5), None])
            .for_each(|((measure, figures), most)| row(party, measure, figures, USUAL, most));
    }
    for party in [4, 5] {
        [measures[0], measures[3]]
            .iter()
            .for_each(|(measure, figures)| row(party, measure, figures, USUAL, None));
    }

    let seconds = std::env::var("IDLE_SECONDS").map_or(60, |seconds| seconds.parse().unwrap());
    let (core, bytes) = running[USUAL].idle(Duration::from_secs(seconds));
    println!(
        "\nIdle for {seconds} s: {:.3}% of a core (target: under 0.2%), {bytes} bytes written to the terminal.",
        core * 100.0
    );
}
