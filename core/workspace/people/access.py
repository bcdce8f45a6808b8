"""Who may come in: annotators' personal links, and the sign-ins of browsers.

Links and sign-ins are random secrets, of which only a hash is stored. The password is not stored.
"""

from __future__ import annotations

import hashlib
import hmac
import secrets
import threading
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property, lru_cache

import sqlalchemy as sa

from ...errors import WordpathError
from ...records.label import ADJUDICATOR
from ..database import Database
from ..schema import (
    access_links,
    annotators,
    current_labels,
    judgements,
    link_sign_ins,
    organiser_sign_ins,
)
from .access_after_restore import note_ended, note_live, settle_access
from .annotators import annotator_name, ensure_annotator, folded, is_stored, stored_spellings
from .crowds import worker_names

SIGN_IN_LASTS = timedelta(days=30)
_SECONDS_A_GUESS = 1.0
# One guess at a time, or many connections would wait out their pauses side by side.
_GUESSING = threading.Lock()

_BROWSERS = sa.select(sa.func.count(link_sign_ins.c.browser.distinct())).where(
    link_sign_ins.c.link_hash == access_links.c.secret_hash
)
_LINKS = sa.select(
    annotators.c.name,
    access_links.c.time,
    access_links.c.revoked,
    access_links.c.paused,
    _BROWSERS.scalar_subquery().label("browsers"),
).join_from(access_links, annotators)
_LINKED = sa.select(annotators.c.name).join_from(access_links, annotators)
_UNREVOKED = access_links.c.revoked.is_(None)


@dataclass(frozen=True)
class Visitor:
    is_organiser: bool
    name: str | None
    """Whom their labels are saved under. An organiser has none until they give one."""
    browsers: int = field(default=1, compare=False)
    """How many are signed in by an annotator's link."""


@dataclass(frozen=True)
class Link:
    annotator: str
    made: datetime
    revoked: datetime | None
    paused: bool
    """It came from a backup, and may have been revoked since."""
    browsers: int


class NameTaken(WordpathError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f'"{name}" already has a link or labels here, so no link was made. '
            "For another person, give another name."
        )
        self.name = name


