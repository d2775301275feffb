"""The application: what surrounds the games' routes."""
