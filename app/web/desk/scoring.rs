//! The rules of scoring, with a box that tries them on a result.

use actix_web::HttpResponse;
use adjutant_domain::scoring::{Outcome, Preset, Scorer, Scoring, Seat, Winner};
use adjutant_domain::tournament::event::Event;
use askama::Template;

use crate::actions::access::Staff;
use crate::actions::events;
use crate::error::Result;
use crate::http::Fields;
use crate::web::forms::Choice;
use crate::web::forms::score::ScoreForm;
use crate::web::forms::scoring::tiebreaks::{self, TiebreakRow};
use crate::web::forms::scoring::{self, Draft, bonuses, counters};
use crate::web::page::{EventPage, Page, url};
use crate::web::views::Working;

const TRIAL_NAMES: [&str; 2] = ["First player", "Second player"];

#[derive(Template)]
#[template(path = "desk/scoring.html")]
struct ScoringPage<'a> {
    page: &'a EventPage,
    /// As far as the form names its figures.
    outline: &'a Scoring,
    /// Each with whether the form agrees with it.
    presets: Vec<(Preset, bool)>,
    tiebreaks: Vec<TiebreakRow>,
    trial: ScoreForm<'a>,
    /// The rules in sentences, or why they cannot be used.
    rules: Result<Vec<String>>,
    /// Who wins the trial and how the points come about, once it is filled in.
    tried: Option<Result<(String, [Working; 2])>>,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    let mut page: EventPage = page.within(&staff).await?;
    let event: Event = page.event().clone();
    if !page.form.has("version") {
        scoring::fill(&mut page.form, &event.settings.scoring, event.settings.army_size);
    }
    page.renew_version(event.version);
    let (outline, draft): (Scoring, Result<Draft>) =
        (counters::outline(&page.form), scoring::read(&page.form));
    let rules = draft
        .as_ref()
        .map(|draft| [draft.scoring.describe_points(), draft.scoring.describe_unplayed()].concat());
    let saved: Option<Scoring> = draft.as_ref().ok().map(Draft::to_saved);
    let is_chosen = |preset: &Preset| saved.as_ref().is_some_and(|saved| preset.matches(saved));
    page.show(&ScoringPage {
        page: &page,
        presets: page
            .tournament
            .pack
            .presets()
            .into_iter()
            .map(|preset| (preset.clone(), is_chosen(&preset)))
            .collect(),
        tiebreaks: tiebreaks::rows(&page.form, &outline),
        trial: ScoreForm::new(outline.at_size(None), "trial", TRIAL_NAMES),
        tried: draft
            .as_ref()
            .ok()
            .and_then(|draft| try_out(draft.scoring.at_size(draft.army_size), &page.form)),
        rules: rules.map_err(Clone::clone),
        outline: &outline,
    })
}

/// With `try` or a `preset`, shows the form again and saves nothing.
pub async fn update(staff: Staff, mut page: Page) -> Result<HttpResponse> {
    let presets: Vec<Preset> = staff.tournament().await?.pack.presets();
    if let Some(preset) = presets.iter().find(|preset| page.form.is("preset", &preset.id)) {
        scoring::apply_preset(&mut page.form, preset);
    }
    if page.form.has("try") || page.form.has("preset") {
        return show(staff, page).await;
    }
    let saved = async {
        let draft: Draft = scoring::read(&page.form)?;
        events::change_scoring(&staff, draft.to_saved(), draft.army_size, page.version()?).await
    };
    match saved.await {
        Ok(()) => Ok(page.done(&url(&staff, "/desk/settings/scoring"), "The scoring is saved.")),
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

fn try_out(scorer: Scorer<'_>, form: &Fields) -> Option<Result<(String, [Working; 2])>> {
    let trial: ScoreForm<'_> = ScoreForm::new(scorer, "trial", TRIAL_NAMES);
    let is_unfinished: bool = trial.given(form).is_ok_and(|given| {
        let lacks_score: bool = scorer.scoring.score.used && given.a.vp.and(given.b.vp).is_none();
        given.conceded.is_none() && (lacks_score || (trial.is_declared() && given.winner.is_none()))
    });
    if is_unfinished {
        return None;
    }
    Some(trial.read(form).map(|outcome: Outcome| {
        let verdict: &str = match outcome.winner {
            Winner::A => "The first player wins.",
            Winner::B => "The second player wins.",
            Winner::Draw => "It is a draw.",
            Winner::Neither => "Both players lose.",
        };
        let working = |seat: Seat| {
            Working::new(seat.pick(TRIAL_NAMES[0], TRIAL_NAMES[1]), scorer.explain(&outcome, seat))
        };
        (verdict.to_owned(), Seat::BOTH.map(working))
    }))
}

impl ScoringPage<'_> {
    fn winners(&self) -> Vec<Choice> {
        Choice::list(&[
            ("score", "Whoever has the higher score"),
            ("points", "Whoever takes more tournament points"),
            ("declared", "The players say who"),
        ])
    }

    fn rankings(&self) -> Vec<Choice> {
        Choice::list(&[("points", "Tournament points"), ("wins", "Wins")])
    }
}
