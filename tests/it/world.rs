//! Hoards, shops, foes, caches and accounts: whose things are, and who may know of them.

use crate::support::{Shell, Table, assert_has, assert_lacks};

fn found(shell: &Shell) -> f64 {
    shell.json("ledger")["value"].as_f64().unwrap()
}

#[test]
fn a_foe_is_in_no_speed_meal_or_share_and_is_hauled_once_it_is_down() {
    let shell = Shell::new(
        "",
        &[
            "new Ada human",
            "new Orc foe hd=1 max_hp=57 share=1",
            "new Lair stash",
        ],
    );
    shell.all(&[
        "add Orc 'spear, 9 sp, rations, anvil 900 lb'",
        "add Lair '90 gp'",
        "share Lair",
    ]);
    assert_eq!(shell.count("Ada", "gp"), 90);
    assert_eq!(shell.json("show")["speed"], 12);
    assert_has(&shell.refused("haul Orc"), "still standing");
    assert_lacks(&shell.ok("pass 1 day"), &["Orc"]);

    assert_eq!(shell.ok("damage Orc 3").trim(), "Orc is hurt.");
    for line in [
        "show",
        "show Orc",
        "show --json",
        "log",
        "export",
        "find spear",
        "why Orc",
    ] {
        let text = shell.ok(line).replace("like `spear`", "");
        for figure in ["57", "54", "Spear", "900"] {
            assert_lacks(&text, &[figure]);
        }
    }
    assert_has(&shell.ok("log --gm"), "54");
    shell.ok("damage Orc 54");
    assert_eq!(found(&shell), 90.0);
    shell.ok("haul Orc --apply");
    assert_eq!((shell.count("Ada", "sp"), found(&shell)), (9, 90.9));
}

#[test]
fn treasure_is_found_when_it_is_first_taken_and_only_then() {
    let shell = Shell::new("", &["new Ada human", "new Vault stash", "new Cave hoard"]);
    shell.all(&[
        "add Vault '100 gp'",
        "add Cave '50 gp'",
        "adjust Vault/gp 20",
    ]);
    assert_eq!(found(&shell), 0.0);
    shell.ok("move Vault/gp Ada -n 30");
    assert_eq!(found(&shell), 30.0);
    shell.all(&["move Ada/gp Vault", "move Vault/gp Ada -n 30"]);
    assert_eq!(found(&shell), 30.0);
    shell.ok("remove Vault/gp -n 10");
    assert_eq!(found(&shell), 30.0);
    shell.ok("pay Vault 5");
    assert_eq!(found(&shell), 35.0);
    assert_has(&shell.ok("share Cave"), "Revealed Cave");
    assert_eq!(found(&shell), 85.0);
}

#[test]
fn what_is_lost_to_a_foe_is_its_owners_again_when_it_is_won_back() {
    let shell = Shell::new(
        "",
        &[
            "new Bo human str=18",
            "new Ada human",
            "new Imp foe max_hp=2",
        ],
    );
    shell.all(&[
        "add Ada 'long sword, opal 1 lb 90 gp'",
        "move Ada/long Imp",
        "move Ada/opal Imp",
    ]);
    assert_has(&shell.read("ada.ron"), "lost: {");
    shell.all(&["damage Imp 2", "haul Imp --apply"]);
    let ada = shell.sheet("Ada");
    assert_eq!(
        (&ada["items"][0]["equipped"], &ada["loot"]),
        (&true.into(), &0.into())
    );
    assert_eq!((shell.count("Ada", "opal"), found(&shell)), (1, 90.0));
    assert_lacks(&shell.read("ada.ron"), &["lost: {"]);
}

