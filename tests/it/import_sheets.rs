//! What needs evidence to come in, whole sheets in text, updates, and packmule's own Markdown.

use serde_json::json;

use crate::support::{Player, Shell, Table, assert_has, assert_imports, assert_lacks};

#[test]
fn a_line_comes_in_only_on_evidence() {
    let cases = [
        (
            "- Chalk\n- Tent, 2 gp\n- Rope, 50 ft",
            "Chalk, Tent, Rope",
            0,
        ),
        ("- Chalk\n- Dagger, 15 gp", "Chalk", 1),
        (
            "- Chalk\n- Old comb, bent pin, 15 gp",
            "Chalk, Old comb, bent pin, 15 gp",
            0,
        ),
        (
            "- Chalk\n- Tent, Purse\n- Shield: none",
            "Chalk, Tent, Purse",
            0,
        ),
        (
            "- Chalk\n- Red ruby: worth 300g\n- Venom (2 doses)",
            "Chalk, Red ruby",
            1,
        ),
        ("- Chalk\n- Handy:\n  - Soap", "Chalk, Soap", 0),
        (
            "- Chalk\n- Explorer's pack (backpack, soap, 3 torches)",
            "*Backpack[Soap, 3 Torch, Chalk]",
            0,
        ),
        (
            "# Loot\n![A map](map.png)\n- Chalk\n## Suzi\n- Soap\n## Beasts\n- Tent",
            "Chalk",
            2,
        ),
        (
            "# Loot\n- Chalk\n## Related\n- Odd idol\n## The old pact\n- Terms: half now",
            "Chalk",
            2,
        ),
        (
            "| Item | Qty |\n|-|-|\n| Odd egg (x2) | 2 |\n| Dagger, +1 | 1 |",
            "2 Odd egg, *Dagger +1",
            0,
        ),
        (
            "| | |\n|-|-|\n| Torches | x10 |\n| Healer's kit | 10 uses |",
            "10 Torch, Healer's kit",
            0,
        ),
        (
            "| Item |\n|-|\n| Chalk |\n| 3 opals, 2 geodes |\n| Four small bombs |",
            "Chalk, 3 opals, 2 geodes, 4 small bombs",
            0,
        ),
        (
            "- Chalk\n- dagger, +2 (x1)\n- arrows, barbed (x1)",
            "Chalk, *dagger +2, Arrow",
            0,
        ),
        (
            "- Chalk\n- Room: 5 sp (with a bed)\n- Urn ($50 - sold)",
            "Chalk",
            2,
        ),
        (
            "- Chalk\n- Old cache: 9 odd pegs, a crowbar, a note",
            "Chalk",
            1,
        ),
        (
            "- 10lb 50ft rope\n- 3x 2lb 1-day rations",
            "Rope, 3 Rations",
            0,
        ),
        (
            "| | |\n|-|-|\n| Skills | hide, climb |\n| Equipment | soap, tent |",
            "Soap, Tent",
            0,
        ),
        (
            "## Gear\n- mace (+3, 1d6+1 bludgeoning)\n- Chalk ✅\n- Soap 3x",
            "*Mace, Chalk, 3 Soap",
            0,
        ),
        (
            "## Gear\n- Chalk\n- Father: Tom\n- Level 13\n- Tent (Rydia)\n- Ring of ashes: it glows",
            "Chalk, Ring of ashes",
            3,
        ),
        (
            "## Gear\n-3 candles\n- 50 gp worth of amber",
            "3 Candle, amber",
            0,
        ),
        ("Gold: 85 gp\nSilver: 40 sp", "85 gp, 40 sp", 0),
        (
            "- Wand of sparks: 750\n- Long sword: 15\n- Arrows: 30",
            "30 Arrow",
            2,
        ),
        ("- Chalk\n\n## To craft\n- Tent: 2", "Chalk", 0),
        ("- Chalk\n\nSaves:\n- 15 Rod, Staff, or Spell", "Chalk", 0),
        ("- Chalk\n\n## Actions\n- Hide\n- Shield", "Chalk", 0),
        (
            "- Chalk\n- We owe the ferryman\n- Odd idol",
            "Chalk, Odd idol",
            1,
        ),
        ("- Chalk\n\n## Rumours\n- Red moon\n- Old mill", "Chalk", 2),
        (
            "# Loot\nBlack cave\n\n- Odd idol\n- 3 rubies (50 gp)",
            "Odd idol",
            2,
        ),
        ("- 2 daggers 4 gp\n- Tent (at home)", "*2 Dagger", 1),
        (
            "- Potions of healing (3): from the ferry",
            "3 Potion of healing",
            0,
        ),
        (
            "- Arrows (quiver of 12)\n- Torch (4 left)",
            "12 Arrow, 4 Torch",
            0,
        ),
        ("## Gear\n- Mace +5 (1d6+3)\n- Club 1d4", "*Mace, *Club", 0),
        (
            "## Equipped\n- Mace\n\n## Gear\n- Mace\n\n## Attacks\n- Mace: +4 to hit",
            "*Mace",
            0,
        ),
        (
            "- Sack\n- Chalk (in sack)[^1]\n\n[^1]: Soap",
            "Sack[Chalk]",
            0,
        ),
        ("- Sack\n  - Holds up to 30 lb\n- Chalk", "Sack[Chalk]", 0),
        (
            "| Item | Value |\n|-|-|\n| Gold | 50 gp |\n<!-- | Soap | | -->\n| Idol | 7 |",
            "50 gp, Idol",
            0,
        ),
        (
            "- Tent\n\n| Item | Here | There |\n|-|-|-|\n| Soap | 4 | 0 |\n| Chalk | 1 | 0 |",
            "Tent",
            2,
        ),
        (
            "| Item | Notes |\n|-|-|\n| Sack | Chalk, 2 candles |",
            "Sack[Chalk, 2 Candle]",
            0,
        ),
    ];
    assert_imports(&cases);
}

