//! `adjutant launch`, which a double click runs. It opens the browser, and keeps Adjutant going with no terminal.

mod chores;
mod demo;
mod doors;
mod instance;
mod opening;

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::time::Duration;

use actix_web::dev::{Server, ServerHandle};
use actix_web::rt::spawn;
use demo::Demo;
use doors::Doors;
use instance::{Claim, Instance};
use tokio::sync::{mpsc, oneshot};

use crate::computer::awake::Sleep;
use crate::computer::{Computer, Order, Phase, tickets};
use crate::database::{self, backup::Backup};
use crate::server::{self, Service};
use crate::site::Site;
use crate::startup::Opened;

const LOOK_AT_NETWORKS_EVERY: Duration = Duration::from_secs(3);
/// The Quit button has just written the daily backup, to be able to say how that went.
const LAST_BACKUP_IS_RECENT: Duration = Duration::from_secs(2);

/// How the browser was sent to Adjutant.
pub enum Greeting {
    Opened { origin: String },
    NoBrowser { link: String },
}

struct Launcher {
    computer: Computer,
    orders: mpsc::UnboundedReceiver<Order>,
    listener: TcpListener,
    demo: Demo,
}

/// What ends one opening of the database.
enum Ending {
    Reopen(Option<Backup>),
    Quit,
}

/// Runs until it is told to quit. If Adjutant is already running, it only opens the browser again.
pub async fn run(data_dir: &Path, port: Option<u16>, greet: impl FnOnce(Greeting)) -> anyhow::Result<()> {
    let stop = server::stop_signal()?;
    let (instance, listener): (Instance, TcpListener) = match instance::claim(data_dir, port)? {
        Claim::First(instance, listener) => (instance, listener),
        Claim::Taken { port } => return open_browser(data_dir, port).map(greet),
    };
    let site: Site = Site::new(listener.local_addr()?, None, false, false)?;
    let origin: String = site.local_origin();
    let site: Site = site.with_data_dir(Some(data_dir.to_owned())).with_launcher_at(origin);
    let (computer, orders) = Computer::new(data_dir.to_owned(), site)?;
    let (asked_to_quit, quitter) = (instance.asked_to_quit(), computer.clone());
    spawn(async move {
        tokio::select! {
            () = stop => {}
            () = asked_to_quit => {}
        }
        quitter.quit();
    });
    greet(open_browser(data_dir, listener.local_addr()?.port())?);

    let mut launcher: Launcher = Launcher { demo: Demo::new(computer.clone()), computer, orders, listener };
    let outcome: anyhow::Result<()> = launcher.keep_going().await;
    launcher.demo.close().await;
    // The starter has long gone, so nobody reads what the command prints.
    outcome.inspect_err(|error| tracing::error!("Adjutant has stopped: {error:#}"))
}

/// Asks a running launcher to quit, and waits until nothing of Adjutant's is running from its data folder.
pub fn quit(data_dir: &Path) -> anyhow::Result<()> {
    instance::ask_to_quit(data_dir)?;
    for folder in [&crate::demo::folder(data_dir), data_dir] {
        // Damaged data must not keep the installer from bringing a version that can mend it.
        if let Err(error) = database::stop_if_unused(folder) {
            tracing::warn!("{error:#}");
        }
    }
    Ok(())
}

fn open_browser(data_dir: &Path, port: u16) -> anyhow::Result<Greeting> {
    let origin: String = format!("http://{}:{port}", Ipv4Addr::LOCALHOST);
    let link: String = format!("{origin}/computer/enter/{}", tickets::issue(data_dir)?);
    Ok(if webbrowser::open(&link).is_ok() {
        Greeting::Opened { origin }
    } else {
        Greeting::NoBrowser { link }
    })
}

impl Launcher {
    /// The socket stays open throughout. The lobby answers on it whenever the database is closed.
    async fn keep_going(&mut self) -> anyhow::Result<()> {
        let mut to_restore: Option<Backup> = None;
        loop {
            let lobby: Server = server::lobby(self.computer.clone(), server::share(&self.listener)?)?;
            let (lobby, lobby_ended): (ServerHandle, _) = (lobby.handle(), spawn(lobby));
            // This returns once the lobby is answering. What follows may hold this thread for a while.
            lobby.resume().await;
            let ending: Ending = match opening::open(&self.computer, to_restore).await {
                Ok(opened) => {
                    lobby.pause().await;
                    spawn(server::wind_down(lobby));
                    self.serve(opened).await?
                }
                Err(cause) => {
                    let ending: Ending = self.explain(&cause).await;
                    server::wind_down(lobby).await;
                    ending
                }
            };
            lobby_ended.await??;
            match ending {
                Ending::Reopen(backup) => to_restore = backup,
                Ending::Quit => return Ok(()),
            }
        }
    }

    fn quitting(&self) -> Ending {
        // Without the mark, a double click in the next seconds only opens a page that does not answer.
        instance::mark_quitting(self.computer.data_dir()).ok();
        Ending::Quit
    }

    /// Leaves the cause on the page until someone chooses what to do about it.
    async fn explain(&mut self, cause: &anyhow::Error) -> Ending {
        tracing::error!("could not start: {cause:#}");
        self.computer.update(|state| state.phase = Phase::Failed(database::without_commands(cause)));
        loop {
            match self.orders.recv().await {
                Some(Order::Apply(_) | Order::OpenDemo(_)) => {}
                Some(Order::Reopen(backup)) => return Ending::Reopen(backup),
                Some(Order::Quit) | None => return self.quitting(),
            }
        }
    }

    async fn serve(&mut self, Opened { database, app }: Opened) -> anyhow::Result<Ending> {
        let service: Service = Service::new(app.clone(), self.computer.site().clone());
        // "This computer" is not even served on the sockets that phones reach.
        let mut doors: Doors = Doors::new(service.clone(), self.computer.clone());
        let (stop, stopped) = oneshot::channel::<()>();
        let own: Service = service.with_computer(self.computer.clone());
        let serving = spawn(own.run(server::share(&self.listener)?, async { drop(stopped.await) }));
        let staying_awake = spawn(chores::stay_awake(self.computer.clone(), app.clone()));
        let (stop_backing_up, backups_stopped) = oneshot::channel::<()>();
        let backing_up = chores::back_up_daily(self.computer.clone(), backups_stopped);
        chores::set_mailer(&self.computer, &app);
        doors.adjust();
        self.computer.update(|state| state.phase = Phase::Running);

        let ending: Ending = loop {
            match tokio::time::timeout(LOOK_AT_NETWORKS_EVERY, self.orders.recv()).await {
                Err(_no_order) => doors.adjust(),
                Ok(Some(Order::Apply(done))) => {
                    chores::set_mailer(&self.computer, &app);
                    doors.adjust();
                    done.send(()).ok();
                }
                Ok(Some(Order::OpenDemo(reply))) => self.demo.open(reply),
                Ok(Some(Order::Reopen(backup))) => break Ending::Reopen(backup),
                Ok(Some(Order::Quit) | None) => break self.quitting(),
            }
        };

        staying_awake.abort();
        self.computer.update(|state| state.sleep = Sleep::Allowed);
        drop(stop_backing_up);
        drop(stop);
        doors.close().await;
        let served: anyhow::Result<()> = serving.await?;
        backing_up.await??;
        if let Ending::Quit = ending {
            self.computer.back_up_unless_within(LAST_BACKUP_IS_RECENT).await;
        }
        database.close().await;
        served.map(|()| ending)
    }
}
