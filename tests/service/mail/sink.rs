//! An SMTP server on loopback, which keeps what it is sent and can be told to misbehave.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio_rustls::TlsAcceptor;

use crate::support::*;

pub const PUBLIC_URL: &str = "http://events.example.org";

/// What the sink does with one connection.
#[derive(Clone, Copy)]
pub enum Turn {
    Accept,
    /// Reads the message, and then never answers.
    Stall,
    /// Reads the message, and then answers with this line.
    Refuse(&'static str),
}

#[derive(Clone, Default)]
pub struct Received {
    /// Each line before the message, with whether it was encrypted.
    pub commands: Vec<(String, bool)>,
    /// With quoted-printable's soft line breaks undone.
    pub text: String,
}

pub struct Sink {
    pub port: u16,
    turns: Arc<Mutex<VecDeque<Turn>>>,
    inbox: mpsc::UnboundedReceiver<Received>,
}

struct Conversation {
    turn: Turn,
    /// If this is set, nothing but STARTTLS is taken in clear.
    tls: Option<TlsAcceptor>,
    received: Received,
    inbox: mpsc::UnboundedSender<Received>,
}

impl Sink {
    /// The sink, and a server that sends to it.
    pub async fn start() -> (Self, Server) {
        let sink = Self::listen(None).await;
        let server = Server::start_with(&sink.flags().each_ref().map(String::as_str)).await;
        (sink, server)
    }

    pub async fn listen(tls: Option<TlsAcceptor>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (sender, inbox) = mpsc::unbounded_channel();
        let sink = Self { port: listener.local_addr().unwrap().port(), turns: Arc::default(), inbox };
        let turns = Arc::clone(&sink.turns);
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let turn = turns.lock().unwrap().pop_front().unwrap_or(Turn::Accept);
                let (tls, received, inbox) = (tls.clone(), Received::default(), sender.clone());
                tokio::spawn(Conversation { turn, tls, received, inbox }.hold(stream));
            }
        });
        sink
    }

    pub fn flags(&self) -> [String; 3] {
        flags(&format!("smtp://127.0.0.1:{}", self.port))
    }

    /// What to do with the next connections. Any after them is accepted.
    pub fn plan(&self, turns: &[Turn]) {
        *self.turns.lock().unwrap() = turns.iter().copied().collect();
    }

    /// The next message that was read, whatever the answer to it.
    pub async fn next(&mut self) -> Received {
        tokio::time::timeout(Duration::from_secs(120), self.inbox.recv())
            .await
            .expect("no mail came")
            .unwrap()
    }

    pub fn is_empty(&self) -> bool {
        self.inbox.is_empty()
    }
}

pub fn flags(smtp_url: &str) -> [String; 3] {
    [
        format!("--smtp-url={smtp_url}"),
        "--mail-from=desk@example.org".to_owned(),
        format!("--public-url={PUBLIC_URL}"),
    ]
}

impl Received {
    #[track_caller]
    pub fn header(&self, name: &str) -> &str {
        self.text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).expect(&self.text)
    }

    /// The path of its link.
    #[track_caller]
    pub fn path(&self) -> &str {
        self.text.split_whitespace().find_map(|word| word.strip_prefix(PUBLIC_URL)).expect(&self.text)
    }
}

impl Conversation {
    async fn hold(mut self, mut stream: TcpStream) -> io::Result<()> {
        stream.write_all(b"220 sink\r\n").await?;
        if let (true, Some(tls)) = (self.answer(&mut stream, false).await?, self.tls.clone()) {
            self.answer(tls.accept(stream).await?, true).await?;
        }
        Ok(())
    }

    /// Returns whether the client has asked for TLS.
    async fn answer(
        &mut self,
        stream: impl AsyncRead + AsyncWrite + Unpin,
        is_tls: bool,
    ) -> io::Result<bool> {
        let mut lines = BufReader::new(stream).lines();
        let wants_tls = self.tls.is_some() && !is_tls;
        while let Some(line) = lines.next_line().await? {
            self.received.commands.push((line.clone(), is_tls));
            let reply = match line.split(' ').next().unwrap() {
                "EHLO" if wants_tls => "250-sink\r\n250-AUTH PLAIN\r\n250 STARTTLS",
                "EHLO" => "250-sink\r\n250 AUTH PLAIN",
                "STARTTLS" => "220 go on",
                _ if wants_tls => "530 STARTTLS first",
                "AUTH" => "235 welcome",
                "DATA" => {
                    lines.get_mut().write_all(b"354 go on\r\n").await?;
                    let mut text = String::new();
                    while let Some(line) = lines.next_line().await?.filter(|line| line != ".") {
                        text += &format!("{line}\n");
                    }
                    self.inbox.send(Received { text: text.replace("=\n", ""), ..self.received.clone() }).ok();
                    match self.turn {
                        Turn::Accept => "250 ok",
                        Turn::Refuse(reply) => reply,
                        Turn::Stall => continue,
                    }
                }
                _ => "250 ok",
            };
            lines.get_mut().write_all(format!("{reply}\r\n").as_bytes()).await?;
            if line == "STARTTLS" {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
