use adjutant_domain::games::horizon::Force;
use adjutant_domain::games::spearhead::{Morale, Stand};
use adjutant_domain::lists::Attachment;
use serde_json::json;

use crate::*;

fn between(old: Content, new: Content) -> Vec<String> {
    normandy(json!({})).changes(&old, &new).unwrap()
}

fn after(edit: impl Fn(&mut Army)) -> Vec<String> {
    let mut army = german();
    edit(&mut army);
    between(Content::Spearhead(german()), Content::Spearhead(army))
}

#[test]
fn stands_morale_and_costs() {
    let said = after(|army| {
        let company = &mut army.lists[4].formations[0];
        company.morale = Morale::Green;
        company.stands[0].count = 1;
        company.stands.push(Stand::new("pak 40", 2));
        army.lists[4].formations.pop();
    });
    assert_eq!(
        said,
        [
            "Option B “Panthers”: removed Armoured cars (Support, Regular), with 2 × Sdkfz 234/2 Puma.",
            "Option B “Panthers”, Panther company changed from “Regular” to “Green”.",
            "Option B “Panthers”, Panther company: Pzkpfw V Panther went from 2 to 1.",
            "Option B “Panthers”, Panther company: added 2 × Pak 40.",
            "Option B “Panthers” now costs 50 points, not 98.4.",
        ]
    );
}

#[test]
fn renaming_and_reordering_are_not_told_as_replacement() {
    assert_eq!(after(|_| {}), NONE);
    assert_eq!(
        after(|army| army.lists[0].formations.reverse()),
        ["Only the order, spacing or spelling changed."]
    );
    assert_eq!(
        after(|army| army.lists[0].formations[0].name = "HQ".into()),
        ["Defend list: Panzergrenadier Regiment HQ was renamed HQ."]
    );
    assert_eq!(
        after(|army| army.lists[3].name = "Flak".into()),
        ["Option A “Eighty-eights” was renamed Option A “Flak”."]
    );
    assert_eq!(
        after(|army| drop(army.lists.remove(2))),
        ["Removed Option A “Prepared positions” (48 points)."]
    );
}

#[test]
fn facts_that_cost_nothing_are_told_too() {
    assert_eq!(
        after(|army| army.lists[1].formations[3].full_strength = Some(10)),
        ["Attack list, Panzer battalion changed from “Full strength 13” to “Full strength 10”."]
    );
    assert_eq!(
        after(|army| army.lists[1].mixed_morale = true),
        ["Attack list is now marked “Division of mixed morale”."]
    );
}

#[test]
fn a_command_horizon_force() {
    let mut force = Force::example();
    force.formations[2].command_rating = Some(3);
    let rules = try_rules("command-horizon", json!(null), json!({})).unwrap();
    assert_eq!(
        rules.changes(&Content::CommandHorizon(Force::example()), &Content::CommandHorizon(force)).unwrap(),
        [
            "Unity 3rd Heavy Assault Brigade, Heavy tanks changed from “CH 2” to “CH 3”.",
            "Unity 3rd Heavy Assault Brigade now costs 1373 points, not 1282.",
        ]
    );
}

#[test]
fn pasted_text_is_compared_line_by_line() {
    let texts = |old: &str, new: &str| between(Content::Text(old.into()), Content::Text(new.into()));
    assert_eq!(
        texts("HQ\n10 Shermans\nGuns\n2 Typhoons\nEnd", "HQ\r\n\r\n9  Shermans\r\nGuns\r\nEnd\r\n1 Firefly"),
        ["Changed “10 Shermans” to “9 Shermans”.", "Removed “2 Typhoons”.", "Added “1 Firefly”."]
    );
    let long = texts("a", &"b\n".repeat(300));
    assert_eq!((long.len(), long[199].as_str()), (200, "There are 102 more changes."));
}

#[test]
fn files_and_changes_of_form() {
    let file = |name: &str, sha256: &str| {
        Content::File(Attachment { name: name.into(), sha256: sha256.into(), read: None })
    };
    assert_eq!(
        between(file("a.pdf", "1"), file("a.pdf", "2")),
        ["Replaced the file “a.pdf” with a new file “a.pdf”."]
    );
    assert_eq!(between(file("a.pdf", "1"), file("b.pdf", "1")), ["The file “a.pdf” was renamed “b.pdf”."]);
    assert_eq!(
        between(Content::Text("Tanks".into()), Content::Spearhead(german())),
        ["Replaced the pasted text with a new built list."]
    );
}
