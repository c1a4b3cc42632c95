//! What a roster would do to an event's players.

use std::collections::HashSet;

use adjutant_domain::rulesets::Pack;

use super::matching::{Lookalikes, match_players};
use super::merging::{apply_meanings, change_of_identity, differences, merged};
use super::{Choices, Effect, Imported, Saving, in_row};
use crate::error::Result;
use crate::files::roster::{self, Line, PlayerLines};
use crate::model::history::Difference;
use crate::model::ids::PlayerId;
use crate::model::player::{Details, MOST_PLAYERS, Player, PlayerStatus};
use crate::model::round::Round;
use crate::model::snapshot::Snapshot;
use crate::model::text;

/// One player as the file leaves them.
#[derive(Debug)]
pub struct PlayerChange {
    pub row: usize,
    pub details: Details,
    /// Empty for a new player.
    pub differences: Vec<Difference>,
    before: Option<(PlayerId, Details)>,
}

impl PlayerChange {
    pub(super) fn id(&self) -> Option<PlayerId> {
        self.before.as_ref().map(|(id, _)| *id)
    }

    fn status_before(&self) -> Option<PlayerStatus> {
        self.before.as_ref().map(|(_, details)| details.status)
    }

    /// A change of army can free a place on one side.
    fn may_free_a_place(&self) -> bool {
        let has_place = |details: &Details| details.status == PlayerStatus::Active && !details.spare;
        self.before.as_ref().is_some_and(|(_, before)| {
            has_place(before) && (!has_place(&self.details) || before.armies != self.details.armies)
        })
    }
}

/// A file that puts anyone on the waiting list has had the last word on who is on it.
pub(super) fn may_move_waiting_list(rows: &[(Effect, PlayerChange)]) -> bool {
    let waiting = PlayerStatus::Waiting;
    rows.iter().any(|(_, it)| it.may_free_a_place())
        && !rows.iter().any(|(_, it)| it.details.status == waiting && it.status_before() != Some(waiting))
}

pub(super) fn plan(
    snapshot: &Snapshot,
    roster: PlayerLines,
    choices: &Choices,
    saving: &Saving,
) -> Result<Imported<PlayerChange>> {
    let (existing, mut warnings) = (snapshot.roster.all(), Vec::new());
    let matches = match_players(existing, &roster.players, &mut warnings)?;
    let mut planner = Planner {
        pack: &snapshot.pack,
        choices,
        is_export: roster.is_export,
        have_played: snapshot.published().iter().flat_map(Round::placed).collect(),
        lookalikes: Lookalikes::among(existing),
        remarks: Vec::new(),
    };
    let (mut rows, mut headcount) = (Vec::new(), existing.len());
    for (line, before) in roster.players.into_iter().zip(matches) {
        let row = line.row;
        let planned = match before {
            Some(before) => planner.update(before, line).map(Some),
            None => planner.add(line),
        };
        let planned = planned.map_err(|fault| in_row(row, fault))?;
        headcount += usize::from(before.is_none() && planned.is_some());
        if headcount > MOST_PLAYERS {
            return Err(roster::RosterError::TooManyPlayers { row }.into());
        }
        rows.extend(planned);
        warnings.extend(planner.remarks.drain(..).map(|remark| format!("Row {row}: {remark}")));
    }
    check_one_spare(existing, &rows)?;
    let general = [waiting_list_warning(snapshot, &rows), ticks_warning(&rows, roster.is_export, choices)];
    let warnings = general.into_iter().flatten().chain(warnings).collect();
    Ok(Imported::new(rows, warnings, roster.warnings, saving))
}

struct Planner<'a> {
    pack: &'a Pack,
    choices: &'a Choices,
    is_export: bool,
    have_played: HashSet<PlayerId>,
    lookalikes: Lookalikes,
    /// About the line in hand.
    remarks: Vec<String>,
}

