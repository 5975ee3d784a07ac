"""The routes of open tables, and of blocks."""

from typing import Annotated

from fastapi import APIRouter, Path

from sheepshead.features.open_tables.blocks import Block
from sheepshead.features.open_tables.listing import ListedTable
from sheepshead.features.open_tables.use_cases import Blocked, OpenTableUseCases
from sheepshead.game.views.fields import TableView
from sheepshead.rules.options import PartnerRule
from sheepshead.server.bodies import Body, Named
from sheepshead.server.callers import Anyone, AtTable, Caller
from sheepshead.server.guests.profile import Name
from sheepshead.server.injection import use

router = APIRouter(prefix="/api")


class Newcomer(Body):
    name: Name | None = None


class Seeker(Newcomer):
    partner: PartnerRule


UseOpenTables = Annotated[OpenTableUseCases, use(OpenTableUseCases)]
BlockKey = Annotated[str, Path(pattern=r"^[0-9a-f]{12}$")]


@router.get("/open-tables")
def list_open_tables(open_tables: UseOpenTables, caller: Caller) -> list[ListedTable]:
    """Only tables at which someone is playing. Those with room and the most people are first."""
    return open_tables.listed(caller)


@router.post("/open-tables")
async def find_a_game(body: Seeker, open_tables: UseOpenTables, asker: Anyone) -> TableView:
    """A seat where people are playing, or else a new table, already dealt. Asking again gives the
    same seat."""
    return await open_tables.find(asker, body.partner, body.name)


@router.post("/open-tables/{table_id}")
async def sit_at_an_open_table(
    table_id: str, open_tables: UseOpenTables, asker: Anyone, body: Newcomer | None = None
) -> TableView:
    """A seat at that table of the list, in place of any other open seat of the caller's."""
    return await open_tables.sit_at(asker, table_id, body.name if body else None)


@router.post("/tables/{table_id}/block")
def block(table_id: str, body: Named, open_tables: UseOpenTables, caller: AtTable) -> Blocked:
    """The caller is never again seated with this person at an open table."""
    return open_tables.block(table_id, caller, body.person)


@router.get("/me/blocks")
def list_blocks(open_tables: UseOpenTables, caller: Caller) -> list[Block]:
    """Those whom the caller has blocked, newest first."""
    return open_tables.blocks_of(caller)


@router.delete("/me/blocks/{key}")
def unblock(key: BlockKey, open_tables: UseOpenTables, caller: Caller) -> list[Block]:
    """Gives the blocks that are left."""
    return open_tables.unblock(caller, key)
