//! Erasing a player, and removing one.

use adjutant_domain::history::ListDeed;
use adjutant_domain::tournament::forget::Forgetting;

use crate::support::*;

const HER: &str = "Zelda Quillon";

/// An event after one round, in which she has left her name wherever it can be left.
fn with_her_in_it() -> Event {
    let mut event = Event::of("ABC");
    let armies = vec![army("Zelda Quillon Guard")];
    let her =
        Details { club: text("Quillon Club"), armies, ..with_email("Zelda Oldname", "old@quillon.example") };
    let (id, c) = (event.add(her).unwrap(), event.id("C"));
    event.run(|change| change.announce("Zelda Oldname (old@quillon.example) to the desk")).unwrap();
    event
        .edit("Zelda Oldname", |her| (her.name, her.email) = (HER.to_owned(), text("z@quillon.example")))
        .unwrap();
    let list = event.player(HER).details.armies[0].id.unwrap();
    event.run(|change| change.note_list(list, ListDeed::Submitted(1))).unwrap();
    event.adjust(HER, -1, "Zelda was late").unwrap();
    event.adjust("A", -1, "Rude to zelda quillon").unwrap();
    event.award("B", "Beat Zelda Quillon").unwrap();
    event.set_table(1, Table { name: text("Zelda Quillon’s"), terrain: text(HER), closed: false }).unwrap();
    event.plan(1, |plan| (plan.title, plan.text) = (HER.to_owned(), format!("By {HER}"))).unwrap();
    event.pair(1, "AB");
    event.repair(1, Edit::Pair { a: id, b: c }).unwrap();
    event.finish(1, 8, 2);
    event
}

fn traces(event: &Event) -> [bool; 3] {
    let all =
        format!("{:?}", (event.tournament(), &event.whole.set_ups, &event.whole.history)).to_lowercase();
    ["zelda", "quillon", "oldname"].map(|trace| all.contains(trace))
}

fn three_waiting() -> Event {
    let mut event = Event::with("generic", "AB", |settings| settings.registration.cap = Some(2));
    for name in ["C", "D", "E"] {
        event.add(with_status(name, Waiting)).unwrap();
    }
    event
}

#[test]
fn erasing_a_player_leaves_the_results_whole_and_their_details_nowhere() {
    let mut event = with_her_in_it();
    let (rounds, entries) = (event.tournament().rounds.clone(), event.whole.history.len());
    assert_eq!(traces(&event), [true; 3]);
    event.erase(HER).unwrap();
    assert_eq!(traces(&event), [false; 3]);
    assert_eq!((&event.tournament().rounds, event.whole.history.len()), (&rounds, entries + 1));
    assert_eq!(
        (event.totals().as_str(), event.player("Player 4").link_generation),
        ("A7 Player 47 B2 C2", 2)
    );
    let reasons = event.tournament().adjustments.iter().map(|(_, adjustment)| &adjustment.reason);
    assert_eq!(reasons.collect::<Vec<_>>(), ["Reason removed", "Rude to […]"]);
}

#[test]
fn an_archive_forgets_whoever_has_an_erased_link_as_the_event_does() {
    let (mut archived, mut live) = (with_her_in_it(), with_her_in_it());
    let her = archived.id(HER);
    archived.whole.links = [(her, [[7; 32]].into()), (archived.id("A"), [[8; 32]].into())].into();
    let armies = archived.whole.forget(|link| *link == [7; 32], Forgetting::Erased);
    live.erase(HER).unwrap();
    assert_eq!(traces(&archived), [false; 3]);
    assert_eq!(archived.player("Player 4").details, live.player("Player 4").details);
    assert_eq!((armies.len(), archived.whole.links.len()), (1, 1));
    assert_eq!(archived.whole.erased_links, [(her, [[7; 32]].into())].into());
}

#[test]
fn a_name_that_someone_who_stays_also_has_is_not_hidden() {
    let mut event = Event::of("");
    for name in ["Ada", "Ada Pike"] {
        event.add(named(name)).unwrap();
    }
    event.award("Ada Pike", "The Ada Pike Cup").unwrap();
    event.erase("Ada").unwrap();
    assert_eq!(event.tournament().own_awards[0].1.title, "The Ada Pike Cup");
}

#[test]
fn erased_before_round_one_a_player_gives_up_their_place() {
    let mut event = three_waiting();
    event.erase("C").unwrap();
    assert_eq!(event.effects.news, ["They had not played in Test, so they are withdrawn."]);
    event.erase("A").unwrap();
    assert_eq!(event.statuses(), [Withdrawn, Active, Withdrawn, Active, Waiting]);
}

#[test]
fn only_a_player_who_has_never_been_drawn_can_be_removed() {
    let mut event = Event::of("ABC");
    event.make(1, "AB").unwrap();
    event.remove("A").refused(Conflict, "Drop them instead");
    event.publish(1).unwrap();
    event.remove("A").refused(Conflict, "Drop them instead");
    event.remove("C").unwrap();
    assert_eq!(event.totals(), "A0 B0");
}

#[test]
fn a_removed_player_takes_all_that_is_theirs_and_frees_their_place() {
    let mut event = three_waiting();
    event.edit("A", |her| (her.name, her.club) = (HER.to_owned(), text("Quillon Club"))).unwrap();
    event.arrange(Arrangement::Apart { a: event.id(HER), b: event.id("B") }).unwrap();
    event.adjust(HER, 1, "Zelda was early").unwrap();
    event.award(HER, "Spoon").unwrap();
    event.remove(HER).unwrap();
    assert_eq!((traces(&event), event.statuses()), ([false; 3], vec![Active, Active, Waiting, Waiting]));
    let left = event.tournament();
    assert_eq!([left.arrangements.len(), left.adjustments.len(), left.own_awards.len()], [0; 3]);
}

#[test]
fn the_name_of_an_entry_made_by_mistake_is_not_hunted_in_other_text() {
    let mut event = Event::of("");
    event.add(named("Bye")).unwrap();
    event.run(|change| change.announce("A bye is worth 6")).unwrap();
    event.remove("Bye").unwrap();
    assert_eq!(event.tournament().event.hall.announcements[0].text, "A bye is worth 6");
}
