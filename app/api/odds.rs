//! Odds and dice, for any game that has a calculator.

use std::collections::BTreeMap;

use adjutant_domain::games::Calculator;
use adjutant_domain::odds::{Assumption, Calculation, Case, Dice, Kind, Question, Roll, Throw};
use adjutant_domain::rulesets::{self, Fact, Pack};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::answer::Json;
use super::body::Body;
use crate::actions::access::Caller;
use crate::actions::{self, App, odds, off_thread};
use crate::error::Result;
use crate::http::RulesetId;

#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Request {
    calculation: Option<String>,
    #[serde(default)]
    roll: bool,
    seed: Option<u64>,
    /// The calculation refuses any that it does not know.
    #[serde(flatten)]
    answers: Map<String, Value>,
}

/// Beside these fields it has one for each outcome, such as `zapped`. Its value is the exact chance, as a fraction
/// such as `217/729`.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Odds")]
pub struct OddsView {
    #[serde(flatten)]
    chances: BTreeMap<String, String>,
    /// The numbers needed, in words.
    needed: Vec<Fact>,
    /// What the result rests on that the game’s rules do not clearly say.
    assumptions: Vec<Assumption>,
    /// If the dice were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    roll: Option<RollView>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Roll")]
struct RollView {
    /// The name of its field among the chances.
    outcome: String,
    throws: Vec<Throw>,
}

pub async fn work_out(
    app: App,
    caller: Caller,
    RulesetId(id): RulesetId,
    body: Body,
) -> Result<Json<OddsView>> {
    let pack: Pack = actions::rulesets::find(&app, caller.organiser.as_ref(), &id).await?;
    let calculator: &dyn Calculator = odds::calculator(&pack)?;
    let request: Request = body.read()?;
    let case: Case =
        Calculation::find(calculator, request.calculation.as_deref())?.read_json(&request.answers)?;
    let seed: Option<u64> = match request.seed {
        None if request.roll => Some(odds::fresh_seed()?),
        seed => seed,
    };
    off_thread(move || Ok(view(case, seed))).await.map(Json)
}

fn view(case: Case, seed: Option<u64>) -> OddsView {
    let roll: Option<Roll> = seed.map(|seed| case.roll(Dice::seeded(seed)));
    OddsView {
        chances: case
            .chances()
            .into_iter()
            .map(|(outcome, chance)| (outcome.id.into(), chance.to_string()))
            .collect(),
        needed: case.needed,
        assumptions: case.assumptions,
        roll: roll.map(|Roll { throws, outcome }| RollView { outcome: outcome.id.into(), throws }),
    }
}

/// What [`work_out`] reads: one shape for each calculation of each game.
pub fn request(_: &mut SchemaGenerator) -> Schema {
    let mut shapes: Vec<Value> = Vec::new();
    for pack in rulesets::built_in() {
        let Some(calculator) = pack.calculator() else { continue };
        for calculation in calculator.calculations() {
            let mut shape: Value = object(&calculation.json_questions());
            let is_implied: bool = calculator.implied() == Some(calculation.id);
            shape["description"] = json!(format!("{}: {}.", pack.name(), calculation.name));
            shape["required"] = if is_implied { json!([]) } else { json!(["calculation"]) };
            shape["properties"]["calculation"] = json!({"type": "string", "const": calculation.id});
            shape["properties"]["roll"] = json!({"type": "boolean", "description": "Roll the dice too."});
            shape["properties"]["seed"] = json!({"type": "integer", "minimum": 0, "description": "Roll them in a way that can be repeated."});
            shapes.push(shape);
        }
    }
    json_schema!({"anyOf": shapes})
}

fn object(questions: &[Question]) -> Value {
    let properties: Map<String, Value> =
        questions.iter().map(|question| (question.name.to_owned(), property(question))).collect();
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

fn property(question: &Question) -> Value {
    let (mut schema, usual): (Value, Value) = match question.kind {
        Kind::Tick => (json!({"type": "boolean"}), json!(false)),
        Kind::Number { least, most, usual } => {
            (json!({"type": "integer", "minimum": least, "maximum": most}), json!(usual))
        }
        Kind::Distance { usual } => {
            (json!({"type": "number", "minimum": 0, "maximum": Question::LONGEST_DISTANCE}), json!(usual))
        }
        Kind::Choice { options, usual } => {
            let ids: Vec<&str> = options().iter().map(|option| option.id).collect();
            (json!({"type": "string", "enum": ids}), json!(usual().id))
        }
        Kind::Listed => (json!({"type": "string"}), json!("")),
        Kind::Rows { most, columns } => {
            (json!({"type": "array", "items": object(columns), "minItems": 1, "maxItems": most}), json!([]))
        }
    };
    let need: &str = if question.is_required { "It must be given if it applies." } else { "" };
    let sentences: Vec<&str> =
        [question.hint, need].into_iter().filter(|sentence| !sentence.is_empty()).collect();
    schema["description"] = json!(format!("{}. {}", question.label, sentences.join(" ")).trim_end());
    if !question.is_required {
        schema["default"] = usual;
    }
    schema
}
