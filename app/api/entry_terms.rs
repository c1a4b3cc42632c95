use adjutant_domain::Hundredths;
use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::fees::{Accounts, Charge, total};
use adjutant_domain::tournament::handouts::Handout;
use adjutant_domain::tournament::questions::{Answers, Replies};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::answer::{Json, NoContent};
use super::body::{Body, Versioned};
use super::players::{self, PlayerView};
use crate::actions::access::{Participant, Staff};
use crate::actions::{self, handouts};
use crate::error::Result;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OwnAnswers {
    /// All of them, by their questions’ ids. A tick is `yes`.
    answers: Answers,
}

#[derive(Serialize, JsonSchema)]
pub struct AnswerCounts {
    questions: Vec<QuestionCount>,
}

#[derive(Serialize, JsonSchema)]
struct QuestionCount {
    id: String,
    label: String,
    answers: Vec<AnswerCount>,
    unanswered: Vec<EntryId>,
}

#[derive(Serialize, JsonSchema)]
struct AnswerCount {
    answer: String,
    players: Vec<EntryId>,
}

#[derive(Serialize, JsonSchema)]
pub struct Money {
    paid: Charges,
    owing: Charges,
    /// They have paid, and have since withdrawn or are still waiting.
    paid_without_place: Charges,
}

#[derive(Serialize, JsonSchema)]
struct Charges {
    total: Hundredths,
    entries: Vec<ChargeView>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Charge")]
struct ChargeView {
    /// A player’s, or a team’s.
    id: EntryId,
    amount: Hundredths,
}

pub async fn answer(player: Participant, body: Versioned<OwnAnswers>) -> Result<Json<PlayerView>> {
    let (OwnAnswers { answers }, version) = body.read()?;
    actions::players::answer(&player, &answers, version).await?;
    players::me(player).await
}

pub async fn answers(staff: Staff) -> Result<Json<AnswerCounts>> {
    let ids = |players: Vec<&Entry>| players.into_iter().map(|player| player.id).collect::<Vec<EntryId>>();
    let count = |Replies { question, answers, unanswered }: Replies<'_>| QuestionCount {
        id: question.id.clone(),
        label: question.label.clone(),
        answers: answers
            .into_iter()
            .map(|(answer, players)| AnswerCount { answer: answer.to_owned(), players: ids(players) })
            .collect(),
        unanswered: ids(unanswered),
    };
    Ok(Json(AnswerCounts { questions: staff.tournament().await?.replies().into_iter().map(count).collect() }))
}

pub async fn money(staff: Staff) -> Result<Json<Money>> {
    let tournament = staff.tournament().await?;
    let Accounts { paid, owing, paid_without_place } = tournament.accounts();
    let [paid, owing, paid_without_place] = [paid, owing, paid_without_place].map(|charges| Charges {
        total: total(&charges),
        entries: charges
            .into_iter()
            .map(|Charge { payer, amount }| ChargeView { id: payer.id, amount })
            .collect(),
    });
    Ok(Json(Money { paid, owing, paid_without_place }))
}

pub async fn set_logo(staff: Staff, body: Body) -> Result<NoContent> {
    handouts::set(&staff, Handout::Logo, body.bytes()).await.map(|()| NoContent)
}

pub async fn remove_logo(staff: Staff) -> Result<NoContent> {
    handouts::remove(&staff, Handout::Logo).await.map(|()| NoContent)
}

pub async fn set_pack(staff: Staff, body: Body) -> Result<NoContent> {
    handouts::set(&staff, Handout::PlayersPack, body.bytes()).await.map(|()| NoContent)
}

pub async fn remove_pack(staff: Staff) -> Result<NoContent> {
    handouts::remove(&staff, Handout::PlayersPack).await.map(|()| NoContent)
}
