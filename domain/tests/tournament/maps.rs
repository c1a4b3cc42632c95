//! The hall's maps, and the games that are played on them.

use adjutant_domain::commands::set_up::Move;
use adjutant_domain::rulesets::Terrain;
use adjutant_domain::terrain::{Edit, Ground, Stock, Supply, TableMap};
use adjutant_domain::tournament::maps::{Rolled, Scope, Style};
use adjutant_domain::tournament::scenario::GameSetUp;

use crate::support::*;

const HALL: Scope = Scope::Hall(None);

fn four_players() -> Event {
    Event::spearhead(&["german", "british"].repeat(2))
}

/// Deserts are the quickest to make.
fn roll(event: &Event, scope: Scope) -> Result<Rolled> {
    let style = Style { ground: Some(Ground::Desert), ..Style::default() };
    event.tournament().roll_maps(scope, style, event.revision() as u64 * 1000)
}

fn lay(event: &mut Event, rolled: Rolled) -> Result<()> {
    let background = event.background();
    event.run(|change| change.lay_maps(rolled, None, &background))
}

fn generate(event: &mut Event, scope: Scope) -> Result<()> {
    lay(event, roll(event, scope)?)
}

fn edit(event: &mut Event, table: u32, edit: Edit, seen: Option<i64>) -> Result<()> {
    let background = event.background();
    event.run(|change| change.edit_map(table, &edit, seen, 1, &background))
}

fn remove_an_objective(event: &mut Event, table: u32, seen: Option<i64>) -> Result<()> {
    let piece = map(event, table).objectives().next().unwrap().number;
    edit(event, table, Edit::Remove { piece }, seen)
}

fn map(event: &Event, table: u32) -> TableMap {
    (*event.tournament().maps[&table].map).clone()
}

fn tables(event: &Event) -> Vec<u32> {
    event.tournament().maps.keys().copied().collect()
}

fn set_up<'a>(event: &'a Event, round: u32, name: &str) -> &'a GameSetUp {
    &event.whole.set_ups[&event.game(round, name).id]
}

fn played_on(event: &Event, round: u32, name: &str) -> Option<TableMap> {
    set_up(event, round, name).steps.assignment().map().map(|map| (**map).clone())
}

fn own(event: &mut Event, hills: u32, sectors: u32) {
    let owned = Stock([(Supply::Hills, hills), (Supply::TownSectors, sectors)].into());
    event.set(|settings| settings.terrain_owned = owned).unwrap();
}

#[test]
fn the_hall_gets_a_different_map_for_each_open_table_that_it_needs() {
    let mut event = four_players();
    event.set_table(2, Table { closed: true, ..Table::default() }).unwrap();
    generate(&mut event, HALL).unwrap();
    assert_eq!(tables(&event), [1, 3]);
    assert_ne!(map(&event, 1), map(&event, 3));
    generate(&mut event, Scope::Hall(Some(3))).unwrap();
    assert_eq!(tables(&event), [1, 3, 4]);
    generate(&mut event, Scope::Hall(Some(257))).refused(Invalid, "1 to 256");
    generate(&mut Event::of("AB"), HALL).refused(Invalid, "no terrain rules");
}

#[test]
fn a_map_that_is_kept_or_changed_outlasts_the_hall_being_generated_again() {
    let mut event = four_players();
    generate(&mut event, Scope::Hall(Some(3))).unwrap();
    event.run(|change| change.keep_map(1, true, None)).unwrap();
    remove_an_objective(&mut event, 2, None).unwrap();
    let before = [1, 2, 3].map(|table| map(&event, table));
    generate(&mut event, Scope::Hall(Some(3))).unwrap();
    assert_eq!([1, 2, 3].map(|table| before.contains(&map(&event, table))), [true, true, false]);
    assert!(event.effects.losses.is_empty());

    generate(&mut event, HALL).refused(Conflict, "All of those tables are kept");
    generate(&mut event, Scope::Table(2)).unwrap();
    assert_has(event.effects.losses.concat(), "You have kept or changed the map of table 2");
    assert_eq!([1, 2].map(|table| before.contains(&map(&event, table))), [true, false]);
}

#[test]
fn the_tables_share_what_is_owned_or_say_what_is_short() {
    let mut event = four_players();
    let mut shortages = |hills, sectors| {
        own(&mut event, hills, sectors);
        let rolled = event.tournament().roll_maps(Scope::Hall(Some(3)), Style::default(), 1).unwrap();
        lay(&mut event, rolled).unwrap();
        event.tournament().terrain_shortages().iter().map(|short| short.sentence()).collect::<Vec<_>>()
    };
    assert_eq!(shortages(10, 8), [""; 0]);
    assert_eq!(shortages(8, 8), ["Hills: the tables need 10 and you own 8, so you are 2 short."]);
}

