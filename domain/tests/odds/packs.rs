//! How a pack names its odds.

use super::*;

fn odds_in(source: &str) -> Option<&'static str> {
    Pack::parse(source).unwrap().calculator().map(|calculator| calculator.key())
}

#[test]
fn a_pack_names_its_odds_and_a_stored_copy_of_a_built_in_one_need_not() {
    for key in [QUICK_PLAY, HORIZON] {
        let (source, line) = (pack(key).source(), format!("odds = \"{key}\""));
        let renamed = source.replacen(&format!("id = \"{key}\""), "id = \"house-rules\"", 1);
        assert!(source.contains(&line));
        assert_eq!(odds_in(&renamed), Some(key));
        assert_eq!(odds_in(&renamed.replace(&line, "")), None);
        assert_eq!(odds_in(&source.replace(&line, "")), Some(key));
    }
    assert_eq!(built_in().iter().filter(|pack| pack.calculator().is_some()).count(), 2);
}

#[test]
fn odds_that_do_not_exist_are_refused_at_their_line() {
    let fault = Pack::parse("format = 2\nid = 'own'\nname = 'Own'\nodds = 'chess'").unwrap_err();
    assert_eq!(
        fault.to_string(),
        "Line 4: There are no odds for “chess”. Use command-horizon or modern-quick-play, or leave `odds` out."
    );
}
