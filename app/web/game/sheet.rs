//! The score sheet: players say what happened, and it adds itself up.

use actix_web::HttpResponse;
use adjutant_domain::ids::GameId;
use adjutant_domain::rulesets::{Field, FieldKind, LineValue, Pack, Report, Scenario, Sealed, Sheet};
use adjutant_domain::scoring::{Given, GivenScore, Outcome, Score, Seat, Winner};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::scenario::GameSetUp;
use askama::Template;

use super::Tally;
use crate::actions::access::Participant;
use crate::actions::{reports, set_up};
use crate::error::{Error, Result};
use crate::http::{Fields, Id, Query};
use crate::web::forms::Choice;
use crate::web::forms::score::{self, ScoreForm};
use crate::web::page::{EventPage, Page};
use crate::web::player::{self, Sender};
use crate::web::views::GameView;

#[derive(Template)]
#[template(path = "game/sheet.html")]
struct SheetPage<'a> {
    page: &'a EventPage,
    view: &'a GameView<'a>,
    /// The scenarios and roles that the game can have had.
    situations: Vec<Choice>,
    objectives: Vec<Choice>,
    /// Absent until the situation is known.
    sheet: Option<(Vec<Half>, Tally)>,
    /// The heading that the lines on the page belong to.
    lines_for: String,
    /// What was typed for another scenario, kept in case that one is chosen again.
    carried: Vec<(&'a String, &'a String)>,
    basis: String,
    is_open: bool,
}

/// One player's lines.
struct Half {
    /// Each with its name in the form.
    fields: Vec<(String, Field)>,
    /// What to say in place of asking for a reinforcement that is sealed.
    sealed: Option<String>,
}

/// One player's way into one game's sheet.
struct Filler<'a> {
    pack: &'a Pack,
    game: &'a Game,
    seat: Seat,
    /// For the counters and the winner.
    beside: ScoreForm<'a>,
    set_up: GameSetUp,
}

/// `?situation=` and `?objectives=` choose the heading, where the set-up has not.
pub async fn show(player: Participant, Id(id): Id, Query(query): Query, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&player).await?;
    let tournament = page.tournament.clone();
    let filler = Filler::new(&player, &tournament, GameId(id)).await?;
    let view = GameView::new(&tournament, filler.game);
    query.pairs().for_each(|(name, value)| page.form.suggest(name, value));
    filler.suggest(&mut page.form);

    let objectives =
        tournament.pack.objective_counts().iter().filter(|count| filler.allows_objectives(**count));
    let read = filler.read(&page.form)?;
    let lines_for = read.as_ref().map(|(report, _)| lines_for(filler.pack, report)).unwrap_or_default();
    let carried = carried(&page.form, read.as_ref().map_or(&[], |(_, halves)| halves));
    let sheet = read.map(|(report, halves)| {
        // Only what this player may see goes into the total, or it would give the other's choice away.
        let is_visible = |sealed: &&Sealed| {
            filler.set_up.choice(filler.pack, filler.game, sealed.seat(), Some(filler.seat)).is_some()
        };
        let visible: Vec<Sealed> = filler.set_up.sealed.iter().filter(is_visible).cloned().collect();
        let filled = filler.set_up.steps.fill(filler.pack, report.clone(), &visible).unwrap_or(report);
        let outcome: Outcome = filler.outcome_so_far(&filled);
        (
            halves,
            Tally::new(&tournament, filler.game, &filled, |seat| filler.beside.scorer.points(&outcome, seat)),
        )
    });
    page.show(&SheetPage {
        page: &page,
        view: &view,
        situations: filler.situations(view.names()),
        objectives: objectives.map(|count| Choice::new(count, count)).collect(),
        sheet,
        lines_for,
        carried,
        basis: player::basis(filler.game, player.seat_holder()),
        is_open: filler.game.reports.is_open_to(filler.seat) && !tournament.event.closed,
    })
}

