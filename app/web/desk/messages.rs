//! Writing to players, by way of a preview.

use actix_web::HttpResponse;
use adjutant_domain::ids::EntryId;
use adjutant_domain::text;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::lists::States;
use adjutant_domain::tournament::messages::{Draft, Recipients};
use askama::Template;

use crate::actions::access::Staff;
use crate::actions::lists;
use crate::actions::messages::{self, Delivery, Sent};
use crate::error::{Error, Result};
use crate::http::{Fields, Id, Query};
use crate::web::forms::{Choice, word};
use crate::web::page::{EventPage, Page, url};
use crate::wording;

const OWN: &str = "/desk/players/messages";

#[derive(Template)]
#[template(path = "desk/messages.html")]
struct Messages<'a> {
    page: &'a EventPage,
    can_mail: bool,
    groups: Vec<Choice>,
    sent: Vec<Sent>,
}

#[derive(Template)]
#[template(path = "desk/message_preview.html")]
struct Preview<'a> {
    page: &'a EventPage,
    can_mail: bool,
    /// `None` if only the addresses are wanted.
    draft: Option<Draft>,
    players: Vec<&'a Entry>,
}

impl Preview<'_> {
    fn addresses(&self) -> Vec<&str> {
        self.players.iter().filter_map(|player| player.details.email.as_deref()).collect()
    }

    fn without_address(&self) -> String {
        text::list(
            self.players.iter().filter(|player| player.details.email.is_none()).map(|player| player.name()),
        )
    }

    fn everyone(&self) -> String {
        self.players.iter().map(|player| player.name()).collect::<Vec<&str>>().join(", ")
    }

    /// As the first of them who has an address gets it.
    fn letter(&self, draft: &Draft) -> Option<String> {
        let first: &Entry =
            self.players.iter().find(|player| self.can_mail && player.details.email.is_some())?;
        Some(wording::letter(first.name(), &draft.text, &self.page.event().settings.name))
    }
}

pub async fn show(staff: Staff, Query(query): Query, mut page: Page) -> Result<HttpResponse> {
    page.form.suggest("to", query.filled("to").unwrap_or("everyone"));
    compose(staff, page).await
}

/// `step` says which button was pressed. Nothing is saved.
pub async fn preview(staff: Staff, mut page: Page) -> Result<HttpResponse> {
    match page.form.text("step") {
        "choose" if page.form.ticked("pick-").is_empty() => {
            return Ok(page.warn(&url(&staff, "/desk/players"), "Nobody is ticked. Tick some players first."));
        }
        "choose" => {
            let ticked: Vec<String> = page.form.ticked("pick-").iter().map(i64::to_string).collect();
            page.form.set("players", ticked.join(" "));
            page.form.set("to", "chosen");
            return compose(staff, page).await;
        }
        "change" => return compose(staff, page).await,
        "links" => {
            page.form.set("subject", "Your private link");
            page.form
                .set("text", "Here is your private link, for your pairings, your list and your results.");
            page.form.set("mail_only", true);
        }
        _ => {}
    }
    let (states, tournament) = (lists::states(&staff).await?, staff.tournament().await?);
    let prepared = read(&page.form).and_then(|draft| {
        let players: Vec<&Entry> = tournament.readers_of(&draft, &states)?;
        Ok((if page.form.is("step", "addresses") { None } else { Some(draft.checked()?) }, players))
    });
    match prepared {
        Ok((draft, players)) => {
            let page: EventPage = page.within(&staff).await?;
            page.show(&Preview { page: &page, can_mail: messages::can_mail(&staff), draft, players })
        }
        Err(error) => compose(staff, page.refusing(error)?).await,
    }
}

pub async fn send(staff: Staff, page: Page) -> Result<HttpResponse> {
    let done: &str = match page.form.is_on("mail_only") {
        true => "The mail is on its way.",
        false if messages::can_mail(&staff) => "The message is on their pages, and the mail is on its way.",
        false => "The message is on their pages.",
    };
    match async { messages::send(&staff, read(&page.form)?).await }.await {
        Ok((_, true)) => {
            Ok(page.warn(&url(&staff, OWN), "You have just sent that message, so it was not sent again."))
        }
        Ok(_) => Ok(page.done(&url(&staff, OWN), done)),
        Err(error) => compose(staff, page.refusing(error)?).await,
    }
}

pub async fn remove(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    page.after(messages::remove(&staff, id).await, &url(&staff, OWN), "The message is removed.")
}

async fn compose(staff: Staff, page: Page) -> Result<HttpResponse> {
    let (page, states): (EventPage, States) = (page.within(&staff).await?, lists::states(&staff).await?);
    let chosen: Vec<EntryId> = chosen(&page.form);
    let mut groups: Vec<Choice> = Vec::new();
    for (to, label, is_used) in [
        (Recipients::Chosen, "Those you ticked", !chosen.is_empty()),
        (Recipients::Everyone, "Everyone with a place", true),
        (Recipients::Unpaid, "Those who have not paid", page.tournament.tracks_payment()),
        (Recipients::WithoutList, "Those without a list", states.in_use),
        (
            Recipients::Unanswered,
            "Those with a required answer missing",
            page.event().settings.questions.iter().any(|one| one.required),
        ),
        (Recipients::Waiting, "The waiting list", page.tournament.roster.all().iter().any(Entry::is_waiting)),
    ] {
        let count: usize = if to == Recipients::Chosen {
            chosen.len()
        } else {
            page.tournament.recipients(to, &[], &states)?.len()
        };
        if is_used {
            groups.push(Choice::new(word(&to), format!("{label} ({count})")));
        }
    }
    page.show(&Messages {
        page: &page,
        can_mail: messages::can_mail(&staff),
        groups,
        sent: messages::sent(&staff).await?,
    })
}

fn chosen(form: &Fields) -> Vec<EntryId> {
    form.text("players").split_whitespace().filter_map(|id| id.parse().ok()).map(EntryId).collect()
}

fn read(form: &Fields) -> Result<Draft> {
    let to: Recipients =
        form.choice("to")?.ok_or_else(|| Error::invalid("Choose whom to write to.").at("to"))?;
    Ok(Draft {
        to,
        players: if to == Recipients::Chosen { chosen(form) } else { Vec::new() },
        subject: form.text("subject").to_owned(),
        text: form.text("text").to_owned(),
        mail_only: form.is_on("mail_only"),
    })
}
