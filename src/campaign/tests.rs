//! Fails each file operation of a commit in turn: once, and from there on as a dead disk or a
//! killed process would.

use std::fs;
use std::ops::Range;
use std::path::Path;

use tempfile::TempDir;

use super::{Campaign, Change, Seed, Session, create};
use crate::command::{self, Command, Mode, Outcome};
use crate::model::{Party, Viewer};
use crate::refusal::Refusal;
use crate::service::parse_line;
use crate::store::{Folder, Snapshot, faults};

const FOR_EVER: usize = usize::MAX;

fn command(line: &str) -> Command {
    parse_line(line)
        .unwrap()
        .request
        .unwrap()
        .command()
        .unwrap()
}

impl Campaign {
    fn make(&mut self, change: &Change) -> Result<Outcome, Refusal> {
        let mut session = Session {
            viewer: Viewer::Gm,
            ..Session::default()
        };
        self.change(&mut session, change, Mode::default())
    }

    fn run(&mut self, commands: &[Command]) -> Result<Outcome, Refusal> {
        self.make(&Change::Commands(commands.to_vec()))
    }
}

/// The example party with one change in its history, which can be put back any number of times.
struct Example {
    home: TempDir,
    pristine: TempDir,
    opened: Campaign,
    /// What each set of files that has been seen opens as.
    seen: Vec<(Snapshot, Party)>,
}

impl Example {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let folder = Folder::new(home.path());
        let seed = Seed {
            example: true,
            ..Seed::default()
        };
        create(&folder, &seed, false).unwrap();
        let mut opened = Campaign::open(folder).unwrap();
        opened.run(&[command("pay Pip 3 --to Hob")]).unwrap();
        let pristine = tempfile::tempdir().unwrap();
        copy_folder(home.path(), pristine.path());
        Self {
            home,
            pristine,
            opened,
            seen: Vec::new(),
        }
    }

    /// Puts the files back, and gives the party as it was open then.
    fn afresh(&self) -> Campaign {
        fs::remove_dir_all(self.home.path()).unwrap();
        copy_folder(self.pristine.path(), self.home.path());
        Campaign {
            folder: self.opened.folder.clone(),
            contents: self.opened.contents.clone(),
            state: self.opened.state.clone(),
            broken: Vec::new(),
            revision: 0,
        }
    }

    /// The party as the next process finds it. The folder is read, and so recovered, every time.
    /// Parsing and checking take most of the time, and are done once for the same bytes.
    fn reopened(&mut self) -> Party {
        let folder = &self.opened.folder;
        assert!(folder.holds_party());
        let files = folder.read().unwrap();
        if let Some((_, party)) = self.seen.iter().find(|(seen, _)| *seen == files) {
            return party.clone();
        }
        let campaign = Campaign::open(folder.clone()).unwrap();
        assert_eq!(campaign.contents.files, files);
        assert_eq!(campaign.check(Viewer::Gm).errors, []);
        self.seen.push((files, campaign.state.party.clone()));
        campaign.state.party
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.home.path().join(file)).unwrap()
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.home.path().join(file), text).unwrap();
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let entry = entry.unwrap();
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}

/// Whichever operations of `change` fail, the party is wholly before it or wholly after, and in
/// the second case a step `back` takes it back.
fn assert_all_or_nothing(change: impl Fn(&mut Campaign) -> Result<Outcome, Refusal>, back: Change) {
    let mut example = Example::new();
    let before = example.reopened();
    let (outcome, operations) = faults::during(0..0, || change(&mut example.afresh()));
    let after = outcome.unwrap().state.party;

    let mut failures: Vec<Range<usize>> = Vec::new();
    for first in 0..operations {
        failures.push(first..first + 1);
        failures.push(first..FOR_EVER);
    }
    let mut saves = 0;
    for failing in &failures {
        let mut campaign = example.afresh();
        let (outcome, _) = faults::during(failing.clone(), || change(&mut campaign));
        let expected = if outcome.is_ok() { &after } else { &before };
        assert_eq!(campaign.state.party, *expected, "on screen, {failing:?}");
        let (found, _) = faults::during(0..FOR_EVER, || example.reopened());
        assert_eq!(found, *expected, "with the disk still full, {failing:?}");
        assert_eq!(example.reopened(), *expected, "on the disk, {failing:?}");
        if outcome.is_ok() {
            saves += 1;
            campaign.make(&back).unwrap();
            assert_eq!(example.reopened(), before, "in the history, {failing:?}");
        }
    }
    assert!(
        0 < saves && saves < failures.len(),
        "it must fail on both sides of the moment of commit"
    );
}

fn assert_command_is_all_or_nothing(line: &str) {
    let commands = [command(line)];
    assert_all_or_nothing(|campaign| campaign.run(&commands), Change::Undo);
}

#[test]
fn a_change_to_two_carriers_is_all_or_nothing() {
    assert_command_is_all_or_nothing("move Blutar/Tapestry Bess");
}

#[test]
fn a_change_to_the_whole_party_is_all_or_nothing() {
    assert_command_is_all_or_nothing("pass 1 day");
}

#[test]
fn removing_a_file_is_all_or_nothing() {
    assert_command_is_all_or_nothing("remove Hoard --with-contents");
}

#[test]
fn making_a_file_is_all_or_nothing() {
    assert_command_is_all_or_nothing("new Camp stash");
}

#[test]
fn an_undo_is_all_or_nothing() {
    assert_all_or_nothing(|campaign| campaign.make(&Change::Undo), Change::Redo);
}

#[test]
fn a_hand_edit_saved_during_a_command_is_kept() {
    let example = Example::new();
    let edit = r#"(name: "Bess", kind: "stash")"#;
    let mut campaign = example.afresh();
    let lock = campaign.begin(Mode::default()).unwrap();
    let commands = [command("move Blutar/Tapestry Bess")];
    let decided = command::apply(&campaign.state, &commands, false).unwrap();
    example.write("bess.ron", edit);
    let outcome = campaign.record(&mut Session::default(), lock, decided, None);
    let refusal = outcome.unwrap_err().to_string();
    assert!(refusal.contains("bess.ron was edited just now"));
    assert_eq!(example.read("bess.ron"), edit);
    assert!(example.read("blutar.ron").contains("Tapestry"));
}

#[test]
fn a_hand_edit_after_a_crash_is_kept_and_so_is_the_unfinished_change() {
    let example = Example::new();
    let commands = [command("move Blutar/Tapestry Bess")];
    // Crash later and later, until the tapestry has left one file and not reached the other.
    for first in 0.. {
        let mut campaign = example.afresh();
        let (_, tried) = faults::during(first..FOR_EVER, || campaign.run(&commands));
        assert!(first < tried, "no crash left the change half done");
        let both = example.read("blutar.ron") + &example.read("bess.ron");
        if !both.contains("Tapestry") {
            break;
        }
    }
    let edited = example.read("bess.ron").replace("Bess", "Bessie");
    example.write("bess.ron", &edited);

    let campaign = Campaign::open(Folder::new(example.home.path())).unwrap();
    assert_eq!(example.read("bess.ron"), edited);
    assert!(example.read("bess.ron.1.unsaved").contains("Tapestry"));
    let warning = campaign.view(&Session::default()).warnings[0].headline();
    assert!(warning.starts_with("bess.ron.1.unsaved: a change was interrupted"));
}
