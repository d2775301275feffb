"""The games over HTTP: how requests are read, what routes depend on, and how they respond."""
