//! A round's mission sheet, with its pictures.

use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::mission::Picture;
use adjutant_domain::tournament::scenario::Plan;

use crate::actions::access::Visit;
use crate::error::Result;
use crate::print::cards::{Figure, Jpeg, MissionSheet};
use crate::store;

/// `None` if the cards can say it all. With a `table`, it has only that table's layouts.
pub(super) async fn sheet(
    visit: &Visit,
    tournament: &Tournament,
    round: u32,
    table: Option<u32>,
) -> Result<Option<MissionSheet>> {
    let plan: Plan = tournament.plan(round);
    let wanted: Vec<&Picture> =
        if table.is_some() { plan.pictures_at(table) } else { plan.pictures.iter().collect() };
    let has_cards: bool = !tournament.has_one_mission_sheet(round);
    if has_cards && wanted.is_empty() {
        return Ok(None);
    }
    let mut conn = visit.app.pool.get().await?;
    let (mut pictures, mut layouts): (Vec<Figure>, Vec<Figure>) = Default::default();
    for Picture { sha256, width, height, label } in wanted.into_iter().cloned() {
        let Some(content) = store::pictures::get(&mut conn, tournament.event.id, &sha256).await? else {
            continue;
        };
        let group: &mut Vec<Figure> = if label.is_layout() { &mut layouts } else { &mut pictures };
        group.push(Figure {
            picture: Jpeg { name: sha256, content: content.into(), width, height },
            tables: label.tables.in_words(),
            caption: label.caption,
        });
    }
    let (title, card) = (tournament.mission_heading(round), tournament.blank_card(round, None));
    Ok(Some(MissionSheet { title, card, has_cards, pictures, layouts }))
}
