//! The GM's world as it is seen: groups, hidden things, foes, ownership, accounts and shops.

use serde_json::{Value, json};

use crate::support::{Player, Shell, assert_has, assert_lacks};

/// A stash comes first here, so that the order of the files is not the order of the lists.
fn world() -> Shell {
    Shell::new(
        "",
        &[
            "new Vault stash",
            "new Orc foe hd=1 max_hp=9",
            "new Ada human str=12 class=fighter level=1",
            "new Rufus shop",
            "new Bo human str=12",
            "new Lair hoard 'secret=poison needle' note=Damp",
            "add Ada,Bo 'backpack, 50 gp'",
            "add Orc 'spear, 9 sp'",
            "add Rufus '5 torches, 2 ropes, 3 sacks'",
            "add Lair '731 gp'",
        ],
    )
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let found = rest.split_once(part);
        rest = found
            .unwrap_or_else(|| panic!("`{part}` is out of order in:\n{text}"))
            .1;
    }
}

fn tabs(player: &Player) -> String {
    let screen = player.screen();
    let words = screen.lines().nth(1).unwrap().split_whitespace();
    words.collect::<Vec<_>>().join(" ")
}

fn gold(shell: &Shell, who: &str) -> u64 {
    shell.count(who, "gp")
}

#[test]
fn every_list_has_the_party_then_places_then_foes() {
    const ORDER: [&str; 7] = ["Ada", "Bo", "Places", "Vault", "Rufus", "Foes", "Orc"];
    let shell = world();
    for line in ["show", "export --format md", "export --format html"] {
        assert_in_order(&shell.ok(line), &ORDER);
    }
    let sheets = [
        "## Ada", "## Bo", "# Places", "## Vault", "# Foes", "## Orc",
    ];
    assert_in_order(&shell.ok("export --format md"), &sheets);
    let mut player = Player::new(&shell, 80, 24);
    assert_in_order(&player.press("P").screen(), &ORDER);
    player.press("j j").sees("▸ Vault").press("G").sees("▸ Orc");
    let picker = ["1  Ada", "Party", "3  Vault", "Places", "5  Orc", "Foes"];
    assert_in_order(&player.press("0").screen(), &picker);
}

#[test]
fn a_party_of_people_alone_sees_none_of_it() {
    let shell = Shell::new("", &["new Ada human", "add Ada '5 gp'"]);
    let mut player = Player::new(&shell, 80, 24);
    let mut seen = shell.ok("show") + &shell.ok("export --format md");
    for keys in ["", "P", "0", "Esc $", "Esc b t o r", "Esc e"] {
        seen += &player.press(keys).screen();
    }
    assert_lacks(
        &seen,
        &[
            "Places",
            "Foes",
            "Bank",
            "Hidden",
            "reveal",
            "purse:",
            "| Party |",
        ],
    );
}

#[test]
fn tabs_hold_the_party_and_whatever_is_open() {
    let mut player = Player::new(&world(), 80, 24);
    assert_eq!(tabs(&player), "▸1 Ada 2 Bo");
    assert_eq!(tabs(player.press("3 ] ]")), "▸1 Ada 2 Bo");
    assert_eq!(tabs(player.press("0 v a Enter")), "1 Ada 2 Bo ▸Vault");
    assert_eq!(tabs(player.press("[")), "1 Ada ▸2 Bo");
}

#[test]
fn new_asks_which_group_and_offers_only_its_kinds() {
    let shell = world();
    let mut player = Player::new(&shell, 80, 24);
    player
        .press("n")
        .sees("A foe")
        .press("p")
        .write("Den")
        .press("Tab");
    player.sees("stash, hoard, shop");
    player.write("shop").sees("Prices").sees("Buying rate");
    player
        .press("Tab")
        .write("120%")
        .press("Ctrl-s")
        .sees("Sells at 120%");
    player.press("n f").write("Gnoll").press("Ctrl-s");
    assert_eq!(shell.sheet("Gnoll")["group"], "foe");
    player.press("n p").write("Cache").press("Tab h Ctrl-s");
    player.sees("Press Ctrl-g for the GM's");
    assert_eq!(shell.json("show Cache")["carriers"][0]["hidden"], true);
}

