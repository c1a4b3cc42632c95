//! The builder: one form, whose every button saves its fields and then takes a step. The script
//! sends the same form in the background, so all the rules stay on the server.

mod games;

use actix_web::HttpResponse;
use adjutant_domain::ids::ArmyId;
use adjutant_domain::lists::{Finding, Focus, Named, Pick, PricedArmy, PricedList, Rules, Search, Step};
use adjutant_domain::rulesets::Pack;
use askama::Template;
use chrono::Utc;

use super::controls::{self, Panel};
use super::{address, decisions, looks};
use crate::actions::access::Visit;
use crate::actions::lists::{self, Author, Opened, Shown, Wanted};
use crate::error::{self, Error, Result};
use crate::http::{Fields, Id, Query};
use crate::web::lists::controls::Input;
use crate::web::page::{EventPage, Page, redirect};

#[derive(Template)]
#[template(path = "lists/builder.html")]
struct BuilderPage<'a> {
    page: &'a EventPage,
    opened: &'a Opened,
    home: String,
    priced: &'a PricedArmy,
    focus: Focus,
    panels: Panels,
    picks: Vec<Pick>,
    /// The kinds of list that can be added. None in a game whose armies have one list.
    kinds: Vec<Named>,
}

/// The controls of whatever is open.
#[derive(Default)]
struct Panels {
    army: Panel,
    list: Panel,
    formation: Panel,
    /// The formation's rarer facts.
    particulars: Panel,
    lines: Vec<Line>,
    /// How to add an HQ, for a formation that is still empty.
    about_hqs: Option<&'static str>,
}

/// A line of stands or bases.
struct Line {
    count: u32,
    panel: Panel,
    /// Whether the panel starts open, because it needs filling in.
    is_open: bool,
}

/// What binding a list's fields takes.
#[derive(Clone, Copy)]
struct Binding<'a> {
    sent: &'a Fields,
    focus: Focus,
    pack: &'a Pack,
    rules: &'a Rules,
}

pub async fn show(visit: Visit, Id(id): Id, Query(query): Query, mut page: Page) -> Result<HttpResponse> {
    let author = Author::new(&visit, ArmyId(id)).await?;
    page.form.suggest("q", query.text("q"));
    render(&author, read_focus(&query)?, page).await
}

pub async fn step(visit: Visit, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let (author, focus) = (Author::new(&visit, ArmyId(id)).await?, read_focus(&page.form)?);
    let (form, button) = (&page.form, page.form.text("do"));
    match save(&author, focus, &page).await {
        Ok((_, version)) if button == "submit" => decisions::submitted(&author, Some(version), &page).await,
        Ok(_) if button == "finish" => Ok(redirect(&address(&visit, author.army(), "?show=draft"))),
        Ok((after, version)) => {
            let words = if after == focus { form.text("q") } else { "" };
            Ok(redirect(&place(&author, after, words, Some(version))))
        }
        // It was saved before the server restarted, and its first answer is forgotten.
        Err(error) if error.kind == error::Kind::Repeated && stays_in_list(button) => {
            let version = lists::open(&author, author.army()).await?.version();
            let formation = focus.formation.filter(|_| button != "remove-formation");
            Ok(redirect(&place(&author, Focus { formation, ..focus }, "", Some(version))))
        }
        // The fields are known by their places in the list, which may now hold something else.
        Err(error) if error.kind == error::Kind::Stale => {
            Ok(page.warn(&place(&author, focus, "", None), error))
        }
        Err(error) => render(&author, focus, page.refusing(error)?).await,
    }
}

/// The builder's address, with `focus` open. `saved` tells the script which version its edit made.
pub(super) fn place(author: &Author, focus: Focus, words: &str, saved: Option<i64>) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.append_pair("list", &focus.list.to_string());
    query.extend_pairs(focus.formation.map(|formation| ("formation", formation.to_string())));
    query.extend_pairs(Some(("q", words)).filter(|_| !words.is_empty()));
    query.extend_pairs(saved.map(|version| ("saved", version.to_string())));
    let anchor =
        focus.formation.map(|formation| format!("#formation-{}-{formation}", focus.list)).unwrap_or_default();
    address(author, author.army(), &format!("/build?{}{anchor}", query.finish()))
}

fn stays_in_list(button: &str) -> bool {
    !button.starts_with("add-list") && !matches!(button, "copy-list" | "submit" | "finish")
}

fn read_focus(fields: &Fields) -> Result<Focus> {
    Ok(Focus { list: fields.number("list")?.unwrap_or(0), formation: fields.number("formation")? })
}