/// Reports the sheet, or with `add_up` only shows its total.
pub async fn send(sender: Sender, Id(id): Id, query: Query, page: Page) -> Result<HttpResponse> {
    let player = sender.player.clone();
    if page.form.is_on("add_up") {
        return show(player, Id(id), query, page).await;
    }
    let tournament = player.tournament().await?;
    let report = async {
        let filler = Filler::new(&player, &tournament, GameId(id)).await?;
        let (report, _) =
            filler.read(&page.form)?.ok_or_else(|| Error::invalid("Choose the scenario first."))?;
        if page.form.has("lines_for") && !page.form.is("lines_for", &lines_for(filler.pack, &report)) {
            return Err(Error::conflict(
                "The scenario or its objectives changed, and so did the sheet. Check it, and report it again.",
            ));
        }
        reports::report(&player, GameId(id), report, sender.seen(GameId(id), page.version()?).await?).await
    };
    match report.await {
        Ok(game) => Ok(player::reported(&page, &player, &game)),
        Err(error) => show(player, Id(id), query, page.refusing(score::at_own_field(error, id))?).await,
    }
}

impl<'a> Filler<'a> {
    async fn new(player: &Participant, tournament: &'a Tournament, id: GameId) -> Result<Self> {
        let (pack, game) = (&tournament.pack, tournament.game(id)?);
        let set_up = set_up::of(player, game).await?;
        let seat = game
            .seat_of(player.seat_holder())
            .ok_or_else(|| Error::forbidden("You can score only your own game."))?;
        if !set_up.has_sheet(pack) {
            return Err(Error::not_found(
                "This game has no score sheet. Report its totals from your own page.",
            ));
        }
        Ok(Self { pack, game, seat, beside: GameView::new(tournament, game).form(), set_up })
    }