#[test]
fn the_gm_sees_what_is_hidden_and_reveals_it_with_one_key() {
    let shell = world();
    for line in ["show Lair", "export --format md", "export --format html"] {
        let shown = shell.ok(&format!("{line} --gm"));
        assert_in_order(&shown, &["Lair", "hidden", "Damp", "GM: poison needle"]);
    }
    assert_eq!(
        shell.json("show Lair --gm")["carriers"][0]["secret"],
        "poison needle"
    );
    assert_lacks(&shell.ok("show Lair --json"), &["needle"]);

    let mut player = Player::new(&shell, 80, 24);
    player.press("V").sees("Press Ctrl-g");
    player.press("Ctrl-g 0 l a Enter").sees("Lair (hidden)");
    player.sees("GM: poison needle").sees("V reveal");
    player.press("E").sees("Hidden").sees("Secret").press("Esc");
    player
        .press(":")
        .write("set Lair hid")
        .sees("hidden=")
        .press("Esc");
    player
        .press("V")
        .sees("Revealed Lair.")
        .press("Ctrl-g")
        .sees("Damp");
    assert_lacks(&player.screen(), &["needle", "(hidden)"]);
    player.press("Ctrl-g V");
    assert_lacks(&shell.ok("show"), &["Lair"]);
}

