//! When an event is.

use adjutant_domain::tournament::phase::Phase;

use crate::support::*;

fn set_days(event: &mut Event, first: Option<&str>, last: &str) -> Result<()> {
    event.set(|settings| (settings.starts_on, settings.ends_on) = (parsed(json!(first)), parsed(json!(last))))
}

#[test]
fn an_event_is_on_for_all_of_its_days_in_its_own_time_zone() {
    let mut event =
        Event::with("generic", "", |settings| settings.time_zone = parsed(json!("Pacific/Auckland")));
    set_days(&mut event, Some("2027-03-06"), "2027-03-07").unwrap();
    let at = |event: &Event, instant: &str| event.tournament().event.phase(false, instant.parse().unwrap());
    assert_eq!(
        ["2027-03-05T10:59:00Z", "2027-03-05T11:00:00Z", "2027-03-07T10:59:00Z", "2027-03-07T11:00:00Z"]
            .map(|instant| at(&event, instant)),
        [Phase::ComingUp, Phase::OnNow, Phase::OnNow, Phase::Past]
    );
    event.set(|settings| settings.registration.open = true).unwrap();
    assert_eq!(at(&event, "2027-03-01T00:00:00Z"), Phase::OpenForEntry);
}

#[test]
fn its_days_are_written_as_briefly_as_they_can_be() {
    let mut event = Event::of("");
    for (last, shown) in [
        ("2027-03-06", "6 March 2027"),
        ("2027-03-07", "6–7 March 2027"),
        ("2027-04-01", "6 March – 1 April 2027"),
        ("2028-01-01", "6 March 2027 – 1 January 2028"),
    ] {
        set_days(&mut event, Some("2027-03-06"), last).unwrap();
        assert_eq!(event.tournament().event.date(), shown);
    }
    set_days(&mut event, Some("2027-03-06"), "2027-03-05").refused(Invalid, "before the first");
    set_days(&mut event, None, "2027-03-05").refused(Invalid, "first day too");
}
