"""Visitors without a browser. They send Streamlit's own messages, as each app's page would."""

import asyncio
import json
import time
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from random import Random
from typing import Any, Self

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect
from websockets.typing import Origin, Subprotocol

from benchmarks.servers import HOST, Server


class Visitor(ABC):
    def __init__(self, server: Server, seed: int, link: str = "/") -> None:
        self.random = Random(seed)
        self.waits: list[float] = []  # for each reply, in seconds
        self.since: float | None = None  # when the wait under way began
        self.carried = 0  # bytes, in both directions
        self._site = f"{HOST}:{server.port}"
        path, _, query = link.partition("?")
        self._state = ClientState(page_name=path.strip("/"), query_string=query)
        self._state.context_info.url = f"http://{self._site}{path}"

    async def arrive(self) -> Self:
        self._socket = await connect(
            f"ws://{self._site}/_stcore/stream",
            origin=Origin(f"http://{self._site}"),
            subprotocols=[Subprotocol("streamlit")],
            proxy=None,
            max_size=None,
            ping_interval=None,
            open_timeout=60,
            close_timeout=1,
        )
        self._opened(await self._rerun([]))
        return self

    async def leave(self) -> None:
        await self._socket.close()

    @abstractmethod
    def _opened(self, elements: list[Element]) -> None: ...

    @abstractmethod
    async def change(self, hand: float = 0) -> None:
        """Change something at random. If it takes a drag, the hand needs `hand` seconds."""

    async def _rerun(self, widgets: list[WidgetState]) -> list[Element]:
        """Have the script run, and collect what it draws."""
        request = BackMsg(rerun_script=self._state)
        request.rerun_script.widget_states.widgets.extend(widgets)
        self.since = self.since or time.monotonic()
        self.carried += request.ByteSize()
        await self._socket.send(request.SerializeToString())
        elements = []
        while True:
            data = await self._socket.recv(decode=False)
            self.carried += len(data)
            message = ForwardMsg.FromString(data)
            match message.WhichOneof("type"):
                case "navigation" | "new_session" as kind:
                    self._state.page_script_hash = getattr(message, kind).page_script_hash
                case "page_info_changed":
                    self._state.query_string = message.page_info_changed.query_string
                case "delta" if message.delta.HasField("new_element"):
                    elements.append(message.delta.new_element)
                    self._state.fragment_id = message.delta.fragment_id or self._state.fragment_id
                case "script_finished":
                    break
        if any(element.HasField("exception") for element in elements):
            raise RuntimeError("the app showed an exception")
        self.waits.append(time.monotonic() - self.since)
        self.since = None
        return elements


class BaselineVisitor(Visitor):
    def _opened(self, elements: list[Element]) -> None:
        self._sliders = [e.slider for e in elements if e.HasField("slider")]
        self._values = {slider.id: slider.default[0] for slider in self._sliders}

    async def change(self, hand: float = 0) -> None:
        """A drag sends nothing but its release. The range is that of the product's sliders."""
        self._values[self.random.choice(self._sliders).id] = self.random.randint(11, 250)
        widgets = [WidgetState(id=name) for name in self._values]
        for widget in widgets:
            widget.double_array_value.data.append(self._values[widget.id])
        if not any(element.HasField("vega_lite_chart") for element in await self._rerun(widgets)):
            raise RuntimeError("the baseline drew no new chart")


class ProductVisitor(Visitor):
    """Asks as live/browser/session.js does, and must be kept in step with it."""

    def _opened(self, elements: list[Element]) -> None:
        self._number = 0
        self._bases: dict[str, float] = {}
        self._missing: dict[str, set[int]] = {}  # the stops that have no frame, by slider
        self._read(elements)
        self._wishes = list(self.sliders)[:2]

    async def change(self, hand: float = 0) -> None:
        """Half the changes are drags. The rest are typed numbers and other prior families."""
        if self.random.random() < 0.5:
            await self.drag(self.random.choice(list(self.sliders)), hand)
        else:
            await self.edit()
            await self.fetch_frames()

    async def drag(self, name: str, hand: float = 0) -> None:
        release = time.monotonic() + hand
        self._wishes = [name]
        await self.fetch_frames()
        await asyncio.sleep(release - time.monotonic())
        slider = self.sliders[name]
        self._bases[name] = float(slider["data-base"])
        reply = await self._ask(edits=[[name, self.random.choice(slider["data-stops"].split())]])
        unchanged = self.sliders[name]["data-stops"] == slider["data-stops"]
        self._missing = {name: set()} if reply["reversible"] and unchanged else {}
        await self.fetch_frames()

    async def edit(self) -> None:
        if self.random.random() < 0.25:
            family = self.random.choice(["uniform", "triangle", "beta", "normal"])
            name, text = "choose_family prior", family
        else:
            name = self.random.choice(["successes", "failures"])
            text = str(self.random.randint(0, 250))
        self._bases.pop(name, None)
        self._missing, self._wishes = {}, []
        await self._ask(edits=[[name, text]])

    async def fetch_frames(self) -> None:
        """Ask, lot by lot, until the sliders last pointed at have all their frames."""
        for name in filter(self.sliders.__contains__, self._wishes):
            slider = self.sliders[name]
            near = int(slider["value"]) - int(slider["min"])
            missing = self._missing.setdefault(name, set(range(len(slider["data-stops"].split()))))
            while missing:
                low = high = min(missing, key=lambda stop: abs(stop - near))
                while low - 1 in missing:
                    low -= 1
                while high + 1 in missing:
                    high += 1
                reply = await self._ask(edits=[], wanted=[name, near, low, high])
                if not reply["count"]:
                    raise RuntimeError(f"no frames came for {name} at {self._link}")
                missing -= set(range(reply["first"], reply["first"] + reply["count"]))

    async def _ask(self, **what: object) -> dict[str, Any]:
        self._number += 1
        request = {"number": self._number, "link": self._link, "bases": self._bases, **what}
        trigger = WidgetState(
            id=f"$$STREAMLIT_INTERNAL_KEY_{self._pipe}__events",
            json_trigger_value=json.dumps([{"event": "request", "value": request}]),
        )
        reply = self._read(await self._rerun([trigger]))
        if reply["number"] != self._number or reply["notices"]:
            raise RuntimeError(f"{request} was answered with {reply}")
        return reply

    def _read(self, elements: list[Element]) -> dict[str, Any]:
        """A reply's header. Frames stay packed, since this process shares the server's cores."""
        (pipe,) = (
            e.bidi_component for e in elements if e.bidi_component.component_name == "bayes_pipe"
        )
        header, body = _split(pipe.bytes)
        self._pipe, self._link = pipe.id, header["link"]
        if body and not header["count"]:
            page = _split(zlib.decompress(body))[0]
            screen = next(node for node in _nodes(page) if node[1].get("class") == "screen")
            self.sliders = {
                a["data-slider"]: a for _, a, *_ in _nodes(screen) if "data-slider" in a
            }
        return dict(header)


def _split(data: bytes) -> tuple[Any, bytes]:
    end = 4 + int.from_bytes(data[:4], "little")
    return json.loads(data[4:end]), data[end:]


def _nodes(node: list[Any]) -> Iterator[list[Any]]:
    yield node
    for child in node[2:]:
        if isinstance(child, list):
            yield from _nodes(child)
