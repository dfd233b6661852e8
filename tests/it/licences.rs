//! The binary carries its notices, and they name files that exist.

use std::fs;

use crate::support::{Shell, assert_has, repo_file};

#[test]
fn every_notice_and_licence_is_printed_whole_without_a_party() {
    let shell = Shell::empty();
    let printed = shell.ok("licences");
    let texts = fs::read_dir(repo_file("licences")).unwrap();
    let texts = texts.map(|entry| entry.unwrap().path());
    for path in texts.chain(["LICENSE", "NOTICE.md"].map(repo_file)) {
        assert_has(&printed, fs::read_to_string(path).unwrap().trim_end());
    }
    assert_eq!(shell.ok("licenses"), printed);
}

#[test]
fn each_pattern_in_the_notice_has_files() {
    let notice = fs::read_to_string(repo_file("NOTICE.md")).unwrap();
    let quoted = notice.split('`');
    let patterns: Vec<&str> = quoted
        .filter_map(|text| text.strip_suffix("*.ron"))
        .collect();
    assert!(!patterns.is_empty());
    for pattern in patterns {
        let (folder, start) = pattern.rsplit_once('/').unwrap();
        let files = fs::read_dir(repo_file(folder)).unwrap();
        let mut names = files.map(|entry| entry.unwrap().file_name());
        assert!(
            names.any(|name| name.to_string_lossy().starts_with(start)),
            "{pattern}"
        );
    }
}
