//! The demo, which the launcher serves beside the real events, from its own database and port.

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::rc::Rc;

use actix_web::rt::spawn;
use actix_web::rt::task::JoinHandle;
use tokio::sync::{Mutex, oneshot};

use crate::computer::Computer;
use crate::database::{self, upgrade};
use crate::demo;
use crate::server::{self, Service};
use crate::site::Site;
use crate::startup::Opened;

pub struct Demo {
    computer: Computer,
    /// Locked while it starts, so that a second press waits for the first.
    running: Rc<Mutex<Option<Running>>>,
}

struct Running {
    origin: String,
    stop: oneshot::Sender<()>,
    serving: JoinHandle<()>,
}

impl Demo {
    pub fn new(computer: Computer) -> Self {
        Self { computer, running: Rc::default() }
    }

    /// Starts it unless it is running, and replies with its address.
    pub fn open(&self, reply: oneshot::Sender<Result<String, String>>) {
        let (computer, running) = (self.computer.clone(), self.running.clone());
        spawn(async move {
            let mut running = running.lock().await;
            let origin: anyhow::Result<String> = match &*running {
                Some(running) => Ok(running.origin.clone()),
                None => start(&computer).await.map(|started| running.insert(started).origin.clone()),
            };
            reply.send(origin.map_err(|cause| database::without_commands(&cause))).ok();
        });
    }

    pub async fn close(self) {
        if let Some(Running { stop, serving, .. }) = self.running.lock().await.take() {
            drop(stop);
            serving.await.ok();
        }
    }
}

async fn start(computer: &Computer) -> anyhow::Result<Running> {
    let folder: PathBuf = demo::folder(computer.data_dir());
    if upgrade::has_older_postgresql(&folder) {
        std::fs::remove_dir_all(&folder)?;
    }
    let Opened { database, app } = Opened::built_in(&folder).await?;
    demo::load_once(&app, &folder).await?;
    let listener: TcpListener = server::listen((Ipv4Addr::LOCALHOST, 0))?;
    // Browsers share cookies between ports but not between names, so entering the demo signs nobody out.
    let origin: String = format!("http://localhost:{}", listener.local_addr()?.port());
    let site: Site = Site::new(listener.local_addr()?, None, false, true)?;
    let site: Site = site.with_data_dir(Some(folder)).with_launcher_at(computer.site().local_origin());
    let (stop, stopped) = oneshot::channel::<()>();
    let serving: JoinHandle<()> = spawn(async move {
        if let Err(error) = Service::new(app, site).run(listener, async { drop(stopped.await) }).await {
            tracing::error!("the demo has stopped: {error:#}");
        }
        database.close().await;
    });
    Ok(Running { origin, stop, serving })
}
