"""An OpenAI-compatible service on loopback, which answers, or misbehaves, as a test tells it to."""

import json
import select
import socket
import threading
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer

USAGE = {"prompt_tokens": 100, "completion_tokens": 7, "total_tokens": 107}


class ModelService(ThreadingHTTPServer):
    """Each request takes the next of `answers`, and the last is repeated. An answer is given the exchange."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Exchange)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answers, self.requests, self.headers = deque(), [], []
        # The answer to a GET, by its path.
        self.pages = {"/v1/models": sends({"data": [{"id": "small"}, {"id": "large"}]})}
        self.fetched = []
        # An answer that hangs waits for this.
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def will(self, *answers):
        self.answers = deque(answers)

    def stop(self):
        self.released.set()
        self.shutdown()
        self.server_close()


class Exchange(BaseHTTPRequestHandler):
    def do_POST(self):
        self.asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(self.asked)
        self.server.headers.append(self.headers)
        answers = self.server.answers
        with suppress(ConnectionError):
            (answers.popleft() if len(answers) > 1 else answers[0])(self)

    def do_GET(self):
        self.server.fetched.append(self.path)
        with suppress(ConnectionError):
            self.server.pages.get(self.path, fails(404))(self)

    def begin(self, status, kind, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": kind, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def send(self, status, body, kind="application/json", **headers):
        self.begin(status, kind, **headers)
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def event(self, data):
        self.wfile.write(f"data: {json.dumps(data)}\n\n".encode())

    def log_message(self, *_):
        pass


def says(content, finish="stop", usage=USAGE, refusal=None, pause_after=None):
    """A reply, streamed by the word if so asked. After `pause_after` words it waits to be released."""
    text = content if isinstance(content, str | None) else json.dumps(content)

    def answer(exchange):
        if not exchange.asked.get("stream"):
            choice = {
                "message": {"role": "assistant", "content": text, "refusal": refusal},
                "finish_reason": finish,
            }
            return exchange.send(200, {"choices": [choice], "usage": usage})
        exchange.begin(200, "text/event-stream")
        for count, word in enumerate((text or "").split(" ")):
            if count == pause_after:
                exchange.server.released.wait(60)
            exchange.event(
                {"choices": [{"delta": {"content": " " * bool(count) + word, "refusal": refusal}}]}
            )
        exchange.event({"choices": [{"delta": {}, "finish_reason": finish}]})
        return exchange.event({"choices": [], "usage": usage})

    return answer


def fails(status, message="It went wrong", **headers):
    return lambda exchange: exchange.send(status, {"error": {"message": message}}, **headers)


def streams(*chunks):
    def answer(exchange):
        exchange.begin(200, "text/event-stream")
        for chunk in chunks:
            exchange.event(chunk)

    return answer


def as_ollama(service, content, longest_context=131_072):
    """Answers on Ollama's own endpoint as version 0.24 does, counting three characters as a token."""

    def answer(exchange):
        assert exchange.path == "/api/chat"
        context = min(exchange.asked["options"]["num_ctx"], longest_context)
        tokens = sum(len(message["content"]) for message in exchange.asked["messages"]) // 3
        if tokens > context and exchange.asked.get("truncate") is False:
            return exchange.send(400, {"error": "the input length exceeds the context length"})
        text = content if isinstance(content, str) else json.dumps(content)
        end = {"done_reason": "stop", "prompt_eval_count": min(tokens, context), "eval_count": 7}
        lines = [{"message": {"content": part}, "done": False} for part in (text[:3], text[3:])]
        lines.append({"message": {"content": ""}, "done": True, **end})
        return exchange.send(200, "".join(f"{json.dumps(line)}\n" for line in lines), "application/x-ndjson")

    service.pages["/"] = sends("Ollama is running", "text/plain")
    service.will(answer)


def sends(body, kind="application/json", status=200):
    return lambda exchange: exchange.send(status, body, kind)


def hangs(exchange):
    exchange.server.released.wait(60)


def trickles(exchange):
    """Never silent for long enough to trip a read timeout."""
    exchange.begin(200, "text/event-stream" if exchange.asked.get("stream") else "application/json")
    while not exchange.server.released.wait(0.05):
        exchange.wfile.write(b"\n")


def hangs_up(exchange):
    exchange.connection.close()


class SocksProxy(ThreadingTCPServer):
    """A SOCKS5 proxy on loopback. It notes the host that is asked for, and always connects to `service`."""

    daemon_threads = True

    def __init__(self, service):
        super().__init__(("127.0.0.1", 0), _Tunnel)
        self.address, self.service, self.hosts = f"127.0.0.1:{self.server_address[1]}", service, []
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


class _Tunnel(StreamRequestHandler):
    def handle(self):
        read = self.rfile.read
        read(read(2)[1])
        self.wfile.write(b"\5\0")
        self.server.hosts.append(read(read(5)[4]).decode())
        read(2)
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        with socket.create_connection(self.server.service.server_address) as far:
            other = {far: self.connection, self.connection: far}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                other[ready].sendall(data)
