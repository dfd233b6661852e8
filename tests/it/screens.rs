//! The app: what its screens show, and how many keys things take.

use crossterm::event::{Event, MouseButton, MouseEventKind};
use insta::assert_snapshot;
use packmule::tui::{Abilities, Config};
use ratatui::style::Color;

use crate::support::{Player, Shell, assert_has};

const CLICK: MouseEventKind = MouseEventKind::Down(MouseButton::Left);

fn example() -> Shell {
    Shell::new("--example", &[])
}

#[test]
fn the_screens_at_80_by_24() {
    let shell = example();
    let screens = [
        ("sheet", ""),
        ("add", "2 a 3 Space b l a n"),
        ("move", "Tab G k k k m"),
        ("party", "P"),
        ("stash", "0 7 Enter"),
        ("item_form", "e"),
        ("carrier_form", "E"),
        ("rules", "R Right"),
        ("money", "$"),
        ("find", "/ r a t"),
        ("command_line", ": m o v e Space b l u / r"),
        ("help", "?"),
    ];
    for (name, keys) in screens {
        assert_snapshot!(name, Player::new(&shell, 80, 24).press(keys).screen());
    }
}

#[test]
fn wider_shows_more_and_narrower_less() {
    let shell = example();
    for (width, height, keys) in [
        (120, 40, ""),
        (120, 40, "P"),
        (50, 18, "Tab"),
        (50, 18, "P"),
        (20, 5, ""),
    ] {
        assert_snapshot!(
            format!("at_{width}x{height}_{keys}"),
            Player::new(&shell, width, height).press(keys).screen()
        );
    }
}

#[test]
fn slots_are_boxes() {
    let shell = Shell::new(
        "--rules slots",
        &[
            "new Ada human str=16",
            "add Ada 'chain mail, backpack, 9 torches, 150 gp'",
        ],
    );
    let mut player = Player::new(&shell, 80, 24);
    assert_snapshot!(player.screen());
    player
        .press("a")
        .write("20 torches")
        .sees("▣▣▣")
        .sees("Over");
}

#[test]
fn no_size_and_no_screen_panics() {
    let shell = example();
    for keys in [
        "",
        "Tab",
        "P",
        "a t",
        "m",
        "e",
        "E",
        "n",
        "R",
        "?",
        "y",
        "$",
        ":",
        "P H 3",
        "0 7 Enter",
        "n p",
        "b",
        "0 8 Enter b",
        "Ctrl-g P G",
    ] {
        let mut player = Player::new(&shell, 80, 24);
        player.press(keys);
        for (width, height) in [0, 1, 2, 31, 32, 33, 45, 71, 72, 250]
            .into_iter()
            .flat_map(|width| [0, 1, 11, 12, 13, 19, 20, 70].map(|height| (width, height)))
        {
            player.resize(width, height).press("Down Up");
            assert!(
                player
                    .screen()
                    .lines()
                    .all(|line| packmule::text::width(line) <= width.into())
            );
        }
    }
}

#[test]
fn without_colour_the_selection_and_the_band_are_still_marked() {
    let mut player = Player::configured(
        &example(),
        80,
        24,
        Config::from_text(
            "",
            Abilities {
                lacks_colour: true,
                ..Abilities::default()
            },
        ),
    );
    player
        .sees("▸ Chain mail")
        .sees("▸1 Blutar")
        .sees("Moderate");
    assert!(
        player
            .buffer()
            .content
            .iter()
            .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
    );
}

#[test]
fn common_things_take_few_keys() {
    let shell = example();
    let mut player = Player::new(&shell, 80, 24);
    player.press("a t o r Enter").sees("Added to Blutar: Torch");
    player
        .press("m b e Enter")
        .sees("Moved Chain mail from Blutar to Bess");
    player.press("D").sees("Blutar dropped Backpack");
    player.press("D").sees("Blutar picked up Backpack");
    assert_eq!(
        [
            shell.count("Blutar", "Torch"),
            shell.count("Bess", "Chain mail")
        ],
        [7, 1]
    );
}

#[test]
fn completion_takes_over_only_what_is_plainly_begun() {
    let shell = Shell::new("", &["new Hoard stash"]);
    let cases = [
        ("lan", "Lantern"),
        ("spik", "Iron spike"),
        ("bkpk", "Backpack"),
        ("watrskin", "Waterskin"),
        ("orb", "orb"),
        ("hat", "hat"),
        ("pipe", "pipe"),
    ];
    let mut player = Player::new(&shell, 80, 24);
    for (typed, added) in cases {
        player
            .press("a")
            .write(typed)
            .press("Enter")
            .sees(&format!("Added to Hoard: {added} ("));
    }
}