class Access:
    """Where `password` is asked for, it is the organiser's; an empty one lets no organiser in.

    A `browser` is any name that all the tabs of one browser share.
    """

    def __init__(self, database: Database, uuid: str) -> None:
        self._database, self._uuid = database, uuid

    @cached_property
    def _settled(self) -> Database:
        """Not on opening, or exporting a backup would resume its links long before a restore."""
        settle_access(self._database)
        return self._database

    def annotator(self, typed: str) -> str:
        """Whom a typed name means. A new name is stored at once, so its first spelling stays.

        The name of someone who was given a link is refused: only the link speaks for them.
        """
        name = annotator_name(typed, "Your name")
        with self._database.read() as connection:
            _refuse_linked(connection, name)
            if is_stored(connection, spelt := stored_spellings(connection, [name])[name]):
                return spelt
        with self._database.write() as connection:
            spelt = stored_spellings(connection, [name])[name]
            ensure_annotator(connection, spelt, is_model=False)
        return spelt

    def has_link(self, name: str) -> bool:
        """Whether they were ever given one."""
        with self._database.read() as connection:
            return connection.scalar(_LINKED.where(annotators.c.name == name)) is not None

    def names(self) -> list[str]:
        """Of all the people whom the workspace knows, but for crowd workers."""
        people = ~annotators.c.is_model & (annotators.c.name != ADJUDICATOR)
        with self._database.read() as connection:
            names = set(connection.scalars(sa.select(annotators.c.name).where(people)))
            return sorted(names.difference(worker_names(connection)), key=str.casefold)

    def visitor(self, secret: str, password: str) -> Visitor | None:
        """Who holds this link or sign-in, if it is still good."""
        # A look-up's time can tell of the hash at most, which says nothing of a random secret.
        with self._settled.read() as connection:
            theirs = access_links.c.secret_hash == _link_behind(connection, secret)
            good = _LINKS.where(theirs, _UNREVOKED, ~access_links.c.paused)
            if link := connection.execute(good).first():
                return Visitor(is_organiser=False, name=link.name, browsers=link.browsers)
            if not password:
                return None
            row = connection.execute(
                organiser_sign_ins.select().where(
                    organiser_sign_ins.c.secret_hash == self._sealed(secret, password),
                    organiser_sign_ins.c.expires > datetime.now(UTC),
                )
            ).first()
        return None if row is None else Visitor(is_organiser=True, name=row.annotator)

    def open_link(self, link: str, browser: str) -> str | None:
        """The secret of a new sign-in, or None if the link is not good."""
        query = _LINKS.where(access_links.c.secret_hash == _hash(link), _UNREVOKED)
        with self._settled.read() as connection:
            found = connection.execute(query).first()
        if found is None:
            return None
        if found.paused:
            raise WordpathError(
                "Your link is paused, because the workspace was restored from a backup. Ask the "
                "organiser to resume it on the Campaign page, then open it again. Labels that "
                "were waiting in this browser are kept."
            )
        secret = secrets.token_urlsafe(24)
        row = {"secret_hash": _hash(secret), "link_hash": _hash(link), "browser": browser}
        with self._database.write() as connection:
            connection.execute(link_sign_ins.insert(), row)
        return secret

    def sign_in(self, typed: str, password: str, browser: str | None = None) -> str:
        """A new secret for the organiser, which is good for as long as the password stays."""
        with _GUESSING:
            if not (password and hmac.compare_digest(_hash(typed), _hash(password))):
                time.sleep(_SECONDS_A_GUESS)
                raise WordpathError("That is not the organiser's password. Try again.")
        secret, now = secrets.token_urlsafe(24), datetime.now(UTC)
        row = {"secret_hash": self._sealed(secret, password), "expires": now + SIGN_IN_LASTS}
        with self._settled.write() as connection:
            expired = organiser_sign_ins.c.expires < now
            connection.execute(organiser_sign_ins.delete().where(expired))
            connection.execute(organiser_sign_ins.insert().values(row | {"browser": browser}))
        return secret

    def sign_out(self, secret: str, password: str) -> None:
        """End an annotator's sign-ins in every browser, or the organiser's in this one.

        A link stays good. Organisers share a password, so one does not sign the others out.
        """
        theirs = organiser_sign_ins.c.secret_hash == self._sealed(secret, password)
        browser = sa.select(organiser_sign_ins.c.browser).where(theirs).correlate(None)
        with self._settled.write() as connection:
            link = _link_behind(connection, secret)
            _end(connection, link_sign_ins, link_sign_ins.c.link_hash == link)
            _end(connection, organiser_sign_ins, theirs | organiser_sign_ins.c.browser.in_(browser))

    def name_organiser(self, secret: str, password: str, name: str | None) -> None:
        theirs = organiser_sign_ins.c.secret_hash == self._sealed(secret, password)
        with self._database.write() as connection:
            if name:
                _refuse_linked(connection, name)
            connection.execute(organiser_sign_ins.update().where(theirs).values(annotator=name))

    def make_link(self, name: str, *, same_person: bool = False) -> str:
        """The secret of a new link. A name in use is refused, unless it is for the `same_person`.

        Then the link takes the place of any that they had.
        """
        name = name if same_person else annotator_name(name, "The annotator's name")
        if folded(name) == ADJUDICATOR:
            raise WordpathError(
                f'"{name}" is the name under which your own decisions on gold are stored. '
                "Give the annotator another."
            )
        secret, now = secrets.token_urlsafe(24), datetime.now(UTC)
        with self._settled.write() as connection:
            _refuse_worker(connection, name)
            name = stored_spellings(connection, [name])[name]
            key = ensure_annotator(connection, name, is_model=False)
            tables = access_links, current_labels, judgements
            uses = (table.select().filter_by(annotator_key=key) for table in tables)
            if not same_person and any(connection.scalar(sa.select(use.exists())) for use in uses):
                raise NameTaken(name)
            _end_link(connection, name)
            namesakes = organiser_sign_ins.update().where(organiser_sign_ins.c.annotator == name)
            connection.execute(namesakes.values(annotator=None))
            connection.execute(access_links.delete().where(_link_of(name)))
            row = {"secret_hash": _hash(secret), "annotator_key": key, "time": now}
            connection.execute(access_links.insert().values(row))
        note_live([_hash(secret)])
        return secret

    def revoke(self, name: str) -> None:
        """The annotator's labels stay, and a new link lets them go on."""
        with self._settled.write() as connection:
            _end_link(connection, name)

    def resume(self, name: str) -> None:
        """Let a paused link work again."""
        theirs = _link_of(name) & _UNREVOKED
        with self._settled.write() as connection:
            connection.execute(access_links.update().where(theirs).values(paused=False))
            note_live(connection.scalars(sa.select(access_links.c.secret_hash).where(theirs)))

    def links(self) -> list[Link]:
        with self._settled.read() as connection:
            rows = connection.execute(_LINKS)
            return sorted((Link(*row) for row in rows), key=lambda link: link.annotator.casefold())

    def _sealed(self, secret: str, password: str) -> str:
        return hmac.new(_stretched(password, self._uuid), _bytes(secret), "sha256").hexdigest()


