//! What the event asks of lists: approval, budgets, limits, checks and prices.

use actix_web::HttpResponse;
use adjutant_domain::games::ListBuilder;
use adjutant_domain::lists::{Allowance, Allowances, Amount, Code, Overrides, Prices};
use adjutant_domain::tournament::lists::Settings;
use askama::Template;

use super::controls::{self, Binder, Input, Number, Panel};
use super::{chosen_file, deadline};
use crate::actions::access::Staff;
use crate::actions::lists::settings;
use crate::error::Result;
use crate::http::Fields;
use crate::web::page::{EventPage, Page, url};

const HERE: &str = "/desk/lists/settings";

#[derive(Template)]
#[template(path = "lists/settings.html")]
struct SettingsPage<'a> {
    page: &'a EventPage,
    panels: Panels,
    /// `None` if the game has no price list.
    prices: Option<Prices>,
    /// What an import guessed or passed over.
    notes: Vec<String>,
    version: i64,
    deadline: Option<String>,
}

#[derive(Default)]
struct Panels {
    approval: Panel,
    budgets: Panel,
    limits: Panel,
    checks: Panel,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    render(&staff, Vec::new(), page).await
}

pub async fn update(staff: Staff, page: Page) -> Result<HttpResponse> {
    let builder = staff.tournament().await?.pack.builder();
    match settings::update(&staff, page.version()?, |settings| bind(&page.form, builder, settings).map(drop))
        .await
    {
        Ok(()) => Ok(page.done(&url(&staff, HERE), "The list settings are saved.")),
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

pub async fn import_prices(staff: Staff, page: Page) -> Result<HttpResponse> {
    let imported = async {
        settings::import_prices(&staff, chosen_file(&page.form, "prices")?.1.to_vec(), page.version()?).await
    };
    match imported.await {
        Ok(notes) if notes.is_empty() => Ok(page.done(&url(&staff, HERE), "The prices are saved.")),
        Ok(notes) => render(&staff, notes, page).await,
        Err(error) => show(staff, page.refusing(error.at("prices"))?).await,
    }
}

pub async fn clear_prices(staff: Staff, page: Page) -> Result<HttpResponse> {
    let cleared = settings::set_prices(&staff, Vec::new(), page.version()?).await;
    page.after(cleared, &url(&staff, HERE), "The event is back to the book’s prices.")
}

async fn render(staff: &Staff, notes: Vec<String>, page: Page) -> Result<HttpResponse> {
    let (mut page, (mut settings, version)) = (page.within(staff).await?, settings::get(staff).await?);
    let builder = page.tournament.pack.builder();
    let panels = bind(&Fields::default(), builder, &mut settings)?;
    for panel in [&panels.approval, &panels.budgets, &panels.limits, &panels.checks] {
        controls::suggest(&mut page.form, panel);
    }
    let has_catalogue = builder.is_some_and(|builder| builder.has_prices());
    // Prices left from another game must still be seen, to be removed.
    let prices = Some(settings.overrides.prices).filter(|prices| has_catalogue || !prices.is_empty());
    page.show(&SettingsPage { page: &page, panels, prices, notes, version, deadline: deadline(staff) })
}

fn bind(sent: &Fields, builder: Option<&dyn ListBuilder>, settings: &mut Settings) -> Result<Panels> {
    let mut form = Binder::new(sent, "");
    form.tick("required", "Ask every player for a list", &mut settings.required)
        .hint("Setting a deadline does so too.");
    form.next_row();
    form.tick("approve_clean_lists", "Let clean lists approve themselves", &mut settings.approve_clean_lists).hint(match builder {
        Some(_) => "Those made in the builder, with no error or warning.",
        None => "Those from a list builder that add up, fit the army size and are for the right faction. They may still be illegal.",
    });
    let Some(builder) = builder else {
        form.next_row();
        form.figure("each", "Lists from each player", &mut settings.each)?
            .hint("Blank for what is usual in the game.");
        return Ok(Panels { approval: form.finish(), ..Panels::default() });
    };
    let overrides: &mut Overrides = &mut settings.overrides;
    Ok(Panels {
        approval: form.finish(),
        budgets: allowances(Binder::new(sent, "budget-"), builder.budgets(), &mut overrides.budgets)?,
        limits: allowances(Binder::new(sent, "limit-"), builder.limits(), &mut overrides.limits)?,
        checks: checks(Binder::new(sent, "check-"), builder, &mut overrides.skipped_checks),
    })
}

fn allowances<T: Amount + Number>(
    mut form: Binder<'_>,
    rows: &[&[Allowance]],
    amounts: &mut Allowances<T>,
) -> Result<Panel> {
    for row in rows {
        for allowance in *row {
            form.figure(allowance.field, allowance.label, amounts.get_mut(*allowance))?;
        }
        form.next_row();
    }
    Ok(form.finish())
}

fn checks(mut form: Binder<'_>, builder: &dyn ListBuilder, skipped: &mut Vec<Code>) -> Panel {
    let skipped_before: Vec<Code> = std::mem::take(skipped);
    for code in builder.checks() {
        let mut is_made: bool = !skipped_before.contains(&code);
        form.tick(code.id(), code.name(), &mut is_made);
        if !is_made {
            skipped.push(code);
        }
    }
    form.finish()
}