#[test]
fn what_was_left_is_never_divided_and_follows_a_rename() {
    let mut table = Table::new("skills-powers", &["new Ada human", "new Bo human str=18"]);
    table.run("add Ada 'backpack, spellbook, 200 gp'");
    table.run("add Ada '40 gp' --loot");
    for line in [
        "drop --packs",
        "leave Hall",
        "add Hall '10 gp'",
        "set Ada name=Ida",
    ] {
        table.run(line);
    }
    assert_has(&table.run("share Hall"), "50 gp among 2");
    assert_has(&table.plan("divide Hall").unwrap().headline, "nothing");
    assert_has(&table.refused("pay Hall 1"), "cannot pay");
    assert_has(&table.carry_out("haul Hall").headline, "back to its owners");
    assert_eq!(
        (table.count("Ida", "gp"), table.count("Bo", "gp")),
        (225, 25)
    );
    assert_eq!(table.sheet("Ida").loot, None);
    assert_lacks(
        &format!("{:?}", table.state.party.carriers),
        &["belongs_to"],
    );
}

#[test]
fn a_haul_takes_unvalued_magic_first_and_says_so() {
    let mut table = Table::new("skills-powers", &["new Ada human", "new Lair hoard"]);
    table.run("add Lair '9000 gp'");
    table.run("add Lair Sceptre weight=5 bulk=1 tags=magic");
    table.run("add Lair Throne weight=500 tags=magic");
    let plan = table.carry_out("haul Lair");
    assert_has(
        &plan.details.join("\n"),
        "Taken first, as unvalued magic: Sceptre (Ada).",
    );
    assert_eq!(
        (table.count("Ada", "Sceptre"), table.count("Ada", "Throne")),
        (1, 0)
    );
    assert_eq!(
        (table.pace("Ada").as_str(), table.count("Ada", "gp") > 0),
        ("None 12", true)
    );
}

#[test]
fn an_account_is_its_holders_alone() {
    let shell = Shell::new(
        "",
        &[
            "new Ada human",
            "new Bo human",
            "new Vault stash",
            "add Ada '50 gp'",
        ],
    );
    assert_has(
        &shell.refused("pay Vault/Ada 1"),
        "Ada has no account at Vault",
    );
    shell.all(&["pay Ada 30 --to Vault/Ada", "move Ada/gp Vault/Ada -n 10"]);
    assert_eq!(shell.sheet("Ada")["banked"], 40);
    assert_has(&shell.refused("pay Vault 1"), "cannot pay");
    assert_has(
        &shell.refused("buy Bo rope --paid-by Vault/Ada"),
        "Bo cannot spend from Ada's account",
    );
    assert_has(&shell.refused("pay Vault/Ada 41"), "1 gp short");
    shell.all(&[
        "buy Ada rope --paid-by Vault/Ada",
        "pay Vault/Ada 4 --to Ada",
        "pay Vault/Ada '5 sp'",
    ]);
    shell.ok("set Ada name=Ida");
    assert_eq!(
        (&shell.sheet("Ida")["banked"], shell.count("Ida", "gp")),
        (&34.5.into(), 14)
    );
    let ledger = &shell.json("ledger")["carriers"][0];
    assert_eq!(
        (&ledger["spent"], &ledger["banked"], &ledger["received"]),
        (&1.5.into(), &34.5.into(), &0.into())
    );
}

#[test]
fn a_shop_sells_its_stock_at_its_prices_and_never_pays_for_a_customer() {
    let mut table = Table::new(
        "skills-powers",
        &[
            "new Ada human",
            "new Bo human",
            "new Rufus shop prices=200% buys=25%",
        ],
    );
    table.run("add Ada,Bo '100 gp, gem 40 gp'");
    table.run("add Rufus '5 torches, 2 ropes, opal crown 1 lb 30 gp, odd key'");
    assert_has(
        &table.refused("buy Ada '9 torches' --from Rufus"),
        "Rufus has only 5 Torch, not 9.",
    );
    assert_has(
        &table.refused("buy Ada lantern --from Rufus"),
        "It has 5 × Torch, 2 × Rope",
    );
    assert_has(
        &table.refused("buy Ada 'rope, 2 ropes' --from Rufus"),
        "only 1 Rope",
    );
    assert_has(&table.refused("buy Ada 'odd key' --from Rufus"), "no price");
    assert_has(&table.refused("buy Rufus rope"), "is a shop");
    assert_has(&table.refused("buy Ada rope --paid-by Rufus"), "is a shop");
    assert_has(
        &table.plan("haul Rufus").unwrap_err().to_string(),
        "must be bought",
    );

    table.run("buy Ada opal --from Rufus --paid-by Bo");
    assert_eq!(
        (table.coins("Bo"), table.coins("Rufus")),
        ("40 gp".into(), "60 gp".into())
    );
    table.run("sell Ada/gem --to Rufus");
    assert_eq!(
        (table.coins("Ada"), table.coins("Rufus")),
        ("110 gp".into(), "50 gp".into())
    );
    table.run("sell Bo/gem --to Rufus --for 500");
    assert_eq!(
        (table.coins("Bo"), table.count("Rufus", "Gem")),
        ("540 gp".into(), 2)
    );
}

