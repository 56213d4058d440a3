"""Evidence of whose each row is, the number of options, an exam's selection, and checksums."""

import sqlalchemy as sa
from alembic import op

from glossgraph.study.checksums import CHECKED, checksum

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    added = {
        "course": ["sample"],
        "event": ["trace"],
        "exam": ["selection", "members", "revision"],
    }
    for table, names in added.items():
        for name in names:
            op.add_column(table, sa.Column(name, sa.String, nullable=False, server_default=""))
    op.add_column("event", sa.Column("options", sa.Integer))
    op.drop_index("event_by_entry", "event")
    op.create_index("event_by_entry", "event", ["course", "trace", "entry_id", "entry_title"])

    connection = op.get_bind()
    for table in added:
        op.add_column(table, sa.Column("checksum", sa.Integer, nullable=False, server_default="0"))
        rows = connection.exec_driver_sql(f"SELECT rowid, {', '.join(CHECKED[table])} FROM {table}")
        if sums := [(checksum(values), rowid) for rowid, *values in rows.all()]:
            connection.exec_driver_sql(f"UPDATE {table} SET checksum = ? WHERE rowid = ?", sums)