def _refuse_worker(connection: sa.Connection, name: str) -> None:
    if folded(name) in worker_names(connection):
        raise WordpathError(f'"{name}" is the name on a crowd worker\'s labels. Give another.')


def _refuse_linked(connection: sa.Connection, name: str) -> None:
    _refuse_worker(connection, name)
    wanted = folded(name)
    for holder in connection.scalars(_LINKED).all():
        if folded(holder) == wanted:
            raise WordpathError(
                f'"{holder}" has a link, or had one, and your labels would replace theirs. '
                "Give another name. If it is you, open your link."
            )


def _link_of(name: str) -> sa.ColumnElement[bool]:
    key = sa.select(annotators.c.key).where(annotators.c.name == name)
    return access_links.c.annotator_key == key.scalar_subquery()


def _link_behind(connection: sa.Connection, secret: str) -> str:
    """The hash of the link that a sign-in came from, or else of the secret itself."""
    query = sa.select(link_sign_ins.c.link_hash).where(link_sign_ins.c.secret_hash == _hash(secret))
    return connection.scalar(query) or _hash(secret)


def _end_link(connection: sa.Connection, name: str) -> None:
    theirs = _link_of(name) & _UNREVOKED
    hashes = connection.scalars(sa.select(access_links.c.secret_hash).where(theirs)).all()
    note_ended(hashes)
    connection.execute(link_sign_ins.delete().where(link_sign_ins.c.link_hash.in_(hashes)))
    revoking = access_links.update().where(theirs)
    connection.execute(revoking.values(revoked=datetime.now(UTC), paused=False))


def _end(connection: sa.Connection, sign_ins: sa.Table, which: sa.ColumnElement[bool]) -> None:
    hashes = connection.scalars(sa.select(sign_ins.c.secret_hash).where(which)).all()
    note_ended(hashes)
    connection.execute(sign_ins.delete().where(sign_ins.c.secret_hash.in_(hashes)))


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _hash(secret: str) -> str:
    return hashlib.sha256(_bytes(secret)).hexdigest()


@lru_cache(maxsize=4)
def _stretched(password: str, salt: str) -> bytes:
    """Slow, so that a stolen cookie and a backup together do not give the password away."""
    return hashlib.scrypt(_bytes(password), salt=_bytes(salt), n=2**14, r=8, p=1)
