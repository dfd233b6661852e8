//! The real binary in a real terminal.

mod signals;
mod terminal;

use crate::support::{BINARY, Shell, assert_has};
use terminal::Terminal;

#[test]
fn a_newcomer_makes_a_dwarf_quits_and_finds_it_all_there() {
    let shell = Shell::empty();
    let mut terminal = Terminal::start(&shell, "");
    terminal
        .sees("Start a party")
        .send("\r")
        .sees("Your character")
        .send("Dorn\rdw\r\r14\r")
        .sees("Press a");
    terminal
        .send("achain mail, backpack, 6 torches, rop\r")
        .sees("Light · MV 4")
        .send("q")
        .ends_restored();
    Terminal::start(&shell, "")
        .sees("Dorn · dwarf · Str 14")
        .sees("3.5/14")
        .send("\x03")
        .ends_restored();
}

#[test]
fn no_color_keeps_reverse_video_and_sends_no_colour() {
    let shell = Shell::new("--example", &[]);
    Terminal::start(&shell, "1")
        .sees("? help")
        .until("plain screen", |screen| {
            let cells = || {
                (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)))
            };
            cells().any(|cell| cell.inverse())
                && cells().all(|cell| cell.fgcolor() == vt100::Color::Default)
        });
}

#[test]
fn a_paste_a_click_and_a_change_from_another_terminal_arrive() {
    let shell = Shell::new("--example", &[]);
    let mut terminal = Terminal::start(&shell, "");
    terminal
        .sees("Blutar")
        .send("\x1b[<0;22;2M")
        .sees("Isolde · mage")
        .send("\x1b[200~quill\rchalk\x1b[201~")
        .sees("quill, chalk");
    terminal.send("\r").sees("Added to Isolde");
    shell.ok("set Isolde name=Yseult");
    terminal.sees("Yseult · mage");
}

#[test]
fn a_second_party_is_started_in_the_app_and_the_first_opened_again() {
    let shell = Shell::new("--example", &[]);
    let mut terminal = Terminal::start(&shell, "");
    terminal.sees("Blutar").send("O").sees("Open a party");
    terminal.send("j").sees("Enter start").send("\r");
    terminal.sees("name ›").send("Red Marsh\r");
    terminal.sees("Your character").send("Dorn\r\r\r\r");
    terminal.sees("Red Marsh · ").sees("Press a").send("O");
    terminal.sees("▸ Red Marsh").send("j\r").sees("Blutar");
    terminal.send("q").ends_restored();
    assert_has(&shell.ok("parties"), "red-marsh");
}

#[test]
fn the_app_and_the_shell_go_on_with_the_party_that_the_app_opened_last() {
    let user = Shell::empty();
    let run = |line: &str| {
        let output = std::process::Command::new(BINARY)
            .args(line.split(' '))
            .env("HOME", user.home())
            .env_remove("XDG_DATA_HOME")
            .env_remove("PACKMULE_PARTY")
            .current_dir(user.home())
            .output()
            .unwrap();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let open = || {
        let mut command = terminal::command(&user, BINARY);
        command.env_remove("PACKMULE_PARTY");
        Terminal::running(command)
    };
    run("init --example --name First");
    run("--party second init --example --name Second");
    let mut app = open();
    app.sees("First · ").send("O").sees("▸ First").send("j\r");
    app.sees("Second · ").send("q").ends_restored();
    open().sees("Second · ").send("q").ends_restored();

    let [printed, remarked] = run("new Ada human --json");
    assert!(serde_json::from_str::<serde_json::Value>(&printed).is_ok());
    assert_has(&remarked, "Using “Second”");
    assert!(user.home().join("second/ada.ron").exists());
    assert_eq!(run("export")[0], run("--party second export")[0]);

    std::fs::remove_dir_all(user.home().join("second")).unwrap();
    assert!(run("show")[0].starts_with("First · "));
}

#[test]
fn the_apps_editor_saves_a_note_unless_it_was_changed_meanwhile() {
    let shell = Shell::new("", &["new Ada human"]);
    let edit_with = |script: &str| {
        let mut command = terminal::command(&shell, BINARY);
        command.env("VISUAL", format!("sh -c '{script}' editor"));
        command.env("PACKMULE", BINARY);
        command.env("TMPDIR", shell.home());
        let mut app = Terminal::running(command);
        app.sees("Ada").send(":note Ada --edit\r");
        app
    };
    edit_with(r#"echo first > "$1""#).sees("first");
    assert_eq!(shell.ok("note Ada"), "first\n");
    edit_with(r#""$PACKMULE" set Ada note=second; echo third > "$1""#)
        .sees("changed elsewhere")
        .sees("note-");
    assert_eq!(shell.ok("note Ada"), "second\n");
}

#[test]
fn the_gm_hosts_by_a_key_and_nobodys_change_disturbs_anothers_typing() {
    let gm = Shell::new("--example", &[]);
    std::fs::write(gm.config_file(), r#"(listen: "127.0.0.1:0")"#).unwrap();
    let mut gms = Terminal::start(&gm, "");
    gms.sees("? help")
        .send("I")
        .sees("Open at http://127.0.0.1:")
        .send("iso\r")
        .sees("firewall");
    let link = gm.json("invite Isolde")["link"]
        .as_str()
        .unwrap()
        .to_string();
    gms.sees(&link).sees("█▀▀▀▀▀█");

    let player = Shell::empty();
    let mut hers = Terminal::start(&player, "");
    hers.sees("Join by a link")
        .send(&format!("\x1b[200~{link}\x1b[201~"))
        .sees("Isolde · mage");
    gms.sees("Here now: Isolde")
        .send("q")
        .sees("1 here")
        .send("acha")
        .sees("› cha");
    hers.send("H2\r").sees("5/7");
    gms.sees("[Isolde] Isolde").sees("› cha");
    hers.send("amir").sees("› mir");
    gms.send("lk\r").sees("Added to Blutar");
    hers.sees("[GM] Added to Blutar")
        .send("ror\r")
        .sees("Added to Isolde");
    assert_eq!(
        (gm.count("Blutar", "Chalk"), gm.count("Isolde", "Mirror")),
        (1, 1)
    );

    gms.send("q").sees("still here").send("q").ends_restored();
    hers.sees(" OLD ").send("u").sees("Nobody answers");
}

#[test]
fn the_app_opens_where_it_was_left() {
    let shell = Shell::new("--example", &[]);
    let mut terminal = Terminal::start(&shell, "");
    terminal.sees("Blutar").send("2c").sees("Esc gear");
    terminal.send("q").ends_restored();
    let mut terminal = Terminal::start(&shell, "");
    terminal.sees("Isolde · elf").sees("Esc gear");
    terminal.send("q").ends_restored();
}
