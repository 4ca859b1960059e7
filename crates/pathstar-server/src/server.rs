//! Listening, the routes that every server has, and shutting down.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::middleware::{map_request, map_response};
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde_json::json;
use tokio::sync::oneshot;

use crate::{Workers, guard};

/// Loopback, so that only this machine can connect.
pub const DEFAULT_HOST: &str = "127.0.0.1";

/// The port unless another is asked for.
pub const DEFAULT_PORT: u16 = 5000;

/// The largest body that a request may have.
pub const MAX_REQUEST_BYTES: usize = 64 << 20;

/// How long open requests may take to finish, once the server is asked to stop.
const GRACE: Duration = Duration::from_secs(2);

/// A bound socket, and the routes that it will answer.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    routes: Router,
    workers: Workers,
}

impl Server {
    /// Listens at `host`. Port 0 picks a free one.
    ///
    /// # Errors
    /// If the host is unknown or the port is taken.
    pub fn bind(host: &str, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((host, port))?;
        listener.set_nonblocking(true)?;
        let health = Json(json!({ "status": "ok", "version": env!("CARGO_PKG_VERSION") }));
        let routes = Router::new().route("/health", get(health));
        Ok(Self { address: listener.local_addr()?, listener, routes, workers: Workers::new() })
    }

    /// Where the server listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// An address for a browser on this machine.
    pub fn url(&self) -> String {
        match self.address.ip().is_unspecified() {
            true => format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.address.port()),
            false => format!("http://{}/", self.address),
        }
    }

    /// The threads on which services run their searches.
    pub fn workers(&self) -> Workers {
        self.workers.clone()
    }

    /// Adds a service's routes. They get the server's guards and its limit on size.
    #[must_use]
    pub fn merge(self, routes: Router) -> Self {
        Self { routes: self.routes.merge(routes), ..self }
    }

    /// Serves until the process is interrupted or terminated.
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn run(self) -> io::Result<()> {
        self.run_until(stop_signal())
    }

    /// Serves until `stop` completes, then lets open requests finish for a moment.
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn run_until(self, stop: impl Future<Output = ()> + Send + 'static) -> io::Result<()> {
        let mut routes = self.routes.layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES));
        if self.address.ip().to_canonical().is_loopback() {
            routes = routes.layer(map_request(guard::local_only));
        }
        let routes = routes.layer(map_response(guard::add_policy));
        let runtime = tokio::runtime::Runtime::new()?;
        let outcome = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?
                .tap_io(|connection| drop(connection.set_nodelay(true)));
            let (stopping, stopped) = oneshot::channel::<()>();
            let serving = axum::serve(listener, routes).with_graceful_shutdown(async {
                stop.await;
                drop(stopping);
            });
            tokio::select! {
                outcome = serving => outcome,
                () = async { let _ = stopped.await; tokio::time::sleep(GRACE).await } => Ok(()),
            }
        });
        runtime.shutdown_background();
        outcome
    }
}

async fn stop_signal() {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        if let Ok(mut terminate) = signal(SignalKind::terminate()) {
            tokio::select! {
                _ = terminate.recv() => return,
                Ok(()) = tokio::signal::ctrl_c() => return,
            }
        }
    }
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending().await
    }
}
