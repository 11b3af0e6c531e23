"""Alembic runs this file to apply the migrations."""

from alembic import context

from retold.archive.tables import Base

context.configure(connection=context.config.attributes["connection"], target_metadata=Base.metadata)
context.run_migrations()