/// Returns what is open afterwards, and the list's version.
async fn save(author: &Author, focus: Focus, page: &Page) -> Result<(Focus, i64)> {
    let (opened, tournament) = (lists::open(author, author.army()).await?, author.tournament().await?);
    if page.version()? != Some(opened.version()) {
        lists::check_version(author, page.version()?).await?;
    }
    let content = opened.approval().and_then(|approval| approval.working_copy());
    let mut content =
        content.ok_or_else(|| Error::conflict("This army has no list yet. Start one."))?.clone();
    let (sent, rules) = (&page.form, &opened.terms.rules);
    games::panels(Binding { sent, focus, pack: &tournament.pack, rules }, &mut content)?;
    let search: Search<'_> = Search::read(sent.text("q"));
    let step: Step = match sent.text("do") {
        "submit" | "finish" => Step::Save,
        "add-best" => {
            let best = search.picks(rules, &content, focus)?.into_iter().next();
            best.map_or(Ok(Step::Save), |pick| pick.step.parse())?
        }
        step => step.parse()?,
    };
    if let Some(loss) = step.loss(&content, focus) {
        author.confirm_loss(loss)?;
    }
    let after = step.take(rules, &mut content, focus, search.count)?;
    lists::save(author, content, page.version()?).await.map(|version| (after, version))
}

async fn render(author: &Author, focus: Focus, page: Page) -> Result<HttpResponse> {
    let (opened, home) = (lists::open(author, author.army()).await?, address(author, author.army(), ""));
    let (rules, policy) = (&opened.terms.rules, &opened.terms.policy);
    let is_open =
        opened.approval().is_some_and(|approval| approval.is_open(author.editor(), policy, Utc::now()));
    let shown = opened.show(Wanted::WorkingCopy).await?.filter(|_| is_open || page.problem.is_some());
    let Some(Shown { mut content, priced: Some(priced), .. }) = shown else { return Ok(redirect(&home)) };

    let list = focus.list.min(priced.lists.len().saturating_sub(1));
    let formations = priced.lists.get(list).map_or(0, |list| list.formations.len());
    let focus = Focus { list, formation: focus.formation.filter(|formation| *formation < formations) };
    let mut page = page.within(author).await?;
    let panels = games::panels(
        Binding { sent: &Fields::default(), focus, pack: &page.tournament.pack, rules },
        &mut content,
    )?;
    panels.suggest(&mut page.form);
    let picks = focus
        .formation
        .map(|_| Search::read(page.form.text("q")).picks(rules, &content, focus))
        .transpose()?;
    let kinds: Vec<Named> = content.built().map(|list| list.kinds_to_add()).unwrap_or_default();
    page.show(&BuilderPage {
        page: &page,
        opened: &opened,
        home,
        priced: &priced,
        focus,
        panels,
        picks: picks.unwrap_or_default(),
        kinds,
    })
}

impl Binding<'_> {
    /// A line's count has a field of its own, between the buttons that step it.
    fn count(self, line: usize, count: &mut u32) -> Result<()> {
        controls::Binder::new(self.sent, "").whole(&format!("count-{line}"), "How many", count).map(drop)
    }
}

impl Panels {
    fn suggest(&self, form: &mut Fields) {
        for panel in [&self.army, &self.list, &self.formation, &self.particulars] {
            controls::suggest(form, panel);
        }
        for (index, line) in self.lines.iter().enumerate() {
            form.suggest(&format!("count-{index}"), line.count);
            controls::suggest(form, &line.panel);
        }
    }
}

impl BuilderPage<'_> {
    fn list(&self) -> Option<&PricedList> {
        self.priced.lists.get(self.focus.list)
    }

    /// The findings about one formation of the open list.
    fn findings_of(&self, formation: &usize) -> Vec<&Finding> {
        let place = (Some(self.focus.list), Some(*formation));
        self.priced.findings.iter().filter(|finding| (finding.list, finding.formation) == place).collect()
    }

    /// What the checker asks for, if they have sent the list back.
    fn comment(&self) -> Option<&str> {
        self.opened.approval()?.latest()?.comment()
    }

    /// Why the last step was not saved.
    fn refusal(&self) -> Option<&str> {
        let warning =
            self.page.notice.as_ref().filter(|notice| notice.is_warning).map(|notice| notice.text.as_str());
        self.page.problem.as_ref().map(|problem| problem.detail.as_str()).or(warning)
    }
}