#[test]
fn one_flag_or_one_key_takes_in_what_is_unsure() {
    let text = "- Chalk\n- Tent (at home)\n";
    let shell = Shell::new("--rules 5e", &["new Ada human"]).with_file("notes.md", text);
    assert_eq!(
        shell.json("import notes.md --dry-run")["lines"][1]["fate"],
        "unsure"
    );
    shell.ok("import notes.md --unsure");
    assert_eq!(shell.count("Ada", "Tent"), 1);

    let path = shell
        .home()
        .join("notes.md")
        .display()
        .to_string()
        .replace('\\', "/");
    let mut player = Player::new(&shell, 80, 24);
    player
        .press(":")
        .write(&format!("import '{path}'"))
        .press("Enter");
    player.sees("kept somewhere else").press("Space Enter");
    assert_eq!(shell.count("Ada", "Tent"), 2);
}

#[test]
fn only_a_name_like_a_persons_makes_a_person() {
    let mut table = Table::new("5e", &[]);
    let text =
        "Item,Who\nOdd case,Hesper\nChalk,Odd case\nPlate,Cached\nTent,Unsorted\nSoap,Mildred";
    let said = table.import("party.csv", text).unwrap();
    for made in [
        "Hesper, a new human",
        "Cached, a new stash",
        "Unsorted, a new stash",
        "Mildred, a new human",
    ] {
        assert_has(&said, made);
    }
    assert_eq!(table.gear("Hesper"), "Odd case[Chalk]");
    assert_has(
        &table.import("a.md", "## Black Cave\n- Mace").unwrap(),
        "Cave, a new stash",
    );
}

