"""What the finished bot keeps besides."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"

# Each with its type, and its value in the rows that are there.
_NEW_COLUMNS: dict[str, list[tuple[str, Any, Any]]] = {
    "notices": [("is_quiet", sa.Boolean, sa.false())],
    "shared_tables": [("caretaker", sa.BigInteger, "0")],
}


def upgrade() -> None:
    for table, columns in _NEW_COLUMNS.items():
        for name, kind, default in columns:
            op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