#[test]
fn a_key_that_the_user_chose_comes_before_reveal() {
    let mut player = Player::with_config(&world(), r#"(keys: {"add": ["V"]})"#);
    player.press("V").sees("Add to Ada");
}

#[test]
fn players_see_how_a_foe_looks_and_no_figure() {
    let shell = world();
    shell.ok("damage Orc 2");
    assert_eq!(shell.ok("show Orc"), "Orc · foe · hurt\n");
    let show = shell.ok("show");
    let row = show.lines().find(|line| line.starts_with("Orc")).unwrap();
    assert_eq!(row.split_whitespace().collect::<Vec<_>>(), ["Orc", "Hurt"]);
    let orc = shell.sheet("Orc");
    assert_eq!([&orc["state"], &orc["glimpse"]], ["up", "hurt"]);
    assert_eq!([&orc["worth"], &orc["values"]], [&Value::Null, &json!({})]);

    let mut player = Player::new(&shell, 120, 40);
    player.press("0 o r c Enter");
    for keys in ["", "c", "y", "Esc e"] {
        let screen = player.press(keys).sees("urt").screen();
        let below_header = screen.split_once('\n').unwrap().1;
        // The log has the party's own coins in it, and nothing of the foe's.
        assert_lacks(below_header, &["Spear", "/9"]);
        let below_header = below_header.split("Lately").next().unwrap();
        assert_lacks(below_header, &["Spear", " lb", " gp", "MV", "AC", "/9"]);
    }
    shell.ok("damage Orc 7");
    let fallen = shell.ok("show Orc");
    assert_has(&fallen, "Spear");
    assert_lacks(&fallen, &["MV", "hp", "Weight"]);
}

#[test]
fn the_partys_totals_are_the_same_in_every_view() {
    let shell = world();
    shell.all(&[
        "new Spy human 'wage=1 gp a day' owed=3",
        "add Spy '40 gp'",
        "set Spy hidden=true",
    ]);
    assert_lacks(&shell.ok("show --gm"), &["Wages owed"]);
    assert_eq!(shell.ok("ledger --gm"), shell.ok("ledger"));
}

#[test]
fn what_was_left_says_whose_it_is() {
    let shell = world();
    shell.all(&["drop Ada/backpack", "leave Hall"]);
    for line in ["show Hall", "export Hall --format md"] {
        assert_has(&shell.ok(line), "Backpack (Ada's)");
    }
    assert_lacks(&shell.ok("show Hall --json"), &["was_equipped"]);
    let mut player = Player::new(&shell, 120, 40);
    player.press("0 h a l Enter").sees("Backpack (Ada's)");
}

#[test]
fn the_ledger_tells_what_was_lost_from_what_was_removed() {
    let shell = world();
    shell.all(&[
        "ledger --close",
        "move Ada/gp Orc -n 20",
        "remove Bo/gp -n 5",
    ]);
    assert_in_order(
        &shell.ok("ledger"),
        &["Treasure removed: 5 gp", "Lost: 20 gp"],
    );
    assert_eq!(
        shell.json("ledger")["lost"],
        json!({"gp": {"count": 20, "value": 20}})
    );
}

#[test]
fn an_account_is_kept_from_the_money_menu_and_shows_with_its_holder() {
    let shell = world();
    let mut player = Player::new(&shell, 80, 24);
    assert_lacks(&player.press("$").screen(), &["Take out"]);
    player
        .press("b")
        .write("30 gp")
        .press("Enter $ t")
        .write("4 gp");
    player
        .press("Enter $ f")
        .write("6 gp for a room")
        .press("Enter");
    assert_eq!(gold(&shell, "Ada"), 24);
    player
        .sees("Banked at Vault: 20 gp.")
        .press("c")
        .sees("anked 20 gp");
    for line in [
        "show Ada",
        "export Ada --format md",
        "export Ada --format html",
    ] {
        assert_has(&shell.ok(line), "Banked at Vault: 20 gp.");
    }
}

#[test]
fn the_marked_pay_together_and_a_stash_shares_an_amount() {
    let shell = world();
    shell.ok("add Vault '100 gp'");
    let mut player = Player::new(&shell, 80, 24);
    player
        .press("P Space Space $ p")
        .write("2 gp")
        .press("Enter");
    player
        .press("g Space Space $ p")
        .write("10 gp")
        .press("Down Enter");
    assert_eq!([gold(&shell, "Ada"), gold(&shell, "Bo")], [43, 43]);
    player.press("$ d").write("20 gp").press("Enter");
    assert_eq!([gold(&shell, "Ada"), gold(&shell, "Vault")], [53, 80]);
}

#[test]
fn pickers_offer_what_their_commands_accept() {
    let shell = world();
    shell.all(&[
        "add Ada 'idol 1 lb 50 gp' --loot",
        "set Lair hidden=false",
        "damage Orc 9",
    ]);
    let offered = |keys: &str| {
        let screen = Player::new(&shell, 80, 24).press(keys).screen();
        let names = ["Vault", "Lair", "Orc", "Rufus"].into_iter();
        names
            .filter(|name| screen.contains(name))
            .collect::<Vec<_>>()
    };
    for keys in ["o h", "$ d"] {
        assert_eq!(offered(keys), ["Vault", "Lair", "Orc"], "{keys}");
    }
    assert_eq!(offered("S"), ["Vault", "Lair"]);
    assert_eq!(offered("$ u"), ["Vault"]);
}

#[test]
fn a_shop_lists_its_prices_and_sells_from_its_sheet() {
    let shell = world();
    shell.ok("set Rufus prices=200%");
    assert_in_order(&shell.ok("show Rufus"), &["Price", "Rope", "2 gp"]);
    assert_eq!(shell.sheet("Rufus")["items"][1]["price"], 2);
    let mut player = Player::new(&shell, 80, 24);
    player.press("0 r u Enter").sees("Price").press("j b");
    player
        .sees("Ada's purse: 50 gp → 48 gp")
        .sees("Ada: 3 → 22.96 lb");
    player.press("Enter").sees("Ada bought Rope");
    player.press("j Enter").write("2 bo").press("Enter");
    assert_eq!(
        [shell.count("Bo", "Sack"), shell.count("Rufus", "Sack")],
        [2, 1]
    );
}

#[test]
fn buying_and_selling_offer_a_shop_that_is_at_hand() {
    let shell = world();
    let mut player = Player::new(&shell, 80, 24);
    player.press("b").sees("1 gp each, 2 left").write("2 ropes");
    player.sees("Ada's purse: 50 gp → 48 gp").press("Enter");
    player.press("b").write("3 torches, sack").press("Enter");
    assert_eq!(
        ["Rope", "Torch", "Sack"].map(|name| shell.count("Rufus", name)),
        [0, 2, 2]
    );
    player
        .press("/ r o p e Enter $ e")
        .sees("Sell all to Rufus")
        .press("Enter");
    assert!(shell.count("Rufus", "Rope") > 0);
    shell.ok("set Rufus away=true");
    assert_lacks(&player.tick().press("b").screen(), &["Rufus"]);
}

#[test]
fn the_chest_is_on_the_partys_backs_in_five_keys() {
    let shell = Shell::new("--example", &[]);
    assert_lacks(&shell.ok("show"), &["Ogre"]);
    Player::new(&shell, 80, 24).press("Ctrl-g o h Enter Enter");
    let chest = shell.sheet("Ogre chest");
    assert_eq!(
        [&chest["hidden"], &chest["items"]],
        [&json!(false), &json!([])]
    );
    assert_eq!(shell.json("ledger")["carried"], 470);
}

#[test]
fn the_key_that_hides_secrets_works_over_a_page_and_leaves_no_column_behind() {
    let shell = world();
    shell.all(&["new Spy human hidden=true", "add Spy torch", "light Spy"]);
    let mut player = Player::new(&shell, 120, 40);
    let headings = |player: &Player| player.screen().lines().nth(2).unwrap().to_string();
    let at_first = headings(player.press("P"));
    player.press("Ctrl-g").sees("Spy").press("v").sees("731 gp");
    player.press("Ctrl-g");
    assert_lacks(&player.screen(), &["Spy", "731"]);
    assert_eq!(headings(&player), at_first);
}

#[test]
fn notes_on_a_hidden_carrier_stay_hidden_after_it_is_renamed_or_removed() {
    for change in ["set Lair name=Den", "remove Lair --with-contents"] {
        let shell = world();
        shell.all(&["note 'The lair is trapped'", "note 'It rains'", change]);
        for page in ["journal", "log"] {
            assert_has(&shell.ok(page), "It rains");
            assert_lacks(&shell.ok(page), &["trapped"]);
            assert_has(&shell.ok(&format!("{page} --gm")), "trapped");
        }
    }
}

#[test]
fn a_haul_strips_a_fallen_foe_of_what_it_had_equipped() {
    let shell = world();
    shell.all(&["add Orc shield", "damage Orc 30", "haul Orc --apply"]);
    assert_eq!(shell.sheet("Orc")["items"], json!([]));
    assert_eq!(
        shell.count("Ada", "Shield") + shell.count("Bo", "Shield"),
        1
    );
}

#[test]
fn paying_into_anothers_account_is_a_payment_to_them() {
    let [banked, handed] = ["Vault/Bo", "Bo"].map(|to| {
        let shell = world();
        shell.all(&["ledger --close", &format!("pay Ada 10 --to {to}")]);
        shell.ok("ledger")
    });
    for line in handed.lines().filter(|line| line.contains("10 gp")) {
        assert_has(&banked, line.trim_end_matches('.'));
    }
    assert_has(&banked, "spent 10 gp");
    assert_has(&banked, "banked 10 gp");
}

#[test]
fn stock_that_runs_out_among_several_buyers_is_explained() {
    let refusal = world().refused("buy Ada,Bo '3 torches' --from Rufus");
    assert_has(
        &refusal,
        "not enough for all. After the first have bought: Rufus has only 2",
    );
}

#[test]
fn the_log_does_not_show_what_was_given_a_secret() {
    let shell = world();
    let before = shell.ok("log");
    shell.all(&["set Ada/Backpack secret=cursed", "set Bo secret=spy"]);
    assert_eq!(shell.ok("log"), before);
    assert_has(&shell.ok("log --gm"), "Ada's Backpack");
}
