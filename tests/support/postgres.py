"""A PostgreSQL of the tests' own, a PgBouncer before it, and a line to it that can fail."""

import asyncio
import contextlib
import os
import secrets
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import pytest

from support.ports import free_port
from support.programs import missing

PASSWORD = "hunter2-of-the-tests"
UNPRIVILEGED = {"user": "nobody"} if os.geteuid() == 0 else {}
"""Neither program runs as root."""


def at_port(url, port):
    return f"{url.rpartition(':')[0]}:{port}/{url.rpartition('/')[2]}"


def sql(url, statement, *values):
    with psycopg.connect(url, autocommit=True) as db:
        cursor = db.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None


class Daemon:
    def __init__(self):
        self.port, self.popen = free_port(), None
        self.folder = Path(tempfile.mkdtemp(prefix="cuecard-postgres-"))
        if UNPRIVILEGED:
            shutil.chown(self.folder, **UNPRIVILEGED)

    @property
    def output(self):
        return (self.folder / "log").read_text()

    def launch(self, *command):
        with (self.folder / "log").open("ab") as log:
            return subprocess.Popen(
                command, cwd=self.folder, stdout=log, stderr=log, **UNPRIVILEGED
            )

    def wait_for(self, url):
        deadline = time.monotonic() + 90
        while True:
            with contextlib.suppress(psycopg.OperationalError):
                return sql(url, "SELECT 1")
            assert self.popen.poll() is None and time.monotonic() < deadline, self.output
            time.sleep(0.05)

    def stop(self, *, crash=False):
        """After a crash, PostgreSQL recovers from its write-ahead log."""
        if self.popen:
            self.popen.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self.popen.wait()

    def close(self):
        self.stop(crash=True)
        shutil.rmtree(self.folder)


class Postgres(Daemon):
    def __init__(self, programs, fsync="on"):
        super().__init__()
        self.programs, self._fsync = programs, fsync
        self.url = f"postgresql://tester:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        (self.folder / "password").write_text(PASSWORD)
        options = "-D data -U tester -A scram-sha-256 --pwfile password -E UTF8 --no-locale -N"
        assert self.launch(programs / "initdb", *options.split()).wait() == 0, self.output
        self.start()

    def start(self):
        options = f"-D data -h 127.0.0.1 -p {self.port} -c unix_socket_directories="
        options += f" -c fsync={self._fsync}"
        self.popen = self.launch(self.programs / "postgres", *options.split())
        self.wait_for(self.url)

    def restart(self, *, crash=False, seconds=0):
        self.stop(crash=crash)
        time.sleep(seconds)
        self.start()

    def dump(self, url, *options):
        """As plain SQL, without comments or the commands that only psql knows."""
        command = [self.programs / "pg_dump", "--no-owner", "--no-privileges", *options, url]
        lines = subprocess.check_output(command, encoding="utf-8").splitlines(keepends=True)
        return "".join(line for line in lines if not line.startswith(("--", "\\")))

    def database(self, options=""):
        """The URL of a new, empty one."""
        sql(self.url, f"CREATE DATABASE {(name := f'test_{secrets.token_hex(6)}')} {options}")
        return f"{self.url.rpartition('/')[0]}/{name}"


class Bouncer(Daemon):
    """Transaction mode over two backends, which forget their session after each transaction."""

    def __init__(self, program, postgres):
        super().__init__()
        (self.folder / "users").write_text(f'"tester" "{PASSWORD}"\n')
        (self.folder / "bouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\npool_mode = transaction\n"
            "default_pool_size = 2\nserver_round_robin = 1\nserver_reset_query_always = 1\n"
            "server_idle_timeout = 2\nserver_login_retry = 1\n"
        )
        self.popen = self.launch(program, "bouncer.ini")
        self.wait_for(at_port(postgres.url, self.port))

    def stop(self, *, crash=False):
        self.popen.kill()
        self.popen.wait()


class Line:
    """Relays to the database. Set `fault` to spoil the next commit:

    "answer lost" cuts the connection in place of the answer. "hangs" passes on nothing until `late`
    is set. "unfinished" keeps back the last message, as a process would that froze while sending.
    """

    SYNC = b"S\0\0\0\4"

    def __init__(self, port):
        self._port, self.fault, self.statements = port, None, 0
        self.late, self.answered = asyncio.Event(), asyncio.Event()
        self._tasks = []
        self.silenced = 0
        self.down = False
        """New connections are cut at once."""

    def silence(self):
        """Nothing more passes on the connections that are open, and they stay open."""
        self.silenced += 1

    def cut(self):
        self.down = True
        for task in self._tasks:
            task.cancel()

    @contextlib.asynccontextmanager
    async def to(self, url):
        server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        try:
            yield at_port(url, server.sockets[0].getsockname()[1])
        finally:
            server.close()
            for task in self._tasks:
                task.cancel()

    def _accept(self, *client):
        if self.down:
            client[1].close()
        else:
            self._tasks.append(asyncio.create_task(self._relay(*client)))

    async def _relay(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        fault, era = None, self.silenced

        async def answers():
            with contextlib.closing(to_client), contextlib.suppress(ConnectionError):
                while data := await from_server.read(65536):
                    if fault:
                        self.answered.set()
                        return
                    to_client.write(data)

        self._tasks.append(asyncio.create_task(answers()))
        with contextlib.closing(to_server), contextlib.suppress(ConnectionError):
            while data := await from_client.read(65536):
                if era != self.silenced:
                    continue
                self.statements += data.count(self.SYNC)
                if self.fault and b"cuecard.write" in data:
                    fault, self.fault = self.fault, None
                    if fault == "hangs":
                        await self.late.wait()
                    if fault == "unfinished":
                        assert data.endswith(self.SYNC)
                        data = data.removesuffix(self.SYNC)
                to_server.write(data)
                if fault:
                    await asyncio.Future()


@pytest.fixture(scope="session")
def postgres(postgres_bin):
    """What it has written outlives its own crash without a sync, which many databases slow."""
    with contextlib.closing(Postgres(postgres_bin, fsync="off")) as server:
        yield server


@pytest.fixture(scope="session")
def bouncer(postgres):
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    with contextlib.closing(Bouncer(program or missing("PgBouncer"), postgres)) as server:
        yield server


@pytest.fixture
def database(postgres):
    """The URL of an empty PostgreSQL database."""
    return postgres.database()
