//! The HTTP server: the pages and the API on one socket.

use std::io;
use std::net::{TcpListener, ToSocketAddrs};
use std::time::Duration;

use actix_web::middleware::from_fn;
use actix_web::{HttpResponse, HttpServer, web};
use socket2::{Domain, Socket, Type};

use crate::actions::archives::keeper;
use crate::actions::{App, live, outbox, receipts};
use crate::error::Result;
use crate::http;
use crate::site::Site;
use crate::web::{Answers, SharedPages};

/// A whole hall may connect in the same second.
const BACKLOG: i32 = 4096;
const OPEN_FILES: u64 = 65_536;
/// A longer page is sent from where it is, so that no idle connection keeps room for a copy.
const LONGEST_COPIED_BODY: usize = 4096;
/// A browser reads no answer until it has sent its whole body, so the rest of one that is refused is let through.
const TIME_TO_HEAR_A_REFUSAL: Duration = Duration::from_secs(20);
const SECONDS_TO_FINISH_REQUESTS: u64 = 5;

pub fn listen(address: &str) -> io::Result<TcpListener> {
    let address = address.to_socket_addrs()?.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // On Unix this allows a quick restart; on Windows it would let two programs share the port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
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

pub async fn run(
    app: App,
    site: Site,
    listener: TcpListener,
    stop: impl Future<Output = ()> + Send + 'static,
) -> anyhow::Result<()> {
    if let Err(error) = rlimit::increase_nofile_limit(OPEN_FILES) {
        tracing::warn!("could not raise the limit on open files: {error}");
    }
    let chores = [
        actix_web::rt::spawn(live::relay(app.clone())),
        actix_web::rt::spawn(outbox::run(app.clone())),
        actix_web::rt::spawn(receipts::forget_old(app.clone())),
    ];
    let (served, after_serving) = tokio::sync::oneshot::channel::<()>();
    let keeper = actix_web::rt::spawn(keeper::run(app.clone(), async { drop(after_serving.await) }));
    let stopping = app.clone();
    let stop = async move {
        stop.await;
        for chore in chores {
            chore.abort();
        }
        live::close(&stopping);
    };
    let (shared_pages, answers) = (SharedPages::default(), Answers::default());
    let documents = http::downloads::SharedDocuments::default();
    let router = move || {
        actix_web::App::new()
            .app_data(app.clone())
            .app_data(site.clone())
            .app_data(shared_pages.clone())
            .app_data(answers.clone())
            .app_data(documents.clone())
            .wrap(from_fn(http::finish_response))
            .route("/health", web::get().to(health))
            .configure(crate::api::routes)
            .configure(crate::web::routes)
    };
    let server = HttpServer::new(router)
        .h1_write_buffer_size(LONGEST_COPIED_BODY)
        .client_request_timeout(http::LONGEST_SILENCE)
        .client_disconnect_timeout(TIME_TO_HEAR_A_REFUSAL)
        .shutdown_signal(stop)
        .shutdown_timeout(SECONDS_TO_FINISH_REQUESTS);
    server.listen(listener)?.run().await?;
    drop(served);
    Ok(keeper.await?)
}

async fn health(app: App) -> Result<HttpResponse> {
    app.check_health().await?;
    Ok(HttpResponse::Ok().content_type("text/plain").body("ok\n"))
}
