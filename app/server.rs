//! The HTTP server: the pages and the API.

use std::io;
use std::net::{Ipv4Addr, TcpListener, ToSocketAddrs};
use std::time::Duration;

use actix_web::dev::{Server, ServerHandle};
use actix_web::middleware::from_fn;
use actix_web::{HttpResponse, HttpServer, web};
use socket2::{Domain, Socket, Type};

use crate::actions::archives::archivist;
use crate::actions::{App, live, outbox, receipts};
use crate::computer::Computer;
use crate::error::Result;
use crate::http;
use crate::http::downloads::SharedDocuments;
use crate::site::Site;
use crate::web::{Answers, SharedPages};

pub const USUAL_PORT: u16 = 8080;
/// A whole hall may connect in the same second.
const BACKLOG: i32 = 4096;
const OPEN_FILES: u64 = 65_536;
/// A longer page is sent from where it is, so that no idle connection keeps room for a copy.
const LONGEST_COPIED_BODY: usize = 4096;
/// A browser reads no answer until it has sent its whole body, so the rest of one that is refused is let through.
const TIME_TO_HEAR_A_REFUSAL: Duration = Duration::from_secs(20);
const TIME_TO_READ_REQUESTS: Duration = Duration::from_millis(300);
const SECONDS_TO_FINISH_REQUESTS: u64 = 5;

pub fn listen(address: impl ToSocketAddrs) -> io::Result<TcpListener> {
    let socket: Socket = bind(address)?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

/// A second handle on the socket.
pub fn share(listener: &TcpListener) -> io::Result<TcpListener> {
    let copy: TcpListener = listener.try_clone()?;
    // Windows would hand a copy down to PostgreSQL, which would keep the port after a crash.
    #[cfg(windows)]
    socket2::SockRef::from(&copy).set_no_inherit(true)?;
    Ok(copy)
}

/// Whether no program has the port, on any of this computer's addresses. Nothing listens, so no firewall asks.
pub fn is_free(port: u16) -> bool {
    bind((Ipv4Addr::UNSPECIFIED, port)).is_ok()
}

fn bind(address: impl ToSocketAddrs) -> io::Result<Socket> {
    let address = address.to_socket_addrs()?.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // On Unix this allows a quick restart; on Windows it would let two programs share the port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.bind(&address.into())?;
    Ok(socket)
}

/// Ends on Ctrl-C, SIGTERM or the closing of the terminal. It listens from this call on, so a signal that
/// comes while the database is starting still stops it cleanly.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()> + Send + 'static> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let mut hang_up = signal(SignalKind::hangup())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = hang_up.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()> + Send + 'static> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};

    let (mut interrupt, mut halt) = (ctrl_c()?, ctrl_break()?);
    let (mut close, mut shut_down) = (ctrl_close()?, ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = halt.recv() => {}
            _ = close.recv() => {}
            _ = shut_down.recv() => {}
        }
    })
}

/// Everything that answers requests. Its copies share what they remember, whichever socket they serve.
#[derive(Clone)]
pub struct Service {
    app: App,
    site: Site,
    computer: Option<Computer>,
    shared_pages: SharedPages,
    answers: Answers,
    documents: SharedDocuments,
}

impl Service {
    pub fn new(app: App, site: Site) -> Self {
        let (shared_pages, answers, documents) = Default::default();
        Self { app, site, computer: None, shared_pages, answers, documents }
    }

    /// Adds the launcher's "This computer" pages.
    #[must_use]
    pub fn with_computer(self, computer: Computer) -> Self {
        Self { computer: Some(computer), ..self }
    }

    /// Serves, and does the work in the background, until `stop`.
    pub async fn run(
        self,
        listener: TcpListener,
        stop: impl Future<Output = ()> + 'static,
    ) -> anyhow::Result<()> {
        if let Err(error) = rlimit::increase_nofile_limit(OPEN_FILES) {
            tracing::warn!("could not raise the limit on open files: {error}");
        }
        let app: App = self.app.clone();
        let chores = [
            actix_web::rt::spawn(live::relay(app.clone())),
            actix_web::rt::spawn(outbox::run(app.clone())),
            actix_web::rt::spawn(receipts::forget_old(app.clone())),
        ];
        let (served, after_serving) = tokio::sync::oneshot::channel::<()>();
        let archivist =
            actix_web::rt::spawn(archivist::run(app.clone(), async { drop(after_serving.await) }));
        let server: Server = self.serve(listener)?;
        let handle: ServerHandle = server.handle();
        actix_web::rt::spawn(async move {
            stop.await;
            for chore in chores {
                chore.abort();
            }
            live::close(&app);
            wind_down(handle).await;
        });
        server.await?;
        drop(served);
        Ok(archivist.await?)
    }

    /// Only answers requests, for a further socket of a service that is running.
    pub fn serve(self, listener: TcpListener) -> io::Result<Server> {
        let router = move || {
            actix_web::App::new()
                .app_data(self.app.clone())
                .app_data(self.site.clone())
                .app_data(self.shared_pages.clone())
                .app_data(self.answers.clone())
                .app_data(self.documents.clone())
                .wrap(from_fn(http::readers::take_turn))
                .wrap(from_fn(http::finish_response))
                .route("/health", web::get().to(health))
                .configure(crate::api::routes)
                .configure(|config| crate::web::routes(config, self.computer.as_ref()))
        };
        let server = HttpServer::new(router)
            .h1_write_buffer_size(LONGEST_COPIED_BODY)
            .client_request_timeout(http::LONGEST_SILENCE)
            .client_disconnect_timeout(TIME_TO_HEAR_A_REFUSAL)
            .disable_signals()
            .shutdown_timeout(SECONDS_TO_FINISH_REQUESTS);
        Ok(server.listen(listener)?.run())
    }
}

/// Answers for the launcher while it has no database: it says that Adjutant is starting, or why it cannot.
pub fn lobby(computer: Computer, listener: TcpListener) -> io::Result<Server> {
    let answers: Answers = Answers::default();
    let router = move || {
        actix_web::App::new()
            .app_data(computer.site().clone())
            .app_data(answers.clone())
            .wrap(from_fn(http::finish_response))
            .configure(|config| crate::web::lobby_routes(config, &computer))
    };
    // With no connection kept, the browser's next request goes to the real service once there is one.
    let server = HttpServer::new(router).workers(1).keep_alive(None).disable_signals();
    Ok(server.shutdown_timeout(SECONDS_TO_FINISH_REQUESTS).listen(listener)?.run())
}

/// A server that stops drops the connections that it has accepted but not yet read, so it first accepts no more.
/// Those that come later wait on the socket, for the launcher's next server.
pub async fn wind_down(server: ServerHandle) {
    server.pause().await;
    tokio::time::sleep(TIME_TO_READ_REQUESTS).await;
    server.stop(true).await;
}

async fn health(app: App) -> Result<HttpResponse> {
    app.check_health().await?;
    Ok(HttpResponse::Ok().content_type("text/plain").body("ok\n"))
}
