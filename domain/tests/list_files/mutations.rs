//! Damaged lists. Set `ADJUTANT_LIST_MUTATIONS` to try more of them.

use adjutant_domain::list_files::{ReadList, read};
use fastrand::Rng;

use crate::samples::{JSON, TEXTS, XML};

const PIECES: &str = "\0|\n|\r| |\u{A0}|\u{FEFF}|\u{202E}|é|İ|𝔛|•|−|×|-| - |+++|===|#|(|)|[|]|{|}|<|>|/|\"|,|.|:|x|0|\
    9999|4294967296|1e308|-1| pts|(5 pts)|[5 pts]|```|&|&#0;|&#x1F;|&a;|\\u0000|\\ud800|null|<!DOCTYPE|<![CDATA[|<!--";

fn mutate(dice: &mut Rng, letters: &mut Vec<char>, pieces: &[&str]) {
    let start = dice.usize(..=letters.len());
    let reach = if dice.bool() { 3 } else { 120 };
    let end = letters.len().min(start + dice.usize(..reach));
    let replacement: Vec<char> = match dice.u8(..4) {
        0 => Vec::new(),
        1 => letters[start..end].repeat(dice.usize(2..6)),
        2 => dice.choice(pieces).unwrap().chars().chain(letters[start..end].iter().copied()).collect(),
        _ => dice.choice(pieces).unwrap().chars().collect(),
    };
    letters.splice(start..end, replacement);
}

#[test]
fn a_damaged_list_is_refused_left_plain_or_fit_to_store() {
    let cases: u64 = std::env::var("ADJUTANT_LIST_MUTATIONS").map_or(4_000, |cases| cases.parse().unwrap());
    let samples: Vec<&str> = TEXTS.into_iter().chain([XML, JSON]).collect();
    let pieces: Vec<&str> = PIECES.split('|').collect();
    let (mut lists, mut plain, mut refused) = (0, 0, 0);
    for seed in 0..cases {
        let mut dice = Rng::with_seed(seed);
        let mut letters: Vec<char> = dice.choice(&samples).unwrap().chars().collect();
        for _ in 0..dice.usize(1..5) {
            mutate(&mut dice, &mut letters, &pieces);
        }
        let text: String = letters.into_iter().collect();
        match read(&text) {
            Ok(Some(list)) => {
                let stored = serde_json::to_string(&list).unwrap();
                assert_eq!(list.check(), Ok(()), "seed {seed}");
                assert_eq!(serde_json::from_str::<ReadList>(&stored).unwrap(), list, "seed {seed}");
                assert!(!stored.replace("\\\\", "").contains("\\u00"), "seed {seed}: {stored}");
                lists += 1;
            }
            Ok(None) => plain += 1,
            Err(error) => {
                assert!(text.contains(['<', '{']), "seed {seed}: only a file may be refused");
                assert!(!error.to_string().contains(char::is_control), "seed {seed}: {error}");
                refused += 1;
            }
        }
    }
    println!("{lists} read, {plain} left plain, {refused} refused");
    assert!(lists > 0 && plain > 0 && refused > 0);
}
