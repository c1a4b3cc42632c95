//! The captains' exchange as a page shows it, to anyone and to a captain.

use adjutant_domain::scoring::Seat;
use adjutant_domain::teams::{Progress, Step};
use adjutant_domain::text;

use super::view::MatchView;

use crate::web::page::EventPage;

pub struct ExchangeView {
    pub title: &'static str,
    /// What each team has shown, and whether its captain has chosen.
    pub sides: [Shown; 2],
    /// For a captain.
    pub prompt: Option<Prompt>,
}

pub struct Shown {
    pub team: String,
    pub defender: Option<String>,
    /// Empty until they are shown.
    pub attackers: String,
    pub has_chosen: bool,
}

pub struct Prompt {
    pub question: String,
    pub takes_two: bool,
    pub options: Vec<Offered>,
    /// Even they are not shown their choice, since an organiser can open any player's link.
    pub is_sealed: bool,
}

pub struct Offered {
    /// In its squad, from 1.
    pub seat: usize,
    pub name: String,
    pub army: String,
}

impl ExchangeView {
    /// `None` if the captains have no step to take. `own` is the seat of a captain who is looking.
    pub fn new(page: &EventPage, view: &MatchView<'_>, own: Option<Seat>) -> Option<Self> {
        let progress: Progress = view.teams.progress();
        let step: &Step =
            progress.step.as_ref().filter(|_| view.is_for_captains() && !page.event().closed)?;
        let shown = |seat: Seat| Shown {
            team: view.side(seat).name.to_owned(),
            defender: step.defender(seat).map(|position| with_army(view, seat, position)),
            attackers: text::list(
                step.attackers(seat).iter().map(|position| with_army(view, seat, *position)),
            ),
            has_chosen: view.teams.state.exchange.has_sealed(seat),
        };
        Some(Self {
            title: match step {
                Step::Defender => "Each captain names a defender",
                Step::Attackers { .. } => "Each captain offers two attackers",
                Step::Pick { .. } => "Each captain picks their defender’s opponent",
            },
            sides: Seat::BOTH.map(shown),
            prompt: own.map(|seat| Prompt::new(view, &progress, step, seat)),
        })
    }
}

impl Prompt {
    fn new(view: &MatchView<'_>, progress: &Progress, step: &Step, seat: Seat) -> Self {
        let defender = |seat: Seat| {
            step.defender(seat).map(|position| with_army(view, seat, position)).unwrap_or_default()
        };
        let squad: Seat = step.squad_for(seat);
        let offered = |position: usize| Offered {
            seat: position + 1,
            name: view.name_at(squad, position),
            army: view.army_at(squad, position),
        };
        Self {
            question: match step {
                Step::Defender => "Who defends for you?".to_owned(),
                Step::Attackers { .. } => {
                    format!("Which two do you offer against {}?", defender(seat.other()))
                }
                Step::Pick { .. } => format!("Whom does {} play?", defender(seat)),
            },
            takes_two: step.count() == 2,
            options: progress.options(seat).into_iter().map(offered).collect(),
            is_sealed: view.teams.state.exchange.has_sealed(seat),
        }
    }
}

fn with_army(view: &MatchView<'_>, seat: Seat, position: usize) -> String {
    match (view.name_at(seat, position), view.army_at(seat, position)) {
        (name, army) if army.is_empty() => name,
        (name, army) => format!("{name} ({army})"),
    }
}
