//! What a template can ask of a page within an event.

use super::{EventPage, url};
use crate::actions::duties::Referee;
use crate::actions::lists;
use crate::error::Result;
use crate::web::spectators::{Gap, OWN_ROW};
use actix_web::http::Method;
use adjutant_domain::ids::{ArmyId, EntryId, GameId};
use adjutant_domain::text::joined;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::event::Event;
use adjutant_domain::tournament::hall::Clock;
use adjutant_domain::tournament::membership::{Entrants, EntryKind};
use adjutant_domain::tournament::round::Round;
use adjutant_domain::tournament::stages::Stage;
use adjutant_domain::{Hundredths, time};
use chrono::{DateTime, Utc};
use std::fmt::Display;

const MOST_NAMED_ROUNDS: usize = 8;

impl EventPage {
    pub fn event(&self) -> &Event {
        &self.tournament.event
    }

    pub fn url(&self, path: &str) -> String {
        url(&self.visit, path)
    }

    /// The address of one of the rounds, games or players under `path`.
    pub fn url_of(&self, path: &str, id: impl Display) -> String {
        self.url(&format!("{path}/{id}"))
    }

    /// The attributes that make a page update itself; `own` narrows that to the player's own news.
    /// The answer to a form is left alone, since its address cannot be fetched again.
    pub fn live(&self, own: bool) -> String {
        if self.request.method() != Method::GET {
            return String::new();
        }
        format!(r#"data-live="{}?own={own}" data-revision="{}""#, self.url("/live"), self.event().revision)
    }

    /// Lets the page link to the revealed lists of these `armies`, or with `None` to all.
    pub async fn link_lists(&mut self, armies: Option<&[ArmyId]>) -> Result<()> {
        self.revealed = lists::revealed(&self.visit, armies).await?;
        Ok(())
    }

    pub fn list_of(&self, army: &ArmyId) -> Option<String> {
        let address =
            || if self.is_static { format!("list-{army}.html") } else { self.url_of("/lists", army) };
        self.revealed.contains(army).then(address)
    }

    pub fn is_at(&self, path: &str) -> bool {
        self.request.path() == self.url(path)
    }

    pub fn is_under(&self, path: &str) -> bool {
        self.request.path().starts_with(&self.url(path))
    }

    /// Whether this is the player who is looking, or their team or pair.
    pub fn is_own(&self, entry: &EntryId) -> bool {
        let own: Option<&Entry> = self.visit.player().and_then(|player| self.tournament.roster.get(player));
        own.is_some_and(|own| own.id == *entry || own.team() == Some(*entry))
    }

    /// The attribute that marks a row as the reader's own.
    pub fn own_row(&self, entry: &EntryId) -> String {
        if self.has_gaps {
            return Gap::Row(*entry).mark();
        }
        if self.is_own(entry) { OWN_ROW } else { "" }.to_owned()
    }

    pub fn player_id(&self) -> Option<String> {
        self.visit.player().map(|player| if self.has_gaps { Gap::Reader.mark() } else { player.to_string() })
    }

    /// Whoever is drawn for the player who is looking.
    pub fn own_entrant(&self) -> Option<EntryId> {
        Some(self.tournament.roster.entrant_of(self.tournament.roster.get(self.visit.player()?)?).id)
    }

    pub fn entrants(&self) -> Entrants {
        self.tournament.entrants()
    }

    pub fn is_singles(&self) -> bool {
        self.event().settings.is_singles()
    }

    pub fn has_teams(&self) -> bool {
        self.entrants() == Entrants::Teams
    }

    pub fn whom_points_go_to(&self) -> &'static str {
        match self.entrants() {
            Entrants::Players => "Player",
            Entrants::Pairs => "Pair",
            Entrants::Teams => "Team or player",
        }
    }

    /// The path of the standings by which the event is won.
    pub fn standings_path(&self) -> &'static str {
        if self.has_teams() { "/team-standings" } else { "/standings" }
    }

    /// The desk's page for a match, which is that of its game unless it is between teams.
    pub fn desk_match_url(&self, id: &GameId) -> String {
        self.url_of(if self.has_teams() { "/desk/matches" } else { "/desk/games" }, id)
    }

    /// The desk's page for a player or a team.
    pub fn desk_url(&self, entry: &Entry) -> String {
        self.url_of(if entry.is_team() { "/desk/teams" } else { "/desk/players" }, entry.id)
    }

    /// For a row of links to the rounds. Where there are many, all but the first have only their number.
    pub fn round_pill(&self, round: &Round) -> String {
        let is_crowded: bool = self.tournament.rounds_of(round.stage).len() > MOST_NAMED_ROUNDS;
        let is_first: bool =
            self.tournament.rounds_of(round.stage).first().is_some_and(|first| first.number == round.number);
        if is_crowded && !is_first {
            round.number.to_string()
        } else {
            self.tournament.round_title(round.number)
        }
    }

    /// What the draw of a round makes: "round 3" or "the final", or a whole stage such as "the top 8".
    pub fn draw_phrase(&self, number: u32) -> String {
        let stage: Stage = self.tournament.stage_of(number);
        if number == stage.first_round && (stage.number > 1 || !stage.format.is_swiss()) {
            return self.event().settings.stage_phrase(stage.number);
        }
        self.tournament.round_phrase(number)
    }

    pub fn without_game_heading(&self, round: &Round) -> &'static str {
        if self.tournament.format_of(round).is_league() { "Walkovers" } else { "Not at a table" }
    }

    pub fn is_referee(&self) -> bool {
        self.visit.has_duty::<Referee>()
    }

    /// The clock's seconds, and the same as it is shown.
    pub fn time_left(&self, clock: &Clock) -> (i64, String) {
        let seconds = clock.seconds_left(Utc::now());
        (seconds, format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60))
    }

    /// The game, the date and the venue.
    pub fn summary(&self) -> String {
        joined(&[
            self.tournament.description().as_str(),
            self.event().settings.venue.as_deref().unwrap_or_default(),
        ])
    }

    /// In the event's own currency.
    pub fn money(&self, amount: &Hundredths) -> String {
        self.event().settings.fee.as_ref().map(|fee| fee.show(*amount)).unwrap_or_default()
    }

    pub fn when(&self, instant: &DateTime<Utc>) -> String {
        time::describe_instant(instant.with_timezone(&self.event().settings.time_zone))
    }

    pub fn names(&self, players: &[EntryId]) -> String {
        self.tournament.roster.names(players)
    }

    /// A player's armies, and their team or else their club.
    pub fn describe(&self, player: &Entry) -> String {
        joined(&[&self.tournament.army_names(player), self.tournament.roster.affiliation(player)])
    }

    /// Everyone in a team who has not withdrawn.
    pub fn players_in(&self, team: &Entry) -> String {
        let members = self.tournament.roster.members(team.id).filter(|member| member.takes_part());
        members.map(Entry::name).collect::<Vec<&str>>().join(", ")
    }

    /// The revealed lists of a player or a pair, each with whose it is and its address.
    pub fn lists_of<'a>(&'a self, entry: &'a Entry) -> Vec<(&'a str, String)> {
        if self.revealed.is_empty() || entry.kind == EntryKind::Team {
            return Vec::new();
        }
        let armies =
            |player: &'a Entry| player.details.armies.iter().map(move |army| (player.name(), army.id));
        let all = self.tournament.roster.players_of(entry).into_iter().flat_map(armies);
        all.filter_map(|(name, army)| Some((name, self.list_of(&army?)?))).collect()
    }
}
