//! Byes, forfeits and concessions.

use std::collections::BTreeMap;

use adjutant_domain::scoring::{Amount, ByeAward, ByePoints, Scoring, SetResult, SetScore};

use crate::error::{Error, Result};
use crate::http::Fields;

/// All but the bye's points, which go with the scheme.
pub(super) fn fill(form: &mut Fields, scoring: &Scoring) {
    form.suggest("bye_score", scoring.bye.vp);
    form.suggest("bye_margin", scoring.bye.margin);
    fill_counters(form, "bye", &scoring.bye.counters);
    for (name, result) in [("forfeit", &scoring.forfeit), ("concession", &scoring.concession)] {
        form.suggest(name, result.is_some());
        let Some(SetResult { winner, loser }) = result else { continue };
        for (who, SetScore { points, vp, margin, counters }) in [("winner", winner), ("loser", loser)] {
            for (figure, value) in [("points", points), ("score", vp), ("margin", margin)] {
                form.suggest_if_any(&format!("{name}.{who}.{figure}"), *value);
            }
            fill_counters(form, &format!("{name}.{who}"), counters);
        }
    }
}

fn fill_counters(form: &mut Fields, stem: &str, counters: &BTreeMap<String, Amount>) {
    for (row, amount) in counters {
        form.suggest(&format!("{stem}.{row}"), amount);
    }
}

/// `None` if they follow the scheme.
pub(super) fn bye_points(form: &Fields) -> Result<Option<ByePoints>> {
    if form.is_on("bye_average") {
        return Ok(Some(ByePoints::Average));
    }
    Ok(form.number("bye_points")?.map(ByePoints::Fixed))
}

/// `scoring` has its scheme and its counters already.
pub(super) fn read(form: &Fields, scoring: &mut Scoring) -> Result<()> {
    scoring.bye = ByeAward {
        points: bye_points(form)?.unwrap_or(ByePoints::Fixed(scoring.points.usual_bye())),
        vp: form.number("bye_score")?.unwrap_or(0),
        margin: form.number("bye_margin")?.unwrap_or(0),
        counters: read_counters(form, "bye", scoring)?,
    };
    scoring.forfeit = read_result(form, "forfeit", scoring)?;
    scoring.concession = read_result(form, "concession", scoring)?;
    Ok(())
}

fn read_result(form: &Fields, name: &str, scoring: &Scoring) -> Result<Option<SetResult>> {
    if !form.is_on(name) {
        return Ok(None);
    }
    let [winner, loser] = ["winner", "loser"].map(|who| -> Result<SetScore> {
        let [points, vp, margin] =
            ["points", "score", "margin"].map(|figure| form.number(&format!("{name}.{who}.{figure}")));
        Ok(SetScore {
            points: points?,
            vp: vp?,
            margin: margin?,
            counters: read_counters(form, &format!("{name}.{who}"), scoring)?,
        })
    });
    Ok(Some(SetResult { winner: winner?, loser: loser? }))
}

fn read_counters(form: &Fields, stem: &str, scoring: &Scoring) -> Result<BTreeMap<String, Amount>> {
    let mut counters: BTreeMap<String, Amount> = BTreeMap::new();
    for counter in &scoring.counters {
        let field: String = format!("{stem}.{}", counter.id);
        let Some(typed) = form.filled(&field) else { continue };
        let amount: Amount =
            typed.parse().map_err(|fault| Error::invalid(format!("{fault}. Correct it.")).at(&field))?;
        counters.insert(counter.id.clone(), amount);
    }
    Ok(counters)
}
