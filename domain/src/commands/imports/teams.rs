//! Putting the players of an imported roster in their teams.

use std::collections::{HashMap, HashSet};

use super::roster::PlayerChange;
use super::{Applied, Effect};
use crate::commands::Change;
use crate::commands::teams::TeamDetails;
use crate::history::{Difference, Subject, Value};
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::text;
use crate::tournament::entry::{Entry, EntryStatus};
use crate::tournament::membership::{Entrants, EntryKind};
use crate::tournament::roster::{Roster, Uniques};

/// What a row says of its player's team.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamCell {
    /// The team's name. For a pair it is any label that both partners have.
    pub name: String,
    /// `None` if the file does not say.
    pub captaincy: Option<Captaincy>,
    /// The team's own. It counts only for a team that the file adds.
    pub status: Option<EntryStatus>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Captaincy {
    None,
    Playing,
    NotPlaying,
}

/// The rows that name one team, by their places among all the rows.
struct Named {
    name: String,
    status: Option<EntryStatus>,
    rows: Vec<usize>,
}

impl Change<'_> {
    /// `ids` are the players of the rows. A row that names no team leaves its player where they are.
    pub(super) fn import_teams(
        &mut self,
        imported: &mut Applied<PlayerChange>,
        ids: &[EntryId],
    ) -> Result<()> {
        let named: Vec<Named> = group(&imported.rows);
        let known: Vec<Option<EntryId>> = self.known_teams(&named, ids);
        // Everyone leaves before anyone joins, so that two players can change places.
        for (Named { rows, .. }, team) in named.iter().zip(&known) {
            for &index in rows {
                self.release(ids[index], *team)
                    .map_err(|fault| Refusal::in_row(imported.rows[index].1.row, fault))?;
            }
        }
        let mut new: Vec<String> = Vec::new();
        let mut taken: Uniques = self.after.roster.taken_but_for(&HashSet::new());
        for (one, known) in named.iter().zip(known) {
            let in_row = |fault: Refusal| Refusal::in_row(imported.rows[one.rows[0]].1.row, fault);
            let players: Vec<EntryId> = one.rows.iter().map(|index| ids[*index]).collect();
            let team: EntryId = match known {
                Some(team) => {
                    imported.warnings.extend(self.kept_status_warning(team, one.status));
                    team
                }
                None => {
                    new.push(one.name.clone());
                    self.enter_team(&self.new_team(one, &players), &mut taken).map_err(in_row)?
                }
            };
            let cells = one
                .rows
                .iter()
                .map(|index| imported.rows[*index].1.team.as_ref().and_then(|cell| cell.captaincy));
            let details: TeamDetails =
                self.with_members(team, players.into_iter().zip(cells).collect()).map_err(in_row)?;
            self.set_members(team, &details).and_then(|()| self.after.check_team(team)).map_err(in_row)?;
        }
        if !new.is_empty() {
            imported.warnings.push(format!("New {}: {}.", self.before.entrants().many(), text::list(new)));
        }
        self.after.roster.name_pairs();
        imported.warnings.extend(self.emptied_warning());
        self.note_moves(&mut imported.rows, ids);
        Ok(())
    }

    /// For each of `named`, the team or pair that the event has already.
    fn known_teams(&self, named: &[Named], ids: &[EntryId]) -> Vec<Option<EntryId>> {
        let roster: &Roster = &self.before.roster;
        let mut by_name: HashMap<String, EntryId> = HashMap::new();
        for team in roster.entrants() {
            for name in team.title().into_iter().chain([team.name()]).map(text::plain) {
                if team.details.status != EntryStatus::Withdrawn || !by_name.contains_key(&name) {
                    by_name.insert(name, team.id);
                }
            }
        }
        let known = |Named { name, rows, .. }: &Named| -> Option<EntryId> {
            let players: Vec<EntryId> = rows.iter().map(|index| ids[*index]).collect();
            let is_whole = |pair: &EntryId| roster.available(*pair).all(|own| players.contains(&own.id));
            let own: Option<EntryId> = players.iter().filter_map(|id| roster.get(*id)?.team()).find(is_whole);
            // A label names no pair, so it stands for the one that its partners are in.
            own.filter(|_| self.is_label(name, &players)).or_else(|| by_name.get(&text::plain(name)).copied())
        };
        named.iter().map(known).collect()
    }

    /// Whether it only says who are partners, by a number or by their own names, and is no title.
    fn is_label(&self, name: &str, players: &[EntryId]) -> bool {
        let partners = players.iter().filter_map(|id| self.after.roster.get(*id));
        let partners = partners.filter(|partner| partner.details.status != EntryStatus::Withdrawn);
        let partners: String = partners.map(Entry::name).collect::<Vec<&str>>().join(" & ");
        self.before.entrants() == Entrants::Pairs
            && (text::plain(name) == text::plain(&partners) || name.parse::<u32>().is_ok())
    }

    /// Dropping a team forfeits its games, which is too much for a file that may be old.
    fn kept_status_warning(&self, team: EntryId, stated: Option<EntryStatus>) -> Option<String> {
        let team: &Entry = self.before.roster.get(team)?;
        let (own, stated): (&str, &str) = (team.details.status.word(), stated?.word());
        (own != stated).then(|| {
            format!(
                "{} stays {own}, though the file says {stated}. Change that on its own page.",
                team.name()
            )
        })
    }

    fn emptied_warning(&self) -> Option<String> {
        let is_empty = |roster: &Roster, team: &Entry| roster.members(team.id).next().is_none();
        let emptied = (self.before.roster.entrants())
            .filter(|team| is_empty(&self.after.roster, team) && !is_empty(&self.before.roster, team));
        let names: String = text::list(emptied.map(Entry::name));
        (!names.is_empty())
            .then(|| format!("Nobody is left in {names}. Remove or fill what is empty, on the desk."))
    }

    /// Takes a player out of any team but the one that they are going to.
    fn release(&mut self, id: EntryId, going_to: Option<EntryId>) -> Result<()> {
        let player: Entry = self.after.roster.find(id)?.clone();
        if player.team().is_some() && player.team() != going_to {
            self.check_can_change_team(&player)?;
            self.after.roster.put(Entry { kind: EntryKind::Lone, ..player });
        }
        Ok(())
    }

    /// It takes the club that its players share.
    fn new_team(&self, Named { name, status, .. }: &Named, players: &[EntryId]) -> TeamDetails {
        let is_label: bool = self.is_label(name, players);
        let players: Vec<&Entry> = players.iter().filter_map(|id| self.after.roster.get(*id)).collect();
        let club: Option<String> = players.first().and_then(|first| first.details.club.clone());
        TeamDetails {
            name: (!is_label).then(|| name.to_owned()),
            club: club
                .filter(|club| players.iter().all(|player| text::plain(player.club()) == text::plain(club))),
            status: status.unwrap_or_default(),
            ..TeamDetails::default()
        }
    }

    /// The team with these players too. Those who are in it already keep their order.
    fn with_members(&self, team: EntryId, players: Vec<(EntryId, Option<Captaincy>)>) -> Result<TeamDetails> {
        let mut details: TeamDetails = self.after.team_details(self.after.roster.team(team)?);
        let mut all: Vec<EntryId> = self.after.roster.members(team).map(|member| member.id).collect();
        let mut watcher: Option<EntryId> = details.watcher();
        let mut marked: Option<EntryId> = None;
        for (player, said) in players {
            if !all.contains(&player) {
                all.push(player);
            }
            match said {
                Some(Captaincy::Playing | Captaincy::NotPlaying) => {
                    if let Some(first) = marked.replace(player) {
                        let names: String = self.after.roster.names(&[first, player]);
                        return Err(Refusal::invalid(format!(
                            "{names} are both marked as captain. Mark only one."
                        )));
                    }
                    details.captain = Some(player);
                    watcher = (said == Some(Captaincy::NotPlaying)).then_some(player);
                }
                Some(Captaincy::None) if details.captain == Some(player) => {
                    (details.captain, watcher) = (None, None)
                }
                Some(Captaincy::None) | None => {}
            }
        }
        details.players = all.into_iter().filter(|player| Some(*player) != watcher).collect();
        Ok(details)
    }

    fn note_moves(&self, rows: &mut [(Effect, PlayerChange)], ids: &[EntryId]) {
        for ((effect, change), id) in
            rows.iter_mut().zip(ids).filter(|((effect, _), _)| *effect != Effect::Added)
        {
            let [was, is] = [self.before, &self.after]
                .map(|tournament| tournament.roster.get(*id).and_then(Entry::membership));
            let mut note = |subject: Subject, [from, to]: [Option<Value>; 2]| {
                if from != to {
                    *effect = Effect::Updated;
                    change.differences.push(Difference { subject, from, to });
                }
            };
            note(Subject::field("team"), [was, is].map(|own| Some(Value::Players(vec![own?.team]))));
            note(
                Subject::field("captain"),
                [was, is].map(|own| Some(Value::Switch(own.is_some_and(|own| own.captain)))),
            );
            note(
                Subject::field("plays"),
                [was, is].map(|own| Some(Value::Switch(own.is_none_or(|own| own.plays)))),
            );
        }
    }
}

/// In the order in which the teams are first named.
fn group(rows: &[(Effect, PlayerChange)]) -> Vec<Named> {
    let (mut named, mut places): (Vec<Named>, HashMap<String, usize>) = Default::default();
    for (index, (_, change)) in rows.iter().enumerate() {
        let Some(cell) = &change.team else { continue };
        let place: usize = *places.entry(text::plain(&cell.name)).or_insert(named.len());
        if place == named.len() {
            named.push(Named { name: cell.name.clone(), status: None, rows: Vec::new() });
        }
        named[place].status = named[place].status.or(cell.status);
        named[place].rows.push(index);
    }
    named
}