#[test]
fn a_sheet_gives_its_character_however_it_is_laid_out() {
    let rest = "\n\n## Spells\nLevel 1: Shield\n\n## Proficiencies\nWeapons: daggers\n\n## Familiar\nHP: 1\nSTR: 3\n\n## Gear\n- Mace\n";
    let tops = [
        "# Ada Vell\nRace: Wood Elf\nClass: Wizard (Evoker)\nLevel: 3\nSTR: 9\nDEX: 14\nHP: 11/17\nXP: 1,200",
        "---\nname: \"Ada Vell\"\nrace: elf\nclass: Wizard\nlevel: 3\nstr: 9\ndex: 14\nhp: 11\nmaxHp: 17\nxp: 1200\n---",
        "# ADA VELL - Level 3 High Elf Wizard\n\n| STR | DEX |\n|-|-|\n| 9 (-1) | +2 (14) |\n\n**HP:** 11 of 17 | **Exp** 1200",
        "# Character sheet\n\n| Field | Value |\n|-|-|\n| Name | Ada Vell |\n| Species | Elf |\n| Class | Wizard 3 |\n| Max HP | 17 |\n\
         | Current HP | 11 |\n| XP | 1200 |\n\n| Ability | Base | Total |\n|-|-|-|\n| Strength | 9 | 9 |\n| Dexterity | 12 | 14 |",
        "Name: Ada Vell\nElf wizard 3\n- 9 Strength\n- 14 Dexterity\n\nHit points 11/17, experience 1200",
    ];
    for top in tops {
        let shell = Shell::new("--rules 5e", &[]).with_file("notes.md", format!("{top}{rest}"));
        shell.ok("import notes.md");
        let sheet = shell.sheet("Ada Vell");
        let figures = ["class", "level", "str", "dex", "hp", "max_hp", "xp"]
            .map(|name| sheet["values"][name].clone());
        assert_eq!(
            json!(figures),
            json!(["wizard", 3, 9, 14, 11, 17, 1200]),
            "{top}"
        );
        assert_eq!(
            (&sheet["kind"], sheet["items"].as_array().unwrap().len()),
            (&json!("elf"), 1),
            "{top}"
        );
    }
}

#[test]
fn what_a_sheet_has_that_the_rules_lack_is_said() {
    let text = "# Kav\nRace: Goliath\nClass: Artificer 2 / Fighter 1\nSTR 15\nAC: 19\n\nEquipment: chain mail";
    let said = Shell::new("--rules 5e", &[])
        .with_file("notes.md", text)
        .ok("import notes.md");
    for part in [
        "no goliath",
        "no class `artificer`",
        "19 in the file, and 16 by the rules",
        "Charisma or hit points could",
    ] {
        assert_has(&said, part);
    }
}

#[test]
fn an_update_keeps_secrets_loot_and_the_account() {
    let sheet =
        |level, gear| format!("# Ada\nClass: Fighter\nLevel: {level}\nSTR: 15\n\n## Gear\n{gear}");
    let shell = Shell::new("--rules 5e", &["new Vault stash"]).with_file(
        "notes.md",
        sheet(2, "- Mace\n- 5 torches\n- Odd ring\n- Old key\n- 9 gp"),
    );
    shell.all(&[
        "import notes.md",
        "set Ada/odd secret=cursed",
        "set Ada/old secret=crypt",
        "add Ada 'Idol @50'",
        "loot Ada/idol",
        "add Vault '40 gp'",
        "divide Vault --bank --apply",
    ]);
    let banked = shell.sheet("Ada")["banked"].clone();
    assert_ne!(banked, 0);
    std::fs::write(
        shell.home().join("notes.md"),
        sheet(3, "- Mace\n- 2 torches\n- Odd ring\n- Idol\n- Tent"),
    )
    .unwrap();
    assert_has(&shell.refused("import notes.md"), "--update");
    let said = shell.ok("import notes.md --update");
    for part in ["level 2 → 3", "Torch 5 → 2", "new: Tent", "Old key"] {
        assert_has(&said, part);
    }
    assert_lacks(&said, &["cursed", "crypt"]);
    let for_the_gm = shell.ok("show Ada --gm");
    for part in ["cursed", "crypt", "loot"] {
        assert_has(&for_the_gm, part);
    }
    assert_eq!(
        (shell.count("Ada", "Idol"), &shell.sheet("Ada")["banked"]),
        (1, &banked)
    );
    shell.ok("undo");
    assert_eq!(shell.count("Ada", "Torch"), 5);
}