#[test]
fn a_preview_shows_before_and_after_and_changes_nothing() {
    let shell = example();
    let before = shell.files();
    let mut player = Player::new(&shell, 80, 24);
    player
        .press("3 a")
        .write("rope")
        .sees("Light → Moderate · MV 4 → 3")
        .sees("84.44 → 104.44 lb")
        .sees("Durgan (MV 4 → 3)")
        .sees("party MV 4 → 3");
    player
        .press("Esc 1 m")
        .write("pip pouch")
        .sees("✗ would hold");
    player.press("Esc");
    assert_eq!(shell.files(), before);
}

#[test]
fn a_refusal_can_be_overruled_and_undone() {
    let shell = example();
    let mut player = Player::new(&shell, 80, 24);
    player
        .press("Tab a")
        .write("blanket")
        .press("Enter")
        .sees("over its limit of 17")
        .sees("Press ! to");
    player
        .press("!")
        .sees("!18.5/17")
        .press("u")
        .sees(" 16.5/17")
        .press("U")
        .sees("!18.5/17");
    player.press("!").sees("no refusal");
}

#[test]
fn marks_move_together_and_a_number_splits_a_stack() {
    let shell = example();
    let mut player = Player::new(&shell, 80, 24);
    player
        .press("Tab j m")
        .write("2 hob")
        .press("Enter j Space Space m")
        .write("hoard")
        .press("Enter");
    assert_eq!(
        [
            ("Blutar", "Torch"),
            ("Hob", "Torch"),
            ("Hoard", "Rope"),
            ("Hoard", "Blanket")
        ]
        .map(|(who, what)| shell.count(who, what)),
        [4, 10, 1, 1]
    );
    player.press("u");
    assert_eq!(
        shell.count("Blutar", "Rope") + shell.count("Blutar", "Blanket"),
        2
    );
}

#[test]
fn a_form_with_a_mistake_stays_open() {
    let shell = example();
    let mut player = Player::new(&shell, 80, 24);
    player
        .press("E Tab Tab Tab Tab 9 9 Enter")
        .sees("from 1 to 25")
        .sees("Strength");
    player
        .press("Backspace Backspace")
        .write("18/00")
        .press("Enter")
        .sees("Str 18/00");
}

#[test]
fn the_command_line_completes_previews_and_runs() {
    let shell = example();
    let mut player = Player::new(&shell, 80, 24);
    player
        .press(":")
        .write("add dur")
        .press("Tab")
        .write(" 50' rope")
        .sees("Durgan (MV 4 → 3)")
        .press("Enter");
    assert_eq!(shell.count("Durgan", "Rope"), 1);
    player
        .press(":")
        .write("chec")
        .press("Enter")
        .sees("no errors");
}

#[test]
fn a_paste_is_a_list_and_never_keys() {
    let shell = example();
    let before = shell.files();
    let mut player = Player::new(&shell, 80, 24);
    player
        .press("6")
        .send(Event::Paste("- 2 torches\r\n- quux\r\n- dd\n".to_string()))
        .sees("2 torches, quux, dd");
    assert_eq!(shell.files(), before);
    player.press("Enter");
    assert_eq!(
        ["Torch", "quux", "dd"].map(|name| shell.count("Bess", name)),
        [2, 1, 1]
    );
}

#[test]
fn the_mouse_selects_and_scrolls() {
    let mut player = Player::new(&example(), 80, 24);
    player
        .mouse(CLICK, "Isolde")
        .mouse(CLICK, "Spellbook")
        .sees("Sleep, light")
        .mouse(MouseEventKind::ScrollUp, "Spellbook")
        .sees("▸    Rations");
    player
        .mouse(CLICK, "P party")
        .mouse(CLICK, "Pip")
        .mouse(CLICK, "Pip")
        .sees("Pip · thief 4");
}

#[test]
fn twelve_carriers_fit_and_sixty_scroll() {
    let shell = Shell::new("", &[]);
    let add_member = |numbers: std::ops::Range<u32>| {
        numbers.for_each(|n| {
            shell.write(
                &format!("p{n}.ron"),
                format!("(name: \"Porter {n:02}\", kind: \"human\", order: {n})"),
            )
        })
    };
    add_member(0..12);
    let mut player = Player::new(&shell, 80, 24);
    player.press("P").sees("Porter 00").sees("Porter 11");
    add_member(12..60);
    player
        .tick()
        .press("PgDn")
        .sees("▸ Porter 1")
        .press("G")
        .sees("▸ Porter 59")
        .press("Enter");
    assert_has(player.screen().lines().nth(1).unwrap(), "▸60 Porter 59");
}
