//! A real host on loopback, and players who reach it through the binary or by plain HTTP.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use packmule::campaign::Change;
use packmule::command::Mode;
use packmule::service::parse_line;
use packmule::table::protocol::ChangeRequest;
use serde_json::Value;

use super::Shell;

pub struct Hosted {
    pub gm: Shell,
    host: Child,
    /// Such as `127.0.0.1:40123`.
    pub address: String,
}

impl Hosted {
    pub fn new(gm: Shell) -> Self {
        let (host, address) = start(&gm, "127.0.0.1:0").expect("a host");
        Self { gm, host, address }
    }

    pub fn kill(&mut self) {
        self.host.kill().unwrap();
        self.host.wait().unwrap();
    }

    /// On the same port, which another test's connection may have taken for a moment.
    pub fn restart(&mut self) {
        let mut tries = (0..200).map(|_| start(&self.gm, &self.address));
        let wait = |host: &Option<_>| {
            if host.is_none() {
                std::thread::sleep(Duration::from_millis(20));
            }
        };
        self.host = tries
            .by_ref()
            .inspect(wait)
            .flatten()
            .next()
            .expect("the port")
            .0;
    }

    pub fn invite(&self, who: &str) -> Seat {
        let link = self.gm.json(&format!("invite {who}"))["link"]
            .as_str()
            .unwrap()
            .to_string();
        Seat {
            shell: Shell::empty(),
            link,
        }
    }
}

impl Drop for Hosted {
    fn drop(&mut self) {
        self.host.kill().ok();
        self.host.wait().ok();
    }
}

fn start(gm: &Shell, address: &str) -> Option<(Child, String)> {
    let mut command = gm.command(&format!("host --json --listen {address}"));
    let mut host = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut line = String::new();
    BufReader::new(host.stdout.take().unwrap())
        .read_line(&mut line)
        .unwrap();
    let first: Value = serde_json::from_str(&line).unwrap_or_default();
    let Some(url) = first["url"].as_str() else {
        host.wait().unwrap();
        return None;
    };
    Some((host, url.trim_start_matches("http://").to_string()))
}

/// One player, with a home folder of their own.
pub struct Seat {
    pub shell: Shell,
    pub link: String,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).expect(&self.body)
    }
}

/// Sends the bytes as they are. `None` if no answer came.
pub fn exchange(address: &str, request: &[u8]) -> Option<Reply> {
    let mut stream = TcpStream::connect(address).ok()?;
    stream
        .set_read_timeout(Some(Duration::from_secs(60)))
        .unwrap();
    stream.write_all(request).ok();
    let mut text = String::new();
    stream.read_to_string(&mut text).ok();
    let (head, body) = text.split_once("\r\n\r\n")?;
    let status = head.split(' ').nth(1)?.parse().ok()?;
    Some(Reply {
        status,
        head: head.to_lowercase(),
        body: body.to_string(),
    })
}

impl Seat {
    fn line(&self, line: &str) -> String {
        format!("{line} --party {}", self.link)
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        self.shell.ok(&self.line(line))
    }

    #[track_caller]
    pub fn refused(&self, line: &str) -> String {
        self.shell.refused(&self.line(line))
    }

    pub fn address(&self) -> &str {
        self.link.split('/').nth(2).unwrap()
    }

    pub fn token(&self) -> &str {
        self.link.rsplit('/').next().unwrap()
    }

    /// `headers` are whole lines.
    pub fn request(&self, method: &str, route: &str, headers: &str, body: &str) -> Vec<u8> {
        let (token, host, length) = (self.token(), self.address(), body.len());
        let head =
            format!("{method} /{token}/{route} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n");
        format!("{head}{headers}Content-Length: {length}\r\n\r\n{body}").into_bytes()
    }

    pub fn get(&self, route: &str) -> Reply {
        exchange(self.address(), &self.request("GET", route, "", "")).unwrap()
    }

    pub fn post(&self, route: &str, body: &str) -> Reply {
        let request = self.request("POST", route, "Content-Type: application/json\r\n", body);
        exchange(self.address(), &request).unwrap()
    }

    /// The request for a change, as any program could send it.
    pub fn change(&self, id: &str, change: Change, mode: Mode) -> Vec<u8> {
        let body = serde_json::to_string(&ChangeRequest {
            id: id.to_string(),
            change,
            mode,
        })
        .unwrap();
        self.request(
            "POST",
            "change",
            "Content-Type: application/json\r\n",
            &body,
        )
    }

    pub fn change_by_line(&self, id: &str, line: &str) -> Vec<u8> {
        let args = parse_line(line).expect(line);
        let change = match line {
            "undo" => Change::Undo,
            "redo" => Change::Redo,
            _ => Change::Commands(vec![args.request.as_ref().unwrap().command().expect(line)]),
        };
        self.change(id, change, args.mode())
    }

    /// Sends a command straight to the host, and not through packmule's own client.
    pub fn send(&self, line: &str) -> Reply {
        let id = fastrand::u64(..).to_string();
        exchange(self.address(), &self.change_by_line(&id, line)).expect(line)
    }

    /// The stream of events, once its first event has come. That is returned too.
    pub fn listen(&self) -> (BufReader<TcpStream>, String) {
        let mut stream = TcpStream::connect(self.address()).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        stream
            .write_all(&self.request("GET", "events", "", ""))
            .unwrap();
        let mut stream = BufReader::new(stream);
        let first = read_until(&mut stream, "data: ");
        (stream, first)
    }
}

/// All that a stream sends, up to the first line that has `wanted`.
#[track_caller]
pub fn read_until(stream: &mut BufReader<TcpStream>, wanted: &str) -> String {
    let mut text = String::new();
    loop {
        let start = text.len();
        assert!(
            stream.read_line(&mut text).unwrap() > 0,
            "the stream ended before `{wanted}`"
        );
        if text[start..].contains(wanted) {
            return text;
        }
    }
}
