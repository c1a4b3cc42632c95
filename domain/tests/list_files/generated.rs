//! Random rosters, written as XML and as JSON.

use fastrand::Rng;
use quick_xml::escape::escape;
use serde_json::{Value, json};

use crate::{cost, list};

const NAMES: [&str; 6] = ["Poler", "Reeve & <Hound>", " Éel \"spear\" ", "沼の王", "7", "Bosun's Net"];

struct Maker {
    dice: Rng,
    /// All the points handed out so far, in hundredths.
    spent: i64,
    units: usize,
}

impl Maker {
    fn costs(&mut self) -> Value {
        let hundredths = self.dice.i64(-2_000..20_000);
        self.spent += hundredths;
        let mut costs = [
            json!({"name": "CP", "typeId": "c", "value": self.dice.i32(-3..9)}),
            json!({"name": "pts", "typeId": "p", "value": hundredths as f64 * 0.01}),
        ];
        self.dice.shuffle(&mut costs);
        json!(costs)
    }

    fn selection(&mut self, depth: usize) -> Value {
        let inner: Vec<Value> = (0..self.dice.usize(..=depth)).map(|_| self.selection(depth - 1)).collect();
        let costs = if self.dice.bool() { self.costs() } else { json!([]) };
        json!({
            "name": self.dice.choice(NAMES), "number": self.dice.u32(1..20), "costs": costs, "selections": inner,
            "type": self.dice.choice(["unit", "model", "upgrade"]),
            "categories": [{"name": self.dice.choice(NAMES), "primary": self.dice.bool()}],
        })
    }

    fn force(&mut self, depth: usize) -> Value {
        let selections: Vec<Value> = (0..self.dice.usize(..5)).map(|_| self.selection(3)).collect();
        let forces: Vec<Value> = (0..self.dice.usize(..=depth)).map(|_| self.force(depth - 1)).collect();
        let before = self.spent;
        let costs = if self.dice.bool() { self.costs() } else { json!([]) };
        self.units += selections.len() + usize::from(self.spent != before);
        json!({
            "name": "Host", "catalogueName": self.dice.choice(NAMES), "catalogueRevision": self.dice.u8(..),
            "costs": costs, "selections": selections, "forces": forces,
        })
    }
}

fn as_xml(tag: &str, entry: &Value) -> String {
    let (mut attributes, mut inside) = (String::new(), String::new());
    for (key, value) in entry.as_object().unwrap() {
        match value {
            Value::Array(items) => {
                let item_tag = if key == "categories" { "category" } else { key.trim_end_matches('s') };
                let items: String = items.iter().map(|item| as_xml(item_tag, item)).collect();
                inside += &format!("<{key}>{items}</{key}>");
            }
            Value::String(text) => attributes += &format!(" {key}=\"{}\"", escape(text.as_str())),
            other => attributes += &format!(" {key}=\"{other}\""),
        }
    }
    format!("<{tag}{attributes}>{inside}</{tag}>")
}

#[test]
fn xml_and_json_give_the_same_list_and_the_sum_of_all_that_was_spent() {
    for seed in 0..200 {
        let mut maker = Maker { dice: Rng::with_seed(seed), spent: 0, units: 0 };
        let forces = [maker.force(2), maker.force(1)];
        let roster = json!({"costs": [{"name": "pts", "typeId": "p", "value": 2000}], "forces": forces});
        let from_xml = list(&as_xml("roster", &roster));
        assert_eq!(from_xml, list(&json!({"roster": roster}).to_string()), "seed {seed}");
        assert_eq!(from_xml.total, cost(&format!("{}e-2", maker.spent)), "seed {seed}");
        assert_eq!(from_xml.units.len(), maker.units, "seed {seed}");
    }
}
