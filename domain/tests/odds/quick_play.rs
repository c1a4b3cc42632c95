//! The worked examples Q1 to Q22, whose fractions were found apart from this code, and the rules that they leave out.

use super::*;

examples! { QUICK_PLAY;
    q01_a_tank_in_cover: "spot size=vehicle range=18 in_cover" => "spotted 1/2, unseen 1/2";
    q02_infantry_at_night: "spot size=small range=8 moves_or_fires in_cover night aids=none" => "spotted 1/5, unseen 4/5";
    q03_a_vehicle_in_smoke: "spot size=vehicle range=25 in_smoke aids=thermal" => "spotted 2/5, unseen 3/5";
    q04_a_120_at_a_moving_tank: "shoot weapon=nato-120 fire_control=stabilised range=18 target=tank target_moves"
        => "knocked_out 49/144, neutralised 7/72, nothing 9/16";
    q05_a_100_at_chobham: "shoot weapon=soviet-100 fire_control=basic firer_moves range=9 target=chobham-tank"
        => "knocked_out 0/1, neutralised 1/8, nothing 7/8";
    q06_the_same_at_its_side:
        "shoot weapon=soviet-100 fire_control=basic firer_moves range=9 target=chobham-tank facing=side"
        => "knocked_out 3/16, neutralised 1/8, nothing 11/16";
    q07_a_missile_that_may_be_dodged:
        "shoot weapon=light-missile range=25 firer_shot_at target=tank reactive_armour dodge=duck"
        => "knocked_out 3/40, neutralised 1/20, nothing 7/8";
    q08_low_skill_at_long_range: "shoot weapon=soviet-100 fire_control=basic low_skill range=30 target=tank"
        => "knocked_out 1/32, neutralised 1/48, nothing 91/96";
    q09_an_unspotted_apc: "shoot weapon=nato-105 fire_control=laser target=apc unspotted"
        => "knocked_out 9/100, neutralised 1/100, nothing 9/10";
    q10_rifles_at_a_half_size_team: "shoot weapon=rifles range=4 target=half-team" => "knocked_out 7/20, nothing 13/20";
    q11_a_light_machine_gun: "shoot weapon=light-machine-gun range=4 target=infantry"
        => "knocked_out 9/40, neutralised 3/20, nothing 5/8";
    q12_two_shots: "shoot weapon=nato-120 fire_control=stabilised range=18 target=tank target_moves shots=2"
        => "knocked_out_0 9025/20736, knocked_out_1 4655/10368, knocked_out_2 2401/20736";
    q13_drift_of_nato_guns: "drift nato_or_aircraft"
        => "drifts_0 1/3, drifts_1 1/6, drifts_2 1/6, drifts_3 1/6, drifts_4 1/6";
    q13_the_next_turn: "drift nato_or_aircraft earlier_turns=1" => "drifts_0 1/2, drifts_1 1/6, drifts_2 1/6, drifts_3 1/6";
    q14_an_apc_under_bomblets: "area-fire fire=bomblets target=apc" => "knocked_out 1/2, neutralised 1/5, nothing 3/10";
    q15_infantry_under_mortars: "area-fire fire=mortars target=infantry"
        => "knocked_out 3/10, neutralised 1/5, nothing 1/2";
    // The example's 19/20 for all else is the last two together.
    q16_a_request_for_guns: "area-fire fire=guns start=requested nato_or_aircraft target=tank"
        => "knocked_out 1/60, neutralised 1/30, nothing 37/60, drifts 1/3";
    q17_a_medium_sam: "anti-aircraft air_defence=medium-sam aircraft=plane"
        => "destroyed 9/100, mission_abandoned 3/100, run_abandoned 3/100, drift_doubled 9/100, nothing 19/25";
    q18_an_iraqi_sam_at_an_apache: "anti-aircraft air_defence=portable-sam iraqi aircraft=helicopter armoured"
        => "destroyed 1/100, crashes 1/100, neutralised 1/100, nothing 97/100";
    q19_two_tanks_lost: "morale tanks_lost=2" => "passes 3/5, halts 1/5, routs 1/5";
    q20_over_two_turns: "morale tanks_lost=2 test=both" => "passes 3/5, recovers 3/25, retires 2/25, routs 1/5";
    q21_recruits: "morale quality=recruits tanks_lost=3" => "passes 1/4, halts 1/4, routs 1/2";
    q22_three_air_controllers: "communications support=air-support callers=3" => "granted 657/1000, refused 343/1000";

    a_column_includes_its_own_range: "spot size=vehicle range=20" => "spotted 3/5, unseen 2/5";
    just_past_it_is_the_next_column: "spot size=vehicle range=20,1" => "spotted 1/2, unseen 1/2";
    only_thermal_sights_see_into_smoke: "spot range=2 in_smoke aids=low-light" => "spotted 0/1, unseen 1/1";
    night_and_smoke_take_two_off: "spot size=vehicle range=5 in_smoke night aids=thermal" => "spotted 7/10, unseen 3/10";
    nothing_is_spotted_beyond_sixty: "spot size=airborne range=61 moves_or_fires" => "spotted 0/1, unseen 1/1";
    smoke_stops_a_missile_that_is_seen: "shoot rolls=hit weapon=hellfire range=10 dodge=smoke" => "hit 3/10, missed 7/10";
    but_not_one_with_a_designator: "shoot rolls=hit weapon=hellfire range=10 dodge=smoke sees_through_smoke"
        => "hit 3/5, missed 2/5";
    an_early_missile_has_a_least_range: "shoot rolls=hit weapon=light-missile early_missile range=5" => "hit 0/1, missed 1/1";
    unless_its_target_came_closer: "shoot rolls=hit weapon=light-missile early_missile range=5 target_moves closed_in"
        => "hit 1/5, missed 4/5";
    a_d12_hits_the_unspotted_on_eleven: "shoot rolls=hit weapon=nato-120 unspotted" => "hit 1/6, missed 5/6";
    aircraft_cannon_hit_the_side: "shoot rolls=knock-out weapon=aircraft-cannon target=tank reactive_armour"
        => "knocked_out 1/2, neutralised 1/6, nothing 1/3";
    a_dash_does_not_neutralise: "shoot rolls=knock-out weapon=law target=chobham-tank"
        => "knocked_out 0/1, neutralised 0/1, nothing 1/1";
    drift_is_doubled_last: "drift nato_or_aircraft earlier_turns=2 doubled" => "drifts_0 2/3, drifts_2 1/6, drifts_4 1/6";
    bombs_need_air_support: "area-fire fire=bombs start=requested target=soft"
        => "knocked_out 1/20, neutralised 1/50, nothing 73/100, drifts 1/5";
    anti_aircraft_fire_has_a_range: "anti-aircraft air_defence=light-gun range=21 aircraft=helicopter"
        => "destroyed 0/1, crashes 0/1, neutralised 0/1, nothing 1/1";
    a_second_failure_retires: "morale test=second quality=special-forces tanks_lost=1 apcs_lost=1"
        => "recovers 3/4, retires 1/4";
}

