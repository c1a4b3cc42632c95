use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;

use crate::support::*;

/// An SMTP server on loopback that keeps what it is sent.
struct Sink(mpsc::UnboundedReceiver<String>);

impl Sink {
    /// The sink, and a server that sends to it.
    async fn start() -> (Self, Server) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server = server_mailing(listener.local_addr().unwrap().port()).await;
        let (sender, receiver) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(converse(stream, sender.clone()));
            }
        });
        (Self(receiver), server)
    }

    /// The next message, with quoted-printable's soft line breaks undone.
    async fn next(&mut self) -> String {
        let message = tokio::time::timeout(std::time::Duration::from_secs(60), self.0.recv()).await;
        message.expect("no mail came").unwrap().replace("=\n", "")
    }
}

async fn server_mailing(port: u16) -> Server {
    Server::start_with(&[
        "--smtp-url",
        &format!("smtp://127.0.0.1:{port}"),
        "--mail-from",
        "desk@example.org",
    ])
    .await
}

async fn converse(stream: TcpStream, inbox: mpsc::UnboundedSender<String>) -> std::io::Result<()> {
    let (reader, mut writer) = stream.into_split();
    let (mut lines, mut message) = (BufReader::new(reader).lines(), None::<String>);
    writer.write_all(b"220 sink\r\n").await?;
    while let Some(line) = lines.next_line().await? {
        match (&mut message, line.as_str()) {
            (Some(_), ".") => drop(inbox.send(message.take().unwrap())),
            (Some(text), _) => *text += &format!("{line}\n"),
            (None, "DATA") => {
                writer.write_all(b"354 go on\r\n").await?;
                message = Some(String::new());
            }
            (None, _) => {}
        }
        if message.is_none() {
            writer.write_all(b"250 ok\r\n").await?;
        }
    }
    Ok(())
}

fn path_in(message: &str, server: &Server) -> String {
    message.split_whitespace().find_map(|word| word.strip_prefix(&server.origin)).expect(message).to_owned()
}

#[tokio::test]
async fn a_player_is_mailed_their_link_their_place_and_a_lost_link() {
    let (mut sink, server) = Sink::start().await;
    let event = Event::on(server, json!({"registration": {"open": true, "cap": 1}}), "A").await;
    event.public().post("/players", json!({"name": "Ben", "email": "ben@example.org"})).await.ok();
    let welcome = sink.next().await;
    assert_has(&welcome, "To: ben@example.org");
    event.server.visitor().get(&path_in(&welcome, &event.server)).await.says("waiting list");

    event.as_player("A").act("/me/leave").await.ok();
    assert_has(sink.next().await, "Subject: Trial Event: You have a place");

    let page = event.server.visitor().get("/e/trial/join").await;
    for address in ["nobody@example.org", "BEN@example.org"] {
        page.submit("Mail me my link", &[("email", address)]).await.says("If that address is entered");
    }
    assert_eq!(path_in(&sink.next().await, &event.server), path_in(&welcome, &event.server));
}

#[tokio::test]
async fn a_reset_link_works_once() {
    let (mut sink, server) = Sink::start().await;
    server
        .visitor()
        .get("/sign-in")
        .await
        .submit("Mail me a link", &[("reset_email", ORGANISER)])
        .await
        .says("on its way");
    let path = path_in(&sink.next().await, &server);
    let typed = [("password", "a brand new phrase"), ("again", "a brand new phrase")];
    server.visitor().get(&path).await.submit("Set the password", &typed).await.says("Your events");
    assert_eq!(server.visitor().get(&path).await.says("has been used").status, 404);
}

#[tokio::test]
async fn a_mail_server_that_never_answers_loses_no_sign_up() {
    let silent = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let event = Event::on(
        server_mailing(silent.local_addr().unwrap().port()).await,
        json!({"registration": {"open": true}}),
        "",
    )
    .await;
    event.public().post("/players", json!({"name": "Ben", "email": "ben@example.org"})).await.ok();
    drop(silent.accept().await.unwrap());
    assert_eq!(event.totals().await, "Ben0");
}

#[tokio::test]
async fn a_player_is_mailed_the_decision_on_their_list() {
    let (mut sink, server) = Sink::start().await;
    let mut event = Event::on(server, json!({}), "").await;
    let army = event.add(json!({"name": "A", "email": "ada@example.org"})).await["armies"][0]["id"].clone();
    assert_has(sink.next().await, "Your private link");
    let page = event
        .phone("A")
        .await
        .get("/e/trial/me")
        .await
        .follow("Write your army list")
        .await
        .follow("Your list")
        .await;
    page.submit("Save the text", &[("text", "Ten secret tanks")]).await.submit("Submit", &[]).await;
    assert_has(event.desk().await.get("/e/trial/desk").await.text, "approved list");
    event.desk().await.get(&format!("/e/trial/lists/{army}")).await.submit("Approve", &[]).await;
    let decision = sink.next().await;
    assert_has(&decision, "Your list is approved");
    assert_lacks(&decision, "secret tanks");
}
