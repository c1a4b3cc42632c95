//! One army's list: as much of it as the visitor may see, and what they can do with it.

use actix_web::HttpResponse;
use adjutant_domain::games::ListBuilder;
use adjutant_domain::ids::ArmyId;
use adjutant_domain::list_files::ReadList;
use adjutant_domain::lists::{
    Approval, Content, Editor, Finding, NOT_CHECKED, Named, Review, Sight, Status, Verdict, Version,
};
use adjutant_domain::text;
use askama::Template;
use chrono::Utc;

use super::decisions::WAIVER;
use super::slot::Slot;
use super::{address, deadline, looks};
use crate::actions::access::Visit;
use crate::actions::lists::{self, Author, Opened, Shown, Wanted};
use crate::error::Result;
use crate::http::{Id, Query};
use crate::web::forms::Choice;
use crate::web::page::{EventPage, Page};

#[derive(Template)]
#[template(path = "lists/list.html")]
struct ListPage<'a> {
    page: &'a EventPage,
    opened: &'a Opened,
    army: ArmyId,
    home: String,
    shown: Option<Shown>,
    /// All that an opponent sees: the nation, and the divisions.
    outline: Option<(&'a str, Vec<&'a str>)>,
    /// As whom the visitor may write the list, deadline aside.
    editor: Option<Editor>,
    /// What an import guessed or passed over.
    notes: Vec<String>,
    /// One for each list that the event asks for.
    slots: Vec<Slot>,
    nations: Vec<Choice>,
    classes: Vec<Choice>,
}

pub async fn show(visit: Visit, Id(id): Id, Query(query): Query, page: Page) -> Result<HttpResponse> {
    render(&visit, ArmyId(id), query.text("show").parse()?, Vec::new(), page).await
}

pub(super) async fn render(
    visit: &Visit,
    army: ArmyId,
    wanted: Wanted,
    notes: Vec<String>,
    page: Page,
) -> Result<HttpResponse> {
    let opened = lists::open(visit, army).await?;
    let (mut page, tournament) = (page.within(visit).await?, visit.tournament().await?);
    let (shown, outline) = match opened.sight() {
        Sight::Outline { nation, divisions } => {
            (None, Some((tournament.pack.nation_name(nation), divisions)))
        }
        _ => (opened.show(wanted).await?, None),
    };
    page.form.suggest_if_any("nation", opened.army.nation.as_ref());
    let slots: Vec<Slot> = (1..=opened.terms.rules.lists_each()).map(|number| Slot { number }).collect();
    for slot in &slots {
        if let Some(Content::Text(text)) = slot.within(opened.approval().and_then(Approval::working_copy)) {
            page.form.suggest(&slot.field("text"), text);
        }
    }
    let classes: Vec<Named> =
        opened.terms.rules.builder().map(|builder| builder.classes()).unwrap_or_default();
    page.show(&ListPage {
        page: &page,
        opened: &opened,
        army,
        home: address(visit, army, ""),
        shown,
        outline,
        editor: Author::new(visit, army)
            .await
            .ok()
            .map(|author| author.editor())
            .filter(|_| !tournament.event.closed),
        notes,
        slots,
        nations: Choice::nations(&tournament.pack),
        classes: classes.iter().map(|class| Choice::new(class.id, class.name)).collect(),
    })
}