impl Planner<'_> {
    fn add(&mut self, mut line: Line) -> Result<Option<(Effect, PlayerChange)>> {
        if line.has_cancelled {
            self.remarks.push(format!("{} is not coming, and was left out.", line.name));
            return Ok(None);
        }
        if self.is_export && !self.choices.keep_ticks {
            (line.status, line.paid, line.spare, line.bye_volunteer) = (None, None, None, None);
        }
        apply_meanings(&mut line, self.choices, self.pack)?;
        let details = merged(&Details::default(), &line, self.is_export, self.pack)?;
        text::check_visible("name", &details.name)?;
        self.remarks.extend(self.lookalikes.hint(&details.name));
        Ok(Some((
            Effect::Added,
            PlayerChange { row: line.row, details, differences: Vec::new(), before: None },
        )))
    }

    fn update(&mut self, player: &Player, mut line: Line) -> Result<(Effect, PlayerChange)> {
        let before = &player.details;
        apply_meanings(&mut line, self.choices, self.pack)?;
        let mut details = merged(before, &line, self.is_export, self.pack)?;
        if details.name != before.name {
            text::check_visible("name", &details.name)?;
        }
        self.remarks.extend(change_of_identity(before, &details));
        let (name, has_played) = (&details.name, self.have_played.contains(&player.id));
        match details.status {
            PlayerStatus::Withdrawn if has_played => {
                self.remarks.push(format!("{name} has been in a round, and so is dropped, not withdrawn."));
                details.status = PlayerStatus::Dropped;
            }
            PlayerStatus::Waiting if has_played => {
                self.remarks.push(format!("{name} has been in a round, and so cannot wait for a place."));
                details.status = before.status;
            }
            PlayerStatus::Active if before.status == PlayerStatus::Waiting => {
                self.remarks.push(format!("{name} moves off the waiting list, and has a place."));
            }
            _ => {}
        }
        let effect = if details == *before { Effect::Unchanged } else { Effect::Updated };
        let differences = differences(before, &details, self.pack);
        Ok((
            effect,
            PlayerChange { row: line.row, details, differences, before: Some((player.id, before.clone())) },
        ))
    }
}

fn waiting_list_warning(snapshot: &Snapshot, rows: &[(Effect, PlayerChange)]) -> Option<String> {
    let is_open = snapshot.event.settings.registration.is_capped() && snapshot.published().is_empty();
    let leaving: HashSet<PlayerId> = rows
        .iter()
        .filter(|(_, it)| it.details.status != PlayerStatus::Waiting)
        .filter_map(|(_, it)| it.id())
        .collect();
    let players = snapshot.roster.all().iter();
    let waiting =
        players.filter(|it| it.details.status == PlayerStatus::Waiting && !leaving.contains(&it.id));
    let names = text::list(waiting.map(Player::name));
    (is_open && !names.is_empty() && may_move_waiting_list(rows))
        .then(|| format!("Any place that this import frees goes to the waiting list, which has {names}."))
}

/// Paid ticks may belong to another event, and nothing in a table says which.
fn ticks_warning(rows: &[(Effect, PlayerChange)], is_export: bool, choices: &Choices) -> Option<String> {
    let new = rows.iter().filter(|(effect, _)| *effect == Effect::Added).map(|(_, it)| &it.details);
    if is_export && !choices.keep_ticks && new.clone().next().is_some() {
        return Some(
            "This roster may be from another event, so its new players start as active and unpaid."
                .to_owned(),
        );
    }
    let names = text::list(new.filter(|details| details.paid).map(|details| &details.name));
    (!names.is_empty()).then(|| {
        format!("The file marks these new players as paid: {names}. Check that it is for this event.")
    })
}

fn check_one_spare(existing: &[Player], rows: &[(Effect, PlayerChange)]) -> Result<()> {
    let in_file: HashSet<PlayerId> = rows.iter().filter_map(|(_, it)| it.id()).collect();
    let mut spare = existing
        .iter()
        .find(|player| player.details.is_active_spare() && !in_file.contains(&player.id))
        .map(Player::name);
    for (_, player) in rows.iter().filter(|(_, it)| it.details.is_active_spare()) {
        if let Some(other) = spare.replace(&player.details.name) {
            return Err(in_row(
                player.row,
                format!("An event has one spare player, and {other} is it. Unmark one of them."),
            ));
        }
    }
    Ok(())
}
