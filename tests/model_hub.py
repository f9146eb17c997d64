"""A model hub on loopback, which serves the encoder's files as huggingface.co does."""

import hashlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from simulator.encoder_files import REPOSITORY, REVISION

FILES = ("tokenizer.json", "onnx/model_quantized.onnx")


class ModelHub:
    def __init__(self, folder):
        self.files = {name: (folder / name).read_bytes() for name in FILES}
        self.requests = []
        hub = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                hub.requests.append(self.headers)
                body = hub.files.get(self.path.removeprefix(f"/{REPOSITORY}/resolve/{REVISION}/"))
                if body is None:
                    self.send_error(404)
                    return
                self.send_response(200)
                self.send_header("X-Repo-Commit", REVISION)
                self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                if self.command == "GET":
                    self.wfile.write(body)

            do_HEAD = do_GET = answer  # noqa: N815

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
