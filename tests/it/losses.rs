//! Commands that once lost something without a word.

use crate::support::{Player, Shell, Table, assert_has};

#[test]
fn a_cart_that_is_hitched_keeps_its_value_secret_and_loot_tag() {
    let shell = Shell::new(
        "--rules 5e",
        &["new Ada human str=20", "new Bess mule", "new Vault stash"],
    );
    shell.ok("add Ada cart value=400 'secret=false bottom' --loot");
    shell.ok("hitch Bess Ada/cart");
    assert_has(&shell.ok("show Cart --gm"), "false bottom");
    assert_has(&shell.ok("show Cart"), "Weight 0 of");
    assert_has(&shell.ok("unload Vault"), "400 gp");
    assert_has(&shell.refused("sell Cart/Cart"), "the vehicle itself");
}

#[test]
fn remember_leaves_what_is_one_pieces_own() {
    let shell = Shell::new("--rules 5e", &["new Ada human", "new Bo human"]);
    shell.all(&[
        "add Ada,Bo 'wand of web'",
        "set Ada/wand attuned=true weight=2 tags=keep",
        "use Ada/wand -n 6",
        "remember Ada/wand",
        "add Ada 'horn (5 charges)'",
        "use Ada/horn",
        "remember Ada/horn",
        "add Bo horn",
    ]);
    let figures = |who: &str, row: usize| {
        let item = &shell.sheet(who)["items"][row];
        format!("{} {} {}", item["charges"], item["attuned"], item["weight"])
    };
    assert_eq!(
        [figures("Ada", 0), figures("Bo", 0)],
        ["1 true 2", "7 false 2"]
    );
    assert_eq!(shell.sheet("Ada")["items"][1]["charges"], 4);
    assert_eq!(shell.sheet("Bo")["items"][1]["charges"], 5);
    assert!(!shell.read("catalogue.ron").contains("keep"));
}

#[test]
fn an_account_follows_a_rename() {
    let mut table = Table::new("5e", &["new Ada human", "new Vault stash"]);
    for step in ["set Ada name=Edda", "set Edda name=EDDA"] {
        table.run("add Vault '50 gp' --loose");
        table.carry_out("divide Vault --bank");
        table.run(step);
    }
    assert_eq!(table.gear("Vault"), "EDDA[100 gp]");
}

#[test]
fn arms_armour_and_containers_are_not_used_up_without_overruling() {
    let mut table = Table::new("5e", &["new Ada human str=18"]);
    table.run("add Ada 'chain mail, shield, dagger, sack, 2 arrows, torch'");
    for thing in ["chain", "shield", "dagger", "sack"] {
        assert_has(&table.refused(&format!("use Ada/{thing}")), "--force");
    }
    for line in ["use Ada/arrow", "use Ada/torch", "use Ada/dagger --force"] {
        assert_has(&table.run(line), "Ada used");
    }
}

#[test]
fn food_and_kits_go_a_use_at_a_time() {
    let mut table = Table::new("5e", &["new Ada human"]);
    table.run("add Ada '2 loaves (4 charges)' weight=2 tags=food");
    table.run("pass '1 day'");
    assert_has(&table.run("use Ada/loaves"), "6 uses left");
    assert_eq!(table.count("Ada", "loaves"), 2);
    assert_has(&table.run("use Ada/loaves -n 5"), "1 use left");
    assert_has(&table.refused("use Ada/loaves -n 2"), "only 1 use");
}

#[test]
fn a_beast_can_be_removed_from_a_full_wagons_team() {
    let mut table = Table::new("5e", &["new Dob mule", "new Bess mule", "new Wagon wagon"]);
    for line in [
        "hitch Dob Wagon",
        "hitch Bess Wagon",
        "add Wagon Ore weight=3500",
        "remove Bess",
    ] {
        table.run(line);
    }
    assert_eq!(table.sheet("Wagon").speed, Some(0.into()));
}

#[test]
fn what_is_reported_is_a_step_for_undo_even_if_it_changed_nothing() {
    let shell = Shell::new("--rules 5e", &["new Ada human max_hp=8", "damage Ada 8"]);
    shell.ok("damage Ada 3");
    assert_has(&shell.ok("log"), "took 3 damage");
    assert_has(&shell.ok("undo"), "took 3 damage");
    assert_eq!(shell.sheet("Ada")["state"], "down");
    assert_has(&shell.ok("redo"), "took 3 damage");
}

#[test]
fn control_s_saves_an_item_and_changes_no_other() {
    let shell = Shell::new("", &["new Ada human", "add Ada torch"]);
    let mut player = Player::new(&shell, 80, 24);
    player.press("e Tab Tab").write("3").press("Ctrl-s");
    assert_eq!(shell.sheet("Ada")["items"][0]["weight"], 3);
    assert!(!shell.files().contains_key("catalogue.ron"));
    player.press("e Ctrl-t").sees("party's catalogue");
}

#[test]
fn a_refused_line_stays_in_its_prompt() {
    let shell = Shell::new("", &["new Ada human"]);
    let mut player = Player::new(&shell, 80, 24);
    player.press("a").write("anvil 900 lb").press("Enter");
    player.sees("to overrule").sees("anvil 900 lb");
    player
        .press("Backspace Backspace Backspace Backspace")
        .write(" lb")
        .press("Enter");
    assert_eq!(shell.sheet("Ada")["items"][0]["weight"], 90);

    player
        .press(":")
        .write("why Bob")
        .press("Enter")
        .sees("Nobody is called")
        .sees("why Bob");
    player
        .press("Esc a")
        .write("bell 900 lb")
        .press("Enter !")
        .sees("Added to Ada");
    assert_eq!(shell.sheet("Ada")["items"][1]["weight"], 900);

    player.press(":").write("haul Lair").press("Enter");
    player.sees("Nobody is called").sees("haul Lair");
}

#[test]
fn a_figure_that_another_game_cannot_read_waits_until_the_party_switches_back() {
    let shell = Shell::new(
        "--rules 5e",
        &["new Ada human ac=16 str=12", "add Ada Idol 'value=3 pp'"],
    );
    let before = shell.sheet("Ada");
    assert_has(&shell.ok("rules cairn"), "Ada's ac and the value of Idol");
    assert_has(&shell.ok("check"), "no errors");
    shell.ok("rules 5e");
    assert_eq!(shell.sheet("Ada"), before);
}

#[test]
fn a_magic_weapon_keeps_its_magic_when_it_is_given_another_base() {
    let shell = Shell::new("--rules 5e", &["new Ada human class=rogue level=1 dex=16"]);
    shell.all(&[
        "add Ada 'luck blade' attuned=true",
        "set Ada/luck like=rapier",
    ]);
    assert_eq!(shell.sheet("Ada")["attacks"][0]["damage"], "1d8+4");
    shell.all(&["unequip Ada/luck", "add Ada 'mithral plate' --loose"]);
    let ada = shell.sheet("Ada");
    assert_eq!(
        [&ada["values"]["save_str"], &ada["items"][1]["weight"]],
        [1, 65]
    );
}