#[test]
fn several_pay_each_or_between_them_and_all_or_none() {
    let mut table = Table::new(
        "skills-powers",
        &["new Ada human", "new Bo human", "new Cy human"],
    );
    table.run("add Ada,Bo,Cy '10 gp'");
    table.run("pay Ada,Bo,Cy 1 --split");
    assert_eq!(
        (table.coins("Ada"), table.coins("Cy")),
        ("9 gp 6 sp 6 cp".into(), "9 gp 6 sp 7 cp".into())
    );
    table.run("pay Cy 5");
    assert_has(&table.refused("pay Ada,Cy 6"), "Cy cannot pay");
}

#[test]
fn a_fund_takes_a_share_of_treasure_and_none_of_experience() {
    let mut table = Table::new(
        "5e",
        &[
            "new Ada human",
            "new Tom human 'wage=1 sp a day'",
            "new Fund stash share=1",
        ],
    );
    for line in ["new Lair stash", "add Lair '10 pp'", "share Lair '20 gp'"] {
        table.run(line);
    }
    assert_eq!(
        [table.coins("Ada"), table.coins("Fund"), table.coins("Tom")],
        ["10 gp", "10 gp", ""]
    );
    table.carry_out("divide Lair");
    assert_eq!(table.sheet("Fund").worth, 50_u64.into());
    assert_has(&table.run("award 100"), "Ada 100.");
}

#[test]
fn a_hidden_carrier_can_be_named_in_full_and_in_no_other_way() {
    let shell = Shell::new(
        "",
        &[
            "new Ada human",
            "new Adamant hoard",
            "add Adamant 'opal 9 gp'",
        ],
    );
    assert_has(&shell.ok("show adamant"), "opal");
    assert_lacks(&shell.refused("show Adamnt"), &["Adamant"]);
    assert_has(&shell.refused("add Adam rope"), "Nobody is called");
    assert_has(&shell.ok("add Adam rope --gm"), "Adamant");
    assert_has(&shell.ok("add Ad rope"), "Added to Ada");
    shell.ok("undo");
    assert_eq!(shell.ok("undo").trim(), "Undid the GM's last change.");
    assert_has(&shell.ok("redo --gm"), "Adamant");

    shell.replace("adamant.ron", "items:", "itemz:");
    assert_lacks(&shell.refused("check").to_lowercase(), &["adamant"]);
    assert_has(&shell.refused("check --gm"), "adamant.ron");
    shell.ok("pass 1 day");
}

#[test]
fn a_kind_that_an_earlier_party_made_up_keeps_its_meaning() {
    let shell = Shell::new("", &["new Ada human"]);
    shell.write("inn.ron", r#"(version: 2, name: "Inn", kind: "shop", like: "stash", items: [(name: "gp", count: 4)])"#);
    shell.write("cave.ron", r#"(version: 2, name: "Cave", kind: "hoard")"#);
    shell.write(
        "rules.ron",
        r#"(extends: "skills-powers", kinds: {"hoard": (role: Stash)})"#,
    );
    shell.all(&[
        "share Inn",
        "add Ada gem value=5 --loot",
        "unload Cave",
        "new Den hoard",
    ]);
    assert_eq!(
        (shell.count("Ada", "gp"), &shell.sheet("Den")["hidden"]),
        (4, &false.into())
    );
    shell.ok("set Inn kind=shop");
    assert_has(&shell.refused("share Inn"), "is a shop");
}
