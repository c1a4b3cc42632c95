//! The worked examples H1 to H19, whose fractions were found apart from this code, and the rules that they leave out.

use super::*;

examples! { HORIZON;
    h01_one_die: "saves hits=1 target=light-armour" => "zapped 2/3, zipped 1/6, unharmed 1/6";
    h02_two_dice: "saves hits=1 target=medium-armour" => "zapped 4/9, zipped 1/4, unharmed 11/36";
    h03_three_dice: "saves hits=1 target=heavy-armour" => "zapped 8/27, zipped 61/216, unharmed 91/216";
    h04_four_strips: "saves hits=1 target=infantry strips=4" => "zapped 16/81, zipped 41/144, unharmed 671/1296";
    h04_extreme_hills: "saves hits=1 target=heavy-armour extreme_hills" => "zapped 16/81, zipped 41/144, unharmed 671/1296";
    h05_a_light_ecm: "saves hits=1 from=launcher target=medium-armour countermeasures=ecm points=1"
        => "zapped 32/243, zipped 2101/7776, unharmed 4651/7776";
    h06_light_beams: "shoot weapon=light design=beam barrels=3 range=3 target=light-armour"
        => "zapped 217/729, zipped 2977/46656, unharmed 29791/46656";
    h07_medium_guns: "shoot weapon=medium design=gun barrels=3 range=3 target=medium-armour"
        => "zapped 143279864/387420489, zipped 572176804717/3761479876608, unharmed 48551226272641/101559956668416";
    h08_at_short_range: "shoot weapon=medium design=gun barrels=3 range=2 target=medium-armour"
        => "zapped 239384600/387420489, zipped 10348689925/58773123072, unharmed 326940373369/1586874322944";
    h09_with_small_arms: "shoot weapon=medium design=gun barrels=3 small_arms=3 range=2 target=medium-armour"
        => "zapped 5312536719362/7625597484987, zipped 31762489684258921/197432555763400704, \
            unharmed 2278078346327027399/15992037016835457024";
    h10_two_hits: "saves hits=2 target=medium-armour" => "zapped 56/81, zipped 31/144, unharmed 121/1296";
    h11_the_quick_method: "saves hits=2 target=medium-armour quick_method" => "zapped 16/27, zipped 119/432, unharmed 19/144";
    h12_unzip: "unzip unzip_points=0" => "unzipped 1/3, zipped 2/3";
    h12_with_one_point: "unzip unzip_points=1" => "unzipped 5/9, zipped 4/9";
    h12_with_two_points: "unzip unzip_points=2" => "unzipped 19/27, zipped 8/27";
    h12_out_of_command: "unzip out_of_command" => "unzipped 1/6, zipped 5/6";
    h13_a_battalion: "status formation=battalion rating=4 bases_zipped=1 bases_zapped=1"
        => "loses_0 8/27, loses_1 4/9, loses_2 2/9, loses_3 1/27";
    h13_at_rating_two: "status formation=battalion rating=2 bases_zipped=1 bases_zapped=1"
        => "loses_0 8/27, loses_1 4/9, broken 7/27";
    h14_a_brigade: "status formation=brigade rating=3 battalions_removed=2" => "loses_0 4/9, loses_1 4/9, loses_2 1/9";
    h15_centaurs: "status formation=centaurs rating=4 bases_zapped=3"
        => "loses_0 125/216, loses_1 25/72, loses_2 5/72, loses_3 1/216";
    h16_who_acts_first: "sky-order craft=fighter craft_rating=4 enemy=centaur-fighter enemy_rating=5"
        => "craft_first 13/36, enemy_first 11/18, tie 1/36";
    h17_one_laam: "sky-combat craft=fighter stores_only laam=1 enemy=fighter" => "destroyed 125/1296, unharmed 1171/1296";
    h18_three_beams: "sky-combat craft=fighter enemy=fighter"
        => "destroyed 104505720625/470184984576, unharmed 365679263951/470184984576";
    h19_beams_and_missiles: "sky-combat craft=fighter laam=2 enemy=fighter"
        => "destroyed 288295823474169625/789730223053602816, unharmed 501434399579433191/789730223053602816";

    countermeasures_do_nothing_against_small_arms: "saves from=small-arms target=light-armour countermeasures=ffg"
        => "zapped 2/3, zipped 1/6, unharmed 1/6";
    ecm_is_not_trebled_against_a_gun: "saves from=gun target=light-armour countermeasures=ecm"
        => "zapped 4/9, zipped 1/4, unharmed 11/36";
    // H4 for the first hit and H1 for the second.
    the_pool_runs_out: "saves hits=2 from=gun target=light-armour countermeasures=ffg points=1"
        => "zapped 178/243, zipped 1409/7776, unharmed 671/7776";
    skycraft_save_against_the_ground_with_their_factor: "saves hits=1 target=fighter-bomber"
        => "destroyed 125/216, unharmed 91/216";
    nothing_happens_out_of_range: "shoot weapon=medium range=4.01" => "zapped 0/1, zipped 0/1, unharmed 1/1";
    a_check_with_no_dice_passes: "status bases_zapped=0" => "loses_0 1/1";
}

