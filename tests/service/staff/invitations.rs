//! An invitation gives its own event and no other. Olive owns the trial event, and Mal owns another.

use argon2::Argon2;
use argon2::password_hash::PasswordHasher;
use hmac::{Hmac, KeyInit, Mac};

use crate::mail::sink::Sink;
use crate::support::*;

const UMA: &str = "uma@example.org";
const UMAS: &str = "the words that Uma chose";
const MALS: &str = "the words that Mal chose";

/// Mal's event, as its owner.
async fn mals_event(server: &Server) -> Api {
    let mal = server.api().with_token(Some(&server.add_organiser("mal@example.org")));
    mal.post("/events", json!({"slug": "mals", "name": "Mal’s", "ruleset": "spearhead"})).await.ok();
    mal.under("/events/mals")
}

async fn member(event: &Api, email: &str) -> Value {
    let staff = event.get("/staff").await.ok();
    items(&staff["staff"]).iter().find(|member| member["email"] == email).unwrap().clone()
}

async fn appoint(event: &Api, email: &str, role: &str) -> Value {
    event.post("/staff", json!({"email": email, "role": role})).await.ok();
    member(event, email).await
}

fn link_of(member: &Value) -> String {
    format!("/password/{}", member["invitation"].as_str().unwrap().rsplit('/').next().unwrap())
}

/// Invites Uma's address, and returns the link that the owner is shown.
async fn invite(event: &Api) -> String {
    link_of(&appoint(event, UMA, "umpire").await)
}

async fn open(server: &Server, link: &str, password: &str) -> Visitor {
    let browser = server.visitor();
    let typed = [("password", password), ("again", password)];
    browser.get(link).await.submit("Set the password", &typed).await.says("Your events");
    browser
}

async fn sign_in(server: &Server, password: &str) -> Visitor {
    let browser = server.visitor();
    browser.get("/sign-in").await.submit("Sign in", &[("email", UMA), ("password", password)]).await;
    browser
}

/// The events whose desks open in this browser.
async fn desks(browser: &Visitor) -> Vec<&'static str> {
    let mut open = Vec::new();
    for slug in ["trial", "mals"] {
        let page = browser.get(&format!("/e/{slug}/desk")).await;
        if page.status == 200 && page.path != "/sign-in" {
            open.push(slug);
        }
    }
    open
}

async fn is_dead(server: &Server, link: &str) -> bool {
    server.visitor().get(link).await.status == 404
}

#[tokio::test]
async fn a_link_gives_only_its_own_event_whoever_invites_or_accepts_first() {
    let event = Event::of("").await;
    let (server, mals) = (&event.server, mals_event(&event.server).await);
    let (first, taken) = (invite(&event).await, invite(&mals).await);
    let mal = open(server, &taken, MALS).await;
    assert_eq!(desks(&mal).await, ["mals"]);

    event.delete(&format!("/staff/{}", member(&event, UMA).await["id"])).await.ok();
    let second = invite(&event).await;
    assert_eq!(desks(&mal).await, ["mals"], "the address was claimed before it was appointed");
    assert!(is_dead(server, &first).await, "it was withdrawn, though another has been given");
    let uma = open(server, &second, UMAS).await;
    assert!(is_dead(server, &second).await);

    mals.delete(&format!("/staff/{}", member(&mals, UMA).await["id"])).await.ok();
    let mal = open(server, &invite(&mals).await, "other words of Mal’s").await;
    assert_eq!(desks(&mal).await, ["mals"]);
    assert_eq!(desks(&uma).await, ["trial"]);
    assert_eq!(desks(&sign_in(server, UMAS).await).await, ["trial"]);
    assert_eq!(desks(&sign_in(server, MALS).await).await, [""; 0]);
    assert_has(
        server.command(&["organiser", "token", UMA], "").unwrap_err(),
        "known only from an invitation",
    );
}

#[tokio::test]
async fn the_same_password_adds_a_second_event_to_the_same_account() {
    let event = Event::of("").await;
    let uma = open(&event.server, &invite(&event).await, UMAS).await;
    let link = invite(&mals_event(&event.server).await).await;
    uma.get(&link).await.says("type the password that you use now");
    open(&event.server, &link, UMAS).await;
    assert_eq!(desks(&uma).await, ["trial", "mals"]);
    assert!(is_dead(&event.server, &link).await);
}

