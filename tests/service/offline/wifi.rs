//! A relay on loopback between a browser and the program, which can spoil the forms that pass through it.

use std::sync::{Arc, Mutex};

use tokio::io::{AsyncReadExt, AsyncWriteExt, Result};
use tokio::net::{TcpListener, TcpStream};

use crate::support::Server;

const UNAVAILABLE: &[u8] =
    b"HTTP/1.1 503 Service Unavailable\r\ncontent-length: 0\r\nconnection: close\r\n\r\n";

/// What becomes of a POST. Pages still load.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    None,
    /// It never arrives, and the connection stays open.
    Stall,
    /// It arrives and is carried out, but the answer does not come back.
    LoseAnswer,
    Unavailable,
}

pub struct Wifi {
    origin: String,
    fault: Arc<Mutex<Fault>>,
}

impl Wifi {
    /// It stops with the test's runtime.
    pub async fn to(server: &Server) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let (fault, target) = (Arc::new(Mutex::new(Fault::None)), server.origin.replace("http://", ""));
        let shared = Arc::clone(&fault);
        tokio::spawn(async move {
            while let Ok((browser, _)) = listener.accept().await {
                tokio::spawn(relay(browser, target.clone(), Arc::clone(&shared)));
            }
        });
        Self { origin, fault }
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.origin)
    }

    pub fn set(&self, fault: Fault) {
        *self.fault.lock().unwrap() = fault;
    }
}

async fn relay(mut browser: TcpStream, target: String, setting: Arc<Mutex<Fault>>) -> Result<()> {
    let mut server = TcpStream::connect(target).await?;
    let (mut request, mut answer) = (vec![0; 65_536], vec![0; 65_536]);
    let mut fault = Fault::None;
    loop {
        tokio::select! {
            length = browser.read(&mut request) => {
                let bytes = &request[..length?];
                if bytes.starts_with(b"POST ") {
                    fault = *setting.lock().unwrap();
                }
                match fault {
                    _ if bytes.is_empty() => return Ok(()),
                    Fault::Stall => {}
                    Fault::Unavailable => return browser.write_all(UNAVAILABLE).await,
                    Fault::None | Fault::LoseAnswer => server.write_all(bytes).await?,
                }
            }
            length = server.read(&mut answer), if fault != Fault::Stall => {
                let bytes = &answer[..length?];
                if bytes.is_empty() || fault == Fault::LoseAnswer {
                    return Ok(());
                }
                browser.write_all(bytes).await?;
            }
        }
    }
}
