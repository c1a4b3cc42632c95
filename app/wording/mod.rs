//! The words for the domain's codes. Nothing reads them back, so they can change freely.

mod deeds;
mod differences;

use adjutant_domain::commands::News;
use adjutant_domain::history::{Act, Actor, Worded};
use adjutant_domain::ids::EntryId;
pub use differences::difference;

/// How a player is named.
pub type Naming<'a> = &'a dyn Fn(EntryId) -> String;

pub fn act(act: &Act, name: Naming<'_>) -> Worded {
    Worded {
        actor: match &act.actor {
            Actor::Staff(email) => email.clone(),
            Actor::Player(player) => name(*player),
            Actor::Visitor => "A visitor".to_owned(),
            Actor::Backup => "A restored backup".to_owned(),
        },
        summary: deeds::summary(&act.record.deed, name),
        differences: act.record.differences.iter().map(|one| difference(one, name)).collect(),
    }
}

/// The subject of its mail, and the words.
pub fn news(news: News) -> (&'static str, &'static str) {
    match news {
        News::Entered => ("Your private link", "You are entered."),
        News::Waiting => ("Your private link", "The event is full, so you are on the waiting list."),
        News::LinkAgain => ("Your private link", "Here is your private link again."),
        News::HasPlace => ("You have a place", "A place has come free, and you are off the waiting list."),
        News::ListApproved => ("Your list is approved", "Your army list is approved."),
        News::ListSentBack => (
            "Your list needs changes",
            "The checker has asked for changes to your army list. Open your link to read the comments.",
        ),
    }
}

/// A mail to a player, up to their private link.
pub fn letter(player: &str, news: &str, event: &str) -> String {
    format!(
        "Hello {player},\n\n{news}\n\nThis link signs any phone in as you at {event}, so keep it to yourself:"
    )
}