#[tokio::test]
async fn a_link_dies_with_its_event_and_with_the_owner_who_was_shown_it() {
    let event = Event::of("").await;
    let mals = mals_event(&event.server).await;
    let link = invite(&mals).await;
    let form = event.server.visitor().get(&link).await;
    mals.delete("?force=true").await.ok();
    assert_eq!(form.submit("Set the password", &[("password", MALS), ("again", MALS)]).await.status, 404);
    assert_has(event.server.command(&["organiser", "password", UMA], UMAS).unwrap_err(), "No organiser");

    appoint(&event, "mal@example.org", "owner").await;
    let olives = invite(&event).await;
    let as_mal = event
        .with_token(Some(&event.server.command(&["organiser", "token", "mal@example.org"], "").unwrap()));
    let seen_by_mal = link_of(&member(&as_mal, UMA).await);
    assert!(!is_dead(&event.server, &seen_by_mal).await);
    appoint(&event, "mal@example.org", "checker").await;
    assert!(is_dead(&event.server, &seen_by_mal).await);
    assert_eq!(desks(&open(&event.server, &olives, UMAS).await).await, ["trial"]);
}

#[tokio::test]
async fn the_command_line_makes_an_invited_address_an_account_that_is_appointed_at_once() {
    let event = Event::of("").await;
    let link = invite(&event).await;
    let uma = event.server.api().with_token(Some(&event.server.add_organiser(UMA)));
    uma.get("/events/trial/staff").await.ok();
    assert!(is_dead(&event.server, &link).await);
    assert_eq!(appoint(&mals_event(&event.server).await, UMA, "umpire").await["invitation"], Value::Null);
    uma.get("/events/mals/staff").await.ok();
}

#[tokio::test]
async fn a_reset_by_mail_takes_an_address_back_from_whoever_claimed_it() {
    let (mut sink, server) = Sink::start().await;
    let event = Event::on(server, json!({}), "").await;
    let (server, mals) = (&event.server, mals_event(&event.server).await);
    let taken = invite(&mals).await;
    sink.next().await;
    let mal = open(server, &taken, MALS).await;
    let made = mal.get("/account").await.submit("Make a token", &[("label", "Kept back")]).await;
    let mals_token = server.api().with_token(Some(&made.all(".secret")[0]));
    invite(&event).await;
    sink.next().await;

    server.visitor().get("/sign-in").await.submit("Mail me a link", &[("reset_email", UMA)]).await;
    let reset = sink.next().await;
    let uma = server.visitor();
    let (action, mut fields) =
        uma.get(reset.path()).await.form("Set the password", &[("password", UMAS), ("again", UMAS)]);
    fields.push(("revoke_tokens".to_owned(), "false".to_owned()));
    uma.load(uma.http.post(uma.url(&action)).form(&fields)).await.says("revoked 1 API token");
    assert_eq!(desks(&uma).await, ["trial", "mals"]);
    assert_eq!(desks(&mal).await, [""; 0]);
    assert_eq!(desks(&sign_in(server, MALS).await).await, [""; 0]);
    assert_eq!(mals_token.get("/events").await.status, 401);
}

#[tokio::test]
async fn a_mailed_invitation_proves_its_address_which_no_other_link_can_then_claim() {
    let (mut sink, server) = Sink::start().await;
    let event = Event::on(server, json!({}), "").await;
    let (server, mals) = (&event.server, mals_event(&event.server).await);
    let shown_to_mal = invite(&mals).await;
    sink.next().await;
    invite(&event).await;
    let uma = open(server, sink.next().await.path(), UMAS).await;
    assert_eq!(desks(&uma).await, ["trial"]);

    let form = server.visitor().get(&shown_to_mal).await;
    form.submit("Join the staff", &[("password", MALS)]).await.says("not this account’s password");
    form.submit("Join the staff", &[("password", UMAS)]).await.says("You are on the staff of Mal’s");
    assert_eq!(desks(&uma).await, ["trial", "mals"]);

    event.delete(&format!("/staff/{}", member(&event, UMA).await["id"])).await.ok();
    assert_eq!(appoint(&event, UMA, "checker").await["invitation"], Value::Null);
}

