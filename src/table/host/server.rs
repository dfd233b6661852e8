//! Accepts connections, and speaks HTTP on each.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};

use super::routes::{self, Shared};
use crate::limits;

/// The most bytes of a request's head.
const LARGEST_HEAD: usize = 16 * 1024;
/// Accepting fails when the system has no file to spare, and trying again at once would spin.
const AFTER_A_FAILURE: Duration = Duration::from_millis(100);

/// Returns what the server's thread is to run. That ends when nothing more will be published.
pub fn prepare(socket: std::net::TcpListener, shared: Shared) -> io::Result<impl FnOnce() + Send> {
    socket.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(4)
        .build()?;
    let socket = {
        let _inside = runtime.enter();
        TcpListener::from_std(socket)?
    };
    Ok(move || {
        let mut published = shared.published.clone();
        runtime.spawn(accept(socket, Arc::new(shared)));
        runtime.block_on(async { while published.changed().await.is_ok() {} });
        runtime.shutdown_background();
    })
}

async fn accept(socket: TcpListener, shared: Arc<Shared>) {
    loop {
        match socket.accept().await {
            Ok((stream, _)) => drop(tokio::spawn(serve(stream, shared.clone()))),
            Err(_) => tokio::time::sleep(AFTER_A_FAILURE).await,
        }
        // A flood of new connections must not keep the others from being served.
        tokio::task::yield_now().await;
    }
}

async fn serve(stream: TcpStream, shared: Arc<Shared>) {
    // Updates are small, and must not wait for more to be sent with them.
    let _ = stream.set_nodelay(true);
    let (number, closed) = shared.connections.open();
    let service = service_fn(|request| async {
        Ok::<_, Infallible>(routes::answer(request, &shared, number).await)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(Duration::from_secs(limits::REQUEST_SECONDS))
        .max_buf_size(LARGEST_HEAD)
        .serve_connection(TokioIo::new(stream), service);
    tokio::select! {
        _ = connection => {}
        _ = closed => {}
    }
    shared.connections.close(number);
}
