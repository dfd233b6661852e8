//! The release binary beside a bare ratatui program, in the same run. Linux only.
//! `docs/performance.md` has the method and the results. `IDLE_SECONDS` shortens the idle minute.

mod parties;
mod subject;
mod table;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use parties::Shape;
use subject::{Running, Subject};

const STARTS: usize = 60;
const KEYS: usize = 400;
const EDITS: usize = 200;
const OPENINGS: usize = 60;

/// The subjects, by their place in every list of figures.
const BARE: usize = 0;
const USUAL: usize = 1;
const MANY: usize = 2;
const DEEP: usize = 3;
const OLD: usize = 4;
const TWIN: usize = 5;
const NAMES: [&str; 6] = [
    "bare",
    "8 × 50",
    "80 × 50",
    "8 × 500",
    "8 × 50, 1,000 changes",
    "8 × 50, a second copy",
];

/// Every key that opens a prompt.
const PROMPTS: &str = "ambH$oSTr/:0?";

/// The key that opens a prompt or a form, and what is then typed there.
const TYPING: [(char, &str); 6] = [
    ('T', "300 miles moor"),
    ('a', "6 torches, rope"),
    ('m', "hero 3"),
    (':', "pass 90 days"),
    ('/', "curio 7"),
    ('e', "Dirk"),
];

/// One figure for each subject.
struct Measure {
    name: &'static str,
    unit: &'static str,
    figures: Vec<f64>,
}

fn main() {
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut subjects = subjects(home.path());
    let start = timed(
        "start to first frame",
        medians(&mut subjects, STARTS, |subject, _| subject.run().start),
    );

    let mut running: Vec<Running> = subjects.iter().map(Subject::run).collect();
    let key = timed(
        "key to frame, next row",
        pressing(&mut running, b"jk", KEYS),
    );
    let tab = timed(
        "key to frame, next carrier",
        pressing(&mut running, b"][", KEYS),
    );
    let edit = timed(
        "edit, saved, to frame",
        pressing(&mut running, b"+-", EDITS),
    );
    let memory = Measure {
        name: "peak memory",
        unit: "MB",
        figures: running.iter().map(Running::peak_megabytes).collect(),
    };
    running.truncate(USUAL + 1);

    println!("| Party | Measure | Result | Against | Ratio | Target |");
    println!("|---|---|--:|--:|--:|---|");
    for (measure, most) in [
        (&start, 6.0),
        (&key, 1.5),
        (&tab, 1.5),
        (&edit, 7.0),
        (&memory, 6.0),
    ] {
        print_row(measure, USUAL, BARE, Some(most));
    }
    for party in [MANY, DEEP] {
        print_row(&start, party, USUAL, Some(10.0));
        print_row(&key, party, USUAL, Some(1.5));
        print_row(&tab, party, USUAL, Some(1.5));
        print_row(&edit, party, USUAL, None);
    }
    for party in [OLD, TWIN] {
        print_row(&start, party, USUAL, None);
        print_row(&edit, party, USUAL, None);
    }
    print_prompts(&subjects[USUAL]);
    print_typing(&subjects);
    print_idling(&running[USUAL]);
    drop(running);
    table::print(&subjects[USUAL].program, home.path());
}

fn subjects(home: &Path) -> Vec<Subject> {
    let build = ["build", "--quiet", "--release", "--example", "bare"];
    assert!(
        Command::new(env!("CARGO"))
            .args(build)
            .status()
            .unwrap()
            .success()
    );
    let packmule = PathBuf::from(env!("CARGO_BIN_EXE_packmule"));
    let mut subjects = vec![Subject {
        program: packmule.with_file_name("examples/bare"),
        arguments: Vec::new(),
        folder: home.into(),
    }];

    let shapes = [
        (8, 50, 0),
        (80, 50, 0),
        (8, 500, 0),
        (8, 50, 1_000),
        (8, 50, 0),
    ];
    for (carriers, rows, changes) in shapes {
        let path = home.join(subjects.len().to_string());
        let folder = parties::make(
            &path,
            &Shape {
                carriers,
                rows,
                changes,
            },
        );
        subjects.push(Subject {
            program: packmule.clone(),
            arguments: Vec::new(),
            folder,
        });
    }
    subjects
}

fn timed(name: &'static str, figures: Vec<f64>) -> Measure {
    Measure {
        name,
        unit: "ms",
        figures,
    }
}