#[test]
fn a_table_that_is_rolled_again_has_only_what_the_others_leave() {
    let mut event = four_players();
    own(&mut event, 7, 2);
    generate(&mut event, HALL).unwrap();
    for table in [1, 2, 1] {
        generate(&mut event, Scope::Table(table)).unwrap();
        assert_eq!(event.tournament().terrain_shortages(), []);
    }
}

#[test]
fn a_map_gives_its_game_the_ground_and_the_objectives_whatever_the_plan_says() {
    let mut event = four_players();
    event.plan(1, |plan| plan.terrain = Some(Terrain { ground: Ground::Snow, objectives: 5 })).unwrap();
    generate(&mut event, Scope::Table(1)).unwrap();
    let spare = map(&event, 1).pieces.into_iter().filter(|piece| piece.candidate).skip(2);
    for piece in spare {
        edit(&mut event, 1, Edit::Remove { piece: piece.number }, None).unwrap();
    }
    for piece in map(&event, 1).objectives().skip(1) {
        edit(&mut event, 1, parsed(json!({"do": "set", "piece": piece.number, "objective": false})), None)
            .unwrap();
    }
    event.pair(1, "AB CD");
    let progress = |name| set_up(&event, 1, name).steps.progress(&event.tournament().pack, ["A", "B"]);
    assert_has(&progress("A").log[0], "as on the map, with 1 objective. It is desert");
    assert_eq!(["A", "C"].map(|name| progress(name).situation.report().objectives), [Some(1), Some(5)]);
    assert_eq!(["A", "C"].map(|name| played_on(&event, 1, name)), [Some(map(&event, 1)), None]);
}

#[test]
fn a_scenario_of_the_organisers_own_has_no_map() {
    let mut event = four_players();
    generate(&mut event, HALL).unwrap();
    event.plan(1, |plan| (plan.scenario, plan.title) = (ScenarioPlan::Own, "The Ford".to_owned())).unwrap();
    event.pair(1, "AB CD");
    assert_eq!(played_on(&event, 1, "A"), None);
}

#[test]
fn a_new_map_reaches_only_games_that_are_yet_to_begin() {
    let mut event = Event::spearhead(&["german", "british"].repeat(3));
    generate(&mut event, HALL).unwrap();
    event.pair(1, "AB CD EF");
    let old = [1, 2].map(|table| map(&event, table));
    let situation = Move::Roll { step: "situation".to_owned() };
    event.play_set_up(event.game(1, "A").id, event.id("A"), situation).unwrap();
    event.rule_on(1, "C", scores(8, 2)).unwrap();

    generate(&mut event, HALL).unwrap();
    assert_has(event.effects.losses.concat(), "has games at table 3.");
    assert_has(event.effects.news.concat(), "Setting up has begun at table 1");
    assert_eq!(["A", "C"].map(|name| played_on(&event, 1, name).unwrap()), old);
    assert_eq!(played_on(&event, 1, "E"), Some(map(&event, 3)));

    event.finish(1, 8, 2);
    event.pair(2, "AD CF EB");
    assert_eq!(played_on(&event, 2, "A"), Some(map(&event, event.game(2, "A").table)));
}

#[test]
fn a_game_follows_its_map_when_that_is_changed_or_removed() {
    let mut event = four_players();
    generate(&mut event, HALL).unwrap();
    event.pair(1, "AB CD");
    remove_an_objective(&mut event, 1, None).unwrap();
    assert_has(event.effects.news.concat(), "print it again");
    assert_eq!(played_on(&event, 1, "A"), Some(map(&event, 1)));

    let background = event.background();
    event.run(|change| change.remove_map(1, None, &background)).unwrap();
    let next = set_up(&event, 1, "A").steps.progress(&event.tournament().pack, ["A", "B"]).next;
    assert_eq!((played_on(&event, 1, "A"), next.unwrap().step), (None, "ground"));
}

#[test]
fn what_was_made_from_an_older_map_is_refused() {
    let mut event = four_players();
    generate(&mut event, HALL).unwrap();
    let (seen, rolled) = (Some(event.tournament().maps[&1].version), roll(&event, HALL).unwrap());
    remove_an_objective(&mut event, 1, seen).unwrap();
    remove_an_objective(&mut event, 1, seen).refused(Stale, "has changed since you loaded it");
    lay(&mut event, rolled).refused(Stale, "Nothing was saved");
    remove_an_objective(&mut event, 2, seen).unwrap();
}

#[test]
fn a_closed_event_keeps_its_maps() {
    let mut event = four_players();
    generate(&mut event, HALL).unwrap();
    let (rolled, background) = (roll(&event, HALL).unwrap(), event.background());
    event.close();
    for attempt in [
        generate(&mut event, Scope::Table(1)),
        lay(&mut event, rolled),
        remove_an_objective(&mut event, 1, None),
        event.run(|change| change.keep_map(1, true, None)),
        event.run(|change| change.remove_map(1, None, &background)),
        event.run(|change| change.remove_all_maps(&background)),
    ] {
        attempt.refused(Conflict, "The event is closed");
    }
}

