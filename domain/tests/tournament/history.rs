//! What the history holds, and what it must not.

use adjutant_domain::history::{Act, Actor, Personal, PlayerDeed, Worded, WordedDifference, mention};
use adjutant_domain::ids::HoldsIds;

use crate::support::*;

/// An entry as the first release stored it.
fn released(actor: &str, summary: &str, differences: &[[&str; 3]]) -> Act {
    let difference = |[what, from, to]: &[&str; 3]| WordedDifference {
        what: (*what).to_owned(),
        from: text(from),
        to: text(to),
    };
    let differences = differences.iter().map(difference).collect();
    Worded { actor: actor.to_owned(), summary: summary.to_owned(), differences }.into()
}

/// All of its prose, with each player as "#7".
fn prose(act: &Act) -> Vec<String> {
    let Deed::Earlier(summary) = &act.record.deed else { panic!("not prose: {act:?}") };
    let mut all = vec![summary];
    for Difference { subject, from, to } in &act.record.differences {
        if let Subject::Earlier(prose) = subject {
            all.push(prose);
        }
        for value in from.iter().chain(to) {
            if let Value::Earlier(prose) = value {
                all.push(prose);
            }
        }
    }
    all.into_iter().map(|prose| prose.naming(&|player| format!("#{player}"))).collect()
}

#[test]
fn no_record_has_the_seed_in_it() {
    let mut event = Event::with("spearhead", "AB", |settings| settings.pairing.seed = 731_905_284);
    event.plan(1, |plan| plan.scenario = ScenarioPlan::PreRolled).unwrap();
    event.draw(1);
    event.set(|settings| (settings.pairing.seed, settings.rounds) = (864_213_579, 5)).unwrap();
    assert_eq!(
        event.record().differences,
        [
            difference(Subject::field("pairing.seed"), None, Value::Changed),
            difference(Subject::field("rounds"), Value::text(4), Value::text(5))
        ]
    );
    for seed in ["731905284", "864213579"] {
        assert_lacks(format!("{:?}", event.whole.history), seed);
    }
}

#[test]
fn a_new_scheme_is_one_difference() {
    let mut event = Event::of("");
    let before = event.settings().scoring.points.clone();
    event
        .set(|s| {
            s.scoring.points = parsed(json!({"scheme": "win-draw-loss", "win": 3, "draw": 1, "loss": 0}))
        })
        .unwrap();
    let [from, to] = [before, event.settings().scoring.points.clone()].map(Value::Scheme);
    assert_eq!(event.record().differences, [difference(Subject::field("scoring.points"), from, to)]);
}

#[test]
fn personal_details_are_marked_as_such_and_only_they_go_when_their_player_is_erased() {
    let mut event = Event::of("AB");
    event.edit("B", |details| details.club = text("South")).unwrap();
    let (other, at) = (event.record().clone(), event.whole.history.len());
    let ada = Details { club: text("North"), paid: true, ..with_email("Ada", "ada@example.org") };
    event.edit("A", |details| *details = ada).unwrap();
    let paid = difference(Subject::field("paid"), Value::Switch(false), Value::Switch(true));
    assert_eq!(
        event.record().differences,
        [
            difference(Subject::Personal(Personal::Club), None, Value::text("North")),
            difference(Subject::Personal(Personal::Email), None, Value::text("ada@example.org")),
            difference(Subject::Personal(Personal::Name), Value::text("A"), Value::text("Ada")),
            paid.clone(),
        ]
    );
    event.erase("Ada").unwrap();
    assert_eq!(event.effects.history.len(), 1, "no other entry is written again");
    assert_eq!(event.whole.history[at].act.record.differences, [paid]);
    assert_eq!(event.whole.history[at - 1].act.record, other);
}

#[test]
fn an_edit_of_a_players_status_is_recorded_as_what_it_is() {
    let mut event = Event::of("A");
    let player = event.id("A");
    for (status, did) in
        [(Dropped, PlayerDeed::Dropped), (Active, PlayerDeed::Reinstated), (Waiting, PlayerDeed::Edited)]
    {
        event.set_status("A", status).unwrap();
        assert_eq!(event.record().deed, Deed::Player { player, did });
    }
}

#[test]
fn a_released_entry_knows_who_made_it() {
    for (actor, expected) in [
        ("\u{2}7\u{3}", Actor::Player(EntryId(7))),
        ("A visitor", Actor::Visitor),
        ("A restored backup", Actor::Backup),
        ("olive@example.org", Actor::Staff("olive@example.org".to_owned())),
    ] {
        assert_eq!(released(actor, "Signed up", &[]).actor, expected);
    }
}

#[test]
fn a_released_entry_keeps_its_words_and_follows_its_players_ids_through_being_stored() {
    let table = ["report from \u{2}7\u{3}", "7", "7–2, won by \u{2}8\u{3}"];
    let mut act = released("olive@example.org", "\u{2}7\u{3} v \u{2}8\u{3} in round 7", &[table]);
    assert_eq!([7, 8, 9].map(|id| act.players().contains(&EntryId(id))), [true, true, false]);
    act.record.for_each_id(&mut |_, id| *id += 10);
    let stored: Act = parsed(json!(act));
    assert_eq!(prose(&stored), ["#17 v #18 in round 7", "report from #17", "7–2, won by #18"]);
    assert_eq!(stored.record.differences[0].from, Some(Value::text(7)));
}

#[test]
fn released_entries_give_up_every_name_that_an_erased_player_has_had() {
    let mut event = Event::of("ABC");
    event.edit("A", |details| details.name = "Philippa".to_owned()).unwrap();
    let (her, other) = (mention(event.id("Philippa")), mention(event.id("B")));
    let personal = ["name", "club", "email", "reason"].map(|what| [what, "Ottoline", "Philippa"]);
    let entries = |personal: &[[&str; 3]], name: &str| {
        let won = format!("{name} beat {other}");
        [
            released(
                "olive@example.org",
                &format!("Edited {her}"),
                &[personal, &[["paid", "no", "yes"]]].concat(),
            ),
            released(&her, &format!("Submitted the list of {name}’s Guard"), &[]),
            released("olive@example.org", &format!("Gave {other} points"), &[["reason", name, &won]]),
        ]
    };
    for (logged, act) in event.whole.history.iter_mut().zip(entries(&personal, "Ottoline")) {
        logged.act = act;
    }
    event.erase("Philippa").unwrap();
    let left: Vec<Act> = event.whole.history[..3].iter().map(|logged| logged.act.clone()).collect();
    assert_eq!(left, entries(&[], "[…]"));
}
