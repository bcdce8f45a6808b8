"""A real PostgreSQL to throw away, on a loopback port."""

import itertools
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg


def find_programs():
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self, programs):
        self._programs = programs
        self._numbers = itertools.count()
        self.password = secrets.token_hex(8)
        # PostgreSQL refuses to run as root, and no other user can enter pytest's folders.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self._folder = Path(tempfile.mkdtemp(prefix="wordpath-postgres-"))
        (self._folder / "password").write_text(self.password, encoding="utf-8")
        if self._user:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, self._user)
        self._run(
            "initdb",
            *("--username=wordpath", "--pwfile=password", "--auth=password"),
            *("--encoding=UTF8", "--locale=C", "--no-sync"),
        )
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self._port = probe.getsockname()[1]
        with (self._folder / "data" / "postgresql.conf").open("a", encoding="utf-8") as settings:
            settings.write(
                f"port = {self._port}\nlisten_addresses = '127.0.0.1'\n"
                "unix_socket_directories = ''\nfsync = off\n"
            )

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log")

    def stop(self):
        """Without warning, as a crash would."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def remove(self):
        if (self._folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    def new_database(self, options=""):
        name = f"test_{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def restored(self, url):
        """A new database, filled from a dump as the manual says."""
        new = self.new_database()
        dump = subprocess.check_output([self._programs / "pg_dump", "--format=custom", url])
        restore = [self._programs / "pg_restore", "--no-owner", f"--dbname={new}"]
        subprocess.run(restore, input=dump, check=True)
        return new

    def _url(self, name):
        return f"postgresql://wordpath:{self.password}@127.0.0.1:{self._port}/{name}"

    def _run(self, program, *arguments):
        command = [self._programs / program, "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True)