#[track_caller]
fn needs(words: &str, wanted: &str) {
    let needed = needed(&case(HORIZON, words));
    assert!(needed.contains(wanted), "{words}: {needed}");
}

#[test]
fn short_range_includes_exactly_half() {
    needs("shoot weapon=light barrels=1 range=1.5", "Light gun: 1 die, hitting on 5+.");
    needs("shoot weapon=light barrels=1 range=1.6", "Light gun: 1 die, hitting on 6.");
    needs("shoot weapon=heavy range=6 environment=low-g-airless", "9 dice, hitting on 5+.");
}

#[test]
fn aircraft_have_their_own_ranges() {
    needs("shoot weapon=small-arms range=4 target=skim-fighter", "Small arms: 3 dice, hitting on 6.");
    needs("shoot weapon=light range=3 target=skim-fighter", "hitting on 5+. Defence: 1 die for each hit.");
    needs(
        "shoot weapon=medium design=anti-aerospace range=8 target=fighter",
        "hitting on 6. Defence: 4 dice",
    );
    needs("shoot weapon=medium design=gun range=1 target=fighter", "It cannot fire at this target.");
    needs("artillery target=skim-fighter", "It cannot fire at aircraft.");
}

#[test]
fn terrain_adds_defence_dice() {
    needs("saves target=infantry strips=2 extreme_hills shallow_water built_up", "Defence: 5 dice");
    let (_, airless) =
        fill_in(HORIZON, "shoot environment=mid-g-airless target=heavy-armour", &KnownAtTable::default());
    assert!(airless.asked.iter().all(|asked| asked.name != "shallow_water" && asked.name != "built_up"));
}

#[test]
fn artillery_has_a_least_range_and_no_short_one() {
    needs("artillery artillery=heavy-howitzer barrels=3 range=1", "9 dice, hitting on 6.");
    needs("artillery artillery=super-howitzer barrels=1 range=16", "4 dice, hitting on 6.");
    needs("artillery artillery=bombard range=6", "Out of range. It fires from over 6 to 12 BW.");
    needs("artillery artillery=bombard barrels=2 range=3 environment=high-g", "6 dice, hitting on 6.");
    needs(
        "artillery artillery=missile-system missile_dice=4 range=10 countermeasures=ecm",
        "4 dice, hitting on 5+.",
    );
    needs(
        "artillery artillery=missile-system range=10 countermeasures=ecm",
        "Heavy missile system: 3 extra.",
    );
    needs("artillery artillery=heavy-howitzer range=10 countermeasures=ffg", "Heavy howitzer: 3 extra.");
}

/// The printed card and the calculator each hold the table, so they could drift apart.
#[test]
fn every_range_is_that_of_the_reference_sheet() {
    let table = &pack(HORIZON).reference()[0];
    for (environment, column) in pack(HORIZON).environments().iter().zip(1..) {
        let far = format!("range=99 environment={}", environment.id);
        for (row, weapon) in ["light", "medium", "heavy"].into_iter().enumerate() {
            for (design, reach) in
                ["gun", "beam", "launcher"].into_iter().zip(table.rows[row][column].split(" / "))
            {
                needs(
                    &format!("shoot weapon={weapon} design={design} {far}"),
                    &format!("reaches {reach} BW"),
                );
            }
        }
        for (piece, reach) in ["heavy", "super"].into_iter().zip(table.rows[3][column].split(" / ")) {
            needs(&format!("artillery artillery={piece}-howitzer {far}"), &format!("up to {reach} BW"));
        }
        for (row, piece) in [(4, "bombard"), (5, "missile-system")] {
            let printed = table.rows[row][column].to_lowercase().replace('–', " to ").replace(',', "");
            let wanted = if printed == "see the rules" {
                "hitting on".to_owned()
            } else {
                format!("from {printed} BW")
            };
            needs(&format!("artillery artillery={piece} {far}"), &wanted);
        }
    }
}
