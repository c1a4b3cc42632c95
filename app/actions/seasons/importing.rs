//! The placings of an event that was run elsewhere.

use std::collections::HashMap;

use adjutant_domain::people::Identity;
use adjutant_domain::refusal::Refusal;
use adjutant_domain::{Hundredths, seasons, text, time};
use chrono::NaiveDate;
use serde::Serialize;

use super::{Steward, check_room};
use crate::actions::linking::{self, Trust};
use crate::actions::{off_thread, spreadsheets};
use crate::error::Result;
use crate::files::roster::placings::{self, PlacedLines};
use crate::ids::{CountedId, OrganiserId, PersonId, PlacingId};
use crate::store::people::Occasion;
use crate::store::seasons::counted::{self, CountedEvent, Elsewhere};
use crate::store::seasons::placings::{Imported as Stored, Placing};
use crate::store::{self, Conn};

/// What is not given stays as it was, if the event has been imported before.
pub struct Import {
    pub event: String,
    pub date: Option<NaiveDate>,
    pub weight: Option<Hundredths>,
    /// How many took part, if the table does not list them all.
    pub players: Option<u32>,
    pub file: Vec<u8>,
}

#[derive(Serialize, schemars::JsonSchema)]
#[schemars(rename = "ImportedPlacings")]
pub struct Imported {
    pub placings: usize,
    /// How many are taken to have played.
    pub players: u32,
    pub warnings: Vec<String>,
}

type NameAndEmail = (String, Option<String>);

/// What makes an event's stored placings into those of a new table.
#[derive(Default)]
struct Corrections {
    moved: Vec<(PlacingId, u32)>,
    gone: Vec<PlacingId>,
    new: Vec<Placing>,
}

/// A table for an event that has been imported before takes the place of its placings.
pub async fn import(
    steward: &Steward,
    Import { event, date, weight, players, file }: Import,
) -> Result<Imported> {
    let name: String = text::name("event", &event)?;
    text::check_visible("event", &name)?;
    date.map(|date| time::check_date("date", date)).transpose()?;
    weight.map(seasons::check_weight).transpose()?;
    let (table, warnings) = read(file).await.map_err(|error| error.at("file"))?;
    let mut field: u32 =
        seasons::field_of(&table.iter().map(|row| row.place).collect::<Vec<u32>>(), players)?;

    let (mut transaction, season) = steward.begin().await?;
    let (conn, keeper): (&mut Conn, OrganiserId) = (transaction.conn(), steward.organiser.id());
    let all: Vec<CountedEvent> = counted::all(conn, season.id).await?;
    let earlier =
        all.iter().find(|one| one.event().is_none() && text::plain(one.name()) == text::plain(&name));
    let id: CountedId = match earlier {
        Some(earlier) => steward.check_may_change(earlier)?,
        None => {
            check_room(&all)?;
            counted::add(conn, season.id, keeper, None, Some(&name)).await?
        }
    };
    let stored: Vec<Stored> = store::seasons::placings::imported_into(conn, &[id]).await?;
    let listed: u32 = seasons::field_of(&stored.iter().map(|old| old.place).collect::<Vec<u32>>(), None)?;
    if let Some(stated) =
        earlier.and_then(CountedEvent::field).filter(|old| *old > listed && players.is_none())
    {
        field = field.max(stated);
    }
    let imported: Imported = Imported { placings: table.len(), players: field, warnings };
    let corrections: Corrections = Corrections::new(stored, table);
    let replaced: usize = corrections.moved.len() + corrections.gone.len();
    if replaced > 0 {
        let count: String = text::count(replaced, "placing");
        steward.app.intent.confirm_loss(&format!(
            "The season has {name} already. This changes or removes {count} in it."
        ))?;
    }
    counted::describe(
        conn,
        id,
        &Elsewhere { name, held_on: date.or(earlier.and_then(CountedEvent::day)), field },
    )
    .await?;
    if let Some(weight) = weight {
        counted::set_weight(conn, id, weight).await?;
    }
    corrections.save(conn, keeper, id).await?;
    steward.app.commit(transaction).await?;
    Ok(imported)
}

async fn read(file: Vec<u8>) -> Result<(Vec<Placing>, Vec<String>)> {
    let loaded = spreadsheets::read(file).await?;
    off_thread(move || {
        let PlacedLines { lines, warnings } = placings::read(&loaded.spreadsheet)?;
        let mut table: Vec<Placing> = Vec::with_capacity(lines.len());
        for (place, line) in lines {
            let in_row = |fault: Refusal| Refusal::in_row(line.row, fault);
            let name: String = text::name("name", &line.name).map_err(in_row)?;
            text::check_visible("name", &name).map_err(in_row)?;
            table.push(Placing { place, name, email: text::email(line.email.as_deref()).map_err(in_row)? });
        }
        Ok((table, warnings))
    })
    .await
}

impl Corrections {
    /// A row with the same name and email stays its person's, whoever they have been merged with since.
    fn new(mut stored: Vec<Stored>, table: Vec<Placing>) -> Self {
        stored.sort_by_key(|old| std::cmp::Reverse(old.id));
        let mut unclaimed: HashMap<NameAndEmail, Vec<(PlacingId, u32)>> = HashMap::new();
        for Stored { id, place, seen, .. } in stored {
            unclaimed.entry((seen.name, seen.email)).or_default().push((id, place));
        }
        let mut corrections: Self = Self::default();
        for row in table {
            match unclaimed.get_mut(&(row.name.clone(), row.email.clone())).and_then(Vec::pop) {
                Some((id, place)) => {
                    corrections.moved.extend((place != row.place).then_some((id, row.place)))
                }
                None => corrections.new.push(row),
            }
        }
        corrections.gone.extend(unclaimed.into_values().flatten().map(|(id, _)| id));
        corrections
    }

    async fn save(self, conn: &mut Conn, keeper: OrganiserId, counted: CountedId) -> Result<()> {
        for (id, place) in self.moved {
            store::seasons::placings::set_place(conn, id, place).await?;
        }
        store::seasons::placings::remove(conn, &self.gone).await?;
        store::people::forget_unseen(conn).await?;
        let identities: Vec<Identity> =
            self.new.iter().map(|row| Identity::new(&row.name, row.email.as_deref(), None)).collect();
        let people: Vec<PersonId> =
            linking::recognise(conn, keeper, Occasion::Elsewhere(counted), &identities, Trust::Accept)
                .await?;
        store::seasons::placings::add(
            conn,
            counted,
            &self.new.into_iter().zip(people).collect::<Vec<(Placing, PersonId)>>(),
        )
        .await
    }
}
