//! Whoever saves a change can find every provisional id in it.

use std::collections::HashMap;

use adjutant_domain::commands::drawing::{Order, Wanted};
use adjutant_domain::commands::imports::{Placement, ResultRow, RosterRow, State};
use adjutant_domain::commands::{Changes, Effects};
use adjutant_domain::ids::{HoldsIds, IdKind, is_provisional};
use adjutant_domain::tournament::prizes::OwnAward;

use crate::eventful::{eventful, make_ids_lasting};
use crate::support::*;

/// It goes by the text of the records, and so needs no telling where they keep ids.
fn shows_provisional_id(records: impl std::fmt::Debug) -> bool {
    let text = format!("{records:?}");
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).any(is_provisional)
}

/// The kinds of the records that a command makes. Asserts that no id of theirs escapes.
fn made_by<T>(event: &Event, command: impl FnOnce(&mut Change<'_>) -> Result<T>) -> Vec<IdKind> {
    let mut change = Change::new(event.tournament(), event.context);
    command(&mut change).unwrap();
    let (mut changes, mut kinds) = (change.finish(&event.background()).unwrap().unwrap(), HashMap::new());
    changes.for_each_id(&mut |kind, id| {
        if is_provisional(*id) {
            assert_eq!(*kinds.entry(*id).or_insert(kind), kind, "one id is for one record");
        }
    });
    assert!(shows_provisional_id(&changes.after));
    make_ids_lasting(&mut changes);
    let Changes { after, record, effects: Effects { mail, audience, set_ups, history, .. } } = changes;
    assert!(!shows_provisional_id((after, record, mail, audience, set_ups, history)));
    let mut kinds: Vec<IdKind> = kinds.into_values().collect();
    kinds.sort();
    kinds
}

#[test]
fn no_id_of_a_new_player_or_army_escapes() {
    let (event, both) = (eventful(), [IdKind::Army, IdKind::Entry]);
    let (a, newcomer) = (event.id("A"), || with_email("F", "f@example.org"));
    assert_eq!(made_by(&event, |change| change.add_player(newcomer())), both);
    assert_eq!(made_by(&event, |change| change.add_players(vec![newcomer()])), both);
    let rows = vec![RosterRow { row: 2, player: None, details: newcomer(), team: None }];
    assert_eq!(made_by(&event, |change| change.import_players(rows)), both);
    assert_eq!(made_by(&event, |change| change.add_army(a, army("british"))), [IdKind::Army]);
    let two_armies = fielding("A", &["german", "soviet"]);
    assert_eq!(made_by(&event, |change| change.edit_player(a, two_armies, None, &[])), [IdKind::Army]);
}

#[test]
fn no_id_of_a_new_arrangement_adjustment_or_award_escapes() {
    let event = eventful();
    let player = event.id("A");
    let (bye, award) = (Arrangement::Bye { round: 3, player }, OwnAward { title: "Cup".to_owned(), player });
    assert_eq!(made_by(&event, |change| change.arrange(bye)), [IdKind::Arrangement]);
    assert_eq!(made_by(&event, |change| change.adjust(player, 1, "Early".to_owned())), [IdKind::Adjustment]);
    assert_eq!(made_by(&event, |change| change.give_award(award)), [IdKind::Award]);
}

#[test]
fn no_id_of_a_new_game_escapes() {
    let mut event = eventful();
    event.add(named("F")).unwrap();
    event.finish(2, 8, 2);
    make_ids_lasting(&mut event.whole);
    let ([a, b], background) = (event.ids("EF"), event.background());
    let drawn = Order { round: Wanted::New(3), opposite_sides: None }.work_out(event.tournament()).unwrap();
    assert_eq!(made_by(&event, |change| change.take_draw(drawn, &background.set_ups)), [IdKind::Game; 3]);
    let late_game = Edit::Pair { a, b };
    assert_eq!(
        made_by(&event, |change| change.edit_round(target(2), late_game, &background)),
        [IdKind::Game]
    );
}

#[test]
fn no_id_escapes_when_new_players_get_new_games_and_byes_in_one_change() {
    let event = eventful();
    let kinds = made_by(&event, |change| {
        let roster = change.enter_for_results(["X", "Y", "Z"].map(|name| (2, named(name))).into())?;
        let [a, b, player] = [5, 6, 7].map(|index| roster.all()[index].id);
        let game = Placement::Game { table: None, a, b, state: State::Postponed };
        let placements = [game, Placement::NoGame { player, reason: Benched::AwardedBye }];
        change.import_results(
            placements
                .map(|placement| ResultRow { row: 2, round: 2, placement, staging: Default::default() })
                .into(),
            event.background(),
        )
    });
    assert_eq!(kinds, [&[IdKind::Army; 3][..], &[IdKind::Game], &[IdKind::Entry; 3]].concat());
}

#[test]
fn no_id_of_a_whole_event_escapes() {
    let mut whole = eventful().whole;
    let player = whole.tournament.roster.all()[0].clone();
    whole.lists.insert(player.details.armies[0].id.unwrap(), Default::default());
    whole.links.insert(player.id, [[1; 32]].into());
    whole.erased_links.insert(player.id, [[2; 32]].into());
    assert!(!shows_provisional_id((&whole.tournament, &whole.set_ups, &whole.history)));
    whole.for_each_id(&mut |_, id| *id += 1);
    assert!(whole.lists.contains_key(&whole.tournament.roster.all()[0].details.armies[0].id.unwrap()));
    let moved = EntryId(player.id.0 + 1);
    assert!(whole.links.contains_key(&moved) && whole.erased_links.contains_key(&moved));
}
