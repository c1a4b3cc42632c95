//! The organiser's questions, and the fee.

use adjutant_domain::commands::many_players::Treatment;
use adjutant_domain::tournament::fees::{Charge, total};

use crate::support::*;

fn asking() -> Event {
    Event::with("generic", "", |settings| {
        settings.registration.open = true;
        settings.questions = parsed(json!([
            {"label": "Lunch", "kind": "choice", "choices": ["Soup", "Pie"], "required": true},
            {"label": "Photos", "kind": "tick"},
        ]));
    })
}

fn answering(name: &str, answers: serde_json::Value) -> Details {
    Details { answers: parsed(answers), ..named(name) }
}

fn charging(amount: &str, letters: &str) -> Event {
    Event::with("generic", letters, |settings| {
        settings.fee = parsed(json!({"amount": amount, "currency": "£"}))
    })
}

/// What is paid, owed, and paid without a place, each as "AB 25".
fn accounts(event: &Event) -> [String; 3] {
    let shown = |charges: Vec<Charge>| {
        format!(
            "{} {}",
            charges.iter().map(|charge| charge.payer.name()).collect::<String>(),
            total(&charges)
        )
    };
    let accounts = event.tournament().accounts();
    [accounts.paid, accounts.owing, accounts.paid_without_place].map(shown)
}

fn treat(event: &mut Event, letters: &str, treatment: Treatment) -> Result<usize> {
    let ids: Vec<EntryId> = letters.chars().map(|letter| event.id(&letter.to_string())).collect();
    event.run(|change| change.treat_players(&ids, treatment))
}

#[test]
fn a_player_must_answer_what_is_required_and_staff_need_not() {
    let mut event = asking();
    event.sign_up(named("A")).refused(Invalid, "“Lunch” needs an answer");
    event.sign_up(answering("A", json!({"lunch": "Cake"}))).refused(Invalid, "Choose one of: Soup, Pie");
    event.sign_up(answering("A", json!({"lunch": "Pie", "age": "9"}))).refused(Invalid, "does not ask");
    event.sign_up(answering("A", json!({"lunch": "Pie", "photos": "maybe"}))).refused(Invalid, "yes or no");
    let entered = event.sign_up(answering("A", json!({"lunch": " pie", "photos": "no"}))).unwrap();
    assert_eq!(json!(entered.details.answers), json!({"lunch": "Pie"}));
    event.add(named("B")).unwrap();
}

#[test]
fn the_caterer_counts_only_those_who_have_a_place() {
    let mut event = asking();
    for (name, lunch) in [("A", "Pie"), ("B", "Pie"), ("C", "Soup"), ("D", "")] {
        event.add(answering(name, json!({"lunch": lunch}))).unwrap();
    }
    event.leave("C").unwrap();
    let lunch = event.tournament().replies().remove(0);
    let counts: Vec<_> = lunch.answers.iter().map(|(answer, players)| (*answer, players.len())).collect();
    assert_eq!((counts, lunch.unanswered.len()), (vec![("Soup", 0), ("Pie", 2)], 1));
}

#[test]
fn an_answer_outlives_a_change_of_wording_and_goes_with_its_question() {
    let mut event = asking();
    event.add(answering("A", json!({"lunch": "Pie", "photos": "yes"}))).unwrap();
    event
        .set(|settings| {
            settings.questions[0].label = "Dinner".to_owned();
            settings.questions[0].choices = parsed(json!(["Soup", "Stew"]));
        })
        .unwrap();
    assert_has(&event.effects.losses[0], "puts 1 answer to “Lunch” under “Dinner”");
    event.edit("A", |details| details.paid = true).unwrap();
    event.set(|settings| settings.questions.truncate(1)).unwrap();
    assert_eq!(event.effects.losses, ["This removes 1 answer to “Photos”."]);
    assert_eq!(json!(event.player("A").details.answers), json!({"lunch": "Pie"}));
}

#[test]
fn answers_and_the_note_are_erased_with_the_player_and_from_the_history() {
    let mut event = asking();
    event.set(|settings| settings.questions.push(parsed(json!({"label": "Phone"})))).unwrap();
    event.add(answering("A", json!({"phone": "555 0101"}))).unwrap();
    event
        .edit("A", |details| {
            (details.answers, details.note) = (parsed(json!({"phone": "555 0102"})), text("Owes a hat"))
        })
        .unwrap();
    event.erase("A").unwrap();
    let everything = format!("{:?} {:?}", event.tournament().roster.all(), event.whole.history);
    for private in ["555 01", "Owes a hat"] {
        assert_lacks(&everything, private);
    }
}

#[test]
fn money_is_exact_and_only_those_with_a_place_owe_it() {
    let mut event = charging("0.10", "ABCDEFG");
    treat(&mut event, "ABCD", Treatment::MarkPaid).unwrap();
    event.leave("D").unwrap();
    event.set_status("E", Waiting).unwrap();
    event.edit("F", |details| details.fee = parsed(json!("0"))).unwrap();
    event.edit("G", |details| details.fee = parsed(json!("7.05"))).unwrap();
    assert_eq!(accounts(&event), ["ABC 0.30", "G 7.05", "D 0.10"]);
}

#[test]
fn those_who_paid_an_early_price_keep_it() {
    let mut event = charging("10", "AB");
    treat(&mut event, "A", Treatment::MarkPaid).unwrap();
    for (amount, owing) in [("15", "B 15"), ("10", "B 10")] {
        event.set(|settings| settings.fee.as_mut().unwrap().amount = amount.parse().unwrap()).unwrap();
        assert_eq!(accounts(&event), ["A 10", owing, " 0"]);
    }
    assert_eq!(event.player("A").details.fee, None);
}

#[test]
fn acting_on_many_is_one_change_that_can_be_sent_twice() {
    let mut event = Event::of("ABCD");
    event.play(1, "AB CD");
    event.add(named("E")).unwrap();
    let before = event.revision();
    assert_eq!([(); 2].map(|()| treat(&mut event, "AAB", Treatment::CheckIn).unwrap()), [2, 0]);
    assert_eq!(event.revision(), before + 1);
    treat(&mut event, "", Treatment::Drop).refused(Invalid, "Nobody is ticked");
    treat(&mut event, "AE", Treatment::Drop).unwrap();
    assert_eq!(event.statuses(), [Dropped, Active, Active, Active, Withdrawn]);
    assert_eq!(event.effects.losses, ["This takes A and E out of the event."]);
}

#[test]
fn a_late_payment_is_all_that_a_closed_event_takes() {
    let mut event = charging("10", "AB");
    event.close();
    treat(&mut event, "A", Treatment::MarkPaid).unwrap();
    assert_eq!(accounts(&event), ["A 10", "B 10", " 0"]);
    treat(&mut event, "A", Treatment::Drop).refused(Conflict, "closed");
}
