//! Closing the terminal, signals and job control.

use rustix::process::{Pid, Signal, WaitOptions, test_kill_process, waitpid};

use super::terminal::{Terminal, command, eventually, signal};
use crate::support::{BINARY, Shell};

const CTRL_Z: &str = "\x1a";
/// crossterm does not return from reading this until the rest has come.
const HALF_A_PASTE: &str = "\x1b[200~torch";

fn example() -> Shell {
    Shell::new("--example", &[])
}

fn ignoring_sighup(shell: &Shell) -> Terminal {
    let mut script = command(shell, "sh");
    script.args(["-c", "trap '' HUP; exec \"$0\"", BINARY]);
    Terminal::running(script)
}

fn under_setsid(shell: &Shell) -> Terminal {
    let mut app = command(shell, BINARY);
    app.set_controlling_tty(false);
    Terminal::running(app)
}

/// A shell with job control. Without line editing, it leaves the terminal as it found it.
fn bash(shell: &Shell) -> Terminal {
    let mut bash = command(shell, "bash");
    bash.args(["--norc", "--noprofile", "--noediting", "-i"]);
    bash.env("PS1", "ready> ");
    bash.env("HISTFILE", "");
    bash.env("LC_ALL", "C");
    bash.env("APP", BINARY);
    let mut terminal = Terminal::running(bash);
    terminal.sees("ready>");
    terminal
}

fn app_in_bash(shell: &Shell) -> Terminal {
    let mut terminal = bash(shell);
    terminal.send("\"$APP\"\n").is_taken_over("Blutar");
    terminal
}

#[track_caller]
fn shell_answers(terminal: &mut Terminal) {
    terminal
        .send("echo $((6 * 7)) mules\n")
        .sees("42 mules")
        .is_restored();
}

#[track_caller]
fn takes_keys_and_quits(terminal: &mut Terminal) {
    terminal
        .is_taken_over("? help")
        .send("2")
        .sees("Isolde · mage")
        .send("q")
        .is_restored();
}

#[test]
fn a_closed_terminal_ends_the_app_on_every_screen_without_sighup() {
    for start in [ignoring_sighup, under_setsid] {
        for (shell, text) in [(Shell::empty(), "Start a party"), (example(), "? help")] {
            let mut terminal = start(&shell);
            terminal.sees(text);
            assert_eq!(terminal.close().ends().exit_code(), 0);
        }
    }
}

#[test]
fn a_terminal_closed_in_the_middle_of_a_paste_ends_the_app() {
    let shell = example();
    let before = shell.files();
    let mut terminal = under_setsid(&shell);
    terminal
        .sees("Blutar")
        .send(&format!("2{HALF_A_PASTE}"))
        .send("es");
    assert_eq!(terminal.close().ends().exit_code(), 0);
    assert_eq!(shell.files(), before);
}

#[test]
fn sigterm_and_sigint_give_the_terminal_back_on_every_screen() {
    for sent in [Signal::TERM, Signal::INT] {
        for (shell, text) in [(Shell::empty(), "Start a party"), (example(), "Blutar")] {
            let mut terminal = Terminal::start(&shell, "");
            signal(terminal.sees(text).foreground_job(), sent);
            terminal.ends_restored();
        }
    }
}

#[test]
fn sigterm_is_heard_in_the_middle_of_a_paste() {
    let shell = example();
    let mut terminal = Terminal::start(&shell, "");
    terminal
        .sees("Blutar")
        .send(&format!("2{HALF_A_PASTE}"))
        .sees("Isolde · mage")
        .send("es");
    signal(terminal.foreground_job(), Signal::TERM);
    terminal.ends_restored();
}

#[test]
fn sigtstp_gives_the_terminal_back_until_sigcont() {
    let shell = example();
    let mut terminal = Terminal::start(&shell, "");
    let app = terminal.sees("Blutar").foreground_job();
    signal(app, Signal::TSTP);
    terminal.is_restored();
    let options = WaitOptions::UNTRACED | WaitOptions::NOHANG;
    assert!(eventually(|| waitpid(Pid::from_raw(app), options)
        .unwrap()
        .is_some_and(|(_, status)| status.stopped())));
    signal(app, Signal::CONT);
    takes_keys_and_quits(&mut terminal);
}

