//! Fails each file operation of a commit in turn: once, and from there on as a dead disk or a
//! killed process would.

use std::fs;

use super::{Campaign, Direction, Mode, Seed, create};
use crate::command::Outcome;
use crate::model::Party;
use crate::refusal::Refusal;
use crate::service::parse_line;
use crate::store::{Folder, faults};

fn example(home: &tempfile::TempDir) -> Campaign {
    let folder = Folder::new(home.path());
    create(
        &folder,
        &Seed {
            example: true,
            ..Seed::default()
        },
        false,
    )
    .unwrap();
    let mut campaign = Campaign::open(folder).unwrap();
    run(&mut campaign, "pay Pip 3 --to Hob").unwrap();
    campaign
}

fn run(campaign: &mut Campaign, line: &str) -> Result<Outcome, Refusal> {
    match parse_line(line).unwrap().request.unwrap().command() {
        Some(command) => campaign.run(&[command], Mode::default()),
        None => campaign.step(Direction::Undo, Mode::default()),
    }
}

fn reopened(campaign: &Campaign) -> Party {
    let campaign = Campaign::open(campaign.folder().clone()).unwrap();
    assert_eq!(campaign.check().errors, []);
    campaign.state().party.clone()
}

#[test]
fn a_failure_at_any_operation_leaves_the_party_wholly_before_or_wholly_after() {
    for line in [
        "move Blutar/Tapestry Bess",
        "pass 1 day",
        "remove Hoard --with-contents",
        "new Camp stash",
        "undo",
    ] {
        let home = tempfile::tempdir().unwrap();
        let mut campaign = example(&home);
        let before = reopened(&campaign);
        let (outcome, operations) = faults::during(0..0, || run(&mut campaign, line));
        let after = outcome.unwrap().state.party;
        let mut seen = Vec::new();
        for failing in (0..operations).flat_map(|first| [first..first + 1, first..usize::MAX]) {
            let home = tempfile::tempdir().unwrap();
            let mut campaign = example(&home);
            let saved = faults::during(failing.clone(), || run(&mut campaign, line))
                .0
                .is_ok();
            let expected = if saved { &after } else { &before };
            assert_eq!(
                &campaign.state().party,
                expected,
                "on screen: `{line}` failing {failing:?}"
            );
            assert_eq!(
                &faults::during(0..usize::MAX, || reopened(&campaign)).0,
                expected,
                "while the disk is still full"
            );
            assert_eq!(
                &reopened(&campaign),
                expected,
                "on disk: `{line}` failing {failing:?}"
            );
            if saved {
                campaign
                    .step(
                        if line == "undo" {
                            Direction::Redo
                        } else {
                            Direction::Undo
                        },
                        Mode::default(),
                    )
                    .unwrap();
                assert_eq!(
                    reopened(&campaign),
                    before,
                    "the history of `{line}` failing {failing:?}"
                );
            }
            seen.push(saved);
        }
        assert!(
            seen.contains(&true) && seen.contains(&false),
            "`{line}` failed on both sides of its commit"
        );
    }
}

#[test]
fn a_hand_edit_saved_during_a_command_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut campaign = example(&home);
    let (path, edit) = (
        home.path().join("bess.ron"),
        "(name: \"Bess\", kind: \"stash\")",
    );
    let command = parse_line("move Blutar/Tapestry Bess")
        .unwrap()
        .request
        .unwrap()
        .command()
        .unwrap();
    let refusal = campaign.change(Mode::default(), |state| {
        fs::write(&path, edit).unwrap();
        crate::command::apply(state, &[command], false)
    });
    assert!(
        refusal
            .unwrap_err()
            .to_string()
            .contains("bess.ron was edited just now")
    );
    assert_eq!(fs::read_to_string(path).unwrap(), edit);
    assert!(
        fs::read_to_string(home.path().join("blutar.ron"))
            .unwrap()
            .contains("Tapestry")
    );
}

#[test]
fn a_hand_edit_after_a_crash_is_kept_and_so_is_the_unfinished_change() {
    let half_done = (0..).find_map(|first| {
        let home = tempfile::tempdir().unwrap();
        let mut campaign = example(&home);
        faults::during(first..usize::MAX, || {
            run(&mut campaign, "move Blutar/Tapestry Bess").ok()
        });
        let has_it = |file| {
            fs::read_to_string(home.path().join(file))
                .unwrap()
                .contains("Tapestry")
        };
        (!has_it("blutar.ron") && !has_it("bess.ron")).then_some(home)
    });
    let home = half_done.unwrap();
    let edited = fs::read_to_string(home.path().join("bess.ron"))
        .unwrap()
        .replace("Bess", "Bessie");
    fs::write(home.path().join("bess.ron"), &edited).unwrap();

    let campaign = Campaign::open(Folder::new(home.path())).unwrap();
    assert_eq!(
        fs::read_to_string(home.path().join("bess.ron")).unwrap(),
        edited
    );
    assert!(
        fs::read_to_string(home.path().join("bess.ron.1.unsaved"))
            .unwrap()
            .contains("Tapestry")
    );
    assert!(
        campaign.warnings()[0]
            .headline()
            .starts_with("bess.ron.1.unsaved: a change was interrupted")
    );
}
