use adjutant_domain::people::Match::{Is, MayBe, Nobody};
use adjutant_domain::people::{Identity, Known, Match, recognise};

/// "name|email|club", of which the last two may be blank or left out.
fn identity(written: &str) -> Identity {
    let part = |index| written.split('|').nth(index).filter(|part| !part.is_empty());
    Identity::new(part(0).unwrap(), part(1), part(2))
}

fn matches(newcomers: &[&str], known: &[&str]) -> Vec<Match> {
    let known: Vec<_> =
        known.iter().map(|one| Known { identity: identity(one), is_in_doubt: false }).collect();
    recognise(&newcomers.iter().copied().map(identity).collect::<Vec<_>>(), &known)
}

#[test]
fn an_email_comes_before_a_name() {
    let known = ["Ada Pike|ada@example.org", "Ada Reed"];
    assert_eq!(matches(&["Ada Reed|ADA@example.org"], &known), [Is(0)]);
    assert_eq!(matches(&["Ada Reed|new@example.org"], &known), [Is(1)]);
    assert_eq!(matches(&["Ada Pike"], &known), [Is(0)]);
    assert_eq!(matches(&["Ada Pike|other@example.org"], &known), [Nobody]);
}

#[test]
fn a_name_is_the_same_whatever_its_case_accents_and_spaces() {
    assert_eq!(matches(&["  zoe   O'NEIL", "Zoe Neil"], &["Zoë O’Neil"]), [Is(0), Nobody]);
}

#[test]
fn namesakes_are_told_apart_by_club_or_left_to_staff() {
    let known = ["Sam Lee||Rooks", "Sam Lee||Pawns"];
    assert_eq!(matches(&["Sam Lee||pawns", "Sam Lee||Rooks"], &known), [Is(1), Is(0)]);
    assert_eq!(matches(&["Sam Lee"], &known), [MayBe(0)]);
    assert_eq!(matches(&["Sam Lee", "Sam Lee"], &["Sam Lee"]), [MayBe(0), MayBe(0)]);
}

#[test]
fn a_family_that_shares_an_address_stays_apart() {
    let known = ["Ada Pike|pikes@example.org", "Bo Pike|pikes@example.org"];
    assert_eq!(matches(&["Bo Pike|pikes@example.org", "Ada Pike|pikes@example.org"], &known), [Is(1), Is(0)]);
    let with_a_child = ["Cy Pike|pikes@example.org", "Ada Pike|pikes@example.org"];
    assert_eq!(matches(&with_a_child, &known[..1]), [Nobody, Is(0)]);
}

#[test]
fn a_name_alone_does_not_make_someone_a_person_who_is_in_doubt() {
    let known = [Known { identity: identity("Ada Pike"), is_in_doubt: true }];
    assert_eq!(recognise(&[identity("Ada Pike")], &known), [Nobody]);
}
