//! What the host serves to the phone page. The page itself is tried in `tests/browser`.

use std::fs;

use serde_json::{Value, json};

use crate::support::hosting::{Hosted, Seat, exchange};
use crate::support::{Shell, assert_has, repo_file};

fn example() -> (Hosted, Seat) {
    let hosted = Hosted::new(Shell::new("--example", &[]));
    let seat = hosted.invite("Isolde");
    (hosted, seat)
}

#[track_caller]
fn ask(seat: &Seat, question: Value) -> Value {
    let reply = seat.post("phone/ask", &question.to_string());
    assert_eq!(reply.status, 200, "{}", reply.body);
    reply.json()
}

#[track_caller]
fn with<'a>(list: &'a Value, key: &str, wanted: &str) -> &'a Value {
    let mut each = list.as_array().unwrap().iter();
    each.find(|one| one[key] == wanted)
        .unwrap_or_else(|| panic!("no {wanted} in {list}"))
}

/// The GM's changes are in it, since asking for the state has the host read the folder.
fn table(seat: &Seat) -> Value {
    seat.get("state");
    ask(seat, json!({"about": "table"}))
}

fn sheet(seat: &Seat, name: &str) -> Value {
    let table = table(seat);
    let who = &with(&table["party"]["carriers"], "name", name)["id"];
    ask(seat, json!({"about": "sheet", "who": who}))
}

fn item_menu(seat: &Seat, holder: &str, item: &str, step: &str, typed: &str) -> Value {
    let who = &table(seat)["characters"][0]["id"];
    let sheet = sheet(seat, holder);
    let item = &with(&sheet["items"], "name", item)["id"];
    let question = json!({"about": "item", "who": who, "item": item, "step": step, "typed": typed});
    ask(seat, question)
}

fn typed_menu(seat: &Seat, about: &str, typed: &str) -> Value {
    let who = &table(seat)["characters"][0]["id"];
    ask(seat, json!({"about": about, "who": who, "typed": typed}))
}

#[track_caller]
fn take(seat: &Seat, menu: &Value, label: &str) {
    let command = &with(&menu["offers"], "label", label)["command"];
    let id = fastrand::u64(..).to_string();
    let change = json!({"id": id, "change": {"Commands": [command]}});
    let reply = seat.post("change", &change.to_string());
    assert_eq!(reply.status, 200, "{}", reply.body);
}

#[test]
fn the_page_names_its_files_relative_to_the_link_with_or_without_a_slash() {
    let (_hosted, seat) = example();
    assert_has(&seat.get("").body, "src=\"phone/main.js\"");
    let token = seat.token();
    let request = format!("GET /{token} HTTP/1.1\r\nHost: table\r\nConnection: close\r\n\r\n");
    let page = exchange(seat.address(), request.as_bytes()).unwrap();
    assert_has(&page.body, &format!("src=\"{token}/phone/main.js\""));
    assert_has(&page.head, "content-security-policy: default-src 'none'");
}

#[test]
fn every_file_is_served_and_all_fit_in_100_kb_with_the_first_data() {
    let (_hosted, seat) = example();
    let mut bytes = seat.get("").body.len() + table(&seat).to_string().len();
    for file in fs::read_dir(repo_file("assets/phone")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let reply = seat.get(&format!("phone/{name}"));
        let is_served = !["page.html", "types.js", "tsconfig.json"].contains(&name.as_str());
        assert_eq!(reply.status, if is_served { 200 } else { 404 }, "{name}");
        bytes += reply.head.len() + reply.body.len();
    }
    assert!(bytes <= 100_000, "{bytes}");
}

