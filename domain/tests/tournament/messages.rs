//! Writing to players.

use adjutant_domain::tournament::lists::States;
use chrono::TimeDelta;

use crate::support::*;

fn write(event: &mut Event, to: &str, subject: &str) -> Result<i64> {
    let draft = parsed(json!({"to": to, "subject": subject, "text": "Words"}));
    let lists = States::new(&event.tournament().event, &Default::default(), Default::default());
    event.run(|change| change.send_message(draft, &lists))
}

fn read_by(event: &Event, name: &str) -> String {
    let own = event.tournament().messages_for(event.player(name));
    own.iter().map(|message| message.content.subject.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_message_is_for_its_group_and_one_to_everyone_is_for_latecomers_too() {
    let mut event = Event::of("ABCD");
    event.edit("A", |details| details.paid = true).unwrap();
    event.set_status("C", Waiting).unwrap();
    event.leave("D").unwrap();
    for group in ["everyone", "unpaid", "waiting", "without-list"] {
        write(&mut event, group, group).unwrap();
    }
    event.add(named("E")).unwrap();
    assert_eq!(
        ["A", "B", "C", "D", "E"].map(|name| read_by(&event, name)),
        ["without-list everyone", "without-list unpaid everyone", "waiting", "", "everyone"]
    );
}

#[test]
fn a_message_that_is_sent_twice_is_mailed_once() {
    let mut event = Event::of("AB");
    event.edit("A", |details| details.email = text("a@example.org")).unwrap();
    let first = write(&mut event, "everyone", "Lunch").unwrap();
    assert_eq!(event.effects.mail.len(), 1);
    assert_eq!((write(&mut event, "everyone", "Lunch").unwrap(), event.effects.mail.len()), (first, 0));
    event.context.now += TimeDelta::hours(1);
    assert_ne!(write(&mut event, "everyone", "Lunch").unwrap(), first);
    event.edit("A", |details| details.email = text("corrected@example.org")).unwrap();
    write(&mut event, "everyone", "Lunch").unwrap();
    assert_eq!(event.effects.mail.len(), 1);
}

#[test]
fn a_message_needs_a_subject_and_someone_to_read_it() {
    let mut event = Event::of("AB");
    write(&mut event, "waiting", "Soon").refused(Invalid, "nobody just now");
    write(&mut event, "everyone", " ").refused(Invalid, "subject");
    event.close();
    write(&mut event, "everyone", "Thanks").unwrap();
}

#[test]
fn those_with_a_required_answer_missing_can_be_asked_for_it() {
    let questions = json!([{"label": "Lunch", "required": true}, {"label": "Phone"}]);
    let mut event = Event::with("generic", "AB", |settings| settings.questions = parsed(questions));
    event.edit("A", |details| details.answers = parsed(json!({"lunch": "Pie"}))).unwrap();
    write(&mut event, "unanswered", "Lunch?").unwrap();
    assert_eq!(["A", "B"].map(|name| read_by(&event, name)), ["", "Lunch?"]);
}