#[test]
fn our_own_markdown_comes_back_as_it_was() {
    let shell = Shell::new(
        "--example",
        &[
            "add Pip Idol weight=1.5 value=110gp 'name=3 *odd* idols (old) — <b>' 'note=a --> b'",
            "add Pip 'wand of fire (4 charges)'",
            "set Pip/wand secret=cursed",
            "prepare Isolde '1: sleep'",
            "condition Pip blessed --for '3 rounds'",
            "light Blutar/torch",
        ],
    );
    let other = Shell::new("", &[]).with_file("notes.md", shell.ok("export --gm"));
    assert_lacks(&other.ok("import notes.md"), &["cursed"]);
    assert_eq!(
        other.ok("export --format csv --gm"),
        shell.ok("export --format csv --gm")
    );
}

#[test]
fn one_character_fits_a_message_and_still_comes_back() {
    let made = "new Ada human class=paladin level=5 str=16 dex=10 con=14 int=8 wis=12 cha=16 max_hp=44 skills=Athletics";
    let gear = "add Ada \"chain mail, shield, longsword, 3 javelins, explorer's pack, priest's pack, 45 gp, crowbar, lantern, 3 oil\"";
    let shell = Shell::new(
        "--rules 5e",
        &[made, gear, "prepare Ada '1: bless, cure wounds, 2: aid'"],
    );
    let message = shell.ok("export Ada");
    assert!(message.chars().count() <= 2000, "{message}");
    assert_has(&message, "Wizards of the Coast LLC, CC BY 4.0");
    let other = Shell::new("--rules 5e", &[]).with_file(
        "notes.md",
        message.replace("- Shield", "- 2 chalk\n- Shield"),
    );
    other.all(&["import notes.md", "remove Ada/chalk"]);
    assert_eq!(other.ok("show Ada"), shell.ok("show Ada"));
}

#[test]
fn any_file_is_read_under_any_game() {
    let text = "Item,Qty,Value\nRations,10 days,\nIdol,1,3 ep\nGem,2,50 gp\nRope,25 ft,";
    for id in packmule::rules::built_in_ids() {
        let shell =
            Shell::new(&format!("--rules {id}"), &["new Ada human"]).with_file("gear.csv", text);
        assert_has(&shell.ok("import gear.csv"), "Imported 4 rows");
    }
}

#[test]
fn a_weight_or_a_price_in_a_remark_has_the_job_that_the_catalogue_shows() {
    let text = "## Gear\n- 10 torches 10lb\n- Wooden box: inlaid (75 gp)";
    let shell = Shell::new("--rules 5e", &["new Ada human"]).with_file("notes.md", text);
    shell.ok("import notes.md");
    let sheet = shell.ok("show Ada");
    assert_has(&sheet, "Weight 10 of");
    assert_has(&sheet, "75.1 gp");
}

#[test]
fn a_sheet_that_disagrees_with_itself_says_so() {
    let text = "# Odo\nClass: cleric 2\n\nHP: 20\n\nSTR 12, DEX 10, CON 14\n\nHP: 11\n";
    let said = Shell::new("--rules 5e", &[])
        .with_file("notes.md", text)
        .ok("import notes.md");
    assert_has(&said, "Lines 4 and 8 disagree on hit points.");
}

#[test]
fn a_sheet_needs_no_colons_and_no_frames() {
    let texts = [
        "# Odo\n\n> **Player:** Cam | **Dwarf Monk 2**\n\nStr  Dex  Con\n11  13  14\n12  14  14\n\n## Gear\n- Tent\n",
        "# Odo\n\n**Race** | Dwarf\n\n**Class** | Monk 2\n\n**Abil** Str 12, Dex 14, Con 14\n\n**Possessions** tent, soap\n",
    ];
    for text in texts {
        let shell = Shell::new("--rules 5e", &[]).with_file("notes.md", text);
        shell.ok("import notes.md");
        let sheet = shell.sheet("Odo");
        let stats = &sheet["stats"];
        assert_eq!(
            json!([sheet["kind"], stats["class"], stats["level"], stats["str"]]),
            json!(["dwarf", "monk", 2, 12]),
            "{text}"
        );
        assert_eq!(shell.count("Odo", "Tent"), 1, "{text}");
    }
}
