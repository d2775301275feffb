"""The application and its process: what surrounds the API."""
