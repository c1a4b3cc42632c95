//! Everything that can be done to a tournament.
//!
//! A command is a method of [`Change`]. It takes what was asked, and either refuses or alters the change's own
//! copy of the tournament. [`Change::finish`] then gives all that must be saved, recorded and told.
//!
//! What a whole hall does at once needs only one record, and so is a method of that: see [`results`] and
//! [`set_up`].

mod armies;
mod attendance;
pub mod drawing;
mod entry_terms;
mod erasure;
pub mod event;
mod factions;
mod fixtures;
mod hall;
pub mod imports;
mod knockout;
mod league;
mod losses;
pub mod many_players;
mod maps;
pub mod matches;
mod messages;
mod missions;
mod planning;
mod players;
pub mod prizes;
mod regrouping;
mod repairs;
mod rescoring;
pub mod results;
pub mod rounds;
mod scenarios;
pub mod set_up;
mod squads;
pub mod teams;

use std::collections::HashMap;

use chrono::{DateTime, Utc};

use crate::history::{Logged, Record};
use crate::ids::{EntryId, GameId, HoldsIds, IdKind, NewIds};
use crate::refusal::Result;
use crate::tournament::entry::Entry;
use crate::tournament::game::Game;
use crate::tournament::round::Round;
use crate::tournament::scenario::{Background, SetUps};
use crate::tournament::team_match::TeamMatch;
use crate::tournament::{Tournament, lists};

/// What a command needs to know of the world.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub now: DateTime<Utc>,
    /// The entry of the member of staff who is asking, if they also play.
    pub plays_as: Option<EntryId>,
}

/// A tournament in the course of one change. After a refusal it must be dropped.
pub struct Change<'a> {
    before: &'a Tournament,
    after: Tournament,
    context: Context,
    ids: NewIds,
    /// `None` as long as there is nothing to save.
    record: Option<Record>,
    effects: Effects,
}

/// All that a change comes to.
pub struct Changes {
    pub after: Tournament,
    pub record: Record,
    pub effects: Effects,
}

/// What follows from a change besides the tournament itself.
#[derive(Default)]
pub struct Effects {
    /// What it discards that someone has entered, in sentences. The caller must agree to that first.
    pub losses: Vec<String>,
    /// What it did besides what was asked, in sentences for the caller.
    pub news: Vec<String>,
    pub mail: Vec<(EntryId, Mail)>,
    pub audience: Audience,
    /// Those that are new or different.
    pub set_ups: SetUps,
    pub list_settings: Option<lists::Settings>,
    /// Earlier entries from which something has been erased.
    pub history: Vec<Logged>,
}

/// Which players' phones a change matters to. Every other page hears of every change.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Audience {
    #[default]
    Everyone,
    Players(Vec<EntryId>),
}

/// What a player is told, with their private link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mail {
    News(News),
    /// One of the organiser's, by its id.
    Message(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Entered,
    Waiting,
    HasPlace,
    ListApproved,
    ListSentBack,
    LinkAgain,
}

impl Audience {
    pub const NO_PLAYER: Self = Self::Players(Vec::new());
}

impl<'a> Change<'a> {
    pub fn new(before: &'a Tournament, context: Context) -> Self {
        let mut after: Tournament = before.clone();
        after.event.revision += 1;
        let ids: NewIds = NewIds::for_revision(after.event.revision);
        let context: Context =
            Context { plays_as: context.plays_as.map(|own| before.roster.seated_as(own)), ..context };
        Self { before, after, context, ids, record: None, effects: Effects::default() }
    }

    pub fn before(&self) -> &'a Tournament {
        self.before
    }

    /// `None` if nothing has changed. The `background` is used only if the tournament's games
    /// [follow its roster](Tournament::games_follow_roster).
    pub fn finish(mut self, background: &Background) -> Result<Option<Changes>> {
        let Some(mut record) = self.record.take() else { return Ok(None) };
        self.follow_roster(&mut record, background)?;
        self.follow_teams(&mut record, background)?;
        self.note_benched_squads();
        let Self { before, mut after, effects, .. } = self;
        raise_versions(before, &mut after);
        after.ranked = Default::default();
        Ok(Some(Changes { after, record, effects }))
    }

    fn tell(&mut self, news: impl Into<String>) {
        self.effects.news.push(news.into());
    }

    /// Spares every other player's phone the news of this change.
    fn tell_only(&mut self, players: &[EntryId]) {
        self.effects.audience = Audience::Players(players.to_vec());
    }

    /// What is for a team goes to each of its players.
    fn mail(&mut self, id: EntryId, mail: Mail) {
        let members = self.after.roster.members(id).filter(|member| member.is_active());
        for player in
            self.after.roster.get(id).into_iter().chain(members).filter(|own| own.details.email.is_some())
        {
            self.effects.mail.push((player.id, mail));
        }
    }
}

/// Makes stale every form that shows something which has changed.
fn raise_versions(before: &Tournament, after: &mut Tournament) {
    if (&after.event.settings, after.event.closed, &after.pack)
        != (&before.event.settings, before.event.closed, &before.pack)
    {
        after.event.version += 1;
    }
    for mut player in after.roster.differing_from(&before.roster) {
        if before.roster.get(player.id).is_some() {
            player.version += 1;
            after.roster.put(player);
        }
    }
    // A team's form shows its players.
    let regrouped = |team: &&Entry| {
        before.roster.get(team.id) == Some(team) && before.team_details(team) != after.team_details(team)
    };
    let teams: Vec<Entry> =
        after.roster.all().iter().filter(|entry| entry.is_team()).filter(regrouped).cloned().collect();
    for team in teams {
        after.roster.put(Entry { version: team.version + 1, ..team });
    }
    for (number, plan) in &mut after.plans {
        if before.plans.get(number) != Some(plan) {
            plan.version += 1;
        }
    }
    for (round, earlier) in after.rounds.iter_mut().zip(&before.rounds) {
        if round != earlier {
            raise_game_versions(earlier, round);
        }
    }
}

fn raise_game_versions(before: &Round, after: &mut Round) {
    let earlier: HashMap<GameId, &Game> = before.games().map(|game| (game.id, game)).collect();
    for game in after.games_mut() {
        if earlier.get(&game.id).is_some_and(|earlier| *earlier != game) {
            game.changed_by_staff();
        }
    }
    let earlier: HashMap<GameId, &TeamMatch> = before.team_matches().map(|teams| (teams.id, teams)).collect();
    for teams in after.team_matches_mut() {
        if let Some(earlier) = earlier.get(&teams.id).filter(|earlier| !earlier.is_same_version(teams)) {
            teams.version = earlier.version + 1;
        }
    }
}

impl HoldsIds for Changes {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        self.after.for_each_id(visit);
        self.record.for_each_id(visit);
        self.effects.set_ups.for_each_id(visit);
        for (player, _) in &mut self.effects.mail {
            player.for_each_id(visit);
        }
        if let Audience::Players(players) = &mut self.effects.audience {
            players.for_each_id(visit);
        }
    }
}
