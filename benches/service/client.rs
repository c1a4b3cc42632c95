//! Just enough HTTP. The client shares its cores with the program, so it must cost next to nothing.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

/// The program closes a connection after five idle seconds.
const LONGEST_IDLE: Duration = Duration::from_secs(4);
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    address: SocketAddr,
    /// Sent with every request, each ending in CRLF.
    headers: String,
    idle: Option<(BufReader<TcpStream>, Instant)>,
}

/// An answer whose body is yet to be read.
struct Begun {
    socket: BufReader<TcpStream>,
    length: usize,
    /// Whether the program will then close the connection.
    is_last: bool,
}

impl Client {
    pub fn new(address: SocketAddr, headers: String) -> Self {
        Self { address, headers, idle: None }
    }

    /// The answer's body. Any error stops the benchmark.
    pub fn send(&mut self, method: &str, path: &str, body: &str) -> Vec<u8> {
        let Begun { mut socket, length, is_last } = self.begin(method, path, body);
        let mut answer: Vec<u8> = Vec::with_capacity(length);
        socket.by_ref().take(length as u64).read_to_end(&mut answer).unwrap();
        assert_eq!(answer.len(), length, "{method} {path} was cut short");
        self.idle = (!is_last).then(|| (socket, Instant::now()));
        answer
    }

    pub fn get(&mut self, path: &str) -> Vec<u8> {
        self.send("GET", path, "")
    }

    /// A live stream, from after its headers.
    pub fn listen(&mut self, path: &str) -> BufReader<TcpStream> {
        self.begin("GET", path, "").socket
    }

    /// Sends a request and reads the answer's headers.
    fn begin(&mut self, method: &str, path: &str, body: &str) -> Begun {
        let idle = self.idle.take().filter(|(_, since)| since.elapsed() < LONGEST_IDLE);
        let mut socket = idle.map_or_else(|| self.connect(), |(socket, _)| socket);
        let Self { address, headers, .. } = self;
        let length = body.len();
        let request = format!(
            "{method} {path} HTTP/1.1\r\nhost: {address}\r\n{headers}content-length: {length}\r\n\r\n{body}"
        );
        socket.get_mut().write_all(request.as_bytes()).unwrap();

        let mut lines = socket.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let status = lines.next().expect("the program closed a connection");
        assert!(
            status.starts_with("HTTP/1.1 2") || status.starts_with("HTTP/1.1 303"),
            "{method} {path}: {status}"
        );
        let (mut length, mut is_last): (usize, bool) = (0, false);
        for line in lines {
            if let Some(given) = line.strip_prefix("content-length: ") {
                length = given.parse().unwrap();
            }
            is_last |= line == "connection: close";
        }
        Begun { socket, length, is_last }
    }

    fn connect(&self) -> BufReader<TcpStream> {
        let socket = TcpStream::connect(self.address).unwrap();
        socket.set_nodelay(true).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        BufReader::new(socket)
    }
}
