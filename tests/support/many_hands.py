"""Plays hands straight into a database, with one write for each."""

from sheepshead.game.commands import dealing
from sheepshead.game.model.entries import Acted
from sheepshead.game.model.steps import step_from
from sheepshead.game.model.table import Table
from sheepshead.server.tables.service import Tables


def play_hands(tables: Tables, table: Table, guest_id: str, hands: int) -> Table:
    """Finishes that many more hands at a table of one, dealing on into new games."""
    for _ in range(hands):
        steps = []
        if not table.in_play:
            steps.append(step_from(table, dealing.deal(table, tables.rng), guest_id, tables.now()))
            table = steps[-1].table
        while table.in_play:
            move = Acted(seat=table.turn, action=table.hand.legal[0])
            steps.append(step_from(table, move, table.players[table.turn], tables.now()))
            table = steps[-1].table
        tables.stored.append(steps)
    return table
