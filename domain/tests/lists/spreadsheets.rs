use adjutant_domain::games::horizon::Force;
use adjutant_domain::lists::{Imported, RowsError};
use serde_json::json;

use crate::*;

fn read(spreadsheet: &str) -> Result<Imported<Army>, RowsError> {
    Army::from_rows(&rows(spreadsheet), &Army::new("german"))
}

#[test]
fn a_players_own_spreadsheet_is_read_and_what_is_passed_over_is_noted() {
    let spreadsheet = "My army\n\n\
        QTY;Stand;LIST;Battalion;Role;Quality;Off-Table;Pts;Painted\n\
        10;Rifles;Defence;Grenadiers;Bn;Vet;;;yes\n\
        2,0;HMG\n\
        \n\
        9x;Rifles;;Grenadiers\n\
        3;Own gun;Attack;Guns;ARTILLERY;;x;7,5\n\
        Total;;;;;;;99";
    let imported = read(spreadsheet).unwrap();
    let expected = json!({"nation": "german", "lists": [
        {"kind": "defend", "formations": [
            troops("battalion", &[("Rifles", 10), ("HMG", 2)], json!({"name": "Grenadiers", "morale": "veteran"})),
            troops("battalion", &[("Rifles", 9)], json!({"name": "Grenadiers"}))]},
        {"kind": "attack", "formations": [{"name": "Guns", "role": "artillery", "off_table": true,
            "stands": [{"unit": "Own gun", "count": 3, "cost": "7.5"}]}]}]});
    assert_eq!(imported.value, from(expected));
    assert_eq!(
        imported.notes,
        [
            "Row 1, “My army”, is above the headings and was not read.",
            "Row 9 is a total and was not read.",
            "The column “Painted” was not read.",
            "Row 7 gives no role for “Grenadiers”, so it is a battalion.",
        ]
    );
}

#[test]
fn where_formations_or_options_might_have_run_together_it_is_noted() {
    let header = "list;formation;role;unit\n";
    let filled_down = read(&format!("{header}attack;Tanks;bn;T70\nattack;Tanks;bn;T70")).unwrap();
    assert!(filled_down.notes[0].starts_with("“Tanks”, from row 2, repeats a unit."));
    let options = read(&format!(
        "{header}Option A;Guns;support;Pak 40\n;;;HMG\nOption A;Mines;works;Minefield section"
    ))
    .unwrap();
    assert_eq!(
        (options.value.lists.len(), options.notes),
        (2, vec!["Row 4 was read as the start of another option.".into()])
    );
}

#[test]
fn every_problem_is_reported_with_its_row() {
    let spreadsheet = "list;formation;morale;unit;count;aircraft weapons\n\
        attack;Tanks;elite;T70;1\n\
        ;Guns;green;Pak 40;2,5\n\
        ;;veteran;Pak 38;100\n\
        ;;;;3\n\
        ;Air;;;1;bomb\n\
        reserve;HQ;;Rifles";
    assert_eq!(
        problems(&read(spreadsheet).unwrap_err()),
        [
            "Row 2: Under “Morale”, “elite” is not known. Use veteran, regular, green or random.",
            "Row 3: Under “Count”, “2,5” is not a count. Give a whole number, such as 3.",
            "Row 4: The count of “Pak 38” is 100. Give a number from 1 to 99.",
            "Row 4: Under “Morale”, “veteran” contradicts “green” in row 3. Make them agree or, if they are for \
             different things, name those differently.",
            "Row 5: The unit of a stand is blank. Fill it in.",
            "Row 6: Nothing is under “Aircraft defence”. Fill it in.",
            "Row 6: Under “Aircraft weapons”, “bomb” has no attack factor. Write it as in “bomb 2”.",
            "Row 7: Under “List”, “reserve” is not known. Use defend, attack, encounter, option-a or option-b.",
        ]
    );
}

#[test]
fn a_spreadsheet_needs_one_clear_header_and_some_rows() {
    let refusal = |spreadsheet| read(spreadsheet).unwrap_err().to_string();
    assert_eq!(
        refusal("Rifles;10"),
        "No row has the headings “List”, “Formation” and “Unit”. Add one above the rest."
    );
    assert_eq!(
        refusal("list;formation;unit"),
        "Row 1: There is nothing below the headings. Fill in some rows."
    );
    assert_eq!(
        refusal("list;formation;unit;qty;stands\nattack;HQ;Rifles;1;2"),
        "Row 1: The columns “qty” and “stands” could each be “Count”. Rename or remove one."
    );
}

#[test]
fn an_export_has_only_the_columns_that_it_needs() {
    let exported = from::<Army>(sh("german", 1944).army).to_rows();
    assert_eq!(exported[0].join(";"), "Nation;List;Division;Formation no.;Formation;Role;Morale;Unit;Count");
    assert_eq!(exported[2].join(";"), "german;Attack list;First;1;;brigade-hq;regular;Cavalry;1");
}

#[test]
fn a_command_horizon_spreadsheet_takes_weapons_in_words() {
    let header = "Formation;Role;CH;Unit;Qty;Armament;Systems\n";
    let read = |body: &str| Force::from_rows(&rows(&format!("{header}{body}")), &Force::new("human"));
    let force =
        read("Tanks;Battalion;4;Light Tank;2;3x Twin Light Guns, super beam at 40;Medium ECM").unwrap().value;
    assert_eq!(
        json!(force.formations[0].bases),
        json!([{"chassis": "light-tank", "count": 2, "countermeasures": [{"kind": "medium-ecm", "count": 1}], "weapons": [
            {"class": "light", "kind": "gun", "mount": "twin", "count": 3},
            {"class": "super", "kind": "beam", "count": 1, "cost": 40}]}])
    );
    let refusal = read("Tanks;Battalion;4;Light Tank;2;3 light heavy guns").unwrap_err().to_string();
    assert!(refusal.starts_with("Row 2: Under “Weapons”, “3 light heavy guns” is not a weapon."));
}

#[test]
fn a_blank_count_is_noted_and_accents_match_however_they_are_encoded() {
    let spreadsheet = "list;formation;role;unit;count\nattack;Jäger;bn;Rifles;9\nattack;Ja\u{308}ger;bn;HMG";
    let imported = read(spreadsheet).unwrap();
    assert_eq!(imported.value.lists[0].formations.len(), 1);
    assert_eq!(imported.notes, ["Row 3 gives no count, so it is 1."]);
}

#[test]
fn a_formation_named_total_is_not_taken_for_one() {
    let imported = read("formation;list;role;unit\nTotal;attack;bn;Rifles").unwrap();
    assert_eq!(imported.value.lists[0].formations[0].name, "Total");
}