/// The two keys undo each other, and are pressed in turn.
fn pressing(running: &mut [Running], keys: &[u8; 2], samples: usize) -> Vec<f64> {
    medians(running, samples, |program, sample| {
        program.press(keys[sample % 2])
    })
}

/// Each subject's median in milliseconds. They take turns in shuffled order, so that drift, and
/// the cold caches that a large party leaves behind, fall on all alike.
fn medians<T>(
    subjects: &mut [T],
    samples: usize,
    mut measure: impl FnMut(&mut T, usize) -> Duration,
) -> Vec<f64> {
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    let mut times = vec![Vec::new(); subjects.len()];
    for sample in 0..samples {
        let mut order: Vec<usize> = (0..subjects.len()).collect();
        order.sort_by_key(|index| hasher.hash_one((sample, *index)));
        for index in order {
            times[index].push(measure(&mut subjects[index], sample));
        }
    }
    times.into_iter().map(median).collect()
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn target(ratio: f64, most: f64) -> String {
    format!("{most}×{}", if ratio > most { " MISSED" } else { "" })
}

fn print_row(measure: &Measure, party: usize, against: usize, most: Option<f64>) {
    let Measure {
        name,
        unit,
        figures,
    } = measure;
    let ratio = figures[party] / figures[against];
    let target = most.map(|most| target(ratio, most)).unwrap_or_default();
    println!(
        "| {} | {name} | {:.2} {unit} | {}: {:.2} | {ratio:.2}× | {target} |",
        NAMES[party], figures[party], NAMES[against], figures[against]
    );
}

/// Each opening is the first in a new process, so that nothing is cached from an earlier one.
fn print_prompts(subject: &Subject) {
    println!("\n| Prompt | To its frame | An ordinary key | Ratio | Target | With its previews |");
    println!("|---|--:|--:|--:|---|--:|");
    for key in PROMPTS.chars() {
        let mut ordinary = Vec::new();
        let mut shown = Vec::new();
        let mut settled = Vec::new();
        for _ in 0..OPENINGS {
            let mut program = subject.run();
            program.press(b'j');
            ordinary.push(program.press(b'k'));
            let opening = program.open(key as u8);
            shown.push(opening.first_frame);
            settled.push(opening.last_frame);
        }
        let [ordinary, shown, settled] = [ordinary, shown, settled].map(median);
        let ratio = shown / ordinary;
        let target = target(ratio, 3.0);
        println!(
            "| `{key}` | {shown:.2} ms | {ordinary:.2} | {ratio:.2}× | {target} | {settled:.2} ms |"
        );
    }
}

/// Both figures are medians of a few runs. The echo is that of the text's slowest letter.
fn print_typing(subjects: &[Subject]) {
    const RUNS: usize = 7;
    println!("\n| Party | Typed | Slowest echo | An ordinary key | Ratio | Target |");
    println!("|---|---|--:|--:|--:|---|");
    for party in [USUAL, DEEP] {
        for (key, text) in TYPING {
            let mut ordinary = Vec::new();
            let mut echoes = vec![Vec::new(); text.len()];
            for _ in 0..RUNS {
                let mut program = subjects[party].run();
                ordinary.extend(program.type_text("jkjk"));
                program.open(key as u8);
                for (letter, time) in program.type_text(text).into_iter().enumerate() {
                    echoes[letter].push(time);
                }
            }
            let ordinary = median(ordinary);
            let echo = echoes.into_iter().map(median).fold(0.0, f64::max);
            let ratio = echo / ordinary;
            println!(
                "| {} | `{key}` `{text}` | {echo:.2} ms | {ordinary:.2} | {ratio:.2}× | {} |",
                NAMES[party],
                target(ratio, 3.0)
            );
        }
    }
}

fn idle_time() -> Duration {
    Duration::from_secs(
        std::env::var("IDLE_SECONDS").map_or(60, |seconds| seconds.parse().unwrap()),
    )
}

fn print_idling(program: &Running) {
    let seconds = idle_time().as_secs();
    let idling = program.idle(idle_time());
    println!(
        "\nIdle for {seconds} s: {:.3}% of a core (target: under 0.2%), {} bytes written to the \
         terminal.",
        idling.share_of_core * 100.0,
        idling.bytes_written
    );
}