/// The first release's database, in which Uma is invited to two events. Cal's account was made at the
/// command line, and Ida's by an invitation.
async fn released_database(also: &str) -> Server {
    let url = crate::released::database().await;
    let hash = Argon2::default().hash_password(PASSWORD.as_bytes()).unwrap();
    let more = format!(
        r#"UPDATE installation SET link_key = 'key';
        -- As if no event had ever been deleted.
        SELECT setval(pg_get_serial_sequence('events', 'id'), count(*)) FROM events;
        INSERT INTO organisers (id, email, email_key, password_hash) OVERRIDING SYSTEM VALUE VALUES
            (100, '{UMA}', '{UMA}', ''), (101, 'cal@example.org', 'cal@example.org', '{hash}'),
            (102, 'ida@example.org', 'ida@example.org', '{hash}');
        INSERT INTO staff VALUES (1, 100, 'umpire'), (2, 100, 'checker');
        INSERT INTO history (event_id, revision, made_at, actor, summary, differences) VALUES
            (1, 0, now(), 'x', 'Changed the staff', '[{{"what": "ida@example.org", "from": null, "to": "Umpire"}}]');
        {also}"#
    );
    connect(&url).await.batch_execute(&more).await.unwrap();
    let mut server = Server::on(&url, &[]);
    server.token = server.command(&["organiser", "token", ORGANISER], "").unwrap();
    server
}

#[tokio::test]
async fn an_upgrade_ends_the_old_links_and_gives_each_event_an_invitation_of_its_own() {
    let server = released_database("").await;
    let expires = chrono::Utc::now().timestamp() + 3600;
    let key = Hmac::<sha2::Sha256>::new_from_slice(b"key").unwrap();
    let signature = key.chain_update(format!("password 100 {expires} ")).finalize().into_bytes();
    let signature = u128::from_be_bytes(signature[..16].try_into().unwrap());
    assert!(is_dead(&server, &format!("/password/100-{expires}-{signature:032x}")).await);

    let [teacup, moon] =
        ["operation-teacup", "tin-moon-open"].map(|slug| server.api().under(&format!("/events/{slug}")));
    let uma = open(&server, &link_of(&member(&teacup, UMA).await), UMAS).await;
    assert_eq!(uma.get("/e/operation-teacup/desk").await.status, 200);
    assert_eq!(uma.get("/e/tin-moon-open/desk").await.status, 403);
    assert!(!is_dead(&server, &link_of(&member(&moon, UMA).await)).await);

    assert_eq!(appoint(&moon, "cal@example.org", "umpire").await["invitation"], Value::Null);
    assert!(appoint(&moon, "ida@example.org", "umpire").await["invitation"].is_string());
    server.signed_in("ida@example.org").await;
}

#[tokio::test]
async fn an_upgrade_trusts_only_the_first_account_if_an_events_history_has_gone() {
    let server = released_database("DELETE FROM events WHERE slug = 'operation-teacup'").await;
    let moon = server.api().under("/events/tin-moon-open");
    assert!(appoint(&moon, "cal@example.org", "umpire").await["invitation"].is_string());
}

#[tokio::test]
async fn someone_who_is_signed_in_is_not_moved_to_a_second_account_by_a_slip() {
    let event = Event::of("").await;
    let browser = open(&event.server, &invite(&event).await, UMAS).await;
    let second = browser.get(&invite(&mals_event(&event.server).await).await).await;
    let slip = second.submit("Set the password", &[("password", MALS), ("again", MALS)]).await;
    slip.says("signed in to").submit("Set the password", &[("password", UMAS), ("again", UMAS)]).await;
    assert_eq!(desks(&browser).await, ["trial", "mals"]);
}

#[tokio::test]
async fn an_archive_is_not_restored_for_an_address_that_anyone_may_have_claimed() {
    let event = Event::of("").await;
    let server = &event.server;
    open(server, &invite(&mals_event(server).await).await, MALS).await;
    let file = server.folder.path().join("trial.json");
    let file = file.to_str().unwrap();
    server.command(&["archive", "export", "trial", "--output", file], "").unwrap();
    let refusal = server.command(&["archive", "restore", file, "--owner", UMA, "--slug", "copy"], "");
    assert_has(refusal.unwrap_err(), "known only from an invitation");
    assert_eq!(server.api().get("/events/copy").await.status, 404);
}