#[test]
fn ctrl_z_goes_to_the_shell_and_fg_comes_back_to_the_same_prompt() {
    let shell = example();
    let mut terminal = app_in_bash(&shell);
    terminal
        .send("a3 torc")
        .sees("3 torc")
        .send(CTRL_Z)
        .sees("Stopped");
    shell_answers(&mut terminal);
    shell.ok("set Blutar name=Bluto");
    terminal
        .send("fg\n")
        .is_taken_over("3 torc")
        .sees("Bluto")
        .send("hes\r")
        .sees("Added to Bluto");
    takes_keys_and_quits(&mut terminal);
}

#[test]
fn ctrl_z_works_on_the_welcome_screen_and_through_a_script() {
    let shell = Shell::empty();
    let mut terminal = bash(&shell);
    terminal
        .send("sh -c '\"$APP\"; echo script ended: $?'\n")
        .is_taken_over("Start a party");
    terminal.send(CTRL_Z).sees("Stopped");
    shell_answers(&mut terminal);
    terminal
        .send("fg\n")
        .is_taken_over("Start a party")
        .send("q")
        .sees("script ended: 0");
}

#[test]
fn ctrl_z_does_nothing_where_no_shell_could_bring_the_app_back() {
    let shell = example();
    let mut terminal = Terminal::start(&shell, "");
    takes_keys_and_quits(terminal.sees("Blutar").send(CTRL_Z));
}

#[test]
fn fg_redraws_in_raw_mode_after_either_stop_signal() {
    for sent in [Signal::TSTP, Signal::STOP] {
        let shell = example();
        let mut terminal = app_in_bash(&shell);
        signal(terminal.foreground_job(), sent);
        terminal.sees("Stopped").send("printf '\\033[2J'\n");
        terminal.until("a wiped screen", |screen| {
            !screen.contents().contains("? help")
        });
        takes_keys_and_quits(terminal.send("fg\n"));
    }
}

#[test]
fn bg_leaves_the_terminal_to_the_shell_until_fg() {
    for sent in [Signal::TSTP, Signal::STOP] {
        let shell = example();
        let mut terminal = app_in_bash(&shell);
        signal(terminal.foreground_job(), sent);
        terminal.sees("Stopped").send("bg\n").is_restored();
        shell_answers(&mut terminal);
        takes_keys_and_quits(terminal.send("fg\n"));
    }
}

#[test]
fn an_app_started_in_the_background_waits_for_fg() {
    let shell = example();
    let mut terminal = bash(&shell);
    shell_answers(terminal.send("\"$APP\" &\n"));
    takes_keys_and_quits(terminal.send("fg\n"));
}

#[test]
fn kill_ends_a_suspended_app_and_leaves_the_shell_alone() {
    let shell = example();
    let mut terminal = app_in_bash(&shell);
    let app = Pid::from_raw(terminal.foreground_job()).unwrap();
    terminal.send(CTRL_Z).sees("Stopped").send("kill %1\n");
    // The shell may reap a job only at its next prompt, and until then the process is still listed.
    let is_gone = || {
        terminal.send("\n");
        test_kill_process(app).is_err()
    };
    assert!(eventually(is_gone), "it is still there");
    shell_answers(&mut terminal);
}

#[test]
fn keys_typed_before_the_app_has_started_are_keys() {
    let shell = example();
    let mut script = command(&shell, "sh");
    script.args([
        "-c",
        "until [ -e typed ]; do sleep 0.1; done; exec \"$0\"",
        BINARY,
    ]);
    let mut terminal = Terminal::running(script);
    terminal.send("2achalk\r").sees("2achalk");
    std::fs::write(shell.home().join("typed"), "").unwrap();
    terminal.sees("Added to Isolde");
}
