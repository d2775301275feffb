# Two stateless nodes on one PostgreSQL database, at ports 8001 and 8002. Either can serve any game.
# Start it with: POSTGRES_PASSWORD=letters-and-digits docker compose up
x-node: &node
  build: .
  restart: unless-stopped
  environment:
    DEALORDICE_DATABASE_URL: postgresql://dealordice:${POSTGRES_PASSWORD:?choose a password}@database/dealordice
  depends_on:
    database:
      condition: service_healthy

services:
  node1:
    <<: *node
    ports: ["8001:8000"]
  node2:
    <<: *node
    ports: ["8002:8000"]
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: dealordice
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    volumes: ["games:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=dealordice"]
      interval: 2s
      retries: 30

volumes:
  games:
