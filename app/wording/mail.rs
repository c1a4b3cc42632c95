//! What each email says. Its link follows the last line.

use adjutant_domain::commands::News;
use adjutant_domain::tournament::staff::Role;

pub const APPOINTMENT_SUBJECT: &str = "You are on the staff";
pub const RESET_SUBJECT: &str = "Your password";
pub const RESET: &str =
    "If you did not ask for this message, ignore it.\n\nChoose a new password here, within the hour:";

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

/// To someone who has to accept before they can sign in.
pub fn invitation(by: &str, event: &str, role: Role) -> String {
    to_staff(by, event, role, "Accept within 14 days, at this link. Keep it to yourself:")
}

/// To someone who has an account already.
pub fn appointment(by: &str, event: &str, role: Role) -> String {
    to_staff(by, event, role, "Sign in to open the event’s desk:")
}

fn to_staff(by: &str, event: &str, role: Role, next_step: &str) -> String {
    format!("{by} has put you on the staff of {event}.\n\nYour role: {}\n\n{next_step}", role.title())
}