#[test]
fn a_revoked_link_gets_nothing_of_the_page() {
    let (hosted, seat) = example();
    hosted.gm.ok("invite Isolde --revoke");
    let replies = ["", "phone/main.js", "phone/events"].map(|route| seat.get(route));
    let asked = seat.post("phone/ask", r#"{"about": "table"}"#);
    for reply in replies.iter().chain([&asked]) {
        assert_eq!(reply.status, 404);
        assert_eq!(reply.body, "Not found. Ask for a new link.\n");
    }
}

#[test]
fn an_offer_shows_before_and_after_and_does_nothing_until_it_is_taken() {
    let (hosted, seat) = example();
    let before = hosted.gm.files();
    let menu = item_menu(&seat, "Isolde", "Rations", "give", "3");
    let changes = with(&menu["offers"], "label", "Bess")["changes"].to_string();
    for part in ["Isolde: ", "Bess: ", " → "] {
        assert_has(&changes, part);
    }
    assert!(!menu["offers"].to_string().contains("Rufus"));
    assert_eq!(hosted.gm.files(), before);
    take(&seat, &menu, "Bess");
    assert_eq!(hosted.gm.count("Isolde", "Rations"), 1);
}

#[test]
fn a_player_buys_sells_and_takes_but_not_from_another_character() {
    let (hosted, seat) = example();
    take(
        &seat,
        &item_menu(&seat, "Rufus", "Torch", "actions", "2"),
        "Buy",
    );
    let menu = item_menu(&seat, "Isolde", "Torch", "actions", "1");
    take(&seat, &menu, "Sell to Rufus");
    assert_eq!(hosted.gm.count("Isolde", "Torch"), 1);
    assert_eq!(hosted.gm.count("Rufus", "Torch"), 19);

    take(
        &seat,
        &item_menu(&seat, "Hoard", "gp", "actions", "5"),
        "Take",
    );
    assert_eq!(hosted.gm.count("Hoard", "gp"), 635);

    hosted.gm.ok("add Pip Chalk");
    let menu = item_menu(&seat, "Pip", "Chalk", "actions", "");
    assert_eq!((&menu["offers"], &menu["steps"]), (&json!([]), &json!([])));
    assert_has(&menu["remarks"].to_string(), "Pip is not yours to change");
}

#[test]
fn what_is_typed_becomes_a_command_or_a_refusal() {
    let (hosted, seat) = example();
    let menu = typed_menu(&seat, "add", "chalk, 2 torc");
    let completion = with(&menu["completions"], "label", "Torch");
    assert_eq!(completion["typed"], "chalk, 2 Torch");
    take(&seat, &typed_menu(&seat, "add", "chalk\n2 torches"), "Add");
    assert_eq!(hosted.gm.count("Isolde", "Torch"), 2);

    take(&seat, &typed_menu(&seat, "hit_points", "3"), "Damage");
    assert_eq!(sheet(&seat, "Isolde")["hit_points"], "4/7");
    take(&seat, &typed_menu(&seat, "pay", "1 gp"), "Pay to Pip");
    assert_eq!(hosted.gm.count("Isolde", "gp"), 30);
    let too_much = typed_menu(&seat, "pay", "9000 gp");
    assert_eq!(too_much["offers"][0]["refusal"]["cause"], "not_enough");

    for typed in ["", " ", "-1", "×é(", "3 ", "a,\n", "99999999999999999999"] {
        for about in ["add", "pay", "hit_points"] {
            assert!(typed_menu(&seat, about, typed)["offers"].is_array());
        }
        assert!(item_menu(&seat, "Isolde", "Oil", "actions", typed)["offers"].is_array());
    }
}

#[test]
fn no_answer_holds_a_secret_a_hidden_thing_or_a_foes_figures_even_for_a_guessed_id() {
    let gm = Shell::new(
        "",
        &[
            "new Ada human",
            "add Ada 'long sword' 'true_name=Zyx blade' 'true_value=87654 gp' 'secret=zyx curse'",
            "new Zyxvault hoard hidden=true",
            "add Zyxvault 'zyx idol 5 lb'",
            "new Brute foe hp=7654 max_hp=7654 'secret=zyx plan'",
            "add Brute 'zyx club 3 lb'",
        ],
    );
    let hosted = Hosted::new(gm);
    let seat = hosted.invite("Ada");
    let table = table(&seat);
    let ada = table["characters"][0]["id"].as_u64().unwrap();
    let mut told = vec![table.to_string()];
    let mut sheets = 0;
    // Ids are counted up as the party is read, so these are all that it has.
    for id in ada - 12..ada + 12 {
        let questions = [
            json!({"about": "sheet", "who": id}),
            json!({"about": "item", "who": ada, "item": id}),
            json!({"about": "item", "who": id, "item": id, "step": "give"}),
            json!({"about": "add", "who": id, "typed": "torch"}),
            json!({"about": "pay", "who": id, "typed": "1 gp"}),
            json!({"about": "hit_points", "who": id, "typed": "1"}),
        ];
        let replies = questions.map(|question| seat.post("phone/ask", &question.to_string()));
        sheets += usize::from(replies[0].status == 200);
        for reply in replies {
            assert!([200, 409].contains(&reply.status), "{}", reply.body);
            told.push(reply.body);
        }
    }
    assert_eq!(sheets, 2, "Ada and the foe");
    for text in told {
        // An id may have any digits, so only what is in quotes is searched for figures.
        let words: String = text.split('"').skip(1).step_by(2).collect();
        let words = words.to_lowercase().replace(',', "");
        assert!(!text.to_lowercase().contains("zyx"), "{text}");
        assert!(!words.contains("765"), "{text}");
    }
}
