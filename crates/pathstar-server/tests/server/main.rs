//! Tests that talk to a real server on loopback.

mod guards;
mod osrm;
mod playground;

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread::{self, JoinHandle};

use pathstar_server::{DEFAULT_HOST, Server};
use tokio::sync::oneshot;

/// A server on a free port, which is stopped when this is dropped.
struct Running {
    address: SocketAddr,
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

struct Reply {
    status: u16,
    headers: String,
    body: Vec<u8>,
}

impl Reply {
    fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

impl Running {
    fn new(add_routes: impl FnOnce(Server) -> Server) -> Self {
        let server = add_routes(Server::bind(DEFAULT_HOST, 0).unwrap());
        let (address, (stop, stopped)) = (server.address(), oneshot::channel());
        let serve = || server.run_until(async { drop(stopped.await) }).unwrap();
        Self { address, thread: Some((stop, thread::spawn(serve))) }
    }

    fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &format!("Host: {}", self.address), b"")
    }

    fn send(&self, request: &str, headers: &str, body: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(self.address).unwrap();
        let length = format!("Content-Length: {}", body.len());
        let head = format!("{request} HTTP/1.1\r\n{headers}\r\n{length}\r\nConnection: close");
        stream.write_all(&[head.as_bytes(), b"\r\n\r\n", body].concat()).unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        let end = reply.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap();
        let headers = String::from_utf8(reply[..end].to_vec()).unwrap();
        Reply { status: headers[9..12].parse().unwrap(), headers, body: reply.split_off(end + 4) }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let (stop, thread) = self.thread.take().unwrap();
        drop(stop);
        thread.join().unwrap();
    }
}
