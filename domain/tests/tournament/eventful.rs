//! An event with one of everything.

use adjutant_domain::ids::HoldsIds;
use adjutant_domain::tournament::hall::ClockMove;

use crate::support::*;

/// Round 1 is finished. In round 2, which is A v D and B v C with a bye for E, A has reported.
/// Its ids are lasting ones, as if it had been saved.
pub fn eventful() -> Event {
    let mut event = Event::spearhead(&["german", "british", "german", "british", "german"]);
    event.edit("A", |details| details.email = text("a@example.org")).unwrap();
    event.arrange(Arrangement::Apart { a: event.id("A"), b: event.id("C") }).unwrap();
    event.plan(1, |plan| plan.title = "The Bridge".to_owned()).unwrap();
    event.play(1, "AB CD E");
    event.pair(2, "AD BC E");
    event.says(2, "A", 7, 2).unwrap();
    event.adjust("B", -1, "Late").unwrap();
    event.award("C", "Spoon").unwrap();
    event.run(|change| change.announce("Lunch")).unwrap();
    event.run(|change| change.move_clock(ClockMove::Start { minutes: 90 })).unwrap();
    make_ids_lasting(&mut event.whole);
    event
}

/// Keeps their order, and leaves alone any that last already.
pub fn make_ids_lasting(records: &mut impl HoldsIds) {
    records.for_each_id(&mut |_, id| *id &= (1 << 40) - 1);
}
