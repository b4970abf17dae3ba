"""A visitor without a browser: it speaks Streamlit's protocol over the websocket."""

import time
from contextlib import suppress

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

PATIENCE = 600
KEPT = 16  # About two runs' large messages, which is what Streamlit's own client keeps.
FINISHED = ForwardMsg.FINISHED_SUCCESSFULLY


class Visitor:
    def __init__(self, address, page, query=""):
        self.address, self.page, self.query = address, page, query
        self.http = requests.Session()
        self.http.trust_env = False
        self.http.headers["Connection"] = "close"  # The server drops one that idles for 5 s.
        self.http.get(f"{address}/_stcore/health")
        self.token = self.http.cookies["_streamlit_xsrf"]
        self.socket = connect(
            f"ws{address[4:]}/_stcore/stream",
            subprotocols=["streamlit", self.token],
            additional_headers={"Cookie": f"_streamlit_xsrf={self.token}"},
            max_size=None,
            proxy=None,
            ping_interval=None,
        )
        self.states, self.elements, self.errors, self.session = {}, [], [], None
        self.waits = []  # Seconds from each action to the end of a run that answers it.
        self.progress = 0  # How many progress bars were drawn.
        self._asked, self._answering, self._arriving = [], [], []
        self._kept = {}  # As a browser does, it keeps large messages, and says which it has.

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()
        self.http.close()

    def start(self, since=None):
        """Ask for a run, as a browser does, whether or not the last one has ended."""
        self._asked.append(since or time.perf_counter())
        message = BackMsg()
        message.rerun_script.page_name = "" if self.page == "home" else self.page
        message.rerun_script.query_string = self.query
        message.rerun_script.widget_states.widgets.extend(self.states.values())
        message.rerun_script.cached_message_hashes.extend(list(self._kept)[-KEPT:])
        self.socket.send(message.SerializeToString())

    def run(self):
        """Run the page to its end; the seconds that it took."""
        self.start()
        self.finish()
        return self.waits[-1]

    @property
    def waiting(self):
        return bool(self._asked or self._answering)

    def finish(self):
        while self.waiting:
            self.receive()

    def listen(self, until):
        """Take in what arrives until that moment."""
        with suppress(TimeoutError):
            while (left := until - time.perf_counter()) > 0:
                self.receive(left)

    def go(self, page):
        self.page, self.query, self.states, self.elements = page, "", {}, []

    def found(self, kind):
        return [getattr(e, kind) for e in self.elements if e.WhichOneof("type") == kind]

    def change(self, rng):
        """Set one of the page's sliders, or else another control, at random."""
        if sliders := self.found("slider"):
            slider = rng.choice(sliders)
            notch = rng.randint(0, round((slider.max - slider.min) / slider.step))
            state = WidgetState(id=slider.id)
            state.double_array_value.data.append(round(slider.min + notch * slider.step, 6))
        elif groups := self.found("button_group"):
            group = groups[-1]
            state = WidgetState(id=group.id)
            state.string_array_value.data.append(rng.choice(group.options).content)
        else:
            return
        self.states[state.id] = state

    def upload(self, files, uploader=0):
        """Put files, by name, in one of the page's uploaders."""
        state = WidgetState(id=self.found("file_uploader")[uploader].id)
        message = BackMsg()
        message.file_urls_request.session_id = self.session
        message.file_urls_request.request_id = "files"
        message.file_urls_request.file_names.extend(files)
        self.socket.send(message.SerializeToString())
        while not (answer := self.receive()).HasField("file_urls_response"):
            pass
        for (name, data), urls in zip(
            files.items(), answer.file_urls_response.file_urls, strict=True
        ):
            self._call("PUT", urls.upload_url, files={"file": (name, data)})
            state.file_uploader_state_value.uploaded_file_info.add(
                name=name, size=len(data), file_id=urls.file_id, file_urls=urls
            )
        self.states[state.id] = state

    def _call(self, verb, url, **body):
        headers = {"X-Xsrftoken": self.token}
        self.http.request(verb, self.address + url, headers=headers, **body).raise_for_status()

    def receive(self, seconds=PATIENCE):
        message = ForwardMsg.FromString(self.socket.recv(seconds))
        if key := message.ref_hash or (message.metadata.cacheable and message.hash):
            message = self._kept[key] = self._kept.pop(key, message)
        if message.HasField("new_session"):  # A run begins, with all that was asked so far.
            self.session = message.new_session.initialize.session_id
            self._answering, self._asked, self._arriving = self._answering + self._asked, [], []
        elif message.delta.HasField("new_element"):
            self._arriving.append(message.delta.new_element)
            self.progress += message.delta.new_element.HasField("progress")
        elif message.HasField("script_finished") and message.script_finished == FINISHED:
            self.waits += [time.perf_counter() - since for since in self._answering]
            self._answering, self.elements = [], self._arriving
            self.errors += [e.message for e in self.found("exception")]
            self.errors += [e.body for e in self.found("html") if 'class="problem"' in e.body]
            shown = {getattr(getattr(e, e.WhichOneof("type")), "id", 0) for e in self.elements}
            self.states = {key: state for key, state in self.states.items() if key in shown}
        return message
