//! A game's page: its scenario, and the steps of setting it up.

use actix_web::HttpResponse;
use adjutant_domain::commands::set_up::{Move, Offer};
use adjutant_domain::ids::GameId;
use adjutant_domain::rulesets::{Ask, Card, Progress};
use adjutant_domain::scoring::Seat;
use askama::Template;

use crate::actions::access::Visit;
use crate::actions::lists::{self, Outline};
use crate::actions::set_up;
use crate::error::{Error, Result};
use crate::http::{Fields, Id};
use crate::web::map_view::MapView;
use crate::web::missions::MissionView;
use crate::web::page::{EventPage, Page, redirect, url};
use crate::web::player::{self, Sender};
use crate::web::views::GameView;

#[derive(Template)]
#[template(path = "game/set_up.html")]
struct SetUpPage<'a> {
    page: &'a EventPage,
    view: GameView<'a>,
    card: Card,
    /// The card's, without the scenarios that the set-up has ruled out.
    briefing: Vec<String>,
    mission: MissionView,
    progress: Progress,
    /// Where the player who is looking sits.
    seat: Option<Seat>,
    steps_done: usize,
    /// The sealed choices that this viewer may see, each with its owner.
    reinforcements: Vec<(&'a str, String)>,
    has_sheet: bool,
    /// What this player can seal: each one's value in the form, and its label.
    offers: Vec<(String, String)>,
    /// What is known of the opponent's army.
    opposition: Option<Outline>,
}

pub async fn show(visit: Visit, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let page = page.within(&visit).await?;
    let (tournament, pack) = (&page.tournament, &page.tournament.pack);
    let game = tournament.game(GameId(id))?;
    let set_up = set_up::of(&visit, game).await?;
    let view = GameView::new(tournament, game);
    let seat = visit.seated_as().and_then(|player| game.seat_of(player));
    let sealed = |owner: Seat| {
        Some((tournament.roster.name(game.player(owner)), set_up.choice(pack, game, owner, seat)?.label()))
    };
    let (mut offers, mut opposition) = (Vec::new(), None);
    if let (Some(seat), Ok(player)) = (seat, visit.participant()) {
        offers = set_up::offers(&player, game, &set_up).await?;
        if let Some(army) = game.army(seat.other()) {
            opposition = lists::outline(&visit, army).await?;
        }
    }
    let offer = |Offer { option, list }: &Offer| {
        (format!("{}:{}", list.map(|list| list.to_string()).unwrap_or_default(), option.id), option.label())
    };
    let progress: Progress = set_up.steps.progress(pack, view.names());
    page.show(&SetUpPage {
        offers: offers.iter().map(offer).collect(),
        opposition,
        page: &page,
        card: pack.card(set_up.steps.assignment(), view.names()),
        mission: MissionView::at_table(game.round, &tournament.plan(game.round), game.at_table()),
        briefing: pack.briefing(set_up.steps.assignment(), &progress.situation),
        progress,
        view,
        seat,
        steps_done: set_up.steps.steps_done(),
        reinforcements: Seat::BOTH.into_iter().filter_map(sealed).collect(),
        has_sheet: set_up.has_sheet(pack),
    })
}

pub async fn play(player: Sender, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let own_page = url(&player, &format!("/games/{id}"));
    if player.is_overtaken(GameId(id)).await? {
        let why =
            "This game changed while your step was waiting to be sent, so it was not taken. Look again.";
        return Ok(page.warn(&own_page, why));
    }
    match async { set_up::play(&player, GameId(id), read(&page.form)?).await }.await {
        Ok(()) => Ok(redirect(&own_page)),
        Err(error) if error.field.is_some() => {
            show(Visit::clone(&player), Id(id), page.refusing(error)?).await
        }
        Err(error) => page.turn_back(&own_page, error),
    }
}

fn read(form: &Fields) -> Result<Move> {
    let step = form.text("step").to_owned();
    Ok(match form.text("do") {
        "roll" => Move::Roll { step },
        "dice" => {
            let fields = ["first.die", "second.die"].into_iter().filter(|field| form.has(field));
            Move::Dice { step, dice: fields.map(|field| form.required(field)).collect::<Result<_>>()? }
        }
        "choose" => Move::Choose { step, choice: form.text("choice").to_owned() },
        "seal" => {
            let (list, option) = form.text("option").split_once(':').unwrap_or_default();
            Move::Seal { option: option.to_owned(), list: list.parse().ok() }
        }
        "on-paper" => Move::OnPaper { step, seat: if form.is("seat", "b") { Seat::B } else { Seat::A } },
        "undo" => Move::Undo { steps_done: form.number("steps_done")? },
        _ => return Err(Error::invalid("Choose what to do at this step.")),
    })
}

impl SetUpPage<'_> {
    /// The organiser's title, or else the scenario as soon as it is known.
    fn title(&self) -> &str {
        let tournament = &self.page.tournament;
        let known = self.progress.situation.scenario.as_deref().and_then(|id| tournament.pack.scenario(id));
        let is_untitled = tournament.plan(self.view.game.round).scenario.title.is_empty();
        if is_untitled && tournament.pack.scenarios().is_empty() && !self.mission.is_empty() {
            return tournament.mission_word();
        }
        known.filter(|_| is_untitled).map_or(&self.card.title, |scenario| &scenario.name)
    }

    fn map(&self) -> Option<MapView<'_>> {
        self.card.map.as_deref().map(MapView::new)
    }

    fn is_open(&self) -> bool {
        !self.view.game.has_reports() && !self.page.event().closed
    }

    fn basis(&self) -> String {
        self.page.visit.seated_as().map(|own| player::basis(self.view.game, own)).unwrap_or_default()
    }

    fn is_own(&self, seat: &Seat) -> bool {
        self.seat == Some(*seat)
    }

    fn name(&self, seat: &Seat) -> &str {
        seat.pick(self.view.a.name, self.view.b.name)
    }
}
