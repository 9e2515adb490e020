"""boardgame.io under the same load, spoken to in socket.io's wire format."""

import asyncio
import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiohttp

from tests.site import ROOT, free_port, wait_for

INSTALLED = ROOT / "build/peer"


@contextmanager
def serving(database_url):
    """Yields the peer's address."""
    shutil.copytree(Path(__file__).parent / "peer", INSTALLED, dirs_exist_ok=True)
    if not (INSTALLED / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent", "--no-audit", "--no-fund"], cwd=INSTALLED, check=True)
    port = free_port()
    env = {
        "PATH": os.environ["PATH"],
        "NODE_ENV": "production",
        "PORT": str(port),
        "DATABASE_URL": database_url,
    }
    process = subprocess.Popen(["node", "server.js"], cwd=INSTALLED, env=env)

    def listens():
        assert process.poll() is None, "The peer has stopped."
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_for(listens, what="the peer to start")
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait()


class Player:
    def __init__(self, socket, number, credentials):
        self.socket, self.id, self.credentials = socket, str(number), credentials
        self.heard = asyncio.Queue()

    async def listen(self):
        async for frame in self.socket:
            if frame.data == "2":
                await self.socket.send_str("3")
            elif frame.data.startswith("42/cells,"):
                name, *arguments = json.loads(frame.data.removeprefix("42/cells,"))
                if name in ("sync", "update"):
                    self.heard.put_nowait((time.perf_counter(), arguments[1]))

    async def emit(self, *arguments):
        await self.socket.send_str(f"42/cells,{json.dumps(arguments)}")

    async def next(self):
        return await asyncio.wait_for(self.heard.get(), 60)


class Table:
    done = False

    def __init__(self, url):
        self.url = url

    @asynccontextmanager
    async def connected(self):
        async with aiohttp.ClientSession(self.url) as http:

            async def lobby(path, **fields):
                async with http.post(f"/games/cells/{path}", json=fields, raise_for_status=True) as answer:
                    return await answer.json()

            self.match = (await lobby("create", numPlayers=2))["matchID"]
            self.players, listeners = [], []
            # Both join before either connects: connecting rewrites the match, and could undo a join.
            seats = [await lobby(f"{self.match}/join", playerID=str(n), playerName=f"p{n}") for n in range(2)]
            for number, joined in enumerate(seats):
                socket = await http.ws_connect("/socket.io/?EIO=4&transport=websocket", compress=15)
                await socket.receive()
                await socket.send_str("40/cells,")
                await socket.receive()
                player = Player(socket, number, joined["playerCredentials"])
                listeners.append(asyncio.create_task(player.listen()))
                await player.emit("sync", self.match, player.id, player.credentials, 2)
                self.state = (await player.next())[1]["state"]
                self.players.append(player)
            yield self
            for player, listener in zip(self.players, listeners, strict=True):
                listener.cancel()
                await player.socket.close()

    async def move(self):
        seat, number = int(self.state["ctx"]["currentPlayer"]), self.state["_stateID"]
        mover, opponent = self.players[seat], self.players[1 - seat]
        payload = {
            "type": "mark",
            "args": [number % 150],
            "playerID": mover.id,
            "credentials": mover.credentials,
        }
        sent = time.perf_counter()
        await mover.emit("update", {"type": "MAKE_MOVE", "payload": payload}, number, self.match, mover.id)
        arrived, self.state = await opponent.next()
        await mover.next()
        assert self.state["_stateID"] == number + 1
        return arrived - sent
