use crate::support::*;

#[tokio::test]
async fn the_first_run_link_makes_one_account_and_then_stops_working() {
    let mut server = Server::on(&new_database().await, &[]);
    let path = server.printed_link("/setup/").replace(&server.origin, "");
    assert_eq!(server.visitor().get("/setup/guess").await.status, 404);
    assert_lacks(server.visitor().get("/").await.html, &path);

    let (form, rival) = (server.visitor().get(&path).await, server.visitor().get(&path).await);
    let refused = form
        .submit("Make the account", &[("email", ORGANISER), ("password", "short"), ("again", "short")])
        .await;
    assert_eq!(refused.says("needs 10").value("email"), ORGANISER);
    let made = refused.submit("Make the account", &[("password", PASSWORD), ("again", PASSWORD)]).await;
    assert_eq!(made.path, "/events/new");
    let late = rival
        .submit(
            "Make the account",
            &[("email", "x@example.org"), ("password", PASSWORD), ("again", PASSWORD)],
        )
        .await;
    assert_eq!(late.says("the first account exists").status, 404);
}

#[tokio::test]
async fn signing_in_returns_to_the_page_asked_for_but_never_to_another_site() {
    let event = Event::of("").await;
    let typed = [("email", "OLIVE@example.org"), ("password", PASSWORD)];
    let form = event.server.visitor().get("/e/trial/desk/players").await;
    let desk = form.submit("Sign in", &typed).await;
    let search = event.server.visitor().get("/e/trial/desk/players?q=Zo%C3%AB*").await;
    assert_eq!(search.submit("Sign in", &typed).await.url.query(), Some("q=Zo%C3%AB*"));
    assert_eq!(desk.path, "/e/trial/desk/players");
    assert_eq!(
        event.server.visitor().get("/sign-in?next=//elsewhere").await.submit("Sign in", &typed).await.path,
        "/"
    );

    desk.follow("Account").await.submit("Sign out", &[]).await;
    assert_eq!(desk.follow("Desk").await.path, "/sign-in");
}

#[tokio::test]
async fn changing_a_password_signs_other_browsers_out() {
    let server = Server::start().await;
    let (here, there) = (server.signed_in(ORGANISER).await, server.signed_in(ORGANISER).await);
    let form = here.get("/account").await;
    let change =
        |current| [("current", current), ("password", "a brand new phrase"), ("again", "a brand new phrase")];
    form.submit("Change the password", &change("not the one")).await.says("not your current password");
    form.submit("Change the password", &change(PASSWORD)).await.says("is changed");
    assert_eq!(here.get("/account").await.path, "/account");
    assert_eq!(there.get("/account").await.path, "/sign-in");
}

#[tokio::test]
async fn changing_a_password_revokes_the_api_tokens_unless_the_box_is_unticked() {
    let server = Server::start().await;
    let form = server.signed_in(ORGANISER).await.get("/account").await;
    assert_eq!(form.value("revoke_tokens"), "true");
    let typed =
        [("current", PASSWORD), ("password", PASSWORD), ("again", PASSWORD), ("revoke_tokens", "false")];
    let form = form.submit("Change the password", &typed).await;
    form.says("left 1 API token working");
    server.api().get("/events").await.ok();

    let form = form.submit("Change the password", &typed[..3]).await;
    assert_lacks(&form.says("revoked 1 API token").text, "Revoke my API tokens");
    assert_eq!(server.api().get("/events").await.status, 401);
}

#[tokio::test]
async fn a_reset_at_the_command_line_revokes_the_api_tokens_unless_it_is_told_not_to() {
    let server = Server::start().await;
    let input = server.folder.path().join("password");
    std::fs::write(&input, PASSWORD).unwrap();
    let reset = |flags: &[&str]| {
        let mut command = adjutant();
        command
            .args(["organiser", "password", ORGANISER, "--database-url", &server.database_url])
            .args(flags);
        String::from_utf8(command.stdin(std::fs::File::open(&input).unwrap()).output().unwrap().stderr)
            .unwrap()
    };
    assert_has(reset(&["--keep-tokens"]), "left 1 API token working");
    server.api().get("/events").await.ok();
    assert_has(reset(&[]), "revoked 1 API token");
    assert_eq!(server.api().get("/events").await.status, 401);
}

#[tokio::test]
async fn a_form_that_is_sent_twice_makes_one_token() {
    let server = Server::start().await;
    let browser = server.signed_in(ORGANISER).await;
    let form = browser.get("/account").await;
    for _ in 0..2 {
        form.submit("Make a token", &[("label", "Club website")]).await;
    }
    assert_eq!(browser.get("/account").await.all(".tokens .name"), ["Club website", "From the command line"]);
}

#[tokio::test]
async fn the_command_line_resets_a_password() {
    let server = Server::start().await;
    server.command(&["organiser", "password", ORGANISER], "reset from the shell\n").unwrap();
    let form = server.visitor().get("/sign-in").await;
    form.submit("Sign in", &[("email", ORGANISER), ("password", PASSWORD)]).await.says("do not match");
    form.submit("Sign in", &[("email", ORGANISER), ("password", "reset from the shell")])
        .await
        .says("Your events");
    assert_has(
        server.command(&["organiser", "add", ORGANISER], PASSWORD).unwrap_err(),
        "already has an account",
    );
    assert_has(
        server.command(&["organiser", "token", "nobody@example.org"], "").unwrap_err(),
        "No organiser",
    );
}

#[tokio::test]
async fn guessing_is_limited_without_locking_out_the_rest_of_the_hall() {
    let server = Server::start().await;
    server.add_organiser("other@example.org");
    let form = server.visitor().get("/sign-in").await;
    for _ in 0..10 {
        assert_eq!(
            form.submit("Sign in", &[("email", ORGANISER), ("password", "a wrong guess")]).await.status,
            422
        );
    }
    assert_eq!(form.submit("Sign in", &[("email", ORGANISER), ("password", PASSWORD)]).await.status, 429);
    server.signed_in("other@example.org").await;
    server.api().get("/events").await.ok();
}
