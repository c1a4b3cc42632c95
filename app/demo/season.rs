//! A season over the sample events, some of whose players are the same people.

use adjutant_domain::Hundredths;
use serde_json::json;

use crate::actions::App;
use crate::actions::access::Organiser;
use crate::actions::events::Slug;
use crate::actions::seasons::{self, Steward};
use crate::error::Result;
use crate::patch::Patch;

const SLUG: &str = "tea-and-dice-trophy";
/// With their weights. The league counts once a visitor has closed it.
const EVENTS: [(&str, Hundredths); 4] = [
    ("mud-and-custard-cup", Hundredths::whole(1)),
    ("tin-moon-open", Hundredths::whole(1)),
    ("paper-crown-masters", Hundredths::whole(2)),
    ("biscuit-tin-league", Hundredths::whole(1)),
];

pub(super) async fn load(app: &App, organiser: &Organiser) -> Result<()> {
    let settings: Patch = Patch::new(json!({"name": "Tea and Dice Trophy", "best": 2}))?;
    seasons::create(app, organiser, Slug::Exactly(SLUG.to_owned()), settings).await?;
    let steward: Steward = Steward::of(app, organiser.clone(), SLUG).await?;
    for (event, weight) in EVENTS {
        seasons::count_event(&steward, event, Some(weight)).await?;
    }
    Ok(())
}

/// Removes what a load that was cut short has left.
pub(super) async fn clear(app: &App, organiser: &Organiser) -> Result<()> {
    match Steward::of(app, organiser.clone(), SLUG).await {
        Ok(partial) => seasons::delete(&partial.into_owner()?).await,
        Err(_) => Ok(()),
    }
}
