"""Queries on attachments: long lists that never change, which games or rooms share and read in parts."""

from collections.abc import Iterable

from sqlalchemy import bindparam, delete, insert, select

from dealordice.storage.records import ONE, Records, limited
from dealordice.storage.tables import attachment_owners as owners
from dealordice.storage.tables import attachment_parts as parts

_ITS_PARTS = parts.c.attachment_id == bindparam("id")
_THIS_OWNER = owners.c.owner_id == bindparam("owner")
_INSERT_PART = insert(parts)
_INSERT_OWNER = insert(owners)
_SELECT_PARTS = select(parts.c.number, parts.c.body).where(
    _ITS_PARTS, parts.c.number.between(bindparam("first"), bindparam("last"))
)
_LOCK = select(parts.c.number).where(_ITS_PARTS, parts.c.number == ONE).with_for_update()
_SELECT_OWNED = select(owners.c.attachment_id).where(_THIS_OWNER)
_SELECT_OWNERS = limited(select(owners.c.owner_id).where(owners.c.attachment_id == bindparam("id")))
_DELETE_OWNER = delete(owners).where(_THIS_OWNER)
_DELETE_PARTS = delete(parts).where(_ITS_PARTS)


def own(records: Records, owner_id: str, id: str, bodies: Iterable[str]) -> None:
    """The bodies are stored, numbered from 1, only if this is the attachment's first owner."""
    if not _has_owner(records, id):
        rows = ({"attachment_id": id, "number": at, "body": body} for at, body in enumerate(bodies, 1))
        records.change_each(_INSERT_PART, rows)
    records.change(_INSERT_OWNER, owner_id=owner_id, attachment_id=id)


def read(records: Records, id: str, first: int, last: int) -> dict[int, str]:
    """The parts in that range, by number."""
    return dict(records.select(_SELECT_PARTS, id=id, first=first, last=last))


def disown(records: Records, owner_id: str) -> None:
    """An attachment goes with its last owner."""
    for (id,) in records.select(_SELECT_OWNED, owner=owner_id):
        records.select(_LOCK, id=id)  # Or the last two owners could each leave the parts to the other.
        records.change(_DELETE_OWNER, owner=owner_id)
        if not _has_owner(records, id):
            records.change(_DELETE_PARTS, id=id)


def _has_owner(records: Records, id: str) -> bool:
    return bool(records.select(_SELECT_OWNERS, id=id, limit=1))
