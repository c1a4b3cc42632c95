use adjutant_domain::games::spearhead::Kind;
use adjutant_domain::lists::{
    Approval, ApprovalError, Attachment, Editor, Policy, Sight, Status, Version, Viewer,
};
use chrono::{DateTime, TimeDelta, Utc};
use serde_json::json;

use crate::*;

/// One army at an event, with the clock at the deadline.
struct Desk {
    list: Approval,
    rules: Rules,
    policy: Policy,
    now: DateTime<Utc>,
}

impl Desk {
    fn new(approve_clean_lists: bool) -> Self {
        let deadline = "2027-07-01T23:55:00+02:00";
        let policy = from(json!({"deadline": deadline, "approve_clean_lists": approve_clean_lists}));
        Self { list: Approval::default(), rules: normandy(json!({})), policy, now: deadline.parse().unwrap() }
    }

    fn save(&mut self, content: Content, editor: Editor) -> Result<(), ApprovalError> {
        self.list.save(content, editor, &self.rules, &self.policy, self.now)
    }

    fn submit(&mut self, editor: Editor) -> Result<Status, ApprovalError> {
        self.list.submit(editor, &self.rules, &self.policy, self.now)
    }

    fn send(&mut self, content: Content) -> Result<Status, ApprovalError> {
        self.save(content, Editor::Player)?;
        self.submit(Editor::Player)
    }

    fn approve(&mut self, version: u32, reasons: &[(&str, &str)]) -> Result<(), ApprovalError> {
        let reasons: Vec<_> =
            reasons.iter().map(|(id, reason)| (id.to_string(), reason.to_string())).collect();
        self.list.approve(version, &reasons, "Umpire", &self.rules, self.now)
    }

    fn approved(&self) -> Option<&Version> {
        self.list.latest().filter(|version| version.status() == Status::Approved)
    }

    fn send_back(&mut self, version: u32) {
        self.list.request_changes(version, "No Pumas in this division.", "Umpire", self.now).unwrap();
    }
}

fn clean() -> Content {
    Content::Spearhead(german())
}

fn text(text: &str) -> Content {
    Content::Text(text.into())
}

fn with_aircraft(year: i32, count: u32) -> Content {
    Content::Spearhead(from(sh("german", year).attack(planes(count)).army))
}

#[test]
fn a_list_is_sent_back_fixed_and_approved() {
    let mut desk = Desk::new(false);
    assert_eq!(
        (desk.list.status(), desk.submit(Editor::Player)),
        (Status::Missing, Err(ApprovalError::NothingToSubmit))
    );
    desk.save(text("Pumas"), Editor::Player).unwrap();
    assert_eq!(
        (desk.list.status(), desk.approve(1, &[])),
        (Status::Draft, Err(ApprovalError::NothingToReview))
    );
    assert_eq!(desk.submit(Editor::Player), Ok(Status::Submitted));
    assert!(desk.list.request_changes(1, " ", "Umpire", desk.now).is_err());
    desk.send_back(1);
    assert_eq!(desk.list.latest().unwrap().comment(), Some("No Pumas in this division."));
    assert_eq!(desk.send(clean()), Ok(Status::Submitted));
    assert_eq!(desk.approve(1, &[]), Err(ApprovalError::Superseded { reviewed: 1, latest: 2 }));
    desk.approve(2, &[]).unwrap();
    assert_eq!(desk.approved().unwrap().content, clean());
    assert_eq!(desk.list.versions()[0].content, text("Pumas"));
}

#[test]
fn an_edit_counts_only_once_it_is_approved_in_its_turn() {
    let mut desk = Desk::new(false);
    desk.send(clean()).unwrap();
    assert_eq!(desk.list.reinforcements(Kind::Defend.id()), None);
    desk.approve(1, &[]).unwrap();
    desk.save(with_aircraft(1944, 1), Editor::Player).unwrap();
    assert!(desk.list.has_unsubmitted_changes());
    let options = desk.list.reinforcements(Kind::Attack.id()).unwrap();
    assert_eq!(
        options.iter().map(|option| option.title.as_str()).collect::<Vec<_>>(),
        ["Option A “Eighty-eights”", "Option B “Panthers”", "Option B “Assault group”"]
    );
    assert_eq!(desk.submit(Editor::Player), Ok(Status::Submitted));
    assert_eq!((desk.approved(), desk.list.reinforcements(Kind::Attack.id())), (None, None));
}

#[test]
fn repeating_a_step_or_undoing_an_edit_changes_nothing() {
    let mut desk = Desk::new(false);
    desk.send(clean()).unwrap();
    desk.approve(1, &[]).unwrap();
    let before = desk.list.clone();
    desk.save(text("A slip"), Editor::Player).unwrap();
    assert_eq!(desk.send(clean()), Ok(Status::Approved));
    desk.approve(1, &[]).unwrap();
    desk.save(text("Another"), Editor::Player).unwrap();
    desk.list.discard_draft();
    assert_eq!(desk.list, before);
}

#[test]
fn after_the_deadline_only_staff_or_a_reopened_player_may_act() {
    let mut desk = Desk::new(false);
    desk.save(text("On the stroke"), Editor::Player).unwrap();
    desk.now += TimeDelta::seconds(1);
    assert_eq!(desk.submit(Editor::Player), Err(ApprovalError::Closed));
    assert_eq!(desk.save(text("Late"), Editor::Player), Err(ApprovalError::Closed));
    desk.save(text("From an email"), Editor::Staff).unwrap();
    assert_eq!(desk.submit(Editor::Staff), Ok(Status::Submitted));
    assert_eq!(desk.list.latest().unwrap().submitted_by, Editor::Staff);

    desk.list.set_reopened(true);
    assert_eq!(desk.send(text("Reopened")), Ok(Status::Submitted));
    assert_eq!(desk.send(text("Again")), Err(ApprovalError::Closed));
    desk.send_back(2);
    assert_eq!(desk.send(text("As asked")), Ok(Status::Submitted));
}