#[test]
fn the_tables_that_the_event_needs_get_their_maps_first() {
    let mut event = four_players();
    event.set_table(12, Table { name: Some("By the door".to_owned()), ..Table::default() }).unwrap();
    for (count, wanted) in [(3, vec![1, 2, 12]), (4, vec![1, 2, 3, 12])] {
        generate(&mut event, Scope::Hall(Some(count))).unwrap();
        assert_eq!(tables(&event), wanted);
    }
}

#[test]
fn a_hall_of_deserts_needs_only_two_places_on_each_table() {
    let mut event = four_players();
    own(&mut event, 5, 5);
    generate(&mut event, Scope::Hall(Some(5))).unwrap();
    assert_eq!(event.tournament().terrain_shortages(), []);
}

#[test]
fn the_last_change_can_be_undone_and_a_town_that_is_moved_back_has_its_roads_back() {
    let mut event = four_players();
    lay(&mut event, four_players().tournament().roll_maps(HALL, Style::default(), 1).unwrap()).unwrap();
    let (first, background) = (map(&event, 1), event.background());
    let town = first.pieces.iter().find(|piece| piece.kind.is_settlement()).unwrap();
    let move_to =
        |event: &mut Event, to| edit(event, 1, Edit::Move { piece: town.number, to }, None).unwrap();
    let undo = |event: &mut Event| event.run(|change| change.undo_map_edit(1, None, &background));

    for to in [[town.centre()[0], 40], [900, 1150], town.centre()] {
        move_to(&mut event, to);
    }
    assert_eq!(map(&event, 1), first);

    move_to(&mut event, [900, 40]);
    let moved = map(&event, 1);
    edit(&mut event, 1, Edit::Remove { piece: town.number }, None).unwrap();
    event.run(|change| change.keep_map(1, false, None)).unwrap();
    undo(&mut event).unwrap();
    assert_eq!(map(&event, 1), moved);
    undo(&mut event).refused(Conflict, "nothing to undo");
}

#[test]
fn a_game_that_is_moved_while_it_is_set_up_takes_the_map_of_its_new_table() {
    let mut event = four_players();
    for (table, ground) in [(1, Ground::Temperate), (3, Ground::Temperate), (4, Ground::Desert)] {
        let style = Style { ground: Some(ground), ..Style::default() };
        let rolled = event.tournament().roll_maps(Scope::Table(table), style, 1).unwrap();
        lay(&mut event, rolled).unwrap();
    }
    event.pair(1, "AB CD");
    let game = event.game(1, "A").id;
    event.play_set_up(game, event.id("A"), Move::Roll { step: "situation".to_owned() }).unwrap();

    for (table, keeps_its_dice) in [(3, true), (4, false)] {
        event.repair(1, adjutant_domain::tournament::edit::Edit::Move { game, table }).unwrap();
        assert_eq!(played_on(&event, 1, "A"), Some(map(&event, table)));
        assert_eq!(set_up(&event, 1, "A").steps.is_started(), keeps_its_dice);
        assert_eq!(event.effects.losses.concat().contains("will be lost"), !keeps_its_dice);
    }
}

#[test]
fn a_card_for_any_table_does_not_contradict_the_maps() {
    let mut event = four_players();
    event.plan(1, |plan| plan.terrain = Some(Terrain { ground: Ground::Snow, objectives: 5 })).unwrap();
    for (scope, speaks_of_snow) in [(Scope::Table(1), true), (HALL, false)] {
        generate(&mut event, scope).unwrap();
        let card = event.tournament().blank_card(1, None);
        assert_has(&card.settled[0], "takes its ground and its objectives from it");
        assert_eq!((card.settled.concat().contains("snow"), card.map), (speaks_of_snow, None));
        assert!(!card.settled.concat().contains("desert"));
    }
}

#[test]
fn players_are_told_if_their_map_marks_too_few_objectives() {
    let mut event = four_players();
    lay(&mut event, four_players().tournament().roll_maps(HALL, Style::default(), 1).unwrap()).unwrap();
    remove_an_objective(&mut event, 1, None).unwrap();
    event.pair(1, "AB CD");
    let log =
        |name| set_up(&event, 1, name).steps.progress(&event.tournament().pack, ["A", "B"]).log.concat();
    assert_eq!(["A", "C"].map(|name| log(name).contains("The map marks 4, so agree")), [true, false]);
}

#[test]
fn an_archive_that_replaces_the_event_makes_the_forms_of_its_maps_stale() {
    let mut event = four_players();
    generate(&mut event, Scope::Table(1)).unwrap();
    let (current, seen) = (event.tournament().event.clone(), event.tournament().maps[&1].version);
    event.whole.succeed(&current);
    event.run(|change| change.keep_map(1, true, Some(seen))).refused(Stale, "has changed");
}
