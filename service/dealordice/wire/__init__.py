"""The HTTP vocabulary that all routes share: how requests are read, and how answers are described."""
