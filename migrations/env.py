"""Alembic's entry point. The service hands it a connection that is locked and inside a transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