    /// An empty sheet for each scenario and way round that the set-up leaves possible.
    fn headings(&self) -> Vec<Report> {
        let blank = self.set_up.steps.situation(self.pack).report();
        let ways_round = |scenario: &'a Scenario| {
            let roles: Vec<Option<String>> =
                scenario.roles.iter().map(|role| Some(role.id.clone())).collect();
            let ways = match &roles[..] {
                [first, second] => vec![[first.clone(), second.clone()], [second.clone(), first.clone()]],
                _ => vec![[None, None]],
            };
            let blank = blank.clone();
            ways.into_iter().map(move |[a, b]| {
                let mut heading = Report { scenario: Some(scenario.id.clone()), ..blank.clone() };
                (heading.a.role, heading.b.role) = (a, b);
                heading
            })
        };
        let all = self.pack.scenarios().iter().flat_map(ways_round).filter(|heading| self.fits(heading));
        all.chain(self.pack.scenarios().is_empty().then(|| blank.clone())).collect()
    }

    fn fits(&self, heading: &Report) -> bool {
        self.set_up.steps.fill(self.pack, heading.clone(), &[]).is_ok()
    }

    fn allows_objectives(&self, count: u32) -> bool {
        self.headings().pop().is_some_and(|heading| self.fits(&Report { objectives: Some(count), ..heading }))
    }

    fn situations(&self, names: [&str; 2]) -> Vec<Choice> {
        let describe = |heading: &Report| {
            let scenario = self.pack.scenario(heading.scenario.as_deref()?)?;
            let first = scenario.roles.first().map(|role| {
                let name = if heading.a.role.as_ref() == Some(&role.id) { names[0] } else { names[1] };
                format!(" ({}: {name})", role.name.to_lowercase())
            });
            Some(Choice::new(key(heading), format!("{}{}", scenario.name, first.unwrap_or_default())))
        };
        self.headings().iter().filter_map(describe).collect()
    }

    /// Starts from an earlier report if there is one, and else from the set-up.
    fn suggest(&self, form: &mut Fields) {
        let with_sheet = |seat: Seat| self.game.reports.claim(seat).filter(|claim| claim.sheet.is_some());
        let earlier = with_sheet(self.seat).or_else(|| with_sheet(self.seat.other()));
        let start: Option<Report> = earlier.and_then(|claim| claim.sheet.clone());
        let start: Report = start.unwrap_or_else(|| self.set_up.steps.situation(self.pack).report());
        form.suggest("situation", key(&start));
        form.suggest_if_any("objectives", start.objectives);
        if let Some(claim) = earlier {
            self.beside.fill(form, &claim.outcome);
        }
        // A form that has been sent says all that there is: an unticked box is simply absent from it.
        let is_sent = form.has("version");
        for seat in Seat::BOTH.into_iter().filter(|_| !is_sent) {
            for (line, claim) in start.seat(seat).sheet.iter().flatten() {
                let typed = match claim {
                    LineValue::Tick(ticked) => ticked.to_string(),
                    LineValue::Count(count) => count.to_string(),
                    LineValue::Choice(choice) => choice.clone(),
                };
                form.suggest(&field_name(seat, line), typed);
            }
        }
    }

    /// A sheet that cannot be true yet is taken for its totals alone.
    fn outcome_so_far(&self, report: &Report) -> Outcome {
        let scored = self.pack.tally(report);
        self.beside.scorer.judge(&scored.given(report)).unwrap_or_else(|_| {
            let [a, b] = Seat::BOTH.map(|seat| scored.total(seat));
            Outcome { a: Score::bare(a), b: Score::bare(b), winner: Winner::by_score(a, b), conceded: false }
        })
    }

    /// What the form says, and its fields. `None` if it does not say what was played.
    fn read(&self, form: &Fields) -> Result<Option<(Report, Vec<Half>)>> {
        let mut headings = self.headings();
        if headings.len() > 1 {
            headings.retain(|heading| form.is("situation", &key(heading)));
        }
        let Some(mut report) = headings.pop() else { return Ok(None) };
        report.objectives = form.number("objectives")?.or(report.objectives);
        let Given { a, b, winner, conceded } = self.beside.given(form)?;
        let [a, b] = [a, b].map(|own| GivenScore { counters: own.counters, ..GivenScore::default() });
        report = report.with(Given { a, b, winner, conceded });
        let mut halves: Vec<Half> = Vec::new();
        for seat in Seat::BOTH {
            let role = report.seat(seat).role.as_deref();
            let mut fields = self
                .pack
                .form(report.scenario.as_deref(), role, report.objectives)
                .map_err(Error::invalid)?;
            let sealed = self.set_up.steps.is_sealed(self.pack, seat).then(|| {
                fields.retain(|field| !matches!(field.kind, FieldKind::Choice { .. }));
                let choice = self.set_up.choice(self.pack, self.game, seat, Some(self.seat));
                choice.map_or_else(
                    || "It is opened and counted when you report.".to_owned(),
                    |choice| choice.label(),
                )
            });
            let claim = |field: &Field| {
                Some((field.key.clone(), field.read(form.text(&field_name(seat, &field.key)))?))
            };
            report.seat_mut(seat).sheet = Some(fields.iter().filter_map(claim).collect::<Sheet>());
            halves.push(Half {
                fields: fields.into_iter().map(|field| (field_name(seat, &field.key), field)).collect(),
                sealed,
            });
        }
        Ok(Some((report, halves)))
    }
}

fn key(heading: &Report) -> String {
    format!(
        "{}.{}",
        heading.scenario.as_deref().unwrap_or_default(),
        heading.a.role.as_deref().unwrap_or_default()
    )
}

/// A heading that does not count its objectives has the usual number.
fn lines_for(pack: &Pack, heading: &Report) -> String {
    let objectives = heading.objectives.or(pack.objective_counts().first().copied());
    format!("{}.{}", key(heading), objectives.unwrap_or_default())
}

/// The lines that the form was sent with, and has no field for now.
fn carried<'a>(form: &'a Fields, halves: &[Half]) -> Vec<(&'a String, &'a String)> {
    let mut lines: Vec<(&String, &String)> = Vec::new();
    for (name, typed) in form.pairs().filter(|_| form.has("version")) {
        let is_line = Seat::BOTH.iter().any(|seat| name.starts_with(&field_name(*seat, "")));
        let is_shown = halves.iter().flat_map(|half| &half.fields).any(|(shown, _)| shown == name);
        if is_line && !is_shown && !typed.is_empty() {
            lines.push((name, typed));
        }
    }
    lines
}

/// The same as the field that an error names.
fn field_name(seat: Seat, line: &str) -> String {
    format!("{}.sheet.{line}", seat.pick("a", "b"))
}