impl ListPage<'_> {
    fn builder(&self) -> Option<&'static dyn ListBuilder> {
        self.opened.terms.rules.builder()
    }

    fn has_example(&self) -> bool {
        self.builder().is_some_and(|builder| builder.example().is_some())
    }

    fn spreadsheet_hint(&self) -> String {
        let headings: &[&str] = self.builder().map(|builder| builder.main_headings()).unwrap_or_default();
        format!(
            "CSV, Excel or OpenDocument, with columns headed {}. Export a list to see the rest.",
            text::list(headings.iter().copied())
        )
    }

    fn is_open_to(&self, editor: Editor) -> bool {
        self.opened
            .approval()
            .is_some_and(|approval| approval.is_open(editor, &self.opened.terms.policy, Utc::now()))
    }

    fn can_edit(&self) -> bool {
        self.editor.is_some_and(|editor| self.is_open_to(editor))
    }

    fn is_checker(&self) -> bool {
        self.editor == Some(Editor::Staff)
    }

    fn is_late(&self) -> bool {
        self.opened.terms.policy.deadline.is_some_and(|deadline| Utc::now() > deadline)
    }

    fn deadline(&self) -> Option<String> {
        deadline(&self.page.visit)
    }

    fn latest(&self) -> Option<&Version> {
        self.opened.approval()?.latest()
    }

    fn submission(&self) -> Option<&Version> {
        self.shown.as_ref()?.submission.as_ref()
    }

    /// The submission on show, if it is the one that counts.
    fn standing(&self) -> Option<&Version> {
        self.submission().filter(|shown| self.latest().is_some_and(|latest| latest.number == shown.number))
    }

    fn has_draft(&self) -> bool {
        self.opened.approval().is_some_and(Approval::has_unsubmitted_changes)
    }

    fn shows_working_copy(&self) -> bool {
        if self.has_draft() { self.submission().is_none() } else { self.standing().is_some() }
    }

    fn can_submit(&self) -> bool {
        self.has_draft() || self.latest().is_some_and(|latest| latest.status() == Status::ChangesRequested)
    }

    /// The query that asks for what is on show.
    fn query(&self) -> String {
        self.submission().map_or("?show=draft".to_owned(), |version| format!("?show={}", version.number))
    }

    /// The errors in the submission on show, each with the name of its waiver's field.
    fn errors(&self) -> Vec<(&Finding, String)> {
        let findings = self.shown.iter().flat_map(Shown::findings);
        findings
            .filter(|finding| looks::is_error(finding))
            .map(|error| (error, format!("{WAIVER}{}", error.id)))
            .collect()
    }

    /// Each text or file on show, with its slot and what was read from it.
    fn parts(&self) -> Vec<(Slot, &Content, Option<&ReadList>)> {
        let Some(Shown { content, handed_in: Some(handed_in), .. }) = &self.shown else { return Vec::new() };
        let both = content.parts().iter().zip(&handed_in.lists).zip(1..);
        both.map(|((part, read), number)| (Slot { number }, part, read.as_ref())).collect()
    }

    fn has_read_any(&self) -> bool {
        self.parts().iter().any(|(_, _, read)| read.is_some())
    }

    fn is_over(&self, list: &ReadList) -> bool {
        list.total.zip(self.opened.terms.rules.army_size()).is_some_and(|(total, size)| total > size.into())
    }

    /// A list can be given only once those before it have been.
    fn open_slots(&self) -> &[Slot] {
        let given: usize =
            self.opened.approval().and_then(Approval::working_copy).map_or(0, |copy| copy.parts().len());
        &self.slots[..self.slots.len().min(given + 1)]
    }

    fn is_filled(&self, slot: &Slot) -> bool {
        slot.within(self.opened.approval().and_then(Approval::working_copy)).is_some()
    }

    fn waiver_of(&self, finding: &Finding) -> Option<&str> {
        let waiver = self.submission()?.waivers().iter().find(|waiver| waiver.finding == finding.id);
        waiver.map(|waiver| waiver.reason.as_str())
    }

    /// An approved list needs approving again if the event has changed so that it has new errors.
    fn needs_approval(&self, version: &Version) -> bool {
        version.status() != Status::Approved
            || self.errors().iter().any(|(error, _)| self.waiver_of(error).is_none())
    }

    /// What the army is entered as, if its list is for another nation.
    fn other_nation(&self) -> Option<&str> {
        let (entered, built) = (self.opened.army.nation.as_deref()?, self.shown.as_ref()?.content.nation()?);
        (entered != built).then(|| self.page.tournament.pack.nation_name(entered))
    }

    /// A checker's email address is for the staff alone.
    fn verdict(&self, review: &Review) -> String {
        let by = match &review.checker {
            None => " automatically".to_owned(),
            Some(checker) if self.page.visit.is_staff() => format!(" by {checker}"),
            Some(_) => String::new(),
        };
        match &review.verdict {
            Verdict::ChangesRequested { comment } => format!("Sent back{by}: “{comment}”"),
            _ => format!("Approved{by}"),
        }
    }
}
