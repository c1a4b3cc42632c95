//! The address of an event or a season.

use crate::refusal::{Refusal, Result};
use crate::text;

const LONGEST_SLUG: usize = 64;

pub fn check_slug(slug: &str) -> Result<()> {
    let is_word =
        |word: &str| !word.is_empty() && word.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
    if slug.len() <= LONGEST_SLUG && slug.split('-').all(is_word) {
        return Ok(());
    }
    Err(Refusal::invalid(format!(
        "An address (a slug) takes up to {LONGEST_SLUG} small letters and digits, with single hyphens \
         between them, such as spring-offensive-2027."
    ))
    .at("slug"))
}

/// The slug that suits a name, short enough to take a suffix.
pub fn slug_for(name: &str) -> String {
    let letters = text::plain(name).replace(['\'', '’'], "");
    let words: Vec<&str> =
        letters.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let slug: String = words.join("-").chars().take(LONGEST_SLUG - 16).collect();
    if slug.is_empty() { "event".to_owned() } else { slug.trim_end_matches('-').to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_gives_a_valid_slug() {
        assert_eq!(slug_for(" Zoë’s  Spring Offensive ’44!"), "zoes-spring-offensive-44");
        assert_eq!(slug_for("Łódź Großer Øl-Cup"), "lodz-grosser-ol-cup");
        for name in ["山田", "---", &"ab ".repeat(40)] {
            check_slug(&slug_for(name)).unwrap();
        }
    }
}