#[test]
fn each_error_needs_a_waiver_with_a_reason_in_each_version() {
    let id = "too-many-aircraft/attack-list";
    let mut desk = Desk::new(true);
    assert_eq!(desk.send(with_aircraft(1944, 2)), Ok(Status::Submitted));
    for reasons in [&[][..], &[(id, " ")], &[("over-budget/attack-list", "Fine")]] {
        assert!(desk.approve(1, reasons).unwrap_err().to_string().contains("It has 2 aircraft"));
    }
    assert_eq!(desk.list.latest().unwrap().reviews, []);
    desk.approve(1, &[(id, "Operation Bodenplatte")]).unwrap();
    assert_eq!(desk.approved().unwrap().waivers()[0].reason, "Operation Bodenplatte");
    desk.send(with_aircraft(1944, 9)).unwrap();
    assert!(matches!(desk.approve(2, &[]), Err(ApprovalError::Unwaived(_))));
}

#[test]
fn a_lower_budget_shows_on_a_list_already_approved() {
    let mut desk = Desk::new(true);
    desk.send(clean()).unwrap();
    let errors = |desk: &Desk| desk.approved().unwrap().unwaived_errors(&desk.rules).unwrap().len();
    assert_eq!(errors(&desk), 0);
    desk.rules = normandy(json!({"budgets": {"defend": 100}}));
    assert_eq!(errors(&desk), 1);
    desk.approve(1, &[("over-budget/defend-list", "Built before the change")]).unwrap();
    assert_eq!(errors(&desk), 0);
}

#[test]
fn only_a_built_list_with_no_finding_approves_itself() {
    assert_eq!(Desk::new(true).send(clean()), Ok(Status::Approved));
    assert_eq!(Desk::new(false).send(clean()), Ok(Status::Submitted));
    let warned = Content::Spearhead(from(sh("polish", 1944).attack(planes(1)).army));
    let file = Content::File(Attachment { name: "list.pdf".into(), sha256: "ab".repeat(32), read: None });
    for content in [warned, text("Ten tanks"), file] {
        assert_eq!(Desk::new(true).send(content), Ok(Status::Submitted));
    }
}

#[test]
fn a_list_that_a_person_sent_back_waits_for_a_person() {
    let mut desk = Desk::new(true);
    desk.send(clean()).unwrap();
    desk.send_back(1);
    assert_eq!(desk.submit(Editor::Player), Ok(Status::Submitted));
    assert_eq!(desk.send(with_aircraft(1944, 1)), Ok(Status::Submitted));
    desk.approve(3, &[]).unwrap();
    assert_eq!(desk.send(clean()), Ok(Status::Approved));
}

#[test]
fn lists_are_secret_until_the_reveal_and_drafts_always() {
    let mut desk = Desk::new(false);
    let revealed: Policy = from(json!({"revealed": true}));
    desk.save(clean(), Editor::Player).unwrap();
    assert_eq!(desk.list.seen_by(Viewer::Opponent, &revealed), Sight::Nothing);

    desk.submit(Editor::Player).unwrap();
    desk.save(text("Secret plan"), Editor::Player).unwrap();
    let seen = |viewer| desk.list.seen_by(viewer, &desk.policy);
    assert_eq!(
        [seen(Viewer::Owner), seen(Viewer::Staff)],
        [Sight::Everything(&desk.list), Sight::Everything(&desk.list)]
    );
    assert_eq!(
        seen(Viewer::Opponent),
        Sight::Outline { nation: "german", divisions: vec!["Panzer Division 1944"] }
    );
    assert_eq!(seen(Viewer::Public), Sight::Nothing);
    assert_eq!(
        desk.list.seen_by(Viewer::Public, &revealed),
        Sight::Revealed { content: &clean(), approved: false }
    );

    desk.submit(Editor::Player).unwrap();
    assert_eq!(desk.list.seen_by(Viewer::Opponent, &desk.policy), Sight::Nothing);
    desk.send_back(2);
    assert_eq!(desk.list.seen_by(Viewer::Public, &revealed), Sight::Nothing);
}

#[test]
fn a_player_has_a_hundred_submissions() {
    let mut desk = Desk::new(false);
    for number in 1..=100 {
        desk.send(text(&number.to_string())).unwrap();
    }
    assert_eq!(desk.send(text("One more")), Err(ApprovalError::TooManyVersions));
    assert_eq!(desk.submit(Editor::Staff), Ok(Status::Submitted));
}

#[test]
fn the_stored_shape_is_fixed() {
    let mut desk = Desk::new(false);
    desk.send(text("Tanks")).unwrap();
    desk.approve(1, &[]).unwrap();
    desk.send_back(1);
    desk.save(Content::Spearhead(Army::new("german")), Editor::Player).unwrap();
    let at = "2027-07-01T21:55:00Z";
    let stored = json!({
        "draft": {"spearhead": {"nation": "german", "lists": []}},
        "reopened": true,
        "versions": [{"number": 1, "content": {"text": "Tanks"}, "submitted_at": at, "submitted_by": "player", "reviews": [
            {"at": at, "checker": "Umpire", "verdict": {"approved": {"waivers": []}}},
            {"at": at, "checker": "Umpire", "verdict": {"changes-requested": {"comment": "No Pumas in this division."}}}]}]});
    assert_eq!(json!(desk.list), stored);
    assert_eq!(from::<Approval>(stored), desk.list);
}
