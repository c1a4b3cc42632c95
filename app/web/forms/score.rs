//! A game's scores. One page can have several such forms, so each field's name ends in its game's id.

use adjutant_domain::rulesets::Report;
use adjutant_domain::scoring::{Outcome, Score, Winner};

use super::Choice;
use crate::error::{Error, Result};
use crate::http::Fields;
use crate::web::views::GameView;

const WINNERS: [(&str, Winner); 4] =
    [("a", Winner::A), ("b", Winner::B), ("draw", Winner::Draw), ("neither", Winner::Neither)];

pub fn fill(form: &mut Fields, suffix: impl std::fmt::Display, outcome: &Outcome) {
    for (seat, score) in [("a", outcome.a), ("b", outcome.b)] {
        form.suggest(&format!("{seat}-{suffix}"), score.vp);
        form.suggest_if_any(
            &format!("secondary-{seat}-{suffix}"),
            Some(score.secondary).filter(|score| *score != 0),
        );
    }
    let declared =
        WINNERS.iter().find(|(_, winner)| *winner == outcome.winner && outcome.winner_overridden());
    form.suggest_if_any(&format!("winner-{suffix}"), declared.map(|(word, _)| word));
}

pub fn read(form: &Fields, suffix: impl std::fmt::Display) -> Result<Outcome> {
    let number = |field: String, is_required: bool| match form.number(&field) {
        Ok(None) if is_required => {
            Err(Error::invalid("A score is missing. Fill in both, with 0 for none.").at(&field))
        }
        Ok(number) => Ok(number.unwrap_or(0)),
        Err(_) => {
            let typed = form.text(&field);
            Err(Error::invalid(format!("“{typed}” is not a score. Type a whole number, such as 7 or -1."))
                .at(&field))
        }
    };
    let score = |seat: &str| -> Result<Score> {
        Ok(Score {
            vp: number(format!("{seat}-{suffix}"), true)?,
            secondary: number(format!("secondary-{seat}-{suffix}"), false)?,
        })
    };
    Outcome::new(score("a")?, score("b")?, declared_winner(form, &suffix)).map_err(Error::invalid)
}

pub fn as_report(outcome: &Outcome) -> Report {
    let mut report = Report { winner: Some(outcome.winner), ..Report::bare(outcome.a.vp, outcome.b.vp) };
    (report.a.secondary, report.b.secondary) = (Some(outcome.a.secondary), Some(outcome.b.secondary));
    report
}

pub fn declared_winner(form: &Fields, suffix: impl std::fmt::Display) -> Option<Winner> {
    let declared = form.text(&format!("winner-{suffix}"));
    WINNERS.iter().find(|(word, _)| *word == declared).map(|(_, winner)| *winner)
}

impl GameView<'_> {
    /// The name of one of this game's fields.
    pub fn field(&self, stem: &str) -> String {
        format!("{stem}-{}", self.game.id)
    }

    /// Whether any of the fields that are usually folded away has something in it.
    pub fn has_extras(&self, form: &Fields) -> bool {
        let is_filled = |stem: &str| form.filled(&self.field(stem)).is_some();
        is_filled("secondary-a")
            || is_filled("secondary-b")
            || (is_filled("winner") && !self.game.needs_winner())
    }

    pub fn winners(&self) -> Vec<Choice> {
        let mut winners: Vec<Choice> =
            Choice::list(&[("", "Whoever scored more"), ("a", self.a.name), ("b", self.b.name)]);
        if !self.game.needs_winner() {
            winners
                .extend(Choice::list(&[("draw", "Nobody: it was a draw"), ("neither", "Nobody: both lose")]));
        }
        winners
    }
}