#[test]
fn the_numbers_needed_are_given_with_their_working() {
    assert_eq!(
        needed(&case(
            QUICK_PLAY,
            "shoot weapon=soviet-100 fire_control=basic firer_moves range=9 target=chobham-tank"
        )),
        "To hit: 5+ on a D8. The table gives 3, and the conditions add 2. \
         To knock out: 9, which a D8 cannot roll. A roll of 7 or 8 neutralises."
    );
}

/// The printed card and the calculator each hold the tables, so they could drift apart.
#[test]
fn every_figure_is_that_of_the_reference_sheet() {
    let tables = [
        ("Spotting (D10)", "spot size=", "small vehicle airborne", "range=", "5 10 20 30 40 60"),
        (
            "Hitting",
            "shoot rolls=hit weapon=",
            "nato-120 autocannon rifles hellfire light-missile+early_missile law",
            "range=",
            "5 10 20 40 60",
        ),
        (
            "Knocking out",
            "shoot rolls=knock-out weapon=",
            "nato-120 autocannon rifles heavy-missile light-missile law",
            "target=",
            "chobham-tank tank apc soft infantry",
        ),
    ];
    for (title, start, rows, across, columns) in tables {
        let section = pack(QUICK_PLAY).reference().into_iter().find(|section| section.name == title).unwrap();
        assert_eq!(section.rows.len(), rows.split(' ').count());
        for (row, printed) in rows.split(' ').zip(&section.rows) {
            for (column, cell) in columns.split(' ').zip(&printed[1..]) {
                let words = format!("{start}{} {across}{column}", row.replace('+', " "));
                let figure: Option<u32> = first_number(cell);
                assert_eq!(first_number(&case(QUICK_PLAY, &words).needed[0].text), figure, "{words}");
                if let Some((_, bracket)) = cell.split_once('+') {
                    let armoured = case(QUICK_PLAY, &format!("{words} reactive_armour"));
                    let expected = figure.unwrap() + first_number(bracket).unwrap();
                    assert_eq!(first_number(&armoured.needed[0].text), Some(expected), "{words}");
                }
            }
        }
    }
}

fn first_number(text: &str) -> Option<u32> {
    text.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}
